import History
import Learning
import Platform
import SQLite
import UnicodeText

/// A file's cards as they were read before the index had its present ones.
package struct FormerReading {
  let path: String
  let optionsKey: String
  /// What the file's signature was.
  package let signature: String
  /// The cards' ids, in the file's order.
  package let ids: [CardID]

  package init(path: String, optionsKey: String, signature: String, ids: [CardID]) {
    (self.path, self.optionsKey, self.signature, self.ids) = (path, optionsKey, signature, ids)
  }
}

/// What is worth saving from an index of an earlier version, before it is made afresh.
package enum FormerIndex {
  /// Copies into the history the texts of cards whose answers came by sync or import. Only version 1 of the index has
  /// texts that the history lacks.
  package static func rescueTexts(at path: String, into history: HistoryStore) throws {
    let index = try Database(path: path)
    guard try index.integer("PRAGMA user_version") == 1 else { return }
    let sql =
      "SELECT question, answer, path, reading FROM cards JOIN sources ON sources.key = cards.key >> 24 WHERE hash = ?"
    let texts = try history.idsWithoutText().compactMap { id in
      try index.first(sql, .integer(Keys.hash(of: id))) { row in
        CardText(
          id: id, question: row.text(0).nfc.collapsed, answer: row.text(1).nfc.collapsed, file: row.text(2),
          optionsKey: row.text(3))
      }
    }
    try history.keep(texts)
  }

  /// Returns the readings of the files that have cards known by their text, whose ids a newer parser may change.
  package static func readings(at path: String) throws -> [FormerReading] {
    let index = try Database(path: path)
    let sql: StaticString =
      try index.integer("PRAGMA user_version") ?? 0 < 3
      ? "SELECT key, path, reading, signature FROM sources" : "SELECT key, path, options, signature FROM files"
    let readings = try index.all("\(sql)") { row in
      var ids: [CardID] = []
      try index.scan(
        "SELECT id FROM cards WHERE key >= ? AND key < ? ORDER BY key", Keys.cards(ofFile: row.integer(0)).bounds
      ) {
        ids.append(CardID($0.text(0)))
        return true
      }
      return FormerReading(path: row.text(1), optionsKey: row.text(2), signature: row.text(3), ids: ids)
    }
    return readings.filter { $0.ids.contains(where: \.isHash) }
  }
}

extension DeckIndex {
  /// Stores former readings until their files are next read, which may be many runs later.
  package func keep(_ readings: [FormerReading]) throws {
    try database.transaction {
      for reading in readings {
        try database.run(
          "INSERT OR REPLACE INTO former VALUES (?, ?, ?, ?)", .text(reading.path), .text(reading.optionsKey),
          .text(reading.signature), .text(reading.ids.map(\.description).joined(separator: "\n")))
      }
    }
  }

  package func takeFormerReading(of path: String, optionsKey: String) throws -> FormerReading? {
    let sql = "DELETE FROM former WHERE path = ? AND options = ? RETURNING signature, ids"
    return try database.all(sql, .text(path), .text(optionsKey)) { row in
      FormerReading(
        path: path, optionsKey: optionsKey, signature: row.text(0),
        ids: row.text(1).pieces("\n").filter { !$0.isEmpty }.map(CardID.init))
    }.first
  }
}
