import Learning
import Platform
import SQLite

/// The append-only log. Every transaction has a revision, by which the index and sync find what is new to them.
final class HistoryStore {
  /// What is kept of a card whose id is a hash, so that it can be recognised after an edit.
  struct CardText {
    var id: CardID
    var question: String
    var answer: String
    /// Its file, and the options that the file was read with.
    var deck: String
    var reading: String
  }

  /// Events about no card in particular belong to this one.
  static let noCard: CardID = CardID("")

  let database: Database
  private lazy var insertion: Insertion = Insertion(
    "INSERT OR IGNORE INTO events (card, revision, \(EventRecord.columns))",
    leading: ["?1", "?2"], columns: EventRecord.columnCount, in: database)
  /// Nearly all of an import. With half the values to bind, it takes a third less time.
  private lazy var importedReviews: Insertion = Insertion(
    "INSERT OR IGNORE INTO events (card, revision, kind, nonce, \(EventRecord.reviewColumns.joined(separator: ", ")))",
    leading: ["?1", "?2", "'review'", "0"], columns: EventRecord.reviewColumns.count, in: database)
  private var random: SeededRandom
  private var openRevision: Int?
  private var lastTime: Int = 0

  init(home: Home, random: SeededRandom) throws {
    self.random = random
    // SQLite would take an emptied file for a new one.
    let status = Files.status(of: home.history)
    if status.exists, status.size == 0, Backups(folder: home.backups).newest != nil {
      throw SQLiteError.damage("it is empty", path: home.history)
    }
    do {
      database = try Self.open(home, access: .readWrite)
    } catch let error as SQLiteError {
      // On a read-only or full disk the cards can still be shown. Each answer then fails, and says why.
      guard error.isStorage, status.size > 0, Files.status(of: home.history + "-wal").size == 0 else { throw error }
      database = try Self.open(home, access: .immutable)
    }
  }

  var revision: Int { get throws { try database.integer("SELECT max(revision) FROM changes") ?? 0 } }

  /// Revisions rise by random steps, so a history that was restored and has grown again lacks the lost ones.
  func has(revision: Int) throws -> Bool {
    try revision == 0 || database.integer("SELECT 1 FROM changes WHERE revision = ? LIMIT 1", .integer(revision)) != nil
  }

  func transaction<Result>(_ body: () throws -> Result) throws -> Result {
    guard openRevision == nil else { return try body() }
    defer { openRevision = nil }
    return try database.transaction {
      openRevision = try revision + 1 + Int(random.next() >> 44)
      return try body()
    }
  }

  /// Appends a new event, dated after every other of that card and of this process, whatever the clock says.
  func append(_ kind: Event.Kind, to card: CardID, text: CardText? = nil, at now: Moment) throws -> Event {
    try transaction {
      let latest = try linked(to: card).events.lazy.map(\.time).max() ?? 0
      lastTime = max(now.milliseconds, lastTime + 1, latest + 1)
      let event = Event(card: card, time: lastTime, nonce: 1 + Int(random.next() >> 34), kind)
      try insert([EventRecord(event)], of: card)
      if let text { try keep(text) }
      return event
    }
  }

  /// Texts are no events: they take no revision, and are not synced.
  func keep(_ texts: [CardText]) throws {
    guard !texts.isEmpty else { return }
    try database.transaction {
      for text in texts { try keep(text) }
    }
  }

  /// Inserts one card's events inside a transaction, and returns how many were new.
  @discardableResult
  func insert(_ records: [EventRecord], of card: CardID) throws -> Int {
    let key = try ensureKey(of: card)
    let inserted = try insertion.run(count: records.count, sharing: key, openRevision) { records[$0].bind(to: &$1) }
    if inserted > 0 { try noteChange(to: key) }
    return inserted
  }

  /// The same for a card that the history has never seen. If it has, this does nothing and returns false.
  func insertIfUnknown(_ events: [Event], of card: CardID) throws -> Bool {
    guard let key = try newKey(for: card) else { return false }
    let reviews = events.indices.first { events[$0].nonce != 0 || events[$0].answer == nil } ?? events.count
    try importedReviews.run(count: reviews, sharing: key, openRevision) { EventRecord(events[$0]).bindReview(to: &$1) }
    try insertion.run(count: events.count - reviews, sharing: key, openRevision) { index, row in
      EventRecord(events[reviews + index]).bind(to: &row)
    }
    try noteChange(to: key)
    return true
  }

  /// Inserts events from elsewhere. Of two with one key, every machine keeps the one whose JSON sorts first.
  func merge(_ records: [EventRecord], of card: CardID) throws -> Int {
    var inserted = try insert(records, of: card)
    guard inserted < records.count, let key = try key(of: card) else { return inserted }
    var known = Dictionary(grouping: try self.records(of: card, key: key), by: \.time)
    for record in records {
      let sameTime = known[record.time] ?? []
      guard let index = sameTime.firstIndex(where: { $0.kind == record.kind && $0.nonce == record.nonce }),
        record != sameTime[index], record.line.utf8.lexicographicallyPrecedes(sameTime[index].line.utf8)
      else { continue }
      try database.run(
        "DELETE FROM events WHERE card = ? AND time = ? AND kind = ? AND nonce = ?",
        .integer(key), .integer(record.time), .text(record.kind), .integer(record.nonce))
      inserted += try insert([record], of: card)
      known[record.time]?[index] = record
    }
    return inserted
  }

  func key(of card: CardID) throws -> Int? {
    try database.integer("SELECT key FROM cards WHERE id = ?", .text(card.description))
  }

  private static func open(_ home: Home, access: Database.Access) throws -> Database {
    let database = try Database(path: home.history, access: access)
    try HistorySchema.current.prepare(database) { format in
      try Backups(folder: home.backups).make(of: database, named: "format-\(format)")
    }
    // A backup that has been put back is a single file, in the other journal mode.
    if access == .readWrite { try database.useWriteAheadLog() }
    try database.execute("PRAGMA synchronous = FULL")
    return database
  }

  private func noteChange(to key: Int) throws {
    try database.run("INSERT OR IGNORE INTO changes VALUES (?, ?)", Value(openRevision), .integer(key))
  }

  private func keep(_ text: CardText) throws {
    let sql = """
      UPDATE cards SET question = ?1, answer = ?2, deck = ?3, reading = ?4
      WHERE key = ?5 AND (deck IS NOT ?3 OR reading IS NOT ?4)
      """
    let key = try ensureKey(of: text.id)
    try database.run(
      sql, .text(text.question), .text(text.answer), .text(text.deck), .text(text.reading), .integer(key))
  }

  /// Nil if the card has a key already.
  private func newKey(for card: CardID) throws -> Int? {
    try database.run("INSERT OR IGNORE INTO cards (id) VALUES (?)", .text(card.description))
    return database.changes > 0 ? database.lastInsertedKey : nil
  }

  private func ensureKey(of card: CardID) throws -> Int { try key(of: card) ?? newKey(for: card) ?? 0 }
}
