import Index
import Learning
import Platform
import UnicodeText

/// The sources as the settings and the disk give them: the remembered paths, the shelves and the built-in decks, in
/// that order, and then the guests.
struct SourceList {
  let shelves: Shelves
  /// The sources that this run has been pointed at. Each replaces the listed source of its name, and is not remembered.
  let guests: [DeckSource]
  /// The keys of the sources that would be here without any guests.
  let listedKeys: Set<SourceKey>
  private(set) var sources: [DeckSource]

  init(home: Home, config: Configuration, link: LinkFile?, guests admitted: [DeckSource]) {
    let shelves = Shelves(
      home: home, syncFolder: config[Setting.syncFolder, nil], lastSeen: config[StateKey.sharedDecks, nil])
    let (onShelves, conflictCopies) = shelves.contents
    let all = Self.listed(in: config, home: home, shelves: shelves, onShelves: onShelves)
    (self.shelves, listedKeys) = (shelves, Set(all.map(\.key)))
    // A built-in deck gives way to a copy that has been made since.
    guests = admitted.filter { guest in
      guest.kind != .builtIn || !all.contains { $0.name == guest.name && $0.kind != .builtIn }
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
    if let link, case let folder = link.folder(in: home), let index = sources.firstIndex(where: { $0.path == folder }) {
      sources[index].mediaFolder = link.profile.media
    }
  }

  /// Returns the sources whose paths are kept in the program's state, after looking at the disk for each one's kind.
  static func remembered(in config: Configuration, home: Home) -> [DeckSource] {
    config.sections.compactMap { name in
      config[StateKey.path, name].map { DeckSource(name: name, path: home.expanding($0)) }
    }
  }

  /// Whether a source is in use whatever the index says: it is on a shelf, as imported, linked and new decks are, or it
  /// was noted at its first answer.
  func isKnownInUse(_ source: DeckSource, config: Configuration) -> Bool {
    source.path.map(shelves.has) == true || config[StateKey.inUse, source.name] == "yes"
  }

  /// Returns the list with `isInUse` set on every source. The deck that was opened last counts as in use even without
  /// answers.
  func markingThoseInUse(config: Configuration, indexed: [DeckPart], progress: SourceProgress) -> SourceList {
    let last = config.lastDeck?.names ?? []
    let keysOfLast = Set(indexed.filter { part in last.contains { DeckName.contains($0, part.name) } }.map(\.source))
    var marked = self
    for (index, source) in sources.enumerated() {
      marked.sources[index].isInUse =
        isKnownInUse(source, config: config) || progress.begun.contains(source.key)
        || last.contains(source.name) || keysOfLast.contains(source.key)
    }
    return marked
  }

  private static func listed(in config: Configuration, home: Home, shelves: Shelves, onShelves: [String])
    -> [DeckSource]
  {
    var all =
      remembered(in: config, home: home) + shelves.unreachableDecks.filter { config[StateKey.path, $0.name] == nil }
    let paths = Set(all.compactMap(\.path))
    var names = Set(all.map(\.name))
    // The shared shelf may be part of a folder that is on the list already.
    let folders = all.filter { $0.isFolder && !shelves.has($0.identity) }.map(\.identity)
    let firstOnShelves = all.count
    for path in onShelves where !paths.contains(path) {
      guard Path.folder(of: path) == shelves.own || folders.allSatisfy({ Path.relative(path, to: $0) == nil }) else {
        continue
      }
      var source = DeckSource(path: path)
      if names.contains(source.name) {
        source.name = DeckSource.unusedName(like: Path.name(of: path).printable) { !names.contains($0) }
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
    return all
  }
}
