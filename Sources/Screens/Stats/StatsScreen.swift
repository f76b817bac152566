import Canvas
import Gestures
import Learning
import Platform

/// The Stats tab: the streak, true retention, a calendar of answers and a forecast.
final class StatsScreen: Screen {
  private let context: Context
  private let emptyPage: MessagePage = MessagePage()
  private var charts: StatsCharts?
  /// Changes whenever the figures are read again, which spares comparing them.
  private var reading: Int = 0
  private var (top, hidden): (Int, Int) = (0, 0)

  init(_ context: Context) { self.context = context }

  private var learn: Binding {
    Binding([], "study", help: "Start learning", rank: 0) { [context] in context.show(.learn) }
  }

  private var empty: MessagePage.Content {
    MessagePage.Content(
      title: "No answers yet", lines: ["Your streak, retention and forecast will show here."], buttons: [learn])
  }

  var keymap: [Binding] { emptyPage.keymap(empty) }

  func appear() {
    charts = context.attempt { try context.library.statistics(at: context.now) }.flatMap {
      $0.total.answers > 0 ? StatsCharts(statistics: $0) : nil
    }
    reading += 1
  }

  func move(by step: Int) -> Bool {
    guard charts != nil, (0...hidden).contains(top + step) else { return false }
    top += step
    return true
  }

  func layOut(in area: Rect, scene: inout Scene) {
    guard let charts else { return emptyPage.layOut(empty, in: area, scene: &scene) }
    let barRows = (area.height - StatsCharts.fixedRows - 2).clamped(to: 3...10)
    let height = StatsCharts.fixedRows + barRows
    hidden = max(0, height - area.height)
    top = min(top, hidden)
    let frame = area.centered(width: min(area.width - 2, 110), height: height).row(-top, height: height)
    scene.add("stats", in: area, model: reading, state: top) { [theme = scene.theme] grid in
      charts.draw(in: frame, barRows: barRows, theme: theme, on: &grid)
      if self.top < self.hidden { grid.draw("↓", in: area.row(area.height - 1), .right, theme.muted) }
    }
  }
}
