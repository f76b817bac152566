import Index

/// Japanese from scratch: built-in decks that are taken one after another. How far the learner has got follows from
/// the history alone, so every machine knows it.
struct Course {
  private static let kana: [String] = ["Hiragana", "Katakana"]
  private static let decks: [String] = kana + ["Japanese phrases", "Japanese words", "First kanji"]

  private let catalog: CatalogSnapshot

  init(_ catalog: CatalogSnapshot) { self.catalog = catalog }

  func includes(_ deck: String) -> Bool { Self.decks.contains(deck) && catalog.source(named: deck)?.builtIn != nil }

  var hasTaughtKana: Bool { Self.kana.allSatisfy { catalog.source(named: $0).map(isFinished) == true } }

  var isOver: Bool { Self.decks.last.flatMap(catalog.source(named:)).map(isFinished) == true && next == nil }

  /// The course's next deck, with the one before it: the first that is not in use and follows one that is. Nil while an
  /// earlier deck in use is unfinished.
  var next: (deck: DeckSource, after: DeckSource)? {
    var previous: DeckSource?
    for name in Self.decks {
      guard let deck = catalog.source(named: name), !deck.isRemoved, deck.builtIn != nil else { continue }
      if !deck.isInUse, let previous { return (deck, previous) }
      guard deck.isInUse else { continue }
      guard isFinished(deck) else { return nil }
      previous = deck
    }
    return nil
  }

  private func isFinished(_ deck: DeckSource) -> Bool {
    catalog.progress.begun.contains(deck.key) && !catalog.progress.withNewCards.contains(deck.key)
  }
}
