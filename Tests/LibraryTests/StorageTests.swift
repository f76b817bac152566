import Learning
import LibrarySupport
import Platform
import SQLite
import TestSupport
import Testing
import UnicodeText

@testable import History
@testable import Index
@testable import Library

@Suite struct IdentityTests {
  let deck = "giraffe\tGirafe\nelefant\tElefant\nあ\ta\n"

  @Test func historyFollowsTyposReorderingAndLineEnds() throws {
    let learner = try Learner(deck)
    try learner.answer("333")
    try learner.rewrite("ア\ta\r\nelephant\tElefant\r\ngiraffe\tGiraffe\r\n")
    #expect(try learner.reviewCounts == [0, 1, 1])
    try learner.rewrite(deck)
    #expect(try learner.reviewCounts == [1, 1, 1])
    #expect(try learner.library.reviews().count == 3)
  }

  @Test func aTypoIsMatchedAfterAMoveAndWithoutTheIndex() throws {
    let scratch = Scratch()
    try Learner(deck, in: scratch).answer("33")
    for name in ["d.tsv", "home/index.sqlite"] { Files.remove("\(scratch.path)/\(name)") }
    #expect(
      try Learner(deck.substituting("Girafe", "Giraffe"), as: "moved/e.tsv", in: scratch).reviewCounts == [1, 1, 0])
  }

  @Test func anAmbiguousEditOrAnotherReadingLinksNothing() throws {
    let learner = try Learner("bank\tUfer\tx\n")
    try learner.answer("3")
    try learner.open("d.tsv", options: ReadingOptions([.answer: "3"]))
    #expect(try learner.reviewCounts == [0])
    try learner.open("d.tsv", options: ReadingOptions([.answer: "2"]))
    try learner.rewrite("bank\tBank\tx\nbank\tDamm\ty\n")
    #expect(try learner.reviewCounts == [0, 0])
  }

  @Test func anEditInMidRoundKeepsEachCardsPlace() throws {
    let learner = try Learner(numberedDeck(4))
    try learner.answer("3")
    try learner.rewrite("question\tanswer\nq0\ta0\nq1\tone\nq2\ttwo\nq3\tthree\nq4\ta4\n")
    try learner.perform(.undo)
    #expect(try learner.dealt == ["q1", "q2", "q3", "q4"])
    #expect(learner.store.card?.challenge.answer.plain == "one")
  }
}

@Suite struct StorageTests {
  @Test func theFirstFormatStillOpens() throws {
    let scratch = Scratch()
    try Files.makeFolder("\(scratch.path)/home")
    try Files.write(Files.bytes(of: fixture("history-1.sqlite")), to: "\(scratch.path)/home/history.sqlite")
    let learner = try Learner("one\tuno\ntwo\tdos\nthree\ttres\nfour\tcuatro\n", in: scratch)
    #expect(try learner.library.reviews().map(\.grade) == [.good, .again, .easy])
    #expect(try learner.cards.map(\.schedule.due?.description) == ["2026-12-27", "2026-12-25", nil, nil])
    #expect(try learner.cards.map(\.isActive) == [true, true, false, true])
  }

