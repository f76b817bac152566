import Content
import Platform
import UnicodeText

/// Rewrites what people put on cards as Markdown that md4c reads as they meant it: furigana, Obsidian's links, and
/// stars that are no emphasis.
enum MarkdownSource {
  /// Returns the source for md4c. Each line starts with a mark, so that md4c takes none of them for a block.
  static func prepared(_ lines: [String]) -> String {
    let spans = MarkdownSpans.split(lines.joined(separator: "\n"))
    let text = spans.map(rewritten).joined()
    return text.pieces("\n").map { "\(Marker.lineStart) \($0)" }.joined(separator: "\n")
  }

  private static func rewritten(_ span: MarkdownSpans.Span) -> String {
    span.kind == .prose ? withFurigana(withPlainLinks(withLiteralStars(span.text))) : span.text
  }

  /// Escapes the stars inside a word or a sum: `a*b`, `2**3`.
  private static func withLiteralStars(_ text: String) -> String {
    guard text.includes("*") else { return text }
    let bytes = Array(text.utf8)
    var result: [UInt8] = []
    var position = 0
    // How many stars the emphasis that is open began with.
    var openStars = 0
    while position < bytes.count {
      let stars = bytes[position...].prefix { $0 == UInt8(ascii: "*") }
      guard !stars.isEmpty else {
        result.append(bytes[position])
        position += 1
        continue
      }
      let previous = bytes[safe: position - 1] ?? UInt8(ascii: " ")
      let next = bytes[safe: stars.endIndex] ?? UInt8(ascii: " ")
      if stars.count == openStars {
        // Stars that close an emphasis, as in **un**do, are markup even in mid-word.
        openStars = 0
        result += stars
      } else if isTerm(previous, orBracket: ")"), isTerm(next, orBracket: "(") {
        result += String(repeating: "\\*", count: stars.count).utf8
      } else {
        if next > UInt8(ascii: " ") { openStars = stars.count }
        result += stars
      }
      position = stars.endIndex
    }
    return String(decoding: result, as: UTF8.self)
  }

  private static func isTerm(_ byte: UInt8, orBracket bracket: Unicode.Scalar) -> Bool {
    let scalar = Unicode.Scalar(byte)
    return scalar == bracket || (scalar.isASCII && (scalar.isDigit || scalar.properties.isAlphabetic))
  }

  /// Turns Obsidian's `[[page|label]]` into its label, and `![[file|size]]` into an image.
  private static func withPlainLinks(_ text: String) -> String {
    text.replacingEnclosed(from: "[[", to: "]]") { before, link in
      let parts = link.pieces("|")
      if before.ends("!") { return "[](<\(parts[0])>)" }
      // Double brackets with a comma inside are a list of lists, not a link.
      return link.includes(",") ? nil : parts.last
    }
  }

  /// Marks the readings in `漢字[かんじ]` and `{漢字|かんじ}`.
  private static func withFurigana(_ text: String) -> String {
    let pieces = text.pieces("[")
    var bracketsMarked = pieces[0]
    for piece in pieces.dropFirst() {
      let kanji = Array(bracketsMarked.unicodeScalars.reversed().prefix { $0.script == .han })
      guard !kanji.isEmpty, let (reading, rest) = piece.cut(at: "]"), reading.isKana else {
        bracketsMarked += "[" + piece
        continue
      }
      bracketsMarked.unicodeScalars.removeLast(kanji.count)
      bracketsMarked += ruby(String(String.UnicodeScalarView(kanji.reversed())), reading: reading) + rest
    }
    return bracketsMarked.replacingEnclosed(from: "{", to: "}") { _, pair in
      guard let (word, reading) = pair.cut(at: "|"), word.has(.han) else { return nil }
      return ruby(word, reading: reading.substituting("|", ""))
    }
  }

  private static func ruby(_ base: String, reading: String) -> String {
    "\(Marker.rubyStart)\(base)\(Marker.furiganaStart)\(reading)\(Marker.furiganaEnd)"
  }
}
