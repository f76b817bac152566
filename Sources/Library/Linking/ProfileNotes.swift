import Anki
import Learning
import Platform

/// The linked store's notes while a profile's are merged into them. Nothing is saved until `save`.
struct ProfileNotes {
  let store: NoteStore
  /// The profile's note types, by their ids.
  let types: [Int: NoteType]
  /// Filters out the notes that are kuchi's own cards, exported earlier.
  let withoutOwn: ([AnkiNote]) throws -> [AnkiNote]
  /// Whether this is the link's first merge, in which the stored cards may have the ids of another collection.
  var isFirst: Bool = false
  /// The edits that have lost to Anki's.
  var refused: [AnkiNote] = []
  private let storedTypes: [String: NoteType]
  /// The notes as they were read from the store, by guid.
  private var found: [String: StoredNote] = [:]
  /// The notes as they are to be saved, by guid.
  private var merged: [String: StoredNote] = [:]
  private var order: [String] = []
  private var hasAll: Bool = false
  /// By Anki's card id, kuchi's id of each card that kuchi exported earlier.
  private var ownCards: [Int: CardID] = [:]

  init(_ store: NoteStore, types: [Int: NoteType], withoutOwn: @escaping ([AnkiNote]) throws -> [AnkiNote]) throws {
    (self.store, self.types, self.withoutOwn, storedTypes) = (store, types, withoutOwn, try store.types())
  }

  /// The notes that have been loaded or merged so far.
  var notes: [StoredNote] { order.compactMap { merged[$0] } }

  /// Anki's id of each card in `notes` and `ownCards`, with its name in kuchi. A new card has its place only after
  /// `save`.
  var names: [(card: Int, name: Replica.Name)] {
    notes.flatMap {
      $0.liveCards.compactMap { card in card.ankiID.map { ($0, Replica.Name(card.name, place: card.place)) } }
    }
      + ownCards.map { ($0, Replica.Name($1, place: nil)) }
  }

  func type(named name: String) -> NoteType? { types.values.first { $0.name == name } }

  mutating func loadAll() throws {
    for note in try store.notes() { load(note) }
    hasAll = true
  }

  /// Adds a stored note to `notes`, adapted to any change that Anki has made to its type.
  mutating func load(_ stored: StoredNote) {
    guard merged[stored.guid] == nil else { return }
    var merge = NoteMerge(stored)
    if let old = storedTypes[stored.type], let new = types[old.id], old != new { merge.adapt(from: old, to: new) }
    if let clash = merge.clash { refused.append(clash) }
    found[stored.guid] = stored
    put(merge.note)
  }

  mutating func note(_ guid: String) throws -> StoredNote? {
    if merged[guid] == nil, !hasAll, let stored = try store.note(guid: guid) { load(stored) }
    return merged[guid]
  }

  mutating func put(_ note: StoredNote) {
    if merged.updateValue(note, forKey: note.guid) == nil { order.append(note.guid) }
  }

  /// Merges the profile's notes into the stored ones, and returns the guids that they are stored under. `prepare` may
  /// change a stored note, such as its base, just before it is merged.
  @discardableResult
  mutating func take(
    _ all: [AnkiNote], isPresent: (Int) throws -> Bool,
    prepare: (inout StoredNote, AnkiNote) throws -> Void = { _, _ in }
  ) throws -> Set<String> {
    let others = try withoutOwn(all)
    if others.count < all.count, case let kept = Set(others.map(\.id)) {
      for note in all where !kept.contains(note.id) {
        for card in note.cards ?? [] { ownCards[card.id ?? 0] = note.name(of: card) }
      }
    }
    var guids: Set<String> = []
    for var incoming in others {
      var known = try note(incoming.guid)
      if let other = known?.ankiID, other != incoming.id, case let alias = DuplicateGUIDs.alias(of: incoming),
        try guids.contains(incoming.guid) || note(alias) != nil
          || (!isFirst && known?.base != .nothing && isPresent(other))
      {
        (incoming.guid, known) = (alias, try note(alias))
      }
      guids.insert(incoming.guid)
      guard var known else {
        put(NoteMerge(new: incoming).note)
        continue
      }
      var merge = NoteMerge(known)
      if known.type != incoming.type, let old = type(named: known.type) ?? storedTypes[known.type],
        let new = type(named: incoming.type)
      {
        merge.adapt(from: old, to: new)
      } else {
        try prepare(&known, incoming)
        merge = NoteMerge(known)
      }
      merge.take(incoming, from: .profile(isFirst: isFirst))
      if let clash = merge.clash { refused.append(clash) }
      put(merge.note)
    }
    return guids
  }

  /// Marks as deleted a note that Anki no longer has. Any unsent edit of it goes to `refused`.
  mutating func drop(_ note: StoredNote) {
    var gone = note
    if note.base != .same { refused.append(note.note) }
    (gone.isDeleted, gone.base) = (true, .same)
    put(gone)
  }

  mutating func save() throws {
    let (changed, own) = (
      notes.filter { $0 != found[$0.guid] },
      types.values.filter { storedTypes[$0.name]?.json.encoded != $0.json.encoded }
    )
    let gone = storedTypes.keys.filter { type(named: $0) == nil }
    guard try !changed.isEmpty || !own.isEmpty || !gone.isEmpty || store.revision == 0 else { return }
    let saved = try store.transaction { [store] in
      try store.forget(types: gone)
      try store.keep(own)
      return try store.save(changed)
    }
    for note in saved { merged[note.guid] = note }
  }
}
