import Content
import Learning
import UnicodeText

/// Quizlet's export: one separator after each term and another after each definition, both the user's choice, and no
/// quotes. With a line for each card it is a table like any other.
struct QuizletDeck: TextFormat, NoteWriting {
  static let formats: [DeckFormat] = [.quizlet]

  private static let termSeparators: [String] = ["\t", " - ", ",", "=", ": ", ";"]
  private static let cardSeparators: [String] = [";", "|", "\\"]
  private static let sampleBytes: Int = 30_000

  /// The separator between a term and its definition.
  let term: String
  /// The separator between cards. If it is a line end, a line without the term separator continues the card above.
  private let card: String

  static func claim(on text: DeckText) -> Claim? {
    guard !text.isCalledMarkdown, !AnkiHeader(text.opening).isAnki, !MarkdownDeck.recognizes(text) else { return nil }
    return QuizletDeck(guessingFrom: text.text, isCalledTable: text.isCalledTable) == nil ? nil : .likely
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    var collector = CardCollector(format: .quizlet, path: text.path, reading: text.reading)
    lazy var guess = QuizletDeck(of: text.text, options: text.options)
    let deck = QuizletDeck(
      term: collector.layoutFact(.separator) { guess.term }, card: collector.layoutFact(.cardSeparator) { guess.card })
    collector.written?.writer = deck
    collector.deck.separator = deck.term
    let places = try TextPlaces(text.text, path: text.path)
    for range in deck.records(in: text.text) {
      let span = places.span(of: range)
      let cut = text.text.slice(range).offset(of: deck.term).map { $0 + range.lowerBound } ?? range.upperBound
      let sides = [range.lowerBound..<cut, min(cut + deck.term.utf8.count, range.upperBound)..<range.upperBound]
      try collector.attempt(line: span.lines.lowerBound) {
        try $0.add(Challenge(text.text.slice(sides[0]).trimmed, text.text.slice(sides[1]).trimmed), span: span)
      }
      collector.written?.close(range, writer: deck) { text, _ in
        zip([.question, .answer], sides).map { Slot($0, $1, in: text, markup: .plain) }
      }
    }
    return collector.deck
  }

  private init(of text: String, options: ReadingOptions) {
    let named = options[.separator].map { Separator($0).text }
    let usual =
      named ?? Separator.guess(text.prefix(Self.sampleBytes).description.pieces("\n"), suffix: "")?.text ?? "\t"
    self = QuizletDeck(guessingFrom: text, isCalledTable: false, term: named) ?? QuizletDeck(term: usual, card: "\n")
  }

  private init(term: String, card: String) { (self.term, self.card) = (term, card) }

  private init?(guessingFrom text: String, isCalledTable: Bool, term: String? = nil) {
    let sample = String(decoding: text.utf8.prefix(Self.sampleBytes), as: UTF8.self)
    let marks = Separator.marks(in: sample)
    let cards = (marks + Self.cardSeparators + (isCalledTable ? [] : ["\n\n\n", "\n\n", "\n"])).filter(sample.includes)
    for card in cards {
      for term in term.map({ [$0] }) ?? marks + Self.termSeparators
      where !card.includes(term) && !term.includes(card) && sample.includes(term) {
        // Two marks that take turns would fit either way round.
        guard !marks.contains(card) || sample.offset(of: term) ?? 0 < sample.offset(of: card) ?? 0 else { continue }
        self.init(term: term, card: card)
        if fits(sample) { return }
      }
    }
    return nil
  }

  /// Whether nearly every record has a term, and reading line by line would do worse.
  private func fits(_ sample: String) -> Bool {
    let records = records(in: sample).map(sample.slice)
    let lines = sample.pieces("\n").filter { !$0.trimmed.isEmpty }
    let isLoose = term != "\t" && Self.termSeparators.contains(term)
    let whole = records.count { record in
      guard let (before, after) = record.cut(at: term), !before.trimmed.isEmpty, !after.trimmed.isEmpty else {
        return false
      }
      return isLoose
        ? !before.includes("\n") && !record.includes("\"" + term) && before.words.count < 12 : !after.includes(term)
    }
    guard records.count > 1, whole * 10 >= records.count * 9, !lines.contains(where: { $0.begins("# ") }) else {
      return false
    }
    guard card.begins("\n") else {
      let counts = Set(lines.map { $0.pieces(card).count })
      return lines.count == 1
        || (records.count > 2 && counts.count > 1
          && (!isLoose || lines.count * 2 < records.count || sample.trimmed.ends(card)))
    }
    let further = records.map { $0.pieces("\n").dropFirst().filter { !$0.trimmed.isEmpty } }
    let count = further.joined().count
    guard count > 0, !sample.includes(term + "\"") else { return false }
    guard card == "\n" else {
      return !isLoose || (count > 1 && further.joined().count { $0.includes(term) } * 3 < count && term != ": ")
    }
    // A lone word may as well be a card that lacks its answer, so clearer signs of a continued card are needed.
    let signs = zip(records, further).count { record, rest in
      rest.count > 1 || rest.contains { TypedList.withoutBullet($0) != nil || $0.begins("(") }
        || (!rest.isEmpty && record.pieces("\n")[0].last.map(":,;".contains) == true)
    }
    return term == "\t" && lines.count { $0.ends(term) } * 2 < records.count && !sample.trimmed.includes("\n\n")
      && signs > 0 && count * 4 >= lines.count
  }

  private func records(in text: String) -> [Range<Int>] {
    var (records, start): ([Range<Int>], Int) = ([], 0)
    while start < text.utf8.count {
      let end = text.offset(of: card, from: start) ?? text.utf8.count
      let range = text.trimming(start..<end)
      if !range.isEmpty {
        let goesOn = card == "\n" && !records.isEmpty && !text.slice(start..<end).includes(term)
        records.append((goesOn ? records.removeLast().lowerBound : range.lowerBound)..<range.upperBound)
      }
      start = end + card.utf8.count
    }
    return records
  }

  // MARK: Editing

  func fields(wanting wanted: [Field]) -> [Field] { [Field(.question), Field(.answer)] }

  func note(of fields: [Field], after last: String?) -> String? {
    fields[.answer].isEmpty ? nil : fields[.question] + term + fields[.answer]
  }

  func insertion(of notes: [String], after last: Range<Int>?, in text: String) -> SourceFile.Edit {
    let end = last?.upperBound ?? text.utf8.count
    return SourceFile.Edit(range: end..<end, replacement: notes.map { card + $0 }.joined())
  }

  func removals(of notes: [Range<Int>], in text: String) -> [Range<Int>] {
    notes.map {
      $0.lowerBound..<(text.offset(of: card, from: $0.upperBound).map { $0 + card.utf8.count } ?? $0.upperBound)
    }
  }
}
