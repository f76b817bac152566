import Anki
import Content
import History
import Learning
import Platform
import UnicodeText

/// One schedule with an Anki profile: linking, exchanging and unlinking.
package struct AnkiLink {
  /// For how many milliseconds the status mentions an edit that lost to one of Anki's.
  private static let clashNoticeMilliseconds: Int = 3_600_000

  private let catalog: Catalog
  private let home: Home
  private let work: LongWork
  private let history: HistoryStore
  private let refresher: Refresher
  private let deckList: DeckList
  private let own: OwnCards
  private let linked: LinkedCards
  private let migrator: StoreMigrator

  init(
    catalog: Catalog, home: Home, work: LongWork, history: HistoryStore, refresher: Refresher, deckList: DeckList,
    own: OwnCards, linked: LinkedCards, migrator: StoreMigrator
  ) {
    (self.catalog, self.home, self.work) = (catalog, home, work)
    (self.history, self.refresher, self.deckList) = (history, refresher, deckList)
    (self.own, self.linked, self.migrator) = (own, linked, migrator)
  }

  private var snapshot: CatalogSnapshot { catalog.current }
  private var repair: ReplicaRepair { ReplicaRepair(catalog: catalog, home: home, history: history, own: own) }

  /// The folder of the linked profile.
  package var profile: String? { snapshot.link?.profile.folder }

  /// The folders of the profiles that a path or a name stands for, or without either, of all that can be found.
  package func profiles(named name: String?) -> [String] {
    let all = AnkiProfile.all(environment: home.environment)
    guard let name else { return all.map(\.folder) }
    let given = Files.exists(home.expanding(name)) ? AnkiProfile.all(at: home.expanding(name)) : []
    return (given.isEmpty ? all.filter { $0.name.caseFolded == name.caseFolded } : given).map(\.folder)
  }

  /// Links a profile and imports its notes and log, after telling `announce` what kuchi will write to it. Nothing is
  /// written to the profile until `exchange`.
  package func link(
    _ folder: String, at now: Moment, announce: (String) throws -> Void, progress: (Double) throws -> Void
  ) throws -> ExchangeReport {
    if let profile {
      throw Failure("is linked already, and only one profile can be; see `kuchi unlink`", file: profile)
    }
    let first = FirstLink(
      profile: AnkiProfile(folder: folder), catalog: catalog, home: home, history: history, refresher: refresher,
      deckList: deckList, own: own, now: now)
    let report = try first.run(announce: { try announce(terms) }, progress: progress)
    try migrator.adoptAddedCards(at: now)
    return report
  }

  /// Runs one exchange with the linked profile. Nil if no profile is linked.
  package func exchange(at now: Moment) throws -> ExchangeReport? {
    guard snapshot.link != nil else { return nil }
    let report = try withLinkLocked { link -> ExchangeReport? in
      try repair.runIfNeeded(at: now)
      guard let replica = snapshot.replica else { return nil }
      let (link, number) = try registeringWriter(of: link, at: now)
      var exchange = try Exchange(
        link: link, catalog: catalog, home: home, history: history, state: LinkState(replica: replica), at: now)
      (exchange.writerNumber, exchange.ownRetention) = (number, linked.ownRetention)
      return try exchange.run { try own.filter($0).others }
    }
    try refresher.begin(at: now)
    try refresher.scan(snapshot.listed.filter(snapshot.isLinked))
    return report ?? nil
  }

  /// Makes the replica if it is missing, as after an upgrade. Until there is one, the linked decks are studied by
  /// kuchi's own rules.
  func makeReplicaIfNeeded(at now: Moment) throws {
    guard snapshot.link != nil, !Files.exists(home.replica) else { return }
    try withLinkLocked { _ in try repair.runIfNeeded(at: now) }
  }

  /// Returns the link's status without opening the profile. Nil if no profile is linked.
  package func status(at now: Moment) throws -> LinkStatus? {
    guard let link = snapshot.link else { return nil }
    var waiting = (try? NoteStore(path: NoteStore.path(in: link.folder(in: home))).editedCount) ?? 0
    if let replica = snapshot.replica, try linked.collection(at: now) != nil {
      var recent = try RecentEvents(after: LinkState(replica: replica).cursor.revision, in: history)
      try recent.findCards(in: replica, history: history)
      waiting += recent.changeCount
    }
    var status = LinkStatus(
      profile: link.profile.folder, waiting: waiting, unsent: link.unsent,
      lastSync: link.lastSync > 0 ? Moment(milliseconds: link.lastSync) : nil)
    status.leftForAnki =
      try snapshot.linkedSource.map { source in try refresher.withIndex { try $0.leftOut(of: source.key).count }
      } ?? 0
    if now.milliseconds - link.lastClash < Self.clashNoticeMilliseconds {
      status.lostEdits = ProfileBackups(folder: home.ankiBackups, profile: link.profile).refusedEdits
    }
    return status
  }

  /// Ends the link. The cards stay as an import, with copies of their media, in the folder that is returned.
  package func unlink() throws -> String {
    guard let link = snapshot.link else { throw Failure("no Anki profile is linked; see `kuchi link`") }
    let folder = link.folder(in: home)
    try withLinkLocked { _ in
      let media = "\(folder)/\(NoteStore.mediaFolder)"
      for name in Files.names(in: link.profile.media) where Files.status(of: "\(link.profile.media)/\(name)").isRegular
      {
        try Files.makeFolder(media)
        Files.remove("\(media)/\(Media.storedName(name))")
        try Files.copy("\(link.profile.media)/\(name)", to: "\(media)/\(Media.storedName(name))")
      }
      let options = snapshot.linkedDecks.map(DeckOptions.all)?.filter { !snapshot.parts(named: $0.deck).isEmpty } ?? []
      try catalog.updateConfig { $0.set(StateKey.unlinkedFrom, to: link.profile.folder, in: link.folderName) }
      Files.remove(home.linkFile)
      catalog.reload()
      Files.remove(home.link)
      try ImportedPresets(catalog: catalog).adopt(options)
    }
    home.makePrivate(deck: folder)
    catalog.reload()
    return folder
  }

  /// Runs `body` while no other kuchi can exchange or edit a note. Nil if another has just unlinked.
  @discardableResult
  private func withLinkLocked<Result>(_ body: (LinkFile) throws -> Result) throws -> Result? {
    try Files.locking(folder: home.link) {
      try Files.locking(folder: home.decks) {
        catalog.reload()
        return try snapshot.link.map(body)
      }
    }
  }

  /// Returns the link, with a writer id if it had none, and this machine's writer number. The number is 0 for a machine
  /// that shares its history with no other.
  private func registeringWriter(of given: LinkFile, at now: Moment) throws -> (LinkFile, number: Int) {
    var (link, random) = (given, history.splitRandom())
    if link.writer == 0 {
      link.writer = 1 + Int(random.next() >> 20)
      try link.write(to: home.linkFile)
    }
    guard try refresher.withIndex({ try $0.hasSynced }) else { return (link, 0) }
    return (link, try WriterNumbers(history: history).claim(for: link.writer, at: now).number)
  }
}

extension AnkiLink: Linking {
  package var terms: String {
    """
    While Anki is closed, kuchi writes to this profile: your answers and undos, suspensions, flags, tags, due dates, \
    edits and new notes. It deletes no card or note. Before each day's first write it copies the collection to \
    \(home.ankiBackups).
    """
  }

  package func stop(at now: Moment) throws -> String {
    _ = try? exchange(at: now)
    let waiting = (try? status(at: now))?.waiting ?? 0
    let report = "Unlinked. The cards stay in \(try unlink()), with their history."
    return waiting == 0
      ? report
      : "\(report)\n\(counted(waiting, "change")) did not reach Anki. Linking again sends what is still to send."
  }

  package func link(_ folder: String, at now: Moment) throws -> String {
    let first = try work.reporting("Linking") {
      try link(folder, at: now, announce: { _ in }, progress: $0)
    }
    let warnings = first.warnings + (try exchange(at: now)?.warnings ?? [])
    let leftOut = [try status(at: now)?.leftForAnkiSentence].compactMap { $0 }
    return (["Linked \(Path.name(of: folder)), with \(counted(first.received, "new review"))."] + leftOut + warnings)
      .joined(
        separator: "\n")
  }
}
