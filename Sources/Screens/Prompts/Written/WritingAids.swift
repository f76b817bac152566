import Keymap
import Learning

/// What Learn has to do with writing besides asking it: a card's stroke order, the course's offer, and word of strokes
/// that are missing.
struct WritingAids {
  private let context: Context
  private var hasStrokeOrder: Bool = false
  private var absence: String?
  /// The deck of the course that could be written, and the cards to begin with.
  private var offered: (deck: String, cards: [CardID])?

  /// Fetches what applies to the round as it stands.
  init(_ context: Context) {
    self.context = context
    let (store, library) = (context.store, context.library)
    if let card = store.card, !StrokeOrderPanel.characters(of: card.challenge).isEmpty, library.strokes.isJapanese(card)
    {
      hasStrokeOrder = true
      if store.cardSettings?.ask == .written, card.challenge.wordToWrite != nil {
        do { _ = try library.strokes.book() } catch { absence = error.description }
      }
    }
    guard let deck = store.card?.deck ?? store.openDeck.onlyName, case let settings = context.settings(for: deck),
      settings.givesLessons, settings.ask != .written, !store.round.isCram, library.deckList.isInCourse(deck)
    else { return }
    let met = store.answeredInRound.prefix(Teaching.lessonSize).compactMap {
      try? library.cards.card($0, in: store.deck)
    }
    let cards = met.filter { $0.deck == deck }.compactMap(library.strokes.written).map(\.id)
    if cards.count == Teaching.lessonSize { offered = (deck, cards) }
  }

  /// Only a beginner has the offer put before them in the middle of a round.
  func footnote(isBeginner: Bool) -> String? {
    absence
      ?? (isBeginner && offered != nil
        ? "Press \(context.key(of: .write)) if you would like to learn to write these too." : nil)
  }

  func bindings(for card: FlashCard, isRevealed: Bool, isBeginner: Bool) -> [Binding] {
    let play = Binding(.strokeOrder, "strokes", help: "Play its stroke order", rank: 2) { [context] in
      StrokeOrderPanel.open(for: card, context: context)
    }
    return (hasStrokeOrder && isRevealed ? [play] : []) + offer(rank: isBeginner ? 2 : nil)
  }

  /// Reading goes on beside writing. A card's two directions come on different days, so today's writing is practice.
  func offer(rank: Int?) -> [Binding] {
    guard let (deck, cards) = offered else { return [] }
    let accept = Binding(.write, "write these", help: "Learn to write these", rank: rank) { [context] in
      guard context.set(.direction, to: "both", for: deck), context.set(.ask, to: "written", for: deck),
        context.succeeds({ try context.store.practise(cards, at: context.now) })
      else { return }
      context.navigation.show(.learn)
      context.notice = "From tomorrow, \(deck) is asked in writing too. Its settings can undo that."
    }
    return [accept]
  }
}
