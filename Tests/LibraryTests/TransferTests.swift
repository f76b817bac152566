import Content
import JSONCoding
import Learning
import Library
import LibrarySupport
import Platform
import TestSupport
import Testing
import UnicodeText

@Suite struct AnkiTests {
  @Test(arguments: ["modern.apkg", "legacy.apkg", "genanki.apkg", "collection.colpkg"]) func aPackageMatchesAnki(
    name: String
  ) throws {
    let expected = try JSON(parsing: #require(Files.text(of: fixture(name + ".json"))).text)
    let learner = try Learner(nil)
    learner.now = Moment(
      milliseconds: expected["now"]!.integer! * 1000, utcOffset: expected["utc_offset_minutes"]!.integer! * 60)
    try learner.importDeck(fixture(name))
    let cards = Dictionary(uniqueKeysWithValues: try learner.cards.map { ($0.id, $0) })
    #expect(cards.count == expected["cards"]!.elements.count)
    func squeezed(_ text: String) -> String { text.caseFolded.words.joined() }
    for anki in expected["cards"]!.elements {
      let card = try #require(cards[CardID(guid: anki["guid"]!.text!, ordinal: anki["ord"]!.integer!)])
      #expect(card.deck == anki["deck"]?.text)
      #expect(card.isActive != anki["suspended"]!.isTrue)
      #expect(card.schedule.due?.description == anki["due_date"]?.text)
      #expect(card.schedule.reviews == anki["review_count"]?.integer)
      // Anki infers the memory of a card that has only an interval when it is next answered, and kuchi does at once.
      if name == "legacy.apkg", card.challenge.question.text.ends("set-due-without-reviews") {
        #expect(card.schedule.memory?.stability == 12)
        continue
      }
      for (ours, key) in [
        (card.schedule.memory?.stability, "stability"), (card.schedule.memory?.difficulty, "difficulty"),
      ] {
        let theirs = anki["memory_state_default_parameters"]?[key].flatMap { Double($0.encoded) }
        #expect(abs((ours ?? 0) - (theirs ?? 0)) <= 0.001 * (theirs ?? 0))
      }
      let (question, answer) = (squeezed(anki["question"]!.text!), squeezed(anki["answer"]!.text!))
      #expect(
        squeezed(card.challenge.question.plain + (card.challenge.details.hint.map { "Clue" + $0 } ?? "")) == question)
      // Anki's text has nothing where a typed answer goes.
      #expect([answer, answer.after(question)].contains(squeezed(card.challenge.answer.plain)) || answer == question)
    }
  }

  @Test func importingAgainKeepsAnswersAndEditsMadeHere() throws {
    let learner = try Learner(nil)
    learner.now = .noon(200)
    try learner.importDeck(fixture("modern.apkg"))
    try learner.answer("33")
    _ = try learner.library.editor.change(
      learner.found("Lima"), by: [.set(field: "answer", to: "Lima!")], isDryRun: false, at: learner.now)
    let before = try learner.cards
    let again = try learner.importDeck(fixture("modern.apkg"))
    #expect(again.newNotes == 0)
    #expect(again.reviews == 0)
    #expect(try learner.cards == before)
    #expect(try learner.cards.map(\.schedule) == before.map(\.schedule))
    #expect(before.contains { $0.challenge.answer.plain == "Lima!" })
  }

  @Test func thePackageOfAnotherNameJoinsTheEarlierImport() throws {
    let learner = try Learner(nil)
    learner.now = .noon(200)
    let first = try learner.importDeck(fixture("modern.apkg"))
    let cards = try learner.cards
    try Files.write(Files.bytes(of: fixture("modern.apkg")), to: "\(learner.scratch.path)/later.apkg")
    let second = try learner.importDeck("\(learner.scratch.path)/later.apkg")
    #expect(second.path == first.path)
    #expect(second.cards == first.cards)
    #expect(second.newNotes == 0)
    // What the import indexed is what the files and the history give.
    Files.remove("\(learner.scratch.path)/home/index.sqlite")
    let fresh = try learner.scratch.library(at: learner.now)
    _ = try fresh.refresher.refresh(learner.store.deck, at: learner.now)
    let reread = try fresh.allCards(in: learner.store.deck)
    #expect(reread == cards)
    #expect(reread.map(\.schedule) == cards.map(\.schedule))
  }

  @Test func aTruncatedImportLeavesNothing() throws {
    let learner = try Learner(nil)
    try Files.write(Files.bytes(of: fixture("modern.apkg"), atMost: 40000), to: "\(learner.scratch.path)/cut.apkg")
    #expect(throws: Failure.self) { try learner.importDeck("\(learner.scratch.path)/cut.apkg") }
    #expect(Files.names(in: learner.library.home.decks) == [])
  }

  /// Past 0.3 the history is being written by another thread, which may commit before it hears of the interruption.
  @Test(arguments: [0.1, 0.2, 0.3, 0.6]) func anInterruptedImportIsWholeOrNothing(fraction: Double) throws {
    let scratch = Scratch()
    let library = try scratch.library()
    defer { withExtendedLifetime(scratch) {} }
    let summary = try? library.importDeck(at: fixture("modern.apkg")) { if $0 >= fraction { throw Failure("stop") } }
    #expect(summary == nil || fraction >= 0.3)
    #expect(Files.names(in: library.home.decks) == (summary == nil ? [] : ["modern"]))
    #expect(try library.reviews().count == (summary == nil ? 0 : 645))
  }

