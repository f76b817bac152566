import Anki
import Content
import Learning
import Markup
import Platform
import UnicodeText

/// Makes cards of the rows of a text file of Anki notes, whether Anki wrote it or it is part of a `TextImport`.
enum NoteFile {
  static func read(
    _ rows: [TableRow], header: AnkiHeader, separator: String, into collector: inout CardCollector
  ) throws {
    let folder = Path.folder(of: collector.path)
    let types = header.column("cards") == nil ? [] : try TextImport(folder: folder).noteTypes()
    let media = "\(folder)/\(NoteStore.mediaFolder)"
    let renderers = NoteRenderer.byName(types) { MediaFiles.text(named: $0, in: media) }
    let columns = NoteColumns(header)
    let rows = rows.filter { $0.filledCount > 0 }
    var layouts: [String: Layout.Table] = [:]
    if renderers.isEmpty {
      layouts = try self.layouts(of: rows.map(columns.note), header: header, collector: &collector)
    } else {
      collector.packageMedia = media
      collector.deck.format = .ankiNotes
    }
    let guessed = layouts.mapValues { RowReader(layout: $0) }
    let writers = NoteRowWriters(header: header, separator: separator, layouts: layouts)
    collector.written?.writer = writers.writer(for: columns.note(in: TableRow(line: 0, cells: [])))
    try collector.expect(rows.count)
    for row in rows {
      let note = columns.note(in: row)
      try collector.attempt(line: row.line) { collector in
        if let renderer = renderers[note.type] { return try collector.add(note, renderedBy: renderer, span: row.span) }
        try add(untemplated: note, span: row.span, reader: guessed[note.type], isHTML: header.isHTML, to: &collector)
      }
      collector.written?.close(row.range) { _ in
        let writer = writers.writer(for: columns.note(in: row))
        return (writer, writer.slots(of: row))
      }
    }
  }

  /// Returns a layout for each note type, by name. Anki's own export has no templates, so a type's fields are read as a
  /// table's columns are.
  private static func layouts(of notes: [AnkiNote], header: AnkiHeader, collector: inout CardCollector) throws
    -> [String: Layout.Table]
  {
    let names = header.columnNames.map(NoteColumns(header).fields)
    var layouts: [String: Layout.Table] = [:]
    for (type, group) in Dictionary(grouping: notes, by: \.type).sorted(by: { $0.key < $1.key }) {
      let fields = group.map { TableRow(line: 0, cells: isStock(type) ? Array($0.fields.prefix(2)) : $0.fields) }
      var blank = Layout.Table(place: type, names: names)
      blank.width = fields[0].width
      let layout = try collector.layout(
        of: fields, from: blank, known: collector.storedTable(named: names, at: type),
        markup: header.markup)
      layouts[type] = layout
      if type == notes.first?.type { collector.deck.columns = allColumns(header, fields: layout.columns) }
    }
    return layouts
  }

  private static func isStock(_ type: String) -> Bool {
    type.begins("Basic") || StockNames.isOptional(type) && StockNames.isBothWays(type, isAskedFor: true)
  }

  /// Adds the cards of a note whose type has no templates. A cloze is recognised by its text, and the name of a stock
  /// note type says whether there is a reversed card.
  private static func add(
    untemplated note: AnkiNote, span: SourceSpan, reader: RowReader?, isHTML: Bool?, to collector: inout CardCollector
  ) throws {
    /// Returns the fields from `first` on as extras. These are the fields that a stock type does not have.
    func extras(from first: Int) throws -> [Extra] {
      var back = CardSide()
      for (place, field) in note.fields.enumerated().dropFirst(first) {
        back.add(extra: isHTML == false ? CardSide(field) : try HTMLText.render(field), name: nil, place: place)
      }
      return back.extras
    }
    if Cloze.occurs(in: note.fields.first ?? "") {
      var note = note
      if isHTML == false { note.fields = note.fields.map(HTMLText.escaped) }
      return try collector.add(note, renderedBy: .cloze, span: span, extras: extras(from: 2))
    }
    guard let reader else { throw CardFault("the note type '\(note.type)' is unknown; import the package again") }
    let fields = isHTML == true ? note.fields.map(Furigana.withJapaneseRuby) : note.fields
    var challenge = try reader.challenge(of: TableRow(line: 0, cells: fields))
    if isStock(note.type), fields.count > 2 {
      challenge.details.extras = try extras(from: StockNames.isOptional(note.type) ? 3 : 2)
    }
    let isBothWays = StockNames.isBothWays(note.type, isAskedFor: note.fields[safe: 2]?.isEmpty == false)
    var turned = Challenge(question: challenge.answer, answer: challenge.question)
    turned.details.extras = challenge.extras
    let sides = [challenge] + (isBothWays ? [turned] : [])
    for (ordinal, side) in sides.enumerated() {
      let id = note.guid.isEmpty ? nil : CardID(guid: note.guid, ordinal: ordinal)
      try collector.add(
        side, span: span, id: id, deck: note.deck, tags: note.tags, note: isBothWays ? note.fields.joined() : nil)
    }
  }

  /// Returns the fields' columns, with the header's special columns (guid, deck and so on) inserted in their places.
  static func allColumns(_ header: AnkiHeader, fields: [ParsedDeck.Column]) -> [ParsedDeck.Column] {
    let named = AnkiHeader.columnKeys.compactMap { key in header.column(key).map { (key: key, index: $0) } }
    var columns = fields
    for (key, index) in named.sorted(by: { $0.index < $1.index }) {
      while columns.count < min(index, InputLimits.columns) {
        columns.append(ParsedDeck.Column(name: nil, role: .ignored))
      }
      let column = ParsedDeck.Column(name: key, role: ParsedDeck.Role(rawValue: key) ?? .ignored)
      columns.insert(column, at: index.clamped(to: 0...columns.count))
    }
    return columns
  }
}
