import Anki
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Moves the notes of one folder from the text files of an earlier release into a note store. The files go to the
/// backups. Each step can be done twice, and the file of types, by which such a folder is known, goes last.
struct TextMigration {
  let folder: String
  let catalog: CatalogSnapshot
  let home: Home
  let history: HistoryStore
  let journal: Journal
  let now: Moment

  private var isLinked: Bool { catalog.link?.folder(in: home) == folder }
  /// The folder that has a linked profile's notes, as text, as the last exchange left them.
  private var baseFolder: String { "\(home.link)/notes" }

  /// Migrates the folder, and returns a warning if some notes could not be taken in.
  func run() throws -> [Failure] {
    let old = TextImport(folder: folder)
    let hasStore = Files.exists(NoteStore.path(in: folder))
    let (types, files) = (
      try old.noteTypes() + (hasStore ? NoteStore(path: NoteStore.path(in: folder)).types().map(\.value) : []),
      old.noteFiles
    )
    var (rows, decks, faults): ([TextImport.Row], [String: String], Int) = ([], [:], 0)
    for file in files {
      let read = try TextImport.rows(at: file)
      let usable = read.rows.filter { row in !row.note.guid.isEmpty && types.contains { $0.name == row.note.type } }
      (decks[file], faults) = (try TextImport.deck(ofFile: file), faults + read.faults + read.rows.count - usable.count)
      rows += usable
    }
    let store = try NoteStore(path: NoteStore.path(in: folder), isNew: true, random: history.splitRandom())
    home.makePrivate(deck: store.path)
    let converter = try JournalConversion(journal: journal, store: store.path, types: types, decks: decks)
    let notes = try notes(in: rows, marks: old.marks, journal: converter)
    let lost = try StoreMerge(store).absorb(notes, types: types)
    let added =
      isLinked ? try AddedCards(store: store, catalog: catalog, history: history, now: now).copyIntoStore() : []
    try converter.rewrite(guids: Set(store.guids()), addedFiles: added)

    guard old.hasNotes else { return [] }
    let hidden = (TextImport.hiddenFiles + [TextImport.typesFile]).map { "\(folder)/\($0)" }
    let backup = try home.moveToBackups(textFiles: files + added + hidden, of: folder)
    if isLinked { Files.remove(baseFolder) }
    let unread = faults + lost.count
    let message =
      "\(counted(unread, "note")) of \(Path.name(of: folder)) could not be taken in as written, and stay in the files here"
    return unread == 0 ? [] : [Failure(message, file: backup)]
  }

  /// Returns the notes that the rows make, deleted ones included. A note whose cards are in several decks has a row in
  /// the file of each.
  private func notes(
    in rows: [TextImport.Row], marks: (deleted: Set<String>, moved: Set<String>), journal: JournalConversion
  ) throws
    -> [StoredNote]
  {
    let former = isLinked ? FormerLinkState(in: home) : nil
    let (cardIDs, noteIDs) = ((try? former?.cardIDs()) ?? [:], (try? former?.noteIDs()) ?? [:])
    let baseRows =
      isLinked ? try TextImport(folder: baseFolder).noteFiles.flatMap { try TextImport.rows(at: $0).rows } : []
    let bases = Dictionary(baseRows.map { ($0.note.guid, NoteText($0.note)) }) { first, _ in first }
    let present = Set(rows.map(\.note.guid))
    let all = rows + journal.deletedNotes.filter { !present.contains($0.note.guid) }
    let copies = Dictionary(grouping: all, by: \.note.guid)
    let notes = all.map(\.note.guid).uniqued().map { guid in
      let own = copies[guid] ?? []
      let row = own.first { row in bases[guid].map { !NoteText(row.note).reads(as: $0) } ?? row.isEdited } ?? own[0]
      var note = StoredNote(guid: guid, type: row.note.type, text: NoteText(row.note))
      (note.ankiID, note.modified, note.isDeleted) = (noteIDs[guid], row.note.modified, !present.contains(guid))
      if let base = bases[guid] {
        if !note.text.reads(as: base) { note.base = .text(base) }
      } else if row.isEdited || isLinked {
        note.base = isLinked ? .nothing : journal.originals[guid].map { .text($0) } ?? .unknown
      }
      note.edited = note.base == .same ? 0 : now.milliseconds / 1000
      for card in own.flatMap({ $0.note.cards ?? [] }) where !note.cards.contains(where: { $0.ordinal == card.ordinal })
      {
        note.addCard(ordinal: card.ordinal, deck: card.deck, ankiID: cardIDs[CardID(guid: guid, ordinal: card.ordinal)])
        (note.cards[note.cards.count - 1].flag, note.cards[note.cards.count - 1].isMoved) = (
          card.flag, marks.moved.contains(guid)
        )
      }
      return note
    }
    return notes
      + marks.deleted.filter { copies[$0] == nil }.sorted().map { guid in
        var note = StoredNote(guid: guid, type: "", text: NoteText(fields: [], tags: []))
        note.isDeleted = true
        return note
      }
  }
}

extension Home {
  /// Moves whichever of the files exist into a new folder among the backups, and returns that folder.
  @discardableResult
  func moveToBackups(textFiles paths: [String], of folder: String) throws -> String {
    let name = DeckSource.unusedName(like: "\(Path.name(of: folder)) as text") { !Files.exists("\(backups)/\($0)") }
    try Files.makeFolder("\(backups)/\(name)")
    for path in paths where Files.exists(path) {
      try Files.moveToAnyDisk(path, to: "\(backups)/\(name)/\(Path.name(of: path))")
    }
    Files.makePrivate(backups)
    return "\(backups)/\(name)"
  }
}

extension NoteText {
  /// Whether two texts are the same, apart from the order of tags and what saving a text file changes.
  fileprivate func reads(as other: NoteText) -> Bool {
    Set(tags) == Set(other.tags)
      && (0..<max(fields.count, other.fields.count)).allSatisfy {
        NoteMerge.areAlike(fields[safe: $0], other.fields[safe: $0])
      }
  }
}
