import Content
import Learning
import LibrarySupport
import Platform
import TestSupport
import Testing
import UnicodeText
import Zip

@testable import Library

extension Learner {
  func mine(_ text: String, language: String? = nil) throws -> Vocabulary {
    let source = try library.words.read(scratch.write("story.txt", text), language: language, encoding: nil)
    try library.words.dictionaries.index(source.language) { _ in }
    return try library.words.vocabulary(of: source, for: nil, at: now)
  }

  func unknown(in text: String) throws -> [String] {
    let vocabulary = try mine(text)
    return vocabulary.unknown.map { vocabulary.words[$0].text }
  }
}

@Suite struct WordTests {
  static let japanese = "猫が橋で魚を食べた。犬は木の箸で本を書く。"
  static let german = "Die Dame sah das Haus und das Essen."
  static let cat = Sense(word: "猫", reading: "ねこ", text: "cat", dictionary: "", language: "ja")
  let learner: Learner

  init() throws {
    learner = try Learner(nil)
    try learner.scratch.installDictionaries()
  }

  func add(_ deck: String, _ cards: KeyValuePairs<String, String>) throws {
    _ = try learner.library.editor.add(
      cards.map { [Field(.question, $0), Field(.answer, $1)] }, to: deck, at: learner.now)
  }

  @Test func aWordWithACardIsKnownHoweverTheCardWritesIt() throws {
    try add("Mine", ["ねこ": "a cat", "食べます": "eat", "はし": "chopsticks", "き": "ki", "dog": "犬", "本 (ほん) / 書く": "?"])
    #expect(try learner.unknown(in: Self.japanese) == ["橋", "魚", "木"])
    try add("Deutsch", ["das Haus, Häuser": "home", "to see": "sehen"])
    try add("Spanish", ["Dame": "give me"])
    try add("Verbs", ["essen": "comer"])
    try add("Other", ["Essen": "a city", "Lyon": "a city", "Porto": "a city"])
    #expect(try learner.unknown(in: Self.german) == ["Dame", "Essen"])
  }

  @Test func aWordIsKnownOnceAnyOfItsSensesIsMadeACard() throws {
    let text = "はしがある。"
    let word = try learner.mine(text).words[0]
    let other = try #require(word.senses.first { $0.word != word.text })
    _ = try learner.library.words.add(other, example: "別の文。", to: "Mine", at: learner.now)
    #expect(try learner.unknown(in: text).contains(word.text))
    _ = try learner.library.editor.undo(nil, at: learner.now)
    _ = try learner.library.words.add(other, example: text, to: "Mine", at: learner.now)
    #expect(try !learner.unknown(in: text).contains(word.text))
  }

  @Test func aSentenceCardKnowsItsWordAndAChineseCardOnlyItsMeaning() throws {
    try add("Sentences", ["魚がいる。": "魚 さかな fish"])
    try add("Chinese", ["本": "origin", "猫": "cat"])
    #expect(try learner.unknown(in: Self.japanese) == ["橋", "食べる", "犬", "木", "箸", "本", "書く"])
  }

  @Test func aDeckThatWasOnlyOpenedCountsOnlyIfTheCardsGoToIt() throws {
    let paths = try ["a.tsv": "猫\tcat\n", "b.tsv": "犬\tdog\n"].sorted { $0.key < $1.key }.map {
      try learner.scratch.write($0, $1)
    }
    for name in ["a.tsv", "b.tsv"] { try learner.open(name) }
    let source = try learner.mine(Self.japanese).source
    func known(for deck: String?) throws -> [String] {
      try learner.library.words.vocabulary(of: source, for: deck, at: learner.now).words.filter(\.isKnown).map(\.text)
    }
    let found = try [nil, paths[0]].map(known)
    #expect(found == [[], ["猫"]])
  }

  @Test func aBuiltInDeckCountsOnlyOnceItIsInUse() throws {
    #expect(try learner.unknown(in: Self.japanese).contains("猫"))
    try learner.store.open(FlashDeck(["Japanese words"]), at: learner.now)
    try learner.answer("3")
    #expect(try !learner.unknown(in: Self.japanese).contains("猫"))
  }

