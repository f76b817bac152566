import Anki
import Content
import DeckFiles
import Learning
import Platform
import UnicodeText

/// The file, or the note store, that takes a card which is added to a deck's name, a file or a folder.
struct AddDestination {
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

  private(set) var file: String = ""
  /// The listed source that the file belongs to, if any.
  private(set) var source: DeckSource?
  /// The deck's name, as the list spells it if it is there.
  private(set) var deck: String

  init(for argument: String, resolver: DeckResolver, for content: NoteKind = .plain) throws {
    try self.init(finding: argument, resolver: resolver, prefersMarkdown: content == .markdown || content == .masks)
    let isOfType = content == .typed
    if content == .masks, source?.kind == .folder, Path.suffix(of: file) == "tsv" {
      file = file.dropLast("tsv".count) + "md"
    }
    if source == nil, isOfType { source = resolver.catalog.parts(named: DeckName.lineage(of: deck)[0]).first?.source }
    guard let source, source.kind == .ankiImport else {
      if isOfType { throw Failure("only a deck from Anki has note types", file: argument) }
      return
    }
    guard resolver.catalog.isLinked(source) else {
      let takesMasks =
        try content == .masks && NoteStore(path: source.storePath).types().values.contains(where: OcclusionNote.isType)
      if isOfType || takesMasks { file = source.storePath }
      return
    }
    file = source.storePath
    guard let decks = resolver.catalog.linkedDecks, decks.id(of: deck).map(decks.isHome) != true else { return }
    throw Failure(
      decks.id(of: deck) == nil
        ? "\(deck) is none of Anki's decks; name one, or make it in Anki"
        : "\(deck) is a filtered deck, which takes no new cards; name another")
  }

  private init(finding argument: String, resolver: DeckResolver, prefersMarkdown: Bool) throws {
    file = Path.resolved(argument)
    deck = argument
    let status = Files.status(of: argument)
    let suffix = Path.suffix(of: argument)
    if !status.isRegular, let name = try? status.exists ? resolver.find(argument) : resolver.knownName(argument) {
      try chooseFile(ofDeck: name, resolver: resolver)
    } else if !status.exists, Self.unwritableSuffixes.contains(suffix) {
      throw Failure("kuchi cannot make this kind of file; use .tsv, .csv or .md", file: argument)
    } else if status.exists || argument.includes("/") || Self.writableSuffixes.contains(suffix) {
      source = resolver.catalog.source(at: file)
      deck = source?.name ?? DeckSource.name(for: file, isFolder: status.isFolder)
      guard status.isFolder else { return }
      let reach = resolver.catalog.reach(of: DeckSource(path: file))
      file = Self.ownFile(of: file)
      try reach.checkWriting(file)
    } else {
      self = try AddDestination(newDeck: argument, catalog: resolver.catalog, suffix: prefersMarkdown ? "md" : "tsv")
    }
  }

  /// Chooses the file for a new deck. A subdeck of a folder or of an import goes in there, and any other deck on a
  /// shelf.
  init(newDeck name: String, catalog: Catalog, suffix: String = "tsv") throws {
    let levels = DeckName.levels(of: name).map(\.trimmed)
    deck = DeckName.joining(levels)
    guard !deck.isEmpty else { throw Failure("a deck needs a name") }
    if catalog.shelves.unreachableDecks.contains(where: { $0.name == levels[0] }),
      let absence = catalog.missingSyncFolderFailure
    {
      throw absence
    }
    if let parent = DeckName.lineage(of: deck).dropLast().first, catalog.linkedNames.contains(parent) {
      throw Failure("\(parent) is linked; make \(deck) in Anki")
    }
    source = catalog.source(named: levels[0]).flatMap { $0.isFolder ? $0 : nil }
    let components =
      source.map { [$0.identity] + levels.dropFirst().map(Path.safeName) } ?? [catalog.shelves.forNewDecks]
      + levels.map(Path.safeName)
    file = components.joined(separator: "/") + "." + suffix
  }

