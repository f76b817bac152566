import Content
import Gestures
import Learning
import LibrarySupport
import Screens
import TestSupport
import Testing
import UnicodeText

@Suite struct ChallengeTests {
  func asked(_ stage: Stage) -> String { stage.text.first { $0.begins("q") }?.after("q") ?? "" }

  @Test func aChoiceQuizByMouse() throws {
    let stage = try Stage(config: "name = Aiko")
    try stage.click("Challenge")
    for isRight in [true, false, true] {
      let number = asked(stage)
      try stage.click(" a" + (isRight ? number : number == "1" ? "2" : "1"))
      #expect(stage.shows("Correct") == isRight)
      #expect(stage.shows("Not quite") != isRight)
      stage.drag((5, 10))
    }
    #expect(stage.shows("Congratulations, Aiko!"))
    #expect(stage.shows("Score 2/3"))
    #expect(stage.shows("Play again"))
    #expect(try stage.grades == [])
    try stage.click("Practise the missed cards")
    #expect(stage.shows("Remembered 0/1"))
    #expect(stage.shows("cram"))
  }

  @Test func aTypedAnswerShowsKanaAndCanBeOverruled() throws {
    let stage = try Stage("school\tがっこう\n", config: "challenge_mode = typed")
    stage.press(.tab)
    stage.type("x kakkou")
    stage.press(.control("a"), .delete, .delete, .end)
    #expect(stage.shows("かっこう"))
    #expect(try stage.app.caret?.column == #require(stage.place(of: "kakkou")).column + 6)
    stage.press(.enter)
    #expect(stage.text.suffix(4).dropLast() == ["かっこう", "✗ Not quite", "The answer is: がっこう"])
    let marked = try #require(stage.place(of: "がっこう"))
    #expect(
      [0, 2].map { stage.app.grid[marked.column + $0, marked.row].attributes.contains(.underline) } == [true, false])
    stage.press("o", .enter)
    #expect(stage.shows("Score 1/1"))
  }

  @Test func aMatchByDraggingAndByKeysKeepsItsBestTime() throws {
    let stage = try Stage(config: "challenge_mode = match")
    stage.press(.tab)
    for (question, answer) in [("q1", "a2"), ("q1", "a1"), ("q2", "a2")] {
      stage.drag(try #require(stage.place(of: question)), try #require(stage.place(of: answer)))
    }
    stage.press(.enter, .enter)
    #expect(stage.shows("Score 2/3"))
    #expect(stage.shows("7.0 s · a new best time"))
    #expect(stage.library.settings.bestTime(for: FlashDeck(["d"]), pairs: 3) == 7)
  }

  @Test func speechGetsTheReading() throws {
    let stage = try Stage("word,reading,meaning\n今日は,konnichiwa,hello\n", config: "language = ja")
    stage.press("p")
    #expect(stage.app.takeRequests() == [.sound(.speak("こんにちわ", language: "ja"), isAsked: true)])
  }
}

