import Learning
import LibrarySupport
import Platform
import SQLite
import TestSupport
import Testing
import UnicodeText

@testable import History
@testable import Index
@testable import Library

@Suite struct SearchTests {
  let deck = """
    question,answer,tags
    Zelle,the cell wall,bio::cells
    Kern,nucleus of a cell,bio week_2
    Säure,acid,chem
    Base,base,

    """

  func questions(_ learner: Learner, _ deck: FlashDeck) throws -> [String] {
    try learner.library.allCards(in: deck).map(\.challenge.question.plain)
  }

  @Test(arguments: [
    ("cell", ["Zelle", "Kern"]), ("wall CELL", ["Zelle"]), ("saure", ["Säure"]), ("tag:bio", ["Zelle", "Kern"]),
    ("tag:bi", []), ("tag:chem or tag:week_2", ["Kern", "Säure"]), ("tag:bio wall", ["Zelle"]), ("is:aside", ["Zelle"]),
    ("is:suspended acid", []), ("", ["Zelle", "Kern", "Säure", "Base"]),
  ]) func aQuery(query: String, expected: [String]) throws {
    let learner = try Learner(deck, as: "d.csv")
    try learner.perform(.setAside)
    #expect(try questions(learner, FlashDeck(["d"], query: Search(query))) == expected)
  }

  @Test(arguments: ["answer", "both"]) func queriesAndListsGoByTheDirectionThatIsStudied(direction: String) throws {
    let learner = try Learner(deck, as: "d.csv")
    try learner.perform(.turn, .grade(.good))
    try learner.library.settings.set(.direction, to: direction, for: "d")
    #expect(try questions(learner, FlashDeck(["d"], query: Search("is:new"))) == ["Kern", "Säure", "Base"])
    #expect(
      try learner.library.cards.cards(in: FlashDeck(["d"]), skipping: 0, limit: 2).map(\.schedule.reviews) == [1, 0])
  }

  @Test(arguments: 0..<3) func theStoredStatesAreAlwaysThoseOfTheSchedules(seed: UInt64) throws {
    var (random, rows) = (SeededRandom(seed: seed), (0..<150).map { "q\($0)\ta\($0)\n" })
    let learner = try Learner(rows.joined())
    let library = learner.library
    for turn in 0..<40 {
      let card = try #require(try learner.cards.randomElement(using: &random))
      switch Int.random(in: 0..<8, using: &random) {
      case 0:
        rows.insert("new\(turn)\tb\(turn)\n", at: .random(in: rows.indices, using: &random))
        try learner.rewrite(rows.joined())
      case 1: _ = try library.editor.change([card], by: [.setAside], isDryRun: false, at: learner.now)
      case 2:
        var weights = MemoryModel().w
        weights[2] += Double(turn) / 10
        try library.history.append(.parameters(weights), to: HistoryStore.noCard, at: learner.now)
      case 3: try library.refresher.storeMemories()
      default: _ = try? ScriptedStudy(library).answer(card.id, .good, at: learner.now)
      }
      let expected = try learner.cards.map { QueriedSchedule($0.schedule) }
      let stored = try library.refresher.withIndex { index in
        let states = StateReader(index)
        // A scripted answer has the built-in decks indexed too.
        let sql = """
          SELECT c.key FROM cards c JOIN parts p ON p.key = c.part JOIN files f ON f.key = p.file
          WHERE f.path = ? ORDER BY c.key
          """
        return try index.database.all(sql, .text(card.origin.file)) { try states.state(of: $0.integer(0)) }
      }
      func facts(_ state: QueriedSchedule) -> String { "\(state.due as Any) \(state.isActive) \(state.memory as Any)" }
      #expect(stored.map(facts) == expected.map(facts), "turn \(turn)")
    }
  }

  @Test func theSearchOptionIsOnePhraseAndTagsAreAlternatives() throws {
    let learner = try Learner(deck, as: "d.csv")
    #expect(try questions(learner, FlashDeck(["d"], query: .combining(phrase: "cell wall"))) == ["Zelle"])
    #expect(try questions(learner, FlashDeck(["d"], query: .combining(phrase: "wall cell"))) == [])
    #expect(try questions(learner, FlashDeck(["d"], query: .combining(tags: "#Chem,week 2"))) == ["Kern", "Säure"])
    let tags = try learner.library.cards.tags(in: FlashDeck(["d"])).map { "\($0.name) \($0.count)" }
    #expect(tags == ["bio 1", "bio::cells 1", "chem 1", "week_2 1"])
  }

  @Test(arguments: [
    ("łódź", "lodz"), ("Smørbrød", "smorbrod"), ("Đi", "di"), ("cœur", "coeur"), ("l’eau", "l'eau"), ("ışık", "isik"),
  ])
  func aWordIsFoundByItsPlainSpelling(word: String, plain: String) throws {
    let learner = try Learner("question\tanswer\n\(word)\tx\nother\ty\n")
    #expect(try questions(learner, FlashDeck(["d"], query: .combining(phrase: plain))) == [word])
  }

  @Test(arguments: ["a*b", "a_b", "x:y", "\"hi\"", "(or)", "-n", "c\\d", "or"]) func aPhraseIsNeverSyntax(
    phrase: String
  ) throws {
    let learner = try Learner("Q: `\(phrase)`\nA: 1\n\nQ: acb\nA: 2\n", as: "d.md")
    #expect(try questions(learner, FlashDeck(["d"], query: .combining(phrase: phrase))) == [phrase])
  }

  @Test func aTopicOfSeveralWordsIsFoundWhole() throws {
    let learner = try Learner("term,definition,topic\na,b,Week 1\nc,d,Week 12\ne,f,Cell biology\n", as: "d.csv")
    #expect(try questions(learner, FlashDeck(["d"], query: .combining(tags: "week 1,Cell Biology"))) == ["a", "e"])
    #expect(try questions(learner, FlashDeck(["d"], query: Search("tag:week_12"))) == ["c"])
    #expect(
      try learner.library.cards.tags(in: FlashDeck(["d"])).map(\.name) == ["biology", "cell", "week_1", "week_12"])
  }

  @Test(arguments: [1, 63, 64, 65, 128, 200]) func everyCardIsFoundAtThePagesEdges(count: Int) throws {
    let learner = try Learner(numberedDeck(count))
    let all = (1...count).map { "q\($0)" }
    #expect(try questions(learner, FlashDeck(["d"])) == all)
    #expect(try questions(learner, FlashDeck(["d"], query: .combining(phrase: "a"))) == all)
    #expect(try questions(learner, FlashDeck(["d"], query: .combining(phrase: "a\(count)"))) == ["q\(count)"])
    // The end of one card and the start of the next are no match.
    #expect(try questions(learner, FlashDeck(["d"], query: .combining(phrase: "a1 q2"))) == [])
    let last = try learner.library.cards.cards(in: FlashDeck(["d"]), skipping: count - 1, limit: 5)
    #expect(last.map(\.origin.line) == [count + 1])
  }
}

