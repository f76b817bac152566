import Canvas
import Content
import UnicodeText

/// A table in cells, with its columns lined up and wrapped to a width.
struct TableRows {
  private static let leastColumn: Int = 7
  private static let parting: TextLine = TextLine(StyledText(" │ ", style: TextStyle(ink: .muted)), fitting: 3)

  private(set) var lines: [TextLine] = []
  /// Whether no cell has had to be wrapped.
  let isWhole: Bool

  /// Nil if it has pictures, or its columns would be too narrow to read.
  init?(_ table: Side.Block, width: Int, reorders: Bool) {
    let cells = table.cells
    let wanted = (0..<(cells.map(\.count).max() ?? 0)).map { column in
      cells.flatMap { column < $0.count ? $0[column].wording.pieces("\n") : [] }.map(\.cellWidth).max() ?? 0
    }
    let widths = Self.shares(of: width - Self.parting.width * (wanted.count - 1), among: wanted)
    guard table.text.media.isEmpty, zip(widths, wanted).allSatisfy({ $0 >= min($1, Self.leastColumn) }) else {
      return nil
    }
    isWhole = widths == wanted
    let rows = cells.map { zip($0, widths).map { TextLine.wrap($0, width: $1, reorders: reorders) } }
    let isTall = rows.contains { $0.contains { $0.count > 1 } }
    let rule = widths.map { String(repeating: "─", count: $0) }.joined(separator: "─┼─")
    for (number, row) in rows.enumerated() {
      if number > 0, isTall || (number == 1 && cells.hasHeader) {
        lines.append(TextLine(StyledText(rule, style: TextStyle(ink: .muted)), fitting: width))
      }
      for line in 0..<(row.map(\.count).max() ?? 0) {
        let pieces = widths.indices.map { column in
          (column < row.count && line < row[column].count ? row[column][line] : TextLine(joining: [])).padded(
            to: widths[column])
        }
        lines.append(TextLine(joining: Array(pieces.map { [$0] }.joined(separator: [Self.parting]))))
      }
    }
  }

  /// Narrow columns get all that they want, and the others share what is left.
  private static func shares(of room: Int, among wanted: [Int]) -> [Int] {
    var (shares, room) = (wanted, room)
    for (rank, column) in wanted.indices.sorted(by: { wanted[$0] < wanted[$1] }).enumerated() {
      shares[column] = min(wanted[column], room / (wanted.count - rank))
      room -= shares[column]
    }
    return shares
  }
}
