import Learning
import SQLite

extension DeckIndex {
  static let scheduleColumns: String =
    "s.due, s.stability, s.difficulty, s.first_day, s.last_day, s.reviews, s.missed, s.missed_practice"
  private static let schedulesName: String = "schedules"

  /// Replays whatever the history has gained, from this kuchi or another, and returns the model in force.
  func catchUp(with history: HistoryStore) throws -> MemoryModel {
    guard try revision(reachedBy: Self.schedulesName) != history.revision else { return try history.memoryModel }
    return try database.transaction {
      try history.database.snapshot {
        let model = try history.memoryModel
        var since = try revision(reachedBy: Self.schedulesName)
        if try !history.has(revision: since) {
          // The history has been replaced, by a backup for instance.
          try database.execute("DELETE FROM schedules; DELETE FROM synced; DELETE FROM progress")
          try database.execute("UPDATE cards SET due = NULL, due_reversed = NULL, active = 1")
          since = 0
        }
        // New parameters change every card's memory.
        if try history.hasChanges(to: HistoryStore.noCard, after: since) { since = 0 }
        var writer = ScheduleWriter(index: self, model: model)
        try history.forEachHistory(changedAfter: since) { try writer.add($1, of: $0) }
        try writer.flush()
        try markCaughtUp(with: history)
        return model
      }
    }
  }

  func markCaughtUp(with history: HistoryStore) throws {
    try set(revision: history.revision, reachedBy: Self.schedulesName)
  }

  /// The due day and activeness of these cards, in both directions, by hash.
  func standings(of hashes: [Int]) throws -> [Int: (due: Int?, isActive: Bool)] {
    var standings: [Int: (due: Int?, isActive: Bool)] = [:]
    func take(_ row: Row) { standings[row.integer(0)] = (row.optionalInteger(1), row.integer(2) == 1) }
    // For a large deck, one pass over the table beats looking each card up.
    guard hashes.count < 5000 else {
      try database.forEach("SELECT hash, due, active FROM schedules", body: take)
      return standings
    }
    guard try database.integer("SELECT 1 FROM schedules LIMIT 1") != nil else { return [:] }
    for hash in hashes + hashes.map(~) {
      try database.forEach("SELECT hash, due, active FROM schedules WHERE hash = ?", .integer(hash), body: take)
    }
    return standings
  }

  /// Reads `scheduleColumns`, which start at `first`.
  static func schedule(_ row: Row, from first: Int32) -> Schedule {
    var schedule = Schedule()
    schedule.due = row.optionalInteger(first).map(Day.init)
    schedule.memory =
      row.isNull(first + 1) ? nil : Memory(stability: row.real(first + 1), difficulty: row.real(first + 2))
    (schedule.firstDay, schedule.lastDay) = (
      row.optionalInteger(first + 3).map(Day.init), row.optionalInteger(first + 4).map(Day.init)
    )
    (schedule.reviews, schedule.lastWasMiss, schedule.missedPractice) = (
      row.integer(first + 5), row.integer(first + 6) == 1, row.optionalInteger(first + 7).map { $0 == 1 }
    )
    return schedule
  }

  func schedule(of id: CardID) throws -> Schedule? {
    try database.all(
      "SELECT \(Self.scheduleColumns), active FROM schedules s WHERE hash = ?", .integer(Self.hash(of: id))
    ) { row in
      var schedule = Self.schedule(row, from: 0)
      schedule.isActive = row.integer(8) == 1
      return schedule
    }.first
  }

  /// Whether anything has happened to the card, in either direction.
  func hasEvents(_ id: CardID) throws -> Bool { try schedule(of: id) != nil || schedule(of: id.reversed) != nil }

  func addMarks(to statistics: inout Statistics) throws {
    try database.forEach("SELECT marks FROM schedules") { statistics.add($0.bytes(0)) }
  }
}
