import JSONCoding
import Learning
import Platform

/// What kuchi's events make of a card's row and of its log, by Anki's conventions. It reads and writes nothing.
///
/// kuchi has no learning steps. A miss is written as Anki's first step, and a pass as a review with kuchi's interval.
struct CardRules {
  typealias Entry = ProfileLog.Entry

  private static let leastEase: Int = 1300
  private static let easeChanges: [Grade: Int] = [.again: -200, .hard: -150, .easy: 150]

  let id: CardID
  let preset: Preset
  let calendar: ProfileCalendar
  let usesFSRS: Bool

  private var model: MemoryModel { preset.deck.model }

  /// `earlier` are the events in force before it. `position` gives a place among the new cards.
  func apply(_ event: Event, after earlier: [Event], to card: inout ProfileCard, position: () throws -> Int) rethrows
    -> Entry
  {
    var entry = Entry(time: event.time, row: AnkiRow(type: 4, interval: 0, factor: 0), lastInterval: card.interval)
    switch event.kind {
    case .review(let answer, let due, _, _):
      return apply(
        answer, at: event.time, due: due ?? answer.day, after: CardHistory(earlier).schedule(using: model), to: &card)
    case .dueDay(let day?, _, _):
      let days = card.stage == .review ? card.interval : day - calendar.day(at: event.time)
      makeReview(&card, interval: days, due: day)
    default: try makeNew(&card, position: position)
    }
    entry.row = marker(of: card)
    return entry
  }

  /// The log's row for a card that has been put into this state by hand.
  func marker(of card: ProfileCard) -> AnkiRow {
    guard card.stage != .new else { return AnkiRow(type: 4, interval: 0, factor: 0) }
    // A factor of 0 would make it a reset.
    return AnkiRow(
      type: 4, interval: card.interval, factor: factor(of: card) == 0 ? preset.initialEase : factor(of: card))
  }

  /// Gives a card the state that a whole history leads to. `reschedules` chooses the last interval afresh, for an
  /// answer that was given in ignorance of another.
  func rebuild(_ card: inout ProfileCard, from events: [Event], reschedules: Bool, position: () throws -> Int) rethrows
  {
    let schedule = CardHistory(events).schedule(using: model)
    let last = events.lastIndex { event in
      switch event.kind {
      case .review, .reset: true
      case .dueDay(_, _, let standing): !event.isImported || standing != nil
      default: false
      }
    }
    switch last.map({ events[$0].kind }) {
    case .review(let answer, let due, let row, _):
      let before = CardHistory(Array(events.prefix(last ?? 0))).schedule(using: model)
      var days = (due ?? answer.day) - answer.day
      if days > 0, reschedules, answer.grade.isRemembered {
        let chooser = DayChooser(
          today: answer.day, load: DayLoad(through: answer.day), daysOff: nil, seed: DayChooser.seed(for: id, before))
        days =
          Scheduler(model: model, retention: preset.deck.retention, longest: preset.deck.longestInterval)
          .outcomes(of: before, on: answer.day, choosing: chooser)[answer.grade]?.days ?? days
      }
      if days > 0, answer.grade.isRemembered {
        makeReview(&card, interval: days, due: answer.day + days)
      } else {
        let isRelearning = schedule.tally.hasGraduated
        let wait = row.flatMap { $0.interval < 0 ? -$0.interval : nil } ?? preset.steps(isRelearning: isRelearning)[0]
        makeLearning(
          &card, isRelearning: isRelearning, until: events[last ?? 0].time / 1000 + wait, on: answer.day,
          memory: schedule.memory)
      }
    case .dueDay(let day?, _, let standing):
      makeReview(&card, interval: standing?.interval ?? schedule.tally.interval, due: day)
    default: return try makeNew(&card, position: position)
    }
    remember(schedule.memory, in: &card)
  }

