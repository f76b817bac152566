import Canvas
import Gestures
import Platform
import UnicodeText

/// A scrolling list with a selection, whose rows can be tapped and swiped.
final class RowList {
  /// The texts of one row.
  struct Row: Equatable {
    var title: String
    var cells: [Cell] = []
    var trailing: String = ""
    var isMuted: Bool = false
    var isMarked: Bool = false
    var isHeading: Bool = false
  }

  /// A text in a column of a table.
  struct Cell: Equatable {
    var text: String
    var offset: Int
    var width: Int
    /// Whether the text is a number, and so is aligned right.
    var isFigure: Bool = false
    var isMuted: Bool = false
    var tint: Tint?
  }

  enum Tint { case accent, good, faint }

  /// What swiping a row one way does.
  struct SwipeAction {
    let label: String
    let run: Command
  }

  typealias SwipeActions = (left: SwipeAction, right: SwipeAction)

  /// All that one frame of the list shows.
  private struct Appearance: Equatable {
    var rows: [Row]
    var selected: Int?
    var slide: Slide?
    var hasMoreAbove: Bool
    var hasMoreBelow: Bool
  }

  /// A row that is being swiped, or is springing back.
  private struct SwipedRow {
    var index: Int
    var offset: Spring
    var leftLabel: String
    var rightLabel: String
  }

  /// A swiped row as it is in one frame, with the label that it uncovers.
  private struct Slide: Equatable {
    var row: Int
    var columns: Int
    var label: String
  }

  private static let swipeDistance: Double = 8

  var selected: Int = 0
  private var top: Int = 0
  private var swiped: SwipedRow?

  var animationEnd: Double { swiped?.offset.end ?? -.infinity }

  func move(by step: Int, count: Int) -> Bool {
    guard (0..<count).contains(selected + step) else { return false }
    selected += step
    return true
  }

  func rewind() { top = 0 }

  /// `tap` is given the row and the column. `swipes` gives a row's actions for left and right.
  func layOut(
    _ name: String, count: Int, in frame: Rect, context: Context, scene: inout Scene, row: (Int) -> Row,
    swipes: ((Int) -> SwipeActions?)? = nil, tap: @escaping (Int, Int) -> Void
  ) {
    let visible = scrollToSelection(count: count, height: frame.height)
    let appearance = Appearance(
      rows: visible.map(row),
      selected: scene.isFocused ? selected - top : nil,
      slide: slide(at: context.time),
      hasMoreAbove: top > 0,
      hasMoreBelow: visible.upperBound < count)
    scene.add(name, in: frame, model: appearance.rows, state: appearance) { [theme = scene.theme] in
      Self.draw(appearance, in: frame, theme: theme, on: &$0)
    }
    for index in visible {
      scene.target(frame.row(index - top)) { [unowned self] in
        let tapped = Tap().onChange { state, gesture -> Command? in
          guard state == .ended else { return nil }
          return { tap(index, gesture.position.column) }
        }
        guard let actions = swipes?(index) else { return tapped }
        return exclusive(tapped, swiping(row: index, actions: actions, context: context))
      }
    }
  }

  /// After `layOut`: a tap or a drag in the left margin picks those rows.
  func addMargin(in frame: Rect, count: Int, scene: inout Scene, pick: @escaping (Range<Int>) -> Void) {
    let visible = top...max(top, min(count, top + frame.height) - 1)
    for index in visible {
      scene.target(frame.row(index - top).column(0, width: 2)) {
        let drag = Drag().onChange { state, drag -> Command? in
          guard state == .ended else { return nil }
          let end = (index + Int((drag.translation.y / 2).rounded())).clamped(to: visible)
          return { pick(min(index, end)..<max(index, end) + 1) }
        }
        return exclusive(Tap().onEnded { pick(index..<index + 1) }, drag)
      }
    }
  }

  /// Where a row is on the screen, after `layOut`.
  func frame(ofRow index: Int, in frame: Rect) -> Rect { frame.row(index - top) }

