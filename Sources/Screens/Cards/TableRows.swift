import Canvas
import Content
import Platform
import UnicodeText

/// A table in cells, with its columns lined up and wrapped to a width.
struct TableRows {
  /// The widest word, in cells, that a column makes room for. A longer word may be broken.
  private static let longestWord: Int = 24
  private static let columnSeparator: TextLine = TextLine(StyledText(" │ ", style: TextStyle(ink: .muted)), fitting: 3)

  private(set) var lines: [TextLine] = []
  /// Whether no cell has had to be wrapped.
  let fitsUnwrapped: Bool

  /// Fails if the table has media, or if its columns' longest words do not fit side by side.
  init?(_ block: Side.Block, width: Int, reorders: Bool) {
    let table = Tabulation(block)
    func widest(_ measure: (String) -> Int) -> [Double] {
      (0..<table.columnCount).map { column in
        Double(table.cells.flatMap { $0[safe: column]?.wording.pieces("\n") ?? [] }.map(measure).max() ?? 0)
      }
    }
    let (wanted, room) = (widest(\.cellWidth), Double(width - Self.columnSeparator.width * (table.columnCount - 1)))
    let least = widest { line in
      let longest = line.words.map { $0.script?.isJapanese == true ? 4 : $0.cellWidth }.max() ?? 0
      return min(line.cellWidth, Self.longestWord, longest + (line.trimmed.begins("•") ? 2 : 0))
    }
    guard block.text.media.isEmpty, least.reduce(0, +) <= room else { return nil }
    let widths = Tabulation.widths(in: room, least: least, wanted: wanted).map { Int($0) }
    fitsUnwrapped = wanted.reduce(0, +) <= room
    let rows = table.cells.map { zip($0, widths).map { TextLine.wrap($0, width: $1, reorders: reorders) } }
    let isTall = rows.contains { $0.contains { $0.count > 1 } }
    for (number, row) in rows.enumerated() {
      if number > 0, isTall || (number == 1 && table.hasHeader) {
        lines.append(Self.rule(above: number, in: table, widths: widths))
      }
      for line in 0..<(row.map(\.count).max() ?? 0) {
        let pieces = widths.indices.map {
          [(row[safe: $0]?[safe: line] ?? TextLine(joining: [])).padded(to: widths[$0])]
        }
        lines.append(TextLine(joining: Array(pieces.joined(separator: [Self.columnSeparator]))))
      }
    }
  }

  /// Returns the rule above a row, with a gap wherever a cell spans that row and the one before.
  private static func rule(above row: Int, in table: Tabulation, widths: [Int]) -> TextLine {
    let strokes = widths.enumerated().map { column, width in
      String(repeating: table.isOneCell(.init(row, column), .init(row - 1, column)) ? " " : "─", count: width)
    }
    return TextLine(StyledText(strokes.joined(separator: "─┼─"), style: TextStyle(ink: .muted)), fitting: .max)
  }
}
