import Canvas
import Gestures
import Keymap
import UnicodeText

/// The keys and gestures of the tab behind it, from its keymap.
final class HelpPanel: Screen {
  private struct Row: Equatable {
    var keys: String
    var help: String
    var gesture: String = ""
  }

  private static let width: Int = 78
  private static let keysWidth: Int = 11
  private static let narrowKeysWidth: Int = 6
  private static let leastWidthForTwoKeys: Int = 50

  private let context: Context
  private let rows: [Row]
  private var scroll: ScrollOffset = ScrollOffset()

  init(_ context: Context, keymap: [Binding]) {
    self.context = context
    let bound = keymap.bound(by: context.keys).map { binding in
      let keys = binding.keys.prefix(2).map(\.name).joined(separator: " ")
      return Row(keys: keys, help: binding.help, gesture: binding.gesture ?? "")
    }
    let moving = ["↑", "↓"] + [Action.up, .down].compactMap { context.keys.keys(of: $0).first?.name }
    rows = bound + [Row(keys: moving.joined(separator: " "), help: "Move; past the ends, to the tabs or the actions")]
  }

  var keymap: [Binding] { [Binding(.closeHelp, "close", rank: 0, run: context.navigation.closePanel)] }

  func move(by step: Int) -> Bool { scroll.move(by: step) }

  func layOut(in area: Rect, scene: inout Scene) {
    let fullHeight = rows.count + 2
    let frame = area.centered(width: Self.width, height: fullHeight)
    scroll.fit(overflow: fullHeight - frame.height)
    let inner = scene.box(title: scroll.isScrollable ? "Help (↑ ↓ for more)" : "Help", in: frame)
    scene.onTap(frame, run: context.navigation.closePanel)
    let shown = Array(rows.dropFirst(scroll.rows))
    scene.add("help", in: inner, model: shown) { [theme = scene.theme] grid in
      for (index, row) in shown.prefix(inner.height).enumerated() {
        Self.draw(row, in: inner.row(index), theme: theme, on: &grid)
      }
    }
  }

  private static func draw(_ row: Row, in line: Rect, theme: Theme, on grid: inout Grid) {
    // A narrow window has room for one key only.
    let isNarrow = line.width < leastWidthForTwoKeys
    let (keys, keysWidth) = isNarrow ? (row.keys.words.first ?? "", narrowKeysWidth) : (row.keys, keysWidth)
    let rest = line.column(keysWidth + 1, width: line.width - keysWidth - 1)
    grid.draw(keys, in: line.column(0, width: keysWidth), .left, theme.text.adding(.bold))
    grid.draw(row.help, in: rest, .left, theme.text)
    if row.help.count + row.gesture.count < rest.width { grid.draw(row.gesture, in: rest, .right, theme.muted) }
  }
}
