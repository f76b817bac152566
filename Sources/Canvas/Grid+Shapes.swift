import Platform

extension Grid {
  /// Fills a box, with its edges drawn to an eighth of a cell, or to a half if `isCoarse`.
  package mutating func fill(_ box: RoundedBox, with color: Color, isCoarse: Bool) {
    let outline = Outline(box)
    // Along a level edge, every cell is the same as the last.
    var previous = (coverage: UInt64(0), behind: color, cell: Cell(on: color))
    for row in outline.rows.clamped(to: clip.rows) {
      // Where each of the row's eight slices starts and ends, in eighths of a column.
      var (starts, ends) = (SIMD8<Int>(repeating: .max / 2), SIMD8<Int>(repeating: .min / 2))
      for slice in 0..<8 {
        guard let span = outline.span(at: Double(row) * 2 + (Double(slice) + 0.5) / 4) else { continue }
        (starts[slice], ends[slice]) = (Int((span.left * 8).rounded()), Int((span.right * 8).rounded()))
      }
      guard starts.min() < ends.max() else { continue }
      let (first, last) = ((starts.max() + 7) >> 3, ends.min() >> 3)
      let solid = first < last ? first..<last : 0..<0
      fill(Rect(x: solid.lowerBound, y: row, width: solid.count, height: 1), with: color)

      let touched = (starts.min() >> 3)..<((ends.max() + 7) >> 3)
      for column in touched.clamped(to: clip.columns) where !solid.contains(column) {
        var coverage: UInt64 = 0
        for slice in 0..<8 {
          let from = (starts[slice] - column * 8).clamped(to: 0...8)
          let to = (ends[slice] - column * 8).clamped(to: 0...8)
          if from < to { coverage |= UInt64((1 << to) - (1 << from)) << UInt64(8 * slice) }
        }
        guard coverage.nonzeroBitCount > 3 else { continue }
        let behind = colorSeen(column: column, row: row, outside: coverage)
        if coverage != previous.coverage || behind != previous.behind {
          previous = (coverage, behind, Block.cell(covering: coverage, color, over: behind, isCoarse: isCoarse))
        }
        put(previous.cell, column: column, row: row)
      }
    }
  }

  /// Changes the colours under a box, as a shadow does. Cells under `cover` are about to be hidden, and are skipped.
  package mutating func shade(_ box: RoundedBox, except cover: RoundedBox, _ darken: (Color) -> Color) {
    let (outline, hidden) = (Outline(box), Outline(cover.grown(by: -1.5)))
    var last: (from: Color, to: Color)?
    func remembering(_ color: Color) -> Color {
      if let last, last.from == color { return last.to }
      let darker = darken(color)
      last = (color, darker)
      return darker
    }
    for row in outline.rows.clamped(to: clip.rows) {
      let all = outline.columns(inRow: row)
      let skipped = hidden.columns(inRow: row).clamped(to: all)
      recolor(columns: all.lowerBound..<skipped.lowerBound, row: row, remembering)
      recolor(columns: skipped.upperBound..<all.upperBound, row: row, remembering)
    }
  }

  /// Draws a line round the inside of a rectangle.
  package mutating func frame(_ rect: Rect, _ style: Style) {
    guard rect.width >= 2, rect.height >= 2 else { return }
    let rule = String(repeating: "─", count: rect.width - 2)
    draw("╭\(rule)╮", in: rect, .left, style)
    draw("╰\(rule)╯", in: rect.row(rect.height - 1), .left, style)
    for row in 1..<rect.height - 1 {
      draw("│", in: rect.row(row), .left, style)
      draw("│", in: rect.row(row), .right, style)
    }
  }

  /// Draws pixels two to a cell, one above the other. `pixel` takes a column and a half-row of `rect`.
  package mutating func paint(_ rect: Rect, pixel: (Int, Int) -> Color) {
    for row in 0..<rect.height {
      for column in 0..<rect.width {
        let (upper, lower) = (pixel(column, row * 2), pixel(column, row * 2 + 1))
        let cell = upper == lower ? Cell(on: upper) : Cell(Glyph("▀"), upper, on: lower)
        put(cell, column: rect.x + column, row: rect.y + row)
      }
    }
  }

  /// The colour of most of what `coverage` leaves showing of a cell.
  private func colorSeen(column: Int, row: Int, outside coverage: UInt64) -> Color {
    let cell = self[column, row]
    let ink = (Block.mask(of: cell.glyph) ?? 0) & ~coverage
    return ink.nonzeroBitCount * 2 > (~coverage).nonzeroBitCount ? cell.foreground : cell.background
  }
}
