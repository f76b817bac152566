/// Estimates velocity by a straight-line fit over the last tenth of a second.
struct VelocityTracker {
  private static let window: Double = 0.1
  /// Seconds of silence after which the pointer counts as stopped. A terminal reports only cell changes, so a slow
  /// pointer is silent for a while.
  private static let stoppedAfter: Double = 0.09
  /// The least seconds that the samples must span. Events that are read together share a time, and say nothing about
  /// speed.
  private static let shortestSpan: Double = 0.012

  private var samples: [(time: Double, position: Point)] = []

  mutating func add(_ position: Point, at time: Double) {
    samples.removeAll { time - $0.time > Self.window || $0.time == time }
    samples.append((time, position))
  }

  func velocity(at time: Double) -> Point {
    guard let first = samples.first, let last = samples.last else { return .zero }
    let isMoving = time - last.time < Self.stoppedAfter
    guard isMoving, last.time - first.time >= Self.shortestSpan else { return .zero }
    let meanTime = samples.reduce(0) { $0 + ($1.time - first.time) } / Double(samples.count)
    var covariance = Point.zero
    var variance = 0.0
    for sample in samples {
      let offset = sample.time - first.time - meanTime
      covariance = covariance + (sample.position - first.position) * offset
      variance += offset * offset
    }
    return covariance * (1 / variance)
  }
}
