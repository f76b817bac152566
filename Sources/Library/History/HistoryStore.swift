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
  private static let columns: String =
    "time, kind, nonce, value, extra, " + EventRecord.Field.allCases.map(\.name).joined(separator: ", ")
  /// Rows that go in by one statement share its set-up and its cursor.
  private static let batchSize: Int = 16
  private static let selection: String = "SELECT \(columns) FROM events WHERE card = ?"

  let database: Database
  private var random: SeededRandom
  private var insertions: [Int: Statement] = [:]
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
    } catch let error as SQLiteError
      where error.isStorage && status.size > 0 && Files.status(of: home.history + "-wal").size == 0
    {
      // On a read-only or full disk the cards can still be shown. Each answer then fails, and says why.
      database = try Self.open(home, access: .immutable)
    }
  }

  private static func open(_ home: Home, access: Database.Access) throws -> Database {
    let database = try Database(path: home.history, access: access)
    try HistorySchema.current.prepare(database) {
      try Backups(folder: home.backups).make(of: database, named: "format-\($0)")
    }
    // A backup that has been put back is a single file, in the other journal mode.
    if access == .readWrite { try database.useWriteAheadLog() }
    try database.execute("PRAGMA synchronous = FULL")
    return database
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

  /// Inserts one card's events inside a transaction, and returns how many were new.
  @discardableResult
  func insert(_ records: [EventRecord], of card: CardID) throws -> Int {
    let key = try ensureKey(of: card)
    var inserted = 0
    for start in stride(from: 0, to: records.count, by: Self.batchSize) {
      let batch = records[start...].prefix(Self.batchSize)
      let statement = try insertion(ofRows: batch.count)
      statement.clear()
      statement.bind(.integer(key), at: 1)
      statement.bind(Value(openRevision), at: 2)
      for (row, record) in batch.enumerated() {
        let first = 3 + row * (5 + Self.fields.count)
        statement.bind(.integer(record.time), at: first)
        statement.bind(.text(record.kind), at: first + 1)
        statement.bind(.integer(record.nonce), at: first + 2)
        if let value = record.value { statement.bind(.text(value), at: first + 3) }
        if let extra = record.extra { statement.bind(.text(extra), at: first + 4) }
        for field in Self.fields {
          if let number = record[field] { statement.bind(.integer(number), at: first + 5 + field.rawValue) }
        }
      }
      try statement.run()
      inserted += database.changes
    }
    if inserted > 0 {
      try database.run("INSERT OR IGNORE INTO changes VALUES (?, ?)", Value(openRevision), .integer(key))
    }
    return inserted
  }

  /// Inserts events from elsewhere. Of two with one key, every machine keeps the one whose JSON sorts first.
  func merge(_ records: [EventRecord], of card: CardID) throws -> Int {
    var inserted = try insert(records, of: card)
    guard inserted < records.count, let key = try key(of: card) else { return inserted }
    var known = Dictionary(grouping: try self.records(of: card, key: key), by: \.time)
    for record in records {
      guard let index = known[record.time]?.firstIndex(where: { $0.kind == record.kind && $0.nonce == record.nonce }),
        let rival = known[record.time]?[index], rival != record,
        record.line.utf8.lexicographicallyPrecedes(rival.line.utf8)
      else { continue }
      try database.run(
        "DELETE FROM events WHERE card = ? AND time = ? AND kind = ? AND nonce = ?", .integer(key),
        .integer(record.time),
        .text(record.kind), .integer(record.nonce))
      inserted += try insert([record], of: card)
      known[record.time]?[index] = record
    }
    return inserted
  }

  func keep(_ text: CardText) throws {
    try database.run(
      "UPDATE cards SET question = ?1, answer = ?2, deck = ?3, reading = ?4 WHERE key = ?5 AND (deck IS NOT ?3 OR reading IS NOT ?4)",
      .text(text.question), .text(text.answer), .text(text.deck), .text(text.reading),
      .integer(try ensureKey(of: text.id)))
  }

  func texts(reading: String) throws -> [CardText] {
    try database.all("SELECT id, question, answer, deck FROM cards WHERE reading = ?", .text(reading)) { row in
      CardText(id: CardID(row.text(0)), question: row.text(1), answer: row.text(2), deck: row.text(3), reading: reading)
    }
  }

  /// The card and every card linked to it, with all their events in the order of their keys.
  /// A caller that knows the card's `key` spares a look-up.
  func linked(to card: CardID, key: Int? = nil) throws -> (ids: [CardID], events: [Event]) {
    var (ids, events, next) = ([card.base], [Event](), 0)
    while let id = ids[safe: next] {
      let own = try self.events(of: id, key: id == card ? key : nil)
      for case .link(let other) in own.lazy.map(\.kind) where !ids.contains(other.base) { ids.append(other.base) }
      let facing = try card.isReversed ? self.events(of: id.reversed) : own
      events = events.isEmpty ? facing : events + facing
      next += 1
    }
    if ids.count > 1 { events.sort { ($0.time, $0.card) < ($1.time, $1.card) } }
    return (ids.map { card.isReversed ? $0.reversed : $0 }.sorted(), events)
  }

  private func events(of card: CardID, key known: Int? = nil) throws -> [Event] {
    guard let key = try known ?? key(of: card) else { return [] }
    return try database.all(Self.selection, .integer(key)) { Self.record(of: card, $0).event }
  }

  private func cards(changedAfter revision: Int) throws -> [(id: CardID, key: Int?)] {
    try database.all(
      "SELECT id, key FROM cards WHERE key IN (SELECT card FROM changes WHERE revision > ?)", .integer(revision)
    ) { (CardID($0.text(0)), $0.integer(1)) }
  }

  /// Visits each card's history once, however many ids it has had.
  func forEachHistory(changedAfter revision: Int = 0, _ visit: ([CardID], CardHistory) throws -> Void) throws {
    var visited: Set<CardID> = []
    func take(_ card: CardID, key: Int?) throws {
      guard card != Self.noCard, !visited.contains(card) else { return }
      let (ids, events) = try linked(to: card, key: key)
      if ids.count > 1 || card.isReversed { visited.formUnion(ids) }
      if !events.isEmpty { try visit(ids, CardHistory(events)) }
      // A new link joins the two answer-first histories as well.
      if ids.count > 1 { try take(card.reversed, key: nil) }
    }
    try database.snapshot { try cards(changedAfter: revision).forEach(take) }
  }

  func hasChanges(to card: CardID, after revision: Int) throws -> Bool {
    try database.integer(
      "SELECT 1 FROM events WHERE card = ? AND revision > ?", Value(key(of: card)), .integer(revision)) != nil
  }

  func forEachRecord(after revision: Int, _ visit: (EventRecord) throws -> Void) throws {
    for (card, key) in try cards(changedAfter: revision) {
      try database.forEach(Self.selection + " AND revision > ?", Value(key), .integer(revision)) {
        try visit(Self.record(of: card, $0))
      }
    }
  }

  var memoryModel: MemoryModel {
    get throws {
      for case .parameters(let parameters) in try events(of: Self.noCard).reversed().lazy.map(\.kind) {
        return MemoryModel(parameters)
      }
      return MemoryModel()
    }
  }

  private static let fields: [EventRecord.Field] = EventRecord.Field.allCases

  private func insertion(ofRows count: Int) throws -> Statement {
    if let statement = insertions[count] { return statement }
    let row = "(?1, ?2\(String(repeating: ", ?", count: 5 + Self.fields.count)))"
    let rows = repeatElement(row, count: count).joined(separator: ", ")
    let statement = try database.prepare(
      "INSERT OR IGNORE INTO events (card, revision, \(Self.columns)) VALUES \(rows)")
    insertions[count] = statement
    return statement
  }

  private func records(of card: CardID, key: Int) throws -> [EventRecord] {
    try database.all(Self.selection, .integer(key)) { Self.record(of: card, $0) }
  }

  private static func record(of card: CardID, _ row: Row) -> EventRecord {
    var record = EventRecord(card: card, time: row.integer(0), kind: row.text(1), nonce: row.integer(2))
    (record.value, record.extra) = (row.optionalText(3), row.optionalText(4))
    for field in fields { record[field] = row.optionalInteger(Int32(5 + field.rawValue)) }
    return record
  }

  private func key(of card: CardID) throws -> Int? {
    try database.integer("SELECT key FROM cards WHERE id = ?", .text(card.description))
  }

  private func ensureKey(of card: CardID) throws -> Int {
    if let key = try key(of: card) { return key }
    try database.run("INSERT INTO cards (id) VALUES (?)", .text(card.description))
    return database.lastInsertedKey
  }
}
