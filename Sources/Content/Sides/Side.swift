import Platform
import UnicodeText

/// One side of a card as a document: the blocks that stand one under another, in the author's order. Pixels, cells and
/// exports are all made from it.
package struct Side: Equatable, Sendable {
  package private(set) var blocks: [Block] = []

  package init(_ text: StyledText) {
    let text = text.removing(text.inlays.filter(\.isTag).map(\.bytes))
    var start = 0
    for inlay in text.outermostInlays {
      guard let own = Self.blocks(for: inlay, in: text) else { continue }
      add(lines: text.slice(start..<inlay.bytes.lowerBound))
      blocks += own
      start = inlay.bytes.upperBound
    }
    add(lines: text.slice(start..<text.text.utf8.count))
    blocks = blocks.tidied
  }

  /// Returns the blocks that an inlay makes, or nil if the inlay stays inside its line.
  private static func blocks(for inlay: Inlay, in text: StyledText) -> [Block]? {
    switch inlay.kind {
    case .table: return blocks(ofTable: Block(.table, text.content(of: inlay)))
    case .rule: return [Block(.rule, StyledText())]
    case .code(let language):
      let code = text.content(of: inlay)
      return [Block(.code(language: language), code.withoutAnchors)] + media(in: code)
    case .formula(let source, let isDisplayed):
      let standsAlone = isDisplayed || inlay.bytes.count == text.text.utf8.count
      guard standsAlone || text.text.slice(inlay.bytes).includes("\n") else { return nil }
      return [Block(.formula(source: source, isDisplayed: isDisplayed), text.content(of: inlay))]
    case .ruby, .cell, .media, .tag: return nil
    }
  }

  /// Returns the table, or its contents if it only frames them: a table of one column, or of code beside its line
  /// numbers.
  private static func blocks(ofTable table: Block) -> [Block] {
    let rows = Tabulation(table).cells.map { $0.filter { !$0.isEmpty } }
    if rows.count == 1, rows[0].count == 2, rows[0][1].runs.contains(where: \.style.isMonospaced),
      case let numbers = rows[0][0].plain.words, numbers.first == "1", numbers.last == String(numbers.count)
    {
      return Side(rows[0][1]).blocks
    }
    return rows.contains { $0.count > 1 } ? [table] : rows.joined().flatMap { Side($0).blocks }
  }

  private static func media(in text: StyledText, where isTaken: (Inlay) -> Bool = { _ in true }) -> [Block] {
    text.inlays.filter(isTaken).compactMap { inlay in inlay.media.map { Block(.media($0), text.slice(inlay.bytes)) } }
  }

  private mutating func add(lines text: StyledText) {
    var lines = text.lines[...]
    while lines.last?.text.trimmed.isEmpty == true { lines.removeLast() }
    for line in lines.drop(while: \.text.trimmed.isEmpty) { add(line: line) }
  }

  /// Adds a line, with its media as blocks before or after it. Only a picture with words on both sides stays in the
  /// line.
  private mutating func add(line: StyledText) {
    guard line.has(.anchor), !line.text.trimmed.isEmpty else { return add(words: line) }
    let words = line.extentOfWords(besides: .ornament)
    func leads(_ anchor: Inlay) -> Bool { anchor.bytes.lowerBound < words.lowerBound }
    func trails(_ anchor: Inlay) -> Bool {
      !leads(anchor) && (anchor.media?.kind == .sound || anchor.bytes.lowerBound >= words.upperBound)
    }
    let rest = line.removing(line.inlays.filter { $0.media != nil && (leads($0) || trails($0)) }.map(\.bytes))
    blocks += Self.media(in: line, where: leads)
    if !rest.wording.trimmed.isEmpty, rest.wording.trimmed != "•" { add(words: rest.trimmed) }
    blocks += Self.media(in: line, where: trails)
  }

  private mutating func add(words line: StyledText) {
    let spans = line.spans
    if line.text.trimmed.isEmpty {
      blocks.append(Block(.space, StyledText()))
    } else if spans.allSatisfy({ $0.style.isMonospaced || $0.text.trimmed.isEmpty }) {
      add(code: line)
    } else {
      let indent = line.text.prefix { $0 == " " }.count
      let bullet = line.runs.first { $0.style.contains(.ornament) && $0.bytes.contains(indent) }
      let marked = bullet.map { line.text.slice(0..<$0.bytes.upperBound) }
      let lead = marked?.ends(" ") == true ? marked ?? "" : line.text.slice(0..<indent)
      blocks.append(Block(lead.isEmpty ? .paragraph : .item(lead: lead), line))
    }
  }

  /// Adds a line that is all code. It joins any code above it, even across blank lines.
  private mutating func add(code line: StyledText) {
    let spaces = blocks.reversed().prefix { $0.kind == .space }.count
    guard blocks.dropLast(spaces).last?.kind == .code(language: "") else {
      return blocks.append(Block(.code(language: ""), line))
    }
    blocks.removeLast(spaces)
    blocks[blocks.count - 1].text.append(String(repeating: "\n", count: spaces + 1), style: .code)
    blocks[blocks.count - 1].text.append(line)
  }
}
