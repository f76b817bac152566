import Content
import Learning
import Mining
import Platform
import SQLite
import TestSupport
import Testing
import UnicodeText

@Suite struct TextTests {
  let shelf: Shelf

  init() throws { shelf = try Shelf() }

  func read(_ text: String, as name: String = "t.txt") throws -> SourceText {
    try MinedFile.read(shelf.scratch.write(name, text), language: nil, encoding: nil)
  }

  @Test func proseIsCutIntoSentences() throws {
    let text = try read("„Es ist Dr. Lang.“ Er kam am 3. Mai, z. B. mit K. zu uns! Und dann?\nDas \u{1B}[1mist es.")
    #expect(
      text.sentences == ["Es ist Dr. Lang.", "Er kam am 3. Mai, z. B. mit K. zu uns!", "Und dann?", "Das ist es."])
    #expect(text.language == "de")
  }

  @Test func theLibrariesOwnMatterIsLeftOut() throws {
    let line = "The cat sat on the mat for all of the day, and did not\n"
    let book =
      "A licence.\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\(line)\(line)move.\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nMore."
    #expect(try read(book).sentences == [(line + line + "move.").collapsed])
    let aozora = "-----------\n【テキスト中に現れる記号について】\n-----------\n［＃３字下げ］「｜黒猫《くろねこ》だ。」「犬だ」\n底本：本"
    #expect(try read(aozora).sentences == ["黒猫だ。", "犬だ"])
  }

  @Test(arguments: [
    "\u{FEFF}1\r\n00:00:01,000 --> 00:00:02,000\r\n<i>Das ist</i>\r\nein Haus,\r\n\r\n2\r\n00:00:03,000 --> 00:00:04,000\r\n{\\an8}sagt sie.\r\n\r\n3\r\n00:00:05,000 --> 00:00:06,000\r\n- [lacht] Ja.\r\n- ANNA: Nein.\r\n",
    "WEBVTT\n\nNOTE a remark\n\n00:01.000 --> 00:02.000 align:start\n<v Anna>Das<00:01.500><c> ist</c> ein&nbsp;Haus,\n\n00:02.000 --> 00:03.000\nDas ist ein Haus,\nsagt sie.\n\nid\n00:04.000 --> 00:05.000\n- Ja.\n- Nein.",
    "[Script Info]\n[Events]\nFormat: Layer, Start, End, Style, Text\nDialogue: 0,0:00:05.00,0:00:06.00,A,- Ja.\\N- Nein.\nDialogue: 0,0:00:01.00,0:00:02.00,A,{\\i1}Das ist\\Nein Haus, sagt sie.\nDialogue: 0,0:00:03.00,0:00:04.00,A,{\\p1}m 0 0 l 9 9\nComment: 0,0:00:03.00,0:00:04.00,A,Notiz",
  ])
  func subtitlesGiveWhatIsSaid(text: String) throws {
    #expect(try read(text).sentences == ["Das ist ein Haus, sagt sie.", "Ja.", "Nein."])
  }

  @Test func japaneseSubtitlesLoseSpeakersAndFurigana() throws {
    let text = try read(
      "1\n00:00:01,000 --> 00:00:02,000\n（山田）猫(ねこ)が\n来た｡\n\n2\n00:00:03,000 --> 00:00:04,000\n♪～\n\n3\n00:00:05,000 --> 00:00:06,000\nЭто кошка\n"
    )
    #expect(text.sentences.first == "猫が 来た。" && text.language == "ja")
  }

  @Test func aBookIsReadInItsOwnOrder() throws {
    func book(locked: String) throws -> String {
      try shelf.zip(
        "b.epub",
        [
          "META-INF/container.xml": #"<container><rootfile full-path="OPS/p.opf"/></container>"#,
          "META-INF/encryption.xml": #"<e><CipherReference URI="\#(locked)"/></e>"#,
          "OPS/p.opf":
            #"<p><item id="a" href="../a%20b.xhtml"/><item id="b" href="二.xhtml"/><itemref idref="b"/><itemref idref="a"/></p>"#,
          "a b.xhtml": "<html><head><title/></head><body><p>犬だ。</p></body></html>",
          "OPS/二.xhtml": "<p><a id='1'/><ruby>猫<rt>ねこ</rt></ruby>です<br/>はい</p>",
        ])
    }
    #expect(
      try MinedFile.read(book(locked: "font.otf"), language: nil, encoding: nil).sentences == ["猫です", "はい", "犬だ。"])
    let failure = #expect(throws: Failure.self) {
      try MinedFile.read(book(locked: "a%20b.xhtml"), language: nil, encoding: nil)
    }
    #expect(failure?.message.includes("DRM") == true)
  }

  @Test func aKindleGivesOneLanguagesWordsAndIsNotChanged() throws {
    let path = shelf.scratch.path + "/vocab.db"
    try Database(path: path).execute(
      """
      CREATE TABLE WORDS (id, word, stem, lang); CREATE TABLE LOOKUPS (word_key, book_key, usage);
      INSERT INTO WORDS VALUES ('a', 'Häusern', 'Haus', 'de'), ('b', 'Quux', '', 'de'), ('c', 'chat', '', 'fr');
      INSERT INTO LOOKUPS VALUES ('a', '', 'Vor den Häusern.'), ('b', '', 'Ein Quux.'), ('c', '', 'Un chat.')
      """)
    let (stamp, source) = (Files.status(of: path).stamp, try MinedFile.read(path, language: nil, encoding: nil))
    let vocabulary = try Concordance(of: source, in: shelf.lexicon("de")).vocabulary { _, _ in .unknown }
    #expect(
      vocabulary.unknown.map { "\(vocabulary.words[$0].text): \(vocabulary.example(of: $0).plain)" } == [
        "Quux: Ein Quux.", "Haus: Vor den Häusern.",
      ])
    #expect(source.otherLanguages == ["fr"] && Files.status(of: path).stamp == stamp)
  }

  @Test func aListIsItsWords() throws {
    #expect(try read("# week 1\n1. 猫\n- 食べる\n\n犬、魚\n").picks.map(\.word) == ["猫", "食べる", "犬", "魚"])
  }

  @Test func whatIsNoTextIsRefused() throws {
    for (bytes, cause) in [
      ([0x25, 0x50, 0x44, 0x46], "is no text"), ([1, 0, 2], "is no text"), ([0xE4, 0x20], "is not UTF-8"),
      ([0x31], "has no words"),
    ] as [([UInt8], String)] {
      let path = try shelf.scratch.write("x", bytes: bytes)
      #expect(
        #expect(throws: Failure.self) { try MinedFile.read(path, language: nil, encoding: nil) }?.description.begins(
          "\(path): \(cause)") == true)
    }
  }
}

