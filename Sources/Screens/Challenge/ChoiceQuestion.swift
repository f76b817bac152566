import Canvas
import Gestures
import Learning
import UnicodeText

/// A question with up to four answers to choose from.
final class ChoiceQuestion: Screen {
  private let session: QuizSession
  private let card: FlashCard
  private let choices: [String]
  private let done: Command
  private var (selected, scroll): (Int, Int) = (0, 0)

  init(_ session: QuizSession, card: FlashCard, done: @escaping Command) {
    (self.session, self.card, self.done) = (session, card, done)
    choices = session.quiz.drawChoices()
  }

  var keymap: [Binding] {
    guard session.pending == nil else {
      return [Binding([.enter, .space], "continue", help: "Go on", gesture: "click", rank: 0, run: done)]
    }
    let numbers = choices.indices.map { index in
      Binding(
        [.character(Character(String(index + 1)))], "answer \(index + 1)", help: "Choose answer \(index + 1)", rank: nil
      ) { [self] in choose(index) }
    }
    return [
      Binding([.enter, .space], "choose", help: "Choose the marked answer", gesture: "click", rank: 0) { [self] in
        choose(selected)
      }
    ] + numbers
      + [
        Binding([.right], "read on", help: "Scroll a long question", rank: session.questionOverflow > 0 ? 0 : nil) {
          [self] in scroll += 3
        },
        Binding([.left], "read back", help: "Scroll it back", rank: nil) { [self] in scroll -= 3 },
      ]
  }

  func move(by step: Int) -> Bool {
    guard session.pending == nil, choices.indices.contains(selected + step) else { return false }
    selected += step
    return true
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let theme = scene.theme
    let width = min(area.width - 2, max(48, (choices.map(\.cellWidth).max() ?? 0) + 8), 100)
    let (gap, mostLines) = (area.height >= 19 ? 1 : 0, max(1, (area.height - 9) / 4))

    let wrapped = choices.map {
      TextLine.abridge($0, width: width - 8, height: mostLines, reorders: scene.reordersText)
    }
    let spacing = wrapped.allSatisfy { $0.count == 1 } ? gap : 0
    let reserved = wrapped.reduce(0) { $0 + $1.count + spacing } + 2 + gap
    var rest = session.layOutQuestion(card, in: area, reserving: reserved, scroll: &scroll, scene: &scene).dropping(
      rows: gap)
    if session.pending != nil { scene.onTap(area, run: done) }
    for (index, lines) in wrapped.enumerated() {
      let frame = rest.row(0, height: lines.count).centered(width: width)
      let isRight = choices[index] == card.challenge.choiceText
      let mark =
        session.pending == nil
        ? (index == selected && scene.isFocused ? "›" : "") : isRight ? "✓" : index == selected ? "✗" : ""
      let style =
        ["›": theme.accent, "✓": theme.good, "✗": theme.bad][mark]?.adding(.bold)
        ?? (session.pending == nil ? theme.text : theme.muted)
      scene.add("choice \(index)", in: frame, model: lines, state: [mark: style]) { grid in
        grid.fill(frame, with: theme.band ?? theme.page)
        grid.draw(" \(mark.nonEmpty ?? " ") \(index + 1)", in: frame, .left, style)
        for (row, line) in zip(frame.rows, lines) { grid.draw(line, column: frame.x + 6, row: row) { _ in style } }
      }
      if session.pending == nil { scene.onTap(frame) { [self] in choose(index) } }
      rest = rest.dropping(rows: lines.count + spacing)
    }
    guard let isRight = session.pending else { return }
    let verdict: Verdict = isRight ? .correct : .notQuite
    scene.text("verdict", verdict.title, in: rest.row(0), .center, verdict.style(in: theme))
    if !isRight, rest.height > 1 {
      scene.text(
        "answer", "The answer is: " + card.challenge.answerLine, in: rest.row(1).inset(columns: 1), .center, theme.text)
    }
  }

  private func choose(_ index: Int) {
    let isRight = choices[index] == card.challenge.choiceText
    if session.record(card, isRight: isRight) { (selected, session.pending) = (index, isRight) }
  }
}
