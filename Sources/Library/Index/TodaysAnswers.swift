import Learning
import SQLite

/// The cards that have been answered on one day, in any deck.
struct TodaysAnswers {
  struct Card {
    var key: Int
    var part: Int
    var note: Int
    var isReversed: Bool
  }

  let day: Day
  private(set) var notes: Set<Int> = []
  /// In the order of their keys.
  private(set) var stillDue: [Card] = []
  /// In these two, the complement of a key stands for the answer-first direction.
  private var keys: Set<Int> = []
  private var startedByPart: [Int: Int] = [:]

  init(on day: Day, in database: Database) throws {
    self.day = day
    let today = Value.integer(day.number)
    guard try database.integer("SELECT 1 FROM schedules WHERE last_day = ? LIMIT 1", today) != nil else { return }
    let sql = """
      SELECT key, part, note, c.hash != s.hash, first_day = ?1, c.active AND s.due <= ?1
      FROM schedules s CROSS JOIN cards c ON c.hash IN (s.hash, ~s.hash) WHERE last_day = ?1
      """
    try database.forEach(sql, today) { row in
      let card = Card(key: row.integer(0), part: row.integer(1), note: row.integer(2), isReversed: row.flag(3))
      notes.insert(card.note)
      keys.insert(card.isReversed ? ~card.key : card.key)
      if row.flag(4) { startedByPart[card.isReversed ? ~card.part : card.part, default: 0] += 1 }
      if row.flag(5) { stillDue.append(card) }
    }
    stillDue.sort { $0.key < $1.key }
  }

  func includes(_ key: Int) -> Bool { keys.contains(key) || keys.contains(~key) }

  func includes(key: Int, isReversed: Bool) -> Bool { keys.contains(isReversed ? ~key : key) }

  /// How many new cards have been started in a deck, in the direction in which it is studied.
  func started(in member: Selection.Member) -> Int {
    startedByPart[member.isReversed ? ~member.part.key : member.part.key] ?? 0
  }
}
