import Learning
import Library
import LibrarySupport
import Platform
import SQLite
import TestSupport
import Testing
import UnicodeText
import Zip

@testable import Anki

@Suite struct NothingIsReplacedTests {
  let learner: Learner
  var scratch: Scratch { learner.scratch }
  var library: Library { learner.library }

  init() throws { learner = try Learner(nil) }

  func add(_ question: String, to deck: String) throws {
    _ = try library.editor.add([[Field(.question, question), Field(.answer, "a")]], to: deck, at: .noon())
  }

  func questions(_ deck: String) throws -> [String] {
    try library.allCards(in: FlashDeck([deck])).map(\.challenge.question.plain)
  }

  func export(_ deck: String, to name: String) throws -> ExportSummary {
    try library.refresher.refresh(FlashDeck([deck]), at: .noon())
    return try library.exporter.export(FlashDeck([deck]), to: "\(scratch.path)/\(name)", at: .noon())
  }

  @Test func aFileWhoseSafeNameIsTakenGetsAnother() throws {
    try add("mine", to: "a_b")
    #expect(try learner.importDeck(scratch.write("a\\b.tsv", "theirs\tx\n")).name == "a_b (2)")
    #expect(try questions("a_b") == ["mine"])
  }

  @Test func aListedFileIsImportedBesideTheLibrarysOwn() throws {
    try scratch.write("words.tsv", "outside\tx\n")
    try learner.open("words.tsv")
    try scratch.write("home/decks/words.tsv", "inside\tx\n")
    for answer in ["x", "y"] {
      let summary = try learner.importDeck(scratch.write("words.tsv", "outside\t\(answer)\n"))
      #expect([summary.name, Path.name(of: summary.path)] == ["words", "words (2).tsv"])
    }
    #expect(scratch.read("home/decks/words.tsv") == "inside\tx\n")
    try library.deckEditor.remove(deck: "words", at: .noon())
    #expect(try library.decks(at: .noon()).filter(\.isInUse).map(\.name) == ["words.tsv"])
  }

  @Test func aRemarkAddedToACopyIsNotLostToTheNextImport() throws {
    let path = try scratch.write("d.tsv", "perro\tdog\n")
    try learner.importDeck(path)
    try scratch.write("home/decks/d.tsv", "# ask about this\nperro\tdog\n")
    #expect(try learner.importDeck(path).name == "d (2)")
  }

  @Test func aPackageDoesNotMoveIntoAFolderOfItsName() throws {
    try add("mine", to: "modern::Sub")
    #expect(try learner.importDeck(fixture("modern.apkg")).name == "modern (2)")
  }

  @Test(arguments: ["Trip", "Trip::Rail"]) func aRemovedDeckKeepsItsOneFile(removed: String) throws {
    for deck in ["Trip::Rail", "Trip::Air"] { try add("first", to: deck) }
    for deck in ["Trip::Air", removed] { try library.deckEditor.remove(deck: deck, at: .noon()) }
    try add("second", to: "Trip::Rail")
    #expect(Files.names(in: "\(scratch.path)/home/decks/Trip").sorted() == ["Air.tsv", "Rail.tsv"])
    #expect(try questions("Trip") == ["first", "second"])
  }

  @Test(arguments: ["old.tsv", "home/decks/old.tsv"]) func anExportKeepsARemovedDecksFile(name: String) throws {
    try scratch.write(name, "perro\tdog\n")
    try learner.open(name)
    try library.deckEditor.remove(deck: "old", at: .noon())
    #expect(#expect(throws: Failure.self) { try export("Hiragana", to: name) }?.message.includes("is kept") == true)
    #expect(scratch.read(name) == "perro\tdog\n")
  }

