/// Feeds one press at a time to the gesture that it captured, and forgets both when the press is over.
package struct PressTracker<Action> {
  private struct Press {
    var touch: Touch
    var gesture: any Gesture<Action>
    var velocity: VelocityTracker = VelocityTracker()
    var deadline: Double?
  }

  private var press: Press?

  package init() {}

  package var deadline: Double? { press?.deadline }

  /// Starts a press. Any press that is still down is cancelled first, since its release must have been lost.
  package mutating func begin(_ event: PointerEvent, capturing gesture: any Gesture<Action>) -> [Action] {
    let lost = cancel()
    press = Press(touch: Touch(event), gesture: gesture)
    press?.velocity.add(event.position, at: event.time)
    return lost + send(.pressed, at: event.time)
  }

  /// Takes a move or a release.
  package mutating func follow(_ event: PointerEvent) -> [Action] {
    guard let touch = press?.touch, event.button == touch.button else { return [] }
    var actions = advance(to: event.time)
    if event.position != touch.position {
      press?.velocity.add(event.position, at: event.time)
      press?.touch.position = event.position
      actions += send(.moved, at: event.time)
    }
    if event.phase == .release {
      actions += send(.released, at: event.time)
      press = nil
    }
    return actions
  }

  package mutating func advance(to time: Double) -> [Action] {
    guard let deadline, deadline <= time else { return [] }
    return send(.held, at: time)
  }

  package mutating func cancel() -> [Action] {
    defer { press = nil }
    return press?.gesture.cancel() ?? []
  }

  private mutating func send(_ phase: Touch.Phase, at time: Double) -> [Action] {
    guard var current = exchange(&press, with: nil) else { return [] }
    defer { press = current }
    current.touch.phase = phase
    current.touch.time = time
    current.touch.velocity = current.velocity.velocity(at: time)
    let actions = current.gesture.receive(current.touch)
    current.deadline = current.gesture.deadline
    return actions
  }
}
