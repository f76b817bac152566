import UnicodeText

/// What a deck's file says of the languages of its cards, as codes such as `es`.
package struct Languages: Hashable, Sendable {
  /// Each code with the names that a header may give its language.
  private static let entries: [[String]] = {
    let lines = """
      en english englisch ingles anglais inglese engels engelska angielski ingilizce английский 英語 英语 英文 영어
      es spanish spanisch espanol espagnol spagnolo espanhol spaans hiszpanski испанский
      fr french franzosisch frances francais francese frans французский
      de german deutsch aleman allemand tedesco alemao duits niemiecki немецкий
      it italian italienisch italiano italien, pt portuguese portugues, nl dutch nederlands
      ru russian russisch русский, uk ukrainian українська, pl polish polski, cs czech cestina
      ja japanese jp japanisch japones japonais kanji kana hiragana katakana furigana romaji jlpt 日本語 日语
      zh chinese mandarin hanzi pinyin simplified hsk 中国語 中文 汉语 汉字 拼音, yue cantonese jyutping
      ko korean hangul 한국어, ar arabic العربية, he hebrew עברית, fa persian farsi, hi hindi, ur urdu, bn bengali
      ta tamil, th thai, vi vietnamese, id indonesian, ms malay, tr turkish turkce, el greek, la latin latein
      sv swedish svenska, nb norwegian norsk, da danish dansk, fi finnish suomi, is icelandic, et estonian
      lt lithuanian, lv latvian, hu hungarian magyar, ro romanian, bg bulgarian, sk slovak, sl slovenian, hr croatian
      sr serbian, sw swahili, ga irish, cy welsh, eo esperanto, ca catalan
      """
    return lines.substituting(",", "\n").lines.map(\.words)
  }()
  private static let codes: [String: String] = {
    var codes: [String: String] = [:]
    for entry in entries {
      for name in entry.dropFirst() { codes[name.searchFolded] = entry[0] }
    }
    return codes
  }()
  /// The codes that count as a language when one is a whole header. Others, such as `id` and `no`, more often mean
  /// something else.
  private static let bareCodes: Set<String> = Set("en es fr de it pt nl ru ja zh ko".words)
  /// Common Chinese characters, simplified and traditional, that are not Japanese kanji.
  private static let onlyChinese: Set<Unicode.Scalar> = Set(
    "你您她们这哪吗呢吧么个说话语请谢对爱见认识书买卖东车门问间马鸟鱼鸡饭饮电视脑时开关长发现岁钱边过还进远热红绿蓝爸妈喂嗎說歲".unicodeScalars)
  private static let sampleSize: Int = 2000

  /// The known languages, each with its code and its English name, the commonest first.
  package static var spoken: [(code: String, name: String)] { entries.map { ($0[0], $0[1].withCapital) } }

  /// Returns a language's English name, or the code itself if the language is unknown.
  package static func name(of code: String) -> String { spoken.first { $0.code == code }?.name ?? code }

  /// Returns the language code for a code such as `de` or `pt_BR`, or for a language's name.
  package static func code(given text: String) -> String? {
    let first = String(text.lowercased().prefix { $0 != "_" && $0 != "-" })
    let isCode = (2...3).contains(first.count) && first.isASCII && first.allSatisfy(\.isLetter)
    return codes[text.searchFolded] ?? (isCode ? first : nil)
  }

  package var question: String?
  package var answer: String?
  /// Whether the deck has kana, so that text in Han characters alone is taken for Japanese.
  package var isJapanese: Bool
  /// Whether the deck has no kana, and has pinyin or characters that only Chinese uses.
  package var isChinese: Bool

  package init(question: String? = nil, answer: String? = nil, isJapanese: Bool = false, isChinese: Bool = false) {
    self.question = question
    self.answer = answer
    self.isJapanese = isJapanese
    self.isChinese = isChinese
  }

  /// Guesses a deck's languages from the names of its columns and from the scripts of its first cards.
  package init(_ deck: ParsedDeck) {
    func language(of role: ParsedDeck.Role) -> String? {
      deck.columns.first { $0.role == role }?.name.flatMap(Self.code(namedIn:))
    }
    func hasKana(_ text: String) -> Bool { !text.allScalars { !(0x3041...0x30FA).contains($0) } }
    let hasKana = deck.cards.prefix(Self.sampleSize).contains { card in
      hasKana(card.challenge.question.text) || hasKana(card.challenge.answer.text)
        || card.challenge.pronunciation.map(hasKana) == true
    }
    let isChinese =
      !hasKana
      && deck.cards.prefix(Self.sampleSize).contains { card in
        card.challenge.question.text.has(.han)
          && (card.challenge.hasPinyin
            || card.challenge.question.text.unicodeScalars.contains(where: Self.onlyChinese.contains))
      }
    self.init(
      question: language(of: .question) ?? language(of: .pronunciation), answer: language(of: .answer),
      isJapanese: hasKana, isChinese: isChinese)
  }

  /// Whether Han characters are kanji in one of the file's decks. They are, unless the deck's voice, question column,
  /// name or text points to Chinese or Korean.
  package func hasKanji(in deck: String, voice: String) -> Bool {
    let named = [Self.code(given: voice), question, Self.code(namedIn: deck), isChinese ? "zh" : nil]
    return named.first { ["ja", "zh", "cmn", "yue", "ko"].contains($0) } ?? "ja" == "ja"
  }

  /// The language that a column's or a deck's name speaks of, if it does.
  package static func code(namedIn name: String) -> String? {
    let words = name.searchFolded.split { !$0.isLetter }.map(String.init)
    if words.count == 1, bareCodes.contains(words[0]) { return words[0] }
    return words.lazy.compactMap { codes[$0] }.first
  }
}
