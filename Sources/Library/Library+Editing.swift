import DeckFiles
import Learning
import Platform
import UnicodeText

/// Adding a card to a deck, and finding where to edit one.
extension Library {
  /// A file to add to, and the listed root that it belongs to, if any.
  private typealias Destination = (file: String, root: DeckRoot?)

  private static let writableSuffixes: [String] = ["tsv", "csv", "txt", "md", "json"]
  private static let unwritableSuffixes: [String] = ["xlsx", "apkg"]

  package func add(_ challenge: Challenge, to deck: String, at now: Moment) throws {
    _ = try add(challenge, to: deck, options: ReadingOptions(), at: now)
  }

  /// Appends a card to a deck, a file or a folder, which is created if need be. Returns the file that took it.
  package func add(_ challenge: Challenge, to deck: String, options: ReadingOptions, at now: Moment) throws -> String {
    guard !challenge.question.isEmpty, !challenge.answer.isEmpty else {
      throw Failure("a card needs a question and an answer; give both")
    }
    guard challenge.byteCount <= Limits.cardBytes else { throw Failure("the card is too large; split it") }
    try catchUp(at: now)
    let (file, root) = try guarded { try destination(for: deck) }
    try Files.makeFolder(Path.folder(of: file))
    if !Files.exists(file), let root, NoteType.areKept(in: root.identity) {
      // Among Anki's notes, a plain file says which deck it belongs to.
      let text = "#deck:\(deck)\n" + DeckAppender.newFile(with: challenge, suffix: "tsv")
      try Files.replace(file, with: Array(text.utf8))
    } else {
      let remembered = root?.options ?? ReadingOptions()
      try DeckAppender.append(challenge, to: file, options: remembered.overridden(by: options))
    }
    reloadConfig()
    let inLibrary = Path.relative(file, to: home.decks).map { "\(home.decks)/\(Path.components(of: $0)[0])" }
    _ = try resolve(root?.path ?? inLibrary ?? file, options: options, remembers: true)
    return file
  }

  package func editableOrigin(of card: FlashCard) throws -> Origin {
    var origin = card.origin
    if let builtIn = roots.first(where: { $0.path == nil && $0.identity == origin.file }) {
      origin.file = try copyIntoLibrary(builtIn)
    } else if try Files.bytes(of: origin.file, atMost: 2) == Array("PK".utf8) {
      let advice = "edit row \(origin.line) in your spreadsheet and save it, and kuchi will notice"
      throw Failure("is not a text file; \(advice)", file: Path.name(of: origin.file))
    } else if NoteType.areKept(in: Path.folder(of: origin.file)) {
      origin.column = NoteFile.firstFieldColumn(at: origin)
    }
    return origin
  }

  private func copyIntoLibrary(_ root: DeckRoot) throws -> String {
    let path = "\(home.decks)/\(root.name).tsv"
    try Files.makeFolder(home.decks)
    try Files.replace(path, with: Array((root.builtIn?.text ?? "").utf8))
    reloadConfig()
    // The copy is indexed before it changes, so that the change is seen as an edit.
    _ = try resolve(path, remembers: false)
    visit(nil, replacing: root.name)
    return path
  }

  private func destination(for deck: String) throws -> Destination {
    let status = Files.status(of: deck)
    if !status.is_regular, let name = try? status.exists ? resolve(deck, remembers: false) : knownName(deck) {
      return try file(ofDeck: name)
    }
    if !status.exists {
      let suffix = Path.suffix(of: deck)
      guard !Self.unwritableSuffixes.contains(suffix) else {
        throw Failure("kuchi cannot make this kind of file; use .tsv, .csv or .md", file: deck)
      }
      guard deck.includes("/") || Self.writableSuffixes.contains(suffix) else { return file(ofNewDeck: deck) }
    }
    let path = Path.resolved(deck)
    return (status.is_folder ? Self.ownFile(of: path) : path, roots.first { $0.path == path })
  }

  /// A new subdeck of a folder goes into that folder, and any other new deck into the library.
  private func file(ofNewDeck name: String) -> Destination {
    let levels = DeckName.levels(of: name).map { Path.safeName($0.trimmed) }
    let parent = roots.first { $0.name == levels[0] && Files.status(of: $0.identity).is_folder }
    let components = parent.map { [$0.identity] + levels.dropFirst() } ?? [home.decks] + levels
    return (components.joined(separator: "/") + ".tsv", parent)
  }

  private func file(ofDeck name: String) throws -> Destination {
    let parts = try selection(for: FlashDeck([name])).members.map(\.part)
    guard let root = try roots(of: FlashDeck([name])).first else {
      throw Failure("no such deck; see `kuchi decks`", file: name)
    }
    guard let path = root.path else { return (try copyIntoLibrary(root), nil) }
    guard !root.isMissing else { throw Failure("no such file; put it back, or remove the deck", file: path) }
    guard Files.status(of: path).is_folder else { return (path, root) }
    if NoteType.areKept(in: path) {
      return ("\(path)/\(NoteFile.name(forDeck: name + " (added)", suffix: "tsv"))", root)
    }
    let folder = ([path] + DeckName.levels(of: name).dropFirst()).joined(separator: "/")
    return (parts.first { $0.name == name }?.path ?? Self.ownFile(of: folder), root)
  }

  /// The file that holds a folder's own cards.
  private static func ownFile(of folder: String) -> String { "\(folder)/\(Path.name(of: folder)).tsv" }
}
