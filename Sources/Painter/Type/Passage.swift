import Content
import Platform
import UnicodeText

/// A card's text as the blocks that stand one under another.
struct Passage {
  enum Block {
    /// With the bullet or the indent that its further lines hang under.
    case line(StyledText, lead: String)
    case code([StyledText])
    case formula(StyledText, source: String)
    case table([[StyledText]])
    case gap
  }

  private(set) var blocks: [Block] = []

  init(_ text: StyledText) {
    var start = 0
    for inlay in text.outermostInlays {
      let content = text.content(of: inlay)
      let block: Block
      switch inlay.kind {
      case .table: block = .table(Self.rows(of: content))
      case .formula(let source, let isDisplayed)
      where isDisplayed || content.text.includes("\n") || inlay.bytes.count == text.text.utf8.count:
        block = .formula(content, source: source)
      default: continue
      }
      add(lines: text.slice(start..<inlay.bytes.lowerBound))
      blocks.append(block)
      start = inlay.bytes.upperBound
    }
    add(lines: text.slice(start..<text.text.utf8.count))
  }

  /// Whether its lines must keep a straight edge, as a list's do.
  var hasLeads: Bool { blocks.contains { if case .line(_, let lead) = $0 { !lead.isEmpty } else { false } } }

  private mutating func add(lines text: StyledText) {
    var lines: [StyledText] = []
    var start = 0
    for piece in text.text.pieces("\n") {
      lines.append(text.slice(start..<start + piece.utf8.count))
      start += piece.utf8.count + 1
    }
    while lines.last?.text.trimmed.isEmpty == true { lines.removeLast() }
    for line in lines.drop(while: \.text.trimmed.isEmpty) {
      if line.text.trimmed.isEmpty {
        blocks.append(.gap)
      } else if line.spans.allSatisfy({ $0.style.contains(.code) || $0.text.trimmed.isEmpty }) {
        add(code: line)
      } else {
        let bullet = line.spans.first.flatMap { $0.style.contains(.ornament) && $0.text.ends(" ") ? $0.text : nil }
        blocks.append(.line(line, lead: bullet ?? String(line.text.prefix { $0 == " " })))
      }
    }
  }

  /// It joins the code above it, over any blank lines.
  private mutating func add(code line: StyledText) {
    let gaps = blocks.reversed().prefix { if case .gap = $0 { true } else { false } }.count
    guard case .code(let earlier) = blocks.dropLast(gaps).last else { return blocks.append(.code([line])) }
    blocks.removeLast(gaps + 1)
    blocks.append(.code(earlier + repeatElement(StyledText(), count: gaps) + [line]))
  }

  private static func rows(of table: StyledText) -> [[StyledText]] {
    var rows: [[StyledText]] = []
    for inlay in table.outermostInlays {
      guard case .cell(let row, let column) = inlay.kind, row >= 0, column >= 0 else { continue }
      while rows.count <= row { rows.append([]) }
      while rows[row].count <= column { rows[row].append(StyledText()) }
      rows[row][column] = table.content(of: inlay)
    }
    return rows
  }
}
