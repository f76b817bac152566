/// Something that the learner reads or watches, as its sentences, or as the words that they have picked from it.
package struct SourceText: Equatable, Sendable {
  /// A word of a list, or one that was looked up in a book.
  package struct Pick: Equatable, Sendable {
    package var word: String
    /// The word's dictionary form, if another program has worked that out.
    package var stem: String
    package var sentence: String

    package init(_ word: String, stem: String = "", sentence: String = "") {
      (self.word, self.stem, self.sentence) = (word, stem, sentence)
    }
  }

  package var path: String
  package var sentences: [String] = []
  package var picks: [Pick] = []
  /// The text's language, as a code such as `de`. It is empty until it is known.
  package var language: String = ""
  /// The languages of the words that were left out, if the source has several.
  package var otherLanguages: [String] = []

  package init(path: String, sentences: [String] = [], picks: [Pick] = [], language: String = "") {
    (self.path, self.sentences, self.picks, self.language) = (path, sentences, picks, language)
  }
}
