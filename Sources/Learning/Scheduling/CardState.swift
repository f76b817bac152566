/// How far a card has got, as in Anki. Steps count from 0.
package enum CardState: Equatable, Sendable {
  case new
  case learning(step: Int)
  case review
  case relearning(step: Int)
}

/// A card's place in its steps, as an answer leaves it.
package struct StepWait: Equatable, Sendable {
  package var step: Int
  /// The wait in seconds from the answer. 0 for a wait that reaches into another day, and so ends when the due day
  /// begins.
  package var seconds: Int

  package init(step: Int, seconds: Int) { (self.step, self.seconds) = (step, seconds) }
}

/// What one grade would make of a card. With no wait of either kind, the card is still due.
package struct Outcome: Equatable, Sendable {
  /// What a linked deck's preset does with a card that has been forgotten too often.
  package enum Leech: Sendable { case tagged, suspended }

  package var state: CardState
  package var days: Int = 0
  /// The seconds of a wait that ends on the same day. `extraSeconds` is what Anki's fuzz adds to it.
  package var seconds: Int = 0
  package var extraSeconds: Int = 0
  /// The interval that Anki keeps for the card, which in its steps is not its wait.
  package var interval: Int = 0
  /// The card's memory after the answer; nil under SM-2.
  package var memory: Memory?
  package var leech: Leech?
  /// Whether the card is in a filtered deck whose answers leave its schedule alone.
  package var isPreview: Bool = false
  /// How the interval was chosen; nil unless the card becomes a review.
  var choice: IntervalChoice?

  package init(state: CardState, seconds: Int = 0) { (self.state, self.seconds) = (state, seconds) }

  init(_ choice: IntervalChoice) { (state, days, interval, self.choice) = (.review, choice.days, choice.days, choice) }

  package var totalSeconds: Int { days * 86400 + seconds }

  /// The card's step and its wait; nil unless the card waits in its steps.
  package var stepWait: StepWait? {
    switch state {
    case .learning(let step), .relearning(let step):
      totalSeconds > 0 ? StepWait(step: step, seconds: seconds + extraSeconds) : nil
    case .new, .review: nil
    }
  }
}
