import Content
import History
import Index
import Learning
import Platform
import SQLite

/// Owns the index, and alone brings it up to date with the deck files and the history.
package final class Refresher: Refreshing {
  private let catalog: Catalog
  private let home: Home
  private let work: LongWork
  private let history: HistoryStore
  private let readers: DeckReaderMaker
  private var index: DeckIndex
  /// What each source's files gave when this run last scanned them.
  private var reports: [SourceKey: ScanReport] = [:]
  /// The latest time that a caller has given, for the links that a scan may make.
  private(set) var now: Moment
  private(set) var memoryModel: MemoryModel = MemoryModel()
  private var revision: Int = 0
  /// The source of which only the opening is indexed. Scans pass it over until `endPreview`.
  private var previewed: SourceKey?
  private var knownLoad: DayLoad?
  /// For a command that changes nothing: no layout, link or progress is stored, and no setting follows a file.
  package var writesOnlyIndex: Bool = false
  /// The schedules that cards would have, had the links and progress found while `writesOnlyIndex` been stored.
  private(set) var unsavedSchedules: [CardID: Schedule] = [:]

  init(catalog: Catalog, home: Home, work: LongWork, history: HistoryStore, readers: DeckReaderMaker, now: Moment)
    throws
  {
    (self.catalog, self.home, self.work) = (catalog, home, work)
    (self.history, self.readers, self.now) = (history, readers, now)
    do {
      index = try DeckIndex(path: home.index)
    } catch {
      try? FormerIndex.rescueTexts(at: home.index, into: history)
      let readings = try? FormerIndex.readings(at: home.index)
      index = try .afresh(at: home.index)
      try? index.keep(readings ?? [])
    }
    try catchUp()
    try withIndex(catalog.setParts)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  @discardableResult
  package func refresh(_ deck: FlashDeck, at now: Moment) throws -> [String] {
    try begin(at: now)
    // Other sources' files are looked at only if a name is not known.
    if deck.names.contains(where: { snapshot.source(named: $0) == nil && snapshot.parts(named: $0).isEmpty }) {
      try scanOnce(snapshot.listed)
    }
    if deck.names.isEmpty, try history.knowsAnyCard {
      // Whether a built-in deck has answers, and so is in use, is known only once it has been read.
      try scanOnce(snapshot.listed.filter { $0.kind == .builtIn && snapshot.parts(named: $0.name).isEmpty })
    }
    try scan(snapshot.sources(of: deck))
    return ScanReport.warnings(
      of: snapshot.sources(of: deck).filter { $0.isInUse || deck.agenda == nil }.compactMap(report))
  }

  package func refreshAll(at now: Moment) throws {
    try begin(at: now)
    try scan(snapshot.listed)
  }

  package func catchUp() throws {
    let reached = try withIndex { try ScheduleWriter.catchUp($0, with: history) }
    memoryModel = reached.model
    if exchange(&revision, with: reached.revision) != reached.revision { knownLoad = nil }
  }

  /// Stores each card's memory state under the current parameters, so that later queries need not work it out.
  func storeMemories() throws {
    try catchUp()
    try withIndex(ScheduleWriter.storeMemories)
  }

  func load(after today: Day) throws -> DayLoad {
    if let knownLoad, knownLoad.horizon == today + DayLoad.usualReach { return knownLoad }
    let load = try withIndex { try $0.load(after: today, through: today + DayLoad.usualReach) }
    knownLoad = load
    return load
  }

  /// Counts an answer in the load at once, since the index takes it in only after the next card is shown.
  func noteReview(wasDue old: Day?, isDue new: Day?) { knownLoad?.move(from: old, to: new) }

  package var folders: [String] {
    let own = snapshot.listed.compactMap { $0.isFolder ? $0.path : $0.path.map(Path.folder) }
    return Set([home.data] + snapshot.shelves.all + own + snapshot.parts.map { Path.folder(of: $0.part.path) }).sorted()
  }

  package func stamp() -> String {
    let paths =
      [home.config] + snapshot.shelves.all
      + snapshot.listed.filter { $0.kind != .builtIn }.flatMap { $0.kind == .missing ? [$0.identity] : $0.files }
    return Digest.hex(
      "\((try? history.revision) ?? 0) \((try? history.state())?.hashValue ?? 0) "
        + paths.map { Files.status(of: $0).stamp }.joined(separator: " "))
  }

  package var hasNewHistory: Bool { (try? history.revision) ?? revision != revision }

  package func hasNewVersion(of card: FlashCard) -> Bool {
    let file = card.origin.file
    guard let (part, source) = snapshot.part(inFile: file) else { return false }
    // A file that is being saved can be missing or empty for a moment.
    return Files.status(of: file).size > 0 && !FileSignature(stored: part.signature).isCurrent(for: file, in: source)
  }

  /// Has the files that are scanned from now on guessed again, whatever layouts they have.
  package func guessAfresh(_ isOn: Bool = true) { readers.guessesAfresh = isOn }

  func reader() -> DeckReader { readers.reader() }

  /// Stores a layout that the learner has chosen, and has its file read again.
  func adopt(_ layout: StoredLayout, in source: DeckSource) throws {
    try LayoutStore(history).keep([layout])
    try withIndex { index in
      for file in try index.files(of: source.key) where file.path == layout.path {
        try FileWriter(index).markUnreadable(file)
      }
    }
  }

  /// Updates the index for a few cards of a file that were edited without changing their places.
  func update(_ part: DeckPart, at places: [Int], to cards: [FlashCard], signature: FileSignature) throws {
    var deck = ParsedDeck(format: .text)
    deck.cards = cards
    let runs = places.enumerated().map { DeckRun(deck: part.name, cards: $0..<$0 + 1, place: $1) }
    try catchUp()
    try withIndex { index in
      for file in try index.files(of: part.source) where file.path == part.path && file.signature == part.signature {
        try FileWriter(index).update(file, at: places, to: deck, in: runs, signature: signature.stored)
      }
    }
    try withIndex(catalog.setParts)
  }

  /// Takes in the settings, the list and the history, but no deck's files.
  func begin(at now: Moment) throws {
    self.now = now
    catalog.reload()
    try catchUp()
  }

  /// Indexes only the first cards of a long table that the index has never seen, and returns whether it did. It does
  /// not if any of them has a history, since the cards to study first could then be anywhere in the file.
  func preview(_ source: DeckSource) throws -> Bool {
    guard try withIndex({ try $0.files(of: source.key).isEmpty }), let deck = try reader().opening(of: source),
      try withIndex({ index in try !deck.cards.contains { try index.hasEvents($0.id) } }), deck.progress.isEmpty
    else { return false }
    try withIndex { index in
      try index.transaction {
        try FileWriter(index).store(
          deck, in: source.runs(in: deck, of: source.identity), path: source.identity, of: source.key,
          signature: FileSignature.opening.stored)
      }
    }
    catalog.admit(guest: source)
    try withIndex(catalog.setParts)
    previewed = source.key
    return true
  }

  func endPreview() { previewed = nil }

  func report(on source: DeckSource) -> ScanReport? { reports[source.key] }

  /// Looks at sources' files, and indexes those that have changed. `pruning` drops from the index what has left the
  /// list. `isJoining` stores a guest's layouts, since it is about to be listed.
  func scan(_ sources: [DeckSource], pruning: Bool = false, isJoining: Bool = false) throws {
    try withIndex { index in
      if pruning { try FileWriter(index).prune(keeping: Set(snapshot.sources.map(\.key))) }
      try scan(sources, into: index, isJoining: isJoining)
    }
  }

  /// Scans only the sources that this run has not scanned yet.
  func scanOnce(_ sources: [DeckSource]) throws {
    let unseen = sources.filter { reports[$0.key] == nil }
    if !unseen.isEmpty { try scan(unseen) }
  }

  /// Runs a query or a refresh. If the index fails, it is made afresh and `body` runs again, so nothing that must
  /// happen only once belongs in it.
  func withIndex<Result>(_ body: (DeckIndex) throws -> Result) throws -> Result {
    do {
      return try body(index)
    } catch let error as SQLiteError where index.isAtFault(in: error) {
      // On a disk that is full or read-only, the new index is kept in memory.
      index = try error.isStorage ? DeckIndex(path: nil) : .afresh(at: home.index)
      memoryModel = try ScheduleWriter.catchUp(index, with: history).model
      try scan(snapshot.sources.filter { reports[$0.key] != nil }, into: index)
      return try body(index)
    }
  }

  /// Returns an indexer that can index an import while its history is still being written.
  func importIndexer() -> ImportIndexer { ImportIndexer(index: index, history: history) }

  /// Copies from the index to the history the texts of answered cards that lack one, as after a sync or an import. With
  /// its text there, an edited card can be matched even without the index.
  func keepMissingTexts(from index: DeckIndex) throws {
    let ids = try history.idsWithoutText()
    guard !ids.isEmpty else { return }
    let everything = Selection(snapshot.parts.map { Selection.Member($0.part) }, in: index)
    let optionsKeys = snapshot.optionsKeys
    let texts = try ids.compactMap(everything.card).map { CardText($0, optionsKey: optionsKeys[$0.origin.file] ?? "") }
    // A history that cannot be written still opens.
    try? history.keep(texts)
  }

  /// Returns the source with the reading options that its file had before it was renamed on its shelf. It needs them
  /// before it is read.
  private func followingRename(of source: DeckSource) throws -> DeckSource {
    guard source.kind == .file, source.options.isEmpty, snapshot.shelves.has(source.identity),
      try history.layout(of: source.identity, optionsKey: source.key.optionsKey) == nil,
      let old = reader().formerPath(of: source.identity)
    else { return source }
    try? catalog.follow([(old, source.identity)], into: source)
    return snapshot.source(at: source.identity) ?? source
  }

  private func scan(_ sources: [DeckSource], into index: DeckIndex, isJoining: Bool = false) throws {
    var scanner = Scanner(
      index: index, history: history, reader: reader(), work: work, now: now, writesOnlyIndex: writesOnlyIndex)
    for given in sources where given.key != previewed {
      let source = writesOnlyIndex ? given : try followingRename(of: given)
      let report = try scanner.scan(source, isListed: isJoining || snapshot.isListed(source))
      reports[source.key] = report
      // A disk that cannot be written must not keep the cards from being shown.
      try? catalog.follow(report.moves, into: source)
      try? LayoutStore(history).forget(report.moves.map(\.old))
    }
    unsavedSchedules.merge(scanner.unsaved.mapValues { $0.schedule(using: memoryModel) }) { $1 }
    try catalog.setParts(from: index)
    if scanner.hasReadHashIDs, !writesOnlyIndex { try keepMissingTexts(from: index) }
  }
}
