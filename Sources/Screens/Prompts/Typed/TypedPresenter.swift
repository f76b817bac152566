import Canvas
import Content
import Keymap
import Learning
import UnicodeText

/// A field for the answer, and then what was typed with its verdict.
final class TypedPresenter: Presenter {
  private let asking: Asking
  private let judge: AnswerJudge
  private let editor: LineEditor = LineEditor()
  private(set) var verdict: Verdict?

  init(_ asking: Asking) { (self.asking, judge) = (asking, asking.judge()) }

  var instructions: (String, String) { ("Type the answer, and press Enter", "Enter again accepts the grade") }
  var field: LineEditor? { verdict == nil ? editor : nil }

  var keymap: [Binding] {
    [Binding(.accept, editor.text.isEmpty ? "show answer" : "check", help: "Check what you typed", rank: 0, run: check)]
  }

  var overruling: Binding? { overruling(by: conclude) }

  var correction: StyledText? {
    let (whole, typed) = (asking.card.challenge.answerLine, editor.text)
    // What was typed may be right for another card that asks the same.
    let isTwins =
      verdict == .correct && judge.verdict(on: typed) == .correct
      && AnswerJudge(asking.card.challenge).verdict(on: typed) != .correct
    var answer = StyledText(isTwins ? "It also means: " : "The answer is: ")
    answer.append(verdict == .correct || typed.isEmpty ? StyledText(whole) : judge.differences(from: typed).expected)
    if !answer.text.ends(whole) { answer.append("\n" + whole) }
    return answer
  }

  func rows(in area: Rect, scene: Scene) -> ClosedRange<Int> { 2...3 }

  func layOut(in frame: Rect, advice: String, scene: inout Scene) {
    guard let verdict else {
      let line = frame.row(0).centered(widthUpTo: 48)
      let placeholder = judge.wantsKana ? "Type the answer, in romaji if you like" : "Type the answer"
      editor.layOut("answer field", in: line, placeholder: placeholder, scene: &scene)
      if judge.wantsKana {
        scene.text("kana", judge.kana(for: editor.text), in: line.row(1), .left, scene.theme.accent)
      }
      return
    }
    let typed = verdict == .correct ? StyledText(editor.text) : judge.differences(from: editor.text).typed
    let line = TextLine(typed, fitting: frame.width - 2, reorders: scene.reordersText)
    scene.lines("typed", [line], in: frame.row(0), .center, scene.theme.text)
    verdict.layOut(in: frame.lastRow, advice: advice, scene: &scene)
  }

  func cardWasRevealed() {
    if verdict == nil { verdict = judge.verdict(on: editor.text) }
  }

  private func check() { conclude(judge.verdict(on: editor.text)) }

  private func conclude(_ new: Verdict) {
    let old = exchange(&verdict, with: new)
    if !asking.conclude(new) { verdict = old }
  }
}
