import JSONCoding
import Learning
import Platform

/// What an answer, a reset or a date makes of a card's row and of its log, as in Anki. It writes nothing.
struct CardRules {
  typealias Entry = ProfileLog.Entry

  /// The days that an answer was given when it was made, which it keeps if it can.
  enum PromisedInterval {
    /// The days are kept if they lie in the range of fuzz. For a relearning card, they are its interval after its
    /// steps.
    case withinFuzz(days: Int)
    /// The days are kept for any pass, which makes the card a review: other rules than the preset's scheduled the
    /// answer.
    case binding(days: Int)
  }

  /// Chooses the lowest or the highest interval of every range.
  private struct RangeEndChooser: IntervalChooser {
    let isHighest: Bool

    func interval(among range: ClosedRange<Int>, near ideal: Double, least: Int) -> Int {
      isHighest ? range.upperBound : range.lowerBound
    }
  }

  private static let leastEase: Int = 1300
  private static let easeChanges: [Grade: Int] = [.again: -200, .hard: -150, .easy: 150]

  let preset: Preset
  let calendar: ProfileCalendar

  /// Returns what each grade would make of a card. `earlier` is the card's log so far.
  func outcomes(of card: ProfileCard, after earlier: [Entry], at time: Int, on day: Day, choosing: any IntervalChooser)
    -> [Grade: Outcome]
  {
    let (data, lastAnswer) = (card.values, earlier.last(where: \.isAnswer)?.time)
    let lastTime = data.lastAnswer ?? lastAnswer.map { $0 / 1000 }
    var facts = Scheduler.Card(
      state: state(of: card), memory: preset.usesFSRS ? data.memory ?? memory(of: card, from: earlier) : nil,
      elapsed: lastTime.map { calendar.daysElapsed(since: $0, on: day) } ?? 0, interval: max(0, card.interval))
    (facts.daysLate, facts.ease) = (daysLate(of: card, on: day), Float(card.ease) / 1000)
    var outcomes = preset.scheduler.outcomes(of: facts, secondsLeft: calendar.secondsLeft(at: time), choosing: choosing)
    for grade in Grade.allCases {
      if let seconds = outcomes[grade]?.seconds { outcomes[grade]?.extraSeconds = card.fuzz(ofWait: seconds) }
    }
    if card.stage == .review, preset.makesLeech(lapses: card.lapses + 1) {
      outcomes[.again]?.leech = preset.suspendsLeeches ? .suspended : .tagged
    }
    return outcomes
  }

  /// Returns a grade's outcome in a filtered deck whose answers do not count. With no wait, the card returns to its
  /// home deck.
  static func previewOutcome(of card: ProfileCard, grade: Grade, waits: [Grade: Int]) -> Outcome {
    var outcome = Outcome(state: .learning(step: 0), seconds: waits[grade] ?? 0)
    (outcome.isPreview, outcome.extraSeconds) = (true, card.fuzz(ofWait: outcome.seconds))
    return outcome
  }

  /// Applies an answer to a card, including its `reps`. Returns the row for the log, and whether the answer makes a
  /// leech.
  func answer(
    _ card: inout ProfileCard, with answer: Answer, at time: Int, after earlier: [Entry],
    keeping promise: PromisedInterval, loadOf collection: OpenCollection?
  ) -> (entry: Entry, isLeech: Bool) {
    let (before, grade) = (card, answer.grade)
    func outcome(by chooser: any IntervalChooser) -> Outcome {
      outcomes(of: before, after: earlier, at: time, on: answer.day, choosing: chooser)[grade]
        ?? Outcome(state: .review)
    }
    // Try without load balancing first, since the load is costly to count and seldom needed.
    var next = outcome(by: RangeEndChooser(isHighest: false))
    switch promise {
    case .binding(let days) where days > 0 && grade.isRemembered:
      (next.state, next.days, next.interval) = (.review, days, days)
    case .withinFuzz(let days)
    where days > 0 && days >= next.interval && days <= outcome(by: RangeEndChooser(isHighest: true)).interval:
      next.interval = days
      if next.state == .review { next.days = days }
    default: next = outcome(by: LoadBalancer(card: before, preset: preset, today: answer.day, collection: collection))
    }
    apply(next, grade: grade, at: time, on: answer.day, to: &card)
    let isEarly = before.stage == .review && daysLate(of: before, on: answer.day) < 0
    let row = AnkiRow(
      type: [.review: isEarly ? 3 : 1, .relearning: 2][before.stage] ?? 0,
      interval: next.days > 0 || next.state == .review ? next.days : -next.seconds,
      factor: next.memory.map { Int(Self.factor(of: $0).rounded()) } ?? (card.stage == .learning ? 0 : card.ease))
    let entry = Entry(
      time: time, rating: grade.rawValue, row: row, lastInterval: lastInterval(of: before, at: time),
      duration: answer.duration.clamped(to: 0...preset.longestAnswer))
    return (entry, next.leech != nil)
  }

