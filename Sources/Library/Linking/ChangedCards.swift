import Anki
import Learning
import Platform

/// The cards of a profile that are not as the last exchange left them.
struct ChangedCards {
  private(set) var ids: Set<Int> = []
  /// The notes that have a card which is new, or has another deck or template.
  private(set) var notes: Set<Int> = []
  private(set) var deleted: [Int] = []
  /// The cards whose only change is that Anki's sync has marked them as sent, with their updated memos.
  private(set) var sent: [(card: Int, memo: LinkState.Memo)] = []

  /// Compares every card. Unburying and Check Database change cards without marking them.
  init(comparingAllOf profile: OpenProfile, with state: LinkState) throws {
    var memos = try state.allMemos()
    try profile.forEachCard { card, logLength in
      let memo = memos.removeValue(forKey: card.id)
      if memo?.logLength != logLength { ids.insert(card.id) }
      compare(card, with: memo)
    }
    deleted = Array(memos.keys)
  }

  /// Compares only the cards that Anki has marked for its own sync. Fails if the numbers of cards then do not add up.
  init?(markedIn profile: OpenProfile, since stamp: OpenProfile.Stamp, state: LinkState) throws {
    // A one-way download drops unsent rows without a trace.
    var unsent = Set(try state.unsentCards)
    var added = 0
    try profile.forEachCard(markedSince: stamp) { card in
      let memo = try state.memo(of: card.id)
      if memo == nil { added += 1 }
      unsent.remove(card.id)
      compare(card, with: memo)
    }
    guard try state.cardCount + added == profile.cardCount else { return nil }
    ids.formUnion(unsent)
    for card in try profile.cardIDs(withLogSyncedSince: stamp) where !ids.contains(card) {
      if let memo = try state.memo(of: card), try memo.logLength != profile.logLength(of: card) { ids.insert(card) }
    }
  }

  private mutating func compare(_ card: ProfileCard, with known: LinkState.Memo?) {
    guard var memo = known, memo.digest == card.digest else {
      ids.insert(card.id)
      if known?.placement != card.placement { notes.insert(card.note) }
      return
    }
    if exchange(&memo.syncNumber, with: card.syncNumber) != card.syncNumber { sent.append((card.id, memo)) }
  }
}
