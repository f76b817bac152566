import UnicodeText

/// The kinds of letter that maths tells apart. Unicode has each as characters of its own, so text can too.
enum Alphabet {
  case italic, upright, bold, script, roundhand, fraktur, doubleStruck

  static let commands: [String: Alphabet] = [
    "mathrm": .upright, "mathsf": .upright, "mathtt": .upright, "mathit": .italic, "mathnormal": .italic,
    "mathbf": .bold, "boldsymbol": .bold, "bm": .bold, "pmb": .bold, "bold": .bold, "mathcal": .script,
    "mathscr": .roundhand, "mathfrak": .fraktur, "mathbb": .doubleStruck, "Bbb": .doubleStruck,
    "mathbbm": .doubleStruck,
    "mathds": .doubleStruck,
  ]
  /// Commands that set the alphabet up to the end of their group.
  static let switches: [String: Alphabet] = [
    "rm": .upright, "sf": .upright, "tt": .upright, "it": .italic, "bf": .bold, "cal": .script,
  ]

  /// The code points of the alphabet's A and 0. Unicode encoded the letters in `usual` earlier and elsewhere, as
  /// `older`.
  private var layout: (capitalA: UInt32, zero: UInt32?, usual: String, older: String)? {
    switch self {
    case .italic, .upright: nil
    case .bold: (0x1D400, 0x1D7CE, "", "")
    case .script, .roundhand: (0x1D49C, nil, "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ")
    case .fraktur: (0x1D504, nil, "CHIRZ", "ℭℌℑℜℨ")
    case .doubleStruck: (0x1D538, 0x1D7D8, "CHNPQRZ", "ℂℍℕℙℚℝℤ")
    }
  }

  /// Returns a symbol in this alphabet, or unchanged if the alphabet lacks it.
  func letter(for symbol: String) -> String {
    let letter = sharedLetter(for: symbol)
    // Unicode has script and roundhand as variants of one letter.
    return self == .roundhand && letter.unicodeScalars.first?.boldScript != nil
      ? "\(letter)\(Unicode.Scalar.roundhand)" : letter
  }

  private func sharedLetter(for symbol: String) -> String {
    guard let layout, let value = symbol.unicodeScalars.first?.value else { return symbol }
    if let (_, older) = zip(layout.usual, layout.older).first(where: { String($0.0) == symbol }) {
      return String(older)
    }
    let styled: UInt32? =
      switch value {
      case 0x41...0x5A: layout.capitalA + value - 0x41
      case 0x61...0x7A: layout.capitalA + 26 + value - 0x61
      case 0x30...0x39: layout.zero.map { $0 + value - 0x30 }
      case 0x391...0x3A9 where self == .bold: 0x1D6A8 + value - 0x391
      case 0x3B1...0x3C9 where self == .bold: 0x1D6C2 + value - 0x3B1
      default: nil
      }
    return styled.flatMap(Unicode.Scalar.init).map(String.init) ?? symbol
  }
}
