/// Returns a gesture in which every member follows the press independently.
package func simultaneous<Action>(_ gestures: any Gesture<Action>...) -> any Gesture<Action> {
  Group(members: gestures, isExclusive: false)
}

/// Returns a gesture in which the first member to be recognised wins, and the others fail. A tie goes to the earlier
/// one.
package func exclusive<Action>(_ gestures: any Gesture<Action>...) -> any Gesture<Action> {
  Group(members: gestures, isExclusive: true)
}

extension Gesture {
  /// Returns a gesture in which `next` starts, from wherever the pointer is, once this gesture is recognised.
  package func sequenced(before next: any Gesture<Action>) -> any Gesture<Action> {
    Sequenced(first: self, second: next)
  }

  /// This gesture's actions wait until `other` fails, and never come if it is recognised.
  package func requiring(toFail other: any Gesture<Action>) -> any Gesture<Action> {
    AwaitingFailure(waiting: self, untouched: self, blocker: other)
  }

  package func map<Mapped>(_ transform: @escaping (Action) -> Mapped) -> any Gesture<Mapped> {
    MappedGesture(base: self, transform: transform)
  }
}

/// The state of two gestures seen as one.
private func combined(_ a: GestureState, _ b: GestureState) -> GestureState {
  func either(_ state: GestureState) -> Bool { a == state || b == state }
  if a.isActive || b.isActive { return .changed }
  if either(.possible) { return either(.ended) ? .changed : .possible }
  if either(.ended) { return .ended }
  return either(.cancelled) ? .cancelled : .failed
}

private func earliest(_ a: Double?, _ b: Double?) -> Double? {
  guard let a, let b else { return a ?? b }
  return min(a, b)
}

/// Gestures side by side: `simultaneous` and `exclusive`.
private struct Group<Action>: Gesture {
  var members: [any Gesture<Action>]
  let isExclusive: Bool
  var hasWinner: Bool = false

  var state: GestureState { members.reduce(.failed) { combined($0, $1.state) } }
  var deadline: Double? { members.reduce(nil) { earliest($0, $1.deadline) } }

  mutating func receive(_ touch: Touch) -> [Action] {
    var actions: [Action] = []
    for index in members.indices {
      actions += members[index].receive(touch)
      guard isExclusive, !hasWinner, members[index].state.isRecognized else { continue }
      hasWinner = true
      for loser in members.indices where loser != index { actions += members[loser].cancel() }
    }
    return actions
  }

  mutating func cancel() -> [Action] { members.indices.flatMap { members[$0].cancel() } }
}

/// One gesture after another.
private struct Sequenced<Action>: Gesture {
  var first: any Gesture<Action>
  var second: any Gesture<Action>
  var handover: Touch?

  var state: GestureState { combined(first.state, second.state) }
  var deadline: Double? { earliest(first.deadline, second.deadline) }

  mutating func receive(_ touch: Touch) -> [Action] {
    var actions = first.receive(touch)
    if let handover {
      actions += second.receive(touch.restarted(from: handover))
    } else if first.state.isRecognized, touch.phase != .released {
      handover = touch
      var press = touch.restarted(from: touch)
      press.phase = .pressed
      actions += second.receive(press)
    } else if first.state.isFinal {
      actions += second.cancel()
    }
    return actions
  }

  mutating func cancel() -> [Action] { first.cancel() + second.cancel() }
}

/// A gesture that waits for another to fail.
private struct AwaitingFailure<Action>: Gesture {
  var waiting: any Gesture<Action>
  /// The waiting gesture before it received any touch. Its handlers have seen nothing since, so this copy is the one
  /// that fails if the blocker wins.
  let untouched: any Gesture<Action>
  var blocker: any Gesture<Action>
  var held: [Action] = []
  var isSettled: Bool = false

  var state: GestureState { isSettled ? combined(waiting.state, blocker.state) : .possible }
  var deadline: Double? { earliest(waiting.deadline, blocker.deadline) }

  mutating func receive(_ touch: Touch) -> [Action] {
    let actions = blocker.receive(touch)
    guard !isSettled else { return actions + waiting.receive(touch) }
    if blocker.state.isRecognized { return actions + cancelWaiting() }
    held += waiting.receive(touch)
    isSettled = blocker.state.isFinal
    return isSettled ? actions + held : actions
  }

  mutating func cancel() -> [Action] { blocker.cancel() + cancelWaiting() }

  private mutating func cancelWaiting() -> [Action] {
    if !isSettled { waiting = untouched }
    isSettled = true
    return waiting.cancel()
  }
}

/// A gesture whose actions are turned into others.
private struct MappedGesture<Base: Gesture, Action>: Gesture {
  var base: Base
  let transform: (Base.Action) -> Action

  var state: GestureState { base.state }
  var deadline: Double? { base.deadline }

  mutating func receive(_ touch: Touch) -> [Action] { base.receive(touch).map(transform) }
  mutating func cancel() -> [Action] { base.cancel().map(transform) }
}
