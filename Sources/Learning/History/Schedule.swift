/// Where a card stands, as its history gives it.
package struct Schedule: Equatable, Sendable {
  /// The day on which the card is due; nil for a new card.
  package var due: Day?
  /// The day on which the card was due before it was moved because of days off.
  package var movedFrom: Day?
  /// The learning step that the card waits in, if any. `stepEnd` is the millisecond at which the wait ends, or 0 for
  /// the start of the due day.
  package var step: Int?
  package var stepEnd: Int = 0
  package var memory: Memory?
  /// The days of the first and last reviews since any reset.
  package var firstDay: Day?
  package var lastDay: Day?
  /// How many graded answers the card has had, counting those before a reset but none that was undone.
  package var reviews: Int = 0
  package var lastWasMiss: Bool = false
  /// If the last answer was in Challenge or cram, whether it was a miss.
  package var missedPractice: Bool?
  /// How many misses the card has had in Challenge and cram, since its last review or since it was last right at once.
  package var practiceMisses: Int = 0
  package var isActive: Bool = true
  package var tally: Tally = Tally()

  package init() {}

  /// Copies whether the card is set aside, buried or flagged from its question-first card, which decides for both.
  package mutating func copySharedState(isActive: Bool, tally own: Tally) {
    (self.isActive, tally.flag, tally.buriedDay) = (isActive, own.flag, own.buriedDay)
  }

  package var isNew: Bool { due == nil }
  package var state: CardState {
    if isNew { return .new }
    if !tally.hasGraduated { return .learning(step: step ?? 0) }
    return tally.isRelearning ? .relearning(step: step ?? 0) : .review
  }
  /// The days from the card's last review to the one that was scheduled then.
  package var interval: Int { if let due = movedFrom ?? due, let lastDay { due - lastDay } else { 0 } }
  /// Whether the card has been remembered, in kuchi or in an Anki that kept no log of that.
  package var isLearned: Bool { tally.isLearned || (reviews == 0 && memory != nil) }
  /// Whether the card has never been answered, not even in practice.
  package var isUnseen: Bool { lastDay == nil && missedPractice == nil }

  /// Whether the card was right at the first try when it was last practised; nil unless its last answer was practice.
  package var knewAtOnce: Bool? { missedPractice.map { !$0 && practiceMisses == 0 } }

  /// Returns the chance of remembering the card today, or nil until it has been answered.
  package func recall(on today: Day, using model: MemoryModel) -> Double? {
    guard let memory, let lastDay else { return nil }
    return model.retrievability(after: max(0, today - lastDay), stability: memory.stability)
  }

  /// Returns how much the card needs practice: most for missed cards, then fading ones and new ones, then the rest.
  package func weakness(on today: Day, using model: MemoryModel) -> Double {
    var trouble: Double = lastWasMiss ? 1 : 0
    if let missedPractice {
      // A card that took several tries stays ahead of those that were known at once, but behind unseen ones.
      trouble = (missedPractice ? 1 : -0.5) + 0.1 * Double(min(practiceMisses, 4))
    }
    guard let memory, let lastDay else { return trouble + 0.5 }
    // Looking a week ahead tells apart cards that were all seen today.
    let recall = model.retrievability(after: max(0, today - lastDay) + 7, stability: memory.stability)
    return trouble + (1 - recall) + memory.difficulty / 40
  }

  package mutating func follow(_ standing: LinkedStanding) {
    (due, isActive, step) = (standing.due, !standing.isSuspended, nil)
    memory = standing.state == .new ? nil : standing.memory ?? memory
    tally.follow(standing)
  }

  mutating func set(due day: Day?) { (due, movedFrom, step, stepEnd) = (day, nil, nil, 0) }

  mutating func move(from old: Day, to new: Day) {
    guard due == old, state == .review else { return }
    (due, movedFrom) = (new, new == movedFrom ? nil : movedFrom ?? old)
  }

  mutating func review(_ answer: Answer, due: Day?, row: AnkiRow? = nil, wait: StepWait? = nil, at time: Int = 0) {
    tally.count(answer, days: wait == nil ? row?.interval ?? (due ?? answer.day) - answer.day : 0, row: row)
    reviews += 1
    firstDay = firstDay ?? answer.day
    lastDay = answer.day
    set(due: due ?? answer.day)
    if let wait { (step, stepEnd) = (wait.step, wait.seconds > 0 ? time + wait.seconds * 1000 : 0) }
    lastWasMiss = !answer.grade.isRemembered
    missedPractice = nil
    practiceMisses = 0
  }

  mutating func practise(_ answer: Answer) {
    if !answer.grade.isRemembered {
      practiceMisses += 1
    } else if missedPractice != true {
      practiceMisses = 0
    }
    missedPractice = !answer.grade.isRemembered
  }

  mutating func reset() {
    var fresh = Schedule()
    fresh.reviews = reviews
    fresh.isActive = isActive
    fresh.tally = tally
    fresh.tally.reset()
    self = fresh
  }
}
