import Keymap
import Learning

/// What holds the tabs.
protocol TabHost: AnyObject {
  func select(_ tab: Tab)
  /// Runs one of the Decks tab's actions on a deck, or on all those in use.
  func performInDecks(_ action: Action, on deck: String?)
  /// Passes a write on to the tab in view.
  func follow(_ changes: Changes)
}

/// How screens lead to one another: by tabs, and by panels over them.
final class Navigation {
  weak var host: (any TabHost)?
  /// The open panels. Closing the last, which is on top, goes back to the one before.
  var panels: [any Screen] = []
  /// What the next challenge is to ask, in the place of a sample of the deck.
  var quizCards: [CardID] = []

  var panel: (any Screen)? { panels.last }

  /// The last panel that fills the window, which any others lie over.
  var page: (any Screen)? { panels.last(where: \.fillsWindow) }

  /// What quitting would lose, in a sentence.
  var unsaved: String? { panels.compactMap(\.unsaved).last }

  func open(_ panel: (any Screen)?) { if let panel { panels.append(panel) } }

  func closePanel() { _ = panels.popLast() }

  func show(_ tab: Tab) { host?.select(tab) }

  func performInDecks(_ action: Action, _ deck: String?) { host?.performInDecks(action, on: deck) }
}
