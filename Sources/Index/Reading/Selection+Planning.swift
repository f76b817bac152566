import Learning
import SQLite

/// The index of due days, as the planner's supply of cards. Its decks are the members.
extension Selection: CardSupply {
  /// Returns a planner for the members. With `isQueued`, the linked members' question-first cards are left to its
  /// queue.
  package func planner(after today: TodaysAnswers, isQueued: Bool = false) -> DayPlanner {
    func facings(of member: Member) -> [TodaysAnswers.Facing] {
      member.facings.filter { $0.isReversed || !isQueued || member.settings.linked == nil }
    }
    let decks = members.map { member in
      var deck = DayPlanner.Deck(settings: member.settings, begunToday: begun(in: member, today).count)
      deck.turn = member.turn
      deck.isQueued = facings(of: member).count < member.directions.count
      deck.facesBothWays = member.directions.count > 1
      return deck
    }
    var planner = DayPlanner(today: today.day, decks: decks)
    planner.answered = today.answered
    let missed = members.flatMap { member in
      facings(of: member).flatMap { today.stillDue[$0] ?? [] }.filter { admits($0) && isStudied($0, in: member) }
    }
    planner.missed = missed.sorted { $0.handle.key < $1.handle.key }
    for (deck, member) in members.enumerated() where !today.inSteps.isEmpty {
      let own = facings(of: member).flatMap { today.inSteps[$0] ?? [] }.filter {
        admits($0.card) && isStudied($0.card, in: member)
      }
      planner.inSteps += own.map { ($0, deck) }
    }
    return planner
  }

  /// Returns the question-first card at a place in the note store of `part`, with the part that it is in. Returns nil
  /// unless the card is in the selection, and is studied question-first.
  package func card(at place: Int, inStoreOf part: DeckPart) throws -> (card: DayPlan.Card, part: DeckPart)? {
    let key = Keys.cards(ofFile: part.file).lowerBound + place
    guard admits(key) else { return nil }
    return try database.first("SELECT part, note FROM cards WHERE key = ?", .integer(key)) { row in
      guard let member = membersByKey[row.integer(0)], member.directions.contains(false) else { return nil }
      var card = DayPlan.Card(key: key, isReversed: false, note: row.integer(1))
      card.turn = member.turn
      return isStudied(card, in: member) ? (card, member.part) : nil
    }
  }

  /// How many of a member's cards that the query finds were new this morning, in every direction that is studied.
  package func newThisMorning(in member: Member, after today: TodaysAnswers) throws -> Int {
    let terms = member.directions.enumerated().map {
      "(\(Self.dueColumn($1)) IS NULL\($0 > 0 ? " AND turns" : "")\(member.facing($1)))"
    }
    var unseen = begunCount(in: member, after: today)
    try scan(
      "SELECT key, \(terms.joined(separator: " + ")) FROM cards WHERE part = ? AND active", .integer(member.part.key)
    ) {
      unseen += $0.integer(1)
      return true
    }
    return unseen
  }

  /// Returns how many of a member's cards that the query finds were begun today.
  package func begunCount(in member: Member, after today: TodaysAnswers) -> Int {
    begun(in: member, today).count(where: admits)
  }

  /// Returns a card under the deck that deals it. A new card that several members hold goes to the first that has room
  /// for it today.
  package func card(toDeal id: CardID, on day: Day) throws -> FlashCard? {
    let found = try card(id)
    guard found?.schedule.isNew == true, members.count > 1 else { return found }
    let parts = try database.all("SELECT part FROM cards WHERE hash = ?", .integer(Keys.hash(of: id.base))) {
      $0.integer(0)
    }
    guard parts.count > 1 else { return found }
    let today = try TodaysAnswers(on: day, in: index)
    let holder = members.first { parts.contains($0.part.key) && today.begun(in: $0.part) < $0.settings.newPerDay }
    return try holder.flatMap { try Selection([$0], in: index).card(id) } ?? found
  }

  private func begun(in member: Member, _ today: TodaysAnswers) -> [DayPlan.Card] {
    member.facings.flatMap { today.begun[$0] ?? [] }.filter { isStudied($0, in: member) }
  }

  /// Whether a card faces the way that it is studied. It may have been answered the other way round before its deck was
  /// set to handwriting.
  private func isStudied(_ card: DayPlan.Card, in member: Member) -> Bool {
    !member.isSplit || (try? handle(card.handle.key, of: member)) == card.handle
  }

  /// Whether a card of one of the members passes the query.
  package func admits(_ card: DayPlan.Card) -> Bool { admits(card.handle.key) }

  package func offerDue(in deck: Int, by day: Day, to take: (DayPlan.Card) -> Bool) throws {
    let queries = members[deck].directions.map { isReversed in
      let column = Self.dueColumn(isReversed)
      return
        "SELECT key, \(column), note, \(isReversed ? 1 : 0) FROM cards WHERE part = ?1 AND active AND \(column) <= ?2"
        + members[deck].facing(isReversed)
    }
    try scan(
      queries.joined(separator: " UNION ALL ") + " ORDER BY 2, 1", .integer(members[deck].part.key),
      .integer(day.number)
    ) { row in
      take(DayPlan.Card(key: row.integer(0), isReversed: row.flag(3), note: row.integer(2), due: Day(row.integer(1))))
    }
  }

