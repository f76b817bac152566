import Content
import Platform
import UnicodeText

/// Splits Markdown into prose and the spans where its punctuation means nothing: code, maths and escapes.
package struct MarkdownSpans {
  package enum Kind { case prose, code, maths, escape }

  /// A stretch of the source, with its delimiters.
  package struct Span {
    package let kind: Kind
    package let text: String

    /// Filler of the same length in bytes as the text, with no markup in it.
    package var mask: String { String(repeating: "x", count: text.utf8.count) }
  }

  /// What a look at one position finds.
  private enum Finding {
    case span(Kind, end: Int)
    case prose(length: Int)
  }

  private static let mostInnerDollars: Int = 12
  private static let longestNestedFormula: Int = 1000
  private static let space: UInt8 = UInt8(ascii: " ")

  private let text: String
  private let bytes: [UInt8]
  /// The closers that the rest of the text lacks. Looking for them again would take quadratic time.
  private var missingClosers: Set<String> = []

  private init(_ text: String) {
    self.text = text
    bytes = Array(text.utf8)
  }

  package static func split(_ text: String) -> [Span] {
    guard text.containsByte(where: mayOpenSpan) else { return [Span(kind: .prose, text: text)] }
    var scanner = MarkdownSpans(text)
    return scanner.spans()
  }

  /// The text with everything but prose blanked out, byte for byte, for finding delimiters in.
  package static func masked(_ text: String) -> String {
    split(text).map { $0.kind == .prose ? $0.text : $0.mask }.joined()
  }

  private static func mayOpenSpan(_ byte: UInt8) -> Bool {
    byte == UInt8(ascii: "`") || byte == UInt8(ascii: "$") || byte == UInt8(ascii: "\\")
  }

  private mutating func spans() -> [Span] {
    var spans: [Span] = []
    var proseStart = 0
    var position = 0
    while position < bytes.count {
      switch finding(at: position) {
      case .prose(let length):
        position += length
      case .span(let kind, let end):
        spans.append(Span(kind: .prose, text: text.slice(proseStart..<position)))
        spans.append(Span(kind: kind, text: text.slice(position..<end)))
        proseStart = end
        position = end
      }
    }
    spans.append(Span(kind: .prose, text: text.slice(from: proseStart)))
    return spans
  }

  private mutating func finding(at position: Int) -> Finding {
    let next = Unicode.Scalar(bytes[safe: position + 1] ?? Self.space)
    switch Unicode.Scalar(bytes[position]) {
    case "`":
      let length = bytes[position...].prefix { $0 == UInt8(ascii: "`") }.count
      guard let end = end(of: String(repeating: "`", count: length), from: position + length) else {
        return .prose(length: length)
      }
      return .span(.code, end: end)
    case "\\" where next == "(":
      guard let end = end(of: "\\)", from: position + 2) else { return .prose(length: 1) }
      return .span(.maths, end: end)
    case "\\" where next == "[":
      guard let end = end(of: "\\]", from: position + 2), isDisplayedMaths(position + 2..<end - 2) else {
        return .span(.escape, end: position + 2)
      }
      return .span(.maths, end: end)
    case "$" where bytes[position...].prefix(6).first { $0 != UInt8(ascii: "$") } == UInt8(ascii: ")"):
      // A price is rated ($) or ($$), and no formula starts by closing a bracket.
      return .prose(length: bytes[position...].prefix { $0 == UInt8(ascii: "$") }.count)
    case "\\" where next.isASCII:
      return .span(.escape, end: min(position + 2, bytes.count))
    case "$" where next == "$":
      guard let end = end(of: "$$", from: position + 2) else { return .prose(length: 2) }
      return .span(.maths, end: end)
    case "$" where next > " ":
      guard let end = endOfFormula(from: position + 1), isMaths(position + 1..<end - 1) else {
        return .prose(length: 1)
      }
      return .span(.maths, end: end)
    default:
      return .prose(length: 1)
    }
  }

  /// Returns the offset just past a formula's closing dollar. `\text` may hold formulas of its own, whose dollars do
  /// not end the outer one.
  private mutating func endOfFormula(from start: Int) -> Int? {
    var first = end(of: "$", from: start)
    while let close = first, close - start < Self.longestNestedFormula, bytes[close - 2] == UInt8(ascii: "\\"),
      bytes[close - 3] != UInt8(ascii: "\\")
    {
      first = end(of: "$", from: close)
    }
    var last = first
    for _ in 0..<Self.mostInnerDollars {
      guard let close = last, close - start < Self.longestNestedFormula, case let inside = text.slice(start..<close),
        inside.includes("\\text")
      else { break }
      if inside.pieces("{").count <= inside.pieces("}").count { return close }
      last = text.offset(of: "$", from: close).map { $0 + 1 }
    }
    return first
  }

  /// Whether what stands between two dollars is a formula. As in Pandoc, `$5 and $10` is money. And in `$HOME/$USER`
  /// each dollar starts a variable, while `$n$th` is maths.
  private func isMaths(_ inside: Range<Int>) -> Bool {
    let next = Unicode.Scalar(bytes[safe: inside.upperBound + 1] ?? Self.space)
    let last = bytes[inside.upperBound - 1]
    guard last > Self.space, !next.isDigit else { return false }
    func startsName(_ scalar: Unicode.Scalar) -> Bool { Token.isLetter(scalar) || scalar == "{" || scalar == "_" }
    guard startsName(next), startsName(Unicode.Scalar(bytes[inside.lowerBound])) else { return true }
    let isCapitals = inside.count > 2 && bytes[inside].allSatisfy { (0x41...0x5A).contains($0) }
    return !"/:;,.=-_\"([".utf8.contains(last) && !(isCapitals && next.properties.isUppercase)
  }

  /// Whether `\[…\]` is a formula rather than escaped brackets: it holds a command or a script, or has white space at
  /// both ends.
  private func isDisplayedMaths(_ inside: Range<Int>) -> Bool {
    guard inside.count < InputLimits.cardBytes, !inside.isEmpty,
      !text.slice(inside.prefix(Self.longestNestedFormula)).includes("\\[")
    else { return false }
    if bytes[inside.lowerBound] <= Self.space, bytes[inside.upperBound - 1] <= Self.space, inside.count > 2 {
      return true
    }
    return inside.prefix(Self.longestNestedFormula).contains { place in
      let isEscaped = bytes[place - 1] == UInt8(ascii: "\\")
      return !isEscaped
        && ("^_".utf8.contains(bytes[place])
          || (bytes[place] == UInt8(ascii: "\\") && Token.isLetter(Unicode.Scalar(bytes[place + 1]))))
    }
  }

  /// The offset just past the next closer.
  private mutating func end(of closer: String, from offset: Int) -> Int? {
    guard !missingClosers.contains(closer) else { return nil }
    guard let start = text.offset(of: closer, from: offset) else {
      missingClosers.insert(closer)
      return nil
    }
    return start + closer.utf8.count
  }
}
