import UnicodeText

/// One meaning of a word, as a dictionary gives it. It is all that a card needs.
package struct Sense: Hashable, Sendable {
  /// The word in its dictionary form.
  package var word: String
  /// How the word is pronounced, or a German noun with its article.
  package var reading: String?
  package var text: String
  package var dictionary: String
  /// The language of the word, not of the meaning.
  package var language: String

  package init(word: String, reading: String?, text: String, dictionary: String, language: String) {
    (self.word, self.reading, self.text, self.dictionary) = (word, reading, text, dictionary)
    self.language = language
  }

  /// The word with its reading.
  package var heading: String { reading.map { $0.ends(" " + word) ? $0 : "\(word) \($0)" } ?? word }
}

extension [Sense] {
  /// The senses grouped by word, reading and dictionary, in the order in which each group first appears.
  package var entries: [[Sense]] {
    func entry(_ sense: Sense) -> [String?] { [sense.word, sense.reading, sense.dictionary] }
    let groups = Dictionary(grouping: self, by: entry)
    return map(entry).uniqued().compactMap { groups[$0] }
  }
}
