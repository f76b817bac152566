import Anki
import DeckFiles
import Index
import Learning
import Platform
import UnicodeText

/// A part of the index, and the source that it was read for.
typealias ListedPart = (part: DeckPart, source: DeckSource)

/// Which sources are on the list, and which decks the last refresh found in them. Looking up a source or a part
/// touches no file.
final class Catalog {
  let home: Home
  let work: LongWork = LongWork()
  private let store: ConfigStore
  private(set) var sources: [DeckSource] = []
  /// The sources that this run has been pointed at. Each replaces the listed source of its name, and is not remembered.
  private var guests: [DeckSource] = []
  private var listedKeys: Set<SourceKey> = []
  private var indexed: [DeckPart] = []
  private(set) var progress: SourceProgress = SourceProgress()
  private(set) var shelves: Shelves
  private(set) var link: LinkFile?
  private var linkStamp: String = ""
  private var openReplica: Replica?
  private var tree: DeckTree?
  private var ownGeneration: Int = 0
  /// Whether the learner has asked for stored layouts to be guessed again.
  var guessesAfresh: Bool = false

  init(home: Home, config: ConfigStore) {
    self.home = home
    store = config
    shelves = Shelves(home: home, syncFolder: nil)
    relist()
  }

  var config: Configuration { store.current }
  /// The failure to report while the sync folder is missing and shared decks with it. Nil otherwise.
  var missingSyncFolderFailure: Failure? {
    guard !shelves.unreachableDecks.isEmpty, let folder = config[Setting.syncFolder, nil] else { return nil }
    return Failure(
      "the sync folder is missing or empty, and \(counted(shelves.unreachableDecks.count, "deck")) with it; mount it, or set sync_folder afresh",
      file: folder)
  }
  var hasConfigProblems: Bool { !store.problems.isEmpty }
  /// Rises whenever the settings, the list or the decks on it may have changed.
  var generation: Int { ownGeneration + store.generation }
  var listed: [DeckSource] { sources.filter { !$0.isRemoved } }
  var inUse: [DeckSource] { sources.filter { $0.isInUse && !$0.isRemoved } }
  /// The sources whose paths are kept in the program's state. Reading this looks at the disk for each one's kind.
  var remembered: [DeckSource] {
    config.sections.compactMap { name in
      config[StateKey.path, name].map { DeckSource(name: name, path: home.expanding($0)) }
    }
  }
  var chosen: [DeckSource] { listed.filter(\.isChosen) }
  /// Every part, in the order of the sources and their files, removed ones included.
  var parts: [ListedPart] { currentTree.parts }
  /// The names of the sources, of every deck and parent deck in them, and of the linked decks.
  var names: [String] { sources.map(\.name) + parts.flatMap { DeckName.lineage(of: $0.part.name) } + linkedNames }

  /// The linked collection's replica, opened on first use. Nil without a link, or until the replica has been made.
  var replica: Replica? {
    if openReplica == nil, link != nil, Files.exists(home.replica) { openReplica = try? Replica(path: home.replica) }
    return openReplica
  }

  var linkedDecks: ProfileDecks? { try? replica?.decks }
  var linkedSource: DeckSource? { link.flatMap { source(at: $0.folder(in: home)) } }

  /// The names of the linked profile's decks, empty and filtered ones too. As in Anki, the Default deck is left out
  /// while it has no cards.
  var linkedNames: [String] {
    guard linkedSource?.isRemoved == false, let decks = linkedDecks else { return [] }
    return decks.names.filter { (decks.id(of: $0) != 1 || !parts(named: $0).isEmpty) && !isRemoved(deck: $0) }
  }

  func source(named name: String) -> DeckSource? { currentTree.sourcesByName[name] }
  func source(at path: String) -> DeckSource? { currentTree.sourcesByPath[path] }
  func source(holding path: String) -> DeckSource? {
    part(inFile: path)?.source ?? source(at: path) ?? sources.first { Path.relative(path, to: $0.identity) != nil }
  }
  /// Whether a source is on the list. A guest counts if a listed source has the same path and reading options.
  func isListed(_ source: DeckSource) -> Bool { listedKeys.contains(source.key) }
  func part(inFile path: String) -> ListedPart? { parts.first { $0.part.path == path } }

