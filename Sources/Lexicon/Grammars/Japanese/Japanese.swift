import Platform
import UnicodeText

/// Japanese: MeCab cuts a sentence up, and the pieces that a dictionary lists together are joined again.
final class Japanese: Grammar {
  private typealias Piece = (morpheme: Morpheme, bytes: Range<Int>)

  private static let longestJoin: Int = 5
  /// The score that an inflected match loses. It is small enough that an inflected common word beats an uninflected
  /// rare one.
  private static let inflectionPenalty: Int = 90
  private static let titles: Set<String> = Set("さん 君 くん ちゃん 氏 先生 先輩 教授 様 さま 殿".words)

  private let headwords: Headwords
  private let entries: JapaneseEntries
  private lazy var mecab: MeCab? = MeCab()
  private var morphemes: [String: Morpheme] = [:]
  /// Cached lemmas, keyed by the morphemes that they are made of. The value is nil if those make no word.
  private var lemmas: [[ObjectIdentifier]: Lemma?] = [:]

  init(_ headwords: Headwords) { (self.headwords, entries) = (headwords, JapaneseEntries(headwords: headwords)) }

  /// Returns each sentence's words. A rare word that is used as a name anywhere in the text is left out everywhere.
  func words(in sentences: [String]) throws -> [[Occurrence]] {
    var names: Set<String> = []
    let found = try sentences.map { sentence -> [Occurrence] in
      // Subtitles may have lines of Chinese between those of Japanese.
      guard sentence.hasKana || sentence.count < 6 else { return [] }
      let pieces = pieces(of: sentence)
      var (found, place): ([Occurrence], Int) = ([], 0)
      while place < pieces.count {
        let (first, (lemma, length)) = (pieces[place], try word(at: place, in: pieces))
        place += length
        if first.morpheme.role == .name { names.insert(first.morpheme.surface) }
        guard let lemma else { continue }
        found.append(Occurrence(bytes: first.bytes.lowerBound..<pieces[place - 1].bytes.upperBound, lemma: lemma))
        if let next = pieces[safe: place]?.morpheme, !first.morpheme.inflects, Self.titles.contains(next.surface) {
          names.insert(lemma.word)
        }
      }
      return found
    }
    return found.map { $0.filter { $0.lemma.isCommon || !names.contains($0.lemma.word) } }
  }

  /// Whether the word is a particle. MeCab recognises one only after another word, so a noun is put in front.
  func isParticle(_ word: String) -> Bool {
    word.count <= 2 && pieces(of: "猫" + word).dropFirst().map(\.morpheme.role) == [.particle]
  }

  /// Returns the matches for a typed word. Romaji is read as kana.
  func matches(for typed: String) throws -> [Match] {
    let isRomaji = !typed.unicodeScalars.contains { $0.script?.isJapanese == true }
    return try (isRomaji ? Kana.spellings(ofRomaji: typed) : [typed]).enumerated().flatMap { place, word in
      let own = pieces(of: word).map(\.morpheme)
      let exact = try entries.matches(word, reading: own.count == 1 ? own[0].reading : "", isRomaji: isRomaji)
      var inflected = try matches(inflectedAs: own)
      // MeCab misreads much that is all in kana.
      if word.isKana || inflected.isEmpty { inflected += try entries.matches(deinflecting: word) }
      return (exact + inflected.map { $0.worse(by: Self.inflectionPenalty) }).map { $0.worse(by: place * 10) }
    }
  }

  private func matches(inflectedAs pieces: [Morpheme]) throws -> [Match] {
    let stem = Array(pieces.reversed().drop { $0.role == .particle || $0.role == .helper }.reversed())
    guard let last = stem.last, last.inflects || stem.count < pieces.count else { return [] }
    guard stem.count > 1 else { return try entries.matches(alone: last) }
    let start = stem.dropLast().map(\.surface).joined()
    // 勉強する is listed as 勉強.
    return try entries.matches(start + last.base, traits: last.traits)
      + (last.base == "する" ? entries.matches(start) : [])
  }

  private func pieces(of sentence: String) -> [Piece] {
    (mecab?.tokens(in: sentence) ?? []).map { token in
      let key = token.surface + token.features
      if let known = morphemes[key] { return (known, token.bytes) }
      let morpheme = Morpheme(token)
      morphemes[key] = morpheme
      return (morpheme, token.bytes)
    }
  }

  /// The word that starts at a piece, if one does, and how many pieces to go on by.
  private func word(at place: Int, in pieces: [Piece]) throws -> (lemma: Lemma?, length: Int) {
    let (first, previous) = (pieces[place].morpheme, pieces[safe: place - 1]?.morpheme)
    let isEnding = first.role == .helper && (previous?.role == .particle || !first.surface.has(.han))
    guard first.role != .punctuation, first.role != .particle, !isEnding else { return (nil, 1) }
    var (run, key) = ([first], first.key)
    while run.count < Self.longestJoin, let next = pieces[safe: place + run.count]?.morpheme, next.role != .punctuation,
      try headwords.hasLongerKey(startingWith: key)
    {
      run.append(next)
      key += next.key
    }
    for length in stride(from: run.count, to: 1, by: -1) {
      if let lemma = try lemma(of: Array(run.prefix(length))) { return (lemma, length) }
    }
    let standsAlone =
      switch first.role {
      case .name, .number: false
      case .prefix: pieces[safe: place + 1]?.morpheme.role == .number
      case .suffix: first.surface.has(.han) && previous?.role != .name
      // Lone kanji in a row are a name, or a word that is not listed.
      case _ where first.isLoneKanji:
        ![previous, pieces[safe: place + 1]?.morpheme].contains { $0?.isLoneKanji == true }
      default: first.surface.count > 1 || !first.surface.isKana || first.inflects
      }
    return (standsAlone ? try lemma(of: [first]) : nil, 1)
  }

  private func lemma(of run: [Morpheme]) throws -> Lemma? {
    let identity = run.map(ObjectIdentifier.init)
    if let known = lemmas[identity] { return known }
    let matches = try run.count == 1 ? entries.matches(alone: run[0]) : entries.matches(joining: run)
    // A word in katakana that no dictionary has is nearly always a name.
    let isNone =
      matches.ranked.first?.entry.traits.contains(.name) ?? (run.count > 1 || run[0].surface.script == .katakana)
    let lemma = isNone ? nil : headwords.lemma(among: matches, written: run[0].base)
    lemmas[identity] = .some(lemma)
    return lemma
  }
}
