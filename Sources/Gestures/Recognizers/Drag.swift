/// A press that moves.
package struct Drag: Recognizer {
  package private(set) var position: Point = .zero
  package private(set) var translation: Point = .zero
  package private(set) var velocity: Point = .zero
  package private(set) var predictedEnd: Point = .zero

  package init() {}

  package mutating func step(_ touch: Touch, from state: GestureState) -> GestureState {
    guard touch.isOneFingered else { return .failed }
    position = touch.position
    translation = touch.translation
    velocity = touch.velocity
    predictedEnd = touch.predictedEnd
    if state.isActive { return touch.phase == .moved ? .changed : state }
    return touch.hasLeftStart ? .began : .possible
  }
}
