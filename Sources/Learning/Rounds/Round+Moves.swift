/// How a round changes when its top card is dealt with, and when that is undone.
extension Round {
  /// How many cards pass before a card that was missed in cram returns.
  private static let cramGap: Int = 8

  /// Returns the move for an answer to the top card. A card that now waits for a step joins `waiting`.
  mutating func move(
    answering card: FlashCard, _ grade: Grade, as answer: Grader.Recorded, using random: inout SeededRandom
  )
    -> UndoStack.Move
  {
    var move = UndoStack.Move(card: card, event: answer.event, scored: grade.isRemembered)
    move.missed = !grade.isRemembered && !missed.contains { $0.id == card.id }
    if let wait = answer.outcome?.stepWait {
      if wait.seconds > 0 { waiting.append(Waiting(card.id, end: answer.event.time + wait.seconds * 1000)) }
    } else if !grade.isRemembered, teaching.taught.contains(card.id) {
      move.requeuedAt = teaching.place(ofMissIn: queue.dropFirst(), using: &random)
    } else if !grade.isRemembered, isCram {
      // Varying the gap by one keeps the misses from always coming back in the same order.
      let gap = min(Self.cramGap, queue.count - 1)
      move.requeuedAt = gap > 2 ? gap - Int.random(in: 0...1, using: &random) : gap
    }
    return move
  }

  /// Applies a move, and returns it with all that is needed to undo it. `time` is the present millisecond.
  mutating func make(_ given: UndoStack.Move, at time: Int) -> UndoStack.Move {
    var move = given
    move.teaching = teaching
    // In a lesson, the card that is shown need not be the first in the queue.
    let id = queue.remove(at: queue.firstIndex(of: move.card.id) ?? 0)
    teaching.showing.removeAll { $0 == id }
    if let position = move.requeuedAt { queue.insert(id, at: position) }
    if move.scored { score += 1 }
    if move.missed { missed.append(move.card) }
    if teaching.showing.isEmpty { move.returned = requeue(waitingUntil: time) }
    return move
  }

  /// Takes a move back. `id` differs from the id of the move's card if that has been edited since.
  mutating func undo(_ move: UndoStack.Move, ofCardNowCalled id: CardID) {
    queue.removeAll { card in move.returned.contains { $0.card == card } }
    size -= move.returned.count
    waiting = (waiting + move.returned).filter { $0.card != move.card.id }
    teaching = move.teaching
    teaching.follow(move.card.id, to: id)
    if teaching.showing.isEmpty || !queue.contains(id) {
      queue.removeAll { $0 == move.card.id || $0 == id }
      queue.insert(id, at: 0)
    }
    if move.scored { score -= 1 }
    if move.missed { missed.removeLast() }
  }
}
