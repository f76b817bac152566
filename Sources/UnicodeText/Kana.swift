import Platform

/// Romaji to kana, in Hepburn, Kunrei and the spellings of an IME.
package enum Kana {
  /// One way to read some letters: the kana, and how many letters it takes.
  private typealias Reading = (kana: String, length: Int)

  /// Each consonant's kana before a, i, u, e and o; a dot where there is none.
  private static let rows: [String: String] = [
    "": "あ い う え お", "k": "か き く け こ", "s": "さ し す せ そ", "t": "た ち つ て と", "n": "な に ぬ ね の",
    "h": "は ひ ふ へ ほ", "m": "ま み む め も", "y": "や . ゆ いぇ よ", "r": "ら り る れ ろ", "w": "わ うぃ う うぇ を",
    "g": "が ぎ ぐ げ ご", "z": "ざ じ ず ぜ ぞ", "d": "だ ぢ づ で ど", "b": "ば び ぶ べ ぼ", "p": "ぱ ぴ ぷ ぺ ぽ",
    "sh": "しゃ し しゅ しぇ しょ", "ch": "ちゃ ち ちゅ ちぇ ちょ", "j": "じゃ じ じゅ じぇ じょ", "ts": "つぁ つぃ つ つぇ つぉ",
    "f": "ふぁ ふぃ ふ ふぇ ふぉ", "v": "ゔぁ ゔぃ ゔ ゔぇ ゔぉ", "th": "てゃ てぃ てゅ てぇ てょ", "dh": "でゃ でぃ でゅ でぇ でょ",
    "x": "ぁ ぃ ぅ ぇ ぉ", "l": "ぁ ぃ ぅ ぇ ぉ", "xy": "ゃ . ゅ . ょ", "ly": "ゃ . ゅ . ょ", "xt": ". . っ . .",
    "lt": ". . っ . .", "xts": ". . っ . .", "lts": ". . っ . .", "dz": ". . づ . .", "tw": ". . とぅ . .",
    "dw": ". . どぅ . .", "wh": "うぁ うぃ う うぇ うぉ",
  ]
  /// The first kana of each contracted syllable, by its consonants. A small ゃ, ぃ, ゅ, ぇ or ょ follows it.
  private static let glides: [String: String] = [
    "ky": "き", "sy": "し", "ty": "ち", "cy": "ち", "ny": "に", "hy": "ひ", "my": "み", "ry": "り", "gy": "ぎ",
    "zy": "じ", "jy": "じ", "dy": "ぢ", "by": "び", "py": "ぴ", "fy": "ふ",
  ]
  private static let vowels: [Character] = ["a", "i", "u", "e", "o"]
  /// The kana for each way to write a long vowel's second half.
  private static let longVowels: [Character: (vowel: Character, seconds: [String])] = [
    "ā": ("a", ["あ", "ー"]), "ī": ("i", ["い", "ー"]), "ū": ("u", ["う", "ー"]), "ē": ("e", ["え", "い", "ー"]),
    "ō": ("o", ["う", "お", "ー"]), "â": ("a", ["あ", "ー"]), "î": ("i", ["い", "ー"]), "û": ("u", ["う", "ー"]),
    "ê": ("e", ["え", "い", "ー"]), "ô": ("o", ["う", "お", "ー"]),
  ]
  /// What else a syllable spells: particles as they sound, Hepburn's merged sounds, and the syllables of loanwords.
  private static let alsoSpells: [String: [String]] = [
    "wa": ["は"], "e": ["へ", "ー"], "o": ["を", "ー"], "ji": ["ぢ"], "zi": ["ぢ"], "zu": ["づ"], "ja": ["ぢゃ"],
    "ju": ["ぢゅ"], "jo": ["ぢょ"], "ti": ["てぃ"], "di": ["でぃ"], "tu": ["とぅ"], "du": ["どぅ"], "wo": ["うぉ"],
    "a": ["ー"], "i": ["ー"], "u": ["ー"],
  ]

  private static let mostSpellings: Int = 12

  private static let syllables: [String: String] = {
    var table: [String: String] = [:]
    for (consonant, row) in rows {
      for (vowel, kana) in zip(vowels, row.words) where kana != "." { table["\(consonant)\(vowel)"] = kana }
    }
    for (consonant, kana) in glides {
      for (vowel, small) in zip(vowels, "ゃぃゅぇょ") { table["\(consonant)\(vowel)"] = "\(kana)\(small)" }
    }
    return table
  }()

  /// The hiragana that `romaji` spells. Letters that make no syllable yet are left as they are.
  package static func hiragana(fromRomaji romaji: String) -> String {
    let letters = Array(romaji.caseFolded)
    var kana = ""
    var position = 0
    while position < letters.count, let reading = readings(of: letters, at: position, after: nil).first {
      kana += reading.kana
      position += reading.length
    }
    return kana
  }

  /// Returns the few likeliest hiragana spellings of `romaji`, or none unless all of it is valid romaji.
  package static func spellings(ofRomaji romaji: String) -> [String] {
    let letters = Array(romaji.caseFolded.filter { !$0.isWhitespace })
    var reached = [[String]](repeating: [], count: letters.count + 1)
    reached[0] = [""]
    for position in letters.indices {
      let previous = position > 0 ? letters[position - 1] : " "
      for start in reached[position].prefix(mostSpellings) {
        for reading in readings(of: letters, at: position, after: previous)
        where reading.kana.allScalars({ $0 > 0x3000 }) {
          reached[position + reading.length].append(start + reading.kana)
        }
      }
    }
    return Array(reached[letters.count].filter { !$0.isEmpty }.uniqued().prefix(mostSpellings))
  }

  /// Whether `romaji` is a way to write `kana`. Spaces do not count; voicing, っ and the length of vowels do.
  package static func spells(_ romaji: String, _ kana: String) -> Bool {
    let letters = Array(romaji.caseFolded)
    let target = Array(kana.caseFolded.hiragana.filter { !$0.isWhitespace })
    // For each prefix of the letters, the lengths of the target that it can spell.
    var reached = [Set<Int>](repeating: [], count: letters.count + 1)
    reached[0] = [0]
    for position in letters.indices {
      for length in reached[position] {
        let previous = position > 0 ? letters[position - 1] : " "
        for reading in readings(of: letters, at: position, after: previous) {
          let spelt = reading.kana == " " ? "" : reading.kana
          if target[length...].starts(with: spelt) { reached[position + reading.length].insert(length + spelt.count) }
        }
      }
    }
    return reached[letters.count].contains(target.count)
  }

  /// Returns the ways to read the letters at `position`, the usual one first. `previous` is the letter before, by which
  /// a repeated vowel may also be read as ー.
  private static func readings(of letters: [Character], at position: Int, after previous: Character?) -> [Reading] {
    let letter = letters[position]
    let next = letters[safe: position + 1]
    var found = syllableReadings(of: letters[position...], after: previous)
    let isDoubled = next == letter || (letter == "t" && next == "c")
    if letter == "n" {
      found += twoLetterReadingsOfN(next: next, third: letters[safe: position + 2])
      if found.isEmpty { found.append(("ん", 1)) }
    } else if letter == "x", next == "n" {
      found.append(("ん", 2))
    } else if letter == "m", let next, "bpm".contains(next) {
      found.append(("ん", 1))
    } else if found.isEmpty, isDoubled, letter.isASCII, letter.isLetter {
      found.append(("っ", 1))
    } else if letter == "-" {
      found += [("ー", 1), ("", 1)]
    }
    return found + [(String(letter).hiragana, 1)]
  }

  /// The syllables that `letters` can start with, the shortest first.
  private static func syllableReadings(of letters: ArraySlice<Character>, after previous: Character?) -> [Reading] {
    var found: [Reading] = []
    for length in 1...min(4, letters.count) {
      var spelling = Array(letters.prefix(length))
      let last = spelling[length - 1]
      let long = longVowels[last]
      spelling[length - 1] = long?.vowel ?? last
      guard let usual = syllables[String(spelling)] else { continue }
      let lengthens = length == 1 && (previous == last || (previous == "o" && last == "u"))
      let others = alsoSpells[String(spelling), default: []].filter { $0 != "ー" || lengthens }
      for kana in [usual] + others {
        for second in long?.seconds ?? [""] { found.append((kana + second, length)) }
      }
    }
    return found
  }

  /// Returns the readings of `nn`, `n'` or `n-` as ん. Before a vowel, the second n more likely starts the next
  /// syllable.
  private static func twoLetterReadingsOfN(next: Character?, third: Character?) -> [Reading] {
    switch next {
    case "n":
      let startsSyllable = third.map { vowels.contains($0) || longVowels[$0] != nil || $0 == "y" } ?? false
      return startsSyllable ? [("ん", 1), ("ん", 2)] : [("ん", 2), ("ん", 1)]
    case "'", "’", "-": return [("ん", 2)]
    default: return []
    }
  }
}

extension String {
  /// The text with its katakana turned into hiragana.
  package var hiragana: String { shifting(0x30A1...0x30F6, by: -0x60) }
  package var katakana: String { shifting(0x3041...0x3096, by: 0x60) }

  private func shifting(_ range: ClosedRange<UInt32>, by distance: Int) -> String {
    guard !allScalars({ !range.contains($0) }) else { return self }
    let shifted = unicodeScalars.map { scalar in
      guard range.contains(scalar.value) else { return scalar }
      return Unicode.Scalar(Int(scalar.value) + distance) ?? scalar
    }
    return String(String.UnicodeScalarView(shifted))
  }
}
