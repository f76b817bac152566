import Anki
import Learning
import Platform
import UnicodeText

/// Merges into a note store what was done to its notes elsewhere: in a sync program's conflict copy, or in text files.
struct StoreMerge {
  private let store: NoteStore

  init(_ store: NoteStore) { self.store = store }

  /// Merges the other notes in, keeping the later change to each part of a note. Returns the texts that lost to a
  /// change made without seeing them.
  func absorb(_ others: [StoredNote], types: [NoteType]) throws -> [AnkiNote] {
    let (known, ownTypes) = (
      Dictionary(try store.notes().map { ($0.guid, $0) }) { first, _ in first }, try store.types()
    )
    var lost: [AnkiNote] = []
    let changed = others.compactMap { other -> StoredNote? in
      guard let own = known[other.guid] else { return other.unsaved }
      let note = Self.merged(own, other, lost: &lost)
      return note == own ? nil : note
    }
    try store.transaction {
      try store.keep(types.filter { ownTypes[$0.name] == nil })
      try store.save(changed)
    }
    return lost
  }

  private static func merged(_ own: StoredNote, _ other: StoredNote, lost: inout [AnkiNote]) -> StoredNote {
    var note = own
    /// Whether the other note changed a part later. `untimed` decides if neither has a time, as with text files.
    func prefersOther(_ part: EditTimes.Part, untimed: Bool) -> Bool {
      let (ours, theirs) = (own.editTimes.last(part), other.editTimes.last(part))
      return ours == 0 && theirs == 0 ? untimed : theirs > ours
    }
    let isEditedThere = other.base == .same ? own.base == .same && other.modified > own.modified : own.base == .same
    if prefersOther(.deletion, untimed: other.isDeleted) { note.isDeleted = other.isDeleted }
    // A note with an empty type is a deleted one of which only the guid was kept.
    if own.type.isEmpty || (own.type == other.type && own.text.fields.count == other.text.fields.count) {
      var text = own.type.isEmpty ? other.text : own.text
      var losers: Set<Bool> = []
      for place in own.text.fields.indices where !NoteMerge.areAlike(own.text.fields[place], other.text.fields[place]) {
        let takesOthers = prefersOther(.field(place), untimed: isEditedThere)
        let (winner, loser) = takesOthers ? (other, own) : (own, other)
        text.fields[place] = winner.text.fields[place]
        if wasTyped(place, in: loser), !winner.editTimes.follows(loser.editTimes, in: .field(place)) {
          losers.insert(takesOthers)
        }
      }
      let differing = (own.text.tags + other.text.tags).filter {
        own.text.tags.contains($0) != other.text.tags.contains($0)
      }
      for tag in differing
      where !own.type.isEmpty
        && prefersOther(.tag(tag), untimed: isEditedThere || (other.base != .same && other.text.tags.contains(tag)))
      {
        if other.text.tags.contains(tag) { text.tags.append(tag) } else { text.tags.removeAll { $0 == tag } }
      }
      lost += losers.map { $0 ? own.note : other.note }
      note.edit(to: text, at: max(own.edited, other.edited))
      if other.base == .same, note.text == other.text {
        (note.base, note.modified, note.type) = (.same, other.modified, other.type)
      }
      if own.type.isEmpty { (note.base, note.type) = (other.base, other.type) }
    } else if other.base != .same {
      lost.append(other.note)
    }
    for var card in other.cards {
      let place = note.cards.firstIndex { $0.name == card.name }
      guard
        place.map({ prefersOther(.card(card.name.description), untimed: card.isMoved && !note.cards[$0].isMoved) })
          != false
      else { continue }
      (card.place, card.ankiID) = (
        place.flatMap { note.cards[$0].place }, place.flatMap { note.cards[$0].ankiID } ?? card.ankiID
      )
      if let place { note.cards[place] = card } else { note.cards.append(card) }
    }
    if note.isDeleted, own.isDeleted != other.isDeleted,
      case (let kept, let gone) = own.isDeleted ? (other, own) : (own, other),
      kept.text.fields.indices.contains(where: {
        wasTyped($0, in: kept) && kept.text.fields[$0] != gone.text.fields[safe: $0]
      })
    {
      lost.append(kept.note)
    }
    note.editTimes.add(other.editTimes)
    return note
  }

  private static func wasTyped(_ place: Int, in note: StoredNote) -> Bool {
    if case .text(let base) = note.base {
      note.text.fields[place] != base.fields[safe: place]
    } else {
      note.base != .same
    }
  }
}
