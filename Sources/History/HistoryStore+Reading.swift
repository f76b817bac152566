import Learning
import Platform
import SQLite

/// Reading the log, by card and by revision.
extension HistoryStore {
  private static let eventsOfCard: String = "SELECT \(EventRecord.columns) FROM events WHERE card = ?"

  package var memoryModel: MemoryModel {
    get throws {
      let sql = """
        SELECT \(EventRecord.columns) FROM events WHERE card = (SELECT key FROM cards WHERE id = '') AND kind = 'parameters'
        ORDER BY time DESC, nonce DESC LIMIT 1
        """
      guard
        case .parameters(let parameters) = try database.first(
          sql, decode: { EventRecord(card: Self.noCard, $0).event.kind })
      else { return MemoryModel() }
      return MemoryModel(parameters)
    }
  }

  /// The card and every card linked to it, with all their events in the order of their keys.
  /// A caller that knows the card's `key` spares a look-up.
  package func linked(to card: CardID, key: Int? = nil) throws -> (ids: [CardID], events: [Event]) {
    var ids = [card.base]
    var events: [Event] = []
    var next = 0
    while let id = ids[safe: next] {
      // Links are stored on the question-first card, and hold for both directions.
      let own = try self.events(of: id, key: id == card ? key : nil)
      for link in Self.links(among: own) where !link.isWithdrawn && !ids.contains(link.other) { ids.append(link.other) }
      let facing = try card.isReversed ? self.events(of: id.reversed) : own
      events = events.isEmpty ? facing : events + facing
      next += 1
    }
    if ids.count > 1 { events.sort { ($0.time, $0.card) < ($1.time, $1.card) } }
    return (ids.map { card.isReversed ? $0.reversed : $0 }.sorted(), events)
  }

  /// Visits each card's history once, however many ids it has had.
  package func forEachHistory(changedAfter revision: Int = 0, _ visit: ([CardID], CardHistory) throws -> Void) throws {
    var visited: Set<CardID> = []
    func take(_ card: CardID, key: Int?) throws {
      guard card != Self.noCard, !visited.contains(card) else { return }
      let (ids, events) = try linked(to: card, key: key)
      if ids.count > 1 || card.isReversed { visited.formUnion(ids) }
      if !events.isEmpty { try visit(ids, CardHistory(events)) }
      // A link joins or parts the two answer-first histories as well.
      if !card.isReversed, events.contains(where: \.isLink) { try take(card.reversed, key: nil) }
    }
    try database.snapshot {
      for card in try cards(changedAfter: revision) { try take(card.id, key: card.key) }
    }
  }

  /// The first of the ids that a card has had.
  package func firstID(of card: CardID) throws -> CardID {
    let (ids, events) = try linked(to: card)
    return ids.count > 1 ? CardHistory(events).events.first(where: \.isLink)?.card ?? card : card
  }

  /// Whether an edit of one card into another was taken back.
  package func wasUndone(editOf card: CardID, into other: CardID) throws -> Bool {
    guard let there = Self.links(among: try events(of: card)).last(where: { $0.other == other }), there.isWithdrawn
    else { return false }
    // An edit writes the old card's link first, so the order of the two links tells which way the edit went.
    return try Self.links(among: events(of: other)).last { $0.other == card }?.time ?? 0 > there.time
  }

  /// Returns the card's stored text, or nil if the card has never been answered, edited or exported.
  package func text(of card: CardID) throws -> CardText? {
    let sql = "SELECT question, answer, deck, reading FROM cards WHERE id = ? AND question IS NOT NULL"
    return try database.first(sql, .text(card.description)) {
      CardText(id: card, question: $0.text(0), answer: $0.text(1), file: $0.text(2), optionsKey: $0.text(3))
    }
  }

  package var knowsAnyCard: Bool { get throws { try database.integer("SELECT 1 FROM cards LIMIT 1") != nil } }

  private static func links(among events: [Event]) -> [(other: CardID, time: Int, isWithdrawn: Bool)] {
    events.compactMap { event in
      guard case .link(let other) = event.kind else { return nil }
      return (other.base, event.time, events.contains { $0.kind == .undo(time: event.time, nonce: event.nonce) })
    }
  }

