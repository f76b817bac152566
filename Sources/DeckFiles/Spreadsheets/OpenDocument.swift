import Content
import Learning
import Markup
import Platform
import UnicodeText
import Zip

/// An `.ods` file. Each cell holds its text as it was shown, and a count stands for the rows or cells that repeat it.
struct OpenDocument {
  private static let mostSpaces: Int = 100

  private var sheets: [Sheet] = []
  private var isHidden: Bool = false
  private var hiddenStyles: Set<String> = []
  private var positions: [String: CellText.Position] = [:]
  /// The style being defined.
  private var style: String = ""
  private var (line, column, repeats): (Int, Int, Int) = (1, 0, 1)
  private var isRowStarted: Bool = false
  private var cell: (attributes: [String: String], paragraphs: Int)?
  private var text: CellText = CellText()
  private var spans: [CellText.Position] = []
  private var isInParagraph: Bool = false
  /// How deep the parser is inside a comment, a drawing or a ruby's reading, none of which is the cell's text.
  private var skipped: Int = 0

  /// The elements that a cell may hold besides its text: comments, readings, and every kind of drawing.
  private static let nonTextElements: Set<String> = Set(
    "annotation ruby-text frame shapes custom-shape g rect ellipse circle line polyline polygon path connector caption measure"
      .words)

  /// Reads an `.ods` file, or returns nil if the zip file is no such spreadsheet.
  static func read(_ path: String, _ reading: Reading) throws -> ParsedDeck? {
    let archive = try Archive(zip: path)
    while let name = try archive.next() {
      if name == "content.xml" {
        return try read(content: archive.bytes(limit: InputLimits.fileBytes), path: path, reading)
      }
    }
    return nil
  }

  static func read(content: [UInt8], path: String, _ reading: Reading) throws -> ParsedDeck? {
    var (document, isSpreadsheet) = (OpenDocument(), false)
    try XML.parse(content, file: path) { event in
      if case .start("spreadsheet", _) = event { isSpreadsheet = true }
      if document.sheets.last?.isOverLimit != true { document.handle(event) }
    }
    return isSpreadsheet ? try Sheet.deck(.ods, path: path, reading) { try document.sheets.forEach($0) } : nil
  }

  private static func count(_ key: String, in attributes: [String: String]) -> Int {
    max(1, Int(Int32(attributes[key] ?? "") ?? 1))
  }

  private mutating func handle(_ event: XML.Event) {
    switch event {
    case .start(let name, _) where skipped > 0 || Self.nonTextElements.contains(name):
      skipped += 1
    case .end where skipped > 0: skipped -= 1
    case .start(let name, let attributes):
      if cell == nil { start(name, attributes) } else { startInCell(name, attributes) }
    case .text(let piece): if isInParagraph, skipped == 0 { text.add(piece) }
    case .end("span"): text.position = spans.popLast() ?? .level
    case .end("p"): isInParagraph = false
    case .end("table-cell"): endCell()
    case .end("table-row"): line += repeats
    case .end("table"): if isHidden { sheets = sheets.dropLast() }
    case .end: break
    }
  }

  private mutating func start(_ name: String, _ attributes: [String: String]) {
    switch name {
    case "style": style = attributes["name"] ?? ""
    case "table-properties" where attributes["display"] == "false": hiddenStyles.insert(style)
    case "text-properties":
      guard let shift = attributes["text-position"]?.words.first, shift != "0%" else { return }
      positions[style] = shift == "sub" || shift.begins("-") ? .lowered : .raised
    case "table":
      sheets.append(Sheet(name: attributes["name"] ?? ""))
      (isHidden, line, column) = (hiddenStyles.contains(attributes["style-name"] ?? ""), 1, 0)
    case "table-column" where !sheets.isEmpty:
      let columns = column..<column + Self.count("number-columns-repeated", in: attributes)
      if attributes["visibility"] == "collapse" {
        sheets[sheets.count - 1].hiddenColumns.formUnion(columns.clamped(to: 0..<InputLimits.columns))
      }
      column = columns.upperBound
    case "table-row": (column, isRowStarted, repeats) = (0, false, Self.count("number-rows-repeated", in: attributes))
    case "covered-table-cell": column += Self.count("number-columns-repeated", in: attributes)
    case "table-cell": cell = (attributes, 0)
    default: break
    }
  }

  private mutating func startInCell(_ name: String, _ attributes: [String: String]) {
    switch name {
    case "p":
      if cell?.paragraphs != 0 { text.add("\n") }
      cell?.paragraphs += 1
      isInParagraph = true
    case "span":
      spans.append(text.position)
      text.position = positions[attributes["style-name"] ?? ""] ?? text.position
    case "s": text.add(String(repeating: " ", count: min(Self.mostSpaces, Self.count("c", in: attributes))))
    case "tab": text.add("\t")
    case "line-break": text.add("\n")
    default: break
    }
  }

  /// Adds the finished cell to its sheet. A row that repeats is taken once, since its copies would be the same card.
  private mutating func endCell() {
    guard let attributes = cell.take()?.attributes, let sheet = sheets.indices.last else { return }
    let columns = column..<column + Self.count("number-columns-repeated", in: attributes)
    column = columns.upperBound
    let shown = text.take().nonEmpty ?? attributes["string-value"] ?? attributes["value"] ?? ""
    guard !shown.isEmpty, attributes["value-type"] != "error" else { return }
    if !exchange(&isRowStarted, with: true) { sheets[sheet].startRow(line) }
    for place in columns.clamped(to: 0..<InputLimits.columns) { sheets[sheet].put(shown, at: place) }
    let height = Self.count("number-rows-spanned", in: attributes)
    if height > 1 { sheets[sheet].merges.append((columns.lowerBound, line...line + height - 1)) }
  }
}
