import JSONCoding
import UnicodeText

/// How a value is written in the settings file: in quotes if it needs them, and perhaps with a comment after it.
enum ConfigValue {
  static func withoutComment(_ value: String) -> String {
    guard value.includes("#") || value.includes(";") else { return value.trimmed }
    let comment = value.indices.dropFirst(quotedLength(of: value)).first { index in
      "#;".contains(value[index]) && value[..<index].last?.isWhitespace == true
    }
    return String(value[..<(comment ?? value.endIndex)]).trimmed
  }

  /// How many characters of a value stand in quotes at its start, the quotes included.
  private static func quotedLength(of value: String) -> Int {
    guard let quote = value.first, "\"'".contains(quote) else { return 0 }
    var isEscaped = false
    for (offset, character) in value.enumerated().dropFirst() {
      if character == quote, !isEscaped { return offset + 1 }
      isEscaped = quote == "\"" && character == "\\" && !isEscaped
    }
    return 0
  }

  static func unquoted(_ value: String) -> String {
    guard value.count > 1, let quote = value.first, "\"'".contains(quote), value.last == quote else { return value }
    return (try? JSON(parsing: value))?.text ?? String(value.dropFirst().dropLast())
  }

  static func quotedIfNeeded(_ value: String) -> String {
    let looksQuoted = value.begins("\"") || value.begins("'")
    let looksCommented = value.includes(" #") || value.includes(" ;")
    let readsBack = value == value.printable.trimmed && !looksQuoted && !looksCommented
    return readsBack ? value : JSON.text(value).encoded
  }
}
