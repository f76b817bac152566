import Anki
import Content
import DeckFiles
import Index
import Learning
import Platform
import UnicodeText

/// An entry in the list of decks: a file, a folder or a built-in deck, from which one or more decks come.
struct DeckSource {
  /// What was at its path when it was listed.
  enum Kind { case builtIn, file, folder, ankiImport, missing }

  private static let builtInPrefix: String = "built-in:"

  var name: String
  /// Nil for a built-in deck that has not been copied into the library.
  let path: String?
  let kind: Kind
  var options: ReadingOptions = ReadingOptions()
  /// The built-in deck that it is, or is a copy of.
  var builtIn: BuiltInDeck?
  var isRemoved: Bool = false
  /// Whether the day takes it in.
  var isInUse: Bool = true
  /// Whether it is in the sync folder, where two machines may change it at once.
  var isShared: Bool = false
  /// For a shared file: the copies that such changes have left beside it.
  var conflictCopies: [String] = []

  /// For the linked profile, whose media stay where they are.
  var mediaFolder: String?

  /// Without a name, it is called after its file or folder.
  init(name: String? = nil, path: String, options: ReadingOptions = ReadingOptions()) {
    let status = Files.status(of: path)
    self.name = name ?? Self.name(for: path, isFolder: status.isFolder)
    self.path = path
    self.options = options
    if status.isFolder {
      kind = Files.exists(NoteStore.path(in: path)) ? .ankiImport : .folder
    } else {
      kind = status.exists ? .file : .missing
    }
  }

  init(_ deck: BuiltInDeck) {
    name = deck.name
    path = nil
    kind = .builtIn
    builtIn = deck
  }

  static func name(for path: String, isFolder: Bool) -> String {
    (isFolder ? Path.name(of: path) : Path.stem(of: path)).printable.nfc.trimmed.nonEmpty ?? "deck"
  }

  static func isBuiltIn(_ identity: String) -> Bool { identity.begins(builtInPrefix) }

  /// What the index and the history know it by.
  var identity: String { path ?? Self.builtInPrefix + name }
  var key: SourceKey { SourceKey(identity: identity, optionsKey: options.fingerprint) }
  /// Whether it is one of "All decks", as any is that the learner has put on the list.
  var isChosen: Bool { isInUse || kind != .builtIn }
  var isFolder: Bool { kind == .folder || kind == .ankiImport }

  /// The files that may hold its cards, as the disk has them now.
  var files: [String] {
    switch kind {
    case .builtIn, .file: [identity] + conflictCopies
    case .folder, .ankiImport: DeckFolder.files(in: identity)
    case .missing: []
    }
  }

  /// The name of the deck that a file's cards belong to, unless the file names its own.
  func deckName(of given: String) -> String {
    let file = original(ofConflictCopy: given) ?? given
    guard let path, file != path else { return name }
    let levels = DeckFolder.levels(of: file, in: path).map(\.printable.nfc.trimmed)
    // A file named after its folder holds the folder's own cards.
    let isFoldersOwn = levels.last == ([name] + levels).dropLast().last
    return DeckName.joining([name] + levels.dropLast(isFoldersOwn ? 1 : 0))
  }

  /// Nil unless the file is a conflict copy whose cards belong to another of this source's.
  func original(ofConflictCopy file: String) -> String? {
    guard isShared, file != path else { return nil }
    return DeckFolder.original(ofConflictCopy: file).flatMap { Files.exists($0) ? $0 : nil }
  }

  var storePath: String { NoteStore.path(in: identity) }

  /// What the cards of a note store are made from, besides its notes.
  func basis(at revision: Int) -> String { "\(revision) \(DeckFile.parserVersion) \(mediaFolder ?? "")" }

  /// The files of an import say how they are read.
  var keepsLayouts: Bool { kind == .file || kind == .folder || kind == .missing }

  /// A text that changes whenever reading the file again could give other cards.
  func signature(of file: String) -> String {
    let stamps = [file, "\(Path.folder(of: file))/\(TextImport.typesFile)"].lazy.map { Files.status(of: $0).stamp }
    let content = kind == .builtIn ? Digest.hex(builtIn?.text ?? "") : stamps.joined(separator: " ")
    return "\(DeckFile.parserVersion) \(content) \(name)\(mediaFolder ?? "")"
  }

  /// What a signature goes on with, for the notes that a file embeds.
  static func signature(ofEmbedded files: [String]) -> String {
    files.map { "\n\($0)\n\(Files.status(of: $0).stamp)" }.joined()
  }

  func isCurrent(_ stored: String, for file: String) -> Bool {
    let embedded = stored.pieces("\n").enumerated().filter { $0.offset % 2 == 1 }.map(\.element)
    return stored == signature(of: file) + Self.signature(ofEmbedded: embedded)
  }

  /// Whether two signatures differ at most in the version of the reader.
  static func areOfSameBytes(_ first: String, _ second: String) -> Bool {
    first.words.dropFirst().prefix(4) == second.words.dropFirst().prefix(4)
  }
}
