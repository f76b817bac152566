import Learning
import Library
import LibrarySupport
import Platform
import TestSupport
import Testing
import UnicodeText

extension Learner {
  /// Makes a deck whose cards are `a1`, `a2` and so on, for a deck called `A`.
  func make(_ deck: String, cards count: Int, tag: (Int) -> String = { _ in "" }) throws {
    let stem = DeckName.levels(of: deck).last!.lowercased()
    let notes = (1...count).map {
      [Field(.question, "\(stem)\($0)"), Field(.answer, "\(stem) \($0)"), Field(.tags, tag($0))]
    }
    _ = try library.editor.add(notes, to: deck, at: now)
  }

  func set(_ setting: Setting, _ value: String?, for deck: String? = nil) throws {
    try library.settings.set(setting, to: value, for: deck)
  }

  func openDay() throws { try store.open(ScriptedStudy(library).day(at: now), at: now) }

  /// The questions that `kuchi next` lists.
  func next(_ decks: String...) throws -> [String] {
    let study = ScriptedStudy(library)
    var deck = decks.isEmpty ? try study.day(at: now) : FlashDeck(decks)
    try Dealer(library.services).refresh(&deck, at: now)
    return try study.next(in: deck, at: now).cards.compactMap {
      try library.cards.card($0, in: deck)?.challenge.question.plain
    }
  }

  /// Remembers every card that is dealt, and returns their questions.
  @discardableResult
  func finish(as grade: Grade = .good) throws -> [String] {
    var asked: [String] = []
    while let top {
      if store.prompt != .lesson { asked.append(top) }
      try perform(.grade(grade))
    }
    return asked
  }

  func wait(minutes: Int) throws {
    now.milliseconds += minutes * 60_000
    try store.followClock(with: now)
  }
}

@Suite struct DayTests {
  let learner: Learner

  init() throws { learner = try Learner(nil) }

  @Test func theLastDeckComesFirstAndRoundsFollowOneAnotherAsNextSays() throws {
    for (deck, count) in [("A", 3), ("B", 5), ("C", 2)] { try learner.make(deck, cards: count) }
    try learner.set(.roundSize, "2")
    _ = try learner.library.deckList.remember(FlashDeck(["B"]))
    try learner.openDay()
    #expect(try learner.finish() == "b1 b2 b3 b4 b5 a1 a2 a3 c1 c2".words)
    learner.now = .noon(2)
    let listed = try learner.next()
    try learner.openDay()
    #expect(try learner.finish() == listed && listed.map(\.first) == Array("bbbbbaaacc"))
  }

  @Test func aRoundEndsWhenOnlyMissesAreLeftAndUndoGoesBackOverTheJoin() throws {
    for deck in ["A", "B"] { try learner.make(deck, cards: 1) }
    try learner.openDay()
    try learner.answer("1")
    #expect(try learner.dealt == ["b1", "a1"] && learner.store.openDeck == FlashDeck(["B"]))
    try learner.perform(.undo)
    #expect(try learner.dealt == ["a1"] && learner.library.reviews().isEmpty)
    try learner.answer("131")
    #expect(learner.top == nil && learner.store.round.missed.count == 1)
  }

  @Test func aDeckComesIntoUseWithItsFirstAnswerAndStaysSoWithoutTheIndex() throws {
    try learner.scratch.write("d.tsv", numberedDeck(2))
    try learner.open("d.tsv")
    for deck in ["Katakana", "World capitals"] {
      try learner.store.open(FlashDeck([deck]), at: learner.now)
      _ = try learner.library.deckList.remember(learner.store.deck)
    }
    try learner.answer("3")
    try learner.make("A", cards: 1)
    _ = try learner.library.deckList.remember(FlashDeck(["A"]))
    Files.remove(learner.library.home.index)
    let later = try Learner(nil, as: "none", in: learner.scratch)
    #expect(try later.next().count == 1 + 19)
    #expect(try later.library.decks(at: later.now).filter(\.isInUse).map(\.name) == ["A", "World capitals"])
  }

