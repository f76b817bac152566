import Canvas
import Learning
import Platform
import UnicodeText

/// Draws the statistics.
struct StatsCharts {
  /// All the rows but the forecast's bars.
  static let fixedRows: Int = 17
  private static let mostWeeks: Int = 53
  /// The columns that a figure leaves for its name.
  private static let figureNameWidth: Int = 7
  private static let dayShades: [String] = ["░", "▒", "▓", "█"]

  let statistics: Statistics

  func draw(in frame: Rect, barRows: Int, theme: Theme, on grid: inout Grid) {
    drawFigures(in: frame, theme: theme, on: &grid)
    drawCalendar(in: frame.row(5, height: 9), theme: theme, on: &grid)
    drawForecast(in: frame.row(15, height: barRows + 2), theme: theme, on: &grid)
  }

  private func drawFigures(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let isWide = frame.width >= 60
    let today = statistics.tally(on: statistics.today)
    let total = statistics.total
    let figures: [(name: String, value: String, note: String)] = [
      ("Streak", counted(statistics.streak, "day"), "longest \(statistics.longestStreak)"),
      ("Today", counted(today.answers, "answer"), "\(total.answers) in all"),
    ]
    for (index, figure) in figures.enumerated() {
      let line = frame.row(0).column(index * frame.width / 2, width: frame.width / 2)
      let valueFrame = line.column(Self.figureNameWidth, width: line.width - Self.figureNameWidth)
      let value = isWide ? "\(figure.value) (\(figure.note))" : figure.value
      grid.draw(figure.name, in: line, .left, theme.muted)
      grid.draw(value, in: valueFrame, .left, theme.accent.adding(.bold))
    }
    let recent = statistics.tally(lastDays: 30)
    drawRetention(recent.retention, over: "30 days", in: frame.row(2), isWide: isWide, theme: theme, on: &grid)
    drawRetention(total.retention, over: "all time", in: frame.row(3), isWide: isWide, theme: theme, on: &grid)
  }

  private func drawRetention(
    _ retention: Double?, over period: String, in line: Rect, isWide: Bool, theme: Theme, on grid: inout Grid
  ) {
    let labelWidth = isWide ? 26 : 21
    let percentageWidth = 7
    let rest = line.column(labelWidth, width: line.width - labelWidth)
    grid.draw(isWide ? "True retention, \(period)" : "Retention, \(period)", in: line, .left, theme.muted)
    guard let retention else {
      grid.draw(isWide ? "no reviews of older cards yet" : "none yet", in: rest, .left, theme.muted)
      return
    }
    let bar = rest.column(0, width: rest.width - percentageWidth)
    let filled = Int((retention * Double(bar.width)).rounded())
    grid.draw(String(repeating: "─", count: bar.width), in: bar, .left, theme.muted)
    grid.draw(String(repeating: "■", count: filled), in: bar, .left, theme.good)
    grid.draw(decimal(retention * 100, places: 1) + "%", in: line, .right, theme.text.adding(.bold))
  }

  /// A column for each week.
  private func drawCalendar(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let today = statistics.today
    let weeks = min(Self.mostWeeks, (frame.width - 4) / 2)
    let first = today + (-today.weekday - 7 * (weeks - 1))
    let counts = (first...today).map { statistics.tally(on: $0).answers }
    // The scale ends at the 90th percentile, so that one very busy day does not make the rest pale.
    let studied = counts.filter { $0 > 0 }.sorted()
    let busyCount = studied[safe: studied.count * 9 / 10] ?? 1
    grid.draw("Answers each day", in: frame, .left, theme.text.adding(.bold))
    for (row, name) in [(0, "Mon"), (2, "Wed"), (4, "Fri"), (6, "Sun")] {
      grid.draw(name, in: frame.row(2 + row), .left, theme.muted)
    }
    for (offset, count) in counts.enumerated() {
      let day = first + offset
      let column = frame.x + 4 + offset / 7 * 2
      if day.date.day == 1 {
        let label = Rect(x: min(column, frame.maxX - 3), y: frame.y + 1, width: 3, height: 1)
        grid.draw(String(day.monthName.prefix(3)), in: label, .left, theme.muted)
      }
      let cell = Rect(x: column, y: frame.y + 2 + day.weekday, width: 1, height: 1)
      drawDay(count: count, of: busyCount, in: cell, theme: theme, on: &grid)
    }
  }

  /// Without shades of colour, the glyph shows how busy the day was.
  private func drawDay(count: Int, of busyCount: Int, in cell: Rect, theme: Theme, on grid: inout Grid) {
    guard count > 0 else { return grid.draw("·", in: cell, .left, theme.muted) }
    let quarters = min(4, (Double(count) / Double(busyCount) * 4).rounded(.up))
    let glyph = theme.hasShades ? "■" : Self.dayShades[Int(quarters) - 1]
    grid.draw(glyph, in: cell, .left, Style(theme.heat(quarters / 4)))
  }

  private func drawForecast(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let forecast = statistics.forecast
    let rows = frame.height - 2
    let axisWidth = 6
    let most = forecast.max() ?? 0
    let pitch = max(1, (frame.width - axisWidth) / forecast.count)
    grid.draw("Forecast", in: frame, .left, theme.text.adding(.bold))
    grid.draw("\(forecast[0]) due today, \(forecast[1]) tomorrow", in: frame, .right, theme.muted)
    guard most > 0 else {
      grid.draw("Nothing is due in the next \(forecast.count) days", in: frame.row(1), .left, theme.muted)
      return
    }
    grid.draw(String(most), in: frame.row(1).column(0, width: axisWidth - 1), .right, theme.muted)
    let blocks = Array(theme.isCoarse ? " ▄▄▄▄▄███" : " ▁▂▃▄▅▆▇█")
    for (day, count) in forecast.enumerated() {
      let offset = axisWidth + day * pitch
      // Rounded up, so that a single card shows.
      let eighths = (count * rows * 8 + most - 1) / most
      for row in 0..<rows {
        let block = blocks[(eighths - row * 8).clamped(to: 0...8)]
        let bar = String(repeating: block, count: max(1, pitch - 1))
        grid.draw(bar, in: frame.row(rows - row).column(offset, width: pitch), .left, theme.accent)
      }
      if day % 7 == 0 {
        let rest = frame.lastRow.column(offset, width: frame.width - offset)
        drawLabel(ofDay: day, in: rest, isTight: pitch == 1, theme: theme, on: &grid)
      }
    }
  }

  /// A label is wider than a bar, so it hangs from a tick under its own.
  private func drawLabel(ofDay day: Int, in line: Rect, isTight: Bool, theme: Theme, on grid: inout Grid) {
    let tick = isTight ? "└" : "└ "
    let label = tick + (day == 0 ? "today" : "+\(day)d")
    if label.count <= line.width { grid.draw(label, in: line, .left, theme.muted) }
  }
}
