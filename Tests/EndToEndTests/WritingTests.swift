import JSONCoding
import Platform
import Strokes
import TestSupport
import Testing
import UnicodeText

extension Kuchi {
  /// As a terminal reports a stroke on the pad of Learn at 80×24, all in one burst.
  fileprivate func draw(_ stroke: Stroke) {
    let places = stroke.cells(rows: 20).map { "\(40 + $0.column);\(3 + $0.row)" }
    send(
      "\u{1B}[<0;\(places[0])M" + places.dropFirst().map { "\u{1B}[<32;\($0)M" }.joined() + "\u{1B}[<0;\(places.last!)m"
    )
  }
}

@Suite struct WritingSessionTests {
  let scratch = Scratch()

  init() throws {
    try scratch.write("d.tsv", "question\tpronunciation\tanswer\nあき\taki\tautumn\n漢\tかん\tChina\n木\tき\ttree\n")
    try scratch.write("home/config", "ask = written\n")
  }

  @Test(arguments: ["xterm-256color", "tmux-256color", "linux"]) func tracesAreJudgedAndGraded(in terminal: String)
    throws
  {
    let kuchi = try scratch.study(environment: ["TERM": terminal])
    try kuchi.wait(for: "┛")
    for stroke in try "あき".flatMap(strokes) { kuchi.draw(stroke) }
    try kuchi.wait(for: "Correct")
    kuchi.send("\r")
    let own = try strokes(of: "漢")
    for stroke in own.prefix(3) + [own[3].reversed] { kuchi.draw(stroke) }
    try kuchi.wait { kuchi.screen.includes("Stroke 4 of 13") && kuchi.screen.includes("backwards") }
    kuchi.draw(own[4])
    try kuchi.wait(for: "out of order")
    for stroke in own.dropFirst(3) { kuchi.draw(stroke) }
    try kuchi.wait(for: "Almost")
    kuchi.send("\r ")
    try kuchi.wait(for: "Not quite")
    kuchi.send("\rq")
    #expect(try kuchi.end() == 0)
    #expect(try scratch.grades == [3, 2, 1])
    let history = try JSON(parsing: scratch.run("kuchi history --json").output).elements
    #expect(history.allSatisfy { $0["card"]?.text?.ends("/r") == true })
  }

  @Test func withoutTheStrokesCardsAreAskedAsUsualAndKuchiSaysWhy() throws {
    try Files.makeFolder("\(scratch.path)/alone/bin")
    let kuchi = try Kuchi("cp \(Kuchi.binary) alone/bin; exec alone/bin/kuchi d.tsv", in: scratch)
    try kuchi.wait { kuchi.screen.includes("あき") && kuchi.screen.includes("KanjiVG's strokes, which are missing") }
    kuchi.send("3q")
    #expect(try kuchi.end() == 0)
    // The same index serves once they are there.
    #expect(try scratch.study().screen.includes("Remembered 0/"))
    #expect(try JSON(parsing: scratch.run("kuchi next d --json").output).elements.first?["question"]?.text == "China")
  }
}
