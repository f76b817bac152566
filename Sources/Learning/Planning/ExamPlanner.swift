import Platform

/// Decides what a day before an exam adds to the cards that are due anyway: how many new cards, and which early
/// reviews. It goes only by where the cards stand that morning, so each day's plan follows from what really happened.
/// Its constants were chosen against the simulated learner of `make bench`.
package struct ExamPlanner {
  /// A card as it would stand on the morning of the exam, if it were remembered whenever it fell due.
  private struct Projection {
    var memory: Memory
    var lastDay: Day
  }

  /// New cards are spread over this share of the days that are left, and where possible end before the last few.
  private static let shareForNewCards: Double = 0.5
  private static let daysWithoutNewCards: Int = 5
  /// While the exam is further off than this, new cards come no slower than `new_per_day`.
  private static let distantExamDays: Int = 45
  /// A card gets a last review if that would raise its recall on the morning by this much.
  private static let leastGain: Double = 0.04
  /// A last review comes before the last two days only if it leaves the card at least this likely to be recalled.
  private static let lastingRecall: Double = 0.97
  /// The reviews that each answer is expected to bring the next day, by being a miss.
  private static let missLoad: Double = 0.1

  /// Early reviews fall only in so many days before the exam.
  package static let closingDays: Int = 21

  package let exam: Day
  let settings: Settings
  let model: MemoryModel

  package init(exam: Day, settings: Settings, model: MemoryModel) {
    self.exam = exam
    self.settings = settings
    self.model = model
  }

  /// Returns how many new cards to begin today. `unseen` counts the cards that were new this morning.
  package func newCards(of unseen: Int, on today: Day) -> Int {
    let left = exam - today
    let days = min(Double(left) * Self.shareForNewCards, Double(left - Self.daysWithoutNewCards))
    let needed = Int((Double(unseen) / max(days, left > 4 ? 2 : 1)).rounded(.up))
    return min(unseen, max(needed, min(settings.newPerDay, left > Self.distantExamDays ? .max : 5)))
  }

  /// Returns the indices of the cards to review today though they are not due, the most needed first.
  package func earlyReviews(among cards: [Schedule], on today: Day) -> [Int] {
    let left = exam - today
    guard (1...Self.closingDays).contains(left) else { return [] }
    var load = [Double](repeating: 0, count: left)
    var wanting = 0.0
    var candidates: [(place: Int, recall: Double, gain: Double)] = []
    for (place, card) in cards.enumerated() {
      guard let due = card.due else { continue }
      let projection = projection(of: card, from: max(due, today)) { add(1, on: $0 - today, to: &load) }
      guard gain(of: projection, reviewedOn: exam + -1) >= Self.leastGain else { continue }
      wanting += 1
      guard due >= exam, case let gain = gain(of: projection, reviewedOn: today), gain > 0 else { continue }
      candidates.append((place, recall(of: projection) + gain, gain))
    }
    var unseen = cards.count(where: \.isNew)
    for day in today..<exam where unseen > 0 {
      let count = newCards(of: unseen, on: day)
      unseen -= count
      let projection = projection(of: Schedule(), from: day) { add(Double(count), on: $0 - today, to: &load) }
      if gain(of: projection, reviewedOn: exam + -1) >= Self.leastGain { wanting += Double(count) }
    }
    let room = Int((Self.level(of: load, adding: wanting) - load[0]).rounded())
    // The cards that will be remembered best go first, and the weakest wait for the last days.
    let chosen = candidates.filter { left <= 2 || $0.recall >= Self.lastingRecall }.sorted { $0.recall > $1.recall }
    return chosen.prefix(max(0, room)).sorted { $0.gain > $1.gain }.map(\.place)
  }

  /// Returns the daily load that results if `extra` reviews are added to the quietest days, so as to even them out.
  private static func level(of load: [Double], adding extra: Double) -> Double {
    var total = extra
    let sorted = load.sorted()
    for (place, height) in sorted.enumerated() {
      total += height
      if total / Double(place + 1) <= sorted[safe: place + 1] ?? .infinity { return total / Double(place + 1) }
    }
    return 0
  }

  private func add(_ reviews: Double, on day: Int, to load: inout [Double]) {
    load[day] += reviews
    if day + 1 < load.count { load[day + 1] += reviews * Self.missLoad }
  }

  private func projection(of card: Schedule, from first: Day, visit: (Day) -> Void) -> Projection {
    var (memory, lastDay, due) = (card.memory, card.lastDay ?? first, first)
    while due < exam {
      visit(due)
      let next = model.next(memory, grade: .good, after: max(0, due - lastDay))
      (memory, lastDay) = (next, due)
      due = due + max(1, Int(model.interval(stability: next.stability, retention: settings.retention).rounded()))
    }
    // A card that was given a date and never answered is as good as unknown.
    return Projection(memory: memory ?? model.next(nil, grade: .again, after: 0), lastDay: lastDay)
  }

  private func recall(of projection: Projection) -> Double {
    model.retrievability(after: max(0, exam - projection.lastDay), stability: projection.memory.stability)
  }

  private func gain(of projection: Projection, reviewedOn day: Day) -> Double {
    guard day > projection.lastDay else { return 0 }
    let memory = model.next(projection.memory, grade: .good, after: day - projection.lastDay)
    return recall(of: Projection(memory: memory, lastDay: day)) - recall(of: projection)
  }
}
