internal import Libc

/// A file's name need not be UTF-8. Each byte that is not is kept as a private-use character, and turned back for the system.
extension String {
  private static let strayBytes: UInt32 = 0xFFE00

  package init(systemName name: UnsafePointer<CChar>) {
    if let text = String(validatingCString: name) {
      self = text
      return
    }
    let bytes = UnsafeRawBufferPointer(start: name, count: strlen(name))
    self.init(
      UnicodeScalarView(bytes.compactMap { Unicode.Scalar($0 < 0x80 ? UInt32($0) : Self.strayBytes + UInt32($0)) }))
  }

  var hasStrayBytes: Bool {
    utf8.contains(0xF3) && unicodeScalars.contains { $0.value & ~0x7F == Self.strayBytes + 0x80 }
  }

  /// The name as the system takes it: its bytes, with a NUL at the end.
  package var systemName: [CChar] {
    guard hasStrayBytes else { return Array(utf8CString) }
    let bytes = unicodeScalars.flatMap {
      $0.value & ~0x7F == Self.strayBytes + 0x80 ? [UInt8($0.value & 0xFF)] : Array($0.utf8)
    }
    return bytes.map { CChar(truncatingIfNeeded: $0) } + [0]
  }
}
