import Canvas
import Learning
import PaintJobs
import Platform
import UnicodeText

/// One card as it looks in one frame.
struct CardSprite: Equatable {
  /// A grade, and when it would bring the card back.
  struct Outcome: Equatable {
    var grade: Grade
    var key: String
    var label: String
    var interval: String
  }

  /// The bitmap of large characters or of a picture, for a card that is drawn in cells.
  struct Part: Equatable {
    let job: PaintJob
    let bitmap: Bitmap
  }

  /// The value of `reveal` below which the answer is too faint to draw.
  private static let leastVisibleReveal: Double = 0.04
  /// The greatest tilt, in radians, at which a card shows its grades.
  private static let greatestAngleWithGrades: Double = 0.06
  private static let widestFooter: Int = 48
  private static let tallFooterRows: Int = 3

  let face: CardFace
  /// The card's position, size and angle.
  var box: RoundedBox
  var opacity: Double = 1
  /// 1 for the top card, and lower the deeper a card lies in the stack.
  var brightness: Double = 1
  var isRevealed: Bool = false
  /// How far the answer has eased in, from 0 to 1.
  var reveal: Double = 0
  /// The rows scrolled, counted from the position that brings the text in focus into sight.
  var scroll: Int = 0
  var badge: String = ""
  var outcomes: [Outcome] = []
  /// The label on a dragged card that says what letting go will do.
  var stamp: String?
  var isStampOnRight: Bool = true
  var castsShadow: Bool = false
  /// For a card under the top one: whether enough of it shows for its question to be drawn.
  var isUncovered: Bool = false
  var parts: [Part] = []
  /// The whole card in pixels, to be shown instead of its cells.
  var bitmap: Bitmap?

  init(_ face: CardFace, in frame: Rect) {
    self.face = face
    box = RoundedBox(frame, radius: 2.5)
  }

  /// The rows under the text that the grades take once the answer shows.
  private var footerRows: Int {
    guard !outcomes.isEmpty else { return 0 }
    if bitmap != nil { return 2 }
    return isOnSheet(isRevealed: true) ? rowsUnderSheet : face.size.height >= 10 ? Self.tallFooterRows : 1
  }

  private var rowsUnderSheet: Int { face.request.hasGrades && face.size.height >= 10 ? 2 : 1 }

  private func isOnSheet(isRevealed: Bool) -> Bool {
    face.size.height > 4 && face.page(isRevealed: isRevealed).layout != .card
  }

  var footerWidth: Int { min(face.size.width - 2, Self.widestFooter) / 4 * 4 }

  /// Returns the card as it lies `level` places down the stack. Each level sticks out by `step` half rows.
  func sunk(by level: Double, step: Double) -> CardSprite {
    var sprite = self
    sprite.box = box.moved(x: 0, y: level * step)
    sprite.box.width -= 4 * level
    sprite.brightness = 1 - 0.28 * min(level, 1) - 0.34 * max(0, level - 1)
    return sprite
  }

  /// How many rows of text do not fit.
  func overflow(isRevealed: Bool) -> Int {
    max(0, rowCount(isRevealed: isRevealed) - textRows(isRevealed: isRevealed).count)
  }

  /// The range of `scroll` when the card is drawn in cells.
  var scrolls: ClosedRange<Int> {
    let start = focusOffset(isRevealed: isRevealed)
    return -start...overflow(isRevealed: isRevealed) - start
  }

  /// The path of the picture with the most rows in sight, for a card in cells. Of two that tie, the later wins.
  var pictureInView: String? {
    let rows = (isRevealed ? face.openFront + face.back : face.front).dropFirst(offset(isRevealed: isRevealed))
    let paths = rows.prefix(textRows(isRevealed: isRevealed).count).compactMap { row -> String? in
      if case .painted(.picture(let picture, _), _, _) = row { picture.path } else { nil }
    }
    return paths.reversed().max { first, second in paths.count { $0 == first } < paths.count { $0 == second } }
  }

  /// The place of each grade's label on the card at rest.
  func outcomeFrames(in frame: Rect) -> [(grade: Grade, frame: Rect)] {
    let start = frame.x + (frame.width - footerWidth) / 2
    let spans = Face.spans(of: outcomes.map { footerRows == 1 ? "" : $0.label }, in: footerWidth)
    return zip(outcomes, spans).map { outcome, span in
      (
        outcome.grade,
        Rect(x: start + span.lowerBound, y: frame.maxY - footerRows, width: span.count, height: min(2, footerRows))
      )
    }
  }

