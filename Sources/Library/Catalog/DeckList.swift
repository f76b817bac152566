import JSONCoding
import Learning
import Platform
import UnicodeText

/// Putting decks on the list, and taking them off.
package struct DeckList: DeckListing {
  let catalog: Catalog

  /// The deck that was studied last; nil before the first time. Several names are kept as a JSON list.
  package var lastDeck: FlashDeck? {
    guard let text = catalog.config[StateKey.lastDeck, nil] else { return nil }
    let list = text.begins("[") ? try? JSON(parsing: text) : nil
    return FlashDeck(list?.elements.compactMap(\.text) ?? [text])
  }

  /// Every name on the list, for showing all their cards.
  package var allDecks: FlashDeck { FlashDeck(catalog.listed.filter { $0.kind != .missing }.map(\.name)) }

  package var names: [String] {
    Set(
      catalog.listed.filter { $0.kind != .ankiImport }.map(\.name)
        + catalog.parts.filter { !catalog.isRemoved($0) }.flatMap { DeckName.lineage(of: $0.part.name) }
        + catalog.linkedNames
    ).sorted()
  }

  package func isInCourse(_ deck: String) -> Bool { Course(catalog).includes(deck) }

  package var builtInNames: [String] { BuiltInDeck.all.map(\.name).filter(has) }

  /// The names of the sources that "All decks" stands for: all but the built-in ones that are not in use.
  package var chosenNames: [String] { catalog.chosen.map(\.name) }

  /// Whether there is nothing to study but what the welcome offers, or a collection that has just come from Anki.
  package var isUntouched: Bool {
    lastDeck == nil && catalog.inUse.allSatisfy { $0.kind == .ankiImport && !$0.isShared }
  }

  package var nextInCourse: (deck: String, after: String)? { Course(catalog).next.map { ($0.name, $1.name) } }

  package var hasFinishedCourse: Bool { Course(catalog).isOver }

  package var lacking: [String] {
    catalog.config.sections.filter { catalog.config[StateKey.lacking, $0] != nil && !has(deck: $0) }.sorted()
  }

  /// The names of the sources in use that are not in the sync folder, but could be moved there.
  package var decksOutsideSyncFolder: [String] {
    guard catalog.shelves.shared != nil else { return [] }
    return catalog.inUse.filter { !$0.isShared && $0.path != nil && !catalog.isLinked($0) }.map(\.name)
  }

  package func has(deck name: String) -> Bool {
    catalog.source(named: name)?.isRemoved == false || !catalog.parts(named: name).allSatisfy(catalog.isRemoved)
      || catalog.linkedNames.contains(name)
  }

  package func remember(_ deck: FlashDeck) throws -> Changes {
    try catalog.updateConfig { $0.set(StateKey.lastDeck, to: Self.note(ofLast: deck.askedNames), in: nil) }
    return Changes()
  }

  static func note(ofLast names: [String]) -> String {
    names.count == 1 && !names[0].begins("[") ? names[0] : JSON(names).encoded
  }

  /// Returns the change of settings that takes a deck off the list. Also notes the files that will be forgotten in
  /// `RemovedFiles`, and dismisses a guest of that name.
  func removal(of name: String) -> (inout Configuration) -> Void {
    let wasLast = lastDeck?.names.contains { DeckName.contains(name, $0) } == true
    // A file whose every deck goes is forgotten as a whole, unless it is in the library, where it would be found again.
    let bySource = Dictionary(grouping: catalog.parts, by: \.source.name)
    let emptied = bySource.filter { _, parts in parts.allSatisfy { DeckName.contains(name, $0.part.name) } }.keys
    let forgotten = (emptied + [name]).compactMap(catalog.source(named:)).filter { source in
      catalog.config[StateKey.path, source.name] != nil && (isOutside(source) || source.kind == .missing)
    }
    // A full disk must not keep a deck on the list.
    try? RemovedFiles(home: catalog.home).add(forgotten.flatMap(\.files))
    catalog.dismissGuest(named: name)
    return { config in
      for source in forgotten {
        config.set(StateKey.path, to: nil, in: source.name)
        config.set(ReadingOptions(), in: source.name)
      }
      config.set(StateKey.lacking, to: nil, in: name)
      if !forgotten.contains(where: { $0.name == name }) { config.set(StateKey.removed, to: "yes", in: name) }
      if wasLast { config.set(StateKey.lastDeck, to: "[]", in: nil) }
    }
  }

  /// Puts a source on the list with its reading options, and restores `decks` if they were removed. Returns the
  /// source's name on the list, which differs if another kuchi has just taken the name.
  func enlist(_ source: DeckSource, restoring decks: [String]) throws -> String {
    let home = catalog.home
    let path = isOutside(source) ? source.path : nil
    let taken = Set(catalog.sources.map(\.name)).subtracting([source.name])
    var name = source.name
    try catalog.updateConfig { config in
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
        name = Catalog.unusedName(like: DeckSource.name(for: path, isFolder: source.isFolder), isFree: isFree)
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
    source.path.map(catalog.shelves.has) == false
  }
}
