import Anki
import Content
import Learning
import Platform

/// An Anki package's cards, without importing it.
enum PackageDeck {
  static func read(_ path: String, scratch: String) throws -> ParsedDeck {
    let package = try open(path, scratch: scratch)
    var collector = CardCollector(format: .apkg, path: path)
    collector.deck.namesDecks = true
    let renderers = NoteRenderer.byName(package.noteTypes, files: package.text)
    for (index, note) in DuplicateGUIDs.parted(try package.notes()).enumerated() {
      try collector.attempt(line: index + 1) { collector in
        guard let renderer = renderers[note.type] else {
          throw CardFault("a note's type is missing; check the database in Anki")
        }
        try collector.add(note, renderedBy: renderer, span: SourceSpan(line: index + 1))
      }
    }
    return collector.deck
  }

  /// Unpacks a package into a temporary folder, and removes the folder at once. SQLite keeps reading through its
  /// descriptor, so nothing is left behind however kuchi ends later.
  private static func open(_ path: String, scratch: String) throws -> AnkiPackage {
    let folder = try Files.makeTemporaryFolder(in: scratch)
    defer { Files.remove(folder) }
    return try AnkiPackage(path: path, unpackingInto: folder)
  }
}
