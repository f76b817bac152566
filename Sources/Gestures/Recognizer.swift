package enum GestureState: Sendable {
  case possible, began, changed, ended, failed, cancelled

  /// Whether this is a verdict, after which nothing more is heard until the next press.
  package var isFinal: Bool { self == .ended || self == .failed || self == .cancelled }
  package var isActive: Bool { self == .began || self == .changed }
  /// Whether the gesture is happening or has happened.
  package var isRecognized: Bool { isActive || self == .ended }
}

/// A state machine over one press. Conforming to this is all that a custom gesture takes.
package protocol Recognizer {
  /// The state that follows `state`, now that the press has become `touch`.
  mutating func step(_ touch: Touch, from state: GestureState) -> GestureState
  /// When to be stepped even if the pointer stays still.
  var deadline: Double? { get }
}

extension Recognizer {
  package var deadline: Double? { nil }

  /// A gesture that tells `handler` of every change of state.
  package func onChange<Action>(_ handler: @escaping (GestureState, Self) -> Action?) -> any Gesture<Action> {
    Attached(recognizer: self, handler: handler)
  }

  package func onEnded<Action>(_ action: Action) -> any Gesture<Action> {
    onChange { state, _ in state == .ended ? action : nil }
  }
}

/// Recognisers with their actions, alone or composed. A gesture is a value that lasts for one press.
package protocol Gesture<Action> {
  associatedtype Action

  var state: GestureState { get }
  var deadline: Double? { get }
  mutating func receive(_ touch: Touch) -> [Action]
  /// Forces a verdict on whatever has none: cancelled if it had begun, otherwise failed.
  mutating func cancel() -> [Action]
}

/// Holds a recogniser to the rules: exactly one verdict, by the release at the latest.
private struct Attached<Base: Recognizer, Action>: Gesture {
  var recognizer: Base
  let handler: (GestureState, Base) -> Action?
  var state: GestureState = .possible

  var deadline: Double? { state.isFinal ? nil : recognizer.deadline }

  mutating func receive(_ touch: Touch) -> [Action] {
    guard !state.isFinal else { return [] }
    var next = recognizer.step(touch, from: state)
    if touch.phase == .released, !next.isFinal { next = next.isActive ? .ended : .failed }
    if next == .failed, state.isActive { next = .cancelled }
    guard next != state || (next == .changed && touch.phase == .moved) else { return [] }
    return enter(next)
  }

  mutating func cancel() -> [Action] {
    state.isFinal ? [] : enter(state.isActive ? .cancelled : .failed)
  }

  private mutating func enter(_ next: GestureState) -> [Action] {
    state = next
    return handler(next, recognizer).map { [$0] } ?? []
  }
}
