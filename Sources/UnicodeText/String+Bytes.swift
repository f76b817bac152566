import Platform

// String operations that work on UTF-8 bytes. The standard library's versions compare grapheme clusters, which is many
// times slower on large decks, and misses a delimiter that a combining mark follows.
extension String {
  package var isASCII: Bool { !containsByte { $0 >= 0x80 } }

  @inlinable @inline(__always)
  package func containsByte(where isWanted: (UInt8) -> Bool) -> Bool { withBytes { $0.contains(where: isWanted) } }

  @inlinable @inline(__always)
  package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows -> Result {
    var copy = self
    return try copy.withUTF8(body)
  }

  /// Whether every scalar passes a test. Several times as fast as going through `unicodeScalars`.
  @inlinable @inline(__always)
  package func allScalars(_ isTrue: (UInt32) -> Bool) -> Bool {
    withBytes { bytes in
      var index = 0
      while index < bytes.count { guard isTrue(bytes.scalar(at: &index)) else { return false } }
      return true
    }
  }

  /// The text without white space at either end.
  package var trimmed: String {
    guard unicodeScalars.first?.isSpace == true || unicodeScalars.last?.isSpace == true else { return self }
    var rest = unicodeScalars[...]
    while rest.first?.isSpace == true { rest.removeFirst() }
    while rest.last?.isSpace == true { rest.removeLast() }
    return String(rest)
  }

  /// The text trimmed, with each run of white space reduced to one space.
  package var collapsed: String {
    var afterSpace = true
    let isCollapsed = allScalars { value in
      let isSpace = Unicode.Scalar(value)?.isSpace == true
      defer { afterSpace = isSpace }
      return !isSpace || (value == 0x20 && !afterSpace)
    }
    if isCollapsed, !afterSpace { return self }
    return withBytes { bytes in
      String(unsafeUninitializedCapacity: bytes.count) { kept in
        var (index, count, owesSpace) = (0, 0, false)
        while index < bytes.count {
          let start = index
          if Unicode.Scalar(bytes.scalar(at: &index))?.isSpace == true {
            owesSpace = count > 0
            continue
          }
          if exchange(&owesSpace, with: false) {
            kept[count] = UInt8(ascii: " ")
            count += 1
          }
          for offset in start..<index { kept[count + offset - start] = bytes[offset] }
          count += index - start
        }
        return count
      }
    }
  }

  package var words: [String] { isEmpty ? [] : unicodeScalars.split(whereSeparator: \.isSpace).map { String($0) } }

  /// The lines, whichever of LF, CRLF and CR ends them.
  package var lines: [String] { withUnixLineEnds.pieces("\n") }

  package var withUnixLineEnds: String {
    includes("\r") ? substituting("\r\n", "\n").substituting("\r", "\n") : self
  }

  package func begins(_ prefix: String) -> Bool { withBytes { text in prefix.withBytes { text.starts(with: $0) } } }

  package func ends(_ suffix: String) -> Bool { utf8.reversed().starts(with: suffix.utf8.reversed()) }

  package func includes(_ needle: String) -> Bool { offset(of: needle) != nil }

  /// The byte offset of the first `needle` at or after `start`.
  package func offset(of needle: String, from start: Int = 0) -> Int? {
    withBytes { text in needle.withBytes { text.offset(of: $0, from: start) } }
  }

  package func slice(_ bytes: Range<Int>) -> String {
    withBytes { String(decoding: UnsafeBufferPointer(rebasing: $0[bytes]), as: UTF8.self) }
  }

  package func slice(from start: Int) -> String { slice(start..<utf8.count) }

  /// What follows `prefix`, if the text starts with it.
  package func after(_ prefix: String) -> String? { begins(prefix) ? slice(from: prefix.utf8.count) : nil }

  /// The two sides of the first `separator`.
  package func cut(at separator: String) -> (before: String, after: String)? {
    offset(of: separator).map { (slice(0..<$0), slice(from: $0 + separator.utf8.count)) }
  }

  /// Splits the text at every `separator`, keeping empty pieces.
  package func pieces(_ separator: String) -> [String] {
    withBytes { text in
      separator.withBytes { separator in
        var pieces: [String] = []
        var start = 0
        pieces.reserveCapacity(4)
        while let end = text.offset(of: separator, from: start) {
          pieces.append(String(decoding: UnsafeBufferPointer(rebasing: text[start..<end]), as: UTF8.self))
          start = end + separator.count
        }
        pieces.append(String(decoding: UnsafeBufferPointer(rebasing: text[start...]), as: UTF8.self))
        return pieces
      }
    }
  }

  package func substituting(_ target: String, _ replacement: String) -> String {
    includes(target) ? pieces(target).joined(separator: replacement) : self
  }

  package func keeping(where isKept: (Unicode.Scalar) -> Bool) -> String {
    unicodeScalars.allSatisfy(isKept) ? self : String(unicodeScalars.filter(isKept))
  }

  /// The text with each percent escape, such as `%20`, decoded.
  package var percentDecoded: String {
    let parts = pieces("%")
    let bytes = parts.dropFirst().flatMap { piece -> [UInt8] in
      guard piece.utf8.count >= 2, !piece.begins("+"), !piece.begins("-"),
        let byte = UInt8(piece.slice(0..<2), radix: 16)
      else {
        return Array("%\(piece)".utf8)
      }
      return [byte] + piece.utf8.dropFirst(2)
    }
    return parts[0] + String(decoding: bytes, as: UTF8.self)
  }

  package var nonEmpty: String? { isEmpty ? nil : self }

  package var withCapital: String { prefix(1).uppercased() + dropFirst() }

  /// The text without `Esc [` control sequences, such as those that colour a terminal's text.
  package var withoutEscapes: String {
    guard includes("\u{1B}["), case let parts = pieces("\u{1B}[") else { return self }
    return parts[0]
      + parts.dropFirst().map { part in
        let count = part.utf8.prefix { (0x20..<0x40).contains($0) }.count
        guard let final = part.utf8.dropFirst(count).first, (0x40...0x7E).contains(final) else { return part }
        return part.slice(from: count + 1)
      }.joined()
  }

  /// The text with its control characters replaced, so that nothing in it can move the cursor or start an escape
  /// sequence.
  package var printable: String {
    if allScalars({ (0x20..<0x7F).contains($0) || Unicode.Scalar($0)?.isControl == false }) { return self }
    return String(String.UnicodeScalarView(unicodeScalars.map { $0.isControl ? ($0.isSpace ? " " : "\u{FFFD}") : $0 }))
  }
}

extension UnsafeBufferPointer<UInt8> {
  /// Decodes the scalar at `index` of a string's bytes, which are valid UTF-8, and moves past it.
  @inlinable @inline(__always)
  func scalar(at index: inout Int) -> UInt32 {
    let first = self[index]
    let length = first < 0x80 ? 1 : (~first).leadingZeroBitCount
    var value = UInt32(first < 0x80 ? first : first & (0x7F >> length))
    for offset in 1..<length { value = value << 6 | UInt32(self[index + offset] & 0x3F) }
    index += length
    return value
  }

  fileprivate func offset(of needle: UnsafeBufferPointer<UInt8>, from start: Int) -> Int? {
    UnsafeRawBufferPointer(self).offset(of: UnsafeRawBufferPointer(needle), from: start)
  }
}
