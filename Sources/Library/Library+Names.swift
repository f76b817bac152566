import DeckFiles
import Learning
import Platform
import UnicodeText

/// From what a user types to a deck, and the list of decks.
extension Library {
  /// The deck that was studied last; nil before the first time.
  package var lastDeck: FlashDeck? {
    config[ConfigFile.Note.lastDeck, nil].map { text in
      FlashDeck(text.begins("[") ? (try? JSON(parsing: text))?.elements.compactMap(\.text) ?? [text] : [text])
    }
  }

  package func remember(_ deck: FlashDeck) throws {
    let isPlain = deck.names.count == 1 && !deck.names[0].begins("[")
    let builtIn = roots.filter { $0.path == nil && deck.names.contains($0.name) }
    try updateConfig { config in
      config.set(ConfigFile.Note.lastDeck, to: isPlain ? deck.names[0] : JSON(deck.names).encoded, in: nil)
      for root in builtIn { config.set(ConfigFile.Note.inUse, to: "yes", in: root.name) }
    }
  }

  /// The name of the deck that an argument means: a file, a folder or a name. With `remembers`, a path joins the list
  /// with its options, and a deck that was removed comes back.
  package func resolve(_ argument: String, options: ReadingOptions = ReadingOptions(), remembers: Bool) throws -> String
  {
    try guarded {
      let status = Files.status(of: argument)
      guard status.exists, !(status.is_folder && roots.contains { $0.name == argument }) else {
        return try resolve(name: argument, options: options, remembers: remembers)
      }
      let path = Path.resolved(argument)
      let root = root(at: path, options: options)
      guard let inside = Path.relative(path, to: root.identity) else {
        return try open(root, calledAs: argument, options: options, remembers: remembers)
      }
      let name =
        status.is_folder ? DeckName.joining([root.name] + Path.components(of: inside)) : root.deckName(of: path)
      // A file that names its own deck is not known by its path's name, and is then opened by itself.
      if let known = try? resolve(name: name, options: options, remembers: remembers) { return known }
      let alone = DeckRoot(name: unusedName(like: DeckRoot.name(for: path)), path: path)
      return try open(alone, calledAs: argument, options: options, remembers: remembers)
    }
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
    (root.options, root.isRemoved) = (root.options.overridden(by: options), false)
    visit(root, replacing: root.name)
    try index.prune { identity, reading in
      roots.contains { $0.identity == identity && $0.options.fingerprint == reading }
    }
    try look(at: root)
    let decks = try parts().filter { $0.root.name == root.name }.map(\.part.name)
    guard !decks.isEmpty else { throw try emptiness(of: root, calledAs: argument) }
    // A read-only disk must not keep the cards from being shown.
    if remembers, (try? enlist(root, restoring: decks)) != nil { visit(nil, replacing: root.name) }
    return root.name
  }

  /// The top-level deck that stands for a root's cards, if there is one: Anki's files name their own decks.
  package func title(of name: String) throws -> String {
    try guarded {
      let all = try parts()
      let tops = Set(all.filter { $0.root.name == name }.map { DeckName.lineage(of: $0.part.name)[0] })
      guard tops.count == 1, let top = tops.first else { return name }
      return all.contains { $0.root.name != name && DeckName.contains(top, $0.part.name) } ? name : top
    }
  }

  /// What is wrong with a deck's files, as they were last looked at.
  package func problems(in deck: FlashDeck) throws -> [Failure] {
    try guarded { try roots(of: deck).flatMap(problems) }
  }

  func problems(in root: DeckRoot) throws -> [Failure] {
    guard let report = reports[root.name] else { return [] }
    return try report.failures
      + report.flawed.flatMap { file, _ in
        try root.read(file, scratch: home.scratch)?.problems.map { Failure($0.message, file: file, line: $0.line) }
          ?? []
      }
  }

