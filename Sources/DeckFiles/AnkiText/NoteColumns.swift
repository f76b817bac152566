import Anki
import Platform
import UnicodeText

/// Where a header says that each part of a note stands in a row.
struct NoteColumns {
  /// The columns that are not fields.
  let special: [Int]
  private let guid: Int?
  private let type: Int?
  private let deck: Int?
  private let tags: Int?
  private let cards: Int?
  /// The note type, deck and tags that the header gives for every row.
  private let common: (type: String, deck: String, tags: [String])

  init(_ header: AnkiHeader) {
    special = Array(Set(AnkiHeader.columnKeys.compactMap(header.column)))
    guid = header.column("guid")
    type = header.column("notetype")
    deck = header.column("deck")
    tags = header.column("tags")
    cards = header.column("cards")
    common = (header["notetype"] ?? "", header["deck"] ?? "", header.tags)
  }

  func fields(among cells: [String]) -> [String] {
    var fields: [String] = []
    for column in cells.indices where !special.contains(column) { fields.append(cells[column]) }
    return fields
  }

  func note(in row: TableRow) -> AnkiNote {
    var note = AnkiNote(
      guid: row[guid], type: row[type].nonEmpty ?? common.type, tags: common.tags + row[tags].words,
      fields: fields(among: row.cells), deck: row[deck].nonEmpty ?? common.deck)
    guard cards != nil else { return note }
    note.cards = (row[cards].nonEmpty ?? "0").words.compactMap { word in
      UInt16(word.pieces(":")[0]).map {
        AnkiNote.Card(ordinal: Int($0), deck: note.deck, flag: word.cut(at: ":")?.after)
      }
    }
    return note
  }
}
