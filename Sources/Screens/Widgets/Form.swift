import Canvas
import Content
import Gestures
import Platform
import UnicodeText

/// A list of values that can be stepped with ← and →, or typed.
final class Form {
  /// A label and its value. A row that takes no input is a heading.
  struct Row {
    var label: String
    var value: String
    var summary: String = ""
    /// The value's name in the settings file.
    var key: String = ""
    var step: ((Int) -> Void)?
    /// Takes typed text, and says whether it was accepted.
    var commit: ((String) -> Bool)?
    /// What the field starts with, where that is not `value`.
    var text: String?
    /// For a row that shows or hides the rows under it.
    var fold: (isOpen: Bool, toggle: Command)?

    var isHeading: Bool { step == nil && commit == nil && fold == nil }
  }

  static let leastWidthBeside: Int = 76
  private static let widthOfValues: Int = 44

  private let list: RowList = RowList()
  private(set) var field: LineEditor?

  func select(_ row: Int) { list.selected = row }

  func keymap(_ rows: [Row]) -> [Binding] {
    guard let row = rows.dropFirst(list.selected).first(where: { !$0.isHeading }) else { return [] }
    if let field {
      return [
        Binding(.accept, "save", help: "Save the value", rank: 0) { [self] in
          if row.commit?(field.text) == true { self.field = nil }
        },
        Binding(.cancel, "cancel", help: "Keep the old value", rank: 0) { [self] in self.field = nil },
      ]
    }
    if let (isOpen, toggle) = row.fold {
      return [Binding(.pick, isOpen ? "close" : "open", help: "Show or hide these", rank: 0, run: toggle)]
    }
    let label = row.commit == nil ? "change" : "edit"
    let change = Binding(.proceed, label, help: "Change the value", rank: 0) { [self] in activate(row) }
    guard let step = row.step else { return [change] }
    return [
      change,
      Binding(.previousValue, "previous", help: "The previous value", rank: 2) { step(-1) },
      Binding(.nextValue, "next", help: "The next value", rank: 2) { step(1) },
    ]
  }

  /// Moves over headings, and stays in a field whose text is refused.
  func move(by step: Int, rows: [Row]) -> Bool {
    if let field, rows[safe: list.selected]?.commit?(field.text) == false { return true }
    field = nil
    // There may be fewer rows than when the selection last moved.
    list.selected = min(list.selected, rows.count)
    let ahead = stride(from: list.selected + step, through: step > 0 ? rows.count - 1 : 0, by: step)
    guard let next = ahead.first(where: { !rows[$0].isHeading }) else { return false }
    list.selected = next
    return true
  }

  /// Keeps what has been typed, if it is allowed.
  func finishEditing(_ rows: [Row]) {
    if let field = exchange(&field, with: nil) { _ = rows[safe: list.selected]?.commit?(field.text) }
  }

  /// Each row's summary stands beside it. In a narrow window, only the selected one's shows, under the list.
  func layOutDescribed(_ rows: [Row], in frame: Rect, context: Context, scene: inout Scene) {
    let isBeside = frame.width >= Self.leastWidthBeside
    let listFrame = isBeside ? frame.column(0, width: Self.widthOfValues) : frame.row(0, height: frame.height - 2)
    layOut(rows, in: listFrame, context: context, scene: &scene)
    guard let chosen = rows[safe: list.selected] else { return }
    let theme = scene.theme
    guard isBeside else {
      let lines = scene.wrap(StyledText(chosen.summary), width: frame.width)
      return scene.lines("summary", lines, in: frame.dropping(rows: listFrame.height), .center, theme.muted)
    }
    let side = frame.column(listFrame.width + 2, width: frame.width - listFrame.width - 2)
    let place = list.frame(ofRow: list.selected, in: side)
    guard side.width >= 66 else {
      let lines = scene.wrap(
        StyledText(chosen.summary + (chosen.key.isEmpty ? "" : "\n(\(chosen.key))")), width: side.width)
      return scene.lines(
        "summary", lines, in: side.row(min(place.y, side.maxY - lines.count) - side.y, height: lines.count), .left,
        theme.muted)
    }
    let first = list.selected - (place.y - side.y)
    let texts = rows.dropFirst(first).prefix(side.height).map { [$0.summary, $0.key] }
    scene.add("summaries", in: side, model: texts, state: place.y) { grid in
      for (row, text) in texts.enumerated() {
        let isChosen = side.y + row == place.y
        grid.draw(text[0], in: side.row(row), .left, isChosen ? theme.text : theme.muted)
        if isChosen, text[0].count + text[1].count < side.width {
          grid.draw(text[1], in: side.row(row), .right, theme.muted)
        }
      }
    }
  }

  func layOut(_ rows: [Row], in frame: Rect, context: Context, scene: inout Scene) {
    let room = Self.valueWidth(in: frame)
    if rows[safe: list.selected]?.isHeading == true { _ = move(by: 1, rows: rows) }
    // The first heading cannot be selected, and so could not be scrolled back to.
    if list.selected == 1 { list.rewind() }
    list.layOut("form", count: rows.count, in: frame, context: context, scene: &scene) { index in
      let row = rows[index]
      return RowList.Row(title: row.label, trailing: Self.shownValue(of: row, width: room), isHeading: row.isHeading)
    } tap: { [self] index, column in
      tap(rows, at: index, column: column, in: frame)
    }
    guard let field else { return }
    let line = list.frame(ofRow: list.selected, in: frame)
    let fieldFrame = line.column(line.width - room - 5, width: room + 4)
    scene.floating { field.layOut("field", in: fieldFrame, scene: &$0) }
  }

  private static func valueWidth(in frame: Rect) -> Int { frame.width / 2 - 4 }

  /// A value that is too long keeps its end.
  private static func shownValue(of row: Row, width: Int) -> String {
    let value = row.value.keepingEnd(width: width)
    return row.step == nil ? value + "  " : "‹ \(value) ›"
  }

  private func tap(_ rows: [Row], at index: Int, column: Int, in frame: Rect) {
    guard field == nil else {
      if index != list.selected { finishEditing(rows) }
      return
    }
    let row = rows[index]
    guard !row.isHeading else { return }
    list.selected = index
    let leftArrow = frame.maxX - 1 - Self.shownValue(of: row, width: Self.valueWidth(in: frame)).cellWidth
    let rightArrow = frame.maxX - 2
    if let step = row.step, abs(column - leftArrow) <= 1 {
      step(-1)
    } else if let step = row.step, column >= rightArrow - 1 {
      step(1)
    } else {
      activate(row)
    }
  }

  private func activate(_ row: Row) {
    if row.commit != nil {
      field = LineEditor(row.text ?? row.value)
    } else {
      row.fold?.toggle()
      row.step?(1)
    }
  }
}
