import Content
import Learning
import Markup
import Platform
import UnicodeText

/// Makes the cards of one note type's notes.
package struct NoteRenderer: Sendable {
  /// Gives the text of one of the package's media files.
  package typealias FileReader = (String) -> String?

  /// For clozes that come without a note type.
  package static let cloze: NoteRenderer = NoteRenderer(.cloze)

  package let type: NoteType
  private let templates: [CardSides.Templates]
  private let kinds: [NoteFields.Kind]
  /// An HTML renderer with the type's styles and macros.
  private var page: HTMLText = HTMLText()

  package init(_ type: NoteType, files: FileReader = { _ in nil }) {
    self.type = type
    let sides = type.templates.map { (question: Template($0.question), answer: Template($0.answer)) }
    // To a search in Anki, only a note's first cloze has the template's name.
    kinds = (type.templates.map(\.name) + (type.isCloze ? [""] : [])).map {
      NoteFields.Kind(noteType: type.name, template: $0, fieldNames: type.fields)
    }
    let own = StyleSheet(type.css)
    let linked = sides.flatMap { $0.question.linkedStyles + $0.answer.linkedStyles }
    for name in Set(own.imports + linked).sorted() { page.sheet.append(StyleSheet(files(name) ?? "")) }
    page.sheet.append(own)
    templates = sides.map { [sheet = page.sheet] in CardSides.Templates($0.question, $0.answer, of: type, under: sheet)
    }
    page.latex = LaTeX(definitions: [type.latexPreamble])
    page.hasMarkedFields = page.sheet.hidesAnything || sides.contains { $0.question.mayHide || $0.answer.mayHide }
  }

  package static func byName(_ types: [NoteType], files: FileReader) -> [String: NoteRenderer] {
    Dictionary(types.map { ($0.name, NoteRenderer($0, files: files)) }) { first, _ in first }
  }

  /// Returns the key that a note's cards share, so that they come on different days. Nil if they are not siblings.
  package func siblingKey(of note: AnkiNote) -> String? {
    let hasSiblings = type.isCloze || (templates.count > 1 && !NoteType.isOwn(type.name))
    return hasSiblings ? note.guid.nonEmpty ?? note.fields.joined() : nil
  }

  /// Returns the cards that the note lists, or else one for each of its clozes.
  package func cards(of note: AnkiNote) throws -> [AnkiNote.Card] {
    let cards =
      try note.cards
      ?? Cloze(note.fields.joined()).numbers.subtracting([0]).sorted().map {
        AnkiNote.Card(ordinal: $0 - 1, deck: note.deck)
      }
    guard type.isCloze, cards.count > 1 else { return cards }
    let size = note.fields.filter { $0.includes("{{c") }.reduce(0) { $0 + $1.utf8.count }
    guard size * cards.count <= InputLimits.clozeBytes else { throw CardFault.clozesTooLarge }
    return cards
  }

  /// Returns the fields that a query searches. A field that the file leaves out is empty.
  package func fields(of note: AnkiNote, for card: AnkiNote.Card) -> NoteFields? {
    guard let kind = kinds[safe: type.isCloze ? min(card.ordinal, kinds.count - 1) : card.ordinal] else { return nil }
    let values =
      note.fields.count == type.fields.count ? note.fields : type.fields.indices.map { note.fields[safe: $0] ?? "" }
    let sortField = values[safe: type.sortField].flatMap { $0.includes("<") || $0.includes("&") ? $0 : nil }
    let bare = sortField.map { field in
      let text = field.replacingEnclosed(from: "<", to: ">") { _, _ in "" }
      return text.includes("&") ? (try? HTMLText.render(text).text.plain) ?? text : text
    }
    return NoteFields(kind: kind, ordinal: card.ordinal, values: values, bareSortField: bare)
  }

  /// Describes a card for a message.
  package func name(of card: AnkiNote.Card, in note: AnkiNote) -> String {
    "card \(card.ordinal + 1) of '\(note.title.prefix(40))' (\(type.name), in \(card.deck))"
  }

  /// Renders one card, or throws a `CardFault` if it cannot work in a terminal. `clozes` caches the parsed fields from
  /// one of a note's cards to the next.
  package func challenge(_ note: AnkiNote, _ card: AnkiNote.Card, clozes: inout [String: Cloze]) throws -> Challenge {
    let position = type.isCloze ? 0 : card.ordinal
    guard let template = templates[safe: position] else { throw CardFault("its template is missing; check it in Anki") }
    let occlusion = try Occlusion(note, type: type, clozeNumber: card.ordinal + 1)
    func field(_ name: String) -> (html: String, place: Int?)? {
      if let place = type.fields.firstIndex(of: name) {
        // An occlusion's own field shows nothing, but a section that depends on it must still open.
        if occlusion?.fields.contains(place) == true { return ("<span></span>", nil) }
        return (note.fields[safe: place] ?? "", place)
      }
      let special: String? =
        switch name {
        case "Tags": note.tags.joined(separator: " ")
        case "Deck": card.deck
        case "Subdeck": DeckName.levels(of: card.deck).last
        case "Card": type.templates[position].name
        case "Type": type.name
        default: nil
        }
      return special.map { (HTMLText.escaped($0), nil) }
    }
    let context = Template.Context(
      field: field, clozeNumber: card.ordinal + 1, marksFields: page.hasMarkedFields, clozes: clozes)
    var sides = CardSides(template, fieldNames: type.fields, page: page, context: context)
    sides.page.bodyClasses = "card card\(position + 1)"
    defer { clozes = sides.context.clozes }
    return try sides.challenge(over: occlusion)
  }
}
