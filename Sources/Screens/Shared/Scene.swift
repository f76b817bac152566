import Canvas
import Gestures
import UnicodeText

/// One frame as flat lists: the regions to draw, and the places that take a press.
struct Scene {
  let theme: Theme
  let reordersText: Bool
  /// Whether the arrows are in the screen being laid out, rather than on the tab bar or the action row.
  var isFocused: Bool = true
  var caret: (column: Int, row: Int)?
  private(set) var regions: [Region] = []
  private var targets: [(frame: Rect, gesture: () -> any Gesture<Command>)] = []
  private var (isPanel, isFloating): (Bool, Bool) = (false, false)

  init(theme: Theme, reordersText: Bool) { (self.theme, self.reordersText) = (theme, reordersText) }

  func wrap(_ text: StyledText, width: Int) -> [TextLine] { TextLine.wrap(text, width: width, reorders: reordersText) }

  /// The gesture of the topmost target under a point.
  func gesture(at point: Point) -> (any Gesture<Command>)? {
    targets.last { $0.frame.contains(column: point.column, row: point.row) }?.gesture()
  }

  mutating func add(
    _ name: String, in frame: Rect, model: any Equatable = Region.Nothing(), state: any Equatable = Region.Nothing(),
    floats: Bool = false, draw: @escaping (inout Grid) -> Void
  ) {
    regions.append(
      Region(
        isPanel ? "panel " + name : name, in: frame, model: model, state: state,
        floats: floats || isPanel || isFloating, draw: draw))
  }

  mutating func target(_ frame: Rect, gesture: @escaping () -> any Gesture<Command>) {
    targets.append((frame, gesture))
  }

  mutating func onTap(_ frame: Rect, run: @escaping Command) { target(frame) { Tap().onEnded(run) } }

  mutating func text(_ name: String, _ text: String, in frame: Rect, _ alignment: Alignment = .center, _ style: Style) {
    add(name, in: frame, model: text, state: style) { $0.draw(text, in: frame, alignment, style) }
  }

  mutating func lines(_ name: String, _ lines: [TextLine], in frame: Rect, _ alignment: Alignment, _ style: Style) {
    add(name, in: frame, model: lines, state: style) { [theme] grid in
      for (row, line) in zip(frame.rows, lines) {
        grid.draw(line, column: line.start(in: frame, alignment), row: row) { theme.styled(style, as: $0) }
      }
    }
  }

  /// The regions that `body` adds lie over others.
  mutating func floating(_ body: (inout Scene) -> Void) {
    isFloating = true
    body(&self)
    isFloating = false
  }

  /// From here on regions float over what is there, which a press can no longer reach.
  mutating func beginPanel(dismissedBy frame: Rect, dismiss: @escaping Command) {
    (isPanel, caret) = (true, nil)
    onTap(frame, run: dismiss)
  }

  /// Draws a panel's box, and returns the space inside it.
  mutating func box(title: String, in frame: Rect) -> Rect {
    add("box", in: frame, model: title) { [theme] grid in
      grid.fill(frame, with: theme.page)
      grid.frame(frame, theme.muted)
      grid.draw(" \(title) ", in: frame.inset(columns: 2), .left, theme.accent.adding(.bold))
    }
    onTap(frame) {}
    return frame.inset(columns: 2, rows: 1)
  }

  /// One line goes above the action row. More would cover the score there, and go under the tabs.
  mutating func notice(_ message: String, above row: Int, width: Int) {
    let lines = wrap(StyledText(message), width: width - 2).prefix(5)
    let frame = Rect(y: lines.count == 1 ? row - 1 : 1, width: width, height: lines.count)
    add("notice", in: frame, model: message, floats: true) { [theme] grid in
      grid.fill(frame, with: theme.page)
      for (row, line) in zip(frame.rows, lines) {
        grid.draw(line, column: line.start(in: frame, .center), row: row) { _ in theme.accent }
      }
    }
  }
}
