import UnicodeText

/// A Markdown file's lines, without its front matter, comments and conflict markers.
struct MarkdownDocument {
  struct Line {
    var number: Int
    var text: String
    /// Inside a code fence, or one of its ends.
    var isCode: Bool

    var isBlank: Bool { !isCode && text.trimmed.isEmpty }
    var isRule: Bool { !isCode && text.begins("---") && text.trimmed.allSatisfy { $0 == "-" } }
    var isHeading: Bool { !isCode && text.begins("#") && text.drop { $0 == "#" }.first == " " }
  }

  private(set) var lines: [Line] = []
  private(set) var tags: [String] = []
  /// hashcards' `name`.
  private(set) var name: String?

  init(_ source: [String], collector: inout CardCollector) throws {
    var (fence, isInComment, isInConflict, fenceStart) = (MarkdownSpans.Fence(), false, false, 0)
    // Ends that never come: a fence or a comment that is left open must not swallow the cards after it.
    let lastCommentEnd = source.lastIndex { $0.includes("-->") } ?? -1
    let lastFence = source.lastIndex { $0.includes("```") || $0.includes("~~~") } ?? -1
    for index in takeFrontMatter(source)..<source.count {
      var text = source[index]
      if try collector.reportsConflict(text, line: index + 1, isInside: &isInConflict) { continue }
      if !isInComment {
        // A fence may open on the line that starts a side: "A: ```swift".
        let wasOpen = fence.isOpen
        let isMarked = !wasOpen && MarkdownDeck.marker(of: text) != nil
        let crosses = fence.isCrossed(by: isMarked ? text.slice(from: 2) : text)
        if crosses, !wasOpen { fenceStart = index + 1 }
        if fence.isOpen, index >= lastFence {
          fence = MarkdownSpans.Fence()
          try collector.report(
            "a code fence opens here and is never closed; close it", line: fenceStart, skipsRow: false)
        }
        if crosses || fence.isOpen {
          lines.append(Line(number: index + 1, text: text, isCode: !isMarked))
          continue
        }
      }
      let hadText = !text.trimmed.isEmpty
      // A comment that opens in mid-line must close within its paragraph, or it is only text.
      let opensComment =
        text.includes("<!--") && !text.begins("<!-- id: ") && index <= lastCommentEnd
        && (text.trimmed.begins("<!--")
          || source[index...].prefix(50).prefix { !$0.isEmpty }.contains { $0.includes("-->") })
      if isInComment || opensComment {
        // Obsidian's schedule ends the card that it follows.
        let endsCard = text.begins("<!--SR:")
        text = Self.withoutComments(text, isInside: &isInComment)
        if hadText, text.trimmed.isEmpty, !endsCard { continue }
      }
      lines.append(Line(number: index + 1, text: text, isCode: false))
    }
  }

  /// Reads the tags from any front matter, and returns the index of the line after it.
  private mutating func takeFrontMatter(_ source: [String]) -> Int {
    guard let fence = source.first?.trimmed, fence == "---" || fence == "+++",
      let end = source.dropFirst().prefix(200).firstIndex(where: { $0.trimmed == fence })
    else { return 0 }
    let matter = source[1..<end]
    let isCard: (String) -> Bool = { MarkdownDeck.marker(of: $0) != nil || $0.includes("::") || $0.begins("# ") }
    guard !matter.contains(where: isCard) else { return 0 }
    if let start = matter.firstIndex(where: { $0.begins("tags:") || $0.begins("tags =") }) {
      let listed = [matter[start].slice(from: 5)] + matter[(start + 1)...].prefix { $0.trimmed.begins("- ") }
      tags = listed.joined(separator: " ").split(whereSeparator: " ,[]\"'#=".contains).filter { $0 != "-" }.map(
        String.init)
    }
    name =
      matter.lazy.compactMap { $0.after("name")?.trimmed.after("=") }.first?.keeping { $0 != "\"" }.pieces("::").prefix(
        Limits.nesting
      ).joined(separator: "::").printable.trimmed
      .nonEmpty
    return end + 1
  }

  private static func withoutComments(_ line: String, isInside: inout Bool) -> String {
    let masked = MarkdownSpans.masked(line)
    var (kept, position) = ("", 0)
    while true {
      if isInside {
        guard let end = line.offset(of: "-->", from: position) else { return kept }
        (position, isInside) = (end + 3, false)
      }
      guard let start = masked.offset(of: "<!--", from: position) else { return kept + line.slice(from: position) }
      kept += line.slice(position..<start)
      (position, isInside) = (start + 4, true)
    }
  }
}

extension Collection<MarkdownDocument.Line> {
  var text: String { map(\.text).joined(separator: "\n") }
}
