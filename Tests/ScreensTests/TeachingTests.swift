import Gestures
import Keymap
import Learning
import LibrarySupport
import TestSupport
import Testing
import UnicodeText

@testable import Screens

@Suite struct TeachingTests {
  private func top(_ stage: Stage) -> String? { stage.text.first { $0.begins("q") && $0.count <= 3 } }

  @Test func aLessonShowsFiveOpenAndRecordsNothingAndThenAsksUntilEachIsRemembered() throws {
    let stage = try Stage(numberedDeck(7), config: "lessons = on")
    for number in 1...5 {
      #expect(stage.text.contains("Lesson"))
      #expect(stage.text.contains("a\(number)"))
      stage.press([.left, .right, .enter][number % 3])
    }
    #expect(try stage.grades == [])
    #expect(!stage.shows("Lesson"))
    let missed = try #require(top(stage))
    #expect(!stage.text.contains("a" + missed.dropFirst()))
    stage.press(.right)
    var asked: [String] = []
    while !stage.text.contains("Lesson"), asked.count < 9 {
      asked.append(try #require(top(stage)))
      stage.press(.left)
    }
    #expect(asked.sorted() == ["q1", "q2", "q3", "q4", "q5"])
    #expect(asked.first != missed)
    #expect(top(stage) == "q6")
  }

  @Test func threeNewMissesBringAnOfferOfLessons() throws {
    let stage = try Stage(numberedDeck(9))
    stage.press(.right, .right)
    #expect(!stage.shows("for lessons"))
    stage.press(.right)
    #expect(stage.shows("New to these? Press L for lessons that show each card first."))
    stage.press("L")
    #expect(stage.text.contains("Lesson"))
    #expect(top(stage) == "q1")
    #expect(stage.library.settings.inForce(for: "d").givesLessons)
  }

  @Test func aRoundLeadsToALessonOnItsMissesOrToAChallenge() throws {
    let stage = try Stage(numberedDeck(30), config: "new_per_day = 4")
    stage.press(.left, .right, .left, .left, "C")
    #expect(stage.shows("Question 1/4"))
    stage.press(.backTab)
    try stage.click("Lesson on the misses")
    #expect(top(stage) == "q2")
    #expect(stage.text.contains("a2"))
  }

  @Test func aChallengeAsksNothingThatNoLessonHasShown() throws {
    let stage = try Stage(numberedDeck(9), config: "lessons = on")
    stage.press(.tab)
    #expect(stage.shows("With lessons on, only cards that you have met are asked."))
  }

  @Test func aChallengeOffersNoAnswerThatNoLessonHasShown() throws {
    let stage = try Stage(numberedDeck(40), config: "lessons = on\nround_size = 5")
    stage.press(.left, .left, .left, .left, .left, .left, .left, .left, .left, .left, .tab)
    let offered = stage.text.flatMap(\.words).compactMap { $0.after("a").flatMap { Int($0) } }
    #expect(offered.count == 4)
    #expect(offered.allSatisfy { $0 <= 5 })
  }

  @Test func aMissedCardShowsItsHintWithItsAnswer() throws {
    let stage = try Stage("question\tanswer\thint\nq\ta\ta mnemonic\n")
    stage.press(" ")
    #expect(!stage.shows("a mnemonic"))
    stage.press(.right, .enter, " ")
    #expect(stage.shows("a mnemonic"))
  }

  @Test(arguments: [("elephant", "✓ Correct", 3), ("elephnat", "≈ Almost", 2), ("quiet", "✗ Not quite", 1)])
  func aTypedAnswerProposesItsGrade(typed: String, verdict: String, grade: Int) throws {
    let stage = try Stage("question\tanswer\nzou\telephant\nneko\tcat\n", config: "ask = typed")
    stage.type(typed)
    stage.press(.enter)
    #expect(stage.shows(verdict))
    #expect(try stage.grades == [])
    stage.press(.enter)
    #expect(try stage.grades == [grade])
    #expect(stage.shows("Type the answer"))
  }

  @Test func aChallengeCanAskThePronunciation() throws {
    let config = "challenge_asks = pronunciation\nchallenge_mode = typed"
    let stage = try Stage("question\treading\tanswer\n本\tほん\tbook\n", config: config)
    stage.press(.tab)
    #expect(!stage.shows("ほん"))
    stage.type("hoxn")
    stage.press(.enter)
    #expect(stage.shows("✓ Correct"))
  }

  @Test func anotherMeaningOfTheSameWordGetsOneVerdict() throws {
    let stage = try Stage("question\tanswer\n辛い\tspicy\n辛い\tpainful\n", config: "challenge_mode = typed")
    stage.press(.tab)
    var screens: [String] = []
    for _ in 0..<2 {
      stage.type("spicy")
      stage.press(.enter)
      screens += stage.text
      stage.press(.enter)
    }
    #expect(screens.count { $0 == "✓ Correct" } == 2)
    #expect(screens.contains("It also means: painful"))
    #expect(!screens.contains("The answer is: painful"))
  }

  @Test func aLeechIsShownWithItsLookalike() throws {
    let stage = try Stage("question\tanswer\nぬ\tnu\nき\tki\nめ\tme\n", config: "leech_misses = 2\nnew_per_day = 1")
    stage.press(.right)
    stage.now = .noon(1)
    stage.wait()
    stage.press(.right)
    #expect(stage.shows("This card is a leech"))
    #expect(stage.shows("め  →  me"))
    try stage.click("set it aside")
    #expect(try stage.library.allCards(in: FlashDeck(["d"])).map(\.isActive) == [false, true, true])
  }

  @Test func turningSaysWhatIsDueTheOtherWay() throws {
    let stage = try Stage(numberedDeck(5))
    stage.press(.right, .right, .right, "r")
    #expect(stage.shows("3 cards are still due question first."))
  }

  @Test func bothDirectionsComeOnDifferentDays() throws {
    let stage = try Stage(numberedDeck(1), config: "direction = both")
    stage.press("4", .enter)
    #expect(stage.shows("Nothing due"))
    stage.now = .noon(1)
    stage.wait()
    #expect(stage.text.contains("a1"))
  }

  @Test func theRememberedSideAndTheKeysAreTheLearnersOwn() throws {
    let stage = try Stage(config: "remembered_side = right\nkey.undo = z")
    #expect(stage.shows("Swipe right if you remembered"))
    #expect(stage.shows("z undo"))
    stage.press(.right)
    stage.drag((40, 11), (20, 11))
    #expect(try stage.grades == [3, 1])
    stage.press("u")
    #expect(try stage.grades == [3, 1])
    stage.press("z")
    #expect(try stage.grades == [3])
  }

  @Test func aClashIsNamedAndTheUsualKeysHaveNone() {
    #expect(KeyTable(["undo": "u"]).clash == nil)
    #expect(KeyTable(["undo": "p"]).clash?.actions == [.undo, .pronounce])
  }

  @Test func anExamBringsInEveryCardAndIsCountedDownTo() throws {
    let stage = try Stage(numberedDeck(300))
    stage.press(.tab, .tab, .down, "X")
    stage.type("12")
    stage.press(.enter)
    #expect(stage.shows("Exam in 12 days"))
    let plan = try #require(try stage.library.study.forecast(for: "d", on: Moment.noon().day(rolloverHour: 4)))
    #expect(plan.days.map(\.new).reduce(0, +) == 300)
    #expect(try stage.library.decks(at: .noon()).first?.workload.new == plan.days[0].new)
    stage.press(.enter)
    #expect(stage.shows("exam in 12 days"))
  }

  @Test func aBacklogHoldsNewCardsBackAndSaysForHowLong() throws {
    let stage = try Stage(numberedDeck(140), config: "round_size = 110\nnew_per_day = 110\nmotion = reduced")
    for _ in 0..<110 { stage.app.handle(.key(.left)) }
    stage.now = .noon(40)
    stage.wait()
    #expect(stage.shows("A backlog of 110: about 2 days to clear at 100 a day. New cards wait."))
    #expect(try stage.library.decks(at: .noon(40)).first?.workload.new == 0)
  }
}
