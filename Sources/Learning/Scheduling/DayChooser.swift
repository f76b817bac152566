import Platform

/// How many cards fall due on each day, as far as `horizon`.
package struct DayLoad: Sendable {
  /// How far ahead a review's day is chosen by its load.
  package static let usualReach: Int = 150

  package var horizon: Day
  private var counts: [Int: Int] = [:]

  package init(through horizon: Day) { self.horizon = horizon }

  package subscript(day: Day) -> Int {
    get { counts[day.number] ?? 0 }
    set { counts[day.number] = newValue }
  }

  package mutating func move(from old: Day?, to new: Day?) {
    if let old, self[old] > 0 { self[old] -= 1 }
    if let new { self[new] += 1 }
  }
}

/// Picks the day for one card's next review, by the days' load and by which of them are off. Among days that are alike,
/// chance decides, as Anki's fuzz would. Its constants were chosen against the simulated learner of `make bench`.
package struct DayChooser: IntervalChooser {
  /// The power of a day's distance by which its load is weighted, since later days have had less time to fill. Without
  /// this weighting, intervals would grow by an eighth.
  private static let distancePower: Double = 0.4
  private static let distancePowerNearBreak: Double = 0.5
  /// How much more a day costs for each factor of e between its interval and the ideal one.
  private static let strayingCost: Double = 0.3
  /// A review comes before a break only once this share of its interval has passed.
  private static let earliestShare: Double = 0.6
  /// Reviews are spread over this many times a break's length after it.
  private static let recoveryShare: Double = 1.5
  private static let longestRecovery: Int = 60

  private let today: Day
  private let load: DayLoad
  private let daysOff: DaysOff?
  private let seed: UInt64

  package init(today: Day, load: DayLoad, daysOff: DaysOff?, seed: UInt64) {
    (self.today, self.load, self.daysOff, self.seed) = (today, load, daysOff, seed)
  }

  /// Returns a card's seed, which is the same on every machine and changes with each answer.
  package static func seed(for id: CardID, _ schedule: Schedule) -> UInt64 {
    var random = SeededRandom(text: "\(id) \(schedule.reviews)")
    return random.next()
  }

  /// Returns over how many days after a break its reviews are spread.
  package static func recovery(after away: ClosedRange<Day>) -> Int {
    min(Int(Double(away.count) * recoveryShare) + 2, longestRecovery)
  }

  package func interval(among range: ClosedRange<Int>, near ideal: Double, least: Int) -> Int {
    day(among: today + range.lowerBound...today + range.upperBound) - today
  }

  /// Returns the quietest of some days. A day off is taken only if they are all off.
  func day(among days: ClosedRange<Day>) -> Day {
    let working = daysOff.map { off in days.filter { !off.contains($0) } } ?? []
    let counts = days.upperBound <= load.horizon
    return Self.cheapest(working.isEmpty ? Array(days) : working) { day in
      (counts
        ? Double(load[day]) * pow(Double(day - today) / Double(max(1, days.lowerBound - today)), Self.distancePower)
        : 0)
        + chance(of: day)
    } ?? days.lowerBound
  }

  /// Returns the day for a review whose `days` overlap a break: the quietest before or after the break that is near the
  /// `ideal` interval from `last`. Returns nil if they overlap no break, or no day is allowed.
  func dayAvoidingBreak(
    meeting days: ClosedRange<Day>, ideal: Double, since last: Day, within allowed: ClosedRange<Day>
  )
    -> Day?
  {
    guard let daysOff, let away = daysOff.firstBreak(in: days) else { return nil }
    let first = max(allowed.lowerBound, min(days.lowerBound, last + Int((ideal * Self.earliestShare).rounded(.up))))
    let end = min(allowed.upperBound, max(days.upperBound, max(away.upperBound, today) + Self.recovery(after: away)))
    guard first <= end else { return nil }
    return Self.cheapest((first...end).filter { !daysOff.contains($0) }) { day in
      let ahead = day - today - (day > away.upperBound ? max(0, away.upperBound - max(away.lowerBound + -1, today)) : 0)
      let straying = abs(log(Double(max(1, day - last)) / max(1, ideal)))
      return (Double(load[day]) + 1 + chance(of: day)) * pow(Double(ahead + 3), Self.distancePowerNearBreak)
        * (1 + Self.strayingCost * straying)
    }
  }

  private func chance(of day: Day) -> Double {
    var random = SeededRandom(seed: seed &+ UInt64(truncatingIfNeeded: day.number))
    return random.fraction()
  }

  private static func cheapest(_ days: [Day], cost: (Day) -> Double) -> Day? {
    var best: (day: Day, cost: Double)?
    for day in days {
      if case let own = cost(day), own < best?.cost ?? .infinity { best = (day, own) }
    }
    return best?.day
  }
}
