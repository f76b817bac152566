import Platform

/// Fits the memory model to a learner's history, by the recipe that Anki uses: Adam over batches of whole cards.
package enum Optimizer {
  package struct Fit {
    package let model: MemoryModel
    package let lossBefore: Double
    package let lossAfter: Double
    /// Whether it predicts the history, recent answers above all, better than the parameters in use.
    package let isBetter: Bool
  }

  /// With fewer items than this, a fit says more about chance than about the learner.
  package static let leastItems: Int = 64
  private static let batchSize: Int = 512
  /// Anki makes eight passes whatever the size. A short history needs more to converge, and a long one fewer.
  private static let (wantedSteps, epochs): (Int, ClosedRange<Int>) = (250, 5...20)
  /// How far each parameter varies between learners, which sets how hard it is held to its starting value.
  private static let spreads: [Double] = [
    6.43, 9.66, 17.58, 27.85, 0.57, 0.28, 0.6, 0.12, 0.39, 0.18, 0.33, 0.3, 0.09, 0.16, 0.57, 0.25, 1.03, 0.31, 0.32,
    0.14, 0.27,
  ]

  /// Nil if there is too little history.
  package static func fit(_ history: TrainingSet, improving current: MemoryModel) -> Fit? {
    guard history.itemCount >= leastItems else { return nil }
    let pretraining = Pretraining(history)
    var parameters = MemoryModel(pretraining.stabilities + MemoryModel.defaults[4...]).w
    let training = pretraining.ordinaryCards.weighted()
    if training.itemCount >= leastItems, training.itemCount > training.cards.count {
      parameters = train(from: parameters, on: training)
      parameters[..<4] = pretraining.ordered(Array(parameters[..<4]))[...]
    }
    let model = MemoryModel(parameters.map { ($0 * 10000).rounded() / 10000 })
    let all = history.weighted()
    let (before, after) = (all.loss(of: current), all.loss(of: model))
    return Fit(
      model: model, lossBefore: before.plain, lossAfter: after.plain, isBetter: after.weighted < before.weighted)
  }

  private static func train(from start: [Double], on set: TrainingSet) -> [Double] {
    var batches: [(cards: [[TrainingSet.Step]], items: Int)] = []
    for steps in set.cards.sorted(by: { $0.count < $1.count }) {
      let items = steps.count { $0.gap > 0 }
      if batches.last.map({ $0.items + items > batchSize }) != false { batches.append(([], 0)) }
      batches[batches.count - 1].cards.append(steps)
      batches[batches.count - 1].items += items
    }
    var (parameters, random, trail): ([Double], SeededRandom, [Memory]) = (start, SeededRandom(seed: 1), [])
    var (mean, variance) = (start.map { _ in 0.0 }, start.map { _ in 0.0 })
    let schedule = (0..<(wantedSteps / batches.count).clamped(to: epochs)).flatMap { _ in
      batches.indices.shuffled(using: &random)
    }
    let total = Double(set.itemCount)
    for (step, batch) in schedule.map({ batches[$0] }).enumerated() {
      let model = MemoryModel(parameters)
      var gradient = start.indices.map {
        2 * Double(batch.items) / total * (parameters[$0] - start[$0]) / (spreads[$0] * spreads[$0])
      }
      gradient.withUnsafeMutableBufferPointer { gradient in
        for steps in batch.cards { model.addGradient(of: steps, to: gradient, trail: &trail) }
      }
      let rate = 0.04 * (1 + cos(.pi * Double(step) / Double(schedule.count))) / 2
      let (meanBias, varianceBias) = (1 - pow(0.9, Double(step + 1)), 1 - pow(0.999, Double(step + 1)))
      for index in start.indices {
        mean[index] = 0.9 * mean[index] + 0.1 * gradient[index]
        variance[index] = 0.999 * variance[index] + 0.001 * gradient[index] * gradient[index]
        parameters[index] -= rate * (mean[index] / meanBias) / ((variance[index] / varianceBias).squareRoot() + 1e-8)
      }
      parameters[19] = max(parameters[19], 0.01)
      parameters = MemoryModel(parameters).w
    }
    return parameters
  }
}
