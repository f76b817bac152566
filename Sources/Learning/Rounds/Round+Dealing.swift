/// Making one round from a deal, or from another round.
extension Round {
  /// `limit` is the most cards to take from the deal.
  init(_ deal: Deal, limit: Int?) {
    let cards = Array(deal.cards.prefix(limit ?? .max))
    self.init(queue: cards, size: cards.count, waiting: deal.waiting)
  }

  init(cramming cards: [CardID], knownBefore: Int = 0) {
    self.init(queue: cards, size: cards.count, purpose: .cram(knownBefore: knownBefore))
  }

  /// A round of the card whose step ends next. Nil if no card is waiting.
  var skippingWait: Round? {
    guard let end = nextStepEnd else { return nil }
    var next = Round(waiting: waiting)
    _ = next.requeue(waitingUntil: end)
    return next
  }

  /// Returns a new round that is a lesson on some cards, for when this one is finished.
  func lesson(on cards: [CardID]) -> Round {
    var next = Round(size: cards.count, purpose: purpose, waiting: waiting)
    next.putFirstForLesson(cards)
    return next
  }

  /// Puts cards on top to be taught, whether they are in the queue, are waiting, or have left the round.
  mutating func putFirstForLesson(_ cards: [CardID]) {
    queue = cards + queue.filter { !cards.contains($0) }
    waiting.removeAll { cards.contains($0.card) }
    teaching.request(cards)
  }
}
