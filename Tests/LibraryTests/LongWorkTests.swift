import Learning
import LibrarySupport
import Platform
import TestSupport
import Testing
import UnicodeText

@testable import Library

/// Some 600 KB, which is long enough to be previewed.
private let longList =
  "word\tmeaning\n" + (0..<6000).map { "q\($0)\ta\($0) \(String(repeating: "long ", count: 18))one\n" }.joined()

@Suite struct PreviewTests {
  @Test func aLongListShowsItsOpeningAndIsThenReadWhole() throws {
    let learner = try Learner(nil)
    let (library, path) = (learner.library, try learner.scratch.write("long.tsv", longList))
    #expect(try library.resolver.preview(path, options: ReadingOptions()) == "long")
    try learner.store.open(FlashDeck(["long"]), at: learner.now)
    #expect(try learner.top == "q0" && (20..<400).contains(library.cards.count(of: FlashDeck(["long"]))))
    try learner.open("long.tsv")
    #expect(try learner.top == "q0" && library.cards.count(of: FlashDeck(["long"])) == 6000)
    #expect(try library.resolver.preview(path, options: ReadingOptions()) == nil)
  }

  @Test func aPreviewThatWasNeverFinishedIsNotTakenForTheFile() throws {
    let scratch = Scratch()
    let path = try scratch.write("long.tsv", longList)
    #expect(try scratch.library().resolver.preview(path, options: ReadingOptions()) != nil)
    let library = try scratch.library()
    #expect(!library.deckList.has(deck: "long"))
    #expect(try library.cards.count(of: FlashDeck([library.resolver.find(path)])) == 6000)
  }

  @Test func aListWithAHistoryIsNotPreviewed() throws {
    let learner = try Learner(longList.lines.prefix(3).joined(separator: "\n"))
    try learner.answer("3")
    try learner.library.refresher.catchUp()
    let path = try learner.scratch.write("long.tsv", longList)
    #expect(try learner.library.resolver.preview(path, options: ReadingOptions()) == nil)
  }
}

@Suite struct CancellingTests {
  @Test func aCancelledReadingLeavesNoDeck() throws {
    let learner = try Learner(nil)
    let (library, path) = (learner.library, try learner.scratch.write("long.tsv", longList))
    let work = library.services.work
    #expect(throws: LongWork.Cancelled.self) {
      try work.cancellable("Reading") {
        work.cancel()
        return try library.resolver.open(path)
      }
    }
    #expect(try !library.decks(at: learner.now).contains { $0.name == "long" })
    #expect(try library.cards.count(of: FlashDeck([library.resolver.open(path)])) == 6000)
  }

  @Test func aStepThatIsCancelledWhileItIsPlannedChangesNothing() throws {
    let learner = try Learner("a\t1\n")
    let card = try learner.cards[0]
    #expect(throws: LongWork.Cancelled.self) {
      try learner.library.journal.perform(at: learner.now) {
        #expect(learner.library.services.work.cancel())
        return (JournalStep("set aside", changes: Changes()), [(.setAside, card.id, nil)])
      }
    }
    #expect(try learner.cards[0].isActive && learner.library.journal.lastReport == nil)
  }

  @Test func workStopsOnlyWhereItIsSafeTo() throws {
    let work = LongWork()
    #expect(!work.cancel())
    try work.reporting("Importing") { progress in
      try progress(0.5)
      #expect(work.status == LongWork.Status(title: "Importing", extent: .fraction(0.5)) && work.cancel())
      try work.checkpoint()
      #expect(throws: LongWork.Cancelled.self) { try progress(0.6) }
    }
    try work.cancellable("Reading") { try work.checkpoint() }
  }
}

@Suite struct FolderNameTests {
  @Test(arguments: ["Authors.tsv", "settings.tsv", "WW2 (conflicts).tsv", "Arab-Israeli-conflict-1948.tsv"])
  func aTableIsADeckWhateverItIsCalled(name: String) throws {
    let learner = try Learner(nil)
    try learner.scratch.write("v/\(name)", "front\tback\na\t1\n")
    try learner.open("v")
    #expect(learner.top == "a")
  }

  @Test func kuchisOwnFilesAreNoCards() throws {
    let learner = try Learner("a\t1\nb\t2\n")
    _ = try learner.library.editor.change([learner.cards[0]], by: [.delete], isDryRun: false, at: learner.now)
    #expect(DeckSource(path: learner.scratch.path).files.map(Path.name) == ["d.tsv"])
  }
}
