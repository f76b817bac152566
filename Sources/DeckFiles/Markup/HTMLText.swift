import CGumbo
import Learning
import UnicodeText

/// Renders HTML as styled text for a terminal.
struct HTMLText {
  private typealias Node = UnsafeMutablePointer<GumboNode>

  private static let blocks: Set<String> = Set(
    "div p ul ol li table tr h1 h2 h3 h4 h5 h6 hr blockquote pre dl dt dd section details summary center figure".words)
  private static let invisible: Set<String> = Set(
    "script style head template svg canvas button noscript iframe select".words)
  private static let styles: [String: TextStyle] = [
    "b": .bold, "strong": .bold, "th": .bold, "h1": .bold, "h2": .bold, "h3": .bold, "mark": .bold, "i": .italic,
    "em": .italic, "u": .underline, "code": .code, "pre": .code, "kbd": .code, "tt": .code, "rt": .reading,
    "rp": .reading,
  ]

  private var side: CardSide = CardSide()
  /// White space that is owed before the next text.
  private var (spaces, breaks): (Bool, Int) = (false, 0)
  private let hiddenSelectors: Set<String>?
  private let keepsHints: Bool

  private init(hiddenSelectors: Set<String>?, keepsHints: Bool) {
    (self.hiddenSelectors, self.keepsHints) = (hiddenSelectors, keepsHints)
  }

  /// `hiddenSelectors` are the classes and ids that a style sheet hides; nil shows even what is hidden inline.
  /// With `keepsHints`, what the page would show on a click goes to the side's hint instead of its text.
  static func render(_ html: String, hiddenSelectors: Set<String>? = [], keepsHints: Bool = false) throws -> CardSide {
    guard html.utf8.count <= 4 * Limits.cardBytes else { throw CardFault.tooLarge }
    // Most fields are plain words. A backslash may start maths.
    guard html.containsByte(where: { isMarkupByte($0) || $0 == UInt8(ascii: "\\") }) else {
      return CardSide(html.collapsed)
    }
    let selectors = hiddenSelectors.map { html.includes("<style") ? $0.union(Self.hiddenSelectors(in: html)) : $0 }
    var renderer = HTMLText(hiddenSelectors: selectors, keepsHints: keepsHints)
    guard html.includes("<") || html.includes("&") else {
      renderer.add(html, style: [])
      return renderer.side
    }
    // Gumbo takes quadratic time in the depth.
    guard estimatedDepth(of: html) <= Limits.nesting else { throw CardFault.tooDeep }
    try html.withCString { source in
      var options = kuchi_gumbo_options()
      guard let output = gumbo_parse_with_options(&options, source, html.utf8.count) else { return }
      defer { gumbo_destroy_output(&options, output) }
      try renderer.walk(output.pointee.root, style: [], depth: 0)
    }
    renderer.side.text = renderer.side.text.trimmed
    return renderer.side
  }

  static func escaped(_ text: String) -> String {
    text.substituting("&", "&amp;").substituting("<", "&lt;").substituting(">", "&gt;").substituting("\n", "<br>")
  }

  /// Whether cells hold HTML, rather than the odd `a<b` or a lesson about tags.
  static func isPlainlyIn(_ cells: some Sequence<String>) -> Bool {
    var marked = 0
    var bare = 0
    for cell in cells where cell.containsByte(where: isMarkupByte) {
      let isLoneTag = cell.begins("<") && cell.ends(">") && cell.pieces("<").count == 2 && !cell.includes("src=")
      if isLoneTag || cell == "&nbsp;" {
        bare += 1
      } else if hasTellingMarkup(cell) {
        marked += 1
      }
    }
    return marked > bare
  }

  /// Every tag, entity and sound starts with one of these.
  private static func isMarkupByte(_ byte: UInt8) -> Bool {
    byte == UInt8(ascii: "<") || byte == UInt8(ascii: "&") || byte == UInt8(ascii: "[")
  }

