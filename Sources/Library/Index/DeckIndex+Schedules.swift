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
        if try history.cards(changedAfter: since).contains(HistoryStore.noCard) { since = 0 }
        try history.forEachHistory(changedAfter: since) { try store($1, of: $0, using: model) }
        try markCaughtUp(with: history)
        return model
      }
    }
  }

  func markCaughtUp(with history: HistoryStore) throws {
    try set(revision: history.revision, reachedBy: Self.schedulesName)
  }

  /// Stores one history under each of its ids. Only the first carries the marks, so that they count once.
  func store(_ history: CardHistory, of ids: [CardID], using model: MemoryModel) throws {
    let schedule = history.schedule(using: model)
    let marks = history.marks.map(\.packed.littleEndian).withUnsafeBytes { Array($0) }
    for id in ids {
      let (hash, due) = (Self.hash(of: id), Value(schedule.due?.number))
      try database.run(
        "INSERT OR REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", .integer(hash), due,
        Value(schedule.memory?.stability),
        Value(schedule.memory?.difficulty), Value(schedule.firstDay?.number), Value(schedule.lastDay?.number),
        .integer(schedule.reviews),
        Value(schedule.lastWasMiss), Value(schedule.missedPractice), Value(schedule.isActive),
        .blob(id == ids.first ? marks : []))
      if id.isReversed {
        try database.run("UPDATE cards SET due_reversed = ? WHERE hash = ?", due, .integer(~hash))
      } else {
        try database.run(
          "UPDATE cards SET due = ?, active = ? WHERE hash = ?", due, Value(schedule.isActive), .integer(hash))
      }
    }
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
      row.integer(first + 5), row.integer(first + 6) == 1, row.integer(first + 7) == 1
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
