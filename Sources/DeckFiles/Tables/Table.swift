import Learning
import Platform
import UnicodeText

struct TableRow {
  var line: Int
  var cells: [String]
  /// The line and its separator, if it had no quotes, so that it can be split again should it have too many cells.
  var unquotedText: (line: String, separator: String)?

  subscript(column: Int?) -> String { column.flatMap { cells[safe: $0] } ?? "" }

  var filledCount: Int { cells.count { !$0.isEmpty } }
  /// Up to the last cell that is filled.
  var width: Int { cells.lastIndex { !$0.isEmpty }.map { $0 + 1 } ?? 0 }
}

/// Rows from any source, and how they become cards: titles and the header are found, and the columns given roles.
struct Table {
  private static let headingWords: Set<String> = [
    "lesson", "unit", "chapter", "week", "part", "section", "day", "level", "page", "list", "lektion", "kapitel",
    "lección", "leçon", "total", "end", "source", "exported", "generated", "updated", "created", "sheet",
  ]

  var rows: [TableRow]
  var deck: String
  /// Whether titles and headings may stand among the rows.
  let hasTitles: Bool
  /// The columns' names, where the source gives them apart from the rows.
  var names: [String]?
  /// Nil if the source does not say.
  var isHTML: Bool?
  var isMarkdown: Bool = false
  var tags: [String] = []
  /// Whether a blank row means something, as it does not in a double-spaced list.
  private var hasFewBlanks: Bool = true

  init(rows: [TableRow], deck: String, hasTitles: Bool) {
    (self.rows, self.deck, self.hasTitles) = (rows, deck, hasTitles)
  }

  consuming func read(options: ReadingOptions, into collector: inout CardCollector) throws {
    let start = takeHeader(options: options, collector: &collector)
    let full = rows[start...].prefix(2000).filter { $0.filledCount > 1 }
    let usualWidth = names?.count ?? commonest(full.map(\.width))?.value ?? 2
    if names == nil, hasTitles { closeUpAlignedCells(from: start) }
    for index in start..<rows.count where rows[index].unquotedText != nil && rows[index].width > usualWidth {
      try Self.rejoin(&rows[index], width: usualWidth, hasHeader: names != nil, collector: &collector)
    }
    let cards = rows[start...].filter { $0.filledCount > 1 }
    let width = max(names?.count ?? 0, cards.lazy.map(\.width).max() ?? 0, 2)
    guard !cards.isEmpty || names != nil || rows[start...].contains(where: { Cloze.occurs(in: $0[0]) }) else { return }
    let layout = try ColumnLayout(names: names, rows: cards, width: width, options: options, path: collector.path)
    if collector.reading.cards.isEmpty { collector.reading.columns = layout.columns }
    let markup: RowReader.Markup = isMarkdown ? .markdown : RowReader.Markup(isHTML: isHTML, rows: cards)
    let reader = RowReader(layout: layout, markup: markup, deck: deck, tags: tags)
    hasFewBlanks = rows.count { $0.filledCount == 0 } * 3 <= rows.count
    collector.reserve(cards.count)

    let last = rows.lastIndex { $0.filledCount > 0 }
    for index in start..<rows.count where rows[index].filledCount > 0 {
      let row = rows[index]
      if hasTitles, isHeading(at: index, isLast: index == last), !reader.isCloze(row) {
        collector.reading.titleLines.append(row.line)
      } else {
        try collector.attempt(line: row.line) { try reader.read(row, into: &$0) }
      }
    }
  }

