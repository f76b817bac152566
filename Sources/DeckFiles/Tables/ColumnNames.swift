import Learning
import UnicodeText

/// What the words in a header say about their columns.
enum ColumnNames {
  /// What one name says.
  struct Meaning {
    /// Nil for a name, such as a language's, that shows a header but could be either side.
    var role: ParsedDeck.Role?
    /// How indirectly the name says its role. The lower rank wins when two columns want one role.
    var rank: Int = 0
    var isLanguage: Bool = false

    /// Whether the meaning comes from one word of a name whose other words are unknown.
    var isWeak: Bool { rank >= 5 }
  }

  /// Groups of names, best first, as `searchFolded` leaves them.
  private static let roles: [(role: ParsedDeck.Role, groups: [String])] = [
    (
      .question,
      [
        "question front prompt pytanie soru fråga سؤال frage vorderseite pregunta anverso recto domanda pergunta frente vraag вопрос 質問 問題 表 问题 正面 질문 문제",
        "word term expression vocab vocabulary phrase headword kanji hangul hanzi simplified character wort begriff vokabel palabra termino "
          + "mot terme parola palavra termo woord ord slowo slovo sana kelime слово термин 単語 言葉 語彙 漢字 单词 單詞 词语 词 生词 汉字 단어 كلمة الكلمة מילה शब्द 英単語 詞語 từ kata",
        "q",
      ]
    ),
    (
      .answer,
      [
        "answer back ans soln odpowiedź cevap svar جواب antwort ruckseite respuesta reverso reponse verso risposta resposta antwoord ответ 答え 解答 裏 答案 背面 답 정답",
        "meaning meanings definition definitions translation translations gloss bedeutung ubersetzung significado traduccion "
          + "definicion sens signification traduction significato traduzione traducao betekenis vertaling betydelse znaczenie "
          + "tlumaczenie preklad anlam значение перевод 意味 訳 和訳 意思 释义 翻译 翻譯 含义 뜻 의미 معنى المعنى ترجمة פירוש תרגום अर्थ def 解釋 解释 переклад nghĩa arti",
        "a",
      ]
    ),
    (
      .pronunciation,
      [
        "pronunciation reading readings aussprache lesung pronunciacion lectura prononciation pronuncia uitspraak произношение "
          + "чтение 読み 読み方 よみ よみかた 発音 发音 读音 발음",
        "kana furigana hiragana katakana pinyin jyutping ipa phonetic phonetics transcription транскрипция ふりがな かな ひらがな 拼音 音标",
        "romaji romanization romanisation transliteration translit ろーま字",
      ]
    ),
    (.hint, ["hint clue mnemonic"]),
    (.tags, ["tags tag", "category topic lesson unit chapter level theme"]),
    (.guid, ["guid"]), (.ord, ["ord"]), (.deck, ["deck subdeck"]),
    (.id, ["id # no nr num number index rank seq uuid 番号 序号 编号"]),
    (
      .ignored,
      ["note comment example audio image pos speech type class gender article option traditional frequency created due"]
    ),
  ]
  private static let languages: Set<String> = Set(
    ("english spanish french german italian portuguese dutch russian japanese chinese mandarin cantonese korean arabic hebrew "
      + "hindi turkish polish swedish norwegian danish finnish greek latin czech hungarian romanian ukrainian thai vietnamese "
      + "indonesian persian farsi swahili tagalog irish welsh esperanto catalan deutsch englisch franzosisch spanisch italienisch "
      + "latein japanisch russisch espanol ingles frances aleman japones francais anglais allemand espagnol japonais italiano inglese "
      + "portugues nederlands engels svenska engelska norsk dansk suomi polski angielski cestina magyar turkce ingilizce русский "
      + "английский українська 日本語 英語 中国語 中文 汉语 英语 英文 日语 한국어 영어 العربية עברית en es fr de it pt ja jp zh ko ru nl "
      + "lithuanian latvian estonian slovak slovenian croatian serbian bulgarian icelandic bengali urdu tamil malay spagnolo "
      + "francese tedesco espanhol alemao spaans frans duits hiszpański niemiecki испанский немецкий французский українська")
      .withoutAccents.pieces(" "))
  /// Names for what a column holds that say nothing about its side.
  private static let subjects: Set<String> = Set(
    ("country capital state city element symbol name date year event author title verb infinitive past participle noun plural "
      + "singular abbreviation acronym description command shortcut formula concept source target foreign native side1 side2 "
      + "key value sentence text side letter explanation function drug person").words)
  private static let known: [String: Meaning] = {
    var known: [String: Meaning] = [:]
    for (role, groups) in roles {
      for (rank, group) in groups.enumerated() {
        for name in group.hiragana.withoutAccents.pieces(" ") { known[name] = Meaning(role: role, rank: rank) }
      }
    }
    for name in languages { known[name] = Meaning(isLanguage: true) }
    for name in subjects { known[name] = Meaning() }
    return known
  }()

