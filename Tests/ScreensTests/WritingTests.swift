import Canvas
import Gestures
import Keymap
import Learning
import LibrarySupport
import Strokes
import TestSupport
import Testing
import UnicodeText

@testable import Screens

extension Stage {
  var pad: Rect? {
    guard let first = place(of: "┏"), let last = place(of: "┛") else { return nil }
    return Rect(x: first.column, y: first.row, width: last.column - first.column + 1, height: last.row - first.row + 1)
  }

  /// The rows of the pad, with their blocks.
  var padLines: [String] {
    guard let pad else { return [] }
    return pad.rows.map { row in String(pad.columns.map { Character(Unicode.Scalar(app.grid[$0, row].glyph.scalar)!) })
    }
  }

  func draw(_ stroke: Stroke, on given: Rect? = nil, letsGo: Bool = true) throws {
    let pad = try #require(given ?? pad, "\(text)")
    let cells = stroke.cells(rows: pad.height).map { (pad.x + $0.column, pad.y + $0.row) }
    pointer(.press, cells[0].0, cells[0].1)
    for (column, row) in cells.dropFirst() { pointer(.move, column, row) }
    if letsGo { pointer(.release, cells.last!.0, cells.last!.1) }
  }

  func write(_ word: String) throws {
    for stroke in try word.flatMap(strokes) { try draw(stroke) }
    wait()
  }

  var answeredIDs: [String] { get throws { try library.reviews().map(\.card.description) } }
}

@Suite struct WritingTests {
  static let deck = "question\tpronunciation\tanswer\n十\tじゅう\tten\n山川\tやまかわ\tlandscape\nhello\t\tbonjour\n"

  private func stage(
    _ deck: String = deck, size: (Int, Int) = (80, 24), config: String = "", depth: ColorDepth = .direct
  ) throws -> Stage {
    try Stage(deck, size: size, depth: depth, config: "ask = written\n" + config)
  }

