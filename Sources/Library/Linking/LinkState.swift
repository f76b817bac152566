import Anki
import Learning
import Platform
import SQLite
import UnicodeText

/// What the two sides last agreed on, which tells a change made in Anki from one made here. It stands in the replica's
/// file. No answer depends on it: without it, every card is compared afresh.
struct LinkState {
  /// One of Anki's cards as the last exchange left it.
  struct Memo {
    var digest: Int
    var placement: Int
    var isSuspended: Bool
    var flag: Int
    var modified: Int
    var syncNumber: Int
    var logLength: Int
    var surplus: CardWriter.Surplus = CardWriter.Surplus()
  }

  /// How far the last exchange got in the profile and in the history.
  struct SyncCursor: Equatable {
    var profile: OpenProfile.Stamp?
    /// The history's revision up to which events have been sent.
    var revision: Int = 0
    /// A digest of the note types and the decks' names.
    var shapes: Int = 0
    /// The number of the day on which all the cards were last compared.
    var day: Int = 0
  }

  /// How far the replica has been brought up to date with the history and the note store.
  struct ReplicaCursor: Equatable {
    var revision: Int
    /// A digest of the note store's file.
    var store: Int
  }

  /// For how many seconds sent notes and snapshots are kept.
  private static let secondsToKeepWrites: Int = 90 * 86400
  private static let memoColumns: String = "digest, placement, suspended, flag, mod, usn, logged, surplus, resets"
  /// A snapshot that is `local` is of a write to the replica alone.
  private static let schema: String = """
    CREATE TABLE kuchi_memos (id INTEGER PRIMARY KEY, digest INTEGER, placement INTEGER, suspended INTEGER, flag INTEGER,
      mod INTEGER, usn INTEGER, logged INTEGER, surplus INTEGER, resets INTEGER);
    CREATE INDEX kuchi_unsent_cards ON kuchi_memos (usn) WHERE usn = -1;
    CREATE TABLE kuchi_snapshots (card INTEGER, entry INTEGER, local INTEGER, row TEXT, last_change INTEGER,
      changes INTEGER, PRIMARY KEY (card, entry, local)) WITHOUT ROWID;
    CREATE INDEX kuchi_local_snapshots ON kuchi_snapshots (local) WHERE local;
    CREATE TABLE kuchi_sent (guid TEXT PRIMARY KEY, written INTEGER, json TEXT);
    CREATE TABLE kuchi_unsent_notes (id INTEGER PRIMARY KEY, digest INTEGER);
    CREATE TABLE kuchi_marks (name TEXT PRIMARY KEY, value INTEGER) WITHOUT ROWID;
    """

  let replica: Replica
  private var database: Database { replica.database }

  func create() throws { try database.execute(Self.schema) }
  func transaction<Result>(_ body: () throws -> Result) throws -> Result { try database.transaction(body) }

  var cursor: SyncCursor {
    get throws {
      let all = try numbers
      let stamp = all["mod"].map {
        OpenProfile.Stamp(
          modified: $0, schemaModified: all["scm"] ?? 0, syncNumber: all["usn"] ?? 0, lastSync: all["ls"] ?? 0)
      }
      return SyncCursor(
        profile: stamp, revision: all["revision"] ?? 0, shapes: all["shapes"] ?? 0, day: all["day"] ?? 0)
    }
  }

  func set(_ cursor: SyncCursor) throws {
    try set([
      "mod": cursor.profile?.modified, "scm": cursor.profile?.schemaModified, "usn": cursor.profile?.syncNumber,
      "ls": cursor.profile?.lastSync, "revision": cursor.revision, "shapes": cursor.shapes, "day": cursor.day,
    ])
  }

  var replicaCursor: ReplicaCursor {
    get throws {
      let all = try numbers
      return ReplicaCursor(revision: all["followed"] ?? 0, store: all["store"] ?? 0)
    }
  }

  func set(_ replicaCursor: ReplicaCursor) throws {
    try set(["followed": replicaCursor.revision, "store": replicaCursor.store])
  }

  // MARK: Cards

  var cardCount: Int { get throws { try database.integer("SELECT count(*) FROM kuchi_memos") ?? 0 } }
  var unsentCards: [Int] {
    get throws { try database.all("SELECT id FROM kuchi_memos WHERE usn = -1") { $0.integer(0) } }
  }

  func memo(of card: Int) throws -> Memo? {
    try database.first("SELECT \(Self.memoColumns) FROM kuchi_memos WHERE id = ?", .integer(card), decode: Memo.init)
  }

  func allMemos() throws -> [Int: Memo] {
    Dictionary(
      uniqueKeysWithValues: try database.all("SELECT \(Self.memoColumns), id FROM kuchi_memos") {
        ($0.integer(9), Memo($0))
      })
  }

  func keep(_ memos: [(card: Int, memo: Memo)]) throws {
    try Insertion("INSERT OR REPLACE INTO kuchi_memos", columns: 10, in: database).run(count: memos.count) {
      place, row in
      let (card, memo) = memos[place]
      for number in [card, memo.digest, memo.placement, memo.isSuspended ? 1 : 0, memo.flag, memo.modified] {
        row.put(number)
      }
      for number in [memo.syncNumber, memo.logLength, memo.surplus.answers, memo.surplus.resets] { row.put(number) }
    }
  }

