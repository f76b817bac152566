import Canvas
import Gestures
import Strokes

/// Draws a pad in half blocks, each of which is a square dot.
extension PadPicture {
  private typealias Dot = (x: Int, y: Int)

  /// The number of steps in a fade. Curses keeps every pair of colours, so their number must be limited.
  private static let fadeSteps: Double = 16
  /// The pad's height in rows from which a line is two dots wide.
  private static let rowsForBroadPen: Int = 27

  /// Lays the pad out in cells. The moving marks float over the rest, so that the rest is not redrawn with them.
  func layOut(inCells frame: Rect, scene: inout Scene) {
    scene.add("pad", in: frame, model: still) { [still, theme = scene.theme] grid in
      Self.drawPaper(in: frame, theme: theme, on: &grid)
      Self.draw(still, in: frame, theme: theme, on: &grid)
    }
    guard !moving.isEmpty else { return }
    scene.add("ink", in: frame, state: moving, floats: true) { [moving, theme = scene.theme] grid in
      Self.draw(moving, in: frame, theme: theme, on: &grid)
    }
  }

  private static func draw(_ marks: [Mark], in frame: Rect, theme: Theme, on grid: inout Grid) {
    for mark in marks {
      let isBroadDot = mark.tone == .start && frame.height >= rowsForBroadPen / 2
      let width = (frame.height >= rowsForBroadPen ? 2 : 1) + (isBroadDot ? 1 : 0)
      let share = (mark.opacity * fadeSteps).rounded() / fadeSteps
      let color = theme.color(theme.padGround.mixed(with: theme.color(of: mark.tone), share))
      for dot in dots(of: mark.stroke, side: frame.width, width: width) {
        let (column, row, isLower) = (frame.x + dot.x, frame.y + dot.y / 2, dot.y % 2 == 1)
        let old = grid[column, row]
        let new =
          theme.hasShades
          ? shaded(old, adding: color, isLower: isLower) : plain(old, adding: mark, isLower: isLower, theme)
        grid.put(new, column: column, row: row)
      }
    }
    for (line, corners) in [(frame.row(0), ("┏", "┓")), (frame.lastRow, ("┗", "┛"))] {
      grid.draw(corners.0, in: line, .left, theme.muted)
      grid.draw(corners.1, in: line, .right, theme.muted)
    }
  }

  /// Draws the empty pad: a ground with a cross if the theme has shades, and otherwise a frame.
  private static func drawPaper(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let rule = { String(repeating: $0 as Character, count: frame.width) }
    guard theme.hasShades else {
      grid.fill(frame, with: theme.page)
      for row in 0..<frame.height {
        for side in [Alignment.left, .right] { grid.draw("┃", in: frame.row(row), side, theme.muted) }
      }
      for line in [frame.row(0), frame.lastRow] { grid.draw(rule("━"), in: line, .left, theme.muted) }
      return
    }
    let faint = Style(theme.color(theme.padGround.mixed(with: theme.color(of: .ink), 0.13)))
    grid.fill(frame, with: theme.color(theme.padGround))
    for row in 0..<frame.height { grid.draw("▏", in: frame.row(row).column(frame.width / 2, width: 1), .left, faint) }
    grid.draw(rule(frame.height % 2 == 0 ? "▁" : "─"), in: frame.row((frame.height - 1) / 2), .left, faint)
  }

  /// Returns a cell with one half recoloured. The upper half is always the background, since in xterm a block does not
  /// reach the top of its cell.
  private static func shaded(_ old: Cell, adding color: Color, isLower: Bool) -> Cell {
    let top = isLower ? old.background : color
    let bottom = isLower ? color : old.glyph == Glyph("▄") ? old.foreground : old.background
    return Cell(Glyph(top == bottom ? "█" : "▄"), bottom, on: top)
  }

  /// Returns a cell with a dot added, for a theme without shades. A faint mark is stippled, and so is a hint that has
  /// no colour to tell it from ink.
  private static func plain(_ old: Cell, adding mark: Mark, isLower: Bool, _ theme: Theme) -> Cell {
    guard mark.opacity > 0.5 else {
      let isInked = Block.mask(of: old.glyph) != nil
      return isInked ? old : Cell(Glyph(mark.opacity > 0.2 ? "░" : "·"), theme.text.foreground, on: theme.page, .dim)
    }
    let style: Style =
      switch mark.tone {
      case .ink: theme.text
      case .wet: theme.cool
      case .refused: theme.bad
      case .hint: theme.accent
      case .start: theme.good
      }
    let half = Glyph(isLower ? "▄" : "▀")
    let block = Block.mask(of: old.glyph) == nil || old.glyph == half ? half : Glyph("█")
    return Cell(mark.tone == .hint && theme.depth == .none ? Glyph("▒") : block, style.foreground, on: theme.page)
  }

  /// Returns a stroke's dots, along straight lines between its corners: small bends would only show as stray dots.
  private static func dots(of stroke: Stroke, side: Int, width: Int) -> [Dot] {
    let inset = Double(width - 1) / 2
    let corners = stroke.simplified(within: 0.6 / Double(side)).points.map { point in
      Point(x: (point.x * Double(side) - inset).rounded(.down), y: (point.y * Double(side) - inset).rounded(.down))
    }
    let line = zip(corners.prefix(1) + corners, corners).flatMap { from, to in
      let steps = max(1, abs(to.x - from.x), abs(to.y - from.y))
      return stride(from: 1, through: steps, by: 1).map { from + (to - from) * ($0 / steps) }
    }.map { (x: Int($0.x.rounded()), y: Int($0.y.rounded())) }
    let nib = (0..<width * width).map { (x: $0 % width, y: $0 / width) }
    return line.flatMap { dot in nib.map { (x: dot.x + $0.x, y: dot.y + $0.y) } }.filter {
      (0..<side).contains($0.x) && (0..<side).contains($0.y)
    }
  }
}
