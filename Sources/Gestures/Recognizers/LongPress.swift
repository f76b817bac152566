/// A press held in one place. Once it has begun it lasts until the release, wherever the pointer goes.
package struct LongPress: Recognizer {
  private static let duration: Double = 0.5

  package private(set) var deadline: Double?

  package init() {}

  package mutating func step(_ touch: Touch, from state: GestureState) -> GestureState {
    guard state == .possible else { return state }
    guard touch.isOneFingered, !touch.hasLeftStart else { return .failed }
    let due = touch.startTime + Self.duration
    deadline = touch.time < due ? due : nil
    return deadline == nil ? .began : .possible
  }
}
