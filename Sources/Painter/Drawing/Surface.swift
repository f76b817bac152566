import CPango
import Canvas

/// A colour that may be see-through.
struct Tint {
  static let black: Tint = Tint(RGB(0))
  static let white: Tint = Tint(RGB(0xFFFFFF))

  let color: RGB
  let alpha: Double

  init(_ color: RGB, alpha: Double = 1) {
    self.color = color
    self.alpha = alpha
  }

  var channels: (red: Double, green: Double, blue: Double) {
    (Double(color.red) / 255, Double(color.green) / 255, Double(color.blue) / 255)
  }

  func faded(_ share: Double) -> Tint { Tint(color, alpha: alpha * share) }
}

/// Pixels that cairo draws on, transparent at first.
final class Surface {
  let width: Int
  let height: Int
  let target: OpaquePointer?
  let cairo: OpaquePointer?

  init(width: Int, height: Int) {
    self.width = max(1, width)
    self.height = max(1, height)
    target = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(clamping: self.width), Int32(clamping: self.height))
    cairo = cairo_create(target)
  }

  deinit {
    cairo_destroy(cairo)
    cairo_surface_destroy(target)
  }

  /// A copy of the pixels, or nil if cairo could not allocate the surface.
  var bitmap: Bitmap? { withPixels { Bitmap(width: width, height: height, pixels: Array($0)) } }

  /// Gives `body` the pixels, row by row. In ARGB32, cairo's rows have no padding.
  func withPixels<Result>(_ body: (UnsafeMutableBufferPointer<UInt32>) -> Result) -> Result? {
    cairo_surface_flush(target)
    defer { cairo_surface_mark_dirty(target) }
    return cairo_image_surface_get_data(target)?.withMemoryRebound(to: UInt32.self, capacity: width * height) {
      body(UnsafeMutableBufferPointer(start: $0, count: width * height))
    }
  }

  func writePNG(to path: String) -> Bool { cairo_surface_write_to_png(target, path) == CAIRO_STATUS_SUCCESS }

  /// Runs `body`, and then restores the transform, the clip and the paint.
  func saving(_ body: () -> Void) {
    cairo_save(cairo)
    body()
    cairo_restore(cairo)
  }

  func use(_ tint: Tint) {
    let (red, green, blue) = tint.channels
    cairo_set_source_rgba(cairo, red, green, blue, tint.alpha)
  }

  /// Sets the paint to a linear gradient. Each stop is a position from 0 to 1 and its tint.
  func useGradient(from start: (x: Double, y: Double), to end: (x: Double, y: Double), _ stops: [(Double, Tint)]) {
    let pattern = cairo_pattern_create_linear(start.x, start.y, end.x, end.y)
    for (share, tint) in stops {
      let (red, green, blue) = tint.channels
      cairo_pattern_add_color_stop_rgba(pattern, share, red, green, blue, tint.alpha)
    }
    cairo_set_source(cairo, pattern)
    cairo_pattern_destroy(pattern)
  }

  func addBox(x: Double, y: Double, width: Double, height: Double, radius: Double = 0) {
    let radius = min(radius, width / 2, height / 2)
    guard radius > 0 else { return cairo_rectangle(cairo, x, y, width, height) }
    let (left, right, top, bottom) = (x + radius, x + width - radius, y + radius, y + height - radius)
    cairo_new_sub_path(cairo)
    for (quarter, corner) in [(right, bottom), (left, bottom), (left, top), (right, top)].enumerated() {
      cairo_arc(cairo, corner.0, corner.1, radius, Double(quarter) * .pi / 2, Double(quarter + 1) * .pi / 2)
    }
    cairo_close_path(cairo)
  }

  func fillBox(x: Double, y: Double, width: Double, height: Double, radius: Double = 0, _ tint: Tint) {
    addBox(x: x, y: y, width: width, height: height, radius: radius)
    fill(tint)
  }

  func fill(_ tint: Tint) {
    use(tint)
    cairo_fill(cairo)
  }

  func stroke(_ tint: Tint, width: Double) {
    use(tint)
    cairo_set_line_width(cairo, width)
    cairo_stroke(cairo)
  }

  func copy(_ other: Surface, x: Double = 0, y: Double = 0) {
    cairo_set_source_surface(cairo, other.target, x, y)
    cairo_paint(cairo)
  }
}
