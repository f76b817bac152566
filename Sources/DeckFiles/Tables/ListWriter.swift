import Learning
import Platform
import UnicodeText

/// Writes the lines of a typed list, which have no room for anything but their cells.
struct ListWriter: NoteWriting {
  let layout: Layout.Table
  let separator: Separator
  let hasBullets: Bool

  func fields(wanting wanted: [Field]) -> [Field] { layout.fields(adding: []).map(\.field) }

  /// Returns a row's slots. Each includes the separator before its cell, so that both go if the cell is emptied.
  func slots(of row: TableRow) -> Slots {
    { text, _ in
      layout.fields(adding: []).compactMap { field, column in
        guard let column, let end = row.places.last?.upperBound else { return nil }
        let place = row.places[safe: column] ?? end..<end
        let start = column == 0 ? place.lowerBound : row.places[safe: column - 1]?.upperBound ?? end
        let lead =
          column > 0 && place.isEmpty ? spelling(in: text.slice(row.range)) : text.slice(start..<place.lowerBound)
        return Slot(field: layout.filled(field, with: Formula.restored(row[column])), range: start..<place.upperBound) {
          $0.isEmpty ? "" : lead + $0
        }
      }
    }
  }

  /// Returns a new line of the list, with the number after that of `last`, or with the same bullet.
  func note(of fields: [Field], after last: String?) -> String? {
    let old = hasBullets ? last.map { $0.slice(0..<TypedList.bulletLength(of: $0)) } ?? "" : ""
    let digits = old.filter(\.isNumber)
    let bullet = Int(digits).map { old.substituting(digits, String($0 &+ 1)) } ?? old
    let cells = self.fields(wanting: []).overridden(by: fields).map(\.text).filter { !$0.isEmpty }
    return bullet + cells.joined(separator: spelling(in: last ?? ""))
  }

  /// Returns the separator as `line` spells it, with the spaces round it.
  private func spelling(in line: String) -> String {
    let spellings = (Separator.spellings[separator.text] ?? [separator.text]).flatMap { [" \($0) ", "\($0) ", $0] }
    return spellings.first(where: line.slice(from: TypedList.bulletLength(of: line)).includes) ?? separator.text
  }
}
