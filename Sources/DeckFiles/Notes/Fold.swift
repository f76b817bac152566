import Learning
import Markup
import UnicodeText

/// One `<details>` element of a page, with the lines between the previous one and it.
struct Fold {
  typealias Line = MarkdownDocument.Line

  private static let wrappers: Set<String> = Set(
    "p div span a center blockquote details summary font h1 h2 h3 h4 h5 h6".words)

  private(set) var before: [Line]
  private(set) var lines: ClosedRange<Int>
  /// The summaries of the folds that enclose this one.
  private(set) var outer: [String]
  private(set) var summary: String = ""
  /// The summary as plain text.
  private(set) var title: String = ""
  private(set) var body: String = ""
  /// The byte ranges of the summary and the body in the file's text.
  private(set) var ranges: (summary: Range<Int>, body: Range<Int>) = (0..<0, 0..<0)
  private(set) var isClosed: Bool = false

  var isHint: Bool {
    ["hint", "show hint", "tip"].contains(title.lowercased().filter { $0.isLetter || $0 == " " }.trimmed)
  }

  /// Whether the body is a table or a list of pairs, which are cards themselves.
  var holdsList: Bool {
    let rows = body.pieces("\n").filter { !$0.trimmed.isEmpty }
    return rows.count > 2
      && rows.count { $0.includes("|") || $0.includes("::") || $0.trimmed.includes(" - ") } * 3 > rows.count * 2
  }

  /// Returns the folds in some lines. A `<details>` that only groups others is replaced by those inside it.
  static func all(in lines: [Line], outer: [String] = []) -> [Fold] {
    var (folds, before, inside): ([Fold], [Line], [Line]) = ([], [], [])
    var depth = 0
    func close(isClosed: Bool) {
      guard let first = inside.first, let last = inside.last else { return }
      var fold = Fold(before: exchange(&before, with: []), lines: first.number...last.number, outer: outer)
      fold.isClosed = isClosed
      folds += fold.filled(with: exchange(&inside, with: []))
    }
    for line in lines.lazy.flatMap(pieces) {
      if !line.isCode, line.text.begins("<details") { depth += 1 }
      if depth > 0 { inside.append(line) } else { before.append(line) }
      guard !line.isCode, line.text == "</details>", depth > 0 else { continue }
      depth -= 1
      if depth == 0 { close(isClosed: true) }
    }
    close(isClosed: false)
    return folds
  }

  /// Splits a line before and after each `<details>` or `<summary>` tag. A table's row is left whole.
  private static func pieces(of line: Line) -> [Line] {
    guard !line.isCode, line.text.includes("details") || line.text.includes("summary"), !line.text.begins("|") else {
      return [line]
    }
    let masked = MarkdownSpans.masked(line.text)
    var (cuts, position) = ([0], 0)
    while let start = masked.offset(of: "<", from: position), let end = masked.offset(of: ">", from: start) {
      let isFold = ["<details", "</details", "<summary", "</summary"].contains(
        where: masked.slice(start..<min(end, start + 9)).begins)
      if isFold { cuts += [start, end + 1] }
      position = isFold || masked.offset(of: "<", from: start + 1) ?? .max > end ? end : start + 1
    }
    guard cuts.count > 1 else { return [line] }
    return zip(cuts, cuts.dropFirst() + [masked.utf8.count]).map {
      Line(number: line.number, text: line.text.slice($0..<$1), isCode: false, start: line.offset($0))
    }.filter { !$0.isBlank }
  }

  private consuming func filled(with all: [Line]) -> [Fold] {
    var content = all.dropFirst().dropLast(isClosed ? 1 : 0).drop(while: \.isBlank)
    if content.first?.text.begins("<summary") == true, let end = content.firstIndex(where: { $0.text == "</summary>" })
    {
      summary = content[..<end].dropFirst().text.trimmed
      (title, ranges.summary) = (
        Self.plain(summary), Prose.range(ofQuestion: content[..<end].dropFirst().drop(while: \.isBlank))
      )
      content = content[(end + 1)...]
    }
    (body, ranges.body) = (Prose.dedented(content.map(\.text)), content.range)
    guard content.contains(where: { $0.text.begins("<details") }), !DetailsDeck.isAnswerWord(title), outer.count < 4
    else { return [self] }
    var inner = Self.all(in: Array(content), outer: outer + [summary])
    guard let first = inner.first else { return [self] }
    let hasOwnAnswer =
      Prose.isQuestion(title) && !first.before.allSatisfy(\.isBlank) && !DetailsDeck.isAnswerWord(first.title)
    guard !hasOwnAnswer else { return [self] }
    // A fold that was never closed contains all the later ones, which are still read.
    guard isClosed else { return [self] + inner }
    inner[0].before = before.filter(\.isHeading) + first.before
    return inner
  }

  static func plain(_ summary: String) -> String {
    ((try? side(summary, latex: LaTeX()).text.plain) ?? summary).collapsed
  }

  /// Renders a side that may mix Markdown and HTML. A side with HTML's lists or tables is rendered wholly as HTML.
  static func side(_ text: String, latex: LaTeX) throws -> CardSide {
    if !text.includes("\n"), let title = Line(number: 0, text: text, isCode: false).heading?.title {
      return try side(title, latex: latex)
    }
    guard text.includes("<") else { return try MarkdownText.render(text, latex: latex) }
    // A table of one cell is only a frame.
    if text.pieces("<td").count == 2, text.ends("</table>"),
      let inside = text.after("<table><tr><td>")?.cut(at: "</td>")?.before
    {
      return try side(inside.trimmed, latex: latex)
    }
    let prose = MarkdownSpans.masked(text)
    let isHTML =
      ["<li", "<table", "<pre"].contains(where: prose.includes) || (prose.includes("</p>") && prose.includes("\n     "))
    if isHTML, !text.includes("```") { return try HTMLText.render(text) }
    var bare = MarkdownSpans.split(text).map { span in
      guard span.kind == .prose else { return span.text }
      return span.text.replacingEnclosed(from: "<", to: ">") { _, tag in
        wrappers.contains(tag.words.first?.lowercased().substituting("/", "") ?? "") ? "" : nil
      }
    }.joined().trimmed
    while let rest = ["<br>", "<br/>", "<br />"].lazy.compactMap(bare.after).first { bare = rest.trimmed }
    if bare.ends("</b>"), let inside = bare.after("<b>"), !inside.includes("<b>") { bare = String(inside.dropLast(4)) }
    return try MarkdownText.render(bare, latex: latex)
  }
}
