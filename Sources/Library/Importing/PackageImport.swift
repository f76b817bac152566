import Anki
import History
import Learning
import Platform
import Synchronization

/// Importing Anki packages. The history and the decks have little to do with each other, so a thread takes each.
struct PackageImport {
  /// What the thread that writes the history and the one that shows progress tell each other.
  private final class MergeState: Sendable {
    let fraction: Atomic<Double> = Atomic(0)
    let isCancelled: Atomic<Bool> = Atomic(false)
  }

  private struct Cancelled: Error {}

  private let home: Home
  private let refresher: Refresher
  private let history: HistoryStore
  private let now: Moment
  private var stager: NoteStager

  init(catalog: ReadOnlyCatalog, home: Home, history: HistoryStore, refresher: Refresher, own: OwnCards, now: Moment) {
    (self.home, self.history, self.refresher, self.now) = (home, history, refresher, now)
    stager = NoteStager(catalog: catalog, history: history, own: own)
  }

  mutating func install(
    _ path: String, options: ReadingOptions, on shelf: inout LibraryShelf, progress: (Double) throws -> Void
  )
    throws -> Importer.Installed
  {
    let package = try AnkiPackage(path: path, unpackingInto: home.staging)
    try progress(0.1)
    let staged = "\(home.staging)/decks"
    let logReading = BackgroundTask { [source = package.logSource, now] in try source.read(utcOffset: now.utcOffset) }
    var summary = try stager.stage(package, in: staged, on: shelf) { try progress(0.15 + 0.15 * $0) }
    let newDeck = Files.exists(summary.path) ? nil : DeckSource(name: summary.name, path: "\(staged)/\(summary.name)")
    // Permissions are set before indexing, since they are part of the signature that the index knows a file by.
    home.makePrivate(deck: staged)

    var log = try logReading.value()
    log.refusedGUIDs = Set(summary.refusedNotes.map(\.guid))
    log.names = summary.cardNames
    if !summary.lostNotes.isEmpty {
      let path = "\(home.backups)/edits to \(summary.name) \(now.milliseconds).txt"
      try Files.makeFolder(home.backups)
      try Files.replace(path, with: Array(summary.lostNotes.map(\.asText).joined().utf8))
      Files.makePrivate(path)
      summary.problems.append(
        Failure("has what you typed into fields that their note types no longer have", file: path))
    }
    let presets = try package.deckOptions().filter { stager.decks.contains($0.deck) }
    summary.reviews = try merge(log, newDeck: newDeck, destination: summary.path) {
      try progress(0.3 + 0.65 * $0)
    } then: {
      for name in Files.names(in: staged).sorted() {
        try shelf.install("\(staged)/\(name)", at: shelf.place(of: name), name: name)
      }
    }
    let name = shelf.name(ofDeckAt: summary.path) ?? summary.name
    return Importer.Installed(summary: summary, presets: presets) {
      $0.set($0.readingOptions(in: name).overridden(by: options), in: name)
    }
  }

  /// Adds the log to the history on a second thread, and calls `install` as soon as that is committed. Returns how many
  /// reviews were new.
  func merge(
    _ log: AnkiLog, newDeck: DeckSource?, destination: String, progress: (Double) throws -> Void,
    then install: () throws -> Void
  ) throws -> Int {
    let state = MergeState()
    let task = BackgroundTask { [file = history.file, random = history.splitRandom()] in
      let own = try HistoryStore(file, random: random)
      return try own.largeTransaction {
        try LogMerge(log, into: own) { fraction in
          state.fraction.store(fraction, ordering: .relaxed)
          if state.isCancelled.load(ordering: .relaxed) { throw Cancelled() }
        }
      }
    }
    var interruption: (any Error)?
    func showProgress() throws {
      do { try progress(state.fraction.load(ordering: .relaxed)) } catch {
        interruption = error
        state.isCancelled.store(true, ordering: .relaxed)
        throw error
      }
    }
    // An interruption that comes too late to stop the commit is passed over, since the decks must then follow.
    var outcome: Result<LogMerge, any Error>?
    func finish() throws -> LogMerge {
      while interruption == nil, !task.isFinished, (try? showProgress()) != nil { SystemClock.pause(milliseconds: 1) }
      let result =
        outcome
        ?? Result {
          let merge = try task.value()
          try install()
          return merge
        }
      outcome = result
      return try result.mapError { $0 is Cancelled ? interruption ?? $0 : $0 }.get()
    }
    try? refresher.importIndexer().run(
      log, staged: newDeck, destination: destination, progress: showProgress, merged: finish)
    return try finish().reviews
  }
}
