import Platform
import UnicodeText

/// A simulation of the days until an exam. Its recall is FSRS's prediction, not a measurement.
package struct ExamForecast: Equatable, Sendable {
  package struct StudyDay: Equatable, Sendable {
    package var date: Day
    package var new: Int
    /// How many cards are reviewed, however often each is answered.
    package var reviews: Int
  }

  /// A limit on a day, in cards or in answers, and the setting that it comes from.
  package struct Cap {
    package let setting: Setting
    private let room: Double
    private let cost: (review: Double, new: Double)

    package init(cards: Int) { (setting, room, cost) = (.cardsPerDay, Double(cards), (1, 1)) }

    package init(answers: Double, under settings: Settings) {
      (setting, room, cost) = (.minutesPerDay, answers, (Pace.answersForReview, Pace.answersForNew(under: settings)))
    }

    /// Returns how many cards fit under the limit, taking the due ones first and the early reviews last.
    func count(due: Int, new: Int, early: Int) -> Int {
      var (left, total) = (room, 0)
      for (count, each) in [(due, cost.review), (new, cost.new), (early, cost.review)] {
        let fitting = Int(left / each).clamped(to: 0...count)
        (left, total) = (left - Double(fitting) * each, total + fitting)
        if fitting < count { break }
      }
      return total
    }
  }

  /// The share of its answers that the imagined learner gets right.
  package static let usualAccuracy: Double = 0.85

  package let exam: Day
  /// The deck that has the date, which may be a parent of the one that was asked about.
  package var deck: String = ""
  /// The mean chance of recalling a card on the morning of the exam, if nothing more were studied.
  package var recallIfStopped: Double = 0
  /// How many of the exam's cards are set aside, and so are in neither the plan nor the recall.
  package var setAside: Int = 0
  package var days: [StudyDay] = []
  /// The mean chance of recalling a card on the morning of the exam. A card that was never seen counts as 0.
  package private(set) var recall: Double = 0
  /// How many cards a limit leaves no room to begin.
  package private(set) var unseen: Int = 0
  /// The setting that cuts a day short, if any does.
  package private(set) var cutShortBy: Setting?
  /// How many answers each day takes, counting the repeats of missed cards.
  package private(set) var answers: [Int] = []

  /// `cards` are as they stood this morning.
  package init(
    _ planner: ExamPlanner, cards start: [Schedule], from today: Day, caps: [Cap], accuracy: Double = usualAccuracy,
    seed: UInt64 = 0
  ) {
    exam = planner.exam
    var cards = start
    var learner = ImaginedLearner(model: planner.model, retention: planner.settings.retention, seed: seed)
    for day in today..<max(today, exam) {
      let due = cards.indices.filter { cards[$0].due.map { $0 <= day } == true }
      let unseen = cards.indices.filter { cards[$0].isNew }
      let new = unseen.prefix(planner.newCards(of: unseen.count, on: day))
      let early = planner.earlyReviews(among: cards, on: day)
      var dealt = (due + new + early)[...]
      for cap in caps {
        guard case let most = cap.count(due: due.count, new: new.count, early: early.count), most < dealt.count else {
          continue
        }
        (dealt, cutShortBy) = (dealt.prefix(most), cap.setting)
      }
      let newCount = (dealt.count - due.count).clamped(to: 0...new.count)
      days.append(StudyDay(date: day, new: newCount, reviews: dealt.count - newCount))
      answers.append(dealt.reduce(0) { $0 + learner.study(&cards[$1], on: day, chance: accuracy) })
    }
    unseen = cards.count(where: \.isNew)
    let morning = max(today, exam)
    recall = cards.reduce(0) { $0 + ($1.recall(on: morning, using: planner.model) ?? 0) } / Double(max(1, cards.count))
  }

  package var recallSentence: String {
    guard setAside > 0 else { return prediction }
    return "\(prediction) It leaves out \(counted(setAside, "card")) that you have set aside."
  }

  private var prediction: String {
    guard let busiest = answers.max() else {
      return "Predicted recall today: \(percent(recall)). That is FSRS's prediction, not a measurement."
    }
    return """
      Predicted recall that morning: \(percent(recall)) if you keep to the plan, and \(percent(recallIfStopped)) if you stopped now. \
      Its busiest day takes about \(counted(busiest, "answer")). That is FSRS's prediction if 85% of your answers are right, not a measurement.
      """
  }

  package func warning(on today: Day) -> String? {
    if exam < today { return "The exam date, \(exam), has passed; the usual schedule carries on." }
    if exam == today { return "The exam is today; the usual schedule carries on." }
    guard let cutShortBy else { return nil }
    let loss = unseen > 0 ? "\(counted(unseen, "card")) would never be seen" : "some reviews would be left out"
    return "This plan cannot be met under \(cutShortBy.rawValue): \(loss). Raise that limit, or set cards aside."
  }
}

/// Answers cards by chance, and schedules them as a round would.
package struct ImaginedLearner {
  private let model: MemoryModel
  private let scheduler: Scheduler
  private var random: SeededRandom
  /// The reviews that have been scheduled so far. Up to the load's horizon, quiet days are preferred.
  package var load: DayLoad = DayLoad(through: Day(-1))
  package var daysOff: DaysOff?

  package init(model: MemoryModel, retention: Double, seed: UInt64) {
    self.model = model
    scheduler = Scheduler(model: model, retention: retention)
    random = SeededRandom(seed: seed)
  }

  /// Answers until the card is remembered, and returns how many answers that took. `chance` is the probability that the
  /// first answer is right.
  package mutating func study(_ card: inout Schedule, on day: Day, chance: Double) -> Int {
    var count = 0
    repeat {
      let grade: Grade = random.fraction() < (count == 0 ? chance : ExamForecast.usualAccuracy) ? .good : .again
      let chooser = DayChooser(today: day, load: load, daysOff: daysOff, seed: random.next())
      let interval = grade == .again ? 0 : scheduler.outcomes(of: card, on: day, choosing: chooser)[grade]?.days ?? 1
      if interval > 0 { load[day + interval] += 1 }
      card.memory = model.next(card.memory, grade: grade, after: max(0, day - (card.lastDay ?? day)))
      card.review(Answer(grade, on: day), due: day + interval)
      count += 1
    } while card.lastWasMiss
    return count
  }
}
