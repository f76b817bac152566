import DeckFiles
import Learning
import LibrarySupport
import Platform
import TestSupport
import Testing
import UnicodeText

@testable import Library

@Suite struct SameCardTests {
  @Test(arguments: [
    ("What is the capital of France?\tParis", "Where does the French government sit?\tParis", true),
    ("Eichhornchen\tsquirel", "Eichhörnchen\tsquirrel", true), ("Hund\tdog", "der Hund\tthe dog", true),
    ("<img src=a.png>\tsame", "<img src=img/b.png>\tsame", true), ("teh cat\tdei Katze", "the cat\tdie Katze", true),
    ("Hund\tdog", "Maus\tmouse", false), ("7 x 8\t56", "7 x 9\t63", false),
    ("What is 2+2?\t4", "How many legs has a dog?\t4", false),
    ("Is ice cold?\tyes", "Do owls fly?\tyes", false), ("Hund\tsame", "Katze\tsame", false),
    ("Fall of the Berlin Wall\t1989", "Exxon Valdez oil spill\t1989", false),
    ("Fall of the Berlin Wall\t1989", "When did the Wall come down?\t1989", true),
    ("Gender of Tisch\tmasculine", "Gender of Hund\tmasculine", false),
    ("abuelo\tgrandfather", "abuela\tgrandmother", false),
    ("<img src=1.png>\tIran", "<img src=2.png>\tIraq", false),
    ("Primes?\tAll of the above", "Causes of inflation?\tAll of the above", false),
  ]) func aCardKeepsItsHistoryIfAPersonWouldCallItTheSame(old: String, new: String, isSame: Bool) throws {
    let learner = try Learner("front\tback\n\(old)\nother\tsame\n")
    try learner.answer("3")
    try learner.rewrite("front\tback\n\(new)\nother\tsame\n")
    #expect(try learner.reviewCounts == [isSame ? 1 : 0, 0])
  }

  @Test(arguments: [
    ("coche\tcar", "vagón\tcar"), ("Derivative of sin x?\tis cos x", "Derivative of sinh x?\tis cosh x"),
  ])
  func cardsThatWereTakenForOnePartWhenBothAreThere(old: String, new: String) throws {
    let learner = try Learner("\(old)\ngato\tcat\n")
    try learner.answer("3")
    try learner.rewrite("\(new)\ngato\tcat\n")
    #expect(try learner.reviewCounts == [1, 0])
    try learner.rewrite("\(new)\ngato\tcat\n\(old)\n")
    #expect(try learner.reviewCounts == [0, 0, 1])
  }

  @Test func anotherQuestionElsewhereDoesNotInheritByItsAnswer() throws {
    let learner = try Learner("Worst case of quicksort?\tquadratic\ngato\tcat\n")
    try learner.answer("3")
    try learner.rewrite("gato\tcat\nEdges in a dense graph?\tquadratic\n")
    #expect(try learner.reviewCounts == [0, 0])
  }

  @Test func aShortFileThatIsRenamedAndTouchedUpKeepsItsHistory() throws {
    let learner = try Learner(nil)
    try learner.scratch.write("v/tar.md", "Q: Extract an archive\nA: tar xf\n\nQ: List an archive\nA: tar tf\n")
    try learner.open("v")
    try learner.answer("33")
    Files.remove("\(learner.scratch.path)/v/tar.md")
    try learner.rewrite("Q: Extract an archive?\nA: tar xf\n\nQ: List an archive?\nA: tar tf\n", as: "v/archives.md")
    #expect(try learner.reviewCounts == [1, 1])
  }

  @Test func aLookPlansWithTheHistoryThatAnEditedCardWillHave() throws {
    let learner = try Learner("perro\tdgo\ngato\tcat\n")
    try learner.answer("3")
    try learner.scratch.write("d.tsv", "perro\tdog\ngato\tcat\n")
    let library = try learner.scratch.library()
    library.refresher.writesOnlyIndex = true
    let new = try library.allCards(in: FlashDeck(["d"], query: Search("is:new")))
    #expect(new.map(\.challenge.question.plain) == ["gato"])
    #expect(try ScriptedStudy(library).next(in: FlashDeck(["d"]), at: learner.now).cards == new.map(\.id))
  }

  @Test func aNoteKeepsItsGuidThroughEditsBetweenExports() throws {
    let learner = try Learner("What do owls eat?\tMice\n")
    let ids = try ["What do owls eat?\tMice", "What do owls eat?\tVoles", "Name the prey of owls\tVoles"].map { row in
      try learner.rewrite(row + "\n")
      _ = try learner.library.exporter.export(FlashDeck(), to: "\(learner.scratch.path)/x.apkg", at: learner.now)
      return try DeckFile.read("\(learner.scratch.path)/x.apkg").cards.map(\.id)
    }
    #expect(Set(ids).count == 1)
  }

