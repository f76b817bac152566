import Anki
import Content
import Learning
import Markup
import Platform
import UnicodeText

/// Makes the card of one row.
struct RowReader {

  private let layout: Layout.Table
  private let markup: Layout.Markup
  private let format: DeckFormat?
  private let deck: String
  private let tags: [String]
  private let column:
    (question: Int?, answer: Int?, pronunciation: Int?, hint: Int?, tags: Int?, guid: Int?, ord: Int?, deck: Int?)
  private let extras: [(column: Int, name: String?)]
  /// Whether a row without markup gives a card of just its cells, which is the commonest case and much the quickest.
  private let isPlain: Bool

  init(layout: Layout.Table, format: DeckFormat? = nil, deck: String = "", tags: [String] = []) {
    (self.layout, markup) = (layout, layout.markup)
    self.format = format
    self.deck = deck
    self.tags = tags
    column = (
      layout[.question], layout[.answer], layout[.pronunciation], layout[.hint], layout[.tags], layout[.guid],
      layout[.ord], layout[.deck]
    )
    let shown = layout.roles.indices.filter { layout.roles[$0] == .extra || layout.shownTags.contains($0) }
    extras = shown.map { ($0, layout.names?[safe: $0]?.nonEmpty) }
    isPlain = extras.isEmpty && layout.media.isEmpty && layout[.hint] == nil && layout.key == nil
  }

  func isCloze(_ row: TableRow) -> Bool {
    markup != .markdown && column.question ?? 0 == 0 && column.guid == nil && Cloze.occurs(in: row[0])
  }

  func read(_ row: TableRow, into collector: inout CardCollector) throws {
    let subdeck = row[column.deck]
    let guid = Formula.restored(row[column.guid])
    let deck = subdeck.isEmpty ? deck : DeckName.joining([deck, Formula.restored(subdeck)])
    let tags = column.tags == nil ? tags : tags + Self.tags(in: Formula.restored(row[column.tags]))
    if isCloze(row) {
      let note = AnkiNote(
        guid: guid, type: NoteType.cloze.name, tags: tags,
        fields: row.cells.map { markup == .someHTML || markup.markup(of: $0) == .html ? $0 : HTMLText.escaped($0) },
        deck: deck)
      var back = CardSide()
      let further = NoteType.cloze.fields.count
      // A cloze is its own answer, so that column is one more extra.
      if let place = column.answer, place >= further {
        back.add(extra: try side(row[place]), name: layout.names?[safe: place]?.nonEmpty, place: place)
      }
      try addExtras(of: row, from: further, to: &back)
      let hint = try side(row[column.hint]).text.plain.nonEmpty
      return try collector.add(note, renderedBy: .cloze, span: row.span, hint: hint, extras: back.extras)
    }
    let challenge = try challenge(of: row)
    var id = guid.isEmpty ? nil : CardID(guid: guid, ordinal: Int(row[column.ord]) ?? 0)
    if let earlier = id.flatMap({ collector.clash(with: $0, challenge) }) {
      try collector.report(
        "line \(earlier.origin.line) has this guid too; give each card its own", line: row.line, skipsRow: false)
      id = nil
    }
    try collector.add(
      challenge, span: row.span, format: format, id: id, deck: deck, tags: tags,
      note: column.ord == nil ? nil : guid.nonEmpty)
  }

  func challenge(of row: TableRow) throws -> Challenge {
    var question = row[column.question]
    var pronunciation = row[column.pronunciation]
    // Where there is no kanji, the kana is the question.
    if question.isEmpty, !row[column.answer].isEmpty { swap(&question, &pronunciation) }
    guard !isPlain || row.cells.contains(where: { markup.markup(of: $0) != .plain }) else {
      let spoken = pronunciation.isEmpty ? nil : Formula.restored(pronunciation)
      return Challenge(Formula.restored(question), pronunciation: spoken, Formula.restored(row[column.answer]))
    }
    // Among a bank's questions, one without choices may have its answer in a column of its own.
    if layout.key != nil, row[column.answer].isEmpty, BankQuestion(row, layout: layout).count == 0,
      let own = extras.first(where: { $0.name.flatMap(ColumnNames.meaning)?.role == .answer && !row[$0.column].isEmpty }
      )
    {
      var plain = layout
      (plain.key, plain.roles) = (
        nil, layout.roles.enumerated().map { $0 == own.column ? .answer : $1 == .answer ? .ignored : $1 }
      )
      return try RowReader(layout: plain).challenge(of: row)
    }
    if let bank = try layout.key.flatMap({ try BankQuestion(row, layout: layout).answered(by: $0) }) {
      var back = CardSide()
      try addExtras(of: row, from: 0, to: &back)
      var challenge = try bank.challenge(extras: back.extras) { try side($0) }
      challenge.details.hint = try side(row[column.hint]).text.plain.nonEmpty
      return challenge
    }
    var front = try media(in: question, column: column.question) ?? side(question, isQuestion: true)
    var back = try media(in: row[column.answer], column: column.answer) ?? side(row[column.answer])
    if markup.markup(of: row[column.answer]) != .plain, row[column.answer].includes("<hr") { back.dropRepeated(front) }
    if column.hint != nil { front.hint = try side(row[column.hint]).text.plain.nonEmpty }
    if !extras.isEmpty { try addExtras(of: row, from: 0, to: &back) }
    return Challenge(
      front: front, pronunciation: pronunciation.isEmpty ? nil : try side(pronunciation).text.plain.nonEmpty, back: back
    )
  }

  /// Adds a row's extras to the back. An extra that only repeats the question, as a traditional spelling often does, is
  /// left out.
  private func addExtras(of row: TableRow, from first: Int, to back: inout CardSide) throws {
    for (place, name) in extras where place >= first && !row[place].isEmpty && row[place] != row[column.question] {
      back.add(extra: try media(in: row[place], column: place) ?? side(row[place]), name: name, place: place)
    }
  }

  /// Returns a side of media if the cell names a picture or a sound, or several with semicolons between. Nil otherwise.
  private func media(in cell: String, column: Int?) -> CardSide? {
    guard let column, layout.media.contains(column) else { return nil }
    let names = cell.pieces("; ").map(\.trimmed)
    guard names.allSatisfy({ Media.hasKnownSuffix($0) || Media(name: $0).isOnWeb }) else { return nil }
    var side = CardSide()
    side.text = StyledText(names.map { Media(name: $0) })
    return side
  }

  private func side(_ cell: String, isQuestion: Bool = false) throws -> CardSide {
    switch markup.markup(of: cell) {
    case .plain: CardSide(Formula.restored(cell))
    case .html: try HTMLText.render(Formula.restored(cell), isFront: isQuestion)
    case .markdown: try MarkdownText.render(cell)
    }
  }

  private static func tags(in cell: String) -> [String] {
    guard cell.includes(",") || cell.includes(";") else { return cell.words }
    return cell.substituting(";", ",").pieces(",").map { $0.words.joined(separator: "_") }.filter { !$0.isEmpty }
  }
}

extension Layout.Markup {
  func markup(of cell: String) -> Field.Markup {
    switch self {
    case .plain: .plain
    case .taggedCells:
      cell.containsByte { $0 == 0x3C || $0 == 0x5B } && HTMLText.looksLikeHTML([[cell]]) ? .html : .plain
    case .someHTML: HTMLText.looksLikeHTML([[cell]]) || (cell.includes("&") && !cell.includes("<")) ? .html : .plain
    case .html: .html
    case .markdown: .markdown
    }
  }
}
