import UnicodeText

/// The cards being studied: decks by name, with their subdecks, narrowed by a tag or a search.
package struct FlashDeck: Hashable, Sendable {
  /// No names means all the decks in use.
  package var names: [String]
  package var tag: String?
  package var search: String?

  package init(_ names: [String] = [], tag: String? = nil, search: String? = nil) {
    (self.names, self.tag, self.search) = (names, tag, search)
  }

  package var title: String {
    let decks = names.isEmpty ? "All decks" : names.joined(separator: ", ")
    return [decks, tag.map { "#\($0)" }, search.map { "“\($0)”" }].compactMap { $0 }.joined(separator: " ")
  }
}

/// Deck names form a tree, written `Parent::Child`.
package enum DeckName {
  package static let separator: String = "::"

  package static func levels(of name: String) -> [String] { name.pieces(separator) }

  package static func joining(_ levels: [String]) -> String {
    levels.filter { !$0.isEmpty }.joined(separator: separator)
  }

  /// The deck's outermost parent first, and the deck itself last.
  package static func lineage(of name: String) -> [String] {
    let levels = levels(of: name)
    return levels.indices.map { levels[...$0].joined(separator: separator) }
  }

  package static func contains(_ parent: String, _ name: String) -> Bool {
    name == parent || name.hasPrefix(parent + separator)
  }
}

/// A row of the deck tree. A parent's counts include its children's.
package struct DeckSummary: Equatable, Sendable {
  package var name: String
  package var path: String?
  package var outlook: Outlook = Outlook()
  package var isMissing: Bool = false
  /// False for a built-in deck that has not been opened.
  package var isInUse: Bool = true
  /// Why its file cannot be read, if it cannot.
  package var trouble: String?

  package init(name: String, path: String?) { (self.name, self.path) = (name, path) }
}

/// What a deck holds for today and after.
package struct Outlook: Equatable, Sendable {
  package var due: Int = 0
  /// New cards within today's limit.
  package var new: Int = 0
  /// Whether only the limit holds more new cards back.
  package var hasMoreNew: Bool = false
  package var total: Int = 0
  /// The first later day with anything to study.
  package var nextDay: Day?

  package init() {}
}
