import DeckFiles
import JSONCoding
import Learning
import Platform
import UnicodeText

/// The folders whose decks are in the library without being put on the list: this machine's own, and `decks` in the
/// sync folder.
struct Shelves {
  let own: String
  /// The `decks` folder in the sync folder. Nil without a sync folder, and while that is not mounted.
  let shared: String?
  /// The shared decks that are out of reach because the sync folder is missing or is an empty mount point.
  let unreachableDecks: [DeckSource]

  /// `lastSeen` is what `note(of:)` gave for the shared decks.
  init(home: Home, syncFolder: String?, lastSeen: String? = nil) {
    own = home.decks
    guard let folder = syncFolder?.nonEmpty.map({ Path.resolved(home.expanding($0)) }), folder != home.data else {
      (shared, unreachableDecks) = (nil, [])
      return
    }
    let isThere = Files.exists(folder + "/decks") || !Files.names(in: folder).isEmpty
    let rows = isThere ? [] : lastSeen.flatMap { try? JSON(parsing: $0) }?.elements ?? []
    unreachableDecks = rows.compactMap { row in row["path"]?.text.map { DeckSource(name: row["name"]?.text, path: $0) }
    }
    shared = unreachableDecks.isEmpty && Files.status(of: folder).isFolder ? Path.resolved(folder + "/decks") : nil
  }

  static func note(of decks: [DeckSource]) -> String? {
    decks.isEmpty ? nil : JSON.array(decks.map { JSON(["name": .text($0.name), "path": .text($0.identity)]) }).encoded
  }

  var all: [String] { [own] + [shared].compactMap { $0 } }
  /// Where new decks are made.
  var forNewDecks: String { shared ?? own }

  /// Whether a file or a folder is directly on a shelf.
  func has(_ path: String) -> Bool { all.contains(Path.folder(of: path)) }

  /// The deck, directly on a shelf, that a path is or is inside.
  func entry(holding path: String) -> String? {
    all.lazy.compactMap { shelf in Path.relative(path, to: shelf).map { "\(shelf)/\(Path.components(of: $0)[0])" } }
      .first
  }

  /// Where the deck with this file name is, or would be made.
  func place(of name: String) -> String {
    all.map { "\($0)/\(name)" }.first(where: Files.isTaken) ?? "\(forNewDecks)/\(name)"
  }

  /// The paths of the decks on the shelves, and by deck path the conflict copies that a sync program has left.
  var contents: (decks: [String], conflictCopies: [String?: [String]]) {
    let (own, others) = (Self.paths(in: own), shared.map(Self.paths) ?? [])
    let copies = Dictionary(grouping: others.filter(DeckFolder.isCopy)) { DeckFolder.original(ofConflictCopy: $0) }
    let decks = others.filter { path in
      guard !DeckFolder.isCopy(path) else {
        return DeckFolder.original(ofConflictCopy: path).map(Files.exists) == false
      }
      return !Files.status(of: path).isRegular || !DeckFolder.isNonDeckFileType(Path.name(of: path))
    }
    return (own + decks, copies)
  }

  private static func paths(in folder: String) -> [String] {
    Files.names(in: folder).sorted().filter { !$0.begins(".") && !$0.ends("~") && !SyncFileName.matches($0) }.map {
      "\(folder)/\($0)"
    }
  }
}
