import Canvas
import Content
import UnicodeText

/// Something for the painter to draw. Sizes are in pixels.
package enum PaintJob: Equatable, Sendable {
  case face(Face)
  case tile(Tile)
  /// The label that says what letting go of a card will do.
  case stamp(String, CardColors, height: Int)
  /// A picture, centred in `size` and as large as fits.
  case picture(Picture, size: Rect)
  /// Characters in one colour, for block characters: `rows` cells high, with two by two pixels to a cell.
  case glyphs(String, language: String, rows: Int)
  /// A picture with its masks on, as a PNG file: at its own size, or at one where a program can read its words.
  case copy(Picture, path: String, isForReading: Bool = false)
}

/// The colours of a card.
package struct CardColors: Hashable, Sendable {
  package let card: RGB
  package let ink: RGB
  package let isFlat: Bool
  /// Whether the terminal's background is light, which calls for a lighter shadow and a light sheet.
  package let isOnLight: Bool

  package init(card: RGB, ink: RGB, isFlat: Bool, isOnLight: Bool) {
    self.card = card
    self.ink = ink
    self.isFlat = isFlat
    self.isOnLight = isOnLight
  }

  package var palette: Palette { .card(card, ink: ink) }
}

/// A small card with a few words on it, as in a match.
package struct Tile: Equatable, Sendable {
  package let lines: [String]
  /// Smaller text under the lines.
  package let caption: String
  package let language: String
  /// The tile's size in pixels, without the margin for its shadow.
  package let size: Rect
  package let paints: CardColors

  package init(lines: [String], caption: String, language: String, size: Rect, paints: CardColors) {
    (self.lines, self.caption, self.language, self.size, self.paints) = (lines, caption, language, size, paints)
  }

  package var margin: Int { max(1, size.height / 6) }
}

/// The result of a paint job.
package struct Painting: Equatable, Sendable {
  /// The error for a missing font for large characters. Unlike other errors, it affects every card of a language.
  package static let lackOfFont: String = "Large characters need a font here, such as fonts-noto-cjk."

  /// The painted pixels. Nil if the job failed, or only wrote a file.
  package var bitmap: Bitmap?
  /// The range of valid values for the face's `scroll`.
  package var scrolls: ClosedRange<Int> = 0...0
  /// The path of the face's picture that is most fully in view.
  package var pictureInView: String?
  /// An error to show the learner, in one line that gives no answer away.
  package var trouble: String?
  /// Whether the painter uses too much memory, and should be replaced by a fresh one after this job.
  package var isLast: Bool = false

  package init(_ bitmap: Bitmap?, trouble: String? = nil) {
    self.bitmap = bitmap
    self.trouble = trouble
  }
}
