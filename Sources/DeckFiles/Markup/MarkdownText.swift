import CMD4C
import Learning
import Platform
import UnicodeText

/// Renders one side of a Markdown card. md4c does the inline markup only: as blocks, `1945. The end` and `- ing`
/// would become lists. What it must not see travels through it as private-use characters.
final class MarkdownText {
  enum Mark {
    static let clozeStart: Unicode.Scalar = "\u{10FFF0}"
    static let clozeEnd: Unicode.Scalar = "\u{10FFF1}"
    /// Stands for `[...]`, or for the cloze's hint in brackets.
    static let blank: Unicode.Scalar = "\u{10FFF2}"
    static let lineStart: Unicode.Scalar = "\u{10FFF3}"
    static let bullet: Unicode.Scalar = "\u{10FFF4}"
    static let readingStart: Unicode.Scalar = "\u{10FFF5}"
    static let readingEnd: Unicode.Scalar = "\u{10FFF6}"
  }

  /// A line this long was wrapped by an editor, not broken on purpose.
  static let wrappedLength: Int = 60

  private var side: CardSide = CardSide()
  private var style: TextStyle = []
  private var (imageDepth, dropsSpace): (Int, Bool) = (0, false)
  private let blank: String

  private init(blank: String) { self.blank = blank }

  static func render(_ source: String, clozeHint: String? = nil) throws -> CardSide {
    guard source.utf8.count <= Limits.cardBytes else { throw CardFault.tooLarge }
    let source = source.trimmed
    guard source.utf8.contains(where: { "*_`$\\[<&~{\n".utf8.contains($0) || $0 == 0xF4 }) else {
      return CardSide(source)
    }
    let renderer = MarkdownText(blank: "[\(clozeHint ?? "...")]")
    let lines = source.pieces("\n")
    var (prose, fence): ([String], MarkdownSpans.Fence) = ([], MarkdownSpans.Fence())
    for line in lines {
      if fence.isCrossed(by: line) {
        renderer.parse(exchange(&prose, with: []))
      } else if fence.isOpen {
        renderer.put(line + "\n", style: .code)
      } else if prose.last.map(isWrapped) == true, !startsBlock(line) {
        prose[prose.count - 1] += " " + line.trimmed
      } else {
        prose.append(lines.count > 1 ? withBlockMarks(line) : line)
      }
    }
    renderer.parse(prose)
    renderer.side.text = renderer.side.text.trimmed
    return renderer.side
  }

  /// Text that reads back as itself.
  static func escaped(_ text: String) -> String {
    var result = ""
    for scalar in text.unicodeScalars {
      if "\\`*_[]<$~&{|".unicodeScalars.contains(scalar) { result += "\\" }
      result.unicodeScalars.append(scalar)
    }
    return result
  }

  private static func isWrapped(_ line: String) -> Bool {
    !line.dropFirst(wrappedLength - 1).isEmpty && !line.ends("  ") && !line.ends("\\")
  }

  private static func startsBlock(_ line: String) -> Bool {
    let text = line.trimmed
    let afterNumber = text.drop { $0.isNumber }
    return text.isEmpty || ["- ", "* ", "+ ", "#", "> ", "|", "$$"].contains(where: text.begins)
      || (afterNumber.count < text.count && afterNumber.hasPrefix(". "))
  }

  private static func withBlockMarks(_ line: String) -> String {
    let (indent, text) = (line.prefix { $0 == " " }, String(line.drop { $0 == " " }))
    if let item = text.after("- ") ?? text.after("* ") ?? text.after("+ ") { return "\(indent)\(Mark.bullet) \(item)" }
    let heading = text.drop { $0 == "#" }
    return text.begins("#") && heading.first == " " ? "**\(String(heading).trimmed)**" : line
  }

  private func parse(_ lines: [String]) {
    guard !lines.isEmpty else { return }
    let prepared = MarkdownSpans.split(lines.joined(separator: "\n")).map { kind, text in
      switch kind {
      case .prose: Self.withFurigana(Self.withLiteralStars(text))
      case .maths:
        Self.escaped(LaTeX.convert(text.begins("$") ? text.substituting("$", "") : text.slice(2..<text.utf8.count - 2)))
      case .code, .escape: text
      }
    }
    let source = prepared.joined().pieces("\n").map { "\(Mark.lineStart) \($0)" }.joined(separator: "\n")
    var parser = MD_PARSER()
    parser.flags = UInt32(MD_FLAG_STRIKETHROUGH | MD_FLAG_NOHTMLBLOCKS)
    parser.enter_block = { _, _, _ in 0 }
    parser.leave_block = { _, _, _ in 0 }
    parser.enter_span = { type, detail, context in
      MarkdownText.of(context)?.span(type, detail: detail, isEntering: true) ?? 0
    }
    parser.leave_span = { type, detail, context in
      MarkdownText.of(context)?.span(type, detail: detail, isEntering: false) ?? 0
    }
    parser.text = { type, text, size, context in
      let piece = String(decoding: UnsafeRawBufferPointer(start: text, count: Int(size)), as: UTF8.self)
      return MarkdownText.of(context)?.text(type, piece) ?? 0
    }
    md_parse(source, MD_SIZE(source.utf8.count), &parser, Unmanaged.passUnretained(self).toOpaque())
    put("\n")
  }

  private static func of(_ context: UnsafeMutableRawPointer?) -> MarkdownText? {
    context.map { Unmanaged<MarkdownText>.fromOpaque($0).takeUnretainedValue() }
  }

