import Content
import JSONCoding
import Learning
import Platform
import UnicodeText

/// Cards in JSON: a list of objects or of lists, a map from question to answer, or one object a line.
enum JSONDeck: TextFormat {
  static let formats: [DeckFormat] = [.jsonList, .crowdAnki]

  static func claim(on text: DeckText) -> Claim? {
    let first = text.sample.first { !$0.begins("```") }?.trimmed ?? ""
    guard !YAMLDeck.suffixes.contains(text.suffix) else { return nil }
    return first.begins("[") || first.begins("{") || (isDeclared(text) && first.begins("/")) ? .certain : nil
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    let json = withoutCodeFence(text.text)
    do { return try read(json: json, of: text) } catch let error as Failure {
      // A list of words may start with a bracket too.
      let opening = String(String.UnicodeScalarView(json.unicodeScalars.lazy.filter { !$0.isSpace }.prefix(3)))
      if isDeclared(text) || text.reading.layout != nil || ["[{\"", "{\"", "[[\""].contains(where: opening.begins) {
        throw error
      }
      return nil
    }
  }

  private static func read(json: String, of text: DeckText) throws -> ParsedDeck {
    var collector = CardCollector(format: .jsonList, path: text.path, reading: text.reading)
    let (source, places) = (try JSONSource(json, path: text.path), try TextPlaces(json, path: text.path))
    let lists: [RecordList]
    switch Result(catching: { try JSON(parsing: json, file: text.path) }) {
    case .success(let value):
      let root = Node(value: value, range: source.trimmed(source.bytes.indices), inside: .within(source))
      if CrowdAnki.isExport(value) { return try CrowdAnki.read(root, places: places, path: text.path) }
      if !value.members.isEmpty, text.suffix == "jsonl" { collector.deck.format = .jsonLines }
      lists = RecordList.all(in: root)
    case .failure(let error):
      guard let records = try recordsByLine(in: source, places: places, collector: &collector) else { throw error }
      collector.deck.format = .jsonLines
      lists = RecordList.all(among: records)
    }
    try read(lists, in: json, places: places, into: &collector)
    return collector.deck
  }

  /// Reads each list as a table, with a row for each record and a column for each key, whatever its case.
  static func read(_ lists: [RecordList], in text: String, places: TextPlaces, into collector: inout CardCollector)
    throws
  {
    let isYAML = collector.deck.format == .yaml
    collector.written?.writer = RecordWriter(format: collector.deck.format, text: text)
    for list in lists {
      if collector.deck.format != .jsonLines, !isYAML { collector.deck.format = list.isMap ? .jsonMap : .jsonList }
      var (columns, room) = (Columns(), InputLimits.cells)
      let rows = try list.records.map { record in
        let span = places.span(of: record.range)
        var row = TableRow(
          line: line(of: record, in: text, places: places), span: isYAML ? SourceSpan(lines: span.lines) : span,
          cells: [])
        for (column, node) in columns.place(Node(value: record.value)) {
          if column >= row.cells.count { row.cells += repeatElement("", count: column + 1 - row.cells.count) }
          row.cells[column] = cell(node.value)
          if node.value.isCollection, columns.listsChoices(column) {
            row.details.lists[column] = Choice.list(in: node.value)
          }
        }
        row.details.range = isYAML ? places.range(ofLines: span.lines) : record.range
        room -= row.cells.count
        guard room >= 0 else {
          throw Failure("has more than \(counted(InputLimits.cells, "cell")); split it", file: collector.path)
        }
        return row
      }
      var table = Table(rows: rows, deck: lists.count > 1 ? list.deckName : "", hasTitles: false)
      if !columns.names.isEmpty { table.names = columns.names }
      // YAML's records are changed by whole lines, which they must not share.
      if zip(rows, rows.dropFirst()).allSatisfy({ $0.range.upperBound <= $1.range.lowerBound }) {
        table.writing = { [format = collector.deck.format, columns] _, layout in
          let writer = RecordWriter(
            format: format, text: text, layout: layout, last: list.records.last, isMap: list.isMap)
          return (
            writer,
            { index in
              { _, wanted in
                var columns = columns
                return writer.slots(
                  of: list.records[index], cells: Dictionary(columns.place(list.records[index])) { $1 }, wanting: wanted
                )
              }
            }
          )
        }
      }
      try table.read(into: &collector)
    }
  }

  /// Returns the line of a record's first string, which is the line that a message names.
  private static func line(of record: Node, in text: String, places: TextPlaces) -> Int {
    let first = places.line(at: record.range.lowerBound)
    guard places.line(at: record.range.upperBound) > first, let opening = record.value.firstText else { return first }
    let written = text.slice(record.range)
    let offset = written.offset(of: JSON.text(opening).encoded) ?? written.offset(of: JSON.text(opening).encodedAsASCII)
    return places.line(at: record.range.lowerBound + (offset ?? 0))
  }

  private static func isDeclared(_ text: DeckText) -> Bool {
    ["json", "jsonl", "ndjson"].contains(text.suffix) || text.chosenFormat != nil
  }

  /// Blanks the lines of a code fence round the text, so that offsets stay the same. A chat's answer is often saved
  /// with its fence.
  static func withoutCodeFence(_ text: String) -> String {
    guard text.begins("```") else { return text }
    return text.pieces("\n").map { $0.begins("```") ? String(repeating: " ", count: $0.utf8.count) : $0 }.joined(
      separator: "\n")
  }

  /// Parses one record from each line, and reports the lines that hold none. Nil unless the first line and most others
  /// are records.
  private static func recordsByLine(in source: JSONSource, places: TextPlaces, collector: inout CardCollector) throws
    -> [Node]?
  {
    var records: [Node] = []
    var faultyLines: [Int] = []
    for (number, line) in places.lines {
      let range = source.trimmed(line)
      guard !range.isEmpty else { continue }
      if let value = try? JSON(parsing: source.text(in: range)), !value.members.isEmpty || !value.elements.isEmpty {
        records.append(Node(value: value, range: range, inside: .within(source)))
      } else if records.isEmpty {
        return nil
      } else {
        faultyLines.append(number)
      }
    }
    guard records.count > faultyLines.count else { return nil }
    for line in faultyLines {
      try collector.report("this line is not valid JSON; correct it", line: line)
    }
    return records
  }

  static func cell(_ value: JSON) -> String {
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
    private var choices: [Int: Bool] = [:]

    /// A record's values by their columns. A note's `fields` are columns of their own.
    mutating func place(_ record: Node) -> [(Int, Node)] {
      guard !record.value.members.isEmpty else { return Array(record.children.enumerated().map { ($0, $1) }) }
      let members = record.children.flatMap { member -> [Node] in
        guard member.key?.text == "fields" else {
          return [member.value["text"]?.text == nil ? member : member["text"]?.named(member.key?.text) ?? member]
        }
        return member.value.members.isEmpty
          ? zip(member.children, ["front", "back"]).map { $0.named($1) } : member.children
      }
      return members.compactMap { member in index(adding: member.key?.text.trimmed ?? "").map { ($0, member) } }
    }

    mutating func listsChoices(_ column: Int) -> Bool {
      let lists = choices[column] ?? names[safe: column].map(ChoiceColumns.isAboutChoices) ?? false
      choices[column] = lists
      return lists
    }

    /// Returns a key's column, adding one for a new key. Nil for a new key once there are too many columns.
    private mutating func index(adding key: String) -> Int? {
      let folded = key.lowercased()
      if let known = indices[folded] { return known }
      guard names.count < InputLimits.columns else { return nil }
      indices[folded] = names.count
      names.append(key)
      return names.count - 1
    }
  }
}
