import Learning
import Platform
import SQLite

/// A collection's days. Like Anki, this counts all of them by today's offset from UTC.
struct ProfileCalendar: Sendable {
  /// The latest time that is believed, in seconds: the year 5138.
  static let latestSecond: Int = 99_999_999_999
  /// A due value above this is a time rather than a day.
  static let latestDueDay: Int = 1_000_000_000

  /// Anki's day 0.
  let firstDay: Day
  let rolloverHour: Int
  private let utcOffset: Int

  init(_ collection: AnkiCollection, utcOffset: Int) throws {
    self.utcOffset = utcOffset
    let creation = try (collection.database.integer("SELECT crt FROM col") ?? 0).clamped(to: 0...Self.latestSecond)
    let minutesWest = try collection.setting("creationOffset")?.clamped(to: -1440...1440)
    firstDay = Day(unixSeconds: creation, utcOffset: minutesWest.map { -60 * $0 } ?? utcOffset, rolloverHour: 0)
    rolloverHour = try (collection.setting("rollover") ?? 4).clamped(to: 0...23)
  }

  func day(at milliseconds: Int) -> Day {
    Day(unixSeconds: milliseconds / 1000, utcOffset: utcOffset, rolloverHour: rolloverHour)
  }

  /// Returns the day that a card's `due` stands for. The card must not be new.
  func day(due: Int) -> Day {
    due > Self.latestDueDay
      ? day(at: min(due, Self.latestSecond) * 1000) : firstDay + due.clamped(to: -100_000...1_000_000)
  }

  /// The second at which a day ends.
  func end(of day: Day) -> Int { (day.number + 1) * 86400 + rolloverHour * 3600 - utcOffset }

  func secondsLeft(at milliseconds: Int) -> Int { end(of: day(at: milliseconds)) - milliseconds / 1000 }

  /// The whole days from a second to the end of a day.
  func daysElapsed(since second: Int, on day: Day) -> Int { max(0, end(of: day) - second) / 86400 }

  func number(of day: Day) -> Int { max(0, day - firstDay) }
}
