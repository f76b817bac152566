import Platform
import UnicodeText

/// Moves the reviews that were scheduled before `days_off` had its present value.
package struct DaysOffPlanner {
  package typealias Move = (card: CardID, from: Day, to: Day)

  private let today: Day
  private let daysOff: DaysOff?

  package init(today: Day, daysOff: DaysOff?) { (self.today, self.daysOff) = (today, daysOff) }

  /// Returns the reviews to move. A review always leaves a break, and leaves any other day off if its range of fuzz
  /// allows. A review that was moved goes back once its day is free again. Short intervals choose first, since a delay
  /// costs them most.
  package func moves(among cards: [(id: CardID, schedule: Schedule)]) -> [Move] {
    var load = DayLoad(through: today + Scheduler.longestInterval)
    for card in cards where !needsDay(card.schedule) { load.move(from: nil, to: card.schedule.due) }
    let wanting = cards.filter { needsDay($0.schedule) }
    return wanting.sorted { ($0.schedule.interval, $0.id) < ($1.schedule.interval, $1.id) }.compactMap { id, schedule in
      guard let due = schedule.due else { return nil }
      let chooser = DayChooser(today: today, load: load, daysOff: daysOff, seed: DayChooser.seed(for: id, schedule))
      let day = freedDay(of: schedule) ?? day(for: schedule, due: due, by: chooser)
      load[day] += 1
      return day == due ? nil : (id, due, day)
    }
  }

  private func freedDay(of schedule: Schedule) -> Day? {
    schedule.movedFrom.flatMap { $0 >= today && daysOff?.contains($0) != true ? $0 : nil }
  }

  private func needsDay(_ schedule: Schedule) -> Bool {
    guard let due = schedule.due, schedule.state == .review else { return false }
    if freedDay(of: schedule) != nil { return true }
    return daysOff?.contains(due) == true && (due > today || daysOff?.firstBreak(in: due...due) != nil)
  }

  private func day(for schedule: Schedule, due: Day, by chooser: DayChooser) -> Day {
    let (last, ideal) = (schedule.lastDay ?? today, Double(max(1, schedule.interval)))
    let allowed = min(today + 1, max(today, due))...today + Scheduler.longestInterval
    if let day = chooser.dayAvoidingBreak(meeting: due...due, ideal: ideal, since: last, within: allowed) { return day }
    let range = Fuzz.range(around: ideal, least: 1)
    guard last + range.upperBound > today else { return due }
    let day = chooser.day(among: max(today + 1, last + range.lowerBound)...last + range.upperBound)
    return daysOff?.contains(day) == true ? due : day
  }
}

/// What a break does to the reviews that had been due in it. The figures for recall are FSRS's predictions.
package struct BreakCost: Equatable, Sendable {
  package let days: ClosedRange<Day>
  package private(set) var earlier: Int = 0
  package private(set) var later: Int = 0
  /// The summed recall of the postponed reviews on their original days. `recallLate` is the sum on their new days.
  private var recallOnTime: Double = 0
  private var recallLate: Double = 0
  /// How many cards are due on the first day back, so far. Answers that are still to be given can add to it.
  private let dueOnReturn: Int

  package init(of days: ClosedRange<Day>, moved: [Schedule], load: DayLoad, model: MemoryModel) {
    self.days = days
    dueOnReturn = (days.lowerBound...days.upperBound + 1).reduce(0) { $0 + load[$1] }
    for schedule in moved {
      guard let due = schedule.due, let original = schedule.movedFrom else { continue }
      guard due > original else {
        earlier += 1
        continue
      }
      later += 1
      recallOnTime += schedule.recall(on: original, using: model) ?? 0
      recallLate += schedule.recall(on: due, using: model) ?? 0
    }
  }

  package var sentence: String {
    let dates = days.count == 1 ? days.lowerBound.spelt : "\(days.lowerBound.spelt) to \(days.upperBound.spelt)"
    let back = "So far, \(dueOnReturn) \(dueOnReturn == 1 ? "is" : "are") due on the first day back."
    guard earlier + later > 0 else { return "Away \(dates): no review had to move. \(back)" }
    var costs = earlier > 0 ? ["\(counted(earlier, "review")) brought forward"] : []
    if later > 0 {
      let recovery = DayChooser.recovery(after: days)
      costs.append(
        """
        \(counted(later, "review")) put off, about \((later + recovery - 1) / recovery) more a day for \(recovery) days. \
        Their predicted recall is \(percent(recallLate / Double(later))), against \(percent(recallOnTime / Double(later))) on time
        """)
    }
    return "Away \(dates): \(costs.joined(separator: ", and ")). \(back)"
  }
}
