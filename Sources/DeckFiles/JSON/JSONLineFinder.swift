/// Finds the lines of strings in a JSON file, in order. The parser does not keep positions.
struct JSONLineFinder {
  /// A search that fails reads the rest of the file, so only this many are made.
  private static let failureLimit: Int = 20

  private let source: [UInt8]
  private var offset: Int = 0
  private var line: Int = 1
  private var failures: Int = 0

  init(_ text: String) { source = Array(text.utf8) }

  /// The line of the last string that was found, if this one is not.
  mutating func line(of text: String?) -> Int {
    guard let text, failures < Self.failureLimit else { return line }
    let spellings = Self.spellings(of: text)
    let found = (offset..<source.count).first { start in
      source[start] == UInt8(ascii: "\"") && spellings.contains { source[start...].starts(with: $0) }
    }
    guard let found else {
      failures += 1
      return line
    }
    line += source[offset..<found].count { $0 == UInt8(ascii: "\n") }
    offset = found + 1
    return line
  }

  /// In UTF-8, and as programs that write only ASCII have it.
  private static func spellings(of text: String) -> [[UInt8]] {
    let encoded = JSON.text(text).encoded
    let escaped = encoded.utf16.map { unit in
      UTF16.isASCII(unit) ? String(Unicode.Scalar(UInt8(unit))) : JSON.escape(unit)
    }
    return [Array(encoded.utf8), Array(escaped.joined().utf8)]
  }
}
