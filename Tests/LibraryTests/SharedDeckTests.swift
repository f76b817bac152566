import DeckFiles
import Learning
import Library
import LibrarySupport
import Platform
import TestSupport
import Testing
import UnicodeText

@Suite struct SharedDeckTests {
  let scratch = Scratch()
  let desk: Learner
  let laptop: Learner

  init() throws {
    desk = try Learner(nil, as: "none", in: scratch, home: "desk")
    laptop = try Learner(nil, as: "none", in: scratch, home: "laptop")
  }

  func share(_ machines: Learner...) throws {
    for machine in machines { try machine.set(.syncFolder, "\(scratch.path)/shared") }
  }

  @discardableResult
  func sync(_ machines: Learner...) throws -> [String] {
    try machines.flatMap {
      try $0.library.syncer.sync(with: "\(scratch.path)/shared", at: $0.now).warnings.map(\.message)
    }
  }

  func questions(_ machine: Learner, _ deck: String) throws -> [String] {
    try machine.library.allCards(in: FlashDeck([deck])).map(\.challenge.question.plain).sorted()
  }

  @Test func aSecondMachineHasTheSameDayAfterOneSetting() throws {
    try share(desk)
    try desk.make("A", cards: 9)
    try desk.importDeck(fixture("genanki.apkg"))
    try desk.set(.newPerDay, "3", for: "A")
    try desk.store.open(FlashDeck(["Hiragana"]), at: desk.now)
    try desk.answer("13")
    try sync(desk)
    try share(laptop)
    try sync(laptop)
    #expect(try laptop.next() == desk.next() && desk.next().count > 22)
    #expect(Files.names(in: "\(scratch.path)/shared/decks").sorted() == ["A.tsv", "genanki"])
    #expect(!laptop.library.deckList.isUntouched && laptop.library.deckList.lacking.isEmpty)
  }

