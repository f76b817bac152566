import CMD4C
import Content
import Platform
import UnicodeText

/// Runs md4c over prose, and gathers the styled text and the media that it reports. It is a class so that md4c's
/// callbacks can find it.
final class MarkdownRenderer {
  private static let tagStyles: [String: TextStyle] = [
    "b": .bold, "strong": .bold, "i": .italic, "em": .italic, "u": .underline, "s": .struck, "del": .struck,
    "kbd": .code, "code": .code,
  ]

  /// What is shown for `Marker.blank`.
  private let blank: String
  private var side: CardSide = CardSide()
  private var style: TextStyle = []
  /// Above 0 inside an image, whose description is not shown.
  private var imageDepth: Int = 0
  /// Whether a space that comes next only pads a mark.
  private var dropsSpace: Bool = false
  /// Whether a formula of several rows has just ended, so that what follows must start a new line.
  private var owesLine: Bool = false
  private var latex: LaTeX
  /// What each `Marker.formula` stands for.
  private var formulas: [(text: StyledText, writtenLength: Int, isDisplayed: Bool)] = []
  /// The offset of the word that furigana will follow. `scriptStart` is the offset of an open `<sup>` or `<sub>`.
  private var rubyStart: Int = 0
  private var scriptStart: Int?
  private var gaps: Int = 0
  /// The tags that have given the text a colour and are still open, each with the style before it.
  private var colorTags: [(name: String, outer: TextStyle)] = []

  init(blank: String, latex: LaTeX) {
    self.blank = blank
    self.latex = latex
  }

  /// Renders the formulas, and returns the source with a mark in the place of each.
  func takingFormulas(from source: String) throws -> String {
    try MarkdownSpans.split(source).map { span in
      guard span.kind == .maths, let mark = Marker.formula(formulas.count) else { return span.text }
      let isDisplayed = span.text.begins("$$") || span.text.begins("\\[")
      let fence = isDisplayed || !span.text.begins("$") ? 2 : 1
      let maths = span.text.slice(fence..<span.text.utf8.count - fence).keeping { $0 != Marker.quotation }
        .substituting(String(Marker.blank), LaTeX.blank(blank)).substituting(String(Marker.cover), "…")
      let text = try latex.text(of: maths, as: isDisplayed ? .displayed : .inline)
      formulas.append((text, span.text.count, isDisplayed))
      return String(mark)
    }.joined()
  }

  /// Returns the length that a line had before its formulas were replaced by marks.
  func writtenLength(of line: String) -> Int {
    line.unicodeScalars.reduce(line.count) { $0 + (formula(for: $1).map { $0.writtenLength - 1 } ?? 0) }
  }

  /// Whether a line starts with a formula that stands by itself.
  func isDisplayed(_ line: String) -> Bool { line.trimmed.unicodeScalars.first.flatMap(formula)?.isDisplayed == true }

  private func formula(for mark: Unicode.Scalar) -> (text: StyledText, writtenLength: Int, isDisplayed: Bool)? {
    Marker.formulaNumber(of: mark).flatMap { formulas[safe: $0] }
  }

  func add(table rows: [[String]]) {
    var text = exchange(&side.text, with: StyledText())
    let cells = rows.enumerated().map { number, row in
      row.map { cell in
        style = number == 0 ? .bold : []
        add(prose: [cell])
        return exchange(&side.text, with: StyledText()).trimmed
      }
    }
    style = []
    text.append(TableText.text(of: cells, hasHeader: true))
    side.text = text
    put("\n")
  }

  func add(code lines: [String], language: String) {
    let start = side.text.text.utf8.count
    for line in lines { put(line + "\n", style: .code) }
    side.text.setInlay(.code(language: language), bytes: start..<max(start, side.text.text.utf8.count - 1))
  }

