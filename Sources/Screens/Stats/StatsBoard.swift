import Canvas
import Learning
import Platform
import UnicodeText

/// The statistics, a box for each kind.
struct StatsBoard {
  enum Box: String, CaseIterable {
    case studying = "Studying"
    case cards = "Cards"
    case calendar = "Answers each day"
    case forecast = "Forecast"
    case hardest = "Hardest cards"
    case time = "Minutes each day"
  }

  /// The boxes' frames: two abreast where they fit, sharing whatever rows are spare.
  struct Layout {
    private static let leastBoxWidth: Int = 38

    private let frames: [Rect]
    let height: Int

    init(in area: Rect) {
      let columns = area.width >= 2 * Self.leastBoxWidth ? 2 : 1
      let spare = columns == 2 ? max(0, area.height - 21) : 0
      let second = 10 + min(8, max(0, spare - 6) / 2)
      let heights = [7, second, columns == 2 ? min(18, 14 + spare - second) : 7].flatMap {
        repeatElement($0, count: 3 - columns)
      }
      frames = Box.allCases.indices.map { place in
        let row = area.row(heights[..<(place / columns)].reduce(0, +), height: heights[place / columns])
        return row.column(place % columns * (area.width / columns), width: area.width / columns)
      }
      height = heights.reduce(0, +)
    }

    func frame(of box: Box, scrolledBy rows: Int) -> Rect {
      let frame = frames[Box.allCases.firstIndex(of: box) ?? 0]
      return frame.row(-rows, height: frame.height)
    }
  }

  let statistics: Statistics
  let overview: DeckOverview

  func draw(_ layout: Layout, scrolledBy rows: Int, theme: Theme, on grid: inout Grid) {
    let charts = OverviewCharts(overview: overview, theme: theme)
    for box in Box.allCases {
      let inner = grid.section(box.rawValue, in: layout.frame(of: box, scrolledBy: rows), theme: theme)
      switch box {
      case .studying: drawFigures(in: inner, theme: theme, on: &grid)
      case .cards: charts.drawMaturity(in: inner, on: &grid)
      case .calendar: AnswerCalendar(statistics: statistics, theme: theme).draw(in: inner, on: &grid)
      case .forecast: charts.drawForecast(in: inner, on: &grid)
      case .hardest: charts.drawHardest(in: inner, on: &grid)
      case .time: drawTime(in: inner, theme: theme, on: &grid)
      }
    }
  }

  static func time(_ seconds: Int) -> String {
    seconds < 60 ? "\(seconds) s" : seconds < 6000 ? "\((seconds + 30) / 60) min" : "\((seconds + 1800) / 3600) h"
  }

  private func drawFigures(in frame: Rect, theme: Theme, on grid: inout Grid) {
    func percent(_ share: Double?) -> String? { share.map { decimal($0 * 100, places: 1) + "%" } }
    let (today, total, recent) = (
      statistics.tally(on: statistics.today), statistics.total, statistics.tally(lastDays: 30)
    )
    let figures: [(name: String, value: String, note: String)] = [
      ("Streak", counted(statistics.streak, "day"), "longest \(statistics.longestStreak)"),
      ("Today", counted(today.answers, "answer"), Self.time(today.seconds)),
      ("In all", counted(total.answers, "answer"), Self.time(total.seconds)),
      ("Retention", percent(recent.retention) ?? "none yet", "30 days"),
      ("", percent(total.retention) ?? "", total.retention == nil ? "" : "all time"),
    ]
    for (row, figure) in figures.enumerated() {
      let line = frame.row(row).column(0, width: min(frame.width, 48))
      grid.draw(figure.name, in: line, .left, theme.muted)
      grid.draw(figure.value, in: line.column(10, width: line.width - 10), .left, theme.text.adding(.bold))
      if 11 + figure.value.count + figure.note.count <= line.width {
        grid.draw(figure.note, in: line, .right, theme.muted)
      }
    }
  }

  private func drawTime(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let count = (statistics.today - (statistics.firstDay ?? statistics.today) + 1).clamped(to: 7...28)
    let minutes = (0..<count).map { (statistics.tally(on: statistics.today + ($0 + 1 - count)).seconds + 59) / 60 }
    let chart = BarChart(minutes.map { (lower: $0, upper: 0) }) { $0 + 1 == count ? "today" : "\($0 + 1 - count)d" }
    chart.draw(in: frame, lower: theme.cool, upper: theme.cool, theme: theme, on: &grid)
  }
}
