import CSQLite

/// A prepared statement.
package final class Statement {
  private let handle: OpaquePointer?
  private let file: DatabaseFile

  init(_ handle: OpaquePointer?, file: DatabaseFile) {
    self.handle = handle
    self.file = file
  }

  deinit { sqlite3_finalize(handle) }

  var isRunning: Bool { sqlite3_stmt_busy(handle) != 0 }

  package func run(_ values: [Value]) throws { try scan(values) { _ in true } }

  func run(binding bind: (inout Binder) -> Void) throws {
    var binder = Binder(handle)
    bind(&binder)
    try step { _ in true }
  }

  func all<Element>(_ values: [Value], decode: (Row) throws -> Element) throws -> [Element] {
    var elements: [Element] = []
    try forEach(values) { elements.append(try decode($0)) }
    return elements
  }

  func forEach(_ values: [Value], body: (Row) throws -> Void) throws {
    try scan(values) { row in
      try body(row)
      return true
    }
  }

  /// Steps through the rows for as long as `body` returns true.
  func scan(_ values: [Value], while body: (Row) throws -> Bool) throws {
    var binder = Binder(handle)
    for value in values { binder.put(value) }
    try step(while: body)
  }

  private func step(while body: (Row) throws -> Bool) throws {
    defer { sqlite3_reset(handle) }
    var code = sqlite3_step(handle)
    while code == SQLITE_ROW {
      guard try body(Row(handle: handle)) else { return }
      code = sqlite3_step(handle)
    }
    guard code == SQLITE_DONE else { throw SQLiteError(code, of: sqlite3_db_handle(handle), file: file) }
  }
}

/// The current row of a statement, valid until the next. Columns count from 0.
package struct Row {
  let handle: OpaquePointer?

  /// Every column, as it is stored.
  package var values: [Value] {
    (0..<sqlite3_column_count(handle)).map { column in
      switch sqlite3_column_type(handle, column) {
      case SQLITE_INTEGER: .integer(integer(column))
      case SQLITE_FLOAT: .real(real(column))
      case SQLITE_TEXT: .text(text(column))
      case SQLITE_BLOB: .bytes(Array(bytes(column)))
      default: .null
      }
    }
  }

  package func isNull(_ column: Int32) -> Bool { sqlite3_column_type(handle, column) == SQLITE_NULL }
  package func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(handle, column)) }
  package func flag(_ column: Int32) -> Bool { integer(column) != 0 }
  package func real(_ column: Int32) -> Double { sqlite3_column_double(handle, column) }
  package func text(_ column: Int32) -> String { String(decoding: bytes(column), as: UTF8.self) }
  package func optionalText(_ column: Int32) -> String? { isNull(column) ? nil : text(column) }

  package func optionalInteger(_ column: Int32) -> Int? {
    // One call for the value is cheaper than one for its type and one for its content.
    let value = sqlite3_column_value(handle, column)
    return sqlite3_value_type(value) == SQLITE_NULL ? nil : Int(sqlite3_value_int64(value))
  }

  package func bytes(_ column: Int32) -> UnsafeRawBufferPointer {
    let start = sqlite3_column_blob(handle, column)
    return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(handle, column)))
  }
}
