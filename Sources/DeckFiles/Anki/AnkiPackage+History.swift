import Learning
import Platform
import SQLite

extension AnkiPackage {
  /// A row of Anki's log, kept small since there may be millions.
  private struct LogRow {
    var time: Int
    var (card, duration, interval): (Int32, Int32, Int32)
    var factor: UInt16
    var (rating, type): (UInt8, UInt8)
  }

  /// A card's log and its state in Anki, as events.
  package struct CardLog {
    package var id: CardID
    package var events: [Event]
    /// When Anki last changed the card.
    package var changed: Int
    package var isSuspended: Bool
  }

  /// Latest time that is believed: the year 5138.
  private static let times: ClosedRange<Int> = 0...99_999_999_999_999

  /// Visits each card that has been studied or suspended. Call `notes()` first. Like Anki, this counts all of
  /// history's days by today's offset from UTC.
  package func forEachLog(utcOffset: Int, visit: (CardLog, _ progress: Double) throws -> Void) throws {
    let (rows, calendar, isOldScheduler) = try Self.guarded(path) {
      let creation = (try database.integer("SELECT crt FROM col") ?? 0).clamped(to: 0...Self.times.upperBound / 1000)
      let creationOffset = try setting("creationOffset").map { -60 * $0.clamped(to: -1440...1440) } ?? utcOffset
      let calendar = (
        first: Day(unixSeconds: creation, utcOffset: creationOffset, rolloverHour: 0),
        rollover: (try setting("rollover") ?? 4).clamped(to: 0...23)
      )
      return (try logRows(), calendar, try setting("schedVer") ?? 1 < 2)
    }
    func day(_ milliseconds: Int) -> Day {
      Day(unixSeconds: milliseconds / 1000, utcOffset: utcOffset, rolloverHour: calendar.rollover)
    }
    var next = 0
    for (index, card) in cards.enumerated() {
      var events: [Event] = []
      while next < rows.count, rows[next].card == index {
        events.append(
          Event(card: card.id, time: rows[next].time, nonce: 0, kind(of: rows[next], day: day, isOld: isOldScheduler)))
        next += 1
      }
      let lastRow = events.last?.time ?? 0
      let changed = max(card.modified.clamped(to: 0...Self.times.upperBound / 1000) * 1000, lastRow + 1)
      var due: Day? =
        card.due > 1_000_000_000
        ? day(min(card.due, Self.times.upperBound / 1000) * 1000)
        : calendar.first + card.due.clamped(to: -100_000...1_000_000)
      if card.type == 0 { due = nil }
      // A buried card waits for the next day.
      if card.queue < -1 { due = due.map { max($0, day(changed) + 1) } }
      if due != nil || !events.isEmpty {
        events.append(Event(card: card.id, time: changed, nonce: 0, .dueDay(due, after: lastRow)))
      }
      try visit(
        CardLog(id: card.id, events: events, changed: changed, isSuspended: card.queue == -1),
        Double(index) / Double(cards.count))
    }
  }

  private func kind(of row: LogRow, day: (Int) -> Day, isOld: Bool) -> Event.Kind {
    let anki = AnkiRow(type: Int(row.type), interval: Int(row.interval), factor: Int(row.factor))
    // The first scheduler had no Hard button while learning.
    let rating = Int(row.rating) + (isOld && (row.type == 0 || row.type == 2) && (2...3).contains(row.rating) ? 1 : 0)
    guard let grade = Grade(rawValue: rating), !anki.isPreview else {
      return anki.isReset ? .reset(anki: anki) : .ankiEntry(anki, rating: rating, duration: Int(row.duration))
    }
    let answer = Answer(grade, on: day(row.time), duration: Int(row.duration))
    return .review(answer, due: answer.day + max(0, anki.interval), anki: anki)
  }

  /// The log by card and then by time. Reading it as it is stored and sorting it here beats going through its index.
  private func logRows() throws -> [LogRow] {
    let positions = Dictionary(cards.enumerated().map { ($1.key, Int32($0)) }) { first, _ in first }
    var (rows, starts): ([LogRow], [Int]) = ([], Array(repeating: 0, count: cards.count + 1))
    try database.forEach("SELECT id, cid, ease, ivl, factor, time, type FROM revlog ORDER BY id") { row in
      guard let card = positions[row.integer(1)] else { return }
      starts[Int(card) + 1] += 1
      rows.append(
        LogRow(
          time: row.integer(0).clamped(to: Self.times), card: card, duration: Int32(clamping: row.integer(5)),
          interval: Int32(row.integer(3).clamped(to: -1_000_000_000...1_000_000)),
          factor: UInt16(clamping: row.integer(4)),
          rating: UInt8(clamping: row.integer(2)), type: UInt8(clamping: row.integer(6))))
    }
    for index in cards.indices { starts[index + 1] += starts[index] }
    var sorted = rows
    for row in rows {
      sorted[starts[Int(row.card)]] = row
      starts[Int(row.card)] += 1
    }
    return sorted
  }
}
