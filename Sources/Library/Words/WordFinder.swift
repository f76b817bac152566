import Learning
import Lexicon
import Mining
import Platform
import UnicodeText

/// Looks words up in the dictionaries, and makes cards of their senses. It passes the mining of texts to `WordMiner`.
package final class WordFinder: WordFinding {
  private static let longestWord: Int = 200

  package let dictionaries: Dictionaries
  private let settings: SettingsStore
  private let editor: CardEditor
  private let miner: WordMiner

  init(dictionaries: Dictionaries, settings: SettingsStore, editor: CardEditor, miner: WordMiner) {
    (self.dictionaries, self.settings, self.editor, self.miner) = (dictionaries, settings, editor, miner)
  }

  // MARK: Looking up

  package func languages(ofTyped word: String, in deck: String?) -> [String] {
    guard word.utf8.count <= Self.longestWord, word.words.count <= 4 else { return [] }
    let own = deck.flatMap(settings.language(ofDeck:))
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

  package func add(_ sense: Sense, example: String, to deck: String, at now: Moment) throws -> Step {
    let draft = try editor.draft(for: deck, type: nil)
    let (fields, leftOut) = sense.filling(draft.fields, example: example, isFixed: draft.noteType != nil)
    var step = try editor.add([fields.map(\.literal)], to: deck, type: draft.noteType, at: now)
    if !leftOut.isEmpty { step.report += ", which has no place for its " + leftOut.joined(separator: " or ") }
    return step
  }

  // MARK: Mining

  package var lastText: String? { miner.lastText }

  package func isForMining(_ typed: String, options: ReadingOptions) -> Bool {
    miner.isForMining(typed, options: options)
  }

  package func read(_ typed: String, language: String?, encoding: String?) throws -> SourceText {
    try miner.read(typed, language: language, encoding: encoding)
  }

  package func vocabulary(of text: SourceText, for deck: String?, at now: Moment) throws -> Vocabulary {
    try miner.vocabulary(of: text, for: deck, at: now)
  }

  package func deck(for language: String) -> String { miner.deck(for: language) }

  package func remember(_ text: SourceText, deck: String) throws { try miner.remember(text, deck: deck) }

  package func markKnown(_ word: String, in text: SourceText, at now: Moment) throws -> Step {
    try miner.markKnown(word, in: text, at: now)
  }

  package func skip(_ word: String, in text: SourceText, at now: Moment) throws -> Step {
    try miner.skip(word, in: text, at: now)
  }
}
