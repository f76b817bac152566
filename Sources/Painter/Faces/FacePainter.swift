import CPango
import Canvas
import PaintJobs
import Platform

/// Draws a side of a card: its body, its content as far as that is scrolled into sight, its badge and its grades.
final class FacePainter {
  private static let keptBodies: Int = 2

  private let fonts: Fonts
  private let pictures: PictureStore
  private var bodies: [(body: CardBody, surface: Surface)] = []
  /// The last layout that overflowed, kept so that scrolling does not lay the face out again.
  private var last: (face: Face, layout: FaceLayout)?

  init(fonts: Fonts, pictures: PictureStore) {
    self.fonts = fonts
    self.pictures = pictures
  }

  func paint(_ face: Face) throws -> Painting {
    let layout = try layout(of: face)
    let surface = Surface(width: face.size.width + 2 * face.margin, height: face.size.height + 2 * face.margin)
    surface.copy(body(of: face))
    cairo_translate(surface.cairo, Double(face.margin), Double(face.margin))
    drawSheet(of: face, in: layout.frame, on: surface)
    let offset = layout.offset(at: face.scroll)
    if layout.overflow > 0 {
      drawScrolled(layout, by: offset, of: face, on: surface)
    } else {
      layout.draw(on: surface, offset: 0)
    }
    if offset == 0 || layout.frame.sheet != nil { drawBadge(of: face, beside: layout, on: surface) }
    drawGrades(of: face, on: surface)
    var painting = Painting(surface.bitmap, trouble: layout.trouble)
    (painting.scrolls, painting.pictureInView) = (layout.scrolls, layout.pictureInView(offset: offset))
    return painting
  }

  func stamp(_ text: String, _ paints: CardColors, height: Int) -> Bitmap? {
    let height = Double(height)
    let tint = Tint(paints.card.mixed(with: RGB(0), 0.08))
    let label = Typesetter(fonts: fonts).label(
      text, Lettering(size: height * 0.5, tint: tint, style: .bold))
    let surface = Surface(width: Int(label.width + height), height: Int(height))
    surface.fillBox(x: 0, y: 0, width: Double(surface.width), height: height, radius: height, Tint(paints.ink))
    label.drawing(surface, (height / 2).rounded(), (height * 0.68).rounded())
    return surface.bitmap
  }

  private func layout(of face: Face) throws -> FaceLayout {
    var unscrolled = face
    unscrolled.scroll = 0
    if let last, last.face == unscrolled, face.scroll != 0 { return last.layout }
    last = nil
    fonts.use(language: face.language)
    let layout = try FaceLayout(face, fonts: fonts, pictures: pictures)
    if layout.overflow > 0 { last = (unscrolled, layout) }
    return layout
  }

  private func body(of face: Face) -> Surface {
    let body = CardBody(size: face.size, margin: face.margin, paints: face.paints)
    let surface = bodies.first { $0.body == body }?.surface ?? body.surface()
    bodies = bodies.filter { $0.body != body }.suffix(Self.keptBodies - 1) + [(body, surface)]
    return surface
  }

  private func drawSheet(of face: Face, in frame: FaceFrame, on surface: Surface) {
    guard let (inset, bottom) = frame.sheet else { return }
    let radius = CardBody(size: face.size, margin: face.margin, paints: face.paints).radius - inset
    surface.fillBox(
      x: inset, y: inset, width: Double(face.size.width) - 2 * inset, height: bottom - inset, radius: radius,
      Tint(face.palette.ground))
  }

  /// Draws overflowing content with a scroll bar, fading it out at each edge beyond which there is more.
  private func drawScrolled(_ layout: FaceLayout, by offset: Double, of face: Face, on surface: Surface) {
    let (unit, width) = (Double(face.unit), Double(face.size.width))
    let window = layout.frame.window
    let (top, bottom) = layout.frame.sheet ?? (unit * 0.2, window.upperBound + unit * 0.3)
    let fade = min(0.3, unit * 0.75 / (bottom - top))
    surface.saving {
      surface.addBox(x: 0, y: top, width: width, height: bottom - top)
      cairo_clip(surface.cairo)
      cairo_push_group(surface.cairo)
      layout.draw(on: surface, offset: offset)
      cairo_set_operator(surface.cairo, CAIRO_OPERATOR_DEST_IN)
      let (above, below) = (Tint.black.faded(offset > 0 ? 0 : 1), Tint.black.faded(offset < layout.overflow ? 0 : 1))
      surface.useGradient(
        from: (0, top), to: (0, bottom), [(0, above), (fade, .black), (1 - fade, .black), (1, below)])
      cairo_paint(surface.cairo)
      cairo_pop_group_to_source(surface.cairo)
      cairo_paint(surface.cairo)
    }
    let (ink, track) = (Tint(face.palette.ink, alpha: face.layout == .card ? 1 : 0.6), layout.frame.room - unit * 0.4)
    let thumb = max(unit / 2, track * track / (track + layout.overflow))
    let (x, y, bar) = (
      width - (layout.frame.sheet?.inset ?? 0) - unit * 0.45, window.lowerBound + unit * 0.3, unit * 0.2
    )
    surface.fillBox(x: x, y: y, width: bar, height: track, radius: bar, ink.faded(0.18))
    surface.fillBox(
      x: x, y: y + (track - thumb) * offset / layout.overflow, width: bar, height: thumb, radius: bar, ink.faded(0.8))
  }

  private func label(_ text: String, of face: Face, size: Double, alpha: Double, isBold: Bool) -> Figure {
    let tint = Tint(face.paints.ink, alpha: alpha)
    let lettering = Lettering(size: size * Double(face.unit), tint: tint, style: isBold ? .bold : [])
    return Typesetter(fonts: fonts).label(text, lettering)
  }

  /// Draws the badge, unless it would overlap the content or, below a sheet, the grades.
  private func drawBadge(of face: Face, beside layout: FaceLayout, on surface: Surface) {
    guard !face.badge.isEmpty else { return }
    let unit = Double(face.unit)
    let text = label(face.badge, of: face, size: 0.54, alpha: 1, isBold: true)
    let (corner, width) = (unit * 0.75, text.width + unit)
    let top = layout.frame.sheet.map { $0.bottom + unit * 0.55 } ?? corner
    let hasRoom =
      layout.frame.sheet == nil
      ? layout.leavesCorner(width: corner + width + unit / 4, height: corner + unit)
      : face.hasFooter && 2 * (corner + width) < Double(face.size.width - face.gradesWidth)
    guard hasRoom else { return }
    surface.fillBox(x: corner, y: top, width: width, height: unit, radius: unit, Tint(face.paints.ink, alpha: 0.2))
    text.drawing(surface, (corner + unit / 2).rounded(), (top + unit * 0.69).rounded())
  }

  private func drawGrades(of face: Face, on surface: Surface) {
    let (unit, bottom) = (Double(face.unit), Double(face.size.height))
    for (span, lines) in zip(Face.spans(of: face.grades.map { $0.first ?? "" }, in: face.gradesWidth), face.grades) {
      let center = Double(face.size.width - face.gradesWidth + span.lowerBound + span.upperBound) / 2
      for (row, line) in lines.enumerated() {
        let figure = label(line, of: face, size: row == 0 ? 0.56 : 0.66, alpha: row == 0 ? 0.8 : 1, isBold: row > 0)
          .shrunk(toWidth: Double(span.count))
        figure.drawing(
          surface, (center - figure.width / 2).rounded(), (bottom - unit * (row == 0 ? 1.35 : 0.55)).rounded())
      }
    }
  }
}
