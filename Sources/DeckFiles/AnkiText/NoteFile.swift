import Anki
import Learning
import Platform
import UnicodeText

/// Notes in Anki's text format. An import writes these, with two more columns: the cards present, and
/// the note's digest and time of change as they were imported.
package enum NoteFile {
  /// A file name for a deck. Where that loses something of the deck's name, a digest keeps it apart from others.
  package static func name(forDeck deck: String, suffix: String) -> String {
    let name = Path.safeName(DeckName.levels(of: deck).joined(separator: " - "))
    let isFaithful = name.pieces(" - ") == DeckName.levels(of: deck) && DeckFolder.mayHoldCards("\(name).\(suffix)")
    return isFaithful ? "\(name).\(suffix)" : "\(name.substituting("~", "_")) \(Digest.hex(deck).prefix(6)).\(suffix)"
  }

  /// The notes of a file that an import wrote; nil for any other file.
  package static func notes(at path: String) throws -> [AnkiNote]? {
    let text = try DeckFile.text(of: path, encoding: nil).text
    var collector = CardCollector(format: .ankiNotes, path: path)
    let table = TextTable((text.after("\u{FEFF}") ?? text).lines, collector: &collector)
    guard table.header.column("cards") != nil else { return nil }
    let rows = try table.rows(reportingTo: &collector)
    // Writing the file again would lose a row that was not understood.
    if let problem = collector.deck.problems.first { throw Failure(problem.message, file: path, line: problem.line) }
    return rows.filter { $0.filledCount > 0 }.map(NoteColumns(table.header).note)
  }

  /// Where a note's fields start in its line, past the cells that give it its identity.
  package static func firstFieldColumn(at origin: Origin) -> Int? {
    let lines = Files.text(of: origin.file)?.text.lines ?? []
    let leading = NoteColumns(AnkiHeader(lines)).special.count
    guard leading > 0, let cells = lines[safe: origin.line - 1]?.pieces("\t"), cells.count > leading else { return nil }
    return cells.prefix(leading).reduce(1) { $0 + $1.unicodeScalars.count + 1 }
  }

  /// The file for each deck that the notes have cards in.
  package static func texts(of notes: [AnkiNote]) -> [String: [UInt8]] {
    var texts: [String: [UInt8]] = [:]
    for note in notes {
      let cards = note.cards ?? []
      for (index, card) in cards.enumerated() where !cards[..<index].contains(where: { $0.deck == card.deck }) {
        append(
          note, cards: cards.filter { $0.deck == card.deck },
          to: &texts[card.deck, default: Array(heading(forDeck: card.deck).utf8)])
      }
    }
    return texts
  }

  /// The lines that start a deck's file.
  package static func heading(forDeck deck: String) -> String {
    let lines = [
      "separator:tab", "html:true", "deck:\(deck)",
      "guid column:1", "notetype column:2", "cards column:3", "imported column:4", "tags column:5",
    ]
    return lines.map { "#\($0)\n" }.joined()
  }

  /// Whether a file has the heading that an import writes. Anki's own exports have no column of cards.
  package static func isOfImport(_ path: String) -> Bool {
    Files.text(of: path)?.text.lines.prefix { $0.begins("#") }.contains { $0.begins("#cards column:") } == true
  }

  /// From a word of the `cards` column, which may also have a flag.
  static func ordinal(ofCard word: String) -> Int? { UInt16(word.pieces(":")[0]).map(Int.init) }

  private static func append(_ note: AnkiNote, cards: [AnkiNote.Card], to text: inout [UInt8]) {
    let present = cards.map { card in card.flag.map { "\(card.ordinal):\($0)" } ?? String(card.ordinal) }
    let stamp = "\(note.importedDigest) \(note.modified)"
    let leading = [note.guid, note.type, present.joined(separator: " "), stamp, note.tags.joined(separator: " ")]
    for (column, cell) in (leading + note.fields).enumerated() {
      if column > 0 { text.append(UInt8(ascii: "\t")) }
      let written = DeckWriter.cell(cell.substituting("\0", ""), isFirst: column == 0, separator: "\t")
      written.withBytes { text.append(contentsOf: $0) }
    }
    text.append(UInt8(ascii: "\n"))
  }

}
