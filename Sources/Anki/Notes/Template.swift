import Content
import Learning
import Markup
import UnicodeText

/// One side of an Anki card template, parsed once and filled in for each note.
struct Template: Sendable {
  /// A field as a template has put it in.
  struct Filled {
    let place: Int
    let html: String
    let isCloze: Bool
    let isInScript: Bool
  }

  /// What a template can refer to.
  struct Context {
    /// Looks up a field by name. `place` is its index in the note, or nil for a special field such as `Tags`.
    var field: (String) -> (html: String, place: Int?)?
    var clozeNumber: Int
    /// Whether to mark the fields in the HTML, and list them in `filled`.
    var marksFields: Bool
    /// The parsed clozes, by the text of their fields. A note's cards share them, since each has all of the clozes.
    var clozes: [String: Cloze]
    var isAnswer: Bool = false
    var filled: [Filled] = []
    /// The HTML of what the card asks to be typed, or of its clozes.
    var expected: String?
    var isTyped: Bool = false
    /// Gives the role of a field by its name. Set only for a back that has more than one thing on it.
    var roles: ((String) -> TextStyle)?

    mutating func cloze(in field: String) throws -> Cloze {
      let cloze = try clozes[field] ?? Cloze(field)
      clozes[field] = cloze
      return cloze
    }
  }

  /// Where in the page's syntax a field stands.
  private enum Place { case content, tag, script }

  private indirect enum Node {
    case text(String)
    /// A field's name, with its filters in the order that they apply.
    case field(String, filters: [String], Place)
    case section(String, whenEmpty: Bool, [Node])
  }

  private static let frontSide: String = "FrontSide"
  /// A template with none of these words shows all of its fields, and has no controls.
  private static let hidingWords: [String] = [
    "display", "visibility", "opacity", "transparent", "hidden", "fixed", "hint:", "<details", "<script", "<style",
    "<button", "<a ", "<label", "<nav", "onclick", "<textarea", "<svg", "blur(", "font-size:0", "font-size: 0",
  ]

  private let nodes: [Node]
  /// `nodes` without a leading copy of the front and the rule below it, since kuchi shows the answer under the
  /// question.
  private let ownNodes: [Node]
  let repeatsFront: Bool
  /// Whether the template is a single field and nothing else, apart from a leading copy of the front.
  let isLoneField: Bool
  let mayHide: Bool
  let hasScript: Bool
  let hasControls: Bool
  /// The fields that the template names anywhere, even in a script or an attribute.
  let fieldNames: Set<String>
  /// The rules of the `style` elements that are the same on every card. They are parsed once, and left out of the HTML.
  let styles: StyleSheet
  /// The names of the style sheets that the template links to.
  let linkedStyles: [String]

  init(_ written: String) {
    let source = Self.withoutComments(Self.withUsualBraces(written))
    repeatsFront = source.includes(Self.frontSide + "}}")
    let page = Self.parse(source)
    (nodes, styles) = (page.nodes, StyleSheet(page.css))
    ownNodes = Self.withoutFront(source).map { Self.parse($0).nodes } ?? nodes
    isLoneField =
      ownNodes.count { if case .text(let text) = $0 { !text.trimmed.isEmpty } else { true } } == 1
      && !ownNodes.contains { if case .section = $0 { true } else { false } }
    let lowercased = source.lowercased()
    mayHide = Self.hidingWords.contains(where: lowercased.includes)
    fieldNames = Set(source.pieces("{{").dropFirst().compactMap { $0.cut(at: "}}")?.before.pieces(":").last?.trimmed })
    hasScript = lowercased.includes("<script")
    hasControls = lowercased.includes("onclick") || lowercased.includes("<button")
    linkedStyles = source.pieces("<link").dropFirst().compactMap { link in
      link.cut(at: ">")?.before.cut(at: "href=")?.after.keeping { $0 != "\"" && $0 != "'" }.words.first
    }
  }

