import UnicodeText

/// One element of a spreadsheet's format code.
enum FormatToken: Equatable {
  case literal(String)
  /// A run of one of y, m, d, h and s.
  case field(Character, count: Int)
  /// `[h]`, `[m]` or `[s]`: a whole duration in that unit.
  case elapsed(Character, count: Int)
  /// A bare `%`, which multiplies by 100. In quotes it is only text.
  case percent
  /// `AM/PM`.
  case meridiem
  /// A pattern such as `#,##0.00` or `?/?`.
  case digits(String)
  /// `E+00`, with the least number of its digits.
  case exponent(digits: Int, showsPlus: Bool)
  /// `General`, or `@`.
  case general
  /// `[>100]`, which says when its section applies.
  case condition(String, Double)

  var fieldLetter: Character? {
    switch self {
    case .field(let letter, _), .elapsed(let letter, _): letter
    default: nil
    }
  }

  var digitPattern: String? {
    guard case .digits(let pattern) = self else { return nil }
    return pattern
  }

  /// Splits a format code into sections of tokens. Unless they have conditions, the sections after the first are for
  /// negative numbers, zero and text.
  static func sections(of code: String) -> [[FormatToken]] {
    var sections: [[FormatToken]] = [[]]
    var rest = code.prefix(255)
    while let first = rest.first {
      let (token, length) = first == ";" ? (nil, 1) : next(in: rest, startingWith: first)
      if first == ";" { sections.append([]) }
      if let token { sections[sections.count - 1].append(token) }
      rest = rest.dropFirst(length)
    }
    return sections
  }

  /// Returns the token that a code starts with, and its length. The token is nil for padding, a colour or a locale.
  private static func next(in code: Substring, startingWith first: Character) -> (token: FormatToken?, length: Int) {
    let rest = code.dropFirst()
    switch first {
    case "\"":
      let quoted = rest.prefix { $0 != "\"" }
      return (.literal(String(quoted)), quoted.count + 2)
    case "[":
      let inside = rest.prefix { $0 != "]" }
      return (bracketed(inside), inside.count + 2)
    case "%":
      return (.percent, 1)
    case "\\":
      return (.literal(String(rest.prefix(1))), 2)
    case "_", "*":
      return (nil, 2)
    case "0", "#", "?":
      let pattern = code.prefix(while: "0#?.,/".contains)
      return (.digits(String(pattern)), pattern.count)
    case "@":
      return (.general, 1)
    case "E" where rest.hasPrefix("+") || rest.hasPrefix("-"), "e" where rest.hasPrefix("+") || rest.hasPrefix("-"):
      let count = rest.dropFirst().prefix(while: "0#".contains).count
      return (.exponent(digits: count, showsPlus: rest.hasPrefix("+")), count + 2)
    default:
      if code.lowercased().hasPrefix("general") { return (.general, "general".count) }
      if code.uppercased().hasPrefix("AM/PM") { return (.meridiem, "AM/PM".count) }
      let lowercased = first.lowercased()
      guard let letter = lowercased.first, "ymdhs".contains(letter) else { return (.literal(String(first)), 1) }
      let count = code.prefix { $0.lowercased() == lowercased }.count
      return (.field(letter, count: count), count)
    }
  }

  /// Returns the token for a code in square brackets: a condition, a duration, or a currency such as `[$€-407]`. Nil
  /// for a colour or a locale.
  private static func bracketed(_ inside: Substring) -> FormatToken? {
    let sign = inside.prefix(while: "<>=".contains)
    if !sign.isEmpty, let bound = Double(inside.dropFirst(sign.count)) { return .condition(String(sign), bound) }
    let letters = Set(inside.lowercased())
    if letters.count == 1, let unit = letters.first, "hms".contains(unit) { return .elapsed(unit, count: inside.count) }
    return inside.first == "$" ? .literal(String(inside.dropFirst().prefix { $0 != "-" })) : nil
  }
}
