import Anki
import DeckFiles
import Learning
import Platform
import UnicodeText

/// Turns the journal's changes to an import's text files into changes to its notes, so that they can still be undone.
struct JournalConversion {
  /// The notes that the converted steps deleted, the latest first.
  private(set) var deletedNotes: [TextImport.Row] = []
  /// By guid, the text that a note was imported with, where a step has changed that.
  private(set) var originals: [String: NoteText] = [:]
  private let journal: Journal
  private let store: String
  private let types: [NoteType]
  /// The converted steps, by their numbers.
  private var steps: [Int: JournalStep] = [:]

  /// Converts every step that touched the store's folder. `decks` has the deck of each text file, by its path.
  init(journal: Journal, store: String, types: [NoteType], decks: [String: String]) throws {
    (self.journal, self.store, self.types) = (journal, store, types)
    var decks = decks
    for (number, step) in journal.steps.reversed()
    where step.files.contains(where: { Path.folder(of: $0.path) == Path.folder(of: store) }) {
      steps[number] = try converted(step, decks: &decks)
    }
  }

  /// Writes the converted steps back to the journal. `guids` are those in the store, and `addedFiles` are the files of
  /// added cards that were copied into it.
  func rewrite(guids: Set<String>, addedFiles: [String]) throws {
    for case (let number, var step) in steps {
      let waited = step.files.filter {
        Path.folder(of: $0.path) == Path.folder(of: store) && Path.suffix(of: $0.path) == "tsv"
      }
      let added = step.changes.cards.map(AddedCards.guid).filter(guids.contains)
      if step.report.begins("added"), !added.isEmpty {
        step.files.removeAll { change in
          waited.contains { $0.path == change.path } && (addedFiles.contains(change.path) || !Files.exists(change.path))
        }
        step.notes += added.sorted().map { NoteChange(store: store, guid: $0, kind: .added) }
      }
      try journal.replace(step: number, with: step)
    }
  }

  /// Returns a step with its changes to text files turned into changes to notes, and winds `decks` back to before it.
  private mutating func converted(_ old: JournalStep, decks: inout [String: String]) throws -> JournalStep {
    var step = old
    // Another machine may have moved the files away already.
    for path in old.files.map(\.path) + old.renames.map(\.new)
    where decks[path] == nil && Path.folder(of: path) == Path.folder(of: store) && Path.suffix(of: path) == "txt"
      && !Files.exists(path)
    {
      decks[path] = Path.stem(of: path).substituting(" - ", DeckName.separator)
    }
    for (from, to) in old.renames where decks[to] != nil { decks[from] = decks.removeValue(forKey: to) }
    step.renames.removeAll { decks[$0.old] != nil }
    step.files.removeAll {
      decks[$0.path] != nil || $0.path == "\(Path.folder(of: store))/\(TextImport.hiddenFiles[0])"
    }
    var (before, after): ([TextImport.Row], [TextImport.Row]) = ([], [])
    for change in old.files {
      guard let deck = decks[change.path] else { continue }
      if let former = change.hunks.lazy.compactMap({ TextImport.deck(namedIn: $0.old) }).first, former != deck {
        step.storedDecks.append(JournalStep.DeckChange(store: store, old: former, new: deck))
        decks[change.path] = former
      }
      for hunk in change.hunks {
        before += try TextImport.rows(in: hunk.old, ofDeck: deck)
        after += try TextImport.rows(in: hunk.new, ofDeck: deck)
      }
    }
    for row in before where !row.isEdited { originals[row.note.guid] = NoteText(row.note) }
    let (olds, news) = (Dictionary(grouping: before, by: \.note.guid), Dictionary(grouping: after, by: \.note.guid))
    for guid in (before + after).map(\.note.guid).uniqued() {
      guard let old = olds[guid], let new = news[guid] else {
        let isKnown = deletedNotes.contains { $0.note.guid == guid }
        if !isKnown { deletedNotes += olds[guid] ?? [] }
        step.notes.append(NoteChange(store: store, guid: guid, kind: olds[guid] == nil ? .added : .deleted))
        continue
      }
      guard let type = types.first(where: { $0.name == old[0].note.type }) else { continue }
      step.notes.append(NoteChange(from: Self.note(of: old), to: Self.note(of: new), of: type, in: store))
    }
    return step
  }

  private static func note(of rows: [TextImport.Row]) -> StoredNote {
    var note = StoredNote(guid: rows[0].note.guid, type: rows[0].note.type, text: NoteText(rows[0].note))
    for card in rows.flatMap({ $0.note.cards ?? [] }) { note.addCard(ordinal: card.ordinal, deck: card.deck) }
    return note
  }
}
