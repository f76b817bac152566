import Platform

/// Fits the memory model to a learner's history, by the recipe that Anki uses: Adam over batches of whole cards.
package enum Optimizer {
  /// A fitted model, with the mean log-loss of the old parameters and of its own.
  package struct Fit {
    package let model: MemoryModel
    package let lossBefore: Double
    package let lossAfter: Double
    /// Whether the fitted model predicts the history, recent answers above all, better than the parameters in use.
    package let isBetter: Bool
  }

  /// The cards of one step of training.
  private struct Batch {
    var cards: [[TrainingSet.Step]] = []
    var items: Int = 0
  }

  /// Adam's running averages of each parameter's gradient and of its square.
  private struct Adam {
    private var mean: [Double] = Array(repeating: 0, count: MemoryModel.defaults.count)
    private var variance: [Double] = Array(repeating: 0, count: MemoryModel.defaults.count)
    private var steps: Double = 0

    mutating func descend(_ parameters: inout [Double], along gradient: [Double], rate: Double) {
      steps += 1
      let meanBias = 1 - pow(0.9, steps)
      let varianceBias = 1 - pow(0.999, steps)
      for index in parameters.indices {
        mean[index] = 0.9 * mean[index] + 0.1 * gradient[index]
        variance[index] = 0.999 * variance[index] + 0.001 * gradient[index] * gradient[index]
        let deviation = (variance[index] / varianceBias).squareRoot()
        parameters[index] -= rate * (mean[index] / meanBias) / (deviation + 1e-8)
      }
    }
  }

  /// With fewer items than this, a fit says more about chance than about the learner.
  package static let leastItems: Int = 64
  private static let batchSize: Int = 512
  /// How many steps of training to aim for. Anki makes eight passes whatever the size, but a short history needs more
  /// to converge, and a long one fewer.
  private static let wantedSteps: Int = 250
  private static let epochs: ClosedRange<Int> = 5...20
  /// How far each parameter varies between learners, which sets how hard it is held to its starting value.
  private static let spreads: [Double] = [
    6.43, 9.66, 17.58, 27.85, 0.57, 0.28, 0.6, 0.12, 0.39, 0.18, 0.33, 0.3, 0.09, 0.16, 0.57, 0.25, 1.03, 0.31, 0.32,
    0.14, 0.27,
  ]

  /// Fits a model to the history. Returns nil if there is too little history.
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
    let before = all.loss(of: current)
    let after = all.loss(of: model)
    let isBetter = after.weighted < before.weighted
    return Fit(model: model, lossBefore: before.plain, lossAfter: after.plain, isBetter: isBetter)
  }

  private static func train(from start: [Double], on set: TrainingSet) -> [Double] {
    let schedule = shuffledEpochs(of: batches(of: set))
    let total = Double(set.itemCount)
    var parameters = start
    var adam = Adam()
    var trail: [Memory] = []
    for (step, batch) in schedule.enumerated() {
      let model = MemoryModel(parameters)
      // The penalty for straying from the start is shared among the batches by their size.
      let penalty = 2 * Double(batch.items) / total
      var gradient = start.indices.map { penalty * (parameters[$0] - start[$0]) / (spreads[$0] * spreads[$0]) }
      gradient.withUnsafeMutableBufferPointer { gradient in
        for steps in batch.cards { model.addGradient(of: steps, to: gradient, trail: &trail) }
      }
      let annealedRate = 0.04 * (1 + cos(.pi * Double(step) / Double(schedule.count))) / 2
      adam.descend(&parameters, along: gradient, rate: annealedRate)
      parameters[19] = max(parameters[19], 0.01)
      parameters = MemoryModel(parameters).w
    }
    return parameters
  }

  /// Splits the set into batches of whole cards, those with the shortest histories first.
  private static func batches(of set: TrainingSet) -> [Batch] {
    var batches: [Batch] = []
    for steps in set.cards.sorted(by: { $0.count < $1.count }) {
      let items = steps.count { $0.gap > 0 }
      let fitsLast = batches.last.map { $0.items + items <= batchSize } ?? false
      if !fitsLast { batches.append(Batch()) }
      batches[batches.count - 1].cards.append(steps)
      batches[batches.count - 1].items += items
    }
    return batches
  }

  /// Every batch once for each epoch, in an order that is the same on every run.
  private static func shuffledEpochs(of batches: [Batch]) -> [Batch] {
    var random = SeededRandom(seed: 1)
    let epochCount = (wantedSteps / batches.count).clamped(to: epochs)
    return (0..<epochCount).flatMap { _ in batches.shuffled(using: &random) }
  }
}
