import Learning
import Platform
import SQLite
import UnicodeText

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

  private let folder: String
  private let database: Database
  private let now: Int
  private var types: [NoteType] = []
  private var decks: [String: Int] = [:]
  private var media: [(name: String, source: String)] = []
  private var mediaNames: MediaNames = MediaNames()
  private var (noteCount, cardCount): (Int, Int) = (0, 0)
  package private(set) var reviewCount: Int = 0

  package init(scratch: String, now: Moment) throws {
    var template = Array("\(scratch)/kuchi-XXXXXX".utf8CString)
    guard mkdtemp(&template) != nil else { throw Failure.system("make a temporary folder there", file: scratch) }
    folder = String(nulTerminated: template)
    self.now = now.milliseconds
    database = try Database(path: "\(folder)/collection")
    try database.execute(Self.schema)
  }

  deinit { Files.remove(folder) }

  /// The note that stands for one of kuchi's own cards.
  package static func note(for card: FlashCard, isReversedToo: Bool) -> AnkiNote {
    let (challenge, (guid, ordinal)) = (card.challenge, card.id.guid)
    let fields = [
      DeckWriter.html(challenge.question, challenge.extras.questionMedia),
      DeckWriter.html(challenge.answer, challenge.extras.answerMedia),
      HTMLText.escaped(challenge.pronunciation ?? ""), HTMLText.escaped(challenge.extras.hint ?? ""),
      isReversedToo ? "y" : "",
    ]
    // Ordinal 1 means answer-first in this type, so a card with another use for it travels under its whole id.
    let cards = (0...(isReversedToo ? 1 : 0)).map { AnkiNote.Card(ordinal: $0, deck: card.deck) }
    return AnkiNote(
      guid: ordinal == 0 && !isReversedToo ? guid : "kuchi-\(card.id)", type: NoteType.kuchi.name, tags: card.tags,
      fields: fields, cards: cards)
  }

  /// Adds a note. `history` gives each of its cards' schedule and events in force.
  package func add(
    _ note: AnkiNote, type: NoteType, media: [Media], history: (CardID) throws -> (schedule: Schedule, events: [Event])
  ) throws {
    var fields = note.fields
    for item in media {
      guard let name = include(item), name != item.name else { continue }
      let spellings = [item.name, HTMLText.escaped(item.name)]
      for (opener, closer) in [("\"", "\""), ("'", "'"), ("=", ">"), ("=", " "), ("sound:", "]")] {
        for old in spellings {
          fields = fields.map { $0.substituting(opener + old + closer, opener + HTMLText.escaped(name) + closer) }
        }
      }
    }
    fields = (0..<type.fields.count).map { fields[safe: $0] ?? "" }
    noteCount += 1
    // Anki keeps the newer of two versions, so a note that was not edited here must not pass for new.
    let modified = note.isEdited || fields != note.fields ? now / 1000 : note.modified
    let noteKey = now - 1_000_000_000 + noteCount
    try database.run(
      "INSERT INTO notes VALUES (?, ?, ?, ?, 0, ?, ?, ?, 0, 0, '')", .integer(noteKey), .text(note.guid),
      .integer(key(of: type)),
      .integer(modified), .text(" \(note.tags.joined(separator: " ")) "), .text(fields.joined(separator: "\u{1F}")),
      .text(fields.first ?? ""))
    for card in note.cards ?? [] {
      let (schedule, events) = try history(CardID(guid: note.guid, ordinal: card.ordinal))
      try add(card, of: noteKey, schedule: schedule, events: events)
    }
  }

  /// Adds a file that a note type's templates or style sheet use.
  package func addShared(_ media: Media) { _ = include(media) }

  package func write(to path: String) throws {
    let zeros = JSON.array([.integer(0), .integer(0)])
    let deckList = decks.sorted { $0.value < $1.value }.map { name, key -> (String, JSON) in
      (
        String(key),
        JSON([
          "id": .integer(key), "name": .text(name), "usn": .integer(0), "collapsed": .bool(false), "dyn": .integer(0),
          "conf": .integer(1), "lrnToday": zeros, "revToday": zeros, "newToday": zeros, "timeToday": zeros,
        ])
      )
    }
    // Without schedVer 2, Anki reads Good while learning as Easy.
    try database.run(
      "INSERT INTO col VALUES (1, ?, 0, 0, 11, 0, 0, 0, ?, ?, ?, ?, '{}')",
      .integer(Self.firstDay.number * 86400 + 4 * 3600),
      .text(#"{"schedVer":2,"creationOffset":0}"#), .text(JSON.object(types.map { (String($0.id), $0.json) }).encoded),
      .text(JSON.object(deckList).encoded),
      .text(
        #"{"1":{"id":1,"name":"Default","mod":0,"usn":0,"maxTaken":60,"autoplay":true,"timer":0,"new":{},"rev":{},"lapse":{}}}"#
      ))
    try database.execute("COMMIT")
    let index = JSON.object(media.enumerated().map { (String($0), .text($1.name)) })
    try Files.write(Array(index.encoded.utf8), to: "\(folder)/media")
    let entries =
      [("collection.anki21", database.path), ("media", "\(folder)/media")]
      + media.enumerated().map { (String($0), $1.source) }
    try Files.replace(path) { try Archive.writeZip(to: $0, entries: entries) }
  }

  /// The name that a file has in the package, where all decks' media share one folder. Nil if it is missing.
  private func include(_ item: Media) -> String? {
    guard let source = MediaFiles.locate(item) else { return nil }
    let (name, isNew) = mediaNames.name(for: source)
    if isNew { media.append((name, source)) }
    return name
  }

  private func key(of type: NoteType) -> Int {
    var type = type
    while let known = types.first(where: { $0.id == type.id }) {
      if known == type { return type.id }
      type.id &+= 1
    }
    types.append(type)
    return type.id
  }

  private func add(_ card: AnkiNote.Card, of noteKey: Int, schedule: Schedule, events: [Event]) throws {
    cardCount += 1
    let key = now - 1_000_000_000 + cardCount
    let deck = decks[card.deck] ?? 1_700_000_000_000 + decks.count
    decks[card.deck] = deck
    let (lapses, lastReview) = try addLog(of: key, events: events)
    let interval = schedule.due.map { max(1, $0 - (schedule.lastDay ?? $0)) } ?? 0
    let memory = schedule.memory.map {
      JSON(["s": .real($0.stability), "d": .real($0.difficulty), "lrt": .integer(lastReview / 1000)]).encoded
    }
    let type = schedule.isNew ? 0 : 2
    let ease = events.compactMap { $0.ankiRow?.factor }.last { $0 >= 1300 }
    try database.run(
      "INSERT INTO cards VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, 0, 0, 0, ?, ?)", .integer(key),
      .integer(noteKey), .integer(deck),
      .integer(card.ordinal), .integer((events.last?.time ?? now) / 1000), .integer(type),
      .integer(schedule.isActive ? type : -1),
      .integer(schedule.due.map { $0 - Self.firstDay } ?? noteCount), .integer(interval),
      .integer(schedule.isNew ? 0 : ease ?? 2500),
      .integer(schedule.reviews), .integer(lapses),
      .integer(AnkiPackage.flags.firstIndex { $0 == card.flag }.map { $0 + 1 } ?? 0), .text(memory ?? ""))
  }

  private func addLog(of card: Int, events: [Event]) throws -> (lapses: Int, lastReview: Int) {
    var (lapses, lastReview, lastInterval, isLearning, time) = (0, 0, 0, true, 0)
    for event in events {
      var (rating, duration, row) = (0, 0, event.ankiRow)
      switch event.kind {
      case .review(let answer, let due, _):
        let days = (due ?? answer.day) - answer.day
        // Anki replays memory from the last run of learning answers, so only a card's first ones may be such.
        row =
          row
          ?? AnkiRow(type: isLearning ? 0 : lastInterval > 0 ? 1 : 2, interval: days > 0 ? days : -600, factor: 2500)
        (rating, duration, lastReview) = (answer.grade.rawValue, answer.duration, event.time)
        isLearning = row?.type == 0 && days <= 0
        lapses += answer.grade == .again && row?.type == 1 ? 1 : 0
        reviewCount += 1
      case .ankiEntry(_, let given, let taken): (rating, duration) = (given, taken)
      case .reset: (row, isLearning) = (row ?? AnkiRow(type: 4, interval: 0, factor: 0), true)
      default: break
      }
      guard let row else { continue }
      // A row's time is its key, and Anki drops one whose key is taken.
      time = max(time, event.time - 1)
      repeat {
        time += 1
        try database.run(
          "INSERT OR IGNORE INTO revlog VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?)", .integer(time), .integer(card),
          .integer(rating),
          .integer(row.interval), .integer(lastInterval), .integer(row.factor), .integer(duration), .integer(row.type))
      } while database.changes == 0
      lastInterval = row.interval
    }
    return (lapses, lastReview)
  }
}
