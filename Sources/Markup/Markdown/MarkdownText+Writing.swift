import Content
import Platform
import UnicodeText

extension MarkdownText {
  private static let emphases: [(style: TextStyle, mark: String?, tag: String)] = [
    (.italic, "*", "i"), (.bold, "**", "b"), (.struck, "~~", "s"), (.underline, nil, "u"),
  ]

  /// Returns a side as Markdown that reads back as the same words, with its pictures, lists, tables, code, formulas and
  /// colours. With `onOneLine`, as for an extra, blocks become lines joined by `<br>`.
  package static func written(_ text: StyledText, onOneLine: Bool = false) -> String {
    let blocks = Side(text).blocks.filter { $0.kind != .rule }
    let lines = blocks.enumerated().flatMap { place, block -> [String] in
      // A line that follows a table would be taken for one of its rows.
      let endsTable = place > 0 && blocks[place - 1].kind == .table && block.text.text.includes("|")
      return (endsTable ? [""] : []) + self.lines(of: block, isAlone: blocks.count == 1, isInline: onOneLine)
    }
    return lines.joined(separator: onOneLine ? "<br>" : "\n").trimmed
  }

  private static func lines(of block: Side.Block, isAlone: Bool, isInline: Bool) -> [String] {
    switch block.kind {
    case .space, .rule: return [""]
    case .media(let media): return [link(to: media)]
    case .formula(let source, let isDisplayed): return [maths(source, isDisplayed: isDisplayed)]
    case .code(let language) where !isInline && HTMLText.isFenced(block):
      let fence = block.text.text.includes("```") ? "````" : "```"
      return [fence + language] + block.text.text.pieces("\n") + [fence]
    case .table where !isInline:
      let table = Tabulation(block).cells
      let width = table.map(\.count).max() ?? 1
      let rows = table.enumerated().map { number, row in
        // A header is bold by itself.
        let cells = row.map { written(number == 0 ? $0.restyled { $0.subtracting(.bold) } : $0, onOneLine: true) }
        return "| " + cells.joined(separator: " | ") + " |"
      }
      return rows.prefix(1) + ["|" + String(repeating: "---|", count: width)] + rows.dropFirst()
    case .table: return Tabulation(block).cells.map { $0.map { written($0, onOneLine: true) }.joined(separator: " ") }
    case .item(let lead) where !isInline && !isAlone && lead.trimmed == "•":
      return [
        lead.substituting("•", "-")
          + escapingBlockSyntax(line(block.text.slice(lead.utf8.count..<block.text.text.utf8.count)), isAlone: false)
      ]
    case .item(let lead) where lead.ends(". "):
      // kuchi reads Markdown's numbered lists as plain text, so an item's number is written as text.
      return [lead + line(block.text.slice(lead.utf8.count..<block.text.text.utf8.count)) + "  "]
    case .paragraph, .item, .code:
      return block.text.lines.map { escapingBlockSyntax(line($0), isAlone: isAlone || isInline) }
    }
  }

  /// Escapes a line so that it is not read as the start of a block or of another side, or as wrapped by an editor.
  private static func escapingBlockSyntax(_ text: String, isAlone: Bool) -> String {
    guard !isAlone else { return text }
    let indent = text.prefix { $0 == " " }
    let rest = text.dropFirst(indent.count)
    var line = rest.utf8.first.map("-+#>=".utf8.contains) == true ? "\(indent)\\\(rest)" : text
    if let (label, rest) = line.cut(at: ":"),
      ["Q", "A", "C", "T", "D", "Pronunciation", "Hint", "Tags"].contains(label)
    {
      line = "\(label)\\:\(rest)"
    }
    return line.count >= wrappedLength - 10 ? line + "  " : line
  }

  private static func link(to media: Media) -> String { "![](<\(media.name)>)" }

  private static func maths(_ source: String, isDisplayed: Bool) -> String {
    let source = source.withoutClozeMarks
    return isDisplayed ? "$$\(source)$$" : "$\(source.trimmed)$"
  }

  /// Markdown has ruby only on kanji. Any other reading stays in its brackets.
  private static func ruby(_ text: StyledText) -> String {
    let whole = text.text.substituting("（", "(").substituting("）", ")")
    guard let (base, rest) = whole.cut(at: "("), rest.ends(")"), base.has(.han), !rest.includes("("),
      !whole.includes("|")
    else { return escaped(text.text) }
    return "{\(escaped(base))|\(escaped(String(rest.dropLast())))}"
  }

  private static func line(_ text: StyledText) -> String {
    var (written, position) = ("", 0)
    for inlay in text.outermostInlays {
      let source: String
      switch inlay.kind {
      case .formula(let latex, let isDisplayed): source = maths(latex, isDisplayed: isDisplayed)
      case .media(let media): source = link(to: media)
      case .ruby: source = ruby(text.slice(inlay.bytes))
      default: continue
      }
      written += spans(of: text.slice(position..<inlay.bytes.lowerBound)) + source
      position = inlay.bytes.upperBound
    }
    return written + spans(of: text.slice(position..<text.text.utf8.count))
  }

  private static func spans(of text: StyledText) -> String {
    // Merge spans that differ only in styles that Markdown does not write.
    let flags = emphases.reduce(0) { $0 | $1.style.flags }
    let kept = text.spans.filter { !$0.style.contains(.ornament) }.map { text, style in
      let own = TextStyle(flags: style.flags & flags, ink: style.ink, highlight: style.highlight)
      return (text, style.contains(.code) ? .code : own)
    }
    let spans = StyledText(spans: kept).spans
    return spans.enumerated().map { place, span in
      let (text, style) = span
      guard !style.contains(.code) else { return text.includes("`") ? "`` \(text) ``" : "`\(text)`" }
      // Markdown's own marks count only between a word and a space.
      let isWord = [text.first, text.last].allSatisfy { $0?.isLetter == true || $0?.isNumber == true }
      let isApart = [spans[safe: place - 1], spans[safe: place + 1]].enumerated().allSatisfy { side, other in
        guard let other, let next = side == 0 ? other.text.last : other.text.first else { return true }
        return other.style.flags & flags == 0 && " .,;:!?()".contains(next)
      }
      let marked = emphases.filter { style.contains($0.style) }.reduce(escaped(text).substituting("::", "\\:\\:")) {
        guard isWord, isApart, let mark = $1.mark else { return "<\($1.tag)>\($0)</\($1.tag)>" }
        return mark + $0 + mark
      }
      return HTMLText.colored(marked, as: style)
    }.joined()
  }
}
