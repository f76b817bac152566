import DeckFiles
import Learning
import Platform
import SQLite

/// The files that have been read, and their cards.
extension DeckIndex {
  /// A file as it was last read.
  struct Source {
    var key: Int
    var path: String
    /// Changes when the file does; empty if the file could not be read.
    var signature: String
    var flaws: Flaws?
  }

  /// What is remembered of a file's problems.
  struct Flaws {
    var count: Int
    var skippedRows: Int
    var firstLine: Int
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
    var signature: String
  }

  /// The bits of a card's key that hold its place in the file.
  private static let placeBits: Int = 24
  /// With more cards than this, a file is worth a second thread, and sorting its hashes in one go.
  private static let largeFile: Int = 5000
  /// How many files stay indexed after they have left the list, in case they are named again.
  private static let keptStrays: Int = 8

  static func keys(of source: Int) -> Range<Int> { source << placeBits..<(source + 1) << placeBits }

  static func hash(of id: CardID) -> Int {
    id.isReversed ? ~Digest.number(id.base.description) : Digest.number(id.description)
  }

  func sources(root: String, reading: String) throws -> [Source] {
    let sql = "SELECT key, path, signature, problems, skipped, first_line FROM sources WHERE root = ? AND reading = ?"
    return try database.all(sql, .text(root), .text(reading)) { row in
      let flaws = Flaws(count: row.integer(3), skippedRows: row.integer(4), firstLine: row.integer(5))
      return Source(
        key: row.integer(0), path: row.text(1), signature: row.text(2), flaws: flaws.count > 0 ? flaws : nil)
    }
  }

  /// The parts of every file that can be read, or those that one file had when it last could.
  func parts(of source: Int? = nil) throws -> [Part] {
    let sql = """
      SELECT parts.key, source, name, size, root, path, reading, signature FROM parts JOIN sources ON sources.key = source
      WHERE source = ?1 OR (?1 IS NULL AND signature != '')
      """
    return try database.all(sql, Value(source)) {
      Part(
        key: $0.integer(0), source: $0.integer(1), name: $0.text(2), size: $0.integer(3),
        root: $0.text(4), path: $0.text(5), reading: $0.text(6), signature: $0.text(7))
    }
  }

  /// Notes that a file has been read, and returns its key.
  func register(path: String, root: String, reading: String, signature: String, flaws: Flaws?) throws -> Int {
    let sql = """
      INSERT INTO sources VALUES (NULL, ?, ?, ?, ?4, ?5, ?6, ?7) ON CONFLICT (root, reading, path)
      DO UPDATE SET signature = ?4, problems = ?5, skipped = ?6, first_line = ?7 RETURNING key
      """
    return try database.integer(
      sql, .text(root), .text(reading), .text(path), .text(signature),
      Value(flaws?.count), Value(flaws?.skippedRows), Value(flaws?.firstLine)) ?? 0
  }

  /// Replaces a file's cards.
  func store(_ cards: [FlashCard], in runs: [DeckRun], source: Int) throws {
    try clear(source: source)
    let pages: [CardPage]
    if cards.count > Self.largeFile {
      (_, pages) = try inParallel {
        try insertMany(cards, in: runs, source: source)
      } alongside: {
        CardPage.pages(of: cards, in: runs)
      }
    } else {
      try insert(cards, in: runs, source: source)
      pages = CardPage.pages(of: cards, in: runs)
    }
    try insert(pages, source: source)
    for (name, size) in Dictionary(runs.map { ($0.deck, $0.cards.count) }, uniquingKeysWith: +) {
      let key = Self.partKey(source: source, name: name)
      try database.run(
        "INSERT INTO parts VALUES (?, ?, ?, ?)", .integer(key), .integer(source), .text(name), .integer(size))
    }
  }

  func ids(of source: Int) throws -> Set<CardID> {
    let keys = Self.keys(of: source)
    let sql = "SELECT id FROM cards WHERE key >= ? AND key < ?"
    return Set(try database.all(sql, .integer(keys.lowerBound), .integer(keys.upperBound)) { CardID($0.text(0)) })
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
      (root: $0.text(0), reading: $0.text(1))
    }
    for stray in roots.filter({ !isListed($0.root, $0.reading) }).dropLast(Self.keptStrays) {
      for source in try sources(root: stray.root, reading: stray.reading) { try remove(source: source.key) }
    }
  }

  /// A part's key comes from its name, so that it outlives another kuchi's reading of the same file.
  private static func partKey(source: Int, name: String) -> Int { source << 32 | Digest.number(name) & 0xFFFF_FFFF }

  /// Sorting the hashes once is quicker than inserting them at random, unless the index is larger than the file.
  private func insertMany(_ cards: [FlashCard], in runs: [DeckRun], source: Int) throws {
    let rebuildsIndex = try cards.count > database.integer("SELECT sum(size) FROM parts") ?? 0
    if rebuildsIndex { try database.execute("DROP INDEX cards_by_hash") }
    try insert(cards, in: runs, source: source)
    if rebuildsIndex { try database.execute(Self.hashIndex) }
  }

  private func insert(_ cards: [FlashCard], in runs: [DeckRun], source: Int) throws {
    let hashes = cards.indices.map { Self.hash(of: cards[$0].id) }
    let standings = try standings(of: hashes)
    let firstKey = Self.keys(of: source).lowerBound
    // Under the default conflict rule, SQLite would keep a journal of its own for each statement.
    let insertion = Insertion("INSERT OR IGNORE INTO cards", columns: 8, in: database)
    for run in runs {
      let part = Self.partKey(source: source, name: run.deck)
      try insertion.run(count: run.cards.count) { offset, row in
        let position = run.cards.lowerBound + offset
        let hash = hashes[position]
        let standing = standings[hash]
        row.put(firstKey + position)
        row.put(part)
        row.put(hash)
        row.put(cards[position].note ?? hash)
        row.put(standing?.isActive ?? true)
        row.put(standing?.due)
        row.put(standings[~hash]?.due)
        row.put(cards[position].id.description)
      }
    }
  }

  private func insert(_ pages: [CardPage], source: Int) throws {
    let firstKey = Self.keys(of: source).lowerBound
    try Insertion("INSERT OR IGNORE INTO pages", columns: 6, in: database).run(count: pages.count) { index, row in
      let page = pages[index]
      row.put(firstKey + page.start)
      row.put(Self.partKey(source: source, name: page.deck))
      row.put(page.count)
      row.put(page.tags)
      row.put(page.search)
      row.put(page.records.bytes)
    }
  }

  private func clear(source: Int) throws {
    let keys = Self.keys(of: source)
    for table in ["cards", "pages"] {
      try database.run(
        "DELETE FROM \(table) WHERE key >= ? AND key < ?", .integer(keys.lowerBound), .integer(keys.upperBound))
    }
    try database.run("DELETE FROM parts WHERE source = ?", .integer(source))
  }
}

extension DeckIndex.Flaws {
  /// Nil for a file with no problems.
  init?(_ reading: DeckReading) {
    guard let first = reading.problems.first(where: \.skipsRow) ?? reading.problems.first else { return nil }
    self.init(count: reading.problems.count, skippedRows: reading.skippedRows, firstLine: first.line)
  }
}
