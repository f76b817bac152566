import UnicodeText

/// One element of a spreadsheet's format code.
enum FormatToken: Equatable {
  case literal(String)
  /// A run of one of y, m, d, h and s.
  case field(Character, count: Int)
  /// `AM/PM`.
  case meridiem
  /// A pattern such as `#,##0.00` or `?/?`.
  case digits(String)

  var fieldLetter: Character? {
    guard case .field(let letter, _) = self else { return nil }
    return letter
  }

  var digitPattern: String? {
    guard case .digits(let pattern) = self else { return nil }
    return pattern
  }

  /// Only those of the first section. The ones after a semicolon are for negative numbers, zero and text.
  static func all(in code: String) -> [FormatToken] {
    var tokens: [FormatToken] = []
    var rest = code.substituting("[h]", "h").substituting("[hh]", "hh").prefix(255)
    while let first = rest.first, first != ";" {
      let (token, length) = next(in: rest, startingWith: first)
      if let token { tokens.append(token) }
      rest = rest.dropFirst(length)
    }
    return tokens
  }

  /// The token is nil for what only pads a cell.
  private static func next(in code: Substring, startingWith first: Character) -> (token: FormatToken?, length: Int) {
    let rest = code.dropFirst()
    switch first {
    case "\"":
      let quoted = rest.prefix { $0 != "\"" }
      return (.literal(String(quoted)), quoted.count + 2)
    case "[":
      // Of what stands in square brackets, only a currency is shown: [$€-407].
      let inside = rest.prefix { $0 != "]" }
      let currency = inside.first == "$" ? inside.dropFirst().prefix { $0 != "-" } : ""
      return (.literal(String(currency)), inside.count + 2)
    case "\\":
      return (.literal(String(rest.prefix(1))), 2)
    case "_", "*":
      return (nil, 2)
    case "0", "#", "?":
      let pattern = code.prefix(while: "0#?.,/".contains)
      return (.digits(String(pattern)), pattern.count)
    default:
      if code.uppercased().hasPrefix("AM/PM") { return (.meridiem, "AM/PM".count) }
      let lowercased = first.lowercased()
      guard let letter = lowercased.first, "ymdhs".contains(letter) else { return (.literal(String(first)), 1) }
      let count = code.prefix { $0.lowercased() == lowercased }.count
      return (.field(letter, count: count), count)
    }
  }
}
