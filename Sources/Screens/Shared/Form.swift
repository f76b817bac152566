import Canvas
import Gestures
import Platform
import UnicodeText

/// A list of values that can be stepped with ← and →, or typed.
final class Form {
  struct Row {
    var label: String
    var value: String
    var summary: String = ""
    var step: ((Int) -> Void)?
    /// Takes typed text, and says whether it was accepted.
    var commit: ((String) -> Bool)?
    /// What the field starts with, where that is not `value`.
    var text: String?

    var isHeading: Bool { step == nil && commit == nil }
  }

  private let list: RowList = RowList()
  private(set) var field: LineEditor?

  func summary(of rows: [Row]) -> String { rows[safe: list.selected]?.summary ?? "" }

  func keymap(_ rows: [Row]) -> [Binding] {
    guard let row = rows[safe: list.selected] else { return [] }
    if let field {
      return [
        Binding([.enter], "save", help: "Save the value", rank: 0) { [self] in
          if row.commit?(field.text) == true { self.field = nil }
        },
        Binding([.escape], "cancel", help: "Keep the old value", rank: 0) { [self] in self.field = nil },
      ]
    }
    let steps = row.step.map { step in
      [
        Binding([.left], "previous", help: "The previous value", rank: 2) { step(-1) },
        Binding([.right], "next", help: "The next value", rank: 2) { step(1) },
      ]
    }
    return [
      Binding([.enter, .space], row.commit == nil ? "change" : "edit", help: "Change the value", rank: 0) { [self] in
        activate(row)
      }
    ] + (steps ?? [])
  }

  func move(by step: Int, rows: [Row]) -> Bool {
    if let field, rows[safe: list.selected]?.commit?(field.text) == false { return true }
    field = nil
    guard list.move(by: step, count: rows.count) else { return false }
    return !rows[list.selected].isHeading || list.move(by: step, count: rows.count)
  }

  /// Keeps what has been typed, if it is allowed.
  func finishEditing(_ rows: [Row]) {
    if let field = exchange(&field, with: nil) { _ = rows[safe: list.selected]?.commit?(field.text) }
  }

  func layOut(_ rows: [Row], in frame: Rect, context: Context, scene: inout Scene) {
    let room = frame.width / 2 - 4
    func shown(_ row: Row) -> String {
      let value =
        row.value.cellWidth > room ? "…" + row.value.suffix(row.value.isASCII ? room - 1 : room / 2 - 1) : row.value
      return row.step == nil ? value + "  " : "‹ \(value) ›"
    }
    list.layOut("form", count: rows.count, in: frame, context: context, scene: &scene) { index in
      RowList.Row(title: rows[index].label, trailing: shown(rows[index]), isMuted: rows[index].isHeading)
    } tap: { [self] index, column in
      guard field == nil else { return index == list.selected ? () : finishEditing(rows) }
      guard !rows[index].isHeading else { return }
      list.selected = index
      let (start, step) = (frame.maxX - 1 - shown(rows[index]).cellWidth, rows[index].step)
      if let step, (start - 1...start + 1).contains(column) { return step(-1) }
      if let step, column >= frame.maxX - 3 { return step(1) }
      activate(rows[index])
    }
    guard let field else { return }
    let line = list.frame(ofRow: list.selected, in: frame)
    scene.floating {
      field.layOut("field", in: Rect(x: line.maxX - room - 5, y: line.y, width: room + 4, height: 1), scene: &$0)
    }
  }

  private func activate(_ row: Row) {
    if row.commit != nil { field = LineEditor(row.text ?? row.value) } else { row.step?(1) }
  }
}