@Suite struct VocabularyTests {
  let shelf: Shelf

  init() throws { shelf = try Shelf() }

  func counts(_ text: String, _ language: String) throws -> [String] {
    try shelf.vocabulary(text, language).words.map { "\($0.text) \($0.count)" }
  }

  @Test func japaneseLeavesOutParticlesNamesAndEndings() throws {
    let text = "今日は山田さんの猫が魚を食べていた。東京の猫は本をたべてみる。この本は役に立たなかった。"
    let found = try counts(text, "ja")
    #expect(found == ["猫 2", "食べる 2", "本 2", "今日 1", "魚 1", "この 1", "役に立つ 1"])
  }

  @Test func germanJoinsVerbsAndTellsNounsFromNames() throws {
    let text =
      "Herr Fischer steht früh auf, und die Dame steht vor den Häusern. Das Essen sah Fischer in Berlin. Wir essen mit Anna."
    #expect(
      try counts(text, "de") == [
        "aufstehen 1", "früh 1", "Dame 1", "stehen 1", "Haus 1", "Essen 1", "sehen 1", "essen 1",
      ])
  }

  @Test(arguments: ["二人", "２人"]) func aCompoundHasItsUsualReadingAndLoneKanjiAreNoWords(spelling: String) throws {
    let words = try shelf.vocabulary("\(spelling)で鹿矛囲と行く。", "ja").words
    #expect(words.map { $0.senses.first?.heading } == ["二人 ふたり", "行く いく"])
  }

  @Test func aReflexiveVerbGetsItsOwnSenseFirst() throws {
    #expect(try shelf.vocabulary("Ich erinnere mich an das Haus.", "de").words[0].senses[0].text == "to remember sth.")
    #expect(try shelf.vocabulary("Ich erinnere ihn an das Haus.", "de").words[0].senses[0].text == "to remind")
  }

  @Test func theBestSentenceIsOneWhoseOtherWordsAreKnown() throws {
    let text = "猫と犬が橋まで行きました。猫は魚を食べませんでした。"
    #expect(try shelf.vocabulary(text, "ja").example(of: 0).plain == "猫は魚を食べませんでした。")
    let vocabulary = try shelf.vocabulary(text, "ja", known: ["犬", "橋", "行く"])
    #expect(vocabulary.example(of: 0).spans.map(\.text) == ["猫", "と犬が橋まで行きました。"])
    #expect(
      vocabulary.knownShare == 3 / 7.0 && vocabulary.unknown.map { vocabulary.words[$0].text } == ["猫", "魚", "食べる"])
  }

  @Test func aWordThatNoDictionaryHasCountsButIsNotDealt() throws {
    let vocabulary = try shelf.vocabulary("Das Haus ist knorke.", "de", known: ["Haus"])
    #expect(vocabulary.unknown == [] && vocabulary.missingCount == 2 && vocabulary.knownShare == 1 / 3.0)
  }
}
