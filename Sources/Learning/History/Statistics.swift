/// The answers of each day so far.
package struct Statistics: Equatable, Sendable {
  /// The answers of one day, or of many.
  package struct Tally: Equatable, Sendable {
    package var practice: Int = 0
    package var learning: Int = 0
    package var recalled: Int = 0
    package var forgot: Int = 0
    package var seconds: Int = 0

    package var reviews: Int { learning + recalled + forgot }
    package var answers: Int { reviews + practice }
    /// True retention: the share remembered of cards last seen on an earlier day.
    package var retention: Double? { recalled + forgot > 0 ? Double(recalled) / Double(recalled + forgot) : nil }
  }

  /// How many numbers each day has in `counts`: one for each kind of mark, and one for the tenths of a second spent.
  private static let slots: Int = 5

  package let today: Day
  /// The counts, `slots` of them for each day from 1970 to today.
  private var counts: [Int32]

  package init(today: Day) {
    self.today = today
    counts = Array(repeating: 0, count: (max(0, today.number) + 1) * Self.slots)
  }

  /// An answer dated after today, by a clock that has since jumped back, counts for today.
  package mutating func add(answers: Int, tenths: Int, day: Int, kind: Int) {
    let start = day.clamped(to: 0...counts.count / Self.slots - 1) * Self.slots
    counts[start + kind & 3] &+= Int32(truncatingIfNeeded: answers)
    counts[start + 4] &+= Int32(truncatingIfNeeded: tenths)
  }

  package mutating func add(_ marks: UnsafeRawBufferPointer) {
    Mark.forEach(in: marks) { add(answers: 1, tenths: Int($0.tenths), day: $0.day, kind: $0.kind) }
  }

  package var firstDay: Day? { counts.firstIndex { $0 > 0 }.map { Day($0 / Self.slots) } }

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
    for day in (firstDay?.number ?? 0)..<counts.count / Self.slots {
      current = tally(on: Day(day)).answers > 0 ? current + 1 : 0
      longest = max(longest, current)
    }
    return longest
  }

  private func tally(from first: Day, through last: Day) -> Tally {
    var tally = Tally()
    for index in stride(
      from: max(0, first.number) * Self.slots, to: min(counts.count, (last.number + 1) * Self.slots), by: Self.slots)
    {
      tally.practice += Int(counts[index])
      tally.learning += Int(counts[index + 1])
      tally.recalled += Int(counts[index + 2])
      tally.forgot += Int(counts[index + 3])
      tally.seconds += Int(counts[index + 4])
    }
    tally.seconds /= 10
    return tally
  }
}
