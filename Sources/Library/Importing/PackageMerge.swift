import Anki
import Learning
import Platform

/// Merges a package's notes into a staged copy of an import's store, or into a new one.
struct PackageMerge {
  private let store: NoteStore

  init(from folder: String, into staged: String, random: SeededRandom) throws {
    guard !Files.exists(folder) || Files.isWritable(folder) else { throw Failure.system("write there", file: folder) }
    try Files.makeFolder(staged)
    if Files.exists(NoteStore.path(in: folder)) {
      try NoteStore(path: NoteStore.path(in: folder)).copy(to: NoteStore.path(in: staged))
    }
    store = try NoteStore(path: NoteStore.path(in: staged), isNew: true, random: random)
  }

  /// Merges the offered notes and types into the store, and counts them in `summary`. `decks` are all of the package's.
  func run(on offered: [AnkiNote], types offeredTypes: [NoteType], decks: Set<String>, summary: inout ImportSummary)
    throws
  {
    let (oldTypes, held) = (try store.types(), try store.notes())
    let types = offeredTypes.map { Self.named($0, among: oldTypes) }
    let newTypes = Dictionary(zip(offeredTypes.map(\.name), types)) { first, _ in first }
    var (notes, changed) = (held, Set<Int>())
    var places = Dictionary(held.enumerated().map { ($1.guid, $0) }) { first, _ in first }
    for (place, note) in held.enumerated() {
      guard let old = oldTypes[note.type], let new = types.first(where: { $0.name == old.name }), old != new else {
        continue
      }
      var merge = NoteMerge(note)
      merge.adapt(from: old, to: new)
      if let clash = merge.clash { summary.lostNotes.append(clash) }
      notes[place] = merge.note
      changed.insert(place)
    }
    var seen: Set<String> = []
    for (original, var incoming) in zip(offered, DuplicateGUIDs.parted(offered, held: held)) {
      for card in incoming.cards ?? [] where incoming.guid != original.guid {
        if let id = card.id { summary.cardNames[id] = incoming.name(of: card) }
      }
      guard seen.insert(incoming.guid).inserted else { continue }
      let type = newTypes[incoming.type]
      incoming.type = type?.name ?? incoming.type
      guard let place = places[incoming.guid] else {
        places[incoming.guid] = notes.count
        notes.append(NoteMerge(new: incoming).note)
        summary.newNotes += 1
        continue
      }
      notes[place] = merged(
        notes[place], of: oldTypes[notes[place].type], with: incoming, of: type, decks: decks, summary: &summary)
      changed.insert(place)
      for card in notes[place].liveCards where card.name != CardID(guid: incoming.guid, ordinal: card.ordinal) {
        if let id = card.ankiID { summary.cardNames[id] = card.name }
      }
    }
    try store.transaction {
      try store.keep(types)
      try store.save(changed.sorted().filter { notes[$0] != held[$0] }.map { notes[$0] } + notes[held.count...])
    }
  }

  /// Returns the offered type, with its id added to its name if an unrelated type here has that name.
  private static func named(_ offered: NoteType, among held: [String: NoteType]) -> NoteType {
    var type = offered
    if let other = held[type.name], other.id != type.id, other.fields != type.fields { type.name += "#\(type.id)" }
    return type
  }

  private func merged(
    _ own: StoredNote, of old: NoteType?, with incoming: AnkiNote, of new: NoteType?, decks: Set<String>,
    summary: inout ImportSummary
  ) -> StoredNote {
    guard !own.isDeleted else {
      summary.deletedNotes += 1
      return own
    }
    var merge = NoteMerge(own)
    if own.type != incoming.type {
      // A note that came back through kuchi's own export has lost its type and fields, and is no update.
      guard !NoteType.isOwn(incoming.type) || NoteType.isOwn(own.type) else { return own }
      // As in Anki, a note is left out if one of another type has its guid. A type that has been renamed keeps its id.
      guard let old, let new, old.id == new.id || NoteType.isOwn(old.name) else {
        summary.refusedNotes.append((incoming.guid, incoming.title))
        return own
      }
      merge.adapt(from: old, to: new)
    }
    merge.take(incoming, from: .package(decks: decks))
    if merge.clash != nil {
      summary.keptNotes.append(own.text.fields.first ?? own.guid)
    } else if merge.isUpdated {
      summary.updatedNotes += 1
    }
    return merge.note
  }
}
