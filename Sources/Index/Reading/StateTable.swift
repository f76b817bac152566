import Learning
import Platform
import SQLite

/// Every card's state, by its key, held in memory for queries to scan.
struct StateTable {
  /// What the table was read from: the schedules' revision, and the files' signatures.
  private let version: [String]
  private var byFile: [Int: [QueriedSchedule]] = [:]

  init(_ index: DeckIndex, version: [String]) throws {
    let database = index.database
    self.version = version
    for file in try database.all("SELECT key FROM files", decode: { $0.integer(0) }) {
      let keys = Keys.cards(ofFile: file)
      let last = try database.integer(
        "SELECT max(key) FROM cards WHERE key >= ? AND key < ?", .integer(keys.lowerBound), .integer(keys.upperBound))
      let size = last.map { $0 + 1 - keys.lowerBound } ?? 0
      var own: [QueriedSchedule] = []
      own.reserveCapacity(size + StateChunk.capacity)
      func fill(upTo place: Int) { own += repeatElement(QueriedSchedule(), count: max(0, place - own.count)) }
      try database.scan("SELECT key, model, bytes FROM states WHERE key >= ? AND key < ? ORDER BY key", keys.bounds) {
        row in
        let isCurrent = row.optionalInteger(1) == index.model.stamp
        let chunk =
          try isCurrent ? StateChunk(row.bytes(2), in: database.file) : StateChunk(joining: row.integer(0), in: index)
        fill(upTo: row.integer(0) - keys.lowerBound)
        own += chunk.states
        return true
      }
      fill(upTo: size)
      byFile[file] = own
    }
  }

  func hasVersion(_ version: [String]) -> Bool { self.version == version }

  subscript(key: Int) -> QueriedSchedule { states(from: key, count: 1).first ?? QueriedSchedule() }

  /// Replaces a card's state with its answer-first schedule.
  mutating func turn(_ key: Int, to schedule: Schedule) {
    let (file, place) = Keys.place(of: key)
    guard let own = byFile[file]?[safe: place] else { return }
    var turned = schedule
    turned.copySharedState(isActive: own.isActive, tally: own.tally)
    byFile[file]?[place] = QueriedSchedule(turned)
  }

  func states(from key: Int, count: Int) -> ArraySlice<QueriedSchedule> {
    let (file, place) = Keys.place(of: key)
    guard let own = byFile[file], place + count <= own.count else {
      return ArraySlice(repeating: QueriedSchedule(), count: count)
    }
    return own[place..<place + count]
  }
}