  @Test func aDeckWhoseAnswersCameAloneIsNamedUntilItIsShared() throws {
    try desk.make("Old", cards: 2)
    try desk.openDay()
    try desk.answer("3")
    try share(desk, laptop)
    try sync(desk, laptop)
    #expect(laptop.library.deckList.lacking == ["Old"] && desk.library.deckList.decksOutsideSyncFolder == ["Old"])
    try desk.importDeck("Old")
    try sync(desk, laptop)
    #expect(
      try laptop.library.deckList.lacking.isEmpty && desk.library.deckList.decksOutsideSyncFolder.isEmpty
        && laptop.next() == ["old2"]
    )
  }

  @Test func aChangedSettingFollowsAndTwoThatDifferedBeforeAreKept() throws {
    try desk.set(.retention, "0.8")
    try laptop.set(.retention, "0.95")
    try desk.set(.cardColor, "blue")
    try desk.set(.steps, "1m")
    try share(desk, laptop)
    #expect(
      try sync(desk, laptop) == [
        "retention is '0.95' here and '0.8' on another machine; change it on either, and both follow"
      ])
    func values(_ machine: Learner) -> [String] {
      [.retention, .cardColor, .steps].map(machine.library.settings.inForce(for: nil).text)
    }
    #expect(values(laptop) == ["0.95", "red", "1m"])
    try laptop.set(.retention, "0.85")
    try laptop.set(.steps, nil)
    #expect(try sync(laptop, desk) == [])
    #expect(values(desk) == ["0.85", "blue", ""])
  }

  @Test(
    arguments: [
      "A.sync-conflict-20250101-120000-ABCDEFG.tsv", "A (Ada's conflicted copy 2025-01-01).tsv",
      "A (conflicted copy 2025-01-01 120000).tsv", "A_conflict-20250101-120000.tsv", "A.tsv.conflict1",
    ], ["", "P/"]) func aConflictCopyLosesNoCard(name: String, folder: String) throws
  {
    let deck = folder.isEmpty ? "A" : "P::A"
    try share(desk)
    try desk.make(deck, cards: 2)
    let path = "shared/decks/\(folder)"
    let copy = try scratch.write(path + name, scratch.read(path + "A.tsv")! + "theirs\tx\t\n")
    _ = try desk.library.editor.add([[Field(.question, "mine"), Field(.answer, "y")]], to: deck, at: desk.now)
    #expect(try questions(desk, deck) == ["a1", "a2", "mine", "theirs"])
    #expect(try desk.library.decks(at: desk.now).filter(\.isInUse).map(\.name) == DeckName.lineage(of: deck))
    #expect(try sync(desk).map { $0.begins("is a conflict copy; \(deck) has its 1 card ") } == [true])
    _ = try desk.library.copier.add(cardsOf: copy, Reading(), tags: [], to: deck, at: desk.now)
    #expect(try questions(desk, deck) == ["a1", "a2", "mine", "theirs"] && sync(desk) == [])
    #expect(scratch.read(path + "A.tsv")?.includes("theirs") == true)
  }

  @Test func aConflictCopySharesItsDecksLimitAndItsReading() throws {
    try share(desk)
    try desk.library.importer.importDecks(
      at: [scratch.write("A.tsv", numberedDeck(3))], options: ReadingOptions([.question: "2", .answer: "1"]),
      now: desk.now,
      progress: { _ in }, report: { _ = try $1.get() })
    let copy = try scratch.write("shared/decks/A.sync-conflict-20250101-120000-ABCDEFG.tsv", numberedDeck(6))
    try desk.set(.newPerDay, "4")
    #expect(try desk.next().sorted().count == 4)
    let reading = try desk.library.copier.reading(of: copy, options: ReadingOptions(), for: "A", at: desk.now)
    _ = try desk.library.copier.add(cardsOf: copy, reading, tags: [], to: "A", at: desk.now)
    #expect(scratch.read("shared/decks/A.tsv") == numberedDeck(6))
  }

  @Test(arguments: [[:], [.question: "2", .answer: "1"]] as [[ReadingOptions.Key: String]])
  func aSharedFileThatIsRenamedKeepsItsSettings(options: [ReadingOptions.Key: String]) throws {
    try share(desk, laptop)
    try desk.library.importer.importDecks(
      at: [scratch.write("A.tsv", numberedDeck(5))], options: ReadingOptions(options), now: desk.now,
      progress: { _ in },
      report: { _ = try $1.get() })
    try desk.set(.newPerDay, "2", for: "A")
    try sync(desk, laptop)
    let before = try laptop.next()
    try Files.move("\(scratch.path)/shared/decks/A.tsv", to: "\(scratch.path)/shared/decks/B.tsv")
    #expect(try before.count == 2 && desk.next("B") == before && laptop.next("B") == before)
    #expect(try sync(desk, laptop, desk) == [] && desk.next("B") == before && laptop.next("B") == before)
  }

  @Test(arguments: [false, true]) func aFolderThatIsNotMountedIsMissedAndNoDeckIsForked(leavesMountPoint: Bool) throws {
    let folder = "\(scratch.path)/shared"
    try share(desk)
    for deck in ["A", "P::B"] { try desk.make(deck, cards: 1) }
    try Files.move(folder, to: folder + ".off")
    if leavesMountPoint { try Files.makeFolder(folder) }
    #expect(
      try scratch.library("desk").warnings.map { $0.message.begins("the sync folder is missing or empty, and 2 decks") }
        == [true])
    for deck in ["A", "P::B"] { #expect(throws: Failure.self) { try desk.make(deck, cards: 2) } }
    #expect(throws: Failure.self) { try sync(desk) }
    try desk.make("C", cards: 1)
    #expect(Files.names(in: folder) == [])
    Files.remove(folder)
    try Files.move(folder + ".off", to: folder)
    #expect(try sync(desk) == [] && desk.next().sorted() == ["a1", "b1", "c1"])
  }

  @Test func aConflictCopyOfAnImportMergesWithItsIds() throws {
    try share(desk)
    try desk.importDeck(fixture("genanki.apkg"))
    let before = try desk.library.allCards(in: FlashDeck())
    let (file, copy) = (
      before[0].origin.file, "\(Path.folder(of: before[0].origin.file))/anki-notes.sync-conflict-20270104-X.sqlite"
    )
    let original = try Files.bytes(of: file)
    func edit(_ changes: CardChange...) throws {
      desk.now.milliseconds += 5000
      _ = try desk.library.editor.change([before[0]], by: changes, isDryRun: false, at: desk.now)
    }
    try edit(.addTags(["there"]), .set(field: "answer", to: "earlier"))
    try Files.copy(file, to: copy)
    try Files.replace(file, with: original)
    try edit(.addTags(["here"]), .set(field: "answer", to: "later"))
    #expect(try sync(desk).count == 1 && !Files.exists(copy))
    let after = try desk.library.allCards(in: FlashDeck())
    #expect(after.map(\.id) == before.map(\.id) && Set(after[0].tags).isSuperset(of: ["here", "there"]))
    #expect(after[0].challenge.answer.plain.includes("later"))
    let kept = try #require(Files.names(in: desk.library.home.backups).first { $0.ends(".txt") })
    #expect(Files.text(of: "\(desk.library.home.backups)/\(kept)")?.text.includes("earlier") == true)
  }

  @Test func aConflictCopyBringsBackNothingThatWasUndoneOrChangedLater() throws {
    try share(desk)
    try desk.importDeck(fixture("genanki.apkg"))
    let before = try desk.library.allCards(in: FlashDeck())
    let (file, last) = (before[0].origin.file, before[before.count - 1])
    func edit(_ card: FlashCard, _ change: CardChange) throws {
      desk.now.milliseconds += 5000
      _ = try desk.library.editor.change([card], by: [change], isDryRun: false, at: desk.now)
    }
    try edit(before[0], .set(field: "answer", to: "oops"))
    try edit(before[1], .move(to: "Elsewhere"))
    try edit(last, .delete)
    let shared = try Files.bytes(of: file)
    for _ in 0..<3 { _ = try desk.library.editor.undo(nil, at: desk.now) }
    try Files.move(file, to: "\(Path.folder(of: file))/anki-notes.conflict-7.sqlite")
    try Files.write(shared, to: file)
    try edit(before[0], .addTags(["later"]))
    #expect(try sync(desk) == [])
    let after = try desk.library.allCards(in: FlashDeck())
    #expect(after.map(\.challenge) == before.map(\.challenge) && after.map(\.deck) == before.map(\.deck))
    #expect(after[0].tags.contains("later"))
  }

  @Test func theLatestChangeOfASettingWinsWhoeverSyncsLast() throws {
    try share(desk, laptop)
    try sync(desk, laptop)
    for (day, machine) in [desk, laptop].enumerated() {
      try machine.set(.roundSize, "\(day + 5)")
      try machine.library.syncer.recordSettings(at: .noon(day))
    }
    #expect(
      try sync(laptop, desk, laptop) == []
        && [desk, laptop].map { $0.library.settings.inForce(for: nil).roundSize } == [6, 6])
  }

  @Test func aBuiltInDeckWithAnswersCountsBeforeAnythingHasReadIt() throws {
    try laptop.store.open(FlashDeck(["Katakana"]), at: laptop.now)
    try laptop.answer("1")
    try laptop.library.history.keep(state: [])
    Files.remove(laptop.library.home.index)
    let library = try scratch.library("laptop")
    try library.refresher.refresh(FlashDeck(), at: laptop.now)
    #expect(try library.study.workload(of: FlashDeck(), extraNew: 0, at: laptop.now).due == 1)
  }

  @Test func aMoveForDaysOffGivesWayToAnAnswerOnAnotherMachine() throws {
    try share(desk, laptop)
    try desk.make("A", cards: 1)
    try desk.openDay()
    try desk.answer("4")
    try sync(desk, laptop)
    let id = try desk.cards[0].id
    let outcome = try ScriptedStudy(laptop.library).answer(id, .easy, at: .noon(3)).outcome
    try desk.set(.daysOff, "2025-01-06..2025-01-12")
    #expect(try desk.library.recorder.rescheduleAroundDaysOff(at: .noon(4)).cards == [id])
    try sync(desk, laptop, desk)
    #expect(try desk.cards[0].schedule.due == Moment.noon(3 + outcome.days).day(rolloverHour: 4))
  }
}

