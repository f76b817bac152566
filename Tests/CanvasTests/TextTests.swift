import Canvas
import Content
import Testing
import UnicodeText

func drawn(_ text: String, width: Int) -> [String] {
  let lines = TextLine.wrap(StyledText(text), width: width)
  var grid = Grid(width: width, height: lines.count)
  for (row, line) in lines.enumerated() { grid.draw(line, column: 0, row: row) { _ in Style(.ink) } }
  return grid.lines
}

@Suite struct TextTests {
  @Test func wrapsAtSpacesAndBetweenWideCharacters() {
    #expect(
      drawn("the well-known fox\n\nabcdefghijkl", width: 10) == ["the well-", "known fox", "", "abcdefghij", "kl"])
    #expect(drawn("これはペンです。はい", width: 14) == ["これはペンで", "す。はい"])
  }

  @Test func drawsComposedTextWithoutControls() {
    #expect(drawn("か\u{3099}\u{1B}[31m\u{9B}x", width: 20)[0].unicodeScalars.elementsEqual("が[31mx".unicodeScalars))
    #expect(drawn("👩‍👩‍👧 ❤️", width: 20) == ["👩 ❤"])
    #expect("ｶﾞ".cellWidth == 2)
    #expect("น้ำ".cellWidth == 2)
    #expect("é日".cellWidth == 3)
  }

  @Test func hebrewReadsRightToLeft() {
    #expect(drawn("ספר", width: 9) == ["רפס"])
    #expect(drawn("a (ספר) 12", width: 12) == ["a (רפס) 12"])
  }

  @Test func aWideGlyphIsNeverCutInHalf() {
    var grid = Grid(width: 5, height: 1)
    grid.draw(TextLine("日本語", fitting: 9), column: 0, row: 0) { _ in Style(.ink) }
    #expect(grid.lines == ["日本"])
    grid.draw("x", in: Rect(x: 1, width: 1, height: 1), .left, Style(.ink))
    #expect(grid.lines == [" x本"])
  }

  @Test func foldingKeepsDakuten() {
    #expect("ＣａｆÉ ﾈｺ".searchFolded == "cafe ねこ")
    #expect("がっこう".searchFolded != "かっこう".searchFolded)
  }

  @Test func romajiAndPinyin() {
    #expect(
      ["konnichiha", "kitte", "matcha", "kin'youbi", "shimbun", "tyotto", "kak"].map(Kana.hiragana) == [
        "こんにちは", "きって", "まっちゃ", "きんようび", "しんぶん", "ちょっと", "かk",
      ])
    #expect(Pinyin.marked("ni3 hao3 lv4 gou3 gui4 ma5") == "nǐ hǎo lǜ gǒu guì ma")
  }

  @Test func editDistanceCountsASwapAsOne() {
    #expect(editDistance(Array("recieve"), Array("receive"), limit: 1) == 1)
    #expect(editDistance(Array("kitten"), Array("sitting"), limit: 3) == 3)
    #expect(editDistance(Array("kitten"), Array("sitting"), limit: 2) == nil)
  }
}

@Suite struct AbridgingTests {
  func abridged(_ texts: [String], width: Int, height: Int = 1) -> [[String]] {
    TextLine.abridge(texts, width: width, height: height).map { lines in
      var grid = Grid(width: width, height: lines.count)
      for (row, line) in lines.enumerated() { grid.draw(line, column: 0, row: row) { _ in Style(.ink) } }
      return grid.lines
    }
  }

  @Test func theEndGoesAtAWord() {
    #expect(abridged(["one two three four, five six"], width: 12, height: 2) == [["one two", "three four…"]])
    #expect(abridged(["exactly ten", "", "これはペンです"], width: 11) == [["exactly ten"], [""], ["これはペン…"]])
  }

  @Test func aLongWordIsCutRatherThanLost() {
    #expect(abridged(["to internationalise"], width: 12) == [["to internat…"]])
  }

  @Test func onlyLookalikesLoseTheirMiddles() {
    let texts = ["the capital of Peru", "the capital of Chad", "a river in Egypt"]
    #expect(abridged(texts, width: 12) == [["the c… Peru"], ["the c… Chad"], ["a river in…"]])
    #expect(abridged([texts[0], texts[0]], width: 12) == [["the capital…"], ["the capital…"]])
  }
}

@Suite struct DrawingTests {
  @Test func aBoxHasEdgesFinerThanACell() {
    var grid = Grid(width: 6, height: 1)
    grid.fill(
      RoundedBox(Rect(x: 1, width: 3, height: 1), radius: 0).moved(x: 0.25, y: 0), with: .indexed(1), isCoarse: false)
    #expect(grid.lines == [" ▎  ▎"])
    #expect((0..<6).map { grid[$0, 0].background } == [.paper, .indexed(1), .indexed(1), .indexed(1), .paper, .paper])
  }

  @Test func aSpringKeepsItsSpeedWhenRetargetedAndComesToRest() {
    var spring = Spring(10)
    spring.move(to: 0, at: 0, velocity: 50, bounce: 0.2)
    #expect(abs(spring.velocity(at: 0) - 50) < 1e-9)
    let (value, velocity) = (spring.value(at: 0.1), spring.velocity(at: 0.1))
    spring.move(to: 5, at: 0.1)
    #expect(abs(spring.value(at: 0.1) - value) < 1e-9)
    #expect(abs(spring.velocity(at: 0.1) - velocity) < 1e-9)
    #expect(spring.end < 1)
    #expect(spring.value(at: spring.end) == 5)
  }
}
