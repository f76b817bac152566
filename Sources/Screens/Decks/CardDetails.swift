import Canvas
import Keymap
import Learning
import UnicodeText

/// One card with all that is known about it, over a tab.
final class CardDetails: Screen {
  private let context: Context
  private let card: FlashCard
  private let isRevealed: Bool
  private let facts: CardFacts
  private let actions: [Binding]
  private let still: StillCard

  init(_ context: Context, card: FlashCard, isRevealed: Bool = true, actions: [Binding]) {
    self.context = context
    (self.card, self.isRevealed) = (card, isRevealed)
    facts = CardFacts(card, context: context)
    self.actions = actions
    still = StillCard(card, isRevealed: isRevealed, context: context)
  }

  var keymap: [Binding] {
    var close = Binding(.cancel, "close", rank: 0, run: context.navigation.closePanel)
    close.keys += Action.accept.usualKeys
    let closing = actions.map { action in
      var own = action
      own.run = { [context] in
        if action.action != .pronounce { context.navigation.closePanel() }
        action.run()
      }
      return own
    }
    return [close] + closing
      + context.media.zoomBindings(for: card, isRevealed: isRevealed, inView: still.pictureInView)
  }

  func move(by step: Int) -> Bool { still.scroll.move(by: step) }

  func layOut(in area: Rect, scene: inout Scene) {
    let factRows = area.isRoomy ? CardFacts.height : 1
    let most = Rect(width: min(area.width - 6, 110), height: min(area.height - 4 - factRows, 30))
    let sizes = CardFace.Sizes(
      least: Rect(width: 44, height: 11).intersection(most), roomy: Rect(width: 64, height: 15), pictured: most,
      most: most)
    let face = still.face(sizes: sizes) { $0.isUnfolded = true }
    let inner = scene.box(
      title: card.deck, in: area.centered(width: max(face.size.width + 6, 66), height: face.size.height + 4 + factRows))
    let frame = inner.row(1, height: face.size.height).centered(width: face.size.width)
    still.layOut(face, named: "card", in: frame, within: inner, scene: &scene)
    facts.layOut(in: inner.dropping(rows: inner.height - factRows), scene: &scene)
  }
}
