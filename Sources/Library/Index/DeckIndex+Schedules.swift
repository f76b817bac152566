import Learning
import SQLite

/// What is derived from the history.
extension DeckIndex {
  /// What the table of cards repeats of a schedule.
  struct Standing {
    var due: Int?
    var isActive: Bool
  }

  static let scheduleColumns: String =
    "s.due, s.stability, s.difficulty, s.first_day, s.last_day, s.reviews, s.missed, s.missed_practice, s.practice_misses"
  private static let schedulesName: String = "schedules"
  /// For more cards than this, one pass over the schedules beats looking each card up.
  private static let mostLookups: Int = 5000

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
        if try history.hasChanges(to: HistoryStore.noCard, after: since) { try replayMemories(using: model) }
        var writer = ScheduleWriter(index: self, model: model)
        try history.forEachHistory(changedAfter: since) { ids, events in try writer.add(events, of: ids) }
        try writer.flush()
        try markCaughtUp(with: history)
        return model
      }
    }
  }

  func markCaughtUp(with history: HistoryStore) throws {
    try set(revision: history.revision, reachedBy: Self.schedulesName)
  }

  /// The standings of these cards, in both directions, by hash.
  func standings(of hashes: [Int]) throws -> [Int: Standing] {
    var standings: [Int: Standing] = [:]
    func take(_ row: Row) { standings[row.integer(0)] = Standing(due: row.optionalInteger(1), isActive: row.flag(2)) }
    if hashes.count > Self.mostLookups {
      try database.forEach("SELECT hash, due, active FROM schedules", body: take)
    } else if try database.integer("SELECT 1 FROM schedules LIMIT 1") != nil {
      for hash in hashes + hashes.map(~) {
        try database.forEach("SELECT hash, due, active FROM schedules WHERE hash = ?", .integer(hash), body: take)
      }
    }
    return standings
  }

  /// Reads `scheduleColumns`, which start at `first`.
  static func schedule(_ row: Row, from first: Int32) -> Schedule {
    var schedule = Schedule()
    schedule.due = row.optionalInteger(first).map(Day.init)
    if !row.isNull(first + 1) {
      schedule.memory = Memory(stability: row.real(first + 1), difficulty: row.real(first + 2))
    }
    schedule.firstDay = row.optionalInteger(first + 3).map(Day.init)
    schedule.lastDay = row.optionalInteger(first + 4).map(Day.init)
    schedule.reviews = row.integer(first + 5)
    schedule.lastWasMiss = row.flag(first + 6)
    schedule.missedPractice = row.isNull(first + 7) ? nil : row.flag(first + 7)
    schedule.practiceMisses = row.integer(first + 8)
    return schedule
  }

  func schedule(of id: CardID) throws -> Schedule? {
    let sql = "SELECT active, \(Self.scheduleColumns) FROM schedules s WHERE hash = ?"
    return try database.first(sql, .integer(Self.hash(of: id))) { row in
      var schedule = Self.schedule(row, from: 1)
      schedule.isActive = row.flag(0)
      return schedule
    }
  }

  /// Whether anything has happened to the card, in either direction.
  func hasEvents(_ id: CardID) throws -> Bool { try schedule(of: id) != nil || schedule(of: id.reversed) != nil }

  func addMarks(to statistics: inout Statistics) throws {
    try database.forEach("SELECT marks FROM schedules") { statistics.add($0.bytes(0)) }
  }

  /// Visits each history's trail once, however many ids share it.
  func forEachTrail(_ visit: (MemoryTrail) -> Void) throws {
    try database.forEach("SELECT trail FROM schedules WHERE length(marks) > 0") { visit(MemoryTrail($0.bytes(0))) }
  }

  /// New parameters change every card's memory, and nothing else.
  private func replayMemories(using model: MemoryModel) throws {
    let memories = try database.all("SELECT hash, trail FROM schedules WHERE stability IS NOT NULL") { row in
      (hash: row.integer(0), memory: model.replay(MemoryTrail(row.bytes(1))))
    }
    let update = try database.prepare("UPDATE schedules SET stability = ?, difficulty = ? WHERE hash = ?")
    for (hash, memory) in memories {
      try update.run([Value(memory?.stability), Value(memory?.difficulty), .integer(hash)])
    }
  }
}
