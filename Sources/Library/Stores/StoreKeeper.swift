import Anki
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Looks after the note stores on the shelves: their conflict copies and their backups.
package struct StoreKeeper {
  private static let keptBackups: Int = 3

  private let catalog: ReadOnlyCatalog
  private let home: Home
  private let history: HistoryStore

  init(catalog: ReadOnlyCatalog, home: Home, history: HistoryStore) {
    (self.catalog, self.home, self.history) = (catalog, home, history)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Merges the copies that a sync program leaves when two machines have changed one store, and moves them to the
  /// backups. Returns a warning for each copy in which edits clashed.
  func mergeConflictCopies() throws -> [Failure] {
    try snapshot.foldersOnShelves.filter { $0.isShared && $0.kind == .ankiImport }.flatMap { source in
      let copies = Files.names(in: source.identity).sorted().map { "\(source.identity)/\($0)" }
        .filter { DeckFolder.original(ofConflictCopy: $0) == source.storePath }
      return try copies.compactMap { path in
        try Files.locking(folder: home.decks) { try merge(copy: path, into: source) }
      }
    }
  }

  /// Backs up each unlinked store that has edits, once a day, unless it is unchanged since its last backup.
  package func backUp(on day: Day) throws {
    for source in snapshot.foldersOnShelves where source.kind == .ankiImport && !snapshot.isLinked(source) {
      let store = try NoteStore(path: source.storePath)
      let copies = DatedBackups(
        folder: home.backups, name: "notes of \(Path.name(of: source.identity))", suffix: "sqlite")
      let (earlier, path) = (copies.paths, copies.path(on: day))
      let last = earlier.last.flatMap { try? NoteStore(path: $0).revision }
      guard try store.editedCount > 0, !earlier.contains(path), try last != store.revision else { continue }
      try Files.makeFolder(home.backups)
      try Files.replace(path, fill: store.copy)
      Files.makePrivate(home.backups)
      copies.rotate(keeping: Self.keptBackups - 1, besides: path)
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
