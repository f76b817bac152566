/// How far a gesture has got with one press.
package enum GestureState: Sendable {
  case possible, began, changed, ended, failed, cancelled

  /// Whether this is a verdict, after which nothing more is heard until the next press.
  package var isFinal: Bool { self == .ended || self == .failed || self == .cancelled }
  package var isActive: Bool { self == .began || self == .changed }
  /// Whether the gesture is happening or has happened.
  package var isRecognized: Bool { isActive || self == .ended }
}
