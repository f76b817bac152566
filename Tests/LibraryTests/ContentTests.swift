import Anki
import DeckFiles
import JSONCoding
import Learning
import Library
import LibrarySupport
import Platform
import SQLite
import TestSupport
import Testing
import UnicodeText

extension Scratch {
  /// A package of one note type, whose notes' guids are their first fields.
  fileprivate func package(
    _ name: String, type: JSON, notes: [(deck: String, fields: [String])], schedule: Schedule = Schedule(),
    media: [String] = []
  ) throws -> String {
    let writer = try PackageWriter(scratch: path, now: .noon())
    for (deck, fields) in notes {
      let note = AnkiNote(
        guid: fields[0], type: "", tags: ["#exam"], fields: fields, cards: [.init(ordinal: 0, deck: deck)])
      try writer.add(note, type: NoteType(type), renames: []) { _ in (schedule, []) }
    }
    for file in media { writer.add(mediaAt: try write(file, bytes: bitmap(0)), as: file) }
    try writer.write(to: "\(path)/\(name)")
    return "\(path)/\(name)"
  }
}

private func type(id: Int = 5, name: String = "T", front: String = "{{A}}", more: String = "") throws -> JSON {
  try JSON(
    parsing: """
      {"id":\(id),"name":"\(name)","flds":[{"name":"A","ord":0,"rtl":true},{"name":"B","ord":1}],
      "tmpls":[{"name":"C","qfmt":"\(front)","afmt":"{{B}}"}]\(more)}
      """)
}

@Suite struct RoundTripTests {
  @Test func anExportTakesOnlyTheSharedFilesThatItsNotesUse() throws {
    let learner = try Learner(nil)
    // The first is Anki's name for the picture of $x^2$.
    let formulas = ["latex-76b2878564ab19b80abb21ba964abe90fe120846.png", "latex-0000.png"]
    let path = try learner.scratch.package(
      "p.apkg", type: type(front: "{{A}}<img src=_logo.bmp>"),
      notes: [("Public", ["[$]x^2[/$]", "b"]), ("Private", ["<img src=_scan.bmp>[$]y[/$]", "d"])],
      media: ["_logo.bmp", "_scan.bmp"] + formulas)
    try learner.importDeck(path)
    let exported = "\(learner.scratch.path)/out.apkg"
    _ = try learner.library.exporter.export(FlashDeck(["Public"]), to: exported, at: learner.now)
    let copy = try learner.scratch.library("other").importDeck(at: exported)
    #expect(Files.names(in: "\(copy.path)/media").sorted() == ["_logo.bmp", formulas[0]])
  }

  @Test func anExportKeepsAFileThatItReplacesUnlessItWroteThat() throws {
    let learner = try Learner("a\t1\n")
    let path = try learner.scratch.write("diary.md", "Dear diary")
    for _ in 0..<2 {
      _ = try learner.library.exporter.export(FlashDeck(), to: path, at: learner.now)
      learner.now = learner.now.dayLater
    }
    let kept = Files.names(in: learner.library.home.backups).filter { $0.ends("diary.md") }
    #expect(kept.map { learner.scratch.read("home/backups/\($0)") } == ["Dear diary"])
  }

  @Test func aMatureCardWithNoLogStaysMature() throws {
    let learner = try Learner(nil)
    let today = Moment.noon().day(rolloverHour: 4)
    var schedule = Schedule()
    (schedule.due, schedule.lastDay) = (today, today + -200)
    try learner.importDeck(
      learner.scratch.package("p.apkg", type: type(), notes: [("D", ["a", "b"])], schedule: schedule))
    #expect(try learner.cards[0].schedule.memory?.stability == 200)
    #expect(try #require(learner.store.outcomes[.good]?.days) > 200)

    _ = try learner.library.exporter.export(FlashDeck(["D"]), to: "\(learner.scratch.path)/out.apkg", at: .noon())
    let other = try Learner(nil)
    try other.importDeck("\(learner.scratch.path)/out.apkg")
    #expect(try other.cards[0].schedule.lastDay == today + -200)
    #expect(try other.cards[0].schedule.reviews == 0)
  }

