import UnicodeText

/// Text with wildcards, folded as what it is compared with is.
package struct Pattern: Hashable, Sendable {
  package static let everything: Pattern = Pattern("*", fold: \.caseFolded)

  /// Beside the bytes of the text itself.
  private static let anyRun: Int16 = -1
  private static let anyCharacter: Int16 = -2

  private var codes: [Int16] = []
  /// Its longest stretch without a wildcard, which any match must hold.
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

  /// The same, with anything before it and after it.
  package var anywhere: Pattern {
    var loose = self
    loose.codes = [Self.anyRun] + codes + [Self.anyRun]
    return loose
  }

  package var matchesEverything: Bool { !codes.isEmpty && codes.allSatisfy { $0 == Self.anyRun } }

  package func matches(_ text: String) -> Bool { text.withBytes { matches(UnsafeRawBufferPointer($0)) } }

  /// Whether it is the whole of a name, or of one of the name's parents.
  package func matchesLineage(of name: UnsafeRawBufferPointer) -> Bool {
    let colon = UInt8(ascii: ":")
    return matches(name)
      || name.indices.dropLast().contains { end in
        name[end] == colon && name[end + 1] == colon && matches(UnsafeRawBufferPointer(rebasing: name[..<end]))
      }
  }

  /// After a mismatch, only the last `*` need take more.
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
