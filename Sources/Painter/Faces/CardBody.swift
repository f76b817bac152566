import CPango
import Canvas
import PaintJobs

/// A card with nothing on it: rounded, lit from one corner, and over a soft shadow.
struct CardBody: Equatable {
  private static let shadowSteps: Int = 8

  let size: Rect
  let margin: Int
  let paints: CardColors

  var radius: Double { min(Double(margin) * 1.1, Double(size.height) / 7) }

  func surface() -> Surface {
    let surface = Surface(width: size.width + 2 * margin, height: size.height + 2 * margin)
    let (width, height, margin) = (Double(size.width), Double(size.height), Double(margin))
    // A few translucent outlines of decreasing width look like a blur, and cost far less.
    for step in 0..<Self.shadowSteps {
      let reach = margin * 0.72 * Double(Self.shadowSteps - step) / Double(Self.shadowSteps)
      surface.addBox(x: margin + 2, y: margin * 1.28, width: width - 4, height: height - 2, radius: radius)
      surface.stroke(Tint.black.faded((paints.isOnLight ? 0.005 : 0.012) * Double(step + 1)), width: 2 * reach)
    }
    surface.addBox(x: margin, y: margin, width: width, height: height, radius: radius)
    if paints.isFlat {
      surface.use(Tint(paints.card))
    } else {
      let (lit, shaded) = (paints.card.mixed(with: RGB(0xFFE8D0), 0.09), paints.card.mixed(with: RGB(0x300020), 0.13))
      surface.useGradient(
        from: (margin + width * 0.25, 0), to: (margin + width * 0.75, height + 2 * margin),
        [(0, Tint(lit)), (0.45, Tint(paints.card)), (1, Tint(shaded))])
    }
    cairo_fill(surface.cairo)
    return surface
  }
}
