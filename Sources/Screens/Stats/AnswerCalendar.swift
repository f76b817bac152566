import Canvas
import Learning
import UnicodeText

/// The answers of each day: in figures for the first weeks, and as a map of a year once there are more.
struct AnswerCalendar {
  private static let weeksInFigures: Int = 6
  private static let mostWeeks: Int = 53
  private static let shades: [String] = ["░", "▒", "▓", "█"]

  let statistics: Statistics
  let theme: Theme

  private var today: Day { statistics.today }

  func draw(in frame: Rect, on grid: inout Grid) {
    let first = statistics.firstDay ?? today
    let monday = first + -first.weekday
    let weeks = (today - monday) / 7 + 1
    if weeks <= Self.weeksInFigures {
      drawWeeks(max(2, weeks), from: monday, in: frame, on: &grid)
    } else {
      drawMap(in: frame, on: &grid)
    }
  }

  /// Returns a function from a day's answers to a level from 0 to 4. The scale ends at the 90th percentile, so that one
  /// very busy day does not make the rest pale.
  private func quarters(from first: Day) -> (Int) -> Double {
    let studied = (first...today).map { statistics.tally(on: $0).answers }.filter { $0 > 0 }.sorted()
    let busy = Double(studied[safe: studied.count * 9 / 10] ?? 1)
    return { min(4, (Double($0) / busy * 4).rounded(.up)) }
  }

  /// Draws a row for each week, with each day's number of answers, or a dot where there are none.
  private func drawWeeks(_ weeks: Int, from monday: Day, in frame: Rect, on grid: inout Grid) {
    let (pitch, rows) = (
      min(10, (frame.width + 1) / 7), (frame.height - 1) / weeks >= 4 ? 4 : (frame.height - 1) / weeks >= 2 ? 2 : 1
    )
    let block = frame.centered(width: pitch * 7 - 1, height: weeks * rows + (rows == 1 ? 1 : 0))
    let quarters = quarters(from: monday)
    for offset in 0..<weeks * 7 {
      let (day, column) = (monday + offset, block.column(offset % 7 * pitch, width: pitch - 1))
      let name = day == today ? theme.accent.adding(.bold) : theme.muted
      if offset < 7 || day == today { grid.draw(String(day.weekdayName.prefix(3)), in: column, .center, name) }
      let (cell, count) = (
        column.row(1 + offset / 7 * rows, height: max(1, rows - 1)), day > today ? 0 : statistics.tally(on: day).answers
      )
      let fill =
        count > 0 && theme.hasShades ? theme.heat(quarters(count) / 4) : day > today ? theme.page : theme.bandFill
      grid.fill(cell, with: fill)
      let style = count == 0 ? theme.muted : theme.hasShades ? theme.ink(onHeat: quarters(count) / 4) : theme.good
      grid.draw(
        count > 0 ? String(count) : "·", in: cell.centered(height: 1), .center, style.adding(count > 0 ? .bold : []))
    }
  }

  /// Draws a column for each week. Without shades of colour, the glyph shows how busy the day was.
  private func drawMap(in area: Rect, on grid: inout Grid) {
    let rows = area.height >= 14 ? 2 : 1
    let weeks = min(Self.mostWeeks, (area.width - 4) / (2 * rows))
    let (frame, first) = (area.centered(height: 6 * rows + 2), today + (-today.weekday - 7 * (weeks - 1)))
    let quarters = quarters(from: first)
    for (row, name) in [(0, "Mon"), (2, "Wed"), (4, "Fri"), (6, "Sun")] {
      grid.draw(name, in: frame.row(1 + row * rows), .left, theme.muted)
    }
    for day in first...today {
      let (column, count) = (4 + (day - first) / 7 * 2 * rows, statistics.tally(on: day).answers)
      if day.date.day == 1 {
        grid.draw(
          String(day.monthName.prefix(3)), in: frame.column(min(column, frame.width - 3), width: 3), .left, theme.muted)
      }
      let cell = frame.row(1 + day.weekday * rows).column(column, width: rows)
      let glyph = count == 0 ? "·" : theme.hasShades ? (rows == 1 ? "■" : "██") : Self.shades[Int(quarters(count)) - 1]
      grid.draw(glyph, in: cell, .left, count == 0 ? theme.muted : Style(theme.heat(quarters(count) / 4)))
    }
  }
}
