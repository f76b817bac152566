import Learning
import Platform
import UnicodeText

/// A word of a text as the dictionaries have it.
package final class Lemma {
  package let word: String
  /// The word's senses, the likeliest first. Empty if no dictionary has the word.
  package let senses: [Sense]
  /// Every known spelling, `word` first.
  package let spellings: [String]

  /// Whether the word's dictionary marks it as common.
  var isCommon: Bool = false

  init(_ word: String, senses: [Sense] = [], spellings: [String] = []) {
    (self.word, self.senses, self.spellings) = (word, senses, ([word] + spellings).uniqued())
  }
}

/// A word in its sentence.
package struct Occurrence {
  package let bytes: Range<Int>
  package let lemma: Lemma
}

/// Finds the words of one language in its dictionaries, whatever forms they are in.
protocol Grammar {
  /// Returns the words of each sentence, leaving out particles and names.
  func words(in sentences: [String]) throws -> [[Occurrence]]
  /// Returns the entries that a word could be, with no sentence to go by.
  func matches(for word: String) throws -> [Match]
  func isParticle(_ word: String) -> Bool
}

/// The dictionaries of one language, with its grammar.
package struct Lexicon {
  package let language: String
  private let headwords: Headwords
  private let grammar: any Grammar

  /// `dataFolders` are the system's data folders, such as `/usr/share`, where Hunspell's dictionaries are looked for.
  package init(language: String, dictionaries: [DictionaryIndex], dataFolders: [String]) {
    self.language = language
    headwords = Headwords(dictionaries, language: language)
    grammar =
      switch language {
      case "ja": Japanese(headwords)
      case "de": German(headwords)
      case "zh", "yue", "th": UnspacedGrammar(headwords, language: language)
      default: SpacedGrammar(headwords, language: language, dataFolders: dataFolders)
      }
  }

  package var imprints: [DictionaryInfo] { headwords.dictionaries.map(\.imprint) }

  package func words(in sentences: [String]) throws -> [[Occurrence]] { try grammar.words(in: sentences) }

  package func isParticle(_ word: String) -> Bool { grammar.isParticle(word) }

  /// Returns all of a word's senses, entry by entry, the likeliest first. A rarer spelling of an entry is left out.
  package func senses(of word: String) throws -> [Sense] {
    var seen: Set<[String]> = []
    return try grammar.matches(for: word.nfc.collapsed).ranked.flatMap(headwords.senses).filter {
      seen.insert([$0.reading ?? $0.word, $0.text, $0.dictionary]).inserted
    }
  }

  /// Whether a dictionary has the word as a headword, without undoing any inflection.
  package func has(_ word: String) throws -> Bool { try !headwords.entries(under: Entry.key(of: word)).isEmpty }

  /// Returns the lemma's spellings. In Japanese they include other entries that sound and mean the same, as 子供 and 子ども
  /// do.
  package func spellings(of lemma: Lemma) throws -> [String] {
    guard language == "ja", let sense = lemma.senses.first else { return lemma.spellings }
    let alike = try headwords.entries(withForm: Entry.key(of: sense.reading ?? sense.word))
    return lemma.spellings + alike.filter { $0.meanings[0].text == sense.text }.map(\.word)
  }

  package func lemma(of word: String) throws -> Lemma {
    headwords.lemma(among: try grammar.matches(for: word.nfc.collapsed), written: word)
  }
}
