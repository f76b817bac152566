import DeckFiles
import Learning
import Platform
import SQLite
import UnicodeText

extension Library: DeckShelf {
  package func cards(in deck: FlashDeck, skipping: Int, limit: Int) throws -> [FlashCard] {
    try guarded {
      let selection = try selection(for: deck)
      return try selection.keys(skipping: skipping, limit: limit).compactMap {
        try selection.card(key: $0, isReversed: false)
      }
    }
  }

  /// Visits a deck's cards in file order, without holding them all.
  package func forEachCard(in deck: FlashDeck, _ visit: (FlashCard) throws -> Void) throws {
    let keys = try guarded { try self.selection(for: deck).keys() }
    let selection = try selection(for: deck)
    try index.database.snapshot {
      for key in keys {
        if let card = try guarded({ try selection.card(key: key, isReversed: false) }) { try visit(card) }
      }
    }
  }

  package func add(_ challenge: Challenge, to deck: String, at now: Moment) throws {
    _ = try add(challenge, to: deck, options: ReadingOptions(), at: now)
  }

  /// Appends a card to a deck, a file or a folder, which is created if need be. Returns the file that took it.
  package func add(_ challenge: Challenge, to deck: String, options: ReadingOptions, at now: Moment) throws -> String {
    guard !challenge.question.isEmpty, !challenge.answer.isEmpty else {
      throw Failure("a card needs a question and an answer; give both")
    }
    guard challenge.question.text.utf8.count + challenge.answer.text.utf8.count <= Limits.cardBytes else {
      throw Failure("the card is too large; split it")
    }
    try catchUp(at: now)
    let (file, root) = try guarded { try destination(for: deck) }
    let isNew = !Files.exists(file)
    try Files.makeFolder(Path.folder(of: file))
    if isNew, root.map({ NoteType.areKept(in: $0.identity) }) == true {
      // Among Anki's notes, a plain file says which deck it belongs to.
      try Files.replace(
        file, with: Array(("#deck:\(deck)\n" + DeckAppender.newFile(with: challenge, suffix: "tsv")).utf8))
    } else {
      try DeckAppender.append(challenge, to: file, options: (root?.options ?? ReadingOptions()).overridden(by: options))
    }
    reloadConfig()
    let top = Path.relative(file, to: home.decks).map { "\(home.decks)/\(Path.components(of: $0)[0])" }
    _ = try resolve(root?.path ?? top ?? file, options: options, remembers: true)
    return file
  }

  package func reset(deck: String, at now: Moment) throws {
    try catchUp(at: now)
    var changes: [(Event.Kind, CardID)] = []
    try forEachCard(in: FlashDeck([deck])) { card in
      if !card.schedule.isNew || card.schedule.memory != nil { changes.append((.reset(), card.id)) }
      if try index.schedule(of: card.id.reversed)?.isNew == false { changes.append((.reset(), card.id.reversed)) }
      if !card.isActive { changes.append((.restore, card.id)) }
    }
    try guarded {
      try history.transaction { for (kind, id) in changes { _ = try history.append(kind, to: id, at: now) } }
    }
    try catchUp(at: now)
  }

  package func editableOrigin(of card: FlashCard) throws -> Origin {
    guard let root = roots.first(where: { $0.path == nil && $0.identity == card.origin.file }) else {
      guard try Files.bytes(of: card.origin.file, atMost: 2) != Array("PK".utf8) else {
        throw Failure("is not a text file; edit it in your spreadsheet, and kuchi will notice", file: card.origin.file)
      }
      return card.origin
    }
    return Origin(file: try copyIntoLibrary(root), line: card.origin.line)
  }

  package func readingOptions(for deck: String) throws -> ReadingOptions { try fileRoot(of: deck).root.options }

  package func preview(deck: String, options: ReadingOptions) throws -> DeckReading {
    try DeckFile.read(fileRoot(of: deck).file, options: options, scratch: home.scratch)
  }

  package func setReadingOptions(_ options: ReadingOptions, for deck: String) throws {
    let name = try fileRoot(of: deck).root.name
    try updateConfig { $0.set(options, in: name) }
    visit(nil, replacing: name)
  }

