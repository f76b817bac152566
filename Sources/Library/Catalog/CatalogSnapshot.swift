import Anki
import DeckFiles
import Index
import Learning
import Platform
import UnicodeText

/// A part of the index, and the source that it was read for.
typealias ListedPart = (part: DeckPart, source: DeckSource)

/// The settings, the sources on the list and the decks found in them, as they were at one moment. Looking up a source
/// or a part touches no file. It is a class so that handing it out copies nothing, and all readers share one tree.
final class CatalogSnapshot {
  /// Rises from each snapshot to the next, so that a cache can tell that it is out of date.
  let generation: Int
  let config: Configuration
  let progress: SourceProgress
  let link: LinkFile?
  private let home: Home
  private let list: SourceList
  private let indexed: [DeckPart]
  private let linkFolder: String?
  private let replicaHandle: ReplicaHandle
  private lazy var tree: DeckTree = DeckTree(sources: sources, indexed: indexed)

  init(
    generation: Int, home: Home, config: Configuration, list: SourceList, indexed: [DeckPart], progress: SourceProgress,
    link: LinkFile?, replica: ReplicaHandle
  ) {
    (self.generation, self.home, self.config) = (generation, home, config)
    self.list = list.markingThoseInUse(config: config, indexed: indexed, progress: progress)
    (self.indexed, self.progress) = (indexed, progress)
    (self.link, linkFolder, replicaHandle) = (link, link?.folder(in: home), replica)
  }

  var sources: [DeckSource] { list.sources }
  var shelves: Shelves { list.shelves }
  /// The failure to report while the sync folder is missing and shared decks with it. Nil otherwise.
  var missingSyncFolderFailure: Failure? {
    guard !shelves.unreachableDecks.isEmpty, let folder = config[Setting.syncFolder, nil] else { return nil }
    return Failure(
      "the sync folder is missing or empty, and \(counted(shelves.unreachableDecks.count, "deck")) with it; mount it, or set sync_folder afresh",
      file: folder)
  }
  var listed: [DeckSource] { sources.filter { !$0.isRemoved } }
  var inUse: [DeckSource] { sources.filter { $0.isInUse && !$0.isRemoved } }
  /// The sources whose paths are kept in the program's state. Reading this looks at the disk for each one's kind.
  var remembered: [DeckSource] { SourceList.remembered(in: config, home: home) }
  var foldersOnShelves: [DeckSource] { sources.filter { $0.isFolder && shelves.has($0.identity) } }
  var chosen: [DeckSource] { listed.filter(\.isChosen) }
  /// Every part, in the order of the sources and their files, removed ones included.
  var parts: [ListedPart] { tree.parts }
  /// The names of the sources, of every deck and parent deck in them, and of the linked decks.
  var names: [String] { sources.map(\.name) + parts.flatMap { DeckName.lineage(of: $0.part.name) } + linkedNames }

  /// The linked collection's replica, opened on first use. Nil without a link, or until the replica has been made.
  var replica: Replica? { replicaHandle.replica }
  var linkedDecks: ProfileDecks? { try? replica?.decks }
  var linkedSource: DeckSource? { linkFolder.flatMap(source(at:)) }

  /// The names of the linked profile's decks, empty and filtered ones too. As in Anki, the Default deck is left out
  /// while it has no cards.
  var linkedNames: [String] {
    guard linkedSource?.isRemoved == false, let decks = linkedDecks else { return [] }
    return decks.names.filter { (decks.id(of: $0) != 1 || !parts(named: $0).isEmpty) && !isRemoved(deck: $0) }
  }

  func source(named name: String) -> DeckSource? { tree.sourcesByName[name] }
  func source(at path: String) -> DeckSource? { tree.sourcesByPath[path] }
  func source(holding path: String) -> DeckSource? {
    part(inFile: path)?.source ?? source(at: path) ?? sources.first { Path.relative(path, to: $0.identity) != nil }
  }
  /// Whether a source is on the list. A guest counts if a listed source has the same path and reading options.
  func isListed(_ source: DeckSource) -> Bool { list.listedKeys.contains(source.key) }
  func part(inFile path: String) -> ListedPart? { parts.first { $0.part.path == path } }

  /// The key of each indexed file's reading options, by the file's path.
  var optionsKeys: [String: String] {
    Dictionary(parts.map { ($0.part.path, $0.part.source.optionsKey) }) { first, _ in first }
  }

  /// Returns the parts of a deck and its subdecks, or of the source of that name, removed ones included.
  func parts(named name: String) -> [ListedPart] { tree.parts(named: name) }

  /// The sources that a deck's cards come from, as far as is known.
  func sources(of deck: FlashDeck) -> [DeckSource] {
    let named = deck.askedNames + [deck.agenda?.course].compactMap { $0 }
    // A file that has not been read may turn out to have answers, and so be in use.
    let names = Set(named.flatMap(tree.sourceNames) + (deck.names.isEmpty ? chosen.map(\.name) : []))
    return sources.filter {
      names.contains($0.name) || (isLinked($0) && named.contains { linkedDecks?.id(of: $0) != nil })
    }
  }

  func isLinked(_ source: DeckSource) -> Bool { linkFolder != nil && source.path == linkFolder }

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
    linkFolder.map(NoteStore.path(in:)) == path
  }

  func isRemoved(_ entry: ListedPart) -> Bool {
    guard !list.guests.contains(where: { $0.name == entry.source.name }) else { return false }
    return entry.source.isRemoved || isRemoved(deck: entry.part.name)
  }

  func isRemoved(deck name: String) -> Bool {
    DeckName.lineage(of: name).contains { config[StateKey.removed, $0] == "yes" }
  }

  /// Returns the path that edits to `file` are written to. A built-in deck is edited in a copy on a shelf.
  func writablePath(of file: String, in source: DeckSource) -> String {
    source.kind == .builtIn ? shelves.place(of: source.name + ".tsv") : file
  }
}