@Suite struct IndexTests {
  @Test func anIndexOfAnotherVersionIsMadeAfresh() throws {
    let scratch = Scratch()
    try Learner(numberedDeck(2), in: scratch).answer("3")
    try Database(path: "\(scratch.path)/home/index.sqlite").execute("DROP TABLE pages; PRAGMA user_version = 1")
    #expect(try Learner(nil, in: scratch).reviewCounts == [1, 0])
  }

  @Test(arguments: ["UPDATE pages SET records = zeroblob(4000) WHERE key % 100 > 0", "DROP TABLE schedules"])
  func damageFoundHalfwayThroughAListIsMended(damage: String) throws {
    let learner = try Learner(numberedDeck(200))
    var questions: [String] = []
    try Database(path: learner.library.home.index).execute(damage)
    try learner.library.cards.forEachCard(in: learner.store.deck) { questions.append($0.challenge.question.plain) }
    #expect(questions == (1...200).map { "q\($0)" })
  }

  @Test(arguments: [false, true]) func anAnswerThatCameBySyncFollowsAnEditWithoutTheIndex(syncsFirst: Bool) throws {
    let scratch = Scratch()
    let folder = "\(scratch.path)/sync"
    try Files.makeFolder(folder)
    let first = try Learner("giraffe\tGirafe\nb\t2\n", in: scratch, home: "first")
    try first.answer("3")
    _ = try first.library.syncer.sync(with: folder, at: .noon())
    if syncsFirst { _ = try scratch.library().syncer.sync(with: folder, at: .noon()) }
    _ = try Learner(nil, in: scratch).library.syncer.sync(with: folder, at: .noon())
    Files.remove("\(scratch.path)/home/index.sqlite")
    #expect(try Learner("giraffe\tGiraffe\nb\t2\n", in: scratch).reviewCounts == [1, 0])
  }

