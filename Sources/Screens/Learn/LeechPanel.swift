import Canvas
import Keymap
import Learning
import UnicodeText

/// Says that a card keeps being missed, shows the card that it may be confused with, and offers what helps.
enum LeechPanel {
  private static let mostCompared: Int = 3000

  static func make(for card: FlashCard, context: Context) -> MenuPanel {
    var message = "You have missed this card on \(counted(card.schedule.tally.missDays, "day")):\n\(line(of: card))"
    if !card.isActive { message += "\n\nIt is now set aside, as its preset in Anki says." }
    if let other = confusion(of: card, context: context) {
      message += "\n\nYou may be confusing it with:\n\(line(of: other))"
    }
    let items = [
      Binding(nil, "go on", rank: 0) {},
      Binding(.editHere, "edit it", rank: 0) { context.openEditor(on: card) },
      Binding(.hint, "add a hint", rank: 0) { context.openEditor(on: card, at: .hint) },
      Binding(
        .setAside, card.isActive ? "set it aside" : "restore it", rank: 0,
        run: CardOperations(context: context, sample: card).toggleAside),
    ]
    return MenuPanel(context, title: "This card is a leech", message: message, items: items, width: 60, hasClose: false)
  }

  private static func line(of card: FlashCard) -> String {
    "\(card.challenge.questionLine.prefix(60))  →  \(card.challenge.answerLine.prefix(60))"
  }

  /// Returns the card likeliest to be confused with this one, among its deck's first cards and those missed lately.
  private static func confusion(of card: FlashCard, context: Context) -> FlashCard? {
    let decks = [FlashDeck([card.deck]), FlashDeck(context.store.deck.names, query: try? Search("rated:60:1"))]
    let others = decks.flatMap { (try? context.library.cards.cards(in: $0, skipping: 0, limit: mostCompared)) ?? [] }
    return Confusion.likeliest(for: card, among: others)
  }
}
