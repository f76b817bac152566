import Learning
import Platform
import UnicodeText

/// A spreadsheet's format code, for showing a number as a date, a time, a percentage or with its zeros.
struct NumberFormat {
  /// The codes that files give only by number. Those that follow the reader's locale are shown as ISO dates.
  static let builtIn: [String: String] = [
    "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??",
    "14": "yyyy-mm-dd", "15": "d-mmm-yy", "16": "d-mmm", "17": "mmm-yy", "18": "h:mm AM/PM", "19": "h:mm:ss AM/PM",
    "20": "h:mm", "21": "h:mm:ss", "22": "yyyy-mm-dd h:mm", "31": "yyyy年m月d日", "45": "mm:ss",
    "46": "[h]:mm:ss", "56": "m月d日",
  ]

  private static let secondsInDay: Int = 86400
  /// The serial numbers that are shown as dates, which reach past the year 9999.
  private static let dateSerials: Range<Double> = 0..<3_000_000

  private let tokens: [FormatToken]
  /// Whether dates count from 1904 rather than from 1900.
  private let counts1904: Bool
  private let isGeneral: Bool

  init(_ code: String, counts1904: Bool = false) {
    tokens = FormatToken.all(in: code)
    self.counts1904 = counts1904
    isGeneral = code.lowercased().includes("general") || code == "@" || code.includes("E+")
  }

  func text(for number: Double) -> String {
    guard !isGeneral, abs(number) < 1e15 else { return Self.general(number) }
    if tokens.contains(where: { $0.fieldLetter != nil }) {
      return Self.dateSerials.contains(number) ? date(number) : Self.general(number)
    }
    let patterns = tokens.compactMap(\.digitPattern)
    if patterns.last?.includes("/") == true { return Self.fraction(number) }
    guard patterns.count == 1 else { return Self.general(number) }

    let value = tokens.contains(.percent) ? number * 100 : number
    let pieces = tokens.map { token -> String in
      if case .literal(let text) = token { return text }
      return token == .percent ? "%" : Self.digits(abs(value), pattern: patterns[0])
    }
    let sign = value < 0 ? "-" : ""
    return sign + pieces.joined().trimmed
  }

  /// As many digits as a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
  private static func general(_ number: Double) -> String {
    guard abs(number) < 1e15, number == 0 || abs(number) > 1e-9 else { return String(number) }
    let magnitude = Int(log10(max(1, abs(number))))
    var text = decimal(number, places: max(1, 14 - magnitude))
    while text.ends("0") { text.removeLast() }
    if text.ends(".") { text.removeLast() }
    return text
  }

  private static func fraction(_ number: Double) -> String {
    let part = abs(number - number.rounded(.towardZero))
    let denominator = (1...99).first { candidate in
      let numerator = part * Double(candidate)
      return abs(numerator.rounded() - numerator) < 1e-6
    }
    guard let denominator, denominator > 1 else { return general(number) }
    let numerator = Int((part * Double(denominator)).rounded())
    let fraction = "\(numerator)/\(denominator)"
    let whole = Int(number)
    if whole != 0 { return "\(whole) \(fraction)" }
    return number < 0 ? "-" + fraction : fraction
  }

  private static func digits(_ value: Double, pattern: String) -> String {
    let (wholePattern, decimalPattern) = pattern.cut(at: ".") ?? (pattern, "")
    let places = min(decimalPattern.count, 15)
    let scale = pow(10, Double(places))
    let rounded = decimal((value * scale).rounded() / scale, places: places)
    var (whole, decimals) = rounded.cut(at: ".") ?? (rounded, "")

    let requiredPlaces = decimalPattern.count { $0 == "0" }
    while decimals.count > requiredPlaces, decimals.ends("0") { decimals.removeLast() }
    let number = Int(whole) ?? 0
    if wholePattern.includes(",") {
      // Counting puts in the commas.
      whole = counted(number, "").words[0]
    } else {
      whole = padded(number, to: wholePattern.count { $0 == "0" })
    }
    return decimals.isEmpty ? whole : "\(whole).\(decimals)"
  }

  private func date(_ serial: Double) -> String {
    let seconds = Int((serial * Double(Self.secondsInDay)).rounded())
    let day = Day(seconds / Self.secondsInDay - serialOf1970(seenFrom: serial))
    let date = day.date
    let hour = seconds / 3600 % 24
    let clockHour = tokens.contains(.meridiem) ? (hour + 11) % 12 + 1 : hour
    let pieces = tokens.indices.map { index -> String in
      switch tokens[index] {
      case .literal(let text): text
      case .digits: ""
      case .percent: "%"
      case .elapsed("h", let count): padded(seconds / 3600, to: count)
      case .elapsed("m", let count): padded(seconds / 60, to: count)
      case .elapsed(_, let count): padded(seconds, to: count)
      case .meridiem: hour < 12 ? "AM" : "PM"
      case .field("y", let count): count > 2 ? String(date.year) : padded(date.year % 100, to: 2)
      case .field("d", let count): count > 2 ? Self.name(day.weekdayName, count: count) : padded(date.day, to: count)
      case .field("h", let count): padded(clockHour, to: count)
      case .field("s", let count): padded(seconds % 60, to: count)
      case .field(_, let count) where meansMinutes(at: index): padded(seconds / 60 % 60, to: count)
      case .field(_, let count): count > 2 ? Self.name(day.monthName, count: count) : padded(date.month, to: count)
      }
    }
    return pieces.joined()
  }

  /// Serial 60 is 29 February 1900, a day that only spreadsheets have, so the days before it are one nearer to 1970.
  private func serialOf1970(seenFrom serial: Double) -> Int {
    if counts1904 { return 24107 }
    return serial < 60 ? 25568 : 25569
  }

  /// An m is the month, unless it follows the hours or precedes the seconds.
  private func meansMinutes(at index: Int) -> Bool {
    let previous = tokens[..<index].compactMap(\.fieldLetter).last
    let next = tokens[(index + 1)...].compactMap(\.fieldLetter).first
    return previous == "h" || next == "s"
  }

  /// Three letters ask for the short name, and more for the whole.
  private static func name(_ name: String, count: Int) -> String { count == 3 ? String(name.prefix(3)) : name }
}
