import CSQLite

/// A failed call, and the database that it was made on.
package struct SQLiteError: Error {
  private let code: Int32
  package let message: String
  package let path: String

  package static func damage(_ message: String, path: String) -> SQLiteError {
    SQLiteError(code: SQLITE_CORRUPT, message: message, path: path)
  }

  package var isDamage: Bool { code == SQLITE_CORRUPT || code == SQLITE_NOTADB }
  package var isBusy: Bool { code == SQLITE_BUSY }
  /// Whether the disk, rather than the database, is at fault.
  package var isStorage: Bool { [SQLITE_FULL, SQLITE_IOERR, SQLITE_READONLY, SQLITE_CANTOPEN].contains(code) }
}

extension SQLiteError {
  /// The low byte of an extended result code is the primary one.
  init(_ result: Int32, of connection: OpaquePointer?, path: String) {
    self.init(code: result & 0xFF, message: String(cString: sqlite3_errmsg(connection)), path: path)
  }
}
