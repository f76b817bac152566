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

  /// The verdict on the answer. Nil until that has been judged, and always where the learner is the judge.
  var verdict: Verdict? { get }
  /// Whether the card lies with its answer showing, and takes no grade.
  var isOpen: Bool { get }
  /// The two lines above the card.
  var instructions: (String, String) { get }
  /// The presenter's bindings, which apply until there is a verdict.
  var keymap: [Binding] { get }
  var field: LineEditor? { get }
  /// The writing pad, if the prompt has one. The screen gives it a place beside or under the card.
  var pad: Pad? { get }
  /// The expected answer, to be shown after the verdict where the card stays face down.
  var correction: StyledText? { get }

  /// Returns the fewest rows that the presenter needs in a tab of this size, and the most that it can use.
  func rows(in area: Rect, scene: Scene) -> ClosedRange<Int>
  /// Lays the presenter out under the card. `advice` is text to append to the verdict.
  func layOut(in frame: Rect, advice: String, scene: inout Scene)
  /// Moves the presenter's selection by one row, or returns false at the edge.
  func move(by step: Int) -> Bool
  /// Takes back what the learner has entered for this card. Learn calls it before undoing an earlier answer.
  func undo() -> PresenterUndo
  /// Called when the screen turns the card over, which may be before there is a verdict.
  func cardWasRevealed()
  /// The binding that reverses the verdict, for a learner who disagrees with it.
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
  func undo() -> PresenterUndo { verdict == nil ? .passedOn : .askAgain }
  func cardWasRevealed() {}

  func overruling(by conclude: @escaping (Verdict) -> Void) -> Binding {
    let other: Verdict = verdict == .correct ? .notQuite : .correct
    let help = other == .correct ? "Count it as right" : "Count it as wrong"
    return Binding(.overrule, "overrule", help: help, rank: 1) { conclude(other) }
  }
}

/// The result of asking a presenter to undo.
enum PresenterUndo {
  /// The presenter has nothing to take back, so the screen handles the undo.
  case passedOn
  case handled
  /// The card is to be asked afresh.
  case askAgain
}

/// What a presenter is given by the screen that shows it.
struct Asking {
  let card: FlashCard
  let context: Context
  /// Whether the card is asked in Challenge, where the digits pick answers. In Learn they grade.
  let isQuiz: Bool
  let judge: () -> AnswerJudge
  let choices: () -> [Challenge.Choice]
  /// Reports a verdict to the screen. Returns false if it could not be saved, and so does not stand.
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
