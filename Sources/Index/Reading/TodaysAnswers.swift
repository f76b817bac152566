import Learning
import SQLite
import UnicodeText

/// The cards that have been answered or buried on one day, in any deck, and the cards that are in their steps then.
package struct TodaysAnswers {
  /// A part's key, and whether it is studied answer-first.
  struct Facing: Hashable {
    let part: Int
    let isReversed: Bool
  }

  package let day: Day
  private(set) var answered: DayPlanner.Answered = DayPlanner.Answered()
  private(set) var stillDue: [Facing: [DayPlan.Card]] = [:]
  /// The new cards that have been begun.
  private(set) var begun: [Facing: [DayPlan.Card]] = [:]
  /// The cards in their steps that are due by this day, whenever they were answered.
  private(set) var inSteps: [Facing: [DayPlan.Waiting]] = [:]

  private var counts: [Int: Int] = [:]

  package init(on day: Day, in index: DeckIndex) throws {
    self.day = day
    let today = Value.integer(day.number)
    let sql = """
      SELECT EXISTS (SELECT 1 FROM schedules WHERE last_day = ?1), EXISTS (SELECT 1 FROM schedules WHERE buried = ?1),
        EXISTS (SELECT 1 FROM schedules WHERE step IS NOT NULL AND due <= ?1)
      """
    let has = try index.database.first(sql, today) { (answers: $0.flag(0), buried: $0.flag(1), steps: $0.flag(2)) }
    if has?.answers == true { try readAnswers(from: index) }
    if has?.steps == true { try readSteps(from: index) }
    guard has?.buried == true else { return }
    try index.database.forEach("SELECT key FROM schedules s CROSS JOIN cards c USING (hash) WHERE buried = ?", today) {
      answered.buried.insert($0.integer(0))
    }
  }

  /// Returns the time that the day's reviews have taken, in all and for each part, counted in answers at the learner's
  /// pace. An untimed review counts as one answer, and so does the next answer to a card that is still due.
  package func timeSpent(at pace: Pace, in index: DeckIndex) throws -> (all: Double, inPart: (DeckPart) -> Double) {
    let sql = """
      SELECT part, s.hash, marks, c.active AND s.due <= ?1 FROM schedules s CROSS JOIN cards c ON c.hash IN (s.hash, ~s.hash)
      WHERE last_day = ?1
      """
    var (byPart, byCard): ([Int: Double], [Int: Double]) = ([:], [:])
    try index.database.forEach(sql, .integer(day.number)) { row in
      var answers: Double = row.flag(3) ? 1 : 0
      Mark.forEach(in: row.bytes(2)) { mark in
        guard mark.day == day.number, mark.kind != Mark.Kind.practice.rawValue else { return }
        answers += mark.tenths == 0 ? 1 : Double(mark.tenths) / 10 / pace.seconds
      }
      byPart[row.integer(0), default: 0] += answers
      byCard[row.integer(1)] = answers
    }
    return (byCard.values.sorted().reduce(0, +), { [byPart] in byPart[$0.key] ?? 0 })
  }

  private mutating func readSteps(from index: DeckIndex) throws {
    let sql = """
      SELECT key, part, note, c.hash != s.hash, s.due, step_end FROM schedules s CROSS JOIN cards c ON c.hash IN (s.hash, ~s.hash)
      WHERE step IS NOT NULL AND s.due <= ? AND c.active
      """
    try index.database.forEach(sql, .integer(day.number)) { row in
      let card = DayPlan.Card(
        key: row.integer(0), isReversed: row.flag(3), note: row.integer(2), due: Day(row.integer(4)))
      inSteps[Facing(part: row.integer(1), isReversed: row.flag(3)), default: []].append(
        DayPlan.Waiting(card, end: row.integer(5)))
    }
  }

  private mutating func readAnswers(from index: DeckIndex) throws {
    let today = Value.integer(day.number)
    let sql = """
      SELECT key, part, note, c.hash != s.hash, first_day = ?1, c.active AND s.due <= ?1 AND step IS NULL,
        s.hash, first_deck, reviews
      FROM schedules s CROSS JOIN cards c ON c.hash IN (s.hash, ~s.hash) WHERE last_day = ?1
      """
    // By hash, the parts that hold a card which was begun today, and whether each is the deck that it was begun in.
    var holders: [Int: [(facing: Facing, card: DayPlan.Card, isWhereBegun: Bool)]] = [:]
    try index.database.forEach(sql, today) { row in
      let facing = Facing(part: row.integer(1), isReversed: row.flag(3))
      let card = DayPlan.Card(key: row.integer(0), isReversed: facing.isReversed, note: row.integer(2), due: day)
      answered.notes.formUnion([card.note, card.pair])
      answered.reviews += row.integer(8)
      counts[facing.part, default: 0] += 1
      answered.cards.insert(card.handle)
      if row.flag(5) { stillDue[facing, default: []].append(card) }
      guard row.flag(4), !index.unlistedParts.contains(where: { $0.key == facing.part }) else { return }
      holders[row.integer(6), default: []].append(
        (facing, card, row.optionalInteger(7) == Keys.deckDigest(ofPart: facing.part)))
    }
    for copies in holders.values {
      // If no deck here has that name, as on another machine, the card counts wherever it is.
      let isPlaced = copies.contains(where: \.isWhereBegun)
      for copy in copies where copy.isWhereBegun || !isPlaced { begun[copy.facing, default: []].append(copy.card) }
    }
  }

  /// How many cards of a part were answered.
  package func count(in part: DeckPart) -> Int { counts[part.key] ?? 0 }

  package func begun(in part: DeckPart) -> Int {
    [false, true].reduce(0) { $0 + (begun[Facing(part: part.key, isReversed: $1)]?.count ?? 0) }
  }
}
