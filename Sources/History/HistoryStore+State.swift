import SQLite

/// One thing that kuchi has noted for itself, about a deck or about the whole library.
package struct StateRecord: Hashable {
  package var deck: String?
  package var key: String
  package var value: String

  package init(deck: String?, key: String, value: String) { (self.deck, self.key, self.value) = (deck, key, value) }
}

/// The program's state cannot be rebuilt, so it is stored beside the events, and goes into the backups. It is not
/// synced. Its table is created with the first record, and changes nothing that format 1 holds.
extension HistoryStore {
  private static let stateVersion: Value = .integer(1)

  /// Returns the state's records, in the order in which they were stored.
  package func state() throws -> [StateRecord] {
    guard try database.integer("SELECT 1 FROM sqlite_master WHERE name = 'state'") != nil else { return [] }
    return try database.all("SELECT deck, key, value FROM state WHERE version = ? ORDER BY rowid", Self.stateVersion) {
      StateRecord(deck: $0.optionalText(0), key: $0.text(1), value: $0.text(2))
    }
  }

  /// Replaces the whole state. Rows of another version, which a later release wrote, stay.
  package func keep(state: [StateRecord]) throws {
    try transaction {
      try database.execute(
        "CREATE TABLE IF NOT EXISTS state (deck TEXT, key TEXT NOT NULL, value TEXT NOT NULL, version INTEGER NOT NULL)"
      )
      try database.run("DELETE FROM state WHERE version = ?", Self.stateVersion)
      for record in state {
        try database.run(
          "INSERT INTO state VALUES (?, ?, ?, ?)", Value(record.deck), .text(record.key), .text(record.value),
          Self.stateVersion)
      }
    }
  }
}
