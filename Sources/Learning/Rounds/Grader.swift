import Platform

/// Schedules a card and records its answer. Learn and `kuchi answer` both go through here, so they cannot differ.
package struct Grader {
  /// An answer that has been saved. Practice has no outcome.
  struct Recorded {
    let event: Event
    let changes: Changes
    let outcome: Outcome?
  }

  /// The longest that an answer is taken to have lasted, in milliseconds.
  private static let longestAnswer: Int = 60000
  /// A preset has a limit of its own, which is applied when the answer is written to Anki.
  private static let longestLinkedAnswer: Int = 7_200_000

  private let library: Services

  package init(_ library: Services) { self.library = library }

  /// What each grade would make of the card now.
  package func outcomes(of card: FlashCard, at now: Moment) throws -> [Grade: Outcome] {
    if let outcomes = try library.study.linkedOutcomes(of: card, at: now) { return outcomes }
    let (settings, today) = (library.settings.inForce(for: card.deck), library.settings.today(at: now))
    let chooser = DayChooser(
      today: today, load: try library.study.load(after: today), daysOff: settings.daysOff,
      seed: DayChooser.seed(for: card.id, card.schedule))
    return Scheduler(model: library.study.memoryModel(for: card.deck), settings: settings).outcomes(
      of: card.schedule, on: today, secondsLeft: now.secondsLeft(rolloverHour: settings.rolloverHour), choosing: chooser
    )
  }

  /// `duration` is in milliseconds, and 0 for an answer that was not timed.
  package func answer(_ card: FlashCard, _ grade: Grade, duration: Int, at now: Moment) throws -> (
    event: Event, changes: Changes, outcome: Outcome
  ) {
    let today = library.settings.today(at: now)
    let outcome = try outcomes(of: card, at: now)[grade] ?? Outcome(state: card.schedule.state)
    let review: Event.Kind =
      outcome.isPreview
      ? .ankiEntry(AnkiRow(type: 3, interval: -outcome.seconds, factor: 0), rating: grade.rawValue, duration: duration)
      : .review(Answer(grade, on: today, duration: duration), due: today + outcome.days, wait: outcome.stepWait)
    let (event, changes) = try library.recorder.record(review, for: card, at: now)
    return (event, changes, outcome)
  }

  /// Saves an answer to a card that has been on the screen since the millisecond `shownAt`.
  func record(_ grade: Grade, for card: FlashCard, shownAt: Int, isPractice: Bool, at now: Moment) throws -> Recorded {
    let isLinked = library.settings.inForce(for: card.deck).linked != nil
    let duration = (now.milliseconds - shownAt).clamped(
      to: 1...(isLinked ? Self.longestLinkedAnswer : Self.longestAnswer))
    guard isPractice else {
      let (event, changes, outcome) = try answer(card, grade, duration: duration, at: now)
      return Recorded(event: event, changes: changes, outcome: outcome)
    }
    let practice = Answer(grade, on: library.settings.today(at: now), duration: duration)
    let (event, changes) = try library.recorder.record(.practice(practice), for: card, at: now)
    return Recorded(event: event, changes: changes, outcome: nil)
  }

  /// Returns a card as it is after a miss, if the learner should now hear that it is a leech.
  func leech(made card: FlashCard, by miss: Recorded, in deck: FlashDeck) -> FlashCard? {
    guard let after = try? library.cards.card(card.id, in: deck) else { return nil }
    let settings = library.settings.inForce(for: card.deck)
    let isLeech =
      miss.outcome?.leech != nil || after.schedule.tally.remindsOfLeech(since: card.schedule.tally, under: settings)
    return isLeech ? after : nil
  }
}
