import Platform
import UnicodeText

/// German, where a capital marks a noun, and a verb may leave its particle at the end of the clause.
final class German: Grammar {
  private typealias Use = GermanForms.Use

  private static let determiners: Set<String> = Set(
    """
    der die das den dem des ein eine einen einem einer eines im am vom zum zur beim ins kein keine keinen mein meine \
    meinen sein seine seinen seinem seiner ihr ihre ihren dein deine dieser diese dieses diesen diesem
    """.words)
  private static let subjects: Set<String> = Set("ich du er wir man".words)
  private static let reflexives: Set<String> = Set("sich mich dich uns euch".words)
  private static let auxiliaries: Set<String> = Set(
    """
    haben habe hab hast hat habt hatte hatten hätte hätten sein bin bist ist sind seid war waren wäre sei werden wird wurde \
    wurden worden
    """.words)
  private static let titles: Set<String> = Set("herr herrn frau fräulein".words)
  private static let verbsOfSaying: Set<String> = Set("sagte fragte rief dachte".words)
  /// A word that follows a title or a verb of saying this many times is a name, even if it has an article elsewhere.
  private static let leastUsesAsName: Int = 4

  private let headwords: Headwords
  private let forms: GermanForms
  private var lemmas: [Use: Lemma?] = [:]

  init(_ headwords: Headwords) { (self.headwords, forms) = (headwords, GermanForms(headwords: headwords)) }

  func isParticle(_ word: String) -> Bool { FunctionWords.of("de").contains(word.lowercased()) }

  func words(in sentences: [String]) throws -> [[Occurrence]] {
    let tokens = sentences.map { SpacedWord.all(in: $0, cuttingAt: "'’") }
    let (capitals, names, grammatical) = (Capitals(tokens), Self.names(in: tokens), FunctionWords.of("de"))
    return try tokens.map { sentence in
      try Self.clauses(of: sentence).flatMap { clause in
        let mayBeReflexive = clause.contains { Self.reflexives.contains($0.lower) }
        let mayBeParticiple = clause.contains { Self.auxiliaries.contains($0.lower) }
        var words = clause.indices.compactMap { place -> (token: SpacedWord, use: Use)? in
          let (token, isNoun) = (clause[place], capitals.keepsCapital(clause[place]))
          guard token.text.count > 1, !grammatical.contains(token.lower), isNoun == false || !names.contains(token.text)
          else { return nil }
          var use = Use(text: token.text, isNoun: isNoun)
          guard isNoun != true else { return (token, use) }
          use.followsSubject = place > clause.startIndex && Self.subjects.contains(clause[place - 1].lower)
          (use.mayBeReflexive, use.mayBeParticiple) = (mayBeReflexive, mayBeParticiple)
          use.mayBeCommand = place == clause.startIndex
          return (token, use)
        }
        if let last = clause.last, let (place, verb) = try verb(taking: last, among: words.map(\.use)) {
          (words[place].use.text, words[place].use.isNoun) = (verb, false)
          words.removeAll { $0.token.bytes == last.bytes }
        }
        return try words.compactMap { token, use in try lemma(of: use).map { Occurrence(bytes: token.bytes, lemma: $0) }
        }
      }
    }
  }

  /// Returns the matches for a typed word, which may come with its article, with `sich`, or with a verb's particle.
  func matches(for typed: String) throws -> [Match] {
    let words = typed.words
    guard words.count > 1 else {
      // A typed capital is deliberate, so it counts against lower-case entries. A missing capital may be an oversight.
      return try forms.matches(for: Use(text: typed)).map {
        $0.worse(by: typed.isCapitalised && !$0.word.isCapitalised ? 160 : 0)
      }
    }
    let whole = try headwords.entries(under: Entry.key(of: typed)).map { Match($0, adding: 100) }
    guard words.count == 2 else { return whole }
    if Self.determiners.contains(words[0].lowercased()) {
      return try whole + forms.matches(for: Use(text: words[1], isNoun: true))
    }
    if words[0] == "sich" {
      return try whole + forms.matches(for: Use(text: words[1], isNoun: false, mayBeReflexive: true))
    }
    guard GermanForms.particles.contains(words[1]) else { return whole }
    return try whole + forms.matches(for: Use(text: words[1] + words[0], isNoun: false))
  }

  private static func clauses(of sentence: [SpacedWord]) -> [ArraySlice<SpacedWord>] {
    let ends = sentence.indices.filter {
      sentence[$0].endsClause || ["und", "oder"].contains(sentence[safe: $0 + 1]?.text)
    }
    return zip([-1] + ends, ends).map { sentence[$0 + 1...$1] }
  }

  /// Returns the capitalised words that are taken for names. A name may be a noun too, but a noun seldom stands
  /// straight after a title or a verb of saying.
  private static func names(in sentences: [[SpacedWord]]) -> Set<String> {
    var (bare, determined): ([String: Int], Set<String>) = ([:], [])
    for sentence in sentences {
      for (place, token) in sentence.enumerated()
      where token.text.isCapitalised && !token.isInitial && !titles.contains(token.lower) {
        let before = sentence[max(0, place - 2)..<place]
        if let last = before.last, !last.endsClause, titles.contains(last.lower) || verbsOfSaying.contains(last.lower) {
          bare[token.text, default: 0] += 1
        } else if before.contains(where: { determiners.contains($0.lower) }) {
          determined.insert(token.text)
        }
      }
    }
    return Set(bare.filter { $0.value >= (determined.contains($0.key) ? leastUsesAsName : 1) }.keys)
  }

  /// Finds the first word of a clause that makes a separable verb with `particle`, and returns its index and that verb.
  private func verb(taking particle: SpacedWord, among uses: [Use]) throws -> (place: Int, verb: String)? {
    guard GermanForms.particles.contains(particle.text) else { return nil }
    for (place, use) in uses.enumerated().filter({ $1.isNoun != true && $1.text != particle.text }).prefix(4) {
      let plain = try lemma(of: Use(text: use.text.lowercased(), isNoun: false, followsSubject: true))?.word
      guard let plain, plain.ends("n"), !["sein", "haben", "werden"].contains(plain),
        try !headwords.entries(under: Entry.key(of: particle.text + plain)).isEmpty
      else { continue }
      return (place, particle.text + plain)
    }
    return nil
  }

  /// Returns the lemma for one use of a word, or nil if the word is a name.
  private func lemma(of use: Use) throws -> Lemma? {
    if let known = lemmas[use] { return known }
    let found = try forms.matches(for: use)
    let isName = try found.ranked.first?.entry.traits.contains(.name) ?? (use.isNoun != false && !isCompound(use.text))
    let lemma = isName ? nil : headwords.lemma(among: found, written: use.text)
    lemmas[use] = .some(lemma)
    return lemma
  }

  /// Whether the word ends in a long dictionary word, and so is an unlisted compound rather than a name.
  private func isCompound(_ word: String) throws -> Bool {
    try stride(from: 3, to: min(word.count, 60) - 4, by: 1).contains {
      try !headwords.entries(under: Entry.key(of: String(word.dropFirst($0)))).isEmpty
    }
  }
}
