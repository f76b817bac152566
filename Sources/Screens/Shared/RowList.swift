import Canvas
import Gestures
import Platform
import UnicodeText

/// A scrolling list with a selection, whose rows can be tapped and swiped.
final class RowList {
  struct Row: Equatable {
    var title: String
    /// Shown from the middle of the row.
    var detail: String = ""
    var trailing: String = ""
    var isMuted: Bool = false
  }

  /// What swiping a row one way does.
  struct SwipeAction {
    let label: String
    let run: Command
  }

  private struct Look: Equatable {
    var rows: [Row]
    var selected: Int?
    var slide: Slide?
    var more: [Bool]
  }

  private struct Slide: Equatable {
    var row: Int
    var columns: Int
    var label: String
  }

  private static let swipeDistance: Double = 8

  var selected: Int = 0
  private var top: Int = 0
  private var slide: (row: Int, offset: Spring, labels: (left: String, right: String))?

  var animationEnd: Double { slide?.offset.end ?? -.infinity }

  func move(by step: Int, count: Int) -> Bool {
    guard (0..<count).contains(selected + step) else { return false }
    selected += step
    return true
  }

  /// `tap` is given the row and the column. `swipes` gives a row's actions for left and right.
  func layOut(
    _ name: String, count: Int, in frame: Rect, context: Context, scene: inout Scene, row: (Int) -> Row,
    swipes: ((Int) -> (left: SwipeAction, right: SwipeAction))? = nil, tap: @escaping (Int, Int) -> Void
  ) {
    selected = selected.clamped(to: 0...max(0, count - 1))
    top = min(top, max(0, count - frame.height)).clamped(to: max(0, selected - max(1, frame.height) + 1)...selected)
    let visible = top..<min(count, top + frame.height)
    var look = Look(
      rows: visible.map(row), selected: scene.isFocused ? selected - top : nil,
      more: [top > 0, visible.upperBound < count])
    if let slide, case let columns = Int(slide.offset.value(at: context.time).rounded()), columns != 0 {
      look.slide = Slide(
        row: slide.row - top, columns: columns, label: columns < 0 ? slide.labels.left : slide.labels.right)
    }
    scene.add(name, in: frame, model: look.rows, state: look) { [theme = scene.theme] in
      Self.draw(look, in: frame, theme: theme, on: &$0)
    }
    for index in visible {
      scene.target(frame.row(index - top)) { [unowned self] in
        let tapped = Tap().onChange { state, gesture -> Command? in
          state == .ended ? { tap(index, gesture.position.column) } : nil
        }
        return swipes.map { exclusive(tapped, swiping(row: index, actions: $0(index), context: context)) } ?? tapped
      }
    }
  }

  /// Where a row is on the screen, after `layOut`.
  func frame(ofRow index: Int, in frame: Rect) -> Rect { frame.row(index - top) }

  private func swiping(row: Int, actions: (left: SwipeAction, right: SwipeAction), context: Context) -> any Gesture<
    Command
  > {
    let drag = Drag().onChange { state, drag -> Command? in
      { [self] in
        if state.isActive {
          selected = row
          slide = (row, Spring(drag.translation.x), (actions.left.label, actions.right.label))
        } else {
          slide?.offset.move(to: 0, at: context.time, duration: context.duration(0.25), precision: 0.4)
        }
      }
    }
    let swipe = Swipe(
      threshold: Point(x: Self.swipeDistance, y: .infinity),
      actions: [.left: actions.left.run, .right: actions.right.run])
    return simultaneous(drag, swipe.gesture)
  }

  private static func draw(_ look: Look, in frame: Rect, theme: Theme, on grid: inout Grid) {
    for (index, row) in look.rows.enumerated() {
      var line = frame.row(index)
      if let slide = look.slide, slide.row == index {
        let isArmed = Double(abs(slide.columns)) > swipeDistance
        grid.fill(line, with: (isArmed ? theme.focus.background : nil) ?? theme.page)
        grid.draw(
          slide.label, in: line.inset(columns: 1), slide.columns < 0 ? .right : .left,
          isArmed ? theme.focus : theme.muted)
        line.x += slide.columns
      }
      let isSelected = index == look.selected
      grid.fill(line, with: (isSelected ? theme.band : nil) ?? theme.page)
      if isSelected { grid.draw("›", in: line, .left, theme.accent.adding(.bold)) }
      let style = (row.isMuted ? theme.muted : theme.text).adding(isSelected ? .bold : [])
      let inner = Rect(x: line.x + 2, y: line.y, width: line.width - 3, height: 1)
      let room = inner.width - row.trailing.cellWidth - (row.trailing.isEmpty ? 0 : 1)
      let split = row.detail.isEmpty ? room : min(room, inner.width * 2 / 5)
      grid.draw(row.title, in: Rect(x: inner.x, y: line.y, width: split, height: 1), .left, style)
      grid.draw(
        row.detail, in: Rect(x: inner.x + split + 2, y: line.y, width: room - split - 2, height: 1), .left, style)
      grid.draw(row.trailing, in: inner, .right, isSelected ? style : theme.muted)
    }
    if look.more[0] { grid.draw("↑", in: frame, .right, theme.muted) }
    if look.more[1] { grid.draw("↓", in: frame.row(frame.height - 1), .right, theme.muted) }
  }
}