  func draw(on grid: inout Grid, theme: Theme) {
    let opacity = opacity * brightness
    let color = theme.card(opacity: opacity)
    if castsShadow, theme.hasShades {
      for margin in theme.depth == .direct ? [2.0, 1.0] : [1.0] {
        grid.shade(box.moved(x: 0, y: 1).grown(by: margin), except: box, theme.shadow)
      }
    }
    grid.fill(box, with: color, isCoarse: theme.isCoarse)
    drawText(on: &grid, over: color, opacity: opacity, theme: theme) {
      theme.ink(on: color, opacity: $0 * min(1, opacity * 1.3))
    }
  }

  /// Draws the card as one that lies under the top card.
  func drawCovered(on grid: inout Grid, theme: Theme) {
    let color = theme.hasShades ? theme.card(opacity: brightness) : theme.page
    if theme.hasShades {
      grid.fill(box, with: color, isCoarse: false)
    } else {
      grid.fill(box.rect, with: color)
      grid.frame(box.rect, Style(theme.card()))
    }
    guard isUncovered else { return }
    let ink = theme.hasShades ? theme.ink(on: color, opacity: 0.8) : theme.text
    drawText(on: &grid, over: color, opacity: brightness, theme: theme) { _ in ink }
  }

  private var showsAnswer: Bool { reveal > Self.leastVisibleReveal }

  private func focusOffset(isRevealed: Bool) -> Int {
    guard let focus = face.focus(isRevealed: isRevealed) else { return 0 }
    let room = Double(textRows(isRevealed: isRevealed).count)
    let offset = Face.offset(
      showing: Double(focus.lowerBound)...Double(focus.upperBound), in: room, line: room > 2 ? 1 : 0)
    return Int(offset).clamped(to: 0...overflow(isRevealed: isRevealed))
  }

  /// The rows that are out of sight above.
  private func offset(isRevealed: Bool) -> Int {
    (focusOffset(isRevealed: isRevealed) + scroll).clamped(to: 0...overflow(isRevealed: isRevealed))
  }

  /// Fills the sheet, which turns with the card about the card's centre, and returns a pen that writes on it.
  private func drawSheet(under pen: Pen, opacity: Double, theme: Theme, on grid: inout Grid) -> Pen {
    let color = theme.sheet(opacity: opacity)
    let rise = Double(rowsUnderSheet - 1)
    var sheet = box.moved(x: rise * sin(box.angle), y: -rise * cos(box.angle))
    (sheet.width, sheet.height, sheet.radius) = (
      box.width - (face.size.width >= 30 ? 4 : 2), box.height - 4 - 2 * rise, 0
    )
    grid.fill(sheet, with: color, isCoarse: theme.isCoarse)
    return Pen(
      box: box, frame: pen.frame, surface: color, palette: theme.sheetPalette,
      ink: { theme.ink(onSheet: color, opacity: $0 * min(1, opacity * 1.3)) }, parts: parts)
  }

  private func drawText(
    on grid: inout Grid, over surface: Color, opacity: Double, theme: Theme, ink: @escaping (Double) -> Style
  ) {
    var home = box
    home.width = Double(face.size.width)
    home.height = Double(face.size.height) * 2
    let pen = Pen(box: box, frame: home.rect, surface: surface, palette: nil, ink: ink, parts: parts)
    let hasSheet = isOnSheet(isRevealed: showsAnswer) && theme.depth != .none
    let textPen = hasSheet ? drawSheet(under: pen, opacity: opacity, theme: theme, on: &grid) : pen
    let rows = showsAnswer ? face.openFront + face.back : face.front
    let window = textRows(isRevealed: showsAnswer)

    // The question slides up as the answer eases in.
    let closedTop = top(isRevealed: false)
    let openTop = top(isRevealed: showsAnswer)
    let easedTop = Double(closedTop) + Double(openTop - closedTop) * (showsAnswer ? reveal : 0)
    let start = Int(easedTop.rounded()) - offset(isRevealed: showsAnswer)
    for offset in window where rows.indices.contains(offset - start) {
      let opacity = offset - start < face.openFront.count || !showsAnswer ? 1 : reveal
      textPen.draw(rows[offset - start], at: pen.frame.y + offset, opacity: opacity, theme: theme, on: &grid)
    }

    drawCorners(text: start..<start + rows.count, first: rows.first, window: window, with: pen, on: &grid)
    if showsAnswer, abs(box.angle) < Self.greatestAngleWithGrades { drawOutcomes(with: pen, on: &grid) }
    if let stamp { pen.stamp(stamp, at: pen.frame.y + (closedTop - 2).clamped(to: 0...2), theme: theme, on: &grid) }
  }

