import Platform
import UnicodeText

/// Anki's way to give a reading in a field: `base[reading]`.
package enum Furigana {
  static func ruby(_ base: String, _ reading: String) -> String {
    "<ruby><rb>\(base)</rb><rt>\(reading)</rt></ruby>"
  }

  /// Replaces each base and its reading. The base runs back to a tag, or to a space, which is dropped.
  static func rewrite(_ field: String, with replacement: (_ base: String, _ reading: String) -> String) -> String {
    let space = UInt8(ascii: " ")
    let pieces = field.substituting("&nbsp;", " ").pieces("[")
    var result = ""
    var pending = pieces[0]
    for piece in pieces.dropFirst() {
      let bytes = Array(pending.utf8)
      let boundary = bytes.lastIndex { $0 == space || $0 == UInt8(ascii: ">") }
      let baseStart = boundary.map { $0 + 1 } ?? 0
      guard let (reading, rest) = piece.cut(at: "]"), !reading.begins("sound:"), baseStart < bytes.count else {
        result += pending + "["
        pending = piece
        continue
      }
      let keptEnd = bytes[safe: baseStart - 1] == space ? baseStart - 1 : baseStart
      result += pending.slice(0..<keptEnd)
      result += replacement(pending.slice(from: baseStart), reading)
      pending = rest
    }
    return result + pending
  }

  /// Turns a field's brackets into ruby if they all hold kana after kanji. This is for a field whose template is not
  /// known.
  package static func withJapaneseRuby(_ field: String) -> String {
    var isFurigana = true
    let html = rewrite(field) { base, reading in
      isFurigana = isFurigana && base.has(.han) && reading.isKana
      return ruby(base, reading)
    }
    return isFurigana ? html : field
  }
}
