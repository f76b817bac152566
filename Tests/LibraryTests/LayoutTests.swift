import DeckFiles
import Learning
import LibrarySupport
import Platform
import TestSupport
import Testing
import UnicodeText

@testable import Library

extension Learner {
  var shown: [String] { get throws { try cards.map { "\($0.challenge.question.plain)→\($0.challenge.answer.plain)" } } }

  func doubt() throws -> Doubt? { try library.deckEditor.doubt(about: store.deck)?.doubt }
}

@Suite struct LayoutTests {
  @Test(arguments: [
    ("Hund,noun,dog\nKatze,noun,cat\nHaus,noun,house\n", "oder,weird,or\n", "oder→or"),
    (
      "1066,Hastings,England\n1492,Columbus,Spain\n1789,Bastille,France\n", "476,Fall of Rome,Italy\n",
      "476→Fall of Rome"
    ),
    ("a - b\nc - d\n", "e,1 - f,2\ng,3 - h,4\ni,5 - j,6\nk,7 - l,8\nm,9 - n,0\n", "m,9→n,0"),
  ]) func moreRowsDoNotChangeHowTheOthersAreRead(text: String, more: String, last: String) throws {
    let learner = try Learner(text, as: "d.txt")
    let before = try learner.shown
    for file in Files.names(in: learner.library.home.data) where file.begins("index") {
      Files.remove("\(learner.library.home.data)/\(file)")
    }
    let later = try Learner(text + more, as: "d.txt", in: learner.scratch)
    #expect(try Array(later.shown.prefix(before.count)) == before && later.shown.last == last)
  }

  @Test(arguments: ["agua,water\nword,meaning\nzorro,fox\n", "agua,water\nzorro,fox\nword,meaning\n"])
  func aTableThatIsSortedWithItsHeaderKeepsItsCards(sorted: String) throws {
    let learner = try Learner("word,meaning\nzorro,fox\nagua,water\n", as: "d.csv")
    for _ in 0..<2 { try learner.rewrite(sorted, as: "d.csv") }
    #expect(try learner.shown == ["agua→water", "zorro→fox"])
  }

