import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// The changes to decks' files that one step makes, and the links that keep their cards' histories.
final class EditBatch {
  private let catalog: CatalogSnapshot
  private let reader: DeckReader
  private var editors: [String: FileEditor] = [:]
  /// The reading options of each open file, by its path.
  private var options: [String: ReadingOptions] = [:]
  /// By destination path, the original cards of each note that was moved or copied there.
  private var arrivals: [String: [[FlashCard]]] = [:]
  /// The paths of the open files whose layouts are to be stored.
  private var laidOut: Set<String> = []
  private let excerpt: Excerpt?
  /// The outcome of each file's edits, set by `finish`.
  private(set) var outcomes: [EditOutcome] = []

  /// The notes whose text was changed on purpose, so that they need not read the same after a move.
  private var altered: Set<Origin> = []

  init(_ catalog: CatalogSnapshot, reader: DeckReader, excerpt: Excerpt?) {
    (self.catalog, self.reader, self.excerpt) = (catalog, reader, excerpt)
  }

  /// Returns the editor of the card's file. A built-in deck is edited in a copy in the library.
  func editor(of card: FlashCard) throws -> FileEditor {
    let source = catalog.part(inFile: card.origin.file)?.source
    return try editor(
      of: source.map { catalog.writablePath(of: card.origin.file, in: $0) } ?? card.origin.file, in: source)
  }

  func editor(
    of path: String, in source: DeckSource?, options given: ReadingOptions = ReadingOptions(), template: String = ""
  ) throws -> FileEditor {
    if let known = editors[path] { return known }
    if let source, source.isFolder { try catalog.reach(of: source).checkWriting(path) }
    let chosen = (source?.options ?? ReadingOptions()).overridden(by: given)
    var holder = source ?? DeckSource(path: path)
    holder.options = chosen
    if holder.kind != .ankiImport { laidOut.insert(path) }
    let editor = try FileEditor(
      path: path, reader.reading(of: path, in: holder),
      template: source?.kind == .builtIn ? source?.builtIn?.text ?? "" : template,
      excerpt: path == excerpt?.path ? excerpt?.lines : nil)
    (editors[path], options[path]) = (editor, chosen)
    return editor
  }

  func tag(_ card: FlashCard, adding added: [String], removing removed: [String]) throws {
    let gained = added.filter { tag in !card.tags.contains { $0.caseFolded == tag.caseFolded } }
    let lost = card.tagsWithoutFlag.filter { tag in removed.contains { TagList.covers($0, tag) } }
    guard !gained.isEmpty || !lost.isEmpty else { return }
    let editor = try editor(of: card)
    if !lost.isEmpty, case let own = TagList(try editor.fields(of: card)[.tags]).tags,
      let shared = lost.first(where: { !own.contains($0) })
    {
      throw Failure(
        "the tag '\(shared)' is given to more cards than this, above it; take it out in your editor", file: editor.path,
        line: card.origin.line)
    }
    altered.insert(card.origin)
    try editor.set(card) { fields in
      var list = TagList(fields[.tags])
      list.add(gained)
      list.remove(lost)
      return [Field(.tags, list.text)]
    }
  }

  func set(_ name: String, of card: FlashCard, to text: String) throws {
    let editor = try editor(of: card)
    altered.insert(card.origin)
    let role = ParsedDeck.Role.named(name)
    try editor.set(card) { fields in
      let named = fields.place(named: name).map { fields[$0] }
      guard
        var field = named
          ?? fields.wanted.first(where: { $0.name.caseFolded == name.caseFolded || ($0.role == role && role != .extra) }
          )
      else {
        guard !fields.isEmpty else { throw FileEditor.unusualShape(of: card, in: editor.path) }
        let names = fields.map(\.name).joined(separator: ", ")
        throw Failure("this card has no field '\(name)'; it has \(names)", file: editor.path, line: card.origin.line)
      }
      // The marks of a Markdown cloze are part of its text.
      if field.markup != .markdown || fields.contains(where: { $0.role == .answer }) { field.markup = .plain }
      field.text = text
      return [field]
    }
  }

  func delete(_ card: FlashCard) throws {
    try editor(of: card).delete(card)
  }

