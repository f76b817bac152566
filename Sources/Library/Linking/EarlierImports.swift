import Anki
import Learning
import Platform

/// The imports that hold some of a profile's notes. Those notes join the link with their edits, and any others stay.
struct EarlierImports {
  /// The notes that join the link, each with its type in the earlier import.
  private(set) var notes: [(note: StoredNote, type: NoteType?)] = []
  /// The folder of an import that joins as a whole. The link takes it over, with its settings and its added cards.
  private(set) var whole: String?
  private var joined: [(store: String, notes: [StoredNote])] = []

  init(sharing incoming: [AnkiNote], of profile: AnkiProfile, catalog: CatalogSnapshot, home: Home) throws {
    let sources = catalog.sources.filter {
      $0.kind == .ankiImport && Path.folder(of: $0.identity) == home.decks
    }
    let guids = sources.isEmpty ? [] : Set(incoming.map(\.guid))
    for source in sources {
      let store = try NoteStore(path: source.storePath)
      guard try store.guids().contains(where: guids.contains) else { continue }
      let (all, types) = (try store.notes(), try store.types())
      // What was unlinked from this profile may have notes that Anki has deleted since.
      let isOwn = catalog.config[StateKey.unlinkedFrom, source.name] == profile.folder
      let isWhole =
        whole == nil && (isOwn || all.allSatisfy { guids.contains($0.guid) || $0.isDeleted || $0.base == .nothing })
      let shared = all.filter { guids.contains($0.guid) || (isWhole && !$0.isDeleted) }
      notes += shared.map { ($0, types[$0.type]) }
      if isWhole { whole = source.identity } else { joined.append((source.storePath, shared)) }
    }
  }

  func removeJoinedNotes(random: SeededRandom) throws {
    for (path, notes) in joined { try NoteStore(path: path, random: random).remove(notes) }
  }
}
