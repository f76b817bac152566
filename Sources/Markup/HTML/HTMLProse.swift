import Content
import UnicodeText

/// The bare words of a page, for a book or a dictionary: no styles, no furigana and no footnote marks.
package struct HTMLProse {
  private static let unread: Set<String> = Set("head script style rt rp sup svg nav k ex".words)
  private static let blocks: Set<String> = Set(
    "p div br hr li ul ol dl dd dt h1 h2 h3 h4 h5 h6 tr td th blockquote section article pre figcaption".words)
  /// Elements inside a list's item that hold its examples, synonyms and finer senses.
  private static let subordinate: Set<String> = Set("ul ol dl details table blockquote".words)

  package private(set) var paragraphs: [String] = []
  /// The words of each item of the outermost lists, without those of its subordinate elements.
  package private(set) var items: [String] = []
  private var open: String = ""

  package init(_ html: String) throws {
    try HTMLNode.parse(Self.withoutEmptyElements(html)) { read($0, isInList: false) }
    endParagraph()
  }

  /// Removes self-closing tags such as `<title/>`. XHTML closes them at once, but HTML would leave them open over all
  /// that follows.
  private static func withoutEmptyElements(_ html: String) -> String {
    guard html.includes("/>") else { return html }
    let pieces = html.pieces("<")
    return pieces[0]
      + pieces.dropFirst().map { piece in
        guard let (tag, rest) = piece.cut(at: ">"), tag.ends("/"), !tag.begins("br") else { return "<" + piece }
        return rest
      }.joined()
  }

  private static func ownWords(of node: HTMLNode) -> String {
    guard node.isElement else { return node.text ?? "" }
    guard !unread.contains(node.tag), !subordinate.contains(node.tag) else { return " " }
    return node.children().map(ownWords).joined() + (blocks.contains(node.tag) ? " " : "")
  }

  private mutating func read(_ node: HTMLNode, isInList: Bool) {
    guard node.isElement else {
      open += node.text ?? ""
      return
    }
    let tag = node.tag
    guard !Self.unread.contains(tag) else { return }
    let item = tag == "li" && !isInList ? Self.ownWords(of: node).collapsed.nonEmpty : nil
    if let item { items.append(item) }
    if Self.blocks.contains(tag) { endParagraph() }
    for child in node.children() { read(child, isInList: isInList || item != nil) }
    if Self.blocks.contains(tag) { endParagraph() }
  }

  private mutating func endParagraph() {
    if let text = open.collapsed.nonEmpty { paragraphs.append(text) }
    open = ""
  }
}
