import History
import Learning
import Platform
import SQLite
import Strokes

/// Parsed decks and derived schedules. Everything here can be made again from the files and the history.
/// `FileWriter` and `ScheduleWriter` fill it, and `Selection` reads cards from it.
package final class DeckIndex {
  static let hashIndex: String = "CREATE INDEX cards_by_hash ON cards (hash)"

  private static let version: Int = 15
  /// `Keys` says what the keys and hashes are. Due days are copied into `cards` so that one covering index deals a
  /// round. A card `turns` unless it reads the same both ways, as a cloze does. `days`, `loads` and `counts` are
  /// running sums over `schedules` and `cards`, so that neither is read for a total. A schedule's memory is that of its
  /// `model`. Under other parameters it is replayed from its trail.
  private static let schema: String = """
    CREATE TABLE files (key INTEGER PRIMARY KEY, source TEXT, options TEXT, path TEXT, signature TEXT,
      problems INTEGER, skipped INTEGER, first_line INTEGER, languages TEXT, rich INTEGER, names TEXT, basis TEXT,
      UNIQUE (source, options, path));
    CREATE TABLE left_out (key INTEGER PRIMARY KEY, deck TEXT, message TEXT);
    CREATE TABLE former (path TEXT, options TEXT, signature TEXT, ids TEXT, PRIMARY KEY (path, options));
    CREATE TABLE notices (source TEXT, path TEXT, text TEXT, until INTEGER);
    CREATE TABLE parts (key INTEGER PRIMARY KEY, file INTEGER, name TEXT, size INTEGER);
    CREATE TABLE cards (key INTEGER PRIMARY KEY, part INTEGER, hash INTEGER, note INTEGER, active INTEGER,
      due INTEGER, due_reversed INTEGER, turns INTEGER, standing INTEGER, id TEXT, word TEXT);
    \(hashIndex);
    CREATE INDEX cards_by_due ON cards (part, due, key, note, active) WHERE active;
    CREATE INDEX cards_by_due_reversed ON cards (part, due_reversed, key, note, active)
      WHERE active AND due_reversed IS NOT NULL;
    CREATE TABLE pages (key INTEGER PRIMARY KEY, part INTEGER, size INTEGER, tags BLOB, kinds BLOB, fields BLOB, search BLOB,
      records BLOB);
    CREATE INDEX pages_without_text ON pages (key, part, size);
    CREATE TABLE schedules (hash INTEGER PRIMARY KEY, due INTEGER, stability REAL, difficulty REAL, first_day INTEGER,
      last_day INTEGER, reviews INTEGER, missed INTEGER, missed_practice INTEGER, practice_misses INTEGER,
      active INTEGER, tally BLOB, marks BLOB, trail BLOB, first_deck INTEGER, last_action INTEGER, standing INTEGER,
      is_first INTEGER, step INTEGER, step_end INTEGER, buried INTEGER, moved_from INTEGER, model INTEGER);
    CREATE INDEX schedules_in_steps ON schedules (due) WHERE step IS NOT NULL;
    CREATE INDEX schedules_buried ON schedules (buried) WHERE buried IS NOT NULL;
    CREATE INDEX schedules_moved ON schedules (moved_from) WHERE moved_from IS NOT NULL;
    CREATE TABLE states (key INTEGER PRIMARY KEY, model INTEGER, bytes BLOB);
    CREATE TABLE loads (day INTEGER PRIMARY KEY, cards INTEGER);
    CREATE INDEX schedules_by_day ON schedules (last_day);
    CREATE INDEX schedules_by_action ON schedules (last_action) WHERE last_action IS NOT NULL;
    CREATE TABLE days (day INTEGER, kind INTEGER, answers INTEGER, tenths INTEGER, PRIMARY KEY (day, kind)) WITHOUT ROWID;
    CREATE TABLE counts (part INTEGER, state INTEGER, cards INTEGER, PRIMARY KEY (part, state)) WITHOUT ROWID;
    CREATE TRIGGER recount AFTER UPDATE ON cards WHEN \(Standing.state(of: "old.")) != \(Standing.state(of: "new.")) BEGIN
      UPDATE counts SET cards = cards - 1 WHERE part = old.part AND state = \(Standing.state(of: "old."));
      INSERT INTO counts VALUES (new.part, \(Standing.state(of: "new.")), 1) ON CONFLICT DO UPDATE SET cards = cards + 1;
    END;
    CREATE TABLE progress (name TEXT PRIMARY KEY, revision INTEGER) WITHOUT ROWID;
    CREATE TABLE synced (folder TEXT, file TEXT, stamp TEXT, PRIMARY KEY (folder, file)) WITHOUT ROWID;
    PRAGMA user_version = \(version);
    """

  let database: Database
  /// The memory model as of the last `ScheduleWriter.catchUp`.
  package var model: MemoryModel = MemoryModel()
  /// The parts of files that have left the list, which stay in the index until it is pruned.
  package var unlistedParts: [DeckPart] = []
  private var hasStrokeTest: Bool = false

  /// Opens the index at a path, or in memory if that is nil. An index of another version is an error.
  package init(path: String?) throws {
    database = try Database(DatabaseFile(path ?? ":memory:") { "delete it, and it is made afresh" })
    if let path { Files.makePrivate(path) }
    // The write-ahead log is checkpointed when kuchi ends, so that it does not delay a large file's first card.
    try database.execute("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF; PRAGMA wal_autocheckpoint = 10000")
    guard try !isCurrent else { return }
    try database.execute("PRAGMA synchronous = OFF; PRAGMA page_size = 8192")
    try database.useWriteAheadLog()
    try database.transaction {
      if try !isCurrent { try database.execute(Self.schema) }
    }
    try database.execute("PRAGMA synchronous = NORMAL")
  }

  /// An empty index in place of whatever is at a path. On a disk that is full or read-only, it is kept in memory.
  package static func afresh(at path: String) throws -> DeckIndex {
    for suffix in ["", "-wal", "-shm"] { Files.remove(path + suffix) }
    return try (try? DeckIndex(path: path)) ?? DeckIndex(path: nil)
  }

  /// Whether an error comes from this index's file and is not a lock, so that a fresh index would not have it.
  package func isAtFault(in error: SQLiteError) -> Bool { error.file.path == database.file.path && !error.isBusy }

  package func transaction<Result>(_ body: () throws -> Result) throws -> Result {
    try database.withLargeCache { try database.transaction(body) }
  }

  /// Lets a query ask `has_strokes(word)`. The answer is not stored, since the book may come and go.
  func defineStrokeTest(_ book: StrokeBook) {
    if !exchange(&hasStrokeTest, with: true) { database.define(test: "has_strokes", holds: book.covers) }
  }

  package func checkpoint() throws { try database.checkpoint() }

  package var hasSynced: Bool { get throws { try database.integer("SELECT 1 FROM synced") != nil } }

  package func syncState(of folder: String) throws -> FolderSync.State {
    let files = try database.all("SELECT file, stamp FROM synced WHERE folder = ?", .text(folder)) {
      ($0.text(0), $0.text(1))
    }
    return FolderSync.State(files: Dictionary(uniqueKeysWithValues: files), sentUpTo: try progress(of: folder))
  }

  package func setSyncState(_ state: FolderSync.State, of folder: String) throws {
    try database.transaction {
      try database.run("DELETE FROM synced WHERE folder = ?", .text(folder))
      for (file, stamp) in state.files {
        try database.run("INSERT INTO synced VALUES (?, ?, ?)", .text(folder), .text(file), .text(stamp))
      }
      try setProgress(state.sentUpTo, of: folder)
    }
  }

  /// The revision of the history that the schedules have reached. It rises whenever a schedule may have changed.
  package var revision: Int { get throws { try progress(of: ScheduleWriter.progressName) } }

  /// Returns the revision of the history that something has reached, such as the schedules or a sync folder.
  func progress(of name: String) throws -> Int {
    try database.integer("SELECT revision FROM progress WHERE name = ?", .text(name)) ?? 0
  }

  func setProgress(_ revision: Int, of name: String) throws {
    try database.run("INSERT OR REPLACE INTO progress VALUES (?, ?)", .text(name), .integer(revision))
  }

  private var isCurrent: Bool { get throws { try database.integer("PRAGMA user_version") == Self.version } }
}