  @Test func anExportKeepsAnotherFileOfAPicturesName() throws {
    try scratch.write("p/map.bmp", bytes: bitmap(1))
    try scratch.write("out.media/map.bmp", "mine")
    try learner.importDeck(scratch.write("p/p.md", "Q: ![](map.bmp)\nA: b"))
    for _ in 0..<2 { #expect(try export("p", to: "out.md").warnings.count == 1) }
    #expect(scratch.read("out.media/map.bmp") == "mine")
    #expect(Files.names(in: "\(scratch.path)/out.media").count == 2)
    try learner.open("out.md")
    #expect(try library.services.media.picture(learner.cards[0].challenge.media[0])?.color == 1)
  }

  @Test(arguments: ["md", "apkg"]) func onlyPicturesAndSoundsAreCopied(suffix: String) throws {
    let key = try scratch.write("private/key.png", "secret")
    try scratch.write("notes/n.md", "Q: a ![](../private/key.png)\nA: b\n\nQ: c\nA: ![](\(key))")
    try learner.open("notes/n.md")
    #expect(try export("n", to: "out.\(suffix)").warnings.map(\.line) == [1, 4])
    #expect(!Files.exists("\(scratch.path)/out.media"))
    if suffix == "apkg" {
      #expect(try Archive.names(in: "\(scratch.path)/out.apkg") == ["collection.anki21", "media"])
    }
    let summary = try learner.importDeck("\(scratch.path)/notes/n.md")
    #expect(summary.problems.map(\.line) == [1, 4])
    #expect(Files.names(in: summary.path) == ["n.md"])
  }

  @Test func twoPicturesOfOneNameFromOutsideAreBothKept() throws {
    for (color, folder) in ["a", "b"].enumerated() {
      try scratch.write("img/\(folder)/pic.bmp", bytes: bitmap(UInt32(color)))
    }
    try scratch.write(".git/HEAD", "")
    try learner.importDeck(scratch.write("notes/n.md", "Q: ![](../img/a/pic.bmp)\nA: ![](../img/b/pic.bmp)"))
    Files.remove("\(scratch.path)/img")
    #expect(try learner.cards[0].challenge.media.map { library.services.media.picture($0)?.color } == [0, 1])
  }

  @Test func aSettingThatCouldNotBeSavedGoesWithTheNext() throws {
    try scratch.write("home/config", bytes: [0xE9])
    #expect(throws: Failure.self) { try library.settings.set(.roundSize, to: "7", for: nil) }
    #expect(library.settings.inForce(for: nil).roundSize == 7)
    try scratch.write("home/config", "# mine\n")
    try library.settings.set(.name, to: "Ada", for: nil)
    #expect(scratch.read("home/config") == "# mine\nround_size = 7\nname = Ada\n")
  }
}

@Suite struct ReimportTests {
  func package(_ fields: [String: String], modified: Int, in scratch: Scratch) throws -> String {
    let template = NoteType.Template(name: "1", question: "{{F}}", answer: "{{B}}")
    let type = NoteType(id: 1, name: "T", fields: ["F", "B"], templates: [template])
    let writer = try PackageWriter(scratch: scratch.path, now: .noon(modified))
    for (front, back) in fields.sorted(by: <) {
      let note = AnkiNote(
        guid: front, type: "T", tags: [], fields: [front, back], cards: [.init(ordinal: 0, deck: "D")])
      try writer.add(note, type: type, renames: []) { _ in (Schedule(), []) }
    }
    try writer.write(to: "\(scratch.path)/p.apkg")
    return "\(scratch.path)/p.apkg"
  }

  @Test func aLaterPackageUpdatesNotesButNotThoseEditedHere() throws {
    let learner = try Learner(nil)
    try learner.importDeck(package(["a": "one", "b": "two", "c": "three"], modified: 1, in: learner.scratch))
    try learner.answer("33")
    _ = try learner.library.editor.change(
      learner.found("two"), by: [.set(field: "B", to: "mine")], isDryRun: false, at: learner.now)
    let summary = try learner.importDeck(
      package(["a": "ONE", "b": "TWO", "d": "four"], modified: 2, in: learner.scratch))
    #expect([summary.newNotes, summary.updatedNotes] == [1, 1])
    #expect(summary.keptNotes == ["b"])
    #expect(
      try learner.cards.map { "\($0.challenge.answer.plain) \($0.schedule.reviews)" } == [
        "ONE 1", "mine 1", "three 0", "four 0",
      ])
    // An older package changes nothing.
    #expect(try learner.importDeck(package(["a": "one"], modified: 0, in: learner.scratch)).updatedNotes == 0)
  }
}

