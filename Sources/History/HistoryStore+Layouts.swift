import SQLite

/// How a file is read, as the history keeps it.
package struct LayoutRecord: Equatable {
  package var path: String
  package var optionsKey: String
  /// The layout as JSON, which has a version of its own.
  package var layout: String
  /// A summary of the file, by which it can be recognised under another name.
  package var sketch: String

  package init(path: String, optionsKey: String, layout: String, sketch: String) {
    (self.path, self.optionsKey, self.layout, self.sketch) = (path, optionsKey, layout, sketch)
  }
}

/// Layouts cannot be rebuilt, so they are stored beside the events, and go into the backups. They are not synced. Their
/// table is created with the first layout, and changes nothing that format 1 holds.
extension HistoryStore {
  package func layout(of path: String, optionsKey: String) throws -> LayoutRecord? {
    try layouts("WHERE path = ? AND options = ?", [.text(path), .text(optionsKey)]).first
  }

  package func layouts() throws -> [LayoutRecord] { try layouts("", []) }

  package func keep(_ layouts: [LayoutRecord]) throws {
    guard !layouts.isEmpty else { return }
    try transaction {
      try database.execute(
        """
        CREATE TABLE IF NOT EXISTS layouts (
          path TEXT NOT NULL, options TEXT NOT NULL, layout TEXT NOT NULL, sketch TEXT NOT NULL, PRIMARY KEY (path, options))
        """)
      for record in layouts {
        try database.run(
          "INSERT OR REPLACE INTO layouts VALUES (?, ?, ?, ?)", .text(record.path), .text(record.optionsKey),
          .text(record.layout), .text(record.sketch))
      }
    }
  }

  package func forgetLayouts(of paths: [String]) throws {
    guard !paths.isEmpty, try hasLayouts else { return }
    try transaction { for path in paths { try database.run("DELETE FROM layouts WHERE path = ?", .text(path)) } }
  }

  private var hasLayouts: Bool {
    get throws { try database.integer("SELECT 1 FROM sqlite_master WHERE name = 'layouts'") != nil }
  }

  private func layouts(_ condition: StaticString, _ values: [Value]) throws -> [LayoutRecord] {
    guard try hasLayouts else { return [] }
    var records: [LayoutRecord] = []
    try database.scan("SELECT path, options, layout, sketch FROM layouts \(condition)", values) {
      records.append(LayoutRecord(path: $0.text(0), optionsKey: $0.text(1), layout: $0.text(2), sketch: $0.text(3)))
      return true
    }
    return records
  }
}
