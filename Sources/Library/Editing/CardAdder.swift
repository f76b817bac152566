import Anki
import Content
import DeckFiles
import Learning
import Markup
import Platform
import UnicodeText

/// Adds notes that have been typed to a deck, a file or a folder, which is created if need be.
package struct CardAdder {
  let editor: CardEditor

  private var catalog: Catalog { editor.catalog }

  /// Returns where they went: the file, or the deck if they are stored notes.
  package func add(
    _ notes: [[Field]], to deck: String, as kind: NoteOptions = NoteOptions(), options: ReadingOptions, at now: Moment
  )
    throws -> (place: String, step: Step)
  {
    try editor.refresher.begin(at: now)
    let destination = try AddDestination(for: deck, resolver: editor.resolver, isOfType: kind.type != nil)
    let target = destination.target(type: kind.type)
    for note in notes
    where kind.type == nil
      && (note[.question].isEmpty || (note[.answer].isEmpty && !note.contains { $0.isCloze || $0.markup == .markdown }))
    {
      throw Failure("a card needs a question and an answer, or a cloze; give both")
    }
    let step = try editor.journal.perform(on: [destination.file], at: now) {
      var (step, entries) = (JournalStep("", changes: Changes()), [Journal.Entry]())
      let titles =
        try target.map { try add(notes, picture: kind.picture, to: $0, step: &step, at: now) }
        ?? add(notes, picture: kind.picture, to: destination, options: options, step: &step, entries: &entries)
      step.report = "added \(titles.count == 1 ? titles[0] : counted(titles.count, "card")) to \(destination.deck)"
      return (step, entries)
    }
    try destination.enlist(with: editor.resolver, options: options)
    return (target?.deck ?? destination.file, step)
  }

  /// Returns a title for each card.
  private func add(
    _ notes: [[Field]], picture: String?, to destination: AddDestination, options: ReadingOptions,
    step: inout JournalStep,
    entries: inout [Journal.Entry]
  ) throws -> [String] {
    guard picture == nil else {
      throw Failure(
        "--picture is for Anki's notes; in an imported deck give --type too, and elsewhere name the file in a Markdown card"
      )
    }
    let batch = EditBatch(catalog, editor.journal.history)
    let file = try destination.editor(in: batch, options: options, note: notes.first ?? [])
    for note in notes { try file.add(note + [destination.deckField(in: file)].compactMap { $0 }) }
    try batch.finish(into: &step, entries: &entries)
    return batch.outcomes.flatMap { $0.added.joined() }.map(CardEditor.title)
  }

  private func add(
    _ notes: [[Field]], picture: String?, to target: NoteBatch.Target, step: inout JournalStep, at now: Moment
  ) throws
    -> [String]
  {
    let batch = editor.noteBatch(at: now)
    let media = try picture.map { given in
      let path = Path.resolved(catalog.home.expanding(given))
      let media = Media(name: Path.name(of: path), folder: Path.folder(of: path))
      guard case .success = MediaFiles.transferable(media, within: .everywhere), media.kind == .picture else {
        throw Failure(Files.exists(path) ? "is not a picture; name one" : "no such file; check the path", file: given)
      }
      return media
    }
    let shown = media.map { Field(.question, "<img src=\"\(HTMLText.escaped($0.name))\">", markup: .html) }
    let added = try notes.map {
      try batch.add($0 + [shown].compactMap { $0 }, media: [media].compactMap { $0 }, to: target)
    }
    var entries: [Journal.Entry] = []
    batch.finish(into: &step, entries: &entries)
    return added.flatMap { note in note.cards.map { _ in "“\(note.note.title.prefix(30))”" } }
  }
}
