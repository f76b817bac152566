/// Looks a round's cards up in its deck, and brings the round into line with what it finds.
struct RoundReader {
  /// How far down the stack an edited card keeps its place. Further down it waits for the next round.
  private static let followedThroughEdits: Int = 1000
  /// How far down the stack a lesson looks for its cards.
  private static let lessonReach: Int = 50

  let library: Services
  let deck: FlashDeck
  let today: Day

  /// Returns the round's top two cards, after up to two of any lesson in progress. Drops cards that are no longer to be
  /// asked, and begins a lesson if one is wanted.
  func topCards(of round: inout Round, using random: inout SeededRandom) throws -> [FlashCard] {
    var cards: [FlashCard] = []
    while cards.count < min(2, round.queue.count) {
      if let card = try card(round.queue[cards.count]), isStillAsked(card, in: round) {
        cards.append(card)
      } else {
        round.queue.remove(at: cards.count)
        round.size -= 1
      }
    }
    if round.teaching.showing.isEmpty, let top = cards.first, isWantedInLesson(top, in: round) {
      try beginLesson(in: &round, using: &random)
    }
    round.teaching.showing = try round.teaching.showing.filter { try card($0)?.isActive == true }
    return try round.teaching.showing.prefix(2).compactMap(card) + cards
  }

  /// The round with its cards under the ids that they have once `refresh` has run, and without those that have
  /// been remembered elsewhere.
  func following(_ before: Round, through refresh: () throws -> Void) throws -> Round {
    var round = before
    let cards = try round.queue.prefix(Self.followedThroughEdits).map(card)
    try refresh()
    for case (let index, let card?) in cards.enumerated() {
      if let id = try library.cards.successor(of: card, in: deck), !round.queue.contains(id) {
        round.queue[index] = id
        round.teaching.follow(card.id, to: id)
      }
    }
    round.missed = try round.missed.map { try library.cards.successor(of: $0, in: deck).flatMap(card) ?? $0 }
    guard !round.isCram else { return round }
    let done = try Set(round.queue.prefix(Self.followedThroughEdits).filter(isDoneForToday)).subtracting(
      round.teaching.requested)
    round.queue.removeAll(where: done.contains)
    round.size -= done.count
    return round
  }

  private func card(_ id: CardID) throws -> FlashCard? { try library.cards.card(id, in: deck) }

  /// Whether a card is still to be asked. It may have been set aside or buried since it was dealt.
  private func isStillAsked(_ card: FlashCard, in round: Round) -> Bool {
    card.isActive && (round.isCram || card.schedule.tally.buriedDay != today)
  }

  private func isDoneForToday(_ id: CardID) throws -> Bool {
    try card(id).map { $0.schedule.lastDay == today && $0.schedule.due ?? today > today } == true
  }

  private func isWantedInLesson(_ card: FlashCard, in round: Round) -> Bool {
    card.isActive && round.teaching.isWanted(for: card, under: library.settings.inForce(for: card.deck))
  }

  private func beginLesson(in round: inout Round, using random: inout SeededRandom) throws {
    var cards: [CardID] = []
    for id in round.queue.prefix(Self.lessonReach) where cards.count < Teaching.lessonSize {
      if let card = try card(id), isWantedInLesson(card, in: round) { cards.append(id) }
    }
    var teaching = round.teaching
    teaching.begin(with: cards, in: &round.queue, using: &random)
    round.teaching = teaching
  }
}
