import Anki
import Content
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// The plain cards that were added to a folder before it was linked, or by an earlier release. They become notes to
/// send.
struct AddedCards {
  let store: NoteStore
  let catalog: CatalogSnapshot
  let history: HistoryStore
  let now: Moment

  /// Returns the guid of the note made from a card. It must match the one that an earlier release gave, since that
  /// release may have sent the note already.
  static func guid(of card: CardID) -> String { "k" + Digest.hex(card.description).prefix(15) }

  /// Copies the folder's added cards into the store, and returns the files that were copied. A file whose cards cannot
  /// become Anki's notes stays a deck.
  func copyIntoStore() throws -> [String] {
    try DeckFolder.files(in: Path.folder(of: store.path)).filter { try Path.suffix(of: $0) == "tsv" && copy(file: $0) }
  }

  private func copy(file path: String) throws -> Bool {
    let batch = NoteBatch(catalog, random: history.splitRandom(), at: now)
    do {
      let editor = try FileEditor(path: path)
      guard editor.cards.allSatisfy(\.challenge.media.isEmpty) else { return false }
      for card in editor.cards where card.id == (try editor.siblings(of: card))[0].id {
        let guid = Self.guid(of: card.id)
        guard try store.note(guid: guid) == nil else { continue }
        try batch.copy(card, from: editor, to: NoteBatch.Target(store: store.path, deck: card.deck), guid: guid)
      }
    } catch is Failure {
      return false
    }
    var (step, entries) = (JournalStep("", changes: Changes()), [Journal.Entry]())
    batch.finish(into: &step, entries: &entries)
    try history.transaction {
      for entry in entries { try history.append(entry.kind, to: entry.card, text: entry.text, at: now) }
      try store.save(step.savedNotes[store.path] ?? [])
    }
    return true
  }
}
