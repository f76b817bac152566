import Learning

/// What a person types into a note.
package struct NoteText: Equatable, Sendable {
  package var fields: [String]
  package var tags: [String]

  package init(fields: [String], tags: [String]) { (self.fields, self.tags) = (fields, tags) }
  package init(_ note: AnkiNote) { self.init(fields: note.fields, tags: note.tags) }
}

/// One card of a stored note.
package struct StoredCard: Equatable, Sendable {
  /// The card's number in the store, which never changes. Nil until the card has been saved.
  package var place: Int?
  /// The card's id in kuchi, which it keeps when its template moves.
  package let name: CardID
  /// Nil for a card that was made here, and for one from a release that did not keep Anki's ids.
  package var ankiID: Int?
  package var ordinal: Int
  package var deck: String
  /// The colour of the flag that a package gave the card.
  package var flag: String?
  /// Whether the card was moved to another deck in kuchi, which importing again must not take back.
  package var isMoved: Bool = false
  /// Whether the card has been removed. It is remembered so that no other card gets its name, and with that its
  /// history.
  package var isGone: Bool = false

  package init(name: CardID, ordinal: Int, deck: String) {
    (self.name, self.ordinal, self.deck) = (name, ordinal, deck)
  }

  /// Whether a linked card has yet to be written to the profile.
  package var isUnsent: Bool { ankiID == nil && !isGone }
}

/// A note from Anki, or for it, as the store keeps it.
package struct StoredNote: Equatable, Sendable {
  /// What Anki is known to have of the note, which is the base of a merge.
  package enum Base: Equatable, Sendable {
    case same
    /// The note has been edited in kuchi, and Anki has this text.
    case text(NoteText)
    /// The note was edited under a release that kept no copy of Anki's text.
    case unknown
    /// The note was added in kuchi.
    case nothing
  }

  /// The note's row in the store. Nil until the note has been saved.
  package internal(set) var key: Int?
  package let guid: String
  /// The note's id in Anki. For a note that was added in kuchi, the id to give it if that is free.
  package var ankiID: Int?
  /// The name of the note's type.
  package var type: String
  package internal(set) var text: NoteText
  package var base: Base = .same
  /// When Anki last changed the note, in seconds. `edited` is when kuchi did.
  package var modified: Int = 0
  package var edited: Int = 0
  package var isDeleted: Bool = false
  package var cards: [StoredCard] = []
  package var editTimes: EditTimes = EditTimes()

  package init(guid: String, type: String, text: NoteText) { (self.guid, self.type, self.text) = (guid, type, text) }

  package var liveCards: [StoredCard] { isDeleted ? [] : cards.filter { !$0.isGone } }

  /// A copy without its key and its cards' places, for saving in another store.
  package var unsaved: StoredNote {
    var note = self
    note.key = nil
    for index in cards.indices { note.cards[index].place = nil }
    return note
  }

  /// The note with its live cards, for rendering and exporting.
  package var note: AnkiNote {
    let cards = liveCards.map { stored in
      var card = AnkiNote.Card(ordinal: stored.ordinal, deck: stored.deck, flag: stored.flag, id: stored.ankiID)
      card.name = stored.name
      return card
    }
    var note = AnkiNote(guid: guid, type: type, tags: text.tags, fields: text.fields, cards: cards)
    (note.id, note.modified, note.deck) = (ankiID ?? 0, base == .same ? modified : 0, cards.first?.deck ?? "")
    return note
  }

  /// Replaces the note's text, and remembers what Anki has.
  package mutating func edit(to new: NoteText, at second: Int) {
    guard new != text else { return }
    if base == .same { base = .text(text) } else if base == .text(new) { base = .same }
    (text, edited) = (new, second)
  }

  /// Adds and removes cards to suit the text, after an edit from `old`. With `keepsEmpty`, a card that Anki has stays
  /// when its cloze has gone, as it does in Anki.
  package mutating func makeCards(by maker: CardMaker, after old: NoteText?, in deck: (Int) -> String, keepsEmpty: Bool)
  {
    let (before, wanted) = (old.map(maker.ordinals) ?? [], maker.ordinals(of: text))
    for index in cards.indices where before.contains(cards[index].ordinal) && !wanted.contains(cards[index].ordinal) {
      if !keepsEmpty || cards[index].isUnsent { cards[index].isGone = true }
    }
    for ordinal in wanted.subtracting(before).subtracting(cards.filter { !$0.isGone }.map(\.ordinal)).sorted() {
      if let index = cards.lastIndex(where: { $0.ordinal == ordinal && (!keepsEmpty || $0.ankiID == nil) }) {
        cards[index].isGone = false
      } else {
        addCard(ordinal: ordinal, deck: deck(ordinal))
      }
    }
  }

  /// Adds a card, named by its guid and ordinal. If another card has had that name, Anki's id stands in for the
  /// ordinal, or else the first free number that no template has.
  package mutating func addCard(ordinal: Int, deck: String, ankiID: Int? = nil) {
    var name = CardID(guid: guid, ordinal: ordinal)
    var spare = ankiID ?? 100_000
    while cards.contains(where: { $0.name == name }) { (name, spare) = (CardID(guid: guid, ordinal: spare), spare + 1) }
    var card = StoredCard(name: name, ordinal: ordinal, deck: deck)
    card.ankiID = ankiID
    cards.append(card)
  }
}
