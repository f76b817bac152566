/// One press as it stands now: all that a recogniser is told.
package struct Touch: Sendable {
  package enum Phase: Sendable {
    case pressed, moved, released
    /// Only time has passed.
    case held
  }

  /// How far a press may wander and still be in one place: a little over two columns, or one row.
  package static let slop: Double = 2.1

  package internal(set) var phase: Phase = .pressed
  package private(set) var start: Point
  package private(set) var startTime: Double
  package internal(set) var position: Point
  package internal(set) var time: Double
  /// The pointer's velocity, in columns a second.
  package internal(set) var velocity: Point = .zero
  package let button: PointerEvent.Button
  package let modifiers: Modifiers

  init(_ press: PointerEvent) {
    start = press.position
    startTime = press.time
    position = press.position
    time = press.time
    button = press.button
    modifiers = press.modifiers
  }

  package var translation: Point { position - start }
  /// The translation at which the pointer would come to rest if it were let go now.
  package var predictedEnd: Point { translation + velocity * 0.5 }
  package var hasLeftStart: Bool { translation.length > Touch.slop }
  /// Whether this is a right- or Alt-drag, which stands in for two fingers.
  package var isTwoFingered: Bool { button == .right || modifiers.contains(.alt) }
  package var isOneFingered: Bool { button == .left && !isTwoFingered }

  /// Returns this touch as if the press had started at `origin`, for a recogniser that joins late.
  func restarted(from origin: Touch) -> Touch {
    var touch = self
    touch.start = origin.position
    touch.startTime = origin.time
    return touch
  }
}
