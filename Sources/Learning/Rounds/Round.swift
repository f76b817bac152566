/// One pass through a stack of cards.
package struct Round: Equatable, Sendable {
  package enum Purpose: Equatable, Sendable {
    case review
    /// Answers are practice, and missed cards return until they are known. `knownBefore` counts the cards that were
    /// known in earlier practice.
    case cram(knownBefore: Int)
  }

  /// A card in its steps, and the millisecond at which it comes back.
  package struct Waiting: Equatable, Sendable {
    package var card: CardID
    package var end: Int

    package init(_ card: CardID, end: Int) { (self.card, self.end) = (card, end) }
  }

  /// The cards that are left, the top one first.
  package internal(set) var queue: [CardID] = []
  /// How many cards were dealt, which does not shrink as they are answered.
  package internal(set) var size: Int = 0
  package internal(set) var score: Int = 0
  package internal(set) var missed: [FlashCard] = []
  package internal(set) var purpose: Purpose = .review
  /// The cards whose steps end later today, which join the round then.
  package internal(set) var waiting: [Waiting] = []
  package internal(set) var teaching: Teaching = Teaching()

  package var isFinished: Bool { queue.isEmpty }
  package var isCram: Bool { purpose != .review }
  package var nextStepEnd: Int? { waiting.map(\.end).min() }

  /// Puts the cards whose steps have run out by `time` on top, and returns them.
  mutating func requeue(waitingUntil time: Int) -> [Waiting] {
    let ready = waiting.filter { $0.end <= time }.sorted { $0.end < $1.end }
    waiting.removeAll { $0.end <= time }
    queue.insert(contentsOf: ready.map(\.card), at: 0)
    size += ready.count
    return ready
  }
}

/// What a learner can do to a round. The mouse and the keys both come down to these.
package enum LearningAction: Equatable, Sendable {
  case grade(Grade)
  /// Puts the card at the bottom of the stack, ungraded.
  case later
  case setAside
  /// Hides the card until tomorrow.
  case bury
  case undo
  /// Switches between question-first and answer-first.
  case turn
  case nextRound
  case moreNewCards
  /// Asks the card whose step ends next, without waiting for that.
  case skipWait
  case cram
  /// A cram of the cards that the round missed.
  case cramMissed
  /// Moves to the next card of a lesson.
  case goOn
  /// A lesson on the cards that the round has missed, or else on the top one.
  case teach
}
