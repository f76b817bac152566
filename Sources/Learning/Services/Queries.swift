import Content

/// The one part that looks at deck files and writes the index. Queries answer as of its last call.
package protocol Refreshing: AnyObject {
  /// Indexes changes to the settings, to the deck's files and to the history. Returns warnings for the learner.
  @discardableResult
  func refresh(_ deck: FlashDeck, at now: Moment) throws -> [String]
  /// Refreshes every deck on the list.
  func refreshAll(at now: Moment) throws
  /// Takes in changes to the history alone.
  func catchUp() throws
  /// The folders in which a change to any deck on the list, or to the history, would show.
  var folders: [String] { get }
  /// A text that changes whenever a refresh could find something new.
  func stamp() -> String
  /// Whether the history has gained anything since it was last taken in.
  var hasNewHistory: Bool { get }
  /// Whether the card's file has been saved since it was read.
  func hasNewVersion(of card: FlashCard) -> Bool
}

/// Finding cards. None of this writes.
package protocol CardQuerying {
  /// The card facing the way that its id says, or nil if it has left the deck. Its schedule comes from the history
  /// itself, and so is right before any refresh.
  func card(_ id: CardID, in deck: FlashDeck) throws -> FlashCard?
  /// The id that a card has now, after any edit; nil if it has left the deck.
  func successor(of card: FlashCard, in deck: FlashDeck) throws -> CardID?
  func count(of deck: FlashDeck) throws -> Int
  /// Returns the card's reviews that have not been undone, oldest first.
  func answers(to card: CardID) throws -> [Answer]
  /// Cards in the deck's order, question-first.
  func cards(in deck: FlashDeck, skipping: Int, limit: Int) throws -> [FlashCard]
  /// Every card of the deck that asks the same as one of these.
  func cards(in deck: FlashDeck, askingSameAs cards: [FlashCard]) throws -> [FlashCard]
  /// Returns the tags of a deck's cards, ignoring its query, with the number of cards that have each.
  func tags(in deck: FlashDeck) throws -> [(name: String, count: Int)]
  /// What the card's file says of its languages.
  func languages(of card: FlashCard) -> Languages
  /// Where a deck is narrowed to several tags, warns of each that no card has. The other tags' cards would hide that.
  func warnings(aboutTagsOf deck: FlashDeck) throws -> [String]
}

/// Cards in the order that they are to be asked in.
package struct Deal {
  package var cards: [CardID] = []
  /// The deck that deals each, since a card can be in several.
  package var decks: [CardID: String] = [:]
  /// In a day, the place of the first round's deck. Nil if that round has only cards that were missed today.
  package var turn: Int?
  /// The cards whose steps end later today.
  package var waiting: [Round.Waiting] = []

  package init() {}
}

/// What there is to study, and how studying has gone. None of this writes.
package protocol StudyQuerying {
  /// Returns the memory model that a deck is scheduled with. A linked deck has its own.
  func memoryModel(for deck: String?) -> MemoryModel

  /// What each grade makes of a linked card under its preset. Nil for any other card.
  func linkedOutcomes(of card: FlashCard, at now: Moment) throws -> [Grade: Outcome]?
  /// Returns the decks that `kuchi` with no arguments would deal at this moment.
  func agenda(at now: Moment) throws -> FlashDeck.Agenda
  /// The next round, or several. `extraNew` raises the day's limit on new cards.
  func deal(_ deck: FlashDeck, rounds: Int, extraNew: Int, at now: Moment) throws -> Deal
  func workload(of deck: FlashDeck, extraNew: Int, at now: Moment) throws -> Workload
  /// Every deck, parents before their children.
  func decks(at now: Moment) throws -> [DeckSummary]
  /// The cards that fall due on the coming days, in any deck. It includes answers that the last refresh did not see.
  func load(after today: Day) throws -> DayLoad
  /// Returns the cost of the break that is under way, or else of the next; nil if there is none.
  func breakCost(on today: Day) throws -> BreakCost?
  func calibration(at now: Moment) throws -> Calibration
  /// Every active card, and how many of them were right at once when they were last practised.
  func weakestFirst(in deck: FlashDeck, on today: Day) throws -> (cards: [CardID], known: Int)
  /// About `count` cards for a quiz, facing as they are studied: the weakest, and others at random.
  func sample(of deck: FlashDeck, count: Int, on today: Day, using random: inout SeededRandom) throws -> [FlashCard]
  /// Returns the forecast up to the deck's exam, or nil if it has no exam date.
  func forecast(for deck: String, on today: Day) throws -> ExamForecast?
  /// Whether so many cards have been answered in kuchi itself.
  func hasAnswered(atLeast count: Int) throws -> Bool
  /// Returns the statistics of a deck's answers. For all the decks, they include answers to cards that have gone.
  func statistics(of deck: FlashDeck, on today: Day) throws -> Statistics

  func overview(of deck: FlashDeck, at now: Moment) throws -> DeckOverview
  /// The time of the latest answer, if that is in the future: a clock was wrong then, or is now.
  func futureAnswer(at now: Moment) throws -> Moment?
}

/// Cards' pictures and sounds.
package protocol MediaFinding {
  /// The file's path, or nil if it is missing.
  func locate(_ media: Media) -> String?
  /// Returns a sound's path, or nil if the file is missing or its content is not a sound.
  func sound(_ media: Media) -> String?
  /// Returns a picture with its masks, or nil if the picture or the file of its masks is missing.
  func picture(_ media: Media) -> Picture?
  /// The path at which a picture is written with its masks on, for the desktop's viewer. Each copy replaces the last.
  var maskedCopy: String { get }
}
