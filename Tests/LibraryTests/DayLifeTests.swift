import Learning
import Library
import LibrarySupport
import Platform
import TestSupport
import Testing

/// One learner with two machines, who studies through `next` and `answer`, and keeps a record of their own.
private final class Life {
  let scratch = Scratch()
  var machines: [Library] = []
  var random: SeededRandom
  var now = Moment.noon()
  /// The cards answered today, each with its deck and note and whether it was new this morning.
  var today: [CardID: (deck: String, note: Int?, wasNew: Bool)] = [:]
  var buried: Set<CardID> = []
  var answers = 0

  init(seed: Int, settings: [(Setting, String, String?)]) throws {
    random = SeededRandom(seed: UInt64(seed))
    machines = try ["desk", "laptop"].map { try scratch.library($0) }
    try machines[0].settings.set(.syncFolder, to: "\(scratch.path)/shared", for: nil)
    for (deck, count) in [("A::one", 25), ("A::two", 15), ("B", 40)] {
      let notes = (1...count).map { [Field(.question, "\(deck) q\($0)"), Field(.answer, "\(deck) a\($0)")] }
      _ = try machines[0].editor.add(notes, to: deck, at: now)
    }
    _ = try machines[0].editor.add(
      (1...10).map { [Field(.question, "{{c1::x\($0)}} and {{c2::y\($0)}}")] }, to: "C", at: now)
    for (setting, value, deck) in [(.newPerDay, "2", nil), (.roundSize, "4", nil)] + settings {
      try machines[0].settings.set(setting, to: value, for: deck)
    }
    try sync(machines[0])
    try machines[1].settings.set(.syncFolder, to: "\(scratch.path)/shared", for: nil)
  }

  var day: Day { now.day(rolloverHour: 4) }

  func sync(_ library: Library) throws {
    #expect(try library.syncer.sync(with: "\(scratch.path)/shared", at: now).warnings.isEmpty)
    try library.recorder.rescheduleAroundDaysOff(at: now)
  }

  func chance(_ share: Double) -> Bool { random.fraction() < share }

  func queue(on library: Library) throws -> [CardID] {
    let study = ScriptedStudy(library)
    return try study.next(in: study.day(at: now), at: now).cards
  }