  @Test func textsThatOnlyTheFirstIndexHadAreKept() throws {
    let scratch = Scratch()
    let id: CardID
    do {
      let learner = try Learner("giraffe\tGirafe\nb\t2\n", in: scratch)
      id = try #require(learner.store.card?.id)
      try learner.answer("3")
      try learner.library.history.database.execute(
        "UPDATE cards SET question = NULL, answer = NULL, deck = NULL, reading = NULL")
    }
    Files.remove("\(scratch.path)/home/index.sqlite")
    try Database(path: "\(scratch.path)/home/index.sqlite").execute(
      """
      CREATE TABLE sources AS SELECT 1 AS key, '\(scratch.path)/d.tsv' AS path, '\(ReadingOptions().fingerprint)' AS reading;
      CREATE TABLE cards AS SELECT 1 << 24 AS key, \(Keys.hash(of: id)) AS hash, 'giraffe' AS question, 'Girafe' AS answer;
      PRAGMA user_version = 1
      """)
    #expect(try Learner("giraffe\tGiraffe\nb\t2\n", in: scratch).reviewCounts == [1, 0])
  }

  @Test func newParametersGiveWhatAFreshIndexWould() throws {
    let scratch = Scratch()
    func schedules() throws -> [Schedule] {
      let learner = try Learner(nil, in: scratch)
      return try learner.library.allCards(in: FlashDeck()).map(\.schedule)
    }
    var before: [Schedule] = []
    do {
      let learner = try Learner(nil, in: scratch)
      learner.now = .noon(200)
      try learner.importDeck(fixture("modern.apkg"))
      try learner.answer("314")
      before = try learner.cards.map(\.schedule)
      let weights = learner.library.study.memoryModel(for: nil).w.enumerated().map { $0 < 4 ? $1 * 2 : $1 }
      _ = try learner.library.history.append(.parameters(weights), to: HistoryStore.noCard, at: learner.now)
      try learner.store.reload(at: learner.now)
    }
    let replayed = try schedules()
    Files.remove("\(scratch.path)/home/index.sqlite")
    #expect(try replayed == schedules())
    #expect(replayed.map(\.memory) != before.map(\.memory))
  }

  @Test func aCardThatTookSeveralTriesComesBeforeOneKnownAtOnce() throws {
    let learner = try Learner(numberedDeck(3))
    try learner.perform(.cram)
    try learner.answer("3133")
    try learner.perform(.cramMissed)
    #expect(try learner.dealt == ["q2"])
    try learner.perform(.cram)
    #expect(try learner.dealt == ["q2", "q1", "q3"])
    #expect(learner.store.round.purpose == .cram(knownBefore: 2))
    try learner.perform(.grade(.good), .cram)
    #expect(learner.store.round.purpose == .cram(knownBefore: 3))
  }

  @Test func aRoundFollowsAnEditedMissAndForgetsADeletedCard() throws {
    let learner = try Learner(numberedDeck(3))
    try learner.perform(.cram, .grade(.again))
    try learner.rewrite("question\tanswer\nq1\tone\nq2\ta2\n")
    try learner.answer("33")
    #expect(learner.store.round.isFinished)
    #expect(learner.store.score == 2)
    #expect(learner.store.round.size == 2)
    try learner.perform(.cramMissed)
    #expect(learner.store.card?.challenge.answer.plain == "one")
  }

  @Test func aFileIsNotStudiedWithAnAnkiDeckOfItsName() throws {
    let learner = try Learner(nil)
    try learner.importDeck(fixture("modern.apkg"))
    try learner.scratch.write("General.csv", "a,b\n")
    try learner.open("General.csv")
    #expect(learner.store.deck.names == ["General (2)"])
    #expect(try learner.cards.count == 1)
  }

  @Test func theForecastForTodayIsWhatWouldBeDealt() throws {
    let learner = try Learner("C: [Oslo] is in [Norway]", as: "d.md")
    for day in 0...1 {
      learner.now = .noon(day)
      try learner.perform(.nextRound, .grade(.good))
    }
    #expect(try learner.library.overview(at: .noon(30)).forecast.prefix(2) == [1, 1])
  }
}

@Suite struct FormerReadingTests {
  @Test(arguments: [[], ["unit 1:0", "0123456789abcdef"]]) func itsIDsComeBackWhole(ids: [String]) throws {
    let index = try DeckIndex(path: nil)
    try index.keep([FormerReading(path: "d.csv", optionsKey: "", signature: "s", ids: ids.map(CardID.init))])
    #expect(try index.takeFormerReading(of: "d.csv", optionsKey: "")?.ids.map(\.description) == ids)
  }
}
