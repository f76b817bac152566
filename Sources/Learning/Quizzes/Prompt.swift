import Content

/// The kind of question that a card is asked as. Learn and Challenge both show one through its presenter.
package enum Prompt: Sendable {
  /// The card lies open, and nothing is asked.
  case lesson
  /// The learner thinks of the answer, and grades themselves.
  case reveal
  case typed
  case choice
  /// The learner writes the word, stroke by stroke.
  case written
  /// A lesson on a card that is written: its strokes are drawn, and then traced.
  case traced

  /// The longest answer that is typed, in characters. A longer one is graded by the learner, or chosen.
  private static let longestTyped: Int = 120

  /// Picks the prompt for a card in Learn.
  package init(for challenge: Challenge, under settings: Settings, isTaught: Bool = false) {
    guard !isTaught else {
      self = challenge.isWritten ? .traced : .lesson
      return
    }
    self = Self.own(to: challenge, isTyped: settings.ask == .typed || challenge.details.isTyped) ?? .reveal
  }

  /// Picks the prompt for a card in a quiz, where learners never grade themselves.
  package init(for challenge: Challenge, in mode: QuizMode) {
    self = Self.own(to: challenge, isTyped: mode == .typed) ?? .choice
  }

  private static func own(to challenge: Challenge, isTyped: Bool) -> Prompt? {
    if challenge.isWritten { return .written }
    if challenge.hasDetails, challenge.details.choices.count > 1 { return .choice }
    return isTyped && challenge.canBeTyped && challenge.expected.text.count <= longestTyped ? .typed : nil
  }
}
