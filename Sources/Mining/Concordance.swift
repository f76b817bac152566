import Learning
import Lexicon
import Platform
import UnicodeText

/// Gathers the uses of each word of a text. Two spellings of one entry are one word, and so are two entries of one
/// spelling.
package struct Concordance {
  private struct Gathered {
    /// Each lemma that the word was understood as, with its uses.
    var readings: [(lemma: Lemma, uses: [Vocabulary.Use], count: Int)] = []
    var count: Int = 0
  }

  private var words: [Gathered] = []
  private var sentences: [(text: String, words: [Int])] = []
  private var byLemma: [ObjectIdentifier: (word: Int, reading: Int)] = [:]
  private var byName: [String: Int] = [:]
  private let source: SourceText

  package init(of source: SourceText, in lexicon: Lexicon) throws {
    self.source = source
    for (sentence, occurrences) in zip(source.sentences, try lexicon.words(in: source.sentences))
    where !occurrences.isEmpty {
      let own = occurrences.map { add($0.lemma, at: Vocabulary.Use(sentence: sentences.count, bytes: $0.bytes)) }
      sentences.append((sentence, own))
    }
    let picks = source.picks.filter { !lexicon.isParticle($0.word) }
    var lemmas: [String: Lemma] = [:]
    for (pick, occurrences) in zip(picks, try lexicon.words(in: picks.map(\.sentence))) {
      let start = pick.sentence.offset(of: pick.word)
      // A picked word's sentence tells best which lemma it is, unless the sentence is cut into words another way.
      let inUse = start.flatMap { start in occurrences.first { $0.bytes == start..<start + pick.word.utf8.count }?.lemma
      }
      var lemma = try inUse ?? lemmas[pick.word] ?? lexicon.lemma(of: pick.word)
      if lemma.senses.isEmpty, !pick.stem.isEmpty { lemma = try lexicon.lemma(of: pick.stem) }
      lemmas[pick.word] = lemma
      let bytes = start.map { $0..<$0 + pick.word.utf8.count } ?? 0..<0
      _ = add(lemma, at: pick.sentence.isEmpty ? nil : Vocabulary.Use(sentence: sentences.count, bytes: bytes))
      if !pick.sentence.isEmpty { sentences.append((pick.sentence, [])) }
    }
  }

  /// Returns the words, the commonest first. `standing` judges each, given its lemmas, the commonest first, and its
  /// sentences.
  package func vocabulary(standing: ([Lemma], _ sentences: [String]) throws -> Vocabulary.Standing) rethrows
    -> Vocabulary
  {
    let order = words.indices.sorted { (words[$1].count, $0) < (words[$0].count, $1) }
    var places = [Int](repeating: 0, count: order.count)
    for (place, word) in order.enumerated() { places[word] = place }
    let listed = try order.map { place in
      let readings = words[place].readings.sorted { $0.count > $1.count }
      let first = readings[0].lemma
      // Only uses with the same first sense are kept, so that an example sentence fits the sense that is offered.
      let uses = readings.filter { $0.lemma.senses.first == first.senses.first }.flatMap(\.uses)
      var word = Vocabulary.Word(first.word, senses: first.senses, count: words[place].count, uses: uses)
      word.standing = try standing(readings.map(\.lemma), uses.map { sentences[$0.sentence].text })
      return word
    }
    return Vocabulary(
      of: source, words: listed, sentences: sentences.map { Vocabulary.Sentence($0, words: $1.map { places[$0] }) })
  }

  private mutating func add(_ lemma: Lemma, at use: Vocabulary.Use?) -> Int {
    let (word, reading) = byLemma[ObjectIdentifier(lemma)] ?? register(lemma)
    words[word].count += 1
    words[word].readings[reading].count += 1
    if let use { words[word].readings[reading].uses.append(use) }
    return word
  }

  private mutating func register(_ lemma: Lemma) -> (word: Int, reading: Int) {
    let names = [lemma.word] + lemma.senses.prefix(1).map { "\($0.reading ?? $0.word)\t\($0.text)" }
    let word = names.lazy.compactMap { [byName] in byName[$0] }.first ?? words.count
    if word == words.count { words.append(Gathered()) }
    for name in names where byName[name] == nil { byName[name] = word }
    words[word].readings.append((lemma, [], 0))
    byLemma[ObjectIdentifier(lemma)] = (word, words[word].readings.count - 1)
    return (word, words[word].readings.count - 1)
  }
}
