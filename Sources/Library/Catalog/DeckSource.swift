import Anki
import DeckFiles
import Index
import Learning
import Platform
import UnicodeText

/// An entry in the list of decks: a file, a folder or a built-in deck, from which one or more decks come.
struct DeckSource {
  /// What was at the source's path when it was listed.
  enum Kind { case builtIn, file, folder, ankiImport, missing }

  private static let builtInPrefix: String = "built-in:"

  var name: String
  /// The file or folder. Nil for a built-in deck that has not been copied into the library.
  let path: String?
  let kind: Kind
  var options: ReadingOptions = ReadingOptions()
  /// The built-in deck that this source is, or is a copy of.
  var builtIn: BuiltInDeck?
  var isRemoved: Bool = false
  /// Whether the source's decks are part of the day's agenda.
  var isInUse: Bool = true
  /// Whether the source is in the sync folder, where two machines may change it at once.
  var isShared: Bool = false
  /// The conflict copies that a sync program has left beside a shared file.
  var conflictCopies: [String] = []

  /// Anki's media folder, if this source is the linked profile. Its media are not copied into the library.
  var mediaFolder: String?

  /// Without `name`, the source is called after its file or folder.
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

  /// Returns `name`, or the first of `name (2)`, `name (3)` and so on that is free.
  static func unusedName(like name: String, isFree: (String) -> Bool) -> String {
    var candidate = name
    for number in 2... {
      if isFree(candidate) { break }
      candidate = "\(name) (\(number))"
    }
    return candidate
  }

  static func isBuiltIn(_ identity: String) -> Bool { identity.begins(builtInPrefix) }

  /// What the index and the history know the source by: its path, or a built-in deck's prefixed name.
  var identity: String { path ?? Self.builtInPrefix + name }
  var key: SourceKey { SourceKey(identity: identity, optionsKey: options.fingerprint) }
  /// Whether the source is part of "All decks". Only a built-in deck that is not in use is left out.
  var isChosen: Bool { isInUse || kind != .builtIn }
  var isFolder: Bool { kind == .folder || kind == .ankiImport }

  /// The files that may hold the source's cards, as the disk has them now.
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

  /// Returns the file that a conflict copy was made from. Nil unless the source is shared and that original exists.
  func original(ofConflictCopy file: String) -> String? {
    guard isShared, file != path else { return nil }
    return DeckFolder.original(ofConflictCopy: file).flatMap { Files.exists($0) ? $0 : nil }
  }

  var storePath: String { NoteStore.path(in: identity) }

  /// Returns a text naming all that a note store's indexed cards depend on: the store's revision, the parser's version
  /// and the media folder.
  func basis(at revision: Int) -> String { "\(revision) \(DeckFile.parserVersion) \(mediaFolder ?? "")" }

  /// Whether layouts are stored for the source's files. Imports and built-in decks need none.
  var keepsLayouts: Bool { kind == .file || kind == .folder || kind == .missing }
}
