import Learning

/// A quiz in progress, and the saving of its answers as practice.
final class QuizSession {
  let context: Context
  let deck: FlashDeck
  let mode: QuizMode
  let isAnswerFirst: Bool
  let asksPronunciation: Bool
  /// What to tell the learner if the quiz has no questions.
  private(set) var advice: String = "Pick a deck that has some."
  private(set) var whyNothingIsWritten: String?
  var quiz: Quiz
  /// For a match: the pairs made on the board in play, and how many of them at the first try.
  var boardProgress: (pairs: Int, right: Int) = (0, 0)
  /// For a match: the seconds that it took.
  var seconds: Double?
  /// Whether the question on screen was answered rightly; nil until it has a verdict.
  var pending: Bool?
  private var lastEvent: Event?
  /// The unchanged cards, for recording answers when the quiz has altered them to ask for pronunciations.
  private var originals: [CardID: FlashCard] = [:]
  /// The quiz's cards in the form in which they are asked in writing, by their ids in the quiz.
  private var written: [CardID: FlashCard] = [:]

  init(_ context: Context) throws {
    let library = context.library
    let deck = context.store.openDeck
    let today = context.today
    let length = context.settings.challengeQuestions
    self.context = context
    self.deck = deck
    mode = context.settings.challengeMode
    isAnswerFirst = context.store.isAnswerFirst
    try library.refresher.catchUp()
    var pool = try library.study.sample(of: deck, count: length + Quiz.poolSize, on: today, using: &context.random)
    let wanted = try exchange(&context.navigation.quizCards, with: []).compactMap {
      try library.cards.card($0, in: context.store.deck)
    }
    let wantedIDs = Set(wanted.map(\.id))
    pool = wanted + pool.filter { !wantedIDs.contains($0.id) }
    // The quiz's mode, and not the deck's setting, decides whether a card is written.
    for index in pool.indices where pool[index].challenge.isWritten { pool[index].challenge.details.isWritten = false }
    let asksPronunciation = Self.asksPronunciation(under: context.settings)
    func asked(_ cards: [FlashCard]) -> [FlashCard] {
      guard asksPronunciation else { return cards }
      return cards.compactMap { card in
        var own = card
        guard let challenge = card.challenge.askingPronunciation else { return nil }
        own.challenge = challenge
        return own
      }
    }
    self.asksPronunciation = asksPronunciation
    if asksPronunciation { originals = Dictionary(pool.map { ($0.id, $0) }) { first, _ in first } }
    if !pool.isEmpty {
      pool = asked(pool)
      advice =
        pool.isEmpty
        ? "These cards have no pronunciations." : "With lessons on, only cards that you have met are asked."
    }
    // A tile has no room for a picture, whose name could give the answer away.
    if mode == .match, !pool.isEmpty {
      pool.removeAll { !$0.challenge.question.hasWords }
      if pool.isEmpty { advice = "A match needs questions in words, and these are pictures or sounds." }
    }
    func mayBeAsked(_ card: FlashCard) -> Bool {
      !card.schedule.isUnseen || !context.settings(for: card.deck).givesLessons
    }
    // Wrong choices that have never been taught would leave only one that is familiar.
    let met = pool.filter { wantedIDs.contains($0.id) || mayBeAsked($0) }
    if met.count >= 4 { pool = met }
    quiz = try Quiz(
      pool: pool,
      length: length,
      isAsked: { wanted.isEmpty ? mayBeAsked($0) : wantedIDs.contains($0.id) },
      // A beginner should be asked what they have met before what they could only guess.
      weakness: {
        $0.schedule.isUnseen ? -0.5 : $0.schedule.weakness(on: today, using: library.study.memoryModel(for: $0.deck))
      },
      random: SeededRandom(seed: context.random.next()),
      sameQuestions: { asked(try library.cards.cards(in: deck, askingSameAs: $0)) })
    guard mode == .written else { return }
    for question in quiz.questions { written[question.card.id] = library.strokes.written(question.card) }
    guard written.isEmpty, !quiz.questions.isEmpty else { return }
    let isJapanese = quiz.questions.contains { $0.card.challenge.wordToWrite != nil }
    whyNothingIsWritten = "These cards have no Japanese word to write, so they have choices."
    do { if isJapanese { _ = try library.strokes.book() } } catch { whyNothingIsWritten = "\(error)" }
  }

  static func asksPronunciation(under settings: Settings) -> Bool {
    settings.challengeAsksPronunciation && settings.challengeMode != .written
  }

  /// The card of the question on screen, in its written form if it has one.
  var askedCard: FlashCard? { quiz.current.map { written[$0.card.id] ?? $0.card } }

  var score: Int { quiz.score + boardProgress.right + (pending == true ? 1 : 0) }
  /// How many questions the learner has finished.
  var answered: Int { quiz.results.count + boardProgress.pairs }

  /// Saves an answer, and says whether that worked. `overruling` takes the last one back first.
  func record(_ card: FlashCard, isRight: Bool, overruling: Bool = false) -> Bool {
    let card = originals[card.id] ?? card
    return context.write { library in
      if overruling, let lastEvent {
        _ = try library.recorder.record(.undo(time: lastEvent.time, nonce: lastEvent.nonce), for: card, at: context.now)
      }
      let answer = Answer(isRight ? .good : .again, on: context.today)
      let recorded = try library.recorder.record(.practice(answer), for: card, at: context.now)
      lastEvent = recorded.event
      return recorded.changes
    }
  }

  func finishQuestion() {
    guard let card = quiz.current?.card, let isRight = pending else { return }
    pending = nil
    quiz.finish(card, isRight: isRight)
  }
}