@Suite struct TabTests {
  @Test func theDeckTreeAndItsCards() throws {
    let stage = try Stage(numberedDeck(12))
    stage.press(.right, .tab, .tab, .down)
    #expect(
      stage.text[1...4] == [
        "Learnt New Due Total", "All decks ────────── 0% 11 1 12", "› d ────────── 0% 11 1 12",
        "Japanese phrases 20 0 130",
      ])
    stage.press(.right, "/")
    stage.type("A1")
    #expect(stage.text[3...6] == ["q1 a1 due", "q10 a10 new", "q11 a11 new", "q12 a12 new"])
    let row = try #require(stage.place(of: "q10")).row
    stage.drag((40, row), (25, row))
    #expect(stage.text[4] == "q10 a10 aside")
    stage.drag((40, row), (55, row))
    #expect(stage.shows("Edit a card of d"))
    stage.press(.control("x"))
    #expect(stage.app.takeRequests() == [.edit(EditorPlace(file: "\(stage.scratch.path)/d.txt", line: 11))])
  }

  @Test func addingACardAndCorrectingAReading() throws {
    let stage = try Stage("x1,y1\nx2,y2\n")
    stage.press(.tab, .tab, .down, "a", "x", .enter, "y", .enter, .enter, .escape)
    #expect(stage.scratch.read("d.txt") == "x1,y1\nx2,y2\nx,y\n")
    stage.press("o", .right, .right)
    #expect(stage.shows("y1  →  x1"))
    stage.press("s", .backTab, .backTab)
    #expect(stage.shows("y1"))
    #expect(!stage.shows("x1"))
  }

  @Test func settingsChangeByArrowsAndByTyping() throws {
    let stage = try Stage()
    stage.press(.backTab, .enter, "B", "o", .enter)
    try stage.click("Advanced")
    try stage.click("Round size")
    stage.press("x", .enter)
    #expect(stage.shows("round_size cannot be '20x'"))
    stage.press(.backspace, .backspace, .tab)
    #expect(stage.scratch.read("home/config") == "name = Bo\nround_size = 2\n")
  }

  @Test func aNewcomerMeetsTenSettings() throws {
    let stage = try Stage(size: (60, 24))
    stage.press(.backTab)
    #expect(
      stage.text.dropFirst().prefix(13) == [
        "› Your name —", "New cards a day ‹ 20 ›", "Lessons ‹ off ›", "Answer by ‹ swipe ›", "Direction ‹ question ›",
        "Remembered side ‹ left ›", "Autoplay ‹ sounds ›", "Card colour ‹ red ›", "Appearance ‹ auto ›",
        "Sync folder —", "▸ Advanced", "▸ For d only", "▸ Keys",
      ])
    for _ in 0..<10 { stage.press(.down) }
    stage.press(.enter, .down, .right)
    #expect(stage.shows("▾ Advanced") && stage.scratch.read("home/config") == "round_size = 25\n")
  }

  @Test func findingAnAdvancedSettingUnfoldsIt() throws {
    let stage = try Stage()
    stage.press("m", "r", "o", "u", "n", "d", " ", "s", "i", "z", "e", .enter)
    #expect(stage.shows("› Round size"))
  }

  @Test func quittingAsksBeforeItLosesWhatWasTyped() throws {
    let stage = try Stage()
    stage.press("a", "n", "e", "w")
    _ = stage.app.takeRequests()
    for _ in 0..<9 where !stage.shows("q quit") { stage.press(.down) }
    stage.press("q")
    #expect(stage.shows("What you typed has not been saved.") && stage.app.takeRequests().isEmpty)
  }

  @Test func settingsOutliveTheLossOfTheirLastRows() throws {
    let stage = try Stage()
    stage.press(.backTab)
    for fold in ["Keys", "For d only"] { try stage.click(fold) }
    for _ in 0..<300 where !stage.shows("› Up") { stage.press(.down) }
    stage.press(.backTab, .backTab, .down, "x")
    try stage.click("emove")
    stage.press(.tab, .tab, .up)
    #expect(!stage.library.deckList.has(deck: "d") && stage.shows("› Up"))
  }

  @Test func statsAreNeverADeadEnd() throws {
    let stage = try Stage()
    try stage.click("Stats")
    try stage.click("Start learning")
    stage.press(.left, .right)
    try stage.click("Stats")
    #expect(
      stage.text[3...4] == [
        "│ Streak 1 day longest 1 ││ ■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■ │", "│ Today 2 answers 0 s ││ │",
      ])
    #expect(stage.shows("1 due today, 0 tomorrow"))
    #expect(stage.text.contains { $0.begins("│ q2 a2 1 ✗") })
    try stage.click("Hardest cards")
    #expect(stage.text.count { $0.includes("q2 a2") } == 1)
    #expect(!stage.shows("q1"))
  }

  @Test func statsAreForOneDeckOrAll() throws {
    let stage = try Stage("q,a,deck\nq1,a1,x\nq2,a2,y\nq3,a3,y\n")
    stage.press(.left, .left, .left)
    try stage.click("Stats")
    stage.press("d", ":", "y", .enter)
    #expect(stage.text[1] == "‹ d::y ›")
    #expect(stage.shows("2 answers"))
    stage.press(.right)
    #expect(stage.text[1] == "‹ All decks ›")
    #expect(stage.shows("3 answers"))
  }

  @Test func aWideWindowShowsTheChosenDecksDetails() throws {
    let stage = try Stage(numberedDeck(4), size: (160, 48), config: "exam_date = 2025-01-13")
    stage.press(.left, .tab, .tab, .down)
    #expect(stage.text[3].begins("› d in 12 days ━━━─────── 25%"))
    #expect(stage.shows("1 of 4 cards"))
    #expect(stage.shows("Monday 13 January, in 12 days"))
  }

  @Test(arguments: [
    ("u", "Remembered 0/3"), ("new deck", "Spanish::Verbs"), ("stats", "Streak"), ("card_color", "› Card colour"),
  ])
  func thePaletteFindsAnyActionByTyping(typed: String, shown: String) throws {
    let stage = try Stage()
    stage.press(.left, "m")
    #expect(stage.app.grid[2, 0].foreground == stage.app.grid[12, 0].foreground)
    stage.type(typed)
    stage.press(.enter)
    #expect(stage.shows(shown))
  }
}