  /// Offers a member's new cards. A card that is learnt both ways is begun question-first.
  package func offerNew(in deck: Int, order: DayPlanner.NewOrder, to take: (DayPlan.Card) -> Bool) throws {
    let member = members[deck]
    // The answer-first index holds only cards that have been started, so new ones are found in the file's own order.
    let keys = Keys.cards(ofFile: member.part.file)
    let place = member.directions == [false] ? "part = ?1" : "key >= ?2 AND key < ?3 AND +part = ?1"
    let (isNew, isReversed) =
      member.settings.isBothWays
      ? ("(due IS NULL OR (turns AND due_reversed IS NULL))", "due IS NOT NULL")
      : ("\(member.dueDay()) IS NULL", member.startsReversed)
    let sql =
      "SELECT key, note, \(isReversed) FROM cards WHERE \(place) AND active AND \(isNew) ORDER BY \(order == .note ? "note" : "key")"
    try scan(sql, .integer(member.part.key), .integer(keys.lowerBound), .integer(keys.upperBound)) { row in
      take(DayPlan.Card(key: row.integer(0), isReversed: row.flag(2), note: row.integer(1)))
    }
  }

  /// The cards that are not set aside, facing as they are studied.
  package func activeCards() throws -> [CardHandle] {
    var cards: [CardHandle] = []
    for member in members {
      try scan("SELECT key FROM cards WHERE part = ? AND active ORDER BY due", .integer(member.part.key)) { row in
        cards.append(try handle(row.integer(0), of: member))
        return true
      }
    }
    return cards
  }

  /// Draws `count` active cards at random, without reading the rest. Returns nil unless there are plenty to draw from.
  package func activeCards(drawing count: Int, using random: inout SeededRandom) throws -> [CardHandle]? {
    guard self.count > 20 * count else { return nil }
    let sizes = try files.map { file in
      let keys = Keys.cards(ofFile: file)
      let last = try database.integer(
        "SELECT max(key) FROM cards WHERE key >= ? AND key < ?", .integer(keys.lowerBound), .integer(keys.upperBound))
      return keys.lowerBound..<(last.map { $0 + 1 } ?? keys.lowerBound)
    }
    let ends = sizes.reduce(into: [Int]()) { $0.append(($0.last ?? 0) + $1.count) }
    var cards: Set<CardHandle> = []
    for _ in 0..<4 * count where cards.count < count {
      let draw = Int.random(in: 0..<max(1, ends.last ?? 0), using: &random)
      guard case let place = ends.insertionIndex(of: draw + 1), let keys = sizes[safe: place] else { continue }
      let key = keys.upperBound - (ends[place] - draw)
      guard admits(key),
        let part = try database.integer("SELECT part FROM cards WHERE key = ? AND active", .integer(key))
      else { continue }
      if let member = membersByKey[part] { cards.insert(try handle(key, of: member)) }
    }
    return cards.count == count ? inFileOrder(cards) : nil
  }

  /// Returns up to `limit` cards that were last answered on a day, and are not set aside.
  package func cards(answeredOn day: Day, limit: Int) throws -> [CardHandle] {
    var cards: [CardHandle] = []
    let sql =
      "SELECT key, part FROM schedules s CROSS JOIN cards c ON c.hash IN (s.hash, ~s.hash) WHERE last_day = ? AND c.active"
    try scan(sql, .integer(day.number)) { row in
      if let member = membersByKey[row.integer(1)] { cards.append(try handle(row.integer(0), of: member)) }
      return cards.count < limit
    }
    return cards
  }

  /// The first cards that fall due after a day.
  package func dueCards(after day: Day, limit: Int) throws -> [CardHandle] {
    var cards: [CardHandle] = []
    for member in members where cards.count < limit {
      let column = member.dueDay()
      let sql = "SELECT key FROM cards WHERE part = ? AND active AND \(column) > ? ORDER BY \(column)"
      try scan(sql, .integer(member.part.key), .integer(day.number)) { row in
        cards.append(try handle(row.integer(0), of: member))
        return cards.count < limit
      }
    }
    return cards
  }

  package func firstDueDay(after day: Day) throws -> Day? {
    var days: [Day] = []
    for (part, column, facing) in studiedColumns {
      let sql =
        "SELECT key, \(column) FROM cards WHERE part = ? AND active\(facing) AND \(column) > ? ORDER BY \(column)"
      try scan(sql, part, .integer(day.number)) { row in
        days.append(Day(row.integer(1)))
        return false
      }
    }
    return days.min()
  }

  /// Visits the number of cards due on each day, once for each member, whatever the query.
  package func countDue(before end: Day, _ visit: (Day, Int) -> Void) throws {
    for (part, column, facing) in studiedColumns {
      let sql = "SELECT \(column), count(*) FROM cards WHERE part = ? AND active\(facing) AND \(column) < ? GROUP BY 1"
      try database.forEach(sql, part, .integer(end.number)) { visit(Day($0.integer(0)), $0.integer(1)) }
    }
  }

  /// Returns how many cards are due by a day, ignoring the query.
  package func countDue(by day: Day) throws -> Int {
    var total = 0
    try countDue(before: day + 1) { total += $1 }
    return total
  }

  /// Returns how many cards are due in a direction that their deck is not studied in, ignoring the query.
  package func countDueOtherWay(by day: Day) throws -> Int {
    try wholeMembers.filter { !$0.settings.isBothWays }.reduce(0) { total, member in
      let sql = "SELECT count(*) FROM cards WHERE part = ? AND active AND \(member.dueDay(isOtherWay: true)) <= ?"
      return try total + (database.integer(sql, .integer(member.part.key), .integer(day.number)) ?? 0)
    }
  }

  private var studiedColumns: [(part: Value, column: String, facing: String)] {
    wholeMembers.flatMap { member in
      member.directions.map { (.integer(member.part.key), Self.dueColumn($0), member.facing($0)) }
    }
  }
}