  @Test func aMigrationCommitsWithItsNumberOrNotAtAll() throws {
    let scratch = Scratch()
    let database = try Database(path: "\(scratch.path)/h")
    try HistorySchema.current.prepare(database) { _ in Issue.record("a new database needs no backup") }
    var backedUp: [Int] = []
    let steps = HistorySchema.current.migrations
    #expect(throws: SQLiteError.self) {
      try HistorySchema(migrations: steps + ["CREATE TABLE t (a); nonsense"]).prepare(database) { backedUp.append($0) }
    }
    try HistorySchema(migrations: steps + ["CREATE TABLE t (a)"]).prepare(database) { backedUp.append($0) }
    #expect(backedUp == [1, 1])
    #expect(try database.integer("PRAGMA user_version") == 2)
  }

  @Test func aNewerOrDamagedHistoryIsLeftUntouched() throws {
    let scratch = Scratch()
    let path = "\(scratch.path)/home/history.sqlite"
    do {
      let learner = try Learner(numberedDeck(1), in: scratch)
      try learner.answer("3")
      for day in 0..<20 { try learner.library.history.backUp(on: Day(20089 + day)) }
    }
    #expect(Files.names(in: "\(scratch.path)/home/backups").count == 14)
    try Database(path: path).execute("PRAGMA user_version = 99")
    let newer = try Files.bytes(of: path)
    for (bytes, message) in [
      (newer, "newer kuchi"), (Array(newer.reversed()), "history-2025-01-20.sqlite"), ([], "history-2025-01-20.sqlite"),
    ] {
      try Files.write(bytes, to: path)
      #expect("\(#expect(throws: (any Error).self) { try scratch.library() }!)".includes(message))
      #expect(try Files.bytes(of: path) == bytes)
    }
    try Files.write(Files.bytes(of: "\(scratch.path)/home/backups/history-2025-01-20.sqlite"), to: path)
    try scratch.write("home/index.sqlite", String(repeating: "garbage", count: 999))
    #expect(try Learner(nil, in: scratch).reviewCounts == [1])
  }

  @Test func aReadOnlyHistoryLeavesTheCardOnTheStack() throws {
    let learner = try Learner(numberedDeck(2))
    try learner.library.history.database.execute("PRAGMA query_only = ON")
    #expect(#expect(throws: SQLiteError.self) { try learner.answer("3") }?.description.includes("cannot save") == true)
    #expect(learner.top == "q1")
    #expect(learner.store.score == 0)
  }

  @Test func aBadSettingIsNamedAndTheRestApplyAndSurviveAChange() throws {
    let scratch = Scratch()
    try scratch.write(
      "home/config",
      "# mine\r\nround_size = lots\r\nmoton = reduced\r\nretention = 0,85\r\n[A]\r\nnew_per_day = 5\r\nsound = on\r\n")
    let library = try scratch.library()
    #expect(library.warnings.map(\.line) == [2, 3])
    #expect(library.warnings[1].message.ends("did you mean motion?"))
    #expect(library.settings.inForce(for: "A::B").newPerDay == 5)
    #expect(library.settings.inForce(for: nil).retention == 0.85)
    #expect(library.settings.inForce(for: nil).ringsBell)
    try library.settings.set(.roundSize, to: "7", for: nil)
    #expect(
      scratch.read("home/config")
        == "# mine\nround_size = 7\nmoton = reduced\nretention = 0,85\n[A]\nnew_per_day = 5\nsound = on\n")
  }

  @Test(arguments: [
    ("Zoë  # me", "Zoë"), ("'a #b'", "a #b"), ("\"a #b\" ; me", "a #b"), ("Zoë # \"me\"", "Zoë"), ("C#", "C#"),
    (#""a\" #b""#, #"a" #b"#),
  ]) func aCommentStartsOutsideQuotes(written: String, value: String) {
    #expect(ConfigFile(text: "name = \(written)").value(of: "name", in: nil) == value)
  }

  @Test func aFolderIsATreeAndAMissingFileKeepsItsPlace() throws {
    let learner = try Learner(nil)
    for (name, text) in [
      ("10.csv", "a,b"), ("2/x.md", "c::d\ne::f"), (".git/y.csv", "g,h"), ("README.md", "Words, mostly.\nMore, too."),
    ] { try learner.scratch.write("f/\(name)", text) }
    try learner.open("f")
    #expect(
      try learner.library.decks(at: learner.now).prefix(5).map { "\($0.name) \($0.workload.total)" } == [
        "f 3", "f::2 2", "f::2::x 2", "f::10 1", "Japanese phrases 130",
      ])
    Files.remove("\(learner.scratch.path)/f")
    #expect(try learner.library.decks(at: learner.now)[0].isMissing)
    try learner.library.deckEditor.remove(deck: "f", at: .noon())
    #expect(try learner.library.decks(at: learner.now).count == BuiltInDeck.all.count)
  }

  @Test func namesThatDifferOnlyInNormalFormAreTwoFiles() throws {
    let learner = try Learner(nil)
    for (index, name) in ["é".nfc, "é".nfd].enumerated() { try learner.scratch.write("f/\(name).tsv", "q\(index)\ta") }
    for _ in 0..<2 { try learner.open("f") }
    #expect(try learner.cards.count == 2)
  }

  @Test func importingAgainReplacesACopyUnlessItWasEdited() throws {
    let learner = try Learner("giraffe\tGirafe\n")
    try learner.answer("3")
    for text in ["giraffe\tGirafe\n", "giraffe\tGiraffe\n"] {
      #expect(try learner.importDeck(learner.scratch.write("d.tsv", text)).name == "d")
    }
    #expect(try learner.reviewCounts == [1])
    try learner.scratch.write("home/decks/d.tsv", "giraffe\tdie Giraffe\n")
    #expect(try learner.importDeck("\(learner.scratch.path)/d.tsv").name == "d (2)")
  }

  @Test func everyDeckFileIsEmbeddedAndABuiltInIsCopiedBeforeItChanges() throws {
    let folder = Path.resolved(fixture("../../decks"))
    #expect(Set(Files.names(in: folder)) == Set(BuiltInDeck.all.map { "\($0.file).tsv" }))
    for deck in BuiltInDeck.all { #expect(deck.text == Files.text(of: "\(folder)/\(deck.file).tsv")?.text) }
    let learner = try Learner(nil)
    #expect(try learner.library.decks(at: learner.now).reduce(0) { $0 + $1.workload.total } >= 1100)
    #expect(try learner.library.problems.all(in: learner.library.deckList.allDecks) == [])
    _ = try learner.library.editor.add(
      [[Field(.question, "ゑ"), Field(.answer, "we")]], to: "Hiragana", at: learner.now)
    #expect(learner.scratch.read("home/decks/Hiragana.tsv") == BuiltInDeck.all[1].text + "ゑ\twe\t\t\n")
  }
}
