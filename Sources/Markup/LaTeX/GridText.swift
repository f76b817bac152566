import Content
import Platform
import UnicodeText

/// A matrix, cases or aligned equations as text, with their rows kept.
struct GridText {
  /// The top, the middle and the bottom of each bracket that can be drawn tall.
  private static let tallBrackets: [String: [String]] = [
    "(": ["⎛", "⎜", "⎝"], ")": ["⎞", "⎟", "⎠"], "[": ["⎡", "⎢", "⎣"], "]": ["⎤", "⎥", "⎦"],
    "{": ["⎧", "⎨", "⎩"], "}": ["⎫", "⎬", "⎭"], "|": ["│", "│", "│"], "‖": ["║", "║", "║"],
  ]
  /// A grid wider than this is not padded, since its rows will be wrapped anyway.
  private static let widestPadded: Int = 76

  private let grid: MathNode.Grid
  private var rows: [[StyledText]]

  private var isCases: Bool { grid.open.isEmpty != grid.close.isEmpty && !grid.isAligned }

  init(_ grid: MathNode.Grid, cell: ([MathNode]) -> StyledText) {
    self.grid = grid
    rows = grid.rows.map { $0.map(cell) }
    for row in rows.indices {
      for column in grid.bars where column > 0 && column < rows[row].count {
        rows[row][column] = rows[row][column].enclosed("│\u{A0}", "")
      }
    }
    guard isCases else { return }
    for row in rows.indices {
      for column in rows[row].indices.dropLast() where !rows[row][column].text.ends(",") {
        if !rows[row][column].isEmpty { rows[row][column].append(",") }
      }
    }
  }

  func text(inLines: Bool) -> StyledText {
    let columnCount = rows.map(\.count).max() ?? 0
    var widths = [Int](repeating: 0, count: columnCount)
    for row in rows where inLines {
      for (column, cell) in row.enumerated() { widths[column] = max(widths[column], cell.text.cellWidth) }
    }
    if widths.reduce(0, +) + columnCount > Self.widestPadded { widths = widths.map { _ in 0 } }
    let separator = separator
    guard inLines || rows.count == 1 else {
      let text = StyledText(joining: rows.map { StyledText(joining: $0, with: separator) }, with: " ↵ ")
      return text.enclosed(if: grid.open.isEmpty || grid.close.isEmpty).enclosed(grid.open, grid.close)
    }
    let lines = rows.enumerated().map { number, row in
      let cells = row.enumerated().map { column, cell in
        padded(cell, to: widths[column], isLast: column == row.count - 1)
      }
      let gap = isCases ? " " : ""
      return StyledText(joining: cells, with: separator)
        .enclosed(bracket(grid.open, row: number) + (grid.open.isEmpty ? "" : gap), bracket(grid.close, row: number))
    }
    return StyledText(joining: lines, with: "\n")
  }

  /// The text between two cells. Spaces will do where the cells have none of their own.
  private var separator: String {
    if grid.isAligned { return " " }
    let areWords = rows.joined().allSatisfy { !$0.isEmpty && !$0.text.includes(" ") }
    return isCases || (areWords && !grid.open.isEmpty) ? "  " : " ┆ "
  }

  private func padded(_ cell: StyledText, to width: Int, isLast: Bool) -> StyledText {
    isLast && grid.close.isEmpty
      ? cell : cell.enclosed("", String(repeating: " ", count: max(0, width - cell.text.cellWidth)))
  }

  private func bracket(_ bracket: String, row: Int) -> String {
    guard rows.count > 1, let pieces = Self.tallBrackets[bracket] else { return bracket }
    return pieces[row == 0 ? 0 : row == rows.count - 1 ? 2 : 1]
  }
}
