import Anki
import Content
import DeckFiles
import Learning
import Platform
import UnicodeText

/// The file, or the note store, that takes a card which is added to a deck's name, a file or a folder.
struct AddDestination {
  var file: String
  /// The listed source that the file belongs to, if any.
  var source: DeckSource?
  /// The deck's name, as the list spells it if it is there.
  let deck: String

  init(file: String, source: DeckSource?, deck: String) { (self.file, self.source, self.deck) = (file, source, deck) }

  /// Chooses the file for a new deck. A subdeck of a folder or of an import goes in there, and any other deck on a
  /// shelf.
  init(newDeck name: String, catalog: CatalogSnapshot, suffix: String = "tsv") throws {
    let levels = DeckName.levels(of: name).map(\.trimmed)
    let deck = DeckName.joining(levels)
    guard !deck.isEmpty else { throw Failure("a deck needs a name") }
    if catalog.shelves.unreachableDecks.contains(where: { $0.name == levels[0] }),
      let absence = catalog.missingSyncFolderFailure
    {
      throw absence
    }
    if let parent = DeckName.lineage(of: deck).dropLast().first, catalog.linkedNames.contains(parent) {
      throw Failure("\(parent) is linked; make \(deck) in Anki")
    }
    let source = catalog.source(named: levels[0]).flatMap { $0.isFolder ? $0 : nil }
    let components =
      source.map { [$0.identity] + levels.dropFirst().map(Path.safeName) } ?? [catalog.shelves.forNewDecks]
      + levels.map(Path.safeName)
    self.init(file: components.joined(separator: "/") + "." + suffix, source: source, deck: deck)
  }

  /// Returns the name of the file for cards that are added to an imported deck. If a file name cannot spell the deck's
  /// name exactly, a digest keeps it apart from other decks' files.
  static func addedFile(forDeck given: String) -> String {
    let deck = given + " (added)"
    let name = Path.safeName(DeckName.levels(of: deck).joined(separator: " - "))
    let isFaithful = name.pieces(" - ") == DeckName.levels(of: deck) && DeckFolder.mayHoldCards("\(name).tsv")
    return isFaithful ? "\(name).tsv" : "\(name.substituting("~", "_")) \(Digest.hex(deck).prefix(6)).tsv"
  }

  /// Returns where in a note store the card goes, or nil if the destination is an ordinary file.
  func target(type: String? = nil) -> NoteBatch.Target? {
    NoteStore.isStore(file) ? NoteBatch.Target(store: file, deck: deck, type: type) : nil
  }

  func editor(in batch: EditBatch, options: ReadingOptions = ReadingOptions(), note: [Field] = []) throws -> FileEditor
  {
    // Among Anki's notes, a plain file says which deck it belongs to.
    let heading = source?.kind == .ankiImport && !DeckFile.isMarkdown(file) ? "#deck:\(deck)\n" : ""
    return try batch.editor(
      of: file, in: source, options: options, template: heading + FileEditor.template(for: file, note: note))
  }

  /// Returns the field that names the deck in a file's deck column. Nil if there is no such column, or the deck is the
  /// file's own.
  func deckField(in editor: FileEditor) -> Field? {
    guard let source, editor.hasDeckColumn else { return nil }
    return (editor.namesDecks ? deck : deck.after(source.deckName(of: file) + DeckName.separator)).map {
      Field(.deck, $0)
    }
  }
}
