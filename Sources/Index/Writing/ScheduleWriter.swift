import Learning
import SQLite

/// Writes replayed schedules to the index in batches, each in the order of its keys, which is far quicker than at
/// random.
package struct ScheduleWriter {
  private struct Entry {
    var hash: Int
    var isReversed: Bool
    var schedule: Schedule
    var tally: [UInt8]
    var marks: [UInt8]
    var trail: [UInt8]
    var firstDeck: Int?
    var lastAction: Int?
    var isFirst: Bool
  }

  private static let batchSize: Int = 100_000
  private static let largeBatch: Int = 1000

  let index: DeckIndex
  let model: MemoryModel
  private var entries: [Entry] = []

  private var database: Database { index.database }

  package init(_ index: DeckIndex, model: MemoryModel) {
    self.index = index
    self.model = model
  }

  /// Adds one history under each of its ids. The first is marked, so that its answers can be counted once.
  package mutating func add(_ history: CardHistory, of ids: [CardID]) throws {
    let schedule = history.schedule(using: model)
    let trail = history.trail.packed
    // A closure, because a key path through a computed property is looked up at run time.
    let marks = history.marks.map { $0.packed.littleEndian }.withUnsafeBytes { Array($0) }
    for id in ids {
      entries.append(
        Entry(
          hash: Keys.hash(of: id), isReversed: id.isReversed, schedule: schedule,
          tally: withUnsafeBytes(of: schedule.tally, Array.init), marks: marks, trail: trail,
          firstDeck: history.firstDeck.map(Keys.digest), lastAction: history.lastActionTime, isFirst: id == ids[0]))
    }
    if entries.count >= Self.batchSize { try flush() }
  }

  package mutating func flush() throws {
    let batch = exchange(&entries, with: [])
    guard !batch.isEmpty else { return }
    try batch.count > Self.largeBatch ? database.withLargeCache { try write(batch) } : write(batch)
  }

  private func write(_ batch: [Entry]) throws {
    let order = batch.indices.map { (hash: batch[$0].hash, position: $0) }.sorted { $0.hash < $1.hash }.map(\.position)
    try updateDailyTotals(batch, in: order)
    try Insertion("INSERT OR REPLACE INTO schedules", columns: 23, in: database).run(count: batch.count) { place, row in
      bind(batch[order[place]], to: &row)
    }
    guard try database.integer("SELECT 1 FROM cards LIMIT 1") != nil else { return }
    var states: [(key: Int, state: QueriedSchedule)] = []
    for position in order {
      let entry = batch[position]
      let hash = entry.isReversed ? ~entry.hash : entry.hash
      for key in try database.all("SELECT key FROM cards WHERE hash = ?", .integer(hash), decode: { $0.integer(0) }) {
        try updateCard(key, with: entry)
        if !entry.isReversed { states.append((key, QueriedSchedule(entry.schedule))) }
      }
    }
    try StateWriter(index).set(states)
  }

  /// Adds the batch's answers and due cards to their days, less those of the rows that it replaces.
  private func updateDailyTotals(_ batch: [Entry], in order: [Int]) throws {
    var sums: [Int: (answers: Int, tenths: Int)] = [:]
    var loads: [Int: Int] = [:]
    func add(_ marks: UnsafeRawBufferPointer, sign: Int) {
      Mark.forEach(in: marks) { mark in
        let (key, tenths) = (mark.day * 4 + mark.kind, Int(mark.tenths))
        let old = sums[key] ?? (0, 0)
        sums[key] = (old.answers + sign, old.tenths + sign * tenths)
      }
    }
    let hasRows = try database.integer("SELECT 1 FROM schedules LIMIT 1") != nil
    // Of two entries for one id, the later stays.
    for (place, position) in order.enumerated()
    where order[safe: place + 1].map({ batch[$0].hash }) != batch[position].hash {
      if batch[position].isFirst {
        batch[position].marks.withUnsafeBytes { add($0, sign: 1) }
        if batch[position].schedule.isActive, let due = batch[position].schedule.due {
          loads[due.number, default: 0] += 1
        }
      }
      guard hasRows else { continue }
      try database.forEach(
        "SELECT marks, active, due FROM schedules WHERE hash = ? AND is_first", .integer(batch[position].hash)
      ) {
        add($0.bytes(0), sign: -1)
        if $0.flag(1), let due = $0.optionalInteger(2) { loads[due, default: 0] -= 1 }
      }
    }
    for (day, cards) in loads where cards != 0 {
      try database.run(
        "INSERT INTO loads VALUES (?, ?2) ON CONFLICT DO UPDATE SET cards = cards + ?2", .integer(day), .integer(cards))
    }
    for (key, sum) in sums where sum != (0, 0) {
      try database.run(
        "INSERT INTO days VALUES (?, ?, ?3, ?4) ON CONFLICT DO UPDATE SET answers = answers + ?3, tenths = tenths + ?4",
        .integer(key / 4), .integer(key % 4), .integer(sum.answers), .integer(sum.tenths))
    }
  }

  private func bind(_ entry: Entry, to row: inout Binder) {
    let schedule = entry.schedule
    row.put(entry.hash)
    row.put(schedule.due?.number)
    row.put(schedule.memory?.stability)
    row.put(schedule.memory?.difficulty)
    row.put(schedule.firstDay?.number)
    row.put(schedule.lastDay?.number)
    row.put(schedule.reviews)
    row.put(schedule.lastWasMiss)
    row.put(schedule.missedPractice)
    row.put(schedule.practiceMisses)
    row.put(schedule.isActive)
    row.put(entry.tally)
    row.put(entry.marks)
    row.put(entry.trail)
    row.put(entry.firstDeck)
    row.put(entry.lastAction)
    row.put(Standing.byte(of: schedule))
    row.put(entry.isFirst)
    row.put(schedule.step)
    row.put(schedule.stepEnd)
    row.put(schedule.tally.buriedDay?.number)
    row.put(schedule.movedFrom?.number)
    row.put(model.stamp)
  }

  private func updateCard(_ key: Int, with entry: Entry) throws {
    let (due, standing) = (Value(entry.schedule.due?.number), Value.integer(Standing.byte(of: entry.schedule)))
    if entry.isReversed {
      try database.run(
        "UPDATE cards SET due_reversed = ?, standing = (standing & 0xFF) | (? << 8) WHERE key = ?", due, standing,
        .integer(key))
    } else {
      try database.run(
        """
        UPDATE cards SET due = ?2, active = ?3, standing = (standing & 0xFF00) | ?4
        WHERE key = ?1 AND (due IS NOT ?2 OR active != ?3 OR (standing & 0xFF) != ?4)
        """,
        .integer(key), due, Value(entry.schedule.isActive), standing)
    }
  }
}
