import Content
import Learning
import Markup
import UnicodeText

/// Rewrites Org's markup as Markdown.
enum OrgText {
  /// Private-use characters that enclose a gap during the conversion, so that its own brackets are not read as markup.
  static let gapStart: String = "\u{E7F1}"
  static let gapEnd: String = "\u{E7F2}"
  /// The most bytes that may stand between the marks of an emphasis.
  private static let longestEmphasis: Int = 400
  private static let emphases: [Unicode.Scalar: (String, String)] = [
    "*": ("<b>", "</b>"), "/": ("<i>", "</i>"), "_": ("<u>", "</u>"), "+": ("~~", "~~"), "=": ("`", "`"),
    "~": ("`", "`"),
  ]

  static func markdown(_ org: String) -> String {
    var (output, prose, isInBlock): ([String], [String], Bool) = ([], [], false)
    func flush() { if !prose.isEmpty { output.append(inline(exchange(&prose, with: []).joined(separator: "\n"))) } }
    for line in withDollars(org).pieces("\n") {
      let (text, keyword) = (line.trimmed, line.trimmed.prefix(16).lowercased())
      if ["#+begin_src", "#+begin_example", "#+end_src", "#+end_example"].contains(where: keyword.begins) {
        flush()
        isInBlock = keyword.begins("#+begin")
        output.append("```")
      } else if isInBlock {
        output.append(line)
      } else if let fixed = text.after(": ") {
        flush()
        output.append("`` \(fixed) ``")
      } else if text.begins("|") {
        flush()
        guard !text.begins("|-") else { continue }
        let isFirst = output.last?.begins("|") != true
        output += [text.pieces("|").map(inline).joined(separator: "|")] + (isFirst ? ["|-|"] : [])
      } else if !text.begins("#+"), !text.begins("# ") {
        prose.append(line)
      }
    }
    flush()
    return (output + (isInBlock ? ["```"] : [])).joined(separator: "\n")
  }

  /// A line with its code and its displayed formulas blanked out, byte for byte.
  static func maskingCode(in line: String) -> String {
    var bytes = Array(
      line.replacingEnclosed(from: "\\[", to: "\\]") { String(repeating: "x", count: $1.utf8.count + 4) }.utf8)
    for start in bytes.indices where "=~".utf8.contains(bytes[start]) {
      guard let end = endOfEmphasis(from: start, in: bytes) else { continue }
      bytes.replaceSubrange(start...end, with: repeatElement(UInt8(ascii: "x"), count: end + 1 - start))
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Puts `$$` round displayed formulas, which Org writes without dollars.
  private static func withDollars(_ text: String) -> String {
    let displayed = text.replacingEnclosed(from: "\\[", to: "\\]") { _, formula in "$$\(formula)$$" }
    guard displayed.includes("\\begin{"), !displayed.includes("$$") else { return displayed }
    let environments = ["equation", "align", "gather", "eqnarray"]
    return displayed.pieces("\n").map { line in
      if environments.contains(where: { line.trimmed.begins("\\begin{\($0)") }) { return "$$" + line }
      return environments.contains { line.trimmed.begins("\\end{\($0)") } ? line + "$$" : line
    }.joined(separator: "\n")
  }

  private static func inline(_ text: String) -> String {
    let (bytes, masked) = (Array(text.utf8), Array(MarkdownSpans.masked(text).utf8))
    var (output, position): ([UInt8], Int) = ([], 0)
    var closers: [Int: String] = [:]
    while position < bytes.count {
      let mark = Unicode.Scalar(masked[position])
      if let closer = closers.removeValue(forKey: position) {
        output += closer.utf8
      } else if mark == "[", let (markdown, end) = link(at: position, in: bytes) {
        output += markdown.utf8
        position = end
      } else if let (opener, closer) = emphases[mark], let end = endOfEmphasis(from: position, in: masked) {
        output += opener.utf8
        closers[end] = closer
        if opener == "`" {
          output += bytes[(position + 1)..<end]
          position = end - 1
        }
      } else {
        if "*_<&~{|[".unicodeScalars.contains(mark) { output.append(UInt8(ascii: "\\")) }
        output.append(bytes[position])
      }
      position += 1
    }
    return String(decoding: output, as: UTF8.self)
  }

  /// Converts `[[target]]` or `[[target][label]]` to Markdown, and returns it with the offset of the last bracket.
  private static func link(at start: Int, in bytes: [UInt8]) -> (String, Int)? {
    guard bytes[safe: start + 1] == UInt8(ascii: "["),
      let inside = String(decoding: bytes[(start + 2)...].prefix(600), as: UTF8.self).cut(at: "]]")?.before
    else { return nil }
    let file = inside.after("file:") ?? inside
    let shown = inside.cut(at: "][").map { MarkdownText.escaped($0.after) }
    return (
      shown ?? (Media.hasKnownSuffix(file) ? "![](<\(file)>)" : MarkdownText.escaped(inside)),
      start + inside.utf8.count + 3
    )
  }

  /// Returns the offset of the mark that closes an emphasis. By Org's rule, a mark opens after a space or an opening
  /// sign, closes before a space or punctuation, and touches its text.
  private static func endOfEmphasis(from start: Int, in bytes: [UInt8]) -> Int? {
    func isSpace(_ index: Int) -> Bool { bytes[safe: index] ?? 0x20 <= 0x20 }
    let opens =
      isSpace(start - 1) || "-({'\"".utf8.contains(bytes[start - 1])
      || bytes[..<start].suffix(3).elementsEqual(gapStart.utf8)
    guard opens, !isSpace(start + 1), bytes[start + 1] != bytes[start] else { return nil }
    return bytes.indices.dropFirst(start + 2).prefix(longestEmphasis).first { end in
      bytes[end] == bytes[start] && !isSpace(end - 1)
        && (isSpace(end + 1) || "-.,;:!?')}[\"".utf8.contains(bytes[end + 1])
          || bytes[(end + 1)...].starts(with: gapEnd.utf8))
    }
  }
}