  func checkThatAllAgree(on library: Library, queue: [CardID]) throws {
    let deck = try ScriptedStudy(library).day(at: now)
    let workload = try library.study.workload(of: deck, extraNew: 0, at: now)
    let new = try queue.count { try library.cards.card($0, in: deck)?.schedule.isNew == true }
    #expect([workload.new, workload.due] == [new, queue.count - new], "\(day)")
    #expect(try library.study.workload(of: FlashDeck(), extraNew: 0, at: now).due == workload.due, "\(day)")
    let store = LearningStore(library: library.services, random: random)
    try store.open(deck, at: now)
    #expect(
      store.round.queue == Array(queue.prefix(store.round.size)) && store.round.isFinished == queue.isEmpty, "\(day)")
    let row = try #require(try library.decks(at: now).first { $0.name == "B" }).workload
    #expect(try row.new + row.due == ScriptedStudy(library).next(in: FlashDeck(["B"]), at: now).cards.count, "\(day)")
  }

  /// Returns whether it went on until nothing was left.
  func sit(at library: Library, stopping: Double) throws -> Bool {
    try sync(library)
    defer { #expect(throws: Never.self) { try sync(library) } }
    while !chance(stopping) {
      let queue = try queue(on: library)
      if chance(0.15) { try checkThatAllAgree(on: library, queue: queue) }
      guard let id = queue.first else {
        let waiting = try library.study.deal(FlashDeck(), rounds: 1, extraNew: 0, at: now).waiting
        guard let end = waiting.map(\.end).min() else { return true }
        now.milliseconds = end
        continue
      }
      let card = try #require(try library.cards.card(id, in: FlashDeck()))
      #expect(!buried.contains(id.base) && card.schedule.stepEnd <= now.milliseconds, "\(day)")
      #expect(card.schedule.due ?? day <= day, "\(day)")
      guard !chance(0.02) else {
        _ = try library.editor.change([card], by: [.bury], isDryRun: false, at: now)
        buried.insert(id.base)
        continue
      }
      let grade: Grade = chance(0.2) ? .again : [.hard, .good, .good, .good, .easy].randomElement(using: &random)!
      let promised = try Grader(library.services).outcomes(of: card, at: now)[grade]
      #expect(try ScriptedStudy(library).answer(id, grade, at: now).outcome == promised)
      today[id] = today[id] ?? (card.deck, card.note, card.schedule.isNew)
      (answers, now.milliseconds) = (answers + 1, now.milliseconds + 20_000)
    }
    return false
  }

  func checkLimits(on library: Library) {
    for (deck, cards) in Dictionary(grouping: today.values, by: \.deck) {
      #expect(cards.count(where: \.wasNew) <= 2, "\(deck) \(day)")
    }
    #expect(Set(today.values.map(\.note)).count == today.count, "\(day)")
    #expect(today.values.count { $0.deck.hasPrefix("A") } <= library.settings.inForce(for: "A").cardsPerDay ?? .max)
    #expect(today.count * 8 <= library.settings.inForce(for: nil).minutesPerDay.map { $0 * 60 } ?? .max, "\(day)")
  }

  func checkThatNoDueCardIsLeft(on library: Library) throws {
    let isOutOfTime = library.settings.inForce(for: nil).minutesPerDay.map { (answersToday + 3) * 8 > $0 * 60 } == true
    let isAFull = today.values.count { $0.deck.hasPrefix("A") } == library.settings.inForce(for: "A").cardsPerDay
    for card in try library.allCards(in: FlashDeck(), at: now) where card.schedule.due ?? day + 1 <= day {
      let waitsForSibling = today.contains { $0.key != card.id && $0.value.note == card.note }
      #expect(
        buried.contains(card.id) || waitsForSibling || isOutOfTime || (isAFull && card.deck.hasPrefix("A")),
        "\(card.id) \(day)")
    }
  }

  private var answersThisMorning = 0
  private var answersToday: Int { answers - answersThisMorning }

  func live(days: Int) throws {
    var absence = 0
    for number in 0..<days {
      (now, today, buried, answersThisMorning) = (.noon(number), [:], [], answers)
      absence = absence > 0 ? absence - 1 : chance(0.1) ? .random(in: 1...4, using: &random) : 0
      guard absence == 0 else { continue }
      let order = machines.shuffled(using: &random)
      _ = try sit(at: order[0], stopping: 0.15)
      if try sit(at: order[1], stopping: chance(0.2) ? 0.1 : 0) { try checkThatNoDueCardIsLeft(on: order[1]) }
      checkLimits(on: order[1])
      if try order[1].fitter.isDue(afterImport: false) { _ = try order[1].fitter.fit(at: now) }
    }
  }
}

@Suite struct DayLifeTests {
  static let settings: [[(Setting, String, String?)]] = [
    [(.cardsPerDay, "6", "A"), (.direction, "both", "B"), (.newCards, "mixed", "B")],
    [(.steps, "1m 10m", nil), (.relearningSteps, "5m 1d", "A"), (.daysOff, "sun 2025-01-25..2025-01-31", nil)],
    [(.minutesPerDay, "2", nil), (.newOrder, "random", nil)],
  ]

  @Test(arguments: settings.indices) func sixtyDaysOnTwoMachines(seed: Int) throws {
    let life = try Life(seed: seed, settings: Self.settings[seed])
    try life.live(days: 60)
    #expect(life.answers > 400)
    life.now = .noon(60)
    for library in life.machines + life.machines { try life.sync(library) }
    let ends = try life.machines.map { try $0.allCards(in: FlashDeck(), at: life.now) }
    #expect(ends[0].count == 100 && ends[0].map(\.schedule) == ends[1].map(\.schedule))
    #expect(try life.machines.map { try $0.reviews().count } == [life.answers, life.answers])
    let queues = try life.machines.map(life.queue)
    #expect(!queues[0].isEmpty && queues[0] == queues[1])
    #expect(try life.machines[0].study.calibration(at: life.now).lastFit != nil)
  }
}
