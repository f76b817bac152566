import Anki
import DeckFiles
import Learning
import Platform
import UnicodeText

/// The changes to stored notes that one step makes. It saves nothing.
final class NoteBatch {
  /// Where new notes go. Without a type, each gets the plainest that fits.
  struct Target {
    let store: String
    let deck: String
    var type: String?
  }

  private struct Key: Hashable {
    let store: String
    let guid: String

    func hash(into hasher: inout Hasher) { hasher.combine(guid) }
  }

  static let changedMeanwhile: String = "this card has been changed meanwhile; open it again"

  let catalog: CatalogSnapshot
  let now: Moment
  var random: SeededRandom
  /// The pictures and sounds to copy into each store, by the store's path.
  var attachments: [String: Attachments] = [:]
  /// The links that keep the histories of the cards that were copied in.
  var entries: [Journal.Entry] = []
  /// The Anki id that was proposed for the last new note.
  var lastNoteID: Int?
  /// By store, how many cards each note type has.
  var uses: [String: [String: Int]] = [:]
  private var stores: [String: (store: NoteStore, types: [String: NoteType])] = [:]
  private var makers: [String: CardMaker] = [:]
  private var found: [Key: StoredNote] = [:]
  private var changed: [Key: StoredNote] = [:]
  private var order: [Key] = []

  init(_ catalog: CatalogSnapshot, random: SeededRandom, at now: Moment) {
    (self.catalog, self.random, self.now) = (catalog, random, now)
  }

  func isLinked(_ store: String) -> Bool { catalog.isLinked(store: store) }

  func mediaFolder(of store: String) -> String {
    (isLinked(store) ? catalog.link?.profile.media : nil) ?? "\(Path.folder(of: store))/\(NoteStore.mediaFolder)"
  }

  func open(_ path: String) throws -> (store: NoteStore, types: [String: NoteType]) {
    if let known = stores[path] { return known }
    let store = try NoteStore(path: path)
    stores[path] = (store, try store.types())
    return try open(path)
  }

  func note(_ guid: String, in store: String) throws -> (StoredNote, NoteType?)? {
    let (key, open) = (Key(store: store, guid: guid), try open(store))
    if changed[key] == nil, found[key] == nil { found[key] = try open.store.note(guid: guid) }
    return (changed[key] ?? found[key]).map { ($0, open.types[$0.type]) }
  }

  /// Reads the notes of many cards at one go.
  func load(notesOf cards: [FlashCard]) throws {
    for (store, own) in Dictionary(grouping: cards.filter { $0.origin.format == .stored }, by: \.origin.file) {
      try open(store).store.snapshot { for card in own { _ = try note(card.id.guid.guid, in: store) } }
    }
  }

  /// Returns a card's note, the note's type and the card's ordinal. Throws if the store no longer has the card.
  func note(of card: FlashCard) throws -> (note: StoredNote, type: NoteType, ordinal: Int) {
    guard case (let note, let type?)? = try note(card.id.guid.guid, in: card.origin.file), !note.isDeleted,
      let own = note.cards.first(where: { $0.name == card.id.base })
    else { throw Failure("\(card.deck) has changed meanwhile, and no longer has this card; look again") }
    return (note, type, own.ordinal)
  }

  func fields(of card: FlashCard) throws -> [Field] {
    let (note, type, ordinal) = try note(of: card)
    return type.fields(holding: note.text, ordinal: ordinal)
  }

  func draft(of card: FlashCard) throws -> Draft {
    let (_, type, ordinal) = try note(of: card)
    return Draft(
      card: card, fields: try fields(of: card),
      preview: type.preview(ordinal: ordinal, mediaFolder: mediaFolder(of: card.origin.file)))
  }

  func change(_ guid: String, in store: String, _ body: (inout StoredNote) throws -> Void) throws {
    guard var note = try note(guid, in: store)?.0 else { return }
    try body(&note)
    put(note, in: store)
  }

  func put(_ given: StoredNote, in store: String) {
    var note = given
    let key = Key(store: store, guid: note.guid)
    if !isLinked(store), let old = changed[key] ?? found[key] {
      note.editTimes.note(changesFrom: old, to: given, at: now.milliseconds)
    }
    if changed.updateValue(note, forKey: key) == nil { order.append(key) }
  }

