import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// The end of a quiz, or what to do when there is nothing to ask.
final class QuizEnding: Screen {
  private let page: MessagePage = MessagePage()
  private let content: MessagePage.Content

  init(_ context: Context, session: QuizSession?, playAgain: @escaping Command) {
    guard let session, !session.quiz.questions.isEmpty else {
      let pick = Binding(.anotherDeck, "another deck", help: "Another deck", rank: 0) {
        context.navigation.show(.decks)
      }
      let learn = Binding(nil, "learn", help: "Learn", rank: 0) { context.navigation.show(.learn) }
      let askAnswers = Binding(.changeAsked, "ask answers", help: "Ask for answers instead", rank: 0) {
        if context.set(.challengeAsks, to: "answer") { playAgain() }
      }
      let advice = [session?.advice].compactMap { $0 }
      content = MessagePage.Content(
        title: "No cards to ask", lines: advice,
        buttons: (session?.asksPronunciation == true ? [askAnswers] : []) + [pick, learn])
      return
    }
    let quiz = session.quiz
    let name = context.nameAfterGreeting
    var lines = ["Score \(quiz.score)/\(quiz.questions.count)"]
    if let seconds = session.seconds { lines.append(Self.recordTime(seconds, of: session)) }
    var buttons = [Binding(.playAgain, "play again", help: "Play again", rank: 0, run: playAgain)]
    if !quiz.missed.isEmpty { buttons.append(Self.practiceButton(for: quiz.missed, context: context)) }
    let title = quiz.isPassed ? "Congratulations\(name)!" : "Keep going\(name)!"
    content = MessagePage.Content(title: title, lines: lines, missed: quiz.missed, buttons: buttons)
  }

  var keymap: [Binding] { page.keymap(content) }

  func move(by step: Int) -> Bool { page.move(by: step, content) }

  func layOut(in area: Rect, scene: inout Scene) { page.layOut(content, in: area, scene: &scene) }

  /// Saves a match's time if it is the best, and returns the line that tells of it.
  private static func recordTime(_ seconds: Double, of session: QuizSession) -> String {
    let context = session.context
    let pairs = session.quiz.questions.count
    let time = "\(decimal(seconds, places: 1)) s"
    if let best = context.library.settings.bestTime(for: session.deck, pairs: pairs), best <= seconds {
      return "\(time) · best \(decimal(best, places: 1)) s"
    }
    context.write { try $0.settings.setBestTime(seconds, for: session.deck, pairs: pairs) }
    return "\(time) · a new best time"
  }

  private static func practiceButton(for cards: [FlashCard], context: Context) -> Binding {
    Binding(.practise, "practise", help: "Practise the missed cards", rank: 0) {
      let isDealt = context.succeeds { try context.store.practise(cards.map(\.id), at: context.now) }
      if isDealt { context.navigation.show(.learn) }
    }
  }
}
