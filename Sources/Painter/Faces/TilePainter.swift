import Canvas
import Content
import PaintJobs

/// Draws a tile: a card's body, with its few lines as large as fit.
struct TilePainter {
  let fonts: Fonts

  func bitmap(of tile: Tile) throws -> Bitmap? {
    fonts.use(language: tile.language)
    let typesetter = Typesetter(fonts: fonts)
    let (width, height) = (Double(tile.size.width), Double(tile.size.height))
    let rows = Double(tile.lines.count) + (tile.caption.isEmpty ? 0 : 0.7)
    let size = (height / max(rows * 1.55, 1.55 + height / 90)).rounded()
    let ink = Tint(tile.paints.ink)
    var lines = tile.lines.map { typesetter.label($0, Lettering(size: size, tint: ink, style: .bold)) }
    if !tile.caption.isEmpty {
      lines.append(
        typesetter.label(tile.caption, Lettering(size: size * (height > 90 ? 0.55 : 0.72), tint: ink.faded(0.88))))
    }
    guard !typesetter.hasUnknownGlyphs else { throw PaintError.missingGlyphs }
    let text = Figure.column(lines.map { ($0, 0.5) }, gap: -size * 0.12).shrunk(toWidth: width - min(height, width / 6))
    let surface = CardBody(size: tile.size, margin: tile.margin, paints: tile.paints).surface()
    text.draw(
      on: surface, centerX: Double(tile.margin) + width / 2, top: Double(tile.margin) + (height - text.height) / 2)
    return surface.bitmap
  }
}
