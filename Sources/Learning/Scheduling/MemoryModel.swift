import Platform

/// FSRS-6, as Anki ships it. The parameters keep the names that its formulas give them, `w[0]` to `w[20]`.
package struct MemoryModel: Equatable, Sendable {
  package static let defaults: [Double] = [
    0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796, 1.4835, 0.0614, 0.2629,
    1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542,
  ]
  static let bounds: [ClosedRange<Double>] = [
    0.001...100, 0.001...100, 0.001...100, 0.001...100, 1...10, 0.001...4, 0.001...4, 0.001...0.75, 0...4.5, 0...0.8,
    0.001...3.5, 0.001...5, 0.001...0.25, 0.001...0.9, 0...4, 0...1, 1...6, 0...2, 0...2, 0...0.8, 0.1...0.8,
  ]
  static let stabilities: ClosedRange<Double> = 0.001...36500
  static let difficulties: ClosedRange<Double> = 1...10

  package let w: [Double]
  /// The constant of the forgetting curve, chosen so that recall is 90% after `stability` days.
  let factor: Double
  /// The difficulty that all others drift towards, which is not clamped.
  let targetDifficulty: Double
  /// A number that tells these parameters from any others.
  package let stamp: Int

  /// Uses the defaults unless it is given 21 finite parameters.
  package init(_ parameters: [Double] = MemoryModel.defaults) {
    let isUsable = parameters.count == Self.defaults.count && parameters.allSatisfy(\.isFinite)
    w = zip(isUsable ? parameters : Self.defaults, Self.bounds).map { $0.clamped(to: $1) }
    factor = pow(0.9, -1 / w[20]) - 1
    targetDifficulty = w[4] - exp(w[5] * 3) + 1
    let mixed = w.reduce(0 as UInt64) { sum, value in
      var random = SeededRandom(seed: sum ^ value.bitPattern)
      return random.next()
    }
    stamp = Int(mixed >> 33)
  }

  /// Also accepts the 17 parameters of FSRS-4.5 and the 19 of FSRS-5, and converts them as Anki does.
  package init(anyVersion parameters: [Double]) {
    var w = parameters
    if w.count == 17 {
      (w[4], w[5], w[6]) = (w[4] + 2 * w[5], log(3 * w[5] + 1) / 3, w[6] + 0.5)
      w += [0, 0]
    }
    self.init(w.count == 19 ? w + [0, 0.5] : w)
  }

  package func retrievability(after days: Int, stability: Double) -> Double {
    exp(-w[20] * log(1 + factor * Double(days) / stability))
  }

  /// The days until recall falls to `retention`.
  package func interval(stability: Double, retention: Double) -> Double {
    stability / factor * (pow(retention, -1 / w[20]) - 1)
  }

  /// Memory after an answer that comes `days` after the last one.
  package func next(_ memory: Memory?, grade: Grade, after days: Int) -> Memory {
    let rating = Double(grade.rawValue)
    guard let memory else {
      let difficulty = w[4] - exp(w[5] * (rating - 1)) + 1
      return Memory(stability: w[grade.rawValue - 1], difficulty: difficulty.clamped(to: Self.difficulties))
    }
    let moved = memory.difficulty - w[6] * (rating - 3) * (10 - memory.difficulty) / 9
    return Memory(
      stability: stability(after: memory, grade: grade, days: days).clamped(to: Self.stabilities),
      difficulty: (w[7] * targetDifficulty + (1 - w[7]) * moved).clamped(to: Self.difficulties))
  }

  package func replay(_ answers: [Answer], seed: AnkiRow? = nil, seedRetention: Double = 0.9) -> Memory? {
    guard let first = answers.first else { return nil }
    var memory =
      seed.map { self.memory(seededBy: $0, retention: seedRetention) } ?? next(nil, grade: first.grade, after: 0)
    for (previous, answer) in zip(answers, answers.dropFirst()) {
      memory = next(memory, grade: answer.grade, after: max(0, answer.day - previous.day))
    }
    return memory
  }

  /// The memory that an interval and an ease imply, for a log whose beginning is missing. `retention` is what the
  /// learner had under SM-2.
  package func memory(seededBy row: AnkiRow, retention: Double) -> Memory {
    let stretch = retention == 0.9 ? 1 : interval(stability: 1, retention: retention)
    let stability = (Double(max(1, row.interval)) / stretch).clamped(to: Self.stabilities)
    let ease = row.factor == 0 ? 2.5 : Double(row.factor) / 1000
    let difficulty: Double
    if ease <= 1.1 {
      // Under FSRS, Anki logs the difficulty in the place of the ease.
      difficulty = (ease - 0.1) * 9 + 1
    } else {
      let growth = exp(w[8]) * pow(stability, -w[9]) * (exp((1 - retention) * w[10]) - 1)
      difficulty = 11 - (ease - 1) / growth
    }
    return Memory(stability: stability, difficulty: difficulty.clamped(to: Self.difficulties))
  }

  private func stability(after memory: Memory, grade: Grade, days: Int) -> Double {
    let stability = memory.stability
    let difficulty = memory.difficulty
    guard days > 0 else {
      let growth = exp(w[17] * (Double(grade.rawValue) - 3 + w[18]) - w[19] * log(stability))
      return stability * (grade.isRemembered ? max(1, growth) : growth)
    }
    let lapse = 1 - retrievability(after: days, stability: stability)
    guard grade.isRemembered else {
      let relearnt = w[11] * (pow(stability + 1, w[13]) - 1) * exp(w[14] * lapse - w[12] * log(difficulty))
      return min(relearnt, stability / exp(w[17] * w[18]))
    }
    let growth = exp(w[8] - w[9] * log(stability)) * (11 - difficulty) * (exp(w[10] * lapse) - 1)
    return stability * (1 + growth * bonus(for: grade))
  }

  /// How much more or less than Good a grade adds to stability.
  func bonus(for grade: Grade) -> Double {
    switch grade {
    case .hard: w[15]
    case .easy: w[16]
    case .again, .good: 1
    }
  }
}
