import Content
import Learning
import Platform
import Testing
import UnicodeText

@Suite struct QuizTests {
  @Test(arguments: [
    ("cat", "Cat"), ("cat", "ｃａｔ"), ("ねこ", "ﾈｺ"), ("ねこ", "ネコ"), ("ねこ", "neko"), ("ice\u{A0}cream", "ice cream"),
    ("How are you?", "how  are you"), ("to meet, to see", "see"), ("cup; glass", "glass, cup"), ("the dog", "dog"),
    ("hot (weather)", "hot"), ("しんぶん", "sinbun"), ("しんぶん", "shimbun"), ("しんぶん", "shinnbunn"),
    ("がっこう", "gakkō"), ("コーヒー", "ko-hi-"), ("コーヒー", "kōhī"), ("こんにちは", "konnichiwa"), ("nǐ hǎo", "ni3hao3"),
    ("1,000", "1000"), ("COVID-19", "covid 19"), ("ما هذا؟", "ما هذا"), ("eye(s)", "eye"),
    ("colo(u)r", "colour"), ("colo(u)r", "color"), ("program(me)", "programme"),
    ("to be on my/your way", "be on my way"),
    ("Işık", "ışık"), ("ışık", "IŞIK"), ("İzmir", "izmir"), ("cœur", "coeur"), ("l’eau", "eau"),
    ("il/la barista", "la barista"),
    ("ice cream/gelato", "gelato"), ("amigo/a", "amiga"), ("he/she", "she"), ("if, whether", "whether"),
    ("Hund", "der Hund"),
    ("red, white and blue", "red, white and blue"), ("TCP/IP", "tcp/ip"), ("to look/to see", "see"),
    ("big, large", "large"), ("おとうと、いもうと", "いもうと"), ("die Frau -n", "die frau -n"),
  ]) func correct(answer: String, typed: String) {
    #expect(AnswerJudge(Challenge("?", answer)).verdict(on: typed) == .correct)
  }

  @Test(arguments: [
    ("café", "cafe"), ("necessary", "necesary"), ("house", "huose"), ("der Hund", "die Hund"), ("nǐ hǎo", "ni hao"),
    ("ありがとう", "ありがほう"), ("der Hund", "Hund"), ("il/la barista", "barista"), ("łódź", "lodz"), ("smør", "smor"),
  ])
  func almost(answer: String, typed: String) {
    #expect(AnswerJudge(Challenge("?", answer)).verdict(on: typed) == .almost)
  }

  @Test(arguments: [
    ("cat", "car"), ("cat", ""), ("がっこう", "かっこう"), ("がっこう", "gakou"), ("がっこう", "gakko"), ("おばあさん", "おばさん"),
    ("ありがとう", "ありかとう"), ("in 1945", "in 1946"), ("C++", "C"), ("-5", "5"), ("3.14", "314"), ("Henry VIII", "Henry VII"),
    ("iron(II)", "iron(III)"), ("sin(x)", "sin(y)"), ("July 4, 1776", "1776"), ("!=", "="), ("1 1/2", "11/2"),
    ("Yes, please", "please"),
    ("cup; glass", "cup, dog"), ("If it rains, we stay at home", "If it rains"),
    ("If it rains, we stay at home", "we stay at home"),
    ("Wenn es regnet, bleiben wir", "bleiben wir"), ("red, white and blue", "red"), ("rot, weiß und blau", "rot"),
    ("TCP/IP", "IP"),
    ("AC/DC", "ac"), ("km/h", "km"), ("il/la barista", "il"), ("der/die Angestellte", "der"),
    ("to be on my/your way", "your way"),
    ("sin(x)", "sinx"), ("I/O", "O"), ("雨が降ったら、家にいます", "家にいます"), ("cd ..", "cd"),
    ("git branch -D x", "git branch -d x"), ("Ca(OH)2", "Ca2"), ("vitamin D", "vitamin C"),
    ("helper T-cell", "helper B-cell"),
  ]) func notQuite(answer: String, typed: String) {
    #expect(AnswerJudge(Challenge("?", answer)).verdict(on: typed) == .notQuite)
  }

  @Test(arguments: [
    ("git branch -D x", "git branch -d x"), ("G", "g"), ("cd ..", "cd"), ("ls -la", "ls la"), ("a, b", "a"),
    ("print(x)", "print"),
  ]) func codeIsExact(code: String, typed: String) {
    let judge = AnswerJudge(Challenge(question: StyledText("?"), answer: StyledText(code, style: .code)))
    #expect(judge.verdict(on: typed) == .notQuite && judge.verdict(on: " \(code) ") == .correct)
  }

  @Test func codeIsExactInAListInProseAndInAGap() {
    func verdicts(_ spans: [(text: String, style: TextStyle)], expected: String? = nil, _ typed: String...) -> [Verdict]
    {
      var challenge = Challenge(question: StyledText("?"), answer: StyledText(spans: spans))
      challenge.details.expected = expected
      return typed.map(AnswerJudge(challenge).verdict)
    }
    #expect(verdicts([(":x", .code), (" or ", []), ("ZZ", .code)], "ZZ", "zz") == [.correct, .notQuite])
    #expect(verdicts([("Press ", []), ("G", .code)], "press G", "press g") == [.correct, .notQuite])
    #expect(verdicts([("ls ", .code), ("-R", [.code, .cloze])], expected: "-R", "-R", "-r") == [.correct, .notQuite])
  }

  @Test func kanaIsNotTypedFromItsOwnRomajiAndChoicesAreAlwaysChosen() {
    var bank = Challenge("Bird?", "owl")
    bank.details.choices = [Challenge.Choice("fox", isRight: false), Challenge.Choice("owl", isRight: true)]
    let cards = [Challenge("あ", "a"), Challenge("あ", "a").reversed, Challenge("ねこ", "cat").reversed, bank]
    #expect(cards.map { Prompt(for: $0, under: Settings([.ask: "typed"])) } == [.typed, .reveal, .typed, .choice])
    #expect(cards.map { Prompt(for: $0, in: .typed) } == [.typed, .choice, .typed, .choice])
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
