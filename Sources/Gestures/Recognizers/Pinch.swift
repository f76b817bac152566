/// A two-fingered drag away from or towards a centre.
package struct Pinch: Recognizer {
  /// Added to both distances, so that a pinch that starts on the centre does not divide by zero.
  private static let distanceOffset: Double = 12

  private let center: Point
  package private(set) var scale: Double = 1

  package init(center: Point) { self.center = center }

  package mutating func step(_ touch: Touch, from state: GestureState) -> GestureState {
    guard touch.isTwoFingered else { return .failed }
    let start = (touch.start - center).length
    let now = (touch.position - center).length
    scale = (now + Self.distanceOffset) / (start + Self.distanceOffset)
    if state.isActive { return touch.phase == .moved ? .changed : state }
    return abs(now - start) > Touch.slop ? .began : .possible
  }
}
