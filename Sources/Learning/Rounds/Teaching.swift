/// The lessons of one round. A lesson shows a few cards open, and those are then asked until each is remembered.
package struct Teaching: Equatable, Sendable {
  package static let lessonSize: Int = 5
  /// How many cards pass before one that was taught and missed comes back.
  static let gap: Int = 3

  /// What is left of the lesson in progress, the card in sight first.
  package internal(set) var showing: [CardID] = []
  package private(set) var size: Int = 0
  /// The cards that have had their lesson.
  private(set) var taught: Set<CardID> = []
  /// Cards that the learner wants a lesson on, whatever the settings say.
  private(set) var requested: Set<CardID> = []
  /// How many new cards in a row have been missed without a lesson.
  var missesInARow: Int = 0

  /// The place of the card in sight in its lesson, from 1.
  package var place: Int { size - showing.count + 1 }

  mutating func request(_ cards: [CardID]) {
    requested.formUnion(cards)
    taught.subtract(cards)
    missesInARow = 0
  }

  /// Follows a card to the new id that an edit has given it.
  mutating func follow(_ old: CardID, to new: CardID) {
    showing = showing.map { $0 == old ? new : $0 }
    if taught.contains(old) { taught.insert(new) }
  }

  func isWanted(for card: FlashCard, under settings: Settings) -> Bool {
    guard !taught.contains(card.id) else { return false }
    // The other direction of a card has been seen already, though not its strokes.
    let isNew = card.schedule.isUnseen && (!(settings.isBothWays && card.id.isReversed) || card.challenge.isWritten)
    return requested.contains(card.id) || (isNew && settings.givesLessons)
  }

  /// Shows `cards`, and puts them at the front of `queue` in another order.
  mutating func begin(with cards: [CardID], in queue: inout [CardID], using random: inout SeededRandom) {
    let reach = queue.lastIndex(where: cards.contains).map { $0 + 1 } ?? 0
    var asked = cards.shuffledOutOfSequence(using: &random)
    // The card that was shown last must not be asked first, while its answer is still fresh.
    for _ in 0..<20 where cards.count > 2 && asked.first == cards.last {
      asked = cards.shuffledOutOfSequence(using: &random)
    }
    let between = queue[..<reach].filter { !cards.contains($0) }
    asked.insert(contentsOf: between.filter(taught.contains), at: min(1, asked.count))
    queue.replaceSubrange(..<reach, with: asked + between.filter { !taught.contains($0) })
    taught.formUnion(cards)
    (showing, size) = (cards, cards.count)
  }

  /// Where a missed card goes back into `rest`: a few cards down, and before the next lesson if there is room.
  func place(ofMissIn rest: ArraySlice<CardID>, using random: inout SeededRandom) -> Int {
    let gap = Self.gap + Int.random(in: -1...1, using: &random)
    let drilled = rest.prefix(gap).prefix(while: taught.contains).count
    return drilled >= 2 ? drilled : min(gap, rest.count)
  }
}
