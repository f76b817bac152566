import Anki
import DeckFiles
import History
import Learning
import Platform

/// Moves notes from text files into note stores: an earlier release's imports, and cards added before a link was made.
struct StoreMigrator {
  private let catalog: ReadOnlyCatalog
  private let home: Home
  private let history: HistoryStore
  private let journal: Journal

  init(catalog: ReadOnlyCatalog, home: Home, history: HistoryStore, journal: Journal) {
    (self.catalog, self.home, self.history, self.journal) = (catalog, home, history, journal)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Moves imports that are still text files into note stores, and returns warnings for the learner. A folder that
  /// cannot be migrated can still be studied.
  func migrate(at now: Moment) -> [Failure] {
    let folders = snapshot.foldersOnShelves
    let hasOldSteps = folders.contains { $0.kind == .ankiImport } && journal.isOfEarlierFormat
    let old = folders.filter { TextImport(folder: $0.identity).hasNotes || (hasOldSteps && $0.kind == .ankiImport) }
    guard !old.isEmpty else { return [] }
    defer {
      try? journal.withLibraryLocked(at: now) {
        for (number, step) in journal.steps.suffix(1) { try journal.replace(step: number, with: step) }
      }
    }
    return old.flatMap { source in
      do {
        return try journal.withLibraryLocked(at: now) {
          try TextMigration(
            folder: source.identity, catalog: snapshot, home: home, history: history, journal: journal, now: now
          )
          .run()
        }
      } catch {
        return [
          Failure(
            "its notes stay as text, and cannot be changed, until this is mended: \(error)", file: source.identity)
        ]
      }
    }
  }

  /// Makes notes to send of the plain cards in a folder that has just been linked.
  func adoptAddedCards(at now: Moment) throws {
    guard let folder = snapshot.link?.folder(in: home) else { return }
    try journal.withLibraryLocked(at: now) {
      let store = try NoteStore(path: NoteStore.path(in: folder), random: history.splitRandom())
      let files = try AddedCards(store: store, catalog: snapshot, history: history, now: now).copyIntoStore()
      guard !files.isEmpty else { return }
      try JournalConversion(journal: journal, store: store.path, types: [], decks: [:])
        .rewrite(guids: Set(store.guids()), addedFiles: files)
      try home.moveToBackups(textFiles: files, of: folder)
    }
  }
}
