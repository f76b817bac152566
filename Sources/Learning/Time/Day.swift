import UnicodeText

/// A local calendar day, counted from 1 January 1970.
package struct Day: Hashable, Strideable, Sendable, CustomStringConvertible {
  private static let monthNames: [String] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
  ]
  static let weekdayNames: [String] = [
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday",
  ]

  package var number: Int

  package init(_ number: Int) { self.number = number }

  /// The day that a time falls on, where days turn at `rolloverHour`.
  package init(unixSeconds: Int, utcOffset: Int, rolloverHour: Int) {
    number = Int((Double(unixSeconds + utcOffset - rolloverHour * 3600) / 86400).rounded(.down))
  }

  /// Parses YYYY-MM-DD, for the years 1970 to 2199.
  package init?(date text: String) {
    let parts = text.pieces("-").map { Int($0) }
    guard parts.count == 3, let year = parts[0], let month = parts[1], let day = parts[2] else { return nil }
    guard (1970..<2200).contains(year), (1...12).contains(month), (1...31).contains(day) else { return nil }
    let years = year - (month <= 2 ? 1 : 0)
    number = years * 365 + years / 4 - years / 100 + years / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day - 719_469
    guard date == (year, month, day) else { return nil }
  }

  package func advanced(by days: Int) -> Day { Day(number + days) }
  package func distance(to other: Day) -> Int { other.number - number }

  package static func + (day: Day, days: Int) -> Day { day.advanced(by: days) }
  package static func - (a: Day, b: Day) -> Int { a.number - b.number }

  /// The day of the week, where Monday is 0.
  package var weekday: Int { ((number + 3) % 7 + 7) % 7 }

  /// The Gregorian date. Years are counted from March here, which puts the leap day last.
  package var date: (year: Int, month: Int, day: Int) {
    let (era, dayOfEra) = max(0, number + 719_468).quotientAndRemainder(dividingBy: 146_097)
    let yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36524 - dayOfEra / 146_096) / 365
    let dayOfYear = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100)
    let sinceMarch = (5 * dayOfYear + 2) / 153
    let month = (sinceMarch + 2) % 12 + 1
    let year = era * 400 + yearOfEra + (month <= 2 ? 1 : 0)
    let day = dayOfYear - (153 * sinceMarch + 2) / 5 + 1
    return (year, month, day)
  }

  package var monthName: String { Self.monthNames[date.month - 1] }
  package var weekdayName: String { Self.weekdayNames[weekday] }

  /// The day in words, such as "Monday 4 January".
  package var spelt: String { "\(weekdayName) \(date.day) \(monthName)" }

  /// The date as YYYY-MM-DD.
  package var description: String {
    let date = date
    return "\(padded(date.year, to: 4))-\(padded(date.month, to: 2))-\(padded(date.day, to: 2))"
  }
}
