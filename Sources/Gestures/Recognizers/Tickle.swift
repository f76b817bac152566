/// A sideways wiggle: three changes of direction, each after moving at least `leastTravel`.
package struct Tickle: Recognizer {
  private let leastTravel: Double
  /// Where the present stroke started.
  private var origin: Double = 0
  /// The farthest that the present stroke has got.
  private var farthest: Double = 0
  private var turns: Int = 0

  package init(leastTravel: Double) { self.leastTravel = leastTravel }

  package mutating func step(_ touch: Touch, from state: GestureState) -> GestureState {
    guard touch.isOneFingered else { return .failed }
    let x = touch.translation.x
    let stroke = farthest - origin
    if (x - farthest) * stroke >= 0 {
      farthest = x
    } else if abs(x - farthest) >= 1 {
      // Less than a column back is the tremor of a hand, where the terminal reports pixels.
      if abs(stroke) >= leastTravel { turns += 1 }
      origin = farthest
      farthest = x
    }
    return turns >= 3 ? .ended : .possible
  }
}
