import UnicodeText

/// Splits Markdown into prose and the spans where its punctuation means nothing: code, maths and escapes.
enum MarkdownSpans {
  enum Kind { case prose, code, maths, escape }

  static func split(_ text: String) -> [(kind: Kind, text: String)] {
    guard text.utf8.contains(where: { $0 == 0x60 || $0 == 0x24 || $0 == 0x5C }) else { return [(.prose, text)] }
    let bytes = Array(text.utf8)
    var (spans, start, position): ([(kind: Kind, text: String)], Int, Int) = ([], 0, 0)
    // A closer that was not found once will not be found later, and looking again would take quadratic time.
    var missing: Set<String> = []
    func end(of closer: String, from offset: Int) -> Int? {
      guard !missing.contains(closer) else { return nil }
      let found = text.offset(of: closer, from: offset)
      if found == nil { missing.insert(closer) }
      return found.map { $0 + closer.utf8.count }
    }
    while position < bytes.count {
      var (span, step): ((kind: Kind, end: Int)?, Int) = (nil, 1)
      let next = bytes[safe: position + 1] ?? 0x20
      switch Unicode.Scalar(bytes[position]) {
      case "`":
        step = bytes[position...].prefix { $0 == 0x60 }.count
        span = end(of: String(repeating: "`", count: step), from: position + step).map { (.code, $0) }
      case "\\" where next == 0x28: span = end(of: "\\)", from: position + 2).map { (.maths, $0) }
      case "\\" where next < 0x80: span = (.escape, min(position + 2, bytes.count))
      case "$" where next == 0x24:
        step = 2
        span = end(of: "$$", from: position + 2).map { (.maths, $0) }
      case "$" where next > 0x20:
        // As in Pandoc, so that "$5 and $10" is money: no space inside the dollars, and no digit after them.
        let close = end(of: "$", from: position + 1)
        span = close.flatMap {
          bytes[$0 - 2] > 0x20 && !(0x30...0x39).contains(bytes[safe: $0] ?? 0) ? (.maths, $0) : nil
        }
      default: break
      }
      guard let span else {
        position += step
        continue
      }
      spans += [(.prose, text.slice(start..<position)), (span.kind, text.slice(position..<span.end))]
      (start, position) = (span.end, span.end)
    }
    return spans + [(.prose, text.slice(from: start))]
  }

  /// The text with everything but prose blanked out, byte for byte, for finding delimiters in.
  static func masked(_ text: String) -> String {
    split(text).map { $0.kind == .prose ? $0.text : String(repeating: "x", count: $0.text.utf8.count) }.joined()
  }

  /// Follows code fences down a file.
  struct Fence {
    private var opener: String?

    var isOpen: Bool { opener != nil }

    /// Says whether the line opens or closes a fence.
    mutating func isCrossed(by line: String) -> Bool {
      guard line.includes("```") || line.includes("~~~") else { return false }
      let text = line.trimmed
      let run = String(text.prefix { $0 == text.first })
      guard run.begins("```") || run.begins("~~~") else { return false }
      if let opener {
        guard run.begins(opener), run == text else { return false }
        self.opener = nil
      } else {
        guard !text.dropFirst(run.count).contains("`") else { return false }
        opener = run
      }
      return true
    }
  }
}