  @Test(arguments: [
    ("d.txt", "Mammal?\nA. Frog\nB. Cat\nANSWER: A\n", "answer", "B", "Mammal?→Cat"),
    ("d.txt", "Mammal?\nA. A\nB. Cat\nANSWER: A\n", "choice a", "Dog", "Mammal?→Dog"),
    ("d.json", #"[{"q": "Mammal?", "options": ["Frog", "Cat"], "answer": 0}]"#, "answer", "1", "Mammal?→Cat"),
    ("d.json", #"[{"q": "Mammal?", "options": ["Frog", "Cat"], "answer": 0}]"#, "answer", "Cat", "Mammal?→Frog"),
    ("d.json", #"[{"q": "Mammal?", "a": "Cat"}, {"q": "b", "a": "c", "note": "d"}]"#, "hint", "h", "Mammal?→Cat"),
    (
      "d.org", "* x :drill:\n:PROPERTIES:\n:DRILL_CARD_TYPE: twosided\n:END:\n** Front\nMammal?\n** Back\nFrog\n",
      "answer", "Cat", "Mammal?→Cat"
    ),
  ]) func aFieldIsSetWhereItsParserFoundIt(name: String, text: String, field: String, new: String, first: String) throws
  {
    let learner = try Learner(text, as: name)
    let step = try? learner.library.editor.change(
      [learner.cards[0]], by: [.set(field: field, to: new)], isDryRun: false, at: learner.now)
    #expect(try learner.shown.first == first && (step == nil) == first.ends("Frog"))
  }

  @Test func namedColumnsAreFollowedByName() throws {
    let learner = try Learner("german,english\nEule,owl\nFuchs,fox\n", as: "d.csv")
    try learner.rewrite("level,english,german\n1,owl,Eule\n2,fox,Fuchs\n", as: "d.csv")
    #expect(try learner.shown == ["Eule→owl", "Fuchs→fox"] && learner.doubt() == nil)
  }

  @Test(arguments: [
    (
      "Eule,owl\nFuchs,fox\n", "Eule;owl, bird\nFuchs;fox, dog\n", "it now looks like csv split at ';'",
      "Eule→owl, bird"
    ),
    ("Eule,owl\nFuchs,fox\n", "Eule,noun,owl\nFuchs,noun,fox\n", "its rows have other columns now", "Eule→owl"),
    ("Eule,owl,bird\nFuchs,fox,dog\n", "x,Eule,owl\nx,Fuchs,fox\n", "its columns have changed places", "Eule→owl"),
    ("front,back\nEule,owl\n", "back,word\nowl,Eule\n", "its column 'front' has gone", "Eule→owl"),
    ("front,back\nEule,owl\nFuchs,fox\n", "Eule,owl\nFuchs,fox\n", "its header has gone", "Eule→owl"),
  ]) func aFileThatNoLongerFitsWaitsForTheLearner(text: String, changed: String, reason: String, first: String) throws {
    let learner = try Learner(text, as: "d.csv")
    try learner.answer("3")
    try learner.rewrite(changed, as: "d.csv")
    #expect(try learner.shown.isEmpty && learner.doubt() == .misfit(reason))
    _ = try learner.library.deckEditor.setReadingOptions(ReadingOptions(), for: "d", at: learner.now)
    #expect(try learner.shown.first == first && learner.doubt() == nil && learner.reviewCounts.first == 1)
  }

  @Test func aBankThatCouldCountEitherWayIsAskedAboutOnce() throws {
    let bank = #"[{"q": "Bird?", "options": ["fox", "owl", "bee"], "answer": 2}"#
    let learner = try Learner(bank + "]", as: "d.json")
    #expect(try learner.shown.isEmpty && learner.doubt() == .firstChoice)
    _ = try learner.library.deckEditor.setReadingOptions(ReadingOptions([.firstChoice: "1"]), for: "d", at: learner.now)
    #expect(try learner.shown == ["Bird?→owl"] && learner.doubt() == nil)
  }

  @Test func editsOfALongTableLeaveTheIndexAsAFreshReadingWould() throws {
    let rows = (0..<2100).map { $0 % 50 == 0 ? "q\($0),\"a\n\($0)\",t\r\n" : "q\($0),a\($0),\r\n" }
    let learner = try Learner("front,back,tags\r\n" + rows.joined(), as: "d.csv")
    try learner.answer("333")
    var (random, patched) = (SeededRandom(seed: 1), 0)
    for (turn, place) in ([0, 1, 2099] + (0..<7).map { _ in Int.random(in: 0..<2100, using: &random) }).enumerated() {
      let changes: [CardChange] = [
        .set(field: "question", to: "new, \(turn)"), .addTags(["x"]), .set(field: "answer", to: "two\nlines"),
      ]
      let card = try learner.library.cards.cards(in: learner.store.deck, skipping: place, limit: 1)[0]
      _ = try learner.library.editor.change([card], by: [changes[turn % 3]], isDryRun: false, at: learner.now)
      if !learner.library.refresher.hasNewVersion(of: card) { patched += 1 }
      try learner.library.refresher.refresh(learner.store.deck, at: learner.now)
    }
    #expect(throws: DuplicateCard.self) {
      try learner.edit("q2001", .set(field: "question", to: "q7"), .set(field: "answer", to: "a7"))
    }
    let (cards, counts) = (try learner.cards, try learner.library.decks(at: learner.now).map(\.workload))
    for file in Files.names(in: learner.library.home.data) where file.begins("index") {
      Files.remove("\(learner.library.home.data)/\(file)")
    }
    let fresh = try Learner(nil, as: "d.csv", in: learner.scratch)
    #expect(
      try patched == 7 && fresh.library.decks(at: learner.now).map(\.workload) == counts
        && fresh.found("tag:x").count == 3)
    #expect(
      try fresh.cards.elementsEqual(cards) {
        $0.id == $1.id && $0.hasSameContent($1) && $0.origin == $1.origin && $0.schedule == $1.schedule
      })
  }

