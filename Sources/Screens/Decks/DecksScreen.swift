import Keymap
import Learning

/// The Decks tab: the tree, or the cards of one of its decks.
final class DecksScreen: ScreenSwitch {
  private let context: Context
  private var browser: CardBrowser?
  private lazy var tree: DeckRows = DeckRows(context) { [unowned self] deck, searches in
    browser = CardBrowser(context, deck: deck, searches: searches) { [unowned self] in
      browser = nil
      appear()
    }
    appear()
  }

  init(_ context: Context) { self.context = context }

  var current: any Screen { browser ?? tree }

  /// Returns the tab's bindings for a deck, to be listed and not run. Run one with `perform`, which selects the deck.
  func actions(for deck: String?) -> [Binding] { tree.keymap(for: DeckSummary(name: deck ?? "", path: nil)) }

  func perform(_ action: Action, on deck: String?) {
    if browser.take() != nil { appear() }
    tree.select(deck ?? "")
    tree.keymap.binding(of: action)?.run()
  }

  func appear() { current.appear() }
}
