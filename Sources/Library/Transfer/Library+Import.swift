import DeckFiles
import Learning
import Platform
import UnicodeText

package struct ImportSummary {
  /// The deck's name on the list, and where it is now.
  package var name: String
  package var path: String
  package var cards: Int = 0
  package var newNotes: Int = 0
  package var updatedNotes: Int = 0
  /// Notes that changed in Anki, but are kept as they were edited here.
  package var keptNotes: Int = 0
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
      var summary =
        try DeckFile.isPackage(path)
        ? importPackage(at: path, staging: staging, now: now, progress: progress)
        : importFiles(at: path, options: options, staging: staging)
      reloadConfig()
      guard var root = roots.first(where: { $0.path == summary.path }) else { return summary }
      root.options = root.options.overridden(by: options)
      try guarded {
        try look(at: root)
        let parts = try index.parts().filter { $0.root == root.identity && $0.reading == root.options.fingerprint }
        // A subdeck that was taken off the list stays off, unless nothing else would show.
        let isHidden = parts.allSatisfy { isRemoved($0, of: root) }
        try enlist(root, restoring: isHidden ? parts.map(\.name) : [])
        if !isHidden { summary.removedDecks = parts.filter { isRemoved($0, of: root) }.map(\.name) }
        (summary.name, summary.cards) = (root.name, parts.reduce(0) { $0 + $1.size })
      }
      summary.problems = try problems(in: root)
      return summary
    }
  }

  /// Moves staged files into place: a new folder all at once, and otherwise each file on its own.
  func install(_ staged: String, at destination: String) throws {
    guard Files.status(of: staged).is_folder, Files.exists(destination) else {
      return try Files.move(staged, to: destination)
    }
    for name in Files.names(in: staged).sorted() { try install("\(staged)/\(name)", at: "\(destination)/\(name)") }
  }

  private func importFiles(at given: String, options: ReadingOptions, staging: String) throws -> ImportSummary {
    let path = Path.resolved(given)
    guard Files.exists(path) else { throw Failure("no such file; check the path", file: given) }
    guard Path.relative(path, to: home.decks) == nil else {
      throw Failure("is in the library already; study it by its name", file: given)
    }
    let original = roots.first { $0.path == path }
    let options = (original?.options ?? ReadingOptions()).overridden(by: options)
    let copy = try DeckCopy(
      of: DeckRoot(name: DeckRoot.name(for: path), path: path, options: options), scratch: home.scratch)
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
