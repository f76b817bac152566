import Learning
import SQLite

/// An event as a row of the history.
extension EventRecord {
  private static let leadingColumns: [String] = ["time", "kind", "nonce", "value", "extra"]

  static let columns: String = (leadingColumns + Field.names).joined(separator: ", ")
  static let columnCount: Int = leadingColumns.count + Field.names.count

  init(card: CardID, _ row: Row) {
    self.init(card: card, time: row.integer(0), kind: row.text(1), nonce: row.integer(2))
    value = row.optionalText(3)
    extra = row.optionalText(4)
    for field in Self.fields { self[field] = row.optionalInteger(5 + Int32(field.rawValue)) }
  }

  func bind(to row: inout Binder) {
    row.put(time)
    row.put(kind)
    row.put(nonce)
    row.put(value)
    row.put(extra)
    for field in Self.fields { row.put(self[field]) }
  }
}
