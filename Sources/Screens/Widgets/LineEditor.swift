import Canvas
import Gestures
import Keymap
import UnicodeText

/// A text field with the usual Ctrl keys.
final class LineEditor {
  private let hasLines: Bool
  private(set) var characters: [Character]
  var cursor: Int
  private var cut: String = ""

  init(_ text: String = "", hasLines: Bool = false) {
    self.hasLines = hasLines
    characters = Array(text)
    cursor = characters.count
  }

  var text: String { String(characters) }

  /// Inserts text at the caret. Past the field's limit, the new text is cut short and never the existing text.
  func insert(_ typed: String) {
    let room = max(0, (hasLines ? 100_000 : 2000) - characters.count)
    var head = String(characters[..<cursor]).unicodeScalars
    for scalar in typed.withUnixLineEnds.unicodeScalars.prefix(room) {
      if !scalar.isControl || (hasLines && scalar == "\n") {
        head.append(scalar)
      } else if scalar.isSpace {
        head.append(" ")
      }
    }
    // Segmented again, since a mark or a dakuten joins the letter before it.
    let before = Array(String(head))
    characters = before + characters[cursor...]
    cursor = before.count
  }

  func replace(with text: String) {
    (characters, cursor) = ([], 0)
    insert(text)
  }

  /// Puts the word at the caret between two texts. Where there is none, the caret goes between them.
  func encloseWord(in opening: String, _ closing: String) {
    func isOutside(_ character: Character) -> Bool {
      !character.isLetter && !character.isNumber && !"'’-".contains(character)
    }
    let start = characters[..<cursor].lastIndex(where: isOutside).map { $0 + 1 } ?? 0
    let word = remove(start..<(characters[cursor...].firstIndex(where: isOutside) ?? characters.count))
    characters.insert(contentsOf: opening + word + closing, at: start)
    cursor = start + opening.count + (word.isEmpty ? 0 : word.count + closing.count)
  }

  /// Applies an editing key. Returns false for a key that is a command rather than an edit.
  func handle(_ key: Key) -> Bool {
    switch key {
    case .character(let character): insert(String(character))
    case .left, .control("b"): cursor = max(0, cursor - 1)
    case .right, .control("f"): cursor = min(characters.count, cursor + 1)
    case .home, .control("a"): cursor = characters[..<cursor].lastIndex(where: \.isNewline).map { $0 + 1 } ?? 0
    case .end, .control("e"): cursor = characters[cursor...].firstIndex(where: \.isNewline) ?? characters.count
    case .alt("b"): cursor = wordStart
    case .alt("f"): cursor = wordEnd
    case .backspace: remove(max(0, cursor - 1)..<cursor)
    case .delete, .control("d"): remove(cursor..<min(characters.count, cursor + 1))
    case .control("w"): cut = remove(wordStart..<cursor)
    case .control("u"): cut = remove(0..<cursor)
    case .control("k"): cut = remove(cursor..<characters.count)
    case .control("y"): insert(cut)
    default: break
    }
    return key.isTakenByTextField
  }

  /// Draws the field, scrolled so that the caret is in it.
  func layOut(_ name: String, in frame: Rect, placeholder: String = "", hasCaret: Bool = true, scene: inout Scene) {
    var start = cursor
    var offset = 0
    while start > 0, offset + String(characters[start - 1]).cellWidth < frame.width {
      start -= 1
      offset += String(characters[start]).cellWidth
    }
    if hasCaret { scene.caret = (frame.x + offset, frame.y) }
    let visible = String(characters[start...].prefix(frame.width + 1))
    scene.add(name, in: frame, state: [visible, placeholder]) { [theme = scene.theme] grid in
      grid.fill(frame, with: theme.bandFill)
      let underline: Attributes = theme.band == nil ? .underline : []
      grid.draw(String(repeating: " ", count: frame.width), in: frame, .left, theme.text.adding(underline))
      let style = visible.isEmpty ? theme.muted : theme.text
      grid.draw(visible.nonEmpty ?? placeholder, in: frame, .left, style.adding(underline))
    }
  }

  private var wordStart: Int {
    let lastLetter = characters[..<cursor].lastIndex { !$0.isWhitespace } ?? 0
    guard let space = characters[..<lastLetter].lastIndex(where: \.isWhitespace) else { return 0 }
    return space + 1
  }

  private var wordEnd: Int {
    let fromWord = characters[cursor...].drop(while: \.isWhitespace)
    return fromWord.firstIndex(where: \.isWhitespace) ?? characters.count
  }

  @discardableResult
  private func remove(_ range: Range<Int>) -> String {
    let removed = String(characters[range])
    characters.removeSubrange(range)
    cursor = range.lowerBound
    return removed
  }
}
