import Learning
import LibrarySupport
import Platform
import SQLite
import TestSupport
import Testing
import UnicodeText

@testable import Anki
@testable import Library

@Suite struct LinkedNoteTests {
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
    try desk.add("Where?", "here", type: "basic (and reversed card)", picture: picture)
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

  @Test func editingAgainAfterARefusalKeepsWhatAnkiChangedInOtherFields() throws {
    let desk = try Desk()
    try desk.link()
    try desk.add("Quokka", "old")
    try desk.exchange()
    let place = try desk.library.editor.prepareToEdit(desk.learner.found("Quokka")[0]).place
    try desk.open().execute(
      "UPDATE notes SET flds = 'Quokkas' || char(31) || 'newer', mod = mod + 9 WHERE flds LIKE 'Quokka%'; UPDATE col SET mod = mod + 1"
    )
    try desk.exchange()
    try Files.replace(
      place.file, with: Array(#require(Files.text(of: place.file)).text.substituting("Quokka", "Quoll").utf8))
    #expect(throws: Failure.self) { try desk.library.editor.finishEditing(at: desk.learner.now) }
    _ = try desk.library.editor.prepareToEdit(desk.learner.found("Quokkas")[0])
    _ = try desk.library.editor.finishEditing(at: desk.learner.now)
    try desk.exchange()
    #expect(try desk.number("SELECT count(*) FROM notes WHERE flds = 'Quoll' || char(31) || 'newer'") == 1)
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
}
