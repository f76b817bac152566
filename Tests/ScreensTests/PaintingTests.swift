import Canvas
import Content
import Gestures
import Learning
import PaintJobs
import Screens
import TestSupport
import Testing
import UnicodeText

extension Stage {
  /// Where the top card is in pixels, as cells.
  fileprivate var paintedCard: Rect? { app.imageLayer.images.last.map { Self.cell.cells(under: $0.body) } }

  fileprivate var cardCells: Rect {
    let grid = app.grid
    let red = grid.bounds.rows.flatMap { y in
      grid.bounds.columns.filter { grid[$0, y].background == .rgb(RGB(0xE1353C)) }.map {
        Rect(x: $0, y: y, width: 1, height: 1)
      }
    }
    return red.reduce(red.first ?? Rect(width: 0, height: 0)) { $0.union($1) }
  }

  fileprivate var inkedRows: Int {
    let (grid, white) = (app.grid, Color.rgb(RGB(0xFFFFFF)))
    return grid.bounds.rows.count { y in
      grid.bounds.columns.contains {
        grid[$0, y].background == white
          || ("▀"..."▟").contains(Unicode.Scalar(grid[$0, y].glyph.scalar)!) && grid[$0, y].foreground == white
      }
    }
  }

  var faces: [Face] {
    jobs.compactMap { if case .face(let face) = $0, !face.parts.isEmpty { face } else { nil } }
  }
}

@Suite struct LargeTextTests {
  let deck = "word\treading\tmeaning\n金曜日\tきんようび\tFriday\n山\tやま\tmountain\n"

  @Test(arguments: [(80, 24, 8), (160, 48, 14)]) func itGrowsWithTheWindowAndNothingMovesWhenItComes(
    width: Int, height: Int, rows: Int
  ) throws {
    let stage = try Stage(deck, size: (width, height), graphics: Graphics.none)
    stage.wait()
    let before = (stage.cardCells, stage.lines)
    #expect(stage.inkedRows == 0)
    stage.paint()
    #expect(stage.inkedRows >= rows)
    #expect(stage.cardCells == before.0)
    #expect(stage.lines == before.1)
    stage.press(.space)
    #expect(stage.inkedRows >= rows)
    #expect(stage.text.contains("金曜日 きんようび"))
    #expect(stage.shows("Friday"))
  }

  @Test func theNextCardIsDrawnAhead() throws {
    let stage = try Stage(deck, graphics: Graphics.none)
    stage.paint()
    stage.press("3")
    #expect(stage.inkedRows >= 8)
  }

  @Test(arguments: [
    ("large_text = off", "山\tmountain"), ("", "hill\t山"), ("", String(repeating: "山", count: 30) + "\thills"),
  ])
  func itIsOnlyForShortQuestionsAndCanBeTurnedOff(config: String, row: String) throws {
    let stage = try Stage("question\tanswer\n" + row, config: config, graphics: Graphics.none)
    #expect(stage.app.nextPaintJob == nil)
  }

  @Test func aLongBackComesBeforeIt() throws {
    let stage = try Stage("word,meaning,a,b,c\n山,mountain,one,two,three", graphics: Graphics.none)
    stage.paint()
    stage.press(.space)
    #expect(["mountain", "one", "two", "three"].allSatisfy(stage.shows))
  }

  @Test func withoutAFontTheCardIsPlainAndSaysWhy() throws {
    let stage = try Stage(deck, graphics: Graphics.none)
    stage.paint { _ in Painting(nil, trouble: "No font.") }
    #expect(stage.cardCells.height == 12)
    #expect(stage.shows("No font."))
    stage.press("3")
    #expect(stage.app.nextPaintJob == nil)
    #expect(!stage.shows("No font."))
  }

  @Test func itWaitsWhileTheTerminalMayHavePixels() throws {
    #expect(try Stage(deck, graphics: .unknown).app.nextPaintJob == nil)
  }
}

@Suite struct PixelTests {
  private func stage(_ deck: String = numberedDeck(4), pace: Graphics.Pace = .turns, config: String = "") throws
    -> Stage
  {
    try Stage(deck, config: config, graphics: .pixels(.init(cell: Stage.cell, pace: pace))) {
      try $0.write("a.bmp", bytes: bitmap(0x0000FF))
    }
  }

  @Test(arguments: [numberedDeck(4), "Q: 山\nA: hill", "Q: ![](a.bmp)\nA: blue"])
  func thePaintedCardTakesTheCellCardsPlace(deck: String) throws {
    let stage = try stage(deck)
    let cells = stage.cardCells
    stage.paint()
    #expect(stage.paintedCard == cells)
    #expect(stage.cardCells.isEmpty)
    #expect(stage.app.imageLayer.images.last?.pose.size() == stage.app.imageLayer.images.last?.pose.bitmap.bounds)
  }

