/// What a terminal can do with pixels.
package enum Graphics: Hashable, Sendable {
  /// The terminal has yet to answer the graphics queries.
  case unknown
  case none
  case pixels(Display)

  package struct Display: Hashable, Sendable {
    package var cell: CellSize
    /// Whether a gradient would come out in bands, or cost much to send.
    package var wantsFlatColors: Bool
    package var pace: Pace

    package init(cell: CellSize, wantsFlatColors: Bool = false, pace: Pace = .turns) {
      self.cell = cell
      self.wantsFlatColors = wantsFlatColors
      self.pace = pace
    }
  }

  /// How much motion the terminal keeps up with.
  package enum Pace: Sendable {
    /// The terminal can take a new image in every frame.
    case turns
    /// The terminal can only move an image that it already has.
    case slides
    case stands
  }
}

/// The size of one cell, in pixels.
package struct CellSize: Hashable, Sendable {
  package let width: Int
  package let height: Int

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }

  package func pixels(of cells: Rect) -> Rect {
    Rect(x: cells.x * width, y: cells.y * height, width: cells.width * width, height: cells.height * height)
  }

  /// Returns the cells that a rectangle of pixels touches, leaving out any above or to the left of the screen.
  package func cells(under pixels: Rect) -> Rect {
    let (left, top) = (max(0, pixels.x) / width, max(0, pixels.y) / height)
    return Rect(
      x: left, y: top, width: (pixels.maxX + width - 1) / width - left,
      height: (pixels.maxY + height - 1) / height - top)
  }
}
