import Gestures
import Platform
import UnicodeText

/// The bottom row while kuchi is too busy to draw: what it is doing, how far it has got, and how to cancel it.
struct BusyLine: Sendable {
  /// The size of the window, in cells.
  let columns: Int
  let rows: Int
  /// The size of a cell, if the pointer is reported in pixels.
  let pixelsPerCell: (Double, Double)?

  /// Returns the row's text, cut to the window. `isRefused` is for work that the learner has tried in vain to cancel.
  func text(for status: LongWork.Status, seconds: Double, isRefused: Bool = false) -> String {
    let extent: String =
      switch status.extent {
      case .unknown: ""
      case .fraction(let fraction): " \(Int(fraction.clamped(to: 0...1) * 100))%"
      case .cards(let count): " " + counted(count, "card")
      }
    let tenths = Int(seconds * 10)
    let (work, time) = (" \(status.title ?? "Working")…", "  \(tenths / 10).\(tenths % 10) s")
    let hint = status.title != nil ? "  esc cancel " : isRefused ? "  too late to cancel " : " "
    let fitting = [work + extent + time + hint, work + extent + hint].first { $0.count < columns }
    return fitting ?? String((work + hint).prefix(columns - 1))
  }

  /// Returns the sequence that draws a text on the row, and leaves the cursor and the style as curses has them.
  func drawing(_ text: String) -> String {
    ControlSequence.saveCursor + "\u{1B}[\(rows);1H\u{1B}[m\u{1B}[2K\u{1B}[7m\(text)\u{1B}[m"
      + ControlSequence.restoreCursor
  }

  /// Whether some input asks to cancel: Esc, Ctrl+C, or a click on the row.
  func isCancelling(_ bytes: [UInt8]) -> Bool {
    var decoder = InputDecoder()
    decoder.pixelsPerCell = pixelsPerCell
    return (decoder.decode(bytes, at: 0) + decoder.flush(at: 1)).contains {
      $0 == .input(.key(.control("c"))) || isOnlyCancelling($0)
    }
  }

  /// Whether a report is an Esc or a click on the row. Even if it came too late, it must not go on to hide the work's result.
  func isOnlyCancelling(_ report: TerminalReport) -> Bool {
    switch report {
    case .input(.key(let key)): key == .escape
    case .input(.pointer(let pointer)): pointer.phase == .press && pointer.position.row == rows - 1
    default: false
    }
  }
}