  /// Returns the template filled in. `front` replaces `{{FrontSide}}`; if it is nil, the copy of the front is left out.
  func html(_ context: inout Context, around front: String? = nil) throws -> String {
    var html = ""
    try Self.fill(front == nil ? ownNodes : nodes, &context, front: front ?? "", into: &html)
    return html
  }

  /// Whether the template would show a field, if only the fields in `filled` have content.
  func showsAny(of filled: Set<String>) -> Bool {
    func shows(_ node: Node) -> Bool {
      switch node {
      case .text: false
      case .field(let name, _, _): filled.contains(name)
      case .section(let name, let whenEmpty, let inner):
        filled.contains(name) != whenEmpty && inner.contains(where: shows)
      }
    }
    return nodes.contains(where: shows)
  }

  /// Whether a field holds only white space, `<br>` and `<div>` tags.
  static func isBlank(_ field: String) -> Bool {
    var rest = field.trimmed
    guard rest.begins("<"), rest.ends(">") else { return rest.isEmpty }
    let tags = ["<br>", "<br/>", "<br />", "<div>", "</div>"]
    guard let opening = tags.first(where: String(decoding: rest.utf8.prefix(6), as: UTF8.self).lowercased().begins)
    else { return false }
    rest = rest.slice(from: opening.utf8.count).trimmed
    return rest.isEmpty
      || (rest.begins("<") && tags.reduce(rest.lowercased()) { $0.substituting($1, "") }.trimmed.isEmpty)
  }

  // MARK: Parsing

  /// Rewrites a template that has chosen `<% %>` as its delimiters to use `{{ }}`. Its own braces are only text.
  private static func withUsualBraces(_ source: String) -> String {
    guard let rest = source.trimmed.after("{{=<% %>=}}") else { return source }
    return rest.substituting("{{", "{&#123;").substituting("<%", "{{").substituting("%>", "}}")
  }

  private static func withoutComments(_ source: String) -> String {
    let pieces = source.pieces("<!--")
    let afterComments = pieces.dropFirst().compactMap { $0.cut(at: "-->")?.after }
    return (pieces.prefix(1) + afterComments).joined()
  }

  private static func withoutFront(_ source: String) -> String? {
    guard let rest = source.trimmed.after("{{\(frontSide)}}")?.trimmed else { return nil }
    return rest.after("<hr id=answer>") ?? rest.after("<hr id=\"answer\">") ?? rest
  }

  /// Returns a template's nodes, and the CSS of its `style` elements. A section that is never closed is always shown.
  private static func parse(_ source: String) -> (nodes: [Node], css: String) {
    var nodes: [Node] = []
    var open: [(name: String, whenEmpty: Bool, outer: [Node])] = []
    var (place, css) = (Place.content, "")
    func add(text: String) {
      var kept = Self.withoutScripts(text, place: &place)
      if open.isEmpty {
        kept = kept.replacingEnclosed(from: "<style>", to: "</style>") { _, rules in
          css += rules + "\n"
          return ""
        }
      }
      nodes.append(.text(kept))
    }
    for (index, piece) in source.pieces("{{").enumerated() {
      guard index > 0, let (inside, text) = piece.cut(at: "}}") else {
        // Anki reads any number of opening braces as two.
        if index == 0 || !piece.isEmpty { add(text: index > 0 ? "{{" + piece : piece) }
        continue
      }
      let tag = String(inside.drop { $0 == "{" }).trimmed
      if let name = tag.after("#") ?? tag.after("^") {
        if open.count < InputLimits.nesting {
          open.append((name: name.trimmed, whenEmpty: tag.begins("^"), outer: nodes))
          nodes = []
        }
      } else if tag.begins("/") {
        if let section = open.popLast() {
          nodes = section.outer + [.section(section.name, whenEmpty: section.whenEmpty, nodes)]
        }
      } else {
        let parts = tag.pieces(":").map(\.trimmed)
        nodes.append(.field(parts.last ?? "", filters: parts.dropLast().reversed(), place))
      }
      add(text: text)
    }
    return (open.flatMap(\.outer) + nodes, css)
  }

