import CSQLite
import Platform

/// One connection, with its statements cached by their SQL. It is not `Sendable`, so it stays on the thread that opened
/// it. Values are always bound, never written into SQL.
package final class Database {
  package enum Access {
    case readWrite
    /// For a file that nothing else has open: no locks are taken and no files are made beside it.
    case immutable
    /// For another program's file: it is never created or waited for, and a lock is kept until it is closed.
    case exclusive
  }

  private final class Collation {
    let compare: (String, String) -> Int
    init(_ compare: @escaping (String, String) -> Int) { self.compare = compare }
  }

  private final class Test {
    let holds: (String) -> Bool
    init(_ holds: @escaping (String) -> Bool) { self.holds = holds }
  }

  private static let configuration: Void = kuchi_configure_sqlite()

  package let file: DatabaseFile
  private var handle: OpaquePointer?
  private var statements: [String: Statement] = [:]

  package convenience init(path: String, access: Access = .readWrite) throws {
    try self.init(DatabaseFile(path), access: access)
  }

  package init(_ file: DatabaseFile, access: Access = .readWrite) throws {
    self.file = file
    let path = file.path
    _ = Self.configuration
    switch access {
    case .readWrite:
      try check(sqlite3_open_v2(path, &handle, SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nil))
    case .exclusive:
      try check(sqlite3_open_v2(path, &handle, SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE, nil))
      try execute("PRAGMA locking_mode = EXCLUSIVE")
      return
    case .immutable:
      let escaped = path.utf8.map { ($0 < 16 ? "%0" : "%") + String($0, radix: 16) }.joined()
      let flags = SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READONLY | SQLITE_OPEN_URI
      try check(sqlite3_open_v2("file:\(escaped)?immutable=1", &handle, flags, nil))
    }
    sqlite3_busy_timeout(handle, 20000)
  }

  deinit {
    statements = [:]
    sqlite3_close_v2(handle)
  }

  /// The number of rows that the last statement changed.
  package var changes: Int { Int(sqlite3_changes(handle)) }
  package var lastInsertedKey: Int { Int(sqlite3_last_insert_rowid(handle)) }

  /// Runs any number of statements that take no values.
  package func execute(_ script: String) throws { try check(sqlite3_exec(handle, script, nil, nil, nil)) }

  package func prepare(_ sql: String) throws -> Statement {
    // A statement that is being stepped through cannot serve a query nested inside it.
    if let cached = statements[sql], !cached.isRunning { return cached }
    var prepared: OpaquePointer?
    try check(sqlite3_prepare_v2(handle, sql, -1, &prepared, nil))
    let statement = Statement(prepared, file: file)
    statements[sql] = statement
    return statement
  }

  package func run(_ sql: String, _ values: Value...) throws { try prepare(sql).run(values) }

  package func forEach(_ sql: String, _ values: Value..., body: (Row) throws -> Void) throws {
    try prepare(sql).forEach(values, body: body)
  }

  package func all<Element>(_ sql: String, _ values: Value..., decode: (Row) throws -> Element) throws -> [Element] {
    try prepare(sql).all(values, decode: decode)
  }

  /// Steps through the rows for as long as `body` returns true.
  package func scan(_ sql: String, _ values: [Value], while body: (Row) throws -> Bool) throws {
    try prepare(sql).scan(values, while: body)
  }

  /// What `decode` makes of the first row, if there is one.
  package func first<Element>(_ sql: String, _ values: Value..., decode: (Row) -> Element?) throws -> Element? {
    var element: Element?
    try scan(sql, values) { row in
      element = decode(row)
      return false
    }
    return element
  }

  /// The first column of a statement's only row.
  package func integer(_ sql: String, _ values: Value...) throws -> Int? {
    var number: Int?
    try prepare(sql).forEach(values) { number = number ?? $0.optionalInteger(0) }
    return number
  }

  /// Runs `body` holding the write lock, and keeps its changes only if it returns. It may be nested.
  package func transaction<Result>(_ body: () throws -> Result) throws -> Result {
    try within("BEGIN IMMEDIATE", body)
  }

  /// Runs `body` on one unchanging view of the database.
  package func snapshot<Result>(_ body: () throws -> Result) throws -> Result { try within("BEGIN", body) }

  /// Runs a large change with room to hold its pages, which would otherwise be written out again and again.
  package func withLargeCache<Result>(_ body: () throws -> Result) throws -> Result {
    let usual = try integer("PRAGMA cache_size") ?? -2000
    try execute("PRAGMA cache_size = -40000")
    defer { try? execute("PRAGMA cache_size = \(usual); PRAGMA shrink_memory") }
    return try body()
  }

  /// Switches to write-ahead logging. When two connections do so at once, one is refused whatever its busy timeout
  /// (see "Sometimes Queries Return SQLITE_BUSY In WAL Mode" in SQLite's manual), so it tries again.
  package func useWriteAheadLog() throws {
    for attempt in 1... {
      do {
        return try execute("PRAGMA journal_mode = WAL")
      } catch let error as SQLiteError where error.isBusy && attempt < 2000 {
        SystemClock.pause(milliseconds: 2)
      }
    }
  }

  /// Folds the write-ahead log into the database, as far as no reader is in the way.
  package func checkpoint() throws { try execute("PRAGMA wal_checkpoint(PASSIVE)") }

  /// Stops closing from checkpointing or deleting the write-ahead log. A connection whose files have been replaced must
  /// not touch the new database's log.
  package func keepFilesOnClosing() { kuchi_skip_checkpoint_on_close(handle) }

  /// Defines a collation. `compare` returns a negative number if its first text comes first, and 0 if the two are
  /// equal.
  package func define(collation name: String, compare: @escaping (String, String) -> Int) {
    sqlite3_create_collation_v2(
      handle, name, SQLITE_UTF8, Unmanaged.passRetained(Collation(compare)).toOpaque(),
      { context, leftCount, left, rightCount, right in
        let texts = [(left, leftCount), (right, rightCount)].map {
          String(decoding: UnsafeRawBufferPointer(start: $0, count: Int($1)), as: UTF8.self)
        }
        return Int32(
          context.map { Unmanaged<Collation>.fromOpaque($0) }?.takeUnretainedValue().compare(texts[0], texts[1])
            .signum() ?? 0)
      }, { $0.map { Unmanaged<Collation>.fromOpaque($0) }?.release() })
  }

  /// Defines an SQL function of one text, which returns 1 if `holds` is true of it, and otherwise 0. For NULL it
  /// returns 0.
  package func define(test name: String, holds: @escaping (String) -> Bool) {
    sqlite3_create_function_v2(
      handle, name, 1, SQLITE_UTF8, Unmanaged.passRetained(Test(holds)).toOpaque(),
      { context, _, values in
        let test = Unmanaged<Test>.fromOpaque(sqlite3_user_data(context)).takeUnretainedValue()
        let text = sqlite3_value_text(values?[0]).map { String(cString: $0) }
        sqlite3_result_int(context, text.map(test.holds) == true ? 1 : 0)
      }, nil, nil, { $0.map { Unmanaged<Test>.fromOpaque($0) }?.release() })
  }

  /// Defines a stand-in collation, so that a schema that names it can be read. The stand-in folds the case of ASCII
  /// letters only, and must not be used for writing.
  package func defineStandIn(collation name: String) {
    sqlite3_create_collation(handle, name, SQLITE_UTF8, nil) { _, leftCount, left, rightCount, right in
      let order = sqlite3_strnicmp(
        left?.assumingMemoryBound(to: CChar.self), right?.assumingMemoryBound(to: CChar.self),
        min(leftCount, rightCount))
      return order != 0 ? order : leftCount - rightCount
    }
  }

  /// Copies the whole database to a new file, consistently even while others write.
  package func copy(to path: String) throws {
    let target = try Database(path: path)
    try target.execute("PRAGMA journal_mode = OFF")
    let backup = sqlite3_backup_init(target.handle, "main", handle, "main")
    sqlite3_backup_step(backup, -1)
    try target.check(sqlite3_backup_finish(backup))
    try target.execute("PRAGMA journal_mode = DELETE")
  }

  private func within<Result>(_ begin: String, _ body: () throws -> Result) throws -> Result {
    guard sqlite3_get_autocommit(handle) != 0 else { return try body() }
    try run(begin)
    do {
      let result = try body()
      try run("COMMIT")
      return result
    } catch {
      try? run("ROLLBACK")
      throw error
    }
  }

  private func check(_ code: Int32) throws {
    guard code == SQLITE_OK else { throw SQLiteError(code, of: handle, file: file) }
  }
}
