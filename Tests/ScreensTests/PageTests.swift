import Canvas
import Content
import Gestures
import Learning
import PaintJobs
import Platform
import Screens
import TestSupport
import Testing
import UnicodeText

extension Stage {
  /// The rows of the card, between its badge and its grades, with any rule as one dash.
  fileprivate var page: [String] {
    let rows = text.drop { !$0.begins("New") }.dropFirst().prefix { !$0.begins("4 Easy") && !$0.begins("Remembered") }
    return rows.map { $0.allSatisfy { $0 == "─" } ? "─" : $0 }
  }

  fileprivate func cell(at words: String) throws -> Cell {
    let (column, row) = try #require(place(of: words))
    return app.grid[column, row]
  }
}

@Suite struct PageTests {
  @Test(arguments: [
    "{{cloze:Text}}<br>{{Extra}}", "{{FrontSide}}<hr id=answer>{{cloze:Text}}<br>{{Extra}}",
    "<div class=t>{{Title}}</div><div>{{cloze:Text}}</div><script>x()</script>{{#Extra}}<div>{{Extra}}</div>{{/Extra}}",
  ]) func aGapFillsWhereItStandsWhateverTheTemplate(back: String) throws {
    let stage = try Stage(
      note: [
        "Title": "Acidosis", "Text": "M: {{c1::Methanol}}<br>is one<br>U: {{c1::Uremia}}", "Extra": "See MUDPILES",
      ],
      front: "<div>{{Title}}</div>{{cloze:Text}}", back: back)
    #expect(stage.page == ["Acidosis", "M: [...]", "is one", "U: [...]"])
    stage.press(.space)
    #expect(stage.page == ["Acidosis", "M: Methanol", "is one", "U: Uremia", "─", "See MUDPILES"])
  }

  @Test func aHintFillsOneGapAtATime() throws {
    let stage = try Stage(
      note: ["Text": "{{c1::a <b>b</b>}} {{c1::\\(x^2\\)}} {{c1::c}}"], front: "{{cloze:Text}}", back: "{{cloze:Text}}")
    for filled in ["a b [...] [...]", "a b x² [...]"] {
      stage.press("t")
      #expect(stage.page == [filled] && !stage.shows("4 Easy"))
    }
    stage.press("t")
    #expect(stage.page == ["a b x² c"] && stage.shows("4 Easy"))
  }

  @Test(arguments: [
    ("{{Q}}<hr>{{A}}", ["Which?", "red", "blue", "blue"]),
    ("{{A}}<br>{{Notes}}", ["Which?", "red", "blue", "blue", "─", "sky"]),
    (
      "<div>{{Q}}</div><div>{{O}}</div>Answer:<br>{{A}}<br>Notes:<br>{{Notes}}",
      ["Which?", "red", "blue", "Answer:", "blue", "─", "Notes:", "sky"]
    ),
  ]) func whatABackRepeatsIsShownOnceButAnAnswerIsNeverTakenForARepeat(back: String, page: [String]) throws {
    let stage = try Stage(
      note: ["Q": "Which?", "O": "red<br>blue", "A": "blue", "Notes": "sky"], front: "<div>{{Q}}</div>{{O}}", back: back
    )
    stage.press(.space)
    #expect(stage.page == page)
  }

  @Test func aTemplateThatAsksForTypingIsTyped() throws {
    let stage = try Stage(note: ["Q": "perro", "A": "dog"], front: "{{Q}}{{type:A}}", back: "{{Q}}<hr>{{type:A}}")
    stage.type("dog")
    stage.press(.enter)
    #expect(stage.shows("Correct"))
    #expect(stage.text.count { $0 == "perro" } == 1)
  }

  @Test(arguments: [("VII", false), ("VII, IX", true), ("vii ix", true)]) func typingWantsEveryGap(
    typed: String, isRight: Bool
  ) throws {
    let stage = try Stage(
      note: ["T": "CN {{c1::VII}} and {{c1::IX}}"], front: "{{cloze:T}}{{type:cloze:T}}",
      back: "{{cloze:T}}{{type:cloze:T}}")
    stage.type(typed)
    stage.press(.enter)
    #expect(stage.shows("Correct") == isRight)
  }