  /// Returns the text without its scripts, which are often most of a template, and moves `place` on to the text's end.
  private static func withoutScripts(_ text: String, place: inout Place) -> String {
    var kept = ""
    for (index, piece) in text.pieces("<").enumerated() {
      let name = index > 0 ? piece.prefix(7).lowercased() : ""
      if place == .script {
        guard name.begins("/script") else { continue }
        (place, kept) = (.content, kept + (piece.cut(at: ">")?.after ?? ""))
        continue
      } else if name.first?.isLetter == true {
        place = name.begins("script") ? .script : .tag
      }
      if place != .script { kept += (index > 0 ? "<" : "") + piece }
      if place == .tag, piece.includes(">") { place = .content }
    }
    return kept
  }

  // MARK: Filling

  private static func fill(_ nodes: [Node], _ context: inout Context, front: String, into html: inout String) throws {
    for node in nodes {
      guard html.utf8.count <= 4 * InputLimits.cardBytes else { throw CardFault.tooLarge }
      switch node {
      case .text(let text): html += text
      case .section(let name, let whenEmpty, let inner):
        let value = context.field(name)?.html ?? (name == "c\(context.clozeNumber)" ? "1" : "")
        if isBlank(value) == whenEmpty { try fill(inner, &context, front: front, into: &html) }
      case .field(frontSide, _, _): html += front
      case .field(let name, let filters, let place):
        let content = try field(name, filters: filters, at: place, &context)
        if place != .script { html += content }
      }
    }
  }

  private static func field(_ name: String, filters: [String], at place: Place, _ context: inout Context) throws
    -> String
  {
    guard var (html, number) = context.field(name) else { return "" }
    if filters.contains("type") {
      // kuchi draws its own box for typing. On the back, the field shows the expected answer.
      if !context.isAnswer, !isBlank(html) { context.isTyped = true }
      context.expected = filters.contains("cloze") ? try apply("cloze-only", to: html, &context) : html
      guard context.isAnswer, !filters.contains("cloze") else { return "" }
      html = "<div>\(html)</div>"
    } else {
      html = try filters.reduce(html) { value, filter in try apply(filter, to: value, &context) }
    }
    if let speech = filters.first(where: { $0.begins("tts ") }) {
      return place == .content ? "[anki:tts lang=\(speech.slice(from: 4))]\(html)[/anki:tts]" : ""
    }
    guard place != .tag, !filters.isEmpty || context.marksFields || context.roles != nil, !isBlank(html) else {
      return html
    }
    let role = number == nil ? nil : filters.contains("type") ? .answer : context.roles?(name)
    if context.marksFields, let number = number.take() {
      let isCloze = filters.contains { $0.begins("cloze") }
      context.filled.append(Filled(place: number, html: html, isCloze: isCloze, isInScript: place == .script))
      if place == .content { html = HTMLText.marked(html, asField: number) }
    }
    if let role, context.roles != nil, place == .content { html = HTMLText.marked(html, as: role) }
    return filters.contains("hint") ? "<div class=\(HTMLText.hintClass)>\(html)</div>" : html
  }

  private static func apply(_ filter: String, to value: String, _ context: inout Context) throws -> String {
    switch filter {
    case "text": return HTMLText.escaped(try HTMLText.render(value).text.plain)
    case "furigana": return Furigana.rewrite(value, with: Furigana.ruby)
    case "kana": return Furigana.rewrite(value) { _, reading in reading }
    case "kanji": return Furigana.rewrite(value) { base, _ in base }
    case "cloze-only": return try context.cloze(in: value).asked(context.clozeNumber).joined(separator: ", ")
    case "cloze":
      let cloze = try context.cloze(in: value)
      context.expected = cloze.asked(context.clozeNumber).joined(separator: " ").nonEmpty ?? context.expected
      return cloze.html(asking: context.clozeNumber, isAnswer: context.isAnswer)
    default: return value
    }
  }
}