  /// Passes over the titles, takes the header if there is one, and returns where the cards start.
  private mutating func takeHeader(options: ReadingOptions, collector: inout CardCollector) -> Int {
    guard names == nil else { return 0 }
    let usual = commonest(rows.prefix(300).map(\.width).filter { $0 > 1 })?.value ?? 2
    var first = firstFullRow(usualWidth: usual)
    let header = options.hasHeader == false ? nil : headerIndex(from: first, options: options)
    // Straight above the cards, a lower-case word is a card that lacks its answer rather than a title.
    while header == nil, first > 0, rows[first - 1].filledCount == 1, rows[first - 1][0].first?.isLowercase == true {
      first -= 1
    }
    if hasTitles {
      collector.reading.titleLines += rows[..<(header ?? first)].filter { $0.filledCount > 0 }.map(\.line)
    }
    guard let header else { return hasTitles ? first : 0 }
    names = Array(rows[header].cells.prefix(max(rows[header].width, usual <= rows[header].cells.count ? usual : 0)))
    return header + 1
  }

  private func firstFullRow(usualWidth: Int) -> Int {
    let first = rows.firstIndex { $0.filledCount > 1 || $0[0].includes("{{c") } ?? rows.count
    // Lines such as "Exported:,2 May" stand above the table proper, with a blank row between.
    guard let gap = rows[first...].prefix(6).firstIndex(where: { $0.filledCount == 0 }),
      rows[first..<gap].allSatisfy({ $0[0].ends(":") || (usualWidth > 3 && $0.width <= 2) })
    else { return first }
    return rows[gap...].firstIndex { $0.filledCount > 1 } ?? first
  }

  private func headerIndex(from first: Int, options: ReadingOptions) -> Int? {
    guard first < rows.count else { return nil }
    let isDeclared = options.hasHeader == true
    let named = rows.indices[first...].prefix(10).first { index in
      isSetOff(index, from: first) && ColumnNames.areHeader(rows[index].cells)
        && (isDeclared || !isFollowedByItsKind(index))
    }
    let chosenNames = [options[.question], options[.answer], options[.reading]].compactMap { $0 }.filter {
      Int($0) == nil
    }
    let hasChosenName = rows[first].cells.contains { cell in chosenNames.contains { $0.caseFolded == cell.caseFolded } }
    return named ?? (isDeclared || hasChosenName || standsOut(first) ? first : nil)
  }

  /// Below the first row, only a blank row or narrower ones mark off a header from a card that reads like one.
  private func isSetOff(_ index: Int, from first: Int) -> Bool {
    let isLanguagesOnly = rows[index].cells.allSatisfy { ColumnNames.meaning(of: $0)?.role == nil }
    guard !isLanguagesOnly || index - first < 3 else { return false }
    let above = rows[first..<index].count { $0.filledCount >= rows[index].filledCount }
    return above == 0 || (above <= 2 && rows[index - 1].filledCount == 0 && rows.count - index > 2 * above + 1)
  }

  /// In a deck of language names, `English,Englisch` is a card like the rest.
  private func isFollowedByItsKind(_ index: Int) -> Bool {
    let isLanguage: (TableRow) -> Bool = { ColumnNames.meaning(of: $0[0])?.isLanguage == true }
    let next = rows[(index + 1)...].prefix(2)
    return isLanguage(rows[index]) && !next.isEmpty && next.allSatisfy(isLanguage)
  }

  /// Whether a row with no telling names is a header all the same, by being unlike the rows below.
  private func standsOut(_ index: Int) -> Bool {
    let (cells, below) = (rows[index].cells, rows[(index + 1)...].prefix(100).filter { $0.filledCount > 1 })
    let names = cells.indices.filter { !cells[$0].isEmpty }
    guard
      names.allSatisfy({
        cells[$0].count <= 30 && cells[$0].words.count <= 3 && !cells[$0].ends("?")
          && !cells[$0].contains(where: \.isNumber)
      })
    else { return false }
    let contrasts = names.map { ColumnProfile($0, of: below).contrast(with: cells[$0]) }
    let isKnown = names.contains { cells[$0].count > 2 && ColumnNames.meaning(of: cells[$0]) != nil }
    let isWordy = names.allSatisfy {
      cells[$0].script == .latin && cells[$0].dropFirst(2).contains(where: \.isLowercase)
    }
    return (contrasts.contains(where: \.inKind) && (isWordy || isKnown)) || contrasts.allSatisfy(\.inCase)
      || (isKnown && contrasts.contains(where: \.inCase) && names.count > 2)
  }