  @Test func undoingAnEditIntoATwinPartsThemAgain() throws {
    let learner = try Learner(nil)
    try learner.scratch.write("v/a.tsv", "colour\tFarbe\n")
    try learner.scratch.write("v/b.tsv", "color\tFarbe\n")
    try learner.open("v")
    try learner.answer("3")
    try learner.edit("color", .setAside)
    let before = try learner.cards.map(\.schedule)
    try learner.edit("colour", .set(field: "question", to: "color"))
    #expect(try learner.cards.allSatisfy { !$0.isActive && $0.schedule.reviews == 1 })
    try learner.undo()
    #expect(try learner.cards.map(\.schedule) == before)
  }

  @Test func undoKeepsWhatWasAnsweredUnderTheNewText() throws {
    let learner = try Learner("one\tuno\n")
    try learner.edit("one", .set(field: "question", to: "first"), .set(field: "answer", to: "primero"))
    try learner.open("d.tsv")
    try learner.answer("3")
    try learner.undo()
    #expect(try learner.shown == ["one→uno"] && learner.reviewCounts == [1])
  }

  @Test(
    arguments: ["Q: @\nA: yes\n\n", "START\nBasic\n@\nBack: yes\nEND\n\n", "* x :drill:\n@\n** Answer\nyes\n"], 0..<4)
  func aDeletedCardGoesBackInItsPlaceAfterOthersAreTypedAbove(card: String, place: Int) throws {
    func text(_ questions: [String]) -> String { questions.map { card.substituting("@", $0) }.joined() }
    let (questions, name) = (["one", "two", "three", "four"], card.begins("*") ? "d.org" : "d.md")
    let learner = try Learner(text(["top"] + questions), as: name)
    try learner.edit(questions[place], .delete)
    try learner.rewrite(text(["typed", "too"]) + learner.scratch.read(name)!, as: name)
    try learner.undo()
    #expect(try learner.cards.map(\.challenge.question.plain) == ["typed", "too", "top"] + questions)
  }

  @Test func undoingAnAddWhoseAnswerWasExtendedIsRefused() throws {
    let learner = try Learner("Q: one\nA: uno\n", as: "d.md")
    _ = try learner.library.editor.add([[Field(.question, "two"), Field(.answer, "dos")]], to: "d", at: learner.now)
    let extended = learner.scratch.read("d.md")! + "and more\n"
    try learner.rewrite(extended, as: "d.md")
    #expect(throws: Failure.self) { try learner.undo() }
    #expect(learner.scratch.read("d.md") == extended)
  }

  @Test func aHardLinkedFileThatAKillLeftPaddedIsPutBack() throws {
    let text = "one\tuno\ntwo\tdos\nthree\ttres\n"
    let learner = try Learner(text)
    try learner.edit("two", .delete)
    try learner.scratch.write("d.tsv", "one\tuno\nthree\ttres\n" + String(repeating: "\n", count: 8))
    try Files.move("\(learner.library.home.journal)/1", to: "\(learner.library.home.journal)/pending")
    #expect(try learner.scratch.library().warnings.isEmpty && learner.scratch.read("d.tsv") == text)
  }

  @Test(arguments: [
    (
      "a.csv", "front,back,due,score\none,uno,2031-01-01,7\n", "b.csv",
      "question,answer,pronunciation,due,score\none,uno,,2031-01-01,7\n"
    ),
    ("a.csv", "front,back,due\none,uno,2031-01-01\n", "b.md", nil),
    ("a.md", "Q: one\nA: [uno](https://example.org)\n", "b.csv", nil),
    ("a.md", "Q: one\nA: [uno](https://example.org)\n", "b.md", "Q: one\nA: [uno](https://example.org)\n"),
  ]) func aMoveKeepsAllThatWasWrittenOrIsRefused(name: String, text: String, other: String, moved: String?) throws {
    let learner = try Learner(text, as: name)
    _ = try? learner.edit("one", .move(to: "\(learner.scratch.path)/\(other)"))
    #expect(learner.scratch.read(other) == moved && (learner.scratch.read(name) == text) == (moved == nil))
  }

  @Test func codeAndFormulasAreAddedAndExportedAsWritten() throws {
    let learner = try Learner(nil)
    let (question, answer) = ("What does `a*b` cost, $5?", #"$\frac{\pi r^2}{2}$"#)
    _ = try learner.library.editor.add(
      [[Field(.question, question), Field(.answer, answer)]], to: "\(learner.scratch.path)/d.md", at: learner.now)
    _ = try learner.library.exporter.export(FlashDeck(), to: "\(learner.scratch.path)/out.md", at: learner.now)
    for name in ["d.md", "out.md"] {
      #expect(learner.scratch.read(name) == "Q: What does `a*b` cost, \\$5?\nA: \(answer)\n")
    }
  }

  @Test func aTableInUTF32IsEditedWhole() throws {
    func bytes(_ text: String) throws -> [UInt8] {
      try transcode(Array(("\u{FEFF}" + text).utf8), from: "UTF-8", to: "UTF-32LE", file: "")
    }
    let learner = try Learner(nil)
    let path = try learner.scratch.write("d.tsv", bytes: bytes("one\tuno\ntwo\tdos"))
    _ = try learner.library.editor.add([[Field(.question, "猫"), Field(.answer, "cat")]], to: path, at: learner.now)
    #expect(try Files.bytes(of: path) == bytes("one\tuno\ntwo\tdos\n猫\tcat\n"))
  }
}
