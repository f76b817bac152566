/// What the tabs besides Learn need from the stored decks and history.
package protocol DeckShelf: StudyLibrary {
  /// Every deck, parents before their children.
  func decks(at now: Moment) throws -> [DeckSummary]
  /// Makes a deck the one that opens next time.
  func remember(_ deck: FlashDeck) throws
  /// Does the bookkeeping for the answers just recorded, which would otherwise wait until it is needed.
  func settle() throws
  /// Cards in file order, question-first.
  func cards(in deck: FlashDeck, skipping: Int, limit: Int) throws -> [FlashCard]
  /// The tags of a deck's cards, whatever narrows it, with the number of cards that have each.
  func tags(in deck: FlashDeck) throws -> [(name: String, count: Int)]
  func add(_ challenge: Challenge, to deck: String, at now: Moment) throws
  func remove(deck: String) throws
  func reset(deck: String, at now: Moment) throws
  /// Where to edit a card. A built-in deck is copied into the library first.
  func editableOrigin(of card: FlashCard) throws -> Origin

  func readingOptions(for deck: String) throws -> ReadingOptions
  /// How the deck's file would be read with these options.
  func preview(deck: String, options: ReadingOptions) throws -> DeckReading
  func setReadingOptions(_ options: ReadingOptions, for deck: String) throws

  /// About `count` cards for a quiz, facing as they are studied: the weakest, and others at random.
  func sample(of deck: FlashDeck, count: Int, on today: Day, using random: inout SeededRandom) throws -> [FlashCard]
  /// Every card of the deck that asks the same as one of these.
  func cards(in deck: FlashDeck, askingSameAs cards: [FlashCard]) throws -> [FlashCard]
  func bestTime(for deck: FlashDeck, pairs: Int) -> Double?
  func setBestTime(_ seconds: Double, for deck: FlashDeck, pairs: Int) throws

  func statistics(at now: Moment) throws -> Statistics
  /// The path of a card's picture or sound, or nil if it is missing.
  func locate(_ media: Media) -> String?
  /// Nil if the file is missing, or cannot be decoded.
  func picture(_ media: Media) -> Picture?
}
