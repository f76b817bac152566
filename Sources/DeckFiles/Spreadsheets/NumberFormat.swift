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
    "46": "[h]:mm:ss", "56": "m月d日", "11": "0.00E+00", "48": "##0.0E+0", "47": "mm:ss", "37": "#,##0;(#,##0)",
    "38": "#,##0;(#,##0)", "39": "#,##0.00;(#,##0.00)", "40": "#,##0.00;(#,##0.00)", "5": "$#,##0;($#,##0)",
    "6": "$#,##0;($#,##0)",
    "7": "$#,##0.00;($#,##0.00)", "8": "$#,##0.00;($#,##0.00)", "32": "h時mm分", "33": "h時mm分ss秒",
  ]

  /// The numbers of the built-in date formats of East Asian locales.
  static let localDates: [String] = ([27, 28, 29, 30, 34, 35, 36, 57, 58] + (50...55)).map { String($0) }
  private static let secondsInDay: Int = 86400
  /// The serial numbers that are shown as dates, which reach past the year 9999.
  private static let dateSerials: Range<Double> = 0..<3_000_000

  private let sections: [[FormatToken]]
  /// Whether dates count from 1904 rather than from 1900.
  private let counts1904: Bool
  private var tokens: [FormatToken] { sections[0] }

  init(_ code: String, counts1904: Bool = false) {
    sections = FormatToken.sections(of: code)
    self.counts1904 = counts1904
  }

  func text(for number: Double) -> String {
    guard number.isFinite else { return String(number) }
    if tokens.contains(where: { $0.fieldLetter != nil }) {
      return Self.dateSerials.contains(number) ? date(number) : Self.general(number)
    }
    let (section, hasOwnSign) = section(for: number)
    let patterns = section.compactMap(\.digitPattern)
    var (value, power) = (abs(section.contains(.percent) ? number * 100 : number), 0)
    if section.contains(where: { if case .exponent = $0 { true } else { false } }), let pattern = patterns.first,
      value.isNormal
    {
      (value, power) = Self.scientific(value, pattern: pattern)
    }
    guard value < 1e15, !tokens.isEmpty else { return Self.general(number) }
    if patterns.last?.includes("/") == true { return Self.fraction(number) }
    var groups = Self.groups(of: value, patterns: patterns)[...]
    let pieces = section.map { token -> String in
      switch token {
      case .literal(let text): text
      case .percent: "%"
      case .general: Self.general(value)
      case .digits: groups.popFirst() ?? ""
      case .exponent(let digits, let showsPlus):
        "E" + (power < 0 ? "-" : showsPlus ? "+" : "") + padded(abs(power), to: digits)
      default: ""
      }
    }
    return (number < 0 && !hasOwnSign ? "-" : "") + pieces.joined().trimmed
  }

  private func section(for number: Double) -> (tokens: [FormatToken], hasOwnSign: Bool) {
    func holds(_ section: [FormatToken]) -> Bool? {
      for case .condition(let sign, let bound) in section {
        return sign.includes(number < bound ? "<" : number > bound ? ">" : "=")
      }
      return nil
    }
    guard holds(tokens) == nil else { return (sections.first { holds($0) != false } ?? [.general], false) }
    let place = number < 0 ? 1 : number == 0 ? 2 : 0
    return (sections[safe: place] ?? tokens, place == 1 && sections.count > 1)
  }

  /// Splits a value into mantissa and power of ten. If the pattern has several places before its point, the power is a
  /// multiple of their number.
  private static func scientific(_ value: Double, pattern: String) -> (mantissa: Double, power: Int) {
    let (whole, decimals) = pattern.cut(at: ".") ?? (pattern, "")
    let (step, scale) = (Double(max(1, whole.count)), pow(10, Double(min(decimals.count, 15))))
    var power = (log10(value) / step).rounded(.down) * step
    if (value / pow(10, power) * scale).rounded() / scale >= pow(10, step) { power += step }
    return (value / pow(10, power), Int(power))
  }

  /// Returns the digits for each pattern. Several patterns share them from the right, as in a telephone number.
  private static func groups(of value: Double, patterns: [String]) -> [String] {
    guard patterns.count > 1 else {
      // Each comma at the end divides by a thousand.
      return patterns.map { pattern in
        let commas = pattern.reversed().prefix { $0 == "," }.count
        return digits(value / pow(1000, Double(commas)), pattern: String(pattern.dropLast(commas)))
      }
    }
    var rest = digits(value, pattern: patterns.joined())[...]
    let later = patterns.dropFirst().reversed().map { pattern in
      defer { rest = rest.dropLast(pattern.count) }
      return String(rest.suffix(pattern.count))
    }
    return [String(rest)] + later.reversed()
  }

  /// Formats a number with only as many digits as a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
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
      // `counted` puts in the thousands separators.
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
      case .digits, .exponent, .general, .condition: ""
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

  /// Returns the serial number of 1 January 1970. Serial 60 is 29 February 1900, a day that only spreadsheets have, so
  /// the days before it are one nearer to 1970.
  private func serialOf1970(seenFrom serial: Double) -> Int {
    if counts1904 { return 24107 }
    return serial < 60 ? 25568 : 25569
  }

  /// Whether the `m` at `index` means minutes and not the month: it follows the hours or precedes the seconds.
  private func meansMinutes(at index: Int) -> Bool {
    let previous = tokens[..<index].compactMap(\.fieldLetter).last
    let next = tokens[(index + 1)...].compactMap(\.fieldLetter).first
    return previous == "h" || next == "s"
  }

  /// Shortens a month's or weekday's name to three letters if its code has three, as `mmm` does.
  private static func name(_ name: String, count: Int) -> String { count == 3 ? String(name.prefix(3)) : name }
}
