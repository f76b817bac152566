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

/// A learner with a profile that holds the fixture's collection.
private final class Desk {
  let learner: Learner
  let profile: String
  var path: String { "\(profile)/collection.anki2" }
  var library: Library { learner.library }

  init() throws {
    learner = try Learner(nil)
    profile = "\(learner.scratch.path)/User 1"
    try Files.makeFolder(profile)
    _ = try AnkiPackage(path: fixture("collection.colpkg"), unpackingInto: profile)
    try Files.copy("\(profile)/collection", to: path)
    learner.now = Moment(milliseconds: try number("SELECT max(id) FROM revlog") + 400 * 86_400_000)
  }

  func open() throws -> Database {
    let database = try Database(path: path, access: .exclusive)
    database.define(collation: "unicase") { $0.comparedIgnoringCase(with: $1) }
    return database
  }

  func number(_ sql: String) throws -> Int { try #require(try open().integer(sql)) }

  func link() throws {
    _ = try library.link.link(profile, at: learner.now, announce: { _ in }, progress: { _ in })
    try exchange()
    try learner.store.open(FlashDeck(), at: learner.now)
  }

  @discardableResult
  func exchange() throws -> ExchangeReport {
    learner.now.milliseconds += 5000
    return try #require(try library.link.exchange(at: learner.now))
  }

  func add(_ question: String, _ answer: String = "", as kind: NoteOptions = NoteOptions()) throws {
    let deck = try #require(learner.store.card?.deck)
    let note = [Field(.question, question), Field(.answer, answer)]
    _ = try library.adder.add([note], to: deck, as: kind, options: ReadingOptions(), at: learner.now)
  }

  /// What Anki's own sync leaves behind, after a `change` that it has fetched.
  func sync(bringing change: String = "") throws {
    try open().execute(
      """
      \(change); UPDATE notes SET usn = (SELECT usn FROM col) WHERE usn = -1;
      UPDATE col SET mod = mod + 1, usn = usn + 1, ls = \(learner.now.milliseconds)
      """)
  }

  var waiting: Int? { get throws { try library.link.status(at: learner.now)?.waiting } }
  var logLength: Int { get throws { try number("SELECT count(*) FROM revlog") } }

  /// Anki's card for one of kuchi's, as the end of a query.
  func row(of card: FlashCard) -> String {
    "FROM cards c JOIN notes n ON n.id = nid WHERE guid = '\(card.id.guid.guid)' AND ord = \(card.id.guid.ordinal)"
  }
}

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

  @Test func editsGoBothWays() throws {
    let desk = try Desk()
    try desk.link()
    let card = try #require(desk.learner.store.card)
    _ = try desk.library.editor.change(
      [card], by: [.addTags(["Öl"]), .flag(3), .setAside], isDryRun: false, at: desk.learner.now)
    try desk.exchange()
    #expect(try desk.number("SELECT instr(tags, ' Öl ') > 0 AND c.flags = 3 AND queue = -1 \(desk.row(of: card))") == 1)
    try desk.open().execute(
      "UPDATE notes SET tags = ' zebra ', mod = mod + 9 WHERE tags LIKE '%Öl%'; UPDATE col SET mod = mod + 1")
    try desk.exchange()
    #expect(try desk.learner.found("tag:zebra flag:3").map(\.id) == [card.id])
  }

