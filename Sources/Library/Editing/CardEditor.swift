import Anki
import DeckFiles
import History
import Index
import Learning
import Platform
import UnicodeText

/// The operations that add and change cards. Each is one step of the journal.
package struct CardEditor: CardEditing {
  private let catalog: Catalog
  private let home: Home
  private let refresher: Refresher
  private let selector: CardSelector
  private let journal: Journal
  private let destinations: DestinationFinder
  private let batches: BatchMaker
  private let events: ChangeEvents
  private let adder: CardAdder
  private let noteFiles: NoteFiles

  init(
    catalog: Catalog, home: Home, refresher: Refresher, selector: CardSelector, journal: Journal,
    destinations: DestinationFinder, batches: BatchMaker, events: ChangeEvents, adder: CardAdder, noteFiles: NoteFiles
  ) {
    (self.catalog, self.home, self.refresher, self.selector) = (catalog, home, refresher, selector)
    (self.journal, self.destinations, self.batches, self.events) = (journal, destinations, batches, events)
    (self.adder, self.noteFiles) = (adder, noteFiles)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  package var lastStep: String? { journal.lastReport }

  package func undo(_ number: Int?, at now: Moment) throws -> Step? { try journal.undo(number, at: now) }

  package func skipStep(at now: Moment) throws -> String? { try journal.skip(at: now) }

  package func change(_ given: [FlashCard], by changes: [CardChange], isDryRun: Bool, at now: Moment) throws -> Step {
    let cards = try located(given)
    if changes.contains(where: \.removesFromDeck), let linked = cards.first(where: snapshot.isLinked) {
      throw Failure(
        "\(linked.deck) is linked, and kuchi neither deletes nor moves Anki's cards; set them aside, or do this in Anki"
      )
    }
    var destination: AddDestination?
    for case .move(let deck) in changes {
      destination = try destinations.destination(
        for: deck, holding: cards.allSatisfy { DeckFile.isMarkdown($0.origin.file) } ? .markdown : .plain)
    }
    let editsNote = changes.contains(where: \.editsNote)
    var seen: Set<Origin> = []
    let notes = editsNote ? cards.filter { seen.insert($0.origin).inserted } : []
    let files =
      Set(notes.map(\.origin.file).filter { !DeckSource.isBuiltIn($0) }) + [destination?.file].compactMap { $0 }
    let lone =
      cards.count == 1 && cards[0].origin.format != .stored && editsNote && !changes.contains(where: \.removesFromDeck)
      ? cards.first : nil
    let step = try perform(
      on: editsNote ? files + [home.decks + "/."] : [], rewriting: lone, at: now, isDryRun: isDryRun
    ) { batch in
      var step = JournalStep("", changes: Changes(cards: Set(cards.map(\.id.base))))
      var entries = try changes.flatMap { try events.entries(for: $0, on: cards, at: now) }
      let stored = batches.noteBatch(at: now)
      try stored.load(notesOf: notes)
      for change in changes where change.editsNote { try apply(change, to: notes, in: batch, or: stored) }
      if let destination { try move(cards, to: destination, in: batch, or: stored) }
      try batch.finish(into: &step, entries: &entries)
      stored.finish(into: &step, entries: &entries)
      let deleted =
        batch.outcomes.reduce(0) { $0 + $1.deleted.count }
        + step.savedNotes.values.joined().reduce(0) { $0 + $1.cards.count { !$0.isGone } }
      let count = changes.contains(.delete) ? deleted : cards.count
      let phrases = changes.enumerated().map {
        $1.report(on: $0 == 0 ? counted(count, "card") : count == 1 ? "it" : "them")
      }
      step.report =
        phrases.joined(separator: " and ") + (count > cards.count ? ", \(count - cards.count) of them as siblings" : "")
      return (step, entries)
    }
    if let destination, step.number != nil, Files.exists(destination.file) {
      try destinations.enlist(destination, options: ReadingOptions())
    }
    return step
  }

  package func draft(of given: FlashCard) throws -> Draft {
    let card = try located([given])[0]
    guard card.origin.format != .stored else { return try batches.noteBatch(at: refresher.now).draft(of: card) }
    func draft(in excerpt: Excerpt?) throws -> Draft {
      try batches.editBatch(excerpt: excerpt).editor(of: card).draft(of: card)
    }
    return try batches.excerpt(around: card).flatMap { try? draft(in: $0) } ?? draft(in: nil)
  }

  package func draft(for deck: String, type: String?) throws -> Draft {
    let destination = try destinations.destination(for: deck, holding: type == nil ? .plain : .typed)
    if let target = destination.target(type: type) {
      return try batches.noteBatch(at: refresher.now).draft(for: target)
    }
    var draft = try destination.editor(in: batches.editBatch()).draft(of: nil)
    if let source = destination.source, source.kind == .ankiImport {
      draft.noteTypes =
        (try? batches.noteBatch(at: refresher.now).draft(for: NoteBatch.Target(store: source.storePath, deck: deck)))?
        .noteTypes
        ?? []
    }
    return draft
  }

  package func save(_ fields: [Field], over draft: Draft, at now: Moment) throws -> Step {
    guard let card = try draft.card.map({ try located([$0])[0] }) else { throw Failure("there is no card to change") }
    let isStored = card.origin.format == .stored
    return try perform(on: [card.origin.file], rewriting: isStored ? nil : card, at: now) { batch in
      let stored = batches.noteBatch(at: now)
      var attachments: (pictures: Attachments, file: String)?
      if isStored {
        try stored.set(fields, over: draft.fields, of: card)
      } else {
        let file = try batch.editor(of: card)
        guard try file.editableFields(of: card) == draft.fields else {
          throw Failure(NoteBatch.changedMeanwhile, file: card.origin.file, line: card.origin.line)
        }
        var pictures = Attachments(beside: file.path, shelves: snapshot.shelves, at: now)
        let changed = try pictures.placed(in: zip(fields, draft.fields).filter { $0 != $1 }.map(\.0))
        try file.set(card) { _ in changed }
        attachments = (pictures, file.path)
      }
      var (step, entries) = (
        JournalStep("changed \(Self.title(of: card))", changes: Changes(cards: [card.id.base])), [Journal.Entry]()
      )
      try batch.finish(into: &step, entries: &entries)
      if let (pictures, file) = attachments {
        try pictures.finish(into: &step, of: file, after: batch, within: snapshot.reach(ofFile: file))
      }
      stored.finish(into: &step, entries: &entries)
      return (step, entries)
    }
  }

  package func add(_ notes: [[Field]], to deck: String, type: String?, at now: Moment) throws -> Step {
    try adder.add(notes, to: deck, type: type, options: ReadingOptions(), at: now).step
  }

  package func notes(pasted text: String) -> [[Field]] {
    guard let parsed = try? DeckFile.read(text: text, path: "pasted.txt"), parsed.cards.count > 1,
      parsed.problems.isEmpty,
      [.tsv, .csv, .list, .markdownTable].contains(parsed.format)
    else { return [] }
    return parsed.cards.filter { !$0.challenge.question.has(.cloze) }.map { card in
      let own = card.challenge
      let details = zip(
        Field.optional, [own.pronunciation ?? "", own.details.hint ?? "", card.tags.joined(separator: " ")])
      return [Field(.question, own.question.plain), Field(.answer, own.answer.plain)]
        + details.map { Field($0.role, $1) }
        + own.extras.map { Field(.extra, name: $0.name ?? "Notes", $0.text.plain) }
    }
  }

  package func prepareToEdit(_ card: FlashCard) throws -> (place: EditorPlace, changes: Changes) {
    let origin = try located([card])[0].origin
    guard origin.format != .stored else { return (try noteFiles.write(card), Changes()) }
    var place = EditorPlace(file: origin.file, line: origin.line)
    guard origin.format.isText else {
      let advice = "edit row \(origin.line) in your spreadsheet and save it, and kuchi will notice"
      throw Failure("is not a text file; \(advice)", file: Path.name(of: origin.file))
    }
    guard let source = snapshot.part(inFile: origin.file)?.source, source.kind == .builtIn else {
      return (place, Changes())
    }
    place.file = try copyIntoLibrary(source)
    return (place, Changes(cards: [card.id]))
  }

  package func finishEditing(at now: Moment) throws -> Step? { try noteFiles.takeEdits(at: now) }

  /// Runs `plan` as one step of the journal. A rewrite of one card in a long table is tried on an excerpt first, and on
  /// the whole file if that fails.
  private func perform(
    on files: [String], rewriting card: FlashCard?, at now: Moment, isDryRun: Bool = false,
    _ plan: (EditBatch) throws -> (step: JournalStep, entries: [Journal.Entry])
  ) throws -> Step {
    var settled: (excerpt: Excerpt, outcome: EditOutcome)?
    let step = try journal.perform(on: files, at: now, isDryRun: isDryRun) {
      guard let excerpt = try card.flatMap(batches.excerpt(around:)),
        case let batch = batches.editBatch(excerpt: excerpt),
        let planned = try? plan(batch), let outcome = batch.outcomes.first(where: { $0.change.path == excerpt.path }),
        try excerpt.leavesOtherRowsAlone(outcome)
      else { return try plan(batches.editBatch()) }
      settled = (excerpt, outcome)
      return planned
    }
    if step.number != nil, let settled { try settled.excerpt.index(settled.outcome) }
    return step
  }

  /// Returns the cards with their current origins and decks, in case their files have moved since they were dealt.
  private func located(_ cards: [FlashCard]) throws -> [FlashCard] {
    let gone = Set(cards.map(\.origin.file)).filter { !DeckSource.isBuiltIn($0) && !Files.exists($0) }
    guard !gone.isEmpty else { return cards }
    try refresher.scan(snapshot.listed.filter(\.isFolder))
    return try refresher.withIndex { index in
      let all = selector.selection(
        of: snapshot.parts.filter { !gone.contains($0.part.path) && $0.source.isFolder }, in: index)
      return try cards.map { card in
        var card = card
        if gone.contains(card.origin.file), let moved = try all.card(card.id) {
          (card.origin, card.deck) = (moved.origin, moved.deck)
        }
        return card
      }
    }
  }

  static func title(of card: FlashCard) -> String {
    "“\((card.challenge.questionFirst.question.plain.collapsed.nonEmpty ?? card.challenge.media.first.map { Path.name(of: $0.name) } ?? "").prefix(30))”"
  }

  private func copyIntoLibrary(_ builtIn: DeckSource) throws -> String {
    let path = snapshot.writablePath(of: builtIn.identity, in: builtIn)
    for folder in [home.decks, Path.folder(of: path)] { try Files.makeFolder(folder) }
    try Files.locking(folder: home.decks) {
      // Another kuchi may have made the copy, and changed it, since this one listed the decks.
      if !Files.isTaken(path) { try Files.replace(path, with: Array((builtIn.builtIn?.text ?? "").utf8)) }
    }
    home.makePrivate(deck: path)
    catalog.reload()
    // The copy is indexed before it changes, so that the change is seen as an edit.
    try refresher.scan(snapshot.source(at: path).map { [$0] } ?? [])
    return path
  }

  private func apply(_ change: CardChange, to notes: [FlashCard], in batch: EditBatch, or stored: NoteBatch) throws {
    for card in notes {
      switch change {
      case _ where card.origin.format == .stored: try stored.apply(change, to: card)
      case .addTags(let tags): try batch.tag(card, adding: tags, removing: [])
      case .removeTags(let tags): try batch.tag(card, adding: [], removing: tags)
      case .delete: try batch.delete(card)
      case .set(let field, let text): try batch.set(field, of: card, to: text)
      default: break
      }
    }
  }

  private func move(_ cards: [FlashCard], to destination: AddDestination, in batch: EditBatch, or stored: NoteBatch)
    throws
  {
    var seen: Set<Origin> = []
    for card in cards
    where card.deck != destination.deck && (card.origin.format == .stored || seen.insert(card.origin).inserted) {
      if card.origin.format == .stored {
        try stored.move(card, to: destination.deck)
      } else if let target = destination.target() {
        try stored.copy(card, from: batch.editor(of: card), to: target)
        try batch.delete(card)
      } else {
        let editor = try destination.editor(in: batch)
        try batch.move(card, to: editor, deck: destination.deckField(in: editor))
      }
    }
  }
}
