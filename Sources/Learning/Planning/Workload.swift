import UnicodeText

/// How many cards a deck holds, for today and after.
package struct Workload: Equatable, Sendable {
  /// More due cards than a day can take.
  package struct Backlog: Equatable, Sendable {
    package let cards: Int
    package let perDay: Int
    /// How many days the backlog takes to clear, today included; nil if more than a year.
    package let days: Int?
    private let isTodayOver: Bool

    /// `coming` counts the cards that fall due on each later day, starting with tomorrow.
    package init(cards: Int, today: Int, perDay: Int, coming: [Int]) {
      self.cards = cards
      self.perDay = perDay
      isTodayOver = today == 0
      var (left, days) = (cards - today, 1)
      while left > 0, days <= 365 {
        left += (coming[safe: days - 1] ?? 0) - perDay
        days += 1
      }
      self.days = left > 0 ? nil : days
    }

    package var sentence: String {
      guard !isTodayOver || cards > perDay else {
        return "Today's limit leaves \(counted(cards, "due card")) for tomorrow."
      }
      let time = days.map { "about \(counted($0, "day")) to clear" } ?? "over a year to clear"
      return "A backlog of \(cards): \(time) at \(perDay) a day. New cards wait."
    }
  }

  package var due: Int = 0
  /// New cards within today's limit.
  package var new: Int = 0
  /// Whether only the limit holds more new cards back.
  package var hasMoreNew: Bool = false
  package var total: Int = 0
  /// The first later day with anything to study.
  package var nextDay: Day?
  /// When a tag leaves no cards, the tags that there are.
  package var tags: [String] = []
  /// When there are no cards, how many of Anki's cannot be asked.
  package var leftForAnki: Int = 0
  package var backlog: Backlog?
  /// The next exam date of any of the decks, or failing that the latest past one.
  package var exam: Day?
  /// The cards that are due in a direction that the deck is not studied in.
  package var dueOtherWay: Int = 0
  /// The cards whose steps end later today.
  package var waiting: Int = 0
  /// The new cards that an exam needs today, and that a limit leaves out.
  package var examShortfall: Int = 0
  package var pace: Pace = Pace()
  private var answersForNew: Double = 0

  package init() {}

  /// `nextDueDay` is asked for only if the plan leaves nothing over for tomorrow.
  package init(_ plan: DayPlan, by planner: DayPlanner, total: Int, nextDueDay: () throws -> Day?) rethrows {
    due =
      plan.stepped.count + plan.due.count + plan.missed.count + plan.early.count + plan.queued.count { $0.kind == .due }
    waiting = plan.waiting.count - plan.early.count
    new = plan.newCount
    (hasMoreNew, examShortfall, answersForNew) = (plan.hasMoreNew, plan.examShortfall, plan.answersForNew)
    self.total = total
    let exams = planner.decks.compactMap(\.settings.examDate)
    exam = exams.filter { $0 >= planner.today }.min() ?? exams.max()
    let startsMore = plan.hasMoreNew && planner.decks.contains { $0.settings.newPerDay > 0 || $0.early != nil }
    nextDay =
      try startsMore || plan.holdsSiblings || plan.leftOver > 0 || !planner.answered.buried.isEmpty
      ? planner.today + 1 : nextDueDay()
  }

  package var hasCards: Bool { due + new > 0 }

  /// Returns how long the work that is left takes, such as "about 6 min", or nil if nothing is left.
  package func time(less answered: Int = 0) -> String? {
    pace.time(for: Double(due + waiting) * Pace.answersForReview + answersForNew - Double(answered))
  }

  /// The workload in words, such as "12 due, 20 new, about 6 min".
  package var summary: String {
    [due > 0 ? "\(due) due" : nil, new > 0 ? "\(new) new" : nil, time()].compactMap { $0 }.joined(separator: ", ")
  }
}

extension Day {
  /// Returns a text such as "exam in 12 days", for an exam on this day.
  package func countdown(from today: Day) -> String { (self < today ? "exam date " : "exam ") + wait(from: today) }

  /// Returns how far off this day is, such as "in 12 days".
  package func wait(from today: Day) -> String {
    switch self - today {
    case ..<0: "passed"
    case 0: "today"
    case 1: "tomorrow"
    case let days: "in \(days) days"
    }
  }
}
