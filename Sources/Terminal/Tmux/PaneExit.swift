import Gestures

/// Tells when a drag has left kuchi's pane. tmux reports nothing from outside it, not even the button's release.
struct PaneExit {
  /// Seconds without a report, after which a pointer that was heading over the border is taken to have let go.
  private static let silence: Double = 0.4

  /// The last report of a pointer that is down.
  private var last: PointerEvent?
  private(set) var deadline: Double?

  /// Follows a pointer event. `borders` are the pane's edges that have another pane beyond them, in columns.
  mutating func take(_ pointer: PointerEvent, borders: (left: Double?, right: Double?)) {
    let (x, step) = (pointer.position.x, pointer.position.x - (last?.position.x ?? pointer.position.x))
    let isLeaving =
      (step < 0 && borders.left.map { x + 2 * step < $0 } == true)
      || (step > 0 && borders.right.map { x + 2 * step > $0 } == true)
    last = pointer.phase == .release ? nil : pointer
    deadline = pointer.phase == .move && isLeaving ? pointer.time + Self.silence : nil
  }

  /// Returns the release that tmux never reported, once it is due. A resize makes it due at once, since with tmux's
  /// mouse mode on, a pointer that reaches the border drags the border along.
  mutating func release(at time: Double, isResized: Bool = false) -> PointerEvent? {
    guard let deadline, time >= deadline || isResized, var release = last else { return nil }
    (last, self.deadline, release.phase, release.time) = (nil, nil, .release, time)
    return release
  }
}
