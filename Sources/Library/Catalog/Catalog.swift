import Index
import Learning
import Platform

/// Makes every change to the settings, the list of sources and the decks found in them, and a new snapshot after each.
final class Catalog {
  private(set) var current: CatalogSnapshot
  private let home: Home
  private let store: ConfigStore
  private let replica: ReplicaHandle
  private var list: SourceList
  private var indexed: [DeckPart] = []
  private var progress: SourceProgress = SourceProgress()
  private var link: LinkFile?
  private var linkStamp: String

  init(home: Home, config: ConfigStore) {
    (self.home, store) = (home, config)
    (linkStamp, link) = (Files.status(of: home.linkFile).stamp, LinkFile(at: home.linkFile))
    replica = ReplicaHandle(path: home.replica, isLinked: link != nil)
    list = SourceList(home: home, config: config.current, link: link, guests: [])
    current = CatalogSnapshot(
      generation: 1, home: home, config: config.current, list: list, indexed: indexed, progress: progress, link: link,
      replica: replica)
  }

  var hasConfigProblems: Bool { !store.problems.isEmpty }

  /// Reads the settings and the library's folder again.
  func reload() {
    store.reloadIfChanged()
    relist(guests: list.guests)
  }

  func updateConfig(_ change: @escaping (inout Configuration) -> Void) throws {
    let before = store.generation
    defer { if store.generation != before { relist(guests: list.guests) } }
    try store.update(change)
  }

  func admit(guest: DeckSource) { relist(guests: list.guests.filter { $0.name != guest.name } + [guest]) }

  func dismissGuest(named name: String) {
    guard list.guests.contains(where: { $0.name == name }) else { return }
    relist(guests: list.guests.filter { $0.name != name })
  }

  func setParts(from index: DeckIndex) throws {
    (indexed, progress) = (try index.parts(), try index.progress())
    let keys = Set(list.sources.map(\.key))
    index.unlistedParts = indexed.filter { !keys.contains($0.source) }
    for source in list.sources where progress.begun.contains(source.key) && !isKnownInUse(source) {
      if try !index.hasOwnAnswers(source.key) { progress.begun.remove(source.key) }
    }
    publish()
  }

  /// Notes that sources have answers, so that they are in use even if the index is lost.
  func noteUse(of used: [DeckSource]) throws {
    let names = used.filter { current.isListed($0) && !isKnownInUse($0) }.map(\.name)
    guard !names.isEmpty else { return }
    try updateConfig { config in for name in names { config.set(StateKey.inUse, to: "yes", in: name) } }
  }

  /// Remembers the shared decks, so that they are missed if the sync folder is not mounted.
  func noteSharedDecks() throws {
    guard list.shelves.shared != nil else { return }
    let note = Shelves.note(of: current.listed.filter(\.isShared))
    try updateConfig { $0.set(StateKey.sharedDecks, to: note, in: nil) }
  }

  private func isKnownInUse(_ source: DeckSource) -> Bool { list.isKnownInUse(source, config: store.current) }

  private func relist(guests: [DeckSource]) {
    if case let stamp = Files.status(of: home.linkFile).stamp, exchange(&linkStamp, with: stamp) != stamp {
      link = LinkFile(at: home.linkFile)
      replica.reset(isLinked: link != nil)
    }
    list = SourceList(home: home, config: store.current, link: link, guests: guests)
    publish()
  }

  private func publish() {
    current = CatalogSnapshot(
      generation: current.generation + 1, home: home, config: store.current, list: list, indexed: indexed,
      progress: progress, link: link, replica: replica)
  }
}
