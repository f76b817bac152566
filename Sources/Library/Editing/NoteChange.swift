import Anki
import Learning
import Packing
import Platform
import UnicodeText

/// What one step does to a stored note, kept so that it can be taken back after the rest of the note has changed.
struct NoteChange {
  enum Kind: Int { case changed, added, deleted }

  let store: String
  let guid: String
  let kind: Kind
  private var fields: [(name: String, old: String, new: String)] = []
  private var addedTags: [String] = []
  private var removedTags: [String] = []
  private var moves: [(card: CardID, old: String, new: String, wasMoved: Bool)] = []

  init(store: String, guid: String, kind: Kind) { (self.store, self.guid, self.kind) = (store, guid, kind) }

  init(from old: StoredNote, to new: StoredNote, of type: NoteType?, in store: String) {
    self.init(store: store, guid: old.guid, kind: new.isDeleted ? .deleted : .changed)
    for (place, name) in (type?.fields ?? []).enumerated() {
      let (before, after) = (old.text.fields[safe: place] ?? "", new.text.fields[safe: place] ?? "")
      if before != after { fields.append((name, before, after)) }
    }
    addedTags = new.text.tags.filter { !old.text.tags.contains($0) }
    removedTags = old.text.tags.filter { !new.text.tags.contains($0) }
    moves = old.cards.compactMap { card in
      new.cards.first { $0.name == card.name && $0.deck != card.deck }.map {
        (card.name, card.deck, $0.deck, card.isMoved)
      }
    }
  }

  init(from item: inout Unpacker) {
    self.init(store: item.text(), guid: item.text(), kind: Kind(rawValue: item.number()) ?? .changed)
    fields = (0..<item.count()).map { _ in (item.text(), item.text(), item.text()) }
    (addedTags, removedTags) = (item.texts(), item.texts())
    moves = (0..<item.count()).map { _ in (CardID(item.text()), item.text(), item.text(), item.number() == 1) }
  }

  func pack(into item: inout Packer) {
    item.put(store)
    item.put(guid)
    item.put(kind.rawValue)
    item.put(fields.count)
    for text in fields.flatMap({ [$0.name, $0.old, $0.new] }) { item.put(text) }
    item.put(addedTags)
    item.put(removedTags)
    item.put(moves.count)
    for move in moves {
      for text in [move.card.description, move.old, move.new] { item.put(text) }
      item.put(move.wasMoved ? 1 : 0)
    }
  }

  /// Undoes this change in `batch`. Doing so twice is harmless.
  func takeBack(in batch: NoteBatch) throws {
    guard let (note, type) = try batch.note(guid, in: store) else { return }
    func refusal(_ reason: String) -> Failure { Failure("'\(note.note.title.prefix(40))' \(reason)") }
    guard kind != .added || note.base == .nothing || note.isDeleted || !batch.isLinked(store) else {
      throw refusal("is in Anki now, where kuchi deletes nothing; delete it there, or set it aside")
    }
    guard kind == .changed else { return try batch.change(guid, in: store) { $0.isDeleted = kind == .added } }
    var text = note.text
    for field in fields {
      guard let place = type?.fields.firstIndex(of: field.name), case let present = text.fields[safe: place],
        NoteMerge.areAlike(present, field.new) || NoteMerge.areAlike(present, field.old)
      else { throw refusal("has been changed since, and undoing would lose that") }
      text.fields += repeatElement("", count: max(0, place + 1 - text.fields.count))
      text.fields[place] = field.old
    }
    text.tags.removeAll { tag in addedTags.contains { $0.caseFolded == tag.caseFolded } }
    text.tags += removedTags.filter { !text.tags.contains($0) }
    if case .text(let base) = note.base, Set(base.tags) == Set(text.tags) { text.tags = base.tags }
    try batch.set(text, of: guid, in: store)
    try batch.change(guid, in: store) { note in
      for move in moves {
        guard let place = note.cards.firstIndex(where: { $0.name == move.card && $0.deck == move.new }) else {
          continue
        }
        (note.cards[place].deck, note.cards[place].isMoved) = (move.old, move.wasMoved)
      }
    }
  }
}
