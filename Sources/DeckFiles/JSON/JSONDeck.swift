import Learning
import Platform
import UnicodeText

/// Cards in JSON: a list of objects or of lists, a map from question to answer, or one object a line.
enum JSONDeck {
  /// Nil if the text is not JSON.
  static func read(_ text: String, path: String, options: ReadingOptions) throws -> DeckReading? {
    // A chat's answer is often saved with its code fence.
    let text = text.begins("```") ? text.pieces("\n").map { $0.begins("```") ? "" : $0 }.joined(separator: "\n") : text
    let opening = String(String.UnicodeScalarView(text.unicodeScalars.lazy.filter { !$0.isSpace }.prefix(3)))
    let isDeclared = ["json", "jsonl", "ndjson"].contains(Path.suffix(of: path))
    guard opening.begins("[") || opening.begins("{") || (isDeclared && opening.begins("/")) else { return nil }
    var collector = CardCollector(format: "json", path: path)
    let root: JSON
    do {
      root = try JSON(parsing: text, file: path)
    } catch {
      let lines = text.pieces("\n").enumerated().filter { !$1.trimmed.isEmpty }
      let values = lines.map { line in
        (try? JSON(parsing: line.element)).flatMap { $0.members.isEmpty && $0.elements.isEmpty ? nil : $0 }
      }
      guard values.first ?? nil != nil, values.count(where: { $0 != nil }) * 2 > values.count else {
        if isDeclared || ["[{\"", "{\"", "[[\""].contains(where: opening.begins) { throw error }
        return nil
      }
      root = .array(values.compactMap { $0 })
      for (line, value) in zip(lines, values) where value == nil {
        try collector.report("this line is not valid JSON; correct it", line: line.offset + 1)
      }
    }
    var lines = LineFinder(text)
    let lists = lists(in: root, levels: [])
    for (levels, records) in lists {
      let deck = lists.count > 1 ? DeckName.joining(levels.filter { !wrappers.contains($0.lowercased()) }) : ""
      var table = Table(rows: [], deck: deck, hasTitles: false)
      (table.names, table.rows) = try rows(of: records, lines: &lines, path: path)
      try table.read(options: options, into: &collector)
    }
    return collector.reading
  }

  private static let wrappers: Set<String> = [
    "entries", "cards", "decks", "data", "items", "words", "notes", "flashcards", "terms",
  ]

  /// The lists of records in a value, each with the keys that lead to it.
  private static func lists(in value: JSON, levels: [String]) -> [(levels: [String], records: [JSON])] {
    func isRecord(_ value: JSON) -> Bool { !value.members.isEmpty || value.elements.count > 1 }
    func holdsRecords(_ value: JSON) -> Bool { value.elements.contains(where: isRecord) || !value.members.isEmpty }
    if case .array(let elements) = value {
      // A list of decks, each with a name and its cards.
      let decks = elements.filter { element in
        !hasSides(element) && element.members.contains { $0.value.elements.contains(where: isRecord) }
      }
      guard decks.isEmpty else {
        return decks.flatMap {
          lists(
            in: $0,
            levels: levels + [($0["name"] ?? $0["title"])?.text ?? $0.members.lazy.compactMap(\.value.text).first ?? ""]
          )
        }
      }
      // One pair to an object: [{"perro": "dog"}, {"gato": "cat"}].
      if elements.count > 1, elements.allSatisfy({ $0.members.count == 1 }), shareNoKeys(elements) {
        return [(levels, elements.map { .array([.text($0.members[0].key), $0.members[0].value]) })]
      }
      return elements.contains(where: isRecord) ? [(levels, elements)] : []
    }
    let members = value.members
    let nested = members.filter {
      $0.value.elements.contains(where: isRecord) || $0.value.members.contains { holdsRecords($0.value) }
    }
    let named = members.filter { wrappers.contains($0.key.lowercased()) && holdsRecords($0.value) }
    if !nested.isEmpty || !named.isEmpty {
      return (named.isEmpty ? nested : named).flatMap { lists(in: $0.value, levels: levels + [$0.key]) }
    }
    if hasSides(value), members.count < 8 { return [(levels, [value])] }
    if members.count > 1, members.allSatisfy({ !$0.value.members.isEmpty }), shareNoKeys(members.map(\.value)) {
      return members.flatMap { lists(in: $0.value, levels: levels + [$0.key]) }
    }
    let records = members.map { key, value -> JSON in
      guard !value.members.isEmpty else { return .array([.text(key), value]) }
      let hasQuestion = value.members.contains { ColumnNames.meaning(of: $0.key)?.role == .question }
      return hasQuestion || (Int(key) != nil && value.members.count > 1)
        ? value : .object([("question", .text(key))] + value.members)
    }
    return records.isEmpty ? [] : [(levels, records)]
  }