  /// Applies an answer in a filtered deck whose answers do not count, and returns the row for the log. `waits` are nil
  /// if the card has left that deck meanwhile, and then the answer is only logged.
  func preview(
    _ card: inout ProfileCard, grade: Grade, duration: Int, at time: Int, after earlier: [Entry], waits: [Grade: Int]?
  ) -> Entry {
    if preset.usesFSRS, waits != nil { set(card.values.memory ?? memory(of: card, from: earlier), on: &card) }
    let outcome = Self.previewOutcome(of: card, grade: grade, waits: waits ?? [:])
    if outcome.seconds > 0 {
      card.due = time / 1000 + outcome.seconds + outcome.extraSeconds
      if !card.isSuspended { card.queue = .preview }
    } else if waits != nil {
      card.leaveFilteredDeck()
    }
    return Entry(
      time: time, rating: grade.rawValue, row: AnkiRow(type: 3, interval: logged(outcome.seconds, at: time), factor: 0),
      lastInterval: logged(waits?[.again] ?? 0, at: time), duration: duration.clamped(to: 0...preset.longestAnswer))
  }

  /// Gives a card a due day, as Anki's Set Due Date does.
  func setDue(_ card: inout ProfileCard, to due: Day, on today: Day) {
    let (days, data) = (max(0, due - today), card.values)
    if !preset.usesFSRS {
      card.interval = max(1, card.hasGraduated ? card.interval : days)
    } else if card.queue == .new || card.interval == 0 {
      card.interval = 0
    } else if let last = data.lastAnswer {
      card.interval = calendar.daysElapsed(since: last, on: today) + days
    } else {
      card.interval = max(0, card.interval + (due - calendar.day(due: card.realDue)))
    }
    if let position = card.position { card.set(["pos": .integer(max(0, position))]) }
    card.leaveFilteredDeck()
    (card.stage, card.due) = (.review, calendar.number(of: due))
    if card.ease == 0 { card.ease = preset.initialEase }
    card.returnToOwnQueue()
  }

  /// Makes a card new, as Anki's Reset does. `position` gives a place among the new cards to a card that never had one.
  func makeNew(_ card: inout ProfileCard, position: () throws -> Int) rethrows {
    card.leaveFilteredDeck()
    card.due = try card.position ?? card.values.position ?? position()
    (card.stage, card.interval, card.ease) = (.new, 0, 0)
    card.set(["pos": nil, "s": nil, "d": nil])
    card.returnToOwnQueue()
  }

  /// The log's row for a card that has been put into this state by hand.
  func manualRow(of card: ProfileCard) -> AnkiRow {
    guard card.stage != .new else { return AnkiRow(type: 4, interval: 0, factor: 0) }
    // A factor of 0 would make it a reset.
    let factor = card.values.memory.map { Int(Self.factor(of: $0)) } ?? (card.ease > 0 ? card.ease : preset.initialEase)
    return AnkiRow(type: 4, interval: card.interval, factor: factor)
  }

  /// Returns a card's state. Anki stores the number of steps left, from which this finds the current step.
  func state(of card: ProfileCard) -> CardState {
    let count = preset.waits(isRelearning: card.stage == .relearning).count
    let step = (count - card.stepsLeft % 1000).clamped(to: 0...max(0, count - 1))
    return switch card.stage {
    case .new: .new
    case .learning: .learning(step: step)
    case .review: .review
    case .relearning: .relearning(step: step)
    }
  }

  private func apply(_ outcome: Outcome, grade: Grade, at time: Int, on day: Day, to card: inout ProfileCard) {
    let before = card
    set(outcome.memory, on: &card)
    card.set([
      "pos": (before.position.map { max(0, $0) } ?? before.values.position).map(JSON.integer),
      "dr": Self.rounded(preset.usesFSRS ? preset.scheduler.retention : nil, to: 100),
      "lrt": .integer(time / 1000),
    ])
    card.answers += 1
    if before.stage == .review {
      card.ease += Self.easeChanges[grade, default: 0]
      if grade == .again || grade == .hard { card.ease = max(Self.leastEase, card.ease) }
      if grade == .again { card.lapses += 1 }
    }
    card.interval = outcome.interval
    let dueDay = calendar.number(of: day + outcome.days)
    switch outcome.state {
    case .new, .review:
      if !before.hasGraduated { (card.ease, card.lapses) = (preset.initialEase, 0) }
      card.leaveFilteredDeck()
      (card.stage, card.due, card.stepsLeft) = (.review, dueDay, 0)
    case .learning(let step), .relearning(let step):
      card.stage = before.hasGraduated ? .relearning : .learning
      card.stepsLeft = stepsLeft(of: before, reaching: step, by: grade)
      card.due = outcome.days > 0 ? dueDay : time / 1000 + outcome.seconds + outcome.extraSeconds
      if card.homeDeck != 0 { card.homeDue = card.due }
    }
    card.returnToOwnQueue()
  }

