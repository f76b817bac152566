import DeckFiles
import Learning
import Platform
import UnicodeText

/// The operations on a deck as a whole. Each is one step of the journal.
package struct DeckEditor: DeckEditing {
  private let catalog: Catalog
  private let settings: SettingsStore
  private let layouts: LayoutStore
  private let refresher: Refresher
  private let deckList: DeckList
  private let cards: CardQueries
  private let journal: Journal
  private let batches: BatchMaker
  private let events: ChangeEvents

  init(
    catalog: Catalog, settings: SettingsStore, layouts: LayoutStore, refresher: Refresher, deckList: DeckList,
    cards: CardQueries, journal: Journal, batches: BatchMaker, events: ChangeEvents
  ) {
    (self.catalog, self.settings, self.layouts) = (catalog, settings, layouts)
    (self.refresher, self.deckList, self.cards) = (refresher, deckList, cards)
    (self.journal, self.batches, self.events) = (journal, batches, events)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  package func make(deck typed: String, at now: Moment) throws -> Step {
    let name = try freeName(typed)
    let destination = try AddDestination(newDeck: name, catalog: snapshot)
    return try journal.perform(on: [destination.file], at: now) {
      guard !Files.isTaken(destination.file) else {
        throw Failure("is there already; choose another name", file: destination.file)
      }
      var step = JournalStep("made the deck \(name)", changes: Changes(decks: [name]))
      step.files = [FileChange(making: destination.file, with: Array(FileEditor.template(for: destination.file).utf8))]
      return (step, [])
    }
  }

  package func rename(deck old: String, to typed: String, at now: Moment) throws -> Step {
    try refresher.refreshAll(at: now)
    guard !snapshot.parts(named: old).map(\.source).contains(where: snapshot.isLinked),
      !snapshot.linkedNames.contains(old)
    else {
      throw Failure("\(old) is linked; rename it in Anki")
    }
    let new = try freeName(typed, besides: old)
    guard !DeckName.contains(old, new) else { throw Failure("a deck cannot go inside itself; choose another name") }
    return try journal.perform(on: snapshot.parts(named: old).map(\.part.path), at: now) {
      let renaming = DeckRenaming(from: old, to: new, catalog: snapshot, settings: settings)
      return (try renaming.step(using: batches, at: now), [])
    }
  }

  /// Makes all of a deck's cards new again, and restores those that were set aside.
  @discardableResult
  package func reset(deck: String, at now: Moment) throws -> Step {
    try refresher.refresh(FlashDeck([deck]), at: now)
    let all = try cards.cards(in: FlashDeck([deck]), skipping: 0, limit: .max)
    let entries = try [.reset, .restore].flatMap { try events.entries(for: $0, on: all, at: now) }
    var step = try journal.perform(at: now) { (JournalStep("reset \(deck)", changes: Changes(decks: [deck])), entries) }
    step.changes.decks = [deck]
    return step
  }

  @discardableResult
  package func remove(deck: String, at now: Moment) throws -> Step {
    try changeSettings("took \(deck) off the list", of: [deck], at: now, deckList.removal(of: deck))
  }

  package func readingOptions(for deck: String) throws -> ReadingOptions { try sourceAndFile(of: deck).source.options }

  package func doubt(about deck: FlashDeck) throws -> (deck: String, doubt: Doubt)? {
    for source in snapshot.sources(of: deck) {
      if let withheld = refresher.report(on: source)?.withheld.first { return (source.name, withheld.doubt) }
      guard source.kind == .file else { continue }
      if try layouts.layout(of: source.identity, optionsKey: source.key.optionsKey)?.awaitsLook == true {
        return (source.name, .unsure)
      }
    }
    return nil
  }

  package func preview(deck: String, options: ReadingOptions) throws -> ParsedDeck {
    var (source, file) = try sourceAndFile(of: deck)
    source.options = options
    return try refresher.reader().outcome(of: file, in: source).parsed ?? ParsedDeck(format: .text)
  }

  package func setReadingOptions(_ options: ReadingOptions, for deck: String, at now: Moment) throws -> Step {
    var (source, file) = try sourceAndFile(of: deck)
    let parsed = try preview(deck: deck, options: options)
    // The `firstChoice` option goes only into this file's layout, since a folder's other question banks may number
    // their choices another way.
    let firstChoice = source.options[.firstChoice]
    source.options = options
    if source.isFolder { source.options[.firstChoice] = firstChoice }
    try refresher.adopt(
      StoredLayout(
        path: file, optionsKey: source.key.optionsKey, layout: parsed.layout,
        sketch: Sketch(of: parsed.cards, in: Sketch.opening(of: file))),
      in: source)
    catalog.dismissGuest(named: source.name)
    return try changeSettings("chose how \(source.name) is read", of: [deck, source.name], at: now) { [source] in
      $0.set(source.options, in: source.name)
    }
  }

  /// Changes the settings as one step. If the journal cannot be written, the change is still made, but has no undo.
  private func changeSettings(
    _ report: String, of decks: Set<String>, at now: Moment, _ change: @escaping (inout Configuration) -> Void
  ) throws -> Step {
    var step = JournalStep(report, changes: Changes(decks: decks))
    step.changeSettings(of: snapshot.config, change)
    let number = try? journal.perform(at: now) { (step, []) }.number
    try catalog.updateConfig(change)
    return Step(number: number, report: report, changes: step.changes)
  }

  private func freeName(_ typed: String, besides own: String? = nil) throws -> String {
    let name = DeckName.joining(DeckName.levels(of: typed).map(\.printable.nfc.trimmed))
    guard !name.isEmpty else { throw Failure("a deck needs a name") }
    guard !snapshot.names.contains(where: { $0 == name || ($0 != own && $0.caseFolded == name.caseFolded) }) else {
      throw Failure("there is a deck called \(name) already; choose another name")
    }
    return name
  }

  private func sourceAndFile(of deck: String) throws -> (source: DeckSource, file: String) {
    let sources = snapshot.sources(of: FlashDeck([deck]))
    guard sources.count == 1, sources[0].kind == .file || sources[0].kind == .folder,
      let file = refresher.report(on: sources[0])?.withheld.first?.path ?? snapshot.parts(named: deck).first?
        .part.path ?? sources[0].files.first
    else { throw Failure("only a deck that is read from a list of your own has reading options") }
    return (sources[0], file)
  }
}
