/// What a row of Anki's log holds besides the answer.
package struct AnkiRow: Equatable, Sendable {
  /// 0 learning, 1 review, 2 relearning, 3 early, 4 set by hand, 5 rescheduled.
  package var type: Int
  /// The interval: days if positive, seconds if negative.
  package var interval: Int
  /// Ease × 1000, or from 100 to 1100 for an FSRS difficulty.
  package var factor: Int

  /// Whether the row is an answer to a card that had been learnt, given on time or early.
  var isReviewOfLearnt: Bool { type == 1 || type == 3 }

  package init(type: Int, interval: Int, factor: Int) {
    self.type = type
    self.interval = interval
    self.factor = factor
  }

  package var isPreview: Bool { type == 3 && factor == 0 }
  package var isReset: Bool { type == 4 && factor == 0 }
}
