/// One entry of the append-only history.
package struct Event: Equatable, Sendable {
  package enum Kind: Equatable, Sendable {
    case review(Answer, due: Day?, anki: AnkiRow? = nil)
    /// An answer in Challenge or cram, which never moves the schedule.
    case practice(Answer)
    /// Withdraws the event of the same card with this time and nonce.
    case undo(time: Int, nonce: Int)
    case setAside
    case restore
    case reset(anki: AnkiRow? = nil)
    /// The two cards are one, before and after an edit.
    case link(CardID)
    /// The due day in Anki, or none for a new card, and the time of the last row of Anki's log then.
    case dueDay(Day?, after: Int)
    /// A row of Anki's log that is no review: a preview, or a date set by hand.
    case ankiEntry(AnkiRow, rating: Int, duration: Int)
    case parameters([Double])
    /// Written by a later release.
    case unknown
  }

  package var card: CardID
  /// Milliseconds since 1970.
  package var time: Int
  /// Random, so that two machines' events differ; 0 if imported, so that importing twice gives the same event.
  package var nonce: Int
  package var kind: Kind

  package init(card: CardID, time: Int, nonce: Int, _ kind: Kind) {
    self.card = card
    self.time = time
    self.nonce = nonce
    self.kind = kind
  }

  package var answer: Answer? {
    guard case .review(let answer, _, _) = kind else { return nil }
    return answer
  }

  package var ankiRow: AnkiRow? {
    switch kind {
    case .review(_, _, let row), .reset(let row): row
    case .ankiEntry(let row, _, _): row
    default: nil
    }
  }

  /// Whether this is `original` come back through an export, which may have moved it a few milliseconds later.
  package func isEcho(of original: Event) -> Bool {
    guard nonce == 0, (0..<1000).contains(time - original.time) else { return false }
    if case .reset = kind, case .reset = original.kind { return true }
    return answer != nil && answer?.grade == original.answer?.grade
  }
}
