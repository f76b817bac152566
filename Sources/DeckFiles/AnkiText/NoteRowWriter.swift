import Anki
import Learning
import Platform

/// The writers of a text export of Anki's notes, whose columns depend on each one's type.
struct NoteRowWriters {
  let header: AnkiHeader
  let separator: String
  /// The layout of each note type's fields, by the type's name.
  let layouts: [String: Layout.Table]

  func writer(for note: AnkiNote) -> NoteRowWriter {
    let own = layouts[note.type] ?? layouts.min { $0.key < $1.key }?.value
    let guessed = Cloze.occurs(in: note.fields.first ?? "") ? nil : own?.columns
    let sides = guessed ?? [.init(name: nil, role: .question), .init(name: nil, role: .answer)]
    let fields = sides + note.fields.dropFirst(sides.count).map { _ in ParsedDeck.Column(name: nil, role: .extra) }
    let (special, columns) = (NoteColumns(header).special, NoteFile.allColumns(header, fields: fields).enumerated())
    var layout = Layout.Table(place: nil, names: columns.map { special.contains($0) ? "" : $1.name ?? "" })
    layout.roles = columns.map { special.contains($0) && $1.role == .ignored ? .id : $1.role }
    layout.markup = own?.markup ?? .html
    return NoteRowWriter(rows: RowWriter(.delimited(by: separator, defuses: true), layout: layout))
  }
}

/// Writes the rows of one type of note.
struct NoteRowWriter: NoteWriting {
  let rows: RowWriter

  func fields(wanting wanted: [Field]) -> [Field] { rows.fields(wanting: wanted) }

  func note(of fields: [Field], after last: String?) -> String? { rows.note(of: fields, after: last) }

  func slots(of row: TableRow) -> Slots {
    { text, _ in
      let all = rows.slots(of: row)(text, [])
      return all.filter { $0.field.role != .tags } + all.filter { $0.field.role == .tags }
    }
  }
}
