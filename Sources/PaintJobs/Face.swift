import Canvas
import Content

/// One side of a card.
package struct Face: Equatable, Sendable {
  package enum Role: Int, Sendable {
    case question, pronunciation, answer, commentary
    /// An extra's name, or the line that says what a card is about.
    case heading
    /// A word in the place of a picture or a sound.
    case caption
    /// The rule between a question, its answer and the commentary.
    case divider
  }

  package struct Part: Equatable, Sendable {
    package let role: Role
    package var blocks: [Side.Block]

    package init(_ role: Role, _ blocks: [Side.Block]) { (self.role, self.blocks) = (role, blocks) }

    package init(_ role: Role, _ text: StyledText) { self.init(role, Side(text).blocks) }
  }

  package enum Layout: Int, Sendable {
    /// Large and centred, on the card's own colour.
    case card
    /// Large and centred, on a sheet that shows colours.
    case sheet
    /// From the top left of a sheet, in one size of type.
    case page

    package var isPage: Bool { self == .page }
  }

  /// The card's size in pixels, without the margin for its shadow.
  package let size: Rect
  /// The height of the terminal's own lines, which the reader has chosen for comfort.
  package let unit: Int
  package let paints: CardColors
  package var layout: Layout = .card
  /// How far the type is shrunk, from 0 for the largest to 1 for the smallest. If nil, the painter chooses what fits.
  package var tightness: Double?
  package var textScale: Double = 1
  package var language: String = ""
  package var parts: [Part] = []
  package var badge: String = ""
  /// Whether a sheet leaves the last two units of the card free, for the grades and the badge.
  package var hasFooter: Bool = false
  /// Each grade's name over its interval, side by side in `gradesWidth`, in the last two units of the card.
  package var grades: [[String]] = []
  package var gradesWidth: Int = 0
  /// How many units the reader has scrolled from the position that shows the text in focus.
  package var scroll: Int = 0

  package init(size: Rect, unit: Int, paints: CardColors) {
    self.size = size
    self.unit = unit
    self.paints = paints
  }

  /// Divides a width among the grades' labels in proportion to their lengths. Cells and pixels both use this, so they
  /// agree.
  package static func spans(of labels: [String], in width: Int) -> [Range<Int>] {
    let total = labels.reduce(0) { $0 + $1.count + 2 }
    var passed = 0
    return labels.map { label in
      let start = (passed * width + total / 2) / total
      passed += label.count + 2
      return start..<(passed * width + total / 2) / total
    }
  }

  /// Returns the scroll offset that shows `focus` in a window of height `room`: all of it if it fits, or else its
  /// start, with a line to spare.
  package static func offset(showing focus: ClosedRange<Double>, in room: Double, line: Double) -> Double {
    guard focus.upperBound > room else { return 0 }
    guard focus.upperBound - focus.lowerBound > room else {
      return min(max(focus.upperBound - room, focus.lowerBound - line), focus.upperBound - room + 2 * line)
    }
    return focus.lowerBound <= room * 0.4 ? 0 : focus.lowerBound - line
  }

  /// The room for the shadow on each side of the card, in pixels.
  package var margin: Int { unit }

  package var palette: Palette { layout == .card ? paints.palette : .sheet(isLight: paints.isOnLight) }
}
