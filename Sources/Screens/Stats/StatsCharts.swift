import Canvas
import Learning
import Platform
import UnicodeText

/// Draws the statistics.
struct StatsCharts {
  /// All the rows but the forecast's bars.
  static let fixedRows: Int = 17

  let statistics: Statistics

  func draw(in frame: Rect, barRows: Int, theme: Theme, on grid: inout Grid) {
    drawFigures(in: frame, theme: theme, on: &grid)
    drawCalendar(in: frame.row(5, height: 9), theme: theme, on: &grid)
    drawForecast(in: frame.row(15, height: barRows + 2), theme: theme, on: &grid)
  }

  private func drawFigures(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let isWide = frame.width >= 60
    let figures = [
      ("Streak", counted(statistics.streak, "day"), "longest \(statistics.longestStreak)"),
      (
        "Today", counted(statistics.tally(on: statistics.today).answers, "answer"), "\(statistics.total.answers) in all"
      ),
    ]
    for (index, figure) in figures.enumerated() {
      let line = Rect(x: frame.x + index * frame.width / 2, y: frame.y, width: frame.width / 2, height: 1)
      grid.draw(figure.0, in: line, .left, theme.muted)
      grid.draw(
        figure.1 + (isWide ? " (\(figure.2))" : ""), in: line.inset(columns: 7).widened(by: 7), .left,
        theme.accent.adding(.bold))
    }
    for (index, (period, tally)) in [("30 days", statistics.tally(lastDays: 30)), ("all time", statistics.total)]
      .enumerated()
    {
      let line = frame.row(2 + index)
      let label = isWide ? "True retention, \(period)" : "Retention, \(period)"
      grid.draw(label, in: line, .left, theme.muted)
      let bar = Rect(x: line.x + (isWide ? 26 : 21), y: line.y, width: line.width - (isWide ? 33 : 28), height: 1)
      guard let retention = tally.retention else {
        grid.draw(isWide ? "shows once cards have come back" : "none yet", in: bar.widened(by: 7), .left, theme.muted)
        continue
      }
      let filled = Int((retention * Double(bar.width)).rounded())
      grid.draw(String(repeating: "─", count: bar.width), in: bar, .left, theme.muted)
      grid.draw(String(repeating: "■", count: filled), in: bar, .left, theme.good)
      grid.draw(decimal(retention * 100, places: 1) + "%", in: line, .right, theme.text.adding(.bold))
    }
  }

  /// A column for each week. Without shades of colour, the glyph shows how busy a day was.
  private func drawCalendar(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let (today, weeks) = (statistics.today, min(53, (frame.width - 4) / 2))
    let first = today + (-today.weekday - 7 * (weeks - 1))
    let counts = (first...today).map { statistics.tally(on: $0).answers }
    let busy = counts.filter { $0 > 0 }.sorted()
    let most = Double(busy[safe: busy.count * 9 / 10] ?? 1)
    grid.draw("Answers each day", in: frame, .left, theme.text.adding(.bold))
    for (row, name) in [(0, "Mon"), (2, "Wed"), (4, "Fri"), (6, "Sun")] {
      grid.draw(name, in: frame.row(2 + row), .left, theme.muted)
    }
    for (offset, count) in counts.enumerated() {
      let (day, column) = (first + offset, frame.x + 4 + offset / 7 * 2)
      if day.date.day == 1 {
        grid.draw(
          String(day.monthName.prefix(3)),
          in: Rect(x: min(column, frame.maxX - 3), y: frame.y + 1, width: 3, height: 1), .left, theme.muted)
      }
      let strength = min(1, (Double(count) / most * 4).rounded(.up) / 4)
      let glyph = count == 0 ? "·" : theme.hasShades ? "■" : ["░", "▒", "▓", "█"][Int(strength * 4) - 1]
      grid.draw(
        glyph, in: Rect(x: column, y: frame.y + 2 + day.weekday, width: 1, height: 1), .left,
        count == 0 ? theme.muted : Style(theme.heat(strength)))
    }
  }

  private func drawForecast(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let (forecast, rows) = (statistics.forecast, frame.height - 2)
    let (most, pitch) = (max(1, forecast.max() ?? 0), max(1, (frame.width - 6) / forecast.count))
    grid.draw("Forecast", in: frame, .left, theme.text.adding(.bold))
    grid.draw("\(forecast[0]) due today, \(forecast[1]) tomorrow", in: frame, .right, theme.muted)
    grid.draw(String(most), in: Rect(x: frame.x, y: frame.y + 1, width: 5, height: 1), .right, theme.muted)
    let blocks = Array(theme.isCoarse ? " ▄▄▄▄▄███" : " ▁▂▃▄▅▆▇█")
    for (day, count) in forecast.enumerated() {
      let (column, eighths) = (frame.x + 6 + day * pitch, (count * rows * 8 + most - 1) / most)
      for row in 0..<rows {
        let bar = String(repeating: blocks[(eighths - row * 8).clamped(to: 0...8)], count: max(1, pitch - 1))
        grid.draw(bar, in: Rect(x: column, y: frame.y + rows - row, width: pitch, height: 1), .left, theme.accent)
      }
      if day % 7 == 0, day < 28 || pitch > 1 {
        grid.draw(
          day == 0 ? "today" : "+\(day)d", in: Rect(x: column, y: frame.maxY - 1, width: 6, height: 1), .left,
          theme.muted)
      }
    }
  }
}

extension Rect {
  fileprivate func widened(by columns: Int) -> Rect { Rect(x: x, y: y, width: width + columns, height: height) }
}
