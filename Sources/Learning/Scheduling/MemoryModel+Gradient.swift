import Platform

/// The gradient of the weighted log-loss, by the chain rule from a card's last answer back to its first.
/// Each function takes how the loss changes with its formula's result, and returns how it changes with the inputs.
extension MemoryModel {
  typealias Gradient = UnsafeMutableBufferPointer<Double>

  /// How the loss changes with each part of a memory, and with the recall that it predicts.
  private struct Slope {
    var stability: Double = 0
    var difficulty: Double = 0
    var recall: Double = 0
  }

  /// Adds one card's gradient. `trail` is scratch space, kept between cards to save allocating it.
  func addGradient(of steps: [TrainingSet.Step], to gradient: Gradient, trail: inout [Memory]) {
    trail.removeAll(keepingCapacity: true)
    for step in steps.dropLast() { trail.append(next(trail.last, grade: step.grade, after: Int(step.gap))) }

    var later = Slope()
    for index in (1..<steps.count).reversed() {
      if let after = trail[safe: index] { stopAtBounds(&later, of: after) }
      later = stepGradient(later, steps[index], trail[index - 1], gradient)
    }
    // The first stability is a parameter itself, which must be able to come back from its bound.
    let byFirstStability = later.stability
    stopAtBounds(&later, of: trail[0])
    let rating = Double(steps[0].grade.rawValue)
    gradient[steps[0].grade.rawValue - 1] += byFirstStability
    gradient[4] += later.difficulty
    gradient[5] -= later.difficulty * (rating - 1) * exp(w[5] * (rating - 1))
  }

  /// Zeroes the slope of any value that was clamped, since that does not move with its inputs.
  private func stopAtBounds(_ slope: inout Slope, of memory: Memory) {
    if memory.stability <= 0.001 || memory.stability >= 36500 { slope.stability = 0 }
    if memory.difficulty <= 1 || memory.difficulty >= 10 { slope.difficulty = 0 }
  }

  /// Goes back over one answer, and adds the loss of its own prediction if it is an item.
  private func stepGradient(_ later: Slope, _ step: TrainingSet.Step, _ before: Memory, _ gradient: Gradient) -> Slope {
    let base = 1 + factor * Double(step.gap) / before.stability
    let logBase = log(base)
    let recall = exp(-w[20] * logBase)
    var earlier = stabilityGradient(later.stability, step, before, lapse: 1 - recall, gradient)
    earlier.difficulty += difficultyGradient(later.difficulty, step.grade, before.difficulty, gradient)
    guard step.gap > 0 else { return earlier }

    let bounded = recall.clamped(to: 1e-6...1 - 1e-6)
    let lossByRecall = step.grade.isRemembered ? -1 / bounded : 1 / (1 - bounded)
    let byRecall = earlier.recall + Double(step.weight) * lossByRecall
    let byBase = -byRecall * w[20] * recall / base
    let factorByDecay = (factor + 1) * log(0.9) / (w[20] * w[20])
    earlier.stability -= byBase * (base - 1) / before.stability
    gradient[20] += byBase * (base - 1) / factor * factorByDecay - byRecall * recall * logBase
    return earlier
  }

  private func difficultyGradient(
    _ slope: Double, _ grade: Grade, _ difficulty: Double, _ gradient: Gradient
  ) -> Double {
    let push = Double(grade.rawValue - 3) / 9
    gradient[4] += slope * w[7]
    gradient[5] -= slope * w[7] * 3 * (w[4] + 1 - targetDifficulty)
    gradient[6] -= slope * (1 - w[7]) * push * (10 - difficulty)
    gradient[7] += slope * (targetDifficulty - difficulty + w[6] * push * (10 - difficulty))
    return slope * (1 - w[7]) * (1 + w[6] * push)
  }

  private func stabilityGradient(
    _ slope: Double, _ step: TrainingSet.Step, _ before: Memory, lapse: Double, _ gradient: Gradient
  ) -> Slope {
    guard slope != 0 else { return Slope() }
    if step.gap == 0 { return sameDayGradient(slope, step.grade, before.stability, gradient) }
    if step.grade.isRemembered { return rememberedGradient(slope, step.grade, before, lapse: lapse, gradient) }
    return forgottenGradient(slope, before, lapse: lapse, gradient)
  }

  private func sameDayGradient(_ slope: Double, _ grade: Grade, _ stability: Double, _ gradient: Gradient) -> Slope {
    let logStability = log(stability)
    let shift = Double(grade.rawValue - 3) + w[18]
    let growth = exp(w[17] * shift - w[19] * logStability)
    if grade.isRemembered, growth < 1 { return Slope(stability: slope) }
    gradient[17] += slope * stability * growth * shift
    gradient[18] += slope * stability * growth * w[17]
    gradient[19] -= slope * stability * growth * logStability
    return Slope(stability: slope * growth * (1 - w[19]))
  }

  private func rememberedGradient(
    _ slope: Double, _ grade: Grade, _ before: Memory, lapse: Double, _ gradient: Gradient
  ) -> Slope {
    let logStability = log(before.stability)
    let scale = slope * before.stability * exp(w[8] - w[9] * logStability) * (11 - before.difficulty)
    let spacing = exp(w[10] * lapse)
    let bonus = bonus(for: grade)
    let gain = scale * (spacing - 1) * bonus
    gradient[8] += gain
    gradient[9] -= gain * logStability
    gradient[10] += scale * bonus * spacing * lapse
    if grade != .good { gradient[grade == .hard ? 15 : 16] += scale * (spacing - 1) }
    return Slope(
      stability: slope + gain * (1 - w[9]) / before.stability,
      difficulty: -gain / (11 - before.difficulty),
      recall: -scale * bonus * spacing * w[10])
  }

  private func forgottenGradient(_ slope: Double, _ before: Memory, lapse: Double, _ gradient: Gradient) -> Slope {
    let stability = before.stability
    let logDifficulty = log(before.difficulty)
    let scale = w[11] * exp(w[14] * lapse - w[12] * logDifficulty)
    let power = pow(stability + 1, w[13])
    let relearnt = scale * (power - 1)
    let ceiling = stability / exp(w[17] * w[18])
    guard relearnt < ceiling else {
      gradient[17] -= slope * ceiling * w[18]
      gradient[18] -= slope * ceiling * w[17]
      return Slope(stability: slope * ceiling / stability)
    }
    let change = slope * relearnt
    gradient[11] += change / w[11]
    gradient[12] -= change * logDifficulty
    gradient[13] += slope * scale * power * log(stability + 1)
    gradient[14] += change * lapse
    return Slope(
      stability: slope * scale * power * w[13] / (stability + 1),
      difficulty: -change * w[12] / before.difficulty,
      recall: -change * w[14])
  }
}
