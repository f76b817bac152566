/// The two ways to write the tones of Mandarin: numbers and marks.
package enum Pinyin {
  private static let toneMarks: [Character: String] = ["1": "\u{304}", "2": "\u{301}", "3": "\u{30C}", "4": "\u{300}"]

  /// Turns the tone numbers of lower-case pinyin into marks: `ni3 hao3` becomes `nǐ hǎo`. Other text comes back as it
  /// is.
  package static func marked(_ numbered: String) -> String {
    var result = ""
    var syllable: [String] = []
    for character in numbered.substituting("u:", "ü") {
      if character.isLetter {
        syllable.append(String(character))
        continue
      }
      var spelling = syllable.map { $0 == "v" ? "ü" : $0 }
      if ("0"..."5").contains(character), let carrier = toneCarrier(in: spelling) {
        spelling[carrier] += toneMarks[character] ?? ""
        result += spelling.joined()
      } else {
        result += syllable.joined() + String(character)
      }
      syllable = []
    }
    return (result + syllable.joined()).nfc
  }

  package static func hasToneMarks(_ text: String) -> Bool {
    text.nfd.unicodeScalars.contains { [0x304, 0x301, 0x30C, 0x300].contains($0.value) }
  }

  /// Returns the index of the vowel that takes the tone mark: a or e, the o of ou, and otherwise the last vowel.
  private static func toneCarrier(in letters: [String]) -> Int? {
    func isVowel(_ letter: String) -> Bool { "aeiouü".includes(letter) }
    guard let last = letters.lastIndex(where: isVowel) else { return nil }
    let consonant = letters[..<last].lastIndex { !isVowel($0) }
    let first = consonant.map { $0 + 1 } ?? 0
    return letters[first...last].firstIndex { $0 == "a" || $0 == "e" || $0 == "o" } ?? last
  }
}
