import Platform

/// A rounded rectangle turned about its centre. Lengths are in columns, and a row is two of them.
package struct RoundedBox: Equatable, Sendable {
  package var centerX: Double
  package var centerY: Double
  package var width: Double
  package var height: Double
  package var radius: Double
  /// Radians, clockwise.
  package var angle: Double = 0

  package init(_ rect: Rect, radius: Double) {
    (width, height) = (Double(rect.width), Double(rect.height) * 2)
    (centerX, centerY) = (Double(rect.x) + width / 2, Double(rect.y) * 2 + height / 2)
    self.radius = radius
  }

  package func moved(x: Double, y: Double) -> RoundedBox {
    var box = self
    (box.centerX, box.centerY) = (centerX + x, centerY + y)
    return box
  }

  package func grown(by margin: Double) -> RoundedBox {
    var box = self
    (box.width, box.height, box.radius) = (width + 2 * margin, height + 2 * margin, max(0, radius + margin))
    return box
  }

  /// The cells of the box when it is not turned.
  package var rect: Rect {
    let (columns, rows) = (width.rounded(), (height / 2).rounded())
    let (left, top) = ((centerX - columns / 2).rounded(), (centerY / 2 - rows / 2).rounded())
    return Rect(x: Int(left), y: Int(top), width: Int(columns), height: Int(rows))
  }
}

/// A box prepared for asking where horizontal lines cross it. It is convex, so each line crosses it once at most,
/// and its outline is four arcs joined by four segments: exact, and far cheaper than sampling a distance field.
struct Outline {
  private typealias Spot = (x: Double, y: Double)

  private var corners: [Spot] = []
  private var sides: [(from: Spot, to: Spot)] = []
  private let radius: Double
  let rows: Range<Int>

  init(_ box: RoundedBox) {
    radius = max(0, min(box.radius, box.width / 2, box.height / 2))
    let (sine, cosine) = (sin(box.angle), cos(box.angle))
    func place(_ x: Double, _ y: Double) -> Spot {
      (box.centerX + x * cosine - y * sine, box.centerY + x * sine + y * cosine)
    }
    let (halfWidth, halfHeight) = (box.width / 2, box.height / 2)
    let (innerX, innerY) = (halfWidth - radius, halfHeight - radius)
    for sign in [-1.0, 1.0] {
      corners += [place(sign * innerX, -innerY), place(sign * innerX, innerY)]
      sides.append((place(-innerX, sign * halfHeight), place(innerX, sign * halfHeight)))
      sides.append((place(sign * halfWidth, -innerY), place(sign * halfWidth, innerY)))
    }
    let reach = abs(innerX * sine) + abs(innerY * cosine) + radius
    rows = Int(((box.centerY - reach) / 2).rounded(.down))..<Int(((box.centerY + reach) / 2).rounded(.up))
  }

  /// Where the line at height `y` enters and leaves.
  func span(at y: Double) -> (left: Double, right: Double)? {
    var (left, right) = (Double.infinity, -Double.infinity)
    for corner in corners where abs(y - corner.y) < radius {
      let half = (radius * radius - (y - corner.y) * (y - corner.y)).squareRoot()
      (left, right) = (min(left, corner.x - half), max(right, corner.x + half))
    }
    for (from, to) in sides where (from.y <= y) != (to.y <= y) {
      let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
      (left, right) = (min(left, x), max(right, x))
    }
    return left < right ? (left, right) : nil
  }

  /// The columns of a row whose centres are inside.
  func columns(inRow row: Int) -> Range<Int> {
    guard let span = span(at: Double(row) * 2 + 1) else { return 0..<0 }
    return Int(span.left.rounded())..<Int(span.right.rounded())
  }
}
