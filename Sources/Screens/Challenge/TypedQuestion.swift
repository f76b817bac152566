import Canvas
import Gestures
import Learning
import UnicodeText

/// A question whose answer is typed.
final class TypedQuestion: Screen {
  private let session: QuizSession
  private let card: FlashCard
  private let judge: AnswerJudge
  private let done: Command
  private let editor: LineEditor = LineEditor()
  private var verdict: Verdict?
  private var scroll: Int = 0

  init(_ session: QuizSession, question: Quiz.Question, done: @escaping Command) {
    (self.session, card, judge, self.done) = (session, question.card, question.judge, done)
  }

  var field: LineEditor? { verdict == nil ? editor : nil }

  var keymap: [Binding] {
    guard let verdict else {
      return [
        Binding([.enter], editor.text.isEmpty ? "show answer" : "check", help: "Check what you typed", rank: 0) {
          [self] in settle(judge.verdict(on: editor.text))
        }
      ]
    }
    let overruled: Verdict = verdict == .correct ? .notQuite : .correct
    return [
      Binding([.enter, .space], "continue", help: "Go on", gesture: "click", rank: 0, run: done),
      Binding(["o"], "overrule", help: overruled == .correct ? "Count it as right" : "Count it as wrong", rank: 1) {
        [self] in settle(overruled)
      },
    ]
  }

  /// The arrows scroll a question that is too long for its card.
  func move(by step: Int) -> Bool {
    guard (0...session.questionOverflow).contains(scroll + step) else { return false }
    scroll += step
    return true
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let (theme, gap) = (scene.theme, area.height >= 16 ? 1 : 0)
    let rest = session.layOutQuestion(card, in: area, reserving: 5 + 3 * gap, scroll: &scroll, scene: &scene).dropping(
      rows: gap)
    let line = rest.row(0).centered(width: min(area.width - 2, 48))
    guard let verdict else {
      editor.layOut(
        "answer field", in: line,
        placeholder: judge.wantsKana ? "Type the answer, in romaji if you like" : "Type the answer", scene: &scene)
      if judge.wantsKana { scene.text("kana", judge.kana(for: editor.text), in: line.row(1), .left, theme.accent) }
      return
    }
    scene.onTap(area, run: done)
    let marked = judge.differences(from: editor.text)
    let typed = verdict == .correct ? StyledText(editor.text) : marked.typed
    scene.lines(
      "typed", [TextLine(typed, fitting: area.width - 2, reorders: scene.reordersText)], in: rest.row(0), .center,
      theme.text)
    scene.text("verdict", verdict.title, in: rest.row(1 + gap), .center, verdict.style(in: theme))
    var answer = StyledText("The answer is: ")
    let whole = card.challenge.answerLine
    answer.append(verdict == .correct || editor.text.isEmpty ? StyledText(whole) : marked.expected)
    if !answer.text.ends(whole) { answer.append("\n" + whole) }
    scene.lines(
      "answer", scene.wrap(answer, width: min(area.width - 2, 76)), in: rest.dropping(rows: 2 + gap), .center,
      theme.text)
  }

  /// Only Correct scores, so that a near miss comes back among the missed cards.
  private func settle(_ new: Verdict) {
    guard session.record(card, isRight: new == .correct, overruling: verdict != nil) else { return }
    (verdict, session.pending) = (new, new == .correct)
  }
}
