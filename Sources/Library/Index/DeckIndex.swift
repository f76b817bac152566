import DeckFiles
import Learning
import SQLite
import UnicodeText

/// Parsed decks and derived schedules. Everything here can be made again from the files and the history.
final class DeckIndex {
  /// A file as it was last read.
  struct Source {
    var key: Int
    var path: String
    /// Changes when the file does; empty if the file could not be read.
    var signature: String
    var problems: Int
    var skipped: Int
  }

  /// The cards that one file gives one deck.
  struct Part {
    var key: Int
    var source: Int
    var name: String
    var size: Int
    var root: String
    var path: String
    var reading: String
  }

  private static let version: Int = 1
  private static let hashIndex: String = "CREATE INDEX cards_by_hash ON cards (hash)"
  /// A card's key is its source's key followed by its place in the file. `hash` is that of its id, and the schedule
  /// of the answer-first card is under the complement of it. Due days are copied into `cards` so that one covering
  /// index deals a round.
  private static let schema: String = """
    CREATE TABLE sources (key INTEGER PRIMARY KEY, root TEXT, reading TEXT, path TEXT, signature TEXT, skipped INTEGER,
      problems INTEGER, UNIQUE (root, reading, path));
    CREATE TABLE parts (key INTEGER PRIMARY KEY, source INTEGER, name TEXT, size INTEGER);
    CREATE TABLE cards (key INTEGER PRIMARY KEY, search TEXT, part INTEGER, hash INTEGER, note INTEGER, active INTEGER,
      due INTEGER, due_reversed INTEGER, line INTEGER, id TEXT, question TEXT, answer TEXT, pronunciation TEXT,
      tags TEXT, tag_keys TEXT, extras TEXT);
    \(hashIndex);
    CREATE INDEX cards_by_due ON cards (part, due, key, note, active) WHERE active;
    CREATE INDEX cards_by_due_reversed ON cards (part, due_reversed, key, note, active)
      WHERE active AND due_reversed IS NOT NULL;
    CREATE TABLE schedules (hash INTEGER PRIMARY KEY, due INTEGER, stability REAL, difficulty REAL, first_day INTEGER,
      last_day INTEGER, reviews INTEGER, missed INTEGER, missed_practice INTEGER, active INTEGER, marks BLOB);
    CREATE INDEX schedules_by_day ON schedules (last_day);
    CREATE TABLE progress (name TEXT PRIMARY KEY, revision INTEGER) WITHOUT ROWID;
    CREATE TABLE synced (folder TEXT, file TEXT, size INTEGER, PRIMARY KEY (folder, file)) WITHOUT ROWID;
    PRAGMA user_version = \(version);
    """

  let database: Database

  /// Nil keeps the index in memory.
  init(path: String?) throws {
    database = try Database(path: path ?? ":memory:")
    database.defineIncludes()
    // The log is folded in when kuchi ends, rather than between a large file and its first card.
    try database.execute("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF; PRAGMA wal_autocheckpoint = 20000")
    guard try database.integer("PRAGMA user_version") != Self.version else { return }
    try database.execute("PRAGMA synchronous = OFF")
    try database.useWriteAheadLog()
    try database.transaction {
      if try database.integer("PRAGMA user_version") != Self.version { try database.execute(Self.schema) }
    }
    try database.execute("PRAGMA synchronous = NORMAL")
  }

  static func keys(of source: Int) -> (first: Value, last: Value) {
    (.integer(source << 24), .integer((source + 1) << 24 - 1))
  }

  func sources(root: String, reading: String) throws -> [Source] {
    try database.all(
      "SELECT key, path, signature, problems, skipped FROM sources WHERE root = ? AND reading = ?", .text(root),
      .text(reading)
    ) {
      Source(
        key: $0.integer(0), path: $0.text(1), signature: $0.text(2), problems: $0.integer(3), skipped: $0.integer(4))
    }
  }

  /// The parts of every file that can be read, or those that one file had when it last could.
  func parts(of source: Int? = nil) throws -> [Part] {
    try database.all(
      """
      SELECT parts.key, source, name, size, root, path, reading FROM parts JOIN sources ON sources.key = source
      WHERE source = ?1 OR (?1 IS NULL AND signature != '')
      """, Value(source)
    ) {
      Part(
        key: $0.integer(0), source: $0.integer(1), name: $0.text(2), size: $0.integer(3), root: $0.text(4),
        path: $0.text(5), reading: $0.text(6))
    }
  }

