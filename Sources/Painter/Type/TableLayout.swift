import CPango
import Canvas
import Content
import Platform
import UnicodeText

/// A table's cells in their columns, between rules.
struct TableLayout {
  private typealias Place = Tabulation.Place

  private static let unwrapped: Double = 100_000

  let table: Tabulation
  let lettering: Lettering
  /// Lays out the cell at a row and a column, wrapped to a width.
  let cell: (Int, Int, Double) -> Figure

  private var padding: (x: Double, y: Double) { (lettering.size * 0.55, lettering.size * 0.2) }

  func figure(width: Double) -> Figure {
    var widths = columnWidths { _ in Self.unwrapped }
    let room = width - 2 * padding.x * Double(table.columnCount)
    // Words are never broken, so wrapping a cell to 1 pixel measures its longest word. A picture may shrink further.
    if widths.reduce(0, +) > room {
      widths = Tabulation.widths(
        in: room, least: columnWidths { $0.media.isEmpty ? 1 : lettering.size * 4 }, wanted: widths)
    }
    let lefts = widths.reduce(into: [0.0]) { $0.append($0[$0.count - 1] + ($1 + 1 + 2 * padding.x).rounded(.up)) }
    let lines = table.cells.indices.map { line(of: $0, lefts: lefts) }
    let tops = lines.reduce(into: [0.0]) { $0.append($0[$0.count - 1] + $1.height) }.map { $0.rounded() }
    let (body, full) = (Figure.column(lines.map { ($0, 0) }), lefts[lefts.count - 1])
    let framed = Figure(width: full, ascent: body.ascent, descent: body.descent, focus: body.focus) {
      surface, x, baseline in
      surface.saving {
        cairo_translate(surface.cairo, x.rounded(), (baseline - body.ascent).rounded())
        surface.addBox(x: 0, y: 0, width: full, height: body.height, radius: lettering.size * 0.35)
        cairo_clip(surface.cairo)
        drawBackgrounds(lefts: lefts, tops: tops, on: surface)
      }
      body.drawing(surface, x, baseline)
    }
    return framed.padded(y: lettering.size * 0.25)
  }

  /// Returns the width of each column's widest cell, ignoring cells that span columns.
  private func columnWidths(wrappedTo width: (StyledText) -> Double) -> [Double] {
    (0..<table.columnCount).map { column in
      table.cells.enumerated().map { row, cells in
        guard let text = cells[safe: column], table.columns(of: Place(row, column)).count == 1 else { return 0 }
        return cell(row, column, width(text)).width
      }.max() ?? 0
    }
  }

  private func line(of row: Int, lefts: [Double]) -> Figure {
    let members = table.cells[row].indices.map { column -> (Figure, Double, Double) in
      let columns = table.columns(of: Place(row, column))
      let room = lefts[columns.upperBound] - lefts[column] - 2 * padding.x
      let figure = cell(row, column, room).shrunk(toWidth: room + padding.x)
      // A cell that starts with a picture is aligned by the picture's top rather than its bottom.
      return (
        figure, lefts[column] + padding.x, figure.ascent > 2 * lettering.size ? lettering.size - figure.ascent : 0
      )
    }
    return Figure.group(members).padded(y: padding.y)
  }

  private func drawBackgrounds(lefts: [Double], tops: [Double], on surface: Surface) {
    let (tint, hasHeader) = (lettering.tint, table.hasHeader)
    for (row, cells) in table.cells.enumerated() {
      for column in 0..<table.columnCount {
        let (x, y, place) = (lefts[column], tops[row], Place(row, column))
        let (width, height) = (lefts[column + 1] - x, tops[row + 1] - y)
        let words = cells[safe: column]?.spans.filter { !$0.text.trimmed.isEmpty } ?? []
        let highlight =
          words.allSatisfy { $0.style.highlight == words[0].style.highlight } ? words.first?.style.highlight : nil
        let ground = highlight.map { Tint(RGB($0)) } ?? tint.faded(row == 0 && hasHeader ? 0.12 : 0.04)
        surface.fillBox(x: x, y: y, width: width, height: height, ground)
        if row > 0, !table.isOneCell(place, Place(row - 1, column)) {
          surface.fillBox(x: x, y: y, width: width, height: 1, tint.faded(0.2))
        }
        if column > 0, !table.isOneCell(place, Place(row, column - 1)) {
          surface.fillBox(x: x, y: y, width: 1, height: height, tint.faded(0.14))
        }
      }
    }
  }
}
