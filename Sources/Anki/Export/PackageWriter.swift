import JSONCoding
import Learning
import Markup
import Platform
import SQLite
import UnicodeText
import Zip

/// Writes an `.apkg` in the oldest shape that Anki still imports whole: schema 11, with no zstd and no protobuf.
package final class PackageWriter {
  /// The collection's creation day, from which due days are counted: 1 January 2000.
  private static let firstDay: Day = Day(10957)
  private static let schema: String = """
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
    CREATE TABLE col (id INTEGER PRIMARY KEY, crt, mod, scm, ver, dty, usn, ls, conf, models, decks, dconf, tags);
    CREATE TABLE notes (id INTEGER PRIMARY KEY, guid, mid, mod, usn, tags, flds, sfld, csum, flags, data);
    CREATE TABLE cards (id INTEGER PRIMARY KEY, nid, did, ord, mod, usn, type, queue, due, ivl, factor, reps, lapses,
      left, odue, odid, flags, data);
    CREATE TABLE revlog (id INTEGER PRIMARY KEY, cid, usn, ease, ivl, lastIvl, factor, time, type);
    CREATE TABLE graves (usn, oid, type);
    BEGIN;
    """
  /// Without schedVer 2, Anki reads Good while learning as Easy.
  private static let configuration: String = #"{"schedVer":2,"creationOffset":0}"#
  private static let deckOptions: String = """
    {"1":{"id":1,"name":"Default","mod":0,"usn":0,"maxTaken":60,"autoplay":true,"timer":0,\
    "new":{},"rev":{},"lapse":{}}}
    """
  /// The delimiters that may stand round a file's name in a field.
  private static let mediaDelimiters: [(opener: String, closer: String)] = [
    ("\"", "\""), ("'", "'"), ("=", ">"), ("=", " "), ("sound:", "]"),
  ]
  private static let firstDeckKey: Int = 1_700_000_000_000

  private let folder: String
  private let database: Database
  /// The time of the export, in milliseconds.
  private let now: Int
  private var types: [NoteType] = []
  private var decks: [String: Int] = [:]
  private var media: [(name: String, source: String)] = []
  private var noteCount: Int = 0
  private var cardCount: Int = 0
  package private(set) var reviewCount: Int = 0

  package init(scratch: String, now: Moment) throws {
    folder = try Files.makeTemporaryFolder(in: scratch)
    self.now = now.milliseconds
    database = try Database(path: "\(folder)/collection")
    try database.execute(Self.schema)
  }

  deinit { Files.remove(folder) }

  /// Returns the note that stands for one of kuchi's own cards, and its type.
  package static func note(for card: FlashCard, isReversedToo: Bool) -> (note: AnkiNote, type: NoteType) {
    let challenge = card.challenge
    let type: NoteType = challenge.extras.isEmpty ? .kuchi : .kuchiWithExtras
    let fields = [
      HTMLText.html(challenge.question),
      HTMLText.html(challenge.answer),
      HTMLText.escaped(challenge.pronunciation ?? ""),
      HTMLText.escaped(challenge.details.hint ?? ""),
      isReversedToo ? "y" : "",
      HTMLText.html(challenge.extras),
    ]
    // Ordinal 1 means answer-first in this type, so a card with another use for it travels under its whole id.
    let (ownGUID, ordinal) = card.id.guid
    let guid = ordinal == 0 && !isReversedToo ? ownGUID : "kuchi-\(card.id)"
    let ordinals = isReversedToo ? [0, 1] : [0]
    let cards = ordinals.map { AnkiNote.Card(ordinal: $0, deck: card.deck, flag: card.flag?.name) }
    return (
      AnkiNote(
        guid: guid, type: type.name, tags: card.tagsWithoutFlag, fields: Array(fields.prefix(type.fields.count)),
        cards: cards),
      type
    )
  }

  /// Adds a note. `renames` are for media that has another name in the package. `history` returns a card's schedule,
  /// and its events that have not been undone.
  package func add(
    _ note: AnkiNote, type: NoteType, renames: [(old: String, new: String)],
    history: (CardID) throws -> (schedule: Schedule, events: [Event])
  ) throws {
    let renamed = note.fields.map { field in renames.reduce(field) { Self.renaming($1.old, to: $1.new, in: $0) } }
    let fields = type.fields.indices.map { renamed[safe: $0] ?? "" }
    let noteKey = try insert(note, type: type, fields: fields)
    for card in note.cards ?? [] {
      let (schedule, events) = try history(note.name(of: card))
      try insert(card, of: noteKey, schedule: schedule, events: events)
    }
  }

  /// Adds a picture or a sound. All decks' media share one folder in a package.
  package func add(mediaAt source: String, as name: String) { media.append((name, source)) }

  package func write(to path: String) throws {
    try insertCollection()
    try database.execute("COMMIT")
    // Media is stored under numbers, and an index gives their names.
    let indexPath = "\(folder)/media"
    let index = JSON.object(media.enumerated().map { number, file in (String(number), .text(file.name)) })
    try Files.write(Array(index.encoded.utf8), to: indexPath)
    var entries = [("collection.anki21", database.file.path), ("media", indexPath)]
    entries += media.enumerated().map { number, file in (String(number), file.source) }
    try Files.replace(path) { try Archive.writeZip(to: $0, entries: entries) }
  }

  // MARK: Media

  private static func renaming(_ old: String, to new: String, in field: String) -> String {
    let spellings = [old, HTMLText.escaped(old)]
    let replacement = HTMLText.escaped(new)
    var field = field
    for (opener, closer) in mediaDelimiters {
      for spelling in spellings {
        field = field.substituting(opener + spelling + closer, opener + replacement + closer)
      }
    }
    return field
  }

  // MARK: Keys

  /// Returns the key of a note or a card. Anki reads a key as the time of creation, so keys count up from a while ago.
  private func key(ofRow number: Int) -> Int { now - 1_000_000_000 + number }

  /// Registers a note type, and returns its id, or the next free id if another type has that.
  private func key(of type: NoteType) -> Int {
    var type = type
    while let known = types.first(where: { $0.id == type.id }) {
      if known == type { return type.id }
      type.id &+= 1
    }
    types.append(type)
    return type.id
  }

  private func key(ofDeck name: String) -> Int {
    if let known = decks[name] { return known }
    let key = Self.firstDeckKey + decks.count
    decks[name] = key
    return key
  }

  // MARK: Rows

  /// Inserts a note's row, and returns its key.
  private func insert(_ note: AnkiNote, type: NoteType, fields: [String]) throws -> Int {
    noteCount += 1
    let noteKey = key(ofRow: noteCount)
    // Anki keeps the newer of two versions, so a note that was not edited here must not pass for new.
    let isChanged = note.modified == 0 || fields != note.fields
    let modified = isChanged ? now / 1000 : note.modified
    let tags = " \(note.tags.joined(separator: " ")) "
    let joinedFields = fields.joined(separator: "\u{1F}")
    let sortField = fields[safe: type.sortField] ?? ""
    try database.run(
      "INSERT INTO notes VALUES (?, ?, ?, ?, 0, ?, ?, ?, 0, 0, '')",
      .integer(noteKey), .text(note.guid), .integer(key(of: type)), .integer(modified),
      .text(tags), .text(joinedFields), .text(sortField))
    return noteKey
  }

  private func insert(_ card: AnkiNote.Card, of noteKey: Int, schedule: Schedule, events: [Event]) throws {
    cardCount += 1
    let cardKey = key(ofRow: cardCount)
    let deckKey = key(ofDeck: card.deck)
    let log = ExportedLog(events)
    try insert(log, of: cardKey)

    let modified = (events.last?.time ?? now) / 1000
    let state = ExportedSchedule(schedule, log: log)
    // A new card's due is its place in the queue.
    let due = schedule.due.map { $0 - Self.firstDay } ?? noteCount
    let flag = schedule.tally.flag ?? Flag.allCases.first { $0.name == card.flag }?.rawValue ?? 0
    try database.run(
      "INSERT INTO cards VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, 0, 0, 0, ?, ?)",
      .integer(cardKey), .integer(noteKey), .integer(deckKey), .integer(card.ordinal), .integer(modified),
      .integer(state.type), .integer(state.queue), .integer(due), .integer(state.interval), .integer(state.factor),
      .integer(schedule.reviews), .integer(log.lapses), .integer(flag), .text(state.data))
  }

  private func insert(_ log: ExportedLog, of cardKey: Int) throws {
    reviewCount += log.reviewCount
    var time = 0
    for entry in log.entries {
      // A row's time is its key, and Anki drops one whose key is taken.
      time = max(time, entry.time - 1)
      repeat {
        time += 1
        try database.run(
          "INSERT OR IGNORE INTO revlog VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?)",
          .integer(time), .integer(cardKey), .integer(entry.rating),
          .integer(entry.row.interval), .integer(entry.lastInterval), .integer(entry.row.factor),
          .integer(entry.duration), .integer(entry.row.type))
      } while database.changes == 0
    }
  }

  private func insertCollection() throws {
    // Anki's days start at four in the morning.
    let created = Self.firstDay.number * 86400 + 4 * 3600
    let typesByKey = JSON.object(types.map { (String($0.id), $0.json(keepingDecks: false)) })
    let sortedDecks = decks.sorted { $0.value < $1.value }
    let decksByKey = JSON.object(sortedDecks.map { name, key in (String(key), Self.deck(named: name, key: key)) })
    try database.run(
      "INSERT INTO col VALUES (1, ?, 0, 0, 11, 0, 0, 0, ?, ?, ?, ?, '{}')",
      .integer(created), .text(Self.configuration), .text(typesByKey.encoded), .text(decksByKey.encoded),
      .text(Self.deckOptions))
  }

  private static func deck(named name: String, key: Int) -> JSON {
    let zeros = JSON.array([.integer(0), .integer(0)])
    return JSON([
      "id": .integer(key), "name": .text(name), "usn": .integer(0), "collapsed": .bool(false), "dyn": .integer(0),
      "conf": .integer(1), "lrnToday": zeros, "revToday": zeros, "newToday": zeros, "timeToday": zeros,
    ])
  }
}
