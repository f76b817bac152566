import Canvas

/// Draws the painter's bitmaps in cells, a row at a time.
extension Grid {
  /// Shading characters from light to dark, for a terminal without colours.
  private static let shades: [Unicode.Scalar] = [" ", "░", "▒", "▓", "█"]
  /// Block characters, indexed by inked quarters. From the lowest bit: upper left, upper right, lower left, lower
  /// right.
  private static let quarters: [Unicode.Scalar] = Array(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟".unicodeScalars)

  /// Draws one row of a picture, with two pixels to a cell, one above the other.
  mutating func draw(picture: Bitmap, row: Int, at place: Rect, on surface: Color, theme: Theme) {
    guard row * 2 + 1 < picture.height else { return }
    for column in 0..<min(picture.width, place.width) {
      let pixels = [picture[column, row * 2], picture[column, row * 2 + 1]]
      guard pixels != [0, 0] else { continue }
      let (upper, lower) = (
        pixels[0] == 0 ? surface : theme.pixel(RGB(pixels[0])), pixels[1] == 0 ? surface : theme.pixel(RGB(pixels[1]))
      )
      var cell = upper == lower ? Cell(on: upper) : Cell(Glyph("▀"), upper, on: lower)
      if theme.depth == .none {
        cell = Cell(Glyph(Self.shades[Int((1 - RGB(pixels.max() ?? 0).luma) * 4.99)]), .paper, on: .ink)
      }
      put(cell, column: place.x + column, row: place.y)
    }
  }

  /// Draws one row of large characters, with four pixels to a cell, or two where the font has only half blocks. Only
  /// cells whose background is `surface` are drawn on.
  mutating func draw(glyphs: Bitmap, row: Int, at place: Rect, in ink: Color, on surface: Color, isCoarse: Bool) {
    guard row * 2 + 1 < glyphs.height, clip.rows.contains(place.y) else { return }
    for column in (0..<glyphs.width / 2).clamped(to: clip.x - place.x..<clip.maxX - place.x) {
      let (x, y) = (column * 2, row * 2)
      var inked = Int(glyphs[x, y] & 1 | glyphs[x + 1, y] & 2 | glyphs[x, y + 1] & 4 | glyphs[x + 1, y + 1] & 8)
      if isCoarse { inked = (inked & 3 == 0 ? 0 : 3) | (inked & 12 == 0 ? 0 : 12) }
      guard inked != 0, self[place.x + column, place.y].background == surface else { continue }
      // In xterm a block does not reach the top of its cell, so ink along the top is drawn as background.
      let cell =
        inked & 3 == 3
        ? Cell(Glyph(Self.quarters[15 - inked]), surface, on: ink) : Cell(Glyph(Self.quarters[inked]), ink, on: surface)
      put(cell, column: place.x + column, row: place.y)
    }
  }
}
