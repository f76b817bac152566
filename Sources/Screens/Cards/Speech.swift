import Content
import Learning
import UnicodeText

/// What to have a speech synthesiser say for a card, and with which of espeak-ng's voices.
struct Speech {
  /// Where a language's code is not its voice's name. The plain `cmn` reads tones as English numbers.
  private static let voices: [String: String] = [
    "zh": "cmn-latn-pinyin", "cmn": "cmn-latn-pinyin", "zh-hk": "yue", "en-us": "en-us", "en-gb": "en-gb",
    "pt-br": "pt-br", "es-mx": "es-419", "es-us": "es-419", "fr-be": "fr-be", "fr-ch": "fr-ch", "no": "nb",
  ]

  let text: String
  let voice: String

  /// As a template asks, with a locale such as `es_ES`.
  init(_ utterance: Utterance) {
    let locale = utterance.language.lowercased().substituting("_", "-")
    let language = locale.pieces("-")[0].nonEmpty ?? Self.language(writtenIn: utterance.text.script)
    text = utterance.text
    voice = Self.voices[locale] ?? Self.voices[language] ?? language
  }

  /// `chosen` is the deck's setting.
  init(_ card: FlashCard, isRevealed: Bool, chosen: String?, languages: Languages) {
    let challenge = card.challenge
    // The deck's language is that of its questions. Answer-first, saying one before the reveal would give it away.
    let isForeignSide = !challenge.isReversed || isRevealed
    let side = challenge.isReversed && isRevealed ? challenge.answer : challenge.question
    let written = side.text(without: [.ornament, .furigana, .struck]).substituting("[...]", "…")
    let pronunciation = isForeignSide ? challenge.pronunciation ?? "" : ""
    var language = isForeignSide ? chosen ?? languages.question : languages.answer
    if language == nil {
      let hasKana = (side.text + pronunciation).unicodeScalars.contains { $0.script?.isKana == true }
      let isJapanese = languages.isJapanese || Languages.code(namedIn: card.deck) == "ja"
      language = hasKana || (written.script == .han && isJapanese) ? "ja" : nil
    }
    let code = language ?? Self.language(writtenIn: written.script)
    voice = ["zh", "cmn"].contains(code) ? Self.voices[code] ?? code : code
    // espeak-ng cannot read kanji, and says the particle は as "ha", so kana or romaji serves better.
    text = code.begins("ja") ? Self.kana(from: pronunciation) ?? side.withFuriganaForKanji ?? written : written
  }

  private static func language(writtenIn script: Script?) -> String {
    switch script {
    case .hiragana, .katakana: "ja"
    case .han: "zh"
    case .hangul: "ko"
    case .cyrillic: "ru"
    case .greek: "el"
    case .hebrew: "he"
    case .arabic: "ar"
    case .devanagari: "hi"
    case .thai: "th"
    default: "en"
    }
  }

  private static func kana(from pronunciation: String) -> String? {
    let first = pronunciation.pieces("·")[0].keeping { $0 != "(" && $0 != ")" }.trimmed
    if first.isKana { return first }
    let spelt = Kana.hiragana(fromRomaji: pronunciation)
    return spelt.isKana ? spelt : nil
  }
}
