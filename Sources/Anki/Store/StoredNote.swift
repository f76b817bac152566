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
  /// Its number in the store, which never changes. Nil until it has been saved.
  package var place: Int?
  /// Its id in kuchi, which it keeps when its template moves.
  package let name: CardID
  /// Nil for a card that was made here, and for one from a release that did not keep Anki's ids.
  package var ankiID: Int?
  package var ordinal: Int
  package var deck: String
  /// The colour that a package gave it.
  package var flag: String?
  /// Whether it was moved here, which importing again must not take back.
  package var isMoved: Bool = false
  /// It is remembered so that no other card gets its name, and with that its history.
  package var isGone: Bool = false

  package init(name: CardID, ordinal: Int, deck: String) {
    (self.name, self.ordinal, self.deck) = (name, ordinal, deck)
  }

  /// For a linked card.
  package var isUnsent: Bool { ankiID == nil && !isGone }
}

/// A note from Anki, or for it, as the store keeps it.
package struct StoredNote: Equatable, Sendable {
  /// What Anki is known to have of it.
  package enum Base: Equatable, Sendable {
    case same
    /// It has been edited here.
    case text(NoteText)
    /// It was edited under a release that kept no copy.
    case unknown
    /// It was added here.
    case nothing
  }

  /// Nil until it has been saved.
  package internal(set) var key: Int?
  package let guid: String
  /// For a note that was added here, the one that it would like.
  package var ankiID: Int?
  /// The name of its type.
  package var type: String
  package internal(set) var text: NoteText
  package var base: Base = .same
  /// The seconds at which Anki last changed it, and kuchi.
  package var modified: Int = 0
  package var edited: Int = 0
  package var isDeleted: Bool = false
  package var cards: [StoredCard] = []
  package var editTimes: EditTimes = EditTimes()

  package init(guid: String, type: String, text: NoteText) { (self.guid, self.type, self.text) = (guid, type, text) }

  package var liveCards: [StoredCard] { isDeleted ? [] : cards.filter { !$0.isGone } }

  /// For another store, which gives it a key and places of its own.
  package var unsaved: StoredNote {
    var note = self
    note.key = nil
    for index in cards.indices { note.cards[index].place = nil }
    return note
  }

  /// For rendering and exporting.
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

  /// Gives it another text, and remembers what Anki has.
  package mutating func edit(to new: NoteText, at second: Int) {
    guard new != text else { return }
    if base == .same { base = .text(text) } else if base == .text(new) { base = .same }
    (text, edited) = (new, second)
  }

  /// Gives it the cards that its text asks for, after an edit from `old`. Anki keeps a card whose cloze has gone.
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

  /// Adds a card under its guid and ordinal, unless another card has had that name. Then it goes by Anki's id, or by the
  /// first number that no template has.
  package mutating func addCard(ordinal: Int, deck: String, ankiID: Int? = nil) {
    var name = CardID(guid: guid, ordinal: ordinal)
    var spare = ankiID ?? 100_000
    while cards.contains(where: { $0.name == name }) { (name, spare) = (CardID(guid: guid, ordinal: spare), spare + 1) }
    var card = StoredCard(name: name, ordinal: ordinal, deck: deck)
    card.ankiID = ankiID
    cards.append(card)
  }
}
