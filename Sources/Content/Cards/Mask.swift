import Platform

/// A shape over a picture, for image occlusion.
package struct Mask: Hashable, Sendable {
  /// A place in a picture, in fractions of its width and height.
  package struct Point: Hashable, Sendable {
    package var x: Double
    package var y: Double

    package init(x: Double, y: Double) {
      self.x = x
      self.y = y
    }
  }

  /// The index stores the raw values of `Shape` and `State`.
  package enum Shape: Int, Sendable { case rectangle, ellipse, polygon, label }

  package enum State: Int, Sendable {
    /// The mask hides what the card asks for.
    case asked
    /// The mask hides something that the card does not ask for.
    case covering
    /// Only the mask's outline is drawn, round the answer.
    case revealed
  }

  private static let ellipseCorners: Int = 48

  package var shape: Shape
  package var state: State
  /// A polygon's corners, a label's place, or the opposite corners of the box round any other shape.
  package var points: [Point]
  /// The clockwise rotation about the top left corner of the mask's box, in whole turns.
  package var turns: Double = 0
  /// The colour that the author chose, if any, as 0xRRGGBB.
  package var fill: UInt32?
  package var label: String = ""

  package init(_ shape: Shape, state: State, points: [Point]) {
    self.shape = shape
    self.state = state
    self.points = points
  }

  /// The colour to draw the mask in, as 0xRRGGBB. The defaults are Anki's.
  package var color: UInt32 { state == .covering ? fill ?? 0xFFEBA2 : 0xFF8E8E }

  /// Returns the mask's corners in a picture of this size, in that picture's units. A label has none.
  package func outline(width: Double, height: Double) -> [Point] {
    let scaled = points.map { Point(x: $0.x * width, y: $0.y * height) }
    guard let left = scaled.map(\.x).min(), let top = scaled.map(\.y).min(), let last = scaled.last else { return [] }
    let corners: [Point]
    switch shape {
    case .label: corners = []
    case .polygon: corners = scaled
    case .rectangle: corners = [scaled[0], Point(x: last.x, y: scaled[0].y), last, Point(x: scaled[0].x, y: last.y)]
    case .ellipse:
      corners = (0..<Self.ellipseCorners).map { corner in
        let angle = 2 * Double.pi * Double(corner) / Double(Self.ellipseCorners)
        return Point(x: left + (last.x - left) * (1 + cos(angle)) / 2, y: top + (last.y - top) * (1 + sin(angle)) / 2)
      }
    }
    let (sine, cosine) = (sin(2 * .pi * turns), cos(2 * .pi * turns))
    return corners.map { corner in
      let (x, y) = (corner.x - left, corner.y - top)
      return Point(x: left + x * cosine - y * sine, y: top + x * sine + y * cosine)
    }
  }
}
