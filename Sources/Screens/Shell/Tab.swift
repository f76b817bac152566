import Content
import Learning
import Platform

/// The parts of the app, in the order of the tab bar.
enum Tab: String, CaseIterable {
  case learn = "Learn"
  case challenge = "Challenge"
  case decks = "Decks"
  case stats = "Stats"
  case settings = "Settings"

  func neighbour(_ step: Int) -> Tab {
    Self.allCases.cycled(from: self, by: step)
  }
}
