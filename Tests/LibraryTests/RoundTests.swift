import Learning
import Library
import LibrarySupport
import TestSupport
import Testing

@Suite struct RoundTests {
  @Test func leftScoresAndRightLeavesTheCardDue() throws {
    let learner = try Learner(numberedDeck(3))
    try learner.answer("314")
    #expect(learner.store.score == 2)
    #expect(learner.store.round.size == 3)
    #expect(learner.store.round.isFinished)
    #expect(try learner.cards.prefix(2).map(\.schedule.due?.description) == ["2025-01-03", "2025-01-01"])
    try learner.perform(.nextRound)
    #expect(try learner.dealt == ["q2"])
  }

  @Test func undoReturnsTheCardTheScoreAndTheAllowance() throws {
    let learner = try Learner(numberedDeck(2))
    try learner.library.settings.set(.newPerDay, to: "1", for: nil)
    try learner.perform(.nextRound, .grade(.good), .nextRound)
    #expect(learner.top == nil)
    try learner.perform(.undo)
    #expect(learner.top == "q1")
    #expect(learner.store.score == 0)
    try learner.library.refresher.catchUp()
    #expect(try learner.library.study.workload(of: learner.store.deck, extraNew: 0, at: learner.now).new == 1)
    #expect(try learner.library.reviews() == [])
    try learner.perform(.grade(.good), .moreNewCards)
    #expect(learner.top == "q2")
  }

  @Test func laterAndSetAsideDoNotShrinkTheRound() throws {
    let learner = try Learner(numberedDeck(3))
    try learner.perform(.later, .setAside)
    #expect(try learner.dealt == ["q3", "q1"])
    #expect(learner.store.round.size == 3)
    #expect(try learner.cards.map(\.isActive) == [true, false, true])
    try learner.perform(.undo, .undo)
    #expect(try learner.dealt == ["q1", "q2", "q3"])
  }

  @Test func oneCardOfANoteADayAndANewDayWithoutARestart() throws {
    let learner = try Learner("C: [Oslo] is in [Norway]", as: "d.md")
    #expect(try learner.dealt == ["[...] is in Norway"])
    #expect(try learner.library.decks(at: learner.now)[0].workload.new == 1)
    try learner.perform(.grade(.good), .nextRound)
    try learner.store.followClock(with: Moment(milliseconds: Moment.noon().milliseconds + 15 * 3_600_000))
    #expect(learner.top == nil)
    try learner.store.followClock(with: .noon(1))
    #expect(try learner.dealt == ["Oslo is in [...]"])
  }

  @Test func answerFirstHasAScheduleOfItsOwn() throws {
    let learner = try Learner(numberedDeck(3))
    try learner.perform(.grade(.good), .turn)
    #expect(try learner.dealt == ["a2", "a3"])
    #expect(learner.store.score == 1)
    try learner.answer("3")
    #expect(try learner.library.reviews().map(\.card.isReversed) == [false, true])
    #expect(try learner.reviewCounts == [1, 0, 0])
    try learner.perform(.undo, .undo)
    #expect(learner.top == "q1")
    #expect(!learner.library.settings.inForce(for: "d").isAnswerFirst)
  }

  @Test func cramRepeatsMissesAndLeavesTheScheduleAlone() throws {
    let learner = try Learner(numberedDeck(3))
    try learner.perform(.cram, .grade(.good), .grade(.again))
    #expect(try learner.dealt == ["q3", "q2"])
    #expect(try learner.cards.allSatisfy(\.schedule.isNew))
    #expect(try learner.library.reviews() == [])
    try learner.perform(.cram)
    #expect(try learner.dealt == ["q2", "q3", "q1"])
  }

  @Test func aClockThatJumpsBackDoesNoHarm() throws {
    let learner = try Learner(numberedDeck(1))
    try learner.perform(.grade(.again), .nextRound)
    learner.now = .noon(-30)
    try learner.answer("3")
    #expect(try learner.library.reviews().map(\.grade) == [.again, .good])
    #expect(try abs(#require(learner.cards[0].schedule.memory).stability - 0.2467) < 0.001)
  }

  @Test func resetStartsAfreshAndKeepsTheCount() throws {
    let learner = try Learner(numberedDeck(2))
    try learner.perform(.grade(.good), .setAside)
    try learner.library.deckEditor.reset(deck: "d", at: learner.now)
    #expect(try learner.cards.allSatisfy { $0.schedule.isNew && $0.schedule.memory == nil && $0.isActive })
    #expect(try learner.reviewCounts == [1, 0])
  }

  @Test func statistics() throws {
    let learner = try Learner(numberedDeck(2))
    for (day, keys) in [(0, "33"), (2, "31"), (3, "3")] {
      learner.now = .noon(day)
      try learner.perform(.nextRound)
      try learner.answer(keys)
    }
    let statistics = try learner.library.statistics(at: .noon(4))
    #expect(statistics.streak == 2)
    #expect(statistics.total.reviews == 5)
    #expect(statistics.total.retention == 2.0 / 3)
    #expect(try learner.library.overview(at: learner.now).forecast.reduce(0, +) == 2)
  }
}
