/// What a query can ask about a card's history.
package enum StateTest: Hashable, Sendable {
  package enum Property: String, Sendable {
    case interval = "ivl"
    case due, reps, lapses
    case stability = "s"
    case difficulty = "d"
    case recall = "r"

    var isWhole: Bool { ![.stability, .difficulty, .recall].contains(self) }
  }

  package enum Relation: String, Sendable {
    case less = "<"
    case atMost = "<="
    case equal = "="
    case unequal = "!="
    case atLeast = ">="
    case more = ">"

    package func holds(_ left: Double, _ right: Double) -> Bool {
      switch self {
      case .less: left < right
      case .atMost: left <= right
      case .equal: left == right
      case .unequal: left != right
      case .atLeast: left >= right
      case .more: left > right
      }
    }
  }

  /// What a test's result depends on, besides the card.
  package struct Setting {
    package let today: Day
    package let model: MemoryModel
    package var leechMisses: Int

    package init(today: Day, model: MemoryModel, leechMisses: Int = .max) {
      self.today = today
      self.model = model
      self.leechMisses = leechMisses
    }
  }

  case new, due, review, learning, aside, buried, leech
  case compares(Property, Relation, Double)
  /// The card was answered within the last `days` days, counting today.
  case rated(days: Int, Grade?)
  case introduced(days: Int)

  /// Returns the cards that pass and those that fail, as a bit for each. As in Anki, a card that has no stability or
  /// difficulty does neither when one is asked about.
  package func verdicts(on cards: ArraySlice<QueriedSchedule>, in setting: Setting) -> (
    passing: UInt64, failing: UInt64
  ) {
    var (passing, failing): (UInt64, UInt64) = (0, 0)
    cards.withUnsafeBufferPointer { cards in
      for place in cards.indices {
        guard let passes = verdict(on: cards[place], in: setting) else { continue }
        if passes { passing |= 1 &<< UInt64(place) } else { failing |= 1 &<< UInt64(place) }
      }
    }
    return (passing, failing)
  }

  private func verdict(on card: QueriedSchedule, in setting: Setting) -> Bool? {
    let (today, tally) = (setting.today, card.tally)
    switch self {
    case .new: return card.due == nil
    case .due: return card.isActive && tally.buriedDay != today && card.due.map { $0 <= today } == true
    case .review: return card.due != nil && tally.hasGraduated
    case .learning: return card.due != nil && (!tally.hasGraduated || tally.isRelearning)
    case .aside: return !card.isActive
    case .buried: return tally.buriedDay == today
    case .leech: return tally.isLeech(after: setting.leechMisses)
    case .rated(let days, let grade): return tally.lastDay(of: grade).map { today - $0 < days } == true
    case .introduced(let days): return tally.firstDay.map { today - $0 < days } == true
    case .compares(let property, let relation, let number):
      guard let value = Self.value(of: property, on: card, in: setting) else {
        return property == .due || (property == .recall && card.due == nil) ? false : nil
      }
      return relation.holds(value, number)
    }
  }

  private static func value(of property: Property, on card: QueriedSchedule, in setting: Setting) -> Double? {
    switch property {
    case .interval: card.due == nil ? 0 : Double(card.tally.interval)
    case .due: card.isActive ? card.due.map { Double($0 - setting.today) } : nil
    case .reps: Double(card.reviews)
    case .lapses: Double(card.tally.lapses)
    case .stability: card.memory?.stability
    // Anki's searches give difficulty from 0 to 1.
    case .difficulty: card.memory.map { ($0.difficulty - 1) / 9 }
    case .recall: card.recall(on: setting.today, using: setting.model)
    }
  }
}

/// As much of a schedule as queries ask about, small enough to hold for every card.
package struct QueriedSchedule: Sendable, BitwiseCopyable {
  private var dueDay: Int32 = .min
  private var lastDay: Int32 = .min
  private var stability: Float = 0
  private var difficulty: Float = 0
  private var reviewCount: Int32 = 0
  package private(set) var tally: Tally = Tally()
  package private(set) var isActive: Bool = true

  package init() {}

  package init(_ schedule: Schedule) {
    dueDay = schedule.due.map { Int32(clamping: $0.number) } ?? .min
    lastDay = schedule.lastDay.map { Int32(clamping: $0.number) } ?? .min
    (stability, difficulty) = schedule.memory.map { (Float($0.stability), Float($0.difficulty)) } ?? (0, 0)
    (reviewCount, tally, isActive) = (Int32(clamping: schedule.reviews), schedule.tally, schedule.isActive)
  }

  package var due: Day? { dueDay == .min ? nil : Day(Int(dueDay)) }
  package var memory: Memory? {
    stability > 0 ? Memory(stability: Double(stability), difficulty: Double(difficulty)) : nil
  }
  package var lastReview: Day? { lastDay == .min ? nil : Day(Int(lastDay)) }
  var reviews: Int { Int(reviewCount) }

  package func recall(on today: Day, using model: MemoryModel) -> Double? {
    guard stability > 0, let lastReview else { return nil }
    return model.retrievability(after: max(0, today - lastReview), stability: Double(stability))
  }

  /// Returns the number that the card is sorted by, or nil if it has none or the key is the question.
  package func rank(by key: CardOrder.Key, in setting: StateTest.Setting) -> Double? {
    switch key {
    case .due: due.map { Double($0.number) }
    case .lapses: Double(tally.lapses)
    case .difficulty: memory?.difficulty
    case .recall: recall(on: setting.today, using: setting.model)
    case .question: nil
    }
  }
}
