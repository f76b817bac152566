/// A state machine over one press. Conforming to this is all that a custom gesture takes.
package protocol Recognizer {
  /// The state that follows `state`, now that the press has become `touch`.
  mutating func step(_ touch: Touch, from state: GestureState) -> GestureState
  /// When `step` should be called even if the pointer stays still.
  var deadline: Double? { get }
}

extension Recognizer {
  package var deadline: Double? { nil }

  /// A gesture that tells `handler` of every change of state.
  package func onChange<Action>(_ handler: @escaping (GestureState, Self) -> Action?) -> any Gesture<Action> {
    HandledRecognizer(recognizer: self, handler: handler)
  }

  package func onEnded<Action>(_ action: Action) -> any Gesture<Action> {
    onChange { state, _ in state == .ended ? action : nil }
  }
}

/// A recogniser with its handler. It ensures that exactly one final state is reached, by the release at the latest.
private struct HandledRecognizer<Base: Recognizer, Action>: Gesture {
  var recognizer: Base
  let handler: (GestureState, Base) -> Action?
  var state: GestureState = .possible

  var deadline: Double? { state.isFinal ? nil : recognizer.deadline }

  mutating func receive(_ touch: Touch) -> [Action] {
    guard !state.isFinal else { return [] }
    var next = recognizer.step(touch, from: state)
    if touch.phase == .released, !next.isFinal { next = next.isActive ? .ended : .failed }
    if next == .failed, state.isActive { next = .cancelled }
    let hasMovedAgain = next == .changed && touch.phase == .moved
    guard next != state || hasMovedAgain else { return [] }
    return enter(next)
  }

  mutating func cancel() -> [Action] {
    guard !state.isFinal else { return [] }
    return enter(state.isActive ? .cancelled : .failed)
  }

  private mutating func enter(_ next: GestureState) -> [Action] {
    state = next
    return handler(next, recognizer).map { [$0] } ?? []
  }
}