  @Test func aCardInTwoDecksBringsNeitherTheOtherIntoUseNorMoreNewCards() throws {
    try learner.store.open(FlashDeck(["Japanese words"]), at: learner.now)
    _ = try learner.library.deckList.remember(learner.store.deck)
    try learner.finish()
    try learner.library.refresher.refreshAll(at: learner.now)
    #expect(try learner.library.allCards(in: FlashDeck(["First kanji"])).contains { !$0.schedule.isNew })
    #expect(try learner.next() == [])
    try learner.make("P::A", cards: 60)
    try learner.make("Q::A", cards: 60)
    try learner.openDay()
    #expect(try learner.finish().count == 40)
  }

  @Test func aScriptsAnswerCountsAgainstTheDeckThatListedIt() throws {
    var count = 0
    let study = ScriptedStudy(learner.library)
    try learner.library.refresher.refreshAll(at: learner.now)
    while let id = try study.next(in: FlashDeck(["First kanji"]), limit: 1, at: learner.now).cards.first, count < 99 {
      #expect(try study.answer(id, .good, at: learner.now).card.deck == "First kanji")
      try learner.library.refresher.catchUp()
      count += 1
    }
    #expect(try count == 20 && learner.next() == [])
  }

  @Test func aRenamedDeckHasNoSecondAllowance() throws {
    try learner.make("A", cards: 60)
    try learner.openDay()
    try learner.finish()
    try Files.move("\(learner.library.home.decks)/A.tsv", to: "\(learner.library.home.decks)/B.tsv")
    #expect(try learner.next("B") == [])
  }

  @Test func stepsCountTowardsTheTime() throws {
    try learner.make("A", cards: 40)
    try learner.set(.steps, "1m 10m 1d")
    #expect(try learner.library.decks(at: learner.now)[0].workload.summary == "20 new, about 7 min")
    try learner.set(.minutesPerDay, "3")
    #expect(try learner.next().count == 8)
  }

  @Test func whereTimeIsShortAnExamComesFirstAndSaysWhatItLacks() throws {
    for deck in ["A", "B"] { try learner.make(deck, cards: 100) }
    try learner.set(.examDate, "2025-01-04", for: "B")
    try learner.set(.minutesPerDay, "2")
    #expect(try learner.next().map(\.first) == Array(repeating: "b", count: 10))
    try learner.openDay()
    try learner.store.count(at: learner.now)
    #expect(learner.store.workload?.examShortfall == 90)
    let warning = try learner.library.study.forecast(for: "B", on: learner.store.today)?.warning(
      on: learner.store.today)
    #expect(try learner.library.study.forecast(for: "B", on: learner.store.today)?.days[0].new == 10)
    #expect(warning?.begins("This plan cannot be met under minutes_per_day") == true)
  }

  @Test func aStepWaitsAndThenComesNextWhateverItsDeck() throws {
    try learner.make("A", cards: 1)
    try learner.make("B", cards: 3)
    try learner.set(.steps, "1m 10m", for: "A")
    try learner.openDay()
    #expect(Grade.allCases.prefix(3).map { learner.store.outcomes[$0]?.seconds } == [60, 330, 600])
    try learner.answer("33")
    #expect(try learner.next() == ["b2", "b3"])
    try learner.wait(minutes: 11)
    #expect(try learner.next() == ["a1", "b2", "b3"])
    try learner.answer("3")
    #expect(try learner.dealt == ["a1", "b3"])
    try learner.perform(.undo)
    #expect(try learner.dealt == ["b2", "b3"] && learner.store.round.size == 3)
    try learner.answer("313")
    #expect(learner.top == nil && learner.store.round.waiting.count == 1)
    try learner.wait(minutes: 2)
    #expect(learner.store.card?.schedule.state == .learning(step: 0))
  }

