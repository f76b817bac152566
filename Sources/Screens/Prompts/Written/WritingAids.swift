import Keymap
import Learning
import UnicodeText

/// Learn's extras for writing: a card's stroke order, the course's offer to start writing, and the warning that the
/// stroke data is missing.
struct WritingAids {
  private let context: Context
  private let strokeOrder: Binding?
  private var absence: String?
  /// The deck of the course that could be written, and the cards to begin with.
  private var offered: (deck: String, cards: [CardID])?

  /// Fetches what applies to the round as it stands.
  init(_ context: Context) {
    self.context = context
    let (store, library) = (context.store, context.library)
    strokeOrder = store.card.flatMap { StrokeOrderPanel.binding(for: $0, context: context) }
    if strokeOrder != nil, store.cardSettings?.ask == .written, store.card?.challenge.wordToWrite != nil {
      do { _ = try library.strokes.book() } catch { absence = error.description }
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

  /// Returns Learn's footnote about writing, if any. Only a beginner is offered writing there, in the middle of a
  /// round.
  func footnote(isBeginner: Bool) -> String? {
    let store = context.store
    if let absence { return absence }
    if store.isUntouched, store.card?.challenge.isWritten == true, let left = store.workload?.dueOtherWay, left > 0 {
      return "Due the other way round: \(counted(left, "card")). Direction “both” in Settings asks them too."
    }
    return isBeginner && offered != nil
      ? "Press \(context.key(of: .write)) if you would like to learn to write these too." : nil
  }

  func bindings(isRevealed: Bool, isBeginner: Bool) -> [Binding] {
    [isRevealed ? strokeOrder : nil].compactMap { $0 } + offer(rank: isBeginner ? 2 : nil)
  }

  /// Returns the binding that adds writing to the deck, beside reading. A card's two directions come on different days,
  /// so today's writing is practice.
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
