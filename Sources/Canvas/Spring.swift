import Platform

/// A number on its way to a target, as a pure function of time. Retargeting keeps its position and velocity.
package struct Spring: Equatable, Sendable {
  private var origin: Double
  private var initialVelocity: Double = 0
  private var start: Double = 0
  /// The undamped frequency, in radians a second.
  private var frequency: Double = 1
  private var damping: Double = 1
  /// When what is left of the movement is too small to see.
  package private(set) var end: Double = -.infinity
  package private(set) var target: Double

  /// Makes a spring that is at rest at `value`.
  package init(_ value: Double) {
    origin = value
    target = value
  }

  package func value(at time: Double) -> Double { state(at: time).value }

  package func velocity(at time: Double) -> Double { state(at: time).velocity }

  /// Heads for a new target. `duration` is the spring's period, and with no `bounce` it eases out without overshoot.
  /// It counts as arrived once it stays within `precision`.
  package mutating func move(
    to target: Double, at time: Double, velocity: Double? = nil, duration: Double = 0.3, bounce: Double = 0,
    precision: Double = 0.01
  ) {
    let now = state(at: time)
    origin = now.value
    initialVelocity = velocity ?? now.velocity
    start = time
    self.target = target
    guard duration > 0 else {
      self = Spring(target)
      return
    }
    frequency = 2 * .pi / duration
    damping = min(1 - bounce, 0.99)
    let amplitude = hypot(origin - target, sineWeight)
    end = amplitude > precision ? time + log(amplitude / precision) / (damping * frequency) : -.infinity
  }

  private var dampedFrequency: Double { frequency * (1 - damping * damping).squareRoot() }

  private var sineWeight: Double { (initialVelocity + damping * frequency * (origin - target)) / dampedFrequency }

  private func state(at time: Double) -> (value: Double, velocity: Double) {
    guard time < end else { return (target, 0) }
    let elapsed = max(0, time - start)
    let decay = exp(-damping * frequency * elapsed)
    let sine = sin(dampedFrequency * elapsed)
    let cosine = cos(dampedFrequency * elapsed)
    let offset = decay * ((origin - target) * cosine + sineWeight * sine)
    let swing = decay * dampedFrequency * (sineWeight * cosine - (origin - target) * sine)
    return (target + offset, swing - damping * frequency * offset)
  }
}
