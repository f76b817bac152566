import Platform
import Strokes

/// The strokes of kana and kanji, and the cards that they are for.
package protocol StrokeFinding {
  /// Returns the stroke book, which is read on first use. The failure says what is missing.
  func book() throws(Failure) -> StrokeBook
  /// Whether the card's Han characters are kanji. The book has only the Japanese order of their strokes.
  func isJapanese(_ card: FlashCard) -> Bool
}

extension StrokeFinding {
  /// Returns the card turned answer-first and marked to be handwritten, or nil if it cannot be written.
  package func written(_ card: FlashCard) -> FlashCard? {
    guard let word = card.challenge.wordToWrite, isJapanese(card), (try? book())?.covers(word) == true else {
      return nil
    }
    var turned = card
    (turned.id, turned.challenge) = (card.id.reversed, card.challenge.questionFirst.reversed)
    turned.challenge.details.isWritten = true
    return turned
  }
}
