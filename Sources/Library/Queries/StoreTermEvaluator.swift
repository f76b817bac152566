import Anki
import Index
import Learning
import UnicodeText

/// Answers the terms of a query that the index cannot, from the note stores and the linked profile's replica.
struct StoreTermEvaluator {
  let catalog: ReadOnlyCatalog
  let linked: LinkedCards
  let now: Moment
  /// When the learner's day ends, in Unix seconds.
  let endOfDay: Int

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Throws if a query has a term that applies to none of these parts, so that it does not just find nothing.
  func check(_ query: Query, against parts: [DeckPart]) throws {
    for case .anki(let test, let typed) in query.terms where !parts.isEmpty {
      if case .schedule = test, snapshot.replica == nil || !parts.contains(where: { snapshot.isLinked(store: $0.path) })
      {
        throw QueryError(typed, "is about cards in a linked Anki profile, and these are not; see `kuchi link`")
      }
      guard parts.contains(where: \.isStored) else {
        throw QueryError(typed, "is about notes from Anki, and these are not")
      }
    }
  }

  func verdicts(on term: Query, in part: DeckPart) throws -> Verdicts? {
    switch term {
    case .text, .clozeText, .expression, .anki(.note, _):
      return try NoteSearch(NoteStore(path: part.path), dayEndingAt: endOfDay).verdicts(on: term)
    case _ where !snapshot.isLinked(store: part.path): return nil
    case .deck(let pattern):
      return try cards(inFilteredDecks: { name in
        name.caseFolded.withBytes { pattern.matchesLineage(of: UnsafeRawBufferPointer($0)) }
      })
    case .state, .flag, .anki: return try linked.collection(at: now).flatMap { try CardSearch($0).verdicts(on: term) }
    default: return nil
    }
  }

  /// Returns which cards are in the wanted filtered decks. Nil if there are no such decks.
  func cards(inFilteredDecks isWanted: (String) -> Bool) throws -> Verdicts? {
    guard snapshot.linkedDecks?.filteredNames.contains(where: isWanted) == true else { return nil }
    return try linked.collection(at: now).map { try CardSearch($0).verdicts(onFilteredDecks: isWanted) }
  }
}
