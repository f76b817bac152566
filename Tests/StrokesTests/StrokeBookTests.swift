import Gestures
import Learning
import Platform
import Strokes
import TestSupport
import Testing

@Suite struct StrokeBookTests {
  let scratch = Scratch()

  @Test func itHasKanaAndKanjiInTheirSquare() throws {
    let book = try packedStrokes()
    #expect(book.covers("あヴー々漢𠮟") && !book.covers("漢这") && !book.covers("か\u{3099}"))
    #expect("一あ漢鬱".map { book.letter($0)?.strokes.count } == [1, 3, 13, 29])
    // KanjiVG has M20,19.5c3.62,1.47,8.62,5.38,10.25,8.34 in a square of 109.
    let first = try strokes(of: "漢")[0].map { $0 * 109 }
    #expect((first.start - Point(x: 20, y: 19.5)).length < 0.4 && (first.end - Point(x: 30.25, y: 27.84)).length < 0.4)
  }

  @Test func aFileThatIsCutShortIsRefusedAndOneWithWrongBytesDoesNoHarm() throws {
    let head = Array("kuchi strokes 1\n".utf8) + [1, 0, 0, 0, 10, 0, 0, 0] + [0, 0x4E, 0, 0, 0, 0, 0, 0]
    let whole: [UInt8] = head + [1, 1, 0, 128, 85, 128, 170, 128, 255, 128]
    #expect(try StrokeBook(path: scratch.write("s", bytes: whole)).letter("一")?.strokes.map(\.end.x) == [1])
    for count in 0..<whole.count {
      let path = try scratch.write("s", bytes: Array(whole.prefix(count)))
      #expect(throws: Failure("it is damaged, or for another version of kuchi", file: path)) {
        try StrokeBook(path: path)
      }
    }
    for place in whole.indices.dropFirst(24) {
      for byte: UInt8 in [0, 2, 255] {
        var bytes = whole
        bytes[place] = byte
        var attempt = try Attempt("一", from: StrokeBook(path: scratch.write("s", bytes: bytes)))
        attempt?.write([line(0.1, 0.5, 0.9, 0.5)])
        #expect(attempt.map { $0.slips + $0.written } ?? 1 == 1)
      }
    }
  }

  @Test func aStrokeIsResampledCutAndSimplifiedAlongItsLength() {
    let corner = Stroke([(0, 0), (1, 0), (3, 0), (3, 1)].map(Point.init(x:y:)))
    #expect(corner.resampled(to: 5).points == [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1)].map(Point.init(x:y:)))
    #expect(corner.prefix(share: 0.5).end == Point(x: 2, y: 0))
    #expect(corner.simplified(within: 0.1).points == [(0, 0), (3, 0), (3, 1)].map(Point.init(x:y:)))
    #expect(Stroke([.zero]).resampled(to: 3).points == [.zero, .zero, .zero])
  }
}