  @Test func aDictionaryOfNoKnownLanguageIsHeardOnceAndLast() throws {
    let bank = #"[["Haus","","","",0,["qux"],0,""]]"#
    let files = [("index.json", #"{"title":"Mine"}"#), ("term_bank_1.json", bank)]
    let path = learner.scratch.path + "/d.zip"
    try Archive.writeZip(to: path, entries: files.map { ($0, try learner.scratch.write($0, $1)) })
    let words = learner.library.words
    _ = try words.dictionaries.add(path, language: nil) { _ in }
    let languages = words.languages(ofTyped: "Haus", in: nil)
    for language in languages { try words.dictionaries.index(language) { _ in } }
    #expect(try words.senses(of: "Haus", in: languages).map(\.text) == ["house", "qux"])
  }

  @Test func aMissingDictionaryGivesItsCommand() throws {
    let failure = #expect(throws: Failure.self) { try learner.mine("Le chat est sur la table et il ne dort pas.") }
    #expect(
      failure?.message.begins("there is no French dictionary; run: sudo apt install dict-freedict-fra-eng") == true)
  }

  @Test func aListsLanguageIsThatOfTheDictionaryWhichHasIt() throws {
    #expect(try learner.mine("Haus\nstehen\nQuux\n").source.language == "de")
    #expect(throws: Failure.self) { try learner.mine("foo\nbar\n") }
  }

  @Test func onlyWhatIsNoDeckIsMinedWhenItIsOpened() throws {
    let files = [
      ("a.txt", String(repeating: Self.german + "\n", count: 9), true), ("b.txt", "Haus\nDame\nstehen\n", true),
      (
        "f.txt",
        String(repeating: "猫が橋で魚を食べて、犬は本を書いた。\nそれから寝た。\n", count: 9).pieces("\n").enumerated().map { "\($0)番の\($1)\n" }
          .joined(), true
      ),
      ("c.txt", "Haus - house\nDame - lady\n", false),
      ("g.txt", "Ich sehe das schöne Haus., I see the house.\nDie Dame steht früh auf., The lady gets up.\n", false),
      ("d.csv", "Haus\nDame\n", false),
      ("e.txt", "1\n00:00:01,000 --> 00:00:02,000\nJa.\n", true),
    ]
    for (name, text, isMined) in files {
      #expect(
        try learner.library.words.isForMining(learner.scratch.write(name, text), options: ReadingOptions()) == isMined,
        "\(name)")
    }
  }

