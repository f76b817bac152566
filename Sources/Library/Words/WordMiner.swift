import Content
import DeckFiles
import History
import JSONCoding
import Learning
import Lexicon
import Mining
import Platform
import UnicodeText

/// Mines texts for the words that the learner has neither a card for nor called known.
struct WordMiner {
  /// About how many words of a text are looked up in each language, to tell which it is in.
  private static let sampleSize: Int = 50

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
  private let dictionaries: Dictionaries

  init(
    catalog: Catalog, home: Home, work: LongWork, history: HistoryStore, settings: SettingsStore, refresher: Refresher,
    deckList: DeckList, resolver: DeckResolver, cards: CardQueries, journal: Journal, dictionaries: Dictionaries
  ) {
    (self.catalog, self.home, self.work, self.history) = (catalog, home, work, history)
    (self.settings, self.refresher, self.deckList, self.resolver) = (settings, refresher, deckList, resolver)
    (self.cards, self.journal, self.dictionaries) = (cards, journal, dictionaries)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  func isForMining(_ typed: String, options: ReadingOptions) -> Bool {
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

  func read(_ typed: String, language: String?, encoding: String?) throws -> SourceText {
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

  func vocabulary(of text: SourceText, for deck: String?, at now: Moment) throws -> Vocabulary {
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
        let own = languages[card.deck] ?? (settings.language(ofDeck: card.deck), cards.languages(of: card).answer)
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

  var lastText: String? { snapshot.config[StateKey.lastText, nil].flatMap { Files.exists($0) ? $0 : nil } }

  func deck(for language: String) -> String {
    minedDecks[language]?.text.flatMap { deckList.has(deck: $0) ? $0 : nil }
      ?? "My \(Languages.name(of: language)) words"
  }

  func remember(_ text: SourceText, deck: String) throws {
    let decks = minedDecks.members.filter { $0.key != text.language } + [(text.language, .text(deck))]
    try catalog.updateConfig {
      $0.set(StateKey.lastText, to: Path.resolved(text.path), in: nil)
      $0.set(StateKey.minedDecks, to: JSON.object(decks).encoded, in: nil)
    }
  }

  func markKnown(_ word: String, in text: SourceText, at now: Moment) throws -> Step {
    try put(word, on: Self.knownList(of: text), report: "called “\(word)” known", at: now)
  }

  func skip(_ word: String, in text: SourceText, at now: Moment) throws -> Step {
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
