import Content
import DeckFiles
import Learning
import Platform
import UnicodeText

/// A user's file or folder on its way into the library, with the media that its cards name.
struct FileImport {
  private let source: DeckSource
  /// The name under which the original is on the list, if it is.
  private let listedName: String?
  private let catalog: CatalogSnapshot
  private let home: Home
  private let reader: DeckReader
  private let reach: Reach
  private let takesAllMedia: Bool
  private var files: [String] = []
  private var cards: [FlashCard] = []
  private var embedded: Set<String> = []
  /// Whether the copy is a folder. A file with media gets one, so that two decks can each have a `map.png`.
  private var needsFolder: Bool = false

  init(
    _ given: String, options: ReadingOptions, allMedia: Bool, catalog: CatalogSnapshot, home: Home, reader: DeckReader
  ) throws {
    let path = Path.resolved(given)
    guard Files.exists(path) else { throw Failure("no such file; check the path", file: given) }
    guard catalog.shelves.entry(holding: path) == nil else {
      throw Failure("is in the library already; study it by its name", file: given)
    }
    let listed = catalog.source(at: path)
    (self.catalog, self.home, self.reader) = (catalog, home, reader)
    listedName = listed?.name
    source = DeckSource(path: path, options: (listed?.options ?? ReadingOptions()).overridden(by: options))
    (reach, takesAllMedia) = (catalog.reach(of: source), allMedia)
    for file in source.files {
      guard let parsed = try reader.read(file, of: source) else { continue }
      files.append(file)
      cards += parsed.cards
      embedded.formUnion(parsed.embeddedFiles)
    }
    guard !cards.isEmpty else { throw Failure("no cards were found; `kuchi check` shows how it is read", file: given) }
    needsFolder = source.isFolder || !embedded.isEmpty || cards.contains(where: Self.bringsMedia)
  }

  /// Whether a card has media to copy. A column of missing files or of web addresses does not count.
  private static func bringsMedia(_ card: FlashCard) -> Bool {
    !(card.challenge.question.media + card.challenge.answer.media).isEmpty
      || card.challenge.media.contains { MediaFiles.locate($0) != nil }
  }

  private var staged: String { "\(home.staging)/deck" }

  /// Copies the deck onto the shelf. It replaces an earlier copy only if nothing would be lost, and otherwise gets a
  /// free name.
  func install(on shelf: inout LibraryShelf, progress: (Double) throws -> Void) throws -> Importer.Installed {
    try progress(0)
    let origin = Digest.hex(source.identity).slice(0..<16)
    let summary = try stageOverEarlierCopy(on: shelf, origin: origin) ?? stageAsNew(on: shelf)
    let name = summary.name
    let path = summary.path
    try shelf.install(staged, at: path, name: name, origin: origin)
    let stamp = "\(try CopyContents(at: path).digest) \(origin)"
    let isNamedByFile = name == DeckSource.name(for: path, isFolder: needsFolder)
    return Importer.Installed(summary: summary) { [listedName, options = source.options] config in
      // The copy takes the original's place on the list.
      if let listedName {
        config.set(StateKey.path, to: listedName == name && !isNamedByFile ? path : nil, in: listedName)
      }
      config.set(options, in: name)
      config.set(StateKey.imported, to: stamp, in: name)
    }
  }

  private func stageOverEarlierCopy(on shelf: LibraryShelf, origin: String) throws -> ImportSummary? {
    for path in shelf.copies(ofOrigin: origin) + [place(named: source.name)] {
      let stem = needsFolder ? Path.name(of: path) : Path.stem(of: path)
      guard let name = shelf.name(ofDeckAt: path), path == place(named: stem),
        Files.status(of: path).isFolder == needsFolder
      else { continue }
      let summary = try stage(stem: stem, listedAs: name)
      let earlier = CopyContents(at: path)
      let stamp = catalog.config[StateKey.imported, name]
      if try stamp == "\(earlier.digest) \(origin)" || (earlier.isContained(in: staged) && hasEveryCard(ofCopyAt: path))
        || matchesFirstReleaseStamp(stamp, of: path)
      {
        return summary
      }
    }
    return nil
  }

  private func stageAsNew(on shelf: LibraryShelf) throws -> ImportSummary {
    let stem = shelf.freeName(like: listedName ?? source.name, own: listedName, place: place)
    return try stage(stem: stem, listedAs: listedName ?? stem)
  }

