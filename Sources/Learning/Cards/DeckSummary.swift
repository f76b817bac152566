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
  /// Why the deck's file cannot be read; nil if it can.
  package var trouble: String?
  /// How many of the deck's Anki cards kuchi cannot ask.
  package var leftOut: Int = 0

  package init(name: String, path: String?) {
    self.name = name
    self.path = path
  }

  /// Returns the sentence that says how many cards are left for Anki, or nil if `count` is 0.
  package static func sentence(onLeftOut count: Int) -> String? {
    count > 0 ? "\(counted(count, "card")) left for Anki, since kuchi cannot ask \(count == 1 ? "it" : "them")." : nil
  }
}
