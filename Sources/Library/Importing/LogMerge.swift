import Anki
import History
import Learning

/// Adds to the history what is new to it in a package's log. It runs inside a transaction of the history.
struct LogMerge: Sendable {
  /// How many reviews were new.
  private(set) var reviews: Int = 0
  /// The cards that had a history before.
  private(set) var knownCards: [CardID] = []
  /// The history's revision before the merge.
  let revisionBefore: Int
  private(set) var revisionAfter: Int = 0

  init(_ log: AnkiLog, into history: HistoryStore, progress: (Double) throws -> Void) throws {
    revisionBefore = try history.revision
    for position in log.indices {
      let added = try add(log[position], to: history)
      reviews += added.reviewCount
      try progress(Double(position) / Double(log.count))
    }
    revisionAfter = try history.revision
  }

  /// Returns the events that were new.
  private mutating func add(_ card: AnkiLog.Card, to history: HistoryStore) throws -> [Event] {
    let all = card.events(wasSuspended: false)
    // An answer-first card shares the links of its other side, so even a new one may have a history.
    if !all.isEmpty, !card.id.isReversed, try history.insertIfUnknown(all, of: card.id) { return all }

    let (ids, known) = try history.linked(to: card.id)
    let lastSuspension = known.last { $0.isImported && ($0.kind == .setAside || $0.kind == .restore) }
    let events = Self.unknown(card.events(wasSuspended: lastSuspension?.kind == .setAside), among: known)
    if !events.isEmpty { try history.insert(events, of: card.id) }
    // A linked answer-first card may have no events yet, but its schedule belongs under each of its ids.
    if !known.isEmpty || (ids.count > 1 && !events.isEmpty) { knownCards.append(card.id) }
    return events
  }

  /// Returns the events that are not among `known`, either exactly or as echoes that came back through an export.
  static func unknown(_ events: [Event], among known: [Event]) -> [Event] {
    var bySecond = Dictionary(grouping: known) { $0.time / 1000 }
    /// Removes one matching known event, and returns whether there was one, so that each matches at most once.
    func claim(_ event: Event, where matches: (Event) -> Bool) -> Bool {
      for second in [event.time / 1000 - 1, event.time / 1000] {
        guard let index = bySecond[second]?.firstIndex(where: matches) else { continue }
        bySecond[second]?.remove(at: index)
        return true
      }
      return false
    }
    let inexact = events.filter { event in
      !claim(event) {
        $0.time == event.time && $0.isImported && ($0.kind == event.kind || event.isImportedCopy(of: $0))
      }
    }
    return inexact.filter { event in !claim(event, where: event.isImportedCopy) }
  }
}
