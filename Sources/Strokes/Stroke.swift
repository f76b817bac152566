import Gestures
import UnicodeText

/// One line of the pen, as points in the order in which they are drawn. A character fills the square from 0 to 1.
package struct Stroke: Equatable, Sendable {
  /// The points in drawing order. There is always at least one.
  package let points: [Point]

  package init(_ points: [Point]) { self.points = points.isEmpty ? [.zero] : points }

  package var start: Point { points[0] }
  package var end: Point { points[points.count - 1] }
  package var length: Double { zip(points, points.dropFirst()).reduce(0) { $0 + ($1.1 - $1.0).length } }
  package var reversed: Stroke { Stroke(points.reversed()) }

  package func map(_ transform: (Point) -> Point) -> Stroke { Stroke(points.map(transform)) }

  /// Returns the stroke as `count` evenly spaced points.
  package func resampled(to count: Int) -> Stroke {
    let step = length / Double(count - 1)
    var (even, ahead) = ([start], step)
    for (from, to) in zip(points, points.dropFirst()) where from != to {
      let span = (to - from).length
      while ahead <= span, even.count < count - 1 {
        even.append(from + (to - from) * (ahead / span))
        ahead += step
      }
      ahead -= span
    }
    return Stroke(even + repeatElement(end, count: count - even.count))
  }

  /// Returns the start of the stroke, up to `share` of its length.
  package func prefix(share: Double) -> Stroke {
    var (drawn, left) = ([start], length * share)
    for (from, to) in zip(points, points.dropFirst()) where left > 0 {
      let span = (to - from).length
      drawn.append(span <= left ? to : from + (to - from) * (left / span))
      left -= span
    }
    return Stroke(drawn)
  }

  /// Returns a shape that is `share` of the way from this stroke to `other`.
  package func mixed(with other: Stroke, _ share: Double) -> Stroke {
    let count = max(24, other.points.count)
    return Stroke(zip(resampled(to: count).points, other.resampled(to: count).points).map { $0 + ($1 - $0) * share })
  }

  /// Returns the stroke with only the points needed to stay within `tolerance` of its course, by the
  /// Ramer–Douglas–Peucker method.
  package func simplified(within tolerance: Double) -> Stroke {
    let chord = end - start
    let gaps = points.map { point in
      let along = ((point - start).x * chord.x + (point - start).y * chord.y) / max(1e-12, chord.length * chord.length)
      return (point - start - chord * min(1, max(0, along))).length
    }
    guard let widest = gaps.max(), widest > tolerance, let corner = gaps.firstIndex(of: widest) else {
      return Stroke([start, end])
    }
    let halves = [points[...corner], points[corner...]].map { Stroke(Array($0)).simplified(within: tolerance) }
    return Stroke(halves[0].points + halves[1].points.dropFirst())
  }

  /// The stroke with the steps smoothed out that come of a pointer reported in cells. Its ends stay where they are.
  package var smoothed: Stroke {
    guard points.count > 2 else { return self }
    let inner = points.indices.dropFirst().dropLast().map { (points[$0 - 1] + points[$0] + points[$0 + 1]) * (1 / 3) }
    return Stroke([start] + inner + [end])
  }
}

/// A character with its strokes, in their order.
package struct Letter: Equatable, Sendable {
  package let character: Character
  package let strokes: [Stroke]

  package init(_ character: Character, strokes: [Stroke]) { (self.character, self.strokes) = (character, strokes) }

  package var script: Script? { character.unicodeScalars.first?.script }
}
