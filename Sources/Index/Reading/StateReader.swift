import Learning
import Platform
import SQLite

/// Reads cards' states for one query. It holds one chunk at a time, so it is quick only for keys in rising order.
final class StateReader {
  private let index: DeckIndex
  private var open: (key: Int, chunk: StateChunk)?
  /// The answer-first schedules that stand in for question-first ones, by their cards' keys.
  private var turned: [Int: QueriedSchedule] = [:]

  init(_ index: DeckIndex) { self.index = index }

  /// Has a card go by its answer-first schedule.
  func turn(_ key: Int, to schedule: Schedule) throws {
    let own = try state(of: key)
    var schedule = schedule
    schedule.copySharedState(isActive: own.isActive, tally: own.tally)
    turned[key] = QueriedSchedule(schedule)
  }

  func state(of key: Int) throws -> QueriedSchedule {
    try turned[key] ?? chunk(holding: key).states[key - StateChunk.key(holding: key)]
  }

  /// Returns the states of up to 64 cards with neighbouring keys.
  func states(from key: Int, count: Int) throws -> ArraySlice<QueriedSchedule> {
    var states = try chunk(holding: key).states.dropFirst(key - StateChunk.key(holding: key)).prefix(count)
    if states.count < count { states += try chunk(holding: key + count - 1).states.prefix(count - states.count) }
    guard !turned.isEmpty else { return states }
    return ArraySlice(zip(key..., states).map { turned[$0] ?? $1 })
  }

  private func chunk(holding card: Int) throws -> StateChunk {
    let key = StateChunk.key(holding: card)
    if let open, open.key == key { return open.chunk }
    var found: StateChunk?
    try index.database.forEach("SELECT model, bytes FROM states WHERE key = ?", .integer(key)) { row in
      let isCurrent = row.optionalInteger(0) == index.model.stamp
      found = try isCurrent ? StateChunk(row.bytes(1), in: index.database.file) : StateChunk(joining: key, in: index)
    }
    let chunk = found ?? StateChunk()
    open = (key, chunk)
    return chunk
  }
}
