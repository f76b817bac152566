import Learning
import Platform
import SQLite
import UnicodeText

/// An `.apkg` or `.colpkg` file, in any of its three containers and both schemas.
package final class AnkiPackage {
  /// A row of Anki's `cards` table, as far as it bears on the schedule.
  struct Card {
    var key: Int
    var id: CardID
    var (type, queue, due, modified): (Int, Int, Int, Int)
  }

  static let flags: [String] = ["red", "orange", "green", "blue", "pink", "turquoise", "purple"]

  package let path: String
  let database: Database
  private let isCompressed: Bool
  private let mediaNames: [String: String]
  private let isSchema18: Bool
  private var typesByID: [Int: NoteType] = [:]
  /// Filled by `notes()`, in the order of their keys.
  private(set) var cards: [Card] = []

  package var noteTypes: [NoteType] { typesByID.values.sorted { $0.id < $1.id } }

  package init(path: String, scratch: String) throws {
    self.path = path
    guard try Files.bytes(of: path, atMost: 4) == Archive.zipMagic else {
      throw Failure("is not an Anki package, or is damaged; download or export it again", file: path)
    }
    let names = try Archive.names(in: path)
    // The newer containers also hold an old database, whose one note asks the user to update Anki.
    guard let collection = ["collection.anki21b", "collection.anki21", "collection.anki2"].first(where: names.contains)
    else {
      throw Failure("holds no Anki collection; export it again", file: path)
    }
    isCompressed = collection.ends("b")
    var template = Array("\(scratch)/kuchi-XXXXXX".utf8CString)
    guard close(mkstemp(&template)) == 0 else { throw Failure.system("make a temporary file there", file: scratch) }
    let unpacked = String(nulTerminated: template)
    // SQLite keeps reading through its descriptor, and nothing is left behind however kuchi ends.
    defer { unlink(unpacked) }
    let archive = try Archive(zip: path)
    var index: [UInt8] = []
    while let name = try archive.next() {
      if name == "media" { index = try archive.bytes(limit: Limits.fileBytes, isCompressed: isCompressed) }
      guard name == collection else { continue }
      let output = try OutputFile(unpacked)
      try archive.read(limit: Limits.collectionBytes, isCompressed: isCompressed) { try output.write($0) }
    }
    let listed: [(String, String)] =
      isCompressed
      ? Protobuf(index).messages(1).enumerated().map { (String($0), $1.text(1)) }
      : index.isEmpty
        ? [] : try JSON(parsing: String(decoding: index, as: UTF8.self), file: path).members.map { ($0, $1.text ?? "") }
    mediaNames = Dictionary(listed) { first, _ in first }
    let database = try Database(path: unpacked, access: .immutable)
    self.database = database
    database.tolerate(collation: "unicase")
    let tables = try Self.guarded(path) {
      try database.execute("PRAGMA mmap_size = 0; PRAGMA trusted_schema = OFF")
      return try database.all("SELECT name FROM sqlite_master WHERE type = 'table'") { $0.text(0) }
    }
    guard ["col", "notes", "cards", "revlog"].allSatisfy(tables.contains) else {
      throw Failure("its collection lacks a table; export it again", file: path)
    }
    isSchema18 = tables.contains("notetypes")
    typesByID = try Self.guarded(path, readNoteTypes)
  }

  /// The package's cards, without importing it.
  func reading() throws -> DeckReading {
    var collector = CardCollector(format: "apkg", path: path)
    collector.reading.namesDecks = true
    let renderers = NoteRenderer.byName(noteTypes)
    for (index, note) in try notes().enumerated() {
      try collector.attempt(line: index + 1) { collector in
        guard let renderer = renderers[note.type] else {
          throw CardFault("a note's type is missing; check the database in Anki")
        }
        try renderer.add(note, line: index + 1, to: &collector)
      }
    }
    return collector.reading
  }

  /// The notes with their cards: first those that have been studied, then new ones in Anki's order for them.
  package func notes() throws -> [AnkiNote] {
    try Self.guarded(path) {
      var (notes, positions): ([(order: Int, note: AnkiNote)], [Int: Int]) = ([], [:])
      try database.forEach("SELECT id, guid, mid, tags, flds, mod FROM notes ORDER BY id") { row in
        positions[row.integer(0)] = notes.count
        let (guid, type) = (
          row.text(1).trimmed.nonEmpty ?? "note-\(row.integer(0))", typesByID[row.integer(2)]?.name ?? ""
        )
        var note = AnkiNote(
          guid: guid, type: type, tags: row.text(3).words, fields: row.text(4).pieces("\u{1F}"), cards: [])
        (note.importedDigest, note.modified) = (note.digest, row.integer(5))
        notes.append((.max, note))
      }
      let decks = try deckNames()
      cards = []
      try database.forEach("SELECT id, nid, did, ord, mod, type, queue, due, odue, odid, flags FROM cards ORDER BY id")
      { row in
        guard let position = positions[row.integer(1)] else { return }
        // A card in a filtered deck goes home.
        let isFiltered = row.integer(9) != 0
        let (ordinal, due) = (
          row.integer(3).clamped(to: 0...65535), row.integer(isFiltered && row.integer(8) != 0 ? 8 : 7)
        )
        let deck = decks[row.integer(isFiltered ? 9 : 2)] ?? "Default"
        notes[position].note.cards?.append(
          AnkiNote.Card(ordinal: ordinal, deck: deck, flag: Self.flags[safe: row.integer(10) & 7 - 1]))
        notes[position].order = min(notes[position].order, row.integer(5) == 0 ? due : .min)
        let id = CardID(guid: notes[position].note.guid, ordinal: ordinal)
        cards.append(
          Card(
            key: row.integer(0), id: id, type: row.integer(5), queue: row.integer(6), due: due, modified: row.integer(4)
          ))
      }
      return notes.indices.sorted { notes[$0].order < notes[$1].order }.compactMap { index in
        var note = notes[index].note
        note.cards?.sort { $0.ordinal < $1.ordinal }
        return note.cards?.isEmpty == false ? note : nil
      }
    }
  }

  /// Writes the media into a folder under names that cannot leave it, and returns how many files there were.
  package func extractMedia(to folder: String, progress: (Double) throws -> Void) throws -> Int {
    let archive = try Archive(zip: path)
    var (count, total) = (0, 0)
    while let entry = try archive.next() {
      guard let name = mediaNames[entry] else { continue }
      try Files.makeFolder(folder)
      let output = try OutputFile("\(folder)/\(MediaFiles.storedName(name.nfc))")
      total += try archive.read(limit: Limits.unpackedPartBytes, isCompressed: isCompressed) { try output.write($0) }
      guard total <= Limits.mediaBytes else {
        throw Failure(
          "its media is over the limit of \(Limits.describe(Limits.mediaBytes)); export it in parts", file: path)
      }
      count += 1
      try progress(Double(count) / Double(mediaNames.count))
    }
    return count
  }

  /// One of the collection's settings, if it is a number.
  func setting(_ key: String) throws -> Int? {
    guard isSchema18 else { return try document("conf")[key]?.integer }
    return try database.all("SELECT val FROM config WHERE KEY = ?", .text(key)) { Int($0.text(0)) }.first ?? nil
  }

  /// Runs `body`, and blames the package for what SQLite finds wrong in it.
  static func guarded<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
    do { return try body() } catch let error as SQLiteError {
      throw Failure("its collection is damaged (\(error.message)); export it again", file: path)
    }
  }

  private func document(_ column: StaticString) throws -> JSON {
    let text = try database.all("SELECT \(column) FROM col") { $0.text(0) }.first ?? "{}"
    return try JSON(parsing: text.nonEmpty ?? "{}", file: path)
  }

  private func deckNames() throws -> [Int: String] {
    let named: [(Int, String)] =
      try isSchema18
      ? database.all("SELECT id, name FROM decks") {
        ($0.integer(0), $0.text(1).substituting("\u{1F}", DeckName.separator))
      }
      : document("decks").members.map { (Int($0) ?? 0, $1["name"]?.text ?? "") }
    return Dictionary(named.map { ($0, $1.printable.trimmed.nonEmpty ?? "Default") }) { first, _ in first }
  }

  private func readNoteTypes() throws -> [Int: NoteType] {
    var types = try document("models").members.map { key, json in
      var type = NoteType(json)
      type.id = Int(key) ?? type.id
      return type
    }
    if isSchema18 {
      types = try database.all("SELECT id, name, config FROM notetypes") { row in
        let (id, config) = (Value.integer(row.integer(0)), Protobuf(row.bytes(2)))
        let fields = try database.all("SELECT name FROM fields WHERE ntid = ? ORDER BY ord", id) { $0.text(0) }
        let templates = try database.all("SELECT name, config FROM templates WHERE ntid = ? ORDER BY ord", id) { row in
          NoteType.Template(
            name: row.text(0), question: Protobuf(row.bytes(1)).text(1), answer: Protobuf(row.bytes(1)).text(2))
        }
        return NoteType(
          id: row.integer(0), name: row.text(1), isCloze: config.number(1) == 1, fields: fields, templates: templates,
          css: config.text(3))
      }
    }
    // Notes refer to their type by name, which old collections do not keep unique.
    var (byID, names): ([Int: NoteType], Set<String>) = ([:], [])
    for var type in types.sorted(by: { $0.id < $1.id }) {
      type.name = type.name.collapsed
      if type.name.isEmpty || !names.insert(type.name).inserted { type.name += "#\(type.id)" }
      byID[type.id] = type
    }
    return byID
  }
}
