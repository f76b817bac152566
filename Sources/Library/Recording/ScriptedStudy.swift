import History
import Index
import Learning
import Platform
import UnicodeText

/// Studying without a screen, as `kuchi next` and `kuchi answer` do. It deals and grades through the same parts as
/// Learn.
package struct ScriptedStudy {
  private let catalog: ReadOnlyCatalog
  private let history: HistoryStore
  private let refresher: Refresher
  private let deckList: DeckList
  private let resolver: DeckResolver
  private let cards: CardQueries
  private let study: StudyQueries
  private let journal: Journal
  private let services: Services
  private let scriptedSince: StateEntry

  package init(_ library: Library) {
    (catalog, scriptedSince) = (ReadOnlyCatalog(library.catalog), StateEntry(.scriptedSince, in: library.catalog))
    (history, refresher, journal, services) = (library.history, library.refresher, library.journal, library.services)
    (deckList, resolver, cards, study) = (library.deckList, library.resolver, library.cards, library.study)
  }

  /// Returns the deck that `kuchi` without arguments deals, after refreshing its files.
  package func day(at now: Moment) throws -> FlashDeck {
    var day = FlashDeck(day: try study.agenda(at: now))
    try Dealer(services).refresh(&day, at: now)
    return day
  }

  /// Returns the cards to study, in the order that Learn would ask them if each were remembered.
  package func next(in deck: FlashDeck, limit: Int? = nil, at now: Moment) throws -> Deal {
    // One round is quicker to plan than the whole day, and is often enough.
    var deal = try limit == nil ? Deal() : study.deal(deck, rounds: 1, extraNew: 0, at: now)
    if deal.cards.count < limit ?? .max { deal = try study.deal(deck, rounds: .max, extraNew: 0, at: now) }
    deal.cards = Array(deal.cards.prefix(limit ?? .max))
    return deal
  }

  package func hasAnswered(on day: Day) throws -> Bool {
    try refresher.catchUp()
    return try refresher.withIndex { try !$0.trails(answeredSince: day, limit: 1).isEmpty }
  }

  package func answer(_ id: CardID, _ grade: Grade, at now: Moment) throws -> (card: FlashCard, outcome: Outcome) {
    guard let card = try card(id, at: now).map({ try inDeckThatDealsItSoonest($0, at: now) }) else {
      throw Failure("no card has the id '\(id.description.prefix(60))'; `kuchi next` lists those that are due")
    }
    guard card.isActive else { throw Failure("this card is set aside; restore it with `kuchi edit --restore`") }
    let (event, _, outcome) = try Grader(services).answer(card, grade, duration: 0, at: now)
    try? note(answerAt: event.time)
    return (card, outcome)
  }

  /// Takes back the last answer, if a script gave it and no card has been changed since. Returns what it took back.
  package func undoAnswer(at now: Moment) throws -> String? {
    guard let since = firstAnswers[journal.lastNumber],
      let last = try history.lastReview(since: since),
      last.answer?.duration == 0
    else { return nil }
    try history.append(.undo(time: last.time, nonce: last.nonce), to: last.card, at: now)
    let answered = try history.linked(to: last.card).ids.compactMap { try card($0, at: now) }.first
    return "the answer to \(answered.map(CardEditor.title) ?? "a card that has gone")"
  }

  /// By the number of a step in the journal, the time of the first answer that a script gave after it.
  private var firstAnswers: [Int: Int] {
    var times: [Int: Int] = [:]
    for entry in scriptedSince.text?.words ?? [] {
      if let (step, time) = entry.cut(at: ":"), let step = Int(step) { times[step] = Int(time) }
    }
    return times
  }

  /// Notes the time of the first scripted answer after the journal's last step. Entries for undone steps are dropped,
  /// since the journal gives their numbers out again.
  private func note(answerAt time: Int) throws {
    let step = journal.lastNumber
    let times = firstAnswers.filter { (step - Journal.mostSteps...step).contains($0.key) }.merging([step: time]) {
      old, _ in old
    }
    let text = times.sorted { $0.key < $1.key }.map { "\($0):\($1)" }.joined(separator: " ")
    try scriptedSince.set(to: text)
  }

  /// Returns a new card as part of the deck that would deal it soonest. A script does not say which deck it took a card
  /// from, and a new card counts against one deck's limit.
  private func inDeckThatDealsItSoonest(_ card: FlashCard, at now: Moment) throws -> FlashCard {
    guard card.schedule.isNew else { return card }
    let holders = try refresher.withIndex { try $0.parts(holding: card.id) }
    let names = catalog.current.parts.filter {
      holders.contains($0.part) && !catalog.current.isRemoved($0)
    }.map(\.part.name)
    guard names.count > 1 else { return card }
    let places = try ([card.deck] + names).uniqued().map { name in
      (deck: FlashDeck([name]), place: try next(in: FlashDeck([name]), at: now).cards.firstIndex(of: card.id) ?? .max)
    }
    return try places.min { $0.place < $1.place }.flatMap { try cards.card(card.id, in: $0.deck) } ?? card
  }

  /// Finds a card by its id, first among the day's decks, so that a card in two decks is answered in the one that the
  /// day would deal it from.
  private func card(_ id: CardID, at now: Moment) throws -> FlashCard? {
    if let card = try cards.card(id, in: day(at: now)) { return card }
    try refresher.refreshAll(at: now)
    return try cards.card(id, in: deckList.allDecks)
      ?? resolver.openSource(holding: id).flatMap { try cards.card(id, in: FlashDeck([$0])) }
  }
}
