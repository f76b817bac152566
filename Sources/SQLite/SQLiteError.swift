import CSQLite

/// Where a database is, and what its owner should do if it is damaged.
package struct DatabaseFile: Sendable {
  package let path: String
  let remedy: @Sendable () -> String

  package init(_ path: String, remedy: @escaping @Sendable () -> String = { "try again" }) {
    self.path = path
    self.remedy = remedy
  }
}

/// A failed call, and the database that it was made on.
package struct SQLiteError: Error, CustomStringConvertible {
  private let code: Int32
  package let message: String
  package let file: DatabaseFile

  package static func damage(_ message: String, in file: DatabaseFile) -> SQLiteError {
    SQLiteError(code: SQLITE_CORRUPT, message: message, file: file)
  }

  package var isDamage: Bool { code == SQLITE_CORRUPT || code == SQLITE_NOTADB }
  package var isBusy: Bool { code == SQLITE_BUSY }
  /// Whether the disk, rather than the database, is at fault.
  package var isStorage: Bool { [SQLITE_FULL, SQLITE_IOERR, SQLITE_READONLY, SQLITE_CANTOPEN].contains(code) }

  package var description: String {
    if isDamage { return "\(file.path): is damaged (\(message)), and is left as it is; \(file.remedy())" }
    let advice =
      isBusy ? "try again when the other kuchi has finished" : "check that the disk has space and can be written"
    return "\(file.path): cannot save: \(message); \(advice)"
  }
}

extension SQLiteError {
  /// Makes the error for a connection's failed call. An extended result code is reduced to its low byte, the primary
  /// code.
  init(_ result: Int32, of connection: OpaquePointer?, file: DatabaseFile) {
    self.init(code: result & 0xFF, message: String(cString: sqlite3_errmsg(connection)), file: file)
  }
}
