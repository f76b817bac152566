/// What has been done in the rounds of one sitting, and how to take it back.
struct UndoStack {
  /// One action. It holds the change rather than a copy of the round, which in cram can be huge.
  struct Move {
    var card: FlashCard
    var event: Event?
    /// Where in the queue the card went, if it stayed in the round.
    var requeuedAt: Int?
    var scored: Bool = false
    var missed: Bool = false
    /// The move's number in the journal, if the card was set aside or buried.
    var journaled: Int?
    /// The round's lessons as they were before the move.
    var teaching: Teaching = Teaching()
    /// The cards whose steps had run out by the time of the move, and which it put on top.
    var returned: [Round.Waiting] = []
  }

  enum Entry {
    case move(Move)
    /// What was there before a new round was dealt.
    case round(Round, FlashDeck)
    /// A change to cards, by its number in the journal, and the round before it.
    case change(Int, Round)
  }

  private static let capacity: Int = 1000

  private var entries: [Entry] = []

  private var lastPlace: Int? { entries.lastIndex { if case .round = $0 { false } else { true } } }

  /// What an undo would take back, which is never just the dealing of a round.
  var last: Entry? { lastPlace.map { entries[$0] } }

  /// The round that `last` was done in, if another has been dealt since.
  var earlierRound: (round: Round, deck: FlashDeck)? {
    if case .round(let round, let deck) = lastPlace.flatMap({ entries[safe: $0 + 1] }) { (round, deck) } else { nil }
  }

  /// Whether nothing has been done in this round yet.
  var isUntouched: Bool {
    if case .move = entries.last(where: { if case .change = $0 { false } else { true } }) { false } else { true }
  }

  /// The cards that have been answered in this round, the latest first.
  var answeredInRound: [CardID] {
    var cards: [CardID] = []
    for entry in entries.reversed() {
      if case .round = entry { break }
      if case .move(let move) = entry, move.event != nil, !cards.contains(move.card.id) { cards.append(move.card.id) }
    }
    return cards
  }

  mutating func push(_ entry: Entry) {
    entries.append(entry)
    if entries.count > Self.capacity { entries.removeFirst() }
  }

  /// Removes `last`. For a move, it also removes the rounds dealt since, because the move's own round comes back.
  mutating func dropLast() {
    guard let place = lastPlace else { return }
    if case .move = entries[place] { entries.removeSubrange(place...) } else { entries.remove(at: place) }
  }

  mutating func forget(change number: Int) {
    entries.removeAll { entry in
      switch entry {
      case .change(let own, _): own == number
      case .move(let move): move.journaled == number
      case .round: false
      }
    }
  }
}