  private func apply(_ answer: Answer, at time: Int, due: Day, after schedule: Schedule, to card: inout ProfileCard)
    -> Entry
  {
    let before = card
    let elapsed = schedule.lastDay.map { max(0, answer.day - $0) } ?? 0
    let memory = model.next(
      before.stage == .new ? nil : before.memory ?? schedule.memory, grade: answer.grade, after: elapsed)
    let isRelearning = [.review, .relearning].contains(before.stage)
    if before.stage == .review {
      card.ease = max(Self.leastEase, card.ease + Self.easeChanges[answer.grade, default: 0])
      if answer.grade == .again { card.lapses += 1 }
    }
    var logged = (due - answer.day).clamped(to: 1...preset.deck.longestInterval)
    if answer.grade.isRemembered {
      if !isRelearning { (card.ease, card.lapses) = (preset.initialEase, 0) }
      makeReview(&card, interval: logged, due: answer.day + logged)
    } else {
      let wait = preset.steps(isRelearning: isRelearning)[0]
      makeLearning(&card, isRelearning: isRelearning, until: time / 1000 + wait, on: answer.day, memory: memory)
      logged = card.due > ProfileCalendar.latestDueDay ? -wait : card.due - calendar.number(of: answer.day)
    }
    remember(memory, in: &card)
    let isEarly = before.homeDeck != 0 && before.stage == .review && calendar.day(due: before.realDue) > answer.day
    let type = [.review: isEarly ? 3 : 1, .relearning: 2][before.stage] ?? 0
    return Entry(
      time: time, rating: answer.grade.rawValue, row: AnkiRow(type: type, interval: logged, factor: factor(of: card)),
      lastInterval: lastInterval(of: before), duration: answer.duration.clamped(to: 0...preset.longestAnswer))
  }

  private func lastInterval(of card: ProfileCard) -> Int {
    guard card.stage == .learning || card.stage == .relearning else { return card.stage == .new ? 0 : card.interval }
    let steps = preset.steps(isRelearning: card.stage == .relearning)
    let current = steps[(steps.count - card.stepsLeft % 1000).clamped(to: 0...steps.count - 1)]
    return current < 86400 ? -current : current / 86400
  }

  /// Under FSRS, Anki logs the difficulty in the place of the ease.
  private func factor(of card: ProfileCard) -> Int {
    guard usesFSRS, let memory = card.memory else { return card.stage == .learning ? 0 : card.ease }
    return Int((((memory.difficulty - 1) / 9 + 0.1) * 1000).rounded())
  }

  private func remember(_ memory: Memory?, in card: inout ProfileCard) {
    func rounded(_ number: Double?, to scale: Double) -> JSON? {
      usesFSRS && memory != nil ? number.map { .real(($0 * scale).rounded() / scale) } : nil
    }
    (card["s"], card["d"]) = (
      rounded(memory.map { max($0.stability, 0.001) }, to: 10000), rounded(memory?.difficulty, to: 1000)
    )
    (card["dr"], card["decay"]) = (rounded(preset.deck.retention, to: 100), rounded(model.w[20], to: 1000))
  }

  private func keepPosition(of card: inout ProfileCard) {
    if let position = card.position { card["pos"] = .integer(max(0, position)) }
  }

  private func makeReview(_ card: inout ProfileCard, interval: Int, due: Day) {
    keepPosition(of: &card)
    card.goHome()
    (card.stage, card.due, card.interval, card.stepsLeft) = (.review, calendar.number(of: due), max(1, interval), 0)
    if card.ease < Self.leastEase { card.ease = preset.initialEase }
    card.settle()
  }

  private func makeLearning(
    _ card: inout ProfileCard, isRelearning: Bool, until second: Int, on day: Day, memory: Memory?
  ) {
    keepPosition(of: &card)
    let dueDay = calendar.day(at: second * 1000)
    (card.stage, card.due) = (
      isRelearning ? .relearning : .learning, dueDay > day ? calendar.number(of: dueDay) : second
    )
    card.homeDue = card.homeDeck == 0 ? 0 : card.due
    card.stepsLeft = preset.steps(isRelearning: isRelearning).count
    if isRelearning {
      let days = memory.map { model.interval(stability: $0.stability, retention: preset.deck.retention) } ?? 1
      card.interval = Int(days.clamped(to: 1...Double(preset.deck.longestInterval)).rounded())
      if card.ease < Self.leastEase { card.ease = preset.initialEase }
    }
    card.settle()
  }

  private func makeNew(_ card: inout ProfileCard, position: () throws -> Int) rethrows {
    card.goHome()
    card.due = try card.position ?? card["pos"]?.integer ?? position()
    (card.stage, card.interval, card.ease, card.stepsLeft) = (.new, 0, 0, 0)
    (card["pos"], card["lrt"]) = (nil, nil)
    remember(nil, in: &card)
    card.settle()
  }
}