  func move(_ card: FlashCard, to destination: FileEditor, deck: Field?) throws {
    let editor = try editor(of: card)
    guard editor !== destination else { return try editor.set(card) { _ in [deck ?? Field(.deck)] } }
    arrivals[destination.path, default: []] += try editor.move(card, to: destination, deck: deck)
  }

  /// Copies a card's note to `destination`, adding `tags`. The source is no part of this step, so it stays as it is.
  func copy(_ card: FlashCard, from source: FileEditor, adding tags: [String], to destination: FileEditor, deck: Field?)
    throws
  {
    arrivals[destination.path, default: []] += try source.move(card, to: destination, deck: deck, adding: tags)
  }

  /// Reads every edited file back, and adds its changes to `step` and the links for its cards to `entries`.
  func finish(into step: inout JournalStep, entries: inout [Journal.Entry]) throws {
    outcomes = try editors.keys.sorted().compactMap { try editors[$0]?.finish() }
    for outcome in outcomes where !outcome.change.hunks.isEmpty {
      let path = outcome.change.path
      step.files.append(outcome.change)
      if laidOut.contains(path) {
        step.layouts.append(
          StoredLayout(
            path: path, optionsKey: options[path]?.fingerprint ?? "", layout: outcome.after.layout,
            sketch: Sketch(of: outcome.after.cards, in: outcome.change.result)))
      }
      var pairs = outcome.successors
      for (olds, news) in zip(arrivals[path] ?? [], outcome.added) {
        try copyMedia(of: olds, for: news, into: &step)
        pairs += zip(olds, news).filter { $0.id != $1.id }
      }
      for (old, new) in pairs {
        let texts = [old, new].map {
          $0.id.isHash ? CardText($0, optionsKey: options[$0.origin.file]?.fingerprint ?? "") : nil
        }
        entries += [(.link(new.id), old.id, texts[0]), (.link(old.id), new.id, texts[1])]
      }
      step.changes.cards.formUnion(
        (outcome.replaced + outcome.rewritten + outcome.deleted + outcome.added.joined()).map(\.id))
    }
  }

  /// Copies the pictures and sounds of moved cards to their new folder. Throws if a card would lose content or tags.
  private func copyMedia(of olds: [FlashCard], for news: [FlashCard], into step: inout JournalStep) throws {
    func content(_ card: FlashCard) -> [String] {
      let own = card.challenge
      let texts =
        [own.question, own.answer].map { $0.plain.collapsed + " \($0.inlays.count { !$0.isTag && $0.kind != .rule })" }
        + own.extras.map(\.text.plain.collapsed).sorted()
      return texts + [own.pronunciation ?? "", own.details.hint ?? ""] + own.media.map(\.name).sorted()
        + own.details.choices.map(\.text)
    }
    let keepsTags = zip(olds, news).allSatisfy { Set($0.tags).isSubset(of: $1.tags) }
    guard altered.contains(olds[0].origin) || (keepsTags && olds.map(content) == news.map(content)) else {
      throw Failure(
        "this card would lose \(keepsTags ? "some of what it shows" : "its tags") in \(Path.name(of: news[0].origin.file)); move it to a deck that has a place for that, or in your editor",
        file: olds[0].origin.file, line: olds[0].origin.line)
    }
    for (old, new) in zip(olds.flatMap(\.challenge.media), news.flatMap(\.challenge.media)) {
      guard let source = MediaFiles.locate(old), case let bytes = try Files.bytes(of: source) else { continue }
      let (found, copy) = (MediaFiles.locate(new), "\(new.folder)/\(new.name)")
      if let found, try Files.bytes(of: found) == bytes { continue }
      guard found == nil, !Path.components(of: new.name).contains(".."),
        catalog.reach(ofFile: news[0].origin.file).holds(copy),
        case .success = MediaFiles.pathIfCopyable(old, within: catalog.reach(ofFile: olds[0].origin.file))
      else {
        throw Failure(
          "'\(old.name)' cannot go with the card to \(new.folder); copy it there first", file: olds[0].origin.file,
          line: olds[0].origin.line)
      }
      if !step.files.contains(where: { $0.path == copy }) { step.files.append(FileChange(making: copy, with: bytes)) }
    }
  }
}
