import Content
import Learning
import Markup
import Platform
import UnicodeText
import Zip

/// An `.xlsx` file: each visible sheet is a table, and each cell is read as it was shown.
struct Workbook {
  private let path: String
  /// The archive's XML files, by their names in lower case, since the format ignores case in them.
  private var parts: [String: [UInt8]] = [:]
  private var mainPart: String = "xl/workbook.xml"

  /// Nil if the zip file is not a workbook.
  init?(path: String) throws {
    self.path = path
    guard try Archive.names(in: path).contains(where: { $0.lowercased().includes("workbook") }) else { return nil }
    let archive = try Archive(zip: path)
    var room = InputLimits.fileBytes
    while let name = try archive.next()?.lowercased().substituting("\\", "/") {
      guard name.ends(".xml") || name.ends(".rels") else { continue }
      let bytes = try archive.bytes(limit: InputLimits.fileBytes)
      room -= bytes.count
      guard room >= 0 else {
        throw Failure("unpacks to more than \(byteSize(InputLimits.fileBytes)); split it", file: path)
      }
      parts[name] = bytes
    }
    mainPart = try relations(of: "").first { $0.type == "officeDocument" }?.part ?? mainPart
    if parts[mainPart] == nil { return nil }
  }

  func read(_ reading: Reading) throws -> ParsedDeck {
    let relations = try relations(of: mainPart)
    func part(_ type: String) -> String { relations.first { $0.type == type }?.part ?? "xl/\(type.lowercased()).xml" }
    let strings = try sharedStrings(in: part("sharedStrings"))
    let formats = try cellFormats(in: part("styles"), counts1904: counts1904())
    let partsByID = Dictionary(relations.map { ($0.id, $0.part) }) { first, _ in first }
    return try Sheet.deck(.xlsx, path: path, reading) { take in
      var visited: Set<String> = []
      for sheet in try elements("sheet", in: mainPart) where sheet["state", default: "visible"] == "visible" {
        guard let part = partsByID[sheet["id"] ?? ""], visited.insert(part).inserted else { continue }
        var reader = SheetReader(name: sheet["name"] ?? "", strings: strings, formats: formats)
        try parse(part) { reader.handle($0) }
        try take(reader.sheet)
      }
    }
  }

  private func parse(_ part: String, handle: @escaping (XML.Event) -> Void) throws {
    if let bytes = parts[part] { try XML.parse(bytes, file: path, handle: handle) }
  }

  /// The attributes of each element of this name.
  private func elements(_ name: String, in part: String) throws -> [[String: String]] {
    var found: [[String: String]] = []
    try parse(part) { event in
      if case .start(name, let attributes) = event { found.append(attributes) }
    }
    return found
  }

  /// Returns the parts that `part` refers to. An empty name gives those of the whole file.
  private func relations(of part: String) throws -> [(id: String, type: String, part: String)] {
    let folder = Path.components(of: part).dropLast()
    let list = (folder + ["_rels", (part.isEmpty ? "" : Path.name(of: part)) + ".rels"]).joined(separator: "/")
    return try elements("Relationship", in: list).map { relation in
      let target = relation["Target", default: ""].lowercased()
      let levels = Path.components(of: target).reduce(target.begins("/") ? [] : Array(folder)) {
        $1 == ".." ? $0.dropLast() : $1 == "." ? $0 : $0 + [$1]
      }
      return (relation["Id"] ?? "", Path.name(of: relation["Type"] ?? ""), levels.joined(separator: "/"))
    }
  }

  private func counts1904() throws -> Bool {
    try elements("workbookPr", in: mainPart).contains { ["1", "true"].contains($0["date1904"]) }
  }

  private func sharedStrings(in part: String) throws -> [String] {
    var strings: [String] = []
    var content = CellContent()
    try parse(part) { event in
      switch event {
      case .end("si"): strings.append(content.take())
      default: content.handle(event)
      }
    }
    return strings
  }

  private func cellFormats(in part: String, counts1904: Bool) throws -> [NumberFormat] {
    var codes = NumberFormat.builtIn.merging(NumberFormat.localDates.map { ($0, "yyyy-mm-dd") }) { own, _ in own }
    var formats: [NumberFormat] = []
    var isInCellStyles = false
    try parse(part) { event in
      switch event {
      case .start("numFmt", let attributes): codes[attributes["numFmtId"] ?? ""] = attributes["formatCode"]
      case .start("cellXfs", _): isInCellStyles = true
      case .end("cellXfs"): isInCellStyles = false
      case .start("xf", let attributes) where isInCellStyles:
        let code = codes[attributes["numFmtId"] ?? ""] ?? "General"
        formats.append(NumberFormat(code, counts1904: counts1904))
      default: break
      }
    }
    return formats
  }

}
