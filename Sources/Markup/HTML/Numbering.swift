import UnicodeText

/// How a list's items are numbered, by the values of HTML's `type`.
enum Numbering: String, CaseIterable {
  case digits = "1"
  case roman = "I"
  case smallRoman = "i"
  case letters = "A"
  case smallLetters = "a"

  private static let numerals: KeyValuePairs<Int, String> = [
    1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV",
    1: "I",
  ]

  /// Reads a list's numbering from CSS's `list-style`, or else from its `type` attribute.
  init?(type: String?, style: String) {
    let styles: KeyValuePairs<String, Numbering> = [
      "decimal": .digits, "upper-roman": .roman, "lower-roman": .smallRoman, "upper-": .letters,
      "lower-": .smallLetters,
    ]
    guard let own = styles.first(where: { style.includes($0.key) })?.value ?? type.flatMap(Numbering.init) else {
      return nil
    }
    self = own
  }

  /// Returns the numbering of a list whose first item has this mark, and that item's number.
  static func starting(with mark: String) -> (numbering: Numbering, number: Int)? {
    if let number = Int(mark) { return (.digits, number) }
    return (1...26).lazy.flatMap { number in allCases.map { ($0, number) } }.first { $0.mark(for: $1) == mark }
  }

  func mark(for number: Int) -> String {
    guard self != .digits, (1..<4000).contains(number) else { return String(number) }
    var (mark, rest) = ("", number)
    while rest > 0 {
      if self == .letters || self == .smallLetters {
        (mark, rest) = (String(Unicode.Scalar(UInt8(0x41 + (rest - 1) % 26))) + mark, (rest - 1) / 26)
      } else if let (value, numeral) = Self.numerals.first(where: { $0.key <= rest }) {
        (mark, rest) = (mark + numeral, rest - value)
      }
    }
    return self == .smallRoman || self == .smallLetters ? mark.lowercased() : mark
  }
}
