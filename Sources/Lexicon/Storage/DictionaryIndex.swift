import Platform
import SQLite
import UnicodeText

/// One dictionary in SQLite, whatever format it came in. It never changes once it is written.
package final class DictionaryIndex {
  static let format: Int = 1

  package let imprint: DictionaryInfo
  /// Identifies the version of the source file and of the reader, so that an outdated index is noticed.
  let stamp: String
  private let database: Database

  package init(path: String) throws {
    database = try Database(path: path, access: .immutable)
    guard try database.integer("PRAGMA user_version") == Self.format,
      let about = try database.first(
        "SELECT name, language, credit, stamp FROM about",
        decode: { (DictionaryInfo(name: $0.text(0), language: $0.text(1), credit: $0.text(2)), $0.text(3)) })
    else { throw Failure("is damaged, or from a newer kuchi; import the dictionary again", file: path) }
    (imprint, stamp) = about
    // Memory mapping reads pages from the system's cache without copying them.
    try database.execute("PRAGMA mmap_size = 1000000000")
  }

  func entries(under key: String) throws -> [Entry] {
    try database.all("SELECT word, reading, weight, meanings FROM entries WHERE key = ? LIMIT 300", .text(key)) { row in
      let meanings = row.text(3).pieces("\n").compactMap { line in
        line.cut(at: " ").map { Entry.Meaning($1, Entry.Traits(rawValue: Int($0) ?? 0)) }
      }
      return Entry(row.text(0), reading: row.optionalText(1), meanings: meanings, weight: row.integer(2))
    }
  }

  /// The keys of the words that have this form.
  func heads(ofForm key: String) throws -> [String] {
    try database.all("SELECT head FROM forms WHERE key = ? LIMIT 100", .text(key)) { $0.text(0) }
  }

  /// Whether any word or form is longer than the key, and starts with it.
  func hasLongerKey(startingWith key: String) throws -> Bool {
    try ["SELECT key FROM entries WHERE key > ? ORDER BY key LIMIT 1", "SELECT key FROM forms WHERE key > ? LIMIT 1"]
      .contains { try database.first($0, .text(key)) { $0.text(0).begins(key) } == true }
  }
}
