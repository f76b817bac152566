/// How a piece of text is drawn, and what part it plays in a card.
package struct TextStyle: Hashable, Sendable, ExpressibleByArrayLiteral {
  /// The colour of letters. All but an author's own are chosen for the ground that they lie on.
  package enum Ink: Hashable, Sendable {
    /// An author's own colour, as 0xRRGGBB.
    case color(UInt32)
    case muted, keyword, string, number, comment
  }

  package static let bold: TextStyle = TextStyle(flags: 1)
  package static let italic: TextStyle = TextStyle(flags: 1 << 1)
  package static let underline: TextStyle = TextStyle(flags: 1 << 2)
  package static let code: TextStyle = TextStyle(flags: 1 << 3)
  package static let furigana: TextStyle = TextStyle(flags: 1 << 4)
  /// The part of a cloze that is asked for.
  package static let cloze: TextStyle = TextStyle(flags: 1 << 5)
  /// Drawn, but no part of the plain text: a list's bullets, the brackets round furigana.
  package static let ornament: TextStyle = TextStyle(flags: 1 << 6)
  package static let struck: TextStyle = TextStyle(flags: 1 << 7)
  /// Drawn as code is, but judged as words are.
  package static let monospace: TextStyle = TextStyle(flags: 1 << 8)
  /// What stands in the place of hidden words, such as `[...]`.
  package static let blank: TextStyle = TextStyle(flags: 1 << 9)
  /// The place of something that is no text, such as a picture, and any white space that is there only for its sake.
  package static let anchor: TextStyle = TextStyle(flags: 1 << 10)
  /// The choices that follow a question's stem.
  package static let option: TextStyle = TextStyle(flags: 1 << 11)
  /// On a back that a template fills in, each field is `restated`, `answer` or `commentary`. The template's own words
  /// are none of these.
  package static let restated: TextStyle = TextStyle(flags: 1 << 12)
  package static let answer: TextStyle = TextStyle(flags: 1 << 13)
  package static let commentary: TextStyle = TextStyle(flags: 1 << 14)
  /// A sentence that uses the card's word.
  package static let example: TextStyle = TextStyle(flags: 1 << 15)
  /// What has to be scrolled into sight.
  package static let focus: TextStyle = TextStyle(flags: 1 << 16)
  /// Text well above a page's usual size. `small` is well below it.
  package static let large: TextStyle = TextStyle(flags: 1 << 17)
  package static let small: TextStyle = TextStyle(flags: 1 << 18)
  /// Text in the colour of its background, which cannot be read. `concealedOnLight` is so only on a light page.
  package static let concealed: TextStyle = TextStyle(flags: 1 << 19)
  package static let concealedOnLight: TextStyle = TextStyle(flags: 1 << 20)
  /// Text at several times a page's usual size, such as a character that is being learnt.
  package static let huge: TextStyle = TextStyle(flags: 1 << 21)
  /// The anchor of a picture that its author has made about as high as a line.
  package static let icon: TextStyle = TextStyle(flags: 1 << 22)

  package private(set) var flags: UInt32
  /// Tells one gap of a cloze from the next; 0 outside them.
  package var gap: UInt8 = 0
  package var ink: Ink?
  /// The colour behind the letters, as 0xRRGGBB.
  package var highlight: UInt32?

  package init(flags: UInt32 = 0, ink: Ink? = nil, highlight: UInt32? = nil) {
    (self.flags, self.ink, self.highlight) = (flags, ink, highlight)
  }

  package init(arrayLiteral styles: TextStyle...) {
    self.init(flags: 0)
    for style in styles { insert(style) }
  }

  package var isEmpty: Bool { flags == 0 && ink == nil && highlight == nil }
  package var isMonospaced: Bool { flags & (Self.code.flags | Self.monospace.flags) != 0 }

  /// Whether the author gave the text a colour or a highlight.
  package var isColored: Bool { if case .color = ink { true } else { highlight != nil } }

  package func contains(_ other: TextStyle) -> Bool { flags & other.flags == other.flags }
  package func isDisjoint(with other: TextStyle) -> Bool { flags & other.flags == 0 }

  /// Returns both styles together. Where both have a colour or a gap, this style's wins.
  package func union(_ other: TextStyle) -> TextStyle {
    var both = TextStyle(flags: flags | other.flags, ink: ink ?? other.ink, highlight: highlight ?? other.highlight)
    both.gap = gap == 0 ? other.gap : gap
    return both
  }

  package func intersection(_ other: TextStyle) -> TextStyle {
    var shared = TextStyle(
      flags: flags & other.flags, ink: ink == other.ink ? ink : nil,
      highlight: highlight == other.highlight ? highlight : nil)
    if shared.contains(.cloze) { shared.gap = gap }
    return shared
  }

  package func subtracting(_ other: TextStyle) -> TextStyle {
    var rest = self
    rest.remove(other)
    return rest
  }

  package mutating func insert(_ other: TextStyle) { self = union(other) }

  package mutating func remove(_ other: TextStyle) {
    flags &= ~other.flags
    if other.contains(.cloze) { gap = 0 }
  }
}