@Suite struct StateTests {
  let scratch = Scratch()

  @Test func stateLeavesTheSettingsFileWithTheFirstChangeAndNotBefore() throws {
    let deck = try scratch.write("d.tsv", numberedDeck(1))
    let old =
      "# mine\nlast_deck = d\nname = Ada\n\n[d]\npath = \(deck)\nbest_time = 5:9.5\n\n[Katakana]\nin_use = yes\nnew_per_day = 3\n"
    try scratch.write("home/config", old)
    func facts(_ library: Library) throws -> [String] {
      try library.decks(at: .noon()).filter(\.isInUse).map(\.name)
        + ["\(library.deckList.lastDeck!.title) \(library.settings.bestTime(for: FlashDeck(["d"]), pairs: 5)!)"]
    }
    #expect(try facts(scratch.library()) == ["d", "Katakana", "d 9.5"] && scratch.read("home/config") == old)
    try scratch.library().settings.set(.roundSize, to: "5", for: nil)
    #expect(scratch.read("home/config") == "# mine\nname = Ada\nround_size = 5\n\n[Katakana]\nnew_per_day = 3\n")
    #expect(
      try facts(scratch.library()) == ["d", "Katakana", "d 9.5"] && scratch.read("home/config-before-state") == old)
    // As a backup from before would leave it.
    try scratch.library().history.keep(state: [])
    #expect(try facts(scratch.library()) == ["d", "Katakana", "d 9.5"])
    // As a kill between the two writes would leave it.
    try scratch.write("home/config", old)
    #expect(try facts(scratch.library()) == ["d", "Katakana", "d 9.5"])
  }

  @Test func aFolderThatHoldsTheLibraryNeverOpensItsDatabases() throws {
    let learner = try Learner(numberedDeck(2), in: scratch)
    try learner.answer("3")
    #expect(Files.exists("\(scratch.path)/home/history.sqlite-shm"))
    #expect(DeckFolder.files(in: scratch.path).filter { $0.includes("sqlite") } == [])
  }

  @Test func studyingWritesNoSettingsFileAndTheListIsInTheBackups() throws {
    let learner = try Learner(numberedDeck(2), in: scratch)
    _ = try learner.library.deckList.remember(learner.store.deck)
    try learner.answer("3")
    try learner.library.history.backUp(on: learner.store.today)
    #expect(scratch.read("home/config") == nil)
    try Files.makeFolder("\(scratch.path)/other")
    try Files.copy("\(scratch.path)/home/backups/history-2025-01-01.sqlite", to: "\(scratch.path)/other/history.sqlite")
    #expect(try Learner(nil, as: "none", in: scratch, home: "other").next() == ["q2"])
  }
}

