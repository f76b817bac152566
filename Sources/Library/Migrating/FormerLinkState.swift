import Anki
import Learning
import Platform
import SQLite
import UnicodeText

/// The link's state as the release before the replica kept it.
struct FormerLinkState {
  private let path: String
  private let database: Database

  init?(in home: Home) {
    path = "\(home.link)/state.sqlite"
    guard Files.exists(path), let database = try? Database(path: path) else { return nil }
    self.database = database
  }

  /// Anki's ids, by the cards' ids in kuchi.
  func cardIDs() throws -> [CardID: Int] {
    Dictionary(try database.all("SELECT name, id FROM cards") { (CardID($0.text(0)), $0.integer(1)) }) { first, _ in
      first
    }
  }

  /// Anki's ids for the notes that were written there, by their guids.
  func noteIDs() throws -> [String: Int] {
    Dictionary(uniqueKeysWithValues: try database.all("SELECT guid, id FROM sent") { ($0.text(0), $0.integer(1)) })
  }

  func copy(to state: LinkState) throws {
    let columns = "digest, placement, suspended, flag, mod, usn, logged, surplus, resets, id"
    try state.keep(database.all("SELECT \(columns) FROM cards") { ($0.integer(9), LinkState.Memo($0)) })
    try database.forEach("SELECT entry, card FROM snapshots") { row in
      guard let card = ProfileCard(packed: row.text(1)) else { return }
      try state.keep(snapshots: [row.integer(0): CardSnapshot(card, lastChange: -1, changes: -1)])
    }
    try database.forEach("SELECT guid, mod, is_new FROM sent") { row in
      try state.keep(sent: [row.text(0): SentNote(modified: row.integer(1), position: row.flag(2) ? 1 << 40 : nil)])
    }
    let numbers = try database.first("SELECT numbers FROM marks") { $0.text(0).words.compactMap { Int($0) } } ?? []
    guard numbers.count == 8 else { return }
    let stamp = OpenProfile.Stamp(
      modified: numbers[4], schemaModified: numbers[5], syncNumber: numbers[6], lastSync: numbers[7])
    try state.set(LinkState.SyncCursor(profile: stamp, revision: numbers[0]))
    try state.set(LinkState.ReplicaCursor(revision: numbers[0], store: 0))
  }

  func remove() { for suffix in ["", "-wal", "-shm"] { Files.remove(path + suffix) } }
}
