import Learning
import Platform

/// Letting a deck's settings follow its file.
extension Catalog {
  /// Moves the settings of decks whose files have moved into `source` from their old names to their new ones.
  func follow(_ moves: [(old: String, new: String)], into source: DeckSource) throws {
    guard !moves.isEmpty else { return }
    let holders =
      current.remembered + current.sources
      + moves.compactMap { current.shelves.entry(holding: $0.old) }.map { DeckSource(path: $0) }
    var (renames, gone): ([String: String], Set<String>) = ([:], [])
    for (old, new) in moves {
      guard let holder = holders.first(where: { $0.path == old || Path.relative(old, to: $0.identity) != nil }) else {
        continue
      }
      if holder.kind == .missing, holder.name != source.name { gone.insert(holder.name) }
      // Each folder that has moved with the file is a deck too, and may have settings.
      var (from, to) = (old, new)
      repeat {
        renames[holder.deckName(of: from == old || from == holder.path ? from : from + ".")] = source.deckName(
          of: to == new || to == source.path ? to : to + ".")
        guard from != holder.path, to != source.path else { break }
        (from, to) = (Path.folder(of: from), Path.folder(of: to))
      } while !Files.exists(from)
    }
    // A folder that is still there keeps its settings when the note that is named after it moves away.
    renames = renames.filter {
      $0 != $1 && (gone.contains($0) || current.source(named: $0) == nil) && !current.config.keys(in: $0).isEmpty
    }
    guard !renames.isEmpty else { return }
    let last = current.config.lastDeck?.names
    try updateConfig { config in
      for (old, new) in renames {
        for key in config.keys(in: old) {
          if key != StateKey.path.rawValue, config.value(of: key, in: new) == nil {
            config.set(key: key, to: config.value(of: key, in: old), in: new)
          }
          config.set(key: key, to: nil, in: old)
        }
      }
      if let last {
        config.setLastDeck(last.map { renames[$0] ?? $0 })
      }
    }
  }
}
