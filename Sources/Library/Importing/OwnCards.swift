import Anki
import DeckFiles
import History
import Index
import Learning
import Platform
import UnicodeText

/// Recognises cards that kuchi exported, when they come back from Anki.
struct OwnCards {
  private let catalog: Catalog
  private let history: HistoryStore
  private let refresher: Refresher
  private let selector: CardSelector

  init(catalog: Catalog, history: HistoryStore, refresher: Refresher, selector: CardSelector) {
    (self.catalog, self.history, self.refresher, self.selector) = (catalog, history, refresher, selector)
  }

  /// Returns the notes other than exported cards that the library still has, and the source of one of those cards.
  func filter(_ notes: [AnkiNote]) throws -> (others: [AnkiNote], ownDeck: DeckSource?) {
    guard notes.contains(where: Self.wasExported) else { return (notes, nil) }
    catalog.reload()
    let own = catalog.current.chosen.filter { $0.kind != .ankiImport }
    guard !own.isEmpty else { return (notes, nil) }
    try refresher.scan(own)
    let renderer = NoteRenderer(.kuchi)
    return try selector.query(FlashDeck(own.map(\.name))) { selection, _ in
      var ownFile: String?
      let others = try notes.filter { note in
        guard Self.wasExported(note), let card = try ownCard(of: note, in: selection, renderer: renderer) else {
          return true
        }
        ownFile = card.origin.file
        return false
      }
      return (others, ownFile.flatMap(catalog.current.part(inFile:))?.source)
    }
  }

  /// Whether kuchi exported a note. Masks go out in one of Anki's own types, so only their guid tells.
  private static func wasExported(_ note: AnkiNote) -> Bool {
    NoteType.isOwn(note.type) || note.guid.begins(MaskLines.guidPrefix)
  }

  /// Returns the library's card that an exported note was made from. The guid is the card's first id; if that finds
  /// nothing, the card is found by its text and linked to the guid.
  private func ownCard(of note: AnkiNote, in selection: Selection, renderer: NoteRenderer) throws -> FlashCard? {
    let id = CardID(guid: note.guid, ordinal: 0)
    let siblings = (note.cards ?? []).map { CardID(guid: note.guid, ordinal: $0.ordinal) }
    if let card = try (history.linked(to: id).ids + siblings).compactMap(selection.card).first { return card }
    var clozes: [String: Cloze] = [:]
    guard id.isHash,
      let challenge = try? renderer.challenge(note, AnkiNote.Card(ordinal: 0, deck: ""), clozes: &clozes),
      let card = try selection.card(CardID(hashing: challenge))
    else { return nil }
    try history.transaction {
      for (from, to) in [(id, card.id), (card.id, id)] { try history.append(.link(to), to: from, at: refresher.now) }
    }
    return card
  }
}