  /// Whether an object names a question and an answer, and so is a card.
  private static func hasSides(_ value: JSON) -> Bool {
    Set(value.members.prefix(50).compactMap { ColumnNames.meaning(of: $0.key)?.role }).isSuperset(of: [
      .question, .answer,
    ])
  }

  private static func shareNoKeys(_ objects: [JSON]) -> Bool {
    let keys = objects.flatMap(\.members).map(\.key)
    return Set(keys).count == keys.count
  }

  /// A record's columns. A note's `fields` are columns of their own, and an answer may be the number of an option.
  private static func members(of record: JSON) -> [(key: String, value: JSON)] {
    let options = (record["options"] ?? record["choices"])?.elements ?? []
    return record.members.flatMap { key, value -> [(key: String, value: JSON)] in
      if key == "fields" { return value.members + zip(["front", "back"], value.elements).map { ($0, $1) } }
      guard case .integer(let index) = value, ColumnNames.meaning(of: key)?.role == .answer else {
        return [(key, value["text"] ?? value)]
      }
      return [(key, options[safe: index] ?? value)]
    }
  }

  private static func rows(of records: [JSON], lines: inout LineFinder, path: String) throws -> (
    names: [String]?, rows: [TableRow]
  ) {
    var (names, columns): ([String], [String: Int]) = ([], [:])
    var room = Limits.cells
    let rows = try records.map { record in
      var cells = record.elements.map(cell)
      for (key, value) in members(of: record) {
        let folded = key.lowercased()
        if columns[folded] == nil, names.count < Limits.columns {
          columns[folded] = names.count
          names.append(key)
        }
        guard let column = columns[folded] else { continue }
        if column >= cells.count { cells += repeatElement("", count: column + 1 - cells.count) }
        cells[column] = cell(value)
      }
      room -= cells.count
      guard room >= 0 else { throw Failure("has more than \(counted(Limits.cells, "cell")); split it", file: path) }
      return TableRow(
        line: lines.line(of: (record.members.map(\.value) + record.elements).lazy.compactMap(\.text).first),
        cells: cells)
    }
    return (names.isEmpty ? nil : names, rows)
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

  /// Finds the lines of strings in the source, in order. The parser does not keep positions.
  private struct LineFinder {
    private let source: [UInt8]
    private var (offset, line): (Int, Int) = (0, 1)
    private var failures: Int = 0

    init(_ text: String) { source = Array(text.utf8) }

    mutating func line(of text: String?) -> Int {
      guard let text, failures < 20 else { return line }
      let asWritten = JSON.text(text).encoded
      let escaped = asWritten.utf16.map {
        $0 < 0x80 ? String(UnicodeScalar(UInt8($0))) : "\\u" + String(0x10000 + Int($0), radix: 16).dropFirst()
      }
      let forms = [Array(asWritten.utf8), Array(escaped.joined().utf8)]
      let found = (offset..<source.count).first { start in
        source[start] == 0x22 && forms.contains { source[start...].starts(with: $0) }
      }
      guard let found else {
        failures += 1
        return line
      }
      line += source[offset..<found].count { $0 == 0x0A }
      offset = found + 1
      return line
    }
  }
}