  /// Whether the new cards include all of an earlier copy's, and that has any. Comparing lines is not enough, since the
  /// same lines in another order can be other cards.
  private func hasEveryCard(ofCopyAt path: String) -> Bool {
    let copy = DeckSource(path: path, options: source.options)
    func key(_ card: FlashCard) -> [String?] {
      [
        card.id.description, card.challenge.question.text, card.challenge.answer.text, card.challenge.pronunciation,
        card.challenge.details.hint,
      ]
    }
    let earlier = copy.files.flatMap { (try? reader.read($0, of: copy))?.cards ?? [] }
    return !earlier.isEmpty && Set(cards.map(key)).isSuperset(of: earlier.map(key))
  }

  /// Whether a copy made by release 1.0.0 came from this source and is unchanged. Its stamp is one digest of the
  /// source's path and the cards.
  private func matchesFirstReleaseStamp(_ stamp: String?, of path: String) -> Bool {
    guard let stamp, !stamp.includes(" "), let earlier = catalog.source(at: path) else { return false }
    var cards = earlier.files.flatMap { (try? reader.read($0, of: earlier))?.cards ?? [] }
    for index in cards.indices { cards[index].challenge.details.extras = [] }
    return stamp == Digest.hex(source.identity + DeckWriter.markdown(cards))
  }

  private func place(named stem: String) -> String {
    catalog.shelves.place(of: needsFolder ? Path.safeName(stem) : fileName(stem))
  }

  private func fileName(_ stem: String) -> String {
    let suffix = Path.suffix(of: source.identity)
    return suffix.isEmpty ? Path.safeName(stem) : "\(Path.safeName(stem)).\(suffix)"
  }

  private func stage(stem: String, listedAs name: String) throws -> ImportSummary {
    Files.remove(staged)
    var summary = ImportSummary(name: name, path: place(named: stem))
    if source.isFolder {
      let types = ["\(source.identity)/\(TextImport.typesFile)"].filter(Files.exists)
      for file in files + types.filter(reach.holds) { try Self.copy(file, to: stagedPath(of: file) ?? staged) }
    } else {
      try Self.copy(source.identity, to: needsFolder ? "\(staged)/\(fileName(stem))" : staged)
    }
    for file in embedded.subtracting(files) {
      try Self.copy(
        file,
        to: (source.isFolder ? stagedPath(of: file) : nil)
          ?? "\(staged)/\(MediaFiles.gatheredFolder)/\(Path.name(of: file))")
    }
    try stageMedia(summary: &summary)
    return summary
  }

  private func stageMedia(summary: inout ImportSummary) throws {
    var seen: Set<Media> = []
    var copied: Set<String> = []
    for card in cards {
      for media in card.challenge.media where seen.insert(media).inserted && MediaFiles.locate(media) != nil {
        switch MediaFiles.pathIfCopyable(media, within: reach, takesAll: takesAllMedia) {
        case .success(let file):
          try stage(media, from: file)
          copied.insert(Path.resolved(file))
        case .failure(let fault):
          summary.problems.append(Failure(fault.message, file: card.origin.file, line: card.origin.line))
        }
      }
    }
    summary.media = copied.count
  }

  /// Stages one media file. It keeps its place below the deck if the card's name for it leads there, and otherwise goes
  /// into the folder of gathered media.
  private func stage(_ media: Media, from file: String) throws {
    var moved = media
    moved.folder = stagedPath(of: media.folder) ?? staged
    let kept = stagedPath(of: "\(Path.resolved(Path.folder(of: file)))/\(Path.name(of: file))")
    if let kept, !media.name.begins("/") {
      try Self.copy(file, to: kept)
      if MediaFiles.locate(moved).map(Path.resolved) == Path.resolved(kept) { return }
    }
    try Self.copy(file, to: MediaFiles.gatheredPath(of: moved))
  }

  /// Returns where a path of the original lies in the staged copy. Nil if it is not below the deck's own folder.
  private func stagedPath(of path: String) -> String? {
    Path.relative(path, to: source.isFolder ? source.identity : Path.folder(of: source.identity)).map {
      "\(staged)/\($0)"
    }
  }

  private static func copy(_ file: String, to target: String) throws {
    try Files.makeFolder(Path.folder(of: target))
    try Files.replace(target, with: Files.bytes(of: file))
  }
}
