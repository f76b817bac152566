import UnicodeText

/// A reading of the wall clock, with the time zone's offset at that instant.
package struct Moment: Equatable, Sendable {
  /// The time in milliseconds since 1970.
  package var milliseconds: Int
  /// Seconds east of UTC.
  package var utcOffset: Int

  package init(milliseconds: Int, utcOffset: Int = 0) {
    self.milliseconds = milliseconds
    self.utcOffset = utcOffset
  }

  package func day(rolloverHour: Int) -> Day {
    Day(unixSeconds: milliseconds / 1000, utcOffset: utcOffset, rolloverHour: rolloverHour)
  }

  /// The seconds until the day turns, if the clocks do not change first.
  package func secondsLeft(rolloverHour: Int) -> Int {
    nextRollover(hour: rolloverHour) { _ in utcOffset } - milliseconds / 1000
  }

  package var dayLater: Moment { Moment(milliseconds: milliseconds + 86_400_000, utcOffset: utcOffset) }

  /// The Unix time at which the next day starts. `offset` gives the zone's offset at a time, for a change overnight.
  package func nextRollover(hour: Int, offset: (Int) -> Int) -> Int {
    let local = (day(rolloverHour: hour).number + 1) * 86400 + hour * 3600
    let guess = local - utcOffset
    let corrected = local - offset(guess)
    // An hour that the change skips does not exist, and the day then turns with the change itself.
    return offset(corrected) == offset(guess) ? corrected : guess
  }

  /// The time in ISO 8601, in UTC.
  package var timestamp: String {
    let day = Day(unixSeconds: milliseconds / 1000, utcOffset: 0, rolloverHour: 0)
    let rest = max(0, milliseconds - day.number * 86_400_000)
    let clock = [rest / 3_600_000, rest / 60000 % 60, rest / 1000 % 60].map { padded($0, to: 2) }
    return "\(day)T\(clock.joined(separator: ":")).\(padded(rest % 1000, to: 3))Z"
  }
}
