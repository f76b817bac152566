import Platform

/// Pixels to draw on with a round pen. Ink must follow the pointer in the same frame, so it cannot wait for the
/// painter.
package struct Raster {
  package typealias Place = (x: Double, y: Double)

  private let area: Rect
  private var pixels: [UInt32]

  /// Makes a transparent raster. Places are given in the same coordinates as `area`.
  package init(_ area: Rect) { (self.area, pixels) = (area, Array(repeating: 0, count: area.width * area.height)) }

  package var bitmap: Bitmap { Bitmap(width: area.width, height: area.height, pixels: pixels) }

  /// The pixels that a line of this radius can touch.
  package static func bounds(of line: [Place], radius: Double) -> Rect {
    let (xs, ys) = (line.map(\.x), line.map(\.y))
    let (left, top) = (
      Int(((xs.min() ?? 0) - radius - 1).rounded(.down)), Int(((ys.min() ?? 0) - radius - 1).rounded(.down))
    )
    return Rect(
      x: left, y: top, width: Int((xs.max() ?? 0) + radius + 2) - left, height: Int((ys.max() ?? 0) + radius + 2) - top)
  }

  /// Fills the whole raster with a colour, except for its rounded corners.
  package mutating func fill(with color: RGB, cornerRadius radius: Int) {
    let solid = Channels(0xFF00_0000 | color.hex)
    pixels = Array(repeating: solid.pixel, count: pixels.count)
    let corner = 0..<min(radius, area.width / 2, area.height / 2)
    for y in corner {
      for x in corner {
        let distance = hypot(Double(corner.count - x) - 0.5, Double(corner.count - y) - 0.5)
        let pixel = solid.scaled(by: UInt64((Double(corner.count) + 0.5 - distance).clamped(to: 0...1) * 256)).pixel
        for row in [y, area.height - 1 - y] {
          (pixels[row * area.width + x], pixels[(row + 1) * area.width - 1 - x]) = (pixel, pixel)
        }
      }
    }
  }

  /// Draws a line through the places with a round pen. The line is no darker where it crosses itself.
  package mutating func draw(_ line: [Place], radius: Double, in color: RGB, opacity: Double = 1) {
    let box = Self.bounds(of: line, radius: radius).intersection(area)
    guard let first = line.first, !box.isEmpty else { return }
    var coverage = [UInt8](repeating: 0, count: box.width * box.height)
    for (from, to) in zip([first] + line, line) { Self.cover(from, to, radius: radius, in: box, on: &coverage) }
    let (solid, strength) = (Channels(0xFF00_0000 | color.hex), UInt64(opacity.clamped(to: 0...1) * 256))
    pixels.withUnsafeMutableBufferPointer { [area] pixels in
      for y in 0..<box.height {
        let (source, target) = (y * box.width, (box.y + y - area.y) * area.width + box.x - area.x)
        for x in 0..<box.width where coverage[source &+ x] != 0 {
          let weight = ((UInt64(coverage[source &+ x]) &+ 1) &* strength) >> 8
          pixels[target &+ x] = Channels(pixels[target &+ x]).mixed(with: solid, weight).pixel
        }
      }
    }
  }

  private static func cover(_ from: Place, _ to: Place, radius: Double, in box: Rect, on coverage: inout [UInt8]) {
    let (dx, dy) = (to.x - from.x, to.y - from.y)
    let (inverse, reach) = (1 / max(1e-9, dx * dx + dy * dy), radius + 0.5)
    let near = bounds(of: [from, to], radius: radius).intersection(box)
    coverage.withUnsafeMutableBufferPointer { coverage in
      for row in near.rows {
        let (y, start) = (Double(row) + 0.5 - from.y, (row - box.y) * box.width - box.x)
        for column in near.columns where coverage[start &+ column] != 255 {
          let x = Double(column) + 0.5 - from.x
          let along = min(1, max(0, (x * dx + y * dy) * inverse))
          let squared = (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy)
          guard squared < reach * reach else { continue }
          let own = UInt8(min(1, reach - squared.squareRoot()) * 255)
          coverage[start &+ column] = max(coverage[start &+ column], own)
        }
      }
    }
  }
}
