import Anki
import History
import Learning

/// What has been done in a kuchi to linked cards since some revision of the history, by Anki's ids of the cards.
struct RecentEvents {
  private(set) var byCard: [Int: [Event]] = [:]
  private let events: [CardID: [Event]]

  init(after revision: Int, in history: HistoryStore) throws {
    events = Dictionary(
      grouping: try history.ownEvents(after: revision).filter { $0.card != HistoryStore.noCard }, by: \.card)
  }

  var isEmpty: Bool { events.isEmpty }

  /// How many changes wait to be sent. An event and its undo cancel out.
  var changeCount: Int {
    byCard.values.reduce(0) { count, events in
      let undone = events.compactMap { if case .undo(let time, _) = $0.kind { time } else { nil } }
      let changes = events.count {
        if case .practice = $0.kind { false } else { $0.kind.isAction && !undone.contains($0.time) }
      }
      return count + changes + undone.count { time in !events.contains { $0.time == time } }
    }
  }

  /// Fills `byCard` by looking up each event's card in the replica. `unsaved` has Anki's ids for the cards that the
  /// replica does not know yet.
  mutating func findCards(in replica: Replica, history: HistoryStore, unsaved: [CardID: Int] = [:]) throws {
    for (card, own) in events {
      let ids = card.isHash ? try history.linked(to: card).ids : [card]
      for id in Set(try replica.cards(among: ids) + ids.compactMap { unsaved[$0] }) { byCard[id, default: []] += own }
    }
  }

  mutating func add(_ events: [Event], of card: Int) { byCard[card] = events.filter { !$0.isImported } }

  func lastTime(of card: Int) -> Int { byCard[card]?.lazy.map(\.time).max() ?? 0 }

  /// Whether one of a card's recent events is of a wanted kind, or undoes one that is. `all` is the card's whole
  /// history.
  func touches(_ card: Int, among all: [Event], where isWanted: (Event.Kind) -> Bool) -> Bool {
    byCard[card, default: []].contains { event in
      guard case .undo(let time, let nonce) = event.kind else { return isWanted(event.kind) }
      return all.contains { $0.time == time && $0.nonce == nonce && isWanted($0.kind) }
    }
  }

  /// Buries or unburies a card if a recent event asks for that. Burying is in no log and lasts a day, so it is written
  /// only once.
  func applyBurial(of inForce: CardHistory, all: [Event], to writer: inout CardWriter, on today: Day) throws {
    guard touches(writer.card.id, among: all, where: { $0 == .bury(today) || $0 == .restore }) else { return }
    let last = inForce.events.last {
      !$0.isImported && ($0.kind == .bury(today) || $0.kind == .restore || $0.answer != nil)
    }
    try writer.set(isBuried: last?.kind == .bury(today), at: lastTime(of: writer.card.id))
  }
}
