import UnicodeText

/// Finding the separators that someone has made up: `##`, `---`, `<next>`, `#END#`.
extension Separator {
  private static let signs: Set<UInt8> = Set("#$%&*+-/<>=@\\^|~;[]{}".utf8)

  /// Returns the three commonest made-up separators in a text.
  static func marks(in text: String) -> [String] {
    let bytes = Array(text.utf8.prefix(30_000))
    var (counts, start): ([String: Int], Int) = ([:], 0)
    while start < bytes.count {
      let run = bytes[start...].prefix(while: signs.contains)
      let end = run.isEmpty ? nil : endOfWord(after: run, in: bytes) ?? (isMark(run, in: bytes) ? run.endIndex : nil)
      if let end { counts[String(decoding: bytes[start..<end], as: UTF8.self), default: 0] += 1 }
      start = end ?? max(start + 1, run.endIndex)
    }
    let madeUp = counts.filter { mark, count in
      // A tag that is closed is HTML, and a doubled separator that also stands alone is an empty cell.
      let isHTML = mark == "<br>" || mark.after("<").map { text.includes("</" + $0) } == true
      let isEmptyCell = mark.allSatisfy(";|".contains) && text.substituting(mark, "").includes(String(mark.prefix(1)))
      return count > 1 && !isHTML && !isEmptyCell && !["{{", "}}", "[[", "]]"].contains(mark)
    }
    return madeUp.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.prefix(3).map(\.key)
  }

  /// Whether a run of signs could be a separator: one sign repeated, or a longer run that starts with `<`. Bold's `**`
  /// and a run after a colon, as in an address, are not.
  private static func isMark(_ run: ArraySlice<UInt8>, in bytes: [UInt8]) -> Bool {
    guard run.count > 1, bytes[safe: run.startIndex - 1] != UInt8(ascii: ":") else { return false }
    return Set(run).count == 1 ? !run.elementsEqual("**".utf8) : run.count > 2 && run.first == UInt8(ascii: "<")
  }

  /// Returns the end of a separator such as `#END#` or `<next>`: a word in capitals between signs, or in angle
  /// brackets.
  private static func endOfWord(after run: ArraySlice<UInt8>, in bytes: [UInt8]) -> Int? {
    let word = bytes[run.endIndex...].prefix(24).prefix {
      $0 == UInt8(ascii: "_") || Unicode.Scalar($0 | 0x20).properties.isLowercase && $0 < 0x80
    }
    let close = bytes[word.endIndex...].prefix(run.count).prefix(while: signs.contains)
    let isCapitalsOrTag = word.allSatisfy { $0 < UInt8(ascii: "a") } || run.elementsEqual("<".utf8)
    return word.count > 2 && close.count == run.count && isCapitalsOrTag && !"-/*;|=".utf8.contains(run[run.startIndex])
      ? close.endIndex : nil
  }
}
