import Learning
import Markup
import UnicodeText

/// A bullet of a Logseq page, with the lines that go on from it.
struct LogseqBlock {
  private(set) var lines: ClosedRange<Int>
  /// How many blocks enclose this one.
  let depth: Int
  private(set) var content: [String] = []
  private(set) var properties: [String: String] = [:]
  /// The block's first line, and the number of bytes before its text there.
  let head: (line: MarkdownDocument.Line, column: Int)
  private let indent: Int

  /// Splits a page into blocks. A line at the margin needs no bullet to start one if it is the first line, a heading,
  /// or a tagged card after a blank line.
  static func all(in lines: [MarkdownDocument.Line]) -> [LogseqBlock] {
    var blocks: [LogseqBlock] = []
    var indents: [Int] = []
    var (fence, isInDrawer, followsBlank) = (CodeFence(), false, true)
    for line in lines {
      // Text that was pasted from a page has no-break spaces round its bullets and tags.
      let plain = line.text.substituting("\u{A0}", " ")
      let margin = plain.prefix { $0 == " " || $0 == "\t" }
      var text = plain.slice(from: margin.utf8.count)
      let isBullet = text == "-" || text.begins("- ") || text.begins("* ")
      let isBare =
        margin.isEmpty && !text.isEmpty && (line.isHeading || (followsBlank && isTagged(text)) || blocks.isEmpty)
      if !fence.isOpen, !line.isCode, isBullet || isBare {
        // A block without a bullet is the parent of the bulleted blocks after it.
        let indent = isBullet ? margin.reduce(0) { $0 + ($1 == "\t" ? 4 : 1) } : -1
        while let last = indents.last, last >= indent { indents.removeLast() }
        blocks.append(
          LogseqBlock(
            lines: line.number...line.number, depth: indents.count,
            head: (line, margin.utf8.count + (isBullet ? 2 : 0)), indent: isBullet ? margin.count + 2 : 0))
        indents.append(indent)
        text = isBullet ? String(text.dropFirst(2)) : text
      } else if let indent = blocks.last?.indent {
        text = plain.slice(from: min(indent, margin.utf8.count))
      }
      followsBlank = text.trimmed.isEmpty
      guard !blocks.isEmpty else { continue }
      let isCode = fence.isCrossed(by: text) || fence.isOpen || line.isCode
      let isDrawer = !isCode && (isInDrawer || text.trimmed == ":LOGBOOK:")
      isInDrawer = isDrawer && text.trimmed != ":END:"
      blocks[blocks.count - 1].add(isDrawer ? nil : text, number: line.number, isCode: isCode)
    }
    return blocks
  }

  static func all(inSource lines: [String]) -> [LogseqBlock] {
    all(in: lines.enumerated().map { MarkdownDocument.Line(number: $0 + 1, text: $1, isCode: false) })
  }

  static func property(in line: String) -> (key: String, value: String)? {
    guard let (key, value) = (line.trimmed + " ").cut(at: ":: "), !key.isEmpty, !key.contains(where: \.isWhitespace)
    else { return nil }
    return (key.lowercased(), value.trimmed)
  }

  var isCard: Bool {
    let listed = properties["tags"]?.pieces(",").map { $0.keeping { !"[]# ".unicodeScalars.contains($0) } } ?? []
    return listed.contains("card") || content.contains(where: Self.isTagged)
  }

  var progress: Progress? {
    guard properties["card-repeats"] != "0", let date = properties["card-next-schedule"] else { return nil }
    return Progress(
      date: date, interval: properties["card-last-interval"],
      ease: properties["card-ease-factor"].flatMap { Double($0) })
  }

  /// The block's text without its card tag, and the other tags that end the tagged lines.
  var untagged: (text: String, tags: [String]) {
    var tags: [String] = []
    let lines = content.map { line -> String in
      guard Self.isTagged(line) else { return line }
      var words = line.pieces(" ").filter { !LogseqDeck.cardTags.contains($0.lowercased()) }
      let closing = words.reversed().prefix { $0.isEmpty || ($0.begins("#") && $0.dropFirst().first?.isLetter == true) }
      tags += closing.reversed().compactMap { $0.after("#") }
      words.removeLast(closing.count)
      let text = words.joined(separator: " ")
      return LogseqDeck.cardTags.first(where: text.ends).map { String(text.dropLast($0.count)) } ?? text
    }
    return (lines.joined(separator: "\n").trimmed, tags)
  }

  static func isTagged(_ line: String) -> Bool {
    guard line.includes("ard"), !line.includes("{{cards"), !line.includes("{{query") else { return false }
    return MarkdownSpans.masked(line).lowercased().words.contains { word in
      LogseqDeck.cardTags.contains { word == $0 || (word.ends($0) && !word.includes("/")) }
    }
  }

  private mutating func add(_ text: String?, number: Int, isCode: Bool) {
    if text?.trimmed.isEmpty != true { lines = lines.lowerBound...number }
    guard let text, !content.isEmpty || !text.trimmed.isEmpty else { return }
    if !isCode, let (key, value) = Self.property(in: text) {
      properties[key] = value
    } else if !isCode, InlineCard.isBlockID(text) {
      return
    } else if isCode || !["SCHEDULED: <", "DEADLINE: <", "#+BEGIN_", "#+END_"].contains(where: text.begins) {
      content.append(text)
    }
  }
}
