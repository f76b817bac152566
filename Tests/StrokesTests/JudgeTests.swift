import Gestures
import Learning
import Platform
import Strokes
import TestSupport
import Testing
import UnicodeText

func line(_ x: Double, _ y: Double, _ endX: Double, _ endY: Double) -> Stroke {
  Stroke([Point(x: x, y: y), Point(x: endX, y: endY)])
}

extension Attempt {
  init(_ word: String) throws { self = try #require(Attempt(word, from: packedStrokes())) }

  @discardableResult
  mutating func write(_ strokes: some Sequence<Stroke>, rows: Int = 20) -> [StrokeJudge.Ruling?] {
    strokes.map { write($0.reported(rows: rows), grain: 1 / Double(rows)) }
  }
}

@Suite struct JudgeTests {
  /// From the smallest window's pad to that of 160×48.
  @Test func everyBuiltInCharacterPassesWithItsOwnStrokesAtEachPadSize() throws {
    let folder = "\(Path.folder(of: Path.folder(of: Path.folder(of: #filePath))))/decks"
    let questions = Files.names(in: folder).flatMap { Files.text(of: "\(folder)/\($0)")?.text.lines ?? [] }
    let characters = Set(
      questions.map { $0.pieces("\t")[0] }.joined().filter { String($0).script?.isJapanese == true || $0 == "ー" })
    #expect(characters.count > 550)
    let book = try packedStrokes()
    for character in characters {
      let blank = try #require(Attempt(String(character), from: book), "\(character)")
      let refusing = (8...30).filter { rows in
        var attempt = blank
        attempt.write(attempt.letter.strokes, rows: rows)
        return Verdict(on: attempt) != .correct
      }
      #expect(refusing == [], "\(character)")
    }
  }

  @Test func aRefusedStrokeIsCalledWhatItIs() throws {
    let own = try strokes(of: "木")
    var attempt = try Attempt("木")
    #expect(
      attempt.write([own[0].reversed, own[1], own[0], own[0], own[3], own[1].reversed, own[1]]) == [
        .backwards, .outOfOrder, .accepted, .missed, .outOfOrder, .backwards, .accepted,
      ])
    #expect((attempt.slips, attempt.shownStrokes, attempt.written) == (5, 1, 2))
  }

  @Test(arguments: 1...20) func aHandThatIsUnsteadyAndOffCentreIsAccepted(seed: Int) throws {
    var random = SeededRandom(seed: UInt64(seed))
    func stray(_ most: Double) -> Point {
      Point(x: .random(in: -most...most, using: &random), y: .random(in: -most...most, using: &random))
    }
    for character in "あねツ山学語" {
      let (scale, shift, middle) = (Double.random(in: 0.8...1.05, using: &random), stray(0.05), Point(x: 0.5, y: 0.5))
      let written = try strokes(of: character).map { stroke in
        let own = stray(0.015)
        return stroke.map { middle + ($0 - middle) * scale + shift + own + stray(0.004) }
      }
      var attempt = try Attempt(String(character))
      attempt.write(written)
      #expect(Verdict(on: attempt) == .correct, "\(character)")
    }
  }

