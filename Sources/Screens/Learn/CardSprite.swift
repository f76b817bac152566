import Canvas
import Learning
import Platform
import UnicodeText

/// One card as it looks in one frame.
struct CardSprite: Equatable {
  /// A grade, and when it would bring the card back.
  struct Outcome: Equatable {
    var grade: Grade
    var label: String
    var interval: String
  }

  let face: CardFace
  /// Where it is and how it is turned.
  var box: RoundedBox
  var opacity: Double = 1
  /// How far the answer has eased in, from 0 to 1.
  var reveal: Double = 0
  var scroll: Int = 0
  var badge: String = ""
  var outcomes: [Outcome] = []
  /// What letting go will do.
  var stamp: String?
  var castsShadow: Bool = false
  /// For a card under the top one: whether enough of it shows for its question to be drawn.
  var isUncovered: Bool = false

  init(_ face: CardFace, in frame: Rect) {
    self.face = face
    box = RoundedBox(frame, radius: 2.5)
  }

  /// The rows under the text that the grades take once the answer shows.
  private var footerRows: Int { outcomes.isEmpty ? 0 : face.size.height >= 10 ? 3 : 1 }

  /// How many rows of text do not fit.
  func overflow(isRevealed: Bool) -> Int {
    max(0, face.front.count + (isRevealed ? face.back.count : 0) - textRows(isRevealed: isRevealed).count)
  }

  /// The place of each grade's label on the card at rest.
  func outcomeFrames(in frame: Rect) -> [(grade: Grade, frame: Rect)] {
    let width = min(frame.width - 2, 48) / 4
    let start = frame.x + (frame.width - 4 * width) / 2
    return outcomes.enumerated().map { index, outcome in
      (
        outcome.grade,
        Rect(x: start + index * width, y: frame.maxY - footerRows, width: width, height: min(2, footerRows))
      )
    }
  }

  func draw(on grid: inout Grid, theme: Theme) {
    let color = theme.card(opacity: opacity)
    if castsShadow, theme.hasShades {
      for margin in theme.depth == .direct ? [2.0, 1.0] : [1.0] {
        grid.shade(box.moved(x: 0, y: 1).grown(by: margin), except: box, theme.shadow)
      }
    }
    grid.fill(box, with: color, isCoarse: theme.isCoarse)
    drawText(
      on: &grid, over: color, ink: { [opacity] in theme.ink(on: color, opacity: $0 * min(1, opacity * 1.3)) },
      theme: theme)
  }

  func drawText(on grid: inout Grid, over surface: Color, ink: @escaping (Double) -> Style, theme: Theme) {
    var home = box
    (home.width, home.height) = (Double(face.size.width), Double(face.size.height) * 2)
    let pen = Pen(box: box, frame: home.rect, surface: surface, ink: ink)
    let isRevealed = reveal > 0.04
    let (rows, window) = (isRevealed ? face.front + face.back : face.front, textRows(isRevealed: isRevealed))
    // The question slides up as the answer eases in.
    let (closed, open) = (top(of: face.front.count, in: textRows(isRevealed: false)), top(of: rows.count, in: window))
    let eased = Double(closed) + Double(open - closed) * (isRevealed ? reveal : 0)
    let start = Int(eased.rounded()) - min(scroll, overflow(isRevealed: isRevealed))
    for offset in window where rows.indices.contains(offset - start) {
      let opacity = offset - start < face.front.count ? 1 : reveal
      pen.draw(rows[offset - start], at: pen.frame.y + offset, opacity: opacity, theme: theme, on: &grid)
    }

    let (inner, quiet) = (pen.frame.inset(columns: 3), ink(0.75))
    let badgeRow = start > 1 && inner.height > 6 ? 1 : 0
    if start > badgeRow { pen.label(badge, in: inner.row(badgeRow), .left, quiet, on: &grid) }
    if start < window.lowerBound { pen.label("↑ more", in: inner, .right, quiet, on: &grid) }
    if start + rows.count > window.upperBound {
      pen.label(
        "↓ more", in: inner.row(footerRows == 1 && isRevealed ? 0 : window.upperBound), .right, quiet, on: &grid)
    }
    if isRevealed, abs(box.angle) < 0.06 { drawOutcomes(with: pen, on: &grid) }
    if let stamp { pen.stamp(stamp, at: pen.frame.y + (closed - 2).clamped(to: 0...2), theme: theme, on: &grid) }
  }

  private func drawOutcomes(with pen: Pen, on grid: inout Grid) {
    for (outcome, place) in zip(outcomes, outcomeFrames(in: pen.frame).map(\.frame)) {
      guard place.height > 1 else {
        pen.label("\(outcome.grade.rawValue) \(outcome.interval)", in: place, .center, pen.ink(reveal * 0.8), on: &grid)
        continue
      }
      pen.label(outcome.label, in: place, .center, pen.ink(reveal * 0.8), on: &grid)
      pen.label(outcome.interval, in: place.row(1), .center, pen.ink(reveal).adding(.bold), on: &grid)
    }
  }

  private func textRows(isRevealed: Bool) -> Range<Int> {
    // A very low card has no room for margins.
    guard face.size.height > 4 || isRevealed else { return 0..<face.size.height }
    let count = face.front.count + (isRevealed ? face.back.count : 0)
    let bottom = face.size.height - (isRevealed && footerRows > 0 ? footerRows : 1)
    // Text that scrolls gives up a row above the grades, to say that there is more.
    let scrollsAboveGrades = isRevealed && footerRows == 3 && count > bottom - 1
    return 1..<max(2, scrollsAboveGrades ? bottom - 1 : bottom)
  }

  /// Where text starts: in the middle of the card, as far as its window allows.
  private func top(of count: Int, in window: Range<Int>) -> Int {
    max(window.lowerBound, min((face.size.height - count) / 2, window.upperBound - count))
  }
}
