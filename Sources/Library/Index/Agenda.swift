import Learning
import SQLite

/// What may be studied on one day. Dealing and counting both come from here, so they always agree.
struct Agenda {
  struct Entry {
    var key: Int
    var due: Int
    var isReversed: Bool
    var note: Int
  }

  /// What has been answered today, in any deck.
  struct Answered {
    var notes: Set<Int> = []
    /// The direction in which each card was answered, by its key.
    var directions: [Int: Set<Bool>] = [:]
    /// New cards started, by deck and direction.
    var started: [Bool: [Int: Int]] = [:]

    init(on today: Day, in database: Database) throws {
      guard try database.integer("SELECT 1 FROM schedules WHERE last_day = ? LIMIT 1", .integer(today.number)) != nil
      else { return }
      for isReversed in [false, true] {
        let sql = """
          SELECT key, part, note, first_day FROM schedules s CROSS JOIN cards c ON c.hash = \(isReversed ? "~" : "")s.hash
          WHERE last_day = ?
          """
        try database.forEach(sql, .integer(today.number)) { row in
          notes.insert(row.integer(2))
          directions[row.integer(0), default: []].insert(isReversed)
          if row.integer(3) == today.number { started[isReversed, default: [:]][row.integer(1), default: 0] += 1 }
        }
      }
    }
  }

  /// Earliest first.
  private(set) var due: [Entry] = []
  /// Answered today, and still due.
  private(set) var missed: [Entry] = []
  private(set) var new: [Entry] = []
  private(set) var hasMoreNew: Bool = false
  /// Whether a card waits for tomorrow because another of its note has today.
  private(set) var holdsSiblings: Bool = false

  init(_ selection: Selection, answered: Answered, limit: Int, extraNew: Int, on today: Day) throws {
    var notes: Set<Int> = []
    for member in selection.members {
      let column = member.dueColumn
      let sql =
        "SELECT key, \(column), note FROM cards WHERE part = ?3 AND active AND \(column) <= ?4\(selection.filter) ORDER BY \(column), key"
      var own: Set<Int> = []
      try selection.scan(sql, .integer(member.part.key), .integer(today.number)) { row in
        let entry = Entry(key: row.integer(0), due: row.integer(1), isReversed: member.isReversed, note: row.integer(2))
        if answered.notes.contains(entry.note) {
          holdsSiblings = holdsSiblings || answered.directions[entry.key]?.contains(member.isReversed) != true
        } else {
          due.append(entry)
          if limit < .max { own.insert(entry.note) }
        }
        return own.count < limit
      }
    }
    if selection.members.count > 1 { due.sort { $0.due < $1.due } }
    let withSiblings = due.count
    notes.reserveCapacity(due.count)
    due.removeAll { !notes.insert($0.note).inserted }
    holdsSiblings = holdsSiblings || due.count < withSiblings
    try findMissed(in: selection, answered: answered, notes: &notes, on: today)
    notes.formUnion(answered.notes)
    for member in selection.members where new.count < limit {
      let allowance =
        member.settings.newPerDay + extraNew - (answered.started[member.isReversed]?[member.part.key] ?? 0)
      try findNew(in: member, of: selection, count: min(allowance, limit - new.count), notes: &notes, on: today)
    }
  }

  /// Missed cards are due today, and so would come after any backlog. They are looked up apart from it.
  private mutating func findMissed(in selection: Selection, answered: Answered, notes: inout Set<Int>, on today: Day)
    throws
  {
    for (key, directions) in answered.directions.sorted(by: { $0.key < $1.key }) {
      let sql =
        "SELECT part, note, due, due_reversed FROM cards WHERE key = ?3 AND active AND min(ifnull(due, ?4 + 1), ifnull(due_reversed, ?4 + 1)) <= ?4\(selection.filter)"
      try selection.forEach(sql, .integer(key), .integer(today.number)) { row in
        guard let member = selection.member(withKey: row.integer(0)), directions.contains(member.isReversed),
          let due = row.optionalInteger(member.isReversed ? 3 : 2), due <= today.number,
          notes.insert(row.integer(1)).inserted
        else { return }
        missed.append(Entry(key: key, due: due, isReversed: member.isReversed, note: row.integer(1)))
      }
    }
  }

  private mutating func findNew(
    in member: Selection.Member, of selection: Selection, count: Int, notes: inout Set<Int>, on today: Day
  ) throws {
    // The answer-first index holds only cards that have been started, so new ones are found in the file's own order.
    let place = member.isReversed ? "key BETWEEN ?4 AND ?5 AND +part = ?3" : "part = ?3"
    // The shuffle is a hash of the note, which stays the same from one launch to the next.
    let order = member.settings.shufflesNewCards ? "note" : "key"
    let sql =
      "SELECT key, note, ?5 FROM cards WHERE \(place) AND active AND \(member.dueColumn) IS NULL\(selection.filter) ORDER BY \(order)"
    let (range, end) = (DeckIndex.keys(of: member.part.source), new.count + count)
    try selection.scan(sql, .integer(member.part.key), range.first, range.last) { row in
      guard !notes.contains(row.integer(1)) else {
        holdsSiblings = true
        return true
      }
      guard new.count < end else {
        hasMoreNew = true
        return false
      }
      notes.insert(row.integer(1))
      new.append(Entry(key: row.integer(0), due: today.number, isReversed: member.isReversed, note: row.integer(1)))
      return true
    }
  }
}
