import Canvas
import Content
import Gestures
import UnicodeText

/// The parts that several screens are made of.
extension Scene {
  private static let mostNoticeLines: Int = 5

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

  mutating func button(_ name: String, _ title: String, in frame: Rect, isSelected: Bool, run: @escaping Command) {
    add(name, in: frame, model: title, state: isSelected) { [theme] grid in
      grid.fill(frame, with: isSelected ? theme.focusFill : theme.bandFill)
      grid.draw(title, in: frame, .center, isSelected ? theme.focus.adding(.bold) : theme.text)
      if isSelected { grid.draw(" ›", in: frame, .left, theme.focus) }
    }
    onTap(frame, run: run)
  }

  /// Draws a panel's box, and returns the space inside it.
  mutating func box(title: String, in frame: Rect) -> Rect {
    // A margin too narrow to read anything in would only show scraps of the page.
    let margin = frame.x < 12 ? frame.column(-frame.x, width: max(frame.maxX, bounds.width)) : frame.inset(columns: -2)
    add("box", in: margin, model: title) { [theme] grid in
      grid.fill(margin, with: theme.page)
      grid.frame(frame, theme.muted)
      grid.draw(" \(title) ", in: frame.inset(columns: 2), .left, theme.accent.adding(.bold))
    }
    // A tap inside the box must not reach what dismisses the panel.
    onTap(frame) {}
    return frame.inset(columns: 2, rows: 1)
  }

  /// Lays out a notice. One line goes above the action row; more would cover the score there, so they go under the
  /// tabs.
  mutating func notice(_ message: String, above row: Int, width: Int) {
    let lines = wrap(StyledText(message), width: width - 2).prefix(Self.mostNoticeLines)
    let frame = Rect(y: lines.count == 1 ? row - 1 : 1, width: width, height: lines.count)
    add("notice", in: frame, model: message, floats: true) { [theme] grid in
      grid.fill(frame, with: theme.page)
      for (row, line) in zip(frame.rows, lines) {
        grid.draw(line, column: line.start(in: frame, .center), row: row) { _ in theme.accent }
      }
    }
  }
}
