import Anki
import History
import Learning
import Platform
import SQLite

/// Makes the replica of a link that lacks one. It writes nothing to the profile, and works while Anki has that open.
struct ReplicaRepair {
  let catalog: Catalog
  let home: Home
  let history: HistoryStore
  let own: OwnCards

  /// Makes the replica if it is missing. Stored notes are not changed, since only an exchange can tell what has become
  /// of those that kuchi wrote, and the next one compares them all.
  func runIfNeeded(at now: Moment) throws {
    guard var link = catalog.current.link, !Files.exists(home.replica) else { return }
    let copy = "\(home.link)/.collection"
    defer { Files.remove(copy) }
    Files.remove(copy)
    try link.profile.copyCollection(to: copy, at: now)
    let store = try NoteStore(
      path: NoteStore.path(in: link.folder(in: home)), isNew: true, random: history.splitRandom())
    var names = try store.notes().flatMap { note in
      note.liveCards.compactMap { card in
        card.ankiID.map { (card: $0, name: Replica.Name(card.name, place: card.place)) }
      }
    }
    do {
      let open = try OpenProfile(copy: copy, of: link.profile, at: now)
      try link.read(open)
      var notes = try ProfileNotes(store, types: open.noteTypes()) { try own.filter($0).others }
      try notes.loadAll()
      try notes.take(open.notes(nil, of: notes.types), isPresent: open.hasNote)
      let known = Set(names.map(\.card))
      names += notes.names.filter { !known.contains($0.card) }
    }
    let former = FormerLinkState(in: home)
    try ReplicaMaker(profile: link.profile, now: now).make(from: copy, at: home.replica, names: names) {
      try? former?.copy(to: $0)
    }
    try link.write(to: home.linkFile)
    former?.remove()
    catalog.reload()
  }
}
