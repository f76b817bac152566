import Canvas
import Content
import Gestures
import Learning
import LibrarySupport
import Platform
import Screens
import TestSupport
import Testing
import UnicodeText

@Suite struct QuestionTests {
  @Test func escapeOpensTheActionsFromTheTypedField() throws {
    let stage = try Stage(config: "challenge_mode = typed")
    stage.press(.tab, "c", "?")
    #expect(stage.text.last == "enter check esc more ctrl+c quit")
    stage.press(.escape)
    #expect(stage.shows("Actions"))
    #expect(stage.shows("change mode"))
    #expect(stage.shows("next tab"))
    #expect(stage.shows("help"))
    stage.press(.escape)
    #expect(stage.text.contains("c?"))
    stage.press(.down)
    #expect(stage.text.last == "enter check c change mode p pronounce m more ? help q quit")
    stage.press(.up, .escape, "c", .enter)
    #expect(stage.shows("Drag each question onto its answer"))
  }

  @Test func aDoubleClickOnAChoiceKeepsTheVerdict() throws {
    let stage = try Stage(numberedDeck(1))
    stage.press(.tab)
    let choice = try #require(stage.place(of: "a1"))
    for _ in 0..<2 {
      stage.pointer(.press, choice.column, choice.row)
      stage.pointer(.release, choice.column, choice.row)
      stage.wait(0.2)
    }
    #expect(stage.text.contains("✓ Correct"))
    stage.drag(choice)
    #expect(stage.shows("Score 1/1"))
  }

  @Test func aLongChoiceIsCutAtAWord() throws {
    let stage = try Stage(
      "question\tanswer\nq1\tThe capital of the old kingdom of Bohemia\nq2\tThe capital of the new kingdom of Bavaria\nq3\tThe capital of the old kingdom of Aragon\nq4\tThe capital of the old kingdom of Naples\n",
      size: (40, 16))
    stage.press(.tab)
    #expect(stage.text.contains { $0.ends("The capital of the old…") || $0.ends("The capital of the new…") })
  }
}

@Suite struct MissedListTests {
  @Test func columnsFitTheirContentAndAreCentred() throws {
    let long = "Said before a meal, to thank everyone who had a part in making it"
    let stage = try Stage(thanksDeck + "いただきます\titadakimasu\t\(long)\n", size: (120, 30))
    stage.press(.right, .right)
    let margin = String(repeating: " ", count: 14)
    #expect(stage.lines.contains(margin + "ありがとう    arigatō      Thank you"))
    #expect(stage.lines.contains(margin + "いただきます  itadakimasu  " + long))
    stage.app.resize(to: Rect(width: 50, height: 24))
    #expect(stage.lines.contains(" いただきます  itadakimasu  Said before a meal, …"))
  }

  @Test func answerFirstThePronunciationFollowsTheAnswer() throws {
    let stage = try Stage(thanksDeck, config: "direction = answer\nchallenge_mode = typed")
    stage.press(.tab, .enter, .enter)
    #expect(stage.text.contains("Thank you ありがとう arigatō"))
  }
}

@Suite struct HiddenMediaTests {
  func stage(config: String = "", row: String = "cat\tneko [sound:a.mp3]<img src=\"a.png\">") throws -> Stage {
    let stage = try Stage("question\tanswer\n\(row)\n", config: config)
    for name in ["a.mp3", "a.png"] { try stage.scratch.write(name, "OggS") }
    return stage
  }

  @Test func theAnswersPictureWaitsForTheReveal() throws {
    let stage = try stage(config: "autoplay = off")
    stage.press("o")
    #expect(stage.shows("Reveal the answer first, to open its picture or sound."))
    #expect(stage.app.takeRequests() == [])
    stage.press(.space, "o")
    #expect(stage.app.takeRequests() == [.open("\(stage.scratch.path)/a.png")])
  }

  @Test func theAnswersSoundWaitsInLearnAndInAQuiz() throws {
    let stage = try stage(config: "language = en")
    let sound = Request.sound(.play(["\(stage.scratch.path)/a.mp3"]), isAsked: true)
    let spoken = Request.sound(.speak("cat", language: "en"), isAsked: true)
    stage.press("p", .tab, "p", .enter, "p")
    #expect(stage.app.takeRequests() == [spoken, spoken, sound])
  }

  @Test func answerFirstTheHiddenSoundWaits() throws {
    let stage = try stage(config: "direction = answer\nautoplay = off", row: "neko [sound:a.mp3]\tcat")
    let sound = Request.sound(.play(["\(stage.scratch.path)/a.mp3"]), isAsked: true)
    stage.press("p", .space, "p")
    #expect(stage.app.takeRequests() == [.sound(.speak("cat", language: "en"), isAsked: true), sound])
  }
}

@Suite struct CaptionTests {
  @Test func aSettingSaysWhenTheOpenDeckHasItsOwn() throws {
    let stage = try Stage(size: (80, 40))
    try stage.library.settings.set(.direction, to: "both", for: "d")
    stage.press(.backTab)
    try stage.click("Lessons")
    #expect(stage.shows("(lessons)"))
    stage.press(.down, .down)
    #expect(stage.shows("d has its own: both."))
  }

  @Test func allDecksSaysWhichDecksItHolds() throws {
    let stage = try Stage()
    try stage.click("Decks")
    #expect(stage.text.contains("A grey deck joins your day with its first answer. f opens a file"))
  }

  @Test func statsOnTheFirstDay() throws {
    let stage = try Stage(numberedDeck(2))
    stage.press(.left)
    try stage.click("Stats")
    #expect(stage.text.contains("│ Retention none yet 30 days ││ ■ Young 1 · Set aside 0 │"))
    #expect(stage.shows("Mon  Tue  Wed  Thu  Fri  Sat  Sun"))
    #expect(stage.text.contains { $0.begins("│ · · 1 · · · · │") })
  }

  @Test func anEmptyForecastHasNoScale() throws {
    let stage = try Stage(numberedDeck(1))
    stage.press(.right, .enter, "s")
    try stage.click("Stats")
    #expect(stage.shows("Nothing is due for 14 days"))
  }

  @Test func aDoubtfulGuessShowsItsFirstCardsAndAsksOnce() throws {
    let stage = try Stage("Eule-owl\nFuchs-fox\nBiene-bee\n")
    let shown = stage.lines.map { $0.substituting("│", "").trimmed }
    #expect(shown.contains("kuchi had to guess how this file is laid out. Are these your cards?"))
    #expect(shown.contains("Eule  →  owl") && shown.last == "enter accept   ← previous   → next   esc cancel   q quit")
    stage.press(.enter)
    #expect(!stage.shows("File layout") && stage.shows("Eule"))
    #expect(try stage.scratch.library().deckEditor.doubt(about: FlashDeck(["d"])) == nil)
  }

  @Test func readingOptionsStayOpenWhenTheyCannotBeSaved() throws {
    let stage = try Stage("x1,y1\nx2,y2\n")
    stage.press(.tab, .tab, .down, "o", .right, .right)
    Files.remove("\(stage.scratch.path)/home/config")
    try stage.scratch.write("home/config/in the way", "")
    stage.press("s")
    #expect(stage.shows("File layout of d"))
    #expect(stage.shows("y1  →  x1"))
  }

  @Test func aKanaHintTellsOfItsShape() throws {
    let stage = try Stage()
    try stage.click("Decks")
    try stage.click("Hiragana")
    stage.press(.enter, "t")
    #expect(stage.text.contains("Hint: An artist's cross, with a swirl of paint below: ART"))
  }
}
