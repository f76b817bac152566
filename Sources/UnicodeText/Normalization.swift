import CUtf8proc

extension String {
  package var nfc: String { allScalars(Self.isPlainlyNormal) ? self : mapped([UTF8PROC_COMPOSE]) }
  package var nfd: String { isASCII ? self : mapped([UTF8PROC_DECOMPOSE]) }

  /// The text with differences of case and width folded away.
  package var caseFolded: String {
    if allScalars({ $0 < 0x80 || ($0 > 0x3000 && Self.isPlainlyNormal($0)) }) {
      return withBytes { bytes in
        String(unsafeUninitializedCapacity: bytes.count) { folded in
          for (index, byte) in bytes.enumerated() { folded[index] = (0x41...0x5A).contains(byte) ? byte + 0x20 : byte }
          return bytes.count
        }
      }
    }
    return mapped([UTF8PROC_COMPOSE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD, UTF8PROC_IGNORE])
  }

  /// Compares by code points after full case folding and nothing else, as Anki orders names. Returns a negative number
  /// if this text comes first.
  package func comparedIgnoringCase(with other: String) -> Int {
    let (own, others) = (mapped([UTF8PROC_CASEFOLD]).utf8, other.mapped([UTF8PROC_CASEFOLD]).utf8)
    return own.elementsEqual(others) ? 0 : own.lexicographicallyPrecedes(others) ? -1 : 1
  }

  /// The text without accents, or the optional vowel marks of Hebrew and Arabic. Dakuten stay, since they make another
  /// sound.
  package var withoutAccents: String {
    guard !allScalars({ !(0xC0..<0x2000).contains($0) }) else { return self }
    return nfd.keeping { scalar in
      switch scalar.value {
      case 0x300...0x36F, 0x591...0x5BD, 0x5BF, 0x5C1, 0x5C2, 0x64B...0x652, 0x670: false
      default: true
      }
    }.nfc.withPlainLetters
  }

  /// The form in which searches compare text.
  package var searchFolded: String {
    allScalars(Self.isPlainlyFolded) ? self : caseFolded.withoutAccents.hiragana.withPlainApostrophes
  }

  package var withPlainApostrophes: String {
    guard !allScalars({ $0 != 0x2019 && $0 != 0x2018 && $0 != 0x2BC }) else { return self }
    return substituting("’", "'").substituting("‘", "'").substituting("ʼ", "'")
  }

  /// Spells out the small letters whose strokes and ligatures Unicode does not take apart.
  private var withPlainLetters: String {
    guard !allScalars({ !(0xE6...0x167).contains($0) }) else { return self }
    let plain = [
      ("æ", "ae"), ("ð", "d"), ("ø", "o"), ("þ", "th"), ("đ", "d"), ("ħ", "h"), ("ı", "i"), ("ł", "l"), ("œ", "oe"),
      ("ŧ", "t"),
    ]
    return plain.reduce(self) { $0.substituting($1.0, $1.1) }
  }

  /// Whether search folding leaves a scalar as it is: true for hiragana, common kanji, and ASCII other than capitals.
  @inline(__always)
  private static func isPlainlyFolded(_ scalar: UInt32) -> Bool {
    switch scalar {
    case 0..<0x41, 0x5B..<0x80, 0x3041...0x3096, 0x4E00...0x9FFF: true
    default: false
    }
  }

  /// Whether a scalar is a common one that composing never changes. Text made only of those is spared a call to
  /// utf8proc.
  @inline(__always)
  private static func isPlainlyNormal(_ scalar: UInt32) -> Bool {
    switch scalar {
    case 0..<0x300, 0x400...0x482, 0x3001, 0x3002, 0x3041...0x3096, 0x30A1...0x30FC, 0x4E00...0x9FFF: true
    default: false
    }
  }

  private func mapped(_ options: [utf8proc_option_t]) -> String {
    let flags = options.reduce(UTF8PROC_STABLE.rawValue) { $0 | $1.rawValue }
    var result: UnsafeMutablePointer<UInt8>?
    let length = withBytes { utf8proc_map($0.baseAddress, $0.count, &result, utf8proc_option_t(flags)) }
    defer { free(result) }
    guard length >= 0 else { return self }
    return String(decoding: UnsafeBufferPointer(start: result, count: length), as: UTF8.self)
  }
}
