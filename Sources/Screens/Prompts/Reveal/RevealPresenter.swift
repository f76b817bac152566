import Learning

/// The plain card, which the learner turns over and grades.
final class RevealPresenter: Presenter {
  private let context: Context

  init(_ asking: Asking) { context = asking.context }

  var instructions: (String, String) {
    let (remembered, missed) = context.settings.remembersRight ? ("right", "left") : ("left", "right")
    return ("Swipe \(remembered) if you remembered", "Swipe \(missed) if you didn't")
  }
}
