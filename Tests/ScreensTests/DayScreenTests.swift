import Canvas
import Content
import Gestures
import Learning
import Library
import LibrarySupport
import Screens
import TestSupport
import Testing
import UnicodeText

@Suite struct DayScreenTests {
  @Test func aBeginnerWhoOnlyPressesEnterAndGradesReachesTheEndOfTheCourse() throws {
    let stage = try Stage(welcomes: true)
    stage.press(.down, .enter)
    var (random, day, order) = (SeededRandom(seed: 1), 0, [String]())
    func newCards() throws -> Int {
      try stage.library.allCards(
        in: FlashDeck(
          ["Hiragana", "Katakana", "Japanese phrases", "Japanese words", "First kanji"], query: Search("is:new"))
      ).count
    }
    while try newCards() > 0 {
      try #require(day < 90, "\(stage.text)")
      try stage.launch(on: day)
      while !stage.shows("or tomorrow") {
        let isAsking = stage.shows("← remembered")
        stage.press(isAsking ? .character(random.fraction() < 0.1 ? "1" : "4") : .enter)
        try #require(stage.time < 50_000, "\(stage.text)")
      }
      order = try (order + stage.library.decks(at: stage.now).filter(\.isInUse).map(\.name)).uniqued()
      day += 1
    }
    #expect(order == ["Hiragana", "Katakana", "Japanese phrases", "Japanese words", "First kanji"])
  }

  @Test func theDayEndsOnOnePage() throws {
    let stage = try Stage(numberedDeck(2), config: "round_size = 1\n")
    stage.press(.left)
    _ = try stage.library.editor.add([[Field(.question, "other"), Field(.answer, "deck")]], to: "B", at: stage.now)
    try stage.launch(on: 0)
    stage.press(.left)
    #expect(stage.shows("other"))
    stage.press(.character("2"))
    #expect(
      stage.text.dropLast() == [
        "Learn Challenge Decks Stats Settings Today", "Well done!", "Remembered 1/1", "Nothing is left for today.",
        "Today: 3 answers.", "For tomorrow: 1 due, about 1 min.", "Last answer: deck", "Cram", "Another deck",
      ])
  }

  @Test func aStepIsWaitedForOnThePageAndThenComesByItself() throws {
    let stage = try Stage(numberedDeck(1), config: "steps = 1m 10m\n")
    stage.press(.space)
    #expect(stage.text[7] == "6d 10m 6m 1m")
    stage.press(.left)
    #expect(stage.shows("One card comes back in 10 min.") && stage.shows("Ask it now"))
    stage.now.milliseconds += 600_000
    stage.wait(600)
    #expect(stage.shows("q1") && !stage.shows("comes back"))
  }

  @Test func aCardIsBuriedAndItsDetailsKeepItsAnswer() throws {
    let stage = try Stage()
    stage.press(.character("I"))
    #expect(stage.shows("d.txt") && !stage.shows("a1"))
    stage.press(.escape, .character("b"))
    #expect(try stage.shows("q2") && stage.shows("tomorrow") && stage.grades == [])
    stage.press(.character("u"))
    #expect(stage.shows("q1"))
  }

  @Test func theEveOfABreakLooksPastIt() throws {
    let stage = try Stage(numberedDeck(3), config: "new_per_day = 1\ndays_off = 2025-01-02..2025-01-04\n")
    stage.press(.left)
    #expect(stage.shows("You are off tomorrow. For Sunday 5 January: "))
    try stage.launch(on: 1)
    #expect(stage.shows("This is a day off"))
  }

  @Test func spaceCanGrade() throws {
    let stage = try Stage(config: "space = good\n")
    stage.press(.space)
    #expect(try stage.shows("a1") && stage.grades == [])
    stage.press(.space)
    #expect(try stage.shows("q2") && !stage.shows("a2") && stage.grades == [3])
  }

  @Test(arguments: [2, 4]) func jAndKMoveInLists(tab: Int) throws {
    let stage = try Stage()
    for _ in 0..<tab { stage.press(.tab) }
    func screens(_ keys: Key...) -> [Grid] {
      keys.map {
        stage.press($0)
        return stage.app.grid
      }
    }
    let byArrows = screens(.down, .down, .up, .up)
    #expect(
      byArrows[0] != byArrows[1]
        && screens(.character("j"), .character("j"), .character("k"), .character("k")) == byArrows)
  }

  @Test func aNewDeckOffersToAddACard() throws {
    let stage = try Stage()
    stage.press(.tab, .tab, .character("n"))
    stage.type("Birds")
    stage.press(.enter)
    if !stage.shows("first card") { stage.press(.enter) }
    #expect(stage.shows("Birds is waiting for its first card.") && stage.shows("Add a card"))
  }
}

