import Platform
import UnicodeText

/// A table's cells in their rows and columns.
package struct Tabulation {
  package struct Place: Hashable {
    package let row: Int
    package let column: Int

    package init(_ row: Int, _ column: Int) { (self.row, self.column) = (row, column) }
  }

  /// The cells, row by row. A cell that is missing, or that another spans, is empty.
  package private(set) var cells: [[StyledText]] = []
  package private(set) var columnCount: Int = 0
  /// For each place that a cell reaches into, the place of that cell.
  private var owners: [Place: Place] = [:]

  package init(_ table: Side.Block) {
    for inlay in table.text.outermostInlays {
      guard case .cell(let row, let column, let rows, let columns) = inlay.kind, row >= 0, column >= 0 else { continue }
      while cells.count <= row { cells.append([]) }
      while cells[row].count <= column { cells[row].append(StyledText()) }
      columnCount = max(columnCount, column + 1)
      cells[row][column] = table.text.content(of: inlay)
      for place in 1..<max(1, min(rows * columns, 400)) {
        owners[Place(row + place / columns, column + place % columns)] = Place(row, column)
      }
    }
  }

  /// Whether the first row names the columns, which shows in its being all bold.
  package var hasHeader: Bool {
    cells.count > 1 && cells[0].flatMap(\.spans).allSatisfy { $0.style.contains(.bold) || $0.text.trimmed.isEmpty }
  }

  package func isOneCell(_ first: Place, _ second: Place) -> Bool { owners[first] ?? first == owners[second] ?? second }

  /// Returns the columns spanned by the cell that starts at `place`.
  package func columns(of place: Place) -> Range<Int> {
    let more = (place.column + 1..<max(place.column + 1, columnCount)).prefix { owners[Place(place.row, $0)] == place }
    return place.column..<place.column + 1 + more.count
  }

  /// Returns the columns' widths. Each gets the least that it needs, and those that want more share the rest in
  /// proportion.
  package static func widths(in room: Double, least: [Double], wanted: [Double]) -> [Double] {
    let (spare, lacking) = (room - least.reduce(0, +), wanted.reduce(0, +) - least.reduce(0, +))
    let share = lacking > 0 ? (spare / lacking).clamped(to: 0...1) : 1
    return zip(least, wanted).map { $0 + ($1 - $0) * share }
  }
}
