/// What a round needs from the stored decks and history.
package protocol StudyLibrary: AnyObject {
  var memoryModel: MemoryModel { get }

  /// The settings in force for a deck, or everywhere.
  func settings(for deck: String?) -> Settings
  /// Stores a setting for a deck, or everywhere. Nil removes it.
  func set(_ setting: Setting, to value: String?, for deck: String?) throws

  /// Takes in changes to the deck's files and to the history. Returns what the learner should hear about them.
  func refresh(_ deck: FlashDeck, at now: Moment) throws -> [String]
  /// Whether the card's file has been saved since it was read.
  func hasNewVersion(of card: FlashCard) -> Bool
  /// Enough of the cards that may be studied today to deal `limit` from. `extraNew` raises the day's limit on new cards.
  func waiting(in deck: FlashDeck, limit: Int, extraNew: Int, on today: Day) throws -> Waiting
  func outlook(for deck: FlashDeck, extraNew: Int, on today: Day) throws -> Outlook
  /// Every active card, and how many of them were right at once when they were last practised.
  func weakestFirst(in deck: FlashDeck, on today: Day) throws -> (cards: [CardID], known: Int)
  /// The card facing the way that its id says, or nil if it has left the deck.
  func card(_ id: CardID, in deck: FlashDeck) throws -> FlashCard?
  /// The id that a card has now, after any edit; nil if it has left the deck.
  func successor(of card: FlashCard, in deck: FlashDeck) throws -> CardID?

  /// Appends an event to the history. When this returns, the event is on the disk.
  func record(_ kind: Event.Kind, for card: FlashCard, at now: Moment) throws -> Event
}

extension StudyLibrary {
  package func today(at now: Moment) -> Day { now.day(rolloverHour: settings(for: nil).rolloverHour) }
}
