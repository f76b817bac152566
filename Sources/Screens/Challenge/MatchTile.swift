import Canvas

/// A question or an answer of a match, with its text laid out.
struct MatchTile: Equatable {
  /// How a tile is drawn.
  struct Appearance: Equatable {
    var style: Style
    var isMarked: Bool
  }

  var lines: [TextLine]
  /// The pronunciation, which has a row of its own under `lines`.
  var pronunciation: TextLine?

  /// Whether the tile is drawn half a row higher, to centre text that cannot itself move by half a row.
  var isRaised: Bool = false

  var rowCount: Int { lines.count + (pronunciation == nil ? 0 : 1) }

  /// Returns the cells that the tile touches when it is placed in `frame`.
  func extent(in frame: Rect) -> Rect { isRaised ? frame.row(-1, height: frame.height + 1) : frame }

  func draw(_ appearance: Appearance, in frame: Rect, theme: Theme, on grid: inout Grid) {
    if let fill = appearance.style.background, fill != theme.page {
      grid.fill(RoundedBox(frame, radius: 0).moved(x: 0, y: isRaised ? -1 : 0), with: fill, isCoarse: true)
    }
    let middle = frame.centered(height: rowCount)
    for (row, line) in zip(middle.rows, lines) {
      grid.draw(line, column: line.start(in: frame, .center), row: row) { _ in appearance.style }
    }
    if let pronunciation {
      let plain = Style(appearance.style.foreground, on: appearance.style.background)
      grid.draw(pronunciation, column: pronunciation.start(in: frame, .center), row: middle.maxY - 1) { _ in plain }
    }
    if appearance.isMarked { grid.draw("›", in: middle, .left, appearance.style) }
  }

}
