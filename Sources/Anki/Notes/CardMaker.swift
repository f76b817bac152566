import UnicodeText

/// Says which cards Anki makes of a type's notes: one for each cloze, or for each template whose front would show a
/// field.
package struct CardMaker {
  /// Anki's special fields that are never empty.
  private static let givenNames: [String] = ["Card", "CardFlag", "CardID", "Deck", "Subdeck", "Type"]
  private static let lastCloze: Int = 499

  private let type: NoteType
  private let fronts: [Template]

  package init(_ type: NoteType) {
    self.type = type
    fronts = type.isCloze ? [] : type.templates.map { Template($0.question) }
  }

  package func ordinals(of note: NoteText) -> Set<Int> {
    guard !type.isCloze else {
      return Set(Cloze.ordinals(in: note.fields.joined(separator: " ")).map { min($0, Self.lastCloze) })
    }
    let given = (Self.givenNames + (note.tags.isEmpty ? [] : ["Tags"])).filter { !type.fields.contains($0) }
    let filled = Set(zip(type.fields, note.fields).filter { !Template.isBlank($1) }.map(\.0) + given)
    return Set(fronts.indices.filter { fronts[$0].showsAny(of: filled) })
  }
}