  /// The meaning of the whole name, or failing that, with a lower rank, of a word in it: `waller_definition`.
  static func meaning(of name: String) -> Meaning? {
    guard name.utf8.count < 80 else { return nil }
    let words = name.searchFolded.split { !$0.isLetter && !$0.isNumber }.map(String.init)
    if let whole = meaning(ofWord: words.isEmpty ? name : words.joined()) { return whole }
    guard words.count <= 3 else { return nil }
    let parts = words.filter { $0.count > 2 || $0 == "id" || !$0.isASCII }.compactMap(meaning(ofWord:))
    // "Example translation" and "Word type" are about something else than the card's sides.
    if let aside = parts.first(where: { $0.role == .ignored }) { return Meaning(role: aside.role, rank: 5) }
    // In "English word" the language says more than "word" does.
    let part = parts.last { $0.role != nil && $0.role != .question } ?? parts.first(where: \.isLanguage) ?? parts.last
    let doubt = parts.count == words.count ? 2 : 5
    return part.map { Meaning(role: $0.role, rank: $0.rank + doubt, isLanguage: $0.isLanguage) }
  }

  private static func meaning(ofWord word: String) -> Meaning? {
    if let meaning = known[word] { return meaning }
    if ["語", "语", "어"].contains(where: word.ends), word.count > 2 { return Meaning(isLanguage: true) }
    let singulars = ["s", "n", "en"].filter(word.ends).map { String(word.dropLast($0.count)) }
    return singulars.lazy.filter { $0.count > 3 }.compactMap { known[$0] }.first { $0.role != nil }
  }

  /// Whether the names alone show a row to be a header. `word,Wort` is a card: its cells mean the same.
  static func areHeader(_ cells: [String]) -> Bool {
    let names = cells.filter { !$0.isEmpty }
    let meanings = names.compactMap(meaning(of:))
    let folded = names.map { $0.caseFolded.keeping { $0 != " " && $0 != "_" } }
    if areNumbered(folded) { return true }
    let asks = meanings.contains { $0.role == .question }
    if names.count > 3, ChoiceColumns.options(among: names).count >= (asks ? 2 : 3), names.allSatisfy({ $0.count < 30 })
    {
      return true
    }
    guard Set(folded).count > 1 else { return false }
    // A word of a phrase is weak evidence, and is believed only after a plain name for the question.
    if names.count == 2, meanings.first?.role == .answer, meanings.contains(where: \.isWeak) { return false }
    let namesBothSides = Set(meanings.compactMap(\.role)).isSuperset(of: [.question, .answer])
    let plainlyNamesQuestion = meanings.contains { $0.rank == 0 && $0.role == .question } || folded.first == "q"
    if namesBothSides, plainlyNamesQuestion { return true }
    guard !names.contains(where: { $0.ends(".") && $0.words.count > 2 }) else { return false }
    guard meanings.count >= 2, names.count != 2 || !couldBeCard(names, meaning: meanings) else { return false }
    let strong = meanings.count { !$0.isWeak }
    if strong >= 2 || (strong == 1 && meanings.count * 2 > names.count) { return true }
    return names.allSatisfy { $0.includes("_") || meaning(of: $0)?.isLanguage == true }
  }

  /// Whether a header plainly names a question and an answer, or two languages.
  static func nameSidesOrLanguages(_ cells: [String]) -> Bool {
    nameBothSides(cells) || cells.compactMap(meaning(of:)).count(where: \.isLanguage) > 1
  }

  static func nameBothSides(_ cells: [String]) -> Bool {
    Set(cells.compactMap(meaning(of:)).filter { !$0.isWeak }.compactMap(\.role)).isSuperset(of: [.question, .answer])
  }

  /// Whether the names are a general word with a number or a letter, as in `side1,side2`.
  private static func areNumbered(_ names: [String]) -> Bool {
    let stems = Set(names.map { String($0.dropLast()) })
    return names.count > 1 && stems.count == 1
      && stems.isSubset(of: ["column", "col", "side", "field", "language", "lang"])
  }

  /// Whether a row of two known column names could be an ordinary card rather than a header.
  private static func couldBeCard(_ names: [String], meaning meanings: [Meaning]) -> Bool {
    let role = meanings[0].role
    let isTranslation = role != nil && role != .pronunciation && role == meanings[1].role
    // Short words such as "no", "de" and "a" are ordinary cards too.
    let hasShortWord = names.contains { $0.count <= 2 && $0.isASCII } && names.contains { $0.count > 2 }
    return isTranslation || hasShortWord || meanings.contains { $0.role == .id || $0.role == .ignored }
  }
}