  @Test func aPictureAndThenAWordCanBeAdded() throws {
    let learner = try Learner(nil)
    try learner.scratch.write("picture.png", "GIF89a")
    for sides in [["picture.png", "x"], ["q", "a"]] {
      _ = try learner.library.editor.add(
        [[Field(.question, sides[0]), Field(.answer, sides[1])]], to: "\(learner.scratch.path)/d.tsv", at: learner.now)
    }
    #expect(try learner.found("").map(\.challenge.media.count) == [1, 0])
  }

  @Test func aRenamedNoteKeepsItsSettingsAndCanStillBeEdited() throws {
    let learner = try Learner(nil)
    try learner.scratch.write("v/old.md", "Q: one\nA: first\n\nQ: two\nA: second\n")
    try learner.open("v")
    try learner.library.settings.set(.examDate, to: "2025-03-01", for: "v::old")
    let card = try learner.cards[0]
    try Files.move("\(learner.scratch.path)/v/old.md", to: "\(learner.scratch.path)/v/new.md")
    #expect(try learner.library.editor.draft(of: card).fields[.answer] == "first")
    #expect(learner.library.settings.inForce(for: "v::new").text(of: .examDate) == "2025-03-01")
    #expect(learner.scratch.read("home/config")?.pieces("exam_date").count == 2)
  }