  /// Draws the badge, and the "more" signs if `text` runs past the rows of `window`.
  private func drawCorners(
    text: Range<Int>, first: CardFace.Row?, window: Range<Int>, with pen: Pen, on grid: inout Grid
  ) {
    let inner = pen.frame.inset(columns: 3)
    let quiet = pen.ink(0.75)
    let isSheet = isOnSheet(isRevealed: showsAnswer)
    var clearRows = isSheet ? 1 : text.lowerBound
    if case .painted(.glyphs(let line, _, let rows), _, _) = first, !isSheet,
      line.cellWidth * rows + 2 * badge.count < inner.width
    {
      clearRows += rows
    }
    let badgeRow = clearRows > 1 && inner.height > 6 ? 1 : 0
    if clearRows > badgeRow { pen.label(badge, in: inner.row(badgeRow), .left, quiet, on: &grid) }
    let (hasMoreAbove, hasMoreBelow) = (text.lowerBound < window.lowerBound, text.upperBound > window.upperBound)
    // The grades may take the row that the lower sign would stand in.
    let isRowTaken =
      showsAnswer && footerRows > 0 && footerRows < Self.tallFooterRows && face.size.width < footerWidth + 20
    if hasMoreBelow, !isRowTaken { pen.label("↓ more", in: inner.row(window.upperBound), .right, quiet, on: &grid) }
    let arrows = (hasMoreAbove ? "↑ " : "") + (hasMoreBelow && isRowTaken ? "↓ " : "")
    if !arrows.isEmpty { pen.label(arrows + "more", in: inner, .right, quiet, on: &grid) }
  }

  private func drawOutcomes(with pen: Pen, on grid: inout Grid) {
    let quiet = pen.ink(reveal * 0.8)
    for (outcome, place) in zip(outcomes, outcomeFrames(in: pen.frame).map(\.frame)) {
      if place.height > 1 {
        pen.label(outcome.label, in: place, .center, quiet, on: &grid)
        // The labels stand close together, so a bold key shows where each begins.
        if outcome.label.begins(outcome.key + " ") {
          let start = TextLine(outcome.label, fitting: place.width).start(in: place, .center) - place.x
          pen.label(
            outcome.key, in: place.column(start, width: outcome.key.cellWidth), .left, pen.ink(reveal).adding(.bold),
            on: &grid)
        }
        pen.label(outcome.interval, in: place.row(1), .center, pen.ink(reveal).adding(.bold), on: &grid)
      } else {
        pen.label("\(outcome.key): \(outcome.interval)", in: place, .center, quiet, on: &grid)
      }
    }
  }

  private func rowCount(isRevealed: Bool) -> Int {
    isRevealed ? face.openFront.count + face.back.count : face.front.count
  }

  private func textRows(isRevealed: Bool) -> Range<Int> {
    // A very low card has no room for margins.
    guard face.size.height > 4 || isRevealed else { return 0..<face.size.height }
    guard !isOnSheet(isRevealed: isRevealed) else { return 1..<face.size.height - rowsUnderSheet }
    let count = rowCount(isRevealed: isRevealed)
    let bottom = face.size.height - (isRevealed && footerRows > 0 ? footerRows : 1)
    // Text that scrolls gives up a row above the grades, to say that there is more.
    let scrollsAboveGrades = isRevealed && footerRows == Self.tallFooterRows && count > bottom - 1
    return 1..<max(2, scrollsAboveGrades ? bottom - 1 : bottom)
  }

  /// Where text starts: in the middle of the card as far as its window allows, or at the top of a page.
  private func top(isRevealed: Bool) -> Int {
    let (count, window) = (rowCount(isRevealed: isRevealed), textRows(isRevealed: isRevealed))
    guard !face.page(isRevealed: isRevealed).layout.isPage else {
      return window.lowerBound + (max(rowCount(isRevealed: true), count) < window.count ? 1 : 0)
    }
    return max(window.lowerBound, min((face.size.height - count) / 2, window.upperBound - count))
  }
}
