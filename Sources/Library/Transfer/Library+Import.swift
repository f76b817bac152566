import DeckFiles
import Learning
import Platform
import SQLite
import UnicodeText

/// What an import did.
package struct ImportSummary {
  /// The deck's name on the list, and where it is now.
  package var name: String
  package var path: String
  package var cards: Int = 0
  package var newNotes: Int = 0
  package var updatedNotes: Int = 0
  /// The first fields of the notes that changed in Anki, but are kept as they were edited here.
  package var keptNotes: [String] = []
  package var reviews: Int = 0
  package var media: Int = 0
  package var isPackage: Bool = false
  package var problems: [Failure] = []
  /// Its decks that were taken off the list earlier, and stay off.
  package var removedDecks: [String] = []
}

extension Library {
  /// Copies a deck into the library. `progress` is told the fraction done, and may throw to call the import off.
  package func importDeck(at path: String, options: ReadingOptions, now: Moment, progress: (Double) throws -> Void)
    throws -> ImportSummary
  {
    try Files.makeFolder(home.decks)
    return try Files.locking(folder: home.decks) {
      // Everything is made here first and moved into place last. What an interrupted import left is cleared away.
      let staging = "\(home.decks)/.incoming"
      Files.remove(staging)
      defer { Files.remove(staging) }
      try Files.makeFolder(staging)
      reloadConfig()
      try catchUp(at: now)
      guard try DeckFile.isPackage(path) else {
        return try list(importFiles(at: path, options: options, staging: staging), options: options)
      }
      let summary = try importPackage(at: path, staging: staging, now: now, progress: progress)
      let historyPath = home.history
      let (listed, _) = try inParallel {
        // The two checkpoints would otherwise come one after the other, at the end of the program or the next answer.
        defer { try? index.database.checkpoint() }
        return try list(summary, options: options)
      } alongside: {
        try? Database(path: historyPath).checkpoint()
      }
      return listed
    }
  }

  /// Moves staged files into place: a new folder all at once, and otherwise each file on its own.
  func install(_ staged: String, at destination: String) throws {
    let status = Files.status(of: staged)
    if status.is_folder, Files.exists(destination) {
      for name in Files.names(in: staged).sorted() { try install("\(staged)/\(name)", at: "\(destination)/\(name)") }
    } else if status.size == 0, Path.suffix(of: staged) == "txt" {
      Files.remove(destination)
    } else {
      try Files.move(staged, to: destination)
    }
  }

  /// Indexes what has been installed, puts it on the list, and completes the summary.
  private func list(_ installed: ImportSummary, options: ReadingOptions) throws
    -> ImportSummary
  {
    var summary = installed
    reloadConfig()
    guard var root = roots.first(where: { $0.path == summary.path }) else { return summary }
    root.options = root.options.overridden(by: options)
    try guarded {
      try look(at: root)
      let parts = try index.parts().filter { $0.root == root.identity && $0.reading == root.options.fingerprint }
      // A subdeck that was taken off the list stays off, unless nothing else would show.
      let removed = parts.filter { isRemoved($0, of: root) }.map(\.name)
      let isHidden = removed.count == parts.count
      try enlist(root, restoring: isHidden ? removed : [])
      summary.removedDecks = isHidden ? [] : removed
      summary.name = root.name
      summary.cards = parts.reduce(0) { $0 + $1.size }
    }
    summary.problems = try problems(in: root)
    return summary
  }

  private func importFiles(at given: String, options: ReadingOptions, staging: String) throws -> ImportSummary {
    let path = Path.resolved(given)
    guard Files.exists(path) else { throw Failure("no such file; check the path", file: given) }
    guard Path.relative(path, to: home.decks) == nil else {
      throw Failure("is in the library already; study it by its name", file: given)
    }
    let original = roots.first { $0.path == path }
    let options = (original?.options ?? ReadingOptions()).overridden(by: options)
    let source = DeckRoot(name: DeckRoot.name(for: path), path: path, options: options)
    let copy = try DeckCopy(of: source, scratch: home.scratch)
    guard !copy.cards.isEmpty else {
      throw Failure("no cards were found; `kuchi check` shows how it is read", file: given)
    }

    // An earlier copy is replaced only if nothing would be lost.
    let earlier = roots.first { root in
      root.path == copy.destination(named: copy.name, in: home.decks)
        && copy.supersedes(root, importedAs: config[ConfigFile.Note.imported, root.name], scratch: home.scratch)
    }
    let name = earlier?.name ?? original?.name ?? unusedName(like: copy.name)
    var summary = ImportSummary(name: name, path: copy.destination(named: name, in: home.decks))
    summary.media = try copy.stage(named: name, at: "\(staging)/deck")
    try install("\(staging)/deck", at: summary.path)
    try updateConfig { config in
      // The copy takes the original's place on the list.
      if let original { config.set(ConfigFile.Note.path, to: nil, in: original.name) }
      config.set(options, in: name)
      config.set(ConfigFile.Note.imported, to: copy.stamp(of: copy.cards), in: name)
    }
    return summary
  }
}