  /// Scrolls until the selected row is in sight, and returns the rows that are then in sight.
  private func scrollToSelection(count: Int, height: Int) -> Range<Int> {
    selected = selected.clamped(to: 0...max(0, count - 1))
    let lastPageTop = max(0, count - height)
    let leastTop = max(0, selected - max(1, height) + 1)
    top = min(top, lastPageTop).clamped(to: leastTop...selected)
    return top..<min(count, top + height)
  }

  private func slide(at time: Double) -> Slide? {
    guard let swiped else { return nil }
    let columns = Int(swiped.offset.value(at: time).rounded())
    guard columns != 0 else { return nil }
    return Slide(row: swiped.index - top, columns: columns, label: columns < 0 ? swiped.leftLabel : swiped.rightLabel)
  }

  private func swiping(row: Int, actions: SwipeActions, context: Context) -> any Gesture<Command> {
    let drag = Drag().onChange { [self] state, drag -> Command? in
      guard state.isActive else {
        return { self.swiped?.offset.move(to: 0, at: context.time, duration: context.duration(0.25), precision: 0.4) }
      }
      return { [self] in
        selected = row
        let offset = Spring(drag.translation.x)
        swiped = SwipedRow(index: row, offset: offset, leftLabel: actions.left.label, rightLabel: actions.right.label)
      }
    }
    let swipe = Swipe(
      threshold: Point(x: Self.swipeDistance, y: .infinity),
      actions: [.left: actions.left.run, .right: actions.right.run])
    return simultaneous(drag, swipe.gesture)
  }

  private static func draw(_ appearance: Appearance, in frame: Rect, theme: Theme, on grid: inout Grid) {
    for (index, row) in appearance.rows.enumerated() {
      var line = frame.row(index)
      if let slide = appearance.slide, slide.row == index {
        drawUncovered(by: slide, in: line, theme: theme, on: &grid)
        line.x += slide.columns
      }
      draw(row, in: line, isSelected: index == appearance.selected, theme: theme, on: &grid)
    }
    if appearance.hasMoreAbove { grid.draw("↑", in: frame, .right, theme.muted) }
    if appearance.hasMoreBelow { grid.draw("↓", in: frame.lastRow, .right, theme.muted) }
  }

  private static func drawUncovered(by slide: Slide, in line: Rect, theme: Theme, on grid: inout Grid) {
    let isArmed = Double(abs(slide.columns)) > swipeDistance
    let side: Alignment = slide.columns < 0 ? .right : .left
    grid.fill(line, with: isArmed ? theme.focusFill : theme.page)
    grid.draw(slide.label, in: line.inset(columns: 1), side, isArmed ? theme.focus : theme.muted)
  }

  static func draw(_ row: Row, in line: Rect, isSelected: Bool, theme: Theme, on grid: inout Grid) {
    grid.fill(line, with: isSelected ? theme.bandFill : theme.page)
    guard !row.isHeading else {
      grid.draw(row.trailing, in: line.inset(columns: 1), .right, theme.muted)
      return grid.draw(row.title, in: line, .left, theme.accent.adding(.bold))
    }
    if isSelected { grid.draw("›", in: line, .left, theme.accent.adding(.bold)) }
    if row.isMarked { grid.draw("●", in: line.column(1, width: 1), .left, theme.accent) }
    let plain = row.isMarked ? theme.accent : row.isMuted ? theme.muted : theme.text
    let style = isSelected ? plain.adding(.bold) : plain
    let inner = line.column(2, width: line.width - 3)
    let room = row.trailing.isEmpty ? inner.width : inner.width - row.trailing.cellWidth - 1
    grid.draw(row.title, in: inner.column(0, width: room), .left, style)
    for cell in row.cells {
      let own: Style =
        switch cell.tint {
        case .accent: theme.accent.adding(style.attributes)
        case .good: theme.good
        case .faint: theme.faint
        case nil: cell.isMuted && !isSelected ? theme.muted : style
        }
      grid.draw(cell.text, in: inner.column(cell.offset, width: cell.width), cell.isFigure ? .right : .left, own)
    }
    grid.draw(row.trailing, in: inner, .right, isSelected ? style : theme.muted)
  }
}
