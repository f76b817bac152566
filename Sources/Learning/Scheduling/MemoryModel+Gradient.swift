import Platform

/// The gradient of the weighted log-loss, by the chain rule from a card's last answer back to its first.
/// Each function takes how the loss changes with its formula's result, and returns how it changes with the inputs.
extension MemoryModel {
  typealias Gradient = UnsafeMutableBufferPointer<Double>

  /// `trail` is scratch space, kept between cards to save allocating it.
  func addGradient(of steps: [TrainingSet.Step], to gradient: Gradient, trail: inout [Memory]) {
    trail.removeAll(keepingCapacity: true)
    for step in steps.dropLast() { trail.append(next(trail.last, grade: step.grade, after: Int(step.gap))) }

    var later = (stability: 0.0, difficulty: 0.0)
    for index in (1..<steps.count).reversed() {
      let (step, before) = (steps[index], trail[index - 1])
      if let after = trail[safe: index] { stopAtBounds(&later, of: after) }
      let base = 1 + factor * Double(step.gap) / before.stability
      let logBase = log(base)
      let recall = exp(-w[20] * logBase)
      var earlier = stabilityGradient(later.stability, step, before, lapse: 1 - recall, gradient)
      earlier.difficulty += difficultyGradient(later.difficulty, step.grade, before.difficulty, gradient)
      if step.gap > 0 {
        let bounded = recall.clamped(to: 1e-6...1 - 1e-6)
        let byRecall =
          earlier.recall + Double(step.weight) * (step.grade.isRemembered ? -1 / bounded : 1 / (1 - bounded))
        let byBase = -byRecall * w[20] * recall / base
        let factorByDecay = (factor + 1) * log(0.9) / (w[20] * w[20])
        earlier.stability -= byBase * (base - 1) / before.stability
        gradient[20] += byBase * (base - 1) / factor * factorByDecay - byRecall * recall * logBase
      }
      later = (earlier.stability, earlier.difficulty)
    }
    // The first stability is a parameter itself, which must be able to come back from its bound.
    let byFirstStability = later.stability
    stopAtBounds(&later, of: trail[0])
    let rating = Double(steps[0].grade.rawValue)
    gradient[steps[0].grade.rawValue - 1] += byFirstStability
    gradient[4] += later.difficulty
    gradient[5] -= later.difficulty * (rating - 1) * exp(w[5] * (rating - 1))
  }

  /// A value that was clamped does not move with its inputs.
  private func stopAtBounds(_ slope: inout (stability: Double, difficulty: Double), of memory: Memory) {
    if memory.stability <= 0.001 || memory.stability >= 36500 { slope.stability = 0 }
    if memory.difficulty <= 1 || memory.difficulty >= 10 { slope.difficulty = 0 }
  }

  private func difficultyGradient(_ slope: Double, _ grade: Grade, _ difficulty: Double, _ gradient: Gradient) -> Double
  {
    let push = Double(grade.rawValue - 3) / 9
    gradient[4] += slope * w[7]
    gradient[5] -= slope * w[7] * 3 * (w[4] + 1 - easiest)
    gradient[6] -= slope * (1 - w[7]) * push * (10 - difficulty)
    gradient[7] += slope * (easiest - difficulty + w[6] * push * (10 - difficulty))
    return slope * (1 - w[7]) * (1 + w[6] * push)
  }

  private func stabilityGradient(
    _ slope: Double, _ step: TrainingSet.Step, _ before: Memory, lapse: Double, _ gradient: Gradient
  ) -> (stability: Double, difficulty: Double, recall: Double) {
    guard slope != 0 else { return (0, 0, 0) }
    let (stability, difficulty, logStability) = (before.stability, before.difficulty, log(before.stability))
    if step.gap == 0 {
      let shift = Double(step.grade.rawValue - 3) + w[18]
      let growth = exp(w[17] * shift - w[19] * logStability)
      if step.grade.isRemembered, growth < 1 { return (slope, 0, 0) }
      gradient[17] += slope * stability * growth * shift
      gradient[18] += slope * stability * growth * w[17]
      gradient[19] -= slope * stability * growth * logStability
      return (slope * growth * (1 - w[19]), 0, 0)
    }
    if step.grade.isRemembered {
      let scale = slope * stability * exp(w[8] - w[9] * logStability) * (11 - difficulty)
      let (spacing, bonus) = (exp(w[10] * lapse), bonus(for: step.grade))
      let gain = scale * (spacing - 1) * bonus
      gradient[8] += gain
      gradient[9] -= gain * logStability
      gradient[10] += scale * bonus * spacing * lapse
      if step.grade != .good { gradient[step.grade == .hard ? 15 : 16] += scale * (spacing - 1) }
      return (slope + gain * (1 - w[9]) / stability, -gain / (11 - difficulty), -scale * bonus * spacing * w[10])
    }
    let scale = w[11] * exp(w[14] * lapse - w[12] * log(difficulty))
    let power = pow(stability + 1, w[13])
    let (relearnt, ceiling) = (scale * (power - 1), stability / exp(w[17] * w[18]))
    guard relearnt < ceiling else {
      gradient[17] -= slope * ceiling * w[18]
      gradient[18] -= slope * ceiling * w[17]
      return (slope * ceiling / stability, 0, 0)
    }
    let change = slope * relearnt
    gradient[11] += change / w[11]
    gradient[12] -= change * log(difficulty)
    gradient[13] += slope * scale * power * log(stability + 1)
    gradient[14] += change * lapse
    return (slope * scale * power * w[13] / (stability + 1), -change * w[12] / difficulty, -change * w[14])
  }
}
