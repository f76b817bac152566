/// An `INSERT` for many rows. They go in by batches, so that the rows of a batch share one statement's set-up and
/// cursors.
package final class Insertion {
  private static let batchSize: Int = 32

  private let database: Database
  private let head: String
  private let placeholders: String
  /// The prepared statements, indexed by the number of rows that each inserts.
  private var statements: [Statement?] = Array(repeating: nil, count: batchSize + 1)

  /// `head` is all of the statement that comes before `VALUES`. Each row starts with `leading`: constants, and `?1`,
  /// `?2` and so on for values that the rows share. Then come `columns` values of its own.
  package init(_ head: String, leading: [String] = [], columns: Int, in database: Database) {
    self.database = database
    self.head = head
    placeholders = "(" + (leading + repeatElement("?", count: columns)).joined(separator: ",") + ")"
  }

  /// Inserts `count` rows, each of whose own columns `fill` gives in order. Returns how many were not ignored.
  @discardableResult
  package func run(count: Int, sharing shared: Int?..., fill: (_ row: Int, inout Binder) -> Void) throws -> Int {
    var inserted = 0
    for start in stride(from: 0, to: count, by: Self.batchSize) {
      let rows = start..<min(count, start + Self.batchSize)
      try statement(ofRows: rows.count).run { binder in
        for value in shared { binder.put(value) }
        for row in rows { fill(row, &binder) }
      }
      inserted += database.changes
    }
    return inserted
  }

  private func statement(ofRows count: Int) throws -> Statement {
    if let known = statements[count] { return known }
    let rows = repeatElement(placeholders, count: count).joined(separator: ",")
    statements[count] = try database.prepare("\(head) VALUES \(rows)")
    return try statement(ofRows: count)
  }
}
