import JSONCoding
import Learning
import Platform
import SQLite
import UnicodeText

/// Answers the terms of a query that ask about a linked card's schedule, from its row and its log, as Anki does.
package struct CardSearch {
  /// A test of one card. It returns nil if the card has no such value, and so neither passes nor fails.
  private typealias Test = (ProfileCard) -> Bool?

  private let collection: OpenCollection
  private let decks: ProfileDecks
  private let today: Int
  private let second: Int
  /// The second at which the day ends.
  private let end: Int
  private let haveBurialsExpired: Bool

  package init(_ collection: OpenCollection) throws {
    (self.collection, decks, haveBurialsExpired) = (collection, try collection.decks, try collection.haveBurialsExpired)
    (today, second) = (collection.calendar.number(of: collection.today), collection.now.milliseconds / 1000)
    end = collection.calendar.end(of: collection.today)
  }

  /// Returns a term's verdicts, by the cards' places in the note store. Nil for a term that is not about the schedule.
  package func verdicts(on term: Query) throws -> Verdicts? {
    switch term {
    case .state(let state): try verdicts(on: state)
    case .flag(let number): try verdicts(where: "flags & 7 = ?", .integer(number))
    case .anki(.schedule(let test), let typed): try verdicts(on: test, typed: typed)
    default: nil
    }
  }

  /// Returns the cards in the filtered decks whose names `isWanted` accepts.
  package func verdicts(onFilteredDecks isWanted: (String) -> Bool) throws -> Verdicts {
    try verdicts(where: "did IN (\(Self.list(decks.all.filter { $0.preset == nil && isWanted($0.name) }.map(\.id))))")
  }

  /// An SQL expression for a card's queue, in which burials from earlier days have ended.
  private var queue: String {
    guard haveBurialsExpired else { return "queue" }
    return "iif(queue >= -1, queue, iif(type IN (0, 2), type, iif(due > \(ProfileCalendar.latestDueDay), 1, 3)))"
  }

  private func verdicts(on state: StateTest) throws -> Verdicts? {
    switch state {
    case .new: try verdicts(where: "type = 0")
    case .review: try verdicts(where: "type IN (2, 3)")
    case .learning: try verdicts(where: "type IN (1, 3)")
    case .aside: try verdicts(where: "queue = -1")
    case .buried: try verdicts(where: "\(queue) < -1")
    case .due:
      try verdicts(
        where: "due <= CASE WHEN \(queue) IN (2, 3) THEN ? WHEN \(queue) IN (1, 4) THEN ? END IS TRUE", .integer(today),
        .integer(second + decks.learnAhead))
    case .rated(let days, let grade): try logged(.more, day: -days, rating: grade?.rawValue)
    case .introduced(let days):
      try verdicts(
        where: """
          c.id IN (SELECT cid FROM revlog WHERE id > ?1) AND (SELECT min(id) > ?1 FROM revlog WHERE cid = c.id AND ease != 0)
          IS TRUE
          """, .integer(cutoff(daysBack: days)))
    case .compares(let property, let relation, let number): try verdicts(on: property, relation, number)
    case .leech: nil
    }
  }

  private func verdicts(on property: StateTest.Property, _ relation: StateTest.Relation, _ number: Double) throws
    -> Verdicts
  {
    switch property {
    case .interval, .reps, .lapses: try verdicts(where: "\(property.rawValue) \(relation.rawValue) ?", .real(number))
    case .due:
      try verdicts(
        where: """
          CASE WHEN \(queue) IN (2, 3) THEN iif(odue, odue, due) - ? WHEN \(queue) IN (1, 4)
          THEN (iif(odue, odue, due) - ?) / 86400 END \(relation.rawValue) ? IS TRUE
          """, .integer(today), .integer(end), .real(number))
    case .stability: try verdicts { $0.values.memory.map { relation.holds(Double(Float($0.stability)), number) } }
    case .difficulty: try verdicts { $0.values.memory.map { relation.holds($0.difficulty, number * 9 + 1) } }
    case .recall:
      try verdicts {
        $0.stage == .new ? false : $0.recall(today: today, now: second).map { relation.holds($0, number) }
      }
    }
  }

  private func verdicts(on test: AnkiTest.OfSchedule, typed: String) throws -> Verdicts {
    switch test {
    case .deckIDs(let ids): return try verdicts(inDecks: Array(ids))
    case .filtered: return try verdicts(where: "odid != 0")
    case .currentDeck:
      return try verdicts(inDecks: decks.family(of: collection.tables.setting("curDeck") ?? 1).map(\.id))
    case .preset(let name):
      let own = decks.all.filter { $0.preset?.name.caseFolded == name.caseFolded }
      guard !own.isEmpty else { throw QueryError(typed, "names no preset that a deck has") }
      return try verdicts(inDecks: own.map(\.id))
    case .buried(let isByHand): return try verdicts(where: "\(queue) = ?", .integer(isByHand ? -3 : -2))
    case .ease(let relation, let ease):
      return try verdicts(where: "factor \(relation.rawValue) ?", .real(Double((Float(ease) * 1000).rounded(.down))))
    case .position(let relation, let position):
      return try verdicts(where: "type = 0 AND iif(odue, odue, due) \(relation.rawValue) ?", .integer(position))
    case .logged(let relation, let day, let rating): return try logged(relation, day: day, rating: rating)
    case .hasCustomData(let key): return try verdicts { $0.customData?[key] != nil }
    case .customNumber(let key, let relation, let number):
      return try verdicts { card in
        card.customData?[key].map { relation.holds($0.number ?? $0.text.flatMap { Double($0) } ?? 0, number) }
      }
    case .customText(let key, let relation, let text):
      return try verdicts { card in
        card.customData?[key].map { $0.text ?? $0.encoded }.map {
          relation.holds($0 == text ? 0 : $0 < text ? -1 : 1, 0)
        }
      }
    }
  }

  private func logged(_ relation: StateTest.Relation, day: Int, rating: Int?) throws -> Verdicts {
    let days: String =
      switch relation {
      case .more: "id >= ?2"
      case .atLeast: "id >= ?1"
      case .less: "id < ?1"
      case .atMost: "id < ?2"
      case .equal: "id >= ?1 AND id < ?2"
      case .unequal: "(id < ?1 OR id >= ?2)"
      }
    return try verdicts(
      where: "c.id IN (SELECT cid FROM revlog WHERE \(days) AND iif(?3 IS NULL, ease > 0, ease = ?3))",
      .integer(cutoff(daysBack: 1 - day)), .integer(cutoff(daysBack: -day)), Value(rating))
  }

  /// Returns the time in milliseconds that lies some days before the end of today.
  private func cutoff(daysBack days: Int) -> Int { (end - days * 86400) * 1000 }

  private func verdicts(inDecks ids: [Int]) throws -> Verdicts {
    try verdicts(where: "did IN (\(Self.list(ids))) OR (odid != 0 AND odid IN (\(Self.list(ids))))")
  }

  private static func list(_ ids: [Int]) -> String { ids.map { String($0) }.joined(separator: ", ") }

  /// Returns the cards that meet an SQL condition. `condition` must hold no text that the learner typed.
  private func verdicts(where condition: String, _ values: Value...) throws -> Verdicts {
    var verdicts = Verdicts()
    let sql =
      "SELECT place FROM cards c CROSS JOIN kuchi_names n ON n.id = c.id WHERE place IS NOT NULL AND (\(condition))"
    try collection.database.scan(sql, values) { row in
      verdicts[row.integer(0)] = true
      return true
    }
    return verdicts
  }

  private func verdicts(by test: Test) throws -> Verdicts {
    var verdicts = Verdicts()
    let sql = "SELECT \(ProfileCard.columns), (SELECT place FROM kuchi_names n WHERE n.id = cards.id) FROM cards"
    try collection.database.forEach(sql) { row in
      if let place = row.optionalInteger(ProfileCard.columnCount) { verdicts[place] = test(ProfileCard(row)) }
    }
    return verdicts
  }
}
