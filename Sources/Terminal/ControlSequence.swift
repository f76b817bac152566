import Platform

/// What kuchi tells the terminal itself, because curses has no call for it.
enum ControlSequence {
  /// Turns on reports of presses and drags, in the SGR format.
  static let mouseOn: String = "\u{1B}[?1002h\u{1B}[?1006h"
  static let mouseInPixels: String = "\u{1B}[?1016h"
  static let mouseOff: String = "\u{1B}[?1016l\u{1B}[?1006l\u{1B}[?1002l"
  static let focusAndPasteOn: String = "\u{1B}[?1004h\u{1B}[?2004h"
  static let modesOff: String = mouseOff + "\u{1B}[?1004l\u{1B}[?2004l" + terminalReorders
  /// The sequences that set whether the terminal reorders right-to-left text itself, as VTE does by default.
  static let terminalReorders: String = "\u{1B}[8h"
  static let terminalKeepsOrder: String = "\u{1B}[8l"
  /// Restores the terminal from a signal handler, which cannot call curses. It ends any image that was half sent, and
  /// resets the style, the cursor and the screen, whose images go with it.
  static let restoreAll: String = "\u{1B}\\" + endFrame + modesOff + "\u{1B}[m\u{1B}[?25h\u{1B}[2J\u{1B}[?1049l"
  /// Asks for the background colour, whether the pointer can be reported in pixels, and the device's attributes.
  static let questions: String = "\u{1B}]11;?\u{1B}\\\u{1B}[?1016$p\u{1B}[c"
  static let cellQuestion: String = "\u{1B}[16t"
  static let status: String = "\u{1B}[5n"
  /// Synchronised output: the terminal shows nothing sent after `beginFrame` until `endFrame` arrives.
  static let beginFrame: String = "\u{1B}[?2026h"
  static let endFrame: String = "\u{1B}[?2026l"
  static let saveCursor: String = "\u{1B}7"
  static let restoreCursor: String = "\u{1B}8"
  static let bell: String = "\u{07}"

  /// Returns the sequence that puts a text on the clipboard.
  static func copying(_ text: String) -> String {
    "\u{1B}]52;c;" + String(decoding: base64(Array(text.utf8)), as: UTF8.self) + bell
  }

  /// Returns a sequence that sends `text` on the first row, with wrapping off so that none of it reaches the second.
  static func onFirstRow(_ text: String) -> String {
    saveCursor + "\u{1B}[H\u{1B}[?7l" + text + "\u{1B}[?7h" + restoreCursor
  }
}
