import Anki
import Index
import Learning

/// Asks a linked profile's own rules what they deal of some cards.
struct LinkedPlanning {
  let catalog: ReadOnlyCatalog
  let settings: SettingsStore
  let linked: LinkedCards

  /// Returns the linked cards that Anki's rules deal today. The planner's decks must be the selection's members.
  func queue(of selection: Selection, as deck: FlashDeck, for planner: DayPlanner, at now: Moment) throws
    -> DayPlanner.Queue
  {
    let queued = selection.members.indices.filter { planner.decks[$0].isQueued }
    guard let first = queued.first, let collection = try linked.collection(at: now),
      let replica = catalog.current.replica
    else {
      return DayPlanner.Queue()
    }
    let (decks, store) = (try collection.decks, selection.members[first].part)
    let places = Dictionary(queued.map { (selection.members[$0].part.name, $0) }) { first, _ in first }
    var cards: [Int: (card: DayPlan.Card, part: DeckPart)] = [:]
    var gathering = try DayQueue(collection) { id in
      cards[id] = try cards[id] ?? replica.name(of: id)?.place.flatMap { try selection.card(at: $0, inStoreOf: store) }
      return cards[id] != nil
    }
    gathering.ownNewLimit = { settings.own(.newPerDay, ofLinked: $0).flatMap { Int($0) } }
    gathering.exempt = Set(
      queued.filter { planner.decks[$0].early != nil }.compactMap { decks.id(of: selection.members[$0].part.name) })
    gathering.extraNew = planner.extraNew
    var queue = DayPlanner.Queue()
    try replica.database.snapshot {
      for root in roots(of: deck, holding: queued.map { selection.members[$0] }, in: decks).compactMap(decks.id) {
        queue.cards += try gathering.gather(from: root).compactMap { id, kind in
          cards[id].flatMap { found in places[found.part.name].map { DayPlan.Queued(found.card, kind, deck: $0) } }
        }
      }
      if !gathering.exempt.isEmpty { queue.buried = Set(try gathering.buried().compactMap { cards[$0]?.card.pair }) }
    }
    (queue.leftOver, queue.hasMoreNew, queue.holdsSiblings) = (
      gathering.leftOver, gathering.hasMoreNew, gathering.holdsSiblings
    )
    return queue
  }

  /// Returns the decks to gather from, as if each were opened in Anki in turn: those that were asked for, and then the
  /// top decks of any other members.
  private func roots(of deck: FlashDeck, holding members: [Selection.Member], in decks: ProfileDecks) -> [String] {
    let asked = deck.askedNames.filter { decks.id(of: $0) != nil }
    let isWhole =
      deck.names.isEmpty || deck.names.contains { decks.id(of: $0) == nil && $0 == catalog.current.linkedSource?.name }
    let others = members.filter { member in
      member.visitors == nil && !asked.contains { DeckName.contains($0, member.part.name) }
    }
    let tops = Set((others.map(\.part.name) + (isWhole ? decks.filteredNames : [])).map { DeckName.lineage(of: $0)[0] })
    return asked + decks.names.filter(tops.contains)
  }
}
