import Platform
import SQLite

/// What kuchi has to say about a source's files for the next few days.
extension DeckIndex {
  /// Stores a notice to show whenever the source is opened, until a time in milliseconds.
  package func post(_ notice: Failure, about source: SourceKey, until: Int) throws {
    try database.run(
      "INSERT INTO notices VALUES (?, ?, ?, ?)", .text(source.identity), .text(notice.file ?? ""),
      .text(notice.message), .integer(until))
  }

  package func notices(about source: SourceKey, at now: Int) throws -> [Failure] {
    try database.all(
      "SELECT DISTINCT text, path FROM notices WHERE source = ? AND until > ?", .text(source.identity), .integer(now)
    ) {
      Failure($0.text(0), file: $0.text(1))
    }
  }
}
