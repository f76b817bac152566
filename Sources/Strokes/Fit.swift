import Gestures
import Platform

/// A shift and a scale for each axis, which bring the strokes so far nearest to their models.
struct Fit {
  /// How strongly the shift and the scale are held to no change, in strokes and in their squared spread.
  private static let stiffness: (shift: Double, scale: Double) = (0.25, 0.1)

  private let axes: (x: (Double) -> Double, y: (Double) -> Double)

  /// Fits the written strokes to their models. `fading` is each stroke's weight relative to the one after it.
  init(_ written: [Trace], to models: [Trace], fading: Double) {
    let pairs = written.indices.flatMap { index in
      let weight = pow(fading, Double(written.count - 1 - index)) / Double(Trace.size)
      return zip(written[index].points, models[index].points).map { (from: $0, to: $1, weight: weight) }
    }
    axes = (
      Self.line(through: pairs.map { ($0.from.x, $0.to.x, $0.weight) }),
      Self.line(through: pairs.map { ($0.from.y, $0.to.y, $0.weight) })
    )
  }

  func applied(to trace: Trace) -> Trace { Trace(even: trace.points.map { Point(x: axes.x($0.x), y: axes.y($0.y)) }) }

  /// Returns the linear map from `from` to `to` by weighted least squares, held towards no change by `stiffness`.
  private static func line(through pairs: [(from: Double, to: Double, weight: Double)]) -> (Double) -> Double {
    guard !pairs.isEmpty else { return { $0 } }
    func sum(_ term: (_ from: Double, _ to: Double) -> Double) -> Double {
      pairs.reduce(0) { $0 + term($1.from, $1.to) * $1.weight }
    }
    let weight = sum { _, _ in 1 }
    let (from, to) = (sum { from, _ in from } / weight, sum { _, to in to } / weight)
    let (spread, shared) = (sum { own, _ in (own - from) * (own - from) }, sum { ($0 - from) * ($1 - to) })
    let scale = (shared + stiffness.scale) / (spread + stiffness.scale)
    let shift = (to - from) * weight / (weight + stiffness.shift)
    return { from + shift + ($0 - from) * scale }
  }
}
