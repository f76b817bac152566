import Platform

/// A position or a displacement, in columns. A row counts as two columns, so distances are as they look.
package struct Point: Equatable, Sendable {
  package var x: Double
  package var y: Double

  package static let zero: Point = Point(x: 0, y: 0)

  package init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  /// The centre of a cell.
  package init(column: Int, row: Int) {
    self.init(x: Double(column) + 0.5, y: Double(row) * 2 + 1)
  }

  package var column: Int { Int(x.rounded(.down)) }
  package var row: Int { Int((y / 2).rounded(.down)) }
  package var length: Double { hypot(x, y) }
  package var angle: Double { atan2(y, x) }

  package static func + (a: Point, b: Point) -> Point { Point(x: a.x + b.x, y: a.y + b.y) }
  package static func - (a: Point, b: Point) -> Point { Point(x: a.x - b.x, y: a.y - b.y) }
  package static func * (point: Point, factor: Double) -> Point { Point(x: point.x * factor, y: point.y * factor) }
}
