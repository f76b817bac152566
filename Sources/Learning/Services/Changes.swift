/// What a write has changed. Rounds and screens update from this, without knowing which write it was.
package struct Changes: Equatable, Sendable {
  package var settings: Set<Setting> = []
  /// Cards that were answered, or whose answer was taken back. The screen that asked them is up to date already.
  package var answers: Set<CardID> = []
  /// Cards that were added, deleted or changed in any other way.
  package var cards: Set<CardID> = []
  /// Decks that changed as a whole: put on the list or taken off it, reset, or read in another way.
  package var decks: Set<String> = []
  /// The new name of each deck that was renamed, by its old name.
  package var renamed: [String: String] = [:]

  package init(settings: Set<Setting> = [], answers: Set<CardID> = [], cards: Set<CardID> = [], decks: Set<String> = [])
  {
    self.settings = settings
    self.answers = answers
    self.cards = cards
    self.decks = decks
  }

  /// Whether other cards may be listed or dealt than before.
  package var affectsDealing: Bool {
    !cards.isEmpty || !decks.isEmpty || settings.contains { $0.isPerDeck || $0 == .roundSize }
  }

  package mutating func add(_ other: Changes) {
    settings.formUnion(other.settings)
    answers.formUnion(other.answers)
    cards.formUnion(other.cards)
    decks.formUnion(other.decks)
    renamed.merge(other.renamed) { $1 }
  }
}
