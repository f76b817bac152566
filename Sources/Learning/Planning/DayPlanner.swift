/// Where the planner gets its cards. It asks for them in the order that it needs, and stops when it has enough, so a
/// supply need never hold them all. Cards that are set aside are never offered.
package protocol CardSupply {
  /// Offers a deck's cards that are due by a day, earliest first and then in file order, until `take` returns false.
  func offerDue(in deck: Int, by day: Day, to take: (DayPlan.Card) -> Bool) throws
  /// Offers a deck's new cards in the given order, until `take` returns false.
  func offerNew(in deck: Int, order: DayPlanner.NewOrder, to take: (DayPlan.Card) -> Bool) throws
}

/// Decides what may be studied on a day: the limits, the order, and which siblings wait. Dealing and counting both
/// come from here, so they always agree.
///
/// A backlog is dealt earliest first like any other day. Of the orders that `make bench` simulates, only one keeps more
/// known, by a tenth of a point, and it would have to read every due card before the first is shown.
package struct DayPlanner {
  package enum NewOrder: Sendable {
    case file
    /// By the notes' numbers, which are hashes: a shuffle that stays the same from one launch to the next.
    case note
  }

  /// One of the decks being studied. A supply knows it by its place in `decks`.
  package struct Deck {
    package var settings: Settings
    /// How many new cards were begun in the deck today.
    package var begunToday: Int
    package var newPerDay: Int
    /// The deck's top-level deck. A backlog holds back the new cards of all the decks under that one.
    package var family: String = ""
    /// The deck's place in a day that takes decks one after another.
    package var turn: Int = 0
    /// The indices in `DayPlanner.allowances` of the limits that the deck's cards count against.
    package var allowances: [Int] = []
    /// The early reviews that the deck's exam plan wants; nil if the deck has no exam ahead.
    package var early: [DayPlan.Card]?
    /// Tests whether the deck's exam needs a new card; nil once none is left. While this is set, `newPerDay` and
    /// `begunToday` count only those cards.
    package var isForExam: ((DayPlan.Card) -> Bool)?
    /// Whether the deck's question-first cards come from `queue`, and not from the supply. An exam's new cards never
    /// do.
    package var isQueued: Bool = false
    /// Whether the supply has cards that face each way.
    package var facesBothWays: Bool

    package init(settings: Settings, begunToday: Int = 0) {
      self.settings = settings
      self.begunToday = begunToday
      (newPerDay, facesBothWays) = (settings.newPerDay, settings.isBothWays)
    }
  }

  /// What is left today of a limit that several decks may share.
  package struct Allowance {
    package var cards: Int?
    package var new: Int?
    /// The time that is left, counted in answers at the learner's pace. `reserved` is how much of it the due cards of
    /// other decks need.
    package var answers: Double?
    package var reserved: Double = 0

    package init(cards: Int? = nil, new: Int? = nil, answers: Double? = nil) {
      (self.cards, self.new, self.answers) = (cards, new, answers)
    }

    var hasRoomForReview: Bool { cards ?? 1 > 0 && answers ?? .infinity >= Pace.answersForReview }

    func roomForNew(eachTaking cost: Double) -> Int? {
      let byTime = answers.map { Int((($0 - reserved) / cost).rounded(.down)) }
      return [cards, new, byTime].compactMap { $0 }.min()
    }
  }

  /// What has been answered today, in any deck.
  package struct Answered {
    /// The `note` and `pair` numbers of the answered cards.
    package var notes: Set<Int> = []
    package var cards: Set<CardHandle> = []
    /// How many reviews the answered cards have ever had, in all.
    package var reviews: Int = 0
    /// The pairs that have been put off until tomorrow.
    package var buried: Set<Int> = []

    package init() {}
  }

  /// What the linked decks' own rules deal today, and what they hold back.
  package struct Queue {
    package var cards: [DayPlan.Queued] = []
    package var leftOver: Int = 0
    package var hasMoreNew: Bool = false
    package var holdsSiblings: Bool = false
    /// The pairs that are buried in Anki. An exam takes its cards from the supply, which does not know of that.
    package var buried: Set<Int> = []

    package init() {}
  }

  /// With more cards overdue than this, and no limit on a day's cards, new ones wait.
  package static let backlog: Int = 100

  package var today: Day
  package var decks: [Deck]
  package var allowances: [Allowance] = []
  package var answered: Answered = Answered()
  /// The cards of these decks that were answered today and are still due, in file order.
  package var missed: [DayPlan.Card] = []
  /// The cards in their steps that are due by today, each with the index of its deck.
  package var inSteps: [(waiting: DayPlan.Waiting, deck: Int)] = []
  package var queue: Queue = Queue()
  /// The present millisecond.
  package var time: Int = 0
  /// How many more new cards to allow than each limit does.
  package var extraNew: Int = 0

  package init(today: Day, decks: [Deck]) {
    self.today = today
    self.decks = decks
  }

  /// Plans with at least the first `limit` cards of each kind, or with all of them.
  package func plan(from supply: any CardSupply, limit wanted: Int = .max) throws -> DayPlan {
    let limit = canStopEarly ? wanted : .max
    var day = Draft(left: allowances)
    (day.plan.day, day.plan.seed) = (today, UInt64(truncatingIfNeeded: today.number &* 1_000_003 &+ answered.reviews))
    addSteps(to: &day)
    let queuedReviews = admitQueuedReviews(to: &day)
    var overdue: [String: Int] = [:]
    for (card, deck) in try dueCards(from: supply, limit: limit, holdsSiblings: &day.plan.holdsSiblings)
    where day.admit(card, as: note(of: card, in: deck), from: decks[deck]) {
      day.plan.due.append(card)
      if card.due < today { overdue[decks[deck].family, default: 0] += 1 }
    }
    addQueued(reviews: queuedReviews, to: &day)
    let buries = decks.allSatisfy { $0.early == nil }
    day.plan.missed = missed.filter {
      !answered.buried.contains($0.pair) && day.notes.insert(buries ? $0.note : $0.pair).inserted
    }
    day.notes.formUnion(day.plan.missed.map(\.note))
    day.notes.formUnion(answered.notes)
    // Decks with an exam get their new cards first, in case time is short.
    let urgent = limit == .max ? decks.indices.filter { decks[$0].isForExam != nil } : []
    for deck in (urgent + decks.indices).uniqued() where day.plan.ownNewCount < limit {
      let isHeld = overdue[decks[deck].family] ?? 0 > Self.backlog && extraNew == 0 && backlogHoldsNewCards(decks[deck])
      try addNew(from: supply, deck: deck, most: isHeld ? 0 : limit - day.plan.ownNewCount, to: &day)
      if isHeld { day.plan.holdsNewForBacklog = true }
    }
    let leftOver = day.plan.leftOver
    for deck in decks {
      for var card in deck.early ?? [] where !day.notes.contains(card.pair) && !answered.buried.contains(card.pair) {
        card.turn = deck.turn
        if day.admit(card, as: card.pair, from: deck) { day.plan.due.append(card) }
      }
    }
    day.plan.leftOver = leftOver
    return day.plan
  }

  /// A plan in the making.
  private struct Draft {
    var plan: DayPlan = DayPlan()
    /// The notes that have a card today. No other card of these notes may come before tomorrow.
    var notes: Set<Int> = []
    var left: [Allowance]

    /// Counts a review against the limits. Returns false if a limit or a sibling leaves it no room.
    mutating func admit(_ card: DayPlan.Card, as note: Int, from deck: Deck) -> Bool {
      guard notes.insert(note).inserted else {
        plan.holdsSiblings = true
        return false
      }
      guard deck.allowances.allSatisfy({ left[$0].hasRoomForReview }) else {
        plan.leftOver += 1
        return false
      }
      for place in deck.allowances {
        left[place].cards? -= 1
        left[place].answers? -= Pace.answersForReview
      }
      notes.insert(card.note)
      return true
    }

    func roomForNew(in deck: Deck, atMost most: Int) -> Int {
      let cost = Pace.answersForNew(under: deck.settings)
      return deck.allowances.compactMap { left[$0].roomForNew(eachTaking: cost) }.reduce(most, min)
    }

    mutating func count(new count: Int, in deck: Deck) {
      let answers = Double(count) * Pace.answersForNew(under: deck.settings)
      for place in deck.allowances {
        left[place].cards? -= count
        left[place].new? -= count
        left[place].answers? -= answers
      }
      plan.answersForNew += answers
    }
  }

  /// Whether the first cards are the same however many come after them, so that planning can stop early. False where
  /// new cards stand among the due ones, time is limited, or a later turn can use up a limit that an earlier one
  /// shares.
  private var canStopEarly: Bool {
    guard decks.allSatisfy({ $0.settings.newCards == .after }), allowances.allSatisfy({ $0.answers == nil }) else {
      return false
    }
    var turns: [String: Int] = [:]
    return decks.allSatisfy { turns.updateValue($0.turn, forKey: $0.family) ?? $0.turn == $0.turn }
  }

  /// Adds the cards that are in their steps. One that was answered today has been counted against the limits already.
  private func addSteps(to day: inout Draft) {
    for case (var waiting, let deck) in inSteps.sorted(by: { $0.waiting.end < $1.waiting.end })
    where !answered.buried.contains(waiting.card.pair) {
      waiting.card.turn = decks[deck].turn
      let (card, note) = (waiting.card, note(of: waiting.card, in: deck))
      if answered.cards.contains(card.handle) {
        guard day.notes.insert(note).inserted else { continue }
      } else {
        guard !answered.notes.contains(note), day.admit(card, as: note, from: decks[deck]) else { continue }
      }
      if waiting.end <= time { day.plan.stepped.append(card) } else { day.plan.waiting.append(waiting) }
    }
  }

  /// Takes the queue's cards that are in their steps, and returns those of its reviews that the limits have room for.
  private func admitQueuedReviews(to day: inout Draft) -> Set<CardHandle> {
    var admitted: Set<CardHandle> = []
    for entry in queue.cards {
      switch entry.kind {
      case .learning(let end, _) where end <= time: day.plan.stepped.append(entry.card)
      case .learning(let end, let isNear):
        day.plan.waiting.append(DayPlan.Waiting(entry.card, end: end))
        if isNear { day.plan.early.append(entry.card) }
      case .due:
        if day.admit(entry.card, as: entry.card.pair, from: decks[entry.deck]) { admitted.insert(entry.card.handle) }
      case .new: break
      }
    }
    return admitted
  }

  /// Adds the queue's admitted reviews and its new cards, in the queue's order. The new cards get what the due ones
  /// have left of the limits.
  private func addQueued(reviews: Set<CardHandle>, to day: inout Draft) {
    day.plan.leftOver += queue.leftOver
    day.plan.hasMoreNew = queue.hasMoreNew
    if queue.holdsSiblings { day.plan.holdsSiblings = true }
    for entry in queue.cards where entry.kind == .new || reviews.contains(entry.card.handle) {
      if entry.kind == .new {
        guard day.roomForNew(in: decks[entry.deck], atMost: 1) + extraNew > 0 else {
          day.plan.hasMoreNew = true
          continue
        }
        day.count(new: 1, in: decks[entry.deck])
      }
      day.plan.queued.append(entry)
    }
  }

  /// Returns the number that the card shares with those that must not come on the same day. Before an exam there may be
  /// too few days to part siblings, so only a card's two directions are kept apart, unless Anki will bury the others.
  private func note(of card: DayPlan.Card, in deck: Int) -> Int {
    decks[deck].early == nil || decks[deck].settings.linked?.buriesNewSiblings == true ? card.note : card.pair
  }

  /// Whether a backlog holds the deck's new cards back. Not in a linked deck, nor before an exam, which cannot wait,
  /// nor under a limit, where new cards get only what is left anyway.
  private func backlogHoldsNewCards(_ deck: Deck) -> Bool {
    deck.early == nil && deck.settings.linked == nil
      && deck.allowances.allSatisfy { allowances[$0].cards == nil && allowances[$0].answers == nil }
  }

  /// Returns the due cards, earliest first, without those of notes that have been answered today.
  private func dueCards(from supply: any CardSupply, limit: Int, holdsSiblings: inout Bool) throws -> [(
    card: DayPlan.Card, deck: Int
  )] {
    var due: [(card: DayPlan.Card, deck: Int)] = []
    let stepping = Set(inSteps.map { $0.waiting.card.handle })
    for deck in decks.indices where !decks[deck].isQueued || decks[deck].facesBothWays {
      var found: Set<Int> = []
      try supply.offerDue(in: deck, by: today) { offered in
        var card = offered
        card.turn = decks[deck].turn
        guard card.isReversed || !decks[deck].isQueued, !answered.buried.contains(card.pair),
          !stepping.contains(card.handle)
        else { return true }
        if answered.notes.contains(note(of: card, in: deck)) {
          if !answered.cards.contains(card.handle) { holdsSiblings = true }
        } else {
          due.append((card, deck))
          if limit < .max { found.insert(card.note) }
        }
        return found.count < limit
      }
    }
    if decks.count > 1 { due.sort { $0.card.due < $1.card.due } }
    return due
  }

  private func addNew(from supply: any CardSupply, deck place: Int, most: Int, to day: inout Draft) throws {
    let deck = decks[place]
    let takesAll = !deck.isQueued || deck.early != nil
    guard takesAll || deck.facesBothWays else { return }
    let wanted = deck.newPerDay - deck.begunToday - day.plan.queued.count { $0.deck == place && $0.kind == .new }
    let room = day.roomForNew(in: deck, atMost: wanted)
    let count = min(most, room + extraNew)
    if deck.isForExam != nil { day.plan.examShortfall += max(0, wanted - max(0, room + extraNew)) }
    var taken: [DayPlan.Card] = []
    try supply.offerNew(in: place, order: deck.settings.shufflesNewCards ? .note : .file) { offered in
      var card = offered
      card.turn = deck.turn
      guard takesAll || card.isReversed, !answered.buried.contains(card.pair), deck.isForExam?(card) != false else {
        return true
      }
      if day.notes.contains(note(of: card, in: place)) {
        day.plan.holdsSiblings = true
      } else if taken.count < count {
        day.notes.insert(note(of: card, in: place))
        taken.append(card)
      } else {
        day.plan.hasMoreNew = true
        return false
      }
      return true
    }
    day.count(new: taken.count, in: deck)
    day.plan.new[deck.settings.newCards, default: []] += taken
  }
}
