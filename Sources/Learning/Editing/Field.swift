import Content
import UnicodeText

/// One part of a note as it is written: a cell, a side or one of Anki's fields.
package struct Field: Equatable, Sendable {
  package enum Markup: Sendable { case plain, html, markdown }

  package var name: String
  package var role: ParsedDeck.Role
  package var text: String
  package var markup: Markup
  /// The paths of pictures that are to be copied to the note's deck, and shown after the field's text.
  package var pictures: [String] = []

  /// A field that is given no name is named after its role.
  package init(_ role: ParsedDeck.Role, name: String? = nil, _ text: String = "", markup: Markup = .plain) {
    self.name = name ?? role.rawValue.withCapital
    self.role = role
    self.text = text
    self.markup = markup
  }

  /// What a note may have besides its sides, wherever its format has room.
  package static let optional: [Field] = [Field(.pronunciation), Field(.hint), Field(.tags)]

  package static let example: Field = Field(.extra, name: "Example")

  /// The lines of an occlusion's masks.
  package static let masks: Field = Field(.ignored, name: "Masks")

  package var isEmpty: Bool { text.isEmpty && pictures.isEmpty }
  package var isMasks: Bool { isSameAs(Self.masks) && markup == .plain && text.includes("Mask ") }
  package var isExample: Bool { role == .extra && Extra.namesExample(name) }

  /// Whether the field is identified by its name, since a note may have several with its role.
  package var isKnownByName: Bool { [.extra, .ignored, .choice].contains(role) }

  package func isSameAs(_ other: Field) -> Bool {
    role == other.role && (!isKnownByName || name.caseFolded == other.name.caseFolded)
  }
}

extension [Field] {
  package subscript(role: ParsedDeck.Role) -> String { first { $0.role == role }?.text ?? "" }

  /// The further fields to ask a file's format for: the optional ones, and an example unless there is one already.
  package var wanted: [Field] { Field.optional + (contains(where: \.isExample) ? [] : [Field.example]) }

  /// Returns the index of the field with this name, or failing that of the field whose role has this name.
  package func place(named name: String) -> Int? {
    let role = ParsedDeck.Role.named(name)
    return firstIndex { $0.name.caseFolded == name.caseFolded } ?? firstIndex { $0.role == role && role != .extra }
  }
}

extension ParsedDeck.Role {
  package static func named(_ name: String) -> Self? {
    Self(rawValue: ["front": "question", "back": "answer"][name.caseFolded] ?? name.caseFolded)
  }
}

/// A note that is being written or changed.
package struct Draft {
  /// The card that is being edited; nil for a new note.
  package let card: FlashCard?
  /// The note's fields as the file had them.
  package let fields: [Field]
  /// Returns the cards that the note would give with other texts, without touching any file.
  package let preview: ([Field]) throws -> [Challenge]

  /// The note type of a new Anki note. `noteTypes` lists the types that it could have.
  package var noteType: String?
  package var noteTypes: [String] = []

  package init(card: FlashCard?, fields: [Field], preview: @escaping ([Field]) throws -> [Challenge]) {
    self.card = card
    self.fields = fields
    self.preview = preview
  }
}

/// A note that would give a card which its file has already.
package struct DuplicateCard: Error, CustomStringConvertible {
  package let existing: FlashCard
  package let isNew: Bool

  package init(of existing: FlashCard, isNew: Bool) {
    self.existing = existing
    self.isNew = isNew
  }

  package var description: String {
    let cause =
      isNew ? "this card is there already; nothing was added" : "the card would be the same as this one; delete either"
    return "\(existing.origin.file):\(existing.origin.line): \(cause)"
  }
}
