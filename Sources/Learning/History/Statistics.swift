/// The answers of each day so far, and the cards due in the days ahead.
package struct Statistics: Equatable, Sendable {
  /// The answers of one day, or of many.
  package struct Tally: Equatable, Sendable {
    package var practice: Int = 0
    package var learning: Int = 0
    package var recalled: Int = 0
    package var forgot: Int = 0

    package var reviews: Int { learning + recalled + forgot }
    package var answers: Int { reviews + practice }
    /// True retention: the share remembered of cards last seen on an earlier day.
    package var retention: Double? { recalled + forgot > 0 ? Double(recalled) / Double(recalled + forgot) : nil }
  }

  package static let forecastDays: Int = 30

  package let today: Day
  /// Four counts a day from 1970 to today, indexed by `Mark.packed`.
  private var counts: [Int32]
  /// Cards due on each day from today, which includes the overdue ones.
  package private(set) var forecast: [Int] = Array(repeating: 0, count: Statistics.forecastDays)

  package init(today: Day) {
    self.today = today
    counts = Array(repeating: 0, count: (max(0, today.number) + 1) * 4)
  }

  /// An answer dated after today, by a clock that has since jumped back, counts for today.
  package mutating func add(_ marks: UnsafeRawBufferPointer) {
    for offset in stride(from: 0, to: marks.count - 3, by: 4) {
      let packed = Int(Int32(littleEndian: marks.loadUnaligned(fromByteOffset: offset, as: Int32.self)))
      let isInRange = packed >= 0 && packed < counts.count
      let kind = packed & 3
      counts[isInRange ? packed : counts.count - 4 + kind] += 1
    }
  }

  package mutating func add(due count: Int, on day: Day) {
    if day - today < forecast.count { forecast[max(0, day - today)] += count }
  }

  package func tally(on day: Day) -> Tally { tally(from: day, through: day) }

  package func tally(lastDays days: Int) -> Tally { tally(from: today + (1 - days), through: today) }

  package var total: Tally { tally(from: Day(0), through: today) }

  /// Days in a row with an answer, up to today, or up to yesterday while today is still open.
  package var streak: Int {
    let last = tally(on: today).answers > 0 ? today.number : today.number - 1
    return stride(from: last, through: 0, by: -1).prefix { tally(on: Day($0)).answers > 0 }.count
  }

  package var longestStreak: Int {
    var longest = 0
    var current = 0
    for day in 0..<counts.count / 4 {
      current = tally(on: Day(day)).answers > 0 ? current + 1 : 0
      longest = max(longest, current)
    }
    return longest
  }

  private func tally(from first: Day, through last: Day) -> Tally {
    var tally = Tally()
    for index in stride(from: max(0, first.number) * 4, to: min(counts.count, (last.number + 1) * 4), by: 4) {
      tally.practice += Int(counts[index])
      tally.learning += Int(counts[index + 1])
      tally.recalled += Int(counts[index + 2])
      tally.forgot += Int(counts[index + 3])
    }
    return tally
  }
}
