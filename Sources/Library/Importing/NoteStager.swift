import Anki
import DeckFiles
import Index
import Learning
import Platform

/// Writes an Anki package's notes and media as files, ready to be moved into the library.
struct NoteStager {
  private let catalog: Catalog
  private let refresher: Refresher
  private let cards: CardQueries
  private let ownRenderer: NoteRenderer = NoteRenderer(.kuchi)
  /// The folders of earlier imports, and for each guid the places among them that hold it. Read once for many packages.
  private var imports: (folders: [String], holders: [String: [Int]])?
  /// The folders that were staged for last, whose notes are not in `imports` yet.
  private var unread: [String]

  init(catalog: Catalog, refresher: Refresher, cards: CardQueries) {
    self.catalog = catalog
    self.refresher = refresher
    self.cards = cards
    unread = catalog.sources.filter { $0.kind == .ankiImport && catalog.shelves.has($0.identity) }
      .filter { !catalog.isLinked($0) }.map(\.identity)
  }

  mutating func stage(
    _ package: AnkiPackage, in staging: String, on shelf: LibraryShelf, progress: (Double) throws -> Void
  )
    throws -> ImportSummary
  {
    let notes = try package.notes()
    guard !notes.isEmpty else { throw Failure("holds no cards; export it again", file: package.path) }
    try progress(0)
    var (incoming, ownDeck) = try withoutOwnCards(notes)
    // A linked profile's notes are as Anki has them. Written into its files, a package's would be sent there as edits.
    if let linked = catalog.sources.first(where: catalog.isLinked),
      case let guids = Set(NoteFolder.guids(in: linked.identity))
    {
      incoming.removeAll { guids.contains($0.guid) }
      ownDeck = ownDeck ?? linked
    }
    if incoming.isEmpty, let ownDeck {
      return ImportSummary(name: ownDeck.name, path: ownDeck.identity, isPackage: true)
    }
    var summary = try stage(incoming, of: package, in: staging, on: shelf)
    let mediaFolder = "\(staging)/\(summary.name)/\(ImportedFolder.mediaFolder)"
    summary.media = try package.extractMedia(to: mediaFolder, progress: progress)
    return summary
  }

  /// Leaves out kuchi's own cards that have come back to a library which still has them, and gives one deck of theirs.
  func withoutOwnCards(_ notes: [AnkiNote]) throws -> (others: [AnkiNote], ownDeck: DeckSource?) {
    guard notes.contains(where: { NoteType.isOwn($0.type) }) else { return (notes, nil) }
    catalog.reload()
    let own = catalog.chosen.filter { $0.kind != .ankiImport }
    guard !own.isEmpty else { return (notes, nil) }
    try refresher.scan(own)
    return try cards.selector.query(FlashDeck(own.map(\.name))) { selection, _ in
      var ownFile: String?
      let others = try notes.filter { note in
        guard NoteType.isOwn(note.type), let card = try ownCard(of: note, in: selection) else {
          return true
        }
        ownFile = card.origin.file
        return false
      }
      return (others, ownFile.flatMap(catalog.part(inFile:))?.source)
    }
  }

  /// A note's guid is its card's first id. A library that never saw the edits since knows the card by its text.
  private func ownCard(of note: AnkiNote, in selection: Selection) throws -> FlashCard? {
    let (id, history) = (CardID(guid: note.guid, ordinal: 0), cards.history)
    if let card = try history.linked(to: id).ids.compactMap(selection.card).first { return card }
    var clozes: [String: Cloze] = [:]
    guard id.isHash,
      let challenge = try? ownRenderer.challenge(note, AnkiNote.Card(ordinal: 0, deck: ""), clozes: &clozes),
      let card = try selection.card(CardID(hashing: challenge))
    else { return nil }
    try history.transaction {
      for (from, to) in [(id, card.id), (card.id, id)] { try history.append(.link(to), to: from, at: refresher.now) }
    }
    return card
  }

  /// Each note goes to the earlier import that has it, whatever the package is called this time. The new ones go to
  /// the first of those imports, or to a folder of their own.
  private mutating func stage(_ notes: [AnkiNote], of package: AnkiPackage, in staging: String, on shelf: LibraryShelf)
    throws
    -> ImportSummary
  {
    let earlier = try earlierImports(of: notes).map(NoteFolder.init)
    let place = catalog.shelves.place
    let freshName = shelf.freeName(like: DeckSource.name(for: package.path, isFolder: false), place: place)
    let main = try earlier.first ?? NoteFolder(path: place(freshName))
    unread.append(main.path)
    var summary = ImportSummary(name: Path.name(of: main.path), path: main.path, isPackage: true)
    var decks: Set<String> = []
    for note in notes { for card in note.cards ?? [] { decks.insert(card.deck) } }
    func stage(_ share: [AnkiNote], in folder: NoteFolder) throws {
      let staged = "\(staging)/\(Path.name(of: folder.path))"
      try folder.stage(merging: share, types: package.noteTypes, decks: decks, in: staged, summary: &summary)
    }

    var rest = notes
    for folder in earlier.dropFirst().reversed() {
      let held = folder.guids
      try stage(rest.filter { held.contains($0.guid) }, in: folder)
      rest.removeAll { held.contains($0.guid) }
    }
    try stage(rest, in: main)
    return summary
  }

  private mutating func earlierImports(of notes: [AnkiNote]) -> [String] {
    var (folders, holders) = imports.take() ?? ([], [:])
    defer { imports = (folders, holders) }
    for folder in exchange(&unread, with: []) {
      let place = folders.firstIndex(of: folder) ?? folders.count
      if place == folders.count { folders.append(folder) }
      for guid in NoteFolder.guids(in: folder) where holders[guid]?.contains(place) != true {
        holders[guid, default: []].append(place)
      }
    }
    guard !holders.isEmpty else { return [] }
    return Set(notes.flatMap { holders[$0.guid] ?? [] }).sorted().map { folders[$0] }
  }
}
