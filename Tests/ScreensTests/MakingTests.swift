import Canvas
import Content
import Gestures
import Learning
import Library
import LibrarySupport
import PaintJobs
import Painter
import Platform
import Screens
import TestSupport
import Testing
import UnicodeText

@Suite struct MiningTests {
  let stage: Stage

  init() throws {
    stage = try Stage { try $0.installDictionaries() }
    for language in ["ja", "de"] { try stage.library.words.dictionaries.index(language) { _ in } }
    try stage.scratch.write("story.txt", "猫が魚を食べた。猫は本を書く。猫も食べる。")
  }

  func open() {
    stage.press(.tab, .tab, "T", .control("u"))
    stage.type(stage.scratch.path + "/story.txt")
    stage.press(.enter)
  }

  var made: String? { stage.scratch.read("home/decks/My Japanese words.tsv") }

  @Test func aWordComesWithItsSentenceAndSenses() {
    open()
    #expect(
      stage.text == [
        "story.txt Cards go to My Japanese words ▾",
        "0% of this text is known or on cards. The next 5 words would add 100%.", "猫",
        "ねこ", "──────", "猫も食べる。", "› 1 cat", "2 shamisen", "3 times in the text · 5 words left · EDICT",
        "EDICT · Electronic Dictionary Research and Development Group, CC BY-SA",
        "← I know it → I don't s skip i edit esc close m more ? help q quit",
      ])
  }

  @Test func eachWordCostsOneKeyAndEachKeyCanBeUndone() {
    open()
    stage.press(.left, "2", .right, "9", "3", .enter)
    #expect(
      made
        == "question\tanswer\tpronunciation\tExample\n食べる\tto live on (e.g. a wage)\tたべる\t猫も食べる。\n魚\tfish\tさかな\t猫が魚を食べた。\n"
    )
    #expect(stage.shows("75% of this text is known"))
    stage.press("u", "u")
    #expect(made == nil && stage.shows("› 2  to live on"))
    stage.press("u")
    #expect(stage.shows(" 0% of this text") && stage.shows("› 1  cat"))
  }

  @Test func theMouseAloneDoesItAndItResumesWithTheSkippedLast() throws {
    open()
    stage.drag((40, 5), (40, 8), (40, 12))
    try stage.click("to live on")
    stage.drag((40, 8), (50, 8), (70, 8))
    stage.drag((40, 8), (30, 8), (10, 8))
    #expect(made?.includes("食べる\tto live on") == true && stage.shows("› 1  book"))
    stage.press(.escape, "T", .enter)
    #expect(stage.shows("› 1  book") && stage.shows("3 words left"))
    stage.press(.left, .left)
    #expect(stage.shows("› 1  cat"))
  }

  @Test func theEndLeadsToTheNewCards() throws {
    open()
    stage.press(.right, .left, .left, .left, .left)
    #expect(
      stage.text.dropFirst().prefix(4) == [
        "No words are left", "100% of this text is known or on cards.", "You made 1 card in My Japanese words.",
        "› Study the new cards",
      ])
    stage.press(.enter, .space)
    #expect(stage.shows("Remembered 0/1") && stage.shows("猫も食べる。"))
  }

  @Test func aKnownWordCanBeDealtAgain() throws {
    open()
    stage.press(.left, .left, .left, .left, .left, .enter, .right)
    #expect(made?.includes("猫\tcat") == true)
  }

  @Test func theEditorFillsACardFromRomaji() throws {
    stage.press("a")
    stage.type("Häuser")
    try stage.click("das Haus · house")
    stage.press(.control("s"))
    stage.type("hashi")
    #expect(stage.shows("ctrl+r  橋 はし · bridge") && stage.shows("箸 はし · chopsticks"))
    stage.press(.control("r"), .control("r"), .control("s"))
    let cards = try stage.library.allCards(in: FlashDeck(["d"])).suffix(2).map(\.challenge)
    #expect(
      Array(cards) == [
        Challenge("Haus", pronunciation: "das Haus", "house"), Challenge("箸", pronunciation: "はし", "chopsticks"),
      ])
  }

  @Test func theCoursesEndOffersMining() throws {
    let cards = try stage.library.allCards(in: FlashDeck(["First kanji"]))
    for card in cards {
      _ = try stage.library.recorder.record(
        .review(Answer(.good, on: Day(20089), duration: 1), due: Day(30000)), for: card, at: stage.now)
    }
    try stage.launch(on: 0)
    stage.press(.left, .left, .left)
    try stage.click("Make cards from what you read")
    #expect(stage.shows("A text, an EPUB, subtitles"))
  }
}

@Suite struct MaskScreenTests {
  let stage: Stage

  /// The square picture takes columns 19 to 60 and rows 1 to 21.
  init() throws {
    stage = try Stage("Q: a\nA: b\n", name: "d.md", graphics: Graphics.none) {
      try $0.write("h.bmp", bytes: bitmap(0x4080C0))
    }
    stage.press("a", .control("v"))
    stage.type(stage.scratch.path + "/h.bmp")
    stage.press(.enter, .control("v"), .enter)
    // With no copy to read, no labels are looked for.
    stage.paint { if case .copy = $0 { Painting(nil, trouble: "") } else { Painter().paint($0) } }
  }

  var masks: [String] { stage.scratch.read("d.md")?.lines.filter { $0.begins("Mask") } ?? [] }

  @Test func masksAreDrawnMovedAndSizedByDragging() {
    stage.drag((19, 1), (25, 2), (39, 7))
    stage.drag((60, 21), (55, 20), (40, 15))
    stage.drag((20, 2), (21, 5), (20, 9))
    stage.drag((39, 14), (42, 14), (60, 14))
    #expect(stage.shows("Mask 1 of 2, on card 1") && stage.shows("enter make 2 cards"))
    stage.press(.enter)
    #expect(masks == ["Mask 1: 0 33.33 100 33.33", "Mask 2: 50 66.67 50 33.33"])
  }

  @Test func magnifiedItDrawsFinerMasksWhereItWasLastClicked() {
    stage.drag((19, 1))
    stage.press("z")
    stage.paint()
    stage.drag((0, 1), (5, 2), (62, 7))
    stage.drag((70, 21))
    stage.drag((17, 11), (25, 12), (79, 17))
    stage.press(.enter)
    #expect(masks == ["Mask 1: 0 0 50 11.11", "Mask 2: 37.3 30.95 50 11.11"])
  }

  @Test func keysAloneMakeGroupLabelAndDeleteThem() {
    stage.press(
      "n", .left, .up, .enter, .right, .enter, "n", .enter, .enter, "n", .enter, .enter, "x", "g", .up, .enter, "l")
    stage.type("Aorta")
    stage.press(.enter, .enter)
    #expect(masks == ["Mask 1: 39.62 44.62 18.38 6 Aorta", "Mask 1: 39.62 50.62 18.38 6"])
  }

  @Test func aCardsMasksOpenAgainAndNothingIsLostUnasked() throws {
    stage.drag((19, 1), (25, 2), (39, 7))
    for key in [Key.escape, "q"] {
      stage.press(key)
      #expect(stage.shows("The masks have not been saved.") && !stage.app.takeRequests().contains(.quit))
      stage.press(.escape)
    }
    stage.press(.enter, .escape, .left, "O")
    stage.paint()
    stage.drag((60, 21), (55, 20), (40, 15))
    stage.press("x", "u", .enter)
    #expect(masks == ["Mask 1: 0 0 50 33.33", "Mask 2: 50 66.67 50 33.33"])
  }
}
