import Canvas
import Gestures
import Learning

/// The Challenge tab: the mode, the progress, and the question or the ending.
final class ChallengeScreen: ScreenSwitch {
  private let context: Context
  private var session: QuizSession?
  private(set) var current: any Screen

  init(_ context: Context) {
    self.context = context
    current = QuizEnding(context, session: nil, playAgain: {})
  }

  func appear() {
    if canResume { current.appear() } else { start() }
  }

  func disappear() { current.disappear() }

  func layOut(in area: Rect, scene: inout Scene) {
    let gap = area.height >= 18 ? 1 : 0
    let bar = area.row(gap).centered(widthUpTo: 60)
    current.layOut(in: area.dropping(rows: 1 + 2 * gap), scene: &scene)
    let rest = layOutModes(in: bar, scene: &scene)
    guard let session, session.quiz.current != nil else { return }
    let place = "\(session.answered + 1)/\(session.quiz.questions.count)"
    let forms = ["Question \(place) · Score \(session.score)", "\(place) · Score \(session.score)"]
    let progress = forms.first { $0.count <= rest.width } ?? place
    scene.text("progress", progress, in: rest, .right, scene.theme.muted)
  }

  var keymap: [Binding] {
    let mode = context.settings.challengeMode
    let next = Setting.challengeMode.values.stepped(from: mode.rawValue, by: 1)
    var own = [
      Binding(.changeMode, "change mode", help: "Choice, typed, match or written", rank: 2) { [self] in setMode(next) },
      Binding(
        .changeAsked, asksPronunciation ? "ask answers" : "ask pronunciation",
        help: "Ask for answers or pronunciations", rank: asksPronunciation ? 2 : nil
      ) {
        [self] in
        context.set(.challengeAsks, to: asksPronunciation ? "answer" : "pronunciation")
        start()
      },
      Binding(.newQuiz, "new quiz", help: "Start again with other cards", rank: nil) { [self] in start() },
    ]
    if mode == .written { own.removeAll { $0.action == .changeAsked } }
    if let card = session?.askedCard, mode != .match {
      let pronounce = Binding(.pronounce, "pronounce", help: "Hear the card", rank: asksPronunciation ? nil : 4) {
        [self] in
        context.sounds.pronounce(card, isRevealed: session?.pending != nil, isQuiz: true)
      }
      own.append(pronounce)
    }
    return current.keymap + own
  }

  private var asksPronunciation: Bool { QuizSession.asksPronunciation(under: context.settings) }

  /// Whether the quiz can go on after a visit to another tab: it has begun, and its deck and settings are unchanged.
  private var canResume: Bool {
    guard let session, session.answered > 0 || session.pending != nil else { return false }
    return session.deck == context.store.openDeck && context.navigation.quizCards.isEmpty
      && session.asksPronunciation == asksPronunciation
      && session.mode == context.settings.challengeMode
      && session.isAnswerFirst == context.store.isAnswerFirst
  }

  /// Lays out the names of the quiz modes, and returns what is left of `bar`.
  private func layOutModes(in bar: Rect, scene: inout Scene) -> Rect {
    let active = context.settings.challengeMode
    let gap = bar.width > 44 ? 2 : 1
    var offset = 0
    for mode in QuizMode.allCases {
      let frame = bar.column(offset, width: mode.rawValue.count)
      let style = mode == active ? scene.theme.text.adding([.bold, .underline]) : scene.theme.muted
      scene.text("mode \(mode)", mode.rawValue, in: frame, .left, style)
      scene.onTap(frame) { [self] in
        if mode != active { setMode(mode.rawValue) }
      }
      offset += frame.width + gap
    }
    return bar.column(offset, width: bar.width - offset)
  }

  private func setMode(_ mode: String?) {
    context.set(.challengeMode, to: mode)
    start()
  }

  private func start() {
    session = context.attempt { try QuizSession(context) }
    if let reason = session?.whyNothingIsWritten { context.notice = reason }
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
    case .choice, .typed, .written: current = QuizQuestion(session, question: question, done: next)
    case .match: current = MatchGame(session, done: next)
    }
  }
}
