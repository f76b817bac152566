import Content
import Platform
import UnicodeText

/// Where text stands in a row that is wider than it.
package enum Alignment: Sendable { case left, center, right }

/// The screen as plain values. Drawing outside `clip` is ignored, since cards leave the screen.
package struct Grid: Equatable, Sendable {
  package let bounds: Rect
  let background: Color
  package var clip: Rect
  /// Whether right-to-left text is put in visual order here, rather than left to the terminal.
  package var reordersText: Bool = true
  package private(set) var cells: [Cell]

  package init(width: Int, height: Int, background: Color = .paper) {
    bounds = Rect(width: width, height: height)
    self.background = background
    clip = bounds
    cells = Array(repeating: Cell(on: background), count: bounds.width * bounds.height)
  }

  package subscript(column: Int, row: Int) -> Cell { cells[row * bounds.width + column] }

  /// The text of each row, without trailing spaces.
  package var lines: [String] {
    bounds.rows.map { row in
      let glyphs = bounds.columns.map { self[$0, row].glyph }.filter { $0.width > 0 }
      var scalars = glyphs.flatMap { [$0.scalar] + $0.marks }.compactMap(Unicode.Scalar.init)
      while scalars.last == " " { scalars.removeLast() }
      return String(String.UnicodeScalarView(scalars))
    }
  }

  /// Copies another grid's cells into this grid's existing storage.
  mutating func copyCells(from other: Grid) {
    cells.withUnsafeMutableBufferPointer { target in
      other.cells.withUnsafeBufferPointer { _ = target.update(fromContentsOf: $0) }
    }
  }

  package mutating func put(_ cell: Cell, column: Int, row: Int) {
    let last = column + Int(cell.glyph.width) - 1
    guard clip.contains(column: column, row: row), last < clip.maxX else { return }
    blankSplitWideGlyphs(around: column..<last + 1, row: row)
    cells[row * bounds.width + column] = cell
    if last > column {
      cells[row * bounds.width + last] = cell
      cells[row * bounds.width + last].glyph.width = 0
    }
  }

  package mutating func fill(_ rect: Rect, with color: Color) {
    let area = rect.intersection(clip)
    guard area.width > 0 else { return }
    let blank = Cell(on: color)
    for row in area.rows {
      blankSplitWideGlyphs(around: area.columns, row: row)
      let start = row * bounds.width + area.x
      cells.withUnsafeMutableBufferPointer { $0[start..<start + area.width].update(repeating: blank) }
    }
  }

  /// Applies `change` to each cell in a rectangle. Wide glyphs are not mended, so `change` must keep each glyph, or
  /// blank all of a row.
  package mutating func restyle(_ rect: Rect, _ change: (Cell) -> Cell) {
    let area = rect.intersection(clip)
    for row in area.rows {
      for index in area.columns.lazy.map({ [width = bounds.width] in row * width + $0 }) {
        cells[index] = change(cells[index])
      }
    }
  }

  /// Changes the colours of a run of cells, and leaves their glyphs.
  package mutating func recolor(columns: Range<Int>, row: Int, _ change: (Color) -> Color) {
    guard clip.rows.contains(row) else { return }
    for column in columns.clamped(to: clip.columns) {
      let index = row * bounds.width + column
      cells[index].background = change(cells[index].background)
      if Block.mask(of: cells[index].glyph) != nil { cells[index].foreground = change(cells[index].foreground) }
    }
  }

  /// Draws a line from a column, giving each glyph the style that `style` makes of its own. If `surface` is given, only
  /// cells of that colour are drawn on, so that text stays on a tilted card.
  package mutating func draw(
    _ line: TextLine, column: Int, row: Int, on surface: Color? = nil, style: (TextStyle) -> Style
  ) {
    var column = column
    for letter in line.letters {
      if clip.contains(column: column, row: row), surface == nil || surface == colorSeen(column: column, row: row) {
        let look = style(letter.style)
        let behind = look.background ?? colorSeen(column: column, row: row)
        put(Cell(letter.glyph, look.foreground, on: behind, look.attributes), column: column, row: row)
      }
      column += Int(letter.glyph.width)
    }
  }

  /// Draws text on the first row of `rect`, cut short with an ellipsis if it does not fit.
  package mutating func draw(_ text: String, in rect: Rect, _ alignment: Alignment = .left, _ style: Style) {
    let line = TextLine(text, fitting: rect.width, reorders: reordersText)
    draw(line, column: line.start(in: rect, alignment), row: rect.y) { _ in style }
  }

  /// The colour that covers most of a cell.
  func colorSeen(column: Int, row: Int) -> Color {
    let cell = self[column, row]
    return (Block.mask(of: cell.glyph)?.nonzeroBitCount ?? 0) > 32 ? cell.foreground : cell.background
  }

  /// Blanks the surviving half of any wide glyph that is about to lose its other half.
  private mutating func blankSplitWideGlyphs(around columns: Range<Int>, row: Int) {
    let start = row * bounds.width
    if cells[start + columns.lowerBound].glyph.width == 0 { cells[start + columns.lowerBound - 1].glyph = .space }
    if columns.upperBound < bounds.width, cells[start + columns.upperBound].glyph.width == 0 {
      cells[start + columns.upperBound].glyph = .space
    }
  }
}
