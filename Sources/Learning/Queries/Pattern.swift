import UnicodeText

/// Text with wildcards. It is folded in the same way as the text that it is compared with.
package struct Pattern: Hashable, Sendable {
  package static let everything: Pattern = Pattern("*", fold: \.caseFolded)

  /// The code for `*`. The codes for wildcards are negative, and every other code is a byte of the text.
  private static let anyRun: Int16 = -1
  private static let anyCharacter: Int16 = -2

  private var codes: [Int16] = []
  /// The pattern's longest stretch without a wildcard, which any match must contain.
  package private(set) var literal: [UInt8] = []
  package private(set) var hasWildcards: Bool = false

  /// In `source`, `*` is any text and `_` any one character, unless a backslash comes first.
  init(_ source: String, fold: (String) -> String) {
    var (plain, isEscaped) = ("", false)
    func endRun() {
      let bytes = Array(fold(exchange(&plain, with: "")).utf8)
      codes += bytes.map(Int16.init)
      if bytes.count > literal.count { literal = bytes }
    }
    for scalar in source.unicodeScalars {
      if exchange(&isEscaped, with: false) || !"\\*_".unicodeScalars.contains(scalar) {
        plain.unicodeScalars.append(scalar)
      } else if scalar == "\\" {
        isEscaped = true
      } else {
        endRun()
        codes.append(scalar == "*" ? Self.anyRun : Self.anyCharacter)
        hasWildcards = true
      }
    }
    endRun()
  }

  /// This pattern with a `*` at each end, so that it matches anywhere in a text.
  package var anywhere: Pattern {
    var loose = self
    loose.codes = [Self.anyRun] + codes + [Self.anyRun]
    return loose
  }

  package var matchesEverything: Bool { !codes.isEmpty && codes.allSatisfy { $0 == Self.anyRun } }

  package func matches(_ text: String) -> Bool { text.withBytes { matches(UnsafeRawBufferPointer($0)) } }

  /// Whether the pattern matches the whole of a name such as `a::b`, or the whole of one of its parents.
  package func matchesLineage(of name: UnsafeRawBufferPointer) -> Bool {
    let colon = UInt8(ascii: ":")
    return matches(name)
      || name.indices.dropLast().contains { end in
        name[end] == colon && name[end + 1] == colon && matches(UnsafeRawBufferPointer(rebasing: name[..<end]))
      }
  }

  /// Whether the pattern matches the whole text. After a mismatch, it need only go back to the last `*`.
  package func matches(_ text: UnsafeRawBufferPointer) -> Bool {
    codes.withUnsafeBufferPointer { codes in
      var (code, place) = (0, 0)
      var retry: (code: Int, place: Int)?
      while place < text.count {
        if code < codes.count, codes[code] == Self.anyRun {
          code += 1
          guard code < codes.count else { return true }
          retry = (code, place)
        } else if code < codes.count, codes[code] == Self.anyCharacter {
          code += 1
          place += Self.length(ofCharacterAt: place, in: text)
        } else if code < codes.count, codes[code] == Int16(text[place]) {
          (code, place) = (code + 1, place + 1)
        } else if let last = retry {
          (code, place) = (last.code, last.place + Self.length(ofCharacterAt: last.place, in: text))
          retry = (code, place)
        } else {
          return false
        }
      }
      return codes[code...].allSatisfy { $0 == Self.anyRun }
    }
  }

  private static func length(ofCharacterAt place: Int, in text: UnsafeRawBufferPointer) -> Int {
    max(1, (~text[place]).leadingZeroBitCount)
  }
}
