import Canvas
import Gestures
import UnicodeText

/// A one-line text field with the usual Ctrl keys.
final class LineEditor {
  private static let longest: Int = 2000

  private var characters: [Character]
  private var cursor: Int
  private var cut: String = ""

  init(_ text: String = "") {
    characters = Array(text)
    cursor = characters.count
  }

  var text: String { String(characters) }

  func insert(_ typed: String) {
    let clean = typed.prefix(Self.longest).unicodeScalars.compactMap { $0.isControl ? ($0.isSpace ? " " : nil) : $0 }
    // Segmented again, since a mark or a dakuten joins the letter before it.
    let head = Array(
      (String(characters[..<cursor]) + String(String.UnicodeScalarView(clean))).unicodeScalars.prefix(Self.longest))
    let before = Array(String(String.UnicodeScalarView(head)))
    characters = before + characters[cursor...].prefix(Self.longest)
    cursor = before.count
  }

  /// Returns false for a key that is a command rather than an edit.
  func handle(_ key: Key) -> Bool {
    switch key {
    case .character(let character): insert(String(character))
    case .left, .control("b"): cursor = max(0, cursor - 1)
    case .right, .control("f"): cursor = min(characters.count, cursor + 1)
    case .home, .control("a"): cursor = 0
    case .end, .control("e"): cursor = characters.count
    case .alt("b"): cursor = wordStart
    case .alt("f"):
      cursor = characters[cursor...].drop(while: \.isWhitespace).firstIndex(where: \.isWhitespace) ?? characters.count
    case .backspace: remove(max(0, cursor - 1)..<cursor)
    case .delete, .control("d"): remove(cursor..<min(characters.count, cursor + 1))
    case .control("w"): cut = remove(wordStart..<cursor)
    case .control("u"): cut = remove(0..<cursor)
    case .control("k"): cut = remove(cursor..<characters.count)
    case .control("y"): insert(cut)
    default: break
    }
    return key.edits
  }

  /// Draws the field, scrolled so that the caret is in it.
  func layOut(_ name: String, in frame: Rect, placeholder: String = "", hasCaret: Bool = true, scene: inout Scene) {
    var (start, offset) = (cursor, 0)
    while start > 0, offset + String(characters[start - 1]).cellWidth < frame.width {
      start -= 1
      offset += String(characters[start]).cellWidth
    }
    if hasCaret { scene.caret = (frame.x + offset, frame.y) }
    let visible = String(characters[start...].prefix(frame.width + 1))
    scene.add(name, in: frame, state: [visible, placeholder]) { [theme = scene.theme] grid in
      grid.fill(frame, with: theme.band ?? theme.page)
      let underline: Attributes = theme.band == nil ? .underline : []
      grid.draw(String(repeating: " ", count: frame.width), in: frame, .left, theme.text.adding(underline))
      grid.draw(
        visible.nonEmpty ?? placeholder, in: frame, .left,
        (visible.isEmpty ? theme.muted : theme.text).adding(underline))
    }
  }

  private var wordStart: Int {
    let wordEnd = characters[..<cursor].lastIndex { !$0.isWhitespace } ?? 0
    return characters[..<wordEnd].lastIndex(where: \.isWhitespace).map { $0 + 1 } ?? 0
  }

  @discardableResult
  private func remove(_ range: Range<Int>) -> String {
    defer {
      characters.removeSubrange(range)
      cursor = range.lowerBound
    }
    return String(characters[range])
  }
}