  private static func hasTellingMarkup(_ cell: String) -> Bool {
    let tags = ["b", "i", "u", "div", "span", "p", "li", "ruby", "strong", "em", "font", "sub", "sup"]
    let isPaired = tags.contains { cell.includes("</\($0)>") && (cell.includes("<\($0)>") || cell.includes("<\($0) ")) }
    let breaksLine = ["<br>", "<br/>", "<br />"].contains { cell.includes($0) && !cell.includes(" \($0) ") }
    return isPaired || breaksLine || ["<img src=", "&nbsp;", "[sound:", "<hr id="].contains(where: cell.includes)
  }

  /// The simple selectors, such as `.answer`, that a style sheet hides outside any `@media` block.
  static func hiddenSelectors(in css: String) -> Set<String> {
    var (hidden, depth): (Set<String>, Int) = ([], 0)
    for rule in css.pieces("}") {
      let parts = rule.pieces("{")
      depth = max(0, depth + parts.count - 2)
      guard depth == 0, parts.count == 2, hides(parts[1]) else { continue }
      let list = parts[0].pieces("*/").last?.pieces("<style>").last ?? ""
      hidden.formUnion(
        list.pieces(",").map(\.trimmed).filter { ($0.begins(".") || $0.begins("#")) && $0.words.count == 1 })
    }
    return hidden
  }

  private static func hides(_ declarations: String) -> Bool {
    let compact = declarations.lowercased().keeping { !$0.isSpace }.substituting("!important", "")
    return compact.pieces(";").contains(where: ["display:none", "visibility:hidden", "opacity:0"].contains)
  }

  private static func estimatedDepth(of html: String) -> Int {
    let tags = html.pieces("<").dropFirst()
    guard tags.count > Limits.nesting else { return 0 }
    let unclosed: Set<String> = [
      "br", "img", "hr", "li", "p", "td", "tr", "th", "rt", "rp", "rb", "input", "dd", "dt", "",
    ]
    var (open, deepest): ([String], Int) = ([], 0)
    for tag in tags where deepest <= Limits.nesting {
      let name = String((tag.after("/") ?? tag).prefix { $0.isLetter || $0.isNumber }).lowercased()
      guard !unclosed.contains(name), name.first?.isLetter == true else { continue }
      if !tag.begins("/") { open.append(name) } else if let index = open.lastIndex(of: name) { open.remove(at: index) }
      deepest = max(deepest, open.count)
    }
    return deepest
  }

  private mutating func walk(_ node: Node, style: TextStyle, depth: Int, isPreformatted: Bool = false) throws {
    guard depth <= Limits.nesting + 10 else { throw CardFault.tooDeep }
    guard node.pointee.type == GUMBO_NODE_ELEMENT else {
      guard [GUMBO_NODE_TEXT, GUMBO_NODE_WHITESPACE, GUMBO_NODE_CDATA].contains(node.pointee.type) else { return }
      let text = String(cString: node.pointee.v.text.text)
      return isPreformatted ? put(text, style: style) : add(text, style: style)
    }
    let tag = Self.tag(of: node)
    let classes = attribute("class", of: node)?.words ?? []
    guard !Self.invisible.contains(tag), !isHidden(node, classes: classes) else { return }
    var children = Self.children(of: node)
    if classes.contains(NoteType.pronunciationClass) {
      side.pronunciation = try plainText(of: children, depth: depth)
      return
    }
    if keepsHints, classes.contains(Template.hintClass) || tag == "details" {
      let hint = try plainText(of: children.filter { Self.tag(of: $0) != "summary" }, depth: depth)
      side.hint = [side.hint, hint].compactMap { $0 }.joined(separator: "; ").nonEmpty
      children = []
    }
    let isBlock = Self.blocks.contains(tag)
    if isBlock { breaks = max(breaks, 1) }
    var style = style.union(Self.styles[tag] ?? [])
    if classes.contains("cloze") { style.insert(.cloze) }
    let needsBrackets =
      tag == "rt" && !Self.children(of: node.pointee.parent, limit: 50).contains { Self.tag(of: $0) == "rp" }
    switch tag {
    case "br": breaks += 1
    case "img", "audio", "video", "source":
      if let name = attribute("src", of: node)?.nonEmpty {
        side.media.append(Media(name: name.begins("data:") ? "embedded picture" : name))
      }
    case "td", "th": if node.pointee.index_within_parent > 0, breaks == 0 { put(" │ ", style: .ornament) }
    case "sup", "sub":
      let text = try plainText(of: children, depth: depth) ?? ""
      return put(LaTeX.script(text, isRaised: tag == "sup"), style: style)
    default: break
    }
    if needsBrackets { put("(", style: [.ornament, .reading]) }
    var number = 0
    for child in children {
      if Self.tag(of: child) == "li" {
        number += 1
        breaks = max(breaks, 1)
        put(tag == "ol" ? "\(number). " : "• ", style: .ornament)
      }
      try walk(child, style: style, depth: depth + 1, isPreformatted: isPreformatted || tag == "pre")
    }
    if needsBrackets { put(")", style: [.ornament, .reading]) }
    if isBlock { breaks = max(breaks, 1) }
  }

