import Learning
import UnicodeText

/// The `#key:value` lines that start Anki's text format, and the `sep=` line that starts some spreadsheets' CSV.
struct AnkiHeader {
  static let columnKeys: [String] = ["guid", "notetype", "deck", "tags", "cards", "imported"]
  private static let keys: Set<String> = Set(
    ["separator", "html", "tags", "columns", "notetype", "deck", "if matches", "match scope"]
      + columnKeys.map { "\($0) column" })

  private var values: [String: String] = [:]
  private(set) var separator: String?
  private(set) var lineCount: Int = 0

  init(_ lines: [String]) {
    for (index, raw) in lines.prefix(50).enumerated() {
      let isQuoted = raw.begins("\"#") || raw.begins("\"sep=")
      let line = isQuoted ? raw.substituting("\"", "") : raw
      if index == 0, let named = line.after("sep=")?.first {
        separator = String(named)
        lineCount = 1
      } else if let (key, value) = line.after("#")?.cut(at: ":"), Self.keys.contains(key.lowercased()) {
        values[key.lowercased()] = Self.withoutPadding(value)
        lineCount = index + 1
      } else if !line.begins("#"), !line.trimmed.isEmpty {
        break
      }
    }
    separator = values["separator"] ?? separator
  }

  subscript(key: String) -> String? { values[key] }

  var isAnki: Bool { values.keys.contains { $0 != "html" } }
  var isHTML: Bool? { values["html"].map { $0.lowercased() == "true" } }
  var markup: Layout.Markup? { isHTML.map { $0 ? .html : .plain } }
  var tags: [String] { values["tags"]?.words ?? [] }
  var namesDecks: Bool { values["deck"] != nil || column("deck") != nil }
  var describesNotes: Bool { values["notetype"] != nil || Self.columnKeys.contains { column($0) != nil } }

  var columnNames: [String]? {
    guard let names = values["columns"] else { return nil }
    if let separator, let declared = Separator(separator).text.nonEmpty { return names.pieces(declared) }
    return names.pieces(names.includes("\t") ? "\t" : ",")
  }

  /// Returns the index, counted from 0, that a line such as `#guid column:1` gives for `key`.
  func column(_ key: String) -> Int? {
    guard let value = values["\(key) column"], let number = UInt16(value) else { return nil }
    return Int(number) - 1
  }

  /// Drops the separators with which a spreadsheet pads a header line to the table's width. The value may itself be a
  /// separator, so one character is always kept.
  private static func withoutPadding(_ value: String) -> String {
    var kept = value
    while kept.utf8.count > 1, let last = kept.last, ",;\t ".contains(last) { kept.removeLast() }
    return kept.trimmed.nonEmpty ?? kept
  }
}
