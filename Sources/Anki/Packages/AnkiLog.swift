import Learning
import Platform
import SQLite

/// A package's history: for each card, its log and its state in Anki, as events.
package struct AnkiLog: RandomAccessCollection, Sendable {
  /// Where a log is to be read from. Reading opens a connection of its own, so any thread can do it.
  package struct Source: Sendable {
    let file: String
    let packagePath: String
    /// Whether the collection is a copy of a linked profile, whose flags are imported as events.
    let isFromProfile: Bool

    package func read(utcOffset: Int) throws -> AnkiLog {
      let collection = try AnkiCollection(file: file, packagePath: packagePath)
      var log = try collection.blamingPackage { try AnkiLog(collection, utcOffset: utcOffset) }
      log.isFromProfile = isFromProfile
      return log
    }
  }

  package struct Card {
    package let id: CardID
    package let ankiID: Int
    /// The events for the card's log, followed by those for its current state.
    package let logged: [Event]
    /// When Anki last changed the card.
    fileprivate let changed: Int
    /// Nil if the card's note is in `refusedGUIDs`.
    fileprivate let isSuspended: Bool?

    /// The card's interval and ease, if its log says nothing of its memory.
    package var standing: AnkiRow? {
      for case .dueDay(_, _, let row) in logged.lazy.map(\.kind) { return row }
      return nil
    }

    /// Returns `logged`, with an event if the suspension differs from `wasSuspended`. Only a change made in Anki
    /// counts, so that importing again does not undo a restore made in kuchi.
    package func events(wasSuspended: Bool) -> [Event] {
      guard let isSuspended, isSuspended != wasSuspended, !id.isReversed else { return logged }
      return logged + [Event(imported: isSuspended ? .setAside : .restore, card: id, time: changed)]
    }
  }

  /// A row of Anki's log, kept small since there may be millions.
  private struct Entry {
    var time: Int
    var card: Int32
    var duration: Int32
    var interval: Int32
    var factor: UInt16
    var rating: UInt8
    var type: UInt8

    /// Whether the row is an answer that memory can be replayed from.
    var isReplayable: Bool { (1...4).contains(rating) && (type == 0 || interval > 0) && !(type == 3 && factor == 0) }
  }

  /// The guids of notes that are not imported, whose history must not reach another note with the same guid.
  package var refusedGUIDs: Set<String> = []
  /// kuchi's id for each card whose id does not follow from its guid and ordinal, by Anki's id.
  package var names: [Int: CardID] = [:]
  private var isFromProfile: Bool = false
  private let cards: [(id: CardID, row: AnkiCardRow)]
  /// The log's rows, sorted by card and then by time. `starts` has the index of each card's first row.
  private let entries: [Entry]
  private let starts: [Int]
  private let calendar: ProfileCalendar
  private let isFirstScheduler: Bool

  /// Reads the log of every card, or of the cards whose ids are in `only`.
  init(_ collection: AnkiCollection, utcOffset: Int, only: [Int]? = nil) throws {
    calendar = try ProfileCalendar(collection, utcOffset: utcOffset)
    isFirstScheduler = try collection.setting("schedVer") ?? 1 < 2

    let sql = "SELECT \(AnkiCardRow.columns), guid FROM cards c CROSS JOIN notes n ON n.id = nid"
    func decode(_ row: Row) -> (id: CardID, row: AnkiCardRow) {
      let card = AnkiCardRow(row)
      let guid = AnkiCollection.guid(row.text(AnkiCardRow.columnCount), ofNote: card.note)
      return (CardID(guid: guid, ordinal: card.ordinal), card)
    }
    cards =
      try only?.sorted().compactMap {
        try collection.database.first(sql + " WHERE c.id = ?", .integer($0), decode: decode)
      }
      ?? collection.database.all(sql + " ORDER BY c.id", decode: decode)
    let all = try Self.entries(in: collection, of: cards.map(\.row.id), isEveryCard: only == nil)
    (entries, starts) = Self.grouped(all, cardCount: cards.count)
  }

  package var startIndex: Int { 0 }
  package var endIndex: Int { cards.count }

  package subscript(position: Int) -> Card {
    let row = cards[position].row
    let id = names.isEmpty ? cards[position].id : names[row.id] ?? cards[position].id
    guard refusedGUIDs.isEmpty || !refusedGUIDs.contains(id.guid.guid) else {
      return Card(id: id, ankiID: row.id, logged: [], changed: 0, isSuspended: nil)
    }
    let own = entries[starts[position]..<starts[position + 1]]
    var events: [Event] = []
    events.reserveCapacity(own.count + 1)
    for entry in own { events.append(Event(imported: kind(of: entry), card: id, time: entry.time)) }

    let lastEntry = own.last?.time ?? 0
    let changed = Swift.max(row.modified.clamped(to: 0...ProfileCalendar.latestSecond) * 1000, lastEntry + 1)
    let due = dueDay(of: row, changed: changed)
    if let standing = row.standing, !own.contains(where: \.isReplayable) {
      // Release 1.0.0 dated this event `changed`. A later time lets importing again mend a card that it brought.
      events.append(Event(imported: .dueDay(due, after: lastEntry, standing: standing), card: id, time: changed + 1))
    } else if due != nil || !own.isEmpty {
      events.append(Event(imported: .dueDay(due, after: lastEntry), card: id, time: changed))
    }
    if isFromProfile, row.flag > 0 { events.append(Event(imported: .flag(row.flag), card: id, time: changed)) }
    return Card(id: id, ankiID: row.id, logged: events, changed: changed, isSuspended: row.isSuspended)
  }

  private func dueDay(of row: AnkiCardRow, changed: Int) -> Day? {
    guard !row.isNew else { return nil }
    let due = calendar.day(due: row.due)
    // An import's buried card is put off to the next day. A linked card's row keeps its burial, so it needs no delay.
    return row.isBuried && !isFromProfile ? Swift.max(due, calendar.day(at: changed) + 1) : due
  }

  private func kind(of entry: Entry) -> Event.Kind {
    let row = AnkiRow(type: Int(entry.type), interval: Int(entry.interval), factor: Int(entry.factor))
    var rating = Int(entry.rating)
    // The first scheduler had no Hard button while learning or relearning.
    if isFirstScheduler, row.type == 0 || row.type == 2, (2...3).contains(rating) { rating += 1 }
    guard let grade = Grade(rawValue: rating), !row.isPreview else {
      return row.isReset ? .reset(anki: row) : .ankiEntry(row, rating: rating, duration: Int(entry.duration))
    }
    let answer = Answer(grade, on: calendar.day(at: entry.time), duration: Int(entry.duration))
    return .review(answer, due: answer.day + Swift.max(0, row.interval), anki: row)
  }

  /// Reads the log's rows for some cards. For every card, a scan by time and a sort are quicker than using the index.
  private static func entries(in collection: AnkiCollection, of cardIDs: [Int], isEveryCard: Bool) throws -> [Entry] {
    var entries: [Entry] = []
    func take(_ row: Row) {
      guard let card = cardIDs.sortedIndex(of: row.integer(1)) else { return }
      let entry = Entry(
        time: row.integer(0).clamped(to: 0...ProfileCalendar.latestSecond * 1000 + 999),
        card: Int32(card),
        duration: Int32(clamping: row.integer(5)),
        interval: Int32(row.integer(3).clamped(to: -1_000_000_000...1_000_000)),
        factor: UInt16(clamping: row.integer(4)),
        rating: UInt8(clamping: row.integer(2)),
        type: UInt8(clamping: row.integer(6)))
      entries.append(entry)
    }
    let select = "SELECT id, cid, ease, ivl, factor, time, type FROM revlog"
    if isEveryCard {
      try collection.database.forEach(select + " ORDER BY id", body: take)
    } else {
      for id in cardIDs {
        try collection.database.forEach(select + " WHERE cid = ? ORDER BY id", .integer(id), body: take)
      }
    }
    return entries
  }

  /// Groups the entries by card with a counting sort, which keeps each card's entries in their order.
  private static func grouped(_ entries: [Entry], cardCount: Int) -> (entries: [Entry], starts: [Int]) {
    var starts = [Int](repeating: 0, count: cardCount + 1)
    for entry in entries { starts[Int(entry.card) + 1] += 1 }
    for card in 0..<cardCount { starts[card + 1] += starts[card] }
    var next = starts
    var grouped = entries
    for entry in entries {
      grouped[next[Int(entry.card)]] = entry
      next[Int(entry.card)] += 1
    }
    return (grouped, starts)
  }
}
