import Learning
import Platform
import UnicodeText

/// Tells the language of a text or of a dictionary.
package enum LanguageGuess {
  /// Maps the three-letter language codes in FreeDict's file names to two-letter codes.
  private static let longCodes: [String: String] = Dictionary(
    uniqueKeysWithValues: """
      eng:en deu:de spa:es fra:fr ita:it por:pt nld:nl rus:ru ukr:uk pol:pl ces:cs jpn:ja zho:zh kor:ko ara:ar hin:hi tur:tr \
      ell:el lat:la swe:sv nob:nb nor:nb dan:da fin:fi isl:is lit:lt hun:hu ron:ro bul:bg slk:sk slv:sl hrv:hr srp:sr swh:sw \
      gle:ga cym:cy epo:eo cat:ca ind:id afr:af bre:br gla:gd mkd:mk heb:he tha:th vie:vi fas:fa est:et lav:lv
      """.words.compactMap { $0.cut(at: ":") })
  private static let ofScripts: [Script: String] = [
    .han: "zh", .hangul: "ko", .greek: "el", .hebrew: "he", .arabic: "ar",
    .devanagari: "hi", .thai: "th", .cyrillic: "ru",
  ]
  private static let englishTitles: Set<String> = Set("wn gcide foldoc jargon vera devil moby".words)

  /// Returns the three-letter code that FreeDict's packages use for a language.
  package static func longCode(of language: String) -> String? { longCodes.filter { $1 == language }.keys.min() }

  /// Guesses the language of sentences from their script and their function words. Returns nil if neither shows it.
  package static func language(of sentences: [String]) -> String? {
    let sample = stride(from: 0, to: sentences.count, by: max(1, sentences.count / 400)).map { sentences[$0] }
    let own = language(byScriptOf: sample)
    guard own == nil || own == "ru" else { return own }
    let words = sample.flatMap { SpacedWord.all(in: $0, cuttingAt: "'’").prefix(60) }.map(\.lower)
    let (best, count) = commonest(among: words)
    return count * 8 >= words.count && count > 0 ? best : own
  }

  /// Guesses a language from the commonest script. Returns nil for a script that suggests none, such as Latin.
  package static func language(byScriptOf texts: [String]) -> String? {
    // Japanese subtitles often come with a translation.
    if texts.count(where: \.hasKana) * 5 > texts.count { return "ja" }
    let scripts = Dictionary(grouping: texts.compactMap(\.script)) { $0.isJapanese ? .han : $0 }
    guard
      let script = scripts.max(by: {
        ($0.value.count, $0.key == .han ? 1 : 0) < ($1.value.count, $1.key == .han ? 1 : 0)
      })?.key
    else { return nil }
    return script == .han && texts.count(where: \.hasKana) * 10 > texts.count ? "ja" : ofScripts[script]
  }

  /// Guesses a dictionary's language from a title such as `freedict-spa-eng`, `es-en` or `French-English Wiktionary`.
  static func language(inTitle title: String) -> String? {
    let words = title.lowercased().split { !$0.isLetter }.map(String.init)
    if words.contains("cedict") { return "zh" }
    if words.contains("jmdict") { return "ja" }
    if words.first == "freedict" { return words[safe: 1].map { longCodes[$0] ?? $0 } }
    if words.first.map(englishTitles.contains) == true, title == title.lowercased() { return "en" }
    let codes = words.map { longCodes[$0] ?? (longCodes.values.contains($0) ? $0 : nil) }
    return zip(codes, codes.dropFirst()).first { $0 != nil && $1 != nil }?.0 ?? Languages.code(namedIn: title)
  }

  /// Guesses a dictionary's language from a sample of its headwords. `functionWords` are its headwords that are
  /// function words in any language.
  static func language(ofHeadwords sample: [String], among functionWords: [String]) -> String? {
    if let own = language(byScriptOf: sample) { return own }
    let words = Set(functionWords)
    let shares = FunctionWords.languages.map { language in
      let own = FunctionWords.of(language)
      return (language: language, share: Double(own.intersection(words).count) / Double(own.count + 10))
    }
    return shares.max { $0.share < $1.share }.flatMap { $0.share > 0.35 ? $0.language : nil }
  }

  private static func commonest(among words: [String]) -> (language: String?, count: Int) {
    let counts = FunctionWords.languages.map { language in
      (language: Optional(language), count: words.count(where: FunctionWords.of(language).contains))
    }
    return counts.max { $0.count < $1.count } ?? (nil, 0)
  }
}
