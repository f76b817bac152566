/// Questions on one side and their answers, shuffled, on the other.
package struct MatchBoard {
  package let questions: [Quiz.Question]
  package let answers: [String]
  package private(set) var matchedQuestions: Set<Int> = []
  package private(set) var matchedAnswers: Set<Int> = []
  /// The questions that were paired wrongly at least once.
  package private(set) var missedQuestions: Set<Int> = []

  init(_ questions: [Quiz.Question], using random: inout SeededRandom) {
    self.questions = questions
    answers = questions.compactMap(\.card.challenge.choiceText).shuffled(using: &random)
  }

  /// Whether no pair is left to make. Tiles can be left over, if an answer that suited two questions went to the other.
  package var isFinished: Bool {
    !questions.indices.contains { question in
      answers.indices.contains { answer in
        areUnmatched(question: question, answer: answer) && suits(question: question, answer: answer)
      }
    }
  }

  /// Tries a pair, and says whether it was right.
  package mutating func pair(question: Int, answer: Int) -> Bool {
    guard areUnmatched(question: question, answer: answer) else { return false }
    guard suits(question: question, answer: answer) else {
      missedQuestions.insert(question)
      return false
    }
    matchedQuestions.insert(question)
    matchedAnswers.insert(answer)
    return true
  }

  private func areUnmatched(question: Int, answer: Int) -> Bool {
    !matchedQuestions.contains(question) && !matchedAnswers.contains(answer)
  }

  /// Whether an answer is right for a question: it shares a meaning with the answer of that card, or of another card
  /// that asks the same.
  private func suits(question: Int, answer: Int) -> Bool {
    let valid = [questions[question].card.challenge] + questions[question].alternatives
    let meanings = Meanings.keys(of: answers[answer])
    return valid.contains { !meanings.isDisjoint(with: Meanings.keys(of: $0.choiceText ?? "")) }
  }
}
