import Anki
import Learning
import Platform
import UnicodeText

/// Rows from any source, and how they become cards: the header is found, and the columns are read as the layout says.
struct Table {
  /// Takes a table as it was read, and returns its writer and a function from a row's index to its slots.
  typealias Writing = (Table, Layout.Table) -> (writer: any NoteWriting, slots: (Int) -> Slots)

  var rows: [TableRow]
  var deck: String
  /// Whether titles and headings may stand among the rows.
  let hasTitles: Bool
  /// The columns' names, where the source gives them apart from the rows.
  var names: [String]?
  /// The row that has the names, if one does.
  var header: TableRow?
  /// How many rows of several cells stand above the header.
  var titles: Int = 0
  /// The cells' markup, or nil if the source does not say.
  var markup: Layout.Markup?
  /// The cards' format, where that may not be the file's. Such a table is one of any number in a page.
  var format: DeckFormat?
  var tags: [String] = []
  /// Makes the table's writer. Nil if kuchi cannot change the table.
  var writing: Writing?
  /// Whether a blank row means something, as it does not in a double-spaced list.
  private(set) var hasFewBlanks: Bool = true

  init(rows: [TableRow], deck: String, hasTitles: Bool) {
    self.rows = rows
    self.deck = deck
    self.hasTitles = hasTitles
  }

  consuming func read(into collector: inout CardCollector) throws {
    let place = format == nil ? deck : nil
    let start = takeHeader(stored: collector.storedTable(at: place), collector: &collector)
    let known = collector.storedTable(named: names, at: place)
    let usual = try mendRows(from: start, known: known, collector: &collector)
    let cards = rows[start...].filter { $0.filledCount > 1 && $0.line != header?.line }
    guard !cards.isEmpty || names != nil || rows[start...].contains(where: { Cloze.occurs(in: $0[0]) }) else { return }
    var blank = Layout.Table(place: place, names: names)
    (blank.width, blank.titles) = (usual, titles)
    let layout = try collector.layout(of: cards, from: blank, known: known, markup: markup)
    if collector.deck.cards.isEmpty { collector.deck.columns = layout.columns }
    let reader = RowReader(layout: layout, format: format, deck: deck, tags: tags)
    let parts = collector.written == nil ? nil : writing?(self, layout)
    if let parts { collector.written?.writer = parts.writer }
    hasFewBlanks = rows.count { $0.filledCount == 0 } * 3 <= rows.count
    try collector.expect(cards.count)
    let last = rows.lastIndex { $0.filledCount > 0 }
    for index in start..<rows.count where rows[index].filledCount > 0 {
      let row = rows[index]
      if hasTitles, isHeading(at: index, isLast: index == last), !reader.isCloze(row) {
        collector.deck.passedOverLines.append(row.line)
      } else {
        try collector.attempt(line: row.line) { try reader.read(row, into: &$0) }
        if let parts { collector.written?.close(row.range) { _ in (parts.writer, parts.slots(index)) } }
      }
    }
  }

  /// Repairs the rows that have too many cells, and returns how many cells a row usually has.
  private mutating func mendRows(from start: Int, known: Layout.Table?, collector: inout CardCollector) throws -> Int {
    let full = rows[start...].lazy.filter { $0.filledCount > 1 }
    let isPairs = names == nil && hasTitles && known.map { $0.roles.count == 2 } ?? Self.areAligned(full)
    let usual = names?.count ?? known?.width ?? (isPairs ? 2 : commonest(full.prefix(2000).map(\.width))?.value ?? 2)
    for index in start..<rows.count where rows[index].cells.count > 2 || usual < 2 {
      if isPairs, rows[index].filledCount == 2, !rows[index][0].isEmpty { rows[index].removeEmptyCells() }
      guard let problem = rows[index].rejoin(to: usual, hasHeader: names != nil) else { continue }
      try collector.report(problem, line: rows[index].line, skipsRow: false)
    }
    return usual
  }

  /// Whether every row has two filled cells but in varying columns, so that the extra separators only line them up.
  private static func areAligned(_ rows: some Collection<TableRow>) -> Bool {
    rows.allSatisfy { $0.filledCount == 2 && !$0[0].isEmpty } && Set(rows.map(\.width)).count > 1
  }
}
