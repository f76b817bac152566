import Content
import UnicodeText

extension HTMLText {
  private static let tagsByStyle: KeyValuePairs<TextStyle, String> = [
    .bold: "b", .italic: "i", .underline: "u", .code: "code", .struck: "del",
  ]

  package static func escaped(_ text: String) -> String {
    text.substituting("&", "&amp;").substituting("<", "&lt;").substituting(">", "&gt;").substituting("\n", "<br>")
  }

  /// A side as HTML that reads back as the same text and media. Anki typesets its formulas, ruby and tables.
  package static func html(_ text: StyledText, _ media: [Media]) -> String {
    let names = media.map { $0.kind == .sound ? "[sound:\(quoted($0.name))]" : "<img src=\"\(quoted($0.name))\">" }
    return html(of: text) + names.joined()
  }

  /// Extras as HTML that reads back as extras.
  package static func html(_ extras: [Extra]) -> String {
    extras.map { "<div class=\(extraClass) title=\"\(quoted($0.name ?? ""))\">\(html($0.text, $0.media))</div>" }
      .joined()
  }

  private static func quoted(_ text: String) -> String { escaped(text).substituting("\"", "&quot;") }

  private static func html(of text: StyledText) -> String {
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
    case .formula(let source, let isDisplayed):
      let maths = escaped(source.keeping { $0 != Marker.clozeStart && $0 != Marker.clozeEnd })
      return isDisplayed ? "\\[\(maths)\\]" : "\\(\(maths)\\)"
    case .ruby:
      let parts = inside.spans.filter { !$0.style.contains(.ornament) }.map { span in
        guard span.style.contains(.furigana) else { return escaped(span.text) }
        guard let reading = span.text.after("("), reading.ends(")") else { return "<rt>\(escaped(span.text))</rt>" }
        return "<rp>(</rp><rt>\(escaped(String(reading.dropLast())))</rt><rp>)</rp>"
      }
      return "<ruby>\(parts.joined())</ruby>"
    case .table:
      var rows: [[String]] = []
      for cell in inside.outermostInlays {
        guard case .cell(let row, let column) = cell.kind else { continue }
        while rows.count <= row { rows.append([]) }
        while rows[row].count < column { rows[row].append("") }
        rows[row].append(html(of: inside.content(of: cell)))
      }
      return "<table>\(rows.map { "<tr><td>\($0.joined(separator: "<td>"))" }.joined())</table>"
    case .cell: return html(of: inside)
    }
  }

  private static func spans(of text: StyledText) -> String {
    text.spans.filter { !$0.style.contains(.ornament) }.map { span in
      let indented = escaped(span.text).substituting("<br>  ", "<br>&nbsp; ")
      return tagsByStyle.reduce(indented) { html, tag in
        span.style.contains(tag.key) ? "<\(tag.value)>\(html)</\(tag.value)>" : html
      }
    }.joined()
  }
}
