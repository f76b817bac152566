import Canvas
import Content
import Keymap
import Learning
import UnicodeText

/// Asks one card as one kind of `Prompt`, in Learn or in Challenge. The screen draws the card, and the presenter
/// whatever the answer is given in, under it.
protocol Presenter: AnyObject {
  init(_ asking: Asking)
  /// What the card itself shows, in a tab of this size.
  static func face(of challenge: Challenge, in area: Rect) -> Challenge

  /// Nil until the answer has been judged, and always where the learner is the judge.
  var verdict: Verdict? { get }
  /// Whether the card lies with its answer showing, and takes no grade.
  var isOpen: Bool { get }
  /// The two lines above the card.
  var instructions: (String, String) { get }
  /// Until there is a verdict.
  var keymap: [Binding] { get }
  var field: LineEditor? { get }
  /// What is written on. The screen gives it a place beside the card.
  var pad: Pad? { get }
  /// After a verdict: what was wanted, for a card that stays face down.
  var correction: StyledText? { get }

  /// The least rows that it needs in a tab of this size, and the most that it can use.
  func rows(in area: Rect, scene: Scene) -> ClosedRange<Int>
  /// `advice` goes after the verdict.
  func layOut(in frame: Rect, advice: String, scene: inout Scene)
  /// Returns false at the edge.
  func move(by step: Int) -> Bool
  /// What has been entered is taken back before any earlier answer.
  func undo() -> Undoing
  /// The card has been turned over without it.
  func cardWasRevealed()
  /// What a learner who disagrees with the verdict can do about it.
  var overruling: Binding? { get }
}

extension Presenter {
  static func face(of challenge: Challenge, in area: Rect) -> Challenge { challenge }

  var verdict: Verdict? { nil }
  var isOpen: Bool { false }
  var keymap: [Binding] { [] }
  var field: LineEditor? { nil }
  var pad: Pad? { nil }
  var correction: StyledText? { nil }
  var overruling: Binding? { nil }

  func rows(in area: Rect, scene: Scene) -> ClosedRange<Int> { 0...0 }
  func layOut(in frame: Rect, advice: String, scene: inout Scene) {}
  func move(by step: Int) -> Bool { false }
  func undo() -> Undoing { verdict == nil ? .passedOn : .askAgain }
  func cardWasRevealed() {}

  func overruling(by conclude: @escaping (Verdict) -> Void) -> Binding {
    let other: Verdict = verdict == .correct ? .notQuite : .correct
    let help = other == .correct ? "Count it as right" : "Count it as wrong"
    return Binding(.overrule, "overrule", help: help, rank: 1) { conclude(other) }
  }
}

/// What a presenter makes of an undo.
enum Undoing {
  /// It has nothing to take back.
  case passedOn
  case handled
  /// The card is to be asked afresh.
  case askAgain
}

/// What a presenter is given by the screen that shows it.
struct Asking {
  let card: FlashCard
  let context: Context
  /// Whether the digits are free to pick with. In Learn they grade.
  let isQuiz: Bool
  let judge: () -> AnswerJudge
  let choices: () -> [Challenge.Choice]
  /// Returns false if the verdict could not be saved, and so does not stand.
  let conclude: (Verdict) -> Bool
  /// Goes to the next card.
  let goOn: Command
}

extension Prompt {
  var presenter: any Presenter.Type {
    switch self {
    case .lesson: LessonPresenter.self
    case .reveal: RevealPresenter.self
    case .typed: TypedPresenter.self
    case .choice: ChoicePresenter.self
    case .written: WrittenPresenter.self
    case .traced: TracedPresenter.self
    }
  }
}
