import Canvas
import Content
import PaintJobs
import Platform

/// Writes on a card that may be tilted. Lines stay level and shift with the tilt, since turned text cannot be read.
struct Pen {
  let box: RoundedBox
  /// The card's cells as they would be without the tilt.
  let frame: Rect
  /// Text is drawn only over this colour, so that it stays on the card.
  let surface: Color
  /// The sheet's palette when writing on a sheet; nil on the card itself.
  let palette: Palette?
  /// The text's style at an opacity.
  let ink: (Double) -> Style
  let parts: [CardSprite.Part]

  func draw(_ content: CardFace.Row, at row: Int, opacity: Double, theme: Theme, on grid: inout Grid) {
    switch content {
    case .text(let line, let indent, let attributes):
      draw(
        line, indent: indent, at: row, in: ink(opacity).adding(attributes), palette: palette, theme: theme, on: &grid)
    case .code(let line, let indent):
      let own = (palette ?? theme.cardPalette).code
      draw(
        line, indent: indent, at: row, in: theme.style(of: own) ?? ink(opacity), palette: own, theme: theme, on: &grid)
    case .painted(let job, let own, _):
      guard let bitmap = parts.first(where: { $0.job == job })?.bitmap else { return }
      // All rows of a bitmap shift by the same amount, or a tilt would tear it apart.
      let middle = row - own + bitmap.height / 4
      guard case .glyphs = job else {
        let place = Rect(x: centeredColumn(width: bitmap.width, at: middle), y: row, width: bitmap.width, height: 1)
        return grid.draw(picture: bitmap, row: own, at: place, on: surface, theme: theme)
      }
      let place = Rect(
        x: centeredColumn(width: bitmap.width / 2, at: middle), y: row, width: bitmap.width / 2, height: 1)
      grid.draw(glyphs: bitmap, row: own, at: place, in: ink(opacity).foreground, on: surface, isCoarse: theme.isCoarse)
    }
  }

  private func draw(
    _ line: TextLine, indent: Int?, at row: Int, in base: Style, palette: Palette?, theme: Theme, on grid: inout Grid
  ) {
    let column = indent.map { frame.x + $0 } ?? line.start(in: frame, .center)
    // Neighbouring letters mostly have one style, and a colour takes a while to choose.
    var last: (text: TextStyle, style: Style) = ([], base)
    grid.draw(line, column: column + lean(at: row), row: row, on: surface) { style in
      if style != last.text { last = (style, theme.styled(base, as: style, in: palette)) }
      return last.style
    }
  }

  /// Draws a short label. One that is far from the middle also rises or sinks with its side of the tilted card.
  func label(_ text: String, in rect: Rect, _ alignment: Alignment, _ style: Style, on grid: inout Grid) {
    let line = TextLine(text, fitting: rect.width)
    let start = line.start(in: rect, alignment)
    let rise = sin(box.angle) * (Double(start) + Double(line.width) / 2 - box.centerX) / 2
    grid.draw(line, column: start + lean(at: rect.y), row: rect.y + Int(rise.rounded()), on: surface) { _ in style }
  }

  /// Draws a label in the card's colours reversed, and keeps it in the window even when the card leaves.
  func stamp(_ text: String, at row: Int, theme: Theme, on grid: inout Grid) {
    let width = text.count + 2
    let lastColumn = max(0, grid.bounds.width - width)
    let lastRow = max(grid.clip.y, grid.clip.maxY - 1)
    let column = centeredColumn(width: width, at: row).clamped(to: 0...lastColumn)
    let place = Rect(x: column, y: row.clamped(to: grid.clip.y...lastRow), width: width, height: 1)
    let card = theme.card()
    grid.draw(" \(text) ", in: place, .left, Style(card, on: theme.ink(on: card).foreground, .bold))
  }

  private func centeredColumn(width: Int, at row: Int) -> Int { frame.x + (frame.width - width) / 2 + lean(at: row) }

  /// The columns by which the tilt shifts a row.
  private func lean(at row: Int) -> Int {
    let slope = -tan(box.angle.clamped(to: -0.8...0.8))
    let halfRowsBelowCenter = (row - frame.y) * 2 + 1 - frame.height
    return Int((slope * Double(halfRowsBelowCenter)).rounded())
  }
}
