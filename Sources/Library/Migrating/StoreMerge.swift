import Anki
import Learning
import Platform

/// Takes into a note store what was done to the same notes elsewhere: in a sync program's conflict copy, or in text files.
struct StoreMerge {
  private let store: NoteStore

  init(_ store: NoteStore) { self.store = store }

  /// Where both have edited a field, the later edit stays. Returns the texts that have lost.
  func absorb(_ others: [StoredNote], types: [NoteType]) throws -> [AnkiNote] {
    let (known, ownTypes) = (
      Dictionary(try store.notes().map { ($0.guid, $0) }) { first, _ in first }, try store.types()
    )
    var lost: [AnkiNote] = []
    let changed = others.compactMap { other -> StoredNote? in
      guard let own = known[other.guid] else { return other.unsaved }
      var note = own
      note.isDeleted = own.isDeleted || other.isDeleted
      if other.text != own.text, other.base != .same || other.modified > own.modified {
        if own.type == other.type, own.text.fields.count == other.text.fields.count {
          note.edit(to: Self.text(of: own, and: other, lost: &lost), at: max(own.edited, other.edited))
        } else {
          lost.append(other.note)
        }
      }
      for card in other.cards {
        guard let place = note.cards.firstIndex(where: { $0.name == card.name }) else {
          var new = card
          new.place = nil
          note.cards.append(new)
          continue
        }
        if card.isMoved, !note.cards[place].isMoved {
          (note.cards[place].deck, note.cards[place].isMoved) = (card.deck, true)
        }
      }
      return note == own ? nil : note
    }
    try store.transaction {
      try store.keep(types.filter { ownTypes[$0.name] == nil })
      try store.save(changed)
    }
    return lost
  }

  private static func text(of own: StoredNote, and other: StoredNote, lost: inout [AnkiNote]) -> NoteText {
    let (earlier, later) = (own.edited, own.modified) <= (other.edited, other.modified) ? (own, other) : (other, own)
    var base = NoteText(fields: [], tags: [])
    if earlier.base == .same { base = earlier.text } else if case .text(let text) = earlier.base { base = text }
    var merged = later.text
    var isLost = false
    for place in merged.fields.indices where earlier.text.fields[place] != base.fields[safe: place] {
      if merged.fields[place] == base.fields[safe: place] {
        merged.fields[place] = earlier.text.fields[place]
      } else {
        isLost = isLost || merged.fields[place] != earlier.text.fields[place]
      }
    }
    if isLost { lost.append(earlier.note) }
    merged.tags =
      merged.tags.filter { earlier.text.tags.contains($0) || !base.tags.contains($0) }
      + earlier.text.tags.filter { !base.tags.contains($0) && !merged.tags.contains($0) }
    return merged
  }
}
