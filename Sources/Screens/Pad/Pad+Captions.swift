import Canvas
import Content
import Strokes

/// The lines that go with a pad.
extension Pad {
  var strokeCaption: String {
    "Stroke \(min(attempt.written + 1, attempt.letter.strokes.count)) of \(attempt.letter.strokes.count)"
  }

  /// Lays out why the last stroke was refused, or `otherwise` if it was not.
  func layOutRemark(otherwise: String, in line: Rect, scene: inout Scene) {
    let reason: String? =
      switch refusal {
      case .backwards: "backwards"
      case .outOfOrder: "out of order"
      case .joined: "two strokes in one"
      case .missed: "not it"
      case .accepted, nil: nil
      }
    guard let reason else { return scene.text("remark", otherwise, in: line, .center, scene.theme.muted) }
    scene.text(
      "remark", (line.width < reason.count + 12 ? "✗ " : "✗ That was ") + reason, in: line, .center, scene.theme.bad)
  }

  /// Lays out a word of several characters. If `isOpen`, the one on the pad is underlined; if not, those still to be
  /// written are blanks.
  func layOutWord(isOpen: Bool, in line: Rect, scene: inout Scene) {
    let letters = attempt.letters
    let room = max(1, line.width / 2)
    var word = StyledText()
    for index in letters.indices.dropFirst(max(0, min(place - room / 2, letters.count - room))).prefix(room) {
      let isSeen = isOpen || index < attempt.place || attempt.isComplete
      word.append(
        isSeen ? String(letters[index].character) : "＿", style: isOpen && index == place ? [.bold, .underline] : [])
    }
    scene.lines(
      "word", letters.count > 1 ? scene.wrap(word, width: line.width) : [], in: line, .center, scene.theme.text)
  }
}
