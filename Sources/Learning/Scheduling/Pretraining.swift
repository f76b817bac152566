import Platform

/// The first stage of fitting: the four starting stabilities, from how cards fared at their first gap.
struct Pretraining {
  /// The cards with the same first grade and the same first gap.
  private struct Group: Hashable {
    var grade: Grade
    var gap: Int32
  }

  private typealias Outcome = (count: Double, recalled: Double)

  private var groups: [Group: Outcome] = [:]
  /// The cards whose first gap is common enough to learn from.
  private(set) var ordinaryCards: TrainingSet = TrainingSet()

  init(_ set: TrainingSet) {
    for steps in set.cards {
      let (group, isRecalled) = Self.firstGap(of: steps)
      groups[group, default: (0, 0)].count += 1
      groups[group]?.recalled += isRecalled ? 1 : 0
    }
    for grade in Grade.allCases { dropOutliers(startingWith: grade) }
    ordinaryCards = set.keeping { groups[Self.firstGap(of: $0).group] != nil }
  }

  var stabilities: [Double] {
    let items = ordinaryCards.cards.joined().lazy.filter { $0.gap > 0 }
    let recallRate = Double(items.count { $0.grade.isRemembered }) / Double(max(1, items.count))
    return ordered(Grade.allCases.map { fit($0, recallRate: recallRate) })
  }

  /// Returns the four stabilities with the missing ones filled in, rising from Again to Easy. Where two are out of
  /// order, the one with more cards wins.
  func ordered(_ given: [Double?]) -> [Double] {
    let samples = Grade.allCases.map(cardCount(startingWith:))
    var values = zip(given, samples).map { value, count in count > 0 ? value : nil }
    for (low, high) in [(0, 1), (1, 2), (2, 3), (0, 2), (1, 3), (0, 3)] {
      guard let lower = values[low], let higher = values[high], lower > higher else { continue }
      let winner = samples[low] > samples[high] ? lower : higher
      values[low] = winner
      values[high] = winner
    }
    return Self.interpolated(values)
  }

  /// Returns all four stabilities, each from the two nearest that are known. If only one is known, it scales the
  /// defaults.
  private static func interpolated(_ values: [Double?]) -> [Double] {
    // w1 = w0^0.41·w2^0.59 and w2 = w1^0.46·w3^0.54 put the four logarithms on a line, at these places.
    let places: [Double] = [0, 0.59, 1, 1 + 0.46 * 0.41 / 0.54]
    let known = values.indices.compactMap { index in values[index].map { (index: index, log: log($0)) } }
    guard let any = known.first else { return Array(MemoryModel.defaults[..<4]) }
    return (0..<4).map { index in
      let near = known.sorted { abs($0.index - index) < abs($1.index - index) }
      guard near.count > 1 else { return MemoryModel.defaults[index] * exp(any.log) / MemoryModel.defaults[any.index] }
      let slope = (near[1].log - near[0].log) / (places[near[1].index] - places[near[0].index])
      return exp(near[0].log + slope * (places[index] - places[near[0].index]))
    }
  }

  private static func firstGap(of steps: [TrainingSet.Step]) -> (group: Group, isRecalled: Bool) {
    let first = steps.first { $0.gap > 0 } ?? steps[0]
    return (Group(grade: steps[0].grade, gap: first.gap), first.grade.isRemembered)
  }

  private func groups(startingWith grade: Grade) -> [Group: Outcome] { groups.filter { $0.key.grade == grade } }

  private func cardCount(startingWith grade: Grade) -> Double {
    groups(startingWith: grade).values.reduce(0) { $0 + $1.count }
  }

  /// Drops the rarest groups, up to a twentieth of the cards, and any that is tiny or has a very long gap.
  private mutating func dropOutliers(startingWith grade: Grade) {
    let rarestFirst = groups(startingWith: grade).sorted { ($0.value.count, $0.key.gap) < ($1.value.count, $1.key.gap) }
    let allowance = max(20, (cardCount(startingWith: grade) / 20).rounded(.down))
    let longestGap: Int32 = grade == .easy ? 365 : 100
    var dropped = 0.0
    for (group, outcome) in rarestFirst {
      if dropped + outcome.count < allowance {
        dropped += outcome.count
        groups[group] = nil
      } else if outcome.count < 6 || group.gap > longestGap {
        groups[group] = nil
      }
    }
  }

  /// The stability that best explains a grade's groups, by ternary search.
  private func fit(_ grade: Grade, recallRate: Double) -> Double {
    let model = MemoryModel()
    let own = groups(startingWith: grade).sorted { $0.key.gap < $1.key.gap }
    func loss(_ stability: Double) -> Double {
      let penalty = abs(stability - model.w[grade.rawValue - 1]) / 16
      return own.reduce(penalty) { sum, entry in
        let observed = (entry.value.recalled + recallRate) / (entry.value.count + 1)
        let predicted = model.retrievability(after: Int(entry.key.gap), stability: stability)
        return sum + entry.value.count * crossEntropy(predicted, observed: observed)
      }
    }
    var low = 0.001
    var high = 100.0
    while high - low > 1e-6 {
      let third = (high - low) / 3
      if loss(low + third) < loss(high - third) {
        high -= third
      } else {
        low += third
      }
    }
    return (low + high) / 2
  }
}
