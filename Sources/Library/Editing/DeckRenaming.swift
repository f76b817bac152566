import DeckFiles
import Learning
import Platform
import UnicodeText

/// Plans the renaming of a deck, which depends on where its name comes from: the settings, a file's name, or a line in
/// the file.
struct DeckRenaming {
  private let old: String
  private let new: String
  private let catalog: CatalogSnapshot
  private let settings: SettingsStore

  init(from old: String, to new: String, catalog: CatalogSnapshot, settings: SettingsStore) {
    (self.old, self.new, self.catalog, self.settings) = (old, new, catalog, settings)
  }

  func step(using batches: BatchMaker, at now: Moment) throws -> JournalStep {
    var step = JournalStep("renamed \(old) to \(new)", changes: Changes(decks: [old, new]))
    let parts = catalog.parts(named: old).filter { DeckName.contains(old, $0.part.name) }
    let sources = catalog.sources.filter { DeckName.contains(old, $0.name) && $0.kind != .ankiImport }
    var notes: [(key: String, value: String, section: String)] = []
    for source in sources { notes += try rename(source, in: &step) }
    let batch = batches.editBatch()
    let stored = batches.noteBatch(at: now)
    for (part, source) in parts
    where !sources.contains(where: { $0.name == source.name }) || !DeckName.contains(source.name, part.name) {
      guard !part.isStored else {
        let change = JournalStep.DeckChange(store: part.path, old: part.name, new: renamed(part.name))
        try stored.rename(change)
        step.storedDecks.append(change)
        continue
      }
      try source.kind == .ankiImport
        ? renameAdded(part.path, called: part.name, of: source, in: batch, step: &step)
        : renameFile(part.path, of: source, in: &step)
    }
    step.savedNotes = stored.results
    var entries: [Journal.Entry] = []
    try batch.finish(into: &step, entries: &entries)
    if let taken = step.renames.first(where: { Files.isTaken($0.new) }) {
      throw Failure("is in the way; choose another name", file: taken.new)
    }
    let last = catalog.config.lastDeck?.names
    step.changeSettings(of: catalog.config) { config in
      for note in notes { config.set(key: note.key, to: note.value, in: note.section) }
      for section in config.sections
      where DeckName.contains(old, section) && catalog.source(named: section)?.kind != .ankiImport
        || section != old && DeckName.contains(old, section)
      {
        for key in config.keys(in: section) {
          config.set(key: key, to: config.value(of: key, in: section), in: renamed(section))
          config.set(key: key, to: nil, in: section)
        }
      }
      if let last { config.setLastDeck(last.map(renamed)) }
    }
    step.changes.renamed = [old: new]
    return step
  }

  private func renamed(_ name: String) -> String {
    DeckName.contains(old, name) ? new + name.slice(from: old.utf8.count) : name
  }

  /// Adds the renaming of a source on a shelf, or the copying of a built-in deck, to `step`, and returns the settings
  /// to write. A file elsewhere keeps its name, since the settings can give its deck another.
  private func rename(_ source: DeckSource, in step: inout JournalStep) throws -> [(
    key: String, value: String, section: String
  )] {
    // A copy under another name is no longer known as the built-in deck, and would lose what that sets.
    var notes = [Setting.language, .pronunciation].compactMap { setting in
      let own = settings.inForce(for: source.name).text(of: setting)
      return own == settings.inForce(for: nil).text(of: setting) || source.builtIn == nil
        ? nil : (setting.rawValue, own, source.name)
    }
    guard source.kind == .builtIn || source.path.map(catalog.shelves.has) == true else { return notes }
    let (name, suffix) = (
      renamed(source.name), source.kind == .builtIn ? "tsv" : source.isFolder ? "" : Path.suffix(of: source.identity)
    )
    let path =
      "\(source.path.map(Path.folder) ?? catalog.shelves.forNewDecks)/\(Path.safeName(name.substituting("::", " - ")))\(suffix.isEmpty ? "" : "." + suffix)"
    if let text = source.builtIn?.text, source.kind == .builtIn {
      guard !Files.isTaken(path) else { throw Failure("is in the way; choose another name", file: path) }
      step.files.append(FileChange(making: path, with: Array(text.utf8)))
    } else {
      step.renames.append((source.identity, path))
    }
    if DeckSource.name(for: path, isFolder: source.isFolder) != name
      || catalog.config[StateKey.path, source.name] != nil
    {
      notes.append((StateKey.path.rawValue, path, source.name))
    }
    return notes
  }

  private func renameAdded(
    _ path: String, called name: String, of source: DeckSource, in batch: EditBatch, step: inout JournalStep
  ) throws {
    let editor = try batch.editor(of: path, in: source)
    try editor.rename(deck: renamed(name))
    let file = AddDestination.addedFile(forDeck: renamed(name))
    step.renames.append((path, "\(Path.folder(of: path))/\(file)"))
  }

  /// Renames a subdeck of a folder, by renaming the file or the subfolder that it is called after.
  private func renameFile(_ path: String, of source: DeckSource, in step: inout JournalStep) throws {
    let (olds, news) = (DeckName.levels(of: old), DeckName.levels(of: new))
    guard source.kind == .folder, DeckName.contains(old, source.deckName(of: path)) else {
      throw Failure("this deck is named inside the file; move its cards to a new deck instead", file: path)
    }
    guard olds.dropLast() == news.dropLast(), let last = news.last else {
      throw Failure(
        "a subdeck of a folder stays under \(DeckName.joining(olds.dropLast())); change only the last part of its name")
    }
    let inside = Path.components(of: Path.relative(path, to: source.identity) ?? "")
    let depth = olds.count - DeckName.levels(of: source.name).count
    let place = ([source.identity] + inside.prefix(depth)).joined(separator: "/")
    let target =
      "\(Path.folder(of: place))/\(Path.safeName(last))" + (depth == inside.count ? "." + Path.suffix(of: path) : "")
    if !step.renames.contains(where: { $0.old == place }) { step.renames.append((place, target)) }
  }
}
