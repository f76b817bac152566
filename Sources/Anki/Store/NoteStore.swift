import Content
import JSONCoding
import Learning
import Platform
import SQLite
import UnicodeText

/// The notes of one import, or of the linked profile, with their types and their cards. The store is one file with no
/// write-ahead log beside it, so that it can stand in a folder that is synced. Nothing keeps it open for long.
package final class NoteStore {
  package static let fileName: String = "anki-notes.sqlite"
  package static let mediaFolder: String = "media"
  private static let version: Int = 1
  /// A note's `state` says which `StoredNote.Base` it has. A card's `name` is null if it follows from its ordinal.
  /// Revisions rise by random steps, so that a reader can tell a store that has grown from one that was replaced.
  private static let schema: String = """
    CREATE TABLE types (name TEXT PRIMARY KEY, json TEXT NOT NULL, revision INTEGER NOT NULL);
    CREATE TABLE notes (key INTEGER PRIMARY KEY, guid TEXT NOT NULL, id INTEGER, type TEXT NOT NULL, state INTEGER NOT NULL,
      deleted INTEGER NOT NULL, modified INTEGER, edited INTEGER, revision INTEGER NOT NULL, tags TEXT, fields TEXT,
      base_tags TEXT, base_fields TEXT, edit_times TEXT);
    CREATE INDEX changed_notes ON notes (revision) WHERE revision > 0;
    CREATE INDEX edited_notes ON notes (state) WHERE state > 0;
    CREATE TABLE cards (note INTEGER, place INTEGER, name TEXT, id INTEGER, ordinal INTEGER, deck TEXT, flag TEXT,
      moved INTEGER, gone INTEGER, PRIMARY KEY (note, place)) WITHOUT ROWID;
    CREATE TABLE revisions (number INTEGER PRIMARY KEY, places INTEGER);
    PRAGMA user_version = \(version);
    """
  /// The index is made after the first notes are in, which is quicker than updating it for each.
  private static let guidIndex: String = "CREATE UNIQUE INDEX IF NOT EXISTS notes_by_guid ON notes (guid)"
  private static let select: String = """
    SELECT key, guid, n.id, type, state, deleted, modified, edited, tags, fields, base_tags, base_fields,
      place, name, c.id, ordinal, deck, flag, moved, gone, edit_times FROM notes n LEFT JOIN cards c ON note = key
    """
  private static let separator: String = "\u{1F}"

  package let path: String
  private let database: Database
  private var random: SeededRandom
  /// The revision that the open transaction will have, the places given out so far, and whether it has written.
  private var open: (revision: Int, places: Int, hasWritten: Bool)?

  /// Opens a store. A missing file is created only if `isNew` is set. `random` numbers the revisions.
  package init(path: String, isNew: Bool = false, random: SeededRandom = SeededRandom(seed: 0)) throws {
    guard isNew || Files.exists(path) else {
      throw Failure("no such file; put it back", file: path)
    }
    (self.path, self.random) = (path, random)
    database = try Database(
      DatabaseFile(path) {
        "copy its newest 'notes of' file from kuchi's backups over it, or else delete its folder, and import or link again"
      })
    try database.execute("PRAGMA trusted_schema = OFF")
    let found = try database.integer("PRAGMA user_version") ?? 0
    guard found <= Self.version else {
      throw Failure("was written by a newer kuchi, and is left untouched; update kuchi", file: path)
    }
    guard found == 0 else { return }
    guard isNew else { throw SQLiteError.damage("it is empty", in: database.file) }
    try database.execute("PRAGMA page_size = 8192")
    try database.transaction { try database.execute(Self.schema) }
  }

  package static func path(in folder: String) -> String { "\(folder)/\(fileName)" }
  package static func isStore(_ path: String) -> Bool { path.ends("/" + fileName) }

  // MARK: Reading

  package func snapshot<Result>(_ body: () throws -> Result) throws -> Result { try database.snapshot(body) }

  package var revision: Int { get throws { try database.integer("SELECT max(number) FROM revisions") ?? 0 } }

  /// Returns the note types by their names.
  package func types() throws -> [String: NoteType] {
    let all = try database.all("SELECT json FROM types") { NoteType(try JSON(parsing: $0.text(0), file: path)) }
    return Dictionary(all.map { ($0.name, $0) }) { first, _ in first }
  }

  /// Returns every note, including deleted ones.
  package func notes() throws -> [StoredNote] { try notes(where: "1", []) }

  package func note(guid: String) throws -> StoredNote? { try notes(where: "guid = ?", [.text(guid)]).first }

  package func note(ofType type: String, withFields fields: [String]) throws -> StoredNote? {
    try notes(
      where: "type = ? AND fields = ? AND NOT deleted", [.text(type), .text(fields.joined(separator: Self.separator))]
    ).first
  }

  /// Returns the notes that were edited or added in kuchi.
  package func editedNotes() throws -> [StoredNote] {
    try notes(where: "key IN (SELECT key FROM notes WHERE state > 0) AND NOT deleted", [])
  }

  package var editedCount: Int {
    get throws { try database.integer("SELECT count(*) FROM notes WHERE state > 0 AND NOT deleted") ?? 0 }
  }

  /// Returns the notes that have changed since a revision, or whose type has. Nil if the store never had that revision.
  package func notes(changedAfter revision: Int) throws -> [StoredNote]? {
    guard try database.integer("SELECT 1 FROM revisions WHERE number = ?", .integer(revision)) != nil else {
      return nil
    }
    let hasNewTypes = try database.integer("SELECT 1 FROM types WHERE revision > ?", .integer(revision)) != nil
    let changed = "key IN (SELECT key FROM notes WHERE revision > 0 AND revision > ?1)"
    return try notes(
      where: changed + (hasNewTypes ? " OR type IN (SELECT name FROM types WHERE revision > ?1)" : ""),
      [.integer(revision)])
  }

  /// Returns the guid of every note, including deleted ones.
  package func guids() throws -> [String] { try database.all("SELECT guid FROM notes") { $0.text(0) } }

  /// Counts the cards of a deck, or of the whole store, by the names of their note types.
  package func uses(inDeck deck: String?) throws -> [String: Int] {
    let sql = """
      SELECT type, count(*) FROM cards JOIN notes ON key = note WHERE deck = coalesce(?, deck) AND NOT gone AND NOT deleted
      GROUP BY 1
      """
    return Dictionary(uniqueKeysWithValues: try database.all(sql, Value(deck)) { ($0.text(0), $0.integer(1)) })
  }

  package func forEachNote(_ visit: (StoredNote) throws -> Void) throws { try forEachNote(where: "1", [], visit) }

  // MARK: Writing

  /// Runs `body` as one revision. It may be nested.
  package func transaction<Result>(_ body: () throws -> Result) throws -> Result {
    guard open == nil else { return try body() }
    defer { open = nil }
    let result = try database.withLargeCache {
      try database.transaction {
        let last = try database.first("SELECT number, places FROM revisions ORDER BY number DESC") {
          ($0.integer(0), $0.integer(1))
        }
        open = ((last?.0 ?? 0) + 1 + Int(random.next() >> 40), last?.1 ?? 0, last == nil)
        let result = try body()
        if let open, open.hasWritten {
          try database.execute(Self.guidIndex)
          try database.run("INSERT INTO revisions VALUES (?, ?)", .integer(open.revision), .integer(open.places))
        }
        return result
      }
    }
    // Readers go by the file's time, which the system keeps too coarsely to tell two quick writes apart.
    if open?.hasWritten == true { Files.touch(path) }
    return result
  }

  package func keep(_ types: [NoteType]) throws {
    try transaction {
      for type in types {
        try database.run(
          "INSERT INTO types VALUES (?, ?2, ?3) ON CONFLICT DO UPDATE SET json = ?2, revision = ?3 WHERE json != ?2",
          .text(type.name), .text(type.json.encoded), Value(open?.revision))
        if database.changes > 0 { open?.hasWritten = true }
      }
    }
  }

  package func forget(types names: [String]) throws {
    try transaction { for name in names { try database.run("DELETE FROM types WHERE name = ?", .text(name)) } }
  }

  /// Saves notes, and returns them with their keys and places. New cards get places deck by deck, in their notes'
  /// order.
  @discardableResult
  package func save(_ given: [StoredNote]) throws -> [StoredNote] {
    guard !given.isEmpty else { return [] }
    return try transaction {
      var notes = given
      var lastKey = try database.integer("SELECT max(key) FROM notes") ?? 0
      // The first notes are not marked as changed, since no reader has an earlier revision.
      let revision = try self.revision == 0 ? 0 : open?.revision
      var unplaced: [String: [(note: Int, card: Int)]] = [:]
      var places = open?.places ?? 0
      for index in notes.indices {
        if notes[index].key == nil { (lastKey, notes[index].key) = (lastKey + 1, lastKey + 1) }
        for card in notes[index].cards.indices {
          if let place = notes[index].cards[card].place {
            places = max(places, place + 1)
          } else {
            unplaced[notes[index].cards[card].deck, default: []].append((index, card))
          }
        }
      }
      for deck in unplaced.keys.sorted() {
        for (note, card) in unplaced[deck] ?? [] { (notes[note].cards[card].place, places) = (places, places + 1) }
      }
      guard places < InputLimits.cardsInStore else {
        throw Failure("has held more than \(counted(InputLimits.cardsInStore, "card")); import it afresh", file: path)
      }
      open?.places = places
      open?.hasWritten = true
      try insert(notes, revision: revision)
      return notes
    }
  }

  /// Deletes notes outright. The revisions are cleared too, so that every reader starts afresh.
  package func remove(_ notes: [StoredNote]) throws {
    try transaction {
      for note in notes {
        try database.run("DELETE FROM notes WHERE key = ?", Value(note.key))
        try database.run("DELETE FROM cards WHERE note = ?", Value(note.key))
      }
      try database.execute("DELETE FROM revisions")
      open?.hasWritten = true
    }
  }

  package func copy(to path: String) throws { try database.copy(to: path) }

  private func insert(_ notes: [StoredNote], revision: Int?) throws {
    try Insertion("INSERT OR REPLACE INTO notes", columns: 14, in: database).run(count: notes.count) { index, row in
      let note = notes[index]
      let (state, base): (Int, NoteText?) =
        switch note.base {
        case .same: (0, nil)
        case .text(let text): (1, text)
        case .unknown: (2, nil)
        case .nothing: (3, nil)
        }
      row.put(note.key)
      row.put(note.guid)
      row.put(note.ankiID)
      row.put(note.type)
      row.put(state)
      row.put(note.isDeleted)
      row.put(note.modified)
      row.put(note.edited)
      row.put(revision)
      row.put(note.text.tags.joined(separator: " "))
      row.put(note.text.fields.joined(separator: Self.separator))
      row.put(base?.tags.joined(separator: " "))
      row.put(base?.fields.joined(separator: Self.separator))
      row.put(note.editTimes.packed)
    }
    let cards = notes.indices.flatMap { note in notes[note].cards.indices.map { (note: note, card: $0) } }
    try Insertion("INSERT OR REPLACE INTO cards", columns: 9, in: database).run(count: cards.count) { index, row in
      let (note, place) = cards[index]
      let card = notes[note].cards[place]
      row.put(notes[note].key)
      row.put(card.place)
      row.put(card.name == CardID(guid: notes[note].guid, ordinal: card.ordinal) ? nil : card.name.description)
      row.put(card.ankiID)
      row.put(card.ordinal)
      row.put(card.deck)
      row.put(card.flag)
      row.put(card.isMoved)
      row.put(card.isGone)
    }
  }

  private func notes(where condition: String, _ values: [Value]) throws -> [StoredNote] {
    var notes: [StoredNote] = []
    try forEachNote(where: condition, values) { notes.append($0) }
    return notes
  }

  private func forEachNote(where condition: String, _ values: [Value], _ visit: (StoredNote) throws -> Void) throws {
    var current: StoredNote?
    try database.scan("\(Self.select) WHERE \(condition) ORDER BY key, place", values) { row in
      if current?.key != row.integer(0), let done = exchange(&current, with: Self.note(row)) { try visit(done) }
      if let guid = current?.guid, !row.isNull(12) { current?.cards.append(Self.card(row, ofNote: guid)) }
      return true
    }
    try current.map(visit)
  }

  private static func note(_ row: Row) -> StoredNote {
    func text(at column: Int32) -> NoteText {
      NoteText(fields: row.text(column + 1).pieces(separator), tags: row.text(column).words)
    }
    var note = StoredNote(guid: row.text(1), type: row.text(3), text: text(at: 8))
    (note.key, note.ankiID, note.isDeleted) = (row.integer(0), row.optionalInteger(2), row.flag(5))
    (note.modified, note.edited) = (row.integer(6), row.integer(7))
    note.editTimes = EditTimes(packed: row.optionalText(20))
    switch row.integer(4) {
    case 0: break
    case 1: note.base = .text(text(at: 10))
    case 2: note.base = .unknown
    default: note.base = .nothing
    }
    return note
  }

  private static func card(_ row: Row, ofNote guid: String) -> StoredCard {
    let ordinal = row.integer(15).clamped(to: 0...65535)
    var card = StoredCard(
      name: row.optionalText(13).map(CardID.init) ?? CardID(guid: guid, ordinal: ordinal), ordinal: ordinal,
      deck: row.text(16))
    (card.place, card.ankiID) = (row.integer(12).clamped(to: 0...InputLimits.cardsInStore), row.optionalInteger(14))
    (card.flag, card.isMoved, card.isGone) = (row.optionalText(17), row.flag(18), row.flag(19))
    return card
  }
}
