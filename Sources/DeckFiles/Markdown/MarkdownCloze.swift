import Learning
import UnicodeText

/// A Markdown note with parts to be hidden.
struct MarkdownCloze {
  struct Gap {
    var bytes: Range<Int>
    var text: String
    var hint: String?
    /// Gaps with the same number are hidden together.
    var number: Int
  }

  let source: String
  var gaps: [Gap] = []

  /// hashcards' `[text]`. `\[` is a bracket, `![` outside a gap starts media, and `[text](address)` is a link.
  init(bracketsIn source: String) {
    self.source = source
    // Brackets in code are code. In maths they do make a cloze, as they do in hashcards.
    let spans = MarkdownSpans.split(source)
    let hasGapOutsideCode = spans.contains { $0.kind != .code && $0.text.includes("[") }
    let bytes = spans.flatMap {
      $0.kind == .code && hasGapOutsideCode ? Array(repeating: 0x78, count: $0.text.utf8.count) : Array($0.text.utf8)
    }
    var (position, start, depth) = (0, 0, 0)
    while position < bytes.count {
      switch Unicode.Scalar(bytes[position]) {
      case "\\": position += 1
      case "[":
        if depth == 0 { start = position }
        depth += 1
      case "]" where depth > 0:
        depth -= 1
        let after = bytes[(position + 1)...]
        let target = after.prefix(300).prefix { $0 != 0x29 }
        let isLink = target.first == 0x28 && target.contains(0x2E) && !target.contains(0x20)
        let isMedia = bytes[safe: start - 1] == 0x21 && (after.first == 0x28 || bytes[start + 1] == 0x5B)
        guard depth == 0, !isMedia, !isLink, position > start + 1 else { break }
        gaps.append(Gap(bytes: start..<position + 1, text: source.slice(start + 1..<position), number: gaps.count))
      default: break
      }
      position += 1
    }
  }

  /// Gaps between two delimiters, outside code and maths: `==text==`, `{{c1::text}}` or `_text_`.
  init(_ source: String, opener: String, closer: String) {
    self.source = source
    let masked = MarkdownSpans.masked(source)
    let bytes = Array(masked.utf8)
    func isWord(_ index: Int) -> Bool {
      bytes[safe: index].map { Character(Unicode.Scalar($0)).isLetter && $0 < 0x80 } == true
    }
    var position = 0
    while var start = masked.offset(of: opener, from: position),
      let close = masked.offset(of: closer, from: start + opener.utf8.count)
    {
      // Of several openers before one closer, the last is the one that it closes.
      if let inner = masked.offset(of: opener, from: start + opener.utf8.count), inner < close {
        start = (inner..<close).last { bytes[$0...].starts(with: opener.utf8) } ?? inner
      }
      let (text, end) = (source.slice(min(close, start + opener.utf8.count)..<close), close + closer.utf8.count)
      // `a == b` is a comparison, and `snake_case_name` is a name.
      guard !text.isEmpty, text == text.trimmed, opener != "_" || !(isWord(start - 1) || isWord(end)) else {
        position = start + opener.utf8.count
        continue
      }
      var gap = Gap(bytes: start..<end, text: text, number: opener == "_" ? 0 : gaps.count)
      if opener == "{{c", let (number, rest) = text.cut(at: "::") {
        let parts = rest.cut(at: "::")
        (gap.number, gap.text, gap.hint) = (Int(number) ?? 0, parts?.before ?? rest, parts?.after)
      } else if opener == "==", text.includes(";;") {
        let parts = text.pieces(";;").drop { Int($0) != nil }
        (gap.text, gap.hint) = (parts.first ?? text, parts.dropFirst().first)
      } else if bytes[end...].starts(with: "^[".utf8), let hintEnd = bytes[end...].prefix(200).firstIndex(of: 0x5D) {
        (gap.hint, gap.bytes) = (source.slice(end + 2..<hintEnd), start..<hintEnd + 1)
      }
      if opener != "{{c" || text.includes("::") { gaps.append(gap) }
      position = gap.bytes.upperBound
    }
  }

  /// One challenge for each number.
  func challenges(under heading: String = "") throws -> [Challenge] {
    guard gaps.count <= Limits.clozesInNote else { throw CardFault.tooManyClozes }
    typealias Mark = MarkdownText.Mark
    return try Set(gaps.map(\.number)).sorted().map { number in
      let asked = gaps.filter { $0.number == number }
      let question = text { $0.number == number ? String(Mark.blank) : $0.text }
      let answer = text { $0.number == number ? "\(Mark.clozeStart)\($0.text)\(Mark.clozeEnd)" : $0.text }
      var challenge = Challenge(
        front: try MarkdownText.render(heading + question, clozeHint: asked.first?.hint),
        back: try MarkdownText.render(answer))
      let shown = challenge.answer.spans.split { !$0.style.contains(.cloze) }.map { $0.map(\.text).joined() }
      challenge.extras.expected = shown.joined(separator: " ").nonEmpty
      return challenge
    }
  }

  private func text(replacing replacement: (Gap) -> String) -> String {
    var (text, position) = ("", 0)
    for gap in gaps {
      text += source.slice(position..<gap.bytes.lowerBound) + replacement(gap)
      position = gap.bytes.upperBound
    }
    return text + source.slice(from: position)
  }
}
