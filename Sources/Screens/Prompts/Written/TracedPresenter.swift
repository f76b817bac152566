import Canvas
import Keymap
import Learning
import Strokes

/// A lesson in writing. Each character is played and then traced, and the word repeats with a fainter guide each time.
final class TracedPresenter: Presenter {
  private let lesson: LessonPresenter
  private let context: Context
  private let blank: Attempt?
  let pad: Pad?
  private var passes: Int = 0

  init(_ asking: Asking) {
    (lesson, context) = (LessonPresenter(asking), asking.context)
    // A learner who has already written the word from memory starts with a fainter guide.
    pad = Pad(for: asking, guide: asking.card.schedule.tally.hasGraduated ? .faint : .full)
    blank = pad?.attempt
    pad?.play(letters: 1)
    pad?.onStroke = { [unowned self] in if $0 { followStroke() } }
  }

  var isOpen: Bool { true }
  var instructions: (String, String) { lesson.instructions }

  var keymap: [Binding] {
    lesson.keymap + [Binding(.hint, "hint", help: "Show the next stroke", rank: 1) { [pad] in pad?.showNext() }]
  }

  func undo() -> PresenterUndo {
    guard let pad, !pad.attempt.isBlank else { return .passedOn }
    pad.takeBack()
    return .handled
  }

  func rows(in area: Rect, scene: Scene) -> ClosedRange<Int> { 3...3 }

  func layOut(in frame: Rect, advice: String, scene: inout Scene) {
    guard let pad else { return }
    pad.layOutWord(isOpen: true, in: frame.row(0), scene: &scene)
    if pad.attempt.isComplete {
      scene.text("stroke", "✓ Without the guide", in: frame.row(1), .center, scene.theme.good.adding(.bold))
    } else {
      scene.text("stroke", pad.strokeCaption, in: frame.row(1), .center, scene.theme.text)
    }
    pad.layOutRemark(otherwise: remark(on: pad), in: frame.row(2), scene: &scene)
  }

  private func remark(on pad: Pad) -> String {
    if pad.attempt.isComplete { return "\(context.key(of: .accept)) goes on" }
    if passes == 0 { return pad.isPlaying ? "Watch, then trace it" : "Trace it" }
    return pad.guide == .blank ? "✓ Now without the guide" : "✓ Again, with a fainter guide"
  }

  private func followStroke() {
    guard let pad, let blank else { return }
    if passes == 0, pad.attempt.written == 0 { pad.play(letters: 1) }
    guard pad.attempt.isComplete else { return }
    // A guide fades only once the word has been written without asking for more of it.
    guard let next = pad.attempt.shownStrokes > 0 ? pad.guide : pad.guide.fainter else { return }
    passes += 1
    pad.carryOn(with: blank, guide: next)
  }
}
