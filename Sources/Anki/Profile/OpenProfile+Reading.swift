import Content
import Learning
import Platform
import SQLite
import UnicodeText

/// Queries for what has changed. They go by `usn` and not by time, since a sync brings rows with old times. Without
/// `INDEXED BY`, the table statistics in a collection can make SQLite choose a full scan.
extension OpenProfile {
  package var cardCount: Int { get throws { try database.integer("SELECT count(*) FROM cards") ?? 0 } }

  package var unsentAnswers: Int {
    get throws {
      try database.integer("SELECT count(*) FROM revlog INDEXED BY ix_revlog_usn WHERE usn = -1 AND ease > 0") ?? 0
    }
  }

  package func logLength(of card: Int) throws -> Int {
    try database.integer("SELECT count(*) FROM revlog WHERE cid = ?", .integer(card)) ?? 0
  }

  /// Visits every card, with the length of its log.
  package func forEachCard(_ visit: (ProfileCard, _ logged: Int) throws -> Void) throws {
    let sql = "SELECT \(ProfileCard.columns), (SELECT count(*) FROM revlog WHERE cid = cards.id) FROM cards ORDER BY id"
    try database.forEach(sql) { try visit(ProfileCard($0), $0.integer(ProfileCard.columnCount)) }
  }

  /// Visits the cards that are unsent, or that a sync has touched since `earlier`.
  package func forEachCard(markedSince earlier: Stamp, _ visit: (ProfileCard) throws -> Void) throws {
    let select = "SELECT \(ProfileCard.columns) FROM cards INDEXED BY ix_cards_usn WHERE "
    try database.forEach(select + "usn = -1") { try visit(ProfileCard($0)) }
    guard hasSynced(since: earlier) else { return }
    try database.forEach(select + "usn >= ?", .integer(earlier.syncNumber)) { try visit(ProfileCard($0)) }
  }

  /// Returns the cards with log rows synced since `earlier`. A sync may bring an answer and leave its card's row as it
  /// was.
  package func cardIDs(withLogSyncedSince earlier: Stamp) throws -> [Int] {
    guard hasSynced(since: earlier) else { return [] }
    let sql = "SELECT DISTINCT cid FROM revlog INDEXED BY ix_revlog_usn WHERE usn >= ?"
    return try database.all(sql, .integer(earlier.syncNumber)) { $0.integer(0) }
  }

  package func noteIDs(syncedSince earlier: Stamp) throws -> [Int] {
    guard hasSynced(since: earlier) else { return [] }
    let sql = "SELECT id FROM notes INDEXED BY ix_notes_usn WHERE usn >= ?"
    return try database.all(sql, .integer(earlier.syncNumber)) { $0.integer(0) }
  }

  /// Returns a digest of each note that the next sync will send, by the note's id.
  package func unsentNotes() throws -> [Int: Int] {
    var digests: [Int: Int] = [:]
    try database.forEach("SELECT id, mod, mid, tags, flds FROM notes INDEXED BY ix_notes_usn WHERE usn = -1") { row in
      digests[row.integer(0)] = [3, 4].reduce(row.integer(1) &+ row.integer(2)) {
        $0 &* 31 &+ Digest.number(row.bytes($1))
      }
    }
    return digests
  }

  /// Returns a digest of the note types and the decks' names.
  package func typesAndDecksDigest() throws -> Int {
    try digest(of: [
      "SELECT id || name FROM decks", "SELECT id || name || config FROM notetypes",
      "SELECT ntid || ord || name || config FROM fields",
      "SELECT ntid || ord || name || config FROM templates",
    ])
  }

  /// Returns a digest of the decks' names, their options and the collection's settings, but not of their counters.
  package func optionsDigest() throws -> Int {
    try digest(of: [
      "SELECT id || name || kind FROM decks", "SELECT id || name || config FROM deck_config",
      "SELECT KEY || val FROM config WHERE KEY NOT IN ('nextPos', 'lastUnburied')",
    ])
  }

  package func hasNote(_ id: Int) throws -> Bool {
    try database.integer("SELECT 1 FROM notes WHERE id = ?", .integer(id)) != nil
  }

  package func isInGrave(note id: Int) throws -> Bool {
    try database.integer("SELECT 1 FROM graves WHERE oid = ? AND type = 1", .integer(id)) != nil
  }

  package func noteTypes() throws -> [Int: NoteType] { try collection.tables.noteTypes() }

  /// Returns the notes with some ids, or all notes if `ids` is nil.
  package func notes(_ ids: Set<Int>?, of types: [Int: NoteType]) throws -> [AnkiNote] {
    try collection.tables.notes(of: types, includesFlags: false, only: ids?.sorted())
  }

  /// Returns the log of some cards. `names` maps their ids in Anki to their ids in kuchi.
  package func log(of names: [Int: CardID]) throws -> AnkiLog {
    var log = try AnkiLog(collection.tables, utcOffset: collection.now.utcOffset, only: Array(names.keys))
    log.names = names
    return log
  }

  private func digest(of queries: [String]) throws -> Int {
    var digest = 0
    for sql in queries { try database.forEach(sql) { digest = digest &* 31 &+ Digest.number($0.bytes(0)) } }
    return digest
  }

  private func hasSynced(since earlier: Stamp) -> Bool { stamp.syncNumber != earlier.syncNumber }
}
