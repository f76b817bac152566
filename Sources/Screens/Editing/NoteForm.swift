import Canvas
import Learning
import UnicodeText

/// A note's fields under their own names, between the deck that it goes to and the button that saves it.
final class NoteForm {
  enum Place: Equatable {
    case deck
    case field(Int)
    case button
  }

  private static let widestLabel: Int = 20

  let entries: [FieldEntry]
  var place: Place = .field(0)
  /// The place of each entry among the note's own fields. The form starts with the sides, whatever the file does.
  private let order: [Int]
  private let places: [Place]
  private var fieldWidth: Int = 40
  private var top: Int = 0

  init(_ fields: [Field], choosesDeck: Bool) {
    let first: [ParsedDeck.Role] = [.question, .answer, .pronunciation]
    let ranks = fields.map { first.firstIndex(of: $0.role) ?? first.count }
    order = fields.indices.sorted { (ranks[$0], $0) < (ranks[$1], $1) }
    entries = order.map { FieldEntry(fields[$0]) }
    places = (choosesDeck ? [.deck] : []) + fields.indices.map(Place.field) + [.button]
  }

  var focused: FieldEntry? { if case .field(let index) = place { entries[index] } else { nil } }
  var fields: [Field] { zip(order, entries).sorted { $0.0 < $1.0 }.map(\.1.field) }
  var isChanged: Bool { entries.contains(where: \.isChanged) }

  var question: FieldEntry? { entries.first { $0.original.role == .question } }
  /// The field that a picture would go to: the question, or from anywhere else the answer.
  var side: FieldEntry? {
    focused?.original.role == .question ? focused : entries.first { $0.original.role == .answer } ?? question
  }

  /// Puts each field's text into the matching entry, replacing what was there. A field with no matching entry is
  /// appended to the answer.
  func fill(with fields: [Field]) {
    let sides = entries.filter { [.question, .answer].contains($0.original.role) }
    let places = fields.map { field in
      entries.first { $0.original.isSameAs(field) } ?? entries.first { $0.original.isExample && field.isExample }
    }
    for case (let field, let entry?) in zip(fields, places) {
      entry.editor.replace(with: field.text)
      entry.pictures += field.pictures
    }
    for case (let field, nil) in zip(fields, places) where !field.isEmpty {
      guard let entry = sides.last ?? entries.first else { continue }
      entry.editor.insert((entry.editor.text.isEmpty ? "" : "\n") + field.text)
      entry.pictures += field.pictures
    }
  }

  func cycle(by step: Int) { place = places.cycled(from: place, by: step) }

  func move(by step: Int) -> Bool {
    if focused?.editor.move(by: step, width: fieldWidth) == true { return true }
    guard let index = places.firstIndex(of: place), let next = places[safe: index + step] else { return false }
    place = next
    return true
  }

  /// Returns the rows that the fields need at a width.
  func height(width: Int) -> Int { heights(width: width - labelWidth(in: width), most: 6).reduce(0, +) }

  func layOut(in frame: Rect, scene: inout Scene) {
    let labelWidth = labelWidth(in: frame.width)
    fieldWidth = frame.width - labelWidth
    let heights = heights(width: fieldWidth, most: max(1, min(6, frame.height)))
    if case .field(let index) = place {
      top = min(top, index)
      while top < index, heights[top...index].reduce(0, +) > frame.height { top += 1 }
    }
    var offset = 0
    for index in entries.indices.dropFirst(top) where offset < frame.height {
      let rows = frame.row(offset, height: min(heights[index], frame.height - offset))
      let isFocused = place == .field(index)
      let style = isFocused ? scene.theme.accent.adding(.bold) : scene.theme.muted
      scene.text("label \(index)", entries[index].label, in: rows.row(0).column(0, width: labelWidth - 1), .left, style)
      let box = rows.column(labelWidth, width: fieldWidth)
      entries[index].editor.layOutRows("field \(index)", in: box, hasCaret: isFocused, scene: &scene)
      scene.onTap(rows) { [self] in place = .field(index) }
      offset += rows.height
    }
  }

  private func labelWidth(in width: Int) -> Int {
    min(entries.map(\.label.cellWidth).max() ?? 0, Self.widestLabel, width / 3) + 2
  }

  private func heights(width: Int, most: Int) -> [Int] {
    entries.indices.map { min(entries[$0].editor.rows(width: width).count, place == .field($0) ? most : min(most, 2)) }
  }
}
