import Content
import Learning
import Markup
import Platform
import UnicodeText

/// Writes rows of cells, under a header or not: those of a CSV file, of Anki's text, and of a Markdown table.
final class RowWriter: NoteWriting {
  enum Dialect {
    /// Cells divided by a separator. With `defuses`, a cell that starts like a formula is written after an apostrophe.
    case delimited(by: String, defuses: Bool)
    case bars
  }

  private let dialect: Dialect
  private var layout: Layout.Table
  /// The header and any rule under it, which gain a cell with each new column. If empty, no column can be added.
  private let headings: [TableRow]
  private var addedNames: [String] = []

  init(_ dialect: Dialect, layout: Layout.Table, headings: [TableRow] = []) {
    (self.dialect, self.layout, self.headings) = (dialect, layout, headings)
  }

  convenience init(pairsDividedBy separator: String, markup: Layout.Markup = .taggedCells) {
    var layout = Layout.Table(place: nil, names: nil)
    (layout.roles, layout.markup) = ([.question, .answer], markup)
    self.init(.delimited(by: separator, defuses: true), layout: layout)
  }

  static func writing(_ dialect: Dialect, rule: TableRow? = nil) -> Table.Writing {
    { table, layout in
      let writer = RowWriter(dialect, layout: layout, headings: [table.header, rule].compactMap { $0 })
      return (writer, { writer.slots(of: table.rows[$0]) })
    }
  }

  func fields(wanting wanted: [Field]) -> [Field] {
    layout.fields(adding: headings.isEmpty ? [] : wanted).map(\.field)
  }

  func slots(of row: TableRow) -> Slots {
    { [self] text, wanted in
      var width = row.places.count
      let end = row.places.last?.upperBound ?? row.range.upperBound
      return layout.fields(adding: headings.isEmpty ? [] : wanted).map { field, column in
        let place = column.flatMap { row.places[safe: $0] }
        let written = place.map(text.slice) ?? ""
        return Slot(
          field: layout.filled(field, with: self.text(of: row[column], written: written)), range: place ?? end..<end
        ) { [self] text in
          let column = column ?? self.column(for: field)
          let cell = cell(for: text, isQuoted: written.begins("\"") && written != row[column], isFirst: column == 0)
          guard place == nil else { return cell }
          return String(repeating: separator, count: max(1, column + 1 - exchange(&width, with: column + 1))) + cell
        }
      }
    }
  }

  /// Returns a new row. Its cells are all quoted if those of `last` are.
  func note(of fields: [Field], after last: String?) -> String? {
    let texts = Dictionary(fields.map { (column(for: $0), $0.text) }) { first, _ in first }
    let isQuoted = last.map { $0.begins("\"") && $0.ends("\"") && $0.includes("\"\(separator)\"") } == true
    let row = layout.roles.indices.map { cell(for: texts[$0] ?? "", isQuoted: isQuoted, isFirst: $0 == 0) }.joined(
      separator: separator)
    guard case .bars = dialect else { return row }
    return fields.contains(where: \.isCloze) ? nil : "| \(row) |"
  }

  func insertion(of notes: [String], after last: Range<Int>?, in text: String) -> SourceFile.Edit {
    let rows = notes.map { $0 + "\n" }.joined()
    // Prose may follow a Markdown table.
    let end = max(last?.upperBound ?? 0, headings.last?.range.upperBound ?? 0)
    guard case .bars = dialect, end < text.utf8.count else { return .atEnd(of: text, rows) }
    return SourceFile.Edit(range: end + 1..<end + 1, replacement: rows)
  }

  func takeHeaderEdits() -> [SourceFile.Edit] {
    let names = exchange(&addedNames, with: [])
    return headings.enumerated().compactMap { index, heading in
      let first = layout.roles.count - names.count
      guard !names.isEmpty, let end = heading.places.prefix(first).last?.upperBound else { return nil }
      let cells =
        repeatElement("", count: max(0, first - heading.places.count))
        + names.map { index == 0 ? cell(for: $0, isQuoted: false, isFirst: false) : "---" }
      return SourceFile.Edit(range: end..<end, replacement: cells.map { separator + $0 }.joined())
    }
  }

  func challenges(from fields: [Field]) throws -> [Challenge] { try layout.challenges(from: fields) }

  private var separator: String { if case .delimited(let separator, _) = dialect { separator } else { " | " } }

  private func text(of cell: String, written: String) -> String {
    guard case .delimited(_, let defuses) = dialect else { return written.substituting("<br>", "\n") }
    return defuses ? Formula.restored(cell) : cell
  }

  private func cell(for text: String, isQuoted: Bool, isFirst: Bool) -> String {
    guard case .delimited(let separator, let defuses) = dialect else {
      return MarkdownSpans.split(text).map { $0.kind == .prose ? $0.text.substituting("|", "\\|") : $0.text }.joined()
        .substituting("\n", "<br>")
    }
    let safe = defuses ? Formula.defused(text) : text
    return isQuoted ? DeckWriter.quoted(safe) : DeckWriter.cell(safe, isFirst: isFirst, separator: separator)
  }

  /// Returns a field's column, adding one to the layout if there is none.
  private func column(for field: Field) -> Int {
    let own = layout.fields(adding: [])
    if let column = own.map(\.field).place(of: field).flatMap({ own[$0].column }) { return column }
    let names = layout.columns.map { $0.name ?? "" }
    let name =
      field.isKnownByName || names.allSatisfy { $0.first?.isLowercase != true } ? field.name : field.name.lowercased()
    layout.names = names + [name]
    layout.roles.append(field.role)
    addedNames.append(name)
    return names.count
  }
}
