import DeckFiles
import Learning

/// From a deck to its roots, and to its rows in the index.
extension Library {
  var rootsInUse: [DeckRoot] { roots.filter { $0.isInUse && !$0.isRemoved } }

  /// The decks that the index holds for the listed roots, in the order of their files, removed ones included.
  func parts() throws -> [ListedPart] {
    if let parts = derived.parts { return parts }
    let byRoot = Dictionary(grouping: try index.parts(), by: \.root)
    var parts: [ListedPart] = []
    for root in roots {
      guard let indexed = byRoot[root.identity] else { continue }
      let reading = root.options.fingerprint
      let keyed = indexed.filter { $0.reading == reading }.map {
        (key: DeckFolder.naturalKey("\($0.path)\0\($0.name)"), part: $0)
      }
      for (_, part) in keyed.sorted(by: { $0.key < $1.key }) { parts.append((part, root)) }
    }
    derived.parts = parts
    return parts
  }

  func isRemoved(_ part: DeckIndex.Part, of root: DeckRoot) -> Bool {
    guard !visitors.contains(where: { $0.name == root.name }) else { return false }
    return root.isRemoved || DeckName.lineage(of: part.name).contains { config[ConfigFile.Note.removed, $0] == "yes" }
  }

  /// The roots that a deck's cards come from. Other roots' files are looked at only if a name is not known.
  func roots(of deck: FlashDeck) throws -> [DeckRoot] {
    guard !deck.names.isEmpty else { return rootsInUse }
    var found = try deck.names.map(rootNames)
    if found.contains([]) {
      try lookOnce(at: roots.filter { !$0.isRemoved })
      found = try deck.names.map(rootNames)
    }
    let names = Set(found.joined())
    return roots.filter { names.contains($0.name) }
  }

  func selection(for deck: FlashDeck) throws -> Selection {
    try settle()
    return try unsettledSelection(for: deck)
  }

  /// A selection whose schedules may lack the last answers.
  func unsettledSelection(for deck: FlashDeck) throws -> Selection {
    // Which cards are set aside changes without the index being read again.
    if let last = derived.selection, last.deck == deck, !deck.isAsideOnly { return last.selection }
    let roots = try roots(of: deck)
    try lookOnce(at: roots)
    let names = Set(roots.map(\.name))
    var chosen = try parts().filter { names.contains($0.root.name) && !isRemoved($0.part, of: $0.root) }
    if !deck.names.isEmpty { chosen = Self.parts(among: chosen, named: deck.names) }
    let selection = try selection(of: chosen).narrowed(to: deck)
    derived.selection = (deck, selection)
    return selection
  }

  func selection(of parts: [ListedPart]) -> Selection {
    let members = parts.map { Selection.Member($0.part, settings: settings(for: $0.part.name, root: $0.root)) }
    return Selection(members, database: index.database)
  }

  private func rootNames(of deck: String) throws -> [String] {
    let related = roots.filter { DeckName.contains($0.name, deck) || DeckName.contains(deck, $0.name) }
    return try related.map(\.name) + parts().filter { DeckName.contains(deck, $0.part.name) }.map(\.root.name)
  }

  /// In the order of the names, each part once.
  private static func parts(among listed: [ListedPart], named names: [String]) -> [ListedPart] {
    var taken: Set<Int> = []
    return names.flatMap { name in
      listed.filter { part, root in
        (root.name == name || DeckName.contains(name, part.name)) && taken.insert(part.key).inserted
      }
    }
  }
}
