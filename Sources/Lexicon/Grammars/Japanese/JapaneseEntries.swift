import Platform
import UnicodeText

/// The entries that a Japanese word could be, each with how well it fits the word's spelling, sound and kind.
struct JapaneseEntries {
  private static let plainVerbs: [Character: Character] = Dictionary(
    uniqueKeysWithValues: zip("えけげせてねべめれ", "うくぐすつぬぶむる"))

  private static let numerals: [Character: String] = Dictionary(
    uniqueKeysWithValues: zip("123456789１２３４５６７８９", "一二三四五六七八九一二三四五六七八九".map(String.init)))

  let headwords: Headwords

  /// Returns the scored entries for a word. `reading` and `traits` come from MeCab, where it gives them. With
  /// `isRomaji` the spelling is not scored, since romaji does not show how the word is written.
  func matches(_ word: String, reading: String = "", traits: Entry.Traits = [], isRomaji: Bool = false) throws
    -> [Match]
  {
    let (key, isKana) = (Entry.key(of: word), !word.has(.han))
    let spoken = try headwords.entries(withForm: key).filter { entry in
      !isKana || entry.reading?.isKana != true || entry.reading?.hiragana == key
    }
    return try (headwords.entries(under: key) + spoken).map { entry in
      var match = Match(entry, adding: Self.fit(of: entry, to: traits))
      match.wanted = traits.intersection(.partsOfSpeech)
      guard isKana else { return match.worse(by: entry.reading?.hiragana == reading ? -130 : 0) }
      let (isUsual, isPossible) = (entry.meanings[0].traits.contains(.usuallyKana), entry.traits.contains(.usuallyKana))
      if entry.word.has(.han), isUsual || (isPossible && !traits.isEmpty) { match.word = entry.reading ?? word }
      if !isRomaji { match.score += match.word == word && (isUsual || !isPossible) ? 70 : isPossible ? 30 : 0 }
      // Among words that sound alike, the one with more senses is the more used.
      match.score += min(entry.meanings.count, 8)
      return match
    }
  }

  /// Returns the matches for a single morpheme. MeCab takes a potential form such as 書ける for a verb of its own, so the
  /// plain verb is tried if the form is not listed.
  func matches(alone piece: Morpheme) throws -> [Match] {
    let found = try matches(piece.base, reading: piece.baseReading, traits: piece.traits)
    // A short name in katakana sounds like some word in kanji more often than not.
    if piece.surface.script == .katakana, piece.reading.isEmpty { return found.filter { !$0.word.has(.han) } }
    guard piece.traits.contains(.ichidan), !found.contains(where: { $0.entry.traits.contains(.verb) }),
      let plain = piece.base.dropLast().last.flatMap({ Self.plainVerbs[$0] })
    else { return found }
    return try matches(
      "\(piece.base.dropLast(2))\(plain)", reading: "\(piece.baseReading.dropLast(2))\(plain)", traits: .verb)
  }

  /// Returns the matches for several morphemes read as one word. The last is tried both in its dictionary form and as
  /// written, since MeCab cuts a noun such as 引き出し into verbs.
  func matches(joining run: [Morpheme]) throws -> [Match] {
    guard let last = run.last, !run.allSatisfy({ $0.role == .number }) else { return [] }
    let start = (text: run.dropLast().map(\.surface).joined(), sound: run.dropLast().map(\.reading).joined())
    let endings = [(last.base, last.baseReading)] + (last.base == last.surface ? [] : [(last.surface, last.reading)])
    // A dictionary says how common a word is only under its kanji: 一人 is ひとり, where １人 is as likely いちにん.
    let numeral = start.text.count == 1 ? start.text.first.flatMap { Self.numerals[$0] } : nil
    let spellings = ([numeral].compactMap { $0 } + [start.text]).flatMap { text in endings.map { (text, $0, $1) } }
    return try spellings.flatMap { text, ending, sound in
      let (word, reading) = (text + ending, start.sound + sound)
      let traits = Self.endsInGrammar(run) || ending != last.base ? [] : last.traits.subtracting(.suffix)
      // How a compound sounds is only a guess from its parts: 二人 is not に and にん.
      let found = try matches(word, reading: run.contains(where: \.inflects) ? reading : "", traits: traits)
      return found.map { $0.worse(by: $0.entry.reading == reading ? -30 : 0) }.filter {
        Self.isMeant($0.entry, by: run, word: word, reading: reading, isInflected: last.inflects && ending == last.base)
      }
    }
  }

  /// Returns the matches for the dictionary forms that the word's ending suggests, without MeCab.
  func matches(deinflecting word: String) throws -> [Match] {
    try JapaneseEndings.stems(of: word).flatMap { base, traits in
      try matches(base, traits: traits).filter { match in
        match.entry.traits.contains(traits) && match.entry.traits.contains(.ichidan) == traits.contains(.ichidan)
      }
    }
  }

  private static func fit(of entry: Entry, to traits: Entry.Traits) -> Int {
    let (own, wanted) = (entry.traits, traits.intersection(.partsOfSpeech))
    var score = entry.meanings[0].traits.contains(.rare) ? -60 : 0
    guard !wanted.isEmpty, !own.isDisjoint(with: .partsOfSpeech) else { return score }
    // MeCab and the dictionaries often differ over nouns, adjectives and adverbs, and seldom over the rest.
    let loose: Entry.Traits = [.noun, .adjective, .adverb]
    if own.isDisjoint(with: wanted) {
      score -= own.isDisjoint(with: loose) || wanted.isDisjoint(with: loose.union(.phrase)) ? 100 : 40
    }
    if traits.contains(.verb), own.contains(.ichidan) != traits.contains(.ichidan) { score -= 120 }
    return score
  }

  private static func endsInGrammar(_ run: [Morpheme]) -> Bool {
    run.last?.role == .particle || run.suffix(2).map(\.role) == [.particle, .helper]
  }

  /// Whether a run of morphemes really is this entry. A run may spell a word by chance, as 今日 and は do, so the reading
  /// and the part of speech must fit too.
  private static func isMeant(_ entry: Entry, by run: [Morpheme], word: String, reading: String, isInflected: Bool)
    -> Bool
  {
    let (first, traits, isCommon) = (run[0], entry.traits, entry.weight >= Entry.common)
    let isCompound = run.allSatisfy { !$0.inflects && $0.role != .particle && $0.traits != .adverb }
    guard entry.word == word || traits.contains(.usuallyKana), !entry.meanings[0].traits.contains(.rare),
      unvoiced(entry.reading ?? entry.word) == unvoiced(reading) || (isCompound && word.has(.han))
    else { return false }
    if run.contains(where: { $0.role == .name }) { return isCompound && isCommon }
    if endsInGrammar(run) {
      // An adjective with a particle, such as 静かに, counts as the adjective alone.
      let kinds: Entry.Traits =
        first.inflects ? [.phrase, .adjective] : first.traits == .adjective ? [] : [.phrase, .adverb]
      return isCommon && !traits.isDisjoint(with: kinds)
    }
    if isInflected { return !traits.isDisjoint(with: [.verb, .adjective]) }
    return isCommon || (isCompound && (word.has(.han) || word.script == .katakana))
  }

  /// Returns the kana as hiragana without voicing marks, which words gain in compounds.
  private static func unvoiced(_ kana: String) -> String {
    kana.hiragana.nfd.keeping { $0.value != 0x3099 && $0.value != 0x309A }
  }
}
