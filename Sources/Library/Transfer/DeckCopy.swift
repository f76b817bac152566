import DeckFiles
import Learning
import Platform
import UnicodeText

/// A user's file or folder on its way into the library, with the media that its cards name.
struct DeckCopy {
  let name: String
  private(set) var cards: [FlashCard] = []
  private let path: String
  private var files: [String] = []
  private let isFolder: Bool

  init(of source: DeckRoot, scratch: String) throws {
    (name, path, isFolder) = (source.name, source.identity, Files.status(of: source.identity).is_folder)
    for file in source.files {
      guard let reading = try source.read(file, scratch: scratch) else { continue }
      files.append(file)
      cards += reading.cards
    }
  }

  /// A file with media gets a folder, so that two decks can each have a `map.png`.
  private var needsFolder: Bool { isFolder || cards.contains { !$0.challenge.media.isEmpty } }

  func destination(named name: String, in library: String) -> String {
    "\(library)/\(needsFolder ? Path.safeName(name) : fileName(name))"
  }

  /// Stands for these cards as they came from this path.
  func stamp(of cards: [FlashCard]) -> String { Digest.hex(path + DeckWriter.markdown(cards)) }

  /// Whether an earlier copy came from this path and has not been edited, or is wholly contained in this one.
  func supersedes(_ earlier: DeckRoot, importedAs stamp: String?, scratch: String) -> Bool {
    guard let old = try? DeckCopy(of: earlier, scratch: scratch).cards else { return false }
    func contents(_ cards: [FlashCard]) -> Set<String> { Set(cards.map { DeckWriter.markdown([$0]) }) }
    return stamp == self.stamp(of: old) || contents(cards).isSuperset(of: contents(old))
  }

  /// Writes the copy, and returns how many media files it has.
  func stage(named name: String, at staged: String) throws -> Int {
    func copy(_ file: String, to place: String?) throws {
      let target = place.map { "\(staged)/\($0)" } ?? staged
      try Files.makeFolder(Path.folder(of: target))
      try Files.replace(target, with: Files.bytes(of: file))
    }
    let media = Set(Set(cards.flatMap(\.challenge.media)).compactMap(MediaFiles.locate).map(Path.resolved))
    let types = isFolder && NoteType.areKept(in: path) ? ["\(path)/\(NoteType.fileName)"] : []
    if !isFolder { try copy(path, to: needsFolder ? fileName(name) : nil) }
    for file in (isFolder ? files : []) + media + types {
      try copy(file, to: Path.relative(file, to: isFolder ? path : Path.folder(of: path)) ?? Path.name(of: file))
    }
    return media.count
  }

  private func fileName(_ name: String) -> String {
    Path.safeName(name) + (Path.suffix(of: path).nonEmpty.map { ".\($0)" } ?? "")
  }
}
