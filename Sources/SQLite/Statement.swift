import CSQLite

/// A value to bind.
package enum Value {
  case null
  case integer(Int)
  case real(Double)
  case text(String)
  case blob([UInt8])

  package init(_ value: Int?) { self = value.map(Value.integer) ?? .null }
  package init(_ value: Double?) { self = value.map(Value.real) ?? .null }
  package init(_ value: String?) { self = value.map(Value.text) ?? .null }
  package init(_ value: Bool) { self = .integer(value ? 1 : 0) }
}

/// A prepared statement.
package final class Statement {
  private let handle: OpaquePointer?
  private let path: String

  init(_ handle: OpaquePointer?, path: String) { (self.handle, self.path) = (handle, path) }

  deinit { sqlite3_finalize(handle) }

  var isRunning: Bool { sqlite3_stmt_busy(handle) != 0 }

  /// Binds one value, counting from 1. With `run()`, this spares a hot loop from building arrays.
  package func bind(_ value: Value, at position: Int) {
    let index = Int32(position)
    // SQLITE_TRANSIENT, a macro that Swift cannot import: SQLite takes its own copy.
    let copying = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
    switch value {
    case .null: sqlite3_bind_null(handle, index)
    case .integer(let number): sqlite3_bind_int64(handle, index, Int64(number))
    case .real(let number): sqlite3_bind_double(handle, index, number)
    case .text(var text):
      _ = text.withUTF8 { bytes in
        bytes.withMemoryRebound(to: CChar.self) {
          sqlite3_bind_text(handle, index, $0.baseAddress, Int32($0.count), copying)
        }
      }
    case .blob(let bytes): sqlite3_bind_blob(handle, index, bytes, Int32(bytes.count), copying)
    }
  }

  /// Makes every value null.
  package func clear() { sqlite3_clear_bindings(handle) }

  package func run(_ values: [Value] = []) throws { try scan(values) { _ in true } }

  package func all<Element>(_ values: [Value], decode: (Row) throws -> Element) throws -> [Element] {
    var elements: [Element] = []
    try forEach(values) { elements.append(try decode($0)) }
    return elements
  }

  package func forEach(_ values: [Value], body: (Row) throws -> Void) throws {
    try scan(values) { row in
      try body(row)
      return true
    }
  }

  /// Steps through the rows for as long as `body` returns true.
  package func scan(_ values: [Value], while body: (Row) throws -> Bool) throws {
    for (index, value) in values.enumerated() { bind(value, at: index + 1) }
    defer { sqlite3_reset(handle) }
    var code = sqlite3_step(handle)
    while code == SQLITE_ROW {
      guard try body(Row(handle: handle)) else { return }
      code = sqlite3_step(handle)
    }
    guard code != SQLITE_DONE else { return }
    throw SQLiteError(
      code: code & 0xFF, message: String(cString: sqlite3_errmsg(sqlite3_db_handle(handle))), path: path)
  }
}

/// The current row of a statement, valid until the next. Columns count from 0.
package struct Row {
  let handle: OpaquePointer?

  package func isNull(_ column: Int32) -> Bool { sqlite3_column_type(handle, column) == SQLITE_NULL }
  package func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(handle, column)) }
  package func real(_ column: Int32) -> Double { sqlite3_column_double(handle, column) }
  package func text(_ column: Int32) -> String { String(decoding: bytes(column), as: UTF8.self) }
  package func optionalInteger(_ column: Int32) -> Int? {
    // One call for the value is cheaper than one for its type and one for its content.
    let value = sqlite3_column_value(handle, column)
    return sqlite3_value_type(value) == SQLITE_NULL ? nil : Int(sqlite3_value_int64(value))
  }
  package func optionalText(_ column: Int32) -> String? { isNull(column) ? nil : text(column) }

  package func bytes(_ column: Int32) -> UnsafeRawBufferPointer {
    let start = sqlite3_column_blob(handle, column)
    return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(handle, column)))
  }
}
