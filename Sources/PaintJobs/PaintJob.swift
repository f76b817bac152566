import Canvas
import Content
import UnicodeText

/// Something for the painter to draw. Sizes are in pixels.
package enum PaintJob: Equatable, Sendable {
  case face(Face)
  /// The label that says what letting go of a card will do.
  case stamp(String, Paints, height: Int)
  /// As large as fits in the size, in the middle of it.
  case picture(Picture, size: Rect)
  /// Characters in one colour, for block characters: `rows` cells high, with two by two pixels to a cell.
  case glyphs(String, language: String, rows: Int)
  /// A picture with its masks on, at its own size, as a PNG file.
  case copy(Picture, path: String)
}

/// The colours of a card.
package struct Paints: Hashable, Sendable {
  package let card: RGB
  package let ink: RGB
  package let isFlat: Bool
  /// A shadow is lighter on a light page.
  package let isOnLight: Bool

  package init(card: RGB, ink: RGB, isFlat: Bool, isOnLight: Bool) {
    self.card = card
    self.ink = ink
    self.isFlat = isFlat
    self.isOnLight = isOnLight
  }
}

/// One side of a card.
package struct Face: Equatable, Sendable {
  package enum Role: Int, Sendable {
    case question, pronunciation, answer
    /// An extra's name, or a word in the place of a picture or a sound.
    case caption
    case extra
  }

  package enum Content: Equatable, Sendable {
    case text(StyledText)
    case picture(Picture)
  }

  package struct Part: Equatable, Sendable {
    package let role: Role
    package let content: Content

    package init(_ role: Role, _ content: Content) {
      self.role = role
      self.content = content
    }
  }

  /// Without the margin for its shadow.
  package let size: Rect
  /// The height of the terminal's own lines, which the reader has chosen for comfort.
  package let unit: Int
  package let paints: Paints
  package var textScale: Double = 1
  package var language: String = ""
  package var parts: [Part] = []
  package var badge: String = ""
  /// Each grade's name over its interval, side by side in `gradesWidth`, in the last two units of the card.
  package var grades: [[String]] = []
  package var gradesWidth: Int = 0
  /// The part that is scrolled into sight, and the units by which the reader has scrolled on from there.
  package var anchor: Int = 0
  package var scroll: Int = 0

  package init(size: Rect, unit: Int, paints: Paints) {
    self.size = size
    self.unit = unit
    self.paints = paints
  }

  /// Where the grades' names go in a width: each has its length's share, so that cells and pixels agree.
  package static func spans(of labels: [String], in width: Int) -> [Range<Int>] {
    let total = labels.reduce(0) { $0 + $1.count + 2 }
    var passed = 0
    return labels.map { label in
      let start = (passed * width + total / 2) / total
      passed += label.count + 2
      return start..<(passed * width + total / 2) / total
    }
  }

  /// Round the card, on each side.
  package var margin: Int { unit }
}

/// What came of a job.
package struct Painting: Equatable, Sendable {
  /// The one trouble with large characters that every card of a language will have.
  package static let lackOfFont: String = "Large characters need a font here, such as fonts-noto-cjk."

  /// Nil if it could not be drawn.
  package var bitmap: Bitmap?
  /// What a face's `scroll` may be.
  package var scrolls: ClosedRange<Int> = 0...0
  /// What the learner should hear, in a line that gives no answer away.
  package var trouble: String?
  /// Whether the painter has grown, and ends after this so that a fresh one can start.
  package var isLast: Bool = false

  package init(_ bitmap: Bitmap?, trouble: String? = nil) {
    self.bitmap = bitmap
    self.trouble = trouble
  }
}
