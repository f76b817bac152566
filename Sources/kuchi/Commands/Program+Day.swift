import JSONCoding
import Learning
import Library
import Platform
import UnicodeText

/// The commands with which a script studies.
extension Program {
  func printDue(_ call: Invocation) throws {
    let library = try openLibrary()
    let workload = try library.study.workload(of: deck(for: call, in: library), extraNew: 0, at: Clock.now)
    try console.print(String(workload.due))
  }

  func listNext(_ call: Invocation) throws {
    let (library, now) = (try openLibrary(isOnlyLooking: true), Clock.now)
    let deck = try deck(for: call, in: library, or: FlashDeck(day: library.study.agenda(at: now)))
    let rounds = call.limit ?? .max <= library.settings.inForce(for: nil).roundSize ? 1 : Int.max
    var ids = try library.study.deal(deck, rounds: rounds, extraNew: 0, at: now).cards
    // A round holds only one deck's cards, and may be short.
    if ids.count < call.limit ?? 0, rounds == 1 {
      ids = try library.study.deal(deck, rounds: .max, extraNew: 0, at: now).cards
    }
    let cards = ids.prefix(call.limit ?? .max).lazy.map { id in Result { try library.cards.card(id, in: deck) } }
    guard call.has(.json) else {
      for found in cards {
        if let card = try found.get() {
          try console.print("\(card.id.description.printable)\t\(CardListing.line(of: card))")
        }
      }
      return
    }
    let (listing, grader) = (
      CardListing(library: library, today: library.settings.today(at: now)), Grader(library.services)
    )
    try console.printArray { emit in
      for found in cards {
        guard let card = try found.get() else { continue }
        let outcomes = try grader.outcomes(of: card, at: now)
        let intervals = Grade.allCases.map { (key: "\($0)", value: JSON(outcomes[$0]?.totalSeconds)) }
        try emit(.object(listing.members(of: card) + [("intervals", .object(intervals))]))
      }
    }
  }

  func answer(_ call: Invocation) throws {
    guard let grade = Int(call.operands[1]).flatMap(Grade.init) else {
      throw UsageError("the grade cannot be '\(call.operands[1])'; use 1 didn't, 2 hard, 3 remembered or 4 easy")
    }
    let (library, now) = (try openLibrary(), Clock.now)
    var day = FlashDeck(day: try library.study.agenda(at: now))
    try Dealer(library.services).refresh(&day, at: now)
    let card = try card(CardID(call.operands[0]), preferring: day, in: library, at: now)
    let outcome = try Grader(library.services).answer(card, grade, duration: 0, at: now).outcome
    let wait = outcome.seconds < 120 ? "\(outcome.seconds) s" : "\((outcome.seconds + 30) / 60) min"
    try console.print(
      outcome.seconds > 0
        ? "Due in \(wait)."
        : "Due \((library.settings.today(at: now) + outcome.days).wait(from: library.settings.today(at: now))).")
    // The answer is saved, so nothing from here on is a failure of the command.
    warnOnFailure {
      try library.refresher.catchUp()
      let rest = try library.study.deal(FlashDeck([card.deck]), rounds: 1, extraNew: 0, at: now)
      if rest.cards.isEmpty { endSitting(in: library) }
    }
  }

  /// A card that is in two decks is answered in the one that the day would deal it from.
  private func card(_ id: CardID, preferring day: FlashDeck, in library: Library, at now: Moment) throws -> FlashCard {
    var found = try library.cards.card(id, in: day)
    if found == nil {
      try library.refresher.refreshAll(at: now)
      found =
        try library.cards.card(id, in: library.deckList.allDecks)
        ?? library.resolver.openSource(holding: id).flatMap { try library.cards.card(id, in: FlashDeck([$0])) }
    }
    guard let found,
      !id.isReversed || found.challenge.isReversed || library.settings.inForce(for: found.deck).isAnswerFirst
    else {
      throw Failure("no card has the id '\(id.description.prefix(60))'; `kuchi next` lists those that are due")
    }
    guard found.isActive else { throw Failure("this card is set aside; restore it with `kuchi edit --restore`") }
    return found
  }
}
