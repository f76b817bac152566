import Anki
import Content
import DeckFiles
import Learning
import Platform
import UnicodeText

/// Adds notes that have been typed to a deck, a file or a folder, which is created if need be.
package struct CardAdder {
  private let catalog: ReadOnlyCatalog
  private let refresher: Refresher
  private let journal: Journal
  private let destinations: DestinationFinder
  private let batches: BatchMaker

  init(
    catalog: ReadOnlyCatalog, refresher: Refresher, journal: Journal, destinations: DestinationFinder,
    batches: BatchMaker
  ) {
    (self.catalog, self.refresher, self.journal) = (catalog, refresher, journal)
    (self.destinations, self.batches) = (destinations, batches)
  }

  /// Adds the notes as one step. Returns the step and where they went: the file, or the deck if they are stored notes.
  package func add(
    _ notes: [[Field]], to deck: String, type: String? = nil, options: ReadingOptions, at now: Moment
  )
    throws -> (place: String, step: Step)
  {
    try refresher.begin(at: now)
    let hasMasks = notes.joined().contains(where: \.isMasks)
    let destination = try destinations.destination(
      for: deck, holding: hasMasks ? .masks : type == nil ? .plain : .typed)
    let target = destination.target(type: type)
    for note in notes where type == nil && !Self.hasBothSides(note) {
      throw Failure("a card needs a question and an answer, or a cloze; give both")
    }
    let step = try journal.perform(on: [destination.file], at: now) {
      var (step, entries) = (JournalStep("", changes: Changes()), [Journal.Entry]())
      let titles =
        try target.map { try add(notes, to: $0, step: &step, at: now) }
        ?? add(notes, to: destination, options: options, step: &step, entries: &entries, at: now)
      step.report = "added \(titles.count == 1 ? titles[0] : counted(titles.count, "card")) to \(destination.deck)"
      return (step, entries)
    }
    try destinations.enlist(destination, options: options)
    return (target?.deck ?? destination.file, step)
  }

  private static func hasBothSides(_ note: [Field]) -> Bool {
    note.contains { $0.role == .question && !$0.isEmpty }
      && note.contains { ($0.role == .answer && !$0.isEmpty) || $0.isCloze || $0.isMasks || $0.markup == .markdown }
  }

  /// Adds the notes to an ordinary file, and returns a title for each new card.
  private func add(
    _ notes: [[Field]], to destination: AddDestination, options: ReadingOptions, step: inout JournalStep,
    entries: inout [Journal.Entry], at now: Moment
  ) throws -> [String] {
    var pictures = Attachments(beside: destination.file, shelves: catalog.current.shelves, at: now)
    let (placed, batch) = (try notes.map { try pictures.placed(in: $0) }, batches.editBatch())
    let file = try destination.editor(in: batch, options: options, note: placed.first ?? [])
    for note in placed { try file.add(note + [destination.deckField(in: file)].compactMap { $0 }) }
    try batch.finish(into: &step, entries: &entries)
    try pictures.finish(into: &step, of: file.path, after: batch, within: catalog.current.reach(ofFile: file.path))
    return batch.outcomes.flatMap { $0.added.joined() }.map(CardEditor.title)
  }

  private func add(_ notes: [[Field]], to target: NoteBatch.Target, step: inout JournalStep, at now: Moment) throws
    -> [String]
  {
    let batch = batches.noteBatch(at: now)
    let added = try notes.map { try batch.add($0, to: target) }
    var entries: [Journal.Entry] = []
    batch.finish(into: &step, entries: &entries)
    return added.flatMap { note in note.cards.map { _ in "“\(note.note.title.prefix(30))”" } }
  }
}
