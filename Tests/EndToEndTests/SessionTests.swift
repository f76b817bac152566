import JSONCoding
import Learning
import Libc
import Platform
import TestSupport
import Testing
import UnicodeText

@Suite struct SessionTests {
  let scratch = Scratch()

  @Test(arguments: [
    ["TERM": "xterm-256color"], ["TERM": "tmux-256color"], ["TERM": "screen"], ["TERM": "linux"],
    ["TERM": "no-such-terminal"],
    ["LANG": "C"], ["COLORTERM": "truecolor"], ["NO_COLOR": "1"],
  ]) func theFirstRunWorksIn(environment: [String: String]) throws {
    let kuchi = try Kuchi("exec kuchi", in: scratch, environment: environment)
    try kuchi.wait(for: "Welcome to Kuchi")
    kuchi.send("Aiko\r")
    try kuchi.wait(for: "こんにちは")
    kuchi.send(
      "\u{1B}[<0;40;12M" + String(repeating: "\u{1B}[<32;20;12M", count: 200) + "\u{1B}[<0;20;12m\u{1B}[C\u{1B}OD")
    try kuchi.wait(for: "Remembered 2/20")
    kuchi.send("q")
    #expect(try kuchi.end() == 0)
    #expect(try scratch.grades == [3, 1, 3])
    #expect(try scratch.run("kuchi config name").output == "Aiko\n")
    #expect(kuchi.text.includes("48;2;225;53;60m") == (environment["COLORTERM"] != nil))
    #expect(Files.names(in: "\(scratch.path)/home/backups").count == 1)
  }

  @Test(arguments: [SIGTERM, SIGHUP, SIGINT, SIGSEGV, SIGILL]) func theTerminalIsRestoredAfter(signal: Int32) throws {
    let kuchi = try scratch.study("ulimit -c 0;")
    #expect(!kuchi.isRestored)
    kuchi.signal(signal)
    #expect(try kuchi.end() == 128 + signal)
    #expect(kuchi.isRestored)
  }

  @Test func workThatHoldsTheScreenSaysSoAndKeepsTheKeysThatComeMeanwhile() throws {
    let kuchi = try scratch.study()
    // Setting a card aside waits for the journal, which is locked here until kuchi has said that it is busy.
    try Files.makeFolder("\(scratch.path)/home/undo")
    try Files.locking(folder: "\(scratch.path)/home/undo") {
      kuchi.send("s")
      try kuchi.wait(for: "Working…")
      kuchi.send("3")
      let drawn = kuchi.text.pieces("Working…").count
      try kuchi.wait { kuchi.text.pieces("Working…").count > drawn + 1 }
    }
    try kuchi.wait { kuchi.screen.includes("Remembered 1/") && !kuchi.screen.includes("Working…") }
    #expect(kuchi.screen.includes("q quit"))
  }

  @Test func escapeCancelsAnImport() throws {
    let kuchi = try scratch.study()
    try Files.makeFolder("\(scratch.path)/home/decks")
    kuchi.send("\t\tI\u{15}\(fixture("modern.apkg"))")
    try Files.locking(folder: "\(scratch.path)/home/decks") {
      kuchi.send("\r")
      try kuchi.wait(for: "Importing…")
      kuchi.send("\u{1B}")
      let drawn = kuchi.text.pieces("Importing…").count
      try kuchi.wait { kuchi.text.pieces("Importing…").count > drawn + 2 }
    }
    try kuchi.wait(for: "Cancelled.")
    #expect(Files.names(in: "\(scratch.path)/home/decks").isEmpty)
  }

  @Test func aLongListWhoseEndIsBadIsRefusedAfterItsPreview() throws {
    try scratch.write("long.tsv", bytes: Array(numberedDeck(60000).utf8) + [0xFF, 0x0A])
    let kuchi = try Kuchi("exec kuchi long.tsv", in: scratch)
    #expect(try kuchi.end() == 1 && kuchi.isRestored)
    #expect(kuchi.text.includes("Remembered 0/") && kuchi.screen.includes("is not UTF-8"))
    #expect(try !scratch.run("kuchi decks --names").output.includes("long"))
  }

  @Test func controlZStopsTheJobAndItResumes() throws {
    try scratch.write("d.tsv", numberedDeck(2))
    let kuchi = try Kuchi("set -m; kuchi d.tsv; echo stopped $?; read line; fg", in: scratch)
    try kuchi.wait(for: "q1")
    kuchi.send("\u{1A}")
    try kuchi.wait(for: "stopped 148")
    #expect(kuchi.isRestored)
    kuchi.send("\n")
    try kuchi.wait(for: "q1")
    kuchi.resize(columns: 30, rows: 10)
    try kuchi.wait(for: "40×12")
    kuchi.send("q")
    #expect(try kuchi.end() == 0)
    #expect(kuchi.isRestored)
  }

  @Test func withNoShellAPauseEndsOnEnterOrOnASignalToEnd() throws {
    let kuchi = try scratch.study()
    kuchi.send("\u{1A}")
    try kuchi.wait(for: "is paused")
    kuchi.send("\n")
    try kuchi.wait(for: "q1")
    kuchi.send("\u{1A}")
    try kuchi.wait { kuchi.text.pieces("is paused").count == 3 }
    kuchi.signal(SIGTERM)
    try kuchi.end()
    #expect(kuchi.isRestored)
  }

