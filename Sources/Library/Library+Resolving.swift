import DeckFiles
import Learning
import Platform
import UnicodeText

/// From what a user types to a deck.
extension Library {
  /// The name of the deck that an argument means: a file, a folder or a name. With `remembers`, a path joins the list
  /// with its options, and a deck that was removed comes back.
  package func resolve(_ argument: String, options: ReadingOptions = ReadingOptions(), remembers: Bool) throws -> String
  {
    try guarded {
      let status = Files.status(of: argument)
      let isName = !status.exists || (status.is_folder && roots.contains { $0.name == argument })
      return try isName
        ? resolve(name: argument, options: options, remembers: remembers)
        : resolve(path: argument, isFolder: status.is_folder, options: options, remembers: remembers)
    }
  }

  /// The top-level deck that stands for a root's cards, if there is one: Anki's files name their own decks.
  package func title(of name: String) throws -> String {
    let all = try guarded(parts)
    let tops = Set(all.filter { $0.root.name == name }.map { DeckName.lineage(of: $0.part.name)[0] })
    guard tops.count == 1, let top = tops.first else { return name }
    let isShared = all.contains { $0.root.name != name && DeckName.contains(top, $0.part.name) }
    return isShared ? name : top
  }

  /// The name of a deck that is on the list, given by name or by path.
  package func listedName(_ argument: String) throws -> String {
    let path = Path.resolved(argument)
    if let root = roots.first(where: { $0.path == path || $0.name == argument }) { return root.name }
    let listed = roots.map(\.name)
    let name = try resolve(argument, remembers: false)
    let own = try guarded { try roots(of: FlashDeck([name])) }
    guard own.contains(where: { listed.contains($0.name) }) else {
      throw Failure("is not on the list; see `kuchi decks`", file: argument)
    }
    return name
  }

  /// The deck's name as the list spells it.
  func knownName(_ typed: String) throws -> String {
    if try roots.contains(where: { $0.name == typed }) || allNames().contains(typed) { return typed }
    try lookOnce(at: roots)
    let all = try allNames()
    if all.contains(typed) { return typed }
    func loosely(_ name: String) -> String { name.searchFolded.substituting("-", " ").substituting("_", " ") }
    if let name = all.first(where: { loosely($0) == loosely(typed) }) { return name }
    if let gone = roots.first(where: { $0.path == Path.resolved(typed) }) { return gone.name }
    let suggestion = closest(to: typed, among: all).map { "did you mean '\($0)'?" }
    throw Failure("no such file or deck; \(suggestion ?? "check the path, or see `kuchi decks`")", file: typed)
  }

  /// The listed root that is, or holds, a path; otherwise a new one.
  func root(at path: String, options: ReadingOptions) -> DeckRoot {
    if let same = roots.first(where: { $0.path == path }) { return same }
    let holder = roots.first { root in
      guard let folder = root.path, !root.isRemoved else { return false }
      return Path.relative(path, to: folder) != nil && !NoteType.areKept(in: folder)
    }
    if let holder, options.isEmpty, holder.files.contains(where: { $0 == path || Path.relative($0, to: path) != nil }) {
      return holder
    }
    let name = DeckRoot.name(for: path)
    // A file that has moved keeps its name and its settings.
    if let moved = roots.first(where: { $0.name == name && $0.isMissing }) {
      return DeckRoot(name: name, path: path, options: moved.options)
    }
    // With the name of one of Anki's decks, it would be studied together with that deck.
    return DeckRoot(name: unusedName(like: name, besides: (try? allNames()) ?? []), path: path)
  }

  /// A name that no other root has, and that is not among `taken`.
  func unusedName(like name: String, besides taken: [String] = []) -> String {
    var candidate = name
    for number in 2... {
      guard taken.contains(candidate) || roots.contains(where: { $0.name == candidate }) else { break }
      candidate = "\(name) (\(number))"
    }
    return candidate
  }

  private func allNames() throws -> [String] {
    try roots.map(\.name) + parts().flatMap { DeckName.lineage(of: $0.part.name) }
  }

  private func resolve(path argument: String, isFolder: Bool, options: ReadingOptions, remembers: Bool) throws -> String
  {
    let path = Path.resolved(argument)
    let root = root(at: path, options: options)
    guard let inside = Path.relative(path, to: root.identity) else {
      return try open(root, calledAs: argument, options: options, remembers: remembers)
    }
    let name = isFolder ? DeckName.joining([root.name] + Path.components(of: inside)) : root.deckName(of: path)
    if let known = try? resolve(name: name, options: options, remembers: remembers) { return known }
    // A file that names its own deck is not known by its path's name, and is opened by itself.
    let alone = DeckRoot(name: unusedName(like: DeckRoot.name(for: path)), path: path)
    return try open(alone, calledAs: argument, options: options, remembers: remembers)
  }

  private func resolve(name typed: String, options: ReadingOptions, remembers: Bool) throws -> String {
    let name = try knownName(typed)
    if let root = roots.first(where: { $0.name == name }) {
      return try open(root, calledAs: nil, options: options, remembers: remembers)
    }
    if remembers { try restore(DeckName.lineage(of: name)) }
    guard DeckName.lineage(of: name).allSatisfy({ config[ConfigFile.Note.removed, $0] == nil }) else {
      throw Failure("was taken off the list; studying it brings it back", file: name)
    }
    return name
  }

  /// Reads a root for this run, and refuses one that has no cards.
  private func open(_ given: DeckRoot, calledAs argument: String?, options: ReadingOptions, remembers: Bool) throws
    -> String
  {
    var root = given
    root.options = root.options.overridden(by: options)
    root.isRemoved = false
    visit(root, replacing: root.name)
    try index.prune { identity, reading in
      roots.contains { $0.identity == identity && $0.options.fingerprint == reading }
    }
    try look(at: root)
    let decks = try parts().filter { $0.root.name == root.name }.map(\.part.name)
    guard !decks.isEmpty else { throw try emptiness(of: root, calledAs: argument ?? root.identity) }
    // A read-only disk must not keep the cards from being shown.
    if remembers, (try? enlist(root, restoring: decks)) != nil { visit(nil, replacing: root.name) }
    return root.name
  }

  /// Why a root has no cards.
  private func emptiness(of root: DeckRoot, calledAs file: String) throws -> Failure {
    if var failure = reports[root.name]?.failures.first {
      if failure.file == root.path { failure.file = file }
      return failure
    }
    let reading = root.files == [root.identity] ? try root.read(root.identity, scratch: home.scratch) : nil
    if let problem = reading?.problems.first {
      return Failure("no cards were found: \(problem.message)", file: file, line: problem.line)
    }
    return Failure("no cards were found; write one a line, as a question, a tab or a comma, and an answer", file: file)
  }
}
