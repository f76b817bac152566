import Anki
import Content
import Learning
import Platform
import UnicodeText

/// A stored note as the fields that an editor shows.
extension NoteType {
  /// The question is the first field on the front of card `ordinal`, and the answer the first that only its back has.
  package func fields(holding text: NoteText, ordinal: Int) -> [Field] {
    let (question, answer) = sideFields(ofCard: ordinal)
    var taken: Set<ParsedDeck.Role> = []
    let own = fields.enumerated().map { place, name in
      let named = ColumnNames.meaning(of: name)?.role.flatMap { [.pronunciation, .hint].contains($0) ? $0 : nil }
      let role: ParsedDeck.Role = place == question ? .question : place == answer ? .answer : named ?? .extra
      return Field(
        taken.insert(role).inserted ? role : .extra, name: name, text.fields[safe: place] ?? "", markup: .html)
    }
    return own + [Field(.tags, text.tags.joined(separator: " "))]
  }

  /// Returns a note's text from all the fields that `fields(holding:ordinal:)` gives, in their order.
  package func text(of given: [Field]) throws -> NoteText {
    let texts = try given.filter { $0.role != .tags }.map {
      try $0.text(in: .html).keeping { $0 != "\u{1F}" && $0 != "\0" }
    }
    guard texts.allSatisfy({ $0.utf8.count <= InputLimits.cardBytes }) else {
      throw Failure("the card is too large; split it")
    }
    return NoteText(fields: texts, tags: given[.tags].words.uniqued())
  }

  /// Returns the text of a new note. Each given field goes to the field of its name, or else of its role, or else under
  /// the answer. If the learner has chosen this type, a field that has no place in it is refused instead.
  package func text(fitting given: [Field], isChosen: Bool) throws -> NoteText {
    if let masks = given.first(where: \.isMasks), let question = given.first(where: { $0.role == .question }) {
      let fields = try OcclusionNote.fields(
        of: MaskLines.sheet(in: masks.text), question: question.side.text, for: self)
      return NoteText(fields: fields, tags: given[.tags].words.uniqued())
    }
    if !isCloze, isChosen, given.contains(where: { Cloze.occurs(in: $0.text) }) {
      throw Failure("the note type \(name) makes no cards of {{c1::gaps}}; choose a cloze type")
    }
    var own = fields(holding: NoteText(fields: [], tags: []), ordinal: 0)
    for field in given where !field.text.isEmpty && ![.deck, .id, .guid, .ord, .ignored].contains(field.role) {
      let isNamed = field.isKnownByName || field.name != Field(field.role).name
      let named = own.firstIndex { isNamed && $0.role != .tags && $0.name.caseFolded == field.name.caseFolded }
      let spare = isChosen ? nil : own.firstIndex { $0.role == .answer }
      guard let place = named ?? own.firstIndex(where: { $0.role == field.role && !field.isKnownByName }) ?? spare
      else {
        throw Failure(
          "the note type \(name) has no place for '\(field.name)'; it has \(fields.joined(separator: ", "))")
      }
      let parts = [own[place].text, try field.text(in: .html)].filter { !$0.isEmpty }
      own[place].text = parts.joined(separator: field.role == .tags ? " " : "<br>")
    }
    return try text(of: own)
  }

  /// Returns a function that makes a note's cards from edited fields. `ordinal` is the card being edited, if any.
  package func preview(ordinal: Int?, mediaFolder: String) -> ([Field]) throws -> [Challenge] {
    let (renderer, maker) = (NoteRenderer(self) { MediaFiles.text(named: $0, in: mediaFolder) }, CardMaker(self))
    return { fields in
      let text = try text(of: fields)
      let ordinals = ordinal.flatMap { isCloze ? nil : [$0] } ?? maker.ordinals(of: text).sorted()
      let note = AnkiNote(
        guid: "", type: name, tags: text.tags, fields: text.fields,
        cards: ordinals.map { AnkiNote.Card(ordinal: $0, deck: "") })
      return try renderer.challenges(of: note).map { challenge in
        var placed = challenge
        placed.mapMedia { $0.inPackage(at: mediaFolder) }
        return placed
      }
    }
  }
}
