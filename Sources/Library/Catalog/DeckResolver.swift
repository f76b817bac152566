import Learning
import Mining
import Platform
import UnicodeText

/// Turns what a user types into a deck's name, scanning whichever files that takes.
package struct DeckResolver {
  /// What a deck is wanted for, which decides whether it goes on the list.
  enum Purpose: Equatable {
    case looking
    /// A path joins the list with its options, and decks that were removed come back.
    case studying
    /// Like `studying`, but of a folder's removed decks only those in the given file come back.
    case adding(to: String)
  }

  private let catalog: Catalog
  private let refresher: Refresher
  private let deckList: DeckList

  init(catalog: Catalog, refresher: Refresher, deckList: DeckList) {
    (self.catalog, self.refresher, self.deckList) = (catalog, refresher, deckList)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  /// The name of the deck that an argument means: a file, a folder or a name. Nothing is remembered.
  package func find(_ argument: String, options: ReadingOptions = ReadingOptions()) throws -> String {
    try resolve(argument, options: options, for: .looking)
  }

  /// Returns the name of the deck that an argument means, as `find` does, and puts the deck on the list.
  package func open(_ argument: String, options: ReadingOptions = ReadingOptions()) throws -> String {
    try resolve(argument, options: options, for: .studying)
  }

  /// Returns the name of a deck that has only the first cards of a long list, so that one can be shown at once. `open`
  /// must follow before any is answered. Nil unless the argument is such a list, and has never been seen.
  package func preview(_ argument: String, options: ReadingOptions) throws -> String? {
    let path = Path.resolved(argument)
    guard Files.status(of: path).isRegular, snapshot.source(at: path) == nil, !MinedFile.isOnlyForMining(path) else {
      return nil
    }
    var source = source(for: path, options: options)
    source.options = source.options.overridden(by: options)
    return try source.identity == path && refresher.preview(source) ? title(of: source.name) : nil
  }

  /// Returns the one top-level deck that holds a source's cards and no others, or else `name`. The two can differ
  /// because Anki's files name their own decks.
  package func title(of name: String) -> String {
    let own = snapshot.parts(named: name).filter { $0.source.name == name }
    let tops = Set(own.map { DeckName.lineage(of: $0.part.name)[0] })
    guard tops.count == 1, let top = tops.first else { return name }
    let isShared = snapshot.parts(named: top).contains {
      $0.source.name != name && DeckName.contains(top, $0.part.name)
    }
    return isShared ? name : top
  }

  /// The name of a deck that is on the list, given by name or by path.
  package func listedName(_ argument: String) throws -> String {
    let path = Path.resolved(argument)
    if let source = snapshot.sources.first(where: { $0.path == path || $0.name == argument }) { return source.name }
    if deckList.lacking.contains(argument) { return argument }
    let listed = Set(snapshot.sources.map(\.name))
    let name = try find(argument)
    guard snapshot.sources(of: FlashDeck([name])).contains(where: { listed.contains($0.name) }) else {
      throw Failure("is not on the list; see `kuchi decks`", file: argument)
    }
    return name
  }

  /// Lists the indexed but unlisted file that has this card, such as one that `kuchi next FILE` read. Returns the
  /// deck's name, or nil if there is no such file.
  package func openSource(holding id: CardID) throws -> String? {
    let keys = try refresher.withIndex { try $0.parts(holding: id) }.map(\.source)
    return try keys.first {
      $0.optionsKey.isEmpty && Files.exists($0.identity) && snapshot.source(at: $0.identity) == nil
    }
    .map { try open($0.identity) }
  }

  func resolve(_ argument: String, options: ReadingOptions, for purpose: Purpose) throws -> String {
    refresher.endPreview()
    let status = Files.status(of: argument)
    let isName = !status.exists || (status.isFolder && snapshot.source(named: argument) != nil)
    return try isName
      ? resolve(name: argument, options: options, for: purpose)
      : resolve(path: argument, options: options, for: purpose)
  }

  /// Returns a typed deck name as the list spells it. Throws, with a suggestion, if there is no such deck.
  func knownName(_ typed: String) throws -> String {
    if snapshot.source(named: typed) != nil || !snapshot.parts(named: typed).isEmpty { return typed }
    try refresher.scanOnce(snapshot.sources)
    let all = snapshot.names
    if all.contains(typed) { return typed }
    func loosely(_ name: String) -> String { name.searchFolded.substituting("-", " ").substituting("_", " ") }
    if let name = all.first(where: { loosely($0) == loosely(typed) }) { return name }
    if let gone = snapshot.source(at: Path.resolved(typed)) { return gone.name }
    let suggestion = closest(to: typed, among: all).map { "did you mean '\($0)'?" }
    throw Failure("no such file or deck; \(suggestion ?? "check the path, or see `kuchi decks`")", file: typed)
  }

  /// Returns the listed source that is, or holds, a path, or else a new source for the path.
  func source(for path: String, options: ReadingOptions) -> DeckSource {
    if let same = snapshot.source(at: path) { return same }
    let holder = snapshot.listed.first { $0.kind == .folder && Path.relative(path, to: $0.identity) != nil }
    if let holder, options.isEmpty, holder.files.contains(where: { $0 == path || Path.relative($0, to: path) != nil }) {
      return holder
    }
    var source = DeckSource(path: path)
    if let moved = snapshot.source(named: source.name), moved.kind == .missing {
      // A file that has moved keeps its name and its settings.
      source.options = moved.options
    } else {
      let isAnyGone = snapshot.listed.contains { $0.path.map(Files.exists) == false }
      let former = (isAnyGone ? source.files : []).prefix(20).lazy.compactMap(refresher.reader().formerPath).first
        .flatMap(
          snapshot.source(holding:))
      if let former, !Files.exists(former.identity) { source.options = former.options }
      // A source that shared its name with one of Anki's decks would be studied together with that deck.
      source.name = DeckSource.unusedName(like: source.name) {
        snapshot.source(named: $0) == nil && snapshot.parts(named: $0).isEmpty
      }
    }
    return source
  }

  private func resolve(path argument: String, options: ReadingOptions, for purpose: Purpose) throws -> String {
    let path = Path.resolved(argument)
    let holder = source(for: path, options: options)
    guard let inside = Path.relative(path, to: holder.identity) else {
      return try admit(holder, calledAs: argument, options: options, for: purpose)
    }
    var alone = DeckSource(path: path)
    let name =
      alone.isFolder ? DeckName.joining([holder.name] + Path.components(of: inside)) : holder.deckName(of: path)
    try refresher.scan([holder])
    if let known = try? resolve(name: name, options: options, for: purpose) { return known }
    // A file that names its own deck is not known by its path's name, and is opened by itself.
    alone.name = DeckSource.unusedName(like: alone.name) { snapshot.source(named: $0) == nil }
    return try admit(alone, calledAs: argument, options: options, for: purpose)
  }

  private func resolve(name typed: String, options: ReadingOptions, for purpose: Purpose) throws -> String {
    let name = try knownName(typed)
    if let source = snapshot.source(named: name) {
      return try admit(source, calledAs: source.identity, options: options, for: purpose)
    }
    if purpose != .looking { try deckList.restore([name]) }
    guard !snapshot.isRemoved(deck: name) else {
      throw Failure("was taken off the list; studying it brings it back", file: name)
    }
    return name
  }

  /// Scans a source as a guest, lists it unless the purpose is `looking`, and returns its name. Throws if it has no
  /// cards.
  private func admit(_ given: DeckSource, calledAs argument: String, options: ReadingOptions, for purpose: Purpose)
    throws
    -> String
  {
    var source = given
    source.options = source.options.overridden(by: options)
    source.isRemoved = false
    catalog.admit(guest: source)
    source.mediaFolder = snapshot.source(named: source.name)?.mediaFolder
    do {
      try refresher.scan([source], pruning: true, isJoining: purpose != .looking)
    } catch let cancelled as LongWork.Cancelled {
      catalog.dismissGuest(named: source.name)
      throw cancelled
    }
    var parts = snapshot.parts(named: source.name).filter { $0.source.name == source.name }.map(\.part)
    // A file whose cards are withheld until the learner confirms its layout is let in, since the app asks about it.
    let isAsked = purpose == .studying && refresher.report(on: source)?.withheld.isEmpty == false
    guard !parts.isEmpty || isAsked || snapshot.isLinked(source) else {
      throw try noCardsFailure(of: source, calledAs: argument)
    }
    if case .adding(let file) = purpose { parts.removeAll { $0.path != file } }
    // A read-only disk must not keep the cards from being shown.
    guard purpose != .looking, let name = try? deckList.enlist(source, restoring: parts.map(\.name)) else {
      return source.name
    }
    catalog.dismissGuest(named: source.name)
    if name != source.name, let renamed = snapshot.source(named: name) { try refresher.scan([renamed]) }
    return name
  }

  /// Returns the failure that says why a source has no cards.
  private func noCardsFailure(of source: DeckSource, calledAs file: String) throws -> Failure {
    if var failure = refresher.report(on: source)?.failures.first {
      if failure.file == source.path { failure.file = file }
      return failure
    }
    if case let leftOut = try refresher.withIndex({ try $0.leftOut(of: source.key) }), let first = leftOut.first {
      return Failure(
        "\(counted(leftOut.count, "card")) left for Anki, and no other; such as \(first.message)", file: file)
    }
    let parsed = source.kind == .file ? try refresher.reader().read(source.identity, of: source) : nil
    if let problem = parsed?.problems.first {
      return Failure("no cards were found: \(problem.message)", file: file, line: problem.line)
    }
    return Failure(Self.absence(isFolder: source.isFolder), file: file)
  }

  package static func absence(isFolder: Bool) -> String {
    isFolder
      ? "no cards were found, and in a folder only what is marked as a card counts; --format headings makes one of each heading"
      : "no cards were found; write one a line, as a question, a tab or a comma, and an answer, or try --format or --separator"
  }
}
