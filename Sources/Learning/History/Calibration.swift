import Platform
import UnicodeText

/// When the scheduler was last fitted, and how its predictions have compared with the learner's real answers.
package struct Calibration: Equatable, Sendable {
  /// How many days back answers are compared with their predictions.
  package static let days: Int = 30

  package var lastFit: Day?
  /// How many answers were compared. Only answers to cards last seen on an earlier day count.
  package private(set) var answers: Int = 0
  private var predictedSum: Double = 0
  private var rememberedCount: Int = 0

  package init(lastFit: Day? = nil) { self.lastFit = lastFit }

  package var predicted: Double? { answers > 0 ? predictedSum / Double(answers) : nil }
  package var remembered: Double? { answers > 0 ? Double(rememberedCount) / Double(answers) : nil }

  /// Adds a card's answers from `first` on. Each is predicted from the earlier ones, by the model of its own day.
  package mutating func add(_ trail: MemoryTrail, from first: Day, model: (Day) -> MemoryModel) {
    for place in trail.answers.indices.dropFirst() where trail.answers[place].day >= first {
      let (answer, gap) = (trail.answers[place], trail.answers[place].day - trail.answers[place - 1].day)
      guard gap > 0, case let model = model(answer.day),
        let memory = model.replay(Array(trail.answers[..<place]), seed: trail.seed)
      else { continue }
      answers += 1
      predictedSum += model.retrievability(after: gap, stability: memory.stability)
      if answer.grade.isRemembered { rememberedCount += 1 }
    }
  }

  /// Returns a line such as "fitted yesterday; predicted 90.2%, you remembered 88.7%".
  package func summary(on today: Day) -> String {
    [fit(on: today), comparison].compactMap { $0 }.joined(separator: "; ")
  }

  private func fit(on today: Day) -> String {
    guard let lastFit else { return "not fitted yet" }
    return "fitted " + (lastFit >= today ? "today" : today - lastFit == 1 ? "yesterday" : "\(today - lastFit) days ago")
  }

  /// Predicted and real recall in words; nil until a card has come back on a later day.
  private var comparison: String? {
    guard let predicted, let remembered else { return nil }
    return "predicted \(decimal(predicted * 100, places: 1))%, you remembered \(decimal(remembered * 100, places: 1))%"
  }
}
