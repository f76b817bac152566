import UnicodeText

/// Why a card will look poorer here than its author meant.
package enum Shortcoming: Hashable, Sendable {
  case unknownCommand(String)
  case pictureOnWeb, missingMedia, undrawablePicture
  /// What only a browser can show: a drawing, a frame, or a side that a script puts together.
  case needsBrowser

  /// The phrase that follows a number of cards in a message.
  package var reason: String {
    switch self {
    case .unknownCommand: "with a LaTeX command that is shown as typed"
    case .pictureOnWeb: "with a picture or a sound on the web, which is never fetched"
    case .missingMedia: "with a picture or a sound that is missing"
    case .undrawablePicture: "with a picture that can be opened, but not drawn"
    case .needsBrowser: "with a part that needs a browser"
    }
  }
}

/// How many cards will look poor, and why.
package struct PoorCards: Equatable, Sendable {
  package private(set) var count: Int = 0
  private var countsByReason: [String: Int] = [:]

  package init() {}

  /// Each reason with its number of cards, the commonest first. A card may count for several reasons.
  package var reasons: [(reason: String, cards: Int)] {
    countsByReason.map { ($0.key, $0.value) }.sorted { ($1.cards, $0.reason) < ($0.cards, $1.reason) }
  }

  package mutating func add(card shortcomings: [Shortcoming]) {
    guard !shortcomings.isEmpty else { return }
    count += 1
    for reason in Set(shortcomings.map(\.reason)) { countsByReason[reason, default: 0] += 1 }
  }
}
