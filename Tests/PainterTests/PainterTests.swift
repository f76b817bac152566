import Canvas
import Content
import Learning
import Markup
import PaintJobs
import Painter
import Platform
import TestSupport
import Testing
import UnicodeText

extension Bitmap {
  /// The box round the pixels of a colour.
  fileprivate func extent(of color: UInt32) -> Rect {
    let places = pixels.indices.filter { pixels[$0] == 0xFF00_0000 | color }
    guard let first = places.first, let last = places.last else { return Rect(width: 0, height: 0) }
    let columns = places.map { $0 % width }
    return Rect(
      x: columns.min()!, y: first / width, width: columns.max()! - columns.min()! + 1,
      height: last / width - first / width + 1)
  }

  fileprivate var ink: Rect { extent(of: 0xFFFFFF) }
}

@Suite struct PainterTests {
  let painter = Painter()
  let scratch = Scratch()

  private func face(_ parts: [Face.Part], language: String = "", scroll: Int = 0) -> Painting {
    var face = Face(
      size: Rect(width: 456, height: 288), unit: 24,
      paints: CardColors(card: RGB(0xCC0000), ink: RGB(0xFFFFFF), isFlat: true, isOnLight: false))
    (face.parts, face.language, face.scroll) = (parts, language, scroll)
    // Through the packing, as from kuchi.
    return Painting(painter.paint(PaintJob(PaintJob.face(face).message)).message)
  }

  private func question(_ markdown: String, language: String = "", scroll: Int = 0) throws -> Painting {
    face([Face.Part(.question, try MarkdownText.render(markdown).text)], language: language, scroll: scroll)
  }