  /// Replaces a file's cards, whose `deck` is now a full name.
  func store(
    _ cards: [FlashCard], root: String, reading: String, path: String, signature: String,
    problems: [DeckReading.Problem]
  ) throws {
    let source =
      try database.integer(
        """
        INSERT INTO sources VALUES (NULL, ?, ?, ?, ?4, ?5, ?6)
        ON CONFLICT (root, reading, path) DO UPDATE SET signature = ?4, skipped = ?5, problems = ?6 RETURNING key
        """, .text(root), .text(reading), .text(path), .text(signature), .integer(problems.count(where: \.skipsRow)),
        .integer(problems.count)) ?? 0
    try clear(source: source)
    let insertion = try database.prepare("INSERT INTO cards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
    let hashes = cards.indices.map { Self.hash(of: cards[$0].id) }
    let standings = try standings(of: hashes)
    var (sizes, part): ([String: Int], (name: String, key: Int)?) = ([:], nil)
    // Sorting the hashes once is quicker than inserting them at random, unless the index is large already.
    let rebuildsIndex = try cards.count > 10000 && cards.count > database.integer("SELECT sum(size) FROM parts") ?? 0
    if rebuildsIndex { try database.execute("DROP INDEX cards_by_hash") }
    for position in cards.indices {
      let (deck, challenge, hash) = (cards[position].deck, cards[position].challenge, hashes[position])
      // A part's key comes from its name, so that it outlives another kuchi's reading of the same file.
      if part?.name != deck { part = (deck, Self.partKey(source: source, name: deck)) }
      sizes[deck, default: 0] += 1
      let (standing, reversedDue) = (standings[hash] ?? (nil, true), standings[~hash]?.due)
      let tags = cards[position].tags.isEmpty ? nil : cards[position].tags.joined(separator: " ")
      let (id, note, line) = (cards[position].id, cards[position].note, cards[position].origin.line)
      try insertion.run([
        .integer(source << 24 + position), .text(CardCoding.searchText(of: challenge)), Value(part?.key),
        .integer(hash),
        .integer(note ?? hash), Value(standing.isActive), Value(standing.due), Value(reversedDue),
        .integer(line), .text(id.description),
        .text(challenge.question.text), .text(challenge.answer.text), Value(challenge.pronunciation), Value(tags),
        Value(tags.map { " \($0.caseFolded) " }), Value(CardCoding.extras(of: challenge)),
      ])
    }
    if rebuildsIndex { try database.execute(Self.hashIndex) }
    for (name, size) in sizes {
      try database.run(
        "INSERT INTO parts VALUES (?, ?, ?, ?)", .integer(Self.partKey(source: source, name: name)), .integer(source),
        .text(name), .integer(size))
    }
  }

  func ids(of source: Int) throws -> Set<CardID> {
    let keys = Self.keys(of: source)
    return Set(
      try database.all("SELECT id FROM cards WHERE key BETWEEN ? AND ?", keys.first, keys.last) { CardID($0.text(0)) })
  }

  /// Keeps the cards, so that an edit can still be matched once the file can be read again.
  func markUnreadable(source: Int) throws {
    try database.run("UPDATE sources SET signature = '' WHERE key = ? AND signature != ''", .integer(source))
  }

  func remove(source: Int) throws {
    try database.transaction {
      try clear(source: source)
      try database.run("DELETE FROM sources WHERE key = ?", .integer(source))
    }
  }

  /// Drops what was read for decks that are not on the list, but for the few that were read last.
  func prune(keeping isListed: (_ root: String, _ reading: String) -> Bool) throws {
    let roots = try database.all("SELECT root, reading FROM sources GROUP BY root, reading ORDER BY max(key)") {
      ($0.text(0), $0.text(1))
    }
    for (root, reading) in roots.filter({ !isListed($0, $1) }).dropLast(8) {
      for source in try sources(root: root, reading: reading) { try remove(source: source.key) }
    }
  }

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

  static func hash(of id: CardID) -> Int {
    id.isReversed ? ~Digest.number(id.base.description) : Digest.number(id.description)
  }

  private static func partKey(source: Int, name: String) -> Int { source << 32 | Digest.number(name) & 0xFFFF_FFFF }

  private func clear(source: Int) throws {
    let keys = Self.keys(of: source)
    try database.run("DELETE FROM cards WHERE key BETWEEN ? AND ?", keys.first, keys.last)
    try database.run("DELETE FROM parts WHERE source = ?", .integer(source))
  }
}
