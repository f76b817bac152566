import Content
import Platform

/// Works out the column of each of a table's cells, some of which span several columns or rows.
struct TableGrid {
  struct Place {
    let column: Int
    let rows: Int
    let columns: Int
  }

  /// The places of the cells, row by row.
  private(set) var places: [[Place]] = []
  /// For each column, the first row in which it is free.
  private var taken: [Int] = []
  private var next: Int = 0

  mutating func startRow() {
    places.append([])
    next = 0
  }

  /// Adds a cell to the current row, given its `colspan` and `rowspan` attributes.
  mutating func addCell(columns width: String?, rows height: String?) {
    func span(_ text: String?) -> Int { (text.flatMap { Int($0) } ?? 1).clamped(to: 1...50) }
    let row = places.count - 1
    while taken[safe: next] ?? 0 > row { next += 1 }
    places[row].append(Place(column: next, rows: span(height), columns: span(width)))
    for _ in 0..<span(width) where next < InputLimits.columns {
      if next == taken.count { taken.append(0) }
      taken[next] = row + span(height)
      next += 1
    }
    next = max(next, (places[row].last?.column ?? 0) + 1)
  }
}
