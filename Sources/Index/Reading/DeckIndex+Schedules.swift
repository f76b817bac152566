import Learning
import SQLite

/// Reading what is derived from the history, whatever decks the cards are in.
extension DeckIndex {
  static let scheduleColumns: String = """
    s.due, s.stability, s.difficulty, s.first_day, s.last_day, s.reviews, s.missed, s.missed_practice,
    s.practice_misses, s.tally, s.step, s.step_end, s.moved_from, s.model, s.trail
    """

  /// The time of the learner's latest action that has not been undone.
  package var lastActionTime: Int? {
    get throws { try database.integer("SELECT max(last_action) FROM schedules WHERE last_action IS NOT NULL") }
  }

  /// Reads a schedule from `scheduleColumns`, which start at column `first`. `own` is a linked deck's own model.
  func schedule(_ row: Row, from first: Int32, using own: MemoryModel? = nil) -> Schedule {
    var schedule = Schedule()
    schedule.due = row.optionalInteger(first).map(Day.init)
    if !row.isNull(first + 1) {
      schedule.memory =
        row.integer(first + 13) == own?.stamp ?? model.stamp
        ? Memory(stability: row.real(first + 1), difficulty: row.real(first + 2))
        : (own ?? model).replay(MemoryTrail(row.bytes(first + 14)))
    }
    schedule.firstDay = row.optionalInteger(first + 3).map(Day.init)
    schedule.lastDay = row.optionalInteger(first + 4).map(Day.init)
    schedule.reviews = row.integer(first + 5)
    schedule.lastWasMiss = row.flag(first + 6)
    schedule.missedPractice = row.isNull(first + 7) ? nil : row.flag(first + 7)
    schedule.practiceMisses = row.integer(first + 8)
    if case let bytes = row.bytes(first + 9), bytes.count == MemoryLayout<Tally>.size {
      schedule.tally = bytes.loadUnaligned(as: Tally.self)
    }
    (schedule.step, schedule.stepEnd) = (row.optionalInteger(first + 10), row.integer(first + 11))
    schedule.movedFrom = row.optionalInteger(first + 12).map(Day.init)
    return schedule
  }

  package func schedule(of id: CardID) throws -> Schedule? {
    let sql = "SELECT active, \(Self.scheduleColumns) FROM schedules s WHERE hash = ?"
    return try database.first(sql, .integer(Keys.hash(of: id))) { row in
      var schedule = self.schedule(row, from: 1)
      schedule.isActive = row.flag(0)
      return schedule
    }
  }

  /// Whether anything has happened to the card, in either direction.
  package func hasEvents(_ id: CardID) throws -> Bool {
    try schedule(of: id) != nil || schedule(of: id.reversed) != nil
  }

  /// Whether the learner has answered so many cards in kuchi itself.
  package func hasAnswered(atLeast count: Int) throws -> Bool {
    let sql = "SELECT 1 FROM schedules WHERE last_action IS NOT NULL AND reviews > 0 LIMIT 1 OFFSET ?"
    return try database.integer(sql, .integer(count - 1)) != nil
  }

  /// For each part, the cards that have been remembered in either direction.
  package func learnedCounts() throws -> (DeckPart) -> Int {
    var counts: [Int: Int] = [:]
    let learned = Standing.learned | Standing.learned << Standing.reversedShift
    try database.forEach("SELECT part, cards FROM counts WHERE (state / 8) & ?", .integer(learned)) {
      counts[$0.integer(0), default: 0] += $0.integer(1)
    }
    return { [counts] in counts[$0.key] ?? 0 }
  }

  package func addMarks(to statistics: inout Statistics) throws {
    try database.forEach("SELECT answers, tenths, day, kind FROM days") {
      statistics.add(answers: $0.integer(0), tenths: $0.integer(1), day: $0.integer(2), kind: $0.integer(3))
    }
  }

  /// How many graded answers there are, without practice and those that were undone.
  package var reviewCount: Int {
    get throws {
      try database.integer("SELECT sum(answers) FROM days WHERE kind != \(Mark.Kind.practice.rawValue)") ?? 0
    }
  }

