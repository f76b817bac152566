import UnicodeText

/// Telling whether text that does not say so is HTML.
extension HTMLText {
  /// Whether rows' cells hold HTML, rather than the odd `a<b` or a lesson about tags.
  package static func looksLikeHTML(_ rows: [[String]]) -> Bool {
    var marked = 0
    var bare = 0
    for cell in rows.joined() where cell.containsByte(where: isMarkupByte) {
      let isLoneTag = cell.begins("<") && cell.ends(">") && cell.pieces("<").count == 2 && !cell.includes("src=")
      if isLoneTag || cell == "&nbsp;" {
        bare += 1
      } else if hasTellingMarkup(cell) {
        marked += 1
      }
    }
    return marked > bare
  }

  /// Whether a tag, an entity or a sound can start with this byte.
  static func isMarkupByte(_ byte: UInt8) -> Bool {
    byte == UInt8(ascii: "<") || byte == UInt8(ascii: "&") || byte == UInt8(ascii: "[")
  }

  private static func hasTellingMarkup(_ cell: String) -> Bool {
    let tags = ["b", "i", "u", "div", "span", "p", "li", "ruby", "strong", "em", "font", "sub", "sup"]
    let isPaired = tags.contains { cell.includes("</\($0)>") && (cell.includes("<\($0)>") || cell.includes("<\($0) ")) }
    let breaksLine = ["<br>", "<br/>", "<br />"].contains { cell.includes($0) && !cell.includes(" \($0) ") }
    return isPaired || breaksLine || ["<img src=", "&nbsp;", "[sound:", "<hr id="].contains(where: cell.includes)
  }
}
