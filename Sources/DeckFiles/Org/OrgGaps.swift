import Content
import Learning
import Markup
import UnicodeText

/// The clozes of org-drill and org-fc, found in Org's text and carried over to its Markdown.
extension MarkdownCloze {
  /// Finds org-drill's gaps, `[text]` or `[text||hint]`, which are all hidden together. Where brackets are code, people
  /// choose `<[text]>`.
  init(drill org: String, usesAngles: Bool) {
    var found = usesAngles ? MarkdownCloze(org, from: "<[", to: "]>") { _ in } : MarkdownCloze(source: org)
    if !usesAngles {
      let masked = Self.maskingOrgCode(in: org)
      let prose = Array(MarkdownSpans.masked(masked).utf8)
      found.gaps = MarkdownCloze(bracketsIn: masked).gaps.map {
        Gap(bytes: $0.bytes, text: org.slice($0.bytes.dropFirst().dropLast()), number: 0)
      }
      .filter { gap in
        let isProse = prose[gap.bytes.lowerBound] == UInt8(ascii: "[")
        let isOrgs =
          ["[", "fn:", "cite:"].contains(where: gap.text.begins) || ["", "X", "-"].contains(gap.text.trimmed)
        let isIndex =
          prose[safe: gap.bytes.lowerBound - 1].map {
            Unicode.Scalar($0).isDigit || $0 < 0x80 && Unicode.Scalar($0).properties.isAlphabetic
          } == true
        return isProse && !(isIndex && (gap.text.count == 1 || Int(gap.text) != nil)) && !isOrgs
          && Day(date: String(gap.text.prefix(10))) == nil
      }
    }
    for index in found.gaps.indices {
      guard let (text, hint) = found.gaps[index].text.cut(at: "||") else { continue }
      (found.gaps[index].text, found.gaps[index].hint) = (text, hint)
    }
    self = found.asMarkdown()
  }

  /// Finds org-fc's gaps: `{{text}}`, `{{text}{hint}}`, and either with `@number` before its last brace.
  init(fc org: String) {
    var found = MarkdownCloze(source: org)
    let bytes = Array(org.utf8)
    /// Returns the offset just past the brace that closes the one at `start`.
    func end(ofGroupAt start: Int) -> Int? {
      var depth = 0
      return bytes.indices.dropFirst(start).prefix(4000).first {
        depth += bytes[$0] == UInt8(ascii: "{") ? 1 : bytes[$0] == UInt8(ascii: "}") ? -1 : 0
        return depth == 0
      }.map { $0 + 1 }
    }
    var position = 0
    while found.gaps.count <= InputLimits.clozesInNote, let start = org.offset(of: "{{", from: position) {
      position = start + 1
      guard let whole = end(ofGroupAt: start), let first = end(ofGroupAt: start + 1) else { continue }
      let rest = org.slice(first..<whole - 1)
      let (hint, number) = (
        rest.after("{")?.cut(at: "}")?.before, rest.pieces("@").dropFirst().last.flatMap { Int($0) }
      )
      // `\frac{{a}}{b}` is LaTeX, and not a gap.
      let followsCommand =
        bytes[..<start].suffix(12).reversed().first { !(0x61...0x7A).contains($0) } == UInt8(ascii: "\\")
      guard number != nil || (!followsCommand && (rest.isEmpty || hint != nil)) else { continue }
      found.gaps.append(
        Gap(
          bytes: start..<whole, text: org.slice(start + 2..<first - 1), hint: hint,
          number: number ?? 1000 + found.gaps.count))
      position = whole
    }
    self = found.asMarkdown()
  }

  private static func maskingOrgCode(in org: String) -> String {
    var isInBlock = false
    return org.pieces("\n").map { line in
      let keyword = line.trimmed.prefix(12).lowercased()
      isInBlock = keyword.begins("#+begin_src") || (isInBlock && !keyword.begins("#+end_src"))
      if isInBlock { return String(repeating: "x", count: line.utf8.count) }
      return OrgText.maskingCode(in: line)
    }.joined(separator: "\n")
  }

  private func asMarkdown() -> MarkdownCloze {
    let marked = rewriting { OrgText.gapStart + $0.text + OrgText.gapEnd }
    var own = gaps[...]
    return MarkdownCloze(OrgText.markdown(marked), from: OrgText.gapStart, to: OrgText.gapEnd) { gap in
      guard let original = own.popFirst() else { return }
      (gap.hint, gap.number) = (original.hint, original.number)
    }
  }
}
