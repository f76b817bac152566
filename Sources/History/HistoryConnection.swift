import Platform
import SQLite

/// An open history, and whether what is written to it would still be found at its path.
final class HistoryConnection {
  let database: Database
  let events: Insertion
  /// A narrower insertion for imported reviews, which are nearly all of an import. With half the values to bind, it
  /// takes a third less time.
  let importedReviews: Insertion
  /// The inodes of the database and its write-ahead log; nil if the history could only be opened for reading.
  private let inodes: [UInt64]?

  init(_ file: HistoryFile, access: Database.Access) throws {
    database = try file.open(access: access)
    // The write-ahead log is made by the first read.
    _ = try database.integer("PRAGMA user_version")
    inodes = access == .readWrite ? Self.inodes(at: file.path) : nil
    events = Insertion(
      "INSERT OR IGNORE INTO events (card, revision, \(EventRecord.columns))",
      leading: ["?1", "?2"], columns: EventRecord.columnCount, in: database)
    importedReviews = Insertion(
      "INSERT OR IGNORE INTO events (card, revision, kind, nonce, \(EventRecord.reviewColumns.joined(separator: ", ")))",
      leading: ["?1", "?2", "'review'", "0"], columns: EventRecord.reviewColumns.count, in: database)
  }

  /// Opens the history, for reading only if the disk is full or read-only, so that cards can still be shown. Each
  /// answer then fails, and says why.
  static func forStudying(_ file: HistoryFile) throws -> HistoryConnection {
    do {
      return try HistoryConnection(file, access: .readWrite)
    } catch let error as SQLiteError {
      let isWhole = Files.status(of: file.path).size > 0 && Files.status(of: file.path + "-wal").size == 0
      guard error.isStorage, isWhole else { throw error }
      return try HistoryConnection(file, access: .immutable)
    }
  }

  var isReadOnly: Bool { inodes == nil }

  /// Whether the file or its log has been deleted or replaced. SQLite would go on writing to the one that has gone.
  var isDetached: Bool { inodes.map { $0 != Self.inodes(at: database.file.path) } ?? false }

  private static func inodes(at path: String) -> [UInt64] { [path, path + "-wal"].map { Files.status(of: $0).inode } }
}