  @Test func straightLinesWillDoButNoScribbleOrQuarterTurn() throws {
    var attempt = try Attempt("十")
    let zigzag = Stroke((0...12).map { Point(x: 0.15 + Double($0) * 0.06, y: $0 % 2 == 0 ? 0.3 : 0.7) })
    #expect(
      attempt.write([zigzag, line(0.2, 0.1, 0.2, 0.4), line(0.2, 0.5, 0.8, 0.5), line(0.5, 0.2, 0.5, 0.8)]) == [
        .missed, .missed, .accepted, .accepted,
      ])
  }

  @Test(arguments: ["ソリ", "リソ", "ぬね", "れわ", "るそ", "入八", "午牛"])
  func aLookAlikeIsNeverCorrect(pair: String) throws {
    var attempt = try Attempt(String(pair.suffix(1)))
    attempt.write(try strokes(of: pair[pair.startIndex]))
    #expect(attempt.mistaken.first?.written.character == pair.first || !attempt.isComplete)
    #expect(Verdict(on: attempt) == .notQuite)
  }

  @Test(arguments: ["こコ", "うラ", "へ一", "こ二"]) func aCharacterOfAnotherScriptIsNotCorrect(pair: String) throws {
    var attempt = try Attempt(String(pair.suffix(1)))
    attempt.write(try strokes(of: pair[pair.startIndex]))
    #expect(Verdict(on: attempt) != .correct)
  }

  @Test func aHookThatIsLeftOutDoesNotFailTheCard() throws {
    var attempt = try Attempt("り")
    attempt.write([
      line(0.32, 0.2, 0.32, 0.58), Stroke([(0.68, 0.15), (0.68, 0.6), (0.45, 0.88)].map(Point.init(x:y:))),
    ])
    #expect(Verdict(on: attempt) >= .almost)
  }

  @Test func strokesThatAreJoinedOrTooManyAreFaultsThatAnUndoTurnsIntoSlips() throws {
    var (attempt, own) = try (Attempt("さ"), strokes(of: "さ"))
    #expect(attempt.write([own[0], Stroke(own[1].points + own[2].points)]) == [.accepted, .joined])
    (attempt, own) = try (Attempt("一は"), strokes(of: "一") + strokes(of: "ば"))
    attempt.write(own)
    #expect(attempt.hasExtraStroke && Verdict(on: attempt) == .notQuite)
    attempt.takeBack()
    #expect(Verdict(on: attempt) == .almost)
    for _ in 0..<4 { attempt.takeBack() }
    #expect(attempt.isBlank && attempt.slips == 1)
  }

  @Test func aSwipeOrASecondGoIsNoStrokeTooMany() throws {
    let own = try strokes(of: "は")
    for more in [own, [line(0.8, 0.5, 0.1, 0.55)]] {
      var attempt = try Attempt("は")
      attempt.write(own + more)
      #expect(Verdict(on: attempt) == .correct)
    }
  }

  @Test(arguments: ["子", "糸", "院"]) func joinedStrokesAreNotCalledOutOfOrder(word: String) throws {
    var attempt = try Attempt(word)
    #expect(attempt.write([Stroke(attempt.letter.strokes.prefix(2).flatMap(\.points))]) == [.joined])
  }

  @Test(arguments: ["木本", "王玉", "休体", "はば", "白自", "問間", "日目", "大犬", "二三"])
  func aLongerCharacterIsNeverCorrect(pair: String) throws {
    var attempt = try Attempt(String(pair.prefix(1)))
    attempt.write(try strokes(of: Character(String(pair.suffix(1)))))
    #expect(Verdict(on: attempt) != .correct)
  }

  @Test func aClickIsNoSlipAndStandsOnlyForADot() throws {
    var attempt = try Attempt("一")
    #expect(attempt.write([Stroke([Point(x: 0.5, y: 0.5)])]) == [nil])
    #expect(attempt.isBlank && attempt.slips == 0)
    let own = try strokes(of: "が")
    attempt = try Attempt("が")
    attempt.write(own.prefix(3) + own.suffix(2).map { Stroke([$0.resampled(to: 3).points[1]]) })
    #expect(Verdict(on: attempt) == .correct)
  }

  @Test(arguments: [
    ("三", 0, 0, Verdict.correct), ("三", 1, 0, .almost), ("三", 2, 0, .almost), ("三", 3, 0, .notQuite),
    ("三", 0, 1, .notQuite), ("漢字", 0, 1, .almost), ("漢字", 3, 0, .almost), ("漢字", 6, 0, .notQuite),
    ("漢字", 0, 3, .notQuite),
  ]) func slipsAndHintsMakeTheVerdict(word: String, slips: Int, hints: Int, verdict: Verdict) throws {
    var attempt = try Attempt(word)
    let own = attempt.letters.flatMap(\.strokes)
    attempt.write(repeatElement(own[0].reversed, count: slips))
    for (index, stroke) in own.enumerated() {
      if index < hints { attempt.showNext() }
      attempt.write([stroke])
    }
    #expect(attempt.isComplete)
    #expect(Verdict(on: attempt) == verdict)
  }
}