  func add(prose lines: [String]) {
    guard !lines.isEmpty else { return }
    let source = MarkdownSource.prepared(lines)
    var parser = Self.parser()
    md_parse(source, MD_SIZE(source.utf8.count), &parser, Unmanaged.passUnretained(self).toOpaque())
    put("\n")
  }

  func finish() -> CardSide {
    side.text = side.text.trimmed
    side.shortcomings = latex.takeUnknownCommands()
    return side
  }

  /// Makes md4c's parser. Each callback returns 0, which tells md4c to go on.
  private static func parser() -> MD_PARSER {
    var parser = MD_PARSER()
    parser.flags = UInt32(MD_FLAG_STRIKETHROUGH | MD_FLAG_NOHTMLBLOCKS)
    parser.enter_block = { _, _, _ in 0 }
    parser.leave_block = { _, _, _ in 0 }
    parser.enter_span = { type, detail, context in
      MarkdownRenderer.of(context)?.span(type, detail: detail, isEntering: true)
      return 0
    }
    parser.leave_span = { type, detail, context in
      MarkdownRenderer.of(context)?.span(type, detail: detail, isEntering: false)
      return 0
    }
    parser.text = { type, text, size, context in
      MarkdownRenderer.of(context)?.text(type, MarkdownRenderer.string(text, size: size))
      return 0
    }
    return parser
  }

  private static func of(_ context: UnsafeMutableRawPointer?) -> MarkdownRenderer? {
    context.map { Unmanaged<MarkdownRenderer>.fromOpaque($0).takeUnretainedValue() }
  }

  private static func string(_ text: UnsafePointer<MD_CHAR>?, size: MD_SIZE) -> String {
    String(decoding: UnsafeRawBufferPointer(start: text, count: Int(size)), as: UTF8.self)
  }

  private func span(_ type: MD_SPANTYPE, detail: UnsafeMutableRawPointer?, isEntering: Bool) {
    switch type {
    case MD_SPAN_EM: set(.italic, isOn: isEntering)
    case MD_SPAN_STRONG: set(.bold, isOn: isEntering)
    case MD_SPAN_CODE: set(.code, isOn: isEntering)
    case MD_SPAN_DEL: set(.struck, isOn: isEntering)
    case MD_SPAN_IMG where isEntering: enterImage(detail?.load(as: MD_SPAN_IMG_DETAIL.self))
    case MD_SPAN_IMG: imageDepth -= 1
    default: break
    }
  }

  private func enterImage(_ detail: MD_SPAN_IMG_DETAIL?) {
    imageDepth += 1
    guard let source = detail?.src, source.size > 0 else { return }
    add([Media(name: Self.string(source.text, size: source.size))])
  }

  private func text(_ type: MD_TEXTTYPE, _ text: String) {
    guard imageDepth == 0 else { return }
    switch type {
    case MD_TEXT_BR, MD_TEXT_SOFTBR:
      put("\n")
    case MD_TEXT_ENTITY:
      let decoded = try? HTMLText.render(text).text
      put(decoded?.text.nonEmpty ?? " ")
    case MD_TEXT_HTML:
      tag(text)
    default:
      put(text)
    }
  }

  /// Applies an inline HTML tag. An unknown tag is shown as typed, since it is more likely text, such as `List<T>`.
  private func tag(_ html: String) {
    let name = html.lowercased().keeping { !"</> ".unicodeScalars.contains($0) }
    if name == "br" {
      put("\n")
    } else if html.begins("<img ") {
      add((try? HTMLText.render(html).media) ?? [])
    } else if name == "sup" || name == "sub", html.begins("</") == (scriptStart != nil) {
      guard let start = scriptStart.take() else {
        scriptStart = side.text.text.utf8.count
        return
      }
      let end = side.text.text.utf8.count
      let script = side.text.slice(min(start, end)..<end)
      side.text = side.text.slice(0..<min(start, end))
      add(script.media)
      side.text.append(MathText.script(script.withoutAnchors, isRaised: name == "sup"))
    } else if let changed = Self.tagStyles[name] {
      set(changed, isOn: !html.begins("</"))
    } else if !takeColor(from: html) {
      put(html)
    }
  }

