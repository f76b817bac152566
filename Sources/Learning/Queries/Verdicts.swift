import Content

/// The result of one term of a query for each card of a note store, by the card's place there. A card fails unless it
/// is set otherwise. Nil means that it neither passes nor fails.
package struct Verdicts {
  private var passing: [UInt64] = []
  private var undecided: [UInt64] = []

  package init() {}

  package subscript(place: Int) -> Bool? {
    get { Self.bits(of: undecided, from: place) & 1 == 1 ? nil : Self.bits(of: passing, from: place) & 1 == 1 }
    set {
      if newValue == true { Self.set(place, in: &passing) }
      if newValue == nil { Self.set(place, in: &undecided) }
    }
  }

  /// Returns the results for the 64 cards from `place` on, as a bit for each.
  package func bits(from place: Int) -> (passing: UInt64, failing: UInt64) {
    let own = Self.bits(of: passing, from: place)
    return (own, ~(own | Self.bits(of: undecided, from: place)))
  }

  private static func bits(of words: [UInt64], from place: Int) -> UInt64 {
    let (word, shift) = place.quotientAndRemainder(dividingBy: 64)
    let (low, high) = (word < words.count ? words[word] : 0, word + 1 < words.count ? words[word + 1] : 0)
    return low >> shift | high << (64 - shift)
  }

  private static func set(_ place: Int, in words: inout [UInt64]) {
    guard (0...InputLimits.cardsInStore).contains(place) else { return }
    if words.count <= place / 64 { words += repeatElement(0, count: place / 64 + 1 - words.count) }
    words[place / 64] |= 1 << (place % 64)
  }
}
