import Learning
import Packing
import Platform
import UnicodeText

/// Finding cards by a query, and putting them in order.
extension Selection {
  /// The keys of the members' cards that a query finds, in rising order.
  func keys(matching query: Query, setting: StateTest.Setting) throws -> [Int] {
    var needs = (tags: false, fields: false, kinds: false, records: false)
    for term in query.terms {
      switch term {
      case .text: needs.fields = true
      case .field: needs = (needs.tags, true, true, true)
      case .tag, .untagged, .flag, .tagExpression, .plainTag: needs.tags = true
      case .expression, .clozeText: needs.records = true
      case .noteType, .template, .ordinal: needs.kinds = true
      default: break
      }
    }
    // A page has no fields of its own where they would be the same as its cards' text.
    let columns = zip(
      [needs.tags, needs.fields, needs.kinds, needs.records], ["tags", "coalesce(fields, search)", "kinds", "records"])
    var (found, states): ([Int], StateReader?) = ([], nil)
    for file in files.sorted() {
      let matcher = try matcher(for: query, inFile: file, setting: setting, states: states)
      states = matcher.states
      try scanPages(of: file, columns: "size, " + columns.map { $0 ? $1 : "NULL" }.joined(separator: ", ")) {
        start, row in
        guard let member = membersByKey[row.integer(1)] else { return true }
        let count = row.integer(2).clamped(to: 0...CardPage.capacity)
        var records: [Range<Int>]?
        let page = QueryMatcher.Page(
          start: start, count: count, member: member, tags: PageTexts(bytes: row.bytes(3)),
          fields: PageTexts(bytes: row.bytes(4)), kinds: PageTexts(bytes: row.bytes(5))
        ) { place in
          records = records ?? Unpacker(row.bytes(6)).items()
          return records?[safe: place].map {
            CardRecord(unpacking: Unpacker(UnsafeRawBufferPointer(rebasing: row.bytes(6)[$0])), of: member.part.path)
              .challenge
          }
        }
        let present = member.visitors?.bits(from: Keys.place(of: start).place).passing ?? .max
        var places = try matcher.matches(query, among: ~(.max << count) & present, in: page)
        while places != 0 {
          found.append(start + places.trailingZeroBitCount)
          places &= places - 1
        }
        return true
      }
    }
    return found
  }

  /// Makes the matcher for one file. `known` is the table of states, if an earlier file has needed it.
  private func matcher(for query: Query, inFile file: Int, setting: StateTest.Setting, states known: StateReader?)
    throws
    -> QueryMatcher
  {
    var matcher = QueryMatcher(setting: setting, states: known)
    let store = members.first { $0.part.file == file && $0.part.isStored }?.part
    for term in Set(query.terms) {
      matcher.verdicts[term] = try store.flatMap { try judge(term, $0) }
      guard matcher.verdicts[term] == nil else { continue }
      switch term {
      case .state, .flag: matcher.states = try matcher.states ?? states()
      case .expression(let expression, _), .tagExpression(let expression):
        matcher.expressions[expression] = try expression.matcher()
      default: break
      }
    }
    return matcher
  }

  /// Returns the cards' keys in the given order. Ties keep the order of the files.
  func sorted(_ keys: [Int], by order: CardOrder, setting: StateTest.Setting) throws -> [Int] {
    guard order.key != .question else {
      var questions: [Int: [UInt8]] = [:]
      for file in files {
        try scanPages(of: file, columns: "search") { start, row in
          PageTexts(bytes: row.bytes(2)).forEachText { place, text in
            if admits(start + place) { questions[start + place] = Array(text.prefix { $0 != UInt8(ascii: "\n") }) }
          }
          return true
        }
      }
      return keys.map { (key: $0, text: questions[$0] ?? []) }
        .sorted {
          order.isReversed ? $1.text.lexicographicallyPrecedes($0.text) : $0.text.lexicographicallyPrecedes($1.text)
        }
        .map(\.key)
    }
    let states = try states()
    let ranked = try keys.map { key in
      (
        key: key,
        rank: try states.state(of: key).rank(by: order.key, in: setting).map { order.isReversed ? -$0 : $0 }
          ?? .infinity
      )
    }
    return ranked.sorted { $0.rank < $1.rank }.map(\.key)
  }

  /// Returns a reader of cards' states, in the direction that `Member.goesByReversed` chooses.
  private func states() throws -> StateReader {
    let states = StateReader(index)
    for member in members {
      guard let condition = member.goesByReversed else { continue }
      let sql = """
        SELECT key, \(DeckIndex.scheduleColumns) FROM cards c JOIN schedules s ON s.hash = ~c.hash
        WHERE key >= ?2 AND key < ?3 AND +part = ?1 AND \(condition) ORDER BY key
        """
      try database.scan(sql, [.integer(member.part.key)] + Keys.cards(ofFile: member.part.file).bounds) {
        try states.turn($0.integer(0), to: index.schedule($0, from: 1))
        return true
      }
    }
    return states
  }
}

extension DeckPart {
  /// The names that a query may call the part's columns or fields by.
  package var fieldNames: [String] { columnNames.all }
}
