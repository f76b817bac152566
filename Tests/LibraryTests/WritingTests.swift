import Learning
import Library
import LibrarySupport
import TestSupport
import Testing
import UnicodeText

@Suite struct WrittenDeckTests {
  let scratch = Scratch()

  /// Each card's question, with a star if it is written.
  private func dealt(_ text: String, name: String = "d.tsv", config: String = "") throws -> [String] {
    try scratch.write("home/config", "ask = written\n" + config)
    let library = try scratch.library()
    let deck = try FlashDeck([library.resolver.open(scratch.write(name, text))])
    try library.refresher.refresh(deck, at: .noon())
    return try library.study.deal(deck, rounds: 1, extraNew: 0, at: .noon()).cards.map { id in
      let card = try #require(try library.cards.card(id, in: deck))
      #expect(card.challenge.isWritten == id.isReversed)
      return card.challenge.questionFirst.question.plain + (card.challenge.isWritten ? "*" : "")
    }
  }

  @Test func onlyAFewKanaOrKanjiThatHaveStrokesAreWritten() throws {
    let written = ["山", "コーヒー", "お元気 ですか？", "〜さん", "人々", "𠮟る", "か\u{3099}"]
    let usual = ["Tシャツ", "3月", "𠮷", "行く (v)", "茶<br>茶を飲む", "hello", "ー", String(repeating: "あ", count: 21)]
    let rows = (written + usual).enumerated().map { "\($1)\tmeaning \($0)\n" }
    let wanted = written.map { $0 + "*" } + usual.map { $0.substituting("<br>", "\n") }
    #expect(try dealt("question\tanswer\n" + rows.joined()) == wanted)
  }

  @Test(arguments: [
    ("d.tsv", "question\tanswer\n山\tmountain\n", "", true),
    ("d.tsv", "question\tpronunciation\tanswer\n山\tsan, yūki\tmontaña, río\n", "", true),
    ("d.tsv", "japanese\tchinese\n山\tshān, 你\n", "", true),
    ("d.tsv", "question\tanswer\n山\tmountain\n你\tyou\n", "language = ja", true),
    ("d.tsv", "question\tanswer\n山\tmountain\n你\tyou\n", "", false),
    ("d.tsv", "question\tpronunciation\tanswer\n山\tshān\tmountain\n水\tshuǐ\twater\n", "", false),
    ("d.tsv", "question\tpronunciation\tanswer\n山\tshan1\tmountain\n人\tren2\tperson\n", "", false),
    ("d.tsv", "hanzi\tenglish\n山\tmountain\n", "", false),
    ("HSK 1.tsv", "question\tanswer\n山\tmountain\n", "", false),
    ("d.tsv", "question\tanswer\n山\tmountain\n", "language = zh-TW", false),
  ]) func aChineseDeckIsAskedAsUsual(name: String, text: String, config: String, isWritten: Bool) throws {
    #expect(try dealt(text, name: name, config: config).first == (isWritten ? "山*" : "山"))
  }

  @Test func aLinkedDeckIsWrittenWithoutAnkiHearingOfIt() throws {
    let desk = try Desk()
    try desk.link()
    func dealt() throws -> [CardID] {
      try desk.library.refresher.refresh(FlashDeck(), at: desk.learner.now)
      return try desk.library.study.deal(FlashDeck(), rounds: 99, extraNew: 0, at: desk.learner.now).cards
    }
    let (before, length) = try (dealt(), desk.logLength)
    try desk.library.settings.set(.ask, to: "written", for: nil)
    let after = try dealt()
    let written = after.filter(\.isReversed)
    #expect(!written.isEmpty && Set(after).isDisjoint(with: written.map(\.base)))
    let left = try Set(before).subtracting(after).compactMap { try desk.library.cards.card($0, in: FlashDeck()) }
    #expect(left.allSatisfy { $0.challenge.wordToWrite != nil })
    let card = try #require(try desk.library.cards.card(written[0], in: FlashDeck()))
    _ = try Grader(desk.library.services).answer(card, .good, duration: 1, at: desk.learner.now)
    try desk.exchange()
    #expect(try desk.logLength == length)
  }

  /// The model is the due day of each direction, as the answers set it.
  @Test(arguments: 1...6) func readingAndWritingKeepTheirOwnSchedulesThroughAnySwitching(seed: Int) throws {
    var random = SeededRandom(seed: UInt64(seed))
    let library = try scratch.library()
    let questions = ["山", "sea", "かわ", "𠮷", "日本", "sky"]
    let text = "question\tanswer\n" + questions.enumerated().map { "\($1)\tmeaning \($0)\n" }.joined()
    let deck = try FlashDeck([library.resolver.open(scratch.write("d.tsv", text))])
    let cards = try library.allCards(in: deck)
    var due: [CardID: Day] = [:]
    for day in 0..<15 {
      let (now, isWriting) = (Moment.noon(day), Bool.random(using: &random))
      let today = library.settings.today(at: now)
      try library.settings.set(.ask, to: isWriting ? "written" : "swipe", for: nil)
      try library.refresher.refresh(deck, at: now)
      let studied = cards.enumerated().map { isWriting && $0 % 2 == 0 ? $1.id.reversed : $1.id }
      let wanted = studied.filter { due[$0] ?? today <= today }
      let work = try library.study.workload(of: deck, extraNew: 0, at: now)
      #expect((work.due, work.new) == (wanted.count { due[$0] != nil }, wanted.count { due[$0] == nil }))
      let others = studied.map { $0.isReversed ? $0.base : $0.reversed }
      #expect(work.dueOtherWay == others.count { due[$0] ?? today + 1 <= today })
      #expect(try library.study.overview(of: deck, at: now).maturity.new == studied.count { due[$0] == nil })
      func found(_ query: String) throws -> [CardID] {
        try library.allCards(in: FlashDeck(deck.names, query: Search(query)), at: now).map(\.id)
      }
      let asked = studied.map { due[$0] ?? due[$0.base] }
      #expect(try found("is:new") == zip(cards, asked).filter { $1 == nil }.map(\.0.id))
      #expect(try found("is:due") == zip(cards, asked).filter { $1 ?? today + 1 <= today }.map(\.0.id))
      let sea = try library.cards.reviews(knownAsIn: FlashDeck(deck.names, query: Search("sea")), isAlone: true)
      #expect(Set(sea.map(\.card)) == (due[cards[1].id] == nil ? [] : [cards[1].id]))
      let dealt = try library.study.deal(deck, rounds: 1, extraNew: 0, at: now).cards
      #expect(Set(dealt) == Set(wanted))
      for id in dealt where Int.random(in: 0..<4, using: &random) > 0 {
        let card = try #require(try library.cards.card(id, in: deck))
        let grade = try #require(Grade.allCases.randomElement(using: &random))
        due[id] = try today + Grader(library.services).answer(card, grade, duration: 1, at: now).outcome.days
      }
    }
  }
}
