import Canvas
import Gestures
import Terminal
import Testing

@Suite struct InputDecoderTests {
  let stream = Array(
    "\u{1B}[<0;10;5M\u{1B}[<32;3;5M\u{1B}[<66;3;5m\u{1B}[<0;3;5mあ\u{1B}OD\u{1B}[1;5C\u{1B}]11;rgb:ffff/8080/0000\u{1B}\\\u{1B}[?1016;2$y\u{1B}[?64;1c\u{1B}[200~q\u{1B}3\u{1B}[201~\u{1B}[O"
      .utf8)
  let expected: [TerminalReport] = [
    .input(.pointer(PointerEvent(.press, at: Point(column: 9, row: 4), time: 0))),
    .input(.pointer(PointerEvent(.move, at: Point(column: 2, row: 4), time: 0))),
    .input(.pointer(PointerEvent(.release, at: Point(column: 2, row: 4), time: 0))),
    .input(.key("あ")), .input(.key(.left)), .input(.key(.right)), .background(RGB(0xFF8000)), .reportsPointerInPixels,
    .ability(.device(hasSixel: false)),
    .input(.paste("q\u{1B}3")), .input(.focus(false)),
  ]

  @Test func anySplitGivesTheSameEvents() {
    for split in 0...stream.count {
      var decoder = InputDecoder()
      #expect(decoder.decode(stream[..<split], at: 0) + decoder.decode(stream[split...], at: 0) == expected)
    }
  }

  @Test func invalidBytesCostNoKeys() {
    var decoder = InputDecoder()
    #expect(
      decoder.decode([0xFF, 0xE3, 0x33, 0xC3, 0x1B, 0x5B, 0x44], at: 0) == [.input(.key("3")), .input(.key(.left))])
  }

  @Test func aLoneEscapeTimesOutAndALateTailIsNoGrade() {
    var decoder = InputDecoder()
    #expect(decoder.decode([0x1B], at: 0) == [])
    #expect(decoder.flush(at: 0.01) == [])
    #expect(decoder.flush(at: 0.03) == [.input(.key(.escape))])
    #expect(
      decoder.decode(Array("[<32;13;4M".utf8), at: 0.2) == [
        .input(.pointer(PointerEvent(.move, at: Point(column: 12, row: 3), time: 0.2)))
      ])
    #expect(decoder.decode([0x1B], at: 1) == [])
    #expect(decoder.flush(at: 1.1) == [])
  }

  @Test func pixelsGiveFractionsOfACell() {
    var decoder = InputDecoder()
    decoder.pixelsPerCell = (10, 20)
    #expect(
      decoder.decode(Array("\u{1B}[<32;-4;31M".utf8), at: 0) == [
        .input(.pointer(PointerEvent(.move, at: Point(x: -0.45, y: 3.05), time: 0)))
      ])
  }

  static let replies: [[UInt8]] =
    [
      "\u{1B}_Gi=31;OK\u{1B}\\", "\u{1B}P>|kitty(0.34)\u{1B}\\", "\u{1B}^3 q\u{1B}\\", "\u{1B}X1234\u{1B}\\",
      "\u{1B}]l3 title\u{07}", "\u{1B}]52;c;\(String(repeating: "MzMz", count: 200))\u{1B}\\", "\u{1B}]2;✜3\u{07}",
      "\u{9F}Gi=31;OK\u{9C}", "\u{1B}[\(String(repeating: "3;", count: 300))c", "\u{1B}[24;80R", "\u{1B}[4;3;1C",
    ].map { Array($0.utf8) } + [[0x90, 0x31, 0x33, 0x9C], [0x9B, 0x3F, 0x33, 0x63]]

  @Test(arguments: replies) func aReplyIsNeverAKeyWhereverItIsSplit(reply: [UInt8]) {
    let stream = Array("a".utf8) + reply + Array("b".utf8)
    for split in 0...stream.count {
      var decoder = InputDecoder()
      let events = decoder.decode(stream[..<split], at: 0) + decoder.decode(stream[split...], at: 0.01)
      #expect(events.filter(\.isInput) == [.input(.key("a")), .input(.key("b"))], "split at \(split)")
    }
  }

  @Test func aReplyThatComesLateAfterItsEscapeIsSwallowedButATypedLetterIsNot() {
    for (tail, expected) in [("_Gi=31;OK\u{1B}\\", []), ("P", [TerminalReport.input(.key("P"))])] {
      var decoder = InputDecoder()
      #expect(decoder.decode([0x1B], at: 0) + decoder.flush(at: 0.1) == [.input(.key(.escape))])
      #expect(decoder.decode(Array(tail.utf8), at: 0.2).filter(\.isInput) == expected)
    }
  }

  @Test func altWithAnIntroducerDoesNotTakeTheKeysForGood() {
    var decoder = InputDecoder()
    #expect(decoder.decode(Array("\u{1B}Px\u{03}\u{1B}_".utf8), at: 0) == [.input(.key(.control("c")))])
    #expect(decoder.flush(at: 3) == [])
    #expect(decoder.decode(Array("3".utf8), at: 3) == [.input(.key("3"))])
  }
}

extension TerminalReport {
  fileprivate var isInput: Bool { if case .input = self { true } else { false } }
}