@Suite struct ChoiceTests {
  static let bank = "question,A,B,C,answer\nWhich is a bird?,fox,owl,bee,B\nWhich is an insect?,fox,owl,bee,C\n"

  @Test func theChoicesAreOnTheFront() throws {
    #expect(
      try Array(Stage(Self.bank).text[1..<9]) == [
        "Pick an answer, by a click or its letter", "Enter accepts the grade, or swipe", "New", "Which is a bird?",
        "A fox",
        "B owl", "C bee", "Remembered 0/2",
      ])
  }

  @Test func aChoiceThatItsListCutsShortCanBeReadOnTheCard() throws {
    let long = (1...40).map { "w\($0)" }.joined(separator: " ")
    let stage = try Stage("question,A,B,answer\nWhich?,\(long),no,B\nAnd?,yes,no,A\n", size: (40, 12))
    for _ in 0..<10 where !stage.shows("w40") { stage.press(.down) }
    #expect(stage.shows("w40"))
  }

  @Test(arguments: [("b", "Correct", 3), ("A", "Not quite", 1)]) func aLetterPicksAndEnterAccepts(
    key: String, verdict: String, grade: Int
  ) throws {
    let stage = try Stage(Self.bank)
    stage.press(.character(Character(key)))
    #expect(try stage.shows(verdict) && stage.shows("✓ B") && stage.grades == [])
    stage.press(.enter)
    #expect(try stage.grades == [grade] && stage.shows("insect") && !stage.shows("✓"))
  }

  @Test func aClickOrTheArrowsPickAndASwipeStillGrades() throws {
    let stage = try Stage(Self.bank, size: (40, 12))
    try stage.click("bee")
    #expect(stage.shows("Not quite"))
    stage.press(.left, .down, .down, .down, .enter)
    #expect(stage.shows("Correct"))
    stage.press(.right)
    #expect(try stage.grades == [3, 1])
  }

  @Test func undoTakesBackAPickAndNotTheCardBefore() throws {
    let stage = try Stage(Self.bank)
    stage.press(.left, .character("a"), .character("u"))
    #expect(try stage.grades == [3] && stage.shows("insect") && !stage.shows("✓"))
    stage.press(.character("c"))
    #expect(stage.shows("Correct"))
  }

  @Test(arguments: [("aabc", "Correct"), ("ab", "Not quite")]) func severalPicksAreJudgedTogether(
    keys: String, verdict: String
  ) throws {
    let items =
      ["Birds? (choose two)\n- [ ] fox\n- [x] owl\n- [x] hen"]
      + (1...3).map { "Is \($0) odd? Say.\n- [x] a\($0)\n- [ ] b" }
    let stage = try Stage(items.map { "### \($0)\n\n" }.joined())
    stage.type(String(keys.dropLast()))
    #expect(!stage.shows("✓") && !stage.shows("✗") && stage.shows("●"))
    stage.type(String(keys.suffix(1)))
    #expect(stage.shows(verdict))
  }

  @Test func challengeAsksACardsOwnChoices() throws {
    let stage = try Stage(Self.bank)
    stage.press(.tab)
    stage.press(.character(stage.shows("bird") ? "b" : "c"))
    #expect(stage.shows("Correct") && stage.shows("A  fox"))
  }
}
