import UnicodeText

/// Deck names form a tree, written `Parent::Child`.
package enum DeckName {
  package static let separator: String = "::"

  package static func levels(of name: String) -> [String] { name.pieces(separator) }

  package static func joining(_ levels: [String]) -> String {
    levels.filter { !$0.isEmpty }.joined(separator: separator)
  }

  /// Returns the full names of the deck's parents, outermost first, and then the deck's own.
  package static func lineage(of name: String) -> [String] {
    var names: [String] = []
    for level in levels(of: name) { names.append(names.last.map { $0 + separator + level } ?? level) }
    return names
  }

  package static func contains(_ parent: String, _ name: String) -> Bool {
    name == parent || name.hasPrefix(parent + separator)
  }
}
