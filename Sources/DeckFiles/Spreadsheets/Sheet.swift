import Content
import Learning
import Platform
import UnicodeText

/// One visible sheet of a spreadsheet, with its cells as they were shown.
struct Sheet {
  let name: String
  var rows: [TableRow] = []
  var hiddenColumns: Set<Int> = []
  /// The cells that reach down over several rows.
  var merges: [(column: Int, lines: ClosedRange<Int>)] = []
  private var cellCount: Int = 0

  init(name: String) { self.name = name }

  var isOverLimit: Bool { cellCount > InputLimits.cells }

  mutating func startRow(_ line: Int) {
    // One blank row stands for all those that the file leaves out.
    if line > (rows.last?.line ?? 0) + 1 { rows.append(TableRow(line: line - 1, cells: [])) }
    rows.append(TableRow(line: line, cells: []))
  }

  /// Puts a cell in the last row. A column that is not to the right of the row's other cells is ignored.
  mutating func put(_ text: String, at column: Int) {
    guard let filled = rows.last?.cells.count, column >= filled, column < InputLimits.columns, !isOverLimit else {
      return
    }
    cellCount += column + 1 - filled
    rows[rows.count - 1].cells += repeatElement("", count: column - filled) + [text.withUnixLineEnds.trimmed]
  }

  /// Makes a deck of sheets, each of which `sheets` hands over as it is read.
  static func deck(
    _ format: DeckFormat, path: String, _ reading: Reading, sheets: ((Sheet) throws -> Void) throws -> Void
  ) throws -> ParsedDeck {
    var collector = CardCollector(format: format, path: path, reading: reading)
    var (firstFailure, owners): ((any Error)?, [String]) = (nil, [])
    var count = 0
    try sheets { sheet in
      guard !sheet.isOverLimit else {
        throw Failure("a sheet has more than \(counted(InputLimits.cells, "cell")); split it", file: path)
      }
      guard count > 0 || !sheet.isNumbersSummary else { return }
      do {
        try Table(rows: sheet.shownRows(options: reading.options), deck: sheet.name, hasTitles: true).read(
          into: &collector)
      } catch let error as Failure {
        firstFailure = firstFailure ?? error
        // A column that the options name need not be on every sheet.
        if reading.options.isEmpty { try collector.report(error.message, line: error.line ?? 1) }
      }
      owners += repeatElement(sheet.name, count: collector.deck.problems.count - owners.count)
      count += 1
    }
    var deck = collector.deck
    if let firstFailure, deck.cards.isEmpty { throw firstFailure }
    for (index, name) in owners.enumerated() where count > 1 {
      deck.problems[index].message = "in sheet '\(name)', " + deck.problems[index].message
    }
    // Sheets are decks of their own only if several have cards.
    if let first = deck.cards.first?.deck, deck.cards.allSatisfy({ $0.deck == first }) {
      for index in deck.cards.indices { deck.cards[index].deck = first.cut(at: "::")?.after ?? "" }
    }
    return deck
  }

  /// Whether this is the list of sheets that Apple's Numbers puts first in an export, in whatever language.
  private var isNumbersSummary: Bool {
    let top = rows.prefix(12).flatMap(\.cells).filter { !$0.isEmpty }
    return name == "Export Summary"
      || (top.count { $0.includes("Numbers") } > 1 && top.count { $0.includes("Excel") } > 1)
  }

  private func shownRows(options: ReadingOptions) -> [TableRow] {
    var rows = rows
    let lines = merges.isEmpty ? [] : rows.map(\.line)
    var room = InputLimits.cells
    for (column, merged) in merges {
      let first = lines.insertionIndex(of: merged.lowerBound)
      guard let text = rows[safe: first]?[column].nonEmpty else { continue }
      for index in rows.indices.dropFirst(first + 1).prefix(room) {
        guard merged.contains(lines[index]) else { break }
        room = max(0, room - column - 1)
        guard self.rows[index].cells.contains(where: { !$0.isEmpty }) else { continue }
        rows[index].cells += repeatElement("", count: max(0, column + 1 - rows[index].cells.count))
        rows[index].cells[column] = text
      }
    }
    // A hidden column keeps its place, so that the others keep their numbers.
    let unseen = unseenColumns(of: rows, options: options)
    for index in rows.indices where !unseen.isEmpty {
      for column in rows[index].cells.indices where unseen.contains(column) { rows[index].cells[column] = "" }
    }
    return rows
  }

  /// Returns the hidden columns that are left out. People also hide the answers to test themselves, so a column stays
  /// if a card would lack a side without it.
  private func unseenColumns(of rows: [TableRow], options: ReadingOptions) -> Set<Int> {
    let sample = rows.prefix(100).filter { $0.filledCount > 1 }
    let seen = sample.count { row in row.cells.indices.count { !row[$0].isEmpty && !hiddenColumns.contains($0) } > 1 }
    guard let top = sample.first, seen * 2 > sample.count else { return [] }
    let chosen = [options[.question], options[.answer], options[.pronunciation]].compactMap { $0?.caseFolded }
    let roles = top.cells.map { ColumnNames.meaning(of: $0)?.role }
    let shown = roles.indices.filter { !hiddenColumns.contains($0) }.compactMap { roles[$0] }
    return hiddenColumns.filter { column in
      if chosen.contains(String(column + 1)) || chosen.contains(top[column].caseFolded) { return false }
      guard case let role?? = roles[safe: column] else { return true }
      return ![.question, .answer, .guid].contains(role) || shown.contains(role)
    }
  }
}
