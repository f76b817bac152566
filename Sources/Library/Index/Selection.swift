import Learning
import SQLite
import UnicodeText

/// A `FlashDeck` as rows of the index, and the queries over them.
struct Selection {
  struct Member {
    var part: DeckIndex.Part
    var settings: Settings
    var isReversed: Bool

    init(_ part: DeckIndex.Part, settings: Settings) {
      (self.part, self.settings, isReversed) = (part, settings, settings.isAnswerFirst)
    }

    var dueColumn: String { isReversed ? "due_reversed" : "due" }
  }

  let database: Database
  /// In the order of their files.
  let members: [Member]
  /// The condition for the tag and the search, which takes the first two values of a statement.
  let filter: String
  private let filterValues: [Value]
  private let parts: [Int: Member]

  init(_ members: [Member], tag: String?, search: String?, database: Database) {
    (self.members, self.database) = (members, database)
    parts = Dictionary(members.map { ($0.part.key, $0) }) { first, _ in first }
    let (tag, search) = (
      tag.map { " " + ($0.after("#") ?? $0).caseFolded.words.joined(separator: "_") },
      search?.collapsed.searchFolded.nonEmpty
    )
    filter =
      (tag == nil ? "" : " AND (includes(tag_keys, ?1 || ' ') OR includes(tag_keys, ?1 || '::'))")
      + (search == nil ? "" : " AND includes(search, ?2)")
    filterValues = [Value(tag), Value(search)]
  }

  /// Runs a query that contains `filter`. Its own values are ?3 and up.
  func scan(_ sql: String, _ values: Value..., while body: (Row) throws -> Bool) throws {
    try database.prepare(sql).scan(filterValues + values, while: body)
  }

  func forEach(_ sql: String, _ values: Value..., body: (Row) throws -> Void) throws {
    try database.prepare(sql).forEach(filterValues + values, body: body)
  }

  func member(withKey key: Int) -> Member? { parts[key] }

  /// The cards' keys in file order. `condition` narrows them further, with `value` as ?5.
  func keys(skipping: Int = 0, limit: Int = .max, where condition: String = "", value: Value = .null) throws -> [Int] {
    var (keys, toSkip, seen): ([Int], Int, Set<Int>) = ([], skipping, [])
    for source in members.map(\.part.source) where keys.count < limit && seen.insert(source).inserted {
      let range = DeckIndex.keys(of: source)
      let sql = "SELECT key, part, ?5 FROM cards WHERE key BETWEEN ?3 AND ?4\(filter)\(condition) ORDER BY key"
      try scan(sql, range.first, range.last, value) { row in
        guard parts[row.integer(1)] != nil else { return true }
        if toSkip > 0 { toSkip -= 1 } else { keys.append(row.integer(0)) }
        return keys.count < limit
      }
    }
    return keys
  }

  /// The card with a key; answer-first if `isReversed`, or by default if its deck is studied so.
  func card(key: Int, isReversed: Bool? = nil) throws -> FlashCard? {
    let reversed =
      try isReversed
      ?? database.integer("SELECT part FROM cards WHERE key = ?", .integer(key)).flatMap { parts[$0]?.isReversed }
    return try card(where: "c.key = ?1", .integer(key), isReversed: reversed == true)
  }

  func card(_ id: CardID) throws -> FlashCard? {
    try card(where: "c.hash = ?1", .integer(DeckIndex.hash(of: id.base)), isReversed: id.isReversed)
  }

  func id(ofKey key: Int, isReversed: Bool) throws -> CardID? {
    try database.all("SELECT id FROM cards WHERE key = ?", .integer(key)) { CardID($0.text(0)) }.first.map {
      isReversed ? $0.reversed : $0
    }
  }

  /// Every active card with its weakness, deck by deck.
  func weaknesses(on today: Day, using model: MemoryModel) throws -> [(id: CardID, weakness: Double)] {
    var (cards, seen): ([(id: CardID, weakness: Double)], Set<Int>) = ([], [])
    for member in members {
      let sql = """
        SELECT id, c.hash, \(DeckIndex.scheduleColumns) FROM cards c LEFT JOIN schedules s ON s.hash = \(member.isReversed ? "~" : "")c.hash
        WHERE part = ?3 AND c.active\(filter) ORDER BY key
        """
      try forEach(sql, .integer(member.part.key)) { row in
        guard seen.insert(row.integer(1)).inserted else { return }
        let id = CardID(row.text(0))
        let weakness = DeckIndex.schedule(row, from: 2).weakness(on: today, using: model)
        cards.append((member.isReversed ? id.reversed : id, weakness))
      }
    }
    return cards
  }

  private func card(where condition: String, _ value: Value, isReversed: Bool) throws -> FlashCard? {
    let sql = """
      SELECT part, id, question, answer, pronunciation, extras, tags, line, note, c.active, \(DeckIndex.scheduleColumns)
      FROM cards c LEFT JOIN schedules s ON s.hash = \(isReversed ? "~" : "")c.hash WHERE \(condition)
      """
    var found: FlashCard?
    try database.prepare(sql).scan([value]) { row in
      guard let part = parts[row.integer(0)]?.part else { return true }
      let challenge = CardCoding.challenge(
        question: row.text(2), answer: row.text(3), pronunciation: row.optionalText(4), extras: row.optionalText(5))
      let id = CardID(row.text(1))
      found = FlashCard(
        id: isReversed ? id.reversed : id, challenge: isReversed ? challenge.reversed : challenge, deck: part.name,
        tags: row.text(6).words,
        origin: Origin(file: part.path, line: row.integer(7)), note: row.integer(8))
      found?.schedule = DeckIndex.schedule(row, from: 10)
      found?.schedule.isActive = row.integer(9) == 1
      return false
    }
    return found
  }
}
