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
    name = source.name
    path = source.identity
    isFolder = Files.status(of: path).is_folder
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
    let media = mediaPaths
    let base = isFolder ? path : Path.folder(of: path)
    func copyKeepingPlace(_ file: String) throws {
      let place = Path.relative(file, to: base) ?? Path.name(of: file)
      try Self.copy(file, to: "\(staged)/\(place)")
    }
    if isFolder {
      try files.forEach(copyKeepingPlace)
    } else {
      try Self.copy(path, to: needsFolder ? "\(staged)/\(fileName(name))" : staged)
    }
    try media.forEach(copyKeepingPlace)
    if isFolder, NoteType.areKept(in: path) { try copyKeepingPlace("\(path)/\(NoteType.fileName)") }
    return media.count
  }

  /// The media files that the cards name and that exist.
  private var mediaPaths: Set<String> {
    let named = Set(cards.flatMap(\.challenge.media))
    return Set(named.compactMap(MediaFiles.locate).map(Path.resolved))
  }

  private static func copy(_ file: String, to target: String) throws {
    try Files.makeFolder(Path.folder(of: target))
    try Files.replace(target, with: Files.bytes(of: file))
  }

  private func fileName(_ name: String) -> String {
    let suffix = Path.suffix(of: path)
    return suffix.isEmpty ? Path.safeName(name) : "\(Path.safeName(name)).\(suffix)"
  }
}