  /// Applies a tag that opens or closes a colour or a highlight, and returns whether it is one.
  private func takeColor(from html: String) -> Bool {
    let name = String(html.lowercased().drop { $0 == "<" || $0 == "/" }.prefix(while: \.isLetter))
    if html.begins("</") {
      guard let (_, outer) = colorTags.last, colorTags.last?.name == name else { return name == "mark" }
      colorTags.removeLast()
      (style.ink, style.highlight) = (outer.ink, outer.highlight)
    } else {
      guard
        name == "mark" || (["span", "font"].contains(name) && (html.includes("color") || html.includes("background"))),
        let own = try? HTMLText.render(html + "x").text.commonStyle
      else { return false }
      colorTags.append((name, style))
      (style.ink, style.highlight) = (own.ink ?? style.ink, own.highlight ?? style.highlight)
    }
    if name != "mark" || html.includes("=") { side.text.append(StyledText(anchoring: .tag(html))) }
    return true
  }

  private func add(_ media: [Media]) { side.text.append(StyledText(media).adding(style.role)) }

  private func openGap() -> TextStyle {
    var gap: TextStyle = .cloze
    gap.gap = UInt8(gaps % 255 + 1)
    gaps += 1
    return gap
  }

  private func set(_ changed: TextStyle, isOn: Bool) {
    style = isOn ? style.union(changed) : style.subtracting(changed)
  }

  private func put(_ text: String, style extra: TextStyle = []) {
    var position = 0
    while position < text.utf8.count {
      if exchange(&owesLine, with: false), text.withBytes({ $0[position] }) != UInt8(ascii: "\n") {
        side.text.append("\n")
        dropsSpace = true
      }
      if exchange(&dropsSpace, with: false), text.withBytes({ $0[position] }) == UInt8(ascii: " ") { position += 1 }
      let end = text.withBytes { $0[position...].firstIndex(of: Marker.leadByte) ?? $0.count }
      side.text.append(text.slice(position..<end), style: style.union(extra))
      // Every character that starts with `Marker.leadByte` is four bytes long.
      position = min(end + 4, text.utf8.count)
      if let mark = text.slice(end..<position).unicodeScalars.first { put(mark: mark, style: extra) }
    }
  }

  private func put(mark: Unicode.Scalar, style extra: TextStyle) {
    switch mark {
    case Marker.lineStart:
      dropsSpace = true
    case Marker.clozeStart:
      style.insert(openGap())
    case Marker.clozeEnd:
      style.remove(.cloze)
    case Marker.blank:
      side.text.append(blank, style: [style, extra, openGap(), .blank])
    case Marker.cover:
      side.text.append("…", style: [style, extra, .blank])
    case Marker.bullet:
      side.text.append("• ", style: .ornament)
      dropsSpace = true
    case Marker.quotation:
      side.text.append("▏", style: .ornament)
      dropsSpace = true
    case Marker.rubyStart:
      rubyStart = side.text.text.utf8.count
    case Marker.furiganaStart:
      set(.furigana, isOn: true)
      side.text.append("(", style: style)
    case Marker.furiganaEnd:
      side.text.append(")", style: style.union(.furigana))
      set(.furigana, isOn: false)
      side.text.setInlay(.ruby, bytes: min(rubyStart, side.text.text.utf8.count)..<side.text.text.utf8.count)
    default:
      let text = formula(for: mark)?.text ?? StyledText(String(mark))
      let hasRows = text.text.includes("\n")
      if hasRows, side.text.hasWords, !side.text.wording.ends("\n") { side.text.append("\n") }
      side.text.append(text.adding(style.union(extra)))
      owesLine = hasRows
    }
  }
}
