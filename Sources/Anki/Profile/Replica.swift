import Learning
import Platform
import SQLite
import UnicodeText

/// A copy of the linked collection's cards, log and options. The history is applied to it as it will be to the profile,
/// by the same `CardWriter`, so cards are dealt and scheduled as in Anki even while Anki has the profile open.
package final class Replica {
  /// The identity that one of Anki's cards has in kuchi.
  package struct Name: Sendable {
    package let id: CardID
    /// The card's number in the note store. Nil for one of kuchi's own cards, which went to Anki by an export.
    package let place: Int?

    package init(_ id: CardID, place: Int?) { (self.id, self.place) = (id, place) }
  }

  /// `kuchi_touched` has the cards that differ from the profile's.
  private static let schema: String = """
    DELETE FROM notes; DELETE FROM graves; DELETE FROM tags;
    DROP INDEX IF EXISTS ix_cards_usn; DROP INDEX IF EXISTS ix_revlog_usn;
    CREATE INDEX kuchi_cards_by_due ON cards (due, did);
    CREATE TABLE kuchi_names (id INTEGER PRIMARY KEY, name TEXT NOT NULL, place INTEGER);
    CREATE TABLE kuchi_touched (id INTEGER PRIMARY KEY);
    """
  private static let optionTables: [String] = ["col", "config", "decks", "deck_config"]

  /// The replica's database, in which the link keeps its own tables too.
  package let database: Database
  private let tables: AnkiCollection
  private var knownDecks: ProfileDecks?
  private var dueCounts: DueCounts
  /// SQLite's `data_version` when `dueCounts` was started.
  private var version: Int?

  package init(path: String) throws {
    database = try Database(DatabaseFile(path) { "delete it, and the next exchange makes it afresh" })
    database.define(collation: "unicase") { $0.comparedIgnoringCase(with: $1) }
    try database.execute("PRAGMA synchronous = NORMAL; PRAGMA trusted_schema = OFF; PRAGMA secure_delete = OFF")
    // A day's cards lie all over the file, and reading each one's page would take most of a launch.
    try database.execute("PRAGMA mmap_size = 1000000000")
    (tables, dueCounts) = (AnkiCollection(database, path: path), DueCounts(database))
  }

  /// Turns a copy of a collection into a replica, in place. `fill` adds the link's own tables.
  package static func convert(copy path: String, names: [(card: Int, name: Name)], fill: (Replica) throws -> Void)
    throws
  {
    let replica = try Replica(path: path)
    try replica.database.execute("PRAGMA journal_mode = OFF")
    try replica.database.withLargeCache {
      try replica.database.transaction {
        try replica.database.execute(schema)
        try replica.keep(names.sorted { $0.card < $1.card })
        try replica.database.execute("CREATE INDEX kuchi_names_by_name ON kuchi_names (name)")
        try fill(replica)
      }
    }
    try replica.database.useWriteAheadLog()
  }

  /// The decks, which are read on first use and then cached.
  package var decks: ProfileDecks {
    get throws {
      let decks = try knownDecks ?? ProfileDecks(tables)
      knownDecks = decks
      return decks
    }
  }

  package func collection(at now: Moment) throws -> OpenCollection {
    let current = try database.integer("PRAGMA data_version")
    if exchange(&version, with: current) != current { dueCounts = DueCounts(database) }
    return try OpenCollection(tables, at: now, decks: decks, dueCounts: dueCounts)
  }

  package func name(of card: Int) throws -> Name? {
    try database.first("SELECT name, place FROM kuchi_names WHERE id = ?", .integer(card)) {
      Name(CardID($0.text(0)), place: $0.optionalInteger(1))
    }
  }

  /// Returns Anki's ids for the cards with these ids in kuchi.
  package func cards(among ids: [CardID]) throws -> [Int] {
    try ids.flatMap {
      try database.all("SELECT id FROM kuchi_names WHERE name = ?", .text($0.description)) { $0.integer(0) }
    }
  }

  package func card(named id: CardID) throws -> ProfileCard? {
    let sql = "SELECT \(ProfileCard.columns) FROM cards WHERE id = (SELECT max(id) FROM kuchi_names WHERE name = ?)"
    return try database.first(sql, .text(id.description), decode: ProfileCard.init)
  }

  package func keep(_ names: [(card: Int, name: Name)]) throws {
    try Insertion("INSERT OR REPLACE INTO kuchi_names", columns: 3, in: database).run(count: names.count) {
      index, row in
      row.put(names[index].card)
      row.put(names[index].name.id.description)
      row.put(names[index].name.place)
    }
  }

  /// Notes the cards that have been written here, so that the next exchange replaces them.
  package func noteWrites(to collection: OpenCollection, andTo logs: some Sequence<Int>) throws {
    for card in collection.touchedCards.union(logs) {
      try database.run("INSERT OR IGNORE INTO kuchi_touched VALUES (?)", .integer(card))
    }
  }

  /// Adds rows, under negative ids, for the cards that were made in kuchi and that Anki lacks, and removes the rows of
  /// any that have been undone. Returns the ids of the new rows.
  package func standIn(for notes: [StoredNote], in collection: OpenCollection) throws -> [Int] {
    var gone = Set(try database.all("SELECT id FROM cards WHERE id < 0") { $0.integer(0) })
    var (added, next): ([(card: Int, name: Name)], Int) = ([], try collection.nextPosition)
    for note in notes where note.cards.contains(where: \.isUnsent) {
      let siblings = try collection.cards(ofNote: note.ankiID ?? 0)
      let position = siblings.lazy.compactMap(\.position).first ?? next
      next = max(next, position + 1)
      for card in note.cards where card.isUnsent {
        guard let id = card.place.map({ -1 - $0 }), gone.remove(id) == nil else { continue }
        let row = ProfileCard(
          id: id, note: note.ankiID ?? 0, ordinal: card.ordinal, deck: try decks.id(of: card.deck) ?? 1,
          position: position, modified: note.edited)
        try collection.save(row, over: nil)
        added.append((id, Name(card.name, place: card.place)))
      }
    }
    try gone.forEach(remove)
    try keep(added)
    return added.map(\.card)
  }

  /// Copies from the profile the given cards, every card that was written in the replica, and all the options.
  package func copy(cards: Set<Int>, from profile: OpenCollection) throws {
    let own = try collection(at: profile.now)
    let touched = try database.all("SELECT id FROM kuchi_touched") { $0.integer(0) }
    for id in cards.union(touched).sorted() {
      guard let card = try profile.card(id) else {
        try remove(card: id)
        continue
      }
      try card.insert(into: own)
      try ProfileLog(of: id, in: profile).copy(to: own)
    }
    try database.execute("DELETE FROM kuchi_touched")
    for table in Self.optionTables {
      try database.execute("DELETE FROM \(table)")
      try profile.database.forEach("SELECT * FROM \(table)") { row in
        let values = row.values
        let marks = repeatElement("?", count: values.count).joined(separator: ", ")
        try database.prepare("INSERT OR REPLACE INTO \(table) VALUES (\(marks))").run(values)
      }
    }
    (knownDecks, dueCounts) = (nil, DueCounts(database))
  }

  private func remove(card id: Int) throws {
    for rows in ["cards WHERE id", "revlog WHERE cid", "kuchi_names WHERE id"] {
      try database.run("DELETE FROM \(rows) = ?", .integer(id))
    }
  }
}