  private func ink(_ markdown: String) throws -> Rect { try #require(try question(markdown).bitmap).ink }

  private func picture(_ name: String, _ text: String, masks: [Mask] = []) throws -> Painting {
    painter.paint(
      .picture(Picture(path: try scratch.write(name, text), masks: masks), size: Rect(width: 40, height: 40)))
  }

  private func anchored(_ path: String) -> StyledText { StyledText([Media(name: path).found(as: Picture(path: path))]) }

  private func svg(_ body: String) -> String {
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' xmlns:xi='http://www.w3.org/2001/XInclude' width='4' height='4'>\(body)</svg>"
  }

  @Test func aWordIsLargeAndCentred() throws {
    let ink = try ink("曜")
    #expect(ink.height > 130)
    #expect(abs(2 * ink.x + ink.width - 504) < 16)
    #expect(abs(2 * ink.y + ink.height - 336) < 8)
  }

  @Test(arguments: [
    String(repeating: "W", count: 300), String(repeating: "word ", count: 30),
    "$" + String(repeating: "x+", count: 60) + "1$",
    "$\\frac{\(String(repeating: "x", count: 90))}{2}$", "```\n" + String(repeating: "code", count: 40) + "\n```",
    "|a|b|\n|-|-|\n|" + String(repeating: "long words ", count: 12) + "|c|",
  ]) func nothingRunsOffTheCard(markdown: String) throws {
    let bitmap = try #require(try question(markdown).bitmap)
    func isPlain(_ x: Int) -> Bool { (60..<280).allSatisfy { bitmap[x, $0] == 0xFFCC_0000 } }
    #expect([26, 40, 460].allSatisfy(isPlain))
    #expect(!(200..<300).allSatisfy(isPlain))
  }

  @Test(arguments: [
    (#"\phi"#, #"\varphi"#), (#"\epsilon"#, #"\varepsilon"#), (#"\boxed{x}"#, "x"), ("3{,}14", "3,14"),
    (#"\mathcal{L}"#, #"\mathscr{L}"#), (#"\Big(x"#, "(x"), (#"\color{green}x"#, "x"), (#"a\mid b"#, "a|b"),
    (#"\begin{array}{c}1\\\hline 2\end{array}"#, #"\begin{array}{c}1\\2\end{array}"#),
  ]) func printKeepsApartWhatTextNeedNot(one: String, other: String) throws {
    #expect(try question("$\(one)$").bitmap?.pixels != question("$\(other)$").bitmap?.pixels)
  }

  @Test func picturesOfBothSidesStandAbreast() throws {
    let parts = try [(Face.Role.question, "0000ff"), (.answer, "00ff00")].map { role, color in
      let path = try scratch.write("\(color).svg", svg("<rect width='4' height='4' fill='#\(color)'/>"))
      return Face.Part(role, anchored(path))
    }
    let painting = face(parts)
    let (left, right) = try (#require(painting.bitmap).extent(of: 0xFF), #require(painting.bitmap).extent(of: 0xFF00))
    #expect(left.y == right.y)
    #expect(left.x + left.width < right.x)
    #expect(painting.scrolls == 0...0)
  }

  @Test func anIconStaysInItsLine() throws {
    let path = try scratch.write(
      "a.svg",
      "<svg xmlns='http://www.w3.org/2000/svg' width='300' height='300'><rect width='300' height='300' fill='#00f'/></svg>"
    )
    let text = StyledText(joining: [StyledText("H"), anchored(path).adding(.icon), StyledText("H")], with: " ")
    let bitmap = try #require(face([Face.Part(.commentary, text)]).bitmap)
    let (icon, words) = (bitmap.extent(of: 0xFF), bitmap.ink)
    #expect((10...30).contains(icon.height))
    #expect(words.x < icon.x && icon.maxX < words.maxX)
  }

  @Test func aHighlightLiesUnderAFormulaToo() throws {
    let bitmap = try #require(try question("<mark>$x+y$</mark>").bitmap)
    #expect(bitmap.extent(of: 0xFFFF00).width > 40)
  }

  @Test func aCharacterThatTheFontLacksIsNotDrawnAsABox() {
    let painting = painter.paint(.glyphs("\u{30EDE}\u{2A6D5}", language: "ja", rows: 8))
    #expect(painting == Painting(nil, trouble: "The font for large characters lacks one of this card's."))
  }

  @Test func aLongTextScrolls() throws {
    let text = (1...200).map { "word\($0)" }.joined(separator: " ")
    let top = try question(text)
    #expect(top.scrolls.lowerBound == 0)
    #expect(top.scrolls.upperBound > 20)
    #expect(try question(text, scroll: 3).bitmap?.pixels != top.bitmap?.pixels)
    #expect(try question("word").scrolls == 0...0)
  }

  @Test func hanTakesTheDecksLanguage() throws {
    #expect(try question("直", language: "ja").bitmap?.pixels != question("直", language: "zh-cn").bitmap?.pixels)
  }

  @Test func furiganaStandsOverItsKanji() throws {
    let (bare, read) = (try ink("日"), try ink("日[ひ]"))
    #expect(read.height > bare.height + 20)
    #expect(read.width == bare.width)
  }

  @Test func formulasAreTypeset() throws {
    #expect(try ink("$\\frac{x}{x}$").height > 3 * ink("$x$").height)
    #expect(try ink("$\\left(\\frac{x}{x}\\right)$").height > ink("$(\\frac{x}{x})$").height)
    #expect(try question("$\\mathrm{d}$").bitmap?.pixels != question("$d$").bitmap?.pixels)
  }

  @Test func textIsNeverMarkup() throws {
    let width = { (text: String) in face([Face.Part(.commentary, StyledText(text))]).bitmap?.ink.width ?? 0 }
    #expect(width("<b>H</b>H\0&amp;H") > 2 * width("HH&H"))
  }

  @Test func aCharacterThatNoFontHasIsSaid() throws {
    let painting = try question("\u{10FF00}a")
    #expect(painting.bitmap == nil)
    #expect(painting.trouble?.begins("No font here") == true)
  }

  @Test func largeCharactersFillTheirCells() throws {
    let bitmap = try #require(painter.paint(.glyphs("口一", language: "ja", rows: 8)).bitmap)
    #expect([bitmap.width, bitmap.height] == [64, 16])
    #expect([bitmap[16, 8], bitmap[48, 2]] == [0, 0])
    #expect((0..<16).count { bitmap[16, $0] != 0 } == 2)
    #expect((0..<16).count { bitmap[48, $0] != 0 } == 1)
  }

  @Test func aPictureIsDrawnUnderItsMasks() throws {
    let corner = [Mask.Point(x: 0, y: 0), Mask.Point(x: 0.5, y: 0.5)]
    let path = try scratch.write("a.bmp", bytes: bitmap(0x123456))
    func colors(_ state: Mask.State) -> [UInt32?] {
      let job = PaintJob.picture(
        Picture(path: path, masks: [Mask(.rectangle, state: state, points: corner)]), size: Rect(width: 60, height: 40))
      let bitmap = painter.paint(PaintJob(job.message)).bitmap
      return [bitmap?[5, 10], bitmap?[20, 10], bitmap?[40, 30]]
    }
    #expect(colors(.asked) == [0, 0xFFFF_8E8E, 0xFF12_3456])
    #expect(colors(.revealed) == [0, 0xFF12_3456, 0xFF12_3456])
    #expect(painter.paint(.copy(Picture(path: path), path: scratch.path + "/copy.png")).trouble == nil)
    #expect(
      painter.paint(.picture(Picture(path: scratch.path + "/copy.png"), size: Rect(width: 4, height: 4))).bitmap?[1, 1]
        == 0xFF12_3456)
  }

  @Test(arguments: [("black", 0xFFFF_FFFF), ("white", 0xFF24_262E)] as [(String, UInt32)])
  func aTransparentDrawingGetsAGroundThatShowsIt(color: String, ground: UInt32) throws {
    #expect(try picture("a.svg", svg("<rect width='1' height='4' fill='\(color)'/>")).bitmap?[30, 20] == ground)
  }

  @Test(arguments: ["b.bmp", "PATH/b.bmp", "file://PATH/b.bmp"]) func anSVGReadsNoOtherFile(address: String) throws {
    try scratch.write("b.bmp", bytes: bitmap(0x123456))
    try scratch.write("b.svg", svg("<rect width='4' height='4' fill='#123456'/>"))
    let address = address.substituting("PATH", scratch.path)
    let drawing = address.substituting("bmp", "svg")
    for body in [
      "<image width='4' height='4' xlink:href='\(address)'/>", "<image width='4' height='4' xlink:href='\(drawing)'/>",
      "<xi:include href='\(drawing)'/>",
    ] {
      #expect(try picture("a.svg", svg(body)).bitmap?[20, 20] != 0xFF12_3456)
    }
    #expect(try picture("a.svg", svg("<rect width='4' height='4' fill='#123456'/>")).bitmap?[20, 20] == 0xFF12_3456)
  }

  @Test func anSVGIsKnownWhateverComesBeforeItsRoot() throws {
    let comment = "<!--\(String(repeating: "licence ", count: 2000))-->"
    #expect(
      try picture("a.svg", comment + svg("<rect width='4' height='4' fill='#123456'/>")).bitmap?[20, 20] == 0xFF12_3456)
  }

  @Test(
    arguments: [
      [0x89] + Array("PNG\r\n\u{1A}\n\0\0\0\rIHDR".utf8) + [0, 0, 0x2E, 0xE0, 0, 0, 0x2E, 0xE0],
      Array("GIF89a".utf8) + [0xE0, 0x2E, 0xE0, 0x2E],
      [0xFF, 0xD8, 0xFF, 0xE0, 0, 4, 0, 0, 0xFF, 0xC2, 0, 11, 8, 0x2E, 0xE0, 0x2E, 0xE0],
      Array("RIFF\0\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0".utf8) + [0xE0, 0x2E, 0, 0xE0, 0x2E, 0],
    ] as [[UInt8]]) func aHugePictureIsRefusedByItsHeaderEvenInsideAnSVG(header: [UInt8]) throws
  {
    let alone = try scratch.write("a.png", bytes: header)
    let inside = svg("<image xlink:href='data:image/png;base64,\(String(decoding: base64(header), as: UTF8.self))'/>")
    let refusal = "The picture is too large to draw; o opens it."
    #expect(painter.paint(.picture(Picture(path: alone), size: Rect(width: 4, height: 4))).trouble == refusal)
    #expect(try picture("a.svg", inside).trouble == refusal)
  }

  @Test(arguments: [true, false]) func everyColourCanBeReadAndKeepsItsHue(isLight: Bool) {
    let sheet = Palette.sheet(isLight: isLight)
    for color: UInt32 in [0xFF0000, 0x008000, 0x00FF00, 0x0000FF, 0x000080, 0xFFFF00] {
      for highlight: UInt32? in [nil, 0xFFFF00, 0x000080] {
        let style = TextStyle(ink: .color(color), highlight: highlight)
        let (ink, wanted) = (sheet.ink(of: style) ?? sheet.ink, RGB(color))
        #expect(ink.contrast(with: sheet.ground(of: style) ?? sheet.ground) >= 4.5)
        #expect([ink.red > ink.blue, ink.green > ink.red] == [wanted.red > wanted.blue, wanted.green > wanted.red])
      }
    }
    let readable: UInt32 = isLight ? 0x008000 : 0x00FF00
    #expect(sheet.ink(of: TextStyle(ink: .color(readable))) == RGB(readable))
  }

  @Test func aBrokenOrHugePictureLeavesTheRestOfTheFace() throws {
    var huge = bitmap(0)
    (huge[19], huge[23]) = (0x40, 0x40)
    for (bytes, reason) in [(Array("junk".utf8), "damaged"), ([], "damaged"), (huge, "too large")] {
      let path = try scratch.write("a.bmp", bytes: bytes)
      let painting = face([
        Face.Part(.question, StyledText("H")), Face.Part(.question, anchored(path)),
      ])
      #expect(painting.trouble?.includes(reason) == true)
      #expect(painting.bitmap?.ink.isEmpty == false)
    }
  }
}