  func set(_ text: NoteText, of guid: String, in store: String) throws {
    guard case (var note, let type)? = try note(guid, in: store), case let old = note.text, old != text else { return }
    note.edit(to: text, at: now.milliseconds / 1000)
    if let type, old.fields != text.fields {
      try makeCards(of: &note, type: type, after: old, in: store, deck: note.liveCards.last?.deck ?? "Default")
    }
    put(note, in: store)
  }

  func makeCards(of note: inout StoredNote, type: NoteType, after old: NoteText?, in store: String, deck: String) throws
  {
    let maker = makers[store + type.name] ?? CardMaker(type)
    makers[store + type.name] = maker
    guard !maker.ordinals(of: note.text).isEmpty else {
      throw Failure(
        type.isCloze
          ? "the note would have no {{c1::cloze}}, and so no card" : "the front of the note's card would be empty")
    }
    let decks = isLinked(store) ? catalog.linkedDecks : nil
    note.makeCards(
      by: maker, after: old,
      in: { type.deck(ofCard: $0).flatMap { decks?.isHome($0) == true ? decks?.name(of: $0) : nil } ?? deck },
      keepsEmpty: isLinked(store))
  }

  /// Saves only the typed fields that differ from how they were `shown`, since an exchange may have changed the others.
  func set(_ typed: [Field], over shown: [Field], of card: FlashCard) throws {
    var current = try fields(of: card)
    guard current.map(\.name) == shown.map(\.name) else { throw Failure(Self.changedMeanwhile) }
    for place in shown.indices where typed[place] != shown[place] {
      guard current[place] == shown[place] else { throw Failure(Self.changedMeanwhile) }
      current[place] = typed[place]
    }
    try set(attaching(to: current, in: card.origin.file), of: card)
  }

  private func set(_ fields: [Field], of card: FlashCard) throws {
    let (note, type, _) = try note(of: card)
    try set(type.text(of: fields), of: note.guid, in: card.origin.file)
  }

  /// Applies a change of tags or of a field, or a deletion, to the card's whole note. Other changes are ignored.
  func apply(_ change: CardChange, to card: FlashCard) throws {
    let (note, store) = (try note(of: card).note, card.origin.file)
    var (text, tags) = (note.text, TagList(words: note.text.tags))
    switch change {
    case .addTags(let added): tags.add(added)
    case .removeTags(let removed): tags.remove(removed)
    case .delete: return try self.change(note.guid, in: store) { $0.isDeleted = true }
    case .set(let name, let value):
      var fields = try fields(of: card)
      guard let place = fields.place(named: name) else {
        throw Failure("this card has no field '\(name)'; it has \(fields.map(\.name).joined(separator: ", "))")
      }
      (fields[place].text, fields[place].markup) = (value, .plain)
      return try set(fields, of: card)
    default: return
    }
    text.tags = tags.tags
    try set(text, of: note.guid, in: store)
  }

  /// Moves a card to another deck. The note stays in its store, which has its type and its media.
  func move(_ card: FlashCard, to deck: String) throws {
    try change(note(of: card).note.guid, in: card.origin.file) { note in
      for place in note.cards.indices where note.cards[place].name == card.id.base {
        (note.cards[place].deck, note.cards[place].isMoved) = (deck, true)
      }
    }
  }

  func rename(_ deck: JournalStep.DeckChange) throws {
    for stored in try open(deck.store).store.notes() where stored.cards.contains(where: { $0.deck == deck.old }) {
      try change(stored.guid, in: deck.store) { note in
        for place in note.cards.indices where note.cards[place].deck == deck.old {
          (note.cards[place].deck, note.cards[place].isMoved) = (deck.new, true)
        }
      }
    }
  }

  /// The notes that have changed, by their stores' paths.
  var results: [String: [StoredNote]] {
    Dictionary(grouping: order.filter { changed[$0] != found[$0] }, by: \.store).mapValues {
      $0.compactMap { changed[$0] }
    }
  }

  func finish(into step: inout JournalStep, entries: inout [Journal.Entry]) {
    step.files += attachments.values.flatMap(\.files)
    entries += self.entries
    for key in order {
      guard let new = changed[key], new != found[key] else { continue }
      step.savedNotes[key.store, default: []].append(new)
      step.notes.append(
        found[key].map { NoteChange(from: $0, to: new, of: stores[key.store]?.types[new.type], in: key.store) }
          ?? NoteChange(store: key.store, guid: key.guid, kind: .added))
      step.changes.cards.formUnion(new.cards.lazy.map { $0.name })
    }
  }
}
