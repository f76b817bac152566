import CPango
import Canvas
import Content
import Platform
import UnicodeText

/// Cards' pictures as figures, with their masks on. The last few photos are kept decoded, since each side needs them.
final class PictureStore {
  private static let keptFiles: Int = 2
  private static let darkGround: Tint = Tint(RGB(0x24262E))
  private static let maskEdge: Tint = Tint(RGB(0x212121))

  private var kept: [(key: String, file: PictureFile)] = []
  /// Sets a mask's label at a size.
  private let label: (String, Double) -> Figure

  init(label: @escaping (String, Double) -> Figure) { self.label = label }

  /// Returns the picture with its masks, as large as fits. `greatestScale` keeps an icon from turning into a blur, and
  /// applies to a vector drawing only if `limitsVectorScale`.
  func figure(
    of picture: Picture, width: Double, height: Double, greatestScale: Double, limitsVectorScale: Bool = false,
    radius: Double = 0
  ) throws -> Figure {
    let file = try file(at: picture.path, fitting: (max(1, width), max(1, height)))
    let (across, down) = (Double(file.natural.width), Double(file.natural.height))
    let scale = min(width / across, height / down, file.isVector && !limitsVectorScale ? .infinity : greatestScale)
    let image = try file.surface(
      width: max(1, Int((across * scale).rounded())), height: max(1, Int((down * scale).rounded())))
    let size = (width: Double(image.width), height: Double(image.height))
    let ground = Self.ground(for: image)
    return Figure(width: size.width, ascent: size.height) { [label] surface, x, baseline in
      surface.saving {
        cairo_translate(surface.cairo, x, baseline - size.height)
        surface.addBox(x: 0, y: 0, width: size.width, height: size.height, radius: radius)
        cairo_clip(surface.cairo)
        surface.fillBox(x: 0, y: 0, width: size.width, height: size.height, ground)
        surface.copy(image)
        Self.draw(picture.masks, on: surface, size: size, label: label)
      }
    }
  }

  /// Returns a diagram's natural height in pixels, or nil for a photo. A diagram is a picture of which one colour
  /// covers much.
  func heightOfDiagram(_ picture: Picture) -> Double? {
    guard let file = try? file(at: picture.path, fitting: (64, 64)) else { return nil }
    let counts = (try? file.surface(width: 48, height: 48))?.withPixels {
      Dictionary($0.map { ($0 & 0xE0E0_E0E0, 1) }, uniquingKeysWith: +)
    }
    return counts?.values.max() ?? 0 > 48 * 48 * 2 / 5 ? Double(file.natural.height) : nil
  }

  private func file(at path: String, fitting size: (Double, Double)) throws -> PictureFile {
    let key = path + Files.status(of: path).stamp
    if let known = kept.first(where: { $0.key == key }) { return known.file }
    let file = try PictureFile(path: path, fitting: size)
    if !file.isVector { kept = kept.suffix(Self.keptFiles - 1) + [(key, file)] }
    return file
  }

  /// Returns the colour to put behind a picture: white, as on the page that it was made for, or dark if it is mostly
  /// transparent and all of its lines are light.
  private static func ground(for image: Surface) -> Tint {
    let isLight = image.withPixels { pixels in
      let sample = stride(from: 0, to: pixels.count, by: max(1, pixels.count / 20_000) | 1).map { pixels[$0] }
      // Pixels are weighted by their alpha, since a thin line in a small picture is only faint.
      let inked = sample.reduce(0) { $0 + Int($1 >> 24) }
      let dark = sample.filter { RGB($0).luma * 255 < 0.7 * Double($0 >> 24) }.reduce(0) { $0 + Int($1 >> 24) }
      return inked > 0 && inked < sample.count * 128 && dark * 50 < inked
    }
    return isLight == true ? darkGround : .white
  }

  private static func draw(
    _ masks: [Mask], on surface: Surface, size: (width: Double, height: Double), label: (String, Double) -> Figure
  ) {
    let side = max(size.width, size.height)
    // The mask being asked is drawn last, so that no other mask hides it.
    for mask in masks.filter({ $0.state == .covering }) + masks.filter({ $0.state != .covering }) {
      if mask.shape == .label, let place = mask.points.first, size.height >= 100 {
        let figure = label(mask.label, size.height / 22).padded(x: 3).withBackground(Tint.white.faded(0.85), radius: 3)
        figure.draw(on: surface, left: place.x * size.width, top: place.y * size.height)
      }
      let corners = mask.outline(width: size.width, height: size.height)
      guard corners.allSatisfy({ abs($0.x) < 1e6 && abs($0.y) < 1e6 }) else { continue }
      for corner in corners { cairo_line_to(surface.cairo, corner.x, corner.y) }
      cairo_close_path(surface.cairo)
      guard mask.state != .revealed else {
        surface.stroke(Tint(RGB(0xF0443E)), width: max(1, side / 200))
        continue
      }
      surface.use(Tint(RGB(mask.color)))
      cairo_fill_preserve(surface.cairo)
      // The edge also covers the pixels that the shape only touches, which may hold part of the answer.
      surface.stroke(side < 200 ? Tint(RGB(mask.color)) : maskEdge, width: 1.2)
    }
  }
}
