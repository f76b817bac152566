import JSONCoding
import Learning
import Platform
import SQLite

/// The tables of a collection at one moment, whether they are a profile's own or its replica's.
package final class OpenCollection {
  /// The `usn` of a row that the next sync will send.
  package static let unsent: Int = -1

  package static let mostWriters: Int = 8

  package let now: Moment
  /// Gives the retention of a deck for which the learner has set one in kuchi.
  package var ownRetention: (_ deck: String) -> Double? = { _ in nil }
  /// This machine's number among those that share a history, from 1. It is 0 if the history is not shared.
  package var writerNumber: Int = 0
  /// This machine's id, a large random number.
  package var writer: Int = 0
  /// Whether another device may have its own changes to a card.
  var hasPhone: Bool = false
  /// The cards that have been written.
  package private(set) var touchedCards: Set<Int> = []
  let tables: AnkiCollection
  let calendar: ProfileCalendar
  let dueCounts: DueCounts
  /// Called before each write.
  var willWrite: () throws -> Void = {}
  private var knownDecks: ProfileDecks?

  init(_ tables: AnkiCollection, at now: Moment, decks: ProfileDecks? = nil, dueCounts: DueCounts? = nil) throws {
    (self.tables, self.now, knownDecks) = (tables, now, decks)
    calendar = try ProfileCalendar(tables, utcOffset: now.utcOffset)
    self.dueCounts = dueCounts ?? DueCounts(tables.database)
  }

  /// The seconds added to the time of a change that is to lose to any answer on the phone. With none, the change would
  /// tie with a flag set there. Without a phone it is 0, since Anki orders equal cards by that time.
  var tieBreakSeconds: Int { hasPhone ? 1 : 0 }

  /// Returns the first second from `wanted` on that is reserved for this machine's changes. If two machines gave one
  /// row the same time, Anki's sync would leave each side with its own version.
  func reservedSecond(from wanted: Int) -> Int {
    guard writerNumber > 0 else { return wanted }
    return wanted + ((writerNumber - wanted) % Self.mostWriters + Self.mostWriters) % Self.mostWriters
  }

  var database: Database { tables.database }
  package var today: Day { calendar.day(at: now.milliseconds) }
  package var rolloverHour: Int { calendar.rolloverHour }

  package var decks: ProfileDecks {
    get throws {
      let decks = try knownDecks ?? ProfileDecks(tables)
      knownDecks = decks
      return decks
    }
  }

  /// The day on which Anki last unburied cards, which it does without marking them as changed.
  package var lastUnburied: Int { get throws { try tables.setting("lastUnburied") ?? 0 } }

  /// Whether the cards marked as buried were buried on an earlier day. Anki unburies them when it next opens.
  var haveBurialsExpired: Bool {
    get throws { try !(0...7).contains(lastUnburied &- calendar.number(of: today)) }
  }

  package func card(_ id: Int) throws -> ProfileCard? {
    try database.first("SELECT \(ProfileCard.columns) FROM cards WHERE id = ?", .integer(id), decode: ProfileCard.init)
  }

  func cards(ofNote id: Int) throws -> [ProfileCard] {
    try database.all("SELECT \(ProfileCard.columns) FROM cards WHERE nid = ?", .integer(id), decode: ProfileCard.init)
  }

  func rules(for card: ProfileCard) throws -> CardRules {
    var preset = try decks.preset(of: card.home)
    if let retention = try decks.name(of: card.home).flatMap(ownRetention) { preset.scheduler.retention = retention }
    return CardRules(preset: preset, calendar: calendar)
  }

  func write(_ sql: String, _ values: [Value]) throws {
    try willWrite()
    try database.prepare(sql).run(values)
  }

  /// Writes a card over `old`, and marks it for the next sync unless `isUnmarked` is set.
  func save(_ card: ProfileCard, over old: ProfileCard?, isUnmarked: Bool = false) throws {
    var marked = card
    if !isUnmarked { marked.syncNumber = Self.unsent }
    try marked.insert(into: self)
    touchedCards.insert(card.id)
    for due in [card.due, old?.due] { due.map(dueCounts.forget) }
  }

  func set(_ key: String, to number: Int) throws {
    try write(
      "INSERT OR REPLACE INTO config VALUES (?, -1, ?, CAST(? AS BLOB))",
      [.text(key), .integer(now.milliseconds / 1000), .text(String(number))])
  }

  /// The first id from `wanted` on that no row of a table has.
  func freeID(from wanted: Int, in table: StaticString) throws -> Int {
    var id = wanted
    while try database.integer("SELECT 1 FROM \(table) WHERE id = ?", .integer(id)) != nil { id += 1 }
    return id
  }

  package var nextPosition: Int { get throws { try (tables.setting("nextPos") ?? 1).clamped(to: 0...1 << 30) } }

  /// Returns the position for the next new card, and advances the counter.
  func takePosition() throws -> Int {
    let position = try nextPosition
    try set("nextPos", to: position + 1)
    return position
  }
}