  @Test func aStepThatReachesIntoTomorrowKeepsItsPlace() throws {
    try learner.make("A", cards: 2)
    try learner.set(.steps, "10m 1d 3d")
    try learner.set(.newPerDay, "1")
    try learner.openDay()
    try learner.answer("3")
    #expect(try learner.next() == [] && learner.store.round.waiting.isEmpty)
    learner.now = .noon(1)
    try learner.openDay()
    #expect(try learner.dealt == ["a1", "a2"])
    #expect(learner.store.card?.schedule.state == .learning(step: 1) && learner.store.outcomes[.good]?.days == 3)
  }

  @Test func aBuriedCardWaitsForTomorrowAndStaysNew() throws {
    try learner.make("A", cards: 3)
    try learner.set(.newPerDay, "2")
    try learner.openDay()
    try learner.perform(.bury)
    #expect(try learner.next() == ["a2", "a3"])
    #expect(try learner.library.allCards(in: FlashDeck(query: Search("is:buried is:new"))).count == 1)
    try learner.perform(.undo)
    #expect(try learner.next() == ["a1", "a2"])
    try learner.perform(.bury)
    learner.now = .noon(1)
    #expect(try learner.next() == ["a1", "a2"])
  }

  @Test func minutesAreForTheWholeDayAtTheLearnersPaceAndDueCardsComeFirst() throws {
    try learner.make("A", cards: 40)
    try learner.make("B", cards: 12)
    try learner.store.open(FlashDeck(["B"]), at: learner.now)
    while learner.top != nil {
      learner.now.milliseconds += 20_000
      try learner.perform(.grade(.good))
    }
    _ = try learner.library.deckList.remember(FlashDeck(["A"]))
    learner.now = .noon(2)
    // A due card takes 23 s with its share of misses, and a new one 30 s.
    for (minutes, due, new) in [(2, 5, 0), (6, 12, 2)] {
      try learner.set(.minutesPerDay, "\(minutes)")
      #expect(try learner.next().map(\.first) == Array(repeating: "a", count: new) + Array(repeating: "b", count: due))
      #expect(try learner.next("A").count == new)
    }
    try learner.openDay()
    let start = learner.now.milliseconds
    while learner.top != nil {
      learner.now.milliseconds += 20_000
      try learner.perform(.grade(.good))
    }
    #expect((320_000...360_000).contains(learner.now.milliseconds - start))
    try learner.set(.minutesPerDay, "1", for: "A")
    try learner.set(.minutesPerDay, nil)
    learner.now = .noon(3)
    #expect(try learner.next("A").count == 2)
  }

  @Test func eachSubdeckHasItsOwnShareOfAnExam() throws {
    try learner.make("P::A", cards: 120)
    try learner.make("P::B", cards: 60)
    try learner.set(.examDate, "2025-01-13", for: "P")
    #expect(try learner.library.decks(at: learner.now).prefix(3).map(\.workload.new) == [30, 20, 10])
    try learner.store.open(FlashDeck(["P::B"]), at: learner.now)
    #expect(try learner.finish().count == 10 && learner.next("P").count == 20)
  }

