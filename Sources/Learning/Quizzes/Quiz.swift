import Content
import Platform

/// How a quiz takes its answers.
package enum QuizMode: String, CaseIterable, Sendable { case choice, typed, match, written }

/// A run of questions from one deck, favouring weak cards. It keeps the score, and never touches the schedule.
package struct Quiz {
  /// A card as it is asked in a quiz.
  package struct Question {
    package let card: FlashCard
    /// The other cards that ask the same, whose answers are right too.
    let alternatives: [Challenge]

    package var judge: AnswerJudge { AnswerJudge(card.challenge, alternatives: alternatives) }
  }

  /// How many cards to draw questions and wrong choices from, besides the questions themselves.
  package static let poolSize: Int = 300

  package let questions: [Question]
  private let distractors: Distractors
  private var random: SeededRandom
  package private(set) var results: [(card: FlashCard, isRight: Bool)] = []

  /// `sameQuestions` looks through the whole deck for cards that ask the same as the chosen ones.
  package init(
    pool: [FlashCard], length: Int, isAsked: (FlashCard) -> Bool = { _ in true }, weakness: (FlashCard) -> Double,
    random: SeededRandom,
    sameQuestions: ([FlashCard]) throws -> [FlashCard]
  ) rethrows {
    var random = random
    let askable = pool.filter { $0.challenge.askableAnswer != nil }
    let chosen = Self.draw(length, from: askable.filter(isAsked), weakness: weakness, using: &random)
    let twins = Dictionary(grouping: try sameQuestions(chosen), by: \.challenge.questionKey)
    questions = chosen.map { card in
      let others = twins[card.challenge.questionKey, default: []].filter { $0.id != card.id }
      return Question(card: card, alternatives: others.map(\.challenge))
    }
    distractors = Distractors(pool: pool)
    self.random = random
  }

  package var current: Question? { questions[safe: results.count] }
  package var score: Int { results.count(where: \.isRight) }
  package var missed: [FlashCard] { results.filter { !$0.isRight }.map(\.card) }
  /// Whether at least half of the answers were right, which earns congratulations.
  package var isPassed: Bool { score * 2 >= questions.count }

  /// The current question's own choices, or else its answer and up to three wrong ones, shuffled.
  package mutating func drawChoices() -> [Challenge.Choice] {
    guard let current, let right = current.card.challenge.choiceText else { return [] }
    guard current.card.challenge.details.choices.count < 2 else { return current.card.challenge.details.choices }
    let wrong = distractors.pick(for: current.card, alternatives: current.alternatives, using: &random)
    return ([right] + wrong.filter { $0 != right }).shuffled(using: &random).map {
      Challenge.Choice($0, isRight: $0 == right)
    }
  }

  /// A board of the next few questions; nil when there are none left.
  package mutating func drawBoard(pairs: Int) -> MatchBoard? {
    let next = Array(questions.dropFirst(results.count).prefix(pairs))
    return next.isEmpty ? nil : MatchBoard(next, using: &random)
  }

  package mutating func finish(_ card: FlashCard, isRight: Bool) { results.append((card, isRight)) }

  /// A weighted draw without replacement: each card's wait is exponential, and shorter the weaker the card.
  private static func draw(
    _ count: Int, from cards: [FlashCard], weakness: (FlashCard) -> Double, using random: inout SeededRandom
  ) -> [FlashCard] {
    let waits = cards.map { card in
      let rate = exp(4 * weakness(card))
      return (card: card, wait: -log(1 - random.fraction()) / rate)
    }
    let soonest = waits.sorted { $0.wait < $1.wait }.prefix(count)
    return soonest.map(\.card).shuffled(using: &random)
  }
}
