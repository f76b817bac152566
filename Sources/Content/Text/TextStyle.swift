/// How a piece of text is drawn, and what part it plays in a card.
package struct TextStyle: OptionSet, Hashable, Sendable {
  package let rawValue: UInt8

  package init(rawValue: UInt8) { self.rawValue = rawValue }

  package static let bold: TextStyle = TextStyle(rawValue: 1)
  package static let italic: TextStyle = TextStyle(rawValue: 2)
  package static let underline: TextStyle = TextStyle(rawValue: 4)
  package static let code: TextStyle = TextStyle(rawValue: 8)
  package static let furigana: TextStyle = TextStyle(rawValue: 16)
  /// The part of a cloze that is asked for.
  package static let cloze: TextStyle = TextStyle(rawValue: 32)
  /// Drawn, but no part of the plain text: a list's bullets, the brackets round furigana.
  package static let ornament: TextStyle = TextStyle(rawValue: 64)
  package static let struck: TextStyle = TextStyle(rawValue: 128)
}
