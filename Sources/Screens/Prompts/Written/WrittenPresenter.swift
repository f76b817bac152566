import Canvas
import Content
import Keymap
import Learning
import Strokes
import UnicodeText

/// A blank pad to write the word on. The slips make the verdict.
final class WrittenPresenter: Presenter {
  private let asking: Asking
  private let task: String
  let pad: Pad?
  private(set) var verdict: Verdict?
  /// The line shown with the verdict, such as "2 slips".
  private var reason: String = ""
  private var hasWarnedOfUndo: Bool = false

  init(_ asking: Asking) {
    (self.asking, pad) = (asking, Pad(for: asking, guide: .blank))
    task = Self.task(of: asking.card, context: asking.context)
    pad?.onStroke = { [unowned self] _ in judge() }
  }

  static func face(of challenge: Challenge, in area: Rect) -> Challenge { challenge.hidingWordToWrite }

  /// Starting afresh would forget the slips, so an undo goes stroke by stroke.
  func undo() -> PresenterUndo {
    guard let pad else { return .passedOn }
    guard pad.guide == .blank, !pad.attempt.isBlank else {
      // After a slip or giving up, an undo is unlikely to be meant for the card before, so the first one only warns.
      guard pad.isTouched || verdict != nil, !exchange(&hasWarnedOfUndo, with: true) else { return .passedOn }
      asking.context.notice = "No stroke to take back. \(asking.context.key(of: .undo)) again undoes your last answer."
      return .handled
    }
    hasWarnedOfUndo = false
    pad.takeBack()
    verdict = nil
    judge()
    return .handled
  }

  var instructions: (String, String) {
    let advice =
      asking.context.settings.usesMouse ? "Stroke by stroke, in order" : "The mouse is off, in Settings"
    return verdict.map { ("Enter grades it “\($0.grade.title)”", "A swipe gives another grade") } ?? (
      "Write the word with the mouse", advice
    )
  }

  var keymap: [Binding] {
    let hint = Binding(.hint, "hint", help: "Show the next stroke", gesture: "tickle the card", rank: 0) { [pad] in
      pad?.showNext()
    }
    let giveUp = Binding(.reveal, "show", help: "Give up, and see the strokes", gesture: "tap the card", rank: 0) {
      [self] in
      conclude(.notQuite)
      if verdict != nil { showStrokes() }
    }
    let undo = Binding(.undo, "undo", help: "Take back the last stroke", rank: 1) { [pad] in pad?.takeBack() }
    return [giveUp, hint] + (asking.isQuiz ? [undo] : [])
  }

  var overruling: Binding? { overruling(by: conclude) }

  var correction: StyledText? { StyledText("The answer is: " + asking.card.challenge.answerLine) }

  func rows(in area: Rect, scene: Scene) -> ClosedRange<Int> { 3...3 }

  func layOut(in frame: Rect, advice: String, scene: inout Scene) {
    guard let pad else { return }
    guard let verdict else {
      pad.layOutWord(isOpen: false, in: frame.row(0), scene: &scene)
      scene.text("stroke", pad.strokeCaption, in: frame.row(1), .center, scene.theme.text)
      return pad.layOutRemark(otherwise: task, in: frame.row(2), scene: &scene)
    }
    let isTracing = !pad.attempt.isComplete && pad.isTouched
    pad.layOutWord(isOpen: true, in: frame.row(0), scene: &scene)
    pad.layOutRemark(otherwise: isTracing ? pad.strokeCaption : reason, in: frame.row(1), scene: &scene)
    verdict.layOut(in: frame.row(2), advice: "", scene: &scene)
  }

  /// Turning the card over before the verdict counts as giving up.
  func cardWasRevealed() {
    guard verdict == nil else { return }
    verdict = .notQuite
    showStrokes()
  }

  private func showStrokes() {
    guard let pad else { return }
    reason = "Watch, then trace it"
    pad.carryOn(with: pad.attempt, guide: .full)
    pad.play(letters: .max)
  }

  private func judge() {
    guard let pad, case let attempt = pad.attempt, attempt.isComplete else { return }
    guard pad.guide == .blank else {
      reason = "✓ Traced"
      return
    }
    reason = Self.reason(for: attempt)
    conclude(Verdict(on: attempt))
  }

  private func conclude(_ new: Verdict) {
    let old = exchange(&verdict, with: new)
    if !asking.conclude(new) { verdict = old }
  }

  private static func reason(for attempt: Attempt) -> String {
    if attempt.hasExtraStroke { return "A stroke too many" }
    if let (wanted, written) = attempt.mistaken.first {
      return "More like \(written.character) than \(wanted.character)"
    }
    let counts = [(attempt.slips, "slip"), (attempt.shownStrokes, "hint")]
    return counts.filter { $0.0 > 0 }.map { counted($0, $1) }.joined(separator: ", ").nonEmpty ?? "No slips"
  }

  /// Returns the line that says which script to write in, and which other word is not meant. A meaning alone does not
  /// tell あ from ア, nor じ from ぢ.
  private static func task(of card: FlashCard, context: Context) -> String {
    let word = card.challenge.wordToWrite ?? ""
    let scripts = [(Script.han, "kanji"), (.hiragana, "hiragana"), (.katakana, "katakana")].filter { word.has($0.0) }
    let task = "In " + (scripts.count == 1 ? scripts[0].1 : word.has(.han) ? "kanji and kana" : "kana")
    let twins = (try? context.library.cards.cards(in: context.store.openDeck, askingSameAs: [card])) ?? []
    let others = twins.filter { $0.challenge.pronunciation == card.challenge.pronunciation }.compactMap(
      \.challenge.wordToWrite)
    return others.first { $0 != word && $0.count == word.count && $0.script == word.script }.map {
      "\(task), not \($0)"
    } ?? task
  }
}

extension Pad {
  /// Nil for a card that cannot be written.
  convenience init?(for asking: Asking, guide: Guide) {
    guard let word = asking.card.challenge.wordToWrite, let book = try? asking.context.library.strokes.book(),
      let attempt = Attempt(word, from: book)
    else { return nil }
    self.init(attempt, guide: guide, context: asking.context)
  }
}
