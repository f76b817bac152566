import Platform

/// How long a learner takes over an answer.
package struct Pace: Equatable, Sendable {
  /// The answers that a due card and a new one are expected to take. Misses come again, and new cards are missed more.
  package static let answersForReview: Double = 1.15
  private static let answersForNew: Double = 1.5
  /// What each further step on a new card's first day adds, since a miss there starts the steps again.
  private static let answersForStep: Double = 1.3
  /// How many of the most recently seen cards the pace is measured on.
  package static let sample: Int = 200
  private static let leastSample: Int = 10
  private static let usualSeconds: Double = 8

  package let seconds: Double

  /// Averages the milliseconds that answers took. With too few of them, it assumes a usual pace.
  package init(durations: [Int] = []) {
    let total = durations.reduce(0) { $0 + min($1, 60_000) }
    seconds =
      durations.count < Self.leastSample ? Self.usualSeconds : max(1, Double(total) / Double(durations.count * 1000))
  }

  static func answersForNew(under settings: Settings) -> Double {
    let steps = (settings.linked.map(\.steps) ?? settings.steps)?.countWithinDay ?? 0
    return answersForNew + Double(max(0, steps - 1)) * answersForStep
  }

  /// Returns how long so many answers take, such as "about 6 min", or nil for no answers.
  package func time(for answers: Double) -> String? {
    guard answers > 0 else { return nil }
    let minutes = max(1, Int((answers * seconds / 60).rounded()))
    return minutes < 100 ? "about \(minutes) min" : "about \((minutes + 30) / 60) hours"
  }
}
