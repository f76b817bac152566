import Learning
import SQLite

/// An event as a row of the history.
extension EventRecord {
  private static let leadingColumns: [String] = ["time", "kind", "nonce", "value", "extra"]

  static let columns: String = (leadingColumns + Field.names).joined(separator: ", ")
  static let columnCount: Int = leadingColumns.count + Field.names.count

  /// The fields of a review, which come first.
  private static let reviewFields: [Field] = Array(fields.prefix(through: Field.factor.rawValue))
  static let reviewColumns: [String] = ["time"] + reviewFields.map(\.name)

  init(card: CardID, _ row: Row) {
    self.init(card: card, time: row.integer(0), kind: row.text(1), nonce: row.integer(2))
    value = row.optionalText(3)
    extra = row.optionalText(4)
    for field in Self.fields { self[field] = row.optionalInteger(5 + Int32(field.rawValue)) }
  }

  /// Binds only the values of `reviewColumns`.
  func bindReview(to row: inout Binder) {
    row.put(time)
    for field in Self.reviewFields { row.put(self[field]) }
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
