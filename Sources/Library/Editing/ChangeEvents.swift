import History
import Index
import Learning

/// Works out the events for a change that the history holds, such as setting cards aside or giving them a due day.
struct ChangeEvents {
  private let catalog: ReadOnlyCatalog
  private let settings: SettingsStore
  private let refresher: Refresher
  private let strokes: StrokeFinder

  init(catalog: ReadOnlyCatalog, settings: SettingsStore, refresher: Refresher, strokes: StrokeFinder) {
    (self.catalog, self.settings, self.refresher, self.strokes) = (catalog, settings, refresher, strokes)
  }

  /// Returns the events that make a change to the cards. A card that is already in the wanted state gets none, except
  /// when a due day is set.
  func entries(for change: CardChange, on all: [FlashCard], at now: Moment) throws -> [Journal.Entry] {
    var seen: Set<CardID> = []
    let cards = all.filter { seen.insert($0.id.base).inserted }
    let (optionsKeys, today) = (catalog.current.optionsKeys, settings.today(at: now))
    func text(of card: FlashCard) -> CardText? {
      card.id.isHash ? CardText(card, optionsKey: optionsKeys[card.origin.file] ?? "") : nil
    }
    switch change {
    case .setAside: return cards.filter(\.isActive).map { (.setAside, $0.id.base, text(of: $0)) }
    case .restore:
      return cards.filter { !$0.isActive || $0.schedule.tally.buriedDay == today }.map { (.restore, $0.id.base, nil) }
    case .bury:
      return cards.filter { $0.schedule.tally.buriedDay != today }.map { (.bury(today), $0.id.base, text(of: $0)) }
    case .flag(let number):
      return cards.filter { $0.flag?.rawValue ?? 0 != number }.map { (.flag(number), $0.id.base, text(of: $0)) }
    case .reset:
      let ids = cards.flatMap { [$0.id.base, $0.id.reversed] }
      return try refresher.withIndex { index in
        try ids.filter { try index.schedule(of: $0).map { !$0.isNew || $0.memory != nil } == true }.map {
          (.reset(), $0, nil)
        }
      }
    case .due(let days):
      return cards.enumerated().flatMap { place, card in
        let due = Event.Kind.dueDay(today + days.lowerBound + place % days.count, after: now.milliseconds)
        let own = settings.inForce(for: card.deck)
        let isTurned = own.direction != .question || (own.ask == .written && strokes.written(card) != nil)
        return ([card.id.base] + (isTurned ? [card.id.reversed] : [])).map { (due, $0, text(of: card)) }
      }
    case .addTags, .removeTags, .move, .delete, .set: return []
    }
  }
}
