import Platform

/// The rules that say what each grade makes of a card: Anki's, for steps, rounding, minimums and the range of fuzz. It
/// reads and writes nothing.
package struct Scheduler: Sendable {
  package static let longestInterval: Int = 36500

  private let model: MemoryModel
  private let retention: Double
  private let longest: Int
  private let steps: Steps?
  private let relearningSteps: Steps?

  package init(
    model: MemoryModel, retention: Double, longest: Int = longestInterval, steps: Steps? = nil,
    relearningSteps: Steps? = nil
  ) {
    (self.model, self.retention, self.longest) = (model, retention, longest)
    (self.steps, self.relearningSteps) = (steps, relearningSteps)
  }

  /// A linked deck has no steps, since they could not be written to Anki.
  package init(model: MemoryModel, settings: Settings) {
    self.init(
      model: model, retention: settings.retention, longest: settings.linked?.longestInterval ?? Self.longestInterval,
      steps: settings.linked == nil ? settings.steps : nil,
      relearningSteps: settings.linked == nil ? settings.relearningSteps : nil)
  }

  /// `secondsLeft` are those until the day turns. Without a `chooser`, an interval is only rounded.
  package func outcomes(of schedule: Schedule, on today: Day, secondsLeft: Int = 86400, choosing chooser: DayChooser?)
    -> [Grade: Outcome]
  {
    let days = intervals(of: schedule, on: today, chooser: chooser)
    var outcomes: [Grade: Outcome] = [:]
    for grade in Grade.allCases {
      guard var outcome = inSteps(from: schedule.state, grade: grade) else {
        outcomes[grade] = Outcome(state: .review, days: days[grade] ?? 1)
        continue
      }
      if outcome.seconds >= secondsLeft {
        (outcome.days, outcome.seconds) = ((outcome.seconds - secondsLeft) / 86400 + 1, 0)
      }
      outcomes[grade] = outcome
    }
    return outcomes
  }

  /// Nil where the grade gives an interval in days. Without steps, a miss leaves the card due.
  private func inSteps(from state: CardState, grade: Grade) -> Outcome? {
    let (current, isRelearning): (Int, Bool) =
      switch state {
      case .new: (0, false)
      case .learning(let step): (step, false)
      case .review: (0, true)
      case .relearning(let step): (step, true)
      }
    guard state != .review || grade == .again else { return nil }
    let next = (isRelearning ? relearningSteps : steps)?.next(after: current, grade: grade)
    guard let (step, seconds) = next ?? (grade == .again ? (0, 0) : nil) else { return nil }
    return Outcome(state: isRelearning ? .relearning(step: step) : .learning(step: step), seconds: seconds)
  }

  /// The days that each grade but Again gives, where it gives days.
  private func intervals(of schedule: Schedule, on today: Day, chooser: DayChooser?) -> [Grade: Int] {
    let elapsed = schedule.lastDay.map { max(0, today - $0) } ?? 0
    let previous = schedule.state == .review ? schedule.interval : 0
    var intervals: [Grade: Int] = [:]
    var least = 1
    for grade in [Grade.hard, .good, .easy] {
      let memory = model.next(schedule.memory, grade: grade, after: elapsed)
      var ideal = min(model.interval(stability: memory.stability, retention: retention), Double(longest))
      if previous <= 0 { ideal = max(1, ideal.rounded()) }
      // A card that is remembered does not come back sooner than last time merely through fuzz.
      if Int(ideal.rounded()) > previous {
        least = max(least, previous + 1)
      } else if previous <= Self.range(around: ideal, least: 1).upperBound {
        least = max(least, previous)
      }
      least = min(least, longest)
      let range = Self.range(around: ideal, least: least).clamped(to: 1...longest)
      let days = today + range.lowerBound...today + range.upperBound
      let usual = chooser.map { $0.day(among: days) - today } ?? Int(ideal.rounded()).clamped(to: least...longest)
      let roundBreak = chooser?.dayRoundBreak(
        meeting: days, ideal: ideal, since: today, within: today + 1...today + longest)
      intervals[grade] = roundBreak.map { $0 - today } ?? usual
      // A card that is being learnt may share a day between Hard and Good.
      least = grade == .hard && previous <= 0 ? usual : usual + 1
    }
    // A break may have sent them to either side of it.
    intervals[.hard] = min(intervals[.hard] ?? 1, intervals[.good] ?? 1)
    intervals[.easy] = max(intervals[.easy] ?? 1, intervals[.good] ?? 1)
    return intervals
  }

  /// The days that fuzz may choose from.
  package static func range(around interval: Double, least: Int) -> ClosedRange<Int> {
    let days = interval.clamped(to: Double(least)...Double(longestInterval))
    func within(_ range: ClosedRange<Double>) -> Double { days.clamped(to: range) - range.lowerBound }
    let spread = days < 2.5 ? 0 : 1 + 0.15 * within(2.5...7) + 0.1 * within(7...20) + 0.05 * within(20...36500)
    let lower = Int((days - spread).rounded()).clamped(to: least...longestInterval)
    let upper = Int((days + spread).rounded()).clamped(to: least...longestInterval)
    let needsSecondDay = upper == lower && upper > 2 && upper < longestInterval
    return lower...(needsSecondDay ? upper + 1 : upper)
  }
}
