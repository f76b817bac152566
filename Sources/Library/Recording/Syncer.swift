import History
import Index
import Learning
import Platform
import UnicodeText

/// Exchanges the history with a shared folder, and follows up on what came.
package struct Syncer {
  /// How many of a deck's cards are looked for, before it is said to be missing.
  private static let cardsLookedFor: Int = 20

  private let catalog: Catalog
  private let home: Home
  private let history: HistoryStore
  private let refresher: Refresher
  private let stores: StoreKeeper

  init(catalog: Catalog, home: Home, history: HistoryStore, refresher: Refresher, stores: StoreKeeper) {
    (self.catalog, self.home, self.history) = (catalog, home, history)
    (self.refresher, self.stores) = (refresher, stores)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Syncs the history with a folder. Settings are synced too, but only if it is the folder that `sync_folder` names.
  package func sync(with given: String, at now: Moment) throws -> FolderSync.Outcome {
    guard Files.status(of: given).isFolder else {
      throw Failure("no such folder; create it, or check that it is mounted", file: given)
    }
    let folder = Path.resolved(given)
    catalog.reload()
    // Files written on an empty mount point would be hidden by the mount.
    if let absence = snapshot.missingSyncFolderFailure,
      absence.file.map({ Path.resolved(home.expanding($0)) }) == folder
    {
      throw absence
    }
    let clashes = try stores.mergeConflictCopies()
    // Edits are linked first, so that the links travel too.
    try refresher.refresh(FlashDeck(), at: now)
    let before = try history.revision
    var sync = FolderSync(
      folder: folder, history: history, state: try refresher.withIndex { try $0.syncState(of: folder) })
    var outcome = try sync.run()
    outcome.warnings += clashes
    if let writer = snapshot.link?.writer, writer != 0,
      try WriterNumbers(history: history).claim(for: writer, at: now).isNew
    {
      outcome.sent = try sync.run().sent
    }
    if snapshot.shelves.shared == Path.resolved(folder + "/decks") {
      let settings = try SettingsSync(catalog: catalog, history: history).run(at: now)
      if settings.hasSent { outcome.sent = try sync.run().sent }
      outcome.warnings += settings.warnings + conflictCopies
      try catalog.noteSharedDecks()
    }
    try refresher.catchUp()
    try refresher.withIndex { try $0.setSyncState(sync.state, of: folder) }
    if outcome.received > 0 { try takeInAnswers(at: now) }
    try noteLackingDecks(among: outcome.received > 0 ? history.ownEvents(after: before) : [])
    return outcome
  }

  /// Dates a change of settings now, and not at the next sync, so that the latest change on any machine wins.
  package func recordSettings(at now: Moment) throws {
    guard snapshot.config[StateKey.sharedSettings, nil] != nil else { return }
    _ = try SettingsSync(catalog: catalog, history: history).run(at: now)
  }

  /// Refreshes every source after a sync, since the answers may be to a built-in deck that has never been opened here.
  private func takeInAnswers(at now: Moment) throws {
    try refresher.refreshAll(at: now)
    try refresher.withIndex(refresher.keepMissingTexts)
    try catalog.noteUse(of: snapshot.listed.filter { snapshot.progress.begun.contains($0.key) })
    try refresher.storeMemories()
  }

  private func noteLackingDecks(among events: [Event]) throws {
    var cards: [String: [CardID]] = [:]
    for deck in snapshot.config.sections { cards[deck] = snapshot.config[StateKey.lacking, deck].map { [CardID($0)] } }
    for event in events {
      guard let deck = event.deck.map({ DeckName.lineage(of: $0.printable)[0] }), !snapshot.isRemoved(deck: deck) else {
        continue
      }
      if cards[deck, default: []].count < Self.cardsLookedFor { cards[deck, default: []].append(event.card) }
    }
    let lacking = try refresher.withIndex { index in
      try cards.mapValues { ids in
        try ids.contains { try history.linked(to: $0).ids.contains { try isInLibrary($0, index) } } ? nil : ids.first
      }
    }
    try catalog.updateConfig { config in
      for (deck, id) in lacking.sorted(by: { $0.key < $1.key }) {
        config.set(StateKey.lacking, to: id?.description, in: deck)
      }
    }
  }

  private func isInLibrary(_ id: CardID, _ index: DeckIndex) throws -> Bool {
    try index.parts(holding: id).contains { part in snapshot.sources.contains { $0.key == part.source } }
  }

  private var conflictCopies: [Failure] {
    snapshot.parts.filter { $0.source.original(ofConflictCopy: $0.part.path) != nil }.map { part, _ in
      Failure(
        """
        is a conflict copy; \(part.name) has its \(counted(part.size, "card")) that the deck's file lacks. To move them there, \
        give the copy to `kuchi add DECK -` as its input, and then delete it
        """, file: part.path)
    }
  }
}
