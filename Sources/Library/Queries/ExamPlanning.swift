import History
import Index
import Learning

/// Works out what each exam asks of today, from where its cards stood this morning.
final class ExamPlanning {
  /// What an exam's plan asks of one day, which stays the same all day.
  struct ExamDay {
    /// The cards that the exam covers.
    var selection: Selection
    /// Each part's share of the new cards. Empty once the exam has none left.
    var newCards: [DeckPart: Int] = [:]
    var early: [DeckPart: [DayPlan.Card]] = [:]
  }

  private let catalog: ReadOnlyCatalog
  private let settings: SettingsStore
  private let selector: CardSelector
  private let history: HistoryStore
  private var known: (version: [Int], days: [String: ExamDay]) = ([], [:])

  init(catalog: ReadOnlyCatalog, settings: SettingsStore, selector: CardSelector, history: HistoryStore) {
    (self.catalog, self.settings, self.selector, self.history) = (catalog, settings, selector, history)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Returns today's plan for the exam that covers a member. Nil if it has no exam ahead.
  func day(for member: Selection.Member, after answers: TodaysAnswers, in index: DeckIndex) throws -> ExamDay? {
    guard let exam = member.settings.examDate, exam > answers.day else { return nil }
    let (deck, version) = (owner(of: member.part), [snapshot.generation, answers.day.number])
    if known.version != version { known = (version, [:]) }
    let day = try known.days[deck] ?? plan(deck, exam: exam, after: answers, in: index)
    known.days[deck] = day
    return day
  }

  /// Returns the forecast for a deck's exam, made for the deck that sets the date. A deck without a date gets that of
  /// the next exam among its subdecks.
  func forecast(for deck: String, on today: Day, in index: DeckIndex, caps: (String) throws -> [ExamForecast.Cap])
    throws
    -> ExamForecast?
  {
    let dated = snapshot.parts(named: deck).compactMap { entry in
      settings.inForce(for: entry.part.name, from: entry.source).examDate.map {
        (owner: owner(of: entry.part), exam: $0)
      }
    }
    let own = settings.inForce(for: deck).examDate
    let ahead = dated.filter { $0.exam >= today }.min { $0.exam < $1.exam }
    guard let (owner, exam) = dated.first(where: { $0.exam == own }) ?? ahead ?? dated.first else { return nil }
    let selection = try selection(of: owner, in: index)
    let cards = try cardsThisMorning(in: selection, on: today).map(\.schedule)
    var forecast = ExamForecast(planner(of: owner, exam: exam), cards: cards, from: today, caps: try caps(owner))
    var recalled = 0.0
    try selection.forEachSchedule { _, part, _, schedule in
      recalled += schedule.recall(on: max(today, exam), using: selector.memoryModel(for: part.name)) ?? 0
    }
    (forecast.deck, forecast.recallIfStopped) = (owner, min(1, recalled / Double(max(1, cards.count))))
    forecast.setAside = try selection.setAsideCount()
    return forecast
  }

  private func owner(of part: DeckPart) -> String { settings.holders(of: .examDate, for: part)[0] }

  private func planner(of deck: String, exam: Day) -> ExamPlanner {
    ExamPlanner(exam: exam, settings: settings.inForce(for: deck), model: selector.memoryModel(for: deck))
  }

  /// Returns the cards that a deck's exam covers: not those of subdecks with a date of their own, nor those that
  /// `exam_query` leaves out.
  private func selection(of deck: String, in index: DeckIndex) throws -> Selection {
    let parts = snapshot.parts(named: deck).filter { !snapshot.isRemoved($0) && owner(of: $0.part) == deck }
    return try selector.selection(of: parts, in: index).narrowed(
      by: \.settings.examQuery, setting: selector.querySetting)
  }

  /// Plans one day for an exam. The new cards are shared among the parts in proportion to their unseen cards.
  private func plan(_ deck: String, exam: Day, after answers: TodaysAnswers, in index: DeckIndex) throws -> ExamDay {
    var day = ExamDay(selection: try selection(of: deck, in: index))
    let (planner, today, members) = (planner(of: deck, exam: exam), answers.day, day.selection.members)
    let unseen = try members.map { try day.selection.newThisMorning(in: $0, after: answers) }
    let total = unseen.reduce(0, +)
    let (wanted, ends) = (
      planner.newCards(of: total, on: today), unseen.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1) }
    )
    func given(upTo count: Int) -> Int { (wanted * count + total - 1) / total }
    for (place, member) in members.enumerated() where total > 0 {
      day.newCards[member.part] = given(upTo: ends[place + 1]) - given(upTo: ends[place])
    }
    guard exam - today <= ExamPlanner.closingDays else { return day }
    let cards = try cardsThisMorning(in: day.selection, on: today)
    for place in planner.earlyReviews(among: cards.map(\.schedule), on: today) {
      var card = cards[place].card
      card.due = today
      day.early[cards[place].part, default: []].append(card)
    }
    return day
  }

  private func cardsThisMorning(in selection: Selection, on today: Day) throws -> [(
    part: DeckPart, card: DayPlan.Card, schedule: Schedule
  )] {
    var cards: [(part: DeckPart, card: DayPlan.Card, schedule: Schedule)] = []
    var answered: [(place: Int, id: CardID)] = []
    try selection.forEachSchedule { id, part, card, schedule in
      if schedule.lastDay == today { answered.append((cards.count, id)) }
      cards.append((part, card, schedule))
    }
    for (place, id) in answered {
      let earlier = try history.linked(to: id).events.filter { $0.answer?.day != today }
      cards[place].schedule = CardHistory(earlier).schedule(using: selector.memoryModel(for: cards[place].part.name))
    }
    return cards
  }
}
