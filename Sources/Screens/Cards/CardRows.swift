import Canvas
import Content
import PaintJobs
import Platform
import UnicodeText

/// One side of a card as rows of cells of one width.
struct CardRows {
  /// One row of cells. A row with no indent is centred.
  enum Row: Equatable {
    case text(TextLine, indent: Int?, attributes: Attributes)
    /// A row of a block of code, which is as wide as its ground.
    case code(TextLine, indent: Int?)
    /// A row of large characters or of a picture.
    case painted(PaintJob, row: Int, isInFocus: Bool = false)

    static let blank: Row = .text(TextLine("", fitting: 0), indent: nil, attributes: [])

    var isInFocus: Bool {
      switch self {
      case .text(let line, _, _), .code(let line, _): line.letters.contains { $0.style.contains(.focus) }
      case .painted(_, _, let isInFocus): isInFocus
      }
    }
  }

  /// A finished row, or a picture whose height is decided once the rows of text have been counted.
  private enum Item {
    case row(Row)
    case picture(Picture, Face.Role, isInFocus: Bool)
  }

  private static let mostCentredLines: Int = 3
  private static let commentaryPictureRows: Int = 10

  private let request: CardFace.Request
  private let width: Int
  private let isPage: Bool
  private var items: [Item] = []
  /// How many of the leading items belong to the question, and so are on the front too. Nil if all do.
  private var askingCount: Int?
  private var hasAnswer: Bool = false
  /// Whether no formula, table or code has had to be wrapped.
  private(set) var keepsShapes: Bool = true

  init(_ page: CardPage, of request: CardFace.Request, width: Int) {
    (self.request, self.width, isPage) = (request, width, page.layout.isPage)
    var (parts, previous) = (page.divided(inPixels: false)[...], Face.Role?.none)
    if let both = headwordWithPronunciation(parts) {
      (items, parts, previous) = ([.row(both)], parts.dropFirst(2), .question)
    }
    for part in parts {
      let isAsking =
        [.question, .caption].contains(part.role) || (part.role == .pronunciation && request.pronouncesOnFront)
      if !isAsking, askingCount == nil { askingCount = items.count }
      if let previous, startsAfresh(part.role, after: previous) { items.append(.row(.blank)) }
      add(part)
      previous = part.role
    }
  }

  /// The number of rows, not counting pictures.
  var textRowCount: Int { items.count { if case .row = $0 { true } else { false } } }
  /// The number of pictures outside the commentary.
  var mainPictureCount: Int {
    items.count { if case .picture(_, let role, _) = $0 { role != .commentary } else { false } }
  }

  /// Returns the rows, split into those that the front has too and those that only the back has.
  func rows(pictureRows: Int) -> (asking: [Row], answering: [Row]) {
    func rows(of item: Item) -> [Row] {
      switch item {
      case .row(let row): return [row]
      case .picture(let picture, let role, let isInFocus):
        let height = role == .commentary ? Self.commentaryPictureRows : pictureRows
        let labels = StyledText(picture.masks.map(\.label).filter { !$0.isEmpty }.joined(separator: " · "))
        let below = labels.isEmpty ? [] : wrap(labels).map { Row.text($0, indent: nil, attributes: .italic) }
        let count = max(height / 2, height - below.count)
        let job = PaintJob.picture(picture, size: Rect(width: width - 8, height: count * 2))
        return (0..<count).map { .painted(job, row: $0, isInFocus: isInFocus) } + below
      }
    }
    let split = askingCount ?? items.count
    return (items[..<split].flatMap(rows), items[split...].flatMap(rows))
  }

  private var margin: Int { width >= 30 ? 3 : 1 }
  private var textWidth: Int { width - 2 * margin }

  private mutating func startsAfresh(_ role: Face.Role, after previous: Face.Role) -> Bool {
    let startsAnswer = role == .answer && !exchange(&hasAnswer, with: true) && request.sizes.most.height >= 9
    return previous != .divider
      && (startsAnswer || role == .heading || (role == .commentary && previous == .commentary))
  }

  /// Returns one row with both the question and its pronunciation, to go under large characters; nil if the card has no
  /// large characters or the two do not fit.
  private func headwordWithPronunciation(_ parts: ArraySlice<Face.Part>) -> Row? {
    guard request.headword != nil, parts.prefix(2).map(\.role) == [.question, .pronunciation] else { return nil }
    let texts = parts.prefix(2).flatMap(\.blocks).map(\.text)
    let both = wrap(StyledText(joining: [texts[0].adding(.bold)] + texts.dropFirst(), with: "\u{A0}\u{A0} "))
    return both.count == 1 ? .text(both[0], indent: nil, attributes: []) : nil
  }

  private func wrap(_ text: StyledText, width: Int? = nil) -> [TextLine] {
    TextLine.wrap(text, width: width ?? textWidth, reorders: request.reorders)
  }

