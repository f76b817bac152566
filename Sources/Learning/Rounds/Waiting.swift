/// The cards that could be dealt now.
package struct Waiting: Equatable, Sendable {
  /// How many other cards go first, so that a missed card is not answered from short-term memory.
  private static let breathingRoom: Int = 3

  /// Earliest first.
  package var due: [CardID]
  /// Answered Again today.
  package var missed: [CardID]
  package var new: [CardID]

  package init(due: [CardID] = [], missed: [CardID] = [], new: [CardID] = []) {
    self.due = due
    self.missed = missed
    self.new = new
  }

  /// A round: due cards, then new ones, with missed ones spread among them and at most half while others wait.
  package func deal(size: Int) -> [CardID] {
    let others = due + new
    let missedCount = min(missed.count, max(size / 2, size - others.count))
    var round = Array(others.prefix(size - missedCount))
    for (index, card) in missed.prefix(missedCount).enumerated() {
      round.insert(card, at: min(round.count, Self.breathingRoom + 2 * index))
    }
    return round
  }
}
