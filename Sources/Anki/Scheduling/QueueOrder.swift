import Platform

/// How a preset gathers, sorts and mixes a day's cards. The raw values are Anki's, and so is the hash, which reproduces
/// its random orders exactly.
struct QueueOrder {
  enum Gathering: Int { case deck, lowestPosition, highestPosition, randomNotes, randomCards, deckThenRandomNotes }
  enum NewSort: Int { case template, gathered, templateThenRandom, randomNoteThenTemplate, random }
  enum Mix: Int { case among, after, before }

  enum ReviewSort: Int {
    case day, dayThenDeck, deckThenDay, shortestInterval, longestInterval, hardest, easiest, leastRecall, random
    case added, latestAdded, mostRecall, mostOverdue
  }

  private(set) var gathering: Gathering = .deck
  private(set) var newSort: NewSort = .gathered
  private(set) var reviewSort: ReviewSort = .day
  private(set) var newMix: Mix = .among
  private(set) var dayLearningMix: Mix = .among

  /// Makes the order of a filtered deck.
  init() {}

  init(_ config: Protobuf) {
    gathering = Gathering(rawValue: config.number(34) ?? 0) ?? .deck
    newSort = NewSort(rawValue: config.number(32) ?? 0) ?? .template
    reviewSort = ReviewSort(rawValue: config.number(33) ?? 0) ?? .day
    newMix = Mix(rawValue: config.number(30) ?? 0) ?? .among
    dayLearningMix = Mix(rawValue: config.number(31) ?? 0) ?? .among
  }

  var gathersByDeck: Bool { gathering == .deck || gathering == .deckThenRandomNotes }

  /// Whether no card comes before one that was due earlier.
  var sortsByDayFirst: Bool { reviewSort == .day || reviewSort == .dayThenDeck }

  /// Returns new cards in the order that they are gathered in. `today` is the collection's day number.
  func gathered(new cards: [ProfileCard], on today: Int) -> [ProfileCard] {
    let salt = Int(UInt32(truncatingIfNeeded: today) &* 2_654_435_761)
    return Self.sorted(cards) { card in
      switch gathering {
      case .deck, .lowestPosition: (0, card.due, card.ordinal)
      case .highestPosition: (0, -card.due, card.ordinal)
      case .randomNotes, .deckThenRandomNotes: (0, Self.hash(card.note, salt), card.ordinal)
      case .randomCards: (0, Self.hash(card.id, salt), 0)
      }
    }
  }

  func sorted(new cards: [ProfileCard], on today: Int) -> [ProfileCard] {
    // Here Anki compares the hashes without a sign.
    func chance(_ id: Int) -> Int { Self.hash(id, today) ^ .min }
    return Self.sorted(cards) { card in
      switch newSort {
      case .gathered: (0, 0, 0)
      case .template: (0, card.ordinal, 0)
      case .templateThenRandom: (0, card.ordinal, chance(card.id))
      case .randomNoteThenTemplate: (0, chance(card.note), card.ordinal)
      case .random: (0, chance(card.id), 0)
      }
    }
  }

  /// Returns due cards in the order of asking. `deckPlaces` gives each deck's index in Anki's order. A card that lacks
  /// the value being sorted by counts as having the least.
  func sorted(due cards: [ProfileCard], deckPlaces: [Int: Int], usesFSRS: Bool, today: Int, now: Int) -> [ProfileCard] {
    Self.sorted(cards) { card in
      let (due, deck) = (Double(card.due), deckPlaces[card.deck] ?? 0)
      var difficulty: Double { usesFSRS ? card.values.memory?.difficulty ?? -.infinity : -Double(card.ease) }
      var recall: Double { card.recall(today: today, now: now) ?? -.infinity }
      let (first, second): (Double, Int) =
        switch reviewSort {
        case .day: (due, 0)
        case .dayThenDeck: (due, deck)
        case .deckThenDay: (Double(deck), card.due)
        case .shortestInterval: (Double(card.interval), 0)
        case .longestInterval: (-Double(card.interval), 0)
        case .hardest: (-difficulty, 0)
        case .easiest: (difficulty, 0)
        case .leastRecall: (recall, 0)
        case .mostRecall: (-recall, 0)
        case .mostOverdue: (-Self.overdueness(of: card, usesFSRS: usesFSRS, today: today, now: now), 0)
        case .random: (0, 0)
        case .added: (Double(card.note), card.ordinal)
        case .latestAdded: (-Double(card.note), card.ordinal)
        }
      return (first, second, Self.hash(card.id, card.modified))
    }
  }

  /// Puts `others` before `reviews`, after them, or evenly among them.
  static func mixing<Card>(_ others: [Card], into reviews: [Card], by mix: Mix) -> [Card] {
    guard mix == .among else { return mix == .before ? others + reviews : reviews + others }
    let ratio = Float(reviews.count + 1) / Float(others.count + 1)
    var (mixed, taken): ([Card], Int) = ([], 0)
    for (place, review) in reviews.enumerated() {
      while taken < others.count, Float(taken + 1) * ratio < Float(place + 1) {
        mixed.append(others[taken])
        taken += 1
      }
      mixed.append(review)
    }
    return mixed + others[taken...]
  }

  /// Returns a card's relative overdueness: the time that has passed, as a multiple of the interval that it should
  /// have.
  private static func overdueness(of card: ProfileCard, usesFSRS: Bool, today: Int, now: Int) -> Double {
    guard usesFSRS else {
      return card.interval == 0 ? .infinity : (Double(today - card.due) + 0.001) / Double(card.interval)
    }
    let data = card.values
    guard let recall = card.recall(today: today, now: now), let retention = data.retention else {
      return Double((Float(card.daysSinceLastAnswer(today: today, now: now)) + 0.001) / Float(max(1, card.interval)))
    }
    let power = -1 / Float(data.decay ?? ProfileCard.fsrs5Decay)
    return Double((pow(Float(max(recall, 0.0001)), power) - 1) / (pow(Float(max(retention, 0.0001)), power) - 1))
  }

  /// Sorts cards by a key. Cards with the same key keep their order.
  private static func sorted(_ cards: [ProfileCard], by key: (ProfileCard) -> (Double, Int, Int)) -> [ProfileCard] {
    let keys = cards.map(key)
    return cards.indices.sorted { keys[$0] < keys[$1] }.map { cards[$0] }
  }

  /// FNV-1a of two numbers' little-endian bytes.
  private static func hash(_ first: Int, _ second: Int) -> Int {
    var hash: UInt64 = 0xCBF2_9CE4_8422_2325
    for byte in 0..<16 {
      hash =
        (hash ^ UInt64(UInt8(truncatingIfNeeded: (byte < 8 ? first : second) >> (byte % 8 * 8)))) &* 0x100_0000_01B3
    }
    return Int(truncatingIfNeeded: hash)
  }
}
