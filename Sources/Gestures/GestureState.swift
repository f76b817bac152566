/// How far a gesture has got with one press.
package enum GestureState: Sendable {
  case possible, began, changed, ended, failed, cancelled

  /// Whether the gesture has finished, and so reports nothing more until the next press.
  package var isFinal: Bool { self == .ended || self == .failed || self == .cancelled }
  package var isActive: Bool { self == .began || self == .changed }
  /// Whether the gesture is happening or has happened.
  package var isRecognized: Bool { isActive || self == .ended }
}
