import Content
import Learning
import Platform
import UnicodeText

/// Turns the lines of a CSV file, a TSV file or a typed list into rows.
struct TextTable: TextFormat {
  static let formats: [DeckFormat] = [.text, .csv, .tsv, .list, .ankiText, .ankiNotes]

  /// The most unclosed quotes that a file may have, since each costs a search through the lines after it.
  private static let mostUnclosedQuotes: Int = 1000

  /// Words that, after `#` or `//`, show that a line is a card about that sign: `# of legs`, `// in Python`.
  private static let wordsAfterSign: Set<String> = Set("of in on as vs and or means operator symbol sign".words)

  private let lines: [String]
  let header: AnkiHeader
  let separator: Separator?

  init(_ lines: [String], collector: inout CardCollector) {
    let (options, suffix, header) = (collector.reading.options, Path.suffix(of: collector.path), AnkiHeader(lines))
    (self.lines, self.header) = (lines, header)
    let format = options[.format].flatMap(DeckFormat.init(named:))
    let text =
      (options[.separator] ?? header.separator)?.nonEmpty
      ?? collector.layoutFact(.separator) {
        Separator.guess(lines.dropFirst(header.lineCount), suffix: suffix, format: format)?.text ?? ""
      }
    separator = text.nonEmpty.map(Separator.init)
  }

