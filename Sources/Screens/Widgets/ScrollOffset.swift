import Platform

/// How far something is scrolled, and how far it can be.
struct ScrollOffset {
  /// The rows that are out of sight above.
  private(set) var rows: Int = 0
  /// The rows that did not fit when it was last laid out.
  private(set) var limit: Int = 0

  var clamped: Int { rows.clamped(to: 0...limit) }
  var isScrollable: Bool { limit > 0 }
  var hasMoreBelow: Bool { rows < limit }

  /// Scrolls by `step` rows. Returns false, and does not move, if that leads past an end.
  mutating func move(by step: Int) -> Bool {
    guard (0...limit).contains(rows + step) else { return false }
    rows += step
    return true
  }

  /// Scrolls by `step` rows, which may overshoot an end until the next `fit`.
  mutating func jump(by step: Int) { rows += step }

  mutating func fit(overflow: Int) {
    limit = max(0, overflow)
    rows = rows.clamped(to: 0...limit)
  }

  mutating func rewind() { rows = 0 }
}