  @Test func theFrontHasTheMeaningAndTheReadingBesideABlankPad() throws {
    let stage = try stage()
    #expect(stage.pad == Rect(x: 39, y: 2, width: 40, height: 20))
    #expect(
      stage.lines.dropFirst().dropLast().map { String($0.prefix(36)).filter { !"┏┗".contains($0) }.trimmed }.filter {
        !$0.isEmpty
      } == [
        "Write the word with the mouse", "Stroke by stroke, in order", "New", "ten", "じゅう", "Stroke 1 of 2", "In kanji",
        "Remembered 0/3",
        String(repeating: "─", count: 28),
      ])
    #expect(!stage.padLines.joined().contains { "█▄".contains($0) })
  }

  @Test func inkFollowsThePressAndThenTakesItsTrueShape() throws {
    let stage = try stage(size: (40, 12), depth: .none)
    try stage.draw(Stroke([Point(x: 0.2, y: 0.35)]), letsGo: false)
    #expect(stage.padLines[3] == "┃   ▄              ┃")
    try stage.draw(Stroke([Point(x: 0.2, y: 0.35), Point(x: 0.8, y: 0.35)]))
    #expect(stage.padLines[3] == "┃   ▄▄▄▄▄▄▄▄▄▄▄▄▄  ┃")
    stage.press("t")
    #expect(
      stage.padLines.joined(separator: "\n") == """
        ┏━━━━━━━━━━━━━━━━━━┓
        ┃        ▀         ┃
        ┃        ▒         ┃
        ┃        ▒         ┃
        ┃ ▄▄▄▄▄▄▄▒▀▀▀▀▀▀▀▀ ┃
        ┃        ▒         ┃
        ┃        ▒         ┃
        ┃        ▒         ┃
        ┃        ▒         ┃
        ┗━━━━━━━━▒━━━━━━━━━┛
        """)
  }

  @Test func withNoSlipItIsCorrectAndIsSavedAnswerFirst() throws {
    let stage = try stage()
    try stage.write("十")
    #expect(stage.shows("✓ Correct") && stage.shows("Enter grades it “Remembered”"))
    #expect(try stage.grades == [])
    stage.press(.enter)
    #expect(stage.shows("＿＿"))
    try stage.write("山")
    #expect(stage.shows("山＿") && stage.shows("Stroke 1 of 3"))
    try stage.write("川")
    stage.press("4")
    #expect(stage.pad == nil && stage.shows("hello") && !stage.shows("bonjour"))
    stage.press(.left)
    #expect(try stage.grades == [3, 4, 3])
    #expect(try stage.answeredIDs.map { $0.ends("/r") } == [true, true, false])
  }

  @Test func slipsAreNamedAndProposeTheGradeWhichASwipeOverrules() throws {
    let (stage, own) = (try stage(), try strokes(of: "十"))
    let blank = stage.padLines
    try stage.draw(own[0].reversed)
    #expect(stage.shows("✗ That was backwards") && stage.padLines != blank && stage.app.isAnimating)
    stage.wait()
    #expect(stage.padLines == blank && !stage.app.isAnimating)
    try stage.draw(own[1])
    #expect(stage.shows("✗ That was out of order") && stage.shows("Stroke 1 of 2"))
    try stage.write("十")
    #expect(stage.shows("≈ Almost") && stage.shows("2 slips") && stage.shows("Enter grades it “Hard”"))
    stage.drag((25, 10), (5, 10))
    #expect(try stage.grades == [3])
  }

  @Test func theThirdSlipShowsTheStroke() throws {
    let (stage, own) = (try stage(depth: .none), try strokes(of: "十"))
    for slip in 1...3 {
      try stage.draw(own[1])
      stage.wait()
      #expect(stage.padLines.joined().contains("▒") == (slip == 3))
    }
    try stage.write("十")
    #expect(stage.shows("✗ Not quite") && stage.shows("3 slips, 1 hint"))
  }

  @Test(arguments: [Key.space, .enter]) func givingUpDrawsTheStrokesAndTracingThemChangesNothing(key: Key) throws {
    let stage = try stage(depth: .none)
    stage.app.handle(.key(key))
    stage.wait(0.8)
    #expect(stage.shows("✗ Not quite") && stage.padLines.joined().contains { "▀▄".contains($0) })
    try stage.write("十")
    #expect(stage.shows("✓ Traced") && stage.shows("✗ Not quite"))
    stage.press(.enter)
    #expect(try stage.grades == [1])
  }

  @Test func undoTakesBackStrokesAndThenAnAnswerWithoutTurningTheDeck() throws {
    let stage = try stage()
    stage.press(.left)
    try stage.write("山")
    stage.press("u")
    #expect(try stage.shows("＿＿") && stage.shows("Stroke 3 of 3") && stage.grades == [3])
    stage.press("u", "u", "u")
    #expect(try stage.shows("No stroke to take back") && stage.grades == [3])
    stage.press("u")
    #expect(try stage.shows("Stroke 1 of 2") && stage.grades == [])
    stage.press("r")
    #expect(stage.shows("Writing is always answer first"))
    #expect(stage.library.settings.inForce(for: "d").direction == .question)
  }

  @Test func undoForgetsNoSlipAndNoGivingUp() throws {
    let (stage, own) = (try stage(), try strokes(of: "十"))
    for stroke in [own[1], own[0], own[1]] { try stage.draw(stroke) }
    stage.press("u")
    #expect(stage.shows("Stroke 2 of 2") && !stage.shows("Almost"))
    try stage.draw(own[1])
    #expect(stage.shows("≈ Almost"))
    stage.press("u", .space, "u")
    #expect(stage.shows("✗ Not quite"))
  }

  @Test func aStrokeTooManyCountsOnlyIfItComesAtOnce() throws {
    let (stage, own) = (try stage("question\tanswer\n木\ttree\n大\tbig\n"), try strokes(of: "本"))
    for stroke in own { try stage.draw(stroke) }
    #expect(stage.shows("✗ Not quite") && stage.shows("A stroke too many"))
    stage.press("u")
    #expect(stage.shows("≈ Almost") && stage.shows("1 slip"))
    stage.press(.enter)
    try stage.write("大")
    stage.wait()
    try stage.draw(own[4])
    #expect(stage.shows("✓ Correct"))
  }

  @Test func readingThatIsLeftDueIsSpokenOf() throws {
    let stage = try Stage(Self.deck)
    stage.press(.left, .left)
    try stage.library.settings.set(.ask, to: "written", for: nil)
    try stage.launch(on: 9)
    #expect(stage.shows("Due the other way round: 2 cards. Direction “both” in Settings asks them too."))
  }

  @Test func anAnkiBackThatRepeatsTheWordGivesItsReading() throws {
    let stage = try Stage(
      note: ["Word": "食べ物", "Reading": "食[た]べ 物[もの]", "Meaning": "food"], front: "{{Word}}",
      back: "{{furigana:Reading}}<br>{{Meaning}}")
    try stage.library.settings.set(.ask, to: "written", for: nil)
    stage.app.reload()
    #expect(stage.pad != nil && stage.shows("food") && stage.shows("たべもの") && !stage.shows("食"), "\(stage.text)")
  }

  @Test func aStrokeThatIsInterruptedIsNoSlip() throws {
    let stage = try stage()
    try stage.draw(strokes(of: "十")[1], letsGo: false)
    stage.app.resize(to: Rect(width: 50, height: 40))
    #expect(stage.pad == Rect(x: 5, y: 18, width: 40, height: 20))
    try stage.write("十")
    #expect(stage.shows("✓ Correct"))
  }

  @Test(arguments: [(40, 12), (41, 13), (60, 18), (44, 30), (79, 23), (120, 14), (160, 48)])
  func itWorksAtAnySizeInLearnAndInChallenge(size: (Int, Int)) throws {
    let stage = try stage("question\tanswer\n語\tlanguage\n", size: size, config: "challenge_mode = written")
    for _ in 0..<2 {
      #expect(stage.shows("language") && stage.shows("Stroke 1 of 14"), "\(stage.text)")
      try stage.write("語")
      #expect(stage.shows("✓ Correct"), "\(stage.text)")
      stage.press(.tab)
    }
  }

  @Test func theFrontNeverHasTheWordAndTellsItFromItsTwin() throws {
    var stage = try stage("question\tpronunciation\tanswer\nねこ\tねこ\tcat, as in こねこ\n")
    #expect(!stage.shows("ねこ") && stage.shows("cat, as in こ〇〇") && stage.shows("In hiragana"))
    stage = try self.stage("question\tpronunciation\tanswer\nまた あした\tまた あした。\tsee you\n")
    #expect(stage.pad != nil && !stage.shows("あした"))
    stage = try self.stage("question\tanswer\nぢ\tji\nじ\tji\nジ\tji\n")
    #expect(stage.shows("In hiragana, not じ"))
  }

  @Test func aLessonDrawsTheStrokesAndItsGuideFadesWithEachTracing() throws {
    let stage = try stage(config: "lessons = on", depth: .none)
    func marks() -> Set<Character> { Set(stage.padLines.joined().filter { "·░▒▀".contains($0) }) }
    #expect(stage.shows("Lesson") && stage.shows("Watch, then trace it"))
    try stage.draw(strokes(of: "十")[0])
    stage.press("u")
    #expect(stage.shows("Stroke 1 of 2"))
    stage.wait(9)
    #expect(marks().isSuperset(of: "░▒"))
    try stage.write("十")
    #expect(marks() == ["·"] && stage.shows("Again, with a fainter guide"))
    try stage.write("十")
    #expect(marks() == [] && stage.shows("Now without the guide"))
    try stage.write("十")
    #expect(stage.shows("✓ Without the guide"))
    stage.press(.enter, .enter, .enter)
    #expect(try !stage.shows("Lesson") && stage.grades == [])
  }

  @Test func aChallengeIsWrittenWhateverTheDeckAsksAndLeavesTheSchedule() throws {
    let stage = try Stage("question\tanswer\n十\tten\n", config: "challenge_asks = pronunciation")
    stage.press(.tab)
    try stage.click("written")
    try stage.draw(strokes(of: "十")[0])
    stage.press("u")
    #expect(stage.shows("Stroke 1 of 2"))
    stage.press(.space)
    #expect(stage.shows("✗ Not quite") && stage.shows("The answer is: 十"))
    stage.press("o", .enter)
    #expect(try stage.shows("Score 1/1") && stage.grades == [])
    let other = try Stage(config: "challenge_mode = written")
    other.press(.tab)
    #expect(other.pad == nil && other.shows("so they have choices"))
  }

  @Test func theBackOfAJapaneseCardPlaysItsStrokeOrder() throws {
    let stage = try Stage("question\tanswer\nthe river (1)\t川と山\nsea\tmar\n")
    stage.press("w")
    #expect(stage.pad == nil)
    stage.press(.space)
    stage.app.handle(.key("w"))
    #expect(stage.shows("川 と 山") && stage.shows("3 strokes"))
    stage.wait(3)
    #expect(stage.shows("2 strokes"))
    stage.press(.right)
    try stage.write("山")
    #expect(stage.shows("✓ Traced"))
    stage.press(.enter, .left, .space, "w")
    #expect(try stage.pad == nil && stage.grades == [3])
  }

  @Test func theCourseOffersWritingAfterItsFirstLessonAndKeepsReading() throws {
    let stage = try Stage(welcomes: true)
    try stage.click("Japanese from scratch")
    for _ in 0..<10 {
      #expect(!stage.shows("learn to write"))
      stage.press(.left)
    }
    #expect(stage.shows("Press W if you would like to learn to write these too.") && stage.pad == nil)
    stage.press("W")
    #expect(stage.shows("Lesson") && stage.pad != nil)
    try stage.launch(on: 3)
    let dealt = try stage.library.study.deal(FlashDeck(["Hiragana"]), rounds: 9, extraNew: 0, at: stage.now).cards
    #expect(dealt.count { !$0.isReversed } >= 5)
    #expect(try stage.grades == [3, 3, 3, 3, 3])
  }

  @Test func inPixelsOnlyTheInkIsNewInEachFrame() throws {
    let stage = try Stage(Self.deck, config: "ask = written", graphics: .pixels(Graphics.Display(cell: Stage.cell)))
    stage.paint()
    let (before, pad) = (stage.app.imageLayer.images, Rect(x: 39, y: 2, width: 40, height: 20))
    #expect(stage.pad == nil && before.last?.frame == Stage.cell.pixels(of: pad))
    try stage.draw(Stroke([Point(x: 0.2, y: 0.5), Point(x: 0.5, y: 0.5)]), on: pad, letsGo: false)
    _ = stage.app.render()
    let ink = try #require(stage.app.imageLayer.images.last)
    #expect(stage.app.imageLayer.images == before + [ink])
    #expect(ink.frame.width < 90 && ink.frame.height < 16)
    #expect(ink.pose.bitmap[ink.frame.width / 2, ink.frame.height / 2] == 0xFF58_A6FF && ink.pose.bitmap[0, 0] == 0)
  }
}
