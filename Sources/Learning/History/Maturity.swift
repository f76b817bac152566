/// A deck's cards, by how far each has got.
package struct Maturity: Equatable, Sendable {
  /// The days between reviews from which a card is mature, as in Anki.
  package static let matureInterval: Int = 21

  package var new: Int = 0
  /// The cards that have been begun, and not yet remembered.
  package var learning: Int = 0
  package var young: Int = 0
  package var mature: Int = 0
  package var aside: Int = 0

  package init() {}

  package var total: Int { new + learning + young + mature + aside }
}

/// How a deck stands today.
package struct DeckOverview: Equatable, Sendable {
  package static let forecastDays: Int = 30

  package var maturity: Maturity = Maturity()
  /// Cards due on each day from today, which includes the overdue ones.
  package var forecast: [Int] = Array(repeating: 0, count: DeckOverview.forecastDays)
  /// The cards that were missed on the most days, the worst first.
  package var hardest: [FlashCard] = []

  package init() {}
}
