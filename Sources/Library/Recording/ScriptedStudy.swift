import Learning
import Platform
import UnicodeText

/// Studying without a screen, as `kuchi next` and `kuchi answer` do. It deals and grades through the same parts as Learn.
package struct ScriptedStudy {
  private let library: Library

  package init(_ library: Library) { self.library = library }

  /// What `kuchi` alone deals, with its files taken in.
  package func day(at now: Moment) throws -> FlashDeck {
    var day = FlashDeck(day: try library.study.agenda(at: now))
    try Dealer(library.services).refresh(&day, at: now)
    return day
  }

  /// In the order that Learn would ask them in, if each were remembered.
  package func next(in deck: FlashDeck, limit: Int? = nil, at now: Moment) throws -> [CardID] {
    // One round is quicker to plan than the whole day, and is often enough.
    if let limit, case let round = try library.study.deal(deck, rounds: 1, extraNew: 0, at: now).cards,
      round.count >= limit
    {
      return Array(round.prefix(limit))
    }
    return Array(try library.study.deal(deck, rounds: .max, extraNew: 0, at: now).cards.prefix(limit ?? .max))
  }

  package func hasAnswered(on day: Day) throws -> Bool {
    try library.refresher.catchUp()
    return try library.refresher.withIndex { try !$0.trails(answeredSince: day, limit: 1).isEmpty }
  }

  package func answer(_ id: CardID, _ grade: Grade, at now: Moment) throws -> (card: FlashCard, outcome: Outcome) {
    guard let card = try card(id, at: now) else {
      throw Failure("no card has the id '\(id.description.prefix(60))'; `kuchi next` lists those that are due")
    }
    guard card.isActive else { throw Failure("this card is set aside; restore it with `kuchi edit --restore`") }
    let (event, _, outcome) = try Grader(library.services).answer(card, grade, duration: 0, at: now)
    if timeOfFirstAnswerSinceLastStep == nil {
      let note = "\(library.editor.journal.lastNumber) \(event.time)"
      try? library.editor.catalog.updateConfig { $0.set(StateKey.scriptedSince, to: note, in: nil) }
    }
    return (card, outcome)
  }

  /// Takes back the last answer, if a script gave it and no card has been changed since. Returns what it took back.
  package func undoAnswer(at now: Moment) throws -> String? {
    guard let since = timeOfFirstAnswerSinceLastStep, let last = try library.history.lastReview(since: since),
      last.answer?.duration == 0
    else { return nil }
    try library.history.append(.undo(time: last.time, nonce: last.nonce), to: last.card, at: now)
    return "the answer to \(try card(last.card, at: now).map(CardEditor.title) ?? "a card that has gone")"
  }

  private var timeOfFirstAnswerSinceLastStep: Int? {
    let numbers = library.editor.catalog.config[StateKey.scriptedSince, nil]?.words.compactMap { Int($0) }
    return numbers?.first == library.editor.journal.lastNumber ? numbers?.last : nil
  }

  /// A card that is in two decks is answered in the one that the day would deal it from.
  private func card(_ id: CardID, at now: Moment) throws -> FlashCard? {
    if let card = try library.cards.card(id, in: day(at: now)) { return card }
    try library.refresher.refreshAll(at: now)
    return try library.cards.card(id, in: library.deckList.allDecks)
      ?? library.resolver.openSource(holding: id).flatMap { try library.cards.card(id, in: FlashDeck([$0])) }
  }
}
