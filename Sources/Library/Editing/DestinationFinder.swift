import Anki
import DeckFiles
import Learning
import Platform
import UnicodeText

/// Finds where new cards go for a deck's name, a file or a folder, and puts that place on the list afterwards.
struct DestinationFinder {
  enum NoteKind {
    /// A question and an answer. A new deck for these is a table.
    case plain
    case markdown
    /// A note of one of Anki's types, which goes among an import's notes and not beside them.
    case typed
    /// A picture with masks, which only a Markdown file or a note store can hold.
    case masks
  }

  private static let writableSuffixes: [String] = ["tsv", "csv", "txt", "md", "json"]
  private static let unwritableSuffixes: [String] = ["xlsx", "apkg"]

  private let catalog: Catalog
  private let refresher: Refresher
  private let resolver: DeckResolver

  init(catalog: Catalog, refresher: Refresher, resolver: DeckResolver) {
    (self.catalog, self.refresher, self.resolver) = (catalog, refresher, resolver)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  func destination(for argument: String, holding content: NoteKind = .plain) throws -> AddDestination {
    var found = try find(argument, prefersMarkdown: content == .markdown || content == .masks)
    let (deck, isOfType) = (found.deck, content == .typed)
    if content == .masks, found.source?.kind == .folder, Path.suffix(of: found.file) == "tsv" {
      found.file = found.file.dropLast("tsv".count) + "md"
    }
    if found.source == nil, isOfType {
      found.source = snapshot.parts(named: DeckName.lineage(of: deck)[0]).first?.source
    }
    guard let source = found.source, source.kind == .ankiImport else {
      if isOfType { throw Failure("only a deck from Anki has note types", file: argument) }
      return found
    }
    guard snapshot.isLinked(source) else {
      let takesMasks =
        try content == .masks && NoteStore(path: source.storePath).types().values.contains(where: OcclusionNote.isType)
      if isOfType || takesMasks { found.file = source.storePath }
      return found
    }
    found.file = source.storePath
    guard let decks = snapshot.linkedDecks, decks.id(of: deck).map(decks.isHome) != true else { return found }
    throw Failure(
      decks.id(of: deck) == nil
        ? "\(deck) is none of Anki's decks; name one, or make it in Anki"
        : "\(deck) is a filtered deck, which takes no new cards; name another")
  }

  /// Puts a destination's file on the list, once it has its cards.
  func enlist(_ destination: AddDestination, options: ReadingOptions) throws {
    let file = destination.file
    let inLibrary = snapshot.shelves.entry(holding: file)
    _ = try resolver.resolve(destination.source?.path ?? inLibrary ?? file, options: options, for: .adding(to: file))
    try catalog.noteSharedDecks()
  }

  private func find(_ argument: String, prefersMarkdown: Bool) throws -> AddDestination {
    let (status, suffix) = (Files.status(of: argument), Path.suffix(of: argument))
    if !status.isRegular, let name = try? status.exists ? resolver.find(argument) : resolver.knownName(argument) {
      return try destination(ofDeck: name)
    }
    if !status.exists, Self.unwritableSuffixes.contains(suffix) {
      throw Failure("kuchi cannot make this kind of file; use .tsv, .csv or .md", file: argument)
    }
    guard status.exists || argument.includes("/") || Self.writableSuffixes.contains(suffix) else {
      return try AddDestination(newDeck: argument, catalog: snapshot, suffix: prefersMarkdown ? "md" : "tsv")
    }
    let path = Path.resolved(argument)
    let (source, file) = (snapshot.source(at: path), status.isFolder ? Self.ownFile(of: path) : path)
    if status.isFolder { try snapshot.reach(of: DeckSource(path: path)).checkWriting(file) }
    let deck = source?.name ?? DeckSource.name(for: path, isFolder: status.isFolder)
    return AddDestination(file: file, source: source, deck: deck)
  }

  /// Returns the destination for a known deck. A deck that was taken off the list still has its file.
  private func destination(ofDeck name: String) throws -> AddDestination {
    try refresher.scan(snapshot.sources(of: FlashDeck([name])))
    let own = snapshot.parts(named: name).first {
      $0.part.name == name && $0.source.kind != .ankiImport && !DeckFolder.isCopy($0.part.path)
    }
    // Another source may hold only a subdeck of it.
    let sources = snapshot.sources(of: FlashDeck([name]))
    let fromAnki =
      sources.first { snapshot.isLinked($0) } ?? snapshot.parts(named: name).first { $0.part.name == name }?.source
    guard let holder = own?.source ?? fromAnki ?? sources.first else {
      throw Failure("no such deck; see `kuchi decks`", file: name)
    }
    var file = holder.identity
    switch holder.kind {
    case .builtIn, .file: file = snapshot.writablePath(of: file, in: holder)
    case .missing: throw Failure("no such file; put it back, or remove the deck", file: file)
    case .ankiImport: file += "/" + AddDestination.addedFile(forDeck: name)
    case .folder:
      let folder = ([file] + DeckName.levels(of: name).dropFirst()).joined(separator: "/")
      file =
        own?.part.path ?? holder.files.first { holder.deckName(of: $0) == name && Path.suffix(of: $0) == "tsv" }
        ?? Self.ownFile(of: folder)
    }
    return AddDestination(file: file, source: holder, deck: name)
  }

  /// The file that holds a folder's own cards.
  private static func ownFile(of folder: String) -> String { "\(folder)/\(Path.name(of: folder)).tsv" }
}
