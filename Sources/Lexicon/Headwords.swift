import Learning
import Platform
import UnicodeText

/// An entry that a word could be.
struct Match {
  var entry: Entry
  /// How likely the match is. Scores mean something only relative to each other.
  var score: Int
  /// The word as a card would ask it.
  var word: String
  /// The parts of speech that fit the word's use. Meanings with any of them come first.
  var wanted: Entry.Traits = []

  init(_ entry: Entry, adding score: Int = 0) {
    (self.entry, self.score, word) = (entry, entry.weight + score, entry.word)
  }
}

extension Match {
  func worse(by amount: Int) -> Match {
    var match = self
    match.score -= amount
    return match
  }
}

extension [Match] {
  /// The matches by descending score. Ties keep their order.
  var ranked: [Match] {
    let rescored = allSatisfy { $0.entry.source == self[0].entry.source } ? self : rescored
    return indices.sorted { (rescored[$1].score, $0) < (rescored[$0].score, $1) }.map { rescored[$0] }
  }

  /// The matches with their scores made comparable across dictionaries. Each dictionary's best match for a word gets
  /// the word's best score in any of them, less a penalty for each earlier dictionary that has the word. A missing
  /// reading is taken from another match.
  private var rescored: [Match] {
    let words = Dictionary(grouping: self) { [$0.word, $0.entry.reading.flatMap { $0.isKana ? $0 : nil }] }
    return map { match in
      let alike = words[[match.word, match.entry.reading.flatMap { $0.isKana ? $0 : nil }]] ?? []
      let (best, source) = (alike.max { $0.score < $1.score } ?? match, match.entry.source)
      let ownBest = alike.filter { $0.entry.source == source }.map(\.score).max() ?? 0
      let earlier = Set(alike.map(\.entry.source)).count { $0 < source }
      var rescored = match.worse(by: ownBest - best.score + 30 * earlier)
      rescored.entry.reading = match.entry.reading ?? alike.lazy.compactMap(\.entry.reading).first
      return rescored
    }
  }
}

/// Searches several dictionaries as one, and caches the results.
final class Headwords {
  static let mostSenses: Int = 9
  /// How much less likely each of an entry's meanings is than the one before it.
  private static let laterMeaningPenalty: Int = 12
  /// A match that scores more than this below the best is not offered.
  private static let greatestScoreGap: Int = 150
  private static let mostCachedKeys: Int = 200_000

  let dictionaries: [DictionaryIndex]
  private let language: String
  private var found: [String: [Entry]] = [:]
  private var prefixes: [String: Bool] = [:]

  init(_ dictionaries: [DictionaryIndex], language: String) {
    (self.dictionaries, self.language) = (dictionaries, language)
  }

  func entries(under key: String) throws -> [Entry] {
    if let known = found[key] { return known }
    let entries = try dictionaries.enumerated().flatMap { place, dictionary in
      try dictionary.entries(under: key).map { entry in
        var entry = entry
        entry.source = place
        // A dictionary that does not name this language may well be for another.
        if dictionary.imprint.language != language { entry.weight -= Entry.common }
        return entry
      }
    }
    if found.count > Self.mostCachedKeys { found = [:] }
    found[key] = entries
    return entries
  }

  /// Returns the entries of every word for which some dictionary lists `key` as a form.
  func entries(withForm key: String) throws -> [Entry] {
    try dictionaries.flatMap { try $0.heads(ofForm: key) }.uniqued().flatMap(entries(under:))
  }

  func hasLongerKey(startingWith key: String) throws -> Bool {
    if let known = prefixes[key] { return known }
    let answer = try dictionaries.contains { try $0.hasLongerKey(startingWith: key) }
    prefixes[key] = answer
    return answer
  }

  /// Returns a match's senses, with those of the wanted parts of speech first and rare ones last.
  func senses(of match: Match) -> [Sense] {
    let meanings = match.entry.meanings
    func rank(_ place: Int) -> Int {
      let traits = meanings[place].traits
      return place + (traits.contains(.rare) ? 200 : 0) + (traits.isDisjoint(with: match.wanted) ? 100 : 0)
    }
    return meanings.indices.sorted { rank($0) < rank($1) }.map {
      Sense(
        word: match.word, reading: match.entry.reading == match.word ? nil : match.entry.reading,
        text: meanings[$0].text, dictionary: dictionaries[match.entry.source].imprint.name, language: language)
    }
  }

  /// Builds a lemma from the best matches. The senses of about equally likely entries are interleaved, so that the
  /// first few cover more. A sense whose first synonym repeats an earlier sense's is left out.
  func lemma(among matches: [Match], written: String) -> Lemma {
    let ranked = matches.ranked
    guard let best = ranked.first else { return Lemma(written) }
    let scored = ranked.prefix(3 * Self.mostSenses).filter { $0.score >= best.score - Self.greatestScoreGap }.flatMap {
      match in
      senses(of: match).prefix(Self.mostSenses).enumerated().map {
        (sense: $1, score: match.score - $0 * Self.laterMeaningPenalty)
      }
    }
    var seen: Set<String> = []
    let distinct = scored.indices.sorted { (scored[$1].score, $0) < (scored[$0].score, $1) }.map { scored[$0].sense }
      .filter { seen.insert(Self.duplicateKey(of: $0.text)).inserted }
    let lemma = Lemma(best.word, senses: Array(distinct.prefix(Self.mostSenses)), spellings: [best.entry.word])
    lemma.isCommon = best.entry.weight >= Entry.common
    return lemma
  }

  /// Returns the key by which duplicate senses are found: `to sound` for `to sound sth. (of a bell); to ring`. An
  /// adverb in -ly has the key of its adjective.
  private static func duplicateKey(of sense: String) -> String {
    let words = Gloss.removing("()", from: sense.cut(at: "; ")?.before ?? sense).words.filter { !$0.ends(".") }
    let key = words.joined(separator: " ").substituting("-", " ").nonEmpty ?? sense
    return words.count == 1 && key.ends("ly") && key.utf8.count > 5 ? String(key.dropLast(2)) : key
  }
}
