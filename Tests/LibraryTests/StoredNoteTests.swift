import Content
import Learning
import LibrarySupport
import Platform
import TestSupport
import Testing
import UnicodeText

@testable import Anki
@testable import Library

@Suite struct StoredNoteTests {
  private static let cloze = NoteType(
    id: 2, name: "C", isCloze: true, fields: ["Text", "Extra"],
    templates: [.init(name: "Cloze", question: "{{cloze:Text}}", answer: "{{cloze:Text}}<br>{{Extra}}")])

  private func learner(notes: [[String]], type: NoteType) throws -> Learner {
    let learner = try Learner(nil)
    let writer = try PackageWriter(scratch: learner.scratch.path, now: .noon())
    for (number, fields) in notes.enumerated() {
      let cards = CardMaker(type).ordinals(of: NoteText(fields: fields, tags: [])).sorted().map {
        AnkiNote.Card(ordinal: $0, deck: "D::\(number % 3)")
      }
      let note = AnkiNote(guid: "g\(number)", type: type.name, tags: [], fields: fields, cards: cards)
      try writer.add(note, type: type, renames: []) { _ in (Schedule(), []) }
    }
    try writer.write(to: "\(learner.scratch.path)/p.apkg")
    _ = try learner.library.importDeck(at: "\(learner.scratch.path)/p.apkg")
    return learner
  }

  private func listing(_ library: Library) throws -> [String] {
    try library.allCards(in: FlashDeck(["p"])).map {
      "\($0.id) \($0.deck) \($0.challenge.question.plain) \($0.challenge.answer.plain) \($0.tags.sorted())"
    }
  }

  @Test func theAnswerOfAClozeTypeIsItsFirstExtraWhereverItsBackShowsThat() {
    let back = "{{cloze:Text}}{{Video}}{{edit:Extra}}"
    let type = NoteType(
      id: 3, name: "A", isCloze: true, fields: ["Text", "Extra", "Video"],
      templates: [.init(name: "Cloze", question: "{{cloze:Text}}", answer: back)])
    #expect(type.sideFields(ofCard: 0) == (0, 1))
  }

  @Test func eachDeckCountsItsOwnCardsThatAreLeftOut() throws {
    let type = NoteType(
      id: 4, name: "S", fields: ["Front", "Back"],
      templates: [.init(name: "Card", question: "{{Front}}", answer: "{{Back}}")])
    let notes = [["a", "b"], ["c", "d"], ["e", "f"], ["g", "h"], ["<script>ask()</script>", "i"]]
    let learner = try learner(notes: notes, type: type)
    let decks = try learner.library.study.decks(at: learner.now).filter { $0.leftOut > 0 }
    #expect(decks.map { "\($0.name) \($0.leftOut)" } == ["D 1", "D::1 1"])
  }

  /// The model is a library that has no index, and so renders every note afresh.
  @Test(arguments: [1, 2, 3]) func randomEditsAreIndexedAsAFreshReadingWouldAndAreAllUndone(seed: UInt64) throws {
    let learner = try learner(notes: (0..<150).map { ["n\($0) {{c1::a}} {{c2::b}}", "x"] }, type: Self.cloze)
    var random = SeededRandom(seed: seed)
    let (library, now) = (learner.library, learner.now)
    var states = [try listing(library)]
    for turn in 0..<25 {
      let cards = try library.allCards(in: FlashDeck(["p"])).shuffled(using: &random)
      let gaps = (1...4).filter { $0 == 1 + turn % 4 || Bool.random(using: &random) }.map { "{{c\($0)::w\(turn)}}" }
      let changes: [CardChange] = [
        .addTags(["t\(turn % 3)"]), .removeTags(["t0"]), .delete, .move(to: "D::\(turn % 5)"),
        .set(field: "Text", to: gaps.joined(separator: " ")), .set(field: "Extra", to: "e <\(turn)>"),
      ]
      let step =
        switch Int.random(in: 0..<8, using: &random) {
        case 6:
          try library.editor.add([[Field(.question, "new \(gaps.joined())")]], to: cards[0].deck, type: "C", at: now)
        case 7: try library.deckEditor.rename(deck: cards[0].deck, to: "D::r\(turn)", at: now)
        case let place:
          try library.editor.change(
            Array(cards.prefix(Int.random(in: 1...9, using: &random))), by: [changes[place]], isDryRun: false, at: now)
        }
      if step.number != nil { states.append(try listing(library)) }
      guard turn % 5 == 4 else { continue }
      try Files.makeFolder("\(learner.scratch.path)/fresh\(turn)/decks")
      try Files.copy("\(library.home.decks)/p", to: "\(learner.scratch.path)/fresh\(turn)/decks/p")
      let fresh = try learner.scratch.library("fresh\(turn)")
      #expect(try listing(fresh) == states.last)
      for query in ["tag:t1", "w\(turn - 1)", "extra:e*", "card:3"] {
        let deck = FlashDeck(["p"], query: try Search(query))
        #expect(try library.allCards(in: deck).map(\.id) == fresh.allCards(in: deck).map(\.id))
      }
    }
    #expect(states.count > 15)
    for state in states.dropLast().reversed() {
      _ = try library.editor.undo(nil, at: now)
      #expect(try listing(library) == state)
    }
  }

  @Test(arguments: [
    ("{{Front}}<div hidden>{{Option 1}}{{Option 2}}</div><script>lay()</script>", "{{Back}}", "q", 0),
    ("{{Front}}<script>gaps()</script>", "{{Back}}", "q [[c1::a]]", 0),
    ("{{Front}}<script>draw('{{Back}}')</script>", "{{Front}} Well done", "q", 0),
    ("{{Front}}<div hidden>{{Option 1}}</div><script>adorn()</script>", "{{Back}}", "q", 1),
    ("{{Front}}", "{{Back}}", "q [[c1::a]]", 1),
  ])
  func aCardThatOnlyAScriptCanAskIsLeftOut(question: String, answer: String, front: String, count: Int) throws {
    let type = NoteType(
      id: 3, name: "S", fields: ["Front", "Back", "Option 1", "Option 2"],
      templates: [.init(name: "1", question: question, answer: answer)])
    let learner = try learner(notes: [[front, "b", "one", "two"]], type: type)
    #expect(try listing(learner.library).count == count)
    #expect(try learner.library.problems.all(in: FlashDeck(["p"])).count == 1 - count)
  }

  @Test(arguments: [
    ("<b>a&nbsp;dog</b>", "a dog", "a cat", "<b>a&nbsp;cat</b>"),
    ("<div>one</div><div>two</div>", "one\ntwo", "one\n1 < 2", "<div>one</div><div>1 &lt; 2</div>"),
    ("one<br>two", "one\ntwo", "one\ntwo\nthree", "one<br>two<br>three"),
  ])
  func aFieldIsEditedAsTheTextThatItShows(html: String, plain: String, typed: String, result: String) throws {
    let text = try #require(FieldText(html: html))
    #expect(text.plain == plain && text.html(showing: typed) == result)
    #expect(FieldText(html: html + " <i>x</i> y") == nil)
  }
}
