import Content
import Keymap
import Learning

/// What can be done with the top card short of grading it: hints, copying, its extras, its media and its details.
final class CardAids {
  private let context: Context
  private let stack: CardStack
  /// How often the side in sight has been copied from.
  private var copies: Int = 0
  /// The hint that has been given for the top card.
  private(set) var hint: String?
  /// Whether the line under the card is free for a hint.
  var hasCaption: Bool = true
  var reveal: () -> Void = {}

  init(_ context: Context, stack: CardStack) { (self.context, self.stack) = (context, stack) }

  func reset() { (copies, hint) = (0, nil) }

  func cardWasTurned() {
    copies = 0
    // A card that was missed last time shows its hint with the answer, when a mnemonic helps most.
    guard stack.isRevealed, let card = context.store.card, card.schedule.lastWasMiss else { return }
    hint = card.challenge.details.hint ?? hint
  }

  func bindings(for card: FlashCard) -> [Binding] {
    let isRevealed = stack.isRevealed
    let media = card.challenge.media
    let hasSound = media.contains { $0.kind == .sound }
    let hasPicture = media.contains { $0.kind == .picture }
    let hasCode =
      stack.shownTop?.face.page(isRevealed: isRevealed).parts.contains { $0.blocks.contains(where: \.isCode) } == true
    let hasGaps = hasGapsToFill(card)
    let hasFolded = isRevealed && context.media.shown(card).extras.contains(where: \.isFolded)
    let unfold = Binding(
      .extras, stack.isUnfolded ? "fold" : "extras", help: "Show or fold the extras", rank: 2, run: stack.toggleExtras)
    return (hasFolded ? [unfold] : [])
      + context.media.zoomBindings(for: card, isRevealed: isRevealed, inView: stack.pictureInView) + [
        Binding(
          .hint, hasGaps ? "next gap" : "hint", help: hasGaps ? "Fill the next gap" : "A hint",
          gesture: "tickle: wiggle sideways", rank: card.challenge.details.hint == nil && !hasGaps ? nil : 2,
          run: showHint),
        Binding(.copy, "copy", help: "Copy its code, or its text", rank: hasCode ? 3 : nil, run: copy),
        Binding(.details, "details", help: "Its answers, its memory and its file", rank: nil) { [context] in
          context.navigation.open(CardDetails(context, card: card, isRevealed: isRevealed, actions: []))
        },
        Binding(.pronounce, "pronounce", help: "Hear the card", rank: hasSound ? 2 : 7) { [context, stack] in
          var shown = card
          if !isRevealed {
            shown.challenge.question = card.challenge.question.uncovering(stack.uncovered, from: card.challenge.answer)
          }
          context.sounds.pronounce(shown, isRevealed: isRevealed)
        },
        Binding(.openMedia, "open media", help: "Open its picture or sound", rank: hasPicture ? 4 : nil) {
          [context, stack] in
          context.media.openMedia(of: card, isRevealed: isRevealed, inView: stack.pictureInView)
        },
      ] + context.editBindings(for: card, rank: 8) + CardOperations(context: context, sample: card).marking
  }

  func showHint() {
    guard let sprite = stack.restingSprite, let card = context.store.card else { return }
    guard !stack.isRevealed || stack.uncovered == 0 else { return }
    guard !hasGapsToFill(card) else {
      return stack.uncovered + 1 < card.challenge.gapCount ? stack.uncoverGap() : reveal()
    }
    let request = sprite.face.request
    hint = card.challenge.hint(showsPronunciation: request.pronouncesOnFront, hidesFurigana: request.hidesFurigana)
    if !hasCaption { context.notice = hint.map { Caption.hint($0).text } }
  }

  /// Whether the next hint fills a gap: the card has several, and any hint of its own has been given.
  private func hasGapsToFill(_ card: FlashCard) -> Bool {
    !stack.isRevealed && card.challenge.gapCount > 1 && (hint != nil || card.challenge.details.hint == nil)
  }

  private func copy() {
    guard let page = stack.restingSprite?.face.page(isRevealed: stack.isRevealed) else { return }
    let clipping = CardClipping(page, turn: copies, key: context.key(of: .copy))
    copies += 1
    if let clipping { context.requests.append(.copy(clipping.text)) }
    context.notice = clipping?.notice ?? "This side has no text to copy."
  }
}
