import Learning
import Platform
import SQLite

/// A `FlashDeck` as rows of the index, and the reading of its cards.
struct Selection {
  /// A part, and how it is studied.
  struct Member {
    let part: DeckIndex.Part
    let settings: Settings
    let isReversed: Bool

    init(_ part: DeckIndex.Part, settings: Settings) {
      self.part = part
      self.settings = settings
      isReversed = settings.isAnswerFirst
    }

    var dueColumn: String { isReversed ? "due_reversed" : "due" }
  }

  let database: Database
  /// In the order of their files.
  let members: [Member]
  private let membersByKey: [Int: Member]
  /// The keys of the cards that the tag and the search let through, in rising order; nil if there are neither.
  private var matches: [Int]?

  init(_ members: [Member], database: Database) {
    self.members = members
    self.database = database
    membersByKey = Dictionary(members.map { ($0.part.key, $0) }) { first, _ in first }
  }

  func narrowed(to deck: FlashDeck) throws -> Selection {
    var narrowed = self
    if deck.isNarrowed { narrowed.matches = try keys(matching: deck) }
    return narrowed
  }

  var count: Int { matches?.count ?? members.reduce(0) { $0 + $1.part.size } }

  /// The files' keys, in order.
  var sources: [Int] {
    var seen: Set<Int> = []
    return members.map(\.part.source).filter { seen.insert($0).inserted }
  }

  func member(withKey key: Int) -> Member? { membersByKey[key] }

  /// Whether a card of one of the members passes the tag and the search.
  func admits(_ key: Int) -> Bool { matches?.sortedIndex(of: key) != nil || matches == nil }

  /// Steps through the rows of a query whose first column is a card's key, passing over cards that are not admitted.
  func scan(_ sql: String, _ values: Value..., while body: (Row) throws -> Bool) throws {
    guard matches?.isEmpty != true else { return }
    try database.scan(sql, values) { row in try !admits(row.integer(0)) || body(row) }
  }

  /// The cards' keys in file order.
  func keys(skipping: Int = 0, limit: Int = .max) throws -> [Int] {
    let wanted = limit == .max ? limit : skipping + limit
    var keys: [Int] = []
    for source in sources where keys.count < wanted {
      if let matches {
        let range = DeckIndex.keys(of: source)
        keys += matches[matches.insertionIndex(of: range.lowerBound)..<matches.insertionIndex(of: range.upperBound)]
        continue
      }
      try scanPages(of: source, columns: "size") { first, row in
        keys += first..<first + row.integer(2).clamped(to: 0...UInt64.bitWidth)
        return keys.count < wanted
      }
    }
    return Array(keys.dropFirst(skipping).prefix(limit))
  }

  /// Steps through the members' pages of one file, with the key of each one's first card. `columns` start at 2.
  func scanPages(of source: Int, columns: String, while body: (Int, Row) -> Bool) throws {
    let range = DeckIndex.keys(of: source)
    let sql = "SELECT key, part, \(columns) FROM pages WHERE key >= ? AND key < ? ORDER BY key"
    try database.scan(sql, [.integer(range.lowerBound), .integer(range.upperBound)]) { row in
      membersByKey[row.integer(1)] == nil || body(row.integer(0), row)
    }
  }

  /// The card with a key, facing the way that its deck is studied.
  func card(key: Int) throws -> FlashCard? {
    let part = try database.integer("SELECT part FROM cards WHERE key = ?", .integer(key))
    return try card(key: key, isReversed: part.flatMap(member)?.isReversed == true)
  }

  func card(key: Int, isReversed: Bool) throws -> FlashCard? {
    try card(where: "c.key", is: key, isReversed: isReversed)
  }

  func card(_ id: CardID) throws -> FlashCard? {
    try card(where: "c.hash", is: DeckIndex.hash(of: id.base), isReversed: id.isReversed)
  }

  func id(ofKey key: Int, isReversed: Bool) throws -> CardID? {
    let id = try database.first("SELECT id FROM cards WHERE key = ?", .integer(key)) { CardID($0.text(0)) }
    return isReversed ? id?.reversed : id
  }

  /// Every active card's schedule, deck by deck, facing as it is studied.
  func forEachSchedule(_ visit: (CardID, Schedule) -> Void) throws {
    var seen: Set<Int> = []
    for member in members {
      let sql = """
        SELECT key, id, c.hash, \(DeckIndex.scheduleColumns) FROM \(Self.join(isReversed: member.isReversed))
        WHERE part = ? AND c.active ORDER BY key
        """
      try scan(sql, .integer(member.part.key)) { row in
        let id = CardID(row.text(1))
        if seen.insert(row.integer(2)).inserted {
          visit(member.isReversed ? id.reversed : id, DeckIndex.schedule(row, from: 3))
        }
        return true
      }
    }
  }

  private static func join(isReversed: Bool) -> String {
    "cards c LEFT JOIN schedules s ON s.hash = \(isReversed ? "~" : "")c.hash"
  }

  private func card(where column: String, is value: Int, isReversed: Bool) throws -> FlashCard? {
    let sql = """
      SELECT key, part, id, note, c.active, \(DeckIndex.scheduleColumns)
      FROM \(Self.join(isReversed: isReversed)) WHERE \(column) = ?
      """
    var card: FlashCard?
    try database.scan(sql, [.integer(value)]) { row in
      guard let part = membersByKey[row.integer(1)]?.part else { return true }
      let record = try record(key: row.integer(0), in: part)
      let id = CardID(row.text(2))
      card = FlashCard(
        id: isReversed ? id.reversed : id, challenge: isReversed ? record.challenge.reversed : record.challenge,
        deck: part.name, tags: record.tags, origin: Origin(file: part.path, line: record.line), note: row.integer(3))
      card?.schedule = DeckIndex.schedule(row, from: 5)
      card?.schedule.isActive = row.flag(4)
      return false
    }
    return card
  }

  private func record(key: Int, in part: DeckIndex.Part) throws -> CardRecord {
    let sql = "SELECT key, records FROM pages WHERE key <= ? ORDER BY key DESC LIMIT 1"
    let found = try database.first(sql, .integer(key)) { row in
      var records = Unpacker(row.bytes(1))
      for _ in 0..<min(key - row.integer(0), UInt64.bitWidth) { _ = records.record() }
      let record = records.record()
      return record.isAtEnd ? nil : CardRecord(unpacking: record, of: part.path)
    }
    // SQLite cannot tell that a blob's bytes have been lost.
    guard let found else { throw SQLiteError.damage("a card has no text", path: database.path) }
    return found
  }
}