@Suite struct RuleTests {
  @Test func aDecksLimitCountsWhatWasBegunThere() throws {
    let learner = try Learner(numberedDeck(30))
    try learner.scratch.write("e.tsv", numberedDeck(50))
    try learner.answer(String(repeating: "3", count: 20))
    try learner.open("e.tsv")
    #expect(try learner.library.decks(at: learner.now).prefix(2).map(\.workload.new) == [0, 20])
  }

  @Test func answersOfAWrongClockAreNoticedAndMovedBack() throws {
    let learner = try Learner(numberedDeck(3))
    learner.now = .noon(4400)
    try learner.answer("3")
    learner.now = .noon()
    try learner.answer("3")
    try learner.library.refresher.catchUp()
    #expect(
      try learner.library.reviews().map { Moment(milliseconds: $0.time).day(rolloverHour: 0).date.year } == [
        2025, 2037,
      ])
    #expect(try learner.library.study.futureAnswer(at: .noon()) == .noon(4400))
    #expect(try learner.library.recorder.redate(at: .noon()).cards.count == 1)
    #expect(try learner.cards.map(\.schedule.due?.description) == ["2025-01-03", "2025-01-03", nil])
    #expect(try learner.library.study.futureAnswer(at: .noon()) == nil)
    learner.now = .noon(2)
    try learner.perform(.nextRound, .grade(.good))
    #expect(
      try learner.library.reviews().map { $0.time / 1000 } == [0, 0, 2].map { Moment.noon($0).milliseconds / 1000 })
  }

  @Test func manyQuestionsWithOneAnswerFollowAChangeOfPunctuation() throws {
    let questions = (1...250).map { "Statement number \($0) is the case" }
    let learner = try Learner(questions.map { "\($0)\ttrue\n" }.joined())
    try learner.answer("333")
    try learner.rewrite(questions.map { "\($0).\ttrue\n" }.joined())
    #expect(try learner.reviewCounts.prefix(4) == [1, 1, 1, 0])
  }

  @Test func queriesWriteNothingAndSeeNoFileUntilARefresh() throws {
    let learner = try Learner(numberedDeck(2))
    try learner.answer("3")
    try learner.scratch.write("d.tsv", numberedDeck(3))
    let (library, deck) = (learner.library, learner.store.deck)
    func stamps() -> [String] {
      Files.names(in: library.home.data).sorted().filter { !$0.ends("-shm") }.map {
        Files.status(of: "\(library.home.data)/\($0)").stamp
      }
    }
    let before = stamps()
    #expect(try library.cards.cards(in: deck, skipping: 0, limit: 9).count == 2)
    #expect(try library.study.workload(of: deck, extraNew: 0, at: .noon()).total == 2)
    #expect(try library.study.decks(at: .noon())[0].workload.total == 2)
    #expect(stamps() == before)
    #expect(try learner.cards.count == 3)
  }

  @Test func onlyTheLastThousandStepsCanBeUndone() throws {
    let learner = try Learner(numberedDeck(2))
    for _ in 0..<1005 { try learner.perform(.later) }
    var undone = 0
    while learner.store.canUndo {
      try learner.perform(.undo)
      undone += 1
    }
    #expect(undone == 1000)
  }

  @Test func optimizingAdoptsParametersThatFitBetter() throws {
    let learner = try Learner(nil)
    let history = learner.library.history
    try history.transaction {
      for card in 0..<200 {
        for (day, grade) in [(0, Grade.good), (3, card % 2 == 0 ? .again : .good), (5, .good)] {
          try history.append(.review(Answer(grade, on: Day(day)), due: nil), to: CardID("c:\(card)"), at: .noon())
        }
      }
    }
    let fit = try #require(learner.library.fitter.fit(at: .noon()).fit)
    #expect(fit.lossAfter < fit.lossBefore)
    #expect(try learner.scratch.library().study.memoryModel(for: nil).w == fit.model.w)
    #expect(fit.model.w != MemoryModel.defaults)
  }
}