  private func set(_ memory: Memory?, on card: inout ProfileCard) {
    card.set([
      "s": Self.rounded(memory?.stability, to: 10000), "d": Self.rounded(memory?.difficulty, to: 1000),
      "decay": Self.rounded(preset.usesFSRS ? preset.scheduler.model.w[20] : card.values.decay, to: 1000),
    ])
  }

  private static func rounded(_ number: Double?, to scale: Double) -> JSON? {
    number.map { .real(($0 * scale).rounded() / scale) }
  }

  /// Returns Anki's `left` after an answer. Past its last step, a card that FSRS keeps waiting has none left if it is
  /// relearning, and otherwise as many as before.
  private func stepsLeft(of card: ProfileCard, reaching step: Int, by grade: Grade) -> Int {
    let count = preset.waits(isRelearning: card.hasGraduated).count
    guard grade != .again, card.stage != .new else { return count - step }
    guard grade == .good else { return card.stepsLeft }
    let isPastLast = [.learning(step: step), .relearning(step: step)].contains(state(of: card))
    return !isPastLast ? count - step : card.hasGraduated ? 0 : card.stepsLeft
  }

  /// Returns the days by which a card is overdue, negative if it is early. Outside a filtered deck, no card counts as
  /// early.
  private func daysLate(of card: ProfileCard, on day: Day) -> Int {
    let late = day - calendar.day(due: card.realDue)
    return max(late, card.homeDeck == 0 ? 0 : -max(0, card.interval))
  }

  private func lastInterval(of card: ProfileCard, at time: Int) -> Int {
    switch state(of: card) {
    case .new: 0
    case .review: card.interval
    case .learning(let step), .relearning(let step):
      logged(preset.waits(isRelearning: card.hasGraduated)[safe: step] ?? 0, at: time)
    }
  }

  /// A wait as the log has it: negative seconds, or days if it reaches past the end of the day.
  private func logged(_ seconds: Int, at time: Int) -> Int {
    let left = calendar.secondsLeft(at: time)
    return seconds < left ? -seconds : Steps.days(for: seconds, secondsLeft: left)
  }

  /// Returns a difficulty as the log's `factor`. Under FSRS, Anki logs that in the place of the ease.
  private static func factor(of memory: Memory) -> Float { ((Float(memory.difficulty) - 1) / 9 + 0.1) * 1000 }

  /// Estimates the memory of a card that was last answered without FSRS: from its last run of learning answers, or else
  /// from the first logged interval in days after `ignoredBefore`, or else from the card's own interval.
  private func memory(of card: ProfileCard, from log: [Entry]) -> Memory? {
    guard card.stage != .new else { return nil }
    let (model, retention) = (preset.scheduler.model, preset.historicalRetention)
    let counted = Array(log.filter { !$0.row.isPreview }.reversed().prefix { !$0.row.isReset }.reversed())
    func isLearning(_ entry: Entry) -> Bool { entry.isAnswer && entry.row.type == 0 }
    let runStart = counted.lastIndex(where: isLearning).map { last in
      counted[..<last].lastIndex { !isLearning($0) }.map { $0 + 1 } ?? 0
    }
    let whole = runStart.flatMap { counted[$0].time >= preset.ignoredBefore || $0 == counted.count - 1 ? $0 : nil }
    let start =
      whole
      ?? counted[max(0, (runStart ?? 0) - 1)...].firstIndex {
        $0.isAnswer && $0.time > preset.ignoredBefore && ($0.row.interval >= 1 || $0.row.interval <= -86400)
      }
    guard let start else {
      let own = AnkiRow(type: 1, interval: card.interval, factor: card.ease)
      return card.interval > 0 ? model.memory(seededBy: own, retention: retention) : nil
    }
    let answers = counted[start...].compactMap { $0.answer(in: calendar) }
    return model.replay(answers, seed: whole == nil ? counted[start].row : nil, seedRetention: retention)
  }
}
