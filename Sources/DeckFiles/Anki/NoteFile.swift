import Learning
import Platform
import UnicodeText

/// Notes in Anki's text format. An import writes these, with two more columns: the cards present, and
/// the note's digest and time of change as they were imported.
package enum NoteFile {
  package static let mediaFolder: String = "media"

  /// A file name for a deck. Where that loses something of the deck's name, a digest keeps it apart from others.
  package static func name(forDeck deck: String, suffix: String) -> String {
    let name = Path.safeName(DeckName.levels(of: deck).joined(separator: " - "))
    let isFaithful = name.pieces(" - ") == DeckName.levels(of: deck) && DeckFolder.mayHoldCards("\(name).\(suffix)")
    return isFaithful ? "\(name).\(suffix)" : "\(name.substituting("~", "_")) \(Digest.hex(deck).prefix(6)).\(suffix)"
  }

  /// The notes of a file that an import wrote.
  package static func notes(at path: String) throws -> [AnkiNote] {
    let text = try DeckFile.text(of: path, encoding: nil).text
    let table = TextTable((text.after("\u{FEFF}") ?? text).lines, path: path, options: ReadingOptions())
    guard table.header.column("cards") != nil else { return [] }
    var collector = CardCollector(format: "", path: path)
    let rows = try table.rows(reportingTo: &collector)
    // Writing the file again would lose a row that was not understood.
    if let problem = collector.reading.problems.first { throw Failure(problem.message, file: path, line: problem.line) }
    let read = reader(for: table.header)
    return rows.filter { $0.filledCount > 0 }.map(read)
  }

  /// Where a note's fields start in its line, past the cells that give it its identity.
  package static func firstFieldColumn(at origin: Origin) -> Int32? {
    let lines = Files.text(of: origin.file)?.text.lines ?? []
    let leading = specialColumns(of: AnkiHeader(lines)).count
    guard leading > 0, let cells = lines[safe: origin.line - 1]?.pieces("\t"), cells.count > leading else { return nil }
    return Int32(clamping: cells.prefix(leading).reduce(1) { $0 + $1.unicodeScalars.count + 1 })
  }

  /// The file for each deck that the notes have cards in.
  package static func texts(of notes: [AnkiNote]) -> [String: [UInt8]] {
    var texts: [String: [UInt8]] = [:]
    for note in notes {
      let cards = note.cards ?? []
      for (index, card) in cards.enumerated() where !cards[..<index].contains(where: { $0.deck == card.deck }) {
        append(note, cards: cards.filter { $0.deck == card.deck }, to: &texts[card.deck, default: header(card.deck)])
      }
    }
    return texts
  }

  private static func header(_ deck: String) -> [UInt8] {
    let lines = [
      "separator:tab", "html:true", "deck:\(deck)",
      "guid column:1", "notetype column:2", "cards column:3", "imported column:4", "tags column:5",
    ]
    return Array(lines.map { "#\($0)\n" }.joined().utf8)
  }

  private static func append(_ note: AnkiNote, cards: [AnkiNote.Card], to text: inout [UInt8]) {
    let present = cards.map { card in card.flag.map { "\(card.ordinal):\($0)" } ?? String(card.ordinal) }
    let stamp = "\(note.importedDigest) \(note.modified)"
    let leading = [note.guid, note.type, present.joined(separator: " "), stamp, note.tags.joined(separator: " ")]
    for (column, cell) in (leading + note.fields).enumerated() {
      if column > 0 { text.append(UInt8(ascii: "\t")) }
      let written = DeckWriter.cell(cell.substituting("\0", ""), isFirst: column == 0, separator: "\t")
      written.withBytes { text.append(contentsOf: $0) }
    }
    text.append(UInt8(ascii: "\n"))
  }

  static func read(_ rows: [TableRow], header: AnkiHeader, options: ReadingOptions, into collector: inout CardCollector)
    throws
  {
    let folder = Path.folder(of: collector.path)
    let renderers = NoteRenderer.byName(header.column("cards") == nil ? [] : try NoteType.read(in: folder))
    if !renderers.isEmpty {
      (collector.mediaFolder, collector.reading.format) = ("\(folder)/\(mediaFolder)", "anki-notes")
    }
    let (read, rows) = (reader(for: header), rows.filter { $0.filledCount > 0 })
    let guessed =
      renderers.isEmpty
      ? try guessReaders(for: rows.map(read), header: header, options: options, collector: &collector) : [:]
    collector.reserve(rows.count)
    for row in rows {
      let note = read(row)
      try collector.attempt(line: row.line) { collector in
        if let renderer = renderers[note.type] { return try renderer.add(note, line: row.line, to: &collector) }
        try add(untemplated: note, line: row.line, reader: guessed[note.type], isHTML: header.isHTML, to: &collector)
      }
    }
  }

  /// Anki's own export has no templates, so the fields of each note type are read as a table's columns are.
  private static func guessReaders(
    for notes: [AnkiNote], header: AnkiHeader, options: ReadingOptions, collector: inout CardCollector
  ) throws -> [String: RowReader] {
    let special = specialColumns(of: header)
    let names = header.columnNames?.enumerated().filter { !special.contains($0.offset) }.map(\.element)
    var readers: [String: RowReader] = [:]
    for (type, group) in Dictionary(grouping: notes, by: \.type) {
      let fields = group.map { TableRow(line: 0, cells: type.begins("Basic") ? Array($0.fields.prefix(2)) : $0.fields) }
      let width = max(2, fields.map(\.width).max() ?? 0)
      let layout = try ColumnLayout(names: names, rows: fields, width: width, options: options, path: collector.path)
      readers[type] = RowReader(layout: layout, markup: RowReader.Markup(isHTML: header.isHTML, rows: fields))
      if type == notes.first?.type { collector.reading.columns = columns(header, fields: layout.columns) }
    }
    return readers
  }

  /// Clozes show in the text, and the names of Anki's stock note types say whether there is a reversed card.
  private static func add(
    untemplated note: AnkiNote, line: Int, reader: RowReader?, isHTML: Bool?, to collector: inout CardCollector
  ) throws {
    if Cloze.occurs(in: note.fields.first ?? "") {
      var note = note
      if isHTML == false { note.fields = note.fields.map(HTMLText.escaped) }
      return try NoteRenderer(.cloze).add(note, line: line, to: &collector)
    }
    guard let reader else { throw CardFault("the note type '\(note.type)' is unknown; import the package again") }
    let fields = isHTML == true ? note.fields.map(Template.withJapaneseRuby) : note.fields
    let challenge = try reader.challenge(of: TableRow(line: line, cells: fields))
    let name = note.type.lowercased()
    let isBothWays = name.includes("reversed") && (!name.includes("optional") || note.fields[safe: 2]?.isEmpty == false)
    let sides = [challenge] + (isBothWays ? [Challenge(question: challenge.answer, answer: challenge.question)] : [])
    for (ordinal, side) in sides.enumerated() {
      let id = note.guid.isEmpty ? nil : CardID(guid: note.guid, ordinal: ordinal)
      try collector.add(
        side, line: line, id: id, deck: note.deck, tags: note.tags, note: isBothWays ? note.fields.joined() : nil)
    }
  }

  private static func specialColumns(of header: AnkiHeader) -> Set<Int> {
    Set(AnkiHeader.columnKeys.compactMap(header.column))
  }

  private static func columns(_ header: AnkiHeader, fields: [DeckReading.Column]) -> [DeckReading.Column] {
    var columns = fields
    for (key, index) in AnkiHeader.columnKeys.compactMap({ key in header.column(key).map { (key, $0) } }).sorted(by: {
      $0.1 < $1.1
    }) {
      while columns.count < min(index, Limits.columns) { columns.append(DeckReading.Column(name: nil, role: .ignored)) }
      columns.insert(
        DeckReading.Column(name: key, role: DeckReading.Role(rawValue: key) ?? .ignored),
        at: index.clamped(to: 0...columns.count))
    }
    return columns
  }

  private static func reader(for header: AnkiHeader) -> (TableRow) -> AnkiNote {
    let (guid, type, deck, tags) = (
      header.column("guid"), header.column("notetype"), header.column("deck"), header.column("tags")
    )
    let (cards, imported, special) = (
      header.column("cards"), header.column("imported"), Array(specialColumns(of: header))
    )
    let (commonType, commonDeck, commonTags) = (header["notetype"] ?? "", header["deck"] ?? "", header.tags)
    return { row in
      let fields = row.cells.indices.filter { !special.contains($0) }.map { row.cells[$0] }
      var note = AnkiNote(
        guid: row[guid], type: row[type].nonEmpty ?? commonType, tags: commonTags + row[tags].words, fields: fields,
        deck: row[deck].nonEmpty ?? commonDeck)
      let stamp = row[imported].cut(at: " ")
      (note.importedDigest, note.modified) = (stamp?.before ?? "", stamp.flatMap { Int($0.after) } ?? 0)
      guard cards != nil else { return note }
      note.cards = (row[cards].nonEmpty ?? "0").words.compactMap { word in
        let parts = word.pieces(":")
        return UInt16(parts[0]).map { AnkiNote.Card(ordinal: Int($0), deck: note.deck, flag: parts[safe: 1]) }
      }
      return note
    }
  }
}