  @Test func pixelsAreUsedOnceTheTerminalSaysItHasThem() throws {
    let kuchi = try scratch.study()
    kuchi.send("\u{1B}[?1016;2$y")
    try kuchi.wait { kuchi.text.includes("?1016h") }
    kuchi.send("\u{1B}[<0;400;230M\u{1B}[<0;290;230m\u{1B}[<0;400;230M\u{1B}[<0;525;230mq")
    #expect(try kuchi.end() == 0)
    #expect(try scratch.grades == [1])
  }

  @Test func theEditorOpensAtTheCardsLine() throws {
    try scratch.write("fix", "sed -i \"${1#+}s/a/fixed/\" \"$2\"")
    let kuchi = try scratch.study(environment: ["EDITOR": "sh fix"])
    kuchi.send("3e ")
    try kuchi.wait(for: "fixed")
    #expect(scratch.read("d.tsv")?.lines[2] == "q2\tfixed2")
  }

  @Test func aCardCannotSendAnEscapeSequence() throws {
    try scratch.write("d.tsv", "a\u{1B}]0;title\u{07}\tb\u{9B}2J\nc\td\nlonely\n")
    let kuchi = try scratch.study()
    try kuchi.wait(for: "1 row skipped")
    let listed = try scratch.run("kuchi cards d.tsv; kuchi cards d.tsv --json; kuchi check d.tsv")
    #expect(!kuchi.text.includes("\u{1B}]0"))
    #expect(listed.output.includes("title"))
    #expect(!listed.output.unicodeScalars.contains { [0x1B, 0x07, 0x9B].contains($0.value) })
  }

  @Test func killingLosesNoAcknowledgedAnswer() throws {
    var (random, acknowledged) = (SeededRandom(seed: 9), 0)
    try scratch.write("home/config", "new_per_day = 999\nround_size = 99")
    for _ in 0..<8 {
      let (kuchi, count) = (try scratch.study(cards: 999), Int.random(in: 1...9, using: &random))
      kuchi.send(String(repeating: "3", count: count))
      try kuchi.wait(for: "Remembered \(count)/")
      kuchi.send(String(repeating: "3", count: 40))
      // Some way into saving those.
      for _ in 0..<Int.random(in: 0..<3000, using: &random) { _ = Files.exists(scratch.path) }
      kuchi.signal(SIGKILL)
      try kuchi.end()
      let saved = try scratch.grades.count
      #expect(saved >= acknowledged + count)
      acknowledged = saved
    }
    #expect(
      try JSON(parsing: scratch.run("kuchi cards d --json").output).elements.count { $0["reviews"]?.integer == 1 }
        == acknowledged)
  }

  @Test func twoAtOnceBothKeepTheirAnswers() throws {
    try scratch.write("d.tsv", numberedDeck(20))
    let both = try [Kuchi("exec kuchi d.tsv", in: scratch), Kuchi("exec kuchi d.tsv", in: scratch)]
    for kuchi in both { try kuchi.wait(for: "Remembered 0/20") }
    for kuchi in both { kuchi.send(String(repeating: "3", count: 20) + "q") }
    #expect(try both.map { try $0.end() } == [0, 0])
    #expect(try scratch.grades.count == 40)
  }

  @Test func aFullDiskLeavesTheCardWithAMessage() throws {
    try scratch.write("d.tsv", numberedDeck(20))
    try scratch.run("kuchi cards d.tsv")
    try scratch.run("kuchi config motion reduced")
    let kuchi = try scratch.study("ulimit -f 128;")
    kuchi.send(String(repeating: "3", count: 20))
    try kuchi.wait(for: "cannot save")
    let screen = kuchi.screen
    kuchi.send("q")
    try kuchi.end()
    #expect(try screen.words.contains("q\(scratch.grades.count + 1)"))
  }

  @Test func aSyncFolderIsUsedAtTheStartAndTheEnd() throws {
    for home in ["home", "other"] { try scratch.run("KUCHI_HOME=\(home) kuchi config sync_folder shared") }
    let first = try scratch.study()
    first.send("33q")
    try first.end()
    let second = try Kuchi("exec kuchi d.tsv", in: scratch, environment: ["KUCHI_HOME": "other"])
    try second.wait(for: "Remembered 0/3")
  }

  @Test func aTerminalsReplyGradesNothing() throws {
    let kuchi = try scratch.study()
    kuchi.send("\u{1B}_Gi=31;OK\u{1B}\\\u{1B}P1$r3 q\u{1B}\\4q")
    #expect(try kuchi.end() == 0)
    #expect(try scratch.grades == [4])
  }

  @Test func savingRecoversWhenAFullDiskHasRoomAgain() throws {
    let first = try scratch.study()
    first.send("3q")
    try first.end()
    let kuchi = try scratch.study("ulimit -S -f 0;")
    kuchi.send("3")
    try kuchi.wait(for: "cannot save")
    try scratch.run("prlimit --pid \(kuchi.pid) --fsize=unlimited")
    kuchi.send("4q")
    try kuchi.end()
    #expect(try scratch.grades == [3, 4])
  }
}
