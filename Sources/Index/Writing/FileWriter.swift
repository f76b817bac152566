import Learning
import Platform
import SQLite

/// Puts files' cards into the index, and takes them out.
package struct FileWriter {
  /// What the tables of cards and of states repeat of a schedule.
  private struct Summary {
    let state: QueriedSchedule
    let standing: Int

    var due: Int? { state.due?.number }
    var isActive: Bool { state.isActive }

    init(_ schedule: Schedule) { (state, standing) = (QueriedSchedule(schedule), Standing.byte(of: schedule)) }
  }

  /// With more cards than this, a file is worth a second thread, one pass over the schedules rather than a look-up
  /// for each card, and sorting its hashes in one go.
  private static let largeFile: Int = 5000
  /// How many sources stay indexed after they have left the list, in case they are named again.
  private static let keptUnlistedSources: Int = 8

  private static let decrementCountSQL: String =
    "UPDATE counts SET cards = cards - 1 WHERE (part, state) = (SELECT part, \(Standing.state(of: "")) FROM cards WHERE key = ?)"

  private let index: DeckIndex

  private var database: Database { index.database }

  package init(_ index: DeckIndex) { self.index = index }

  /// Replaces a file's cards. `runs` give their decks. Only a note store has a `basis`.
  /// `unsaved` are schedules to index in place of those that the history gives.
  package func store(
    _ deck: ParsedDeck, in runs: [DeckRun], path: String, of source: SourceKey, signature: String, basis: String? = nil,
    assuming unsaved: [CardID: Schedule] = [:]
  ) throws {
    let cards = deck.cards
    let file = try register(deck, path: path, of: source, signature: signature, basis: basis)
    try clear(file: file)
    try insert(deck.leftOut, file: file)
    let paging = cards.count > Self.largeFile ? BackgroundTask { CardPage.pages(of: cards, in: runs) } : nil
    // Sorting the hashes once is quicker than inserting them at random, unless the index is larger than the file.
    let rebuildsIndex = try paging != nil && cards.count > database.integer("SELECT sum(size) FROM parts") ?? 0
    if rebuildsIndex { try database.execute("DROP INDEX cards_by_hash") }
    try insert(cards, in: runs, file: file, assuming: unsaved)
    if rebuildsIndex { try database.execute(DeckIndex.hashIndex) }
    try insert(paging?.value() ?? CardPage.pages(of: cards, in: runs), file: file)
    for (name, size) in Dictionary(runs.map { ($0.deck, $0.cards.count) }, uniquingKeysWith: +) {
      let key = Keys.part(ofFile: file, deck: name)
      try database.run(
        "INSERT INTO parts VALUES (?, ?, ?, ?)", .integer(key), .integer(file), .text(name), .integer(size))
    }
  }

  /// Replaces the cards at some `places` of a file with `deck`'s cards, whose own places must be among them. Does
  /// nothing if another kuchi has read the file since `known` was looked up.
  package func update(
    _ known: IndexedFile, at places: [Int], to deck: ParsedDeck, in runs: [DeckRun], signature: String,
    basis: String? = nil
  ) throws {
    let (file, firstKey) = (known.key, Keys.cards(ofFile: known.key).lowerBound)
    try database.transaction {
      let sql = "SELECT names FROM files WHERE key = ? AND signature = ?"
      guard
        let names = try database.first(
          sql, .integer(file), .text(known.signature), decode: { ColumnNaming(packed: $0.text(0)) })
      else { return }
      var entries = try takePages(holding: places.map { firstKey + $0 })
      for place in places {
        entries[firstKey + place] = nil
        try remove(card: firstKey + place)
      }
      try StateWriter(index).set(places.map { (firstKey + $0, QueriedSchedule()) })
      for page in CardPage.pages(of: deck.cards, in: runs) {
        for (offset, entry) in page.entries.enumerated() {
          entries[firstKey + page.start + offset] = (page.deck, entry)
        }
      }
      let inOrder = entries.keys.sorted().compactMap { key in entries[key].map { (key - firstKey, $0.deck, $0.entry) } }
      try insert(CardPage.pages(of: inOrder), file: file)
      try insert(deck.cards, in: runs, file: file)
      try insert(deck.leftOut, file: file)
      try countParts(of: file, named: Set(runs.map(\.deck)))
      try database.run(
        "UPDATE files SET signature = ?, basis = ?, rich = rich OR ?, names = ? WHERE key = ?", .text(signature),
        Value(basis),
        Value(deck.mayLookPoor), .text(names.joining(ColumnNaming(deck)).packed), .integer(file))
    }
  }

  /// Marks a file as unreadable. Its cards are kept, so that an edit can still be matched once it can be read again.
  package func markUnreadable(_ file: IndexedFile) throws {
    try database.run("UPDATE files SET signature = '' WHERE key = ? AND signature != ''", .integer(file.key))
  }

  package func remove(_ file: IndexedFile) throws {
    try database.transaction {
      try clear(file: file.key)
      try database.run("DELETE FROM files WHERE key = ?", .integer(file.key))
    }
  }

  /// Drops what was read for sources that are not on the list, but for the few that were read last.
  package func prune(keeping listed: Set<SourceKey>) throws {
    let sources = try database.all("SELECT source, options FROM files GROUP BY source, options ORDER BY max(key)") {
      SourceKey(identity: $0.text(0), optionsKey: $0.text(1))
    }
    for stray in sources.filter({ !listed.contains($0) }).dropLast(Self.keptUnlistedSources) {
      for file in try index.files(of: stray) { try remove(file) }
    }
  }

  /// Deletes the pages that some cards are on, and returns all that those held, by the cards' keys.
  private func takePages(holding keys: [Int]) throws -> [Int: (deck: String, entry: CardPage.Entry)] {
    let sql = """
      SELECT pages.key, pages.size, name, \(CardPage.columns) FROM pages CROSS JOIN parts ON parts.key = part
      WHERE pages.key <= ? ORDER BY pages.key DESC LIMIT 1
      """
    var entries: [Int: (deck: String, entry: CardPage.Entry)] = [:]
    for key in keys where entries[key] == nil {
      let start = try database.first(sql, .integer(key)) { row -> Int? in
        guard key < row.integer(0) + row.integer(1) else { return nil }
        let own = CardPage.entries(texts: (3...6).map { Array(row.bytes($0)) }, records: Array(row.bytes(7)))
        for (offset, entry) in own.enumerated() { entries[row.integer(0) + offset] = (row.text(2), entry) }
        return row.integer(0)
      }
      try database.run("DELETE FROM pages WHERE key = ?", Value(start))
    }
    return entries
  }

  private func remove(card key: Int) throws {
    try database.run(Self.decrementCountSQL, .integer(key))
    try database.run("DELETE FROM cards WHERE key = ?", .integer(key))
    try database.run("DELETE FROM left_out WHERE key = ?", .integer(key))
  }

  /// Recounts the cards of a file's parts, and drops the empty parts. `names` are decks that may be new to the file.
  private func countParts(of file: Int, named names: Set<String>) throws {
    for name in names {
      try database.run(
        "INSERT OR IGNORE INTO parts VALUES (?, ?, ?, 0)", .integer(Keys.part(ofFile: file, deck: name)),
        .integer(file), .text(name))
    }
    let (own, keys) = ("key >= ? AND key < ?", Keys.parts(ofFile: file).bounds)
    try database.prepare("UPDATE parts SET size = (SELECT total(cards) FROM counts WHERE part = key) WHERE \(own)").run(
      keys)
    try database.prepare("DELETE FROM parts WHERE size = 0 AND \(own)").run(keys)
  }

  private func insert(_ leftOut: [ParsedDeck.LeftOut], file: Int) throws {
    try Insertion("INSERT OR REPLACE INTO left_out", columns: 3, in: database).run(count: leftOut.count) { index, row in
      row.put(Keys.cards(ofFile: file).lowerBound + leftOut[index].place)
      row.put(leftOut[index].deck)
      row.put(leftOut[index].message)
    }
  }

  /// Notes that a file has been read, and returns its key.
  private func register(_ deck: ParsedDeck, path: String, of source: SourceKey, signature: String, basis: String?)
    throws -> Int
  {
    let sql = """
      INSERT INTO files VALUES (NULL, ?, ?, ?, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT (source, options, path) DO UPDATE
      SET signature = ?4, problems = ?5, skipped = ?6, first_line = ?7, languages = ?8, rich = ?9, names = ?10, basis = ?11
      RETURNING key
      """
    let flaws = IndexedFile.Flaws(deck)
    return try database.integer(
      sql, .text(source.identity), .text(source.optionsKey), .text(path), .text(signature),
      Value(flaws?.count), Value(flaws?.skippedRows), Value(flaws?.firstLine), .text(Languages(deck).packed),
      .integer(deck.mayLookPoor ? 1 : 0), .text(ColumnNaming(deck).packed), Value(basis)) ?? 0
  }

  private func insert(_ cards: [FlashCard], in runs: [DeckRun], file: Int, assuming unsaved: [CardID: Schedule] = [:])
    throws
  {
    let hashes = cards.indices.map { Keys.hash(of: cards[$0].id) }
    var known = try summaries(of: hashes)
    for (id, schedule) in unsaved { known[Keys.hash(of: id)] = Summary(schedule) }
    var states: [(key: Int, state: QueriedSchedule)] = []
    let firstKey = Keys.cards(ofFile: file).lowerBound
    // Under the default conflict rule, SQLite would keep a journal of its own for each statement.
    let insertion = Insertion("INSERT OR IGNORE INTO cards", columns: 11, in: database)
    for run in runs {
      let part = Keys.part(ofFile: file, deck: run.deck)
      var counts: [Int: Int] = [:]
      try insertion.run(count: run.cards.count) { offset, row in
        let position = run.cards.lowerBound + offset
        let hash = hashes[position]
        let own = known[hash]
        let key = firstKey + run.place + offset
        if let own { states.append((key, own.state)) }
        row.put(key)
        row.put(part)
        row.put(hash)
        row.put(cards[position].note ?? hash)
        row.put(own?.isActive ?? true)
        row.put(own?.due)
        let reversed = known[~hash]
        row.put(reversed?.due)
        row.put(cards[position].challenge.isReversible)
        let standing = (own?.standing ?? 0) | (reversed?.standing ?? 0) << Standing.reversedShift
        row.put(standing)
        row.put(cards[position].id.description)
        if let word = cards[position].challenge.wordToWrite { row.put(word) } else { row.put(nil as Int?) }
        counts[
          Standing.state(
            standing: standing, isNewReversed: reversed?.due == nil, isNew: own?.due == nil,
            isActive: own?.isActive ?? true), default: 0] += 1
      }
      for (state, count) in counts {
        try database.run(
          "INSERT INTO counts VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET cards = cards + ?3", .integer(part),
          .integer(state), .integer(count))
      }
    }
    try StateWriter(index).set(states)
  }

  private func insert(_ pages: [CardPage], file: Int) throws {
    let firstKey = Keys.cards(ofFile: file).lowerBound
    try Insertion("INSERT OR IGNORE INTO pages", columns: 8, in: database).run(count: pages.count) { index, row in
      let page = pages[index]
      row.put(firstKey + page.start)
      row.put(Keys.part(ofFile: file, deck: page.deck))
      row.put(page.count)
      row.put(page.tags)
      row.put(page.kinds)
      if let fields = page.fields { row.put(fields) } else { row.put(nil as Int?) }
      row.put(page.search)
      row.put(page.records.bytes)
    }
  }

  /// Returns what is known of these cards in both directions, by hash.
  private func summaries(of hashes: [Int]) throws -> [Int: Summary] {
    var found: [Int: Summary] = [:]
    func take(_ row: Row) {
      var schedule = index.schedule(row, from: 2)
      schedule.isActive = row.flag(1)
      found[row.integer(0)] = Summary(schedule)
    }
    let all = "SELECT hash, active, \(DeckIndex.scheduleColumns) FROM schedules s"
    if hashes.count > Self.largeFile {
      try database.forEach(all, body: take)
    } else if try database.integer("SELECT 1 FROM schedules LIMIT 1") != nil {
      let one = all + " WHERE hash = ?"
      for hash in hashes + hashes.map(~) { try database.forEach(one, .integer(hash), body: take) }
    }
    return found
  }

  private func clear(file: Int) throws {
    let cards = Keys.cards(ofFile: file)
    for (table, keys) in [
      ("cards", cards), ("pages", cards), ("left_out", cards), ("states", cards), ("parts", Keys.parts(ofFile: file)),
    ] {
      try database.prepare("DELETE FROM \(table) WHERE key >= ? AND key < ?").run(keys.bounds)
    }
    try database.prepare("DELETE FROM counts WHERE part >= ? AND part < ?").run(Keys.parts(ofFile: file).bounds)
  }
}
