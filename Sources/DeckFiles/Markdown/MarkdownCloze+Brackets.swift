import Markup
import Platform
import UnicodeText

extension MarkdownCloze {
  /// hashcards' `[text]`. `\[` is a bracket, `![` outside a gap starts media, and `[text](address)` is a link.
  init(bracketsIn source: String) {
    self.init(source: source)
    let bytes = Self.maskingCode(in: source)
    for brackets in Self.outermostBrackets(in: bytes) {
      let inside = brackets.dropFirst().dropLast()
      guard !inside.isEmpty, !Self.isMedia(brackets, in: bytes), !Self.isLink(brackets, in: bytes) else { continue }
      gaps.append(Gap(bytes: brackets, text: source.slice(inside), number: gaps.count))
    }
    let prose = Array(MarkdownSpans.masked(source).utf8)
    let meant = gaps.filter {
      prose[$0.bytes.lowerBound] == bytes[$0.bytes.lowerBound] || !Self.isNotation($0, in: bytes)
    }
    if !meant.isEmpty { gaps = meant }
  }

  /// Whether brackets in maths are notation and not a gap: an interval, an index, a root's degree, or what follows
  /// `\left` or `E`.
  private static func isNotation(_ gap: Gap, in bytes: [UInt8]) -> Bool {
    guard let before = bytes[safe: gap.bytes.lowerBound - 1].map(Unicode.Scalar.init) else { return false }
    return gap.text.includes(",") || before.properties.isAlphabetic || before == "}" || before == "\\"
  }

  /// Returns the source with its code masked, unless all its brackets are in code. Maths is not masked, since brackets
  /// there can make a cloze, as in hashcards.
  private static func maskingCode(in source: String) -> [UInt8] {
    let spans = MarkdownSpans.split(source)
    let hasGapOutsideCode = spans.contains { $0.kind != .code && $0.text.includes("[") }
    guard hasGapOutsideCode else { return Array(source.utf8) }
    return spans.flatMap { span in (span.kind == .code ? span.mask : span.text).utf8 }
  }

  private static func outermostBrackets(in bytes: [UInt8]) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var position = 0
    var start = 0
    var depth = 0
    while position < bytes.count {
      switch Unicode.Scalar(bytes[position]) {
      case "\\":
        position += 1
      case "[":
        if depth == 0 { start = position }
        depth += 1
      case "]" where depth > 0:
        depth -= 1
        if depth == 0 { found.append(start..<position + 1) }
      default:
        break
      }
      position += 1
    }
    return found
  }

  /// Whether the brackets belong to `![text](file)` or `![[file]]`.
  private static func isMedia(_ brackets: Range<Int>, in bytes: [UInt8]) -> Bool {
    guard bytes[safe: brackets.lowerBound - 1] == UInt8(ascii: "!") else { return false }
    return bytes[safe: brackets.upperBound] == UInt8(ascii: "(") || bytes[brackets.lowerBound + 1] == UInt8(ascii: "[")
  }

  /// Whether a link's address follows the brackets. An address has a dot and no space, unlike a remark in round
  /// brackets.
  private static func isLink(_ brackets: Range<Int>, in bytes: [UInt8]) -> Bool {
    guard bytes[safe: brackets.upperBound] == UInt8(ascii: "(") else { return false }
    let address = bytes[brackets.upperBound...].prefix(300).prefix { $0 != UInt8(ascii: ")") }
    return address.contains(UInt8(ascii: ".")) && !address.contains(UInt8(ascii: " "))
  }
}
