import DeckFiles
import Learning
import Platform
import SQLite
import UnicodeText

/// Everything on disk: the settings, the list of decks, their index and the history.
package final class Library {
  package let home: Home
  package private(set) var memoryModel: MemoryModel = MemoryModel()
  let history: HistoryStore
  private let lostHistory: [Failure]
  private(set) var index: DeckIndex
  private(set) var config: ConfigFile
  private(set) var roots: [DeckRoot] = []
  /// Paths that this run has been pointed at, and that are not remembered as they are here.
  private var visitors: [DeckRoot] = []
  /// What each root's files gave when they were last looked at, by the root's name.
  private(set) var reports: [String: Indexer.Report] = [:]
  private var knownParts: [(part: DeckIndex.Part, root: DeckRoot)]?
  /// The cards with events that the index has yet to take in.
  var unsettled: Set<CardID> = []
  private var knownSettings: [String?: Settings] = [:]
  private var lastSelection: (deck: FlashDeck, selection: Selection)?
  /// The latest time that a caller has given, for the links that looking at a file may make.
  private var now: Moment

  package init(home: Home, now: Moment, random: SeededRandom) throws {
    (self.home, self.now) = (home, now)
    config = ConfigFile(path: home.config)
    try Files.makeFolder(home.data)
    let backup = Files.exists(home.history) ? nil : Backups(folder: home.backups).newest
    lostHistory =
      backup.map {
        [Failure("was missing, so a new one is started; to go back, copy \($0) over it", file: home.history)]
      } ?? []
    do { history = try HistoryStore(home: home, random: random) } catch { throw Self.explained(error, home: home) }
    index = try (try? DeckIndex(path: home.index)) ?? Self.freshIndex(home: home)
    listRoots()
    try catchUp(at: now)
  }

  /// What the user should hear at start-up: bad lines in the settings, and a history that has gone.
  package var warnings: [Failure] { config.problems + lostHistory }

  package func today(at now: Moment) -> Day { now.day(rolloverHour: settings(for: nil).rolloverHour) }

  /// Runs work on the databases. If the index fails, it is made afresh and the work is done again.
  func guarded<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      do { return try body() } catch let error as SQLiteError where error.path == index.database.path && !error.isBusy {
        index = try error.isStorage ? DeckIndex(path: nil) : Self.freshIndex(home: home)
        reports = [:]
        forgetDecks()
        memoryModel = try index.catchUp(with: history)
        return try body()
      }
    } catch { throw Self.explained(error, home: home) }
  }

  func catchUp(at now: Moment) throws {
    self.now = now
    memoryModel = try guarded { try index.catchUp(with: history) }
    unsettled = []
  }

  package func settle() throws {
    if !unsettled.isEmpty { try catchUp(at: now) }
  }

  func updateConfig(_ change: (inout ConfigFile) -> Void) throws {
    defer { listRoots() }
    try config.update(change)
  }

  /// Reads the settings again, and lists the decks again.
  func reloadConfig() {
    // Settings that could not be saved hold for this run.
    if config.hasChangedOnDisk { config = ConfigFile(path: home.config) }
    listRoots()
  }

  func visit(_ root: DeckRoot?, replacing name: String) {
    visitors = visitors.filter { $0.name != name } + (root.map { [$0] } ?? [])
    reports[name] = nil
    listRoots()
  }

  /// Looks at a root's files, and reads those that have changed.
  func look(at root: DeckRoot) throws {
    reports[root.name] = try Indexer(root: root, index: index, history: history, scratch: home.scratch, now: now).run()
    forgetDecks()
  }

  /// The decks that the index holds for the listed roots, in the order of their files, removed ones included.
  func parts() throws -> [(part: DeckIndex.Part, root: DeckRoot)] {
    if let knownParts { return knownParts }
    let byRoot = Dictionary(grouping: try index.parts()) { [$0.root, $0.reading] }
    let parts = roots.flatMap { root in
      byRoot[[root.identity, root.options.fingerprint], default: []].map {
        (key: DeckFolder.naturalKey("\($0.path)\0\($0.name)"), part: $0)
      }
      .sorted { $0.key < $1.key }.map { (part: $0.part, root: root) }
    }
    knownParts = parts
    return parts
  }

  func isRemoved(_ part: DeckIndex.Part, of root: DeckRoot) -> Bool {
    guard !visitors.contains(where: { $0.name == root.name }) else { return false }
    return root.isRemoved || DeckName.lineage(of: part.name).contains { config[ConfigFile.Note.removed, $0] == "yes" }
  }

  /// The roots that a deck's cards come from. Other roots' files are looked at only if the name is not known.
  func roots(of deck: FlashDeck) throws -> [DeckRoot] {
    guard !deck.names.isEmpty else { return roots.filter { $0.isInUse && !$0.isRemoved } }
    func find(_ name: String) throws -> [String] {
      try roots.filter { DeckName.contains($0.name, name) || DeckName.contains(name, $0.name) }.map(\.name)
        + parts().filter { DeckName.contains(name, $0.part.name) }.map(\.root.name)
    }
    if try deck.names.contains(where: { try find($0).isEmpty }) {
      for root in roots where reports[root.name] == nil && !root.isRemoved { try look(at: root) }
    }
    let names = Set(try deck.names.flatMap(find))
    return roots.filter { names.contains($0.name) }
  }

  func selection(for deck: FlashDeck) throws -> Selection {
    try settle()
    return try unsettledSelection(for: deck)
  }

  func unsettledSelection(for deck: FlashDeck) throws -> Selection {
    if let lastSelection, lastSelection.deck == deck { return lastSelection.selection }
    let roots = try roots(of: deck)
    for root in roots where reports[root.name] == nil { try look(at: root) }
    let names = Set(roots.map(\.name))
    let listed = try parts().filter { names.contains($0.root.name) && !isRemoved($0.part, of: $0.root) }
    var taken: Set<Int> = []
    let wanted = deck.names.flatMap { name in

      listed.filter {
        ($0.root.name == name || DeckName.contains(name, $0.part.name)) && taken.insert($0.part.key).inserted
      }
    }
    let members = (deck.names.isEmpty ? listed : wanted).map {
      Selection.Member($0.part, settings: settings(for: $0.part.name, root: $0.root))
    }
    let selection = Selection(members, tag: deck.tag, search: deck.search, database: index.database)
    lastSelection = (deck, selection)
    return selection
  }

  package func settings(for deck: String?) -> Settings {
    if let known = knownSettings[deck] { return known }
    let root = deck.flatMap { name in
      roots.first { $0.name == name } ?? (try? parts())?.first { $0.part.name == name }?.root
    }
    let settings = settings(for: deck, root: root)
    knownSettings[deck] = settings
    return settings
  }

  /// A deck's own section wins, then its parents', then its file's, then a built-in deck's defaults, then the rest.
  func settings(for deck: String?, root: DeckRoot?) -> Settings {
    let sections = (deck.map(DeckName.lineage) ?? []).reversed() + (root.map { [$0.name] } ?? [])
    var values: [Setting: String] = [:]
    for setting in Setting.allCases {
      let own =
        setting.isPerDeck
        ? sections.lazy.compactMap { self.config[setting, $0] }.first ?? root?.builtIn?.defaults[setting] : nil
      values[setting] = own ?? config[setting, nil]
    }
    return Settings(values)
  }

  package func set(_ setting: Setting, to value: String?, for deck: String?) throws {
    let value = try value.map(setting.validated)
    try updateConfig { $0.set(setting, to: value, in: deck) }
  }

  private func listRoots() {
    roots =
      DeckRoot.all(config: config, home: home).filter { root in !visitors.contains { $0.name == root.name } } + visitors
    forgetDecks()
  }

  private func forgetDecks() { (knownParts, knownSettings, lastSelection) = (nil, [:], nil) }

  private static func freshIndex(home: Home) throws -> DeckIndex {
    for suffix in ["", "-wal", "-shm"] { Files.remove(home.index + suffix) }
    return try (try? DeckIndex(path: home.index)) ?? DeckIndex(path: nil)
  }

  static func explained(_ error: any Error, home: Home) -> any Error {
    guard let error = error as? SQLiteError else { return error }
    guard error.isDamage else {
      let advice =
        error.isBusy
        ? "try again when the other kuchi has finished" : "check that the disk has space and can be written"
      return Failure("cannot save: \(error.message); \(advice)", file: error.path)
    }
    let advice = Backups(folder: home.backups).newest.map {
      "move it and its -wal file away, and copy the newest backup, \($0), into its place"
    }
    return Failure(
      "is damaged (\(error.message)), and is left as it is; \(advice ?? "there is no backup, so move it away to start again")",
      file: error.path)
  }
}
