import Learning
import Platform
import UnicodeText

/// Reads a text in the format that its layout or options name, or else tries each format that claims it until one
/// explains it.
enum FormatChoice {
  /// Every text format. Between equal claims, the earlier one wins.
  private static var all: [any TextFormat.Type] {
    [
      JSONDeck.self, YAMLDeck.self, OrgDeck.self, AnkiBlocks.self, LogseqDeck.self, ChoiceDeck.self, DetailsDeck.self,
      SlideDeck.self, QuizletDeck.self, LabelledPairs.self, BarePairs.self, HeadingDeck.self, Hascard.self,
      MarkdownDeck.self, TextTable.self,
    ]
  }

  static func read(_ text: DeckText) throws -> ParsedDeck {
    guard let layout = text.reading.layout else { return try guess(text) }
    let deck = try read(text, as: layout.format)
    let isPoor = deck.cards.isEmpty || deck.skippedRows + deck.passedOverLines.count > 3 * deck.cards.count
    guard text.reading.written == nil, isPoor || text.reading.isRewritten else { return deck }
    var afresh = text.reading
    afresh.layout = nil
    guard let other = try? guess(DeckText(text.text, path: text.path, reading: afresh)) else { return deck }
    let differs =
      other.layout.format != deck.layout.format || (other.separator != deck.separator && deck.format != .markdownTable)
    // A doubtful guess is worth offering only in the place of no cards, and never for a note's prose.
    let isBelievable = other.doubt != .unsure || (deck.cards.isEmpty && !text.isCalledMarkdown)
    guard differs, isBelievable, other.cards.count >= max(1, deck.cards.count) else { return deck }
    throw Misfit(reason: "it now looks like \(describe(other))")
  }

  private static func read(_ text: DeckText, as format: DeckFormat) throws -> ParsedDeck {
    guard let reader = all.first(where: { $0.formats.contains(format) }) else {
      guard text.reading.layout == nil else { throw Misfit(reason: "it is now text") }
      throw Failure("cannot be read as '\(format.name)'; give another --format", file: text.path)
    }
    return try read(text, with: reader) ?? ParsedDeck(format: format)
  }

  private static func read(_ text: DeckText, with reader: any TextFormat.Type) throws -> ParsedDeck? {
    var deck = try reader.read(text)
    deck?.layout.format = reader.formats[0]
    return deck
  }

  private static func guess(_ text: DeckText) throws -> ParsedDeck {
    if let chosen = text.options[.format] {
      guard let format = text.chosenFormat else {
        throw Failure("cannot be read as '\(chosen)'; give another --format", file: text.path)
      }
      return try read(text, as: format)
    }
    if text.options[.separator] != nil { return try read(text, as: .text) }
    if let name = ForeignText.name(of: text) { return try refuse(text, ForeignText.refusal(name), line: 1) }
    var guesses: [(format: any TextFormat.Type, claim: Claim)] = []
    for format in all where format.isMarked || !text.givesOnlyMarkedCards {
      guard let claim = try format.claim(on: text) else { continue }
      if claim != .certain {
        guesses.append((format, claim))
      } else if let deck = try read(text, with: format) {
        return deck
      }
    }
    var best: ParsedDeck?
    for (format, claim) in guesses.sorted(by: { $0.claim > $1.claim }) {
      guard var deck = try read(text, with: format) else { continue }
      let explainsLittle = deck.skippedRows > 3 && deck.skippedRows * 3 > deck.cards.count
      if claim == .lastResort || explainsLittle, text.options.isEmpty { deck.doubt = deck.doubt ?? .unsure }
      if format.explains(deck, text) { return deck }
      if best?.cards.isEmpty != false, best == nil || text.reading.acceptsBestGuess { best = deck }
    }
    guard let best, !best.cards.isEmpty, !text.reading.acceptsBestGuess else {
      text.reading.written?.clear()
      return best ?? ParsedDeck(format: .text)
    }
    let cause = "does not look like a deck: as \(describe(best)), most of its lines make no good card"
    return try refuse(text, cause + "; if it is one, give --format or --separator", line: best.problems.first?.line)
  }

  /// Throws for a file that the user named. A file that was only found in a folder gives an empty deck instead.
  private static func refuse(_ text: DeckText, _ message: String, line: Int?) throws -> ParsedDeck {
    guard text.isNamed else { return ParsedDeck(format: .text) }
    throw Failure(message, file: text.path, line: line)
  }

  private static func describe(_ deck: ParsedDeck) -> String {
    deck.format.name + (deck.separator.map { $0 == "\t" ? "" : " split at '\($0)'" } ?? "")
  }
}
