import Platform
import UnicodeText

/// The weekdays and dates on which a learner would rather not study.
package struct DaysOff: Equatable, SettingValue {
  private static let longestBreak: Int = 366
  private static let advice: Failure = Failure(
    "use weekdays, dates and ranges of up to a year, as in sat sun 2027-03-01..2027-03-14, or none")

  /// The weekdays that are off, where Monday is 0.
  private var weekdays: Set<Int> = []
  private var dates: [ClosedRange<Day>] = []

  package init(setting text: String) throws(Failure) {
    let joined = text.lowercased().substituting(",", " ").pieces("..").map(\.trimmed).joined(separator: "..")
    for word in joined.words {
      let ends = word.pieces("..")
      let days = ends.compactMap(Day.init(date:))
      if let first = days.first, let last = days.last, days.count == ends.count, ends.count <= 2 {
        guard (0..<Self.longestBreak).contains(last - first) else { throw Self.advice }
        dates.append(first...last)
      } else if word.count >= 3, let weekday = Day.weekdayNames.firstIndex(where: { $0.lowercased().begins(word) }) {
        weekdays.insert(weekday)
      } else {
        throw Self.advice
      }
    }
    guard weekdays.count < 7 else { throw Failure("leave at least one day of the week to study on") }
  }

  package var settingText: String {
    let names = weekdays.sorted().map { Day.weekdayNames[$0].prefix(3).lowercased() }
    return (names + dates.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)..\($0.upperBound)" })
      .joined(separator: " ")
  }

  package func contains(_ day: Day) -> Bool { weekdays.contains(day.weekday) || dates.contains { $0.contains(day) } }

  /// Returns the first break that overlaps `days`. A break is a run of days off of which at least one was given as a
  /// date.
  package func firstBreak(in days: ClosedRange<Day>) -> ClosedRange<Day>? {
    dates.map(run(around:)).filter { $0.overlaps(days) }.min { $0.lowerBound < $1.lowerBound }
  }

  private func run(around days: ClosedRange<Day>) -> ClosedRange<Day> {
    var (first, last) = (days.lowerBound, days.upperBound)
    while contains(first + -1) { first = first + -1 }
    while contains(last + 1) { last = last + 1 }
    return first...last
  }
}
