import Learning
import Platform
import UnicodeText

/// An `.xlsx` file: each visible sheet is a table, and each cell is read as it was shown.
struct Workbook {
  private let path: String
  private var parts: [String: [UInt8]] = [:]

  /// Nil if the zip file is not a workbook.
  init?(path: String) throws {
    self.path = path
    let archive = try Archive(zip: path)
    var room = Limits.unpackedPartBytes
    while let name = try archive.next() {
      guard name.begins("xl/"), name.ends(".xml") || name.ends(".rels") else { continue }
      let bytes = try archive.bytes(limit: Limits.unpackedPartBytes)
      room -= bytes.count
      guard room >= 0 else {
        throw Failure("unpacks to more than \(Limits.describe(Limits.unpackedPartBytes)); split it", file: path)
      }
      parts[name] = bytes
    }
    if parts["xl/workbook.xml"] == nil { return nil }
  }

  func reading(options: ReadingOptions) throws -> DeckReading {
    var targets: [String: String] = [:]
    for relation in try elements("Relationship", in: "xl/_rels/workbook.xml.rels") {
      targets[relation["Id"] ?? ""] = relation["Target"].map { $0.after("/") ?? "xl/\($0)" }
    }
    let counts1904 = try elements("workbookPr", in: "xl/workbook.xml").contains {
      ["1", "true"].contains($0["date1904"])
    }
    let (strings, formats) = (try sharedStrings(), try cellFormats(counts1904: counts1904))
    let sheets = try elements("sheet", in: "xl/workbook.xml").filter { $0["state", default: "visible"] == "visible" }

    var collector = CardCollector(format: "xlsx", path: path)
    var (failures, visited): ([any Error], Set<String>) = ([], [])
    for sheet in sheets {
      guard let part = targets[sheet["id"] ?? ""], visited.insert(part).inserted else { continue }
      let (name, known) = (sheet["name"] ?? "", collector.reading.problems.count)
      let rows = try rows(in: part, strings: strings, formats: formats)
      // A column that the options name need not be on every sheet.
      do { try Table(rows: rows, deck: name, hasTitles: true).read(options: options, into: &collector) } catch {
        failures.append(error)
      }
      for index in known..<collector.reading.problems.count where sheets.count > 1 {
        collector.reading.problems[index].message = "in sheet '\(name)', " + collector.reading.problems[index].message
      }
    }
    var reading = collector.reading
    if let failure = failures.first, reading.cards.isEmpty { throw failure }
    if reading.cards.allSatisfy({ $0.deck == reading.cards[0].deck }) {
      for index in reading.cards.indices { reading.cards[index].deck = "" }
    }
    return reading
  }

  private func parse(_ part: String, handle: @escaping (XML.Event) -> Void) throws {
    if let bytes = parts[part] { try XML.parse(bytes, file: path, handle: handle) }
  }

  private func elements(_ name: String, in part: String) throws -> [[String: String]] {
    var found: [[String: String]] = []
    try parse(part) { if case .start(name, let attributes) = $0 { found.append(attributes) } }
    return found
  }

  private func sharedStrings() throws -> [String] {
    var (strings, content): ([String], CellContent) = ([], CellContent())
    try parse("xl/sharedStrings.xml") { event in
      if case .end("si") = event { strings.append(content.take()) } else { content.handle(event) }
    }
    return strings
  }

  private func cellFormats(counts1904: Bool) throws -> [NumberFormat] {
    var (codes, formats, isInCellStyles): ([String: String], [NumberFormat], Bool) = (NumberFormat.builtIn, [], false)
    try parse("xl/styles.xml") { event in
      switch event {
      case .start("numFmt", let attributes): codes[attributes["numFmtId"] ?? ""] = attributes["formatCode"]
      case .start("cellXfs", _): isInCellStyles = true
      case .end("cellXfs"): isInCellStyles = false
      case .start("xf", let attributes) where isInCellStyles:
        formats.append(NumberFormat(codes[attributes["numFmtId"] ?? ""] ?? "General", counts1904: counts1904))
      default: break
      }
    }
    return formats
  }

  private func rows(in part: String, strings: [String], formats: [NumberFormat]) throws -> [TableRow] {
    var (rows, cell, content): ([TableRow], [String: String], CellContent) = ([], [:], CellContent())
    var room = Limits.cells
    try parse(part) { event in
      guard room >= 0 else { return }
      switch event {
      case .start("row", let attributes):
        let previous = rows.last?.line ?? 0
        let line = Int32(attributes["r"] ?? "").map(Int.init) ?? previous + 1
        if line > previous + 1 { rows.append(TableRow(line: line - 1, cells: [])) }
        rows.append(TableRow(line: line, cells: []))
      case .start("c", let attributes): cell = attributes
      case .end("c") where !rows.isEmpty:
        let raw = content.take()
        let shown: String =
          switch cell["t"] {
          case "s": Int(raw).flatMap { strings[safe: $0] } ?? ""
          case "b": raw == "1" ? "TRUE" : "FALSE"
          case "e": ""
          case "d": raw.substituting("T00:00:00", "")
          case "str", "inlineStr": raw
          default: Double(raw).map((formats[safe: Int(cell["s"] ?? "") ?? 0] ?? NumberFormat("General")).text) ?? raw
          }
        let letters = (cell["r"] ?? "").utf8.prefix(3).prefix { (0x41...0x5A).contains($0) }
        let filled = rows[rows.count - 1].cells.count
        let column = letters.isEmpty ? filled : letters.reduce(0) { $0 * 26 + Int($1) - 0x40 } - 1
        guard column >= filled, column < Limits.columns, !shown.isEmpty || letters.isEmpty else { return }
        room -= column + 1 - filled
        rows[rows.count - 1].cells += repeatElement("", count: column - filled) + [shown.withUnixLineEnds.trimmed]
      default: content.handle(event)
      }
    }
    guard room >= 0 else {
      throw Failure("a sheet has more than \(counted(Limits.cells, "cell")); split it", file: path)
    }
    return rows
  }

  /// Gathers a cell's value or text runs, without the phonetic guides that Japanese Excel adds.
  private struct CellContent {
    private var text: String = ""
    private var (isReading, isPhonetic): (Bool, Bool) = (false, false)

    mutating func handle(_ event: XML.Event) {
      switch event {
      case .start("t", _), .start("v", _): isReading = !isPhonetic
      case .start("rPh", _): isPhonetic = true
      case .end(let name): (isReading, isPhonetic) = (false, isPhonetic && name != "rPh")
      case .text(let piece) where isReading: text += piece
      default: break
      }
    }

    mutating func take() -> String { exchange(&text, with: "").substituting("_x000D_", "") }
  }
}
