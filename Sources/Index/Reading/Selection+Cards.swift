import Learning
import Packing
import Platform
import SQLite

/// Reading whole cards.
extension Selection {
  /// The page that was read last, which in a list holds the next card too.
  private struct OpenPage {
    var start: Int = 0
    var bytes: [UInt8] = []
    /// Where each card's record is in `bytes`.
    var records: [Range<Int>] = []
  }

  private static let queriesByKey: [String] = [false, true].map { query(where: "c.key", isReversed: $0) }
  private static let queriesByHash: [String] = [false, true].map { query(where: "c.hash", isReversed: $0) }

  /// Visits cards in file order, without holding them all. Each faces question-first. `asStudied` gives it the schedule
  /// of the direction that `Member.goesByReversed` chooses, in place of the one that goes with its id.
  package func forEachCard(
    skipping: Int = 0, limit: Int = .max, asStudied: Bool = false, _ visit: (FlashCard) throws -> Void
  ) throws {
    try snapshot {
      var page = OpenPage()
      let hasTurned = asStudied && members.contains { $0.goesByReversed != nil }
      for key in try keys(skipping: skipping, limit: limit) {
        guard var card = try card(by: Self.queriesByKey, key, isReversed: false, page: &page) else { continue }
        if hasTurned, var schedule = try listedReversedSchedule(of: key) {
          schedule.copySharedState(isActive: card.isActive, tally: card.schedule.tally)
          card.adopt(schedule)
        }
        try visit(card)
      }
    }
  }

  package func cards(_ handles: some Sequence<CardHandle>) throws -> [FlashCard] {
    try snapshot {
      var page = OpenPage()
      return try handles.compactMap { try card(by: Self.queriesByKey, $0.key, isReversed: $0.isReversed, page: &page) }
    }
  }

  /// Returns the members' card with this id, whether or not it passes the query.
  package func card(_ id: CardID) throws -> FlashCard? {
    var page = OpenPage()
    return try card(by: Self.queriesByHash, Keys.hash(of: id.base), isReversed: id.isReversed, page: &page)
  }

  /// Whether the id is that of one of the members' cards, and the card passes the query.
  package func finds(_ id: CardID) throws -> Bool {
    try database.all("SELECT key, part FROM cards WHERE hash = ?", .integer(Keys.hash(of: id.base))) {
      membersByKey[$0.integer(1)] != nil && admits($0.integer(0))
    }.contains(true)
  }

  package func inFileOrder(_ cards: Set<CardHandle>) -> [CardHandle] { cards.sorted { $0.key < $1.key } }

  package func idAndPart(of card: CardHandle) throws -> (id: CardID, part: DeckPart)? {
    let row = try database.first("SELECT id, part FROM cards WHERE key = ?", .integer(card.key)) {
      (CardID($0.text(0)), $0.integer(1))
    }
    guard let (id, key) = row, let member = membersByKey[key] else { return nil }
    return (card.isReversed ? id.reversed : id, member.part)
  }

  package func setAsideCount() throws -> Int {
    var count = 0
    try scan("SELECT key, part FROM cards WHERE NOT active") { row in
      if membersByKey[row.integer(1)] != nil { count += 1 }
      return true
    }
    return count
  }

  /// Visits every active card's schedule, deck by deck, in each direction that it is studied in.
  package func forEachSchedule(_ visit: (CardID, DeckPart, DayPlan.Card, Schedule) -> Void) throws {
    var seen: Set<CardID> = []
    for member in members {
      for (place, isReversed) in member.directions.enumerated() {
        let sql = """
          SELECT key, id, note, \(DeckIndex.scheduleColumns) FROM \(Self.join(isReversed: isReversed))
          WHERE part = ? AND c.active \(place > 0 ? "AND turns" : "")\(member.facing(isReversed)) ORDER BY key
          """
        try scan(sql, .integer(member.part.key)) { row in
          let id = isReversed ? CardID(row.text(1)).reversed : CardID(row.text(1))
          let card = DayPlan.Card(key: row.integer(0), isReversed: isReversed, note: row.integer(2))
          if seen.insert(id).inserted {
            visit(id, member.part, card, index.schedule(row, from: 3, using: member.settings.linked?.model))
          }
          return true
        }
      }
    }
  }

  /// Returns a card's answer-first schedule, if that is the one to list.
  private func listedReversedSchedule(of key: Int) throws -> Schedule? {
    guard let part = try database.integer("SELECT part FROM cards WHERE key = ?", .integer(key)),
      let member = membersByKey[part], member.settings.linked == nil, let condition = member.goesByReversed
    else { return nil }
    let sql = "SELECT \(DeckIndex.scheduleColumns) FROM \(Self.join(isReversed: true)) WHERE key = ? AND \(condition)"
    return try database.first(sql, .integer(key)) { index.schedule($0, from: 0) }
  }

  private static func join(isReversed: Bool) -> String {
    "cards c LEFT JOIN schedules s ON s.hash = \(isReversed ? "~" : "")c.hash"
  }

  private static func query(where column: String, isReversed: Bool) -> String {
    "SELECT key, part, id, note, c.active, \(DeckIndex.scheduleColumns) FROM \(join(isReversed: isReversed)) WHERE \(column) = ?"
  }

  private func card(by queries: [String], _ value: Int, isReversed: Bool, page: inout OpenPage) throws -> FlashCard? {
    var card: FlashCard?
    try database.scan(queries[isReversed ? 1 : 0], [.integer(value)]) { row in
      guard let member = membersByKey[row.integer(1)], case let part = member.part else { return true }
      let record = try record(key: row.integer(0), in: part, page: &page)
      let id = CardID(row.text(2))
      card = FlashCard(
        id: isReversed ? id.reversed : id, challenge: isReversed ? record.challenge.reversed : record.challenge,
        deck: part.name, tags: record.tags, origin: record.origin, note: row.integer(3))
      if isReversed, let book = member.strokes, record.challenge.wordToWrite.map(book.covers) == true {
        card?.challenge.details.isWritten = true
      }
      var schedule = index.schedule(row, from: 5, using: member.settings.linked?.model)
      schedule.isActive = row.flag(4)
      card?.adopt(schedule)
      return false
    }
    return card
  }

  private func record(key: Int, in part: DeckPart, page: inout OpenPage) throws -> CardRecord {
    if !page.records.indices.contains(key - page.start) {
      let sql = "SELECT key, records FROM pages WHERE key <= ? ORDER BY key DESC LIMIT 1"
      let found = try database.first(sql, .integer(key)) { row in
        OpenPage(start: row.integer(0), bytes: Array(row.bytes(1)), records: Unpacker(row.bytes(1)).items())
      }
      page = found ?? OpenPage()
    }
    // SQLite cannot tell that a blob's bytes have been lost.
    guard let place = page.records[safe: key - page.start], !place.isEmpty else {
      throw SQLiteError.damage("a card has no text", in: database.file)
    }
    return page.bytes[place].withUnsafeBytes { CardRecord(unpacking: Unpacker($0), of: part.path) }
  }
}
