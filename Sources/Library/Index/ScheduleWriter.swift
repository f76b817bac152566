import Learning
import Platform
import SQLite

/// Writes replayed schedules to the index in batches, each in the order of its keys, which is far quicker than at random.
struct ScheduleWriter {
  private struct Entry {
    var hash: Int
    var isReversed: Bool
    var schedule: Schedule
    var marks: [UInt8]
  }

  private static let batchSize: Int = 100_000

  private let database: Database
  private let model: MemoryModel
  private var entries: [Entry] = []

  init(index: DeckIndex, model: MemoryModel) { (database, self.model) = (index.database, model) }

  /// Adds one history under each of its ids. Only the first carries the marks, so that they count once.
  mutating func add(_ history: CardHistory, of ids: [CardID]) throws {
    let schedule = history.schedule(using: model)
    let marks = history.marks.map { $0.packed.littleEndian }.withUnsafeBytes { Array($0) }
    for id in ids {
      entries.append(
        Entry(
          hash: DeckIndex.hash(of: id), isReversed: id.isReversed, schedule: schedule,
          marks: id == ids.first ? marks : []))
    }
    if entries.count >= Self.batchSize { try flush() }
  }

  mutating func flush() throws {
    let batch = exchange(&entries, with: [])
    try batch.count > 1000 ? database.withLargeCache { try write(batch) } : write(batch)
  }

  private func write(_ batch: [Entry]) throws {
    guard !batch.isEmpty else { return }
    let insertion = try database.prepare("INSERT OR REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
    let forward = try database.prepare(
      "UPDATE cards SET due = ?2, active = ?3 WHERE hash = ?1 AND (due IS NOT ?2 OR active != ?3)")
    for (_, position) in batch.indices.map({ (batch[$0].hash, $0) }).sorted(by: <) {
      let (entry, schedule) = (batch[position], batch[position].schedule)
      let due = Value(schedule.due?.number)
      try insertion.run([
        .integer(entry.hash), due, Value(schedule.memory?.stability), Value(schedule.memory?.difficulty),
        Value(schedule.firstDay?.number),
        Value(schedule.lastDay?.number), .integer(schedule.reviews), Value(schedule.lastWasMiss),
        schedule.missedPractice.map(Value.init) ?? .null,
        Value(schedule.isActive), .blob(entry.marks),
      ])
      if entry.isReversed {
        try database.run("UPDATE cards SET due_reversed = ? WHERE hash = ?", due, .integer(~entry.hash))
      } else {
        try forward.run([.integer(entry.hash), due, Value(schedule.isActive)])
      }
    }
  }
}
