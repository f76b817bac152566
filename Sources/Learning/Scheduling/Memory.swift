/// How well a learner knows one card.
package struct Memory: Equatable, Sendable {
  /// The days until recall falls to 90%.
  package var stability: Double
  /// How hard the card is, from 1 to 10.
  package var difficulty: Double

  package init(stability: Double, difficulty: Double) {
    self.stability = stability
    self.difficulty = difficulty
  }
}
