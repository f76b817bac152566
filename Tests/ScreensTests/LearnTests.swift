import Canvas
import Content
import Gestures
import Learning
import LibrarySupport
import Screens
import TestSupport
import Testing
import UnicodeText

@Suite struct LearnTests {
  @Test func aRevealedCard() throws {
    let stage = try Stage("question\tpronunciation\tanswer\nありがとう\tarigatō\tThank you\nはい\thai\tYes\n")
    #expect(!stage.shows("Thank you"))
    #expect(!stage.shows("はい"))
    stage.press(.space)
    #expect(
      stage.lines == [
        "  Learn   Challenge   Decks   Stats   Settings                  d · about 1 min",
        "",
        "                          Swipe left if you remembered",
        "                           Swipe right if you didn't",
        "",
        "",
        "",
        "                        New",
        "",
        "",
        "                                   ありがとう",
        "                                    arigatō",
        "",
        "                                   Thank you",
        "",
        "                      4 Easy 3 Remembered 2 Hard 1 Didn't",
        "                        6d        2d        1d     today",
        "",
        "",
        "",
        "",
        "                                 Remembered 0/2",
        "                          ────────────────────────────",
        " space hide  ← remembered  → didn't  u undo  w strokes  m more  ? help  q quit",
      ])
    let tab = stage.app.grid[2, 0]
    #expect(tab.foreground == .rgb(RGB(0xFF9500)))
    #expect(tab.attributes.contains(.underline))
    #expect(stage.app.grid.bounds.columns.count { stage.app.grid[$0, 11].background == .rgb(RGB(0xE1353C)) } == 38)
  }

  @Test func theSmallestWindowAndOneTooSmall() throws {
    let stage = try Stage(size: (40, 12))
    #expect(
      stage.lines == [
        " Learn Challenge Decks Stats Settings",
        "      Swipe left if you remembered",
        "       Swipe right if you didn't",
        "    New",
        "",
        "                   q1",
        "",
        "",
        "",
        "     Press space to see the answer",
        "             Remembered 0/3",
        "  ← remembered   → didn't   m more",
      ])
    stage.app.resize(to: Rect(width: 39, height: 12))
    stage.press(.left)
    #expect(stage.text == ["Please make the window larger: kuchi", "needs at least 40×12."])
    #expect(try stage.grades == [])
  }

  @Test func theWelcomeTakesEveryLetterAndTheNameIsUsed() throws {
    let stage = try Stage(numberedDeck(1), welcomes: true)
    #expect(stage.shows("Welcome to Kuchi"))
    stage.type("q?m")
    stage.press(.enter, .left)
    #expect(stage.shows("Well done, q?m!"))
    #expect(stage.app.takeRequests() == [])
  }

  @Test func aRoundByMouseAlone() throws {
    let stage = try Stage(numberedDeck(4))
    stage.drag((40, 11), (29, 11))
    #expect(try stage.grades == [])
    #expect(stage.place(of: "q1")?.column == 39)
    stage.drag((40, 11), (28, 11))
    #expect(stage.shows("Last answer: a1"))
    #expect(stage.shows("Remembered 1/4"))
    stage.drag((40, 11), (52, 11))
    stage.drag((40, 11), (40, 15))
    #expect(stage.shows("q4"))
    stage.drag((40, 11), (41, 7))
    stage.drag((40, 11))
    try stage.click("Hard")
    #expect(try stage.grades == [3, 1, 4, 2])
    #expect(
      stage.text.dropFirst().dropLast() == [
        "Round complete", "Remembered 3/4", "Left for today: 1 due, about 1 min.", "Missed", "q2 a2", "› Next round",
        "Lesson on the misses", "Challenge on these",
      ])
    try stage.click("Next round")
    #expect(stage.shows("Remembered 0/1"))
  }

  @Test func theArrowsReachTheTabsAndEveryAction() throws {
    let stage = try Stage(numberedDeck(1))
    stage.press(.down, .right, .enter, .enter)
    #expect(
      stage.text.dropFirst().dropLast() == [
        "Nothing due", "Today: 1 answer.", "Nothing for tomorrow. The next cards come in 2 days, on Friday 3 January.",
        "› Cram", "Another deck",
      ])
    stage.press(.up, .right, .right)
    #expect(stage.shows("All decks"))
    stage.press(.down, .down, .left)
    #expect(stage.shows("reset"))
    #expect(stage.shows("file layout"))
  }

  @Test func aLabelSaysWhatReleasingWillDoAndTheNextQuestionShows() throws {
    let stage = try Stage()
    stage.pointer(.press, 50, 11)
    stage.pointer(.move, 24, 11)
    #expect(stage.shows("✓ REMEMBERED"))
    #expect(stage.shows("q2"))
    #expect(stage.place(of: "q1")?.column == 13)
    stage.pointer(.move, 45, 11)
    #expect(!stage.shows("REMEMBERED"))
    stage.pointer(.move, 70, 11)
    stage.app.handle(.focus(false))
    stage.pointer(.release, 70, 11)
    stage.wait()
    #expect(try stage.grades == [])
    #expect(stage.place(of: "q1")?.column == 39)
    #expect(!stage.app.isAnimating)
  }

  @Test func tickleHoldPinchAndRotate() throws {
    let stage = try Stage(config: "sound = on")
    stage.drag((40, 11), (44, 11), (40, 11), (44, 11), (10, 11))
    #expect(stage.shows("Hint: a…"))
    #expect(try stage.grades == [])
    #expect(stage.app.takeRequests() == [.bell])
    stage.drag((40, 11), (40, 17), holding: true)
    #expect(stage.shows("q1"))
    #expect(!stage.shows("a1"))
    stage.drag((58, 11), (30, 21), holding: true)
    #expect(stage.shows("q2"))
    #expect(try stage.grades == [])
    stage.drag((44, 11), (52, 11), button: .right)
    #expect(stage.library.settings.inForce(for: nil).cardScale == 1.48)
    stage.drag((50, 11), (47, 15), (40, 16), button: .right)
    #expect(stage.shows("answer first"))
    #expect(stage.shows("a2"))
  }

  @Test func aLongCardScrolls() throws {
    let stage = try Stage("Q: q\nA: " + (1...30).map { "line \($0)." }.joined(separator: "\n"))
    stage.press(.space)
    #expect(stage.shows("line 1."))
    #expect(stage.shows("↓ more"))
    #expect(!stage.shows("line 30."))
    stage.press(.end)
    #expect(stage.shows("line 30."))
    #expect(stage.shows("↑ more"))
  }

  @Test func onlyWhatChangedIsRedrawn() throws {
    let stage = try Stage()
    stage.pointer(.press, 40, 11)
    stage.pointer(.move, 30, 9)
    #expect(stage.app.render().description == "redrew card (own state); skipped 8")
    #expect(!stage.app.render().changesScreen)
    stage.app.handle(.key(.left))
    #expect(
      stage.app.render().description
        == "redrew score (observed model), progress (observed model), hint (observed model), card (observed model); skipped 5"
    )
    stage.app.resize(to: Rect(width: 100, height: 30))
    let resized = stage.app.render()
    #expect(resized.skipped == 0)
    #expect(resized.regions.count == 9)
    #expect(resized.regions.allSatisfy { $0.cause == .environment })
  }

  @Test(arguments: 0..<25) func noPressGradesTwice(seed: Int) throws {
    var random = SeededRandom(seed: UInt64(seed))
    let stage = try Stage(numberedDeck(20), depth: [.none, .eight, .sixteen, .indexed, .direct][seed % 5])
    var gradesByPress: [Int] = []
    for _ in 0..<12 {
      let before = try stage.grades.count
      stage.pointer(.press, 40, 11)
      for _ in 0..<6 {
        stage.wait([0, 0.02, 0.6].randomElement(using: &random)!)
        stage.pointer(
          [.move, .move, .release].randomElement(using: &random)!, .random(in: -5..<90, using: &random),
          .random(in: -2..<28, using: &random))
      }
      gradesByPress.append(try stage.grades.count - before)
    }
    #expect(gradesByPress.max() == 1)
  }
}
