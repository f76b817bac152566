import DeckFiles
import History
import Index
import Learning
import UnicodeText

/// Finding cards, and their reviews.
package struct CardQueries: CardQuerying {
  package struct Review: Equatable {
    package var card: CardID
    package var time: Int
    package var grade: Grade
  }

  private static let mostTwins: Int = 5000

  private let history: HistoryStore
  private let refresher: Refresher
  private let selector: CardSelector
  private let linked: LinkedCards

  init(history: HistoryStore, refresher: Refresher, selector: CardSelector, linked: LinkedCards) {
    (self.history, self.refresher, self.selector, self.linked) = (history, refresher, selector, linked)
  }

  package func card(_ id: CardID, in deck: FlashDeck) throws -> FlashCard? {
    let today = selector.querySetting.today
    guard var card = try selector.query(deck.whole, { selection, _ in try selection.card(toDeal: id, on: today) })
    else { return nil }
    card.adopt(
      try refresher.unsavedSchedules[id]
        ?? history.snapshot { try history.schedule(of: id, using: selector.memoryModel(for: card.deck)) })
    try linked.correcting(at: refresher.now) { try $0(&card) }
    return card
  }

  package func languages(of card: FlashCard) -> Languages {
    selector.part(of: card)?.languages ?? Languages()
  }

  package func successor(of card: FlashCard, in deck: FlashDeck) throws -> CardID? {
    try selector.query(deck.whole) { selection, index in
      if try selection.card(card.id) != nil { return card.id }
      let linked = try history.linked(to: card.id).ids.first { try selection.card($0) != nil }
      return try linked ?? Self.unansweredSuccessor(of: card, in: selection, index: index)
    }
  }

  package func count(of deck: FlashDeck) throws -> Int { try selector.query(deck) { selection, _ in selection.count } }

  package func answers(to card: CardID) throws -> [Answer] {
    try history.snapshot { CardHistory(try history.linked(to: card).events).events.compactMap(\.answer) }
  }

  package func cards(in deck: FlashDeck, skipping: Int, limit: Int) throws -> [FlashCard] {
    var cards = try selector.query(deck) { selection, _ in
      var cards: [FlashCard] = []
      try selection.forEachCard(skipping: skipping, limit: limit, asStudied: true) { cards.append($0) }
      return cards
    }
    try linked.correcting(at: refresher.now) { correct in
      for place in cards.indices { try correct(&cards[place]) }
    }
    return cards
  }

  /// Visits a deck's cards in file order, without holding them all. A card has the schedule of its own id, or with
  /// `asStudied` that of the direction in which it is studied.
  package func forEachCard(in deck: FlashDeck, asStudied: Bool = false, _ visit: (FlashCard) throws -> Void) throws {
    // If the index has to be made afresh on the way, the visit carries on from where it was.
    var visited = 0
    try selector.query(deck) { selection, _ in
      try linked.correcting(at: refresher.now) { correct in
        try selection.forEachCard(skipping: visited, asStudied: asStudied) { card in
          var card = card
          if let schedule = refresher.unsavedSchedules[card.id] { card.adopt(schedule) }
          try correct(&card)
          try visit(card)
          visited += 1
        }
      }
    }
  }

  package func cards(in deck: FlashDeck, askingSameAs cards: [FlashCard]) throws -> [FlashCard] {
    // A right answer is right even if the query leaves its card out.
    return try selector.query(deck.whole) { selection, _ in
      try cards.map(\.id.isReversed).uniqued().flatMap { isReversed in
        let asked = cards.filter { $0.id.isReversed == isReversed }.map(\.challenge)
        let wanted = Set(asked.map(\.questionKey))
        return try selection.cards(withSideAmong: asked.map(\.question), isReversed: isReversed, limit: Self.mostTwins)
          .filter { wanted.contains($0.challenge.questionKey) }
      }
    }
  }

  package func tags(in deck: FlashDeck) throws -> [(name: String, count: Int)] {
    let counts = try selector.query(deck.whole) { selection, _ in try selection.tagCounts() }
    let keyed = counts.map { (key: DeckFolder.naturalKey($0), name: $0, count: $1) }
    return keyed.sorted { $0.key < $1.key }.map { ($0.name, $0.count) }
  }

  package func warnings(aboutTagsOf deck: FlashDeck) throws -> [String] {
    let given = deck.query?.tags ?? []
    guard given.count > 1 else { return [] }
    let unknown = try given.filter {
      try selector.query(FlashDeck(deck.names, query: .combining(tags: $0))) { cards, _ in cards.count == 0 }
    }
    guard !unknown.isEmpty else { return [] }
    let known = try tags(in: deck).map(\.name)
    return unknown.map { tag in
      let advice = closest(to: tag, among: known).map { "did you mean '\($0)'?" }
      return "no card has the tag '\(tag)'; \(advice ?? "check its spelling")"
    }
  }

  /// Returns every review that has not been undone, oldest first. An edited card's reviews all come under the id that
  /// it has now in `deck`. `isAlone` leaves out the reviews of cards that are not in `deck`.
  package func reviews(knownAsIn deck: FlashDeck, isAlone: Bool = false) throws -> [Review] {
    try selector.query(deck) { selection, _ in
      var reviews: [Review] = []
      try history.forEachHistory { ids, history in
        let current = try ids.count > 1 || isAlone ? ids.first(where: selection.finds) : nil
        guard current != nil || !isAlone else { return }
        reviews += history.events.compactMap { event in
          event.answer.map { Review(card: current ?? event.card, time: event.time, grade: $0.grade) }
        }
      }
      return reviews.sorted { $0.time != $1.time ? $0.time < $1.time : $0.card < $1.card }
    }
  }

  /// Returns the id that a card has after an edit, for a card that was never answered and so has no link. It is matched
  /// by the same rules that make links.
  private static func unansweredSuccessor(of card: FlashCard, in selection: Selection, index: DeckIndex) throws
    -> CardID?
  {
    let challenge = card.challenge.questionFirst
    let candidates = try selection.cards(
      withSideAmong: [challenge.question, challenge.answer], isReversed: card.id.isReversed, limit: 100)
    let texts = try candidates.filter { try !index.hasEvents($0.id.base) }.map { CardText($0, optionsKey: "") }
    let pairs = EditMatcher(vanished: [CardText(card, optionsKey: "")], newcomers: texts, before: [], after: candidates)
      .pairs()
    guard let id = pairs.first.map({ texts[$0.new].id }) else { return nil }
    return card.id.isReversed ? id.reversed : id
  }
}
