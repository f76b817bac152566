/// The cells under an image, in a terminal that keeps the two in the same place.
extension Grid {
  package func isBlank(_ area: Rect) -> Bool {
    let area = area.intersection(bounds)
    return area.rows.allSatisfy { row in
      area.columns.allSatisfy { self[$0, row].glyph == .space && self[$0, row].background == background }
    }
  }

  /// Copies another grid's colours and block characters in an area, without its text.
  package mutating func copyColors(in area: Rect, from other: Grid) {
    clip = bounds
    for row in area.rows {
      for column in area.columns {
        let cell = other[column, row]
        let isText = cell.glyph != .space && Block.mask(of: cell.glyph) == nil
        put(isText ? Cell(on: cell.background) : cell, column: column, row: row)
      }
    }
  }

  /// Toggles bold on each cell that equals the other grid's, so that it counts as changed but looks nearly the same.
  package mutating func toggleBold(in area: Rect, whereSameAs other: Grid) {
    clip = bounds
    for row in area.rows {
      for column in area.columns {
        var cell = self[column, row]
        guard cell == other[column, row], cell.glyph.width > 0 else { continue }
        cell.attributes.formSymmetricDifference(.bold)
        put(cell, column: column, row: row)
      }
    }
  }
}
