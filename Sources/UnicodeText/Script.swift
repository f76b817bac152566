/// The writing systems that kuchi tells apart.
package enum Script: Sendable {
  case latin, greek, cyrillic, hebrew, arabic, devanagari, thai, hangul, hiragana, katakana, han, digit, other

  package var isKana: Bool { self == .hiragana || self == .katakana }
  package var isJapanese: Bool { isKana || self == .han }
  package var isRightToLeft: Bool { self == .hebrew || self == .arabic }

  /// How much one character says about a text's script. A syllable is worth about three letters.
  fileprivate var weight: Int {
    switch self {
    case .digit: 0
    case .hiragana, .katakana, .han, .hangul: 3
    default: 1
    }
  }
}

extension Unicode.Scalar {
  /// The script of a letter or digit; nil for spaces, marks and punctuation.
  package var script: Script? {
    switch value {
    case 0x30...0x39, 0xFF10...0xFF19: .digit
    case 0x41...0x5A, 0x61...0x7A: .latin
    case 0..<0xC0, 0xD7, 0xF7, 0x30FB, 0x30FC: nil
    // The punctuation of Hebrew, Arabic and Devanagari.
    case 0x5BE, 0x5C3, 0x60C, 0x61B, 0x61F, 0x66A...0x66D, 0x6D4, 0x964, 0x965: nil
    case 0xC0...0x2FF, 0x1E00...0x1EFF, 0xFF21...0xFF3A, 0xFF41...0xFF5A: .latin
    case 0x370...0x3FF, 0x1F00...0x1FFF: .greek
    case 0x400...0x52F: .cyrillic
    case 0x590...0x5FF, 0xFB1D...0xFB4F: .hebrew
    case 0x600...0x6FF, 0x750...0x77F, 0xFB50...0xFDFF, 0xFE70...0xFEFC: .arabic
    case 0x900...0x97F: .devanagari
    case 0xE00...0xE7F: .thai
    case 0x1100...0x11FF, 0x3130...0x318F, 0xAC00...0xD7AF: .hangul
    case 0x3041...0x309F: .hiragana
    case 0x30A1...0x30FF, 0xFF66...0xFF9F: .katakana
    case 0x3005, 0x3400...0x9FFF, 0xF900...0xFAFF, 0x20000...0x3FFFF: .han
    default: properties.isAlphabetic ? .other : nil
    }
  }

  /// Whether the scalar has Unicode's White_Space property. The list is spelt out, because card ids depend on it and
  /// must never change.
  package var isSpace: Bool {
    switch value {
    case 0x21...0x84: false
    case 0x09...0x0D, 0x20, 0x85, 0xA0, 0x1680, 0x2000...0x200A, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000: true
    default: false
    }
  }

  package var isControl: Bool { value < 0x20 || (0x7F...0x9F).contains(value) }
  package var isDigit: Bool { (0x30...0x39).contains(value) }
}

extension String {
  /// The script of most of the letters; digits count only if there are no letters.
  package var script: Script? {
    var counts: [(script: Script, count: Int)] = []
    for script in unicodeScalars.prefix(200).compactMap(\.script) {
      if let index = counts.firstIndex(where: { $0.script == script }) {
        counts[index].count += script.weight
      } else {
        counts.append((script, script.weight))
      }
    }
    return counts.max { $0.count < $1.count }?.script
  }

  package func has(_ script: Script) -> Bool { unicodeScalars.contains { $0.script == script } }

  package var hasKana: Bool { unicodeScalars.contains { $0.script?.isKana == true } }

  /// Whether the text has letters, and all of them are kana.
  package var isKana: Bool {
    let scripts = unicodeScalars.lazy.compactMap(\.script)
    return !scripts.isEmpty && scripts.allSatisfy(\.isKana)
  }
}
