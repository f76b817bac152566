import Content
import Learning
import Markup
import UnicodeText

/// Finds the cards in a Markdown file: those of hashcards, repeater and Obsidian, and tables. Prose is passed
/// over.
struct MarkdownDeck {
  typealias Line = MarkdownDocument.Line
  typealias Lines = ArraySlice<Line>

  var collector: CardCollector
  /// The tags for the next cards: those of the front matter, until a line of tags replaces them.
  var tags: [String]
  let embeds: Embeds
  /// Whether a table, a highlight or two colons make a card with nothing to say that they are meant as one.
  let takesUnmarked: Bool
  /// The format of the cards whose sides have markers.
  let markedFormat: DeckFormat
  /// The formula reader, with the macros that the file defines anywhere.
  let latex: LaTeX
  /// The header of the last table, for rows that a blank line has parted from it.
  var tableHeader: Lines?

  var outline: Outline = Outline()
  /// Obsidian's schedules that no card has claimed yet, by the line that each follows.
  var schedules: [Int: [Progress?]]
  /// Whether the file is plainly for Obsidian's plugin, and not just a note.
  let isTagged: Bool
  let inlineStyle: InlineCard.Style
  private let hasSchedules: Bool

  static func read(_ text: DeckText, markedAs markedFormat: DeckFormat) throws -> ParsedDeck {
    try text.collect(.markdown) { source, collector in
      let document = try MarkdownDocument(
        source, collector: &collector, markers: markedFormat == .labelledPairs ? SideMarker.labelled : SideMarker.found)
      collector.deck.title = document.frontMatter.name
      let isTagged =
        text.chosenFormat == .obsidian || text.text.includes("#flashcards")
        || document.frontMatter.tags.contains { $0.begins("flashcards") }
      let takesUnmarked = collector.layoutFact(.unmarkedCards) { !text.givesOnlyMarkedCards }
      let style = InlineCard.Style(
        of: document.lines, isTagged: isTagged, isNamed: text.isNamed, takesUnmarked: takesUnmarked,
        collector: &collector)
      var deck = MarkdownDeck(
        collector: collector, tags: document.frontMatter.tags, embeds: Embeds(of: text), takesUnmarked: takesUnmarked,
        markedFormat: markedFormat,
        latex: document.latex, schedules: document.schedules, isTagged: isTagged, inlineStyle: style,
        hasSchedules: !document.schedules.isEmpty)
      try deck.read(document.lines[...])
      try deck.reportUnclaimedSchedules()
      collector = deck.collector
      collector.deck.embeddedFiles = deck.embeds.files
    }
  }

  /// Adds the cards that `make` gives for one note, or reports its fault.
  mutating func add(
    _ lines: Lines, format: DeckFormat, note: String, ids: [CardID] = [], tags own: [String] = [],
    areSiblings: Bool = true,
    slots: @escaping Slots,
    _ make: () throws -> [Challenge]
  ) throws {
    var metadata = NoteMetadata(
      span: lines.sourceSpan, format: format, tags: (tags + own).filter { $0 != "flashcards" }, ids: ids,
      writer: format == .obsidian
        ? Self.obsidianWriter
        : format == .hashcards ? Self.hashcardsWriter : Self.writer(labels: ("Question", "Answer")), slots: slots)
    metadata.areSiblings = areSiblings
    if format == .obsidian { metadata.context = outline.titles }
    if !schedules.isEmpty { metadata.progress = lines.flatMap { schedules.removeValue(forKey: $0.number) ?? [] } }
    try collector.add(note: note, metadata, make)
  }

  static func challenges(_ question: String, _ answer: String, bothWays: Bool, latex: LaTeX) throws -> [Challenge] {
    let front = try MarkdownText.render(question, latex: latex)
    let back = try MarkdownText.render(answer, latex: latex)
    let forwards = Challenge(front: front, back: back)
    return bothWays ? [forwards, Challenge(front: back, back: front)] : [forwards]
  }

