import History
import Index
import Learning
import UnicodeText

/// Gives the planner what reaches beyond the decks being studied: the limits that they share, and their exams' plans.
final class Planning {
  private let catalog: ReadOnlyCatalog
  private let settings: SettingsStore
  private let refresher: Refresher
  private let selector: CardSelector
  private let linked: LinkedCards
  private let exams: ExamPlanning
  private var knownTime: (version: [Int], time: TimeToday)?

  /// The figures that limits in minutes are worked out from. Time is counted in answers at the learner's pace.
  private struct TimeToday {
    var pace: Pace
    var spent: (all: Double, inPart: (DeckPart) -> Double)
    /// How many cards are due in all the decks in use.
    var dueCards: Int
  }

  init(
    catalog: ReadOnlyCatalog, settings: SettingsStore, refresher: Refresher, selector: CardSelector,
    linked: LinkedCards, exams: ExamPlanning
  ) {
    (self.catalog, self.settings, self.refresher) = (catalog, settings, refresher)
    (self.selector, self.linked, self.exams) = (selector, linked, exams)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  var pace: Pace {
    get throws { Pace(durations: try refresher.withIndex { try $0.recentDurations(cards: Pace.sample) }) }
  }

  func forecast(for deck: String, on today: Day, in index: DeckIndex) throws -> ExamForecast? {
    try exams.forecast(for: deck, on: today, in: index) { try dailyCaps(of: $0, on: today, in: index) }
  }

  /// Returns the day's planner for a selection, with its limits, exams and linked queue. `asked` is the deck that the
  /// selection was made for.
  func planner(
    for selection: Selection, of asked: FlashDeck, after answers: TodaysAnswers, extraNew: Int, at now: Moment,
    in index: DeckIndex
  ) throws -> DayPlanner {
    var planner = selection.planner(after: answers, isQueued: true)
    (planner.time, planner.extraNew) = (now.milliseconds, extraNew)
    let partsByName = Dictionary(grouping: selection.members.map(\.part), by: \.name)
    var places: [[String]: Int] = [:]
    func draw(on name: [String], in deck: Int, _ make: () throws -> DayPlanner.Allowance) rethrows {
      if places[name] == nil {
        places[name] = planner.allowances.count
        planner.allowances.append(try make())
      }
      planner.decks[deck].allowances += [places[name]].compactMap { $0 }
    }
    for (deck, member) in selection.members.enumerated() {
      planner.decks[deck].family = DeckName.levels(of: member.part.name).first ?? ""
      for owner in settings.holders(of: .cardsPerDay, for: member.part) {
        guard let most = settings.inForce(for: owner).cardsPerDay else { continue }
        draw(on: ["cards", owner], in: deck) {
          DayPlanner.Allowance(cards: most - snapshot.parts(named: owner).reduce(0) { $0 + answers.count(in: $1.part) })
        }
      }
      for (owner, minutes) in timeLimits(of: member) {
        try draw(on: ["minutes", owner ?? ""], in: deck) {
          try timeAllowance(of: owner, minutes: minutes, for: selection, after: answers, in: index)
        }
      }
      let exam = try exams.day(for: member, after: answers, in: index)
      planner.decks[deck].early = exam?.early[member.part, default: []].filter(selection.admits)
      guard let exam, let share = exam.newCards[member.part] else {
        // A deck that is in several files has one limit for them all.
        if let parts = partsByName[member.part.name], parts.count > 1, member.settings.linked == nil {
          draw(on: ["new", member.part.name], in: deck) {
            DayPlanner.Allowance(new: parts.reduce(member.settings.newPerDay) { $0 - answers.begun(in: $1) })
          }
        }
        continue
      }
      planner.decks[deck].isForExam = exam.selection.admits
      planner.decks[deck].newPerDay = share
      planner.decks[deck].begunToday = exam.selection.begunCount(in: member, after: answers)
    }
    planner.queue = try LinkedPlanning(catalog: catalog, settings: settings, linked: linked).queue(
      of: selection, as: asked, for: planner, at: now)
    planner.answered.buried.formUnion(planner.queue.buried)
    return planner
  }

  func workload(
    of selection: Selection, as asked: FlashDeck, after answers: TodaysAnswers, extraNew: Int = 0,
    at now: Moment,
    in index: DeckIndex
  ) throws
    -> Workload
  {
    let planner = try planner(for: selection, of: asked, after: answers, extraNew: extraNew, at: now, in: index)
    let (plan, today) = (try planner.plan(from: selection), planner.today)
    var workload = try Workload(plan, by: planner, total: selection.count) { try selection.firstDueDay(after: today) }
    guard plan.leftOver > 0 || plan.holdsNewForBacklog else { return workload }
    var coming = [Int](repeating: 0, count: 365)
    try selection.countDue(before: today + 366) { day, count in
      if day > today { coming[day - today - 1] += count }
    }
    let perDay = try plan.leftOver > 0 ? cardsADay(under: planner) : DayPlanner.backlog
    workload.backlog = Workload.Backlog(
      cards: workload.due + plan.leftOver, today: plan.leftOver > 0 ? workload.due : perDay, perDay: perDay,
      coming: coming)
    return workload
  }

  /// Returns the caps that a deck's limits in cards and minutes put on a day like today, for an exam's forecast.
  private func dailyCaps(of deck: String, on today: Day, in index: DeckIndex) throws -> [ExamForecast.Cap] {
    let own = settings.inForce(for: deck)
    var caps = own.cardsPerDay.map { [ExamForecast.Cap(cards: $0)] } ?? []
    for (owner, minutes) in own.minutesPerDay == nil ? [] : timeLimits(under: own, owners: [deck]) {
      let others = snapshot.parts.filter { owner == nil && $0.source.isInUse && !DeckName.contains(deck, $0.part.name) }
      let answers = try TodaysAnswers(on: today, in: index)
      let elsewhere = try others.reduce(selector.selection(of: others, in: index).countDue(by: today)) {
        $0 + answers.count(in: $1.part)
      }
      let left = try Double(minutes * 60) / pace.seconds - Double(elsewhere) * Pace.answersForReview
      caps.append(ExamForecast.Cap(answers: left, under: own))
    }
    return caps
  }

  /// How many due cards the limits let through on a day.
  private func cardsADay(under planner: DayPlanner) throws -> Int {
    let seconds = try pace.seconds * Pace.answersForReview
    func cards(in minutes: Int?) -> Int? { minutes.map { Int(Double($0 * 60) / seconds) } }
    let caps = planner.decks.map { deck in
      let limits = [
        deck.settings.cardsPerDay ?? deck.settings.linked?.reviewsPerDay, cards(in: deck.settings.minutesPerDay),
      ]
      return (deck.family, limits.compactMap { $0 }.min() ?? 0)
    }
    let total = Dictionary(caps, uniquingKeysWith: max).values.reduce(0, +)
    let isWithinDay = planner.decks.allSatisfy { timeLimits(under: $0.settings, owners: []).count == 1 }
    return isWithinDay ? min(total, cards(in: settings.inForce(for: nil).minutesPerDay) ?? total) : total
  }

  private func timeLimits(of member: Selection.Member) -> [(owner: String?, minutes: Int)] {
    guard member.settings.minutesPerDay != nil else { return [] }
    return timeLimits(under: member.settings, owners: settings.owners(of: .minutesPerDay, for: member.part))
  }

  /// Returns the limits in minutes that apply, each with the deck that sets it. The global limit has no owner and is
  /// for the whole day; a deck that was given more minutes is exempt from it.
  private func timeLimits(under own: Settings, owners: [String]) -> [(owner: String?, minutes: Int)] {
    let limits: [(owner: String?, minutes: Int)] = owners.compactMap { owner in
      settings.inForce(for: owner).minutesPerDay.map { (owner, $0) }
    }
    guard let day = settings.inForce(for: nil).minutesPerDay, own.minutesPerDay ?? .max <= day else { return limits }
    return limits + [(nil, day)]
  }

  private func timeAllowance(
    of deck: String?, minutes: Int, for selection: Selection, after answers: TodaysAnswers, in index: DeckIndex
  ) throws -> DayPlanner.Allowance {
    func due(in parts: [ListedPart]) throws -> Int {
      try selector.selection(of: parts.filter { !snapshot.isRemoved($0) }, in: index).countDue(by: answers.day)
    }
    let version = try [snapshot.generation, index.revision, answers.day.number]
    let time =
      try knownTime.flatMap { $0.version == version ? $0.time : nil }
      ?? TimeToday(
        pace: pace, spent: answers.timeSpent(at: pace, in: index),
        dueCards: due(in: snapshot.parts.filter(\.source.isInUse)))
    knownTime = (version, time)
    let parts = deck.map(snapshot.parts(named:))
    let spent = parts?.reduce(0) { $0 + time.spent.inPart($1.part) } ?? time.spent.all
    var allowance = DayPlanner.Allowance(answers: Double(minutes * 60) / time.pace.seconds - spent)
    let elsewhere = try (parts.map(due) ?? time.dueCards) - selection.countDue(by: answers.day)
    allowance.reserved = Double(max(0, elsewhere)) * Pace.answersForReview
    return allowance
  }
}
