import Canvas
import Learning
import Platform
import UnicodeText

/// A quiz in progress, and the saving of its answers as practice.
final class QuizSession {
  let context: Context
  let deck: FlashDeck
  let mode: QuizMode
  let isAnswerFirst: Bool
  var quiz: Quiz
  /// For a match: the pairs made on the board in play, and how many of them at the first try.
  var underway: (pairs: Int, right: Int) = (0, 0)
  /// For a match: the seconds that it took.
  var seconds: Double?
  /// Whether the question on screen has had its verdict, and was right.
  var pending: Bool?
  /// How many rows of the question did not fit on its card.
  private(set) var questionOverflow: Int = 0
  private var lastEvent: Event?
  private var face: CardFace?

  init(_ context: Context) throws {
    let (library, deck, today) = (context.library, context.store.deck, context.today)
    (self.context, self.deck, mode, isAnswerFirst) = (
      context, deck, context.settings.challengeMode, context.store.isAnswerFirst
    )
    let length = context.settings.challengeQuestions
    let pool = try library.sample(of: deck, count: length + Quiz.poolSize, on: today, using: &context.random)
    quiz = try Quiz(
      pool: pool, length: length, weakness: { $0.schedule.weakness(on: today, using: library.memoryModel) },
      random: SeededRandom(seed: context.random.next()),
      sameQuestions: { try library.cards(in: deck, askingSameAs: $0) })
  }

  var score: Int { quiz.score + underway.right + (pending == true ? 1 : 0) }
  /// How many questions are behind the learner.
  var answered: Int { quiz.results.count + underway.pairs }

  /// Saves an answer, and says whether that worked. `overruling` takes the last one back first.
  func record(_ card: FlashCard, isRight: Bool, overruling: Bool = false) -> Bool {
    let saved: Void? = context.attempt {
      if overruling, let lastEvent {
        _ = try context.library.record(.undo(time: lastEvent.time, nonce: lastEvent.nonce), for: card, at: context.now)
      }
      lastEvent = try context.library.record(
        .practice(Answer(isRight ? .good : .again, on: context.today)), for: card, at: context.now)
    }
    return saved != nil
  }

  func finishQuestion() {
    if let card = quiz.current?.card, let isRight = exchange(&pending, with: nil) {
      quiz.finish(card, isRight: isRight)
    }
  }

  /// Draws the question on a card at the top of `area`, leaving at least `reserved` rows. Returns the space below.
  func layOutQuestion(_ card: FlashCard, in area: Rect, reserving reserved: Int, scroll: inout Int, scene: inout Scene)
    -> Rect
  {
    let room = max(3, area.height - reserved)
    let least = Rect(width: min(area.width - 2, 48), height: min(room, area.height >= 26 ? 9 : 7))
    var front = card
    (front.challenge.answer, front.challenge.extras.answerMedia) = (StyledText(), [])
    var request = CardFace.Request(
      front, least: least, most: Rect(width: area.width - 2, height: room), context: context)
    request.pronouncesOnFront = request.pronouncesOnFront || pending != nil
    let face = face.flatMap { $0.request == request ? $0 : nil } ?? CardFace(front, request, library: context.library)
    self.face = face
    let top = (area.height - reserved - face.size.height).clamped(to: 0...(area.height / 3)) / 2
    let frame = area.row(top, height: face.size.height).centered(width: face.size.width)
    var sprite = CardSprite(face, in: frame)
    questionOverflow = sprite.overflow(isRevealed: false)
    scroll = scroll.clamped(to: 0...questionOverflow)
    sprite.scroll = scroll
    scene.add("question", in: frame, model: sprite) { [theme = scene.theme] in sprite.draw(on: &$0, theme: theme) }
    return area.dropping(rows: top + frame.height)
  }
}

extension Verdict {
  var title: String { self == .correct ? "✓ Correct" : self == .almost ? "≈ Almost" : "✗ Not quite" }

  func style(in theme: Theme) -> Style {
    (self == .correct ? theme.good : self == .almost ? theme.accent : theme.bad).adding(.bold)
  }
}