  package func statistics(at now: Moment) throws -> Statistics {
    try catchUp(at: now)
    return try guarded {
      var statistics = Statistics(today: today(at: now))
      try index.addMarks(to: &statistics)
      let selection = try selection(for: FlashDeck())
      for member in selection.members {
        let sql =
          "SELECT \(member.dueColumn), count(*) FROM cards WHERE part = ? AND active AND \(member.dueColumn) < ? GROUP BY 1"
        try index.database.forEach(
          sql, .integer(member.part.key), .integer(statistics.today.number + Statistics.forecastDays)
        ) {
          statistics.add(due: $0.integer(1), on: Day($0.integer(0)))
        }
      }
      return statistics
    }
  }

  package func locate(_ media: Media) -> String? { MediaFiles.locate(media) }

  package func picture(_ media: Media) -> Picture? { locate(media).flatMap(MediaFiles.picture) }

  private func fileRoot(of deck: String) throws -> (root: DeckRoot, file: String) {
    let parts = try guarded { try selection(for: FlashDeck([deck])).members.map(\.part) }
    let roots = try roots(of: FlashDeck([deck]))
    guard roots.count == 1, let path = roots[0].path, let file = parts.first?.path ?? roots[0].files.first,
      !NoteType.areKept(in: path)
    else { throw Failure("only a deck that is read from a list of your own has reading options") }
    return (roots[0], file)
  }

  private func copyIntoLibrary(_ root: DeckRoot) throws -> String {
    let path = "\(home.decks)/\(root.name).tsv"
    try Files.makeFolder(home.decks)
    try Files.replace(path, with: Array((root.builtIn?.text ?? "").utf8))
    reloadConfig()
    // The copy is indexed before it changes, so that the change is seen as an edit.
    _ = try resolve(path, remembers: false)
    visit(nil, replacing: root.name)
    return path
  }

  private func destination(for deck: String) throws -> (file: String, root: DeckRoot?) {
    let status = Files.status(of: deck)
    if !status.is_regular, let name = try? status.exists ? resolve(deck, remembers: false) : knownName(deck) {
      return try file(ofDeck: name)
    }
    let suffix = Path.suffix(of: deck)
    guard status.exists || deck.includes("/") || ["tsv", "csv", "txt", "md", "json", "xlsx", "apkg"].contains(suffix)
    else {
      return file(ofNewDeck: deck)
    }
    guard status.exists || !["xlsx", "apkg"].contains(suffix) else {
      throw Failure("kuchi cannot make this kind of file; use .tsv, .csv or .md", file: deck)
    }
    let path = Path.resolved(deck)
    return (status.is_folder ? "\(path)/\(Path.name(of: path)).tsv" : path, roots.first { $0.path == path })
  }

  /// A new subdeck of a folder goes into that folder, and any other new deck into the library.
  private func file(ofNewDeck name: String) -> (file: String, root: DeckRoot?) {
    let levels = DeckName.levels(of: name).map { Path.safeName($0.trimmed) }
    let parent = roots.first { $0.name == levels[0] && Files.status(of: $0.identity).is_folder }
    let components = parent.map { [$0.identity] + levels.dropFirst() } ?? [home.decks] + levels
    return (components.joined(separator: "/") + ".tsv", parent)
  }

  private func file(ofDeck name: String) throws -> (file: String, root: DeckRoot?) {
    let parts = try selection(for: FlashDeck([name])).members.map(\.part)
    guard let root = try roots(of: FlashDeck([name])).first else {
      throw Failure("no such deck; see `kuchi decks`", file: name)
    }
    guard let path = root.path else { return (try copyIntoLibrary(root), nil) }
    guard !root.isMissing else { throw Failure("no such file; put it back, or remove the deck", file: path) }
    guard Files.status(of: path).is_folder else { return (path, root) }
    if NoteType.areKept(in: path) {
      return ("\(path)/\(NoteFile.name(forDeck: name + " (added)", suffix: "tsv"))", root)
    }
    let folder = ([path] + DeckName.levels(of: name).dropFirst()).joined(separator: "/")
    return (parts.first { $0.name == name }?.path ?? "\(folder)/\(Path.name(of: folder)).tsv", root)
  }
}