  /// Reads lines that hold no hashcards side, as whichever kind of card they turn out to be.
  mutating func readParagraph(_ paragraph: Lines) throws {
    let lines = takeHeadings(from: paragraph)
    guard let first = lines.first else { return }
    let divider = lines.firstIndex(where: \.isDivider)
    let tableRule = lines.dropFirst().firstIndex { !$0.isCode && MarkdownText.isTableRule($0.text) }
    let inlineCards = self.inlineCards(in: lines, divider: divider, hasTable: tableRule != nil)

    if !inlineCards.isEmpty {
      try read(inlineCards, in: lines)
    } else if let divider {
      try readDividedCard(lines, divider: divider, headings: paragraph[..<lines.startIndex].drop(while: \.isTagLine))
    } else if let tableRule, lines[tableRule - 1].text.includes("|") {
      let rows = lines[(tableRule + 1)...].prefix { $0.text.includes("|") }
      // Among the plugin's cards, a table is prose unless its header says otherwise.
      let names = MarkdownText.cells(ofRow: lines[tableRule - 1].text)
      tableHeader = nil
      guard !rows.allSatisfy({ $0.text.includes("](#") }) || rows.isEmpty else { return }
      guard takesUnmarked ? !hasSchedules || ColumnNames.areHeader(names) : ColumnNames.nameSidesOrLanguages(names)
      else { return }
      try readTable(header: lines[(tableRule - 1)...tableRule], rows: rows)
    } else if first.text.begins("|"), !first.isCode, let tableHeader {
      try readTable(header: tableHeader, rows: lines)
    } else if !lines.allSatisfy(\.isCode) {
      if try !readClozes(in: lines) { try reportIfMeantAsCard(lines) }
    }
  }

  private mutating func read(_ lines: Lines) throws {
    var rest = lines
    while let first = rest.first {
      if first.startsSide {
        let lineCount = try readMarkedCard(rest)
        rest = rest.dropFirst(lineCount)
      } else if first.isBlank || first.isRule || first.isEndMarker {
        rest = rest.dropFirst()
      } else {
        let paragraph = Self.paragraph(atStartOf: rest)
        try readParagraph(paragraph)
        rest = rest.dropFirst(paragraph.count)
      }
    }
  }

  /// Returns the paragraph that the lines start with. Above a `?` divider, `A: one` is an option and starts no side.
  /// With an end marker, an answer may have blank lines.
  private static func paragraph(atStartOf lines: Lines) -> Lines {
    func goesOn(_ line: Line) -> Bool { !line.isBlank && !line.isRule && !line.isEndMarker }
    guard
      let divider = lines.prefix(30).prefix(while: { goesOn($0) && !$0.text.begins("Q:") }).firstIndex(
        where: \.isDivider)
    else {
      return lines.prefix { goesOn($0) && !$0.startsSide }
    }
    let below = lines[(divider + 1)...]
    if let end = below.prefix(200).prefix(while: { !$0.isDivider }).firstIndex(where: \.isEndMarker) {
      return lines[..<end]
    }
    return lines[..<below.prefix { goesOn($0) && !$0.text.begins("Q:") }.endIndex]
  }

  /// Reports a paragraph that seems meant as a card: one in Logseq's syntax, or among hashcards' cards, a mistyped
  /// marker or a cloze without one.
  private mutating func reportIfMeantAsCard(_ lines: Lines) throws {
    guard let first = lines.first, !first.isCode else { return }
    if let tagged = lines.first(where: { !$0.isCode && LogseqBlock.isTagged($0.text) }) {
      return try collector.report(CardCollector.otherSyntax, line: tagged.number)
    }
    guard collector.deck.format == .hashcards else { return }
    let squeezed = first.text.prefix(6).filter { !$0.isWhitespace }.uppercased()
    let text = MarkdownSpans.masked(lines.text)
    if ["Q:", "C:", "Q：", "Q."].contains(where: squeezed.begins) {
      try collector.report(
        "this looks like a card, and is passed over; start it with Q: or C: at the margin", line: first.number)
    } else if !["](", "[[", "[^", "[ ]", "[x]", "[!", "]:", "]["].contains(where: text.includes),
      MarkdownCloze(bracketsIn: text).gaps.contains(where: { !$0.text.isKana })
    {
      try collector.report("this looks like a cloze, and is passed over; put C: before it", line: first.number)
    }
  }

  /// Takes in the headings and lines of tags that open a paragraph, and returns the rest.
  private mutating func takeHeadings(from paragraph: Lines) -> Lines {
    var lines = paragraph
    while let first = lines.first, first.isHeading || first.isTagLine {
      if first.isTagLine { tags = first.text.words.map { $0.slice(from: 1) } }
      guard InlineCard(first.text) == nil else { break }
      outline.pass(first)
      lines = lines.dropFirst()
    }
    return lines
  }
}
