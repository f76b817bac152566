import Learning
import Platform
import UnicodeText

/// The three-way merge of what Anki has of a note with what was done to it in kuchi. Fields and tags are merged one by
/// one, and cards are matched by Anki's ids.
package struct NoteMerge {
  /// Where the other side comes from.
  package enum Source {
    /// A package, which may be old and may hold only some decks. In a clash, the text edited in kuchi wins.
    case package(decks: Set<String>)
    /// The linked profile, whose text wins a clash. `isFirst` is true while cards may still have another collection's
    /// ids.
    case profile(isFirst: Bool)
  }

  package private(set) var note: StoredNote
  /// The note as kuchi had it, if both sides changed the same field, or an edited field has gone.
  package private(set) var clash: AnkiNote?
  /// Whether a change of Anki's has come in.
  package private(set) var isUpdated: Bool = false

  package init(_ note: StoredNote) { self.note = note }

  /// Makes a stored note from one that the store lacks.
  package init(new incoming: AnkiNote) {
    note = StoredNote(guid: incoming.guid, type: incoming.type, text: NoteText(incoming))
    (note.ankiID, note.modified) = (incoming.id, incoming.modified)
    for card in incoming.cards ?? [] {
      note.addCard(ordinal: card.ordinal, deck: card.deck, ankiID: card.id)
      note.cards[note.cards.count - 1].flag = card.flag
    }
  }

  /// Whether two fields differ at most in white space, which earlier releases did not keep.
  package static func areAlike(_ first: String?, _ second: String?) -> Bool {
    first ?? "" == second ?? "" || first?.collapsed ?? "" == second?.collapsed ?? ""
  }

  /// Adapts the note to a changed or different type, by moving each field and card to its new place.
  package mutating func adapt(from old: NoteType, to new: NoteType) {
    note.type = new.name
    guard old != new else { return }
    let places = old.places(ofFields: true, in: new)
    func rearranged(_ text: NoteText) -> NoteText {
      let fields = new.fields.indices.map { places.firstIndex(of: $0).flatMap { text.fields[safe: $0] } ?? "" }
      return NoteText(fields: fields, tags: text.tags)
    }
    let base: [String] =
      switch note.base {
      case .same: note.text.fields
      case .text(let text): text.fields
      case .unknown, .nothing: []
      }
    if places.indices.contains(where: {
      places[$0] == nil && !Self.areAlike(note.text.fields[safe: $0], base[safe: $0])
    }) {
      clash = note.note
    }
    note.text = rearranged(note.text)
    if case .text(let text) = note.base { note.base = .text(rearranged(text)) }
    guard !old.isCloze, !new.isCloze else { return }
    let ordinals = old.places(ofFields: false, in: new)
    for index in note.cards.indices {
      guard let ordinal = ordinals[safe: note.cards[index].ordinal] else { continue }
      if let ordinal { note.cards[index].ordinal = ordinal } else { note.cards[index].isGone = true }
    }
  }

  package mutating func take(_ incoming: AnkiNote, from source: Source) {
    if case .package = source, incoming.modified < note.modified {
      return takeCards(of: incoming, from: source, keepsOthers: true)
    }
    takeText(of: incoming, from: source)
    (note.ankiID, note.modified, note.type, note.isDeleted) = (incoming.id, incoming.modified, incoming.type, false)
    takeCards(of: incoming, from: source, keepsOthers: note.base != .same)
  }

  private mutating func takeText(of incoming: AnkiNote, from source: Source) {
    let (own, theirs) = (note.text, NoteText(incoming))
    let base: NoteText
    switch note.base {
    case .same:
      isUpdated =
        own != theirs
        && !(Set(own.tags) == Set(theirs.tags) && own.fields.elementsEqual(theirs.fields, by: Self.areAlike))
      note.text = theirs
      return
    case .text(let text): base = text
    case .unknown where incoming.modified == note.modified: base = theirs
    case .unknown, .nothing: base = NoteText(fields: [], tags: [])
    }
    var merged = theirs
    for place in own.fields.indices where own.fields[place] != base.fields[safe: place] {
      guard !Self.areAlike(own.fields[place], theirs.fields[safe: place]) else { continue }
      var keepsOwn = Self.areAlike(theirs.fields[safe: place], base.fields[safe: place]) && !base.fields.isEmpty
      if !keepsOwn || place >= merged.fields.count { clash = clash ?? note.note }
      if case .package = source { keepsOwn = true }
      if keepsOwn, place < merged.fields.count { merged.fields[place] = own.fields[place] }
    }
    func lacking(_ tags: [String], from others: [String]) -> [String] {
      tags.filter { tag in !others.contains { $0 == tag || $0.caseFolded == tag.caseFolded } }
    }
    merged.tags =
      lacking(theirs.tags, from: lacking(base.tags, from: own.tags)) + lacking(own.tags, from: base.tags + theirs.tags)
    isUpdated = merged.fields != own.fields || Set(merged.tags) != Set(own.tags)
    (note.text, note.base) = (merged, merged == theirs ? .same : .text(theirs))
  }

  /// Merges the incoming cards. A card without Anki's id, or with another collection's, is matched by its ordinal.
  /// `keepsOthers` is for an edited note, which may have cards that Anki lacks.
  private mutating func takeCards(of incoming: AnkiNote, from source: Source, keepsOthers: Bool) {
    let offered = incoming.cards ?? []
    var (hasOtherIDs, decks): (Bool, Set<String>?) = (true, nil)
    switch source {
    case .package(let own): decks = own
    case .profile(let isFirst): hasOtherIDs = isFirst
    }
    var matches = offered.map { card in note.cards.firstIndex { $0.ankiID != nil && $0.ankiID == card.id } }
    for (place, card) in offered.enumerated() where matches[place] == nil {
      let candidates = note.cards.indices.filter { index in
        let own = note.cards[index]
        return own.ordinal == card.ordinal && !matches.contains(index) && (hasOtherIDs || own.isUnsent)
      }
      matches[place] = candidates.first { !note.cards[$0].isGone } ?? candidates.first
    }
    for index in note.cards.indices where !matches.contains(index) {
      let own = note.cards[index]
      // A package of one subdeck lacks the note's cards in other decks.
      let stays = decks.map { keepsOthers || !$0.contains(own.deck) } ?? (keepsOthers && own.isUnsent)
      if !stays || offered.contains(where: { $0.ordinal == own.ordinal }) { note.cards[index].isGone = true }
    }
    for (card, match) in zip(offered, matches) {
      if match == nil { note.addCard(ordinal: card.ordinal, deck: card.deck, ankiID: card.id) }
      let index = match ?? note.cards.count - 1
      var own = note.cards[index]
      (own.ankiID, own.ordinal, own.flag, own.isMoved) = (card.id, card.ordinal, card.flag, own.isMoved && decks != nil)
      if !own.isMoved { own.deck = card.deck }
      // A cloze that was taken out here stays out of an import.
      if decks == nil || !keepsOthers { own.isGone = false }
      note.cards[index] = own
    }
  }
}
