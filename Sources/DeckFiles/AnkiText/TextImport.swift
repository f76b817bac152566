import Anki
import Content
import JSONCoding
import Learning
import Platform
import UnicodeText

/// A folder in which an earlier release kept a package's notes: a text file for each deck, and their types. It is only
/// read, to be moved into a note store, or where someone has kept a copy of it.
package struct TextImport {
  /// A note as one deck's file has it.
  package struct Row {
    package var note: AnkiNote
    package let isEdited: Bool
  }

  package static let typesFile: String = "note-types.json"
  /// The names of two hidden files: the list of notes deleted or moved here, and the path of a linked profile's media.
  package static let hiddenFiles: [String] = [".changed-here", ".media-folder"]

  package let folder: String

  package init(folder: String) { self.folder = folder }

  package var exists: Bool { Files.exists("\(folder)/\(Self.typesFile)") }

  /// Whether there are notes to move into a store. A machine that has not been upgraded may write a deck's file again,
  /// beside the store.
  package var hasNotes: Bool { exists || (Files.exists(NoteStore.path(in: folder)) && !noteFiles.isEmpty) }

  package var noteFiles: [String] {
    Files.names(in: folder).filter { Path.suffix(of: $0) == "txt" }.map {
      (DeckFolder.naturalKey($0), "\(folder)/\($0)")
    }
    .sorted { $0 < $1 }.map(\.1).filter { path in
      let opening = String(decoding: (try? Files.bytes(of: path, atMost: 8192)) ?? [], as: UTF8.self)
      return opening.includes("#cards column:") || Files.text(of: path)?.text.includes("#cards column:") == true
    }
  }

  /// Returns the import's note types, or an empty list if the folder is not a text import.
  package func noteTypes() throws -> [NoteType] {
    guard exists else { return [] }
    let path = "\(folder)/\(Self.typesFile)"
    return try JSON(parsing: String(decoding: Files.bytes(of: path), as: UTF8.self), file: path).elements.map(
      NoteType.init)
  }

  /// The guids of the notes that were deleted here, and of those that were moved.
  package var marks: (deleted: Set<String>, moved: Set<String>) {
    let lines = Files.text(of: "\(folder)/\(Self.hiddenFiles[0])")?.text.lines ?? []
    let pairs = lines.compactMap { try? JSON(parsing: $0).elements.compactMap(\.text) }.filter { $0.count == 2 }
    return (
      Set(pairs.filter { $0[0] == "deleted" }.map { $0[1] }), Set(pairs.filter { $0[0] == "moved" }.map { $0[1] })
    )
  }

  package static func deck(ofFile path: String) throws -> String? {
    deck(namedIn: try Files.bytes(of: path, atMost: 8192))
  }

  package static func deck(namedIn lines: [UInt8]) -> String? {
    String(decoding: lines, as: UTF8.self).lines.lazy.compactMap { $0.after("#deck:") }.first
  }

  /// Returns the notes in a deck's file, and how many of its lines could not be understood.
  package static func rows(at path: String) throws -> (rows: [Row], faults: Int) {
    try rows(in: Files.text(of: path, encoding: nil).text)
  }

  /// Returns the notes in some lines taken from a deck's file, which need not include its header.
  package static func rows(in lines: [UInt8], ofDeck deck: String) throws -> [Row] {
    let heading = [
      "separator:tab", "html:true", "deck:\(deck)", "guid column:1", "notetype column:2", "cards column:3",
      "imported column:4", "tags column:5",
    ]
    let own = String(decoding: lines, as: UTF8.self).lines.drop { $0.begins("#") }
    return try rows(in: (heading.map { "#" + $0 } + own).joined(separator: "\n")).rows
  }

  private static func rows(in text: String) throws -> (rows: [Row], faults: Int) {
    var collector = CardCollector(format: .ankiNotes, path: "")
    let table = TextTable(DeckFile.normalized(text).lines, collector: &collector)
    let (columns, stampColumn) = (NoteColumns(table.header), table.header.column("imported"))
    let rows = try table.rows(reportingTo: &collector).filter { $0.filledCount > 0 }.map { row in
      var note = columns.note(in: row)
      let stamp = row[stampColumn].cut(at: " ")
      note.modified = stamp.flatMap { Int($0.after) } ?? 0
      let content = (note.tags + note.fields).map(\.collapsed).filter { !$0.isEmpty }.joined(separator: "\u{1F}")
      return Row(note: note, isEdited: Digest.hex(content).slice(0..<8) != stamp?.before)
    }
    return (rows, collector.deck.problems.count)
  }
}
