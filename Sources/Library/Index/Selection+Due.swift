import Learning
import SQLite

/// What the index of due days says about a selection.
extension Selection {
  /// The keys of the cards that are not set aside.
  func activeKeys() throws -> [Int] {
    var keys: [Int] = []
    for member in members {
      try scan("SELECT key FROM cards WHERE part = ? AND active ORDER BY due", .integer(member.part.key)) { row in
        keys.append(row.integer(0))
        return true
      }
    }
    return keys
  }

  func firstDueDay(after day: Day) throws -> Day? {
    var days: [Day] = []
    for member in members {
      let column = member.dueColumn
      let sql = "SELECT key, \(column) FROM cards WHERE part = ? AND active AND \(column) > ? ORDER BY \(column)"
      try scan(sql, .integer(member.part.key), .integer(day.number)) { row in
        days.append(Day(row.integer(1)))
        return false
      }
    }
    return days.min()
  }

  /// Visits the number of cards due on each day, once for each member, whatever the tag and the search.
  func countDue(before end: Day, _ visit: (Day, Int) -> Void) throws {
    for member in members {
      let column = member.dueColumn
      let sql = "SELECT \(column), count(*) FROM cards WHERE part = ? AND active AND \(column) < ? GROUP BY 1"
      try database.forEach(sql, .integer(member.part.key), .integer(end.number)) { row in
        visit(Day(row.integer(0)), row.integer(1))
      }
    }
  }
}
