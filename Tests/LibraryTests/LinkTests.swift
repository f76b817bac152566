import History
import Learning
import LibrarySupport
import Platform
import SQLite
import TestSupport
import Testing
import UnicodeText

@testable import Anki
@testable import Library

@Suite struct LinkTests {
  @Test func linkingTakesInEveryCardAndWritesNothing() throws {
    let desk = try Desk()
    let stamp = try desk.number("SELECT mod FROM col")
    try desk.link()
    #expect(try desk.learner.found("").count == desk.number("SELECT count(*) FROM cards"))
    #expect(try desk.number("SELECT mod FROM col") == stamp)
    #expect(Files.names(in: desk.library.home.ankiBackups) == [])
  }

  @Test func anAnswerIsWrittenOnceAfterABackupAndMarkedForSync() throws {
    let desk = try Desk()
    try desk.link()
    let (card, length) = try (#require(desk.learner.store.card), desk.logLength)
    let (answers, schema) = try (desk.number("SELECT reps \(desk.row(of: card))"), desk.number("SELECT scm FROM col"))
    try desk.learner.answer("3")
    #expect(try desk.waiting == 1)
    #expect(try desk.exchange().written == 1)
    #expect(try desk.exchange().written == 0)
    #expect(try desk.waiting == 0)
    #expect(try desk.logLength == length + 1)
    #expect(try desk.number("SELECT ease FROM revlog WHERE usn = -1 ORDER BY id DESC") == 3)
    #expect(try desk.number("SELECT reps \(desk.row(of: card))") == answers + 1)
    #expect(try desk.number("SELECT c.usn \(desk.row(of: card))") == -1)
    #expect(try desk.number("SELECT scm FROM col") == schema)
    let backup = try #require(Files.names(in: desk.library.home.ankiBackups).first)
    let copy = try Database(path: "\(desk.library.home.ankiBackups)/\(backup)", access: .immutable)
    #expect(try copy.integer("SELECT count(*) FROM revlog") == length)
  }

  @Test func anUndoPutsAnkisCardBack() throws {
    let desk = try Desk()
    try desk.link()
    let (card, length) = try (#require(desk.learner.store.card), desk.logLength)
    let due = try desk.number("SELECT due \(desk.row(of: card))")
    try desk.learner.answer("4")
    try desk.exchange()
    #expect(try desk.number("SELECT due \(desk.row(of: card))") != due)
    try desk.learner.perform(.undo)
    try desk.exchange()
    #expect(try desk.number("SELECT due \(desk.row(of: card))") == due)
    #expect(try desk.logLength == length)
  }

  @Test func answersWaitWhileAnkiIsOpenAndSurviveARestoredBackup() throws {
    let desk = try Desk()
    try desk.link()
    let (length, backup) = try (desk.logLength, Files.bytes(of: desk.path))
    try desk.learner.answer("31")
    do {
      let anki = try desk.open()
      try anki.execute("BEGIN EXCLUSIVE; COMMIT")
      #expect(try withExtendedLifetime(anki) { try desk.exchange().isAnkiOpen })
    }
    #expect(try desk.waiting == 2)
    try desk.exchange()
    #expect(try desk.logLength == length + 2)
    try Files.replace(desk.path, with: backup)
    try desk.exchange()
    #expect(try desk.logLength == length + 2)
  }

  @Test func aLostReplicaIsMadeAgainWithWhatWasWaiting() throws {
    let desk = try Desk()
    try desk.link()
    let length = try desk.logLength
    try desk.learner.answer("33")
    try desk.add("Quokka", "marsupial")
    for suffix in ["", "-wal", "-shm"] { Files.remove(desk.library.home.replica + suffix) }
    try desk.exchange()
    #expect(try desk.logLength == length + 2 && desk.waiting == 0)
    #expect(try desk.number("SELECT count(*) FROM notes WHERE flds LIKE 'Quokka%'") == 1)
  }

  @Test(arguments: ["deck:filtered", "-preset:Default", "nid:1", "-added:3"])
  func aTermThatNoCardCouldAnswerIsRefused(query: String) throws {
    let learner = try Learner(numberedDeck(3))
    #expect(throws: QueryError.self) { try learner.found(query) }
  }

  @Test func aDeckThatAnkiRenamesKeepsItsExam() throws {
    let desk = try Desk()
    try desk.link()
    let deck = try #require(desk.learner.store.card?.deck)
    _ = try desk.library.settings.set(.examDate, to: "2099-01-01", for: deck)
    try desk.open().execute(
      "UPDATE decks SET name = 'Step 1' WHERE name = '\(deck.substituting("::", "\u{1F}"))'; UPDATE col SET mod = mod + 1"
    )
    try desk.exchange()
    #expect(desk.library.settings.inForce(for: "Step 1").examDate == Day(date: "2099-01-01"))
    #expect(try desk.learner.found("\"deck:Step 1\"").isEmpty == false)
  }

  @Test func anEarlierImportJoinsUpWithItsAnswers() throws {
    let desk = try Desk()
    try desk.learner.importDeck(fixture("collection.colpkg"))
    try desk.learner.answer("33")
    let (cards, reviews, length) = try (desk.learner.found("").count, desk.library.reviews().count, desk.logLength)
    try desk.link()
    #expect(try desk.learner.found("").count == cards)
    #expect(try desk.library.reviews().count == reviews)
    #expect(try desk.logLength == length + 2)
  }

  @Test func linkingAgainSendsWhatWasAddedMeanwhileAndDropsWhatAnkiDeleted() throws {
    let desk = try Desk()
    try desk.link()
    try desk.add("Wombat", "burrows")
    try desk.exchange()
    let folder = try desk.library.link.unlink()
    try desk.add("Quokka", "marsupial")
    try desk.add("Numbat", "striped", type: "Basic")
    try desk.open().execute(
      """
      DELETE FROM cards WHERE nid IN (SELECT id FROM notes WHERE flds LIKE 'Wombat%');
      DELETE FROM notes WHERE flds LIKE 'Wombat%'; UPDATE col SET mod = mod + 1
      """)
    try desk.link()
    #expect(Files.names(in: desk.library.home.decks) == [Path.name(of: folder)])
    #expect(try desk.number("SELECT count(*) FROM notes WHERE flds LIKE 'Quokka%' OR flds LIKE 'Numbat%'") == 2)
    #expect(try desk.learner.found("").count == desk.number("SELECT count(*) FROM cards"))
    #expect(try desk.learner.found("Wombat").isEmpty)
  }

  @Test func twoLinkedMachinesHaveDifferentNumbersOnceEitherHasSeenTheOthersAnswers() throws {
    let desks = try [Desk(), Desk()]
    let folder = "\(desks[0].learner.scratch.path)/shared"
    try Files.makeFolder(folder)
    var numbers: Set<Int> = []
    for (writer, desk) in desks.enumerated() {
      try desk.link()
      var link = try #require(desk.library.catalog.current.link)
      link.writer = writer + 1
      try link.write(to: desk.library.home.linkFile)
      let claim = Event.Kind.setting(key: "anki_writer", deck: nil, value: "\(link.writer) 3")
      try desk.library.history.append(claim, to: HistoryStore.noCard, at: desk.learner.now)
      desk.learner.now.milliseconds += 1000
      _ = try desk.library.syncer.sync(with: folder, at: desk.learner.now)
    }
    _ = try desks[0].library.syncer.sync(with: folder, at: desks[0].learner.now)
    for (writer, desk) in desks.enumerated() {
      let claim = try WriterNumbers(history: desk.library.history).claim(for: writer + 1, at: desk.learner.now)
      #expect(!claim.isNew && numbers.insert(claim.number).inserted)
    }
  }

  @Test func aCardThatIsPreviewedAndThenSetAsideStaysSo() throws {
    let desk = try Desk()
    try desk.link()
    let id = try desk.number("SELECT c.id \(desk.row(of: #require(desk.learner.store.card)))")
    let collection = try OpenProfile(AnkiProfile(folder: desk.profile), at: desk.learner.now).collection
    var card = try #require(try collection.card(id))
    card.isSuspended = true
    _ = try collection.rules(for: card)
      .preview(&card, grade: .again, duration: 1, at: desk.learner.now.milliseconds, after: [], waits: [.again: 60])
    #expect(card.isSuspended)
  }

  @Test func aMissedCardDoesNotComeTwiceRunningWhileAnotherIsInItsSteps() throws {
    let desk = try Desk()
    try desk.link()
    let others = try desk.learner.found("")
    for name in ["Quokka", "Numbat"] { try desk.add(name, "marsupial") }
    _ = try desk.library.editor.change(others, by: [.setAside], isDryRun: false, at: desk.learner.now)
    try desk.exchange()
    try desk.learner.store.open(FlashDeck(), at: desk.learner.now)
    var asked: [CardID] = []
    for grade in ["3", "1", "1", "2"] {
      asked.append(try #require(desk.learner.store.card?.id))
      try desk.learner.answer(grade)
    }
    #expect(asked == [asked[0], asked[1], asked[0], asked[1]] && asked[0] != asked[1])
  }

  @Test func mediaIsReadInPlaceUntilUnlinkingCopiesIt() throws {
    let desk = try Desk()
    try desk.link()
    let before = try desk.learner.found("")
    let media = try #require(before.flatMap(\.challenge.media).first)
    let file = try desk.learner.scratch.write("User 1/collection.media/\(media.name)", "x")
    #expect(desk.library.services.media.locate(media).map(Path.resolved) == file)
    let folder = try desk.library.link.unlink()
    let after = try desk.learner.found("")
    #expect(after.map(\.schedule.due) == before.map(\.schedule.due))
    #expect(after.map(\.schedule.reviews) == before.map(\.schedule.reviews))
    #expect(
      after.flatMap(\.challenge.media).first.flatMap(desk.library.services.media.locate)
        == "\(folder)/media/\(media.name)")
    #expect(desk.library.link.profile == nil)
  }

  @Test(arguments: [("schema 19", true), ("damaged", false)])
  func aCollectionThatIsNotUnderstoodIsLeftAsItIs(reason: String, isNewer: Bool) throws {
    let desk = try Desk()
    try desk.link()
    try desk.learner.answer("3")
    if isNewer {
      try desk.open().execute("UPDATE col SET ver = 19")
    } else {
      try Files.replace(desk.path, with: Files.bytes(of: desk.path).enumerated().map { $0 < 4096 ? $1 : 7 })
    }
    let bytes = try Files.bytes(of: desk.path)
    #expect(#expect(throws: Failure.self) { try desk.exchange() }?.message.includes(reason) == true)
    #expect(try Files.bytes(of: desk.path) == bytes)
    try desk.learner.answer("3")
    #expect(try desk.waiting == 2)
  }
}

@Suite struct LinkedExamTests {
  @Test func anExamDoesNotDealWhatAnkiHasBuried() throws {
    let desk = try Desk()
    try desk.link()
    for question in ["Quokka", "Quoll"] { try desk.add(question, "an animal") }
    try desk.exchange()
    let top = try desk.learner.found("Quokka")[0]
    let deck = FlashDeck([top.deck])
    _ = try desk.library.settings.set(
      .examDate, to: (desk.library.settings.today(at: desk.learner.now) + 1).description, for: top.deck)
    func dealt() throws -> [CardID] {
      try desk.library.refresher.refresh(deck, at: desk.learner.now)
      return try ScriptedStudy(desk.library).next(in: deck, at: desk.learner.now).cards
    }
    #expect(try dealt().contains(top.id))
    // Burying another card marks the profile's burials as today's.
    _ = try desk.library.editor.change(desk.learner.found("Quoll"), by: [.bury], isDryRun: false, at: desk.learner.now)
    try desk.exchange()
    try desk.sync(
      bringing: "UPDATE cards SET queue = -2, mod = mod + 1, usn = -1 WHERE id = (SELECT c.id \(desk.row(of: top)))")
    try desk.exchange()
    #expect(try !dealt().contains(top.id))
  }

  @Test func aPlanSaysWhatItLeavesOut() throws {
    let learner = try Learner(numberedDeck(3))
    try learner.perform(.setAside)
    let today = learner.library.settings.today(at: learner.now)
    _ = try learner.library.settings.set(.examDate, to: (today + 9).description, for: "d")
    try learner.library.refresher.catchUp()
    let sentence = try learner.library.study.forecast(for: "d", on: today)?.recallSentence
    #expect(sentence?.ends("It leaves out 1 card that you have set aside.") == true)
  }
}
