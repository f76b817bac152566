import Content
import UnicodeText

extension TextLine {
  private static let neverFirst: Set<UInt32> = Set("、。，．！？：；）」』】〉》ーっゃゅょッャュョ々・,.!?:;)]".unicodeScalars.map(\.value))
  private static let neverLast: Set<UInt32> = Set("（「『【〈《([".unicodeScalars.map(\.value))
  private static let neverBeforeEllipsis: Set<UInt32> = Set(" ,;:.、。".unicodeScalars.map(\.value))

  /// The text in lines of at most `width` columns: broken at spaces, after hyphens and between wide characters.
  package static func wrap(_ text: StyledText, width: Int, reorders: Bool = true) -> [TextLine] {
    paragraphs(of: text).flatMap { paragraph in
      lines(of: paragraph, width: max(width, 2)).map { reorders ? $0.reordered(in: paragraph) : $0 }
    }
  }

  /// Wraps texts that must be told apart, each in at most `height` lines. A text that is too long loses its end, or its
  /// middle if it would otherwise look the same as another.
  package static func abridge(_ texts: [String], width: Int, height: Int, reorders: Bool = true) -> [[TextLine]] {
    let openings = texts.map { cuttingEnd(of: $0, width: max(width, 2), height: height, reorders: reorders) }
    return zip(texts, openings).map { text, opening in
      let hasLookalike = texts.indices.contains { texts[$0] != text && openings[$0] == opening }
      return hasLookalike ? cuttingMiddle(of: text, width: width, height: height, reorders: reorders) : opening
    }
  }

  private static func cuttingEnd(of text: String, width: Int, height: Int, reorders: Bool) -> [TextLine] {
    // Twice what could fit is enough of a long text to look at.
    let opening = StyledText(String(text.prefix(2 * (width + 1) * max(1, height))))
    let letters = Array(paragraphs(of: opening).joined(separator: [Letter(glyph: .space, style: [])]))
    var lines: [TextLine] = []
    var start = 0
    repeat {
      let (line, next) = line(of: letters, from: start, width: width)
      if next < letters.count, lines.count + 1 >= height {
        lines.append(lineWithEllipsis(of: letters, from: start, width: width))
        break
      }
      lines.append(line)
      start = next
    } while start < letters.count
    return reorders ? lines.map { $0.reordered(in: letters) } : lines
  }

  private static func lineWithEllipsis(of letters: [Letter], from start: Int, width: Int) -> TextLine {
    let wholeWords = line(of: letters, from: start, width: width - 1).line
    var kept = wholeWords.letters
    // Part of a long word says more than "to…" does.
    if wholeWords.width < width / 3 {
      kept = Array(letters[start..<fittingEnd(of: letters, from: start, width: width - 1)])
    }
    while let last = kept.last, neverBeforeEllipsis.contains(last.glyph.scalar) { kept.removeLast() }
    return TextLine(letters: kept + [Letter(glyph: Glyph("…"), style: [])])
  }

  private static func cuttingMiddle(of text: String, width: Int, height: Int, reorders: Bool) -> [TextLine] {
    var kept = min(text.count, width * height)
    while true {
      let shown = kept == text.count ? text : "\(text.prefix(kept - kept / 2))…\(text.suffix(kept / 2))"
      let lines = wrap(StyledText(shown), width: width, reorders: reorders)
      if lines.count <= height || kept <= 0 { return lines }
      kept = max(0, kept - 2)
    }
  }

  private static func lines(of letters: [Letter], width: Int) -> [TextLine] {
    var lines: [TextLine] = []
    var start = 0
    repeat {
      let (line, next) = line(of: letters, from: start, width: width)
      lines.append(line)
      start = next
    } while start < letters.count
    return lines
  }

  /// The line that begins at `start`, and where the one after it begins.
  private static func line(of letters: [Letter], from start: Int, width: Int) -> (line: TextLine, next: Int) {
    var end = fittingEnd(of: letters, from: start, width: width)
    if start < end, end < letters.count {
      end = (start + 1...end).last { canBreak(between: letters[$0 - 1], and: letters[$0]) } ?? end
    }
    var line = letters[start..<end]
    while line.last?.glyph == .space { line.removeLast() }
    let next = letters[end...].firstIndex { $0.glyph != .space } ?? letters.count
    return (TextLine(letters: Array(line)), next)
  }

  private static func fittingEnd(of letters: [Letter], from start: Int, width: Int) -> Int {
    var end = start
    var used = 0
    while end < letters.count, used + Int(letters[end].glyph.width) <= width {
      used += Int(letters[end].glyph.width)
      end += 1
    }
    return end
  }

  private static func canBreak(between before: Letter, and after: Letter) -> Bool {
    if after.glyph == .space { return true }
    // Furigana stays with its kanji.
    if after.style.contains(.furigana) { return false }
    if neverFirst.contains(after.glyph.scalar) || neverLast.contains(before.glyph.scalar) { return false }
    return [.space, Glyph("-"), Glyph("/")].contains(before.glyph) || before.glyph.width == 2 || after.glyph.width == 2
  }
}
