import Learning

/// What the table of cards repeats of a schedule, so that a deck can be summed up without looking each one up. A card
/// has a byte for each direction: whether it is learnt, whether it is mature, and the days on which it was missed.
enum Standing {
  static let learned: Int = 1
  static let mature: Int = 2
  static let missShift: Int = 2
  static let reversedShift: Int = 8
  static let mask: Int = 0xFF

  static func byte(of schedule: Schedule) -> Int {
    let isMature = schedule.tally.interval >= Maturity.matureInterval && !schedule.tally.isRelearning
    return (schedule.isLearned ? learned : 0) | (isMature ? mature : 0) | min(schedule.tally.missDays, 63) << missShift
  }

  /// Returns the `state` of the `counts` table: a card's standing, and then a bit each for whether it is new
  /// answer-first, new, and active.
  static func state(standing: Int, isNewReversed: Bool, isNew: Bool, isActive: Bool) -> Int {
    standing * 8 + (isNewReversed ? 4 : 0) + (isNew ? 2 : 0) + (isActive ? 1 : 0)
  }

  /// Returns the SQL expression for the `state` of a row of `cards`. `row` is a prefix such as `old.`, or empty.
  static func state(of row: String) -> String {
    "(\(row)standing * 8 + (\(row)due_reversed IS NULL) * 4 + (\(row)due IS NULL) * 2 + \(row)active)"
  }
}