  static func claim(on text: DeckText) -> Claim? { .possible }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    try text.collect(.text) { lines, collector in
      try TextTable(lines, collector: &collector).read(isMarkdown: text.isCalledMarkdown, into: &collector)
    }
  }

  static func explains(_ deck: ParsedDeck, _ text: DeckText) -> Bool {
    guard text.reading.acceptsBestGuess || !isProse(deck, text) else { return false }
    guard !MarkdownDeck.recognizes(text) else {
      // Prose has commas and dashes too, so a note counts as a list only if most of it is one.
      let isBareList = deck.format == .list && deck.passedOverLines.isEmpty
      return deck.cards.count > 2 * deck.problems.count + (isBareList ? 0 : 1)
    }
    // A header or the file's name vouches for the guess, and a list may still be waiting for its answers.
    let isVouched =
      deck.columns.contains { $0.name != nil } || deck.format == .ankiText || deck.format == .ankiNotes
      || deck.format.name == text.suffix
    let unexplained = deck.problems.count + deck.passedOverLines.count
    return deck.format != .text && (isVouched || unexplained < 4 || unexplained <= deck.cards.count + deck.duplicates)
  }

  /// Whether the text is a book: many lines lack the separator, and the others have a clause in the same script on each
  /// side of it.
  private static func isRunningText(_ deck: ParsedDeck, _ text: DeckText, cutAt separator: String) -> Bool {
    guard deck.problems.count > max(3, deck.cards.count / 20), !separator.isASCII || separator == ",",
      !separator.isASCII
        || text.sample.count(where: { $0.includes(", ") }) * 2 > text.sample.count(where: { $0.includes(",") })
    else { return false }
    func isClause(_ side: String) -> Bool { side.script?.isJapanese == true ? side.count > 3 : side.words.count > 2 }
    let sample = stride(from: 0, to: deck.cards.count, by: max(1, deck.cards.count / 200)).map {
      deck.cards[$0].challenge
    }
    let cut = sample.map { ($0.question.text, $0.answer.text) }.count { left, right in
      isClause(left) && isClause(right) && (left.script == right.script || (left.hasKana && right.hasKana))
    }
    return cut * 4 > sample.count
  }

  /// Whether the cards are only prose that was cut at its punctuation, with sentences on both sides.
  private static func isProse(_ deck: ParsedDeck, _ text: DeckText) -> Bool {
    guard !text.isCalledTable, deck.columns.allSatisfy({ $0.name == nil }), let separator = deck.separator,
      [",", ";", ":", " ", "-", "  ", "、", "，"].contains(separator), deck.format != .ankiText
    else { return false }
    if isRunningText(deck, text, cutAt: separator) { return true }
    let sample = deck.cards.prefix(200).map(\.challenge)
    // In records of `key: value` lines, the same few keys repeat.
    if separator == ":", Set(sample.map(\.question)).count * 3 < sample.count { return true }
    // A question that ends like a sentence was not cut out of the middle of one.
    let cut = sample.count {
      !Prose.isQuestion($0.question.text) && ![".", "!"].contains(where: $0.question.text.ends)
        && $0.question.text.words.count > 3 && $0.answer.text.words.count > 2
    }
    let isPunctuation =
      separator != "," && separator != ";" || text.sample.count { $0.includes(separator + " ") } * 2 > sample.count
    return isPunctuation && (cut > 1 || sample.contains { $0.question.text.words.count > 12 }) && cut * 2 > sample.count
  }

  private func read(isMarkdown: Bool, into collector: inout CardCollector) throws {
    guard let separator else { return }
    collector.deck.format = header.isAnki ? .ankiText : separator.format
    collector.deck.separator = separator.text
    collector.deck.namesDecks = header.namesDecks
    let declared = header.markup
    collector.written?.writer = RowWriter(pairsDividedBy: separator.text, markup: declared ?? .taggedCells)
    let typed = delimiter == nil ? TypedList(lines, separator: separator, collector: &collector) : nil
    if typed != nil, collector.reading.layout == nil, collector.reading.options.isEmpty, separator.text == "-" {
      collector.deck.doubt = .unsure
    }
    let rows = try rows(of: typed, reportingTo: &collector)
    guard !header.describesNotes else {
      return try NoteFile.read(rows, header: header, separator: separator.text, into: &collector)
    }
    var table = Table(rows: rows, deck: header["deck"] ?? "", hasTitles: true)
    table.names = header.columnNames
    table.markup = isMarkdown && separator.format == .list ? .markdown : declared
    table.tags = header.tags
    table.writing = typed?.writing ?? RowWriter.writing(.delimited(by: separator.text, defuses: true))
    try table.read(into: &collector)
  }

  private var delimiter: UInt8? {
    separator?.delimiter ?? (header.isAnki && separator?.text.utf8.count == 1 ? separator?.text.utf8.first : nil)
  }

  func rows(of typed: TypedList? = nil, reportingTo collector: inout CardCollector) throws -> [TableRow] {
    guard let separator else { return [] }
    let delimiter = delimiter
    var rows: [TableRow] = []
    rows.reserveCapacity(lines.count)
    var index = header.lineCount
    var isInConflict = false
    var (unclosed, stray) = (0, 0)
    var cellCount = 0
    while index < lines.count {
      let line = lines[index]
      let number = index + 1
      index += 1
      if try collector.reportsConflict(line, line: number, isInside: &isInConflict) { continue }
      guard line.utf8.count <= 4 * InputLimits.cardBytes else {
        try collector.report(CardFault.tooLarge.message, line: number)
        continue
      }
      if isComment(line) {
        if !header.describesNotes, delimiter != nil, !line.begins("<"), Self.isTight(line, separator: separator.text) {
          collector.deck.passedOverLines.append(number)
        }
        continue
      }
      var row = TableRow(line: number, cells: [])
      var places: [Range<Int>] = []
      if let typed {
        // A rule is as good as a blank line.
        if !line.begins("---") || !line.trimmed.allSatisfy({ $0 == "-" }) { places = typed.places(in: line) }
        row.cells = places.map(line.slice)
      } else if let delimiter {
        guard let record = DelimitedRecord(lines[(index - 1)...], delimiter: delimiter) else {
          unclosed += 1
          guard unclosed <= Self.mostUnclosedQuotes else {
            throw Failure("too many unclosed quotes; check --separator", file: collector.path, line: number)
          }
          try collector.report("a quote opens here and is never closed; close it or remove it", line: number)
          continue
        }
        (row.cells, places) = (record.cells, record.places)
        index += record.lineCount - 1
        row.span = SourceSpan(lines: number...index)
        if record.hasStrayQuote { stray += 1 }
        if row.cells.count > 2, separator.text != "\t", !line.includes("\"") {
          row.unquotedText = (line, separator.text)
        }
      }
      if collector.written != nil {
        row.details.range = collector.range(ofLines: row.span.lines)
        row.details.places = places.map { $0.lowerBound + row.range.lowerBound..<$0.upperBound + row.range.lowerBound }
      }
      guard row.cells.count <= InputLimits.columns else {
        try collector.report(
          "the row has more than \(counted(InputLimits.columns, "cell")); check --separator", line: number)
        continue
      }
      cellCount += row.cells.count
      guard cellCount <= InputLimits.cells else {
        throw Failure("has more than \(counted(InputLimits.cells, "cell")); split it", file: collector.path)
      }
      for column in row.cells.indices { row.cells[column] = row.cells[column].trimmed }
      rows.append(row)
    }
    let isGuess =
      collector.reading.layout == nil && !collector.reading.acceptsBestGuess
      && collector.reading.options[.separator] == nil
    guard !isGuess || separator.text == "\t" || stray + unclosed < 3 || (stray + unclosed) * 2 <= rows.count + unclosed
    else {
      throw Failure(
        "looks like CSV, but its quoting is broken on most lines; save it again from a spreadsheet, or give --separator",
        file: collector.path)
    }
    return header.isAnki ? rows : Self.withoutVocageMarks(rows)
  }

  /// Whether a comment could be a row: it has a separator with no space after it, unlike punctuation.
  private static func isTight(_ line: String, separator: String) -> Bool {
    line.cut(at: separator).map { !$0.after.begins(" ") && $0.after.contains { $0.isLetter || $0.isNumber } } == true
  }

  /// Whether a line is a comment. `# note` is one, and `#1,first` is a card.
  private func isComment(_ line: String) -> Bool {
    switch line.utf8.first {
    case UInt8(ascii: "#"), UInt8(ascii: "/"), UInt8(ascii: "<"), UInt8(ascii: "`"): break
    default: return false
    }
    if line.begins("```") || (line.begins("<!--") && line.trimmed.ends("-->")) { return true }
    guard let rest = line.after("#") ?? line.after("//") else { return false }
    if header.describesNotes { return true }
    let cells = separator?.split(line, into: 2) ?? []
    guard cells.count == 2, cells[1].contains(where: { $0.isLetter || $0.isNumber }) else { return true }
    // A card may ask about the sign itself.
    if rest.begins(" ("), cells[0].ends(")"), delimiter != nil { return false }
    if cells[0] == "#" || cells[0] == "//" { return separator?.text == " " }
    if let next = rest.words.first, Self.wordsAfterSign.contains(next), cells[0].words.count > 2 || next == "operator",
      Self.isTight(line, separator: separator?.text ?? "")
    {
      return false
    }
    let readsAsProse = rest.begins(" ") || (separator?.text == "," && line.includes(", "))
    return readsAsProse || rest.begins("#") || line.begins("//")
  }

  /// Removes vocage's marks: the progress that it appends to a row as `deck#2` and `due@…`, and `-` for an empty cell.
  private static func withoutVocageMarks(_ rows: [TableRow]) -> [TableRow] {
    func isProgress(_ cell: String) -> Bool {
      cell.utf8.first == UInt8(ascii: "d") && (cell.after("deck#") ?? cell.after("due@"))?.first?.isNumber == true
    }
    func isMarked(_ cells: [String]) -> Bool {
      cells.count > 2 && (isProgress(cells[cells.count - 1]) || cells.contains { $0.utf8.count == 1 && $0 == "-" })
    }
    guard rows.indices.contains(where: { isMarked(rows[$0].cells) }) else { return rows }
    return rows.map { row in
      var row = row
      while row.cells.count > 2, row.cells.last.map(isProgress) == true { row.cells.removeLast() }
      if row.cells.count(where: { !$0.isEmpty && $0 != "-" }) >= 2 { row.cells = row.cells.map { $0 == "-" ? "" : $0 } }
      return row
    }
  }
}
