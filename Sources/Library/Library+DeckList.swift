import DeckFiles
import Learning
import Platform
import UnicodeText

/// The list of decks: what is on it, and putting decks on it and taking them off.
extension Library: DeckShelf {
  /// The deck that was studied last; nil before the first time. Several names are kept as a JSON list.
  package var lastDeck: FlashDeck? {
    guard let text = config[ConfigFile.Note.lastDeck, nil] else { return nil }
    let list = text.begins("[") ? try? JSON(parsing: text) : nil
    return FlashDeck(list?.elements.compactMap(\.text) ?? [text])
  }

  /// Every name on the list, for showing all their cards.
  package var allDecks: FlashDeck { FlashDeck(roots.filter { !$0.isRemoved && !$0.isMissing }.map(\.name)) }

  /// Whether an Anki package has been imported.
  package var hasImports: Bool { rootsInUse.contains { NoteType.areKept(in: $0.identity) } }

  package func remember(_ deck: FlashDeck) throws {
    let isPlain = deck.names.count == 1 && !deck.names[0].begins("[")
    let builtIn = roots.filter { $0.path == nil && deck.names.contains($0.name) }
    try updateConfig { config in
      config.set(ConfigFile.Note.lastDeck, to: isPlain ? deck.names[0] : JSON(deck.names).encoded, in: nil)
      for root in builtIn { config.set(ConfigFile.Note.inUse, to: "yes", in: root.name) }
    }
  }

  package func decks(at now: Moment) throws -> [DeckSummary] {
    reloadConfig()
    try catchUp(at: now)
    return try guarded {
      let listed = roots.filter { !$0.isRemoved }
      for root in listed { try look(at: root) }
      var members: [String: [ListedPart]] = [:]
      for entry in try parts() where !isRemoved(entry.part, of: entry.root) {
        for name in DeckName.lineage(of: entry.part.name) { members[name, default: []].append(entry) }
      }
      let answered = try TodaysAnswers(on: today(at: now), in: index.database)
      var summaries = try members.map { try summary(of: $1, named: $0, answered: answered) }
      let withCards = Set(try parts().map(\.root.name))
      summaries += listed.filter { !withCards.contains($0.name) && members[$0.name] == nil }.map(summary(ofEmpty:))
      return summaries.map { (order: Self.order(of: $0.name), summary: $0) }.sorted { $0.order < $1.order }.map(
        \.summary)
    }
  }

  package func remove(deck name: String) throws {
    let isRemembered = config[ConfigFile.Note.path, name] != nil
    let wasLast = lastDeck?.names.contains { DeckName.contains(name, $0) } == true
    // A file whose every deck goes is forgotten as a whole.
    let byRoot = Dictionary(grouping: try guarded(parts), by: \.root.name)
    let emptied = byRoot.filter { _, parts in parts.allSatisfy { DeckName.contains(name, $0.part.name) } }.keys
    visit(nil, replacing: name)
    try updateConfig { config in
      for root in emptied + [name] where config[ConfigFile.Note.path, root] != nil {
        config.set(ConfigFile.Note.path, to: nil, in: root)
        config.set(ReadingOptions(), in: root)
      }
      if !isRemembered { config.set(ConfigFile.Note.removed, to: "yes", in: name) }
      if wasLast { config.set(ConfigFile.Note.lastDeck, to: "[]", in: nil) }
    }
  }

  /// Puts a root on the list, with its options and these of its decks.
  func enlist(_ root: DeckRoot, restoring decks: [String]) throws {
    let isOutside = root.path.map { Path.folder(of: $0) != home.decks } == true
    try restore([root.name] + Set(decks.flatMap(DeckName.lineage)))
    try updateConfig { config in
      if isOutside, config[ConfigFile.Note.path, root.name].map(home.expanding) != root.path {
        config.set(ConfigFile.Note.path, to: root.path, in: root.name)
      }
      if config.readingOptions(in: root.name) != root.options { config.set(root.options, in: root.name) }
    }
  }

  /// Brings back decks that were taken off the list.
  func restore(_ names: [String]) throws {
    let removed = names.filter { config[ConfigFile.Note.removed, $0] != nil }
    guard !removed.isEmpty else { return }
    try updateConfig { config in
      for name in removed { config.set(ConfigFile.Note.removed, to: nil, in: name) }
    }
  }

  private func summary(of parts: [ListedPart], named name: String, answered: TodaysAnswers) throws -> DeckSummary {
    var summary = DeckSummary(name: name, path: Self.commonPath(of: parts, named: name))
    summary.outlook = try outlook(of: selection(of: parts), answered: answered, extraNew: 0)
    summary.isInUse = parts.contains(where: \.root.isInUse)
    return summary
  }

  private func summary(ofEmpty root: DeckRoot) -> DeckSummary {
    var summary = DeckSummary(name: root.name, path: root.path)
    summary.isMissing = root.isMissing
    summary.trouble = reports[root.name]?.failures.first?.description
    return summary
  }

  /// Parents come before their children, and the built-in decks last, in their own order.
  private static func order(of name: String) -> (Int, String) {
    let builtIn = BuiltInDeck.all.firstIndex { DeckName.contains($0.name, name) }
    let levels = DeckName.levels(of: name).map { DeckFolder.naturalKey($0) + $0 }
    return (builtIn ?? -1, levels.joined(separator: "\0"))
  }

  /// The file or folder that holds all of a deck, if one does.
  private static func commonPath(of parts: [ListedPart], named name: String) -> String? {
    guard let first = parts.first, let root = first.root.path else { return nil }
    guard parts.allSatisfy({ $0.root.name == first.root.name }) else { return nil }
    if name == first.root.name { return root }
    let folder = ([root] + DeckName.levels(of: name).dropFirst()).joined(separator: "/")
    if DeckName.contains(first.root.name, name), Files.status(of: folder).is_folder { return folder }
    return parts.allSatisfy { $0.part.path == first.part.path } ? first.part.path : root
  }
}
