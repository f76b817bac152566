import Learning
import SQLite

/// Summing up the members' cards, whatever the query.
extension Selection {
  /// Counts the cards by maturity, and returns up to `limit` of the hardest. Each card counts once, in the direction
  /// that it is studied in first.
  package func maturity(hardest limit: Int) throws -> (Maturity, hardest: [FlashCard]) {
    var maturity = Maturity()
    var missed: [(misses: Int, cards: Int, member: Int)] = []
    for (place, member) in members.enumerated() where member.visitors == nil {
      let sql =
        member.isSplit
        ? "SELECT \(Standing.state(of: "")), count(*), \(member.startsReversed) FROM cards WHERE part = ? GROUP BY 1, 3"
        : "SELECT state, cards, \(member.startsReversed) FROM counts WHERE part = ? AND cards > 0"
      try database.forEach(sql, .integer(member.part.key)) { row in
        let (state, count, isReversed) = (row.integer(0), row.integer(1), row.flag(2))
        let standing = state >> (3 + (isReversed ? Standing.reversedShift : 0)) & Standing.mask
        maturity.add(
          count, standing: standing, isNew: state & (isReversed ? 4 : 2) != 0, isActive: state & 1 == 1)
        if state & 1 == 1, standing >> Standing.missShift > 0 {
          missed.append((standing >> Standing.missShift, count, place))
        }
      }
    }
    return (maturity, try cards(hardest(limit, by: missed.sorted { $0.misses > $1.misses })))
  }

  /// Returns the cards that were missed on the most days. `missed` says how often and in which members, so only those
  /// members are scanned, once each.
  private func hardest(_ limit: Int, by missed: [(misses: Int, cards: Int, member: Int)]) throws -> [CardHandle] {
    var (wanted, room): ([Int: [Int: Int]], Int) = ([:], limit)
    for (misses, cards, member) in missed where room > 0 {
      wanted[member, default: [:]][misses, default: 0] += min(cards, room)
      room -= cards
    }
    var found: [(misses: Int, card: CardHandle)] = []
    for case (let place, var left) in wanted {
      let (member, keys) = (members[place], Keys.cards(ofFile: members[place].part.file))
      let misses = "(standing >> (\(member.startsReversed) * \(Standing.reversedShift) + \(Standing.missShift)) & 63)"
      try scan(
        "SELECT key, \(misses) FROM cards WHERE key >= ?2 AND key < ?3 AND \(misses) >= ?4 AND +part = ?1 AND active",
        .integer(member.part.key), .integer(keys.lowerBound), .integer(keys.upperBound),
        .integer(left.keys.min() ?? 1)
      ) { row in
        guard let count = left[row.integer(1)] else { return true }
        found.append((row.integer(1), try handle(row.integer(0), of: member)))
        left[row.integer(1)] = count > 1 ? count - 1 : nil
        return !left.isEmpty
      }
    }
    return found.sorted { ($1.misses, $0.card.key) < ($0.misses, $1.card.key) }.map(\.card)
  }

  /// Adds the answers to the members' cards, in both directions.
  package func addMarks(to statistics: inout Statistics) throws {
    var hashes: Set<Int> = []
    for file in files {
      try database.scan("SELECT part, hash FROM cards WHERE key >= ? AND key < ?", Keys.cards(ofFile: file).bounds) {
        row in
        if let member = membersByKey[row.integer(0)], member.visitors == nil { hashes.insert(row.integer(1)) }
        return true
      }
    }
    try database.forEach("SELECT hash, marks FROM schedules") { row in
      if hashes.contains(row.integer(0)) || hashes.contains(~row.integer(0)) { statistics.add(row.bytes(1)) }
    }
  }
}

extension Maturity {
  fileprivate mutating func add(_ count: Int, standing: Int, isNew: Bool, isActive: Bool) {
    if !isActive {
      aside += count
    } else if isNew {
      new += count
    } else if standing & Standing.mature != 0 {
      mature += count
    } else if standing & Standing.learned != 0 {
      young += count
    } else {
      learning += count
    }
  }
}
