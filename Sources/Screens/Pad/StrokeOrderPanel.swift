import Canvas
import Content
import Keymap
import Learning
import Platform
import Strokes
import UnicodeText

/// Plays the strokes of a card's characters, one character at a time, and lets them be traced.
final class StrokeOrderPanel: Screen {
  private static let mostCharacters: Int = 40

  private let context: Context
  private let attempts: [Attempt]
  private var place: Int = 0
  private var pad: Pad
  /// Whether the learner has chosen a character. Until then, each one follows the last by itself.
  private var hasLearnerChosen: Bool = false

  private init(_ context: Context, attempts: [Attempt]) {
    (self.context, self.attempts) = (context, attempts)
    pad = Pad(attempts[0], guide: .full, context: context)
    pad.play(letters: 1)
  }

  /// Returns the binding that opens the panel; nil unless the card is Japanese and has kana or kanji.
  static func binding(for card: FlashCard, context: Context) -> Binding? {
    guard !characters(of: card.challenge).isEmpty, context.library.strokes.isJapanese(card) else { return nil }
    return Binding(.strokeOrder, "strokes", help: "Play its stroke order", rank: 2) {
      open(for: card, context: context)
    }
  }

  /// Returns the distinct kana and kanji of the question, or else of the answer. For a cloze, the answer is tried
  /// first.
  private static func characters(of challenge: Challenge) -> [Character] {
    let own = challenge.questionFirst
    let sides = (own.isReversible ? [own.question, own.expected] : [own.expected, own.question]).lazy.map { side in
      String(side.text(without: [.ornament, .furigana]).prefix(400)).nfc.filter {
        $0.unicodeScalars.first?.script?.isJapanese == true || $0 == "ー"
      }
    }
    return Array(Array(sides.first { !$0.isEmpty } ?? "").uniqued().prefix(mostCharacters))
  }

  private static func open(for card: FlashCard, context: Context) {
    guard let book = context.attempt(context.library.strokes.book) else { return }
    let attempts = characters(of: card.challenge).compactMap { Attempt(String($0), from: book) }
    if attempts.isEmpty {
      context.notice = "KanjiVG has no strokes for these characters."
    } else {
      context.navigation.open(StrokeOrderPanel(context, attempts: attempts))
    }
  }

  var fillsWindow: Bool { true }
  var animationEnd: Double { pad.animationEnd }

  var keymap: [Binding] {
    var close = Binding(.cancel, "close", help: "Back to the card", rank: 0, run: context.navigation.closePanel)
    close.keys += Action.proceed.usualKeys
    let again = Binding(.strokeOrder, "play again", help: "Draw it again", rank: 1) { [self] in choose(place) }
    guard attempts.count > 1 else { return [close, again] }
    return [
      close, again,
      Binding(.nextValue, "next", help: "The next character", rank: 1) { [self] in
        choose(attempts.indices.cycled(from: place, by: 1))
      },
      Binding(.previousValue, "previous", help: "The character before", rank: 2) { [self] in
        choose(attempts.indices.cycled(from: place, by: -1))
      },
    ]
  }

  func tick() {
    if !hasLearnerChosen, !pad.isTouched, !pad.isPlaying, place + 1 < attempts.count { show(place + 1) }
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let layout = PadLayout(in: area, scale: context.settings.cardScale)
    let side = layout.rest.inset(columns: 1)
    let perRow = max(1, side.width / 3)
    let rows = min((attempts.count + perRow - 1) / perRow, side.height - 5)
    let block = side.centered(height: rows + 5)
    scene.text("title", "Stroke order", in: block.row(0), .center, scene.theme.accent.adding(.bold))
    for (index, attempt) in attempts.enumerated().prefix(rows * perRow) {
      let frame = block.row(2 + index / perRow).centered(width: 3 * min(perRow, attempts.count) - 1).column(
        index % perRow * 3, width: 2)
      let style = index == place ? scene.theme.focus : scene.theme.text
      scene.text("character \(index)", String(attempt.letter.character), in: frame, .left, style)
      scene.onTap(frame) { [self] in choose(index) }
    }
    let caption = pad.isPlaying ? counted(pad.attempt.letter.strokes.count, "stroke") : pad.strokeCaption
    scene.text("stroke", caption, in: block.row(rows + 3), .center, scene.theme.text)
    pad.layOutRemark(
      otherwise: pad.attempt.isComplete ? "✓ Traced" : "You can trace it", in: block.lastRow, scene: &scene)
    pad.layOut(in: layout.pad, scene: &scene)
  }

  private func choose(_ index: Int) {
    hasLearnerChosen = true
    show(index)
  }

  private func show(_ index: Int) {
    place = index
    pad = Pad(attempts[index], guide: .full, context: context)
    pad.play(letters: 1)
  }
}
