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

  package init(name: String, path: String?) {
    self.name = name
    self.path = path
  }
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
  /// When a tag leaves no cards, the tags that there are.
  package var tags: [String] = []

  package init() {}
}
