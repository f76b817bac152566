/// Brings the library up to date for a deck or for the day, and deals from it.
package struct Dealer {
  private static let mostStepsOfNewCards: Int = 100

  private let library: Services

  package init(_ library: Services) { self.library = library }

  /// Indexes the deck's files, and for a day also updates its agenda. Returns warnings for the learner.
  @discardableResult
  package func refresh(_ deck: inout FlashDeck, at now: Moment) throws -> [String] {
    var warnings = try library.refresher.refresh(deck, at: now)
    if let before = deck.agenda {
      deck.agenda = try agenda(of: deck, at: now)
      if deck.agenda != before { warnings = try library.refresher.refresh(deck, at: now) }
    }
    return try warnings + library.cards.warnings(aboutTagsOf: deck)
  }

  /// Deals the first round of a day from its first deck alone, which saves looking at the other decks' files. Returns
  /// nil if that deck has no round to give, or if the other decks could use up a limit on time.
  func openingRound(of day: FlashDeck, at now: Moment) throws -> (deal: Deal, warnings: [String])? {
    guard day.agenda?.first.isEmpty == false, !day.isNarrowed, library.settings.inForce(for: nil).minutesPerDay == nil
    else { return nil }
    let warnings = try library.refresher.refresh(day.part(holding: nil), at: now)
    let deal = try library.study.deal(day, rounds: 1, extraNew: 0, at: now)
    return deal.turn == 0 ? (deal, warnings) : nil
  }

  /// Returns how far past the day's limit a deck must go to have more new cards, given that it is `extraNew` past it.
  func extraNew(forMoreOf deck: FlashDeck, after extraNew: Int, at now: Moment) throws -> Int {
    try library.refresher.catchUp()
    var extra = extraNew
    // Extra cards from an earlier run may have gone past the limit, so raising it once may not be enough.
    for _ in 0..<Self.mostStepsOfNewCards {
      extra += library.settings.inForce(for: nil).roundSize
      let workload = try library.study.workload(of: deck, extraNew: extra, at: now)
      if workload.new > 0 || !workload.hasMoreNew { break }
    }
    return extra
  }

  /// Returns a deck's names after a write that may have renamed or removed some. Nil if it did not touch the deck.
  func names(of deck: FlashDeck, after changes: Changes) -> [String]? {
    let isTouched = changes.decks.contains { name in
      deck.names.isEmpty || deck.names.contains { DeckName.contains($0, name) || DeckName.contains(name, $0) }
    }
    guard isTouched else { return nil }
    return deck.names.map { name in
      changes.renamed.first { DeckName.contains($0.key, name) }.map { $1 + name.dropFirst($0.count) } ?? name
    }.filter(library.deckList.has)
  }

  /// How the day stands, for the page that ends a deck or the day.
  func report(after deck: FlashDeck, workload: Workload, at now: Moment) throws -> DayReport {
    let today = library.settings.today(at: now)
    var day = FlashDeck(day: try library.study.agenda(at: now))
    try refresh(&day, at: now)
    let isWholeDay = deck.agenda != nil && !deck.isNarrowed
    let rest = try isWholeDay ? workload : library.study.workload(of: day, extraNew: 0, at: now)
    let daysOff = library.settings.inForce(for: nil).daysOff
    var next = now.dayLater
    while daysOff?.contains(library.settings.today(at: next)) == true { next = next.dayLater }
    day.agenda = try library.study.agenda(at: next)
    if let course = day.agenda?.course { try library.refresher.refresh(FlashDeck([course]), at: now) }
    return DayReport(
      done: try library.study.statistics(of: FlashDeck(), on: today).tally(on: today), rest: rest,
      nextDay: library.settings.today(at: next), next: try library.study.workload(of: day, extraNew: 0, at: next),
      nextInCourse: library.deckList.nextInCourse, hasFinishedCourse: library.deckList.hasFinishedCourse,
      comingBreak: try library.study.breakCost(on: today))
  }

  /// Returns the day's agenda. A day that is narrowed by a query starts no deck of the course.
  private func agenda(of day: FlashDeck, at now: Moment) throws -> FlashDeck.Agenda {
    var agenda = try library.study.agenda(at: now)
    if day.isNarrowed { agenda.course = nil }
    return agenda
  }
}

/// What was done today in all the decks, and what is to come.
package struct DayReport {
  package var done: Statistics.Tally
  /// What is left of today.
  package var rest: Workload
  /// Tomorrow, or the first day after it that is not off, and its work.
  package var nextDay: Day
  package var next: Workload
  package var nextInCourse: (deck: String, after: String)?
  package var hasFinishedCourse: Bool
  package var comingBreak: BreakCost?
}
