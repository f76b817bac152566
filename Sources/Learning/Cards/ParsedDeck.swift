/// How a file was read: its cards, the guesses that gave them, and what went wrong.
package struct ParsedDeck: Sendable {
  /// What a column is taken for.
  package enum Role: String, Sendable {
    case question, pronunciation, answer, hint, extra, tags, id, guid, ord, deck, ignored, choice
  }

  /// A column of a table, with its name if there is a header.
  package struct Column: Equatable, Sendable {
    package var name: String?
    package var role: Role

    package init(name: String?, role: Role) {
      self.name = name
      self.role = role
    }
  }

  /// Something wrong at one line of the file.
  package struct Problem: Equatable, Sendable {
    package var line: Int
    package var message: String
    /// Whether the problem kept a row from giving a card.
    package var skipsRow: Bool

    package init(line: Int, _ message: String, skipsRow: Bool = true) {
      self.line = line
      self.message = message
      self.skipsRow = skipsRow
    }
  }

  /// A card of a note store that cannot be asked here.
  package struct LeftOut: Equatable, Sendable {
    package let place: Int
    package let deck: String
    package let message: String

    package init(place: Int, deck: String, message: String) {
      (self.place, self.deck, self.message) = (place, deck, message)
    }
  }

  package var format: DeckFormat
  package var encoding: String = "UTF-8"
  package var separator: String?
  package var columns: [Column] = []
  package var layout: Layout
  package var doubt: Doubt?
  /// The other files of notes whose text this file's cards show.
  package var embeddedFiles: [String] = []
  /// The file's cards. Each card's `deck` is relative to the file's own deck, unless `namesDecks` is set.
  package var cards: [FlashCard] = []
  /// Whether the file gives its cards' decks in full, as Anki's do.
  package var namesDecks: Bool = false
  /// The name that the file gives its own deck, if it does.
  package var title: String?
  /// The cards' places in a note store, in rising order. Empty for any other file, whose cards are counted from 0.
  package var places: [Int] = []
  package var leftOut: [LeftOut] = []
  package var duplicates: Int = 0
  package var problems: [Problem] = []
  /// Lines taken for titles, headings or prose, though they might have been cards.
  package var passedOverLines: [Int] = []

  /// Events for how far the cards had got, if the app that wrote the file recorded that in it.
  package var progress: [Event] = []

  package init(format: DeckFormat) { (self.format, layout) = (format, Layout(format: format)) }

  package var skippedRows: Int { problems.count(where: \.skipsRow) }
  /// Whether any card's id is a hash of its text, so that the card could be an edited form of an earlier one.
  package var hasHashIDs: Bool { cards.indices.contains { cards[$0].id.isHash } }

  /// Whether any card has lost something in the reading, or has media that could be missing.
  package var mayLookPoor: Bool {
    cards.indices.contains { index in
      let challenge = cards[index].challenge
      return (challenge.hasDetails && !challenge.details.shortcomings.isEmpty) || !challenge.media.isEmpty
    }
  }

  /// The runs of cards that belong to one deck and have consecutive places.
  package var deckRuns: [(deck: String, cards: Range<Int>)] {
    let starts = cards.indices.filter {
      $0 == 0 || cards[$0].deck != cards[$0 - 1].deck || (!places.isEmpty && places[$0] != places[$0 - 1] + 1)
    }
    return zip(starts, starts.dropFirst() + [cards.count]).map { (cards[$0].deck, $0..<$1) }
  }
}
