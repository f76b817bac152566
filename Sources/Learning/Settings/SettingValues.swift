import Platform
import UnicodeText

/// A setting's value that has a syntax of its own.
package protocol SettingValue: Sendable {
  /// Parses a setting's text. The failure advises what to write.
  init(setting text: String) throws(Failure)
  /// The value as the settings file stores it.
  var settingText: String { get }
}

/// What a setting accepts, and how far one step moves it.
package enum SettingValues {
  case text
  case oneOf([String])
  /// One of `colorNames`, or `#rrggbb`.
  case color
  case whole(ClosedRange<Int>, step: Int)
  case number(ClosedRange<Double>, step: Double)
  /// A whole number, or `none`.
  case limit(step: Int)
  /// A text that the given type parses, or `none`.
  case parsed(any SettingValue.Type)

  package static let none: String = "none"
  private static let longestText: Int = 1000
  private static let colorNames: [String] = [
    "red", "orange", "yellow", "green", "teal", "cyan", "blue", "purple", "magenta", "pink", "gray",
  ]
  private static let synonyms: [String: String] = ["true": "on", "yes": "on", "false": "off", "no": "off"]

  /// The value as it is stored, or a failure that says what to use.
  func validated(_ text: String) throws(Failure) -> String {
    guard text.count <= Self.longestText else { throw Failure("use at most 1,000 characters") }
    let word = text.trimmed.lowercased()
    let allowed: String
    switch self {
    case .text: return text.printable.trimmed
    case .oneOf(let words):
      let meant = Self.synonyms[word] ?? word
      if words.contains(meant) { return meant }
      allowed = words.joined(separator: " or ")
    case .color:
      if word == "grey" { return "gray" }
      if Self.colorNames.contains(word) { return word }
      if let hex = word.after("#"), hex.count == 6, hex.allSatisfy({ $0.isASCII && $0.isHexDigit }) { return word }
      allowed = Self.colorNames.joined(separator: ", ") + " or #rrggbb"
    case .whole(let range, _):
      if let number = Int(word), range.contains(number) { return String(number) }
      allowed = "a whole number from \(range.lowerBound) to \(range.upperBound)"
    case .limit:
      if word.isEmpty || word == Self.none { return word }
      if let number = Int(word), (0...999_999).contains(number) { return String(number) }
      allowed = "a whole number from 0 to 999999, or none"
    case .parsed(let type):
      return try word.isEmpty || word == Self.none ? word : type.init(setting: text.printable.trimmed).settingText
    case .number(let range, _):
      if let number = Double(word.substituting(",", ".")), range.contains(number) { return Setting.text(number) }
      allowed = "a number from \(Setting.text(range.lowerBound)) to \(Setting.text(range.upperBound))"
    }
    throw Failure("use " + allowed)
  }

  /// The value one step up or down from `current`; nil for one that can only be typed.
  package func stepped(from current: String, by steps: Int) -> String? {
    switch self {
    case .text, .parsed: return nil
    case .limit(let step):
      let next = ((Int(current) ?? 0) / step + steps) * step
      return next > 0 ? String(min(next, 999_999)) : Self.none
    case .oneOf(let words): return words.cycled(from: current, by: steps)
    case .color: return Self.colorNames.cycled(from: current, by: steps)
    case .whole(let range, let step):
      let next = (Int(current) ?? 0) + steps * step
      let aligned = steps > 0 ? next - next % step : next
      return String(aligned.clamped(to: range))
    case .number(let range, let step):
      let next = (Double(current) ?? 0) + Double(steps) * step
      return Setting.text(next.clamped(to: range))
    }
  }
}

extension Day: SettingValue {
  package init(setting text: String) throws(Failure) {
    guard let day = Day(date: text) else { throw Failure("use a date as YYYY-MM-DD, or none") }
    self = day
  }

  package var settingText: String { description }
}

extension Search: SettingValue {
  package init(setting text: String) throws(Failure) {
    do { try self.init(text) } catch { throw Failure(error.description) }
  }

  package var settingText: String { text }
}
