import UnicodeText

extension TextLine {
  private static let neverFirst: Set<UInt32> = Set("、。，．！？：；）」』】〉》ーっゃゅょッャュョ々・,.!?:;)]".unicodeScalars.map(\.value))
  private static let neverLast: Set<UInt32> = Set("（「『【〈《([".unicodeScalars.map(\.value))

  /// The text in lines of at most `width` columns: broken at spaces, after hyphens and between wide characters.
  package static func wrap(_ text: StyledText, width: Int, reorders: Bool = true) -> [TextLine] {
    paragraphs(of: text).flatMap { paragraph in
      lines(of: paragraph, width: max(width, 2)).map { reorders ? $0.reordered(in: paragraph) : $0 }
    }
  }

  /// The text in at most `height` lines. What does not fit goes from the middle, since long texts that must be told
  /// apart often start alike.
  package static func abridge(_ text: String, width: Int, height: Int, reorders: Bool = true) -> [TextLine] {
    var kept = min(text.count, width * height)
    while true {
      let shown = kept == text.count ? text : "\(text.prefix(kept - kept / 2))…\(text.suffix(kept / 2))"
      let lines = wrap(StyledText(shown), width: width, reorders: reorders)
      if lines.count <= height || kept <= 0 { return lines }
      kept = max(0, kept - 2)
    }
  }

  private static func lines(of letters: [Letter], width: Int) -> [TextLine] {
    var (lines, start): ([TextLine], Int) = ([], 0)
    repeat {
      var (end, used) = (start, 0)
      while end < letters.count, used + Int(letters[end].glyph.width) <= width {
        used += Int(letters[end].glyph.width)
        end += 1
      }
      if end < letters.count {
        end = (start + 1...end).last { canBreak(between: letters[$0 - 1], and: letters[$0]) } ?? end
      }
      var line = letters[start..<end]
      while line.last?.glyph == .space { line.removeLast() }
      lines.append(TextLine(letters: Array(line)))
      start = letters[end...].firstIndex { $0.glyph != .space } ?? letters.count
    } while start < letters.count
    return lines
  }

  private static func canBreak(between before: Letter, and after: Letter) -> Bool {
    if after.glyph == .space { return true }
    // Furigana stays with its kanji.
    if after.style.contains(.reading) { return false }
    if neverFirst.contains(after.glyph.scalar) || neverLast.contains(before.glyph.scalar) { return false }
    return [.space, Glyph("-"), Glyph("/")].contains(before.glyph) || before.glyph.width == 2 || after.glyph.width == 2
  }
}
