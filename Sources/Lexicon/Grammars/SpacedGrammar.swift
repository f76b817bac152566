import Platform
import UnicodeText

/// The grammar for languages with spaces, other than German. It tries the dictionary's own forms, then Hunspell's
/// stems, then the regular endings.
final class SpacedGrammar: Grammar {
  private let headwords: Headwords
  private let language: String
  private let dataFolders: [String]
  private lazy var hunspell: Hunspell? = Hunspell(language: language, dataFolders: dataFolders)
  private var lemmas: [String: Lemma] = [:]

  init(_ headwords: Headwords, language: String, dataFolders: [String]) {
    (self.headwords, self.language, self.dataFolders) = (headwords, language, dataFolders)
  }

  func isParticle(_ word: String) -> Bool {
    FunctionWords.of(language).contains(word.lowercased().withPlainApostrophes)
  }

  func words(in sentences: [String]) throws -> [[Occurrence]] {
    let cuts = ["fr": "'’-", "it": "'’", "ca": "'’-", "pt": "-", "tr": "'’"][language] ?? ""
    let tokens = sentences.map { SpacedWord.all(in: $0, cuttingAt: cuts) }
    let (capitals, grammatical) = (Capitals(tokens), FunctionWords.of(language))
    return try tokens.map { sentence in
      try sentence.compactMap { token in
        let (word, keepsCapital) = (token.lower.withPlainApostrophes, capitals.keepsCapital(token))
        guard keepsCapital != true, word.utf8.count > 1, !grammatical.contains(word.cut(at: "'")?.before ?? word)
        else { return nil }
        let lemma = try lemmas[word] ?? headwords.lemma(among: matches(for: word), written: word)
        lemmas[word] = lemma
        let isName = keepsCapital == nil && (lemma.senses.isEmpty || lemma.word.first?.isUppercase == true)
        return isName ? nil : Occurrence(bytes: token.bytes, lemma: lemma)
      }
    }
  }

  func matches(for word: String) throws -> [Match] {
    let key = Entry.key(of: word)
    func matches(_ entries: [Entry], cost: Int) -> [Match] {
      entries.map { Match($0, adding: -cost - ($0.word.first?.isUppercase == word.first?.isUppercase ? 0 : 60)) }
    }
    func known(_ stems: [String], cost: Int) throws -> [Match] {
      try stems.uniqued().enumerated().flatMap {
        matches(try headwords.entries(under: Entry.key(of: $1)), cost: cost + $0)
      }
    }
    var found =
      try matches(headwords.entries(under: key), cost: 0) + matches(headwords.entries(withForm: key), cost: 20)
    found += try known(Inflections.irregular(key, in: language), cost: -5)
    if found.isEmpty { found = try known(hunspell?.stems(of: word) ?? [], cost: 0) }
    if found.isEmpty { found = try known(Inflections.stems(of: key, in: language), cost: 0) }
    // The word may have been typed with its article.
    guard found.isEmpty, let (first, rest) = word.cut(at: " ") ?? word.cut(at: "'"), isParticle(first) else {
      return found
    }
    return try self.matches(for: rest)
  }
}