  private func plainText(of nodes: [Node], depth: Int) throws -> String? {
    var inner = HTMLText(hiddenSelectors: nil, keepsHints: false)
    for node in nodes { try inner.walk(node, style: [], depth: depth + 1) }
    return inner.side.text.plain.trimmed.nonEmpty
  }

  private func isHidden(_ node: Node, classes: [String]) -> Bool {
    guard let hiddenSelectors, node.pointee.v.element.attributes.length > 0 else { return false }
    let selectors = classes.map { ".\($0)" } + [attribute("id", of: node).map { "#\($0)" } ?? ""]
    return attribute("hidden", of: node) != nil || attribute("style", of: node).map(Self.hides) == true
      || selectors.contains(where: hiddenSelectors.contains)
  }

  private func attribute(_ name: String, of node: Node) -> String? {
    gumbo_get_attribute(&node.pointee.v.element.attributes, name).map { String(cString: $0.pointee.value) }
  }

  private static func tag(of node: Node) -> String {
    node.pointee.type == GUMBO_NODE_ELEMENT ? String(cString: gumbo_normalized_tagname(node.pointee.v.element.tag)) : ""
  }

  private static func children(of node: Node, limit: Int = .max) -> [Node] {
    let children = node.pointee.v.element.children
    return (0..<min(Int(children.length), limit)).compactMap {
      children.data[$0]?.assumingMemoryBound(to: GumboNode.self)
    }
  }

  /// Adds running text: its white space collapses, its sounds are taken out, and its maths is converted.
  private mutating func add(_ source: String, style: TextStyle) {
    let pieces = source.pieces("[sound:")
    var text = pieces[0]
    for piece in pieces.dropFirst() {
      let (name, rest) = piece.cut(at: "]") ?? (piece, "")
      side.media.append(Media(name: name))
      text += rest
    }
    text = LaTeX.convertingAnkiMaths(in: text)
    spaces = spaces || text.unicodeScalars.first?.isSpace == true
    put(text.collapsed, style: style)
    spaces = spaces || text.unicodeScalars.last?.isSpace == true
  }

  private mutating func put(_ text: String, style: TextStyle) {
    guard !text.isEmpty else { return }
    let followsOrnament =
      side.text.runs.last.map { $0.style == .ornament && $0.bytes.upperBound == side.text.text.utf8.count } == true
    if followsOrnament, style != .ornament {
      // A bullet stays with its item, and two cells stay two words in the plain text.
      if side.text.text.ends("│ ") { side.text.append(" ") }
    } else if !side.text.isEmpty {
      side.text.append(breaks > 0 ? String(repeating: "\n", count: min(breaks, 2)) : spaces ? " " : "")
    }
    (spaces, breaks) = (false, 0)
    side.text.append(text, style: style)
  }
}

extension CardSide {
  /// Takes the question off the start of an answer that repeats it.
  mutating func dropRepeated(_ question: CardSide) {
    let asked = question.text.text
    guard text.text.begins(asked + "\n") || (asked.isEmpty && !question.media.isEmpty) else { return }
    text = text.slice(asked.utf8.count..<text.text.utf8.count).trimmed
    if media.starts(with: question.media), !text.isEmpty || media.count > question.media.count {
      media.removeFirst(question.media.count)
    }
  }
}
