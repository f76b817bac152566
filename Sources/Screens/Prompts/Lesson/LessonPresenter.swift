import Learning

/// Shows a card open, and asks nothing.
final class LessonPresenter: Presenter {
  private let asking: Asking

  init(_ asking: Asking) { self.asking = asking }

  var isOpen: Bool { true }

  var instructions: (String, String) {
    let teaching = asking.context.store.round.teaching
    return ("Lesson", "\(teaching.place) of \(teaching.size) · swipe, or Enter, to go on")
  }

  var keymap: [Binding] {
    var goOn = Binding(.accept, "go on", help: "The lesson's next card", gesture: "swipe", rank: 0, run: asking.goOn)
    goOn.also = [.proceed, .good, .again]
    return [goOn]
  }
}
