import Anki
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Looks after the note stores on the shelves: their making from text, their conflict copies and their backups.
package struct StoreKeeper {
  private static let keptBackups: Int = 3

  private let catalog: ReadOnlyCatalog
  private let home: Home
  private let history: HistoryStore
  private let journal: Journal

  init(catalog: ReadOnlyCatalog, home: Home, history: HistoryStore, journal: Journal) {
    (self.catalog, self.home, self.history, self.journal) = (catalog, home, history, journal)
  }

  private var snapshot: CatalogSnapshot { catalog.current }
  private var folders: [DeckSource] { snapshot.sources.filter { $0.isFolder && snapshot.shelves.has($0.identity) } }

  /// Moves imports that are still text files into note stores, and returns warnings for the learner. A folder that
  /// cannot be migrated can still be studied.
  func migrate(at now: Moment) -> [Failure] {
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

  /// Merges the copies that a sync program leaves when two machines have changed one store, and moves them to the
  /// backups. Returns a warning for each copy in which edits clashed.
  func mergeConflictCopies() throws -> [Failure] {
    try folders.filter { $0.isShared && $0.kind == .ankiImport }.flatMap { source in
      let copies = Files.names(in: source.identity).sorted().map { "\(source.identity)/\($0)" }
        .filter { DeckFolder.original(ofConflictCopy: $0) == source.storePath }
      return try copies.compactMap { path in
        try Files.locking(folder: home.decks) { try merge(copy: path, into: source) }
      }
    }
  }

  /// Backs up each unlinked store that has edits, once a day, unless it is unchanged since its last backup.
  package func backUp(on day: Day) throws {
    for source in folders where source.kind == .ankiImport && !snapshot.isLinked(source) {
      let (store, prefix) = (try NoteStore(path: source.storePath), "notes of \(Path.name(of: source.identity)) ")
      let own = Files.names(in: home.backups).filter {
        $0.after(prefix).flatMap { Day(date: Path.stem(of: $0)) } != nil
      }.sorted()
      let (name, last) = (
        "\(prefix)\(day).sqlite", own.last.flatMap { try? NoteStore(path: "\(home.backups)/\($0)").revision }
      )
      guard try store.editedCount > 0, !own.contains(name), try last != store.revision else { continue }
      try Files.makeFolder(home.backups)
      try Files.replace("\(home.backups)/\(name)", fill: store.copy)
      Files.makePrivate(home.backups)
      for old in own.dropLast(Self.keptBackups - 1) { Files.remove("\(home.backups)/\(old)") }
    }
  }

  private func merge(copy path: String, into source: DeckSource) throws -> Failure? {
    let copy = try NoteStore(path: path)
    let lost = try StoreMerge(NoteStore(path: source.storePath, random: history.splitRandom()))
      .absorb(copy.notes(), types: Array(copy.types().values))
    try Files.makeFolder(home.backups)
    let kept = "\(home.backups)/\(Path.name(of: source.identity)) \(Path.name(of: path))"
    if !lost.isEmpty { try Files.replace(kept + ".txt", with: Array(lost.map(\.asText).joined().utf8)) }
    try Files.moveToAnyDisk(path, to: kept)
    Files.makePrivate(home.backups)
    let message =
      "\(counted(lost.count, "note")) of \(source.name) changed on two machines; the later text stays, and the other is here"
    return lost.isEmpty ? nil : Failure(message, file: kept + ".txt")
  }
}
