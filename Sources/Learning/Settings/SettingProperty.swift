import UnicodeText

/// Ties a setting's text to its typed property in `Settings`.
package struct SettingProperty {
  typealias Path<Value> = WritableKeyPath<Settings, Value>

  let values: SettingValues
  /// The text of the property's default.
  let standard: String
  /// Sets the property from a text that has been validated.
  let assign: (String, inout Settings) -> Void

  private static let defaults: Settings = Settings()

  static func text(_ path: Path<String>) -> Self {
    Self(values: .text, standard: defaults[keyPath: path]) { $1[keyPath: path] = $0 }
  }

  static func color(_ path: Path<String>) -> Self {
    Self(values: .color, standard: defaults[keyPath: path]) { $1[keyPath: path] = $0 }
  }

  /// A list, written with commas between its items.
  static func list(_ path: Path<[String]>) -> Self {
    Self(values: .text, standard: "") { $1[keyPath: path] = $0.pieces(",").compactMap(\.trimmed.nonEmpty) }
  }

  static func flag(_ path: Path<Bool>, _ yes: String = "on", or no: String = "off") -> Self {
    let words = defaults[keyPath: path] ? [yes, no] : [no, yes]
    return Self(values: .oneOf(words), standard: words[0]) { $1[keyPath: path] = $0 == yes }
  }

  static func choice<Value: CaseIterable & RawRepresentable<String>>(_ path: Path<Value>) -> Self {
    let standard = defaults[keyPath: path]
    return Self(values: .oneOf(Value.allCases.map { $0.rawValue }), standard: standard.rawValue) {
      $1[keyPath: path] = Value(rawValue: $0) ?? standard
    }
  }

  static func whole(_ path: Path<Int>, _ range: ClosedRange<Int>, step: Int) -> Self {
    let standard = defaults[keyPath: path]
    return Self(values: .whole(range, step: step), standard: String(standard)) {
      $1[keyPath: path] = Int($0) ?? standard
    }
  }

  static func number(_ path: Path<Double>, _ range: ClosedRange<Double>, step: Double) -> Self {
    let standard = defaults[keyPath: path]
    return Self(values: .number(range, step: step), standard: Setting.text(standard)) {
      $1[keyPath: path] = Double($0) ?? standard
    }
  }

  static func limit(_ path: Path<Int?>, step: Int) -> Self {
    Self(values: .limit(step: step), standard: "") { $1[keyPath: path] = Int($0) }
  }

  static func parsed<Value: SettingValue>(_ path: Path<Value?>) -> Self {
    Self(values: .parsed(Value.self), standard: "") { text, settings in
      settings[keyPath: path] = text.isEmpty || text == SettingValues.none ? nil : try? Value(setting: text)
    }
  }
}
