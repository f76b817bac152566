import DeckFiles
import Learning
import Platform
import SQLite

/// Everything on disk: the settings, the list of decks, their index and the history.
package final class Library {
  /// A part of the index, and the root that it was read for.
  typealias ListedPart = (part: DeckIndex.Part, root: DeckRoot)

  /// What has been worked out from the list, the settings and the index, and is forgotten when any of them changes.
  struct Derived {
    var parts: [ListedPart]?
    var settings: [String?: Settings] = [:]
    var selection: (deck: FlashDeck, selection: Selection)?
  }

  package let home: Home
  package private(set) var memoryModel: MemoryModel = MemoryModel()
  let history: HistoryStore
  private(set) var index: DeckIndex
  private(set) var config: ConfigFile
  private(set) var roots: [DeckRoot] = []
  /// Paths that this run has been pointed at, and that are not remembered as they are here.
  private(set) var visitors: [DeckRoot] = []
  /// What each root's files gave when they were last looked at, by the root's name.
  private(set) var reports: [String: Indexer.Report] = [:]
  var derived: Derived = Derived()
  /// The cards with events that the index has yet to take in.
  var unsettled: Set<CardID> = []
  private var lostHistory: [Failure] = []
  /// The latest time that a caller has given, for the links that looking at a file may make.
  private var now: Moment

  package init(home: Home, now: Moment, random: SeededRandom) throws {
    self.home = home
    self.now = now
    config = ConfigFile(path: home.config)
    try Files.makeFolder(home.data)
    if !Files.exists(home.history), let backup = Backups(folder: home.backups).newest {
      let message = "was missing, so a new one is started; to go back, copy \(backup) over it"
      lostHistory = [Failure(message, file: home.history)]
    }
    do { history = try HistoryStore(home: home, random: random) } catch { throw Self.explained(error, home: home) }
    do {
      index = try DeckIndex(path: home.index)
    } catch {
      try? Self.rescueTexts(fromIndexAt: home.index, into: history)
      index = try Self.freshIndex(home: home)
    }
    listRoots()
    try catchUp(at: now)
  }

  /// What the user should hear at start-up: bad lines in the settings, and a history that has gone.
  package var warnings: [Failure] { config.problems + lostHistory }

  /// Runs work on the databases. If the index fails, it is made afresh and the work is done again.
  func guarded<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      do {
        return try body()
      } catch let error as SQLiteError where error.path == index.database.path && !error.isBusy {
        try replaceIndex(after: error)
        return try body()
      }
    } catch {
      throw Self.explained(error, home: home)
    }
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

  /// Lets a root stand in for the listed one of that name for this run. Nil gives the listed one its place back.
  func visit(_ root: DeckRoot?, replacing name: String) {
    visitors.removeAll { $0.name == name }
    if let root { visitors.append(root) }
    reports[name] = nil
    listRoots()
  }

  /// Looks at a root's files, and indexes those that have changed.
  func look(at root: DeckRoot) throws {
    let report = try indexer(for: root).run()
    reports[root.name] = report
    derived = Derived()
    if report.readHashIDs { try keepMissingTexts() }
  }

  func indexer(for root: DeckRoot) -> Indexer {
    Indexer(root: root, index: index, history: history, scratch: home.scratch, now: now)
  }

  /// Looks at those of the roots that this run has not looked at yet.
  func lookOnce(at roots: [DeckRoot]) throws {
    for root in roots where reports[root.name] == nil { try look(at: root) }
  }

  /// Words what SQLite reports for the user. Any other error is passed on as it is.
  static func explained(_ error: any Error, home: Home) -> any Error {
    guard let error = error as? SQLiteError else { return error }
    guard error.isDamage else {
      let advice =
        error.isBusy
        ? "try again when the other kuchi has finished" : "check that the disk has space and can be written"
      return Failure("cannot save: \(error.message); \(advice)", file: error.path)
    }
    guard error.path != home.index else {
      return Failure("is damaged (\(error.message)); delete it, and it is made afresh", file: error.path)
    }
    var advice = "there is no backup, so move it away to start again"
    if let backup = Backups(folder: home.backups).newest {
      advice = "move it and its -wal file away, and copy the newest backup, \(backup), into its place"
    }
    return Failure("is damaged (\(error.message)), and is left as it is; \(advice)", file: error.path)
  }

  private func listRoots() {
    let listed = DeckRoot.all(config: config, home: home)
    roots = listed.filter { root in !visitors.contains { $0.name == root.name } } + visitors
    derived = Derived()
  }

  /// On a disk that is full or read-only, the new index is kept in memory.
  private func replaceIndex(after error: SQLiteError) throws {
    index = try error.isStorage ? DeckIndex(path: nil) : Self.freshIndex(home: home)
    reports = [:]
    derived = Derived()
    memoryModel = try index.catchUp(with: history)
  }

  private static func freshIndex(home: Home) throws -> DeckIndex {
    for suffix in ["", "-wal", "-shm"] { Files.remove(home.index + suffix) }
    return try (try? DeckIndex(path: home.index)) ?? DeckIndex(path: nil)
  }
}
