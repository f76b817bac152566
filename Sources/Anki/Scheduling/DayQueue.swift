import Learning
import Platform
import SQLite

/// Gathers what Anki would deal from its decks on one day: cards in their steps, then reviews, then new cards, within
/// the limits and without the siblings that are buried. What one deck has taken counts against the next.
package struct DayQueue {
  /// A card's id in Anki, and how it is queued. In `kind` a step's end is in milliseconds, where Anki has seconds.
  package typealias Entry = (card: Int, kind: DayPlan.Queued.Kind)
  private typealias Queue = ProfileCard.Queue

  /// Gives a deck's daily limit on new cards, if the learner has set one in kuchi.
  package var ownNewLimit: (_ deck: String) -> Int? = { _ in nil }
  /// The decks whose reviews have no limit, and whose new cards this queue does not deal.
  package var exempt: Set<Int> = []
  /// The number of cards added to every limit on new cards.
  package var extraNew: Int = 0
  package private(set) var leftOver: Int = 0
  package private(set) var hasMoreNew: Bool = false
  package private(set) var holdsSiblings: Bool = false

  private let collection: OpenCollection
  private let decks: ProfileDecks
  private let today: Int
  /// Whether yesterday's burials are still in the rows.
  private let haveBurialsExpired: Bool
  /// Whether a card, by its id, can be dealt at all. One that cannot uses up no limit.
  private let admits: (Int) throws -> Bool
  /// The cards that each deck has counted today. `gathered` has those that this queue has taken from each.
  private var studied: [Int: (new: Int, reviews: Int)] = [:]
  private var gathered: [Int: (new: Int, reviews: Int)] = [:]
  private var seenCards: Set<Int> = []
  private var seenNotes: [Int: Preset.Burying] = [:]
  /// For each deck that is being gathered, the decks whose limits apply to it: itself and some of its parents.
  private var limiting: [Int: [ProfileDecks.Deck]] = [:]
  /// For each deck, the new cards that earlier calls of `gather` took, which by now count against reviews too.
  private var earlierNew: [Int: Int] = [:]

  package init(_ collection: OpenCollection, admitting admits: @escaping (Int) throws -> Bool) throws {
    (self.collection, self.admits, decks) = (collection, admits, try collection.decks)
    (today, haveBurialsExpired) = (collection.calendar.number(of: collection.today), try collection.haveBurialsExpired)
    try collection.database.forEach("SELECT id, common FROM decks") { row in
      guard case let common = Protobuf(row.bytes(1)), common.number(3) ?? 0 == today else { return }
      studied[row.integer(0)] = (
        Int(Int32(truncatingIfNeeded: common.number(4) ?? 0)), Int(Int32(truncatingIfNeeded: common.number(5) ?? 0))
      )
    }
  }

  /// Returns the cards of a deck and its subdecks: those in their steps, and then the others in the order of asking.
  package mutating func gather(from root: Int) throws -> [Entry] {
    let (family, order) = (decks.family(of: root), decks[root]?.preset?.order ?? QueueOrder())
    let skipped = decks.limitsStartFromTop ? 0 : decks.lineage(of: root).count - 1
    for deck in family { limiting[deck.id] = decks.lineage(of: deck.id).dropFirst(skipped).compactMap { decks[$0] } }
    earlierNew = gathered.mapValues(\.new)
    let learning = try gatherLearning(from: family)
    let dayLearning = try gatherDue(.dayLearning, from: family, in: order)
    let reviews = try gatherDue(.review, from: family, in: order)
    let new = order.sorted(new: try gatherNew(from: family, in: order), on: today)
    let due = QueueOrder.mixing(dayLearning, into: reviews, by: order.dayLearningMix)
    return learning + QueueOrder.mixing(new.map { ($0.id, .new) }, into: due.map { ($0.id, .due) }, by: order.newMix)
  }

  private var second: Int { collection.now.milliseconds / 1000 }

  private mutating func gatherLearning(from family: [ProfileDecks.Deck]) throws -> [Entry] {
    let end = second + collection.calendar.secondsLeft(at: collection.now.milliseconds)
    let found = try family.flatMap { deck in
      try cards(in: .learning, of: deck, due: .min...end) + cards(in: .preview, of: deck, due: .min...end)
    }
    let taken = try found.filter { try admits($0.id) && seenCards.insert($0.id).inserted }
    for card in taken { _ = isBuriedBySiblings(card, as: []) }
    return taken.sorted { ($0.answers == 0 ? 1 : 0, $0.due) < ($1.answers == 0 ? 1 : 0, $1.due) }.map { card in
      (card.id, .learning(end: max(0, card.due) * 1000, isNear: card.due <= second + decks.learnAhead))
    }
  }

  /// Gathers the due cards of one queue. If the earliest are sorted first, one day is read at a time, so that a backlog
  /// costs only what the limit lets through.
  private mutating func gatherDue(_ queue: Queue, from family: [ProfileDecks.Deck], in order: QueueOrder) throws
    -> [ProfileCard]
  {
    // A filtered deck gives its cards a `due` below 0, and those are read together.
    let firstOwnDay = order.sortsByDayFirst ? 0 : today + 1
    func group(_ due: Int) -> Int { due < firstOwnDay ? .min : due }
    var days: [Int: [(deck: ProfileDecks.Deck, cards: Int)]] = [:]
    for deck in family {
      let sql = "SELECT due, count(*) FROM cards WHERE did = ? AND queue = ? AND due <= ? GROUP BY due"
      var counts: [Int: Int] = [:]
      try collection.database.forEach(sql, .integer(deck.id), .integer(queue.rawValue), .integer(today)) {
        counts[group($0.integer(0)), default: 0] += $0.integer(1)
      }
      for card in try unburied(in: queue, of: deck) where card.due <= today {
        counts[group(card.due), default: 0] += 1
      }
      for (day, cards) in counts { days[day, default: []].append((deck, cards)) }
    }
    let places = Dictionary(uniqueKeysWithValues: family.enumerated().map { ($1.id, $0) })
    var taken: [ProfileCard] = []
    for (day, holders) in days.sorted(by: { $0.key < $1.key }) {
      leftOver += holders.filter { !hasRoomForReview(in: $0.deck.id) }.reduce(0) { $0 + $1.cards }
      let found = try holders.filter { hasRoomForReview(in: $0.deck.id) }.flatMap {
        try cards(in: queue, of: $0.deck, due: day == .min ? .min...firstOwnDay - 1 : day...day)
      }
      for card in order.sorted(due: found, deckPlaces: places, usesFSRS: decks.usesFSRS, today: today, now: second)
      where !seenCards.contains(card.id) {
        guard hasRoomForReview(in: card.deck) else {
          leftOver += 1
          continue
        }
        if try take(card, as: queue == .review ? .reviews : .dayLearning) { taken.append(card) }
      }
    }
    return taken
  }

  private mutating func gatherNew(from family: [ProfileDecks.Deck], in order: QueueOrder) throws -> [ProfileCard] {
    var taken: [ProfileCard] = []
    /// Takes a card if its deck has room. Returns false once the deck is full and a card is known to be left over.
    func offer(_ card: ProfileCard) throws -> Bool {
      guard hasRoomForNew(in: card.deck) else {
        hasMoreNew = try hasMoreNew || (!seenCards.contains(card.id) && admits(card.id))
        return !hasMoreNew
      }
      if !seenCards.contains(card.id), try take(card, as: .new) { taken.append(card) }
      return true
    }
    let own = family.filter { !exempt.contains($0.id) }
    for group in order.gathersByDeck ? own.map({ [$0] }) : [own] {
      guard group.count == 1, order.gathering == .deck, try unburied(in: .new, of: group[0]).isEmpty else {
        let found = try group.sorted { $0.id < $1.id }.flatMap { try cards(in: .new, of: $0, due: .min...(.max)) }
        for card in order.gathered(new: found, on: today) { _ = try offer(card) }
        continue
      }
      let sql = "SELECT \(ProfileCard.columns) FROM cards WHERE did = ? AND queue = 0 ORDER BY due, ord"
      try collection.database.scan(sql, [.integer(group[0].id)]) { try offer(ProfileCard($0)) }
    }
    return taken
  }

  /// Counts a card against its limits and returns true, unless it cannot be dealt or a sibling has buried it.
  private mutating func take(_ card: ProfileCard, as kind: Preset.Burying) throws -> Bool {
    guard try admits(card.id) else { return false }
    guard !isBuriedBySiblings(card, as: kind) else {
      holdsSiblings = true
      return false
    }
    seenCards.insert(card.id)
    for deck in exempt.contains(card.deck) ? [] : decks.lineage(of: card.deck) {
      if kind == .new { gathered[deck, default: (0, 0)].new += 1 } else { gathered[deck, default: (0, 0)].reviews += 1 }
    }
    return true
  }

  /// Returns whether the presets of the siblings seen so far bury a card, and records the card's own for later
  /// siblings.
  private mutating func isBuriedBySiblings(_ card: ProfileCard, as kind: Preset.Burying) -> Bool {
    let earlier = seenNotes[card.note] ?? []
    seenNotes[card.note] = earlier.union(decks.preset(of: card.home).burying)
    return !earlier.isDisjoint(with: kind)
  }

  private func reviewsLeft(in deck: ProfileDecks.Deck) -> Int {
    let (before, taken) = (studied[deck.id] ?? (0, 0), gathered[deck.id]?.reviews ?? 0)
    guard deck.preset != nil else { return deck.limits.reviews.usual - taken }
    let new = decks.newCardsCountAsReviews ? before.new + earlierNew[deck.id, default: 0] : 0
    return deck.limits.reviews.on(today) - before.reviews - new - taken
  }

  private func hasRoomForReview(in deck: Int) -> Bool {
    exempt.contains(deck) || limiting[deck, default: []].allSatisfy { reviewsLeft(in: $0) > 0 }
  }

  private func hasRoomForNew(in deck: Int) -> Bool {
    limiting[deck, default: []].allSatisfy { deck in
      let taken = gathered[deck.id]?.new ?? 0
      guard deck.preset != nil else { return taken < deck.limits.new.usual }
      var left = (ownNewLimit(deck.name) ?? deck.limits.new.on(today)) - (studied[deck.id]?.new ?? 0) - taken
      if decks.newCardsCountAsReviews {
        left = min(left, reviewsLeft(in: deck) - taken + earlierNew[deck.id, default: 0])
      }
      return left + extraNew > 0
    }
  }

  private func cards(in queue: Queue, of deck: ProfileDecks.Deck, due: ClosedRange<Int>) throws -> [ProfileCard] {
    try collection.database.all(
      "SELECT \(ProfileCard.columns) FROM cards WHERE did = ? AND queue = ? AND due BETWEEN ? AND ?", .integer(deck.id),
      .integer(queue.rawValue), .integer(due.lowerBound), .integer(due.upperBound), decode: ProfileCard.init)
      + unburied(in: queue, of: deck).filter { due.contains($0.due) }
  }

  /// Returns the ids of the admitted cards that are buried today.
  package func buried() throws -> [Int] {
    guard !haveBurialsExpired else { return [] }
    let sql = "SELECT id FROM cards WHERE did IN (SELECT id FROM decks) AND queue IN (-2, -3)"
    return try collection.database.all(sql) { $0.integer(0) }.filter(admits)
  }

  private func unburied(in queue: Queue, of deck: ProfileDecks.Deck) throws -> [ProfileCard] {
    guard haveBurialsExpired else { return [] }
    let sql = "SELECT \(ProfileCard.columns) FROM cards WHERE did = ? AND queue IN (-2, -3)"
    return try collection.database.all(sql, .integer(deck.id), decode: ProfileCard.init).filter { $0.ownQueue == queue }
  }
}
