import Learning
import Platform
import UnicodeText

/// Putting decks on the list, and taking them off.
package struct DeckList: DeckListing {
  private let catalog: Catalog
  private let home: Home

  init(catalog: Catalog, home: Home) {
    (self.catalog, self.home) = (catalog, home)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  package var lastDeck: FlashDeck? { snapshot.config.lastDeck }

  /// Every name on the list, for showing all their cards.
  package var allDecks: FlashDeck { FlashDeck(snapshot.listed.filter { $0.kind != .missing }.map(\.name)) }

  package var names: [String] {
    Set(
      snapshot.listed.filter { $0.kind != .ankiImport }.map(\.name)
        + snapshot.parts.filter { !snapshot.isRemoved($0) }.flatMap { DeckName.lineage(of: $0.part.name) }
        + snapshot.linkedNames
    ).sorted()
  }

  package func isInCourse(_ deck: String) -> Bool { Course(snapshot).includes(deck) }

  package var builtInNames: [String] { BuiltInDeck.all.map(\.name).filter(has) }

  /// The names of the sources that "All decks" stands for: all but the built-in ones that are not in use.
  package var chosenNames: [String] { snapshot.chosen.map(\.name) }

  /// Whether there is nothing to study but what the welcome offers, or a collection that has just come from Anki.
  package var isUntouched: Bool {
    lastDeck == nil && snapshot.inUse.allSatisfy { $0.kind == .ankiImport && !$0.isShared }
  }

  package var nextInCourse: (deck: String, after: String)? { Course(snapshot).next.map { ($0.name, $1.name) } }

  package var hasFinishedCourse: Bool { Course(snapshot).isOver }

  package var lacking: [String] {
    snapshot.config.sections.filter { snapshot.config[StateKey.lacking, $0] != nil && !has(deck: $0) }.sorted()
  }

  /// The names of the sources in use that are not in the sync folder, but could be moved there.
  package var decksOutsideSyncFolder: [String] {
    guard snapshot.shelves.shared != nil else { return [] }
    return snapshot.inUse.filter { !$0.isShared && $0.path != nil && !snapshot.isLinked($0) }.map(\.name)
  }

  package func has(deck name: String) -> Bool {
    snapshot.source(named: name)?.isRemoved == false || !snapshot.parts(named: name).allSatisfy(snapshot.isRemoved)
      || snapshot.linkedNames.contains(name)
  }

  package func remember(_ deck: FlashDeck) throws -> Changes {
    try catalog.updateConfig { $0.setLastDeck(deck.askedNames) }
    return Changes()
  }

  /// Returns the change of settings that takes a deck off the list. Also notes the files that will be forgotten in
  /// `RemovedFiles`, and dismisses a guest of that name.
  func removal(of name: String) -> (inout Configuration) -> Void {
    let wasLast = lastDeck?.names.contains { DeckName.contains(name, $0) } == true
    // A file whose every deck goes is forgotten as a whole, unless it is in the library, where it would be found again.
    let bySource = Dictionary(grouping: snapshot.parts, by: \.source.name)
    let emptied = bySource.filter { _, parts in parts.allSatisfy { DeckName.contains(name, $0.part.name) } }.keys
    let forgotten = (emptied + [name]).compactMap(snapshot.source(named:)).filter { source in
      snapshot.config[StateKey.path, source.name] != nil && (isOutside(source) || source.kind == .missing)
    }
    // A full disk must not keep a deck on the list.
    try? RemovedFiles(home: home).add(forgotten.flatMap(\.files))
    catalog.dismissGuest(named: name)
    return { config in
      for source in forgotten {
        config.set(StateKey.path, to: nil, in: source.name)
        config.set(ReadingOptions(), in: source.name)
      }
      config.set(StateKey.lacking, to: nil, in: name)
      if !forgotten.contains(where: { $0.name == name }) { config.set(StateKey.removed, to: "yes", in: name) }
      if wasLast { config.setLastDeck([]) }
    }
  }

  /// Puts a source on the list with its reading options, and restores `decks` if they were removed. Returns the
  /// source's name on the list, which differs if another kuchi has just taken the name.
  func enlist(_ source: DeckSource, restoring decks: [String]) throws -> String {
    let path = isOutside(source) ? source.path : nil
    let taken = Set(snapshot.sources.map(\.name)).subtracting([source.name])
    var name = source.name
    try catalog.updateConfig { [home] config in
      func isFree(_ candidate: String) -> Bool {
        guard let path else { return true }
        guard let other = config[StateKey.path, candidate].map(home.expanding) else {
          return !taken.contains(candidate)
        }
        return other == path || (candidate == source.name && !Files.exists(other))
      }
      // Another kuchi may have taken the name meanwhile. Start again from the file's name, since this one may already
      // be numbered, as in `words (2)`.
      if let path, !isFree(name) {
        name = DeckSource.unusedName(like: DeckSource.name(for: path, isFolder: source.isFolder), isFree: isFree)
      }
      for deck in [name] + Set(decks.flatMap(DeckName.lineage)) { config.set(StateKey.removed, to: nil, in: deck) }
      if let path, config[StateKey.path, name].map(home.expanding) != path {
        config.set(StateKey.path, to: path, in: name)
      }
      if config.readingOptions(in: name) != source.options { config.set(source.options, in: name) }
    }
    return name
  }

  /// Brings back decks that were taken off the list, with their parents.
  func restore(_ decks: [String]) throws {
    try catalog.updateConfig { config in
      for name in Set(decks.flatMap(DeckName.lineage)) { config.set(StateKey.removed, to: nil, in: name) }
    }
  }

  private func isOutside(_ source: DeckSource) -> Bool {
    source.path.map(snapshot.shelves.has) == false
  }
}
