import Content
import UnicodeText

/// A table as lines of text, with its columns lined up where they fit on a card.
enum TableText {
  private static let widestPadded: Int = 76

  /// In the plain text, a space parts the cells, and the rules are left out.
  static func text(of rows: [[StyledText]], hasHeader: Bool) -> StyledText {
    let rows = rows.filter { $0.contains { !$0.isEmpty } }
    let widths = columnWidths(of: rows)
    var text = StyledText()
    for (number, row) in rows.enumerated() {
      if number == 1, hasHeader, let widths {
        text.append("\n" + widths.map { String(repeating: "─", count: $0) }.joined(separator: "─┼─"), style: .ornament)
      }
      if number > 0 { text.append("\n") }
      // Empty cells keep their columns only where those are lined up.
      let cells = widths == nil ? row.filter { !$0.isEmpty } : row
      for (column, cell) in cells.enumerated() {
        if column > 0 {
          let padding = widths.map { $0[column - 1] - cells[column - 1].text.cellWidth } ?? 0
          text.append(String(repeating: " ", count: padding) + " │", style: .ornament)
          text.append(" ")
        }
        let start = text.text.utf8.count
        text.append(cell)
        text.setInlay(.cell(row: number, column: column), bytes: start..<text.text.utf8.count)
      }
    }
    text.setInlay(.table)
    return text
  }

  /// Nil if the cells are too large to line up.
  private static func columnWidths(of rows: [[StyledText]]) -> [Int]? {
    var widths: [Int] = []
    for row in rows {
      for (column, cell) in row.enumerated() {
        guard !cell.text.includes("\n") else { return nil }
        if column == widths.count { widths.append(0) }
        widths[column] = max(widths[column], cell.text.cellWidth)
      }
    }
    return widths.reduce(0) { $0 + $1 + 3 } - 3 <= widestPadded ? widths : nil
  }
}
