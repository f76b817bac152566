import Learning
import Platform
import SQLite

/// The append-only log. Every transaction has a revision, by which the index and sync find what is new to them.
package final class HistoryStore {
  /// The id under which events about no particular card are stored.
  package static let noCard: CardID = CardID("")

  package let file: HistoryFile
  private var connection: HistoryConnection
  private var random: SeededRandom
  private var openRevision: Int?
  private var lastTime: Int = 0

  package init(_ file: HistoryFile, random: SeededRandom) throws {
    self.file = file
    self.random = random
    connection = try .forStudying(file)
  }

  var database: Database { connection.database }

  package var revision: Int { get throws { try database.integer("SELECT max(revision) FROM changes") ?? 0 } }

  /// Whether the history has a revision. Revisions rise by random steps, so a history that was restored and has grown
  /// again lacks the lost ones.
  package func has(revision: Int) throws -> Bool {
    try revision == 0 || database.integer("SELECT 1 FROM changes WHERE revision = ? LIMIT 1", .integer(revision)) != nil
  }

  /// Returns a new generator for a second connection, seeded from this store's.
  package func splitRandom() -> SeededRandom { SeededRandom(seed: random.next()) }

  /// Runs `body` on one unchanging view of the history.
  package func snapshot<Result>(_ body: () throws -> Result) throws -> Result { try database.snapshot(body) }

  package func transaction<Result>(_ body: () throws -> Result) throws -> Result {
    guard openRevision == nil else { return try body() }
    try reconnectIfNeeded()
    defer { openRevision = nil }
    return try database.transaction {
      openRevision = try revision + 1 + Int(random.next() >> 44)
      return try body()
    }
  }

  /// A transaction of a great many events. It leaves the checkpoint to the caller, so that it returns at its commit.
  package func largeTransaction<Result>(_ body: () throws -> Result) throws -> Result {
    try database.execute("PRAGMA wal_autocheckpoint = 0")
    defer { try? database.execute("PRAGMA wal_autocheckpoint = 1000") }
    return try database.withLargeCache { try transaction(body) }
  }

  /// Appends a new event. It is dated after the card's other events, whatever the clock says, so that it is replayed
  /// last.
  @discardableResult
  package func append(
    _ kind: Event.Kind, to card: CardID, deck: String? = nil, ankiCard: Int? = nil, text: CardText? = nil,
    at now: Moment
  )
    throws -> Event
  {
    try transaction {
      let horizon = now.milliseconds + Event.clockTolerance
      let latest = try latestTime(of: card, for: kind, horizon: horizon)
      lastTime = max(now.milliseconds, lastTime <= horizon ? lastTime + 1 : 0, latest + 1)
      var event = Event(card: card, time: lastTime, nonce: 1 + Int(random.next() >> 34), kind, deck: deck)
      event.ankiCard = ankiCard
      try insert([event], of: card)
      if let text { try keep(text) }
      return event
    }
  }

  /// Stores cards' texts. They are not events, so they take no revision and are not synced.
  package func keep(_ texts: [CardText]) throws {
    guard !texts.isEmpty else { return }
    try transaction {
      for text in texts { try keep(text) }
    }
  }

  /// Inserts events of any cards as they are, in a transaction of their own.
  package func commit(_ events: [Event]) throws {
    guard !events.isEmpty else { return }
    try transaction { for event in events { try insert([event], of: event.card) } }
  }

  /// Inserts one card's events as they are, inside a transaction.
  package func insert(_ events: [Event], of card: CardID) throws {
    _ = try insert(records: events.map(EventRecord.init), key: ensureKey(of: card))
  }

  /// Inserts the events of a card that the history has never seen. For a known card, it does nothing and returns false.
  package func insertIfUnknown(_ events: [Event], of card: CardID) throws -> Bool {
    guard let key = try newKey(for: card) else { return false }
    let reviews = events.indices.first { !events[$0].isImported || events[$0].answer == nil } ?? events.count
    try connection.importedReviews.run(count: reviews, sharing: key, openRevision) {
      EventRecord(events[$0]).bindReview(to: &$1)
    }
    try connection.events.run(count: events.count - reviews, sharing: key, openRevision) { index, row in
      EventRecord(events[reviews + index]).bind(to: &row)
    }
    try noteChange(to: key)
    return true
  }

  /// Makes a day's backup, unless there is nothing to keep.
  package func backUp(on day: Day) throws {
    if connection.isDetached { try reconnectIfNeeded() }
    if try revision > 0 { try file.backups.update(from: self, on: day) }
  }

  /// Inserts events from elsewhere, and returns how many were new. Of two with one key, every machine keeps the one
  /// whose JSON sorts first.
  func merge(_ records: [EventRecord], of card: CardID) throws -> Int {
    let key = try ensureKey(of: card)
    var inserted = try insert(records: records, key: key)
    guard inserted < records.count else { return inserted }
    let sameKey = "FROM events WHERE card = ? AND time = ? AND kind = ? AND nonce = ?"
    let select = "SELECT \(EventRecord.columns) \(sameKey)"
    for record in records {
      let (time, kind, nonce) = (Value.integer(record.time), Value.text(record.kind), Value.integer(record.nonce))
      let known = try database.first(select, .integer(key), time, kind, nonce) { EventRecord(card: card, $0) }
      guard let known, record != known, record.line.utf8.lexicographicallyPrecedes(known.line.utf8) else { continue }
      try database.run("DELETE \(sameKey)", .integer(key), time, kind, nonce)
      inserted += try insert(records: [record], key: key)
    }
    return inserted
  }

  func key(of card: CardID) throws -> Int? {
    try database.integer("SELECT key FROM cards WHERE id = ?", .text(card.description))
  }

  private func latestTime(of card: CardID, for kind: Event.Kind, horizon: Int) throws -> Int {
    let sql = "SELECT max(time), max(kind = 'link') FROM events WHERE card = (SELECT key FROM cards WHERE id = ?)"
    let own = try database.first(sql, .text(card.description)) { (time: $0.integer(0), isLinked: $0.flag(1)) }
    if let own, !own.isLinked, own.time <= horizon, !card.isReversed { return own.time }
    let earlier = try linked(to: card).events
    let latest = earlier.lazy.map(\.time).filter { $0 <= horizon }.max() ?? 0
    // Events that a wrong clock dated far ahead matter only if they have not been undone, and only for a new event
    // whose order among them matters.
    guard kind.isAction, earlier.contains(where: { $0.time > horizon }) else { return latest }
    return max(latest, CardHistory(earlier).events.last(where: \.kind.isAction)?.time ?? 0)
  }

  /// Reopens the history if it was read-only, since a full disk may have room now, or if its file was deleted or
  /// replaced. The old file is then still open here, and all that it holds is merged into the one at the path.
  private func reconnectIfNeeded() throws {
    if connection.isReadOnly { connection = try HistoryConnection(file, access: .readWrite) }
    guard connection.isDetached else { return }
    var records: [EventRecord] = []
    // Another kuchi's new history shares this one's -shm file, and can make the rest unreadable.
    try? forEachRecord(after: 0) { records.append($0) }
    let (texts, layouts) = ((try? texts(optionsKey: nil)) ?? [], (try? layouts()) ?? [])
    let state = (try? state()) ?? []
    try? database.checkpoint()
    try Files.makeFolder(Path.folder(of: file.path))
    if !Files.exists(file.path) || !Files.exists(file.path + "-wal") {
      for suffix in ["-wal", "-shm"] { Files.remove(file.path + suffix) }
    }
    database.keepFilesOnClosing()
    connection = try HistoryConnection(file, access: .readWrite)
    try transaction {
      for (card, own) in Dictionary(grouping: records, by: \.card) { _ = try merge(own, of: card) }
      try keep(texts)
      try keep(layouts)
      if !state.isEmpty { try keep(state: state) }
    }
  }

  private func insert(records: [EventRecord], key: Int) throws -> Int {
    let inserted = try connection.events.run(count: records.count, sharing: key, openRevision) {
      records[$0].bind(to: &$1)
    }
    if inserted > 0 { try noteChange(to: key) }
    return inserted
  }

  private func noteChange(to key: Int) throws {
    try database.run("INSERT OR IGNORE INTO changes VALUES (?, ?)", Value(openRevision), .integer(key))
  }

  /// Stores one card's text. In format 1 the file's column is called `deck`, and that of the options `reading`.
  private func keep(_ text: CardText) throws {
    let sql = """
      UPDATE cards SET question = ?1, answer = ?2, deck = ?3, reading = ?4
      WHERE key = ?5 AND (deck IS NOT ?3 OR reading IS NOT ?4)
      """
    let key = try ensureKey(of: text.id)
    try database.run(
      sql, .text(text.question), .text(text.answer), .text(text.file), .text(text.optionsKey), .integer(key))
  }

  /// Gives a card a key and returns it, or returns nil if the card has one already.
  private func newKey(for card: CardID) throws -> Int? {
    try database.run("INSERT OR IGNORE INTO cards (id) VALUES (?)", .text(card.description))
    return database.changes > 0 ? database.lastInsertedKey : nil
  }

  private func ensureKey(of card: CardID) throws -> Int { try key(of: card) ?? newKey(for: card) ?? 0 }
}