  @Test func aNoteFromTheSameTemplateIsAnotherNote() throws {
    let (learner, template) = (try Learner(nil), "---\ntags: flashcards\ncourse: bio\n---\n## Cards\n")
    let old = try learner.scratch.write("v/exam.md", template + "cell::unit\n")
    try learner.open("v")
    try learner.library.settings.set(.examDate, to: "2025-03-01", for: "v::exam")
    Files.remove(old)
    try learner.rewrite(template + "Rome::Italy\n", as: "v/trip.md")
    #expect(
      try learner.shown == ["Rome→Italy"]
        && learner.library.settings.inForce(for: "v::trip").text(of: .examDate).isEmpty)
  }

  @Test func aBankTakesAnotherColumnOfChoices() throws {
    let learner = try Learner("question,A,B,answer\nBird?,fox,owl,B\n", as: "d.csv")
    try learner.rewrite("question,A,B,C,answer\nBird?,fox,owl,cod,B\nFish?,fox,owl,cod,C\n", as: "d.csv")
    #expect(try learner.shown == ["Bird?→owl", "Fish?→cod"])
  }

  @Test(arguments: ["v", "v/c.md"]) func anImportBringsTheNotesThatItsCardsEmbed(path: String) throws {
    let learner = try Learner(nil)
    try learner.scratch.write("v/c.md", "#flashcards\n\nWhat is X?::![[Def#X]]\n")
    try learner.scratch.write("v/Def.md", "# X\nthe letter\n")
    try learner.importDeck("\(learner.scratch.path)/\(path)")
    Files.remove("\(learner.scratch.path)/v")
    #expect(try learner.shown == ["What is X?→the letter"])
  }

  @Test(arguments: [
    ("Mine. STARTI [Basic] one Back: uno ENDI More.\n", CardChange.delete, nil),
    ("STARTI [Basic] one Back: uno ENDI\n", .delete, ""),
    ("Intro. <details><summary>one?</summary>uno</details> More.\n", .delete, nil),
    ("#flashcards/a one\n?\nuno ^abcde1\n", .set(field: "answer", to: "x"), "#flashcards/a one\n?\nx ^abcde1\n"),
    ("#flashcards/a one\n?\nuno\n", .set(field: "question", to: "x"), "#flashcards/a x\n?\nuno\n"),
  ]) func anEditLeavesTheWordsRoundACard(text: String, change: CardChange, expected: String?) throws {
    let learner = try Learner(text, as: "d.md")
    _ = try? learner.edit("one", change)
    #expect(learner.scratch.read("d.md") == expected ?? text)
  }

  @Test func aRenamedFileKeepsItsOptionsAndLeavesNoMissingDeck() throws {
    let learner = try Learner(nil)
    try learner.scratch.write("a.csv", "Eule,owl\nFuchs,fox\n")
    try learner.open("a.csv", options: ReadingOptions([.question: "2"]))
    try Files.move("\(learner.scratch.path)/a.csv", to: "\(learner.scratch.path)/b.csv")
    try learner.open("b.csv")
    #expect(try learner.shown == ["owl→Eule", "fox→Fuchs"] && learner.library.deckList.chosenNames == ["b"])
  }

  @Test(arguments: [true, false]) func lookingShowsSchedulesAndKeepsNothing(hasIndex: Bool) throws {
    let learner = try Learner("owl\tEule\nWhat do foxes eat?\tRabbits\n")
    try learner.answer("33")
    try learner.scratch.write("d.tsv", "bee\tBiene\nName the prey of a fox\tRabbits\n")
    let note = try learner.scratch.write("theirs.md", "bee::Biene\n<!--SR:!2031-01-01,100,250-->\n")
    if !hasIndex { for end in ["", "-wal", "-shm"] { Files.remove(learner.library.home.index + end) } }
    let (library, revision) = (try learner.scratch.library(), try learner.library.history.revision)
    library.refresher.writesOnlyIndex = true
    for _ in 0..<2 {
      var seen: [String] = []
      let deck = FlashDeck(["d", try library.resolver.find(note)])
      try library.refresher.refresh(deck, at: .noon())
      try library.cards.forEachCard(in: deck) {
        seen.append("\($0.schedule.reviews) \($0.schedule.due?.date.year ?? 0)")
      }
      #expect(seen.contains("1 2025") && seen.contains("0 2031"))
    }
    #expect(try library.history.revision == revision && library.history.layouts().count == 1)
    #expect(try Learner(nil, in: learner.scratch).cards.map(\.schedule.due?.date.year) == [nil, 2025])
  }

  @Test func aFolderGivesOnlyMarkedCardsUnlessOthersHaveBeenAnswered() throws {
    let learner = try Learner("- Eule - owl\n- Fuchs - fox\n", as: "v/list.md")
    try learner.answer("3")
    let notes = [
      "Main.hs": "waxOn = x * 5\ntriple = x * 3\nhalf = x / 2\n",
      "spent.csv": "date,amount\n2025-01-01,12.50\n2025-01-02,3\n",
      "todo.md": "- Monday - dentist\n- Friday - gym\n",
      "read.md": "It is ==very== odd that Foo::bar fails here.\n\nSo it goes.\n\nAnd on.\n",
      "sizes.md": "| Shirt | Size |\n|---|---|\n| blue | M |\n",
      "words.md": "| German | English |\n|---|---|\n| Biene | bee |\n",
      "words.sync-conflict-1.md": "Q: Maus\nA: mouse\n", "words.md~": "Q: Biene\nA: bee\n",
      "logseq/bak/p.md": "- Biene #card\n\t- bee\n",
    ]
    for (name, text) in notes { try learner.scratch.write("v/" + name, text) }
    _ = try learner.library.deckEditor.remove(deck: "list", at: learner.now)
    try learner.library.history.forgetLayouts(of: ["\(learner.scratch.path)/v/list.md"])
    try learner.open("v")
    #expect(try learner.shown == ["Eule→owl", "Fuchs→fox", "Biene→bee"])
    let copies = try learner.library.problems.check("\(learner.scratch.path)/v", options: ReadingOptions()).copies
    #expect(copies.map { Path.name(of: $0.file!) } == ["words.sync-conflict-1.md"])
  }

  @Test func aCardFollowsTheNoteThatItEmbedsButNotOutOfItsTree() throws {
    let learner = try Learner(nil)
    try learner.scratch.write("diary.md", "secret")
    try learner.scratch.write("v/deep/Owls.md", "# Owls\n\n## Diet\n\nMice\n\n## Nests\n\nHigh up ^top\n")
    try learner.scratch.write("v/c.md", "Diet?::![[Owls#Diet]]\nNests?::![[Owls#^top]]\nDiary?::x ![[../diary]]\n")
    try learner.open("v")
    try learner.answer("3")
    try learner.rewrite("## Diet\nVoles\n## Nests\nHigh up ^top\n", as: "v/deep/Owls.md")
    #expect(try learner.shown == ["Diet?→Voles", "Nests?→High up", "Diary?→x"] && learner.reviewCounts == [1, 0, 0])
  }
}
