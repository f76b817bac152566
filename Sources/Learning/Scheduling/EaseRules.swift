/// Anki's variant of SM-2, which multiplies a card's interval by its ease.
package struct EaseRules: Sendable {
  package var hardFactor: Float = 1.2
  package var easyBonus: Float = 1.3
  package var lapseFactor: Float = 0
  /// A factor on the interval of every review that is passed.
  package var intervalFactor: Float = 1
  package var leastAfterLapse: Int = 1
  /// The days for a card that leaves its first steps, and for one that does so by Easy.
  package var graduatingInterval: Int = 1
  package var easyInterval: Int = 4

  package init() {}

  func passingIntervals(of card: Scheduler.Card, fuzz: Fuzz) -> [Grade: IntervalChoice] {
    guard card.daysLate >= 0 else { return earlyIntervals(of: card, fuzz: fuzz) }
    let (current, late) = (Float(max(1, card.interval)), Float(card.daysLate))
    func choose(_ days: Float, least: Int) -> IntervalChoice {
      fuzz.choose(near: Double(days * intervalFactor), least: least)
    }
    let hard = choose(current * hardFactor, least: hardFactor <= 1 ? 1 : card.interval + 1)
    let good = choose((current + late / 2) * card.ease, least: (hardFactor <= 1 ? card.interval : hard.days) + 1)
    return [.hard: hard, .good: good, .easy: choose((current + late) * card.ease * easyBonus, least: good.days + 1)]
  }

  func lapse(of card: Scheduler.Card, fuzz: Fuzz) -> IntervalChoice {
    fuzz.choose(near: Double(Float(max(1, card.interval)) * lapseFactor), least: leastAfterLapse)
  }

  /// Returns the interval of a card that leaves its steps. A relearning card goes back to the one that its lapse left
  /// it.
  func graduation(of card: Scheduler.Card, _ grade: Grade, _ fuzz: Fuzz) -> IntervalChoice {
    if case .relearning = card.state { return IntervalChoice(exactly: card.interval + (grade == .easy ? 1 : 0)) }
    return fuzz.choose(near: Double(grade == .easy ? easyInterval : max(1, graduatingInterval)), least: 1)
  }

  /// Returns the intervals for a card that a filtered deck asks early. They go by the days that have passed, and have
  /// no fuzz.
  private func earlyIntervals(of card: Scheduler.Card, fuzz: Fuzz) -> [Grade: IntervalChoice] {
    let (scheduled, elapsed) = (Float(max(1, card.interval)), Float(card.interval + card.daysLate))
    let good = max(elapsed * card.ease, scheduled)
    let days: [Grade: Float] = [
      .hard: max(elapsed * hardFactor, scheduled * (hardFactor / 2)), .good: good,
      .easy: good * (easyBonus - (easyBonus - 1) / 2),
    ]
    return days.mapValues { IntervalChoice(exactly: fuzz.rounded(Double($0 * intervalFactor), least: 1)) }
  }
}
