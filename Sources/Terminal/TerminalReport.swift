import Canvas
import Gestures

/// What the terminal can send.
package enum TerminalReport: Equatable {
  case input(InputEvent)
  case background(RGB)
  /// The terminal can report the pointer in pixels.
  case knowsPixels
}
