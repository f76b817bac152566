import DeckFiles
import History
import Index
import Learning
import Platform
import UnicodeText

/// What there is to study, and how studying has gone. `DayPlanner` decides; this only feeds it.
package struct StudyQueries: StudyQuerying {
  private static let cardsForCalibration: Int = 1000
  private static let hardestShown: Int = 16

  private let catalog: ReadOnlyCatalog
  private let history: HistoryStore
  private let settings: SettingsStore
  private let refresher: Refresher
  private let selector: CardSelector
  private let linked: LinkedCards
  private let cards: CardQueries
  private let planning: Planning

  init(
    catalog: ReadOnlyCatalog, history: HistoryStore, settings: SettingsStore, refresher: Refresher,
    selector: CardSelector, linked: LinkedCards, cards: CardQueries, planning: Planning
  ) {
    (self.catalog, self.history, self.settings, self.refresher) = (catalog, history, settings, refresher)
    (self.selector, self.linked, self.cards, self.planning) = (selector, linked, cards, planning)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  package func memoryModel(for deck: String?) -> MemoryModel { selector.memoryModel(for: deck) }

  /// Returns a linked card's outcomes under Anki's rules, or nil for any other card. Days off that are set in kuchi
  /// choose among the days that Anki's fuzz allows.
  package func linkedOutcomes(of card: FlashCard, at now: Moment) throws -> [Grade: Outcome]? {
    guard let (row, collection) = try linked.row(of: card, at: now) else { return nil }
    let chooser = try settings.inForce(for: card.deck).daysOff.map {
      DayChooser(
        today: collection.today, load: try load(after: collection.today), daysOff: $0,
        seed: DayChooser.seed(for: card.id, card.schedule))
    }
    return try collection.outcomes(of: row, choosing: chooser)
  }

  /// Returns the day's agenda. It includes the course's next deck, if that gives lessons, from the day after the deck
  /// before it ran out of new cards.
  package func agenda(at now: Moment) throws -> FlashDeck.Agenda {
    let last = snapshot.config.lastDeck?.names ?? (snapshot.inUse.isEmpty ? [BuiltInDeck.all[0].name] : [])
    var agenda = FlashDeck.Agenda(first: last)
    guard let (next, before) = Course(snapshot).next, settings.inForce(for: next.name).givesLessons else {
      return agenda
    }
    let answers = try refresher.withIndex { try TodaysAnswers(on: settings.today(at: now), in: $0) }
    if snapshot.parts(named: before.name).allSatisfy({ answers.begun(in: $0.part) == 0 }) { agenda.course = next.name }
    return agenda
  }

  package func deal(_ deck: FlashDeck, rounds: Int, extraNew: Int, at now: Moment) throws -> Deal {
    let size = settings.inForce(for: nil).roundSize
    return try selector.query(deck) { selection, index in
      try selection.snapshot {
        let answers = try TodaysAnswers(on: settings.today(at: now), in: index)
        let planner = try planning.planner(
          for: selection, of: deck, after: answers, extraNew: extraNew, at: now, in: index)
        let plan = try planner.plan(from: selection, limit: rounds == 1 ? size : .max)
        let hands = plan.deal(size: size, rounds: rounds)
        var deal = Deal()
        for hand in hands {
          for handle in hand.cards {
            guard let (id, part) = try selection.idAndPart(of: handle), deal.decks[id] == nil else { continue }
            deal.cards.append(id)
            deal.decks[id] = part.name
          }
        }
        deal.turn = hands.first?.turn
        for waiting in plan.waiting {
          if let (id, _) = try selection.idAndPart(of: waiting.card.handle), deal.decks[id] == nil {
            deal.waiting.append(Round.Waiting(id, end: waiting.end))
          }
        }
        return deal
      }
    }
  }

  package func workload(of deck: FlashDeck, extraNew: Int, at now: Moment) throws -> Workload {
    let today = settings.today(at: now)
    var workload = try selector.query(deck) { selection, index in
      var workload = try planning.workload(
        of: selection, as: deck, after: TodaysAnswers(on: today, in: index), extraNew: extraNew, at: now,
        in: index)
      workload.dueOtherWay = try selection.countDueOtherWay(by: today)
      return workload
    }
    workload.pace = try planning.pace
    if workload.total == 0, deck.query?.tags.isEmpty == false { workload.tags = try cards.tags(in: deck).map(\.name) }
    if workload.total == 0, let name = deck.onlyName {
      workload.leftForAnki = try refresher.withIndex(leftOutCounts)[name] ?? 0
    }
    return workload
  }

  package func load(after today: Day) throws -> DayLoad { try refresher.load(after: today) }

  package func breakCost(on today: Day) throws -> BreakCost? {
    guard let away = settings.inForce(for: nil).daysOff?.firstBreak(in: today...today + Scheduler.longestInterval)
    else { return nil }
    let moved = try refresher.withIndex { try $0.schedules(movedFrom: away) }
    let load = try refresher.withIndex {
      try $0.load(after: away.lowerBound + -1, through: away.upperBound + 1)
    }
    return BreakCost(of: away, moved: moved, load: load, model: memoryModel(for: nil))
  }

  package func calibration(at now: Moment) throws -> Calibration {
    func day(of time: Int) -> Day { settings.today(at: Moment(milliseconds: time, utcOffset: now.utcOffset)) }
    var fits: [(day: Day, model: MemoryModel)] = []
    for event in try history.events(of: HistoryStore.noCard) {
      if case .parameters(let parameters) = event.kind { fits.append((day(of: event.time), MemoryModel(parameters))) }
    }
    let lastFit = [fits.last?.day, Fitter.Record(snapshot.config[StateKey.fitted, nil]).map { day(of: $0.time) }]
      .compactMap { $0 }.max()
    var calibration = Calibration(lastFit: lastFit)
    let (first, defaults) = (settings.today(at: now) + (1 - Calibration.days), MemoryModel())
    for trail in try refresher.withIndex({
      try $0.trails(answeredSince: first, limit: Self.cardsForCalibration)
    }) {
      calibration.add(trail, from: first) { day in fits.last { $0.day < day }?.model ?? defaults }
    }
    return calibration
  }

  package func decks(at now: Moment) throws -> [DeckSummary] {
    let (today, pace) = (settings.today(at: now), try planning.pace)
    let summaries = try refresher.withIndex { index in
      var members: [String: [ListedPart]] = [:]
      for entry in snapshot.parts where !snapshot.isRemoved(entry) {
        for name in DeckName.lineage(of: entry.part.name) { members[name, default: []].append(entry) }
      }
      let linked = Set(snapshot.linkedNames)
      for name in linked where members[name] == nil { members[name] = [] }
      let answers = try TodaysAnswers(on: today, in: index)
      let learned = try index.learnedCounts()
      let withCards = Set(snapshot.parts.map(\.source.name))
      let empty = snapshot.listed.filter {
        !withCards.contains($0.name) && members[$0.name] == nil && (linked.isEmpty || !snapshot.isLinked($0))
      }
      let leftOut = try leftOutCounts(in: index)
      return try empty.map(summary(ofEmpty:))
        + members.map { name, parts in
          var summary = DeckSummary(name: name, path: Self.commonPath(of: parts, named: name))
          summary.workload = try planning.workload(
            of: selector.selection(of: parts, named: name, in: index), as: FlashDeck([name]), after: answers, at: now,
            in: index)
          summary.workload.pace = pace
          summary.learned = parts.reduce(0) { $0 + learned($1.part) }
          summary.isInUse = parts.contains(where: \.source.isInUse) || linked.contains(name)
          summary.leftOut = leftOut[name] ?? 0
          // A filtered deck has no parts, and no exam either, whatever the decks that its cards come from have.
          if parts.isEmpty {
            (summary.trouble, summary.workload.exam) = (DeckSummary.sentence(onLeftOut: summary.leftOut), nil)
          }
          return summary
        }
    }
    return summaries.map { (order: Self.order(of: $0.name), summary: $0) }.sorted { $0.order < $1.order }.map(\.summary)
  }

  package func weakestFirst(in deck: FlashDeck, on today: Day) throws -> (cards: [CardID], known: Int) {
    try selector.query(deck) { selection, _ in
      var cards: [(id: CardID, weakness: Double)] = []
      var known = 0
      try selection.forEachSchedule { id, part, _, schedule in
        cards.append((id, schedule.weakness(on: today, using: memoryModel(for: part.name))))
        if schedule.knewAtOnce == true { known += 1 }
      }
      return (cards.sorted { $0.weakness > $1.weakness }.map(\.id), known)
    }
  }

  package func sample(of deck: FlashDeck, count: Int, on today: Day, using random: inout SeededRandom) throws
    -> [FlashCard]
  {
    try selector.query(deck) { selection, index in
      var handles = try selection.activeCards(drawing: count + 1, using: &random) ?? selection.activeCards()
      if handles.count > count {
        // The weakest cards are among those answered today and those due first. The rest are drawn at random.
        let answers = try TodaysAnswers(on: today, in: index)
        let plan = try selection.planner(after: answers).plan(from: selection, limit: count / 4)
        var chosen = Set((plan.missed + plan.due).prefix(count / 3).map(\.handle))
        chosen.formUnion(try selection.cards(answeredOn: today, limit: count / 6))
        chosen.formUnion(try selection.dueCards(after: today, limit: count / 6))
        for handle in handles.shuffled(using: &random) where chosen.count < count { chosen.insert(handle) }
        handles = selection.inFileOrder(chosen)
      }
      var seen: Set<CardID> = []
      return try selection.cards(handles).filter { seen.insert($0.id).inserted }
    }
  }

  package func statistics(of deck: FlashDeck, on today: Day) throws -> Statistics {
    try selector.query(deck) { selection, index in
      var statistics = Statistics(today: today)
      try deck.names.isEmpty ? index.addMarks(to: &statistics) : selection.addMarks(to: &statistics)
      return statistics
    }
  }

  package func overview(of deck: FlashDeck, at now: Moment) throws -> DeckOverview {
    let today = settings.today(at: now)
    return try selector.query(deck) { selection, index in
      var (overview, dueByToday) = (DeckOverview(), 0)
      try selection.countDue(before: today + DeckOverview.forecastDays) { day, count in
        if day > today { overview.forecast[day - today] += count } else { dueByToday += count }
      }
      // A card that is held back because a sibling is dealt today counts for tomorrow, as it does in a round.
      let work = try planning.workload(
        of: selection, as: deck, after: TodaysAnswers(on: today, in: index), at: now, in: index
      )
      let dealt = work.due + work.waiting
      overview.forecast[0] = dealt
      overview.forecast[1] += dueByToday - dealt
      (overview.maturity, overview.hardest) = try selection.maturity(hardest: Self.hardestShown)
      return overview
    }
  }

  package func futureAnswer(at now: Moment) throws -> Moment? {
    guard let time = try refresher.withIndex({ try $0.lastActionTime }) else { return nil }
    return time > now.milliseconds + Event.clockTolerance ? Moment(milliseconds: time, utcOffset: now.utcOffset) : nil
  }

  package func forecast(for deck: String, on today: Day) throws -> ExamForecast? {
    try refresher.withIndex { try planning.forecast(for: deck, on: today, in: $0) }
  }

  package func hasAnswered(atLeast count: Int) throws -> Bool {
    try refresher.withIndex { try $0.hasAnswered(atLeast: count) }
  }

  /// Returns how many stored cards cannot be asked here, by deck. A deck's count includes its subdecks.
  private func leftOutCounts(in index: DeckIndex) throws -> [String: Int] {
    var counts: [String: Int] = [:]
    for card in try snapshot.listed.filter({ $0.kind == .ankiImport }).flatMap({ try index.leftOut(of: $0.key) }) {
      for name in DeckName.lineage(of: card.deck) { counts[name, default: 0] += 1 }
    }
    return counts
  }

  private func summary(ofEmpty source: DeckSource) -> DeckSummary {
    var summary = DeckSummary(name: source.name, path: source.path)
    summary.isMissing = source.kind == .missing
    summary.trouble = refresher.report(on: source)?.failures.first?.description
    if summary.trouble == nil, let count = try? refresher.withIndex({ try $0.leftOut(of: source.key).count }),
      count > 0
    {
      summary.leftOut = count
      summary.trouble = "\(counted(count, "card")) left for Anki, and no other; see `kuchi check`."
    }
    return summary
  }

  /// Returns a deck's sort key. Parents come before their children, and the built-in decks last, in their own order.
  private static func order(of name: String) -> (Int, String) {
    let builtIn = BuiltInDeck.all.firstIndex { DeckName.contains($0.name, name) }
    let levels = DeckName.levels(of: name).map { DeckFolder.naturalKey($0) + $0 }
    return (builtIn ?? -1, levels.joined(separator: "\0"))
  }

  /// The file or folder that holds all of a deck, if one does.
  private static func commonPath(of parts: [ListedPart], named name: String) -> String? {
    guard let first = parts.first, let top = first.source.path else { return nil }
    guard parts.allSatisfy({ $0.source.name == first.source.name }) else { return nil }
    if name == first.source.name { return top }
    let folder = ([top] + DeckName.levels(of: name).dropFirst()).joined(separator: "/")
    if DeckName.contains(first.source.name, name),
      parts.contains(where: { Path.relative($0.part.path, to: folder) != nil })
    {
      return folder
    }
    return parts.allSatisfy { $0.part.path == first.part.path && !$0.part.isStored } ? first.part.path : top
  }
}
