import Content
import UnicodeText

/// Renders one side of a Markdown card. md4c does the inline markup only: as blocks, `1945. The end` and `- ing`
/// would become lists. So fences, tables, bullets, quotations, headings and wrapped lines are dealt with here.
package enum MarkdownText {
  /// A line this long was wrapped by an editor, not broken on purpose.
  package static let wrappedLength: Int = 60

  private static let blockOpeners: [String] = ["- ", "* ", "+ ", "#", "> ", "|"]

  /// Renders one side. `latex` has the macros of the card's file.
  package static func render(_ source: String, clozeHint: String? = nil, latex: LaTeX = LaTeX()) throws -> CardSide {
    guard source.utf8.count <= InputLimits.cardBytes else { throw CardFault.tooLarge }
    let source = source.trimmed
    guard source.containsByte(where: mayBeMarkup) else { return CardSide(source) }

    let renderer = MarkdownRenderer(blank: "[\(clozeHint ?? "...")]", latex: latex)
    let lines = source.pieces("\n")
    var prose: [String] = []
    var (fence, code, language) = (CodeFence(), [String](), "")
    for line in lines {
      if fence.isCrossed(by: line) {
        try add(exchange(&prose, with: []), hasBlocks: true, to: renderer)
        renderer.add(code: exchange(&code, with: []), language: language)
        language = String(
          line.drop { "`~ {.".contains($0) }.prefix { $0.isLetter || $0.isNumber || "+#-".contains($0) })
      } else if fence.isOpen {
        code.append(line)
      } else {
        prose.append(line)
      }
    }
    renderer.add(code: code, language: language)
    try add(prose, hasBlocks: lines.count > 1, to: renderer)
    return renderer.finish()
  }

  /// The rendered text without its styles.
  package static func plain(_ source: String) throws -> String { try render(source).text.plain }

  /// Escapes Markdown's punctuation, so that the text reads back as itself.
  package static func escaped(_ text: String) -> String {
    var result = ""
    for scalar in text.unicodeScalars {
      if "\\`*_[]<$~&{|".unicodeScalars.contains(scalar) { result += "\\" }
      result.unicodeScalars.append(scalar)
    }
    return result
  }

  /// Whether this is the line under a table's header, such as `|---|:-:|`.
  package static func isTableRule(_ line: String) -> Bool {
    line.includes("-") && line.includes("|") && line.utf8.allSatisfy("-|: ".utf8.contains)
  }

  package static func cells(ofRow line: String) -> [String] {
    places(ofCellsIn: line).map { line.slice($0).substituting("\\|", "|").trimmed }
  }

  /// Returns the byte ranges of a row's cells. Bars in code and formulas do not separate cells.
  package static func places(ofCellsIn line: String) -> [Range<Int>] {
    let masked = Array(MarkdownSpans.masked(line).utf8)
    let bars = [-1] + masked.indices.filter { masked[$0] == UInt8(ascii: "|") } + [masked.count]
    var cells = zip(bars, bars.dropFirst()).map { $0 + 1..<$1 }
    if line.trimmed.begins("|") { cells.removeFirst() }
    if cells.last.map(line.slice)?.trimmed == "" { cells.removeLast() }
    return Array(cells.prefix(InputLimits.columns))
  }

  private static func add(_ source: [String], hasBlocks: Bool, to renderer: MarkdownRenderer) throws {
    guard !source.isEmpty else { return }
    // A formula may run over several lines, none of which starts a block.
    let unquoted = hasBlocks ? source.map(withQuotationMarked) : source
    var rest = try renderer.takingFormulas(from: unquoted.joined(separator: "\n")).pieces("\n")[...]
    var prose: [String] = []
    while let line = rest.popFirst() {
      if line.includes("|"), rest.first.map(isTableRule) == true {
        let rows = rest.dropFirst().prefix { $0.includes("|") }
        rest = rest.dropFirst(rows.count + 1)
        renderer.add(prose: exchange(&prose, with: []))
        renderer.add(table: ([line] + rows).map(cells(ofRow:)))
      } else if let last = prose.last, isWrapped(last, renderer), !startsBlock(line), !renderer.isDisplayed(line) {
        prose[prose.count - 1] += " " + line.trimmed
      } else {
        prose.append(hasBlocks ? withBlockMarks(line) : line)
      }
    }
    renderer.add(prose: prose)
  }

  private static func mayBeMarkup(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "*", "_", "`", "$", "\\", "[", "<", "&", "~", "{", "\n": true
    default: byte == Marker.leadByte
    }
  }

  private static func isWrapped(_ line: String, _ renderer: MarkdownRenderer) -> Bool {
    guard !line.ends("  "), !line.ends("\\"), !renderer.isDisplayed(line) else { return false }
    return !line.dropFirst(wrappedLength - 1).isEmpty || renderer.writtenLength(of: line) >= wrappedLength
  }

  private static func startsBlock(_ line: String) -> Bool {
    let text = line.trimmed
    if text.isEmpty || text.unicodeScalars.first == Marker.quotation || blockOpeners.contains(where: text.begins) {
      return true
    }
    return text.first?.isNumber == true && text.drop(while: \.isNumber).hasPrefix(". ")
  }

  /// Replaces a quotation's `>` with `Marker.quotation`. The title of one of Obsidian's callouts becomes a heading.
  private static func withQuotationMarked(_ line: String) -> String {
    guard let text = line.after("> ") ?? (line == ">" || line.begins(">[!") ? line.after(">") : nil) else {
      return line
    }
    guard let (kind, rest) = text.after("[!")?.cut(at: "]") else { return "\(Marker.quotation)\(text)" }
    let title = String(rest.drop { $0 == "+" || $0 == "-" }).trimmed
    return "\(Marker.quotation)# \(title.nonEmpty ?? kind.withCapital)"
  }

  /// Marks a bullet, and makes a heading bold.
  private static func withBlockMarks(_ line: String) -> String {
    if let quoted = line.after(String(Marker.quotation)) {
      return "\(Marker.quotation) \(withBlockMarks(quoted.keeping { $0 != Marker.quotation }))"
    }
    let indent = line.prefix { $0 == " " || $0 == "\t" }
    let text = String(line[indent.endIndex...])
    if let item = text.after("- ") ?? text.after("* ") ?? text.after("+ ") {
      return "\(String(indent).substituting("\t", "  "))\(Marker.bullet) \(item)"
    }
    let title = text.drop { $0 == "#" }
    guard text.begins("#"), title.first == " " else { return line }
    return "**\(String(title).trimmed)**"
  }
}
