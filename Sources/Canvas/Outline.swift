import Platform

/// A box prepared for asking where horizontal lines cross it. It is convex, so each line crosses it once at most,
/// and its outline is four arcs joined by four segments: exact, and far cheaper than sampling a distance field.
struct Outline {
  private typealias Spot = (x: Double, y: Double)

  /// The centres of the arcs.
  private let corners: [Spot]
  private let sides: [(from: Spot, to: Spot)]
  private let radius: Double
  let rows: Range<Int>

  init(_ box: RoundedBox) {
    let sine = sin(box.angle)
    let cosine = cos(box.angle)
    func place(_ x: Double, _ y: Double) -> Spot {
      (box.centerX + x * cosine - y * sine, box.centerY + x * sine + y * cosine)
    }
    let outerX = box.width / 2
    let outerY = box.height / 2
    radius = max(0, min(box.radius, outerX, outerY))
    let innerX = outerX - radius
    let innerY = outerY - radius
    corners = [place(-innerX, -innerY), place(-innerX, innerY), place(innerX, -innerY), place(innerX, innerY)]
    sides = [
      (place(-innerX, -outerY), place(innerX, -outerY)),
      (place(-innerX, outerY), place(innerX, outerY)),
      (place(-outerX, -innerY), place(-outerX, innerY)),
      (place(outerX, -innerY), place(outerX, innerY)),
    ]
    let reach = abs(innerX * sine) + abs(innerY * cosine) + radius
    rows = Int(((box.centerY - reach) / 2).rounded(.down))..<Int(((box.centerY + reach) / 2).rounded(.up))
  }

  /// Returns where the horizontal line at `y` enters and leaves the box, in units of 1/`steps` of a column.
  func span(at y: Double, steps: Double) -> Range<Int>? {
    var left = Double.infinity
    var right = -Double.infinity
    for corner in corners where abs(y - corner.y) < radius {
      let half = (radius * radius - (y - corner.y) * (y - corner.y)).squareRoot()
      left = min(left, corner.x - half)
      right = max(right, corner.x + half)
    }
    for (from, to) in sides where (from.y <= y) != (to.y <= y) {
      let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
      left = min(left, x)
      right = max(right, x)
    }
    return left < right ? Self.nearest(left * steps)..<Self.nearest(right * steps) : nil
  }

  /// The columns of a row whose centres are inside.
  func columns(inRow row: Int) -> Range<Int> { span(at: Double(row) * 2 + 1, steps: 1) ?? 0..<0 }

  /// Rounds to the nearest integer. `rounded()` calls the C library on x86-64, which would cost a tenth of a frame.
  private static func nearest(_ value: Double) -> Int { Int(value < 0 ? value - 0.5 : value + 0.5) }
}
