import Platform
import UnicodeText

/// The waits that a card goes through before its intervals in days begin, by Anki's rules.
package struct Steps: Equatable, SettingValue {
  private static let day: Int = 86400
  private static let units: [(letter: Character, seconds: Int)] = [("d", day), ("h", 3600), ("m", 60), ("s", 1)]
  private static let most: Int = 20

  /// The waits in seconds. There is at least one.
  package let waits: [Int]

  /// Fails if there are no waits.
  package init?(seconds: [Int]) {
    guard !seconds.isEmpty else { return nil }
    waits = seconds
  }

  /// Returns in how many days a wait ends that reaches past the end of today.
  package static func days(for seconds: Int, secondsLeft: Int) -> Int { (seconds - secondsLeft) / day + 1 }

  /// Parses waits such as `1m 10m`. As in Anki, a bare number is minutes.
  package init(setting text: String) throws(Failure) {
    let words = text.lowercased().substituting(",", " ").words
    waits = words.compactMap { word in
      let unit = Self.units.first { $0.letter == word.last }
      guard let number = Double(unit == nil ? word : String(word.dropLast())) else { return nil }
      let seconds = (number * Double(unit?.seconds ?? 60)).rounded()
      return (1...Double(365 * Self.day)).contains(seconds) ? Int(seconds) : nil
    }
    guard waits.count == words.count, (1...Self.most).contains(waits.count) else {
      throw Failure("use up to \(Self.most) waits from 1s to 365d, such as 1m 10m 4h, or none")
    }
  }

  package var settingText: String {
    waits.compactMap { wait in Self.units.first { wait % $0.seconds == 0 }.map { "\(wait / $0.seconds)\($0.letter)" } }
      .joined(separator: " ")
  }

  /// How many waits come before the first that lasts a day or more.
  var countWithinDay: Int { waits.prefix { $0 < Self.day }.count }

  /// The step that a grade leads to from `step`, and the seconds until it. Nil where the card leaves its steps.
  func next(after step: Int, grade: Grade) -> (step: Int, seconds: Int)? {
    let step = min(step, waits.count - 1)
    switch grade {
    case .again: return (0, waits[0])
    case .hard: return (step, step == 0 ? firstHardWait : waits[step])
    case .good: return waits[safe: step + 1].map { (step + 1, $0) }
    case .easy: return nil
    }
  }

  /// The wait for Hard at the first step, which lies between those of Again and of Good.
  private var firstHardWait: Int {
    let seconds = waits.count > 1 ? (waits[0] + waits[1]) / 2 : min(waits[0] * 3 / 2, waits[0] + Self.day)
    return seconds > Self.day ? (seconds + Self.day / 2) / Self.day * Self.day : seconds
  }
}