  /// Returns how many milliseconds the latest timed review took, for each of the most recently seen cards.
  package func recentDurations(cards limit: Int) throws -> [Int] {
    let sql =
      "SELECT marks FROM schedules WHERE last_day IS NOT NULL AND is_first ORDER BY last_day DESC, hash DESC LIMIT ?"
    var durations: [Int] = []
    try database.forEach(sql, .integer(limit)) { row in
      var latest = 0
      Mark.forEach(in: row.bytes(0)) {
        if $0.tenths > 0, $0.kind != Mark.Kind.practice.rawValue { latest = Int($0.tenths) }
      }
      if latest > 0 { durations.append(latest * 100) }
    }
    return durations
  }

  package func load(after today: Day, through horizon: Day) throws -> DayLoad {
    var load = DayLoad(through: horizon)
    try database.forEach(
      "SELECT day, cards FROM loads WHERE day > ? AND day <= ?", .integer(today.number), .integer(horizon.number)
    ) {
      load[Day($0.integer(0))] = $0.integer(1)
    }
    return load
  }

  /// Returns the schedules of the cards that were due on these days, and were moved because of days off.
  package func schedules(movedFrom days: ClosedRange<Day>) throws -> [Schedule] {
    let sql = "SELECT \(Self.scheduleColumns) FROM schedules s WHERE moved_from BETWEEN ? AND ? AND is_first AND active"
    return try database.all(sql, .integer(days.lowerBound.number), .integer(days.upperBound.number)) {
      schedule($0, from: 0)
    }
  }

  /// Returns the trails of up to `limit` cards that have been answered since a day. Taking them by hash makes the
  /// sample as good as random.
  package func trails(answeredSince day: Day, limit: Int) throws -> [MemoryTrail] {
    let sql = """
      SELECT trail FROM schedules WHERE is_first AND hash IN (
        SELECT hash FROM schedules INDEXED BY schedules_by_day WHERE last_day >= ? ORDER BY hash LIMIT ?)
      """
    return try database.all(sql, .integer(day.number), .integer(limit)) { MemoryTrail($0.bytes(0)) }
  }

  /// Returns the parts that hold a card, whether or not their sources are on the list.
  package func parts(holding id: CardID) throws -> [DeckPart] {
    try parts(where: "parts.key IN (SELECT part FROM cards WHERE hash = ?)", values: [.integer(Keys.hash(of: id.base))])
  }

  /// Returns which sources have a card that has been begun, and which have a new card that is not set aside.
  package func progress() throws -> SourceProgress {
    let sql = """
      SELECT source, options, max(state & 6 != 6), max(state & 7 = 7) FROM counts JOIN parts ON parts.key = part
      JOIN files ON files.key = file WHERE cards > 0 GROUP BY file
      """
    var progress = SourceProgress()
    try database.forEach(sql) { row in
      let source = SourceKey(identity: row.text(0), optionsKey: row.text(1))
      if row.flag(2) { progress.begun.insert(source) }
      if row.flag(3) { progress.withNewCards.insert(source) }
    }
    return progress
  }

  /// Whether a source has answers of its own. A card that it shares with another deck, and that was begun there, does
  /// not count.
  package func hasOwnAnswers(_ source: SourceKey) throws -> Bool {
    try ["due", "due_reversed"].contains { column in
      let sql = """
        SELECT 1 FROM files CROSS JOIN parts ON file = files.key CROSS JOIN cards c ON c.part = parts.key
        CROSS JOIN schedules s ON s.hash IN (c.hash, ~c.hash)
        WHERE source = ? AND options = ? AND c.active AND c.\(column) IS NOT NULL AND (
          first_deck = parts.key & \(Keys.deckDigest(ofPart: -1))
          OR NOT EXISTS (SELECT 1 FROM cards WHERE hash = c.hash AND part != c.part))
        """
      return try database.integer(sql, .text(source.identity), .text(source.optionsKey)) != nil
    }
  }

  /// Visits each history's trail once, however many ids share it.
  package func forEachTrail(_ visit: (MemoryTrail) -> Void) throws {
    try database.forEach("SELECT trail FROM schedules WHERE is_first AND length(marks) > 0") {
      visit(MemoryTrail($0.bytes(0)))
    }
  }
}
