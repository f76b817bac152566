import Platform

/// Card histories in the form that fitting needs. An item is an answer given a day or more after the last one.
package struct TrainingSet {
  /// One answer, `gap` days after the one before it.
  struct Step {
    var grade: Grade
    var gap: Int32
    /// The answer's weight in the loss: more for a recent item, and 0 for an answer that is not an item.
    var weight: Float = 0
    var day: Int32
  }

  private static let longestHistory: Int = 256

  private(set) var cards: [[Step]] = []

  package init() {}

  package var itemCount: Int { cards.reduce(0) { $0 + $1.count { $0.gap > 0 } } }

  package mutating func add(_ answers: [Answer]) {
    var steps = zip(answers.prefix(1) + answers, answers.prefix(Self.longestHistory)).map { previous, answer in
      let gap = max(0, answer.day - previous.day)
      return Step(grade: answer.grade, gap: Int32(clamping: gap), day: Int32(answer.day.number))
    }
    while steps.last?.gap == 0 { steps.removeLast() }
    if !steps.isEmpty { cards.append(steps) }
  }

  func keeping(where isKept: ([Step]) -> Bool) -> TrainingSet {
    var kept = TrainingSet()
    kept.cards = cards.filter(isKept)
    return kept
  }

  /// Returns the set with its items weighted, from 0.25 for the oldest to 1 for the newest. The items of one day weigh
  /// the same.
  func weighted() -> TrainingSet {
    let weights = weightsByDay()
    var set = self
    for card in cards.indices {
      for (index, step) in cards[card].enumerated() where step.gap > 0 {
        set.cards[card][index].weight = weights[step.day] ?? 0
      }
    }
    return set
  }

  /// The mean log-loss of the model's predictions: over all items alike, and by their weights.
  func loss(of model: MemoryModel) -> (plain: Double, weighted: Double) {
    var plain = 0.0
    var count = 0.0
    var weighted = 0.0
    var weights = 0.0
    for steps in cards {
      var memory: Memory?
      for step in steps {
        if step.gap > 0, let memory {
          let recall = model.retrievability(after: Int(step.gap), stability: memory.stability)
          let loss = crossEntropy(recall, observed: step.grade.isRemembered ? 1 : 0)
          plain += loss
          count += 1
          weighted += loss * Double(step.weight)
          weights += Double(step.weight)
        }
        memory = model.next(memory, grade: step.grade, after: Int(step.gap))
      }
    }
    return (plain / count, weighted / weights)
  }

  private func weightsByDay() -> [Int32: Float] {
    var itemsByDay: [Int32: Int] = [:]
    for steps in cards {
      for step in steps where step.gap > 0 { itemsByDay[step.day, default: 0] += 1 }
    }
    let total = Float(max(1, itemCount))
    var weights: [Int32: Float] = [:]
    var earlier = 0
    for (day, count) in itemsByDay.sorted(by: { $0.key < $1.key }) {
      let recency = (Float(earlier) + Float(count) / 2) / total
      weights[day] = 0.25 + 0.75 * pow(recency, 3)
      earlier += count
    }
    return weights
  }
}

/// The log-loss of a predicted recall, where `observed` is the share that was remembered.
func crossEntropy(_ predicted: Double, observed: Double) -> Double {
  let recall = predicted.clamped(to: 1e-6...1 - 1e-6)
  return observed == 1 ? -log(recall) : -observed * log(recall) - (1 - observed) * log(1 - recall)
}