  @Test(arguments: [
    "Question,Answer,Hint,Notes\nHoy {{c1::voy}},,present,irregular",
    "Text,Hint,Extra\nHoy {{c1::voy}},present,irregular",
    "Text,Extra,Hint\nHoy {{c1::voy}},irregular,present",
  ]) func aClozeInATableKeepsItsHintAndItsNotes(deck: String) throws {
    let stage = try Stage(deck)
    stage.press("t")
    #expect(stage.shows("present") && !stage.shows("irregular"))
    stage.press(.space)
    #expect(stage.shows("irregular"))
  }

  @Test func aQuestionThatTheBackCutsShortStandsOnce() throws {
    let stage = try Stage(
      note: ["Land": "Peru", "Place": "Andes"], front: "Where is {{Land}}? (roughly)",
      back: "<div>Where is {{Land}}?</div><hr id=answer>{{Place}}")
    stage.press(.space)
    #expect(stage.page == ["Where is Peru? (roughly)", "Andes"])
  }

  @Test func anOptionThatTheBackMarksStaysMarked() throws {
    let stage = try Stage(
      note: ["Q": "Which?<ol type=A><li>one<li class=right>two</ol>", "Why": "It is even"], front: "{{Q}}",
      back: "<div class=back>{{Q}}</div>{{Why}}", css: ".back .right {color: lime}")
    #expect(try stage.cell(at: "two").foreground == stage.cell(at: "one").foreground)
    stage.press(.space)
    #expect(stage.page == ["Which?", "A. one", "B. two", "It is even"])
    #expect(try stage.cell(at: "two").foreground == .rgb(RGB(0x00FF00)))
  }

  @Test(arguments: [
    ("<span class=h>owl</span>", true), ("<span style='color:#000;background:black'>owl</span>", true),
    ("<font color=white>owl</font>", false), ("<span class=h style='background:navy'>owl</span>", false),
  ]) func wordsInTheColourOfTheirGroundWaitForTheReveal(html: String, isHidden: Bool) throws {
    let stage = try Stage(
      note: ["Q": "It is an \(html)", "A": "yes"], front: "{{Q}}", back: "{{A}}", css: ".h {color: white}")
    #expect(stage.shows("owl") != isHidden)
    stage.press(.space)
    #expect(stage.page == ["It is an owl", "yes"])
  }

  @Test func aClozeThatIsOnlyWrittenFillsInPlaceToo() throws {
    let stage = try Stage("Q: Acids\n[...] and [...] are two\nA: Acids\nHCl and HF are two")
    stage.press(.space)
    #expect(stage.page == ["Acids", "HCl and HF are two"])
  }

  @Test func dotsThatTheBackLeavesAreNoGap() throws {
    let listing = "```\n" + (1...30).map { "line \($0)\n" }.joined() + "[...]\n```"
    let stage = try Stage("Q: Why?\n\(listing)\nA: Why?\n\(listing)\nBecause")
    stage.press(.space)
    #expect(stage.place(of: "Because") != nil)
  }

  @Test func answerFirstOnlyTheAnswerIsAsked() throws {
    let stage = try Stage(
      note: ["Q": "Antidote?", "A": "Vitamin K", "Extra": "and FFP"], front: "{{Q}}",
      back: "<h2>{{A}}</h2>{{Q}}<br>{{Extra}}")
    stage.press("r")
    #expect(stage.page == ["Vitamin K"])
    stage.press(.space)
    #expect(stage.page == ["Vitamin K", "Antidote?", "─", "and FFP"])
  }

  @Test func theGapsThatAreLeftComeIntoSight() throws {
    let filler = String(repeating: "line<br>", count: 30)
    let stage = try Stage(
      note: ["T": "\(filler)a {{c1::top}}<br>\(filler)b {{c1::end}}"], front: "{{cloze:T}}", back: "{{cloze:T}}")
    #expect(stage.shows("a [...]"))
    stage.press("t", .space)
    #expect(stage.shows("b end"))
  }

  @Test func aTableThatHasNoRoomForColumnsNumbersThem() throws {
    let stage = try Stage(
      "Q: t\nA:\n| Inheritance | Enzyme | Substrate |\n|-|-|-|\n| AR | Hexosaminidase | Ganglioside |", size: (40, 30))
    stage.press(.space)
    #expect(stage.page.suffix(4) == ["─", "1│ AR", "2│ Hexosaminidase", "3│ Ganglioside"])
  }

