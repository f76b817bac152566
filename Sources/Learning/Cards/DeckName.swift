import UnicodeText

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
