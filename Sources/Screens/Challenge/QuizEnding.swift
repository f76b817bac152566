import Canvas
import Gestures
import Learning
import UnicodeText

/// The end of a quiz, or what to do when there is nothing to ask.
final class QuizEnding: Screen {
  private let page: MessagePage = MessagePage()
  private let content: MessagePage.Content

  init(_ context: Context, session: QuizSession?, playAgain: @escaping Command) {
    guard let session, !session.quiz.questions.isEmpty else {
      let pick = Binding(["d"], "another deck", help: "Another deck", rank: 0) { context.show(.decks) }
      content = MessagePage.Content(title: "No cards to ask", lines: ["Pick a deck that has some."], buttons: [pick])
      return
    }
    let (quiz, name) = (session.quiz, context.settings[.name].nonEmpty.map { ", \($0)" } ?? "")
    var lines = ["Score \(quiz.score)/\(quiz.questions.count)"]
    if let seconds = session.seconds {
      let best = context.library.bestTime(for: session.deck, pairs: quiz.questions.count)
      let isRecord = best.map { seconds < $0 } ?? true
      if isRecord {
        context.attempt { try context.library.setBestTime(seconds, for: session.deck, pairs: quiz.questions.count) }
      }
      lines.append(
        "\(decimal(seconds, places: 1)) s · "
          + (isRecord ? "a new best time" : "best \(decimal(best ?? 0, places: 1)) s"))
    }
    var buttons = [Binding(["a"], "play again", help: "Play again", rank: 0, run: playAgain)]
    if !quiz.missed.isEmpty {
      buttons.append(
        Binding(["p"], "practise", help: "Practise the missed cards", rank: 0) {
          if context.attempt({ try context.store.practise(quiz.missed.map(\.id), at: context.now) }) != nil {
            context.show(.learn)
          }
        })
    }
    content = MessagePage.Content(
      title: quiz.isPassed ? "Congratulations\(name)!" : "Keep going\(name)!", lines: lines, missed: quiz.missed,
      buttons: buttons)
  }

  var keymap: [Binding] { page.keymap(content) }

  func move(by step: Int) -> Bool { page.move(by: step, content) }

  func layOut(in area: Rect, scene: inout Scene) { page.layOut(content, in: area, scene: &scene) }
}
