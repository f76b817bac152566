import Canvas

/// One choice as a frame shows it.
struct ChoiceRow: Equatable {
  /// How one choice stands out, before the question is answered and after.
  enum Mark: Equatable {
    case plain, selected
    case picked(isSelected: Bool)
    case right, wrong, passedOver

    var symbol: String {
      switch self {
      case .selected: "›"
      case .picked: "●"
      case .right: "✓"
      case .wrong: "✗"
      case .plain, .passedOver: " "
      }
    }

    func style(in theme: Theme) -> Style {
      switch self {
      case .plain: theme.text
      case .picked(isSelected: false): theme.text.adding(.bold)
      case .selected, .picked(isSelected: true): theme.accent.adding(.bold)
      case .right: theme.good.adding(.bold)
      case .wrong: theme.bad.adding(.bold)
      case .passedOver: theme.muted
      }
    }
  }

  /// The columns before a choice's text, which hold its mark and its label.
  private static let indent: Int = 6

  let label: String
  let lines: [TextLine]
  let mark: Mark
  let hasMoreBelow: Bool

  func draw(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let style = mark.style(in: theme)
    grid.fill(frame, with: theme.bandFill)
    grid.draw(" \(mark.symbol) \(label)", in: frame, .left, style)
    for (row, line) in zip(frame.rows, lines) {
      grid.draw(line, column: frame.x + Self.indent, row: row) { _ in style }
    }
    if hasMoreBelow { grid.draw("↓", in: frame, .right, theme.muted) }
  }
}