  /// Returns the events that came into the history after a revision and were made in kuchi, on any machine.
  package func ownEvents(after revision: Int) throws -> [Event] {
    let sql = """
      SELECT \(EventRecord.columns), id FROM cards JOIN events ON card = key
      WHERE key IN (SELECT card FROM changes WHERE revision > ?1) AND revision > ?1 AND nonce != \(Event.importedNonce)
      """
    return try database.all(sql, .integer(revision)) {
      EventRecord(card: CardID($0.text(Int32(EventRecord.columnCount))), $0).event
    }
  }

  /// Returns the latest review since `time` that was given in kuchi, on any machine, and has not been undone.
  package func lastReview(since time: Int) throws -> Event? {
    let sql = """
      SELECT \(EventRecord.columns), id FROM events own JOIN cards ON card = key
      WHERE kind = 'review' AND time >= ? AND nonce != \(Event.importedNonce) AND NOT EXISTS (
        SELECT 1 FROM events WHERE card = own.card AND kind = 'undo' AND target = own.time AND target_nonce = own.nonce)
      ORDER BY time DESC LIMIT 1
      """
    return try database.first(sql, .integer(time)) {
      EventRecord(card: CardID($0.text(Int32(EventRecord.columnCount))), $0).event
    }
  }

  /// Whether the history already held every earlier answer to the event's card when the event came into it.
  package func hadAllEarlierAnswers(_ event: Event) throws -> Bool {
    let sql = """
      SELECT 1 FROM events own JOIN events other USING (card) WHERE card = ? AND own.time = ? AND own.nonce = ?
        AND other.kind = 'review' AND other.time < own.time AND other.revision > own.revision
      """
    return try database.integer(sql, Value(key(of: event.card)), .integer(event.time), .integer(event.nonce)) == nil
  }

  func forEachRecord(after revision: Int, upTo last: Int = .max, _ visit: (EventRecord) throws -> Void) throws {
    let sql = Self.eventsOfCard + " AND revision > ? AND revision <= ?"
    try database.snapshot {
      for card in try cards(changedAfter: revision) {
        try database.forEach(sql, .integer(card.key), .integer(revision), .integer(last)) { row in
          try visit(EventRecord(card: card.id, row))
        }
      }
    }
  }

  /// The card's schedule, which unlike the index's is never behind.
  package func schedule(of card: CardID, using model: MemoryModel) throws -> Schedule {
    var schedule = CardHistory(try linked(to: card).events).schedule(using: model)
    if card.isReversed, case let base = try self.schedule(of: card.base, using: model) {
      schedule.copySharedState(isActive: base.isActive, tally: base.tally)
    }
    return schedule
  }

  /// The texts of the cards that were answered in files read with these options, or with any.
  package func texts(optionsKey: String?) throws -> [CardText] {
    let sql = "SELECT id, question, answer, deck, reading FROM cards WHERE reading = coalesce(?, reading)"
    return try database.all(sql, Value(optionsKey)) { row in
      CardText(
        id: CardID(row.text(0)), question: row.text(1), answer: row.text(2), file: row.text(3), optionsKey: row.text(4))
    }
  }

  /// The cards with a hash for an id that have events, in either direction, and no text.
  package func idsWithoutText() throws -> [CardID] {
    let sql = """
      SELECT DISTINCT substr(id, 1, 32) FROM cards c WHERE question IS NULL AND substr(id, 33) IN ('', '/r')
      AND length(id) >= 32 AND NOT EXISTS (SELECT 1 FROM cards WHERE id = substr(c.id, 1, 32) AND question IS NOT NULL)
      """
    return try database.all(sql) { CardID($0.text(0)) }.filter(\.isHash)
  }

  /// Returns the card's own events, undone ones too, without those of the cards linked to it.
  package func events(of card: CardID, key known: Int? = nil) throws -> [Event] {
    guard let key = try known ?? key(of: card) else { return [] }
    return try database.all(Self.eventsOfCard, .integer(key)) { EventRecord(card: card, $0).event }
  }

  private func cards(changedAfter revision: Int) throws -> [(id: CardID, key: Int)] {
    let sql = "SELECT id, key FROM cards WHERE key IN (SELECT card FROM changes WHERE revision > ?)"
    return try database.all(sql, .integer(revision)) { (CardID($0.text(0)), $0.integer(1)) }
  }
}

extension Event {
  fileprivate var isLink: Bool { if case .link = kind { true } else { false } }
}
