import UnicodeText

/// Something else that a card has, such as an example sentence. It is shown on the back, and is never what is asked.
package struct Extra: Equatable, Sendable {
  package var name: String?
  /// Its column or field, counted from 0.
  package var place: Int
  package var text: StyledText
  package var media: [Media]
  /// Whether it waits to be asked for, as a field behind a button in Anki does.
  package var isFolded: Bool

  package init(name: String?, place: Int, text: StyledText, media: [Media] = [], isFolded: Bool = false) {
    self.name = name
    self.place = place
    self.text = text
    self.media = media
    self.isFolded = isFolded
  }

  /// What the `hidden_extras` setting calls it. Commas part the items of that.
  package var key: String { name?.substituting(",", " ").collapsed ?? "column \(place + 1)" }
}
