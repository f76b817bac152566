import Platform

/// An interval, with what it was chosen from.
package struct IntervalChoice: Equatable, Sendable {
  package var days: Int
  let ideal: Double
  let range: ClosedRange<Int>
}

extension IntervalChoice {
  init(exactly days: Int) { self.init(days: days, ideal: Double(days), range: days...days) }
}

/// Picks one of the intervals that fuzz allows.
package protocol IntervalChooser {
  /// `ideal` and `least` are what `range` was made from.
  func interval(among range: ClosedRange<Int>, near ideal: Double, least: Int) -> Int
}

/// Spreads intervals as Anki does, so that cards which were learnt together do not stay together. Like Anki it reckons
/// in single precision, which decides how a half is rounded.
package struct Fuzz {
  let longest: Int
  let chooser: (any IntervalChooser)?

  /// Returns the intervals, in days, that fuzz may choose from.
  package static func range(around interval: Double, least: Int, most: Int = Scheduler.longestInterval) -> ClosedRange<
    Int
  > {
    let allowed = min(least, most)...most
    let days = Float(interval).clamped(to: Float(allowed.lowerBound)...Float(most))
    func within(_ range: ClosedRange<Float>) -> Float { days.clamped(to: range) - range.lowerBound }
    let spread: Float = days < 2.5 ? 0 : 1 + 0.15 * within(2.5...7) + 0.1 * within(7...20) + 0.05 * within(20...1e9)
    let lower = Int((days - spread).rounded()).clamped(to: allowed)
    let upper = Int((days + spread).rounded()).clamped(to: allowed)
    let needsSecondDay = upper == lower && upper > 2 && upper < most
    return lower...(needsSecondDay ? upper + 1 : upper)
  }

  func choose(near ideal: Double, least wanted: Int) -> IntervalChoice {
    let least = wanted.clamped(to: 1...longest)
    let range = Self.range(around: ideal, least: least, most: longest)
    let days = chooser?.interval(among: range, near: ideal, least: least) ?? rounded(ideal, least: least)
    return IntervalChoice(days: days, ideal: min(ideal, Double(longest)), range: range)
  }

  func rounded(_ ideal: Double, least: Int) -> Int { Int(min(ideal, 1e9).rounded()).clamped(to: least...longest) }
}
