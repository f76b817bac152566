import Platform
import SQLite

/// Where the history and its backups are. Any thread can open a connection of its own from this.
package struct HistoryFile: Sendable {
  package let path: String
  package let backups: Backups

  package init(path: String, backupFolder: String) {
    self.path = path
    backups = Backups(folder: backupFolder)
  }

  /// A warning if the history is missing though it has a backup. Read this before opening, which starts a new history.
  package var lossWarning: Failure? {
    guard !Files.exists(path), let backup = backups.newest else { return nil }
    return Failure("was missing, so a new one is started; to go back, copy \(backup) over it", file: path)
  }

  /// Folds the write-ahead log in, through a connection of its own.
  package func checkpoint() throws { try Database(databaseFile).checkpoint() }

  func open(access: Database.Access) throws -> Database {
    let status = Files.status(of: path)
    // SQLite would take an emptied file for a new one.
    if status.exists, status.size == 0, backups.newest != nil {
      throw SQLiteError.damage("it is empty", in: databaseFile)
    }
    let database = try Database(databaseFile, access: access)
    // SQLite gives its own files the permissions of this one.
    if !status.exists { Files.makePrivate(path) }
    try HistorySchema.current.prepare(database) { format in try backups.make(of: database, named: "format-\(format)") }
    // A backup that has been put back is a single file, in the other journal mode.
    if access == .readWrite { try database.useWriteAheadLog() }
    try database.execute("PRAGMA synchronous = FULL")
    return database
  }

  private var databaseFile: DatabaseFile {
    DatabaseFile(path) { [backups] in
      guard let backup = backups.newest else { return "there is no backup, so move it away to start again" }
      return "move it and its -wal file away, and copy the newest backup, \(backup), into its place"
    }
  }
}