  /// The key of each indexed file's reading options, by the file's path.
  var optionsKeys: [String: String] {
    Dictionary(parts.map { ($0.part.path, $0.part.source.optionsKey) }) { first, _ in first }
  }

  /// Returns the parts of a deck and its subdecks, or of the source of that name, removed ones included.
  func parts(named name: String) -> [ListedPart] { currentTree.parts(named: name) }

  /// The sources that a deck's cards come from, as far as is known.
  func sources(of deck: FlashDeck) -> [DeckSource] {
    let named = deck.askedNames + [deck.agenda?.course].compactMap { $0 }
    // A file that has not been read may turn out to have answers, and so be in use.
    let names = Set(named.flatMap(currentTree.sourceNames) + (deck.names.isEmpty ? chosen.map(\.name) : []))
    return sources.filter {
      names.contains($0.name) || (isLinked($0) && named.contains { linkedDecks?.id(of: $0) != nil })
    }
  }

  func isLinked(_ source: DeckSource) -> Bool { link.map { source.path == $0.folder(in: home) } == true }

  /// Returns where a source's cards may take files from. For the linked profile, that includes Anki's media folder.
  func reach(of source: DeckSource) -> Reach {
    let own = Reach(ofDeckAt: writablePath(of: source.identity, in: source), userFolder: home.userFolder)
    return link.flatMap { isLinked(source) ? own.including($0.profile.media) : nil } ?? own
  }

  func reach(ofFile path: String) -> Reach { reach(of: source(holding: path) ?? DeckSource(path: path)) }

  /// Whether a card is one of the linked profile's own.
  func isLinked(_ card: FlashCard) -> Bool {
    card.origin.format == .stored && isLinked(store: card.origin.file)
  }

  func isLinked(store path: String) -> Bool {
    link.map { path == NoteStore.path(in: $0.folder(in: home)) } == true
  }

  func isRemoved(_ entry: ListedPart) -> Bool {
    guard !guests.contains(where: { $0.name == entry.source.name }) else { return false }
    return entry.source.isRemoved || isRemoved(deck: entry.part.name)
  }

  func isRemoved(deck name: String) -> Bool {
    DeckName.lineage(of: name).contains { config[StateKey.removed, $0] == "yes" }
  }

  /// Returns the path that edits to `file` are written to. A built-in deck is edited in a copy on a shelf.
  func writablePath(of file: String, in source: DeckSource) -> String {
    source.kind == .builtIn ? shelves.place(of: source.name + ".tsv") : file
  }

  /// Returns `name`, or the first of `name (2)`, `name (3)` and so on that is free.
  static func unusedName(like name: String, isFree: (String) -> Bool) -> String {
    var candidate = name
    for number in 2... {
      if isFree(candidate) { break }
      candidate = "\(name) (\(number))"
    }
    return candidate
  }

  // MARK: Changes

  /// Reads the settings and the library's folder again.
  func reload() {
    store.reloadIfChanged()
    relist()
  }

  func updateConfig(_ change: @escaping (inout Configuration) -> Void) throws {
    let before = store.generation
    defer { if store.generation != before { relist() } }
    try store.update(change)
  }

  func admit(guest: DeckSource) {
    guests = guests.filter { $0.name != guest.name } + [guest]
    relist()
  }

  func dismissGuest(named name: String) {
    guard guests.contains(where: { $0.name == name }) else { return }
    guests.removeAll { $0.name == name }
    relist()
  }

  func setParts(from index: DeckIndex) throws {
    (indexed, progress) = (try index.parts(), try index.progress())
    let keys = Set(sources.map(\.key))
    index.unlistedParts = indexed.filter { !keys.contains($0.source) }
    for source in sources where progress.begun.contains(source.key) && !isKnownInUse(source) {
      if try !index.hasOwnAnswers(source.key) { progress.begun.remove(source.key) }
    }
    markThoseInUse()
  }

  /// Notes that sources have answers, so that they are in use even if the index is lost.
  func noteUse(of used: [DeckSource]) throws {
    let names = used.filter { isListed($0) && !isKnownInUse($0) }.map(\.name)
    guard !names.isEmpty else { return }
    try updateConfig { config in for name in names { config.set(StateKey.inUse, to: "yes", in: name) } }
  }

