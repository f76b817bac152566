import JSONCoding
import Learning
import Platform
import SQLite
import UnicodeText

/// One connection to the database inside a package, in either of its two schemas.
struct AnkiCollection {
  let database: Database
  private let packagePath: String
  /// Schema 18 has tables for what schema 11 keeps as JSON in `col`.
  private(set) var isSchema18: Bool = false

  init(file: String, packagePath: String) throws {
    self.packagePath = packagePath
    database = try Database(path: file, access: .immutable)
    database.defineStandIn(collation: "unicase")
    let tables = try blamingPackage {
      try database.execute("PRAGMA mmap_size = 0; PRAGMA trusted_schema = OFF")
      return try database.all("SELECT name FROM sqlite_master WHERE type = 'table'") { $0.text(0) }
    }
    guard ["col", "notes", "cards", "revlog"].allSatisfy(tables.contains) else {
      throw Failure("its collection lacks a table; export it again", file: packagePath)
    }
    isSchema18 = tables.contains("notetypes")
  }

  /// Wraps a collection of schema 18 that is already open.
  init(_ database: Database, path: String) { (self.database, packagePath, isSchema18) = (database, path, true) }

  /// Runs `body`, and blames the package for what SQLite finds wrong in it.
  func blamingPackage<Result>(_ body: () throws -> Result) throws -> Result {
    do { return try body() } catch let error as SQLiteError {
      throw Failure("its collection is damaged (\(error.message)); export it again", file: packagePath)
    }
  }

  /// One of the collection's settings, if it is a number.
  func setting(_ key: String) throws -> Int? {
    guard isSchema18 else { return try document("conf")[key]?.integer }
    return try database.first("SELECT val FROM config WHERE KEY = ?", .text(key)) { Int($0.text(0)) }
  }

  /// Returns a Boolean setting. Works only for schema 18.
  func isOn(_ key: String, byDefault usual: Bool = false) throws -> Bool {
    try database.first("SELECT val FROM config WHERE KEY = ?", .text(key)) { Bool($0.text(0)) } ?? usual
  }

  func deckNames() throws -> [Int: String] {
    var names: [Int: String] = [:]
    func add(_ name: String, id: Int) { names[id] = names[id] ?? Self.deckName(name) }
    if isSchema18 {
      try database.forEach("SELECT id, name FROM decks") { row in
        add(row.text(1), id: row.integer(0))
      }
    } else {
      for (key, deck) in try document("decks").members { add(deck["name"]?.text ?? "", id: Int(key) ?? 0) }
    }
    return names
  }

  /// Returns the note types by their ids, with unique names. Notes refer to their type by name, and old collections may
  /// repeat one.
  func noteTypes() throws -> [Int: NoteType] {
    var byID: [Int: NoteType] = [:]
    var names: Set<String> = []
    for var type in try (isSchema18 ? NoteTypeTables.types(in: database) : documentedNoteTypes()).sorted(by: {
      $0.id < $1.id
    }) {
      type.name = type.name.collapsed
      if type.name.isEmpty || !names.insert(type.name).inserted { type.name += "#\(type.id)" }
      byID[type.id] = type
    }
    return byID
  }

  /// Returns the notes with their cards: first those that have been studied, then new ones in Anki's order. `only`
  /// limits the reading to some ids, which must be in rising order.
  func notes(of types: [Int: NoteType], includesFlags: Bool, only: [Int]? = nil) throws -> [AnkiNote] {
    func read(_ select: String, by column: String, _ take: (Row) -> Void) throws {
      guard let only else { return try database.forEach(select + " ORDER BY id", body: take) }
      for id in only { try database.forEach(select + " WHERE \(column) = ?", .integer(id), body: take) }
    }
    var notes: [AnkiNote] = []
    try read("SELECT id, guid, mid, tags, flds, mod FROM notes", by: "id") { row in
      var note = AnkiNote(
        guid: Self.guid(row.text(1), ofNote: row.integer(0)), type: types[row.integer(2)]?.name ?? "",
        tags: row.text(3).words, fields: row.text(4).pieces("\u{1F}"), cards: [])
      (note.id, note.modified) = (row.integer(0), row.integer(5))
      notes.append(note)
    }
    let ids = notes.indices.map { notes[$0].id }
    var order = [Int](repeating: .max, count: notes.count)
    let decks = try deckNames()
    try read("SELECT \(AnkiCardRow.columns) FROM cards c", by: "nid") { row in
      let card = AnkiCardRow(row)
      guard let position = ids.sortedIndex(of: card.note) else { return }
      let flag = includesFlags ? Flag(rawValue: card.flag)?.name : nil
      notes[position].cards?.append(
        AnkiNote.Card(ordinal: card.ordinal, deck: decks[card.deck] ?? "Default", flag: flag, id: card.id))
      order[position] = min(order[position], card.isNew ? card.due : .min)
    }
    for index in notes.indices where notes[index].cards?.count ?? 0 > 1 {
      notes[index].cards?.sort { $0.ordinal < $1.ordinal }
    }
    let withCards = notes.indices.filter { notes[$0].cards?.isEmpty == false }
    return withCards.sorted { order[$0] < order[$1] }.map { notes[$0] }
  }

  static func deckName(_ stored: String) -> String {
    stored.substituting("\u{1F}", DeckName.separator).printable.trimmed.nonEmpty ?? "Default"
  }

  /// A note's guid, or a stand-in where a generator has left it out.
  static func guid(_ stored: String, ofNote id: Int) -> String { stored.trimmed.nonEmpty ?? "note-\(id)" }

  func document(_ column: StaticString) throws -> JSON {
    let text = try database.first("SELECT \(column) FROM col") { $0.text(0).nonEmpty }
    return try JSON(parsing: text ?? "{}", file: packagePath)
  }

  private func documentedNoteTypes() throws -> [NoteType] {
    try document("models").members.map { key, json in
      var type = NoteType(json)
      type.id = Int(key) ?? type.id
      return type
    }
  }
}

/// A row of Anki's `cards` table. A card in a filtered deck is read as it would be in its home deck.
struct AnkiCardRow {
  static let columns: String = "c.id, nid, did, ord, c.mod, type, queue, due, odue, odid, c.flags, ivl, factor"
  static let columnCount: Int32 = 13

  let id: Int
  let note: Int
  let deck: Int
  let ordinal: Int
  /// When the card was last changed, in seconds.
  let modified: Int
  let isNew: Bool
  /// A new card's place in the queue; for others a day counted from the collection's first, or a time in seconds.
  let due: Int
  /// The flag's number, from 1 to 7, or 0 for none.
  let flag: Int
  /// The interval in days and the ease of a review card. Nil for any other card.
  let standing: AnkiRow?
  private let queue: Int

  init(_ row: Row) {
    let isFiltered = row.integer(9) != 0
    id = row.integer(0)
    note = row.integer(1)
    deck = row.integer(isFiltered ? 9 : 2)
    ordinal = row.integer(3).clamped(to: 0...65535)
    modified = row.integer(4)
    isNew = row.integer(5) == 0
    queue = row.integer(6)
    due = row.integer(isFiltered && row.integer(8) != 0 ? 8 : 7)
    flag = row.integer(10) & 7
    let interval = min(row.integer(11), 36500)
    let factor = row.integer(12).clamped(to: 0...65535)
    standing = row.integer(5) == 2 && interval > 0 ? AnkiRow(type: 1, interval: interval, factor: factor) : nil
  }

  var isSuspended: Bool { queue == -1 }
  var isBuried: Bool { queue < -1 }
}
