import Learning
import Platform
import SQLite

/// Every card's state, by its key. Joining two tables for each query would take ten times as long as this takes to
/// scan.
struct StateTable {
  /// What the table was read from: the schedules' revision, and the files' signatures.
  private let version: [String]
  private var byFile: [Int: [QueriedSchedule]] = [:]

  init(_ index: DeckIndex, version: [String]) throws {
    let database = index.database
    self.version = version
    var states: [QueriedSchedule] = []
    var places: [Int: Int] = [:]
    let count = try database.integer("SELECT count(*) FROM schedules") ?? 0
    states.reserveCapacity(count)
    places.reserveCapacity(count)
    try database.forEach("SELECT hash, active, \(DeckIndex.scheduleColumns) FROM schedules s") { row in
      var schedule = index.schedule(row, from: 2)
      schedule.isActive = row.flag(1)
      places[row.integer(0)] = states.count
      states.append(QueriedSchedule(schedule))
    }
    guard !states.isEmpty else { return }
    for file in try database.all("SELECT key FROM files", decode: { $0.integer(0) }) {
      let keys = Keys.cards(ofFile: file)
      let last = try database.integer(
        "SELECT max(key) FROM cards WHERE key >= ? AND key < ?", .integer(keys.lowerBound), .integer(keys.upperBound))
      let size = last.map { $0 + 1 - keys.lowerBound } ?? 0
      var own = [QueriedSchedule](repeating: QueriedSchedule(), count: min(max(0, size), keys.count))
      try database.scan("SELECT key, hash FROM cards WHERE key >= ? AND key < ?", keys.bounds) { row in
        let place = row.integer(0) - keys.lowerBound
        if let known = places[row.integer(1)], place < own.count { own[place] = states[known] }
        return true
      }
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