  @Test func anExportComesBackWithoutDoublingAReview() throws {
    let learner = try Learner("giraffe\tGirafe\nb\t2\nc\t3\n")
    try learner.perform(.grade(.good), .grade(.again), .turn, .grade(.easy))
    try learner.rewrite("giraffe\tGiraffe\nb\t2\nc\t3\n")
    let (path, cards, reviews) = ("\(learner.scratch.path)/out.apkg", try learner.cards, try learner.library.reviews())
    _ = try learner.library.exporter.export(FlashDeck(), to: path, at: learner.now)
    let other = try Learner(nil, in: learner.scratch, home: "other")
    for home in [learner, other] { try home.importDeck(path) }
    #expect(try learner.library.decks(at: learner.now).filter(\.isInUse).map(\.workload.total) == [3])
    #expect(try learner.library.reviews() == reviews)
    #expect(try other.library.reviews() == reviews)
    #expect(try other.cards.map(\.id) == cards.map(\.id))
    #expect(try other.cards.map(\.schedule) == cards.map(\.schedule))
    try Files.makeFolder("\(learner.scratch.path)/sync")
    for home in [learner, other] {
      _ = try home.library.syncer.sync(with: "\(learner.scratch.path)/sync", at: home.now)
    }
    #expect(try other.library.reviews().count == 3)
  }

  @Test(arguments: ["apkg", "md", "csv"]) func twoDecksKeepTheirOwnMapAfterAnExport(suffix: String) throws {
    let learner = try Learner(nil)
    for name in ["a", "b"] {
      try learner.scratch.write("\(name)/map.png", bytes: bitmap(name == "a" ? 1 : 2))
      try learner.importDeck(learner.scratch.write("\(name)/\(name).md", "Q: ![](map.png)\nA: \(name)"))
    }
    _ = try learner.library.exporter.export(FlashDeck(), to: "\(learner.scratch.path)/out.\(suffix)", at: learner.now)
    let other = try Learner(nil, in: learner.scratch, home: "other")
    try other.importDeck("\(learner.scratch.path)/out.\(suffix)")
    #expect(
      try other.cards.map { other.library.services.media.picture($0.challenge.media[0])?.color } == [1, 2])
  }
}

@Suite struct SyncTests {
  @Test(arguments: 0..<8) func anyOrderEndsWithTheSameSchedulesAndEveryAnswer(seed: Int) throws {
    var random = SeededRandom(seed: UInt64(seed))
    let scratch = Scratch()
    let folder = "\(scratch.path)/sync"
    try scratch.write("d.tsv", numberedDeck(6))
    try Files.makeFolder(folder)
    let machines = try (0..<3).map { try Learner(nil, in: scratch, home: "m\($0)") }
    var answers = 0
    for step in 0..<40 {
      let machine = machines.randomElement(using: &random)!
      machine.now = .noon(step / 3 + .random(in: -3...3, using: &random))
      switch Int.random(in: 0..<6, using: &random) {
      case 0: _ = try machine.library.syncer.sync(with: folder, at: machine.now)
      case 1:
        // A file that is half copied when one machine looks, and whole again afterwards.
        guard let name = Files.names(in: folder).sorted().randomElement(using: &random) else { continue }
        let bytes = try Files.bytes(of: "\(folder)/\(name)")
        try Files.write(Array(bytes.prefix(bytes.count / 2)), to: "\(folder)/\(name)")
        #expect(try machine.library.syncer.sync(with: folder, at: machine.now).warnings.count == 1)
        try Files.write(bytes, to: "\(folder)/\(name)")
      case let roll:
        try machine.perform(.nextRound)
        guard machine.top != nil else { continue }
        try machine.perform(.grade(Grade.allCases.randomElement(using: &random)!))
        if roll == 2 { try machine.perform(.undo) } else { answers += 1 }
      }
    }
    for machine in machines + machines { _ = try machine.library.syncer.sync(with: folder, at: machine.now) }
    for machine in machines {
      #expect(try machine.library.reviews().count == answers)
      #expect(try machine.cards.map(\.schedule) == machines[0].cards.map(\.schedule))
      #expect(try machine.library.syncer.sync(with: folder, at: machine.now).sent == 0)
    }
  }

  @Test func unknownKindsArePassedOnAndTheFirstJSONWins() throws {
    let learner = try Learner(nil)
    let lines = ["2", "1"].map {
      #"{"card":"x","day":"soon","kind":"future","mood":[\#($0)],"nonce":1,"time":5}"# + "\n"
    }
    for line in lines { try learner.scratch.write("in/" + SyncFileName.name(forHash: Digest.hex(line)), line) }
    try Files.makeFolder("\(learner.scratch.path)/out")
    for folder in ["in", "out"] {
      _ = try learner.library.syncer.sync(with: "\(learner.scratch.path)/\(folder)", at: learner.now)
    }
    #expect(learner.scratch.read("out/" + SyncFileName.name(forHash: Digest.hex(lines[1]))) == lines[1])
  }
}