  @Test func aSentenceGoesToTheDecksOwnExampleColumnAndStaysText() throws {
    try learner.scratch.write("d.csv", "word,meaning,Sentence\n犬,dog,\n")
    try learner.open("d.csv")
    let sense = Sense(word: "猫", reading: "ねこ", text: "=cat", dictionary: "", language: "ja")
    _ = try learner.library.words.add(sense, example: "猫, \"a\" < b", to: "d", at: learner.now)
    #expect(
      learner.scratch.read("d.csv") == "word,meaning,Sentence,pronunciation\n犬,dog,\n猫,'=cat,\"猫, \"\"a\"\" < b\",ねこ\n")
  }

  @Test(arguments: [
    ("d.tsv", "front\tback\na\tb\n"), ("d.md", "Q: a\nA: b\n"), ("d.json", #"[{"front":"a","back":"b"}]"#),
    ("d.tsv", "#html:false\nfront\tback\na\tb\n"),
  ])
  func whatLooksLikeMarkupStaysText(name: String, text: String) throws {
    try learner.scratch.write(name, text)
    try learner.open(name)
    var sense = Self.cat
    sense.text = "<b>cat</b> &nbsp;"
    let example = #"<img src=x.png> [sound:a.mp3] {{c1::猫}} $x$ `y` \(z\)"#
    _ = try learner.library.words.add(sense, example: example, to: "d", at: learner.now)
    let challenge = try learner.cards[1].challenge
    let shown = ([challenge.answer] + challenge.extras.map(\.text)).map { $0.plain.substituting("\u{2060}", "") }
    #expect(shown == [sense.text, example])
    #expect(challenge.media == [])
  }

  @Test(arguments: [
    ("English;Japanese;Kana\nwater;水;みず\n", "cat;猫;ねこ;猫だ。\n", "added “cat” to d"),
    ("水 - water\n犬 - dog\n", "猫 - cat\n", "added “猫” to d, which has no place for its reading or sentence"),
  ])
  func aCardFitsItsDeck(text: String, ending: String, report: String) throws {
    try learner.scratch.write("d.txt", text)
    try learner.open("d.txt")
    #expect(try learner.library.words.add(Self.cat, example: "猫だ。", to: "d", at: learner.now).report == report)
    #expect(learner.scratch.read("d.txt")?.ends(ending) == true)
  }

  /// The first field is on the front, and the second starts the back.
  @Test(arguments: [
    ("Front,Back", "猫,cat ねこ 猫だ。"),
    (
      "Expression,ExpressionFurigana,ExpressionReading,ExpressionAudio,MainDefinition,SentenceFurigana,Sentence",
      "猫,猫[ねこ],ねこ,,cat,,猫だ。"
    ),
    ("Word,Word Furigana,Word Meaning,Sentence Meaning,Sentence", "猫,猫[ねこ],cat,,猫だ。"),
    ("Sentence,Word,Meaning", "猫だ。,猫,cat ねこ"), ("English,Japanese", "cat,猫 ねこ 猫だ。"),
    ("SentKanji,VocabKanji,VocabFurigana,VocabDef", "猫だ。,猫,猫[ねこ],cat"),
  ])
  func ankisFieldsAreFilledByTheirNames(names: String, expected: String) {
    let fields = names.pieces(",").enumerated().map { Field([.question, .answer][safe: $0] ?? .extra, name: $1) }
    let filled = Self.cat.filling(fields, example: "猫だ。", isFixed: true).fields
    #expect(
      fields.map { field in filled.first { $0.name == field.name }?.text.collapsed ?? "" } == expected.pieces(","))
  }

  @Test func theJournalsFolderTakesNoCard() throws {
    let failure = #expect(throws: Failure.self) { try add(learner.scratch.path + "/home/undo/a.tsv", ["a": "b"]) }
    #expect(failure?.message.begins("is where kuchi keeps") == true && learner.scratch.read("home/undo/a.tsv") == nil)
  }

  @Test func anyCardCanBeGivenAnExample() throws {
    try learner.scratch.write("d.md", "Q: a\nA: b\n")
    try learner.open("d.md")
    _ = try learner.library.editor.change(
      learner.cards, by: [.set(field: "example", to: "a c")], isDryRun: false, at: learner.now)
    #expect(learner.scratch.read("d.md") == "Q: a\nA: b\nExtra [Example]: a c\n")
    #expect(try learner.library.editor.draft(of: learner.cards[0]).fields.filter(\.isExample).map(\.text) == ["a c"])
  }

  @Test func aMinedWordReachesALinkedProfile() throws {
    let desk = try Desk()
    try desk.link()
    _ = try desk.library.words.add(
      Self.cat, example: "猫だ。", to: #require(desk.learner.store.card?.deck), at: desk.learner.now)
    try desk.exchange()
    #expect(try desk.number("SELECT count(*) FROM notes WHERE flds LIKE '猫%cat%猫だ。%'") == 1)
  }

  /// Two machines mine one text, take steps back and sync, and each must stand with every word as a model says.
  @Test(arguments: 0..<4) func swipesUndoAndSyncFollowAModel(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let other = try Learner(nil, in: learner.scratch, home: "other")
    let (machines, folder) = ([learner, other], learner.scratch.path + "/sync")
    try Files.makeFolder(folder)
    // Each machine's own steps that are in force, and those of the other that it has heard of.
    var steps: [[(word: String, standing: Vocabulary.Standing)]] = [[], []]
    var heard = steps
    for _ in 0..<25 {
      let side = Int(random.next() % 2)
      let (machine, vocabulary) = (machines[side], try machines[side].mine(Self.japanese))
      for word in vocabulary.words {
        let said = (steps[side] + heard[side]).filter { $0.word == word.text }.map(\.standing)
        #expect(
          word.standing == [.hasCard, .calledKnown, .skipped].first(where: said.contains) ?? .unknown, "\(word.text)")
      }
      let (words, now) = (machine.library.words, machine.now)
      let word = vocabulary.unknown.randomElement(using: &random).map { vocabulary.words[$0] }
      switch (random.next() % 5, word) {
      case (0, let word?):
        _ = try words.markKnown(word.text, in: vocabulary.source, at: now)
        steps[side].append((word.text, .calledKnown))
      case (1, let word?):
        _ = try words.skip(word.text, in: vocabulary.source, at: now)
        steps[side].append((word.text, .skipped))
      case (2, let word?):
        _ = try words.add(word.senses[0], example: "", to: "Mined", at: now)
        steps[side].append((word.text, .hasCard))
      case (3, _):
        for machine in machines + [learner] { _ = try machine.library.syncer.sync(with: folder, at: now) }
        heard = steps.reversed().map { $0.filter { $0.standing != .hasCard } }
      default: #expect(try (machine.library.editor.undo(nil, at: now) == nil) == (steps[side].popLast() == nil))
      }
    }
  }
}
