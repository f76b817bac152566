/// Schedules a card and records its answer. Learn and `kuchi answer` both go through here, so they cannot differ.
package struct Grader {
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
}
