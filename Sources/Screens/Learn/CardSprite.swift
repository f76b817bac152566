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
    drawText(on: &grid, over: color, ink: { theme.ink(on: color, opacity: $0 * min(1, opacity * 1.3)) }, theme: theme)
  }

  /// Lines stay level and shift with the tilt, since turned text cannot be read.
  func drawText(on grid: inout Grid, over surface: Color, ink: (Double) -> Style, theme: Theme) {
    var home = box
    (home.width, home.height) = (Double(face.size.width), Double(face.size.height) * 2)
    let frame = home.rect
    func lean(_ row: Int) -> Int {
      Int((-tan(box.angle.clamped(to: -0.8...0.8)) * (Double(row - frame.y) * 2 + 1 - home.height / 2)).rounded())
    }
    func put(_ text: String, in rect: Rect, _ alignment: Alignment, _ style: Style) {
      let line = TextLine(text, fitting: rect.width)
      let start = line.start(in: rect, alignment)
      // A short label far from the middle also rises or sinks with its side of the card.
      let row = rect.y + Int((sin(box.angle) * (Double(start) + Double(line.width) / 2 - box.centerX) / 2).rounded())
      grid.draw(line, column: start + lean(rect.y), row: row, on: surface) { _ in style }
    }

    let (isRevealed, isLevel) = (reveal > 0.04, abs(box.angle) < 0.06)
    let (rows, window) = (isRevealed ? face.front + face.back : face.front, textRows(isRevealed: isRevealed))
    let (closed, open) = (top(of: face.front.count, in: textRows(isRevealed: false)), top(of: rows.count, in: window))
    let start =
      Int((Double(closed) + Double(open - closed) * (isRevealed ? reveal : 0)).rounded())
      - min(scroll, overflow(isRevealed: isRevealed))
    for offset in window where rows.indices.contains(offset - start) {
      let (row, style) = (frame.y + offset, ink(offset - start < face.front.count ? 1 : reveal))
      switch rows[offset - start] {
      case .text(let line, let indent, let attributes):
        let column = indent.map { frame.x + $0 } ?? line.start(in: frame, .center)
        grid.draw(line, column: column + lean(row), row: row, on: surface) {
          theme.styled(style.adding(attributes), as: $0)
        }
      case .pixels(let upper, let lower):
        let place = Rect(
          x: frame.x + (frame.width - upper.count) / 2 + lean(row), y: row, width: upper.count, height: 1)
        grid.paint(place) { $1 == 0 ? upper[$0] : lower[$0] }
      }
    }

    let (inner, badgeRow) = (frame.inset(columns: 3), start > 1 && frame.height > 6 ? 1 : 0)
    if start > badgeRow { put(badge, in: inner.row(badgeRow), .left, ink(0.75)) }
    if start < window.lowerBound { put("↑ more", in: inner, .right, ink(0.75)) }
    if start + rows.count > window.upperBound {
      put("↓ more", in: inner.row(footerRows == 1 && isRevealed ? 0 : window.upperBound), .right, ink(0.75))
    }
    for (outcome, place) in zip(outcomes, outcomeFrames(in: frame).map(\.frame)) where isRevealed && isLevel {
      put(
        place.height > 1 ? outcome.label : "\(outcome.grade.rawValue) \(outcome.interval)", in: place, .center,
        ink(reveal * 0.8))
      if place.height > 1 { put(outcome.interval, in: place.row(1), .center, ink(reveal).adding(.bold)) }
    }
    guard let stamp else { return }
    let width = stamp.count + 2
    let column = (frame.x + (frame.width - width) / 2 + lean(frame.y + 1)).clamped(
      to: 0...max(0, grid.bounds.width - width))
    let row = (frame.y + min(2, max(0, closed - 2))).clamped(to: grid.clip.y...max(grid.clip.y, grid.clip.maxY - 1))
    grid.draw(
      " \(stamp) ", in: Rect(x: column, y: row, width: width, height: 1), .left,
      Style(theme.card(), on: theme.ink(on: theme.card()).foreground, .bold))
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
