import Anki
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Takes in a whole profile, from a copy of its collection, as an import would. It writes nothing to the profile.
struct FirstLink {
  let profile: AnkiProfile
  let catalog: Catalog
  let home: Home
  let history: HistoryStore
  let refresher: Refresher
  let deckList: DeckList
  let own: OwnCards
  let now: Moment

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Imports the profile, and writes the link's file last. An attempt that is cut short leaves only an import, which
  /// the next attempt joins.
  func run(announce: () throws -> Void, progress: (Double) throws -> Void) throws -> ExchangeReport {
    try Files.makeFolder(home.decks)
    return try Files.locking(folder: home.decks) {
      Files.remove(home.staging)
      defer { Files.remove(home.staging) }
      try Files.makeFolder(home.staging)
      Files.makePrivate(home.staging)
      let copy = "\(home.staging)/.collection"
      try profile.copyCollection(to: copy, at: now)
      var link = LinkFile(profile: profile, folderName: "")
      try link.read(OpenProfile(copy: copy, of: profile, at: now))
      try announce()
      try refresher.begin(at: now)
      Files.remove(home.link)
      try Files.makeFolder(home.link)
      Files.makePrivate(home.link)
      let report = try takeIn(copy, link: &link, progress: progress)
      try link.write(to: home.linkFile)
      catalog.reload()
      try ImportedPresets(catalog: catalog).withdraw(from: snapshot.linkedDecks?.names ?? [])
      try deckList.restore(snapshot.linkedSource.map { [$0.name] } ?? [])
      return report
    }
  }

  private func takeIn(_ copy: String, link: inout LinkFile, progress: (Double) throws -> Void) throws -> ExchangeReport
  {
    let package = try AnkiPackage(collection: copy, named: profile.collection)
    let reading = BackgroundTask { [source = package.logSource, profile, now] in
      try OpenProfile.check(copy: copy, of: profile.collection)
      return try source.read(utcOffset: now.utcOffset)
    }
    let incoming = try package.notes()
    let earlier = try EarlierImports(sharing: incoming, of: profile, catalog: snapshot, home: home)
    var shelf = LibraryShelf(snapshot, home: home)
    link.folderName =
      earlier.whole.map(Path.name) ?? shelf.freeName(like: profile.name.printable) { "\(home.decks)/\($0)" }
    let (folder, staged) = (link.folder(in: home), "\(home.staging)/\(link.folderName)")
    let notes = try merge(incoming, of: package, with: earlier, into: staged)
    try progress(0.2)

    var report = ExchangeReport()
    if !notes.refused.isEmpty {
      report.warnings = [
        try ProfileBackups(folder: home.ankiBackups, profile: profile).keep(refused: notes.refused, at: now)
      ]
    }
    var log = try reading.value()
    let names = notes.names
    log.names = Dictionary(names.map { ($0.card, $0.name.id) }) { first, _ in first }
    let making = BackgroundTask { [maker = ReplicaMaker(profile: profile, now: now), path = home.replica] in
      try maker.make(from: copy, at: path, names: names, fill: maker.agreement(with: copy))
    }
    var source = DeckSource(name: link.folderName, path: staged)
    source.mediaFolder = profile.media
    let packages = PackageImport(
      catalog: ReadOnlyCatalog(catalog), home: home, history: history, refresher: refresher, own: own, now: now)
    let hadEvents = try history.revision > 0
    report.received = try packages.merge(log, newDeck: earlier.whole == nil ? source : nil, destination: folder) {
      try progress(0.2 + 0.75 * $0)
    } then: {
      try shelf.install(staged, at: folder, name: link.folderName)
    }
    try earlier.removeJoinedNotes(random: history.splitRandom())
    try making.value()
    let state = LinkState(replica: try Replica(path: home.replica))
    var cursor = try state.cursor
    cursor.revision = hadEvents ? 0 : try history.revision
    try state.set(cursor)
    try state.set(LinkState.ReplicaCursor(revision: cursor.revision, store: 0))
    return report
  }

  private func merge(_ incoming: [AnkiNote], of package: AnkiPackage, with earlier: EarlierImports, into staged: String)
    throws
    -> ProfileNotes
  {
    try Files.makeFolder(staged)
    let store = try NoteStore(path: NoteStore.path(in: staged), isNew: true, random: history.splitRandom())
    let types = Dictionary(package.noteTypes.map { ($0.id, $0) }) { first, _ in first }
    var notes = try ProfileNotes(store, types: types) { try own.filter($0).others }
    notes.isFirst = true
    let wanted = Dictionary(earlier.notes.isEmpty ? [] : incoming.map { ($0.guid, $0.type) }) { first, _ in first }
    for (note, oldType) in earlier.notes {
      var merge = NoteMerge(note.unsaved)
      if let oldType, let new = notes.type(named: wanted[note.guid] ?? oldType.name) {
        merge.adapt(from: oldType, to: new)
      }
      if let clash = merge.clash { notes.refused.append(clash) }
      notes.put(merge.note)
    }
    let present = try notes.take(incoming) { _ in false }
    for note in notes.notes where !present.contains(note.guid) && !note.isDeleted && note.base != .nothing {
      notes.drop(note)
    }
    try notes.save()
    home.makePrivate(deck: staged)
    return notes
  }
}
