import SQLite

/// Parsed decks and derived schedules. Everything here can be made again from the files and the history.
final class DeckIndex {
  static let hashIndex: String = "CREATE INDEX cards_by_hash ON cards (hash)"

  private static let version: Int = 2
  /// A card's key is its source's key followed by its place in the file, and a page has the key of its first card.
  /// `hash` is that of a card's id, and the schedule of the answer-first card is under the complement of it.
  /// Due days are copied into `cards` so that one covering index deals a round.
  private static let schema: String = """
    CREATE TABLE sources (key INTEGER PRIMARY KEY, root TEXT, reading TEXT, path TEXT, signature TEXT,
      problems INTEGER, skipped INTEGER, first_line INTEGER, UNIQUE (root, reading, path));
    CREATE TABLE parts (key INTEGER PRIMARY KEY, source INTEGER, name TEXT, size INTEGER);
    CREATE TABLE cards (key INTEGER PRIMARY KEY, part INTEGER, hash INTEGER, note INTEGER, active INTEGER,
      due INTEGER, due_reversed INTEGER, id TEXT);
    \(hashIndex);
    CREATE INDEX cards_by_due ON cards (part, due, key, note, active) WHERE active;
    CREATE INDEX cards_by_due_reversed ON cards (part, due_reversed, key, note, active)
      WHERE active AND due_reversed IS NOT NULL;
    CREATE TABLE pages (key INTEGER PRIMARY KEY, part INTEGER, size INTEGER, tags BLOB, search BLOB, records BLOB);
    CREATE TABLE schedules (hash INTEGER PRIMARY KEY, due INTEGER, stability REAL, difficulty REAL, first_day INTEGER,
      last_day INTEGER, reviews INTEGER, missed INTEGER, missed_practice INTEGER, practice_misses INTEGER,
      active INTEGER, marks BLOB, trail BLOB);
    CREATE INDEX schedules_by_day ON schedules (last_day);
    CREATE TABLE progress (name TEXT PRIMARY KEY, revision INTEGER) WITHOUT ROWID;
    CREATE TABLE synced (folder TEXT, file TEXT, size INTEGER, PRIMARY KEY (folder, file)) WITHOUT ROWID;
    PRAGMA user_version = \(version);
    """

  let database: Database

  /// Nil keeps the index in memory. An index of another version is an error, which has it made afresh.
  init(path: String?) throws {
    database = try Database(path: path ?? ":memory:")
    // The log is folded in when kuchi ends, rather than between a large file and its first card.
    try database.execute("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF; PRAGMA wal_autocheckpoint = 20000")
    guard try !isCurrent else { return }
    try database.execute("PRAGMA synchronous = OFF")
    try database.useWriteAheadLog()
    try database.transaction {
      if try !isCurrent { try database.execute(Self.schema) }
    }
    try database.execute("PRAGMA synchronous = NORMAL")
  }

  private var isCurrent: Bool { get throws { try database.integer("PRAGMA user_version") == Self.version } }

  func syncState(of folder: String) throws -> (files: [String: Int], sentUpTo: Int) {
    let files = try database.all("SELECT file, size FROM synced WHERE folder = ?", .text(folder)) {
      ($0.text(0), $0.integer(1))
    }
    return (Dictionary(uniqueKeysWithValues: files), try revision(reachedBy: folder))
  }

  func setSyncState(of folder: String, files: [String: Int], sentUpTo: Int) throws {
    try database.transaction {
      try database.run("DELETE FROM synced WHERE folder = ?", .text(folder))
      for (file, size) in files {
        try database.run("INSERT INTO synced VALUES (?, ?, ?)", .text(folder), .text(file), .integer(size))
      }
      try set(revision: sentUpTo, reachedBy: folder)
    }
  }

  /// How far into the history the schedules, or a sync folder, have got.
  func revision(reachedBy name: String) throws -> Int {
    try database.integer("SELECT revision FROM progress WHERE name = ?", .text(name)) ?? 0
  }

  func set(revision: Int, reachedBy name: String) throws {
    try database.run("INSERT OR REPLACE INTO progress VALUES (?, ?)", .text(name), .integer(revision))
  }
}
