import Learning
import Platform
import UnicodeText

/// A spreadsheet's format code, for showing a number as a date, a time, a percentage or with its zeros.
struct NumberFormat {
  /// The codes that files give only by number. Those that follow the reader's locale are shown as ISO dates.
  static let builtIn: [String: String] = [
    "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??",
    "14": "yyyy-mm-dd", "15": "d-mmm-yy", "16": "d-mmm", "17": "mmm-yy", "18": "h:mm AM/PM", "19": "h:mm:ss AM/PM",
    "20": "h:mm", "21": "h:mm:ss", "22": "yyyy-mm-dd h:mm", "31": "yyyy年m月d日", "45": "mm:ss", "56": "m月d日",
  ]

  private enum Token: Equatable {
    case literal(String)
    /// A run of one of y, m, d, h and s.
    case field(Character, Int)
    case meridiem
    case digits(String)
  }

  private var tokens: [Token] = []
  private let counts1904: Bool
  private let isGeneral: Bool
  /// A duration, whose hours go past 24.
  private let countsHours: Bool

  init(_ code: String, counts1904: Bool = false) {
    self.counts1904 = counts1904
    isGeneral = code.lowercased().includes("general") || code == "@" || code.includes("E+")
    countsHours = code.lowercased().includes("[h")
    var rest = code.substituting("[h]", "h").substituting("[hh]", "hh").prefix(255)
    while let character = rest.first, character != ";" {
      var length = 1
      let lower = Character(character.lowercased().first.map(String.init) ?? " ")
      if character == "\"" || character == "[" {
        let inside = rest.dropFirst().prefix { $0 != (character == "[" ? "]" : "\"") }
        length = inside.count + 2
        // Of what stands in square brackets, only a currency is shown: [$€-407].
        tokens.append(
          .literal(
            character == "\""
              ? String(inside) : inside.first == "$" ? String(inside.dropFirst().prefix { $0 != "-" }) : ""))
      } else if "\\_*".contains(character) {
        length = 2
        if character == "\\" { tokens.append(.literal(String(rest.dropFirst().prefix(1)))) }
      } else if rest.uppercased().hasPrefix("AM/PM") {
        length = 5
        tokens.append(.meridiem)
      } else if "ymdhs".contains(lower) {
        length = rest.prefix { $0.lowercased() == character.lowercased() }.count
        tokens.append(.field(lower, length))
      } else if "0#?".contains(character) {
        length = rest.prefix(while: "0#?.,/".contains).count
        tokens.append(.digits(String(rest.prefix(length))))
      } else {
        tokens.append(.literal(String(character)))
      }
      rest = rest.dropFirst(length)
    }
  }

  func text(for number: Double) -> String {
    guard !isGeneral, abs(number) < 1e15 else { return Self.general(number) }
    if tokens.contains(where: { if case .field = $0 { true } else { false } }) {
      return (0..<3_000_000).contains(number) ? date(number) : Self.general(number)
    }
    let patterns = tokens.compactMap { token -> String? in if case .digits(let pattern) = token { pattern } else { nil }
    }
    if patterns.last?.includes("/") == true { return Self.fraction(number) }
    guard patterns.count == 1 else { return Self.general(number) }
    let value = tokens.contains(.literal("%")) ? number * 100 : number
    let pieces = tokens.map { token -> String in
      if case .literal(let text) = token { text } else { Self.digits(abs(value), pattern: patterns[0]) }
    }
    return (value < 0 ? "-" : "") + pieces.joined().trimmed
  }

  /// As many digits as a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
  private static func general(_ number: Double) -> String {
    guard abs(number) < 1e15, number == 0 || abs(number) > 1e-9 else { return String(number) }
    var text = decimal(number, places: max(1, 14 - Int(log10(max(1, abs(number))))))
    while text.ends("0") { text.removeLast() }
    return text.ends(".") ? String(text.dropLast()) : text
  }

  private static func fraction(_ number: Double) -> String {
    let (whole, part) = (Int(number), abs(number - number.rounded(.towardZero)))
    let denominator = (1...99).first { abs((part * Double($0)).rounded() - part * Double($0)) < 1e-6 }
    guard let denominator, denominator > 1 else { return general(number) }
    return (whole == 0 ? (number < 0 ? "-" : "") : "\(whole) ")
      + "\(Int((part * Double(denominator)).rounded()))/\(denominator)"
  }

  private static func digits(_ value: Double, pattern: String) -> String {
    let (wholePattern, places) = pattern.cut(at: ".") ?? (pattern, "")
    let scale = pow(10, Double(min(places.count, 15)))
    let rounded = decimal((value * scale).rounded() / scale, places: min(places.count, 15))
    var (whole, part) = rounded.cut(at: ".") ?? (rounded, "")
    while part.count > places.count(where: { $0 == "0" }), part.ends("0") { part.removeLast() }
    let number = Int(whole) ?? 0
    whole =
      wholePattern.includes(",") ? counted(number, "").words[0] : padded(number, to: wholePattern.count { $0 == "0" })
    return part.isEmpty ? whole : "\(whole).\(part)"
  }

  private func date(_ serial: Double) -> String {
    let seconds = Int((serial * 86400).rounded())
    // Serial 60 is 29 February 1900, a day that only spreadsheets have.
    let day = Day(seconds / 86400 - (counts1904 ? 24107 : serial < 60 ? 25568 : 25569))
    let (date, hour) = (day.date, countsHours ? seconds / 3600 : seconds / 3600 % 24)
    let letters = tokens.map { token -> Character? in if case .field(let letter, _) = token { letter } else { nil } }
    return tokens.indices.map { index -> String in
      switch tokens[index] {
      case .literal(let text): return text
      case .digits: return ""
      case .meridiem: return hour < 12 ? "AM" : "PM"
      case .field("y", let count): return count > 2 ? String(date.year) : padded(date.year % 100, to: 2)
      case .field("d", let count):
        return count > 2 ? String(day.weekdayName.prefix(count == 3 ? 3 : 9)) : padded(date.day, to: count)
      case .field("h", let count): return padded(tokens.contains(.meridiem) ? (hour + 11) % 12 + 1 : hour, to: count)
      case .field("s", let count): return padded(seconds % 60, to: count)
      case .field(_, let count):
        let isMinutes =
          letters[..<index].compactMap { $0 }.last == "h" || letters[(index + 1)...].compactMap { $0 }.first == "s"
        if isMinutes { return padded(seconds / 60 % 60, to: count) }
        return count > 2 ? String(day.monthName.prefix(count == 3 ? 3 : 9)) : padded(date.month, to: count)
      }
    }.joined()
  }
}
