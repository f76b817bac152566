import UnicodeText

/// Chinese and Thai, which have no spaces and no forms: the longest word that a dictionary lists is taken.
final class UnspacedGrammar: Grammar {
  private static let longestWord: Int = 20

  private let headwords: Headwords
  private let language: String
  private var lemmas: [String: Lemma?] = [:]

  init(_ headwords: Headwords, language: String) { (self.headwords, self.language) = (headwords, language) }

  func isParticle(_ word: String) -> Bool { FunctionWords.of(language).contains(word) }

  func matches(for word: String) throws -> [Match] {
    let key = Entry.key(of: word)
    return try (headwords.entries(under: key) + headwords.entries(withForm: key)).map { entry in
      // A capitalised reading marks a name, which is less likely. The match keeps the characters as they were written,
      // simplified or traditional.
      var match = Match(entry, adding: entry.reading?.first?.isUppercase == true ? -30 : 0)
      match.word = word
      return match
    }
  }

  func words(in sentences: [String]) throws -> [[Occurrence]] {
    try sentences.map { sentence in
      var (found, rest, offset): ([Occurrence], Substring, Int) = ([], sentence[...], 0)
      while let first = rest.first {
        var (word, lemma) = (String(first), Lemma?.none)
        if let script = first.unicodeScalars.first?.script, script == .han || script == .thai {
          lemma = try self.lemma(of: word) ?? Lemma(word)
          var longer = word
          for next in rest.dropFirst().prefix(Self.longestWord) {
            guard try headwords.hasLongerKey(startingWith: longer) else { break }
            longer.append(next)
            if let known = try self.lemma(of: longer) { (word, lemma) = (longer, known) }
          }
        }
        if let lemma, !isParticle(word), lemma.senses.first?.reading?.first?.isUppercase != true {
          found.append(Occurrence(bytes: offset..<offset + word.utf8.count, lemma: lemma))
        }
        (rest, offset) = (rest.dropFirst(word.count), offset + word.utf8.count)
      }
      return found
    }
  }

  private func lemma(of word: String) throws -> Lemma? {
    if let known = lemmas[word] { return known }
    let found = try matches(for: word)
    lemmas[word] = .some(found.isEmpty ? nil : headwords.lemma(among: found, written: word))
    return try lemma(of: word)
  }
}
