import Content
import DeckFiles
import History
import JSONCoding
import Learning
import Lexicon
import Mining
import Platform
import UnicodeText

/// Looks words up, and mines texts for those that the learner has neither a card for nor called known.
package final class WordFinder: WordFinding {
  private static let longestWord: Int = 200
  /// About how many words of a text are looked up in each language, to tell which it is in.
  private static let sampleSize: Int = 50

  package let dictionaries: Dictionaries
  private let catalog: Catalog
  private let home: Home
  private let work: LongWork
  private let history: HistoryStore
  private let settings: SettingsStore
  private let refresher: Refresher
  private let deckList: DeckList
  private let resolver: DeckResolver
  private let cards: CardQueries
  private let journal: Journal
  private let editor: CardEditor

  init(
    catalog: Catalog, home: Home, work: LongWork, history: HistoryStore, settings: SettingsStore, refresher: Refresher,
    deckList: DeckList, resolver: DeckResolver, cards: CardQueries, journal: Journal, editor: CardEditor
  ) {
    (self.catalog, self.home, self.work, self.history) = (catalog, home, work, history)
    (self.settings, self.refresher, self.deckList, self.resolver) = (settings, refresher, deckList, resolver)
    (self.cards, self.journal, self.editor) = (cards, journal, editor)
    dictionaries = Dictionaries(home: home)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  // MARK: Looking up

  package func languages(ofTyped word: String, in deck: String?) -> [String] {
    guard word.utf8.count <= Self.longestWord, word.words.count <= 4 else { return [] }
    let own = deck.flatMap(language(ofDeck:))
    let byScript = LanguageGuess.language(byScriptOf: [word])
    if byScript == "zh" {
      return own == "zh" || own == "ja"
        ? [own ?? ""] : ["ja", "zh"].filter { $0 == "ja" || dictionaries.languages.contains($0) }
    }
    if let byScript { return ([own, byScript].compactMap { $0 }).uniqued().filter { $0 == byScript || $0 != "ja" } }
    if let own { return [own] }
    // Romaji comes last, since a short word of any language may spell something.
    let spaced = dictionaries.languages.filter { !["ja", "zh", "ko"].contains($0) }
    return spaced + (dictionaries.languages.contains("ja") && !Kana.spellings(ofRomaji: word).isEmpty ? ["ja"] : [])
  }

  package func prepare(_ languages: [String]) throws -> Indexing? { try dictionaries.prepare(languages) }

  package func offers(for word: String, in languages: [String]) throws -> [Sense] {
    let found = try ranked(word, in: languages) { try $0.lemma(of: word).senses }
    // The best sense of each other language comes near the top, so that it is in sight too.
    let first = found.first ?? []
    return Array(first.prefix(2)) + found.dropFirst().flatMap { $0.prefix(1) } + first.dropFirst(2)
  }

  /// Returns all the senses of a word, entry by entry.
  package func senses(of word: String, in languages: [String]) throws -> [Sense] {
    try ranked(word, in: languages) { try $0.senses(of: word) }.flatMap { $0 }
  }

  /// Returns a word's senses, grouped by language: first those that have the word as it stands, then Japanese, then
  /// those that have a form of it. Senses from a dictionary that names no language come once, last, and have no
  /// language if several were asked.
  private func ranked(_ word: String, in languages: [String], senses: (Lexicon) throws -> [Sense]) throws -> [[Sense]] {
    let lexicons = languages.compactMap(dictionaries.lexicon)
    let unnamed = Set(lexicons.flatMap(\.imprints).filter(\.language.isEmpty).map(\.name))
    var (found, seen) = (try lexicons.map(senses), Set<[String]>())
    var last = found.joined().filter { unnamed.contains($0.dictionary) && seen.insert([$0.word, $0.text]).inserted }
    if lexicons.count > 1 { for place in last.indices { last[place].language = "" } }
    found = found.map { $0.filter { !unnamed.contains($0.dictionary) } }
    func rank(_ senses: [Sense]) -> Int {
      let first = senses[0].word
      return first == word ? 0 : first.script?.isJapanese == true ? 1 : first.caseFolded == word.caseFolded ? 2 : 3
    }
    return found.filter { !$0.isEmpty }.sorted { rank($0) < rank($1) } + (last.isEmpty ? [] : [last])
  }

  package func lack(ofDictionaryFor languages: [String]) -> String? {
    guard let first = languages.first else {
      return dictionaries.languages.isEmpty
        ? "there is no dictionary; for Japanese and German, run: sudo apt install edict libmecab2 mecab-ipadic-utf8 trans-de-en"
        : nil
    }
    return languages.allSatisfy { dictionaries.lack(for: $0) != nil } ? dictionaries.lack(for: first) : nil
  }

  package func credit(for dictionary: String) -> String { dictionaries.credit(for: dictionary) }

  // MARK: Mining

  package func isForMining(_ typed: String, options: ReadingOptions) -> Bool {
    guard options[.format] == nil, options[.separator] == nil else { return false }
    let path = home.path(typed: typed)
    if MinedFile.isOnlyForMining(path) { return true }
    guard ["txt", "text", ""].contains(Path.suffix(of: path)), Files.status(of: path).isRegular,
      snapshot.source(at: Path.resolved(path)) == nil,
      (try? DeckFile.read(path, Reading(options)).cards.isEmpty) != false,
      let source = try? MinedFile.read(path, language: nil, encoding: options[.encoding])
    else { return false }
    return !source.picks.isEmpty || !source.language.isEmpty
  }

  package func read(_ typed: String, language: String?, encoding: String?) throws -> SourceText {
    dictionaries.forgetCachedList()
    let path = home.path(typed: typed)
    var source = try MinedFile.read(path, language: language, encoding: encoding)
    if source.language == "zh", language == nil, !source.picks.isEmpty, !dictionaries.languages.contains("zh") {
      source.language = "ja"
    }
    if source.language.isEmpty { source.language = try languageKnowingMost(of: source) }
    if let lack = dictionaries.lack(for: source.language, toMine: true) { throw Failure(lack, file: path) }
    return source
  }

  package func vocabulary(of text: SourceText, for deck: String?, at now: Moment) throws -> Vocabulary {
    try work.cancellable("Finding the words") { try findVocabulary(of: text, for: deck, at: now) }
  }

  private func findVocabulary(of text: SourceText, for deck: String?, at now: Moment) throws -> Vocabulary {
    guard let lexicon = dictionaries.lexicon(for: text.language) else {
      throw Failure("its dictionary has changed meanwhile; try again", file: text.path)
    }
    var carded = CardWords(for: text, in: lexicon)
    var languages: [String: (String?, String?)] = [:]
    try refresher.refresh(FlashDeck(), at: now)
    var decks = snapshot.parts.filter(\.source.isInUse).map { DeckName.lineage(of: $0.part.name)[0] }
    if let deck, let name = try? resolver.find(deck) { decks.append(name) }
    if !decks.isEmpty {
      try cards.forEachCard(in: FlashDeck(decks.uniqued())) { card in
        let own = languages[card.deck] ?? (language(ofDeck: card.deck), cards.languages(of: card).answer)
        languages[card.deck] = own
        try carded.add(card, languages: own)
        try work.checkpoint()
      }
    }
    let (known, skipped) = (try words(on: Self.knownList(of: text)), try words(on: Self.skippedList(of: text)))
    return try Concordance(of: text, in: lexicon).vocabulary { lemmas, sentences in
      try work.checkpoint()
      let spellings = try carded.isEmpty && known.isEmpty ? lemmas.map(\.spellings) : lemmas.map(lexicon.spellings)
      if zip(lemmas, spellings).contains(where: carded.has) || carded.hasCard(madeFrom: sentences, of: lemmas[0]) {
        return .hasCard
      }
      if spellings.joined().contains(where: known.contains) { return .calledKnown }
      return spellings.joined().contains(where: skipped.contains) ? .skipped : .unknown
    }
  }

  package var lastText: String? { snapshot.config[StateKey.lastText, nil].flatMap { Files.exists($0) ? $0 : nil } }

  package func deck(for language: String) -> String {
    minedDecks[language]?.text.flatMap { deckList.has(deck: $0) ? $0 : nil }
      ?? "My \(Languages.name(of: language)) words"
  }

  package func remember(_ text: SourceText, deck: String) throws {
    let decks = minedDecks.members.filter { $0.key != text.language } + [(text.language, .text(deck))]
    try catalog.updateConfig {
      $0.set(StateKey.lastText, to: Path.resolved(text.path), in: nil)
      $0.set(StateKey.minedDecks, to: JSON.object(decks).encoded, in: nil)
    }
  }

  package func add(_ sense: Sense, example: String, to deck: String, at now: Moment) throws -> Step {
    let draft = try editor.draft(for: deck, type: nil)
    let (fields, leftOut) = sense.filling(draft.fields, example: example, isFixed: draft.noteType != nil)
    var step = try editor.add([fields.map(\.literal)], to: deck, type: draft.noteType, at: now)
    if !leftOut.isEmpty { step.report += ", which has no place for its " + leftOut.joined(separator: " or ") }
    return step
  }

  package func markKnown(_ word: String, in text: SourceText, at now: Moment) throws -> Step {
    try put(word, on: Self.knownList(of: text), report: "called “\(word)” known", at: now)
  }

  package func skip(_ word: String, in text: SourceText, at now: Moment) throws -> Step {
    try put(word, on: Self.skippedList(of: text), report: "skipped “\(word)”", at: now)
  }

  private var minedDecks: JSON { snapshot.config[StateKey.minedDecks, nil].flatMap { try? JSON(parsing: $0) } ?? .null }

  private static func knownList(of text: SourceText) -> CardID { CardID("known:\(text.language)") }

  /// Returns the id under which the history keeps a text's skipped words. It comes from the file's name, which stays
  /// the same on another machine, and when the text grows.
  private static func skippedList(of text: SourceText) -> CardID {
    CardID("skipped:\(Digest.hex(Path.name(of: text.path)))")
  }

  private func put(_ word: String, on list: CardID, report: String, at now: Moment) throws -> Step {
    try journal.perform(at: now) { (JournalStep(report, changes: Changes()), [(.word(word), list, nil)]) }
  }

  private func words(on list: CardID) throws -> Set<String> {
    Set(
      CardHistory(try history.events(of: list)).events.compactMap {
        if case .word(let word) = $0.kind { word } else { nil }
      })
  }

  /// Returns the language of a deck's questions, going by its setting, its columns, its name, or its kana.
  private func language(ofDeck deck: String) -> String? {
    let own = snapshot.parts(named: deck).first?.part.languages
    return Languages.code(given: settings.inForce(for: deck).language) ?? own?.question
      ?? Languages.code(namedIn: deck) ?? (own?.isJapanese == true ? "ja" : nil)
  }

  /// Returns the language whose dictionaries know most of a sample of the words. For lists, and texts too short to
  /// guess from.
  private func languageKnowingMost(of source: SourceText) throws -> String {
    let words =
      source.picks.map(\.word)
      + source.sentences.prefix(Self.sampleSize).flatMap { $0.split { !$0.isLetter }.map(String.init) }
    let sample = stride(from: 0, to: words.count, by: max(1, words.count / Self.sampleSize)).map { words[$0] }
    let scores = try dictionaries.languages.filter { !["ja", "zh", ""].contains($0) }.map { language in
      try dictionaries.index(language) { _ in }
      let found = try sample.map { try (word: $0, senses: dictionaries.lexicon(for: language)?.senses(of: $0) ?? []) }
      return (language, found.count { !$0.senses.isEmpty } + found.count { $0.senses.first?.word == $0.word })
    }
    guard let (language, score) = scores.max(by: { $0.1 < $1.1 }), score * 2 > sample.count else {
      throw Failure(
        "its language cannot be told, or has no dictionary here; name it, as in --language de", file: source.path)
    }
    return language
  }
}
