import UnicodeText

/// A row of the deck tree. A parent's counts include its children's.
package struct DeckSummary: Equatable, Sendable {
  package var name: String
  package var path: String?
  package var workload: Workload = Workload()
  /// The cards that have been remembered at least once.
  package var learned: Int = 0
  package var isMissing: Bool = false
  /// False for a file or a built-in deck that has no answers yet.
  package var isInUse: Bool = true
  /// Why its file cannot be read, if it cannot.
  package var trouble: String?
  /// How many of Anki's cards in it kuchi cannot ask.
  package var leftOut: Int = 0

  package init(name: String, path: String?) {
    self.name = name
    self.path = path
  }

  /// Nil if kuchi can ask every card.
  package static func sentence(onLeftOut count: Int) -> String? {
    count > 0 ? "\(counted(count, "card")) left for Anki, since kuchi cannot ask \(count == 1 ? "it" : "them")." : nil
  }
}
