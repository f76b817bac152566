/// An opaque reference to one card in one direction. Only the `CardSupply` that gave it out can interpret it.
package struct CardHandle: Hashable, Sendable {
  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }
}

/// What may be studied on one day.
package struct DayPlan: Equatable, Sendable {
  /// As much of a card as planning needs.
  package struct Card: Equatable, Sendable {
    package var handle: CardHandle
    /// The number that the card shares with its siblings.
    package var note: Int
    /// The number that the card shares only with its own other direction.
    package var pair: Int
    /// The due day, which has no meaning for a new card.
    package var due: Day
    /// The place of the card's deck in a day that takes decks one after another.
    package var turn: Int = 0
    package var isReversed: Bool = false

    package init(_ handle: CardHandle, note: Int, pair: Int, due: Day = Day(0)) {
      self.handle = handle
      self.note = note
      self.pair = pair
      self.due = due
    }
  }

  /// A card in its steps.
  package struct Waiting: Equatable, Sendable {
    package var card: Card
    package var end: Int

    package init(_ card: Card, end: Int) { (self.card, self.end) = (card, end) }
  }

  /// One round's cards.
  package struct Hand {
    package var cards: [CardHandle]
    /// The turn of the deck that the cards come from; nil if all of them are misses.
    package var turn: Int?
  }

  /// A card that a linked deck's own rules have chosen.
  package struct Queued: Equatable, Sendable {
    package enum Kind: Equatable, Sendable {
      /// The card is in its steps until the millisecond `end`. If `isNear`, it is asked early once nothing else is
      /// left.
      case learning(end: Int, isNear: Bool)
      case due, new
    }

    package var card: Card
    package var kind: Kind
    /// The index of the card's deck in `DayPlanner.decks`.
    package var deck: Int

    package init(_ card: Card, _ kind: Kind, deck: Int) { (self.card, self.kind, self.deck) = (card, kind, deck) }
  }

  /// A card to be dealt. Unless it `keepsPlace`, it may be swapped with other cards that fell due on the same day.
  private typealias Entry = (card: Card, keepsPlace: Bool)

  /// Where a deck's new cards stand among the due ones.
  package enum Placing: String, CaseIterable, Sendable { case after, mixed, before }

  /// How many other cards go first, so that a missed card is not answered from short-term memory.
  private static let cardsBeforeMiss: Int = 3

  /// The cards whose steps have run out, earliest first. They are dealt before all others.
  package var stepped: [Card] = []
  /// The cards whose steps end later today, each with that millisecond.
  package var waiting: [Waiting] = []
  /// The due cards, earliest first, and then an exam's early reviews.
  package var due: [Card] = []
  /// The due and new cards of linked decks, in Anki's order.
  package var queued: [Queued] = []
  /// The linked decks' cards in `waiting` that are asked early, once nothing else is left.
  package var early: [Card] = []
  /// The cards that were answered today, and are still due.
  package var missed: [Card] = []
  package var new: [Placing: [Card]] = [:]
  /// Whether only a limit holds more new cards back.
  package var hasMoreNew: Bool = false
  /// Whether a card waits for tomorrow because another card of its note comes today.
  package var holdsSiblings: Bool = false
  /// How many due cards a limit leaves for another day.
  package var leftOver: Int = 0
  /// Whether so many cards are overdue that new ones wait.
  package var holdsNewForBacklog: Bool = false
  /// How many new cards an exam needs today that a limit leaves out.
  package var examShortfall: Int = 0
  /// How many answers the new cards are expected to take.
  package var answersForNew: Double = 0
  var day: Day = Day(0)
  /// The seed for shuffling the misses. It changes with every answer.
  var seed: UInt64 = 0

  package var newCount: Int { ownNewCount + queued.count { $0.kind == .new } }
  var ownNewCount: Int { new.values.reduce(0) { $0 + $1.count } }

  /// Returns the first rounds, as they would come if every card were remembered. A round has the due and new cards of
  /// one turn. Missed cards are spread among them, and fill at most half of it while other cards wait.
  package func deal(size: Int, rounds: Int) -> [Hand] {
    var (stepped, others, missed) = (stepped[...], inOrder()[...], missed[...])
    var hands: [Hand] = []
    while hands.count < rounds, !(stepped.isEmpty && others.isEmpty && missed.isEmpty) {
      let first = stepped.prefix(size)
      let (room, turn) = (size - first.count, others.first?.card.turn)
      let waiting = others.prefix(room).prefix { $0.card.turn == turn }
      let misses = missed.prefix(max(room / 2, room - waiting.count))
      let fresh = waiting.prefix(room - misses.count)
      var round = shufflingTies(Array(fresh))
      var random = SeededRandom(seed: seed)
      for (index, card) in Array(misses).shuffledOutOfSequence(using: &random).enumerated() {
        round.insert((card, false), at: min(round.count, Self.cardsBeforeMiss + 2 * index))
      }
      hands.append(
        Hand(
          cards: first.map { $0.handle } + round.map { $0.card.handle },
          turn: fresh.first?.card.turn ?? first.first?.turn))
      (stepped, others, missed) = (
        stepped.dropFirst(first.count), others.dropFirst(fresh.count), missed.dropFirst(misses.count)
      )
    }
    if hands.count < rounds, let first = early.first {
      hands.append(Hand(cards: early.map { $0.handle }, turn: first.turn))
    }
    return hands
  }

  /// Shuffles the cards that fell due on the same day among their own places in the round. The same cards get the same
  /// order all day, so that a list of the day's cards stays true.
  private func shufflingTies(_ cards: [Entry]) -> [Entry] {
    var (round, start) = (cards, 0)
    var random = SeededRandom(seed: UInt64(truncatingIfNeeded: day.number &+ (cards.first?.card.note ?? 0)))
    let reviews = cards.indices.filter { !cards[$0].keepsPlace }
    while start < reviews.count {
      let places = reviews[start...].prefix { cards[$0].card.due == cards[reviews[start]].card.due }
      for (place, card) in zip(places, places.map { cards[$0].card }.shuffledOutOfSequence(using: &random)) {
        round[place].card = card
      }
      start += places.count
    }
    return round
  }

  private func inOrder() -> [Entry] {
    let turns = Set(due.map { $0.turn } + new.values.joined().map { $0.turn } + queued.map { $0.card.turn })
    return turns.sorted().flatMap { turn -> [Entry] in
      func own(_ cards: [Card]?, keepsPlace: Bool = true) -> [Entry] {
        (cards ?? []).filter { $0.turn == turn }.map { ($0, keepsPlace) }
      }
      let (reviews, mixed) = (own(due, keepsPlace: false), own(new[.mixed]))
      // However many cards are due, a round has a few new ones.
      let gap = min(Double(reviews.count) / Double(max(1, mixed.count)), 9)
      var (middle, taken): ([Entry], Int) = ([], 0)
      for (index, entry) in mixed.enumerated() {
        let end = min(reviews.count, Int((Double(index) + 0.5) * gap))
        middle += reviews[taken..<end] + [entry]
        taken = end
      }
      return own(queued.map { $0.card }) + own(new[.before]) + middle + reviews[taken...] + own(new[.after])
    }
  }
}

extension Array {
  /// Returns the elements shuffled so that, if there are enough of them, none follows the one that it followed before.
  package func shuffledOutOfSequence(using random: inout SeededRandom) -> [Element] {
    var order = indices.shuffled(using: &random)
    for _ in 0..<50 where zip(order, order.dropFirst()).contains(where: { $0 + 1 == $1 }) {
      order.shuffle(using: &random)
    }
    return order.map { self[$0] }
  }
}
