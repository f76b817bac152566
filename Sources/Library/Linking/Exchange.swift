import Anki
import History
import Learning
import Platform
import SQLite
import UnicodeText

/// What one exchange with the linked profile did.
package struct ExchangeReport: Sendable {
  /// Whether Anki had the profile open, in which case nothing was read or written.
  package var isAnkiOpen: Bool = false
  package var received: Int = 0
  package var written: Int = 0
  package var repaired: Int = 0
  package var warnings: [String] = []

  package init(isAnkiOpen: Bool = false) { self.isAnkiOpen = isAnkiOpen }
}

/// One exchange. The profile is committed first, then the history, the notes and the replica. Each step goes by what it
/// finds, so a kill at any point leaves only work that the next exchange does again.
struct Exchange {
  /// This machine's number among those that write to the same cards. See `WriterNumbers`.
  var writerNumber: Int = 0
  var ownRetention: (String) -> Double? = { _ in nil }
  private let catalog: Catalog
  private let home: Home
  private let history: HistoryStore
  private let state: LinkState
  private let store: NoteStore
  private let backups: ProfileBackups
  private let now: Moment
  private let earlier: LinkState.SyncCursor
  private var link: LinkFile
  private var report: ExchangeReport = ExchangeReport()

  init(link: LinkFile, catalog: Catalog, home: Home, history: HistoryStore, state: LinkState, at now: Moment) throws {
    (self.link, self.catalog, self.history, self.state, self.now) = (link, catalog, history, state, now)
    self.home = home
    store = try NoteStore(path: NoteStore.path(in: link.folder(in: home)), random: history.splitRandom())
    backups = ProfileBackups(folder: home.ankiBackups, profile: link.profile)
    var earlier = try state.cursor
    if try !history.has(revision: earlier.revision) {
      // The history has been replaced, by a backup for instance, and may lack anything.
      try state.transaction { try state.forget(cards: Array(state.allMemos().keys)) }
      earlier = LinkState.SyncCursor()
    }
    self.earlier = earlier
  }

  /// `withoutOwn` leaves out the notes that are kuchi's own cards, exported earlier.
  mutating func run(withoutOwn: @escaping ([AnkiNote]) throws -> [AnkiNote]) throws -> ExchangeReport {
    let revision = try history.revision
    let recent = try RecentEvents(after: earlier.revision, in: history)
    do {
      let profile = try OpenProfile(link.profile, at: now)
      guard
        try profile.stamp != earlier.profile || profile.collection.today.number != earlier.day || !recent.isEmpty
          || store.editedCount > 0
      else { return report }
      profile.willWrite = backups.makeTodaysBackup
      (profile.collection.writerNumber, profile.collection.ownRetention) = (writerNumber, ownRetention)
      profile.collection.writer = link.writer
      try syncWithOpenProfile(profile, recent: recent, upTo: revision, withoutOwn: withoutOwn)
    } catch is OpenProfile.Busy {
      return ExchangeReport(isAnkiOpen: true)
    } catch let error as SQLiteError where error.file.path == link.profile.collection {
      throw OpenProfile.failure(error.message, in: error.file.path)
    }
    if link != catalog.current.link { try link.write(to: home.linkFile) }
    return report
  }

