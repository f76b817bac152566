import Platform

package enum QuizMode: String, CaseIterable, Sendable { case choice, typed, match }

/// A run of questions from one deck, favouring weak cards. It knows the score, and never touches the schedule.
package struct Quiz {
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
    pool: [FlashCard], length: Int, weakness: (FlashCard) -> Double, random: SeededRandom,
    sameQuestions: ([FlashCard]) throws -> [FlashCard]
  ) rethrows {
    var random = random
    // A weighted draw without replacement: each card's wait is exponential, and shorter the weaker the card.
    let waits = pool.filter { $0.challenge.choiceText != nil }.map {
      (card: $0, wait: -log(1 - random.fraction()) / exp(4 * weakness($0)))
    }
    let chosen = waits.sorted { $0.wait < $1.wait }.prefix(length).map(\.card).shuffled(using: &random)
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
  /// Good enough for congratulations.
  package var isPassed: Bool { score * 2 >= questions.count }

  /// The right answer to the current question and up to three wrong ones, shuffled.
  package mutating func drawChoices() -> [String] {
    guard let current, let right = current.card.challenge.choiceText else { return [] }
    let wrong = distractors.pick(for: current.card, alternatives: current.alternatives, using: &random)
    return ([right] + wrong.filter { $0 != right }).shuffled(using: &random)
  }

  /// A board of the next few questions; nil when there are none left.
  package mutating func drawBoard(pairs: Int) -> MatchBoard? {
    let next = Array(questions.dropFirst(results.count).prefix(pairs))
    return next.isEmpty ? nil : MatchBoard(next, using: &random)
  }

  package mutating func finish(_ card: FlashCard, isRight: Bool) { results.append((card, isRight)) }
}

/// Questions on one side and their answers, shuffled, on the other.
package struct MatchBoard {
  package let questions: [Quiz.Question]
  package let answers: [String]
  package private(set) var matchedQuestions: Set<Int> = []
  package private(set) var matchedAnswers: Set<Int> = []
  /// The questions that were paired wrongly at least once.
  package private(set) var fumbled: Set<Int> = []

  init(_ questions: [Quiz.Question], using random: inout SeededRandom) {
    self.questions = questions
    answers = questions.compactMap(\.card.challenge.choiceText).shuffled(using: &random)
  }

  /// Tries a pair. An answer that shares a meaning, or that belongs to a card with the same question, is right.
  package mutating func pair(question: Int, answer: Int) -> Bool {
    guard !matchedQuestions.contains(question), !matchedAnswers.contains(answer) else { return false }
    let valid = [questions[question].card.challenge] + questions[question].alternatives
    let meanings = Meanings.keys(of: answers[answer])
    guard valid.contains(where: { !meanings.isDisjoint(with: Meanings.keys(of: $0.choiceText ?? "")) }) else {
      fumbled.insert(question)
      return false
    }
    matchedQuestions.insert(question)
    matchedAnswers.insert(answer)
    return true
  }

  /// Whether no pair is left to make. Tiles can be left over, if an answer that suited two questions went to the other.
  package var isFinished: Bool {
    questions.indices.allSatisfy { question in
      answers.indices.allSatisfy { answer in
        var trial = self
        return !trial.pair(question: question, answer: answer)
      }
    }
  }
}
