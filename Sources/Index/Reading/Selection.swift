import Learning
import Platform
import SQLite
import UnicodeText

/// Some of the index's cards: those of a few parts, perhaps narrowed by a query. It only reads.
package struct Selection {
  /// Answers a term for the cards of a part's note store, unless the index can.
  package typealias Judge = (_ term: Query, DeckPart) throws -> Verdicts?

  let index: DeckIndex
  /// The selected parts, in the order of their files.
  package let members: [Member]
  let membersByKey: [Int: Member]
  let judge: Judge
  /// The keys of the cards that the deck is narrowed to, in rising order; nil if it is not.
  private var matches: [Int]?
  /// The selected cards' keys in the order that they are listed in; nil for the order of the files.
  private var listed: [Int]?

  var database: Database { index.database }

  package init(_ members: [Member], in index: DeckIndex, judge: @escaping Judge = { _, _ in nil }) {
    self.judge = judge
    self.members = members
    self.index = index
    membersByKey = Dictionary(members.map { ($0.part.key, $0) }) { first, _ in first }
    if let book = members.lazy.compactMap(\.strokes).first { index.defineStrokeTest(book) }
  }

  package func narrowed(to deck: FlashDeck, setting: StateTest.Setting) throws -> Selection {
    var narrowed = self
    if let query = deck.query?.query ?? (wholeMembers.count < members.count ? .all([]) : nil) {
      narrowed.matches = try keys(matching: query, setting: setting)
    }
    if let order = deck.order {
      narrowed.listed = try narrowed.sorted(narrowed.keys(skipping: 0, limit: .max), by: order, setting: setting)
    }
    return narrowed
  }

  /// Narrows each member by a query of its own, if it has one.
  package func narrowed(by search: (Member) -> Search?, setting: StateTest.Setting) throws -> Selection {
    guard members.contains(where: { search($0) != nil }) else { return self }
    var narrowed = self
    narrowed.matches = try Dictionary(grouping: members, by: search).flatMap { search, members in
      try Selection(members, in: index, judge: judge).keys(matching: search?.query ?? .all([]), setting: setting)
    }.sorted()
    return narrowed
  }

  package var count: Int { matches?.count ?? members.reduce(0) { $0 + $1.part.size } }

  /// Runs several queries on one unchanging view of the index.
  package func snapshot<Result>(_ body: () throws -> Result) throws -> Result { try database.snapshot(body) }

  /// The members that are selected as a whole, and not only for their cards in a filtered deck.
  var wholeMembers: [Member] { members.filter { $0.visitors == nil } }

  /// The files' keys, in order.
  var files: [Int] { members.map(\.part.file).uniqued() }

  /// Whether a card of one of the members passes the query.
  func admits(_ key: Int) -> Bool { matches?.sortedIndex(of: key) != nil || matches == nil }

  /// Steps through the rows of a query whose first column is a card's key, passing over cards that are not admitted.
  func scan(_ sql: String, _ values: Value..., while body: (Row) throws -> Bool) throws {
    guard matches?.isEmpty != true else { return }
    try database.scan(sql, values) { row in try !admits(row.integer(0)) || body(row) }
  }

  /// The cards' keys in the order that they are listed in.
  func keys(skipping: Int, limit: Int) throws -> [Int] {
    if let listed { return Array(listed.dropFirst(skipping).prefix(limit)) }
    let wanted = limit == .max ? limit : skipping + limit
    var keys: [Int] = []
    for file in files where keys.count < wanted {
      if case let own = members.filter({ $0.part.file == file }), own.count > 1, own[0].part.isStored {
        keys += try self.keys(of: own)
        continue
      }
      if let matches {
        let range = Keys.cards(ofFile: file)
        keys += matches[matches.insertionIndex(of: range.lowerBound)..<matches.insertionIndex(of: range.upperBound)]
        continue
      }
      try scanPages(of: file, columns: "size") { first, row in
        keys += first..<first + row.integer(2).clamped(to: 0...CardPage.capacity)
        return keys.count < wanted
      }
    }
    return Array(keys.dropFirst(skipping).prefix(limit))
  }

  /// Returns the keys of a note store's cards deck by deck, wherever they stand in the store.
  private func keys(of stored: [Member]) throws -> [Int] {
    var pages: [Int: [Range<Int>]] = [:]
    try scanPages(of: stored[0].part.file, columns: "size") { first, row in
      pages[row.integer(1), default: []].append(first..<first + row.integer(2).clamped(to: 0...CardPage.capacity))
      return true
    }
    return stored.flatMap { pages[$0.part.key, default: []].joined().filter(admits) }
  }

  /// Steps through the members' pages of one file, with the key of each one's first card. In the row, `columns` start
  /// at index 2.
  func scanPages(of file: Int, columns: String, while body: (Int, Row) throws -> Bool) throws {
    let sql = "SELECT key, part, \(columns) FROM pages WHERE key >= ? AND key < ? ORDER BY key"
    try database.scan(sql, Keys.cards(ofFile: file).bounds) { row in
      try membersByKey[row.integer(1)] == nil || body(row.integer(0), row)
    }
  }
}
