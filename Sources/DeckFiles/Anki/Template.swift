import UnicodeText

/// One side of an Anki card template, parsed once and filled in for each note.
struct Template {
  /// What a template can refer to.
  struct Context {
    var field: (String) -> String?
    var clozeNumber: Int
    var isAnswer: Bool
    /// The HTML of what the card asks to be typed, or of its clozes.
    var expected: String?
  }

  private indirect enum Node {
    case text(String)
    /// Filters in the order that they apply.
    case field(String, filters: [String])
    case section(String, whenEmpty: Bool, [Node])
  }

  static let hintClass: String = "kuchi-hint"

  private var nodes: [Node] = []
  let repeatsFront: Bool

  init(_ source: String) {
    // The answer is shown under the question, so the template's own copy of that, and the rule below it, can go.
    repeatsFront = source.includes("FrontSide}}")
    var visible = source.pieces("<!--").enumerated().map { $0 == 0 ? $1 : $1.cut(at: "-->")?.after ?? "" }.joined()
    if let rest = visible.trimmed.after("{{FrontSide}}")?.trimmed {
      visible = ["<hr id=answer>", "<hr id=\"answer\">"].lazy.compactMap(rest.after).first ?? rest
    }
    var open: [(name: String, whenEmpty: Bool, outer: [Node])] = []
    for (index, piece) in visible.pieces("{{").enumerated() {
      guard index > 0, let (inside, text) = piece.cut(at: "}}") else {
        nodes.append(.text(index > 0 ? "{{" + piece : piece))
        continue
      }
      let tag = inside.trimmed
      if let name = tag.after("#") ?? tag.after("^") {
        if open.count < Limits.nesting { open.append((name.trimmed, tag.begins("^"), exchange(&nodes, with: []))) }
      } else if tag.begins("/") {
        if let section = open.popLast() {
          nodes = section.outer + [.section(section.name, whenEmpty: section.whenEmpty, nodes)]
        }
      } else {
        let parts = tag.pieces(":").map(\.trimmed)
        nodes.append(.field(parts.last ?? "", filters: parts.dropLast().reversed()))
      }
      nodes.append(.text(text))
    }
    nodes = open.flatMap(\.outer) + nodes
  }

  func html(_ context: inout Context) throws -> String {
    var html = ""
    try Self.fill(nodes, &context, into: &html)
    return html
  }

  /// Whether a field holds only white space, `<br>` and `<div>` tags.
  static func isBlank(_ field: String) -> Bool {
    guard field.includes("<") else { return field.trimmed.isEmpty }
    let tags = ["<br>", "<br/>", "<br />", "<div>", "</div>"]
    return tags.reduce(field.lowercased()) { $0.substituting($1, "") }.trimmed.isEmpty
  }

  private static func fill(_ nodes: [Node], _ context: inout Context, into html: inout String) throws {
    for node in nodes {
      guard html.utf8.count <= 4 * Limits.cardBytes else { throw CardFault.tooLarge }
      switch node {
      case .text(let text): html += text
      case .section(let name, let whenEmpty, let inner):
        let value = context.field(name) ?? (name == "c\(context.clozeNumber)" ? "1" : "")
        if isBlank(value) == whenEmpty { try fill(inner, &context, into: &html) }
      case .field(let name, let filters):
        let value = name == "FrontSide" ? "" : context.field(name) ?? ""
        guard !filters.contains("type") else {
          // The box for typing is the Challenge tab's job. On the back, it shows what was wanted.
          let wanted =
            filters.contains("cloze") ? try Cloze(value).asked(context.clozeNumber).joined(separator: ", ") : value
          context.expected = wanted
          if context.isAnswer, !filters.contains("cloze") { html += "<div>\(wanted)</div>" }
          continue
        }
        html += try filters.reduce(value) { try apply($1, to: $0, &context) }
      }
    }
  }

  private static func apply(_ filter: String, to value: String, _ context: inout Context) throws -> String {
    switch filter {
    case "text": return HTMLText.escaped(try HTMLText.render(value).text.plain)
    case "hint": return isBlank(value) ? "" : "<div class=\(hintClass)>\(value)</div>"
    case "furigana": return readings(in: value, ruby)
    case "kana": return readings(in: value) { $1 }
    case "kanji": return readings(in: value) { base, _ in base }
    case "cloze-only": return try Cloze(value).asked(context.clozeNumber).joined(separator: ", ")
    case "cloze":
      let cloze = try Cloze(value)
      context.expected = cloze.asked(context.clozeNumber).joined(separator: " ").nonEmpty ?? context.expected
      return cloze.html(asking: context.clozeNumber, isAnswer: context.isAnswer)
    default: return filter.begins("tts") ? "" : value
    }
  }

  /// For a field whose template is not known: its brackets are furigana if they all hold kana after kanji.
  static func withJapaneseRuby(_ field: String) -> String {
    var isFurigana = true
    let html = readings(in: field) { base, reading in
      isFurigana = isFurigana && base.has(.han) && reading.isKana
      return ruby(base, reading)
    }
    return isFurigana ? html : field
  }

  private static func ruby(_ base: String, _ reading: String) -> String {
    "<ruby><rb>\(base)</rb><rt>\(reading)</rt></ruby>"
  }

  /// Rewrites each `base[reading]`. The base runs back to a tag, or to a space, which is dropped.
  private static func readings(in value: String, _ rewrite: (String, String) -> String) -> String {
    let pieces = value.substituting("&nbsp;", " ").pieces("[")
    var (result, pending) = ("", pieces[0])
    for piece in pieces.dropFirst() {
      let bytes = Array(pending.utf8)
      let start = bytes.lastIndex { $0 == 0x20 || $0 == 0x3E }.map { $0 + 1 } ?? 0
      guard let (reading, rest) = piece.cut(at: "]"), !reading.begins("sound:"), start < bytes.count else {
        result += pending + "["
        pending = piece
        continue
      }
      result +=
        pending.slice(0..<(bytes[safe: start - 1] == 0x20 ? start - 1 : start))
        + rewrite(pending.slice(from: start), reading)
      pending = rest
    }
    return result + pending
  }
}
