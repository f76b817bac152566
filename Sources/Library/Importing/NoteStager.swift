import Anki
import History
import Learning
import Platform

/// Writes an Anki package's notes and media, ready to be moved into the library.
struct NoteStager {
  private let catalog: ReadOnlyCatalog
  private let history: HistoryStore
  private let own: OwnCards
  /// The folders of earlier imports, and for each guid the indices of the folders that hold it. Read once for many
  /// packages.
  private var imports: (folders: [String], holders: [String: [Int]])?
  /// The decks of the package that was staged last, with their parents.
  private(set) var decks: Set<String> = []
  /// The folders of imports whose guids have yet to be read into `imports`.
  private var unread: [String]

  init(catalog: ReadOnlyCatalog, history: HistoryStore, own: OwnCards) {
    (self.catalog, self.history, self.own) = (catalog, history, own)
    let snapshot = catalog.current
    unread = snapshot.sources.filter { $0.kind == .ankiImport && snapshot.shelves.has($0.identity) }
      .filter { !snapshot.isLinked($0) }.map(\.identity)
  }

  mutating func stage(
    _ package: AnkiPackage, in staging: String, on shelf: LibraryShelf, progress: (Double) throws -> Void
  )
    throws -> ImportSummary
  {
    let notes = try package.notes()
    guard !notes.isEmpty else { throw Failure("holds no cards; export it again", file: package.path) }
    try progress(0)
    decks = []
    var (incoming, ownDeck) = try own.filter(notes)
    // A linked profile's notes are as Anki has them. Merged into its store, a package's would be sent there as edits.
    if let linked = catalog.current.sources.first(where: catalog.current.isLinked),
      case let guids = Set(try NoteStore(path: linked.storePath).guids())
    {
      incoming.removeAll { guids.contains($0.guid) }
      ownDeck = ownDeck ?? linked
    }
    if incoming.isEmpty, let ownDeck {
      return ImportSummary(name: ownDeck.name, path: ownDeck.identity, isPackage: true)
    }
    var summary = try stage(incoming, of: package, in: staging, on: shelf)
    let mediaFolder = "\(staging)/\(summary.name)/\(NoteStore.mediaFolder)"
    summary.media = try package.extractMedia(to: mediaFolder, progress: progress)
    return summary
  }

  /// Each note goes to the earlier import that has it, whatever the package is called this time. The new ones go to
  /// the first of those imports, or to a folder of their own.
  private mutating func stage(_ notes: [AnkiNote], of package: AnkiPackage, in staging: String, on shelf: LibraryShelf)
    throws
    -> ImportSummary
  {
    let earlier = earlierImports(of: notes)
    let place = catalog.current.shelves.place
    let freshName = shelf.freeName(like: DeckSource.name(for: package.path, isFolder: false), place: place)
    let main = earlier.first ?? place(freshName)
    unread.append(main)
    var summary = ImportSummary(name: Path.name(of: main), path: main, isPackage: true)
    var decks: Set<String> = []
    for note in notes { for card in note.cards ?? [] { decks.insert(card.deck) } }
    self.decks = Set(decks.flatMap(DeckName.lineage))
    func stage(_ share: [AnkiNote], in folder: String) throws {
      try PackageMerge(
        from: folder, into: "\(staging)/\(Path.name(of: folder))", random: history.splitRandom()
      )
      .run(on: share, types: package.noteTypes, decks: decks, summary: &summary)
    }
    var rest = notes
    for folder in earlier.dropFirst().reversed() {
      let held = Set(Self.guids(in: folder))
      try stage(rest.filter { held.contains($0.guid) }, in: folder)
      rest.removeAll { held.contains($0.guid) }
    }
    try stage(rest, in: main)
    return summary
  }

  /// Returns the guids in a folder's store, or none if it cannot be read, so that it does not stop another import.
  private static func guids(in folder: String) -> [String] {
    (try? NoteStore(path: NoteStore.path(in: folder)).guids()) ?? []
  }

  private mutating func earlierImports(of notes: [AnkiNote]) -> [String] {
    var (folders, holders) = imports.take() ?? ([], [:])
    defer { imports = (folders, holders) }
    for folder in exchange(&unread, with: []) {
      let place = folders.firstIndex(of: folder) ?? folders.count
      if place == folders.count { folders.append(folder) }
      for guid in Self.guids(in: folder) where holders[guid]?.contains(place) != true {
        holders[guid, default: []].append(place)
      }
    }
    guard !holders.isEmpty else { return [] }
    return Set(notes.flatMap { holders[$0.guid] ?? [] }).sorted().map { folders[$0] }
  }
}