  /// A heading between cards, a repeated header, or a spreadsheet's totals. A lone word is a card without an answer.
  private func isHeading(at index: Int, isLast: Bool) -> Bool {
    let row = rows[index]
    if let names, row.cells.starts(with: names) { return true }
    guard row.filledCount <= 2 || isLast else { return false }
    // "Lesson 1: Animals" has a separator in it, and a blank row or the top of the file before it.
    let opensBlock = index == 0 || rows[index - 1].filledCount == 0
    if row.filledCount == 2, opensBlock, hasFewBlanks, row.cells.contains(where: Self.isNumberedHeading) {
      return rows[safe: index + 1].map {
        !$0.cells.contains(where: Self.isNumberedHeading) && ($0.filledCount == 0 || Self.isNumberedHeading(row[0]))
      } == true
    }
    guard row.filledCount == 1 || isLast else { return false }
    let text = row.cells.first { !$0.isEmpty } ?? ""
    let word = String(text.caseFolded.prefix(while: \.isLetter))
    let isSetOff =
      index > 0 && hasFewBlanks
      && (rows[index - 1].filledCount == 0
        || rows[index - 1].line < row.line - 1 && rows[index - 1].cells.allSatisfy { !$0.includes("\n") })
    guard row.filledCount == 1 else {
      let isSum = row.cells.drop { $0 != text }.dropFirst().allSatisfy { !$0.contains(where: \.isLetter) }
      return isSum && text.first?.isUppercase == true && ["total", "totals", "sum", "count", "grand"].contains(word)
    }
    let isDecorated =
      text.ends(":") || (text.first.map("=-*_[【~".contains) == true && text.last.map("=-*_]】~".contains) == true)
    let isNumbered =
      (Self.headingWords.contains(word) || text.begins("第")) && (text.contains(where: \.isNumber) || text.includes(":"))
    let looksUnfinished = row.cells.count > 1 && !isSetOff
    return isDecorated || isNumbered || (isSetOff && !looksUnfinished && (!isLast || text.words.count > 2))
  }

  private static func isNumberedHeading(_ cell: String) -> Bool {
    let words = cell.words
    return words.count == 2 && Int(words[1]) != nil && headingWords.contains(words[0].caseFolded)
  }

  /// Where every row has two cells but in different columns, the extra separators were only for lining them up.
  private mutating func closeUpAlignedCells(from start: Int) {
    let cards = rows[start...].lazy.filter { $0.filledCount > 1 }
    guard cards.allSatisfy({ $0.filledCount == 2 && !$0[0].isEmpty }), Set(cards.map(\.width)).count > 1 else { return }
    for index in start..<rows.count where rows[index].filledCount == 2 { rows[index].cells.removeAll(where: \.isEmpty) }
  }

  /// Mends a row in which a cell holds an unquoted separator.
  private static func rejoin(_ row: inout TableRow, width: Int, hasHeader: Bool, collector: inout CardCollector) throws
  {
    guard let (line, separator) = row.unquotedText else { return }
    var cells: [String] = []
    let pieces = line.pieces(separator).prefix(row.width)
    for piece in pieces {
      if piece.begins(" "), !cells.isEmpty { cells[cells.count - 1] += separator + piece } else { cells.append(piece) }
    }
    if cells.count != width {
      // An extra cell that is no part of a sentence is a column that only some rows use.
      if cells.count == pieces.count, !hasHeader || width > 2 {
        guard hasHeader else { return }
        return try collector.report(
          "more cells than the header has; put quotes round a cell that holds '\(separator)'", line: row.line,
          skipsRow: false)
      }
      if cells.count > 1 {
        try collector.report(
          "more cells than the other rows, so the last ones are joined; put quotes round a cell that holds '\(separator)'",
          line: row.line, skipsRow: false)
      }
      cells = pieces.prefix(width - 1) + [pieces.dropFirst(width - 1).joined(separator: separator)]
    }
    row.cells = cells.map(\.trimmed)
  }
}