  private mutating func syncWithOpenProfile(
    _ profile: OpenProfile, recent given: RecentEvents, upTo revision: Int,
    withoutOwn: @escaping ([AnkiNote]) throws -> [AnkiNote]
  ) throws {
    var cursor = LinkState.SyncCursor(revision: revision, shapes: earlier.shapes, day: profile.collection.today.number)
    let isReplaced =
      earlier.profile.map { profile.stamp.isOlder(than: $0) || profile.stamp.schemaModified != $0.schemaModified }
      ?? true
    if profile.stamp != earlier.profile || earlier.shapes == 0 { cursor.shapes = try profile.typesAndDecksDigest() }
    let marked =
      try isReplaced || cursor.day != earlier.day
      || profile.collection.lastUnburied != state.replica.collection(at: now).lastUnburied
      ? nil : try earlier.profile.flatMap { try ChangedCards(markedIn: profile, since: $0, state: state) }
    let changed = try marked ?? ChangedCards(comparingAllOf: profile, with: state)
    let renamedDecks = cursor.shapes == earlier.shapes ? [:] : try renamedDecks(in: profile)

    var notes = try NoteExchange(
      ProfileNotes(store, types: profile.noteTypes(), withoutOwn: withoutOwn), profile: profile, state: state,
      earlier: earlier.profile)
    try notes.run(
      on: isReplaced || cursor.shapes != earlier.shapes ? nil : changedNotes(in: profile).union(changed.notes),
      missing: Set(try changed.deleted.compactMap(state.replica.name).map(\.id.guid.guid)), renamedDecks: renamedDecks)
    let cards = try exchangeCards(changed.ids, of: profile, recent: given, named: notes.notes.names)
    try notes.tag(leeches: cards.leeches)
    try keepTexts(refused: notes.notes.refused, superseded: notes.superseded)
    try state.transaction {
      try state.keep(snapshots: cards.snapshots)
      try state.keep(sent: notes.sent.filter { $1 != nil })
    }
    _ = try profile.commit()

    try history.commit(cards.newEvents)
    try notes.save()
    try moveSettingsOfRenamedDecks(renamedDecks)
    try link.read(profile)
    // What the exchange has itself added to the history need not be looked through next time.
    if case let reached = try history.revision, try history.ownEvents(after: revision).isEmpty {
      cursor.revision = reached
    }
    if cards.isUnfinished { cursor.revision = earlier.revision }
    cursor.profile = profile.stamp
    try state.transaction {
      try state.replica.copy(
        cards: Set(cards.memos.map(\.card) + changed.deleted).union(profile.collection.touchedCards),
        from: profile.collection)
      try state.replica.keep(notes.notes.names)
      try state.keep(changed.sent + cards.memos)
      try state.keep(memos(ofTouchedIn: profile.collection))
      try state.forget(cards: changed.deleted)
      try state.keep(sent: notes.sent.filter { $1 == nil })
      try state.set(unsentNotes: profile.unsentNotes())
      try state.forgetLocalSnapshots()
      try state.set(cursor)
      try state.set(LinkState.ReplicaCursor(revision: cursor.revision, store: 0))
      if cursor.day != earlier.day { try state.forgetOldWrites(at: now) }
    }
    (report.received, report.repaired, report.written) = (cards.received, cards.repaired, cards.written + notes.written)
  }

  /// Returns updated memos for the cards that the exchange changed on the side, as by burying or unburying a sibling.
  private func memos(ofTouchedIn collection: OpenCollection) throws -> [(card: Int, memo: LinkState.Memo)] {
    try collection.touchedCards.compactMap { id in
      guard let card = try collection.card(id), var memo = try state.memo(of: id), memo.digest != card.digest else {
        return nil
      }
      (memo.digest, memo.modified, memo.syncNumber) = (card.digest, card.modified, card.syncNumber)
      return (id, memo)
    }
  }

  private func changedNotes(in profile: OpenProfile) throws -> Set<Int> {
    guard let stamp = earlier.profile, stamp != profile.stamp else { return [] }
    let (before, after) = (try state.unsentNotes, try profile.unsentNotes())
    return Set(before.keys).union(after.keys).filter { before[$0] != after[$0] }.union(
      try profile.noteIDs(syncedSince: stamp))
  }

  /// Reconciles the cards that either side has changed. `named` are the cards of the notes that have just been merged,
  /// of which some may be new.
  private func exchangeCards(
    _ changed: Set<Int>, of profile: OpenProfile, recent given: RecentEvents, named: [(card: Int, name: Replica.Name)]
  ) throws -> CardExchange {
    var (recent, added) = (given, profile.collection.touchedCards.union(changed))
    let fresh = Dictionary(named.filter { added.contains($0.card) }.map { ($0.card, $0.name.id) }) { $1 }
    try recent.findCards(in: state.replica, history: history, unsaved: Dictionary(fresh.map { ($1, $0) }) { $1 })
    added.formUnion(recent.byCard.keys.filter { $0 >= 0 })
    var names: [Int: CardID] = [:]
    for card in added { names[card] = try fresh[card] ?? state.replica.name(of: card)?.id }
    var cards = CardExchange(profile: profile, history: history, state: state, earlier: earlier.profile, recent: recent)
    try cards.run(on: names)
    return cards
  }

  private mutating func keepTexts(refused: [AnkiNote], superseded: [AnkiNote]) throws {
    if !superseded.isEmpty { _ = try backups.keep(refused: superseded, at: now) }
    guard !refused.isEmpty else { return }
    report.warnings.append(try backups.keep(refused: refused, at: now))
    link.lastClash = now.milliseconds
  }

  private func renamedDecks(in profile: OpenProfile) throws -> [String: String] {
    try state.replica.decks.ids.compactMapValues(profile.collection.decks.name).filter { $0 != $1 }
  }

  /// Moves the settings of decks that were renamed in Anki, such as an exam's date, to their new names.
  private func moveSettingsOfRenamedDecks(_ names: [String: String]) throws {
    guard !names.isEmpty else { return }
    try catalog.updateConfig { config in
      let moved = names.flatMap { old, new in
        config.keys(in: old).filter { Setting(rawValue: $0) != nil }.map {
          (key: $0, value: config.value(of: $0, in: old), old: old, new: new)
        }
      }
      for entry in moved { config.set(key: entry.key, to: nil, in: entry.old) }
      for entry in moved { config.set(key: entry.key, to: entry.value, in: entry.new) }
    }
  }
}
