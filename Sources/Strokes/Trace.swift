import Gestures
import Platform

/// A stroke as a few points at even distances, which can be compared with another's one by one.
struct Trace {
  static let size: Int = 13
  /// How many points apart a heading is measured. Over fewer, the steps between cells would count as turns.
  private static let span: Int = 2
  /// What it costs to run at right angles to the model all along.
  private static let turnCost: Double = 0.25
  /// What it costs to be e times as long or as short.
  private static let lengthCost: Double = 0.05

  let points: [Point]
  private let center: Point
  let length: Double

  init(_ stroke: Stroke) { self.init(even: stroke.resampled(to: Self.size).points) }

  init(even points: [Point]) {
    self.points = points
    center = points.reduce(.zero, +) * (1 / Double(points.count))
    length = Stroke(points).length
  }

  var reversed: Trace { Trace(even: points.reversed()) }

  /// Returns how much this trace differs from the model in place, shape, heading and length, in sides of the square.
  func cost(as model: Trace, grain: Double) -> Double {
    let offset = center - model.center
    let gaps = zip(points, model.points).map { $0 - $1 }
    let distance = gaps.reduce(0) { $0 + $1.length + ($1 - offset).length } / Double(Self.size)
    // A stroke that fits in one cell shows no heading.
    let trust = (model.length / grain - 0.5).clamped(to: 0...1)
    let stretch = abs(log((length + 2 * grain) / (model.length + 2 * grain)))
    return distance + Self.turnCost * trust * turn(from: model) + Self.lengthCost * stretch
  }

  /// Returns the mean difference in heading: from 0, where the two always run the same way, to 2, where they always run
  /// against each other.
  private func turn(from model: Trace) -> Double {
    let turns = (Self.span..<Self.size).map { end in
      let (own, wanted) = (points[end] - points[end - Self.span], model.points[end] - model.points[end - Self.span])
      let lengths = own.length * wanted.length
      return lengths > 0 ? 1 - (own.x * wanted.x + own.y * wanted.y) / lengths : 0.5
    }
    return turns.reduce(0, +) / Double(turns.count)
  }
}