  @Test func theBackAndTheNextCardAreDrawnAhead() throws {
    let stage = try stage(config: "motion = reduced")
    stage.paint()
    let shown =
      [stage.app.imageLayer]
      + ([.space, "3"] as [Key]).map { key in
        stage.press(key)
        return stage.app.imageLayer
      }
    let texts = stage.faces.map { $0.parts.flatMap(\.blocks).map(\.text.text) }
    #expect(texts == [["q1"], ["q1", "a1"], ["q2"]])
    #expect(shown.map(\.images.last?.pose.bitmap) == stage.faces.map { stage.bitmap(of: .face($0)) })
  }

  @Test func aFrontHoldsNothingOfItsAnswer() throws {
    let stage = try stage("Q: 山[やま]\nA: hill ![](a.bmp)\nExtra [Note]: high")
    stage.paint()
    #expect(stage.faces[0].parts == [Face.Part(.question, StyledText("山"))])
    #expect(stage.faces[0].language == "ja")
    #expect(stage.faces[1].parts.map(\.role) == [.question, .answer, .heading, .commentary])
  }

  @Test(arguments: [(Graphics.Pace.turns, true), (.slides, false), (.stands, nil)] as [(Graphics.Pace, Bool?)])
  func aDragIsAsLivelyAsTheTerminalAllows(pace: Graphics.Pace, turns: Bool?) throws {
    let stage = try stage(pace: pace)
    stage.paint()
    stage.pointer(.press, 40, 11)
    stage.pointer(.move, 30, 11)
    #expect(stage.shows("q1") == (turns == nil))
    #expect(stage.app.imageLayer.images.last.map { $0.pose.angle != 0 } == turns)
  }

  @Test func aDialogOrATabLeavesNoImageAndANoticeIsCutOut() throws {
    let stage = try stage()
    stage.paint()
    stage.press("u")
    #expect(stage.app.imageLayer.windows == [Rect(y: 1, width: 80, height: 21)])
    for keys in [["?"], [.escape, .backTab]] as [[Key]] {
      for key in keys { stage.press(key) }
      #expect(stage.app.imageLayer.images.isEmpty)
    }
  }

  @Test func aGradeOnThePaintedCardTakesAClick() throws {
    let stage = try stage()
    stage.paint()
    stage.press(.space)
    let card = try #require(stage.paintedCard)
    stage.drag((card.x + 4, card.maxY - 1))
    #expect(try stage.grades == [4])
  }

  @Test func aPainterThatIsLateGivesWayToCells() throws {
    let stage = try stage(config: "motion = reduced")
    stage.paint()
    stage.type("33")
    #expect(!stage.shows("q3"))
    #expect(stage.paintedCard != nil)
    stage.wait(0.5)
    #expect(stage.shows("q3"))
  }

  @Test func graphicsCanBeTurnedOff() throws {
    #expect(try stage(config: "graphics = off").app.nextPaintJob == nil)
  }

  @Test(arguments: [true, false]) func aKeyOrAPinchFillsTheWindowWithAPicture(byKey: Bool) throws {
    let stage = try stage("Q: ![](a.bmp)\nA: blue")
    stage.paint()
    if byKey { stage.press("z") } else { stage.drag((46, 11), (52, 11), (60, 11), button: .right) }
    stage.paint()
    #expect(stage.app.imageLayer.images.map(\.frame) == [Stage.cell.pixels(of: Rect(y: 1, width: 80, height: 22))])
    stage.press(.escape)
    stage.paint()
    #expect(stage.paintedCard?.width == 64)
  }

  @Test func theWelcomeAndAMatchArePaintedToo() throws {
    let stage = try Stage(
      numberedDeck(4), config: "challenge_mode = match", welcomes: true, graphics: .pixels(.init(cell: Stage.cell)))
    stage.paint()
    #expect([stage.app.imageLayer.images.count, stage.shows("Welcome") ? 1 : 0] == [1, 0])
    stage.press(.enter, .tab, .down)
    let (question, answer) = try (#require(stage.place(of: "q1")), #require(stage.place(of: "a1")))
    stage.paint()
    #expect([stage.app.imageLayer.images.count, stage.shows("q1") ? 1 : 0] == [8, 0])
    stage.drag(question, (question.column + 9, question.row), answer)
    stage.paint()
    #expect(stage.app.imageLayer.images.count == 6)
  }

  @Test func aQuestionAndACardsDetailsArePaintedToo() throws {
    let stage = try stage()
    for (keys, roles) in [([.tab], [.question]), ([.tab, .down, .right, .enter], [.question, .answer])]
      as [([Key], [Face.Role])]
    {
      for key in keys { stage.press(key) }
      stage.paint()
      #expect(stage.faces.last?.parts.map(\.role) == roles)
      #expect(stage.app.imageLayer.images.count == 1)
    }
  }
}