  @Test func whatOnlyAnkiUsesGoesBack() throws {
    let learner = try Learner(nil)
    let original = try type(
      front: "{{#B}}{{A}}{{/B}}", more: #","latexPre":"\\def\\e{x}","sortf":1,"originalStockKind":6"#)
    let notes = [("D", [#"[$]\e[/$]"#, "<object data=o.svg></object>"]), ("Blank", ["z", ""])]
    let package = try learner.scratch.package(
      "p.apkg", type: original, notes: notes, media: ["latex-1.png", "o.svg", "no.png"])
    #expect(try learner.importDeck(package).poorCards.count == 0)
    #expect(learner.top == "x")
    let out = "\(learner.scratch.path)/out.apkg"
    _ = try learner.library.exporter.export(FlashDeck(["p"]), to: out, at: .noon())

    let exported = try AnkiPackage(path: out, unpackingInto: learner.scratch.path)
    let json = exported.noteTypes[0].json
    for key in ["latexPre", "sortf", "originalStockKind"] { #expect(json[key]?.encoded == original[key]?.encoded) }
    #expect(json["flds"]?.elements[0]["rtl"]?.isTrue == true)
    #expect(try exported.notes().count == 2)
    _ = try exported.extractMedia(to: "\(learner.scratch.path)/m") { _ in }
    #expect(Files.names(in: "\(learner.scratch.path)/m").sorted() == ["latex-1.png", "o.svg"])
  }

  @Test func aGuidOfAnotherTypeLeavesTheFirstNote() throws {
    let learner = try Learner(nil)
    try learner.importDeck(learner.scratch.package("p.apkg", type: type(), notes: [("D", ["a", "first"])]))
    var schedule = Schedule()
    schedule.due = Day(30000)
    let other = try learner.scratch.package(
      "q.apkg", type: type(id: 6, name: "U"), notes: [("D", ["a", "second"])], schedule: schedule)
    #expect(try learner.importDeck(other).refusedNotes.map(\.title) == ["a"])
    #expect(try learner.cards.map(\.challenge.answer.text) == ["first"])
    #expect(try learner.cards[0].schedule.isNew)
    let renamed = try learner.scratch.package("r.apkg", type: type(name: "V"), notes: [("D", ["a", "third"])])
    #expect(try learner.importDeck(renamed).updatedNotes == 1)
    #expect(try learner.library.allCards(in: FlashDeck(["D"], query: .combining(tags: "#exam"))).count == 1)
  }

  @Test func notesOfOnePackageThatShareAGuidAreAllKept() throws {
    let learner = try Learner(nil)
    var schedule = Schedule()
    schedule.due = Day(30000)
    func load(_ answers: String...) throws -> [String: CardID] {
      let notes = answers.map { ("D", ["a", $0]) }
      try learner.importDeck(learner.scratch.package("p.apkg", type: type(), notes: notes, schedule: schedule))
      #expect(try learner.cards.allSatisfy { $0.schedule.due == schedule.due })
      return Dictionary(uniqueKeysWithValues: try learner.cards.map { ($0.challenge.answer.text, $0.id) })
    }
    let first = try load("one", "two", "two")
    #expect(first.keys.sorted() == ["one", "two"])
    #expect(first["one"] == CardID(guid: "a", ordinal: 0))
    #expect(try load("one", "twain")["twain"] == first["two"])
    #expect(try load("one", "two") == first)
    #expect(try load("two", "one") == first)
    #expect(try load("two") == first)
    #expect(try load("one", "new", "two").keys.sorted() == ["new", "one", "two"])
  }

  @Test func extrasAreSearchedAndGoThroughAnki() throws {
    let learner = try Learner("front\tback\tnote\na\tb\tZürich <i\nc\td\t")
    #expect(try learner.library.allCards(in: FlashDeck(["d"], query: .combining(phrase: "zurich"))).count == 1)
    _ = try learner.library.exporter.export(FlashDeck(["d"]), to: "\(learner.scratch.path)/out.apkg", at: .noon())
    let cards = try DeckFile.read("\(learner.scratch.path)/out.apkg").cards
    #expect(cards.map(\.id) == (try learner.cards.map(\.id)))
    #expect(cards.map(\.challenge.answer.text) == ["b", "d"])
    #expect(cards[0].challenge.extras.map { [$0.name, $0.text.text] } == [["note", "Zürich <i"]])
  }
}

/// The earlier reader is stood in for by a file that holds the text which it gave.
@Suite struct RereadingTests {
  private static let before = "Q: a/bc\nA: √ab\n\nQ: same\nA: card\n\nQ: underbracex+x₂\nA: mathringy\n"
  private static let after =
    "Q: $\\frac{a}{b}c$\nA: $\\sqrt{a}b$\n\nQ: same\nA: card\n\nQ: $\\underbrace{x+x}_2$\nA: $\\mathring y$\n"

  private func upgraded(from before: String, to after: String, as name: String, keepingIndex: Bool) throws -> Learner {
    let scratch = Scratch()
    let index = "\(scratch.path)/home/index.sqlite"
    try Learner(before, as: name, in: scratch).answer("333")
    try scratch.library().history.forgetLayouts(of: ["\(scratch.path)/\(name)"])
    let stamp = Files.status(of: try scratch.write(name, after)).stamp
    if keepingIndex {
      try Database(path: index).execute("UPDATE files SET signature = '1 \(stamp)'; PRAGMA user_version = 3")
    } else {
      for suffix in ["", "-wal", "-shm"] { Files.remove(index + suffix) }
    }
    return try Learner(nil, as: name, in: scratch)
  }

  @Test func bothSidesMayChangeWhereTheOldIndexGivesThePlaces() throws {
    #expect(try upgraded(from: Self.before, to: Self.after, as: "d.md", keepingIndex: true).reviewCounts == [1, 1, 1])
  }

  @Test func withoutAnIndexTheLettersDecide() throws {
    let after = Self.after.pieces("\n\n").dropLast().joined(separator: "\n\n") + "\n\nQ: $z^2$\nA: $w$\n"
    #expect(try upgraded(from: Self.before, to: after, as: "d.md", keepingIndex: false).reviewCounts == [1, 1, 0])
  }

  @Test func otherColumnsAreAnnounced() throws {
    let after = "german,english,sentence,translation\nA,a,A!,a!\nB,b,B!,b!\nC,c,C!,c!"
    let learner = try upgraded(from: "german,english\nA,a!\nB,b!\nC,c!", to: after, as: "d.csv", keepingIndex: true)
    #expect(try learner.reviewCounts == [1, 1, 1])
    #expect(learner.store.warnings.joined().includes("its answers now come from 'english'"))
  }

  @Test func oneBuiltInDeckIsNoEditOfAnother() throws {
    let learner = try Learner(nil)
    try learner.store.open(FlashDeck(["First kanji"]), at: learner.now)
    try learner.answer(String(repeating: "3", count: 20))
    let words = try learner.library.allCards(in: FlashDeck(["Japanese words"]))
    #expect(try #require(words.first { $0.challenge.question.text == "円" }).schedule.isNew)
  }
}

@Suite struct EarlierCopyTests {
  @Test(arguments: [
    (
      ["a/w.md": "Q: cat\nA: neko\n\nQ: dog\nA: inu\n", "b/w.md": "Q: cat\nA: inu\n\nQ: dog\nA: neko\n"], "w.md",
      "w (2)"
    ),
    (["a/n/x.tsv": "a\tb\nc\td", "a/n/y.tsv": "e\tf\ng\th", "b/n/x.tsv": "a\tb\nc\td"], "n", "n (2)"),
  ]) func theSameLinesDoNotMakeTheSameDeck(files: [String: String], path: String, name: String) throws {
    let learner = try Learner(nil)
    for (name, text) in files { try learner.scratch.write(name, text) }
    try learner.importDeck("\(learner.scratch.path)/a/\(path)")
    #expect(try learner.importDeck("\(learner.scratch.path)/b/\(path)").name == name)
  }

  @Test func aHiddenFileIsNoEditAndAnEditMakesOneMoreCopy() throws {
    let learner = try Learner(nil)
    func importing(_ text: String) throws -> String {
      try learner.importDeck(Path.folder(of: learner.scratch.write("f/a.tsv", text))).name
    }
    #expect(try importing("a\tb\nc\td") == "f")
    try learner.scratch.write("home/decks/f/.DS_Store", "x")
    #expect(try importing("a\tb\nc\te") == "f")
    try learner.scratch.write("home/decks/f/a.tsv", "mine\town\nc\te")
    #expect(try [importing("a\tb\nc\tf"), importing("a\tb\nc\tg")] == ["f (2)", "f (2)"])
  }
}