  @Test func anExamCoversOnlyWhatItsQueryFinds() throws {
    try learner.make("A", cards: 200) { $0 > 140 ? "exam" : "" }
    try learner.set(.examDate, "2025-01-13", for: "A")
    try learner.set(.examQuery, "tag:exam", for: "A")
    #expect(
      try learner.library.study.forecast(for: "A", on: learner.now.day(rolloverHour: 4))?.days.map(\.new).reduce(0, +)
        == 60)
    var begun: [Int] = []
    for day in 0..<12 {
      learner.now = .noon(day)
      try learner.openDay()
      begun = (begun + (try learner.finish()).compactMap { Int($0.dropFirst()) }).uniqued()
    }
    #expect(Array(begun.prefix(61)) == Array(141...200) + [1])
  }

  @Test func aBreakLeavesNoWallAndCancellingItBringsTheReviewsBack() throws {
    try learner.make("A", cards: 300)
    try learner.set(.newPerDay, "300")
    try learner.set(.roundSize, "300")
    try learner.openDay()
    try learner.finish(as: .easy)
    func dueDays() throws -> [Int] { try learner.cards.map { $0.schedule.due! - learner.store.today } }
    let before = try dueDays()
    #expect(Dictionary(grouping: before) { $0 }.values.allSatisfy { (50...70).contains($0.count) })
    try learner.set(.daysOff, "2025-01-06..2025-01-12")
    try learner.library.recorder.rescheduleAroundDaysOff(at: learner.now)
    let after = Dictionary(grouping: try dueDays()) { $0 }
    #expect(after.allSatisfy { !(5...11).contains($0) && $1.count <= 45 })
    let cost = try #require(try learner.library.study.breakCost(on: learner.store.today))
    #expect(cost.earlier + cost.later == 300)
    #expect(cost.sentence.begins("Away Monday 6 January to Sunday 12 January: "))
    try learner.set(.daysOff, nil)
    try learner.library.recorder.rescheduleAroundDaysOff(at: learner.now)
    #expect(try dueDays() == before)
  }

  @Test func theSchedulerFitsWhenThereAreATenthMoreAnswers() throws {
    try learner.make("A", cards: 100)
    try learner.set(.newPerDay, "100")
    for day in [0, 2] {
      learner.now = .noon(day)
      try learner.openDay()
      try learner.finish()
    }
    let (library, fitter) = (learner.library, learner.library.fitter)
    let unfitted = try library.study.calibration(at: learner.now)
    #expect(unfitted.summary(on: learner.store.today) == "not fitted yet; predicted 90.9%, you remembered 100.0%")
    #expect(try fitter.isDue(afterImport: false) && fitter.fit(at: learner.now).fit?.isBetter == true)
    for count in 1...20 {
      #expect(try !fitter.isDue(afterImport: false) && fitter.isDue(afterImport: true) == (count > 1))
      _ = try ScriptedStudy(library).answer(learner.cards[count].id, .good, at: learner.now)
    }
    #expect(try fitter.isDue(afterImport: false))
    // The answers are still judged by what was predicted before them.
    #expect(try library.study.calibration(at: .noon(3)).predicted == unfitted.predicted)
    #expect(
      try learner.cards[50].schedule.memory
        == library.cards.card(learner.cards[50].id, in: FlashDeck())?.schedule.memory)
  }

  @Test func memoriesFollowNewParametersBeforeTheyAreStored() throws {
    try learner.make("A", cards: 1)
    try learner.openDay()
    try learner.finish()
    try learner.library.history.append(
      .parameters([1, 2, 7] + MemoryModel.defaults[3...]), to: CardID(""), at: learner.now)
    #expect(try learner.cards[0].schedule.memory?.stability == 7)
    #expect(try learner.library.allCards(in: FlashDeck(query: Search("prop:s>6"))).count == 1)
  }

  @Test func romajiLeavesTheFrontWhenItIsSetToOrTheKanaAreLearnt() throws {
    func isOnFront() -> Bool { learner.library.settings.inForce(for: "Japanese words").pronouncesOnFront }
    #expect(isOnFront())
    try learner.set(.pronunciation, "back")
    #expect(!isOnFront())
    try learner.set(.pronunciation, nil)
    try learner.set(.newPerDay, "200")
    try learner.set(.roundSize, "200")
    for deck in ["Hiragana", "Katakana"] {
      #expect(isOnFront())
      try learner.store.open(FlashDeck([deck]), at: learner.now)
      try learner.finish()
    }
    #expect(!isOnFront())
  }

  @Test func aCardThatIsRememberedElsewhereLeavesTheRound() throws {
    try learner.make("A", cards: 3)
    try learner.openDay()
    try learner.answer("3")
    _ = try ScriptedStudy(learner.scratch.library()).answer(learner.cards[1].id, .good, at: learner.now)
    try learner.store.reload(at: learner.now)
    #expect(try learner.dealt == ["a3"] && learner.store.round.size == 2)
  }
}