  /// Reads the files of a path or a deck afresh, with the options that are remembered for them and then `options`.
  package func readings(of argument: String, options: ReadingOptions) throws -> [(
    file: String, reading: Result<DeckReading, Failure>
  )] {
    let isPath = Files.exists(argument)
    let deck = FlashDeck(isPath ? [] : [try guarded { try knownName(argument) }])
    var chosen = try isPath ? [DeckRoot(name: argument, path: argument)] : guarded { try roots(of: deck) }
    if isPath { chosen[0].options = root(at: Path.resolved(argument), options: ReadingOptions()).options }
    var readings: [(file: String, reading: Result<DeckReading, Failure>)] = []
    for var root in chosen {
      root.options = root.options.overridden(by: options)
      for file in root.files {
        do {
          if let reading = try root.read(file, scratch: home.scratch) { readings.append((file, .success(reading))) }
        } catch let failure as Failure { readings.append((file, .failure(failure))) }
      }
    }
    return readings
  }

  /// Every name on the list, for showing all their cards.
  package var allDecks: FlashDeck { FlashDeck(roots.filter { !$0.isRemoved && !$0.isMissing }.map(\.name)) }

  package func decks(at now: Moment) throws -> [DeckSummary] {
    reloadConfig()
    try catchUp(at: now)
    return try guarded {
      let listed = roots.filter { !$0.isRemoved }
      try listed.forEach(look)
      let parts = try parts().filter { !isRemoved($0.part, of: $0.root) }
      var members: [String: [(part: DeckIndex.Part, root: DeckRoot)]] = [:]
      for entry in parts {
        for name in DeckName.lineage(of: entry.part.name) { members[name, default: []].append(entry) }
      }
      let answered = try Agenda.Answered(on: today(at: now), in: index.database)
      var summaries = try members.map { name, entries in
        var summary = DeckSummary(name: name, path: Self.commonPath(of: entries, named: name))
        let all = entries.map { Selection.Member($0.part, settings: settings(for: $0.part.name, root: $0.root)) }
        let selection = Selection(all, tag: nil, search: nil, database: index.database)
        summary.outlook = try outlook(of: selection, answered: answered, extraNew: 0, on: today(at: now))
        summary.isInUse = entries.contains(where: \.root.isInUse)
        return summary
      }
      let withCards = Set(try self.parts().map(\.root.name))
      for root in listed where !withCards.contains(root.name) && members[root.name] == nil {
        var summary = DeckSummary(name: root.name, path: root.path)
        (summary.isMissing, summary.trouble) = (root.isMissing, reports[root.name]?.failures.first?.description)
        summaries.append(summary)
      }
      // The built-in decks come last, in their own order.
      func order(_ deck: DeckSummary) -> (Int, String) {
        (
          BuiltInDeck.all.firstIndex { DeckName.contains($0.name, deck.name) } ?? -1,
          DeckName.levels(of: deck.name).map { DeckFolder.naturalKey($0) + $0 }.joined(separator: "\0")
        )
      }
      return summaries.map { (order($0), $0) }.sorted { $0.0 < $1.0 }.map(\.1)
    }
  }

  /// The name of a deck that is on the list, given by name or by path.
  package func listedName(_ argument: String) throws -> String {
    if let root = roots.first(where: { $0.path == Path.resolved(argument) || $0.name == argument }) { return root.name }
    let listed = roots.map(\.name)
    let name = try resolve(argument, remembers: false)
    guard try guarded({ try roots(of: FlashDeck([name])) }).contains(where: { listed.contains($0.name) }) else {
      throw Failure("is not on the list; see `kuchi decks`", file: argument)
    }
    return name
  }

  package func remove(deck name: String) throws {
    let isRemembered = config[ConfigFile.Note.path, name] != nil
    let wasLast = lastDeck?.names.contains { DeckName.contains(name, $0) } == true
    // A file whose every deck goes is forgotten as a whole.
    let emptied = try Dictionary(grouping: guarded(parts), by: \.root.name).filter {
      $1.allSatisfy { DeckName.contains(name, $0.part.name) }
    }.keys
    visit(nil, replacing: name)
    try updateConfig { config in
      for root in emptied + (isRemembered ? [name] : []) where config[ConfigFile.Note.path, root] != nil {
        config.set(ConfigFile.Note.path, to: nil, in: root)
        config.set(ReadingOptions(), in: root)
      }
      if !isRemembered { config.set(ConfigFile.Note.removed, to: "yes", in: name) }
      if wasLast { config.set(ConfigFile.Note.lastDeck, to: "[]", in: nil) }
    }
  }