  /// Remembers the shared decks, so that they are missed if the sync folder is not mounted.
  func noteSharedDecks() throws {
    guard shelves.shared != nil else { return }
    let note = Shelves.note(of: listed.filter(\.isShared))
    try updateConfig { $0.set(StateKey.sharedDecks, to: note, in: nil) }
  }

  /// Whether a source is in use whatever the index says: it is on a shelf, as imported, linked and new decks are, or it
  /// was noted at its first answer.
  private func isKnownInUse(_ source: DeckSource) -> Bool {
    source.path.map(shelves.has) == true || config[StateKey.inUse, source.name] == "yes"
  }

  /// Sets `isInUse` on every source. The deck that was opened last counts as in use even without answers.
  private func markThoseInUse() {
    let last = DeckList(catalog: self).lastDeck?.names ?? []
    let keysOfLast = Set(indexed.filter { part in last.contains { DeckName.contains($0, part.name) } }.map(\.source))
    for (index, source) in sources.enumerated() {
      sources[index].isInUse =
        isKnownInUse(source) || progress.begun.contains(source.key)
        || last.contains(source.name) || keysOfLast.contains(source.key)
    }
    invalidate()
  }

  private var currentTree: DeckTree {
    let current = tree ?? DeckTree(sources: sources, indexed: indexed)
    tree = current
    return current
  }

  private func invalidate() {
    tree = nil
    ownGeneration += 1
  }

  /// Rebuilds `sources` from the remembered paths, the shelves and the built-in decks, in that order, and the guests.
  private func relist() {
    if case let stamp = Files.status(of: home.linkFile).stamp, exchange(&linkStamp, with: stamp) != stamp {
      (link, openReplica) = (LinkFile(at: home.linkFile), nil)
    }
    shelves = Shelves(
      home: home, syncFolder: config[Setting.syncFolder, nil], lastSeen: config[StateKey.sharedDecks, nil])
    var all = remembered + shelves.unreachableDecks.filter { config[StateKey.path, $0.name] == nil }
    let paths = Set(all.compactMap(\.path))
    var names = Set(all.map(\.name))
    let (onShelves, conflictCopies) = shelves.contents
    // The shared shelf may be part of a folder that is on the list already.
    let folders = all.filter { $0.isFolder && !shelves.has($0.identity) }.map(\.identity)
    let firstOnShelves = all.count
    for path in onShelves where !paths.contains(path) {
      guard Path.folder(of: path) == shelves.own || folders.allSatisfy({ Path.relative(path, to: $0) == nil }) else {
        continue
      }
      var source = DeckSource(path: path)
      if names.contains(source.name) {
        source.name = Self.unusedName(like: Path.name(of: path).printable) { !names.contains($0) }
      }
      names.insert(source.name)
      all.append(source)
    }
    // Sorted only after naming, so that this machine's own decks get the first choice of names.
    if shelves.shared != nil { all[firstOnShelves...].sort { Path.name(of: $0.identity) < Path.name(of: $1.identity) } }
    for deck in BuiltInDeck.all {
      if names.contains(deck.name), let copy = all.firstIndex(where: { $0.name == deck.name }) {
        all[copy].builtIn = deck
      } else {
        all.append(DeckSource(deck))
      }
    }
    for index in all.indices {
      all[index].options = config.readingOptions(in: all[index].name)
      all[index].isRemoved = config[StateKey.removed, all[index].name] == "yes"
    }
    listedKeys = Set(all.map(\.key))
    // A built-in deck gives way to a copy that has been made since.
    guests.removeAll { guest in guest.kind == .builtIn && all.contains { $0.name == guest.name && $0.kind != .builtIn }
    }
    let guestNames = Set(guests.map(\.name))
    // A guest's file may have gone since it was admitted.
    let present = guests.map { guest in
      var source = guest.path.map { DeckSource(name: guest.name, path: $0, options: guest.options) } ?? guest
      source.builtIn = guest.builtIn
      return source
    }
    sources = all.filter { !guestNames.contains($0.name) } + present
    for (index, source) in sources.enumerated()
    where shelves.shared != nil && source.path.map(Path.folder) == shelves.shared {
      sources[index].isShared = true
      sources[index].conflictCopies = conflictCopies[source.path] ?? []
    }
    if let index = sources.firstIndex(where: isLinked) { sources[index].mediaFolder = link?.profile.media }
    markThoseInUse()
  }
}
