import Learning
import Platform
import SQLite

/// One card's rows of `revlog`, oldest first.
struct ProfileLog {
  struct Entry: Equatable {
    /// The row's id, which is its time in milliseconds.
    var time: Int
    var isSynced: Bool = false
    /// The grade from 1 to 4, or 0 for a change made by hand.
    var rating: Int = 0
    var row: AnkiRow
    var lastInterval: Int = 0
    var duration: Int = 0

    var isAnswer: Bool { rating > 0 && !row.isPreview }
    var isByHand: Bool { row.type >= 4 }

    func answer(in calendar: ProfileCalendar) -> Answer? {
      Grade(rawValue: rating).flatMap { isAnswer ? Answer($0, on: calendar.day(at: time), duration: duration) : nil }
    }

    /// Whether this row could have been written for an event of kuchi's. Such a row's id is the event's time, or the
    /// next that was free.
    func records(_ event: Event) -> Bool {
      guard (0..<1000).contains(time - event.time) else { return false }
      switch event.kind {
      case .review(let answer, _, _, _):
        return isAnswer && rating == answer.grade.rawValue
          && (time == event.time || answer.mayBeLogged(withDuration: duration))
      case .ankiEntry(_, let own, _): return row.isPreview && rating == own
      case .reset: return row.isReset
      case .dueDay: return isByHand && !row.isReset
      default: return isByHand
      }
    }
  }

  private let card: Int
  private let collection: OpenCollection
  private(set) var entries: [Entry]

  init(of card: Int, in collection: OpenCollection) throws {
    self.card = card
    self.collection = collection
    let sql = "SELECT id, usn, ease, type, ivl, factor, lastIvl, time FROM revlog WHERE cid = ? ORDER BY id"
    entries = try collection.database.all(sql, .integer(card)) { row in
      Entry(
        time: row.integer(0).clamped(to: 0...ProfileCalendar.latestSecond * 1000),
        isSynced: row.integer(1) != OpenCollection.unsent, rating: row.integer(2),
        row: AnkiRow(type: row.integer(3), interval: row.integer(4), factor: row.integer(5)),
        lastInterval: row.integer(6),
        duration: Int(Int32(clamping: row.integer(7))))
    }
  }

  var resets: Int { entries.count(where: \.row.isReset) }

  var answersSinceReset: [Entry] { entries.reversed().prefix { !$0.row.isReset }.filter(\.isAnswer).reversed() }

  /// Returns the entry that each event was written as, if any. Exact times are matched first, and then the other events
  /// in their order.
  func entries(recording events: [Event]) -> [Entry?] {
    var free = entries
    var found = [Entry?](repeating: nil, count: events.count)
    for isExact in [true, false] {
      for (place, event) in events.enumerated() where found[place] == nil {
        found[place] = free.firstIndex { $0.records(event) && (!isExact || $0.time == event.time) }.map {
          free.remove(at: $0)
        }
      }
    }
    return found
  }

  /// Adds a row under the first free id from its time on, and returns that id.
  mutating func insert(_ wanted: Entry) throws -> Int {
    var entry = wanted
    entry.time = try collection.freeID(from: wanted.time, in: "revlog")
    try write(entry, to: collection)
    entries.insert(entry, at: entries.firstIndex { $0.time > entry.time } ?? entries.count)
    return entry.time
  }

  /// Makes the card's log in another collection equal to this one.
  func copy(to other: OpenCollection) throws {
    let held = try ProfileLog(of: card, in: other).entries
    let shared = zip(held, entries).prefix(while: ==).count
    if let first = held[safe: shared] {
      try other.write("DELETE FROM revlog WHERE cid = ? AND id >= ?", [.integer(card), .integer(first.time)])
    }
    for entry in entries[shared...] { try write(entry, to: other) }
  }

  private func write(_ entry: Entry, to collection: OpenCollection) throws {
    let values = [
      entry.time, card, entry.isSynced ? 0 : OpenCollection.unsent, entry.rating, entry.row.interval,
      entry.lastInterval,
      entry.row.factor, entry.duration, entry.row.type,
    ]
    try collection.write("INSERT OR REPLACE INTO revlog VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values.map(Value.integer))
  }

  /// Deletes a row, unless it has been synced: deleting that would make the next sync a full one.
  mutating func withdraw(_ entry: Entry) throws {
    try collection.write("DELETE FROM revlog WHERE id = ? AND usn = -1", [.integer(entry.time)])
    entries.removeAll { $0 == entry && !$0.isSynced }
  }
}