  /// Escapes the stars inside a word or a sum: `a*b`, `2**3`.
  private static func withLiteralStars(_ text: String) -> String {
    guard text.includes("*") else { return text }
    let bytes = Array(text.utf8)
    func isTerm(_ index: Int, or bracket: UInt8) -> Bool {
      bytes[safe: index].map { $0 == bracket || ($0 < 0x80 && isalnum(Int32($0)) != 0) } == true
    }
    var (result, position, open): ([UInt8], Int, Int) = ([], 0, 0)
    while position < bytes.count {
      let run = bytes[position...].prefix { $0 == 0x2A }.count
      // Stars that close an emphasis, as in **un**do, are markup even in mid-word.
      let isLiteral = run > 0 && open != run && isTerm(position - 1, or: 0x29) && isTerm(position + run, or: 0x28)
      if run > 0, !isLiteral { open = open == run ? 0 : (bytes[safe: position + run] ?? 0x20) > 0x20 ? run : open }
      result +=
        isLiteral ? Array(String(repeating: "\\*", count: run).utf8) : Array(bytes[position..<position + max(1, run)])
      position += max(1, run)
    }
    return String(decoding: result, as: UTF8.self)
  }

  /// Marks `漢字[かんじ]` and `{漢字|かんじ}`, and turns Obsidian's `[[links]]` and `![[media]]` into plain Markdown.
  private static func withFurigana(_ text: String) -> String {
    func rewriting(_ text: String, from opener: String, to closer: String, _ change: (String, String) -> String?)
      -> String
    {
      let pieces = text.pieces(opener)
      return pieces.dropFirst().reduce(into: pieces[0]) { result, piece in
        result +=
          piece.cut(at: closer).flatMap { inside, rest in change(result, inside).map { $0 + rest } } ?? opener + piece
      }
    }
    var text = rewriting(text, from: "[[", to: "]]") { before, link in
      before.ends("!") ? "[](<\(link.pieces("|")[0])>)" : link.includes(",") ? nil : link.pieces("|").last
    }
    text = rewriting(text, from: "[", to: "]") { before, reading in
      before.unicodeScalars.last?.script == .han && reading.isKana
        ? "\(Mark.readingStart)\(reading)\(Mark.readingEnd)" : nil
    }
    return rewriting(text, from: "{", to: "}") { _, pair in
      pair.cut(at: "|").flatMap {
        $0.has(.han) ? "\($0)\(Mark.readingStart)\($1.substituting("|", ""))\(Mark.readingEnd)" : nil
      }
    }
  }

  private func span(_ type: MD_SPANTYPE, detail: UnsafeMutableRawPointer?, isEntering: Bool) -> Int32 {
    let styles: [(MD_SPANTYPE, TextStyle)] = [(MD_SPAN_EM, .italic), (MD_SPAN_STRONG, .bold), (MD_SPAN_CODE, .code)]
    if let changed = styles.first(where: { $0.0 == type })?.1 { set(changed, isEntering) }
    guard type == MD_SPAN_IMG else { return 0 }
    imageDepth += isEntering ? 1 : -1
    if isEntering, let source = detail?.assumingMemoryBound(to: MD_SPAN_IMG_DETAIL.self).pointee.src, source.size > 0 {
      let name = String(decoding: UnsafeRawBufferPointer(start: source.text, count: Int(source.size)), as: UTF8.self)
      side.media.append(Media(name: name))
    }
    return 0
  }

  private func text(_ type: MD_TEXTTYPE, _ text: String) -> Int32 {
    guard imageDepth == 0 else { return 0 }
    let tags: [String: TextStyle] = ["b": .bold, "strong": .bold, "i": .italic, "em": .italic, "u": .underline]
    let tag = text.lowercased().keeping { !"</> ".unicodeScalars.contains($0) }
    switch type {
    case MD_TEXT_BR, MD_TEXT_SOFTBR: put("\n")
    case MD_TEXT_ENTITY: put((try? HTMLText.render(text))?.text.text.nonEmpty ?? " ")
    case MD_TEXT_HTML where tag == "br": put("\n")
    case MD_TEXT_HTML where text.begins("<img "): side.media += (try? HTMLText.render(text))?.media ?? []
    case MD_TEXT_HTML where tags[tag] != nil: set(tags[tag] ?? [], !text.begins("</"))
    default: put(text)
    }
    return 0
  }

  private func set(_ changed: TextStyle, _ isOn: Bool) {
    style = isOn ? style.union(changed) : style.subtracting(changed)
  }

  private func put(_ text: String, style extra: TextStyle = []) {
    for scalar in text.unicodeScalars {
      if exchange(&dropsSpace, with: false), scalar == " " { continue }
      switch scalar {
      case Mark.lineStart: dropsSpace = true
      case Mark.clozeStart, Mark.clozeEnd: set(.cloze, scalar == Mark.clozeStart)
      case Mark.blank: side.text.append(blank, style: style.union(.cloze))
      case Mark.bullet:
        side.text.append("• ", style: .ornament)
        dropsSpace = true
      case Mark.readingStart, Mark.readingEnd:
        set(.reading, scalar == Mark.readingStart)
        side.text.append(scalar == Mark.readingStart ? "(" : ")", style: style.union(.reading))
      default: side.text.append(String(scalar), style: style.union(extra))
      }
    }
  }
}
