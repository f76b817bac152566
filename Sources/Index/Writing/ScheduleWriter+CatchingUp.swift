import History
import Learning
import SQLite

extension ScheduleWriter {
  static let progressName: String = "schedules"

  /// Replays whatever the history has gained, from this kuchi or another. Returns the model in force, and the revision
  /// that the index has reached.
  @discardableResult
  package static func catchUp(_ index: DeckIndex, with history: HistoryStore) throws -> (
    model: MemoryModel, revision: Int
  ) {
    let reached = try index.progress(of: progressName)
    guard try reached != history.revision else {
      index.model = try history.memoryModel
      return (index.model, reached)
    }
    return try index.database.transaction {
      try history.snapshot {
        index.model = try history.memoryModel
        var writer = ScheduleWriter(index, model: index.model)
        var since = try index.progress(of: progressName)
        if try !history.has(revision: since) {
          // The history has been replaced, by a backup for instance.
          try index.database.execute(
            ["schedules", "states", "days", "loads", "synced", "progress"].map { "DELETE FROM \($0);" }.joined())
          try index.database.execute("UPDATE cards SET due = NULL, due_reversed = NULL, active = 1, standing = 0")
          since = 0
        }
        try history.forEachHistory(changedAfter: since) { ids, events in try writer.add(events, of: ids) }
        let revision = try history.revision
        try writer.finish(at: revision)
        return (writer.model, revision)
      }
    }
  }

  /// Writes what is left, and notes that the index holds the history up to a revision.
  package mutating func finish(at revision: Int) throws {
    try flush()
    try index.setProgress(revision, of: Self.progressName)
  }

  /// Stores the memories that new parameters give, which until then are replayed each time that they are read. It
  /// writes a few at a time, so that another kuchi never waits long for the index.
  package static func storeMemories(in index: DeckIndex) throws {
    let (database, model) = (index.database, index.model)
    let stale =
      "SELECT hash, trail FROM schedules WHERE hash > ? AND model != ? AND stability IS NOT NULL ORDER BY hash LIMIT 1000"
    var last = Int.min
    while true {
      let batch = try database.all(stale, .integer(last), .integer(model.stamp)) {
        (hash: $0.integer(0), trail: Array($0.bytes(1)))
      }
      guard let end = batch.last?.hash else { return try StateWriter(index).renewStale() }
      let memories = batch.map { $0.trail.withUnsafeBytes { model.replay(MemoryTrail($0)) } }
      try database.transaction {
        // A card that has been answered meanwhile has another trail.
        let update = try database.prepare(
          "UPDATE schedules SET stability = ?, difficulty = ?, model = ? WHERE hash = ? AND trail = ?")
        for (row, memory) in zip(batch, memories) {
          try update.run([
            Value(memory?.stability), Value(memory?.difficulty), .integer(model.stamp), .integer(row.hash),
            .bytes(row.trail),
          ])
        }
      }
      last = end
    }
  }
}
