import CPango

/// A table's cells in their columns, between rules.
struct TableLayout {
  private static let unwrapped: Double = 100_000

  /// How many cells each row has.
  let rows: [Int]
  let lettering: Lettering
  /// A cell by its row and column, wrapped to a width.
  let cell: (Int, Int, Double) -> Figure

  private var padding: (x: Double, y: Double) { (lettering.size * 0.55, lettering.size * 0.2) }

  func figure(width: Double, hasHeader: Bool) -> Figure {
    let columnCount = rows.max() ?? 0
    var cells = figures(widths: Array(repeating: Self.unwrapped, count: columnCount))
    let room = width - 2 * padding.x * Double(columnCount)
    if widths(of: cells).reduce(0, +) > room {
      cells = figures(widths: Self.shares(of: room, among: widths(of: cells)))
    }
    var edges: [Double] = [0]
    for width in widths(of: cells) { edges.append(edges[edges.count - 1] + (width + 2 * padding.x).rounded()) }
    let lines = cells.map { row in
      // A cell that starts with a picture has its top, and not its foot, on the first line.
      let places = row.enumerated().map {
        ($1, edges[$0] + padding.x, $1.ascent > 2 * lettering.size ? lettering.size - $1.ascent : 0)
      }
      return Figure.group(places).padded(y: padding.y)
    }
    let body = Figure.column(lines.map { ($0, 0) })
    let (full, tint, radius) = (edges[edges.count - 1], lettering.tint, lettering.size * 0.35)
    let table = Figure(width: full, ascent: body.ascent, descent: body.descent, focus: body.focus) {
      surface, x, baseline in
      let top = baseline - body.ascent
      surface.saving {
        surface.addBox(x: x, y: top, width: full, height: body.height, radius: radius)
        cairo_clip(surface.cairo)
        surface.fillBox(x: x, y: top, width: full, height: body.height, tint.faded(0.04))
        if hasHeader { surface.fillBox(x: x, y: top, width: full, height: lines[0].height, tint.faded(0.08)) }
        var y = top
        for line in lines.dropLast() {
          y += line.height
          surface.fillBox(x: x, y: y.rounded(), width: full, height: 1, tint.faded(0.2))
        }
        for edge in edges.dropFirst().dropLast() {
          surface.fillBox(x: (x + edge).rounded(), y: top, width: 1, height: body.height, tint.faded(0.14))
        }
      }
      body.drawing(surface, x, baseline)
    }
    return table.padded(y: lettering.size * 0.25)
  }

  private func figures(widths: [Double]) -> [[Figure]] {
    rows.enumerated().map { row, count in (0..<count).map { cell(row, $0, widths[$0]) } }
  }

  private func widths(of cells: [[Figure]]) -> [Double] {
    (0..<(rows.max() ?? 0)).map { column in cells.map { column < $0.count ? $0[column].width : 0 }.max() ?? 0 }
  }

  /// Narrow columns get all that they want, and the others share what is left.
  private static func shares(of room: Double, among wanted: [Double]) -> [Double] {
    var shares = wanted
    var room = room
    for (rank, column) in wanted.indices.sorted(by: { wanted[$0] < wanted[$1] }).enumerated() {
      shares[column] = max(1, min(wanted[column] + 1, room / Double(wanted.count - rank)))
      room -= shares[column]
    }
    return shares
  }
}
