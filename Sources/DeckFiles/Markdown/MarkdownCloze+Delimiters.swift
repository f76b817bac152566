import Content
import Learning
import Markup
import Platform
import UnicodeText

extension MarkdownCloze {
  /// The ways of marking a gap that do not nest.
  enum Delimiters {
    /// Anki's `{{c1::text::hint}}`.
    case braces
    /// Obsidian's `==text==`, `==1;;text;;hint==` and `==text==^[hint]`.
    case highlight
    /// `{{text}}` and `**text**`, which the settings of Obsidian's plugin can turn on.
    case curly, bold
    /// Obsidian_to_Anki's `{text}` and `{1:text}`.
    case singleBraces
    /// hascard's `_text_`. All of a card's gaps are hidden together.
    case underscores

    var opener: String {
      switch self {
      case .braces: "{{c"
      case .highlight: "=="
      case .curly: "{{"
      case .bold: "**"
      case .singleBraces: "{"
      case .underscores: "_"
      }
    }

    var closer: String { opener.begins("{{") ? "}}" : self == .singleBraces ? "}" : opener }
  }

  /// Finds the gaps that stand outside code and maths.
  init(_ source: String, delimiters: Delimiters) {
    self.init(source: source)
    let scanner = GapScanner(source, delimiters: delimiters)
    var position = 0
    while var gap = scanner.candidate(from: position) {
      guard scanner.isPlausible(gap) else {
        position = gap.bytes.lowerBound + delimiters.opener.utf8.count
        continue
      }
      let isComplete = delimiters != .braces || gap.text.includes("::")
      // Start at 1000, to stay clear of the numbers that a note gives its own gaps.
      if delimiters != .braces, delimiters != .underscores { gap.number = 1000 + gaps.count }
      scanner.readDetails(of: &gap)
      if isComplete { gaps.append(gap) }
      position = gap.bytes.upperBound
    }
  }
}

/// Looks for one kind of delimiter in a note whose code and maths are masked.
private struct GapScanner {
  typealias Gap = MarkdownCloze.Gap

  private let source: String
  private let delimiters: MarkdownCloze.Delimiters
  private let masked: String
  private let maskedBytes: [UInt8]

  init(_ source: String, delimiters: MarkdownCloze.Delimiters) {
    self.source = source
    self.delimiters = delimiters
    let prose = MarkdownSpans.masked(source)
    masked = delimiters == .highlight ? Self.maskingAddresses(in: prose) : prose
    maskedBytes = Array(masked.utf8)
  }

  /// What stands between the next opener and its closer.
  func candidate(from position: Int) -> Gap? {
    let opener = delimiters.opener
    let width = opener.utf8.count
    guard var start = masked.offset(of: opener, from: position),
      let close = masked.offset(of: delimiters.closer, from: start + width)
    else { return nil }
    // Of several openers before one closer, the last is the one that it closes.
    if let inner = masked.offset(of: opener, from: start + width), inner < close {
      start = (inner..<close).last { maskedBytes[$0...].starts(with: opener.utf8) } ?? inner
    }
    let text = source.slice(min(close, start + width)..<close)
    return Gap(bytes: start..<close + delimiters.closer.utf8.count, text: text, number: 0)
  }

  /// Whether a candidate is really a gap, and not a comparison such as `a == b` or a name such as `snake_case_name`.
  func isPlausible(_ gap: Gap) -> Bool {
    guard !gap.text.isEmpty, gap.text == gap.text.trimmed else { return false }
    guard delimiters == .underscores else { return true }
    return !isLetter(at: gap.bytes.lowerBound - 1) && !isLetter(at: gap.bytes.upperBound)
  }

  /// Takes the number and the hint out of a gap's text, or the hint from after it.
  func readDetails(of gap: inout Gap) {
    if delimiters == .braces, let (number, rest) = gap.text.cut(at: "::") {
      let hinted = rest.cut(at: "::")
      gap.number = Int(number) ?? 0
      gap.text = hinted?.before ?? rest
      gap.hint = hinted?.after
    } else if delimiters == .singleBraces {
      guard let (label, text) = gap.text.cut(at: ":") ?? gap.text.cut(at: "|"),
        let number = Int(label.after("c") ?? label)
      else { return }
      (gap.number, gap.text) = (number, text)
    } else if delimiters != .underscores, gap.text.includes(";;") {
      var parts = gap.text.pieces(";;")[...]
      if Self.number(&gap, by: parts[0]) { parts = parts.dropFirst() }
      gap.text = parts.first ?? gap.text
      gap.hint = parts.dropFirst().first
    } else {
      if let hint = footnote("^[", at: gap.bytes.upperBound) {
        gap.hint = source.slice(hint)
        gap.bytes = gap.bytes.lowerBound..<hint.upperBound + 1
      }
      guard let label = footnote("[^", at: gap.bytes.upperBound), delimiters != .underscores,
        !source.includes("[^\(source.slice(label))]:"), Self.number(&gap, by: source.slice(label))
      else { return }
      gap.bytes = gap.bytes.lowerBound..<label.upperBound + 1
    }
  }

  /// Numbers a gap by its label, which is a number or a letter for each card: ask, hide or show. Returns false if the
  /// label is neither.
  private static func number(_ gap: inout Gap, by label: String) -> Bool {
    if let number = UInt16(label) {
      gap.number = Int(number)
      return true
    }
    guard (2...InputLimits.clozesInNote).contains(label.count), label.allSatisfy("ahs".contains) else { return false }
    func cards(_ letter: Character) -> Set<Int> { Set(label.enumerated().filter { $1 == letter }.map(\.offset)) }
    (gap.number, gap.alsoAsked, gap.covered) = (-1, cards("a"), cards("h"))
    return true
  }

  /// Masks web addresses, which may end in `==` without closing a highlight.
  private static func maskingAddresses(in text: String) -> String {
    var (bytes, position) = (Array(text.utf8), 0)
    while let start = text.offset(of: "://", from: position) {
      position = bytes[start...].firstIndex { $0 <= 0x20 || $0 == UInt8(ascii: ")") } ?? bytes.count
      let isHighlighted =
        text.slice(max(0, start - 8)..<start).includes("==") && text.slice(start..<position).includes("==")
      if !isHighlighted {
        bytes.replaceSubrange(start..<position, with: repeatElement(UInt8(ascii: "x"), count: position - start))
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Where the text of a `^[footnote]` or a `[^label]` is.
  private func footnote(_ opener: String, at start: Int) -> Range<Int>? {
    let rest = maskedBytes[start...].prefix(200)
    guard rest.starts(with: opener.utf8), let end = rest.firstIndex(of: UInt8(ascii: "]")) else { return nil }
    return start + 2..<end
  }

  private func isLetter(at index: Int) -> Bool {
    guard let byte = maskedBytes[safe: index] else { return false }
    let scalar = Unicode.Scalar(byte)
    return scalar.isASCII && scalar.properties.isAlphabetic
  }
}