  /// Puts a root on the list, with its options and all of its decks.
  func enlist(_ root: DeckRoot, restoring decks: [String]) throws {
    let isOutside = root.path.map { Path.folder(of: $0) != home.decks } == true
    try restore([root.name] + Set(decks.flatMap(DeckName.lineage)))
    try updateConfig { config in
      if isOutside, config[ConfigFile.Note.path, root.name].map(home.expanding) != root.path {
        config.set(ConfigFile.Note.path, to: root.path, in: root.name)
      }
      if config.readingOptions(in: root.name) != root.options { config.set(root.options, in: root.name) }
    }
  }

  /// A name that no other root has, and whose section does not belong to a built-in deck.
  func unusedName(like name: String) -> String {
    (1...).lazy.map { $0 == 1 ? name : "\(name) (\($0))" }.first { name in !self.roots.contains { $0.name == name } }
      ?? name
  }

  private func restore(_ names: [String]) throws {
    let removed = names.filter { config[ConfigFile.Note.removed, $0] != nil }
    try updateConfig { config in for name in removed { config.set(ConfigFile.Note.removed, to: nil, in: name) } }
  }

  /// The listed root that is, or holds, a path; otherwise a new one.
  private func root(at path: String, options: ReadingOptions) -> DeckRoot {
    if let same = roots.first(where: { $0.path == path }) { return same }
    let holder = roots.first { root in
      root.path.map { Path.relative(path, to: $0) != nil && !NoteType.areKept(in: $0) } == true
        && !root.isRemoved
    }
    if let holder, options.isEmpty, holder.files.contains(where: { $0 == path || Path.relative($0, to: path) != nil }) {
      return holder
    }
    let name = DeckRoot.name(for: path)
    // A file that has moved keeps its name and its settings.
    let moved = roots.first { $0.name == name && $0.isMissing }
    return DeckRoot(
      name: moved?.name ?? unusedName(like: name), path: path, options: moved?.options ?? ReadingOptions())
  }

  /// The deck's name as the list spells it.
  func knownName(_ typed: String) throws -> String {
    func names() throws -> [String] { try roots.map(\.name) + parts().flatMap { DeckName.lineage(of: $0.part.name) } }
    if try names().contains(typed) { return typed }
    for root in roots where reports[root.name] == nil { try look(at: root) }
    let all = try names()
    let loosely: (String) -> String = { $0.searchFolded.substituting("-", " ").substituting("_", " ") }
    if let name = all.first(where: { $0 == typed }) ?? all.first(where: { loosely($0) == loosely(typed) }) {
      return name
    }
    if let gone = roots.first(where: { $0.path == Path.resolved(typed) }) { return gone.name }
    let advice =
      closest(to: typed, among: all).map { "did you mean '\($0)'?" } ?? "check the path, or see `kuchi decks`"
    throw Failure("no such file or deck; \(advice)", file: typed)
  }

  private func emptiness(of root: DeckRoot, calledAs argument: String?) throws -> Failure {
    let file = argument ?? root.identity
    if var failure = reports[root.name]?.failures.first {
      if failure.file == root.path { failure.file = file }
      return failure
    }
    if root.files == [root.identity], let problem = try root.read(root.identity, scratch: home.scratch)?.problems.first
    {
      return Failure("no cards were found: \(problem.message)", file: file, line: problem.line)
    }
    return Failure("no cards were found; write one a line, as a question, a tab or a comma, and an answer", file: file)
  }

  private static func commonPath(of entries: [(part: DeckIndex.Part, root: DeckRoot)], named name: String) -> String? {
    guard let first = entries.first, let root = first.root.path, entries.allSatisfy({ $0.root.name == first.root.name })
    else { return nil }
    if name == first.root.name { return root }
    let folder = ([root] + DeckName.levels(of: name).dropFirst()).joined(separator: "/")
    if DeckName.contains(first.root.name, name), Files.status(of: folder).is_folder { return folder }
    return entries.allSatisfy { $0.part.path == first.part.path } ? first.part.path : root
  }
}
