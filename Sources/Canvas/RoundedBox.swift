/// A rounded rectangle turned about its centre. Lengths are in columns, and a row is two of them.
package struct RoundedBox: Equatable, Sendable {
  package var centerX: Double
  package var centerY: Double
  package var width: Double
  package var height: Double
  package var radius: Double
  /// The rotation, in radians clockwise.
  package var angle: Double = 0

  package init(_ rect: Rect, radius: Double) {
    width = Double(rect.width)
    height = Double(rect.height) * 2
    centerX = Double(rect.x) + width / 2
    centerY = Double(rect.y) * 2 + height / 2
    self.radius = radius
  }

  package func moved(x: Double, y: Double) -> RoundedBox {
    var box = self
    box.centerX += x
    box.centerY += y
    return box
  }

  package func grown(by margin: Double) -> RoundedBox {
    var box = self
    box.width += 2 * margin
    box.height += 2 * margin
    box.radius = max(0, radius + margin)
    return box
  }

  /// The cells of the box when it is not turned.
  package var rect: Rect {
    let columns = width.rounded()
    let rows = (height / 2).rounded()
    let left = (centerX - columns / 2).rounded()
    let top = (centerY / 2 - rows / 2).rounded()
    return Rect(x: Int(left), y: Int(top), width: Int(columns), height: Int(rows))
  }
}
