import Content
import Markup
import UnicodeText

/// A cell's text, run by run, some of which may be raised or lowered.
struct CellText {
  enum Position { case level, raised, lowered }

  private var text: String = ""
  private var run: String = ""
  var position: Position = .level {
    willSet { if newValue != position { endRun() } }
  }

  mutating func add(_ piece: String) { run += piece }

  /// Returns the text gathered since the last call.
  mutating func take() -> String {
    endRun()
    position = .level
    return exchange(&text, with: "")
  }

  private mutating func endRun() {
    let piece = exchange(&run, with: "")
    guard position != .level, !piece.trimmed.isEmpty else {
      text += piece
      return
    }
    text +=
      MathText.script(StyledText(piece.trimmed), isRaised: position == .raised).text + (piece.ends(" ") ? " " : "")
  }
}
