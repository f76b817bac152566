import DeckFiles
import Learning
import Platform

/// Writing an Anki package's notes and media as files, ready to be moved into the library.
extension Library {
  func stageFiles(of package: AnkiPackage, in staging: String, progress: (Double) throws -> Void) throws
    -> ImportSummary
  {
    let notes = try package.notes()
    guard !notes.isEmpty else { throw Failure("holds no cards; export it again", file: package.path) }
    try progress(0)
    let (incoming, ownDeck) = try guarded { try withoutOwnCards(notes) }
    if incoming.isEmpty, let ownDeck {
      return ImportSummary(name: ownDeck.name, path: ownDeck.identity, isPackage: true)
    }
    var summary = try stage(incoming, of: package, in: staging)
    let mediaFolder = "\(staging)/\(summary.name)/\(NoteFile.mediaFolder)"
    summary.media = try package.extractMedia(to: mediaFolder, progress: progress)
    return summary
  }

  /// Leaves out kuchi's own cards that have come back to a library which still has them, and gives one deck of theirs.
  private func withoutOwnCards(_ notes: [AnkiNote]) throws -> (others: [AnkiNote], ownDeck: DeckRoot?) {
    guard notes.contains(where: { $0.type == NoteType.kuchi.name }) else { return (notes, nil) }
    let own = try roots(of: FlashDeck()).filter { !NoteType.areKept(in: $0.identity) }
    for root in own { try look(at: root) }
    let decks = try own.map { (root: $0, cards: try selection(for: FlashDeck([$0.name]))) }
    var ownDeck: DeckRoot?
    let others = try notes.filter { note in
      guard note.type == NoteType.kuchi.name else { return true }
      let id = CardID(guid: note.guid, ordinal: 0)
      guard let holder = try decks.first(where: { try $0.cards.card(id) != nil }) else { return true }
      ownDeck = holder.root
      return false
    }
    return (others, ownDeck)
  }

  /// Each note goes to the earlier import that has it, whatever the package is called this time. The new ones go to
  /// the first of those imports, or to a folder of their own.
  private func stage(_ notes: [AnkiNote], of package: AnkiPackage, in staging: String) throws -> ImportSummary {
    let earlier = try earlierImports(of: notes)
    let freshName = Path.safeName(unusedName(like: DeckRoot.name(for: package.path)))
    let main = try earlier.first ?? NoteFolder(path: "\(home.decks)/\(freshName)")
    var summary = ImportSummary(name: Path.name(of: main.path), path: main.path, isPackage: true)
    var decks: Set<String> = []
    for note in notes { for card in note.cards ?? [] { decks.insert(card.deck) } }
    func stage(_ share: [AnkiNote], in folder: NoteFolder) throws {
      let staged = "\(staging)/\(Path.name(of: folder.path))"
      try folder.stage(merging: share, types: package.noteTypes, decks: decks, in: staged, summary: &summary)
    }

    var rest = notes
    for folder in earlier.dropFirst().reversed() {
      let held = Set(folder.notes.map(\.guid))
      try stage(rest.filter { held.contains($0.guid) }, in: folder)
      rest.removeAll { held.contains($0.guid) }
    }
    try stage(rest, in: main)
    return summary
  }

  private func earlierImports(of notes: [AnkiNote]) throws -> [NoteFolder] {
    let imports = roots.compactMap(\.path).filter { Path.folder(of: $0) == home.decks && NoteType.areKept(in: $0) }
    guard !imports.isEmpty else { return [] }
    let guids = Set(notes.map(\.guid))
    return try imports.filter { NoteFolder.holds(any: guids, in: $0) }.map(NoteFolder.init)
  }
}
