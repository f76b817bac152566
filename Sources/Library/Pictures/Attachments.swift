import Anki
import Content
import DeckFiles
import Learning
import Markup
import Platform
import UnicodeText

/// Copies the pictures that have been attached to fields into a deck's tree, as part of one step.
struct Attachments {
  private let folder: String
  /// What stands before a picture's name on a card.
  private let prefix: String
  private let markup: Field.Markup
  /// A suffix that makes each file's name unique in the sync folder. Otherwise another machine's card could come to
  /// name the same file, and an undo here would take it away.
  private var mark: String = ""
  private(set) var files: [FileChange] = []
  private var names: [String] = []

  /// Attaches pictures to stored notes, whose media are in `mediaFolder`.
  init(mediaFolder: String) { (folder, prefix, markup) = (mediaFolder, "", .html) }

  /// Attaches pictures to a deck's file, in a folder beside it. On a shelf that folder is hidden, since any other would
  /// be taken for a deck.
  init(beside file: String, shelves: Shelves, at now: Moment) {
    let name = shelves.entry(holding: file) == nil ? "\(Path.stem(of: file)).media" : MediaFiles.gatheredFolder
    (folder, prefix) = ("\(Path.folder(of: file))/\(name)", name + "/")
    markup = DeckFile.isMarkdown(file) ? .markdown : .html
    if shelves.shared.flatMap({ Path.relative(file, to: $0) }) != nil {
      mark = "-" + String(now.milliseconds, radix: 36)
    }
  }

  /// Returns the fields with their pictures named in their text, and queues the pictures for copying.
  mutating func placed(in fields: [Field]) throws -> [Field] {
    try fields.map { field in
      guard !field.pictures.isEmpty else { return field }
      let own = field.markup == .plain ? markup : field.markup
      let shown = try field.pictures.map { path in
        let media = Media(name: prefix + (try copy(path)))
        names.append(media.name)
        return own == .html ? HTMLText.html(of: media) : MarkdownText.written(StyledText([media]))
      }
      let text = ([try field.text(in: own, isTyped: true)] + shown).filter { !$0.isEmpty }.joined(
        separator: own == .html ? "<br>" : " ")
      return Field(field.role, name: field.name, text, markup: own)
    }
  }

  /// Queues a file for copying, and returns the name that it will have. A file that is there already is never replaced.
  mutating func copy(_ source: String) throws -> String {
    let bytes = try Files.bytes(of: source)
    var name = Media.storedName(Path.name(of: source).nfc.keeping { !"[]<>:\"?*^|&#%".unicodeScalars.contains($0) })
    if !mark.isEmpty { name = "\(Path.stem(of: name))\(mark).\(Path.suffix(of: name))" }
    if let there = try files.first(where: { $0.path == "\(folder)/\(name)" })?.result
      ?? Journal.contents(of: "\(folder)/\(name)"),
      there != bytes
    {
      name = "\(Path.stem(of: name))-\(FileChange.digest(bytes).prefix(12)).\(Path.suffix(of: name))"
    }
    if !Files.exists("\(folder)/\(name)"), !files.contains(where: { $0.path == "\(folder)/\(name)" }) {
      files.append(FileChange(making: "\(folder)/\(name)", with: bytes))
    }
    return name
  }

  /// Adds the copies to `step`. Throws unless the deck's file, as it was read back, shows every picture.
  func finish(into step: inout JournalStep, of file: String, after batch: EditBatch, within reach: Reach) throws {
    guard !names.isEmpty else { return }
    let cards = batch.outcomes.flatMap { $0.rewritten + $0.added.joined() }
    guard Set(names).isSubset(of: cards.flatMap(\.challenge.media).map(\.name)) else {
      throw Failure("this kind of file has no place for a picture; use a Markdown deck, or a new one", file: file)
    }
    for change in files { try reach.checkWriting(change.path) }
    step.files += files
  }
}
