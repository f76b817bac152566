import Learning
import Platform
import SQLite

/// What one of today's answers does beyond its own card: the decks count it, and the note's other cards may be buried.
struct DayEffects {
  /// Answering a card may bury those in its own queue and in later ones.
  private static let queues: [(queue: ProfileCard.Queue, burying: Preset.Burying)] = [
    (.preview, []), (.learning, []), (.dayLearning, .dayLearning), (.review, .reviews), (.new, .new),
  ]

  let collection: OpenCollection

  /// Counts an answer in its decks, and buries its siblings, if it was given today. `card` is as it was before the
  /// answer.
  func apply(_ entry: ProfileLog.Entry, of card: ProfileCard) throws {
    guard collection.calendar.day(at: entry.time) == collection.today else { return }
    try count(entry, of: card, times: 1)
    let burying = try collection.decks.preset(of: card.home).burying
    let queues = Self.queues.drop { $0.queue != card.activeQueue }.filter { !burying.isDisjoint(with: $0.burying) }
      .map(\.queue)
    guard !queues.isEmpty,
      try siblings(of: card).contains(where: { queues.contains($0.activeQueue) && !$0.isSuspended })
    else { return }
    try unburyYesterdays()
    for var sibling in try siblings(of: card) where queues.contains(sibling.queue) {
      sibling.queue = .buriedAsSibling
      try save(sibling: sibling)
    }
  }

  func takeBack(_ entry: ProfileLog.Entry, of card: ProfileCard) throws {
    let calendar = collection.calendar
    guard calendar.day(at: entry.time) == collection.today else { return }
    try count(entry, of: card, times: -1)
    // A sibling stays buried if one of today's other answers reaches its queue.
    let answers = try collection.cards(ofNote: card.note).flatMap { try ProfileLog(of: $0.id, in: collection).entries }
      .filter { $0.rating > 0 && calendar.day(at: $0.time) == collection.today }
    let reached = answers.flatMap { answer in
      let isFirst = answer.row.type == 0 && answer.lastInterval == 0
      let own: ProfileCard.Queue = isFirst ? .new : answer.row.type == 1 ? .review : .learning
      return Self.queues.map(\.queue).drop { $0 != own }
    }
    for var sibling in try siblings(of: card)
    where sibling.queue == .buriedAsSibling && !reached.contains(sibling.ownQueue) {
      sibling.returnToOwnQueue()
      try save(sibling: sibling)
    }
  }

  /// Unburies the cards that were buried on an earlier day. Anki would otherwise do so when it next opens, and undo
  /// today's burials with the rest.
  func unburyYesterdays() throws {
    guard try collection.haveBurialsExpired else { return }
    let sql = "SELECT \(ProfileCard.columns) FROM cards WHERE did IN (SELECT id FROM decks) AND queue IN (-2, -3)"
    for var card in try collection.database.all(sql, decode: ProfileCard.init) {
      card.returnToOwnQueue()
      try collection.save(card, over: nil, isUnmarked: true)
    }
    try collection.set("lastUnburied", to: collection.calendar.number(of: collection.today))
  }

  private func save(sibling: ProfileCard) throws {
    var card = sibling
    card.modified = collection.reservedSecond(from: card.modified + collection.tieBreakSeconds)
    try collection.save(card, over: nil)
  }

  private func siblings(of card: ProfileCard) throws -> [ProfileCard] {
    try collection.cards(ofNote: card.note).filter { $0.id != card.id }
  }

  /// Adds an answer to today's counters of its deck and that deck's parents; `times` is -1 to take it back. A deck's
  /// message has the day in field 3, and that day's new cards, reviews, learning and milliseconds in 4 to 7.
  private func count(_ entry: ProfileLog.Entry, of card: ProfileCard, times: Int) throws {
    let today = collection.calendar.number(of: collection.today)
    let changes = [
      4: card.activeQueue == .new ? 1 : 0, 5: [.review, .dayLearning].contains(card.activeQueue) ? 1 : 0, 6: 0,
      7: entry.duration,
    ]
    for deck in try collection.decks.lineage(of: card.deck) {
      guard
        let old = try collection.database.first(
          "SELECT common FROM decks WHERE id = ?", .integer(deck), decode: { Protobuf($0.bytes(0)) })
      else { continue }
      var numbers = [3: today]
      for (field, change) in changes {
        numbers[field] = Int(
          Int32(clamping: (old.number(3) ?? 0 == today ? old.number(field) ?? 0 : 0) &+ change * times))
      }
      try collection.write(
        "UPDATE decks SET common = ?, usn = -1, mtime_secs = max(mtime_secs, ?) WHERE id = ?",
        [.bytes(old.bytes(setting: numbers)), .integer(entry.time / 1000), .integer(deck)])
    }
  }
}
