import Learning
import Platform
import SQLite

/// How many cards of each preset fall due on a day. Like Anki it counts every card with that number in its `due`.
final class DueCounts {
  private let database: Database
  private var byDay: [Int: [Int: Int]] = [:]

  init(_ database: Database) { self.database = database }

  /// Returns how many cards are due on a day, by their presets' ids.
  func counts(on day: Int, decks: ProfileDecks) throws -> [Int: Int] {
    if let known = byDay[day] { return known }
    var counts: [Int: Int] = [:]
    try database.forEach("SELECT did, count(*) FROM cards WHERE due = ? GROUP BY did", .integer(day)) { row in
      if let preset = decks[row.integer(0)]?.preset { counts[preset.id, default: 0] += row.integer(1) }
    }
    byDay[day] = counts
    return counts
  }

  func forget(day: Int) { byDay[day] = nil }
}

/// Chooses an interval as Anki does: at random, but favouring days with few cards, and avoiding easy days and siblings.
struct LoadBalancer: IntervalChooser {
  /// A longer interval gets plain fuzz.
  private static let longestBalanced: Int = 90
  private static let daysCounted: Int = 99
  /// The factor for a day's weight, indexed by its distance from a sibling's due day.
  private static let siblingFactors: [Float] = [0.000001, 0.2, 0.4, 0.6, 0.8]
  private static let leastLoad: Float = 0.0001

  let card: ProfileCard
  let preset: Preset
  let today: Day
  /// The collection whose load is balanced, or nil for plain fuzz.
  let collection: OpenCollection?

  func interval(among range: ClosedRange<Int>, near ideal: Double, least: Int) -> Int {
    guard range.count > 1 else { return range.lowerBound }
    let chance = card.random.fraction
    guard max(Int(min(ideal, 1e9)), least) <= Self.longestBalanced, let weights = try? weights(of: range) else {
      return min(range.upperBound, Int(Float(range.lowerBound) + chance * Float(range.count)))
    }
    let sums = weights.reduce(into: [Float]()) { $0.append(($0.last ?? 0) + $1) }
    let drawn = chance * (sums.last ?? 0)
    return range.lowerBound + sums.dropLast().count { $0 <= drawn }
  }

  /// Returns a weight for each interval. Nil if the collection does not balance, or none of the preset's cards is due
  /// soon.
  private func weights(of range: ClosedRange<Int>) throws -> [Float]? {
    guard let collection, case let decks = try collection.decks, decks.balancesLoad else { return nil }
    let first = collection.calendar.number(of: today)
    func count(after days: Int) throws -> Int {
      try collection.dueCounts.counts(on: first + days, decks: decks)[preset.id] ?? 0
    }
    let counts = try range.map(count)
    guard try counts.contains(where: { $0 > 0 }) || (0..<Self.daysCounted).contains(where: { try count(after: $0) > 0 })
    else { return nil }
    let relatives = preset.burying.contains(.reviews) ? try collection.cards(ofNote: card.note) : []
    let taken = Set(relatives.filter { decks.isHome($0.deck) }.map { $0.due - first }).filter {
      (0..<Self.daysCounted).contains($0)
    }
    let easy = easyDayFactors(of: range, counts: counts)
    return range.enumerated().map { place, days in
      guard counts[place] > 0 else { return 1 }
      let apart = taken.sorted().reduce(1 as Float) { $0 * (Self.siblingFactors[safe: abs($1 - days)] ?? 1) }
      return pow(1 / Float(counts[place]), 2.15) * pow(1 / Float(days), 3) * apart * easy[place]
    }
  }

  /// Returns each day's factor for easy days. A reduced day counts as normal until it has half of the others' load, and
  /// is then avoided.
  private func easyDayFactors(of range: ClosedRange<Int>, counts: [Int]) -> [Float] {
    let shares = range.map { days -> Float in
      let share = preset.easyDays[(today + days).weekday]
      return share == 1 ? 1 : share == 0 ? Self.leastLoad : 0.5
    }
    let (cards, allShares) = (counts.reduce(0, +), shares.reduce(0, +))
    return zip(shares, counts).map { share, count in
      guard share == 0.5 else { return share }
      return Float(count) / share > Float(cards - count) / (allShares - share) ? Self.leastLoad : 1
    }
  }
}
