import Content
import UnicodeText

/// A row of glyphs, from left to right.
package struct TextLine: Equatable, Sendable {
  /// A glyph, with the style that the card's markup gave it.
  package struct Letter: Equatable, Sendable {
    package var glyph: Glyph
    package var style: TextStyle
  }

  private static let nonJoiner: Unicode.Scalar = "\u{200C}"

  package private(set) var letters: [Letter]
  package private(set) var width: Int

  init(letters: [Letter]) {
    self.letters = letters
    width = letters.reduce(0) { $0 + Int($1.glyph.width) }
  }

  /// Text on one line, cut short with an ellipsis if it is wider than `limit`.
  package init(_ text: String, fitting limit: Int, reorders: Bool = true) {
    // No more than five scalars fit in a cell, so the rest of a long text need not be looked at.
    let visible = text.utf8.count > limit ? String(text.unicodeScalars.prefix(max(0, limit) * 5 + 5)) : text
    self.init(StyledText(visible), fitting: limit, reorders: reorders)
  }

  package init(_ text: StyledText, fitting limit: Int, reorders: Bool = true) {
    self.init(letters: Array(Self.paragraphs(of: text).joined(separator: [Letter(glyph: .space, style: [])])))
    if width > limit {
      while width > limit - 1, let last = letters.popLast() { width -= Int(last.glyph.width) }
      self.init(letters: limit > 0 ? letters + [Letter(glyph: Glyph("…"), style: [])] : [])
    }
    if reorders { self = reordered(in: letters) }
  }

  package init(joining lines: [TextLine]) { self.init(letters: lines.flatMap(\.letters)) }

  package var text: String {
    let scalars = letters.flatMap { [$0.glyph.scalar] + $0.glyph.marks }.compactMap(Unicode.Scalar.init)
    return String(String.UnicodeScalarView(scalars))
  }

  /// Returns the line padded with trailing spaces to a width.
  package func padded(to width: Int) -> TextLine {
    TextLine(letters: letters + repeatElement(Letter(glyph: .space, style: []), count: max(0, width - self.width)))
  }

  package func start(in rect: Rect, _ alignment: Alignment) -> Int {
    switch alignment {
    case .left: rect.x
    case .center: rect.x + (rect.width - width) / 2
    case .right: rect.maxX - width
    }
  }

  /// The letters of each line of the text, composed for drawing and rid of everything that cannot be drawn.
  static func paragraphs(of text: StyledText) -> [[Letter]] {
    var paragraphs: [[Letter]] = []
    var letters: [Letter] = []
    var followsJoiner = false
    for span in text.spans where !span.style.contains(.anchor) {
      for scalar in span.text.nfc.unicodeScalars {
        defer { followsJoiner = scalar == "\u{200D}" }
        if scalar == "\n" {
          paragraphs.append(letters)
          letters = []
        } else if scalar == "\t" || scalar == "\u{A0}" {
          letters.append(Letter(glyph: .space, style: span.style))
        } else if scalar == Self.nonJoiner {
          if !letters.isEmpty { letters[letters.count - 1].glyph.add(mark: scalar) }
        } else if scalar == .roundhand {
          // No terminal draws roundhand letters, so a bold script letter stands in.
          guard let bold = letters.last.flatMap({ Unicode.Scalar($0.glyph.scalar)?.boldScript }) else { continue }
          letters[letters.count - 1].glyph.scalar = bold.value
        } else if let plain = scalar.withoutMathsBold {
          letters.append(Letter(glyph: Glyph(plain), style: span.style.union(.bold)))
        } else if let width = scalar.cellWidth, !(followsJoiner && scalar.properties.isEmoji) {
          if width > 0 || letters.isEmpty {
            letters.append(Letter(glyph: width > 0 ? Glyph(scalar, width: width) : Glyph("◌"), style: span.style))
          }
          if width == 0 { letters[letters.count - 1].glyph.add(mark: scalar) }
          // Curses has no strikethrough attribute, so a combining stroke stands in.
          if width > 0, span.style.contains(.struck) { letters[letters.count - 1].glyph.add(mark: "\u{336}") }
        }
      }
    }
    return paragraphs + [letters]
  }

  func reordered(in paragraph: [Letter]) -> TextLine {
    guard letters.contains(where: { Bidi.isRightToLeft($0.glyph.scalar) }) else { return self }
    // A non-joiner is stored as a mark on its letter, but FriBidi needs it as a scalar to keep the letters unjoined.
    let scalars = letters.enumerated().flatMap { index, letter -> [(value: UInt32, letter: Int?)] in
      let parts = letter.glyph.marks.contains(Self.nonJoiner.value)
      return [(letter.glyph.scalar, index)] + (parts ? [(Self.nonJoiner.value, nil)] : [])
    }
    let order = Bidi.visualOrder(of: scalars.map(\.value), in: paragraph.prefix(200).map(\.glyph.scalar))
    // A ligature leaves a filler in the place of one of its two letters.
    let visual = order.compactMap { scalar, place -> Letter? in
      guard scalar != 0xFEFF, let index = scalars[place].letter else { return nil }
      var letter = letters[index]
      letter.glyph.scalar = scalar
      return letter
    }
    return TextLine(letters: visual)
  }
}
