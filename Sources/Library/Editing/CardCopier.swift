import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Adds a whole file's cards to a deck, such as standard input or a conflict copy.
package struct CardCopier {
  /// The file that took the cards, and the step that added them.
  package typealias Addition = (file: String, step: Step)

  private let history: HistoryStore
  private let refresher: Refresher
  private let journal: Journal
  private let destinations: DestinationFinder
  private let batches: BatchMaker

  init(
    history: HistoryStore, refresher: Refresher, journal: Journal, destinations: DestinationFinder, batches: BatchMaker
  ) {
    (self.history, self.refresher, self.journal) = (history, refresher, journal)
    (self.destinations, self.batches) = (destinations, batches)
  }

  /// Returns how to read a file whose cards are for `deck`: as the deck's own file is read if it looks like a copy of
  /// that, and otherwise by guessing.
  package func reading(of path: String, options: ReadingOptions, for deck: String, at now: Moment) throws -> Reading {
    try refresher.begin(at: now)
    let (guessed, destination) = (Reading(options), try destinations.destination(for: deck))
    guard options.isEmpty, let source = destination.source, Files.status(of: destination.file).size > 0 else {
      return guessed
    }
    let reader = refresher.reader()
    let (own, known) = (try reader.reading(of: destination.file, in: source), reader.ids(inDecksOf: source))
    guard let copy = try? DeckFile.read(path, own), copy.doubt == nil else { return guessed }
    func countKnown(in deck: ParsedDeck?) -> Int { deck?.cards.count { known.contains($0.id) } ?? 0 }
    let startsAlike = Files.text(of: path)?.text.lines.first == Files.text(of: destination.file)?.text.lines.first
    let gain = countKnown(in: copy) - countKnown(in: try? DeckFile.read(path, guessed))
    return gain > 0 || (startsAlike && !copy.columns.isEmpty) ? own : guessed
  }

  /// Adds the cards of another file that the deck does not have yet, as one step. That file stays as it is.
  package func add(cardsOf path: String, _ reading: Reading, tags: [String], to deck: String, at now: Moment) throws
    -> Addition
  {
    try refresher.begin(at: now)
    let source = try FileEditor(path: path, reading)
    let destination = try destinations.destination(
      for: deck, holding: source.cards.contains { $0.challenge.question.has(.cloze) } ? .markdown : .plain)
    let step = try journal.perform(on: [destination.file], at: now) {
      if let target = destination.target() { return try add(source, tags: tags, to: target, at: now) }
      let batch = batches.editBatch()
      let editor = try destination.editor(in: batch)
      let known = Set(editor.cards.map(\.id))
      let new = source.cards.filter { !known.contains($0.id) }
      var seen: Set<Origin> = []
      for card in new where seen.insert(card.origin).inserted {
        try batch.copy(card, from: source, adding: tags, to: editor, deck: destination.deckField(in: editor))
      }
      return try finish(batch, adding: new.count, of: source.cards.count, to: destination.deck)
    }
    try destinations.enlist(destination, options: ReadingOptions())
    return (destination.file, step)
  }

  private func add(_ source: FileEditor, tags: [String], to target: NoteBatch.Target, at now: Moment) throws -> (
    JournalStep, [Journal.Entry]
  ) {
    let batch = batches.noteBatch(at: now)
    var (seen, count): (Set<Origin>, Int) = ([], 0)
    for card in source.cards {
      let ids = try history.linked(to: card.id).ids
      guard
        try !refresher.withIndex({ index in
          try ids.contains { try index.parts(holding: $0).contains { $0.path == target.store } }
        })
      else { continue }
      count += 1
      if seen.insert(card.origin).inserted { try batch.copy(card, from: source, adding: tags, to: target) }
    }
    var (step, entries) = try finish(
      batches.editBatch(), adding: count, of: source.cards.count, to: target.deck)
    batch.finish(into: &step, entries: &entries)
    return (step, entries)
  }

  private func finish(_ batch: EditBatch, adding count: Int, of total: Int, to deck: String) throws -> (
    JournalStep, [Journal.Entry]
  ) {
    let rest = count < total ? ", which had the other \(total - count)" : ""
    var step = JournalStep("added \(counted(count, "card")) to \(deck)\(rest)", changes: Changes())
    var entries: [Journal.Entry] = []
    try batch.finish(into: &step, entries: &entries)
    return (step, entries)
  }
}
