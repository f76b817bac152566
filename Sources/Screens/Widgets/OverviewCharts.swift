import Canvas
import Learning
import UnicodeText

/// Draws how a deck stands, for Stats and for its details in Decks.
struct OverviewCharts {
  let overview: DeckOverview
  let theme: Theme

  /// Draws the cards by maturity as one bar, with its legend in two columns. It takes five rows.
  func drawMaturity(in frame: Rect, on grid: inout Grid) {
    let maturity = overview.maturity
    let parts: [(name: String, count: Int, glyph: String, style: Style)] = [
      ("Mature", maturity.mature, "█", theme.good), ("Young", maturity.young, "▓", theme.cool),
      ("Learning", maturity.learning, "▒", theme.accent), ("New", maturity.new, "░", theme.faint),
      ("Set aside", maturity.aside, "·", theme.muted),
    ]
    var (counted, column) = (0, 0)
    for (place, part) in parts.enumerated() {
      let glyph = theme.hasShades && part.glyph != "·" ? "■" : part.glyph
      counted += part.count
      // A part with any cards gets at least one column.
      let end = max(column + min(1, part.count), counted * frame.width / max(1, maturity.total))
      grid.draw(
        String(repeating: glyph, count: max(0, min(end, frame.width) - column)),
        in: frame.column(column, width: frame.width - column), .left, part.style)
      column = min(end, frame.width)
      let key = frame.row(2 + place % 3).column(place / 3 * (frame.width + 2) / 2, width: min(24, frame.width / 2 - 1))
      grid.draw(glyph, in: key, .left, part.style)
      grid.draw(part.name, in: key.column(2, width: key.width - 2), .left, theme.muted)
      grid.draw(String(part.count), in: key, .right, theme.text.adding(.bold))
    }
  }

  func drawForecast(in frame: Rect, on grid: inout Grid) {
    let forecast = overview.forecast.prefix(frame.width >= 64 ? 28 : 14)
    guard forecast.contains(where: { $0 > 0 }) else {
      return grid.draw("Nothing is due for \(forecast.count) days", in: frame, .left, theme.muted)
    }
    grid.draw("\(forecast[0]) due today, \(forecast[1]) tomorrow", in: frame, .right, theme.muted)
    let chart = BarChart(forecast.map { (lower: $0, upper: 0) }) { $0 == 0 ? "today" : "+\($0)d" }
    chart.draw(in: frame.dropping(rows: 1), lower: theme.accent, upper: theme.accent, theme: theme, on: &grid)
  }

  func drawHardest(in frame: Rect, on grid: inout Grid) {
    if overview.hardest.isEmpty { grid.draw("No card has been missed", in: frame, .left, theme.muted) }
    for (row, card) in overview.hardest.prefix(frame.height).enumerated() {
      let (line, misses) = (frame.row(row), "\(card.schedule.tally.missDays) ✗")
      let half = (line.width - 5) / 2
      grid.draw(card.challenge.questionLine, in: line.column(0, width: half - 1), .left, theme.text)
      grid.draw(card.challenge.answerLine, in: line.column(half, width: half), .left, theme.muted)
      grid.draw(misses, in: line, .right, theme.bad)
    }
  }
}

extension Grid {
  /// Draws a titled frame, and returns the space inside it.
  mutating func section(_ title: String, in frame: Rect, theme: Theme) -> Rect {
    self.frame(frame, theme.faint)
    draw(" \(title) ", in: frame.inset(columns: 1), .left, theme.accent.adding(.bold))
    return frame.inset(columns: 2, rows: 1)
  }
}
