import Canvas
import Gestures
import Keymap
import Learning
import UnicodeText

/// One question of a quiz: its card, and under that the presenter of its prompt.
final class QuizQuestion: Screen {
  private static let scrollStep: Int = 3
  private static let correctionRows: Int = 2
  private static let doubleClickSeconds: Double = 0.3

  private let session: QuizSession
  private let question: Quiz.Question
  private let card: FlashCard
  private let prompt: Prompt
  private let questionCard: QuestionCard
  private let strokeOrder: Binding?
  private let done: Command
  private var verdictTime: Double?
  private lazy var presenter: any Presenter = prompt.presenter.init(
    Asking(
      card: card, context: session.context, isQuiz: true, judge: { [question] in question.judge },
      choices: { [session] in session.quiz.drawChoices() }, conclude: { [unowned self] in record($0) }, goOn: done))

  init(_ session: QuizSession, question: Quiz.Question, done: @escaping Command) {
    (self.session, self.question, self.done) = (session, question, done)
    card = session.askedCard ?? question.card
    strokeOrder = StrokeOrderPanel.binding(for: card, context: session.context)
    prompt = Prompt(for: card.challenge, in: session.mode)
    questionCard = QuestionCard(card, prompt: prompt, context: session.context)
  }

  var field: LineEditor? { presenter.field }

  var animationEnd: Double { presenter.pad?.animationEnd ?? -.infinity }

  /// Creates the presenter now, since that may use the library, which laying out must not.
  func prepare() { _ = presenter }

  var keymap: [Binding] {
    guard presenter.verdict != nil else {
      let zoom = session.context.media.zoomBindings(for: card, isRevealed: false)
      return presenter.keymap + (field == nil ? scrollBindings + zoom : [])
    }
    return [
      Binding(.proceed, "continue", help: "Go on", gesture: "click", rank: 0, run: done), presenter.overruling,
      strokeOrder,
    ]
    .compactMap { $0 }
  }

  /// Where the arrows choose nothing, they scroll a question that is too long for its card.
  func move(by step: Int) -> Bool { presenter.move(by: step) || questionCard.scroll.move(by: step) }

  func layOut(in area: Rect, scene: inout Scene) {
    if presenter.verdict != nil { scene.onTap(area, run: continueByClick) }
    guard let pad = presenter.pad else { return layOutQuestion(in: area, scene: &scene) }
    let layout = PadLayout(in: area, scale: session.context.settings.cardScale)
    layOutQuestion(in: layout.rest, scene: &scene)
    pad.layOut(in: layout.pad, scene: &scene)
  }

  private func layOutQuestion(in area: Rect, scene: inout Scene) {
    let (wanted, gap) = (presenter.rows(in: area, scene: scene), area.height >= 19 ? 1 : 0)
    let below = area.height >= 12 ? Self.correctionRows : 1
    let hasRoomForSpacing =
      gap > 0 && (!questionCard.wantsRoom || area.height >= 26)
      && questionCard.fits(in: area, reserving: gap + wanted.upperBound + below)
    let rows = hasRoomForSpacing ? wanted.upperBound : wanted.lowerBound
    let isAnswered = presenter.verdict != nil
    let rest = questionCard.layOut(in: area, reserving: gap + rows + below, isAnswered: isAnswered, scene: &scene)
      .dropping(rows: gap)
    presenter.layOut(in: rest.row(0, height: rows), advice: "", scene: &scene)
    guard isAnswered, let correction = presenter.correction else { return }
    let lines = scene.wrap(correction, width: min(area.width - 2, 76))
    scene.lines("answer", lines, in: rest.dropping(rows: rows), .center, scene.theme.text)
  }

  private var scrollBindings: [Binding] {
    let rank = questionCard.scroll.isScrollable ? 0 : nil
    return [
      Binding(.readOn, "read on", help: "Scroll a long question", rank: rank) { [self] in
        questionCard.scroll.jump(by: Self.scrollStep)
      },
      Binding(.readBack, "read back", help: "Scroll it back", rank: nil) { [self] in
        questionCard.scroll.jump(by: -Self.scrollStep)
      },
    ]
  }

  /// Saves a verdict, and returns whether that worked. Only Correct scores, so a near miss is listed among the misses.
  private func record(_ verdict: Verdict) -> Bool {
    guard session.record(card, isRight: verdict == .correct, overruling: verdictTime != nil) else {
      return false
    }
    (session.pending, verdictTime) = (verdict == .correct, session.context.time)
    return true
  }

  /// Goes on to the next question, unless the click is the second of a double click, which would skip the verdict.
  private func continueByClick() {
    if session.context.time - (verdictTime ?? 0) >= Self.doubleClickSeconds { done() }
  }
}