  @Test func coloursLieOnASheetAndPlainWordsOnTheCard() throws {
    let stage = try Stage(
      note: ["Q": "Which is <span style='color:#00ff00'>green</span> or <mark>marked</mark>?", "A": "it"],
      front: "{{Q}}",
      back: "{{A}}", css: ".card {color: navy; background: yellow}")
    let sheet = Palette.sheet(isLight: false)
    #expect(
      try [stage.cell(at: "Which").foreground, stage.cell(at: "Which").background] == [
        .rgb(sheet.ink), .rgb(sheet.ground),
      ])
    #expect(try stage.cell(at: "green").foreground == .rgb(RGB(0x00FF00)))
    #expect(try stage.cell(at: "marked").background == .rgb(RGB(0xFFFF00)))
    let plain = try Stage(
      note: ["Q": "<font color=black>word</font>", "A": "it"], front: "{{Q}}", back: "{{A}}", css: ".card {color: navy}"
    )
    #expect(try plain.cell(at: "word").background == .rgb(RGB(0xE1353C)))
  }

  @Test func codeIsOneBlockInColoursThatCanBeCopied() throws {
    let code = "fn main() {\n\n\tlet s = \"a\"; // why\n}"
    let stage = try Stage("Q: Why?\n```rust\n\(code)\n```\nA: Moved\u{1B}[2J", name: "own.md")
    let (corner, widest) = try (#require(stage.place(of: "fn main")), #require(stage.place(of: "why")).column + 3)
    let grounds = (corner.row..<corner.row + 4).flatMap { row in
      (corner.column - 1...widest).map { stage.app.grid[$0, row].background }
    }
    #expect(Set(grounds) == [.rgb(Palette.sheet(isLight: false).code.ground)])
    #expect(try Set(["let", "s =", "\"a\"", "// why"].map { try stage.cell(at: $0).foreground }).count == 4)
    #expect(!stage.shows("own.md"))
    stage.press(.space)
    #expect(stage.shows("From own.md:1"))
    stage.press("y", "y")
    #expect(stage.app.takeRequests() == [.copy(code), .copy("Why?\n\(code)\nMoved[2J")])
  }

  @Test func codeKeepsItsIndentsAndMarksWhatIsWrapped() throws {
    let long = Array(repeating: "word", count: 20).joined(separator: " ")
    let stage = try Stage("Q: Why?\n```\nall:\n\tcc \(long)\n```\n```\nnext\n```\nA: b")
    let places = try ["all:", "cc", "↳", "next"].map { try #require(stage.place(of: $0)) }
    #expect(places.map { $0.column - places[0].column } == [0, 4, 0, 0])
    #expect(places.map { $0.row - places[0].row } == [0, 1, 2, 4])
  }

  @Test func aWideTableWrapsInItsColumns() throws {
    let cell = "one two three four five six seven"
    let stage = try Stage("Q: t\nA:\n| a | b |\n|-|-|\n| \(cell) | \(cell) |", size: (60, 24))
    stage.press(.space)
    #expect(stage.page.suffix(2) == ["one two three four five │ one two three four five", "six seven │ six seven"])
  }

  @Test(arguments: [Graphics.none, .pixels(.init(cell: Stage.cell))]) func zoomTakesThePictureInView(graphics: Graphics)
    throws
  {
    let lines = (1...30).map { "line \($0)" }.joined(separator: "\n")
    let stage = try Stage("Q: q\nA: ![](a.bmp)\n\(lines)\nExtra [Slide]: ![](b.bmp)", graphics: graphics) {
      for name in ["a.bmp", "b.bmp"] { try $0.write(name, bytes: bitmap(0xFF)) }
    }
    for (key, name) in [(.space, "a.bmp"), (.end, "b.bmp")] as [(Key, String)] {
      stage.press(key)
      stage.paint()
      stage.press("z")
      guard case .picture(let picture, _) = stage.app.nextPaintJob else { throw Failure("nothing is zoomed") }
      #expect(picture.path.ends(name))
      stage.press(.escape)
      stage.paint()
    }
    #expect(
      stage.faces.last?.parts.last(where: { $0.role == .heading })?.blocks[0].text.text == "Slide" || graphics == .none)
  }
}
