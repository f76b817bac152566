import Content
import UnicodeText

extension HTMLText {
  private static let tagsByStyle: KeyValuePairs<TextStyle, String> = [
    .bold: "b", .italic: "i", .underline: "u", .code: "code", .struck: "del",
  ]

  package static func escaped(_ text: String) -> String {
    text.substituting("&", "&amp;").substituting("<", "&lt;").substituting(">", "&gt;").substituting("\n", "<br>")
  }

  /// Returns a side as HTML that reads back as the same blocks. Anki typesets its formulas, ruby and tables.
  package static func html(_ text: StyledText) -> String {
    var html = ""
    var lists: [String] = []
    // Whether the last block has left a line open, which a further line has to break.
    var isInLine = false
    for block in Side(text).blocks {
      let item = listItem(of: block)
      html += changeLists(&lists, for: item)
      let isLine = item == nil && isLine(block)
      if isLine, isInLine { html += "<br>" }
      html += item.map { "<li>" + line(block.text.slice($0.lead..<block.text.text.utf8.count)) } ?? self.html(of: block)
      if block.media?.kind != .sound { isInLine = isLine }
      if block.kind == .space, !html.ends("<br>") { html += "<br>" }
    }
    return html + changeLists(&lists, for: nil)
  }

  /// Returns HTML that reads back as the same extras.
  package static func html(_ extras: [Extra]) -> String {
    extras.map { "<div class=\(extraClass) title=\"\(quoted($0.name ?? ""))\">\(html($0.text))</div>" }.joined()
  }

  /// Wraps HTML in a `span` with a style's colours, if it has any. Markdown is coloured in the same way.
  package static func colored(_ html: String, as style: TextStyle) -> String {
    func hex(_ color: UInt32) -> String { "#" + String(0x100_0000 | color, radix: 16).dropFirst() }
    var rules = style.highlight.map { ["background-color:" + hex($0)] } ?? []
    if case .color(let color) = style.ink { rules.append("color:" + hex(color)) }
    return rules.isEmpty ? html : "<span style=\"\(rules.joined(separator: ";"))\">\(html)</span>"
  }

  private static func quoted(_ text: String) -> String { escaped(text).substituting("\"", "&quot;") }

  private static func isLine(_ block: Side.Block) -> Bool {
    switch block.kind {
    case .paragraph, .item, .space, .formula: true
    case .code: !isFenced(block)
    case .table, .media, .rule: false
    }
  }

  /// Whether code is written as a block. A single line that names no language is written inline.
  package static func isFenced(_ code: Side.Block) -> Bool {
    code.kind != .code(language: "") || code.text.text.includes("\n")
  }

  /// Returns the length of a list item's lead, its depth, and its number if it has one. Nil for any other block.
  private static func listItem(of block: Side.Block) -> (lead: Int, depth: Int, mark: String)? {
    guard case .item(let lead) = block.kind, case let mark = lead.trimmed, mark == "•" || mark.ends(".") else {
      return nil
    }
    return (lead.utf8.count, lead.prefix { $0 == " " }.count / 2 + 1, String(mark.dropLast()))
  }

  private static func changeLists(_ open: inout [String], for item: (lead: Int, depth: Int, mark: String)?) -> String {
    let (depth, tag) = (min(item?.depth ?? 0, 20), item?.mark.isEmpty == false ? "ol" : "ul")
    var html = ""
    while let last = open.last, open.count > depth || (open.count == depth && last != tag) {
      html += "</\(open.removeLast())>"
    }
    while open.count < depth {
      open.append(tag)
      html +=
        item.flatMap { Numbering.starting(with: $0.mark) }.map { "<ol type=\($0.rawValue) start=\($1)>" } ?? "<\(tag)>"
    }
    return html
  }

  private static func html(of block: Side.Block) -> String {
    switch block.kind {
    case .paragraph: return line(block.text)
    case .item: return block.text.text.begins("  ") ? "&nbsp;" + line(block.text).dropFirst() : line(block.text)
    case .space: return ""
    case .rule: return "<hr>"
    case .formula(let source, let isDisplayed): return maths(source, isDisplayed: isDisplayed)
    case .media(let media): return media.kind == .sound ? html(of: media) : "<div>\(html(of: media))</div>"
    case .table:
      return "<table>\(Tabulation(block).cells.map { "<tr>" + $0.map { "<td>" + html($0) }.joined() }.joined())</table>"
    case .code(let language):
      guard isFenced(block) else { return line(block.text) }
      let code = line(block.text.restyled { $0.subtracting(.code) })
      return
        "<pre\(language.isEmpty ? "" : " class=\"language-\(quoted(language))\"") style=\"text-align:left\">\(code)</pre>"
    }
  }

  package static func html(of media: Media) -> String {
    media.kind == .sound ? "[sound:\(quoted(media.name))]" : "<img src=\"\(quoted(media.name))\">"
  }

  private static func maths(_ source: String, isDisplayed: Bool) -> String {
    let maths = escaped(source.withoutClozeMarks)
    return isDisplayed ? "\\[\(maths)\\]" : "\\(\(maths)\\)"
  }

  private static func line(_ text: StyledText) -> String {
    var html = ""
    var position = 0
    for inlay in text.outermostInlays {
      html += spans(of: text.slice(position..<inlay.bytes.lowerBound)) + self.html(of: inlay, in: text)
      position = inlay.bytes.upperBound
    }
    return html + spans(of: text.slice(position..<text.text.utf8.count))
  }

  private static func html(of inlay: Inlay, in text: StyledText) -> String {
    let inside = text.content(of: inlay)
    switch inlay.kind {
    case .formula(let source, let isDisplayed): return maths(source, isDisplayed: isDisplayed)
    case .media(let media): return html(of: media)
    case .ruby:
      let parts = inside.spans.filter { !$0.style.contains(.ornament) }.map { span in
        guard span.style.contains(.furigana) else { return escaped(span.text) }
        guard let reading = span.text.after("("), reading.ends(")") else { return "<rt>\(escaped(span.text))</rt>" }
        return "<rp>(</rp><rt>\(escaped(String(reading.dropLast())))</rt><rp>)</rp>"
      }
      return "<ruby>\(parts.joined())</ruby>"
    case .table, .cell, .code, .rule, .tag: return line(inside)
    }
  }

  private static func spans(of text: StyledText) -> String {
    text.spans.filter { !$0.style.contains(.ornament) }.map { text, style in
      let stressed = tagsByStyle.reduce(colored(escaped(text), as: style)) { html, tag in
        style.contains(tag.key) ? "<\(tag.value)>\(html)</\(tag.value)>" : html
      }
      guard style.contains(.cloze) else { return stressed }
      return "<span class=\"cloze\(style.contains(.blank) ? " " + blankClass : "")\">\(stressed)</span>"
    }.joined()
  }
}
