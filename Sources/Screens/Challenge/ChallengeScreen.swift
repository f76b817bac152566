import Canvas
import Gestures
import Learning

/// The Challenge tab: the mode, the progress, and the question or the ending.
final class ChallengeScreen: ScreenSwitch {
  private let context: Context
  private var session: QuizSession?
  private(set) var current: any Screen

  init(_ context: Context) { (self.context, current) = (context, QuizEnding(context, session: nil) {}) }

  var keymap: [Binding] {
    let mode = context.settings.challengeMode
    let next = Setting.challengeMode.stepped(from: mode.rawValue, by: 1)
    var own = [
      Binding(["c"], "change mode", help: "Choice, typed or match", rank: 2) { [self] in setMode(next) },
      Binding(["n"], "new quiz", help: "Start again with other cards", rank: nil) { [self] in start() },
    ]
    if let card = session?.quiz.current?.card, mode != .match {
      own.append(
        Binding(["p"], "pronounce", help: "Hear the card", rank: 4) { [self] in
          context.pronounce(card, isRevealed: session?.pending != nil)
        })
    }
    return current.keymap + own
  }

  /// A quiz carries on across a visit to another tab, unless what it was made for has changed.
  func appear() {
    guard let session, session.deck == context.store.deck, session.mode == context.settings.challengeMode,
      session.isAnswerFirst == context.store.isAnswerFirst, session.answered > 0 || session.pending != nil
    else { return start() }
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let (theme, active) = (scene.theme, context.settings.challengeMode)
    let bar = area.row(area.height >= 18 ? 1 : 0).centered(width: min(area.width - 2, 60))
    current.layOut(in: area.dropping(rows: area.height >= 18 ? 3 : 1), scene: &scene)
    var column = bar.x
    for mode in QuizMode.allCases {
      let frame = Rect(x: column, y: bar.y, width: mode.rawValue.count, height: 1)
      scene.text(
        "mode \(mode)", mode.rawValue, in: frame, .left,
        mode == active ? theme.text.adding([.bold, .underline]) : theme.muted)
      scene.onTap(frame) { [self] in if mode != active { setMode(mode.rawValue) } }
      column = frame.maxX + (bar.width > 44 ? 2 : 1)
    }
    guard let session, session.quiz.current != nil else { return }
    let progress = "\(session.answered + 1)/\(session.quiz.questions.count) · Score \(session.score)"
    scene.text(
      "progress", (bar.width > 50 ? "Question " : "") + progress,
      in: Rect(x: column, y: bar.y, width: bar.maxX - column, height: 1), .right, theme.muted)
  }

  private func setMode(_ mode: String?) {
    context.set(.challengeMode, to: mode)
    start()
  }

  private func start() {
    session = context.attempt { try QuizSession(context) }
    showNext()
  }

  private func showNext() {
    session?.finishQuestion()
    guard let session, let question = session.quiz.current else {
      current = QuizEnding(context, session: session) { [unowned self] in start() }
      return
    }
    let next: Command = { [unowned self] in showNext() }
    switch session.mode {
    case .choice: current = ChoiceQuestion(session, card: question.card, done: next)
    case .typed: current = TypedQuestion(session, question: question, done: next)
    case .match: current = MatchGame(session, done: next)
    }
  }
}
