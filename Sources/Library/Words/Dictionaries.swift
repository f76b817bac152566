import Learning
import Lexicon
import Platform
import Synchronization
import UnicodeText

/// The dictionaries of each language, which are indexed and opened when they are first needed.
package final class Dictionaries {
  private final class Progress: Sendable {
    let state: Mutex<(fraction: Double, isAbandoned: Bool)> = Mutex((0, false))
  }

  private struct Abandoned: Error {}

  /// Debian's packages that each language needs, where that is not FreeDict's alone.
  private static let packages: [String: String] = [
    "ja": "edict libmecab2 mecab-ipadic-utf8", "de": "trans-de-en", "en": "dict-wn",
    "es": "dict-freedict-spa-eng hunspell-es libhunspell-1.7-0",
    "fr": "dict-freedict-fra-eng hunspell-fr libhunspell-1.7-0",
  ]
  /// The languages that FreeDict translates into English, besides those in `packages`.
  private static let inFreeDict: Set<String> = Set(
    "af ar cs cy da el eo fi ga hr hu is it la lt nl pl pt sk sl sr sv sw tr".words)

  private let dictionaryStore: DictionaryStore
  private var listed: [DictionaryStore.InstalledDictionary]?
  private var lexicons: [String: Lexicon] = [:]
  private var work: (volume: DictionaryStore.InstalledDictionary, progress: Progress, task: BackgroundTask<Void>)?

  init(home: Home) {
    dictionaryStore = DictionaryStore(
      own: home.dictionaries, indexes: home.dictionaryIndexes, dataFolders: home.dataFolders)
  }

  deinit { work?.progress.state.withLock { $0.isAbandoned = true } }

  /// The languages that have a dictionary, in the order of their first. An empty code stands for dictionaries that name
  /// no language.
  package var languages: [String] { volumes.map(\.imprint.language).uniqued() }

  /// Returns advice on what to install, or nil if the language has all that it needs.
  package func lack(for language: String, toMine: Bool = false) -> String? {
    let name = Languages.name(of: language)
    guard volumes(for: language).isEmpty else {
      let lacksMeCab = toMine && language == "ja" && MeCab() == nil
      return lacksMeCab
        ? "Japanese needs MeCab to be cut into words; run: sudo apt install libmecab2 mecab-ipadic-utf8" : nil
    }
    let freeDict =
      Self.inFreeDict.contains(language) ? LanguageGuess.longCode(of: language).map { "dict-freedict-\($0)-eng" } : nil
    guard let packages = Self.packages[language] ?? freeDict else {
      return "there is no \(name) dictionary; download Yomitan's or StarDict's, and run: kuchi import FILE"
    }
    return "there is no \(name) dictionary; run: sudo apt install \(packages)"
  }

  /// Indexes the language's dictionaries that have no index yet, on this thread.
  package func index(_ language: String, progress: @escaping (Indexing) throws -> Void) throws {
    for volume in volumes(for: language) where lexicons[language] == nil && dictionaryStore.open(volume) == nil {
      try dictionaryStore.index(volume) { try progress(Indexing(name: volume.imprint.name, fraction: $0)) }
    }
  }

  /// Indexes the languages' dictionaries on another thread, one at a time. Call it repeatedly: it returns the progress,
  /// or nil once all are done.
  func prepare(_ languages: [String]) throws -> Indexing? {
    if let work, !work.task.isFinished {
      return Indexing(name: work.volume.imprint.name, fraction: work.progress.state.withLock { $0.fraction })
    }
    try work.take()?.task.value()
    let waiting = languages.filter { lexicons[$0] == nil }.flatMap(volumes(for:))
    guard let volume = waiting.first(where: { dictionaryStore.open($0) == nil }) else { return nil }
    let progress = Progress()
    let task = BackgroundTask { [dictionaryStore] in
      try dictionaryStore.index(volume) { fraction in
        try progress.state.withLock {
          $0.fraction = fraction
          if $0.isAbandoned { throw Abandoned() }
        }
      }
    }
    work = (volume, progress, task)
    return Indexing(name: volume.imprint.name, fraction: 0)
  }

  /// Returns a language's lexicon. Nil if it has no dictionary, or until all of its dictionaries are indexed.
  package func lexicon(for language: String) -> Lexicon? {
    if let known = lexicons[language] { return known }
    let own = volumes(for: language)
    guard !own.isEmpty, case let open = own.compactMap(dictionaryStore.open), open.count == own.count else {
      return nil
    }
    lexicons[language] = Lexicon(language: language, dictionaries: open, dataFolders: dictionaryStore.dataFolders)
    return lexicons[language]
  }

  func credit(for name: String) -> String {
    lexicons.values.flatMap(\.imprints).first { $0.name == name }?.credit ?? ""
  }

  /// Imports a dictionary. Returns what to tell the learner, or nil if the file is no dictionary.
  package func add(_ path: String, language: String?, progress: @escaping (Double) throws -> Void) throws -> String? {
    guard let file = try DictionaryFile(path) else { return nil }
    let (imprint, count) = try dictionaryStore.add(file, from: path, language: language, progress: progress)
    (listed, lexicons) = (nil, [:])
    let use =
      imprint.language.isEmpty
      ? ". Its language is not known, so it is asked for any; --language names it"
      : " in \(Languages.name(of: imprint.language))"
    return "Imported the dictionary \(imprint.name): \(counted(count, "word"))\(use)."
      + (imprint.credit.isEmpty ? "" : " By \(imprint.credit)")
  }

  /// Removes an imported dictionary, and returns whether there was one of this name.
  package func remove(_ name: String) -> Bool {
    (listed, lexicons) = (nil, [:])
    return dictionaryStore.remove(name)
  }

  /// Forgets the list of dictionaries, so that any installed meanwhile are found. Does nothing during indexing.
  func forgetCachedList() { if work == nil { (listed, lexicons) = (nil, [:]) } }

  private var volumes: [DictionaryStore.InstalledDictionary] {
    listed = listed ?? dictionaryStore.volumes
    return listed ?? []
  }

  /// Returns a language's dictionaries. An imported one that names no language counts for every language.
  private func volumes(for language: String) -> [DictionaryStore.InstalledDictionary] {
    volumes.filter { $0.imprint.language == language }
      + volumes.filter { $0.imprint.language.isEmpty && $0.isImported && !language.isEmpty }
  }
}
