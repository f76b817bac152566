import Content
import Platform
import UnicodeText

/// A table as lines of text, with its columns lined up where they fit on a card.
enum TableText {
  private static let widestPadded: Int = 76

  /// Returns a table as text. In its plain text, a space separates the cells and the rules are left out. `places` says
  /// where each cell stands, if some span several rows or columns.
  static func text(of rows: [[StyledText]], places: [[TableGrid.Place]] = [], hasHeader: Bool) -> StyledText {
    let widths = columnWidths(of: rows.filter { $0.contains(where: \.hasWords) })
    var (text, number, wordedRows) = (StyledText(), 0, 0)
    for (place, row) in rows.enumerated() where row.contains(where: { !$0.isEmpty }) {
      let isWorded = row.contains(where: \.hasWords)
      if isWorded, wordedRows == 1, hasHeader, let widths {
        text.append("\n" + widths.map { String(repeating: "─", count: $0) }.joined(separator: "─┼─"), style: .ornament)
      }
      if number > 0 { text.append("\n", style: isWorded && wordedRows > 0 ? [] : StyledText.anchorStyle) }
      append(row, number: number, places: places[safe: place] ?? [], widths: isWorded ? widths : nil, to: &text)
      (number, wordedRows) = (number + 1, wordedRows + (isWorded ? 1 : 0))
    }
    text.setInlay(.table)
    return text
  }

  private static func append(
    _ row: [StyledText], number: Int, places: [TableGrid.Place], widths: [Int]?, to text: inout StyledText
  ) {
    var followsWords = false
    for (place, cell) in row.enumerated() {
      // Empty cells keep their columns only where those are lined up.
      if widths == nil ? followsWords && cell.hasWords : place > 0 {
        let padding = widths.map { $0[place - 1] - row[place - 1].wording.cellWidth } ?? 0
        text.append(String(repeating: " ", count: padding) + " │", style: .ornament)
        text.append(" ")
      }
      let start = text.text.utf8.count
      text.append(cell)
      let own = places[safe: place] ?? TableGrid.Place(column: place, rows: 1, columns: 1)
      text.setInlay(
        .cell(row: number, column: own.column, rows: own.rows, columns: own.columns),
        bytes: start..<text.text.utf8.count)
      followsWords = followsWords || cell.hasWords
    }
  }

  /// Returns each column's width, or nil if the cells are too large to line up.
  private static func columnWidths(of rows: [[StyledText]]) -> [Int]? {
    var widths: [Int] = []
    for row in rows {
      for (column, cell) in row.enumerated() {
        guard !cell.wording.includes("\n") else { return nil }
        if column == widths.count { widths.append(0) }
        widths[column] = max(widths[column], cell.wording.cellWidth)
      }
    }
    return widths.reduce(0) { $0 + $1 + 3 } - 3 <= widestPadded ? widths : nil
  }
}
