import Content
import Learning
import Lexicon
import UnicodeText

/// The words that the learner's cards ask, as people write them on cards: `el perro`, `Haus, das`, `食べます`, `ねこ / 猫`.
package struct CardWords {
  /// A word on a card.
  private struct Mention {
    /// Whether the mention can only mean this word, provided that its side is in the text's language.
    let isUnambiguous: Bool
    let isCapitalised: Bool
    /// The deck whose sampled words tell whether the side is in the text's language. Nil if that needs no telling.
    let deck: String?
    /// What the card's other side says.
    let meaning: String
  }

  private static let longestSide: Int = 120
  private static let sampleSize: Int = 40
  private static let stopWords: Set<String> = Set("to a an the of sth sb s e g etc".words)
  /// Words that count in comparing meanings only where a card's meaning has no others.
  private static let lightWords: Set<String> = ["be", "one"]
  private static let hanLanguages: Set<String?> = ["ja", "zh", "yue"]
  private static let leadingWords: Set<String> = ["to", "sich", "etw", "jdn", "jdm"]
  private static let separators: Set<Unicode.Scalar> = Set(",;/、・／；".unicodeScalars)
  private static let punctuation: Set<Unicode.Scalar> = Set("¡!¿?.。！？～〜~".unicodeScalars)

  private let lexicon: Lexicon
  private var mentions: [String: [Mention]] = [:]
  /// For each deck that names no language: how many of its first words were tried, and how many the dictionaries have.
  private var samples: [String: (tried: Int, found: Int)] = [:]
  /// For each sentence of the text, the words on the cards that have it as their example.
  private var byExample: [String: Set<String>]

  package init(for text: SourceText, in lexicon: Lexicon) {
    self.lexicon = lexicon
    byExample = Dictionary((text.sentences + text.picks.map(\.sentence)).map { ($0, []) }) { first, _ in first }
    byExample[""] = nil
  }

  package var isEmpty: Bool { mentions.isEmpty }

  /// Notes the words on a card. `languages` are those of its question and its answer, where its deck says.
  package mutating func add(_ card: FlashCard, languages: (question: String?, answer: String?)) throws {
    let (challenge, language) = (card.challenge, lexicon.language)
    let (question, answer) = (challenge.question.plain, challenge.expected.plain)
    let (deck, mayBeOwn) = (languages.question == nil ? card.deck : nil, languages.question ?? language == language)
    guard !challenge.question.has(.cloze) else {
      return try add(answer, isUnambiguous: mayBeOwn, deck: deck, meaning: "")
    }
    let lines = ([question, challenge.answer.plain] + challenge.extras.map(\.text.plain)).flatMap { $0.pieces("\n") }
    for example in lines where byExample[example] != nil {
      byExample[example]?.formUnion(
        lines.filter { $0 != example }.map { $0.has(.han) ? $0.words[0].pieces("[")[0] : $0.trimmed })
    }
    // Chinese and Japanese share many words' characters, and not always their meanings.
    func isUnambiguous(_ own: String?, _ otherwise: Bool) -> Bool {
      Self.hanLanguages.contains(language) ? own == language || !Self.hanLanguages.contains(own) : otherwise
    }
    try add(
      question, isUnambiguous: isUnambiguous(languages.question, mayBeOwn && languages.answer != language), deck: deck,
      meaning: answer)
    try add(
      answer, isUnambiguous: isUnambiguous(languages.answer, languages.answer == language), deck: nil, meaning: question
    )
    for reading in challenge.pronunciation?.pieces("·") ?? [] where reading.isKana {
      mentions[Entry.key(of: reading.trimmed), default: []].append(
        Mention(isUnambiguous: false, isCapitalised: false, deck: nil, meaning: "\(answer) \(question)"))
    }
  }

  /// Whether the learner has a card for a lemma. A card that could be for another word counts only if its other side
  /// shares a word with the lemma's senses.
  package func has(_ lemma: Lemma, spelt spellings: [String]) -> Bool {
    let written = spellings.flatMap { mentions[Entry.key(of: $0)] ?? [] }
    // In German, `Weg` is not `weg`.
    let isCapitalised = lexicon.language == "de" ? lemma.word.first?.isUppercase == true : nil
    if written.contains(where: {
      $0.isUnambiguous && $0.isCapitalised == isCapitalised ?? $0.isCapitalised && isInTextLanguage($0.deck)
    }
    ) {
      return true
    }
    let all = written + (lemma.senses.first?.reading.flatMap { mentions[$0.hiragana] } ?? [])
    guard !all.isEmpty else { return false }
    let meant = Self.words(in: lemma.senses.filter { $0.word == lemma.word }.map(\.text).joined(separator: " "))
    return all.contains { mention in
      let said = Self.words(in: mention.meaning)
      return !(said.isSubset(of: Self.lightWords) ? said : said.subtracting(Self.lightWords)).isDisjoint(with: meant)
    }
  }

  /// Whether a card was made from one of a lemma's sentences, though under another sense's word, or with the sentence
  /// in front. A word of a list has no sentence, and is looked for under its other senses' words.
  package func hasCard(madeFrom sentences: [String], of lemma: Lemma) -> Bool {
    let words = lemma.senses.map(\.word)
    guard !sentences.isEmpty else {
      return words.contains {
        $0 != lemma.word && mentions[Entry.key(of: $0)]?.contains(where: \.isUnambiguous) == true
      }
    }
    return sentences.contains { byExample[$0]?.isDisjoint(with: words) == false }
  }

  private func isInTextLanguage(_ deck: String?) -> Bool {
    deck.flatMap { samples[$0] }.map { $0.found * 2 >= $0.tried } ?? true
  }

  private mutating func add(_ side: String, isUnambiguous: Bool, deck: String?, meaning: String) throws {
    guard let line = side.pieces("\n").first, line.utf8.count <= Self.longestSide,
      case let isEastern = line.unicodeScalars.contains(where: { $0.script?.isJapanese == true }),
      isEastern == Self.hanLanguages.contains(lexicon.language)
    else { return }
    let bare = [("(", ")"), ("（", "）"), ("[", "]")].reduce(line) { $0.removingEnclosed($1.0, $1.1) { _ in true } }
    for word in try bare.unicodeScalars.split(whereSeparator: Self.separators.contains).flatMap({
      try words(askedBy: String($0))
    }) {
      if let deck, !isEastern, !word.includes(" "), samples[deck]?.tried ?? 0 < Self.sampleSize {
        samples[deck, default: (0, 0)].tried += 1
        if try lexicon.has(word) { samples[deck]?.found += 1 }
      }
      // One kana is a letter of the alphabet, and a few may be any of the words that sound alike.
      let isSound = word.isKana && (word.count == 1 || (word.count < 4 && word.script == .hiragana))
      mentions[Entry.key(of: word), default: []].append(
        Mention(
          isUnambiguous: isUnambiguous && !isSound, isCapitalised: word.first?.isUppercase == true,
          deck: isEastern ? nil : deck, meaning: meaning))
    }
  }

  /// Returns the words that a piece of a side asks for, without an article, or an ending that word lists add: `食べます`,
  /// `綺麗な`, `levantarse`.
  private func words(askedBy piece: String) throws -> [String] {
    var words = piece.keeping { !Self.punctuation.contains($0) }.withPlainApostrophes.words[...]
    if let (article, noun) = words.first?.cut(at: "'"), article.count == 1 { words[0] = noun }
    while words.count > 1, let first = words.first?.lowercased(),
      Self.leadingWords.contains(first) || lexicon.isParticle(first)
    {
      words.removeFirst()
    }
    // A word in Han characters may be followed on its line by its reading and its meaning.
    if words.first?.has(.han) == true, !words.dropFirst().contains(where: { $0.has(.han) }) { words = words.prefix(1) }
    guard let word = words.joined(separator: " ").nonEmpty else { return [] }
    if word.count < 10, ["ます", "する"].contains(where: word.ends) { return [try lexicon.lemma(of: word).word] }
    if word.ends("な"), word.has(.han) { return [word, String(word.dropLast())] }
    return lexicon.language == "es" && word.ends("rse") ? [word, String(word.dropLast(2))] : [word]
  }

  private static func words(in text: String) -> Set<String> {
    Set(text.prefix(400).lowercased().split { !$0.isLetter }.map(String.init)).subtracting(stopWords)
  }
}
