/// What is counted over a card's answers, as Anki counts it. The index stores this struct's raw bytes.
package struct Tally: Equatable, Sendable, BitwiseCopyable {
  /// The last day on which each grade was given.
  private var lastDays: (again: Int32, hard: Int32, good: Int32, easy: Int32) = (.min, .min, .min, .min)
  private var firstDayNumber: Int32 = .min
  private var buriedDayNumber: Int32 = .min
  private var intervalDays: Int32 = 0
  private var lapseCount: Int16 = 0
  private var missDayCount: Int16 = 0
  private var flagNumber: Int8 = -1
  /// Whether the card has been put a day or more ahead, since any reset.
  package private(set) var hasGraduated: Bool = false
  package private(set) var isRelearning: Bool = false
  /// Whether the card has been remembered at least once, since any reset.
  package private(set) var isLearned: Bool = false

  package init() {}

  package static func == (a: Tally, b: Tally) -> Bool {
    withUnsafeBytes(of: a) { first in withUnsafeBytes(of: b) { first.elementsEqual($0) } }
  }

  /// How many times the card was forgotten after it had been learnt.
  package var lapses: Int { Int(lapseCount) }
  /// The days with a miss, since any reset.
  package var missDays: Int { Int(missDayCount) }
  package var interval: Int { Int(intervalDays) }
  /// The day of the card's very first answer.
  package var firstDay: Day? { Self.day(firstDayNumber) }
  /// The day on which the card was last buried.
  package var buriedDay: Day? {
    get { Self.day(buriedDayNumber) }
    set { buriedDayNumber = newValue.map { Int32(clamping: $0.number) } ?? .min }
  }
  /// The number of the flag that was set in kuchi; nil if none ever was. 0 is no flag, whatever the card's file says.
  package var flag: Int? {
    get { flagNumber < 0 ? nil : Int(flagNumber) }
    set { flagNumber = Int8(clamping: newValue ?? -1) }
  }

  package func isLeech(after misses: Int) -> Bool { missDays >= misses }

  /// Whether to tell the learner that the card is a leech. As in Anki, that is when it becomes one, and again after
  /// every half as many misses. Always false in a linked deck, whose preset has its own rule.
  func remindsOfLeech(since earlier: Tally, under settings: Settings) -> Bool {
    let misses = settings.leechMisses
    return settings.linked == nil && missDays > earlier.missDays && isLeech(after: misses)
      && (missDays - misses) % max(2, (misses + 1) / 2) == 0
  }

  /// Returns the last day on which the card got this grade, or any grade if `grade` is nil.
  package func lastDay(of grade: Grade?) -> Day? {
    switch grade {
    case .again: Self.day(lastDays.again)
    case .hard: Self.day(lastDays.hard)
    case .good: Self.day(lastDays.good)
    case .easy: Self.day(lastDays.easy)
    case nil: Self.day(max(lastDays.again, lastDays.hard, lastDays.good, lastDays.easy))
    }
  }

  /// `days` is the interval that the answer gave, or 0 if the card is still being learnt.
  mutating func count(_ answer: Answer, days: Int, row: AnkiRow?) {
    let day = Int32(clamping: answer.day.number)
    if firstDayNumber == .min { firstDayNumber = day }
    switch answer.grade {
    case .again:
      if row.map(\.isReviewOfLearnt) ?? (hasGraduated && !isRelearning), lapseCount < .max { lapseCount += 1 }
      if lastDays.again != day || missDayCount == 0, missDayCount < .max { missDayCount += 1 }
      lastDays.again = day
    case .hard: lastDays.hard = day
    case .good: lastDays.good = day
    case .easy: lastDays.easy = day
    }
    if answer.grade.isRemembered { isLearned = true }
    if days > 0 {
      graduate(interval: days)
    } else if hasGraduated {
      (isRelearning, intervalDays) = (true, answer.grade.isRemembered ? intervalDays : 1)
    }
  }

  mutating func graduate(interval: Int?) {
    (hasGraduated, isRelearning) = (true, false)
    if let interval { intervalDays = Int32(clamping: interval) }
  }

  mutating func follow(_ standing: LinkedStanding) {
    switch standing.state {
    case .new, .learning: (hasGraduated, isRelearning) = (false, false)
    case .review: (hasGraduated, isRelearning) = (true, false)
    case .relearning: (hasGraduated, isRelearning) = (true, true)
    }
    (intervalDays, lapseCount) = (Int32(clamping: standing.interval), Int16(clamping: standing.lapses))
    (buriedDay, flag) = (standing.buriedDay, standing.flag)
  }

  mutating func reset() {
    (hasGraduated, isRelearning, isLearned, intervalDays, missDayCount) = (false, false, false, 0, 0)
  }

  private static func day(_ number: Int32) -> Day? { number == .min ? nil : Day(Int(number)) }
}
