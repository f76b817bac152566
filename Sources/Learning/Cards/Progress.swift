import Platform
import UnicodeText

/// How far a card had got in the app that wrote its file.
package struct Progress: Equatable, Sendable {
  /// The due day as the file has it. `due` is that day in the learner's time zone.
  private let written: Day
  private let due: Day
  private let standing: AnkiRow

  /// Fails unless `date` starts with a valid `YYYY-MM-DD`. `ease` is a factor such as 2.5.
  package init?(date: String, interval: String?, ease: Double?, offset: (Int) -> Int = SystemClock.utcOffset) {
    guard let due = Day(date: String(date.prefix(10))), due.number > 0 else { return nil }
    func within(_ number: Double?, _ range: ClosedRange<Double>, or usual: Double) -> Double {
      number.flatMap { $0.isFinite ? $0.clamped(to: range) : nil } ?? usual
    }
    (written, self.due) = (due, Self.localDay(of: date, on: due, offset: offset) ?? due)
    standing = AnkiRow(
      type: 1, interval: Int(within(interval.flatMap { Double($0) }, 1...36500, or: 1).rounded()),
      factor: Int((within(ease, 1.3...5, or: 2.5) * 1000).rounded()))
  }

  /// Returns the event that imports this progress. The event's time is the number of the day as written, so it is the
  /// same on every machine and comes before anything done in kuchi.
  package func event(for card: CardID) -> Event {
    Event(imported: .dueDay(due, after: written.number, standing: standing), card: card, time: written.number)
  }

  /// Returns the local day of a date that includes a time in UTC, or nil for any other date.
  private static func localDay(of date: String, on day: Day, offset: (Int) -> Int) -> Day? {
    let clock = date.dropFirst(11).prefix(5).split(separator: ":").compactMap { Int($0) }
    guard date.hasSuffix("Z"), clock.count == 2 else { return nil }
    let seconds = day.number * 86400 + clock[0] * 3600 + clock[1] * 60
    return Day(unixSeconds: seconds, utcOffset: offset(seconds), rolloverHour: 0)
  }
}
