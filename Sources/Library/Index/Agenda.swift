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

  /// Earliest first.
  private(set) var due: [Entry] = []
  /// Answered today, and still due.
  private(set) var missed: [Entry] = []
  private(set) var new: [Entry] = []
  private(set) var hasMoreNew: Bool = false
  /// Whether a card waits for tomorrow because another of its note has today.
  private(set) var holdsSiblings: Bool = false

  private let selection: Selection
  private let answered: TodaysAnswers
  /// The notes that have a card today.
  private var notes: Set<Int> = []

  private var today: Int { answered.day.number }

  /// `limit` is how many cards of each kind are wanted, and `extraNew` raises the day's limit on new ones.
  init(_ selection: Selection, answered: TodaysAnswers, limit: Int, extraNew: Int) throws {
    self.selection = selection
    self.answered = answered
    for member in selection.members { try findDue(in: member, limit: limit) }
    keepEarliestOfEachNote()
    try findMissed()
    notes.formUnion(answered.notes)
    for member in selection.members where new.count < limit {
      let allowance = member.settings.newPerDay + extraNew - answered.started(in: member)
      try findNew(in: member, count: min(allowance, limit - new.count))
    }
  }

  private mutating func findDue(in member: Selection.Member, limit: Int) throws {
    let column = member.dueColumn
    let sql =
      "SELECT key, \(column), note FROM cards WHERE part = ? AND active AND \(column) <= ? ORDER BY \(column), key"
    var found: Set<Int> = []
    let selection = selection
    try selection.scan(sql, .integer(member.part.key), .integer(today)) { row in
      let entry = Entry(key: row.integer(0), due: row.integer(1), isReversed: member.isReversed, note: row.integer(2))
      if answered.notes.contains(entry.note) {
        if !answered.includes(key: entry.key, isReversed: member.isReversed) { holdsSiblings = true }
      } else {
        due.append(entry)
        if limit < .max { found.insert(entry.note) }
      }
      return found.count < limit
    }
  }

  private mutating func keepEarliestOfEachNote() {
    if selection.members.count > 1 { due.sort { $0.due < $1.due } }
    notes.reserveCapacity(due.count)
    let withSiblings = exchange(&due, with: [])
    due = withSiblings.filter { notes.insert($0.note).inserted }
    if due.count < withSiblings.count { holdsSiblings = true }
  }

  /// Missed cards are due today, and so would come after any backlog. They are looked up apart from it.
  private mutating func findMissed() throws {
    for card in answered.stillDue where selection.admits(card.key) {
      guard selection.member(withKey: card.part)?.isReversed == card.isReversed else { continue }
      guard notes.insert(card.note).inserted else { continue }
      missed.append(Entry(key: card.key, due: today, isReversed: card.isReversed, note: card.note))
    }
  }

  private mutating func findNew(in member: Selection.Member, count: Int) throws {
    // The answer-first index holds only cards that have been started, so new ones are found in the file's own order.
    let keys = DeckIndex.keys(of: member.part.source)
    let place = member.isReversed ? "key >= ?2 AND key < ?3 AND +part = ?1" : "part = ?1"
    // The shuffle is a hash of the note, which stays the same from one launch to the next.
    let order = member.settings.shufflesNewCards ? "note" : "key"
    let sql = "SELECT key, note FROM cards WHERE \(place) AND active AND \(member.dueColumn) IS NULL ORDER BY \(order)"
    let end = new.count + count
    let selection = selection
    try selection.scan(sql, .integer(member.part.key), .integer(keys.lowerBound), .integer(keys.upperBound)) { row in
      let note = row.integer(1)
      if notes.contains(note) {
        holdsSiblings = true
      } else if new.count < end {
        notes.insert(note)
        new.append(Entry(key: row.integer(0), due: today, isReversed: member.isReversed, note: note))
      } else {
        hasMoreNew = true
        return false
      }
      return true
    }
  }
}