  @Test func aNoteThatIsAddedAgainWithAnotherGapIsSentToo() throws {
    let desk = try Desk()
    try desk.link()
    try desk.add("{{c1::Oslo}} is in Norway")
    try desk.exchange()
    try desk.add("{{c1::Oslo}} is in {{c2::Norway}}")
    try desk.exchange()
    #expect(
      try desk.number("SELECT count(*) FROM cards JOIN notes n ON n.id = nid WHERE flds LIKE '%Oslo%Norway%'") == 3)
    #expect(throws: Failure.self) { try desk.add("{{c1::Oslo}} is in Norway") }
  }

  @Test func anAddedNoteCanBeUndoneUntilAnkiHasIt() throws {
    let desk = try Desk()
    try desk.link()
    try desk.add("Quokka", "marsupial")
    _ = try desk.library.editor.undo(nil, at: desk.learner.now)
    #expect(try desk.waiting == 0 && desk.learner.found("Quokka").isEmpty)
    try desk.add("Quokka", "marsupial")
    try desk.exchange()
    let refusal = #expect(throws: Failure.self) { try desk.library.editor.undo(nil, at: desk.learner.now) }
    #expect(try refusal?.message.includes("is in Anki now") == true && desk.learner.found("Quokka").count == 1)
  }

  @Test func aNewNoteHasItsOwnTypeAndPicture() throws {
    let desk = try Desk()
    try desk.link()
    let picture = try desk.learner.scratch.write("my map.gif", "GIF89a....")
    try desk.add("Where?", "here", as: NoteOptions(type: "basic (and reversed card)", picture: picture))
    try desk.exchange()
    #expect(
      try desk.number(
        "SELECT count(*) FROM cards JOIN notes n ON n.id = nid WHERE flds LIKE 'Where?<br><img src=\"my map.gif\">_here'"
      ) == 2)
    #expect(Files.exists("\(desk.profile)/collection.media/my map.gif"))
  }

  @Test(arguments: [("tags = ' phone '", "mine", false), ("flds = 'other' || char(31) || 'theirs'", "theirs", true)])
  func anEditThatASyncTakesBackIsWrittenAgainOrKept(change: String, stays: String, isKept: Bool) throws {
    let desk = try Desk()
    try desk.link()
    try desk.add("Quokka", "old")
    try desk.exchange()
    _ = try desk.library.editor.change(
      desk.learner.found("Quokka"), by: [.set(field: "answer", to: "mine")], isDryRun: false, at: desk.learner.now)
    try desk.exchange()
    let id = try desk.number("SELECT id FROM notes WHERE flds LIKE 'Quokka%'")
    try desk.open().execute(
      """
      UPDATE notes SET flds = 'Quokka' || char(31) || 'old', mod = mod + 60, usn = (SELECT usn FROM col) WHERE id = \(id);
      UPDATE notes SET \(change) WHERE id = \(id); UPDATE col SET mod = mod + 1, usn = usn + 1
      """)
    #expect(try desk.exchange().warnings.count == (isKept ? 1 : 0))
    #expect(try desk.number("SELECT flds LIKE '%\(stays)' FROM notes WHERE id = \(id)") == 1)
    #expect(
      (Files.text(of: "\(desk.library.home.ankiBackups)/edits not sent.txt")?.text.includes("mine") == true) == isKept)
  }

  @Test func aNoteThatWasDeletedBeforeAOneWayUploadStaysDeleted() throws {
    let desk = try Desk()
    try desk.link()
    try desk.add("Quokka", "marsupial")
    try desk.exchange()
    try desk.open().execute(
      """
      DELETE FROM cards WHERE nid IN (SELECT id FROM notes WHERE flds LIKE 'Quokka%');
      DELETE FROM notes WHERE flds LIKE 'Quokka%'; UPDATE col SET mod = mod + 1, scm = scm + 1
      """)
    try desk.exchange()
    #expect(
      try desk.number("SELECT count(*) FROM notes WHERE flds LIKE 'Quokka%'") == 0
        && desk.learner.found("Quokka").isEmpty)
  }

  @Test func anEditorThatWasOpenDuringAnExchangeLosesNeitherText() throws {
    let desk = try Desk()
    try desk.link()
    try desk.add("Quokka", "old")
    try desk.exchange()
    let place = try desk.library.editor.prepareToEdit(desk.learner.found("Quokka")[0]).place
    try desk.open().execute(
      "UPDATE notes SET flds = replace(flds, 'old', 'newer'), mod = mod + 9 WHERE flds LIKE 'Quokka%'; UPDATE col SET mod = mod + 1"
    )
    try desk.exchange()
    try Files.replace(
      place.file, with: Array(#require(Files.text(of: place.file)).text.substituting("Quokka", "<b>Quokka</b>").utf8))
    #expect(try desk.library.editor.finishEditing(at: desk.learner.now)?.report == "changed “Quokka”")
    try desk.exchange()
    #expect(try desk.number("SELECT count(*) FROM notes WHERE flds = '<b>Quokka</b>' || char(31) || 'newer'") == 1)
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
    try desk.add("Numbat", "striped", as: NoteOptions(type: "Basic"))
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

  @Test func anEditIsDatedSoThatThePhonesWins() throws {
    let desk = try Desk()
    try desk.link()
    let card = try #require(desk.learner.store.card)
    let before = try desk.number("SELECT n.mod \(desk.row(of: card))")
    try desk.sync()
    _ = try desk.library.editor.change([card], by: [.addTags(["x"])], isDryRun: false, at: desk.learner.now)
    try desk.exchange()
    #expect(try desk.number("SELECT n.mod \(desk.row(of: card))") == before + 1)
    #expect(try desk.learner.found("edited:1").contains { $0.id == card.id })
  }

  @Test(arguments: [(1, true), (30, false)])
  func aTagThatGoesIsWrittenAgainOnlyIfThePhoneMayNotHaveSeenIt(hoursLater: Int, returns: Bool) throws {
    let desk = try Desk()
    try desk.link()
    try desk.add("Quokka", "old")
    try desk.exchange()
    _ = try desk.library.editor.change(
      desk.learner.found("Quokka"), by: [.addTags(["hard"])], isDryRun: false, at: desk.learner.now)
    try desk.exchange()
    try desk.sync()
    try desk.exchange()
    desk.learner.now.milliseconds += hoursLater * 3_600_000
    try desk.sync(
      bringing: """
        UPDATE notes SET tags = '', flds = 'Quokka' || char(31) || 'new', usn = -1,
          mod = \(desk.learner.now.milliseconds / 1000) WHERE flds LIKE 'Quokka%'
        """)
    #expect(try desk.exchange().warnings == [])
    #expect(
      try desk.number("SELECT count(*) FROM notes WHERE flds LIKE 'Quokka_new' AND tags = ' hard '")
        == (returns ? 1 : 0))
  }

  @Test func anEditOfANoteThatThePhoneHadDeletedIsKept() throws {
    let desk = try Desk()
    try desk.link()
    let card = try #require(desk.learner.store.card)
    _ = try desk.library.editor.change(
      [card], by: [.set(field: "answer", to: "mine")], isDryRun: false, at: desk.learner.now)
    try desk.exchange()
    let id = try desk.number("SELECT n.id \(desk.row(of: card))")
    try desk.sync(bringing: "DELETE FROM cards WHERE nid = \(id); DELETE FROM notes WHERE id = \(id)")
    #expect(try desk.exchange().warnings.count == 1)
    #expect(Files.text(of: "\(desk.library.home.ankiBackups)/edits not sent.txt")?.text.includes("mine") == true)
  }

  @Test func aCardGoesToAnkisDeckThoughOneOfOnesOwnIsItsSubdeck() throws {
    let desk = try Desk()
    try desk.learner.importDeck(fixture("collection.colpkg"))
    let deck = try #require(desk.learner.store.card?.deck)
    func add(_ question: String, to deck: String) throws {
      let note = [Field(.question, question), Field(.answer, "a")]
      _ = try desk.library.editor.add([note], to: deck, type: nil, at: desk.learner.now)
    }
    try add("Own", to: deck + "::Mine")
    try add("Quokka", to: deck)
    try desk.link()
    try add("Numbat", to: deck)
    try desk.exchange()
    #expect(try desk.number("SELECT count(*) FROM notes WHERE flds LIKE 'Quokka%' OR flds LIKE 'Numbat%'") == 2)
  }

  @Test func twoLinkedMachinesHaveDifferentNumbersOnceEitherHasSeenTheOthersAnswers() throws {
    let desks = try [Desk(), Desk()]
    let folder = "\(desks[0].learner.scratch.path)/shared"
    try Files.makeFolder(folder)
    var numbers: Set<Int> = []
    for (writer, desk) in desks.enumerated() {
      try desk.link()
      var link = try #require(desk.library.catalog.link)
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

  /// As after a kill between the writing of a merged note and its saving here.
  @Test func aFieldThatOnlyThePhoneChangedIsNeverWrittenBack() {
    var record = SentNote(modified: 0, position: nil)
    func text(_ back: String, _ tags: String...) -> NoteText { NoteText(fields: ["q", back], tags: tags) }
    record.noteWriting(text("old", "mine"), over: text("old"), giving: 1, at: 5)
    record.noteWriting(text("new", "phone", "mine"), over: text("new", "phone"), giving: 8, at: 9)
    var incoming = AnkiNote(guid: "g", type: "Basic", tags: ["phone", "mine"], fields: ["q", "new"], cards: nil)
    incoming.modified = 8
    guard case .stands = record.fate(of: text("old", "mine"), in: incoming, afterSync: true) else {
      Issue.record("the phone's text was taken for an edit that was undone")
      return
    }
  }

  @Test func aChosenTypeRefusesWhatHasNoPlaceInIt() throws {
    let desk = try Desk()
    try desk.link()
    let deck = try #require(desk.learner.store.card?.deck)
    for (note, reason) in [
      ([Field(.question, "{{c1::Oslo}}")], "choose a cloze type"),
      ([Field(.question, "a"), Field(.extra, name: "Bakc", "b")], "no place for 'Bakc'"),
    ] {
      let refusal = #expect(throws: Failure.self) {
        try desk.library.editor.add([note], to: deck, type: "Basic", at: desk.learner.now)
      }
      #expect(refusal?.message.includes(reason) == true)
    }
  }

  @Test func anOpenFormSavesItsFieldBesideOneThatAnkiChanged() throws {
    let desk = try Desk()
    try desk.link()
    try desk.add("Quokka", "old")
    try desk.exchange()
    let draft = try desk.library.editor.draft(of: desk.learner.found("Quokka")[0])
    try desk.open().execute(
      "UPDATE notes SET flds = replace(flds, 'old', 'newer'), mod = mod + 9 WHERE flds LIKE 'Quokka%'; UPDATE col SET mod = mod + 1"
    )
    try desk.exchange()
    var (answer, question) = (draft.fields, draft.fields)
    (answer[1].text, question[0].text) = ("mine", "Quokkas")
    #expect(throws: Failure.self) { try desk.library.editor.save(answer, over: draft, at: desk.learner.now) }
    _ = try desk.library.editor.save(question, over: draft, at: desk.learner.now)
    try desk.exchange()
    #expect(try desk.number("SELECT count(*) FROM notes WHERE flds = 'Quokkas' || char(31) || 'newer'") == 1)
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