  /// Adds a part's rows. A few lines are centred, while prose, lists, code and tables keep a straight left edge.
  private mutating func add(_ part: Face.Part) {
    let start = items.count
    // Bold on everything would hide the words that the card itself makes bold, and tires on a page.
    let hasOwnBold = part.blocks.contains {
      $0.text.has(.bold) || $0.text.text.unicodeScalars.contains { $0.withoutMathsBold != nil }
    }
    let attributes: Attributes =
      switch part.role {
      case .question:
        hasOwnBold || (isPage && part.blocks.count + part.blocks[0].text.text.utf8.count / textWidth > 1) ? [] : .bold
      case .heading: [.dim, .italic]
      case .caption: .italic
      case .pronunciation, .answer, .commentary, .divider: []
      }
    for block in part.blocks { add(block, role: part.role, attributes: attributes) }
    let lines = items[start...].compactMap { item -> TextLine? in
      if case .row(.text(let line, _, _)) = item {
        line
      } else if case .row(.code(let line, _)) = item {
        line
      } else {
        nil
      }
    }
    let hasStructure = part.blocks.contains { $0.lead != "" && $0.kind != .space && $0.media == nil }
    guard isPage || lines.count > Self.mostCentredLines || (lines.count > 1 && hasStructure) else { return }
    let isRightToLeft = part.blocks.lazy.compactMap(\.text.text.script).first?.isRightToLeft == true
    let indent = isPage ? margin : (width - (lines.map(\.width).max() ?? 0)) / 2
    for place in start..<items.count {
      if case .row(.text(let line, _, let attributes)) = items[place] {
        items[place] = .row(
          .text(line, indent: isRightToLeft ? width - indent - line.width : indent, attributes: attributes))
      } else if case .row(.code(let line, _)) = items[place] {
        items[place] = .row(.code(line, indent: indent))
      }
    }
  }

  private mutating func add(_ block: Side.Block, role: Face.Role, attributes: Attributes) {
    func add(_ lines: [TextLine], _ own: Attributes = attributes) {
      items += lines.map { .row(.text($0, indent: nil, attributes: own)) }
    }
    switch block.kind {
    case .space: items.append(.row(.blank))
    case .rule:
      let line = String(repeating: "─", count: role == .divider && isPage ? textWidth : textWidth / 4)
      add([TextLine(StyledText(line, style: TextStyle(ink: .muted)), fitting: width)], [])
    case .media(let media):
      if let picture = media.picture { items.append(.picture(picture, role, isInFocus: block.text.has(.focus))) }
    case .formula:
      let lines = wrap(block.text)
      if lines.count > block.text.text.pieces("\n").count { keepsShapes = false }
      add(lines, attributes.subtracting(lines.count > 1 ? .bold : []))
    case .code:
      if case .row(.code) = items.last { items.append(.row(.blank)) }
      items += code(block.text).map { .row(.code($0, indent: nil)) }
    case .table:
      let table = TableRows(block, width: textWidth, reorders: request.reorders)
      if table?.fitsUnwrapped != true { keepsShapes = false }
      if let table { return add(table.lines, []) }
      for own in Self.stacked(Tabulation(block)) { self.add(own, role: role, attributes: []) }
    case .paragraph, .item:
      guard block.text.media.isEmpty else {
        for own in block.split(at: { _, _ in true }) { self.add(own, role: role, attributes: attributes) }
        return
      }
      add(hanging(block.text, under: block.lead ?? "", width: textWidth))
    }
  }

  /// Returns blocks for a table that cannot be shown in columns: each row's cells one under another, numbered by
  /// column.
  private static func stacked(_ table: Tabulation) -> [Side.Block] {
    table.cells.enumerated().flatMap { number, row in
      let cells = row.enumerated().flatMap { column, cell -> [Side.Block] in
        var label = StyledText("\(column + 1)│ ", style: [.ornament, TextStyle(ink: .muted)])
        let (lead, blocks) = (label.text, Side(cell).blocks)
        guard let first = blocks.first else { return [] }
        if first.lead != nil { label.append(first.text) }
        return [Side.Block(.item(lead: lead), label)] + blocks.dropFirst(first.lead == nil ? 0 : 1)
      }
      return (number > 0 ? [Side.Block(.rule, StyledText())] : []) + cells
    }
  }

  private func hanging(_ text: StyledText, under lead: String, width: Int) -> [TextLine] {
    guard !lead.isEmpty, lead.cellWidth <= width / 2, text.text.script?.isRightToLeft != true else {
      return wrap(text, width: width)
    }
    let mark = TextLine(text.slice(0..<lead.utf8.count), fitting: width)
    return wrap(text.slice(lead.utf8.count..<text.text.utf8.count), width: width - mark.width).enumerated().map {
      TextLine(joining: [$0 == 0 ? mark : TextLine(joining: []).padded(to: mark.width), $1])
    }
  }

  /// Returns the lines of a block of code, with a column of padding on each side. A line that is too long continues
  /// under its own indent, after a "↳".
  private mutating func code(_ text: StyledText) -> [TextLine] {
    let tabs = text.text.utf8.enumerated().filter { $1 == 0x09 }.map { $0.offset..<$0.offset + 1 }
    let written = text.replacing(tabs.map { ($0, StyledText("    ", style: .code)) }).lines
    let mark = TextLine(StyledText("↳ ", style: [.code, TextStyle(ink: .muted)]), fitting: 2)
    let lines = written.flatMap { line in
      let room = textWidth - (line.wording.cellWidth > textWidth - 2 ? 4 : 2)
      return hanging(line, under: String(line.text.prefix { $0 == " " }), width: room).enumerated().map {
        $0 == 0 ? $1 : TextLine(joining: [mark, $1])
      }
    }
    if lines.count > written.count { keepsShapes = false }
    let (edge, widest) = (TextLine(" ", fitting: 1), lines.map(\.width).max() ?? 0)
    return lines.map { TextLine(joining: [edge, $0.padded(to: widest), edge]) }
  }
}
