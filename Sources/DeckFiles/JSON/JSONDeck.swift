import Learning
import Platform
import UnicodeText

/// Cards in JSON: a list of objects or of lists, a map from question to answer, or one object a line.
enum JSONDeck {
  /// Nil if the text is not JSON.
  static func read(_ text: String, path: String, options: ReadingOptions) throws -> DeckReading? {
    let text = withoutCodeFence(text)
    var collector = CardCollector(format: "json", path: path)
    guard let root = try parse(text, collector: &collector) else { return nil }
    var lines = JSONLineFinder(text)
    let lists = RecordList.all(in: root)
    for list in lists {
      let deck = lists.count > 1 ? list.deckName : ""
      let table = try table(of: list.records, deck: deck, lines: &lines, path: path)
      try table.read(options: options, into: &collector)
    }
    return collector.reading
  }

  /// A chat's answer is often saved with its code fence. The fence's lines are left blank, to keep the others' numbers.
  private static func withoutCodeFence(_ text: String) -> String {
    guard text.begins("```") else { return text }
    return text.pieces("\n").map { $0.begins("```") ? "" : $0 }.joined(separator: "\n")
  }

  /// Nil if the text was not meant to be JSON: a list of words may start with a bracket too.
  private static func parse(_ text: String, collector: inout CardCollector) throws -> JSON? {
    let visible = text.unicodeScalars.lazy.filter { !$0.isSpace }
    let opening = String(String.UnicodeScalarView(visible.prefix(3)))
    let isDeclared = ["json", "jsonl", "ndjson"].contains(Path.suffix(of: collector.path))
    let opensWithComment = isDeclared && opening.begins("/")
    guard opening.begins("[") || opening.begins("{") || opensWithComment else { return nil }
    do {
      return try JSON(parsing: text, file: collector.path)
    } catch {
      if let records = try recordsByLine(in: text, collector: &collector) { return .array(records) }
      if isDeclared || ["[{\"", "{\"", "[[\""].contains(where: opening.begins) { throw error }
      return nil
    }
  }

  /// Nil unless the first line is a record by itself, and most lines are. The others are reported.
  private static func recordsByLine(in text: String, collector: inout CardCollector) throws -> [JSON]? {
    var records: [JSON] = []
    var faultyLines: [Int] = []
    for (index, line) in text.pieces("\n").enumerated() where !line.trimmed.isEmpty {
      if let value = try? JSON(parsing: line), !value.members.isEmpty || !value.elements.isEmpty {
        records.append(value)
      } else if records.isEmpty {
        return nil
      } else {
        faultyLines.append(index + 1)
      }
    }
    guard records.count > faultyLines.count else { return nil }
    for line in faultyLines {
      try collector.report("this line is not valid JSON; correct it", line: line)
    }
    return records
  }

  /// A row for each record, and a column for each key, whatever its case.
  private static func table(
    of records: [JSON], deck: String, lines: inout JSONLineFinder, path: String
  ) throws -> Table {
    var columns = Columns()
    var room = Limits.cells
    let rows = try records.map { record in
      var cells = record.elements.map(cell)
      for (key, value) in members(of: record) {
        guard let column = columns.index(adding: key) else { continue }
        if column >= cells.count { cells += repeatElement("", count: column + 1 - cells.count) }
        cells[column] = cell(value)
      }
      room -= cells.count
      guard room >= 0 else { throw Failure("has more than \(counted(Limits.cells, "cell")); split it", file: path) }
      return TableRow(line: lines.line(of: record.firstText), cells: cells)
    }
    var table = Table(rows: rows, deck: deck, hasTitles: false)
    if !columns.names.isEmpty { table.names = columns.names }
    return table
  }

  /// A record's columns. A note's `fields` are columns of their own, and an answer may be the number of an option.
  private static func members(of record: JSON) -> [JSON.Member] {
    let options = (record["options"] ?? record["choices"])?.elements ?? []
    return record.members.flatMap { key, value -> [JSON.Member] in
      if key == "fields" {
        return value.members + zip(["front", "back"], value.elements).map { ($0, $1) }
      }
      if case .integer(let index) = value, ColumnNames.meaning(of: key)?.role == .answer {
        return [(key, options[safe: index] ?? value)]
      }
      return [(key, value["text"] ?? value)]
    }
  }

  private static func cell(_ value: JSON) -> String {
    switch value {
    case .null: ""
    case .text(let text): text.withUnixLineEnds.trimmed
    case .array(let elements): elements.map(cell).filter { !$0.isEmpty }.joined(separator: "; ")
    case .object(let members): cell(.array(members.map(\.value)))
    default: value.encoded
    }
  }

  /// The keys of a list's records, in the order that they first come.
  private struct Columns {
    private(set) var names: [String] = []
    private var indices: [String: Int] = [:]

    /// Nil for a new key once there are too many.
    mutating func index(adding key: String) -> Int? {
      let folded = key.lowercased()
      if let known = indices[folded] { return known }
      guard names.count < Limits.columns else { return nil }
      indices[folded] = names.count
      names.append(key)
      return names.count - 1
    }
  }
}
