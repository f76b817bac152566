import DeckFiles
import Learning
import SQLite

/// Listing a deck's cards, and finding their media.
extension Library {
  package func cards(in deck: FlashDeck, skipping: Int, limit: Int) throws -> [FlashCard] {
    try guarded {
      let selection = try selection(for: deck)
      let keys = try selection.keys(skipping: skipping, limit: limit)
      return try index.database.snapshot { try keys.compactMap { try selection.card(key: $0, isReversed: false) } }
    }
  }

  /// Visits a deck's cards in file order, without holding them all.
  package func forEachCard(in deck: FlashDeck, _ visit: (FlashCard) throws -> Void) throws {
    // If the index has to be made afresh on the way, the visit carries on from where it was.
    var visited = 0
    try guarded {
      let selection = try selection(for: deck)
      try index.database.snapshot {
        for key in try selection.keys(skipping: visited) {
          if let card = try selection.card(key: key, isReversed: false) { try visit(card) }
          visited += 1
        }
      }
    }
  }

  package func tags(in deck: FlashDeck) throws -> [(name: String, count: Int)] {
    let counts = try guarded { try selection(for: FlashDeck(deck.names)).tagCounts() }
    let keyed = counts.map { (key: DeckFolder.naturalKey($0), name: $0, count: $1) }
    return keyed.sorted { $0.key < $1.key }.map { ($0.name, $0.count) }
  }

  package func locate(_ media: Media) -> String? { MediaFiles.locate(media) }

  package func picture(_ media: Media) -> Picture? { locate(media).flatMap(MediaFiles.picture) }
}
