import Anki
import Content
import DeckFiles
import History
import Learning
import Platform

/// What an import did.
package struct ImportSummary {
  /// The deck's name on the list, and where it is now.
  package var name: String
  package var path: String
  package var cards: Int = 0
  package var newNotes: Int = 0
  package var updatedNotes: Int = 0
  /// How many of the package's notes had been deleted here, and stay deleted.
  package var deletedNotes: Int = 0
  /// The first fields of the notes that changed in Anki, but are kept as they were edited here.
  package var keptNotes: [String] = []
  /// The notes that were left out, since the library has one of another type with their guid.
  package var refusedNotes: [(guid: String, title: String)] = []
  package var poorCards: PoorCards = PoorCards()
  package var reviews: Int = 0
  package var media: Int = 0
  package var isPackage: Bool = false
  package var problems: [Failure] = []
  /// The import's decks that were taken off the list earlier, and stay off.
  package var removedDecks: [String] = []
  /// How many decks have settings from their presets.
  package var presetDecks: Int = 0
  /// The notes that had edits in fields that their types have lost, as they were before the import.
  var lostNotes: [AnkiNote] = []
  /// By Anki's card id, the id in kuchi of each card whose id does not follow from its guid and ordinal, as after its
  /// template has moved.
  var cardNames: [Int: CardID] = [:]
}

/// Copies decks into the library. Many files are installed one by one, and then listed and indexed together.
package struct Importer {
  /// A deck that is in its place, and what the settings must say about it.
  struct Installed {
    var summary: ImportSummary
    var presets: [DeckOptions] = []
    var configure: (inout Configuration) -> Void
  }

  private typealias Attempt = (path: String, outcome: Result<Installed, Failure>)

  private let catalog: Catalog
  private let home: Home
  private let history: HistoryStore
  private let refresher: Refresher
  private let deckList: DeckList
  private let problems: ProblemQueries
  private let own: OwnCards

  init(
    catalog: Catalog, home: Home, history: HistoryStore, refresher: Refresher, deckList: DeckList,
    problems: ProblemQueries, own: OwnCards
  ) {
    (self.catalog, self.home, self.history, self.refresher) = (catalog, home, history, refresher)
    (self.deckList, self.problems, self.own) = (deckList, problems, own)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Imports each path. `progress` is told the fraction done of each, and may throw to cancel the rest. `report` gets
  /// each outcome once the decks are listed.
  package func importDecks(
    at paths: [String], options: ReadingOptions, allMedia: Bool = false, now: Moment, progress: (Double) throws -> Void,
    report: (String, Result<ImportSummary, Failure>) throws -> Void
  ) throws {
    try Files.makeFolder(home.decks)
    try Files.locking(folder: home.decks) {
      defer { Files.remove(home.staging) }
      try refresher.begin(at: now)
      var shelf = LibraryShelf(snapshot, home: home)
      var packages = PackageImport(
        catalog: ReadOnlyCatalog(catalog), home: home, history: history, refresher: refresher, own: own, now: now)
      var attempts: [Attempt] = []
      do {
        for path in paths.map(located) {
          Files.remove(home.staging)
          try Files.makeFolder(home.staging)
          do {
            let installed =
              try share(Path.resolved(path), on: &shelf)
              ?? (DeckFile.isPackage(path)
                ? packages.install(path, options: options, on: &shelf, progress: progress)
                : FileImport(
                  path, options: options, allMedia: allMedia, catalog: snapshot, home: home, reader: refresher.reader()
                )
                .install(on: &shelf, progress: progress))
            attempts.append((path, .success(installed)))
          } catch let failure as Failure {
            attempts.append((path, .failure(failure)))
          }
        }
      } catch {
        try list(attempts, report: report)
        throw error
      }
      try list(attempts, report: report)
    }
  }

  /// Returns the path that an argument means. A deck on the list may be given by its name.
  private func located(_ argument: String) -> String {
    guard !Files.exists(argument) else { return argument }
    let sources = snapshot.sources(of: FlashDeck([argument]))
    return (sources.count == 1 ? sources[0].path : nil) ?? argument
  }

  /// Moves a deck from this machine's own shelf to the shared one. Nil for any other path.
  private func share(_ path: String, on shelf: inout LibraryShelf) throws -> Installed? {
    guard let shared = snapshot.shelves.shared, Path.folder(of: path) == snapshot.shelves.own,
      let source = snapshot.source(at: path), !snapshot.isLinked(source)
    else { return nil }
    let destination = "\(shared)/\(Path.name(of: path))"
    guard !Files.isTaken(destination) else {
      throw Failure("is in the way; rename the deck \(source.name) first", file: destination)
    }
    try shelf.install(path, at: destination, name: source.name)
    return Installed(summary: ImportSummary(name: source.name, path: destination)) { config in
      if config[StateKey.path, source.name] != nil { config.set(StateKey.path, to: destination, in: source.name) }
    }
  }

  /// Puts what has been installed on the list, has it indexed, and completes the summaries.
  private func list(_ attempts: [Attempt], report: (String, Result<ImportSummary, Failure>) throws -> Void) throws {
    let installed = attempts.compactMap { try? $0.outcome.get() }
    // The history is checkpointed in the background, since it and the index would otherwise take turns at the end of
    // the program or at the next answer.
    let checkpoint = BackgroundTask { [file = history.file] in try file.checkpoint() }
    try catalog.updateConfig { config in
      for deck in installed { deck.configure(&config) }
      // Imported cards may be due on days off, so have the due days spread again.
      if !installed.isEmpty, config[Setting.daysOff, nil] != nil {
        config.set(StateKey.plannedDaysOff, to: "", in: nil)
      }
    }
    catalog.reload()
    try refresher.catchUp()
    let sources = installed.compactMap { snapshot.source(at: $0.summary.path) }
    try refresher.scan(sources)
    try ImportedPresets(catalog: catalog).adopt(
      installed.flatMap(\.presets).filter { !snapshot.parts(named: $0.deck).isEmpty })
    // A subdeck that was taken off the list stays off, unless nothing else would show.
    let hidden = sources.map(parts).filter { $0.allSatisfy(snapshot.isRemoved) }.joined()
    try deckList.restore(sources.map(\.name) + hidden.map(\.part.name))
    try? refresher.withIndex { try $0.checkpoint() }
    _ = try? checkpoint.value()
    for (path, outcome) in attempts { try report(path, outcome.map { completed($0.summary) }) }
  }

  private func parts(of source: DeckSource) -> [ListedPart] {
    snapshot.parts(named: source.name).filter { $0.source.name == source.name }
  }

  private func completed(_ installed: ImportSummary) -> ImportSummary {
    guard let source = snapshot.source(at: installed.path) else { return installed }
    var summary = installed
    summary.name = source.name
    summary.cards = parts(of: source).reduce(0) { $0 + $1.part.size }
    summary.removedDecks = parts(of: source).filter(snapshot.isRemoved).map(\.part.name)
    summary.presetDecks = Set(parts(of: source).flatMap { DeckName.lineage(of: $0.part.name) }).count {
      ImportedPresets(catalog: catalog).hasSettings($0)
    }
    summary.poorCards = (try? problems.poorCards(in: source)) ?? PoorCards()
    summary.problems = ((try? problems.all(in: source)) ?? []) + summary.problems
    return summary
  }
}
