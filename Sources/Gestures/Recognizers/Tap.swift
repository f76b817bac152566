/// A press and release in one place.
package struct Tap: Recognizer {
  package private(set) var position: Point = .zero

  package init() {}

  package mutating func step(_ touch: Touch, from state: GestureState) -> GestureState {
    position = touch.start
    guard touch.isOneFingered, !touch.hasLeftStart else { return .failed }
    return touch.phase == .released ? .ended : .possible
  }
}
