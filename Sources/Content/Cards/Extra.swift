import UnicodeText

/// Something else that a card has, such as an example sentence. It is shown on the back, and is never what is asked.
package struct Extra: Equatable, Sendable {
  private static let exampleWords: [String] =
    "example sentence sent beispiel satz ejemplo exemple esempio exemplo frase пример 例文 例句 예문".words
  private static let glossWords: [String] =
    "mean transl eng gloss audio sound image picture pinyin romaji cloze ubersetz traduc 訳 译 意味".words

  package var name: String?
  /// The column or field that the extra came from, counted from 0.
  package var place: Int
  package var text: StyledText
  /// Whether the extra is hidden until it is asked for, as a field behind a button in Anki is.
  package var isFolded: Bool

  package init(name: String?, place: Int, text: StyledText, isFolded: Bool = false) {
    self.name = name
    self.place = place
    self.text = text
    self.isFolded = isFolded
  }

  package var media: [Media] { text.media }

  /// Whether a column or a field of this name holds a sentence in the card's own language.
  package static func namesExample(_ name: String) -> Bool {
    let name = name.searchFolded
    return exampleWords.contains(where: name.includes) && !glossWords.contains(where: name.includes)
  }

  /// The extra's name in the `hidden_extras` setting. It has no commas, since they separate that setting's items.
  package var key: String { name?.substituting(",", " ").collapsed ?? "column \(place + 1)" }
}