  /// Returns the name of the file for cards that are added to an imported deck. If a file name cannot spell the deck's
  /// name exactly, a digest keeps it apart from other decks' files.
  static func addedFile(forDeck given: String) -> String {
    let deck = given + " (added)"
    let name = Path.safeName(DeckName.levels(of: deck).joined(separator: " - "))
    let isFaithful = name.pieces(" - ") == DeckName.levels(of: deck) && DeckFolder.mayHoldCards("\(name).tsv")
    return isFaithful ? "\(name).tsv" : "\(name.substituting("~", "_")) \(Digest.hex(deck).prefix(6)).tsv"
  }

  /// Returns where in a note store the card goes, or nil if the destination is an ordinary file.
  func target(type: String? = nil) -> NoteBatch.Target? {
    NoteStore.isStore(file) ? NoteBatch.Target(store: file, deck: deck, type: type) : nil
  }

  func editor(in batch: EditBatch, options: ReadingOptions = ReadingOptions(), note: [Field] = []) throws -> FileEditor
  {
    // Among Anki's notes, a plain file says which deck it belongs to.
    let heading = source?.kind == .ankiImport && !DeckFile.isMarkdown(file) ? "#deck:\(deck)\n" : ""
    return try batch.editor(
      of: file, in: source, options: options, template: heading + FileEditor.template(for: file, note: note))
  }

  /// Returns the field that names the deck in a file's deck column. Nil if there is no such column, or the deck is the
  /// file's own.
  func deckField(in editor: FileEditor) -> Field? {
    guard let source, editor.hasDeckColumn else { return nil }
    return (editor.namesDecks ? deck : deck.after(source.deckName(of: file) + DeckName.separator)).map {
      Field(.deck, $0)
    }
  }

  /// Puts the file on the list, once it has its cards.
  func enlist(with resolver: DeckResolver, options: ReadingOptions) throws {
    let inLibrary = resolver.catalog.shelves.entry(holding: file)
    _ = try resolver.resolve(source?.path ?? inLibrary ?? file, options: options, for: .adding(to: file))
    try resolver.catalog.noteSharedDecks()
  }

  /// Sets the file, source and name for a known deck. A deck that was taken off the list still has its file.
  private mutating func chooseFile(ofDeck name: String, resolver: DeckResolver) throws {
    let catalog = resolver.catalog
    try resolver.refresher.scan(catalog.sources(of: FlashDeck([name])))
    let own = catalog.parts(named: name).first {
      $0.part.name == name && $0.source.kind != .ankiImport && !DeckFolder.isCopy($0.part.path)
    }
    // Another source may hold only a subdeck of it.
    let sources = catalog.sources(of: FlashDeck([name]))
    let fromAnki =
      sources.first { catalog.isLinked($0) } ?? catalog.parts(named: name).first { $0.part.name == name }?.source
    guard let holder = own?.source ?? fromAnki ?? sources.first else {
      throw Failure("no such deck; see `kuchi decks`", file: name)
    }
    (deck, source, file) = (name, holder, holder.identity)
    switch holder.kind {
    case .builtIn, .file: file = catalog.writablePath(of: file, in: holder)
    case .missing: throw Failure("no such file; put it back, or remove the deck", file: file)
    case .ankiImport: file += "/" + Self.addedFile(forDeck: name)
    case .folder:
      let folder = ([file] + DeckName.levels(of: name).dropFirst()).joined(separator: "/")
      file =
        own?.part.path ?? holder.files.first { holder.deckName(of: $0) == name && Path.suffix(of: $0) == "tsv" }
        ?? Self.ownFile(of: folder)
    }
  }

  /// The file that holds a folder's own cards.
  private static func ownFile(of folder: String) -> String { "\(folder)/\(Path.name(of: folder)).tsv" }
}
