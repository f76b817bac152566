import Platform

/// Card histories in the form that fitting needs. An item is an answer given a day or more after the last one.
package struct TrainingSet {
  struct Step {
    var grade: Grade
    var gap: Int32
    /// Recent items count for more; 0 for an answer that is no item.
    var weight: Float = 0
    var day: Int32
  }

  private static let longestHistory: Int = 256

  private(set) var cards: [[Step]] = []

  package init() {}

  package var itemCount: Int { cards.reduce(0) { $0 + $1.count { $0.gap > 0 } } }

  package mutating func add(_ answers: [Answer]) {
    var steps = zip(answers.prefix(1) + answers, answers.prefix(Self.longestHistory)).map { previous, answer in
      Step(grade: answer.grade, gap: Int32(clamping: max(0, answer.day - previous.day)), day: Int32(answer.day.number))
    }
    while steps.last?.gap == 0 { steps.removeLast() }
    if !steps.isEmpty { cards.append(steps) }
  }

  func keeping(where isKept: ([Step]) -> Bool) -> TrainingSet {
    var kept = TrainingSet()
    kept.cards = cards.filter(isKept)
    return kept
  }

  /// The same items, weighing from 0.25 for the oldest to 1 for the newest. The items of one day weigh the same.
  func weighted() -> TrainingSet {
    var perDay: [Int32: Int] = [:]
    for steps in cards { for step in steps where step.gap > 0 { perDay[step.day, default: 0] += 1 } }
    var (weights, earlier): ([Int32: Float], Int) = ([:], 0)
    let total = Float(max(1, itemCount))
    for (day, count) in perDay.sorted(by: { $0.key < $1.key }) {
      weights[day] = 0.25 + 0.75 * pow((Float(earlier) + Float(count) / 2) / total, 3)
      earlier += count
    }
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
    var (plain, weighted, count, weights) = (0.0, 0.0, 0.0, 0.0)
    for steps in cards {
      var memory: Memory?
      for step in steps {
        if step.gap > 0, let memory {
          let recall = model.retrievability(after: Int(step.gap), stability: memory.stability)
          let loss = crossEntropy(recall, observed: step.grade.isRemembered ? 1 : 0)
          (plain, count) = (plain + loss, count + 1)
          (weighted, weights) = (weighted + loss * Double(step.weight), weights + Double(step.weight))
        }
        memory = model.next(memory, grade: step.grade, after: Int(step.gap))
      }
    }
    return (plain / count, weighted / weights)
  }
}

func crossEntropy(_ predicted: Double, observed: Double) -> Double {
  let recall = predicted.clamped(to: 1e-6...1 - 1e-6)
  return observed == 1 ? -log(recall) : -observed * log(recall) - (1 - observed) * log(1 - recall)
}
