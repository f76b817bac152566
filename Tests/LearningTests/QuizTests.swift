import Learning
import Platform
import Testing

@Suite struct QuizTests {
  @Test(arguments: [
    ("cat", "Cat"), ("cat", "ｃａｔ"), ("ねこ", "ﾈｺ"), ("ねこ", "ネコ"), ("ねこ", "neko"), ("ice\u{A0}cream", "ice cream"),
    ("How are you?", "how  are you"), ("to meet, to see", "see"), ("cup; glass", "glass, cup"), ("the dog", "dog"),
    ("hot (weather)", "hot"), ("しんぶん", "sinbun"), ("しんぶん", "shimbun"), ("しんぶん", "shinnbunn"),
    ("がっこう", "gakkō"), ("コーヒー", "ko-hi-"), ("コーヒー", "kōhī"), ("こんにちは", "konnichiwa"), ("nǐ hǎo", "ni3hao3"),
    ("1,000", "1000"), ("COVID-19", "covid 19"), ("ما هذا؟", "ما هذا"), ("eye(s)", "eye"),
  ]) func correct(answer: String, typed: String) {
    #expect(AnswerJudge(Challenge("?", answer)).verdict(on: typed) == .correct)
  }

  @Test(arguments: [
    ("café", "cafe"), ("necessary", "necesary"), ("house", "huose"), ("der Hund", "die Hund"), ("nǐ hǎo", "ni hao"),
    ("ありがとう", "ありがほう"),
  ])
  func almost(answer: String, typed: String) {
    #expect(AnswerJudge(Challenge("?", answer)).verdict(on: typed) == .almost)
  }

  @Test(arguments: [
    ("cat", "car"), ("cat", ""), ("がっこう", "かっこう"), ("がっこう", "gakou"), ("がっこう", "gakko"), ("おばあさん", "おばさん"),
    ("ありがとう", "ありかとう"), ("in 1945", "in 1946"), ("C++", "C"), ("-5", "5"), ("3.14", "314"), ("Henry VIII", "Henry VII"),
    ("iron(II)", "iron(III)"), ("sin(x)", "sin(y)"), ("July 4, 1776", "1776"), ("!=", "="), ("1 1/2", "11/2"),
    ("Yes, please", "please"),
    ("cup; glass", "cup, dog"),
  ]) func notQuite(answer: String, typed: String) {
    #expect(AnswerJudge(Challenge("?", answer)).verdict(on: typed) == .notQuite)
  }

  func quiz(_ pairs: [(String, String)], seed: Int, length: Int = 10, weakness: (FlashCard) -> Double = { _ in 0 })
    -> Quiz
  {
    let cards = pairs.map { FlashCard(id: CardID($0 + $1), challenge: Challenge($0, $1)) }
    return Quiz(pool: cards, length: length, weakness: weakness, random: SeededRandom(seed: UInt64(seed))) { _ in cards
    }
  }

  @Test(arguments: 0..<20) func noTwoChoicesAreEquallyRight(seed: Int) {
    var quiz = quiz(
      [
        ("じ", "ji"), ("ぢ", "ji"), ("やあ", "Hello"), ("どうも", "hello; thanks"), ("はし", "bridge"), ("はし", "chopsticks"),
        ("ね", "ne"),
      ], seed: seed)
    #expect(quiz.questions.count == 7)
    while let question = quiz.current {
      let choices = quiz.drawChoices().map(\.text)
      #expect(choices.count == 4)
      #expect(Set(choices).count == 4)
      #expect(choices.count { question.judge.verdict(on: $0) == .correct } == 1)
      #expect(choices.count { $0.lowercased().hasPrefix("hello") } <= 1)
      quiz.finish(question.card, isRight: true)
    }
  }

  @Test func wrongChoicesLookLikeTheRightOne() {
    var quiz = quiz((0..<6).map { ("v\($0)", "to act\($0)") } + (0..<6).map { ("k\($0)", "かな\($0)") }, seed: 1)
    while let question = quiz.current {
      #expect(Set(quiz.drawChoices().map(\.text).map { $0.prefix(2) }).count == 1)
      quiz.finish(question.card, isRight: true)
    }
  }

  @Test func definitionsThatShareAClauseStillGiveFourChoices() {
    var quiz = quiz((0..<5).map { ("q\($0)", "organ \($0); see the notes of the third lecture") }, seed: 1)
    #expect(quiz.drawChoices().map(\.text).count == 4)
  }

  @Test func weakCardsAreFavoured() {
    let pairs = (0..<50).map { ("q\($0)", "a\($0)") }
    let asked = (0..<20).flatMap { quiz(pairs, seed: $0, length: 5) { $0.id == CardID("q7a7") ? 1.5 : 0.5 }.questions }
    #expect(asked.count { $0.card.id == CardID("q7a7") } >= 18)
  }
}
