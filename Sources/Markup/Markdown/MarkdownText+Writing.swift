import Content
import UnicodeText

extension MarkdownText {
  /// A side as Markdown that reads back as the same words, with its pictures, lists, tables, code, formulas and colours.
  /// On one line, as an extra is written, its blocks are only lines.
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
      let width = block.cells.map(\.count).max() ?? 1
      let rows = block.cells.map { "| " + $0.map { written($0, onOneLine: true) }.joined(separator: " | ") + " |" }
      return rows.prefix(1) + ["|" + String(repeating: "---|", count: width)] + rows.dropFirst()
    case .table: return block.cells.map { $0.map { written($0, onOneLine: true) }.joined(separator: " ") }
    case .item(let lead) where !isInline && !isAlone && lead.trimmed == "•":
      return [
        lead.substituting("•", "-")
          + guarded(line(block.text.slice(lead.utf8.count..<block.text.text.utf8.count)), isAlone: false)
      ]
    case .paragraph, .item, .code: return block.text.lines.map { guarded(line($0), isAlone: isAlone || isInline) }
    }
  }

  /// So that a line is not taken for the start of a block or of another side, or for one that an editor has wrapped.
  private static func guarded(_ text: String, isAlone: Bool) -> String {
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
    let source = source.keeping { $0 != Marker.clozeStart && $0 != Marker.clozeEnd }
    return isDisplayed ? "$$\(source)$$" : "$\(source.trimmed)$"
  }

  private static func line(_ text: StyledText) -> String {
    var (written, position) = ("", 0)
    for inlay in text.outermostInlays {
      let source: String
      switch inlay.kind {
      case .formula(let latex, let isDisplayed): source = maths(latex, isDisplayed: isDisplayed)
      case .media(let media): source = link(to: media)
      default: continue
      }
      written += spans(of: text.slice(position..<inlay.bytes.lowerBound)) + source
      position = inlay.bytes.upperBound
    }
    return written + spans(of: text.slice(position..<text.text.utf8.count))
  }

  private static func spans(of text: StyledText) -> String {
    // Only code and colours are written, so spans that differ in nothing else are one.
    let spans = text.spans.filter { !$0.style.contains(.ornament) }.map { text, style in
      (text, style.contains(.code) ? .code : TextStyle(ink: style.ink, highlight: style.highlight))
    }
    return StyledText(spans: spans).spans.map { text, style in
      guard !style.contains(.code) else { return text.includes("`") ? "`` \(text) ``" : "`\(text)`" }
      return HTMLText.colored(escaped(text).substituting("::", "\\:\\:"), as: style)
    }.joined()
  }
}
