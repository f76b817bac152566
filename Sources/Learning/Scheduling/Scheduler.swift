import Platform

/// The rules that say what each grade makes of a card, which are Anki's. It reads and writes nothing.
package struct Scheduler: Sendable {
  /// As much of a card as its next interval depends on.
  package struct Card {
    package var state: CardState
    package var memory: Memory?
    /// The days since the card's last answer.
    package var elapsed: Int
    package var interval: Int
    /// How many days overdue the card is, for SM-2. Negative for a card that is asked early.
    package var daysLate: Int = 0
    package var ease: Float = 2.5

    package init(state: CardState, memory: Memory?, elapsed: Int, interval: Int) {
      (self.state, self.memory, self.elapsed, self.interval) = (state, memory, elapsed, interval)
    }
  }

  /// What becomes of a card to which no step applies, and which FSRS gives less than a day.
  package enum ShortWaits: Sendable {
    /// A miss leaves the card due, and a pass gives a day.
    case missesStayDue
    case never
    /// The card waits for as long as FSRS says: only if it has no steps at all, or also after its last step.
    case withoutSteps, afterSteps
  }

  package static let longestInterval: Int = 36500

  package var model: MemoryModel
  package var retention: Double
  package var longest: Int
  package var steps: Steps?
  package var relearningSteps: Steps?
  package var shortWaits: ShortWaits = .missesStayDue
  /// The SM-2 rules, which replace FSRS in a collection that has FSRS turned off.
  package var easeRules: EaseRules?

  package init(
    model: MemoryModel, retention: Double, longest: Int = longestInterval, steps: Steps? = nil,
    relearningSteps: Steps? = nil
  ) {
    (self.model, self.retention, self.longest) = (model, retention, longest)
    (self.steps, self.relearningSteps) = (steps, relearningSteps)
  }

  package init(model: MemoryModel, settings: Settings) {
    self.init(
      model: model, retention: settings.retention, steps: settings.steps, relearningSteps: settings.relearningSteps)
  }

  /// Returns what each grade makes of a card. `secondsLeft` is the time until the day turns. Without a `chooser`, an
  /// interval is only rounded.
  package func outcomes(of card: Card, secondsLeft: Int, choosing chooser: (any IntervalChooser)?) -> [Grade: Outcome] {
    let fuzz = Fuzz(longest: longest, chooser: chooser)
    let passes = card.state == .review ? passingIntervals(of: card, fuzz: fuzz) : [:]
    var outcomes: [Grade: Outcome] = [:]
    for grade in Grade.allCases {
      var outcome = passes[grade].map(Outcome.init) ?? stepOutcome(card, grade: grade, fuzz: fuzz)
      outcome.memory = memory(of: card, after: grade)
      if outcome.state != .review, outcome.seconds >= secondsLeft {
        (outcome.days, outcome.seconds) = (Steps.days(for: outcome.seconds, secondsLeft: secondsLeft), 0)
      }
      outcomes[grade] = outcome
    }
    return outcomes
  }

  /// Returns what each grade makes of a card that is scheduled from its history. Its reviews are kept out of any break.
  package func outcomes(of schedule: Schedule, on today: Day, secondsLeft: Int = 86400, choosing chooser: DayChooser?)
    -> [Grade: Outcome]
  {
    let card = Card(
      state: schedule.state, memory: schedule.memory, elapsed: schedule.lastDay.map { max(0, today - $0) } ?? 0,
      interval: max(0, schedule.interval))
    var outcomes = outcomes(of: card, secondsLeft: secondsLeft, choosing: chooser)
    for grade in Grade.allCases {
      guard let choice = outcomes[grade]?.choice,
        let day = chooser?.dayAvoidingBreak(
          meeting: today + choice.range.lowerBound...today + choice.range.upperBound, ideal: choice.ideal, since: today,
          within: today + 1...today + longest)
      else { continue }
      outcomes[grade]?.days = day - today
    }
    // The load, or a break, may have sent the grades out of their order.
    guard let good = outcomes[.good], good.state == .review, let hard = outcomes[.hard], let easy = outcomes[.easy]
    else { return outcomes }
    if hard.state == .review { outcomes[.hard]?.days = min(hard.days, good.days) }
    outcomes[.easy]?.days = max(easy.days, good.days)
    return outcomes
  }

  private func memory(of card: Card, after grade: Grade) -> Memory? {
    easeRules == nil ? model.next(card.state == .new ? nil : card.memory, grade: grade, after: card.elapsed) : nil
  }

  /// The days that FSRS gives, before any rounding.
  private func ideal(for card: Card, after grade: Grade) -> Double {
    let days = memory(of: card, after: grade).map { model.interval(stability: $0.stability, retention: retention) }
    return min(days ?? 1, 1e9)
  }

  /// Returns the intervals that Hard, Good and Easy give a review card. Each grade gives more than the one below it.
  private func passingIntervals(of card: Card, fuzz: Fuzz) -> [Grade: IntervalChoice] {
    if let easeRules { return easeRules.passingIntervals(of: card, fuzz: fuzz) }
    var (intervals, least): ([Grade: IntervalChoice], Int) = ([:], 1)
    for grade in [Grade.hard, .good, .easy] {
      let ideal = ideal(for: card, after: grade)
      // A card that is remembered does not come back sooner than last time merely through fuzz.
      if Int(ideal.rounded()) > card.interval {
        least = max(least, card.interval + 1)
      } else if card.interval <= Fuzz.range(around: ideal, least: 1, most: longest).upperBound {
        least = max(least, card.interval)
      }
      let choice = fuzz.choose(near: ideal, least: least)
      (intervals[grade], least) = (choice, choice.days + 1)
    }
    return intervals
  }

  /// Returns the outcome for a card that is new or in its steps, or for a review that is missed.
  private func stepOutcome(_ card: Card, grade: Grade, fuzz: Fuzz) -> Outcome {
    let (current, isRelearning): (Int, Bool) =
      switch card.state {
      case .new: (0, false)
      case .learning(let step): (step, false)
      case .review: (0, true)
      case .relearning(let step): (step, true)
      }
    let own = isRelearning ? relearningSteps : steps
    func waiting(at step: Int, seconds: Int, interval: Int) -> Outcome {
      var outcome = Outcome(state: isRelearning ? .relearning(step: step) : .learning(step: step), seconds: seconds)
      outcome.interval = isRelearning ? interval : card.interval
      return outcome
    }
    if let (step, seconds) = own?.next(after: current, grade: grade) {
      let isLapse = isRelearning && grade == .again
      return waiting(at: step, seconds: seconds, interval: isLapse ? lapse(of: card, fuzz: fuzz).days : card.interval)
    }
    if grade == .again, shortWaits == .missesStayDue { return waiting(at: 0, seconds: 0, interval: card.interval) }
    if let easeRules {
      return Outcome(card.state == .review ? lapse(of: card, fuzz: fuzz) : easeRules.graduation(of: card, grade, fuzz))
    }
    let ideal = ideal(for: card, after: grade)
    if grade != .easy, ideal < 0.5, shortWaits == .afterSteps || (shortWaits == .withoutSteps && own == nil) {
      return waiting(at: grade == .again ? 0 : current, seconds: Int(Float(ideal) * 86400), interval: 1)
    }
    guard card.state != .review else { return Outcome(lapse(of: card, fuzz: fuzz)) }
    let least = grade == .easy ? fuzz.choose(near: self.ideal(for: card, after: .good), least: 1).days + 1 : 1
    return Outcome(fuzz.choose(near: max(1, ideal.rounded()), least: least))
  }

  /// Returns the interval that a miss leaves a learnt card with. Under FSRS it has no fuzz, and no upper limit.
  private func lapse(of card: Card, fuzz: Fuzz) -> IntervalChoice {
    easeRules?.lapse(of: card, fuzz: fuzz)
      ?? IntervalChoice(exactly: max(1, Int(ideal(for: card, after: .again).rounded())))
  }
}