@Suite struct RenamedFolderTests {
  @Test func renamingAFolderOnOneMachineLeavesTheOthersSettings() throws {
    let scratch = Scratch()
    try Files.makeFolder("\(scratch.path)/sync")
    let (desk, laptop) = (try Learner(nil, in: scratch, home: "desk"), try Learner(nil, in: scratch, home: "laptop"))
    func sync() throws {
      for own in [desk, laptop] { _ = try own.library.syncer.sync(with: "\(scratch.path)/sync", at: own.now) }
    }
    for (learner, folder) in [(desk, "a/notes"), (laptop, "b/notes")] {
      try scratch.write("\(folder)/d.tsv", numberedDeck(9))
      _ = try learner.library.settings.set(.syncFolder, to: "\(scratch.path)/sync", for: nil)
      try learner.open(folder)
    }
    _ = try desk.library.settings.set(.newPerDay, to: "3", for: "notes")
    try sync()
    try Files.move("\(scratch.path)/a/notes", to: "\(scratch.path)/a/kb")
    try desk.library.refresher.refreshAll(at: desk.now)
    try desk.open("a/kb")
    try sync()
    #expect(desk.library.settings.inForce(for: "kb").newPerDay == 3)
    #expect(laptop.library.settings.inForce(for: "notes").newPerDay == 3)
  }
}
