import Canvas
import Gestures
import UnicodeText

/// The keys and gestures of the tab behind it, from its keymap.
final class HelpPanel: Screen {
  private let context: Context
  private let rows: [[String]]
  private var (top, hidden): (Int, Int) = (0, 0)

  init(_ context: Context, keymap: [Binding]) {
    self.context = context
    rows =
      keymap.map { [$0.keys.prefix(2).map(\.name).joined(separator: " "), $0.help, $0.gesture ?? ""] }
      + [["↑ ↓", "Move; past the ends, to the tabs or the actions", ""]]
  }

  var keymap: [Binding] {
    [Binding([.escape, .enter, "?"], "close", help: "", rank: 0) { [context] in context.panel = nil }]
  }

  func move(by step: Int) -> Bool {
    guard (0...hidden).contains(top + step) else { return false }
    top += step
    return true
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let frame = area.centered(width: 78, height: rows.count + 2)
    hidden = max(0, rows.count + 2 - frame.height)
    top = min(top, hidden)
    let inner = scene.box(title: hidden > 0 ? "Help (↑ ↓ for more)" : "Help", in: frame)
    scene.onTap(frame) { [context] in context.panel = nil }
    let shown = Array(rows.dropFirst(top))
    scene.add("help", in: inner, model: shown) { [theme = scene.theme] grid in
      for (row, texts) in zip(inner.rows, shown) {
        let line = Rect(x: inner.x + 12, y: row, width: inner.width - 12, height: 1)
        grid.draw(texts[0], in: Rect(x: inner.x, y: row, width: 11, height: 1), .left, theme.text.adding(.bold))
        grid.draw(texts[1], in: line, .left, theme.text)
        if texts[1].count + texts[2].count < line.width { grid.draw(texts[2], in: line, .right, theme.muted) }
      }
    }
  }
}
