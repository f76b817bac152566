import JSONCoding
import Learning
import Platform
import SQLite
import UnicodeText

/// A profile's collection for as long as one exchange takes. Even an idle reader would keep Anki from starting, so this
/// takes the lock that Anki takes, and is dropped at once. All its writes are one transaction.
package final class OpenProfile {
  /// Thrown when Anki has the collection open.
  package struct Busy: Error {}

  /// The values that change whenever the collection does.
  package struct Stamp: Equatable, Sendable {
    package var modified: Int
    package var schemaModified: Int
    /// Rows that a later sync brings or sends have at least this `usn`.
    package var syncNumber: Int
    /// The time of the last sync in milliseconds, or 0 if there has been none.
    package var lastSync: Int

    package init(modified: Int, schemaModified: Int, syncNumber: Int, lastSync: Int) {
      (self.modified, self.schemaModified, self.syncNumber, self.lastSync) = (
        modified, schemaModified, syncNumber, lastSync
      )
    }

    /// Whether the collection has gone back in time since `other`, as after a backup has been restored.
    package func isOlder(than other: Stamp) -> Bool {
      modified < other.modified || syncNumber < other.syncNumber || lastSync < other.lastSync
    }
  }

  private static let schema: Int = 18
  /// A profile that has not synced for this many milliseconds is taken to have no phone.
  private static let longestBetweenSyncs: Int = 365 * 86_400_000

  package let collection: OpenCollection
  package private(set) var stamp: Stamp
  /// Called before the first write, while a copy can still be made.
  package var willWrite: (OpenProfile) throws -> Void = { _ in }
  private var isWriting: Bool = false

  package convenience init(_ profile: AnkiProfile, at now: Moment) throws {
    guard Files.exists(profile.collection) else {
      throw Failure("is not there; put it back, or see `kuchi unlink`", file: profile.collection)
    }
    guard Files.locksAreReliable(at: profile.collection) else {
      throw Failure(
        "is on a network or shared drive, whose locks cannot be trusted; import it instead", file: profile.collection)
    }
    try self.init(path: profile.collection, access: .exclusive, named: profile.collection, at: now)
  }

  /// Opens a copy of a profile's collection, for reading only.
  package convenience init(copy: String, of profile: AnkiProfile, at now: Moment) throws {
    try self.init(path: copy, access: .immutable, named: profile.collection, at: now)
  }

  private init(path: String, access: Database.Access, named name: String, at now: Moment) throws {
    do {
      let database = try Database(path: path, access: access)
      database.define(collation: "unicase") { $0.comparedIgnoringCase(with: $1) }
      try database.execute("PRAGMA mmap_size = 0; PRAGMA trusted_schema = OFF; PRAGMA synchronous = FULL")
      // An exchange reads each changed card's log three times, and each row of that is on another page.
      try database.execute("PRAGMA cache_size = -20000")
      if access == .exclusive { try database.execute("BEGIN EXCLUSIVE; COMMIT") }
      let version = try database.integer("SELECT ver FROM col") ?? 0
      guard version == Self.schema else {
        let advice = version < Self.schema ? "open it in Anki once" : "update kuchi"
        throw Failure("has schema \(version), and kuchi knows only \(Self.schema); \(advice)", file: name)
      }
      stamp = try Self.stamp(of: database)
      let tables = AnkiCollection(database, path: name)
      guard try tables.setting("schedVer") == 2 else {
        throw Failure("uses Anki's first scheduler; open it in Anki, and upgrade", file: name)
      }
      collection = try OpenCollection(tables, at: now)
    } catch let error as SQLiteError {
      throw error.isBusy ? Busy() : Self.failure(error.message, in: name)
    }
    collection.hasPhone = stamp.lastSync > now.milliseconds - Self.longestBetweenSyncs
    collection.willWrite = { [unowned self] in try beginWriting() }
  }

  package static func failure(_ message: String, in file: String) -> Failure {
    Failure("is damaged or cannot be used (\(message)), and is left as it is; use Check Database in Anki", file: file)
  }

  /// Refuses a copy of a collection whose structure is damaged.
  package static func check(copy path: String, of name: String) throws {
    let database = try Database(path: path, access: .immutable)
    database.defineStandIn(collation: "unicase")
    let verdict = (try? database.first("PRAGMA quick_check(1)") { $0.text(0) }) ?? "it cannot be read"
    guard verdict == "ok" else { throw failure(String(verdict.collapsed.prefix(80)), in: name) }
  }

  var database: Database { collection.database }

  package func copy(to path: String) throws { try database.copy(to: path) }

  /// Commits all that has been written, and returns whether there was anything.
  package func commit() throws -> Bool {
    guard exchange(&isWriting, with: false) else { return false }
    // `mod` is not set to now: at the next sync, the side with the later one overwrites all of the other's preferences.
    try database.execute("UPDATE col SET mod = max(mod, ls) + 1; COMMIT")
    stamp = try Self.stamp(of: database)
    return true
  }

  private func beginWriting() throws {
    guard !isWriting else { return }
    try willWrite(self)
    try database.execute("BEGIN EXCLUSIVE")
    isWriting = true
  }

  private static func stamp(of database: Database) throws -> Stamp {
    let stamp = try database.first("SELECT mod, scm, usn, ls FROM col") {
      Stamp(modified: $0.integer(0), schemaModified: $0.integer(1), syncNumber: $0.integer(2), lastSync: $0.integer(3))
    }
    guard let stamp else { throw SQLiteError.damage("it has no settings", in: database.file) }
    return stamp
  }
}