  func forget(cards: [Int]) throws {
    for card in cards { try database.run("DELETE FROM kuchi_memos WHERE id = ?", .integer(card)) }
  }

  /// Returns a card's snapshots, each by the id of the log row that it was taken before.
  func snapshots(of card: Int, withLocal: Bool) throws -> [Int: CardSnapshot] {
    var snapshots: [Int: CardSnapshot] = [:]
    let sql = "SELECT entry, row, last_change, changes FROM kuchi_snapshots WHERE card = ? AND local <= ?"
    try database.forEach(sql, .integer(card), Value(withLocal)) { row in
      snapshots[row.integer(0)] = ProfileCard(packed: row.text(1)).map {
        CardSnapshot($0, lastChange: row.integer(2), changes: row.integer(3))
      }
    }
    return snapshots
  }

  /// Returns the interval that the replica's card got from the answer at `time`. Nil if that answer has not been
  /// applied to the replica.
  func localInterval(of card: Int, after time: Int) throws -> Int? {
    let sql = "SELECT row FROM kuchi_snapshots WHERE card = ? AND entry >= ? AND local ORDER BY entry LIMIT 2"
    let rows = try database.all(sql, .integer(card), .integer(time)) { ProfileCard(packed: $0.text(0)) }
    guard rows.count == 1 else { return rows.last??.interval }
    return try database.integer("SELECT ivl FROM cards WHERE id = ?", .integer(card))
  }

  func keep(snapshots: [Int: CardSnapshot], areLocal: Bool = false) throws {
    for (entry, snapshot) in snapshots {
      try database.run(
        "INSERT OR REPLACE INTO kuchi_snapshots VALUES (?, ?, ?, ?, ?, ?)", .integer(snapshot.card.id), .integer(entry),
        Value(areLocal), .text(snapshot.card.packed), .integer(snapshot.lastChange), .integer(snapshot.changes))
    }
  }

  func forgetLocalSnapshots() throws { try database.execute("DELETE FROM kuchi_snapshots WHERE local") }

  // MARK: Notes

  /// By note id, the digests of the notes that Anki had yet to sync at the last exchange.
  var unsentNotes: [Int: Int] {
    get throws {
      Dictionary(
        uniqueKeysWithValues: try database.all("SELECT * FROM kuchi_unsent_notes") { ($0.integer(0), $0.integer(1)) })
    }
  }

  func set(unsentNotes: [Int: Int]) throws {
    try database.execute("DELETE FROM kuchi_unsent_notes")
    for (id, digest) in unsentNotes {
      try database.run("INSERT INTO kuchi_unsent_notes VALUES (?, ?)", .integer(id), .integer(digest))
    }
  }

  func sentNote(_ guid: String) throws -> SentNote? {
    try database.first("SELECT json FROM kuchi_sent WHERE guid = ?", .text(guid)) { SentNote(packed: $0.text(0)) }
  }

  /// Stores the records of sent notes, by guid. A nil record is deleted.
  func keep(sent notes: [String: SentNote?]) throws {
    for (guid, note) in notes {
      guard let note else {
        try database.run("DELETE FROM kuchi_sent WHERE guid = ?", .text(guid))
        continue
      }
      try database.run(
        "INSERT OR REPLACE INTO kuchi_sent VALUES (?, ?, ?)", .text(guid), .integer(note.written), .text(note.packed))
    }
  }

  func forgetOldWrites(at now: Moment) throws {
    let second = now.milliseconds / 1000 - Self.secondsToKeepWrites
    try database.run("DELETE FROM kuchi_sent WHERE written < ?", .integer(second))
    try database.run("DELETE FROM kuchi_snapshots WHERE entry < ?", .integer(second * 1000))
  }

  private var numbers: [String: Int] {
    get throws {
      Dictionary(
        uniqueKeysWithValues: try database.all("SELECT * FROM kuchi_marks WHERE value NOT NULL") {
          ($0.text(0), $0.integer(1))
        })
    }
  }

  private func set(_ numbers: KeyValuePairs<String, Int?>) throws {
    for (name, value) in numbers {
      try database.run("INSERT OR REPLACE INTO kuchi_marks VALUES (?, ?)", .text(name), Value(value))
    }
  }
}

extension LinkState.Memo {
  init(_ card: ProfileCard, logLength: Int) {
    self.init(
      digest: card.digest, placement: card.placement, isSuspended: card.isSuspended, flag: card.flag,
      modified: card.modified,
      syncNumber: card.syncNumber, logLength: logLength)
  }

  init(_ row: Row) {
    self.init(
      digest: row.integer(0), placement: row.integer(1), isSuspended: row.flag(2), flag: row.integer(3),
      modified: row.integer(4),
      syncNumber: row.integer(5), logLength: row.integer(6),
      surplus: CardWriter.Surplus(answers: row.integer(7), resets: row.integer(8)))
  }
}
