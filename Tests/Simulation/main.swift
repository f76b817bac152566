import Learning
import Platform
import UnicodeText

// Plays plans through with an imagined learner. Every recall here is FSRS's prediction, and no measurement of people.

let model: MemoryModel = MemoryModel()

func mean(_ values: [Double]) -> Double { values.reduce(0, +) / Double(values.count) }

func exam(cards: Int, days: Int) {
  let planner = ExamPlanner(exam: Day(days), settings: Settings(), model: model)
  let new = Array(repeating: Schedule(), count: cards)
  let runs = (100..<130).map { ExamForecast(planner, cards: new, from: Day(0), caps: [], seed: $0) }
  let totals = runs.map { Double($0.answers.reduce(0, +)) }
  let peaks = zip(runs, totals).map { Double($0.answers.max() ?? 0) / $1 * Double(days) }
  let recall = decimal(mean(runs.map(\.recall)), places: 3)
  print(
    "  \(cards) cards, \(days) days: \(runs.map(\.unseen).max() ?? 0) unseen, recall \(recall),",
    "\(Int(mean(totals))) answers, busiest day \(decimal(mean(peaks), places: 2)) times the mean")
}

/// Twenty new cards a day for 150 days, and then three weeks away.
func afterHoliday(seed: UInt64) -> [Schedule] {
  var learner = ImaginedLearner(model: model, retention: 0.9, seed: seed)
  var cards: [Schedule] = []
  for day in Day(0)..<Day(150) {
    cards += Array(repeating: Schedule(), count: 20)
    for place in cards.indices where cards[place].due ?? day <= day {
      _ = learner.study(&cards[place], on: day, chance: cards[place].recall(on: day, using: model) ?? 0.85)
    }
  }
  return cards
}

/// The share of the cards that is known, over the 60 days from the learner's return. Those that rank lowest go first.
func known(from start: [Schedule], perDay: Int, seed: UInt64, rank: (Schedule, Day) -> Double) -> Double {
  var (cards, learner) = (start, ImaginedLearner(model: model, retention: 0.9, seed: seed))
  let daily = (Day(171)..<Day(231)).map { day in
    let due = cards.indices.filter { cards[$0].due ?? day <= day }.map { (place: $0, rank: rank(cards[$0], day)) }
    for (place, _) in due.sorted(by: { $0.rank < $1.rank }).prefix(perDay) {
      _ = learner.study(&cards[place], on: day, chance: cards[place].recall(on: day, using: model) ?? 0)
    }
    return mean(cards.map { $0.recall(on: day + 1, using: model) ?? 0 })
  }
  return mean(daily)
}

/// The cards that are due on each of 365 days, at twenty new cards on each day that is not off.
func year(seed: UInt64, isBalanced: Bool, daysOff: DaysOff? = nil, isPlanned: Bool = false) -> [Double] {
  var learner = ImaginedLearner(model: model, retention: 0.9, seed: seed)
  learner.daysOff = isPlanned ? daysOff : nil
  var cards: [Schedule] = []
  return (Day(0)..<Day(365)).map { day in
    guard daysOff?.contains(day) != true else { return 0 }
    if isBalanced { learner.load.horizon = day + DayLoad.usualReach }
    let count = cards.count { $0.due ?? day <= day }
    cards += Array(repeating: Schedule(), count: 20)
    for place in cards.indices where cards[place].due ?? day <= day {
      _ = learner.study(&cards[place], on: day, chance: cards[place].recall(on: day, using: model) ?? 0.85)
    }
    return Double(count)
  }
}

/// From the 60th day on, the root mean square of each day's distance from the mean of the 15 days round it, as a share.
func wobble(of loads: [Double]) -> Double {
  mean((60..<loads.count - 7).map { pow(loads[$0] / mean(Array(loads[$0 - 7...$0 + 7])) - 1, 2) }).squareRoot()
}

print("A simulated year at 20 new cards a day, the mean of 5 runs")
for (name, isBalanced) in [("fuzz alone", false), ("by load", true)] {
  let percent = mean((0..<5).map { wobble(of: year(seed: $0, isBalanced: isBalanced)) }) * 100
  let verdict = isBalanced ? "  target 4: \(percent <= 4 ? "met" : "MISSED")" : ""
  print("  a day's load wobbles round its trend, \(name): \(decimal(percent, places: 1))%\(verdict)")
}
let away: DaysOff = try DaysOff(setting: "\(Day(200))..\(Day(213))")
for (name, isPlanned) in [("unplanned", false), ("in days_off", true)] {
  let runs = (0..<5).map { year(seed: $0, isBalanced: true, daysOff: away, isPlanned: isPlanned) }
  let (usual, busiest) = (mean(runs.flatMap { $0[150..<165] }), mean(runs.map { $0[165..<260].max() ?? 0 }))
  print(
    "  two weeks away, \(name): \(Int(mean(runs.map { $0[214] }))) due on the day after,",
    "\(Int(busiest)) on the busiest day round it, \(Int(usual)) on a usual day before")
}

print("Exam plans, 85% of answers right, the mean of 30 runs. Recall is FSRS's prediction")
for (cards, days) in [(300, 12), (100, 5), (600, 30), (2000, 90)] { exam(cards: cards, days: days) }

print("A backlog: the share known over 60 days, as FSRS predicts it, at 30, 60 and 120 cards a day")
let orders: [(name: String, rank: (Schedule, Day) -> Double)] = [
  ("earliest due first", { card, day in Double((card.due ?? day) - day) }),
  ("latest due first", { card, day in Double(day - (card.due ?? day)) }),
  ("best recalled first", { card, day in -(card.recall(on: day, using: model) ?? 0) }),
  ("worst recalled first", { card, day in card.recall(on: day, using: model) ?? 0 }),
  ("least stable first", { card, _ in card.memory?.stability ?? 0 }),
  ("most to gain first", { card, day in -card.gain(on: day, using: model) }),
  ("easiest first", { card, _ in card.memory?.difficulty ?? 0 }),
]
let libraries: [[Schedule]] = (0..<5).map(afterHoliday)
for (name, rank) in orders {
  let shares = [30, 60, 120].map { perDay in
    mean(libraries.enumerated().map { known(from: $1, perDay: perDay, seed: UInt64($0), rank: rank) })
  }
  print("  \(name): " + shares.map { decimal($0, places: 4) }.joined(separator: ", "))
}

extension Schedule {
  /// What answering it today is expected to add to its recall a month from now.
  func gain(on today: Day, using model: MemoryModel) -> Double {
    guard let memory, let lastDay else { return 0 }
    let (elapsed, horizon) = (max(0, today - lastDay), 30)
    let chance = model.retrievability(after: elapsed, stability: memory.stability)
    let kept = model.next(memory, grade: .good, after: elapsed)
    let relearnt = model.next(model.next(memory, grade: .again, after: elapsed), grade: .good, after: 0)
    return chance * model.retrievability(after: horizon, stability: kept.stability)
      + (1 - chance) * model.retrievability(after: horizon, stability: relearnt.stability)
      - model.retrievability(after: elapsed + horizon, stability: memory.stability)
  }

}
