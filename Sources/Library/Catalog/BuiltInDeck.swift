import CDecks

/// A deck that is embedded in the program.
package struct BuiltInDeck: Sendable {
  package static let all: [BuiltInDeck] = [
    BuiltInDeck(name: "Japanese phrases", file: "japanese-phrases", language: "ja", showsRomaji: true),
    BuiltInDeck(name: "Hiragana", file: "hiragana", language: "ja"),
    BuiltInDeck(name: "Katakana", file: "katakana", language: "ja"),
    BuiltInDeck(name: "Japanese words", file: "japanese-words", language: "ja", showsRomaji: true),
    BuiltInDeck(name: "First kanji", file: "first-kanji", language: "ja"),
    BuiltInDeck(name: "Spanish words", file: "spanish-words", language: "es"),
    BuiltInDeck(name: "World capitals", file: "world-capitals", language: "en"),
  ]

  package let name: String
  /// The name of the deck's file in `decks/`, without the extension.
  package let file: String
  let language: String
  /// Whether the cards' fronts show the pronunciation, so that someone who cannot read kana can start.
  var showsRomaji: Bool = false

  package var text: String { kuchi_deck(file).map { String(cString: $0) } ?? "" }
}
