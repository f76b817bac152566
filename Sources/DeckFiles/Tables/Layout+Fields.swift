import Content
import Learning
import Platform

/// A table's columns as the fields of a note.
extension Layout.Table {
  /// Returns a field for each column except those that give a card its identity, and then a field with no column for
  /// each of `wanted` that the table lacks.
  func fields(adding wanted: [Field]) -> [(field: Field, column: Int?)] {
    var fields: [(field: Field, column: Int?)] = columns.enumerated().compactMap { place, column in
      guard ![.id, .guid, .ord].contains(column.role) else { return nil }
      // A column that has always been empty will be shown once it is filled.
      var field = Field(roles[place] == nil && column.name != nil ? .extra : column.role, name: column.name)
      if column.name == nil, field.isKnownByName { field.name = "Column \(place + 1)" }
      return (filled(field, with: ""), place)
    }
    for field in wanted
    where ![.deck, .ord].contains(field.role) && !fields.contains(where: { $0.field.isSameAs(field) }) {
      fields.append((filled(Field(field.role, name: field.isKnownByName ? field.name : nil), with: ""), nil))
    }
    return fields
  }

  func filled(_ field: Field, with text: String) -> Field {
    Field(
      field.role, name: field.name, text,
      markup: [.tags, .deck].contains(field.role) ? .plain : markup.markup(of: text))
  }

  /// Returns the cards that a row with these fields would give. A question bank's row goes through `RowReader`, which
  /// alone knows what its answer means.
  func challenges(from fields: [Field]) throws -> [Challenge] {
    guard key != nil else { return try fields.challenges() }
    var row = TableRow(line: 0, cells: roles.map { _ in "" })
    for case (let field, let column?) in self.fields(adding: []) {
      row.cells[column] = fields.place(of: field).map { fields[$0].text } ?? ""
    }
    return try (try? RowReader(layout: self).challenge(of: row)).map { [$0] } ?? fields.challenges()
  }
}
