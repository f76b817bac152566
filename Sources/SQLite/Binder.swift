import CSQLite

/// A value to bind.
package enum Value {
  case null
  case integer(Int)
  case real(Double)
  case text(String)
  case bytes([UInt8])

  package init(_ value: Int?) { self = value.map(Value.integer) ?? .null }
  package init(_ value: Double?) { self = value.map(Value.real) ?? .null }
  package init(_ value: String?) { self = value.map(Value.text) ?? .null }
  package init(_ value: Bool) { self = .integer(value ? 1 : 0) }
}

/// Gives a statement its values, one after another.
package struct Binder {
  private let handle: OpaquePointer?
  private var position: Int32 = 0

  /// SQLITE_TRANSIENT, a macro that Swift cannot import: SQLite takes its own copy.
  private var copying: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

  /// Starts with every value null, which for a wide and sparse row is quicker than binding each null.
  init(_ handle: OpaquePointer?) {
    self.handle = handle
    sqlite3_clear_bindings(handle)
  }

  package mutating func put(_ number: Int?) {
    guard let number else { return putNull() }
    sqlite3_bind_int64(handle, advance(), Int64(number))
  }

  package mutating func put(_ number: Double?) {
    guard let number else { return putNull() }
    sqlite3_bind_double(handle, advance(), number)
  }

  package mutating func put(_ flag: Bool?) { put(flag.map { $0 ? 1 : 0 }) }

  package mutating func put(_ text: String?) {
    guard var text else { return putNull() }
    let index = advance()
    _ = text.withUTF8 { bytes in
      bytes.withMemoryRebound(to: CChar.self) {
        sqlite3_bind_text(handle, index, $0.baseAddress, Int32($0.count), copying)
      }
    }
  }

  package mutating func put(_ bytes: [UInt8]) {
    sqlite3_bind_blob(handle, advance(), bytes, Int32(bytes.count), copying)
  }

  mutating func put(_ value: Value) {
    switch value {
    case .null: putNull()
    case .integer(let number): put(number)
    case .real(let number): put(number)
    case .text(let text): put(text)
    case .bytes(let bytes) where bytes.isEmpty: sqlite3_bind_zeroblob(handle, advance(), 0)
    case .bytes(let bytes): put(bytes)
    }
  }

  private mutating func putNull() { position += 1 }

  private mutating func advance() -> Int32 {
    position += 1
    return position
  }
}
