import DeckFiles
import Learning
import Platform
import UnicodeText

/// Adds a whole file's cards to a deck, such as standard input or a conflict copy.
package struct CardCopier {
  let catalog: Catalog
  let resolver: DeckResolver
  let refresher: Refresher
  let journal: Journal

  /// How to read a file whose cards are for a deck: as the deck's own file is read, if it is a copy of that.
  package func reading(of path: String, options: ReadingOptions, for deck: String, at now: Moment) throws -> Reading {
    try refresher.begin(at: now)
    let (guessed, destination) = (Reading(options), try AddDestination(for: deck, resolver: resolver))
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
    -> (
      file: String, step: Step
    )
  {
    try refresher.begin(at: now)
    let source = try FileEditor(path: path, reading, template: "", excerpt: nil)
    let destination = try AddDestination(
      for: deck, resolver: resolver, prefersMarkdown: source.cards.contains { $0.challenge.question.has(.cloze) })
    let step = try journal.perform(on: [destination.file], at: now) {
      let batch = EditBatch(catalog, journal.history)
      let editor = try destination.editor(in: batch)
      // What is added to an import goes into a file of its own, beside those with its notes.
      let imported = destination.source.flatMap { $0.kind == .ankiImport ? refresher.reader().ids(inDecksOf: $0) : nil }
      let known = Set(editor.cards.map(\.id)).union(imported ?? [])
      let new = source.cards.filter { !known.contains($0.id) }
      var seen: Set<Origin> = []
      for card in new where seen.insert(card.origin).inserted {
        try batch.copy(card, from: source, adding: tags, to: editor, deck: destination.deckField(in: editor))
      }
      let rest = new.count < source.cards.count ? ", which had the other \(source.cards.count - new.count)" : ""
      var (step, entries) = (
        JournalStep("added \(counted(new.count, "card")) to \(destination.deck)\(rest)", changes: Changes()),
        [Journal.Entry]()
      )
      try batch.finish(into: &step, entries: &entries)
      return (step, entries)
    }
    try destination.enlist(with: resolver, options: ReadingOptions())
    return (destination.file, step)
  }
}
