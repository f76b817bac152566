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
      let line = raw.begins("\"#") || raw.begins("\"sep=") ? raw.substituting("\"", "") : raw
      if index == 0, let named = line.after("sep=")?.first {
        (separator, lineCount) = (String(named), 1)
      } else if let (key, value) = line.after("#")?.cut(at: ":"), Self.keys.contains(key.lowercased()) {
        // A spreadsheet pads the line to the table's width.
        var kept = Substring(value)
        while kept.utf8.count > 1, kept.last.map(",;\t ".contains) == true { kept.removeLast() }
        values[key.lowercased()] = String(kept).trimmed.nonEmpty ?? String(kept)
        lineCount = index + 1
      } else if !line.begins("# "), !line.trimmed.isEmpty {
        break
      }
    }
    separator = values["separator"] ?? separator
  }

  subscript(key: String) -> String? { values[key] }

  var isAnki: Bool { values.keys.contains { $0 != "html" } }
  var isHTML: Bool? { values["html"].map { $0.lowercased() == "true" } }
  var tags: [String] { values["tags"]?.words ?? [] }
  var namesDecks: Bool { values["deck"] != nil || column("deck") != nil }
  var describesNotes: Bool { values["notetype"] != nil || Self.columnKeys.contains { column($0) != nil } }

  var columnNames: [String]? {
    values["columns"].map {
      $0.pieces(separator.map { Separator($0).text }?.nonEmpty ?? ($0.includes("\t") ? "\t" : ","))
    }
  }

  /// The index of a special column.
  func column(_ key: String) -> Int? { values["\(key) column"].flatMap { UInt16($0) }.map { Int($0) - 1 } }
}
