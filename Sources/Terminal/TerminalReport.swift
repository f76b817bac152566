import Canvas
import Gestures

/// What the terminal can send.
package enum TerminalReport: Equatable {
  /// The terminal's answer to a query about its graphics.
  package enum Ability: Equatable {
    case name(TerminalName)
    case kitty, sharedMemory
    case sixelColors(Int)
    case largestSixel(Rect)
    case cell(CellSize)
    /// The device attributes, which are always the last answer.
    case device(hasSixel: Bool)
  }

  /// The ids of the two questions in the kitty protocol.
  static let directQuestion: Int = 31
  static let sharedQuestion: Int = 32

  case input(InputEvent)
  case background(RGB)
  /// The terminal can report the pointer in pixels.
  case reportsPointerInPixels
  case ability(Ability)
  /// The answer to a status query, which shows that the terminal has processed everything sent before it.
  case caughtUp

  /// Reads a control sequence as the answer to a query. Returns nil for any other sequence, such as a key.
  init?(lead: Unicode.Scalar?, numbers: [Int], final: Unicode.Scalar) {
    switch (lead, final, numbers.count) {
    case ("?", "y", _) where numbers == [1016, 1] || numbers == [1016, 2]: self = .reportsPointerInPixels
    case ("?", "c", _): self = .ability(.device(hasSixel: numbers.dropFirst().contains(4)))
    case ("?", "S", 3) where numbers.starts(with: [1, 0]): self = .ability(.sixelColors(numbers[2]))
    case ("?", "S", 4) where numbers.starts(with: [2, 0]) && numbers[2] > 0 && numbers[3] > 0:
      self = .ability(.largestSixel(Rect(width: numbers[2], height: numbers[3])))
    case ("6", "t", 3): self = .ability(.cell(CellSize(width: numbers[2], height: numbers[1])))
    case ("0", "n", 1): self = .caughtUp
    default: return nil
    }
  }
}
