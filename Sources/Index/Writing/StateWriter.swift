import Learning
import Platform
import SQLite

/// The states of 64 cards with neighbouring keys, as one row of `states` holds them. Cards with no row are all new.
struct StateChunk {
  static let capacity: Int = 64

  private static let allNew: [QueriedSchedule] = Array(repeating: QueriedSchedule(), count: capacity)

  var states: [QueriedSchedule] = allNew

  /// Returns the key of the chunk that holds a card, which is the key of its first card.
  static func key(holding card: Int) -> Int { card & ~(capacity - 1) }

  init() {}

  init(_ bytes: UnsafeRawBufferPointer, in file: DatabaseFile) throws {
    guard bytes.count == Self.capacity * MemoryLayout<QueriedSchedule>.stride else {
      throw SQLiteError.damage("some cards' states are cut short", in: file)
    }
    states.withUnsafeMutableBytes { $0.copyMemory(from: bytes) }
  }

  /// Makes a chunk from the cards' schedules, whose memories are replayed if they come from other parameters.
  init(joining key: Int, in index: DeckIndex) throws {
    let sql = """
      SELECT c.key, s.active, \(DeckIndex.scheduleColumns) FROM cards c CROSS JOIN schedules s ON s.hash = c.hash
      WHERE c.key >= ? AND c.key < ?
      """
    try index.database.forEach(sql, .integer(key), .integer(key + Self.capacity)) { row in
      var schedule = index.schedule(row, from: 2)
      schedule.isActive = row.flag(1)
      states[row.integer(0) - key] = QueriedSchedule(schedule)
    }
  }
}

/// Keeps the table `states`, which repeats in the order of the files what queries ask of each card's schedule. Reading
/// it takes a thirtieth of the time of joining `cards` with `schedules`.
struct StateWriter {
  private let index: DeckIndex

  init(_ index: DeckIndex) { self.index = index }

  /// Replaces the states of some cards, given by their keys. The states must come from the index's present model.
  func set(_ changes: [(key: Int, state: QueriedSchedule)]) throws {
    let (database, stamp) = (index.database, index.model.stamp)
    for (key, own) in Dictionary(grouping: changes, by: { StateChunk.key(holding: $0.key) }) {
      var (chunk, isCurrent) = (StateChunk(), true)
      try database.forEach("SELECT bytes, model FROM states WHERE key = ?", .integer(key)) {
        (chunk, isCurrent) = (try StateChunk($0.bytes(0), in: database.file), $0.optionalInteger(1) == stamp)
      }
      for change in own { chunk.states[change.key - key] = change.state }
      try store(chunk, at: key, model: isCurrent ? stamp : nil)
    }
  }

  /// Rewrites the chunks whose memories come from other parameters, a few at a time so that no other kuchi waits long.
  func renewStale() throws {
    let (database, stamp) = (index.database, index.model.stamp)
    let stale = try database.all("SELECT key FROM states WHERE model IS NOT ?", .integer(stamp)) { $0.integer(0) }
    for start in stride(from: 0, to: stale.count, by: 50) {
      try database.transaction {
        for key in stale[start...].prefix(50) { try store(StateChunk(joining: key, in: index), at: key, model: stamp) }
      }
    }
  }

  private func store(_ chunk: StateChunk, at key: Int, model: Int?) throws {
    try index.database.run(
      "INSERT OR REPLACE INTO states VALUES (?, ?, ?)", .integer(key), Value(model),
      .bytes(chunk.states.withUnsafeBytes { Array($0) }))
  }
}
