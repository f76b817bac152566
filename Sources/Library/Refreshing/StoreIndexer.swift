import Anki
import DeckFiles
import Index
import Learning
import Platform
import SQLite
import UnicodeText

/// Brings the index up to date with a note store. Only the notes that have changed are rendered again.
struct StoreIndexer {
  let index: DeckIndex
  let source: DeckSource

  /// Indexes the store at `path`. For a staged store, `place` is the path and source that it will have once installed.
  func run(on path: String, replacing known: IndexedFile?, as place: (path: String, source: SourceKey)? = nil) throws {
    let signature = FileSignature(of: path, in: source).stored
    let (deck, basis, places) = try read(path, since: known)
    let runs = source.runs(in: deck, of: path)
    try index.transaction {
      if let known, let places {
        try FileWriter(index).update(known, at: places, to: deck, in: runs, signature: signature, basis: basis)
      } else {
        try FileWriter(index).store(
          deck, in: runs, path: place?.path ?? path, of: place?.source ?? source.key, signature: signature, basis: basis
        )
      }
    }
  }

  /// Reads the notes that have changed since `known`, or else all. `places` are those of the changed notes' cards, and
  /// nil if all were read.
  private func read(_ path: String, since known: IndexedFile?) throws -> (ParsedDeck, basis: String, places: [Int]?) {
    do {
      let store = try NoteStore(path: path)
      return try store.snapshot {
        let earlier = known?.basis?.words.first.flatMap { Int($0) }.flatMap {
          source.basis(at: $0) == known?.basis ? $0 : nil
        }
        let changed = try earlier.flatMap(store.notes(changedAfter:))
        let deck = try StoredDeck.read(store, only: changed, mediaFolder: source.mediaFolder)
        return (deck, source.basis(at: try store.revision), changed?.flatMap { $0.cards.compactMap(\.place) })
      }
    } catch let error as SQLiteError {
      throw Failure(error.description.after(path + ": ") ?? error.message, file: path)
    }
  }
}
