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
    let options = (roots.first { $0.path == path }?.options ?? ReadingOptions()).overridden(by: options)
    let source = DeckRoot(name: DeckRoot.name(for: path), path: path, options: options)
    let decks = try source.files.compactMap { file in
      try source.read(file, scratch: home.scratch).map { (file: file, cards: $0.cards) }
    }
    let cards = decks.flatMap(\.cards)
    guard !cards.isEmpty else { throw Failure("no cards were found; `kuchi check` shows how it is read", file: given) }

    // The copy takes the original's place on the list. An earlier copy is replaced only if nothing would be lost:
    // it came from this file and has not been edited, or all of it is in the new one.
    if let original = roots.first(where: { $0.path == path }) { try remove(deck: original.name) }
    let media = Set(cards.flatMap(\.challenge.media))
    let isFolder = Files.status(of: path).is_folder
    let suffix = Path.suffix(of: path).nonEmpty.map { ".\($0)" } ?? ""
    func place(_ name: String) -> String {
      "\(home.decks)/\(Path.safeName(name))\(isFolder || !media.isEmpty ? "" : suffix)"
    }
    func contents(_ cards: [FlashCard]) -> [String] { cards.map { DeckWriter.markdown([$0]) } }
    func stamp(_ cards: [FlashCard]) -> String { Digest.hex(path + contents(cards).joined()) }
    let earlier = roots.first { $0.path == place(source.name) }.flatMap { root in
      let old = root.files.flatMap { (try? root.read($0, scratch: home.scratch))?.cards ?? [] }
      return config[ConfigFile.Note.imported, root.name] == stamp(old)
        || Set(contents(cards)).isSuperset(of: contents(old)) ? root : nil
    }
    let name = earlier?.name ?? unusedName(like: source.name)
    let staged = "\(staging)/deck"
    var copies = decks.map { deck in
      (
        from: deck.file,
        to: isFolder
          ? "\(staged)/\(Path.relative(deck.file, to: path) ?? "")"
          : media.isEmpty ? staged : "\(staged)/\(Path.safeName(name))\(suffix)"
      )
    }
    for item in media {
      guard let file = MediaFiles.locate(item).map(Path.resolved) else { continue }
      let inside = Path.relative(file, to: isFolder ? path : Path.folder(of: path))
      copies.append((file, "\(staged)/\(inside ?? Path.name(of: file))"))
    }
    if isFolder, Files.exists("\(path)/\(NoteType.fileName)") {
      copies.append(("\(path)/\(NoteType.fileName)", "\(staged)/\(NoteType.fileName)"))
    }
    for (from, to) in copies {
      try Files.makeFolder(Path.folder(of: to))
      try Files.replace(to, with: Files.bytes(of: from))
    }
    try install(staged, at: place(name))
    let imported = stamp(cards)
    try updateConfig { config in
      config.set(options, in: name)
      config.set(ConfigFile.Note.imported, to: imported, in: name)
    }
    var summary = ImportSummary(name: name, path: place(name))
    summary.media = copies.count - decks.count
    return summary
  }
}
