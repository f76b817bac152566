import History
import Learning

/// The operations that add to the history. Each is one transaction, and is never tried twice.
package struct Recorder: Recording {
  private let catalog: Catalog
  private let history: HistoryStore
  private let settings: SettingsStore
  private let refresher: Refresher
  private let selector: CardSelector
  private let linked: LinkedCards

  init(
    catalog: Catalog, history: HistoryStore, settings: SettingsStore, refresher: Refresher, selector: CardSelector,
    linked: LinkedCards
  ) {
    (self.catalog, self.history, self.settings) = (catalog, history, settings)
    (self.refresher, self.selector, self.linked) = (refresher, selector, linked)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  package func record(_ kind: Event.Kind, for card: FlashCard, at now: Moment) throws -> (
    event: Event, changes: Changes
  ) {
    var text: CardText?
    if card.id.isHash {
      text = CardText(card, optionsKey: snapshot.part(inFile: card.origin.file)?.part.source.optionsKey ?? "")
    }
    var deck: String?
    // The answer names its deck, so that another machine can say which deck it lacks. A card from Anki always does,
    // since its first answer may be from an imported log, which names none.
    if case .review = kind, card.schedule.firstDay == nil || !card.id.isHash { deck = card.deck }
    let source = snapshot.part(inFile: card.origin.file)?.source
    let row = kind.isGraded ? try linked.row(of: card, at: now)?.card : nil
    let event = try history.append(
      kind, to: card.id, deck: deck, ankiCard: row.map { max(0, $0.id) }, text: text, at: now)
    if case .review(_, let due, _, _) = kind {
      refresher.noteReview(wasDue: card.schedule.due, isDue: due)
      // The answer is saved already, so a failure to note that the deck is in use is passed over.
      try? catalog.noteUse(of: [source].compactMap { $0 })
    }
    return (event, Changes(answers: [card.id]))
  }

  /// Moves the events that are dated in the future to now. Each is withdrawn and made again, so that other machines
  /// follow by sync.
  package func redate(at now: Moment) throws -> Changes {
    let horizon = now.milliseconds + Event.clockTolerance
    let today = settings.today(at: now)
    return try history.transaction {
      var future: [Event] = []
      try history.forEachHistory { _, own in
        future += own.events.filter { $0.time > horizon && !$0.isImported && $0.kind.isAction }
      }
      future.sort { $0.time < $1.time }
      for event in future { try history.append(.undo(time: event.time, nonce: event.nonce), to: event.card, at: now) }
      for event in future {
        try history.append(
          event.kind(movedBackTo: today), to: event.card, deck: event.deck, ankiCard: event.ankiCard, at: now)
      }
      return Changes(cards: Set(future.map(\.card)))
    }
  }

  /// Moves due days to suit `days_off`, if that has changed. A linked deck's due days are Anki's, and stay.
  @discardableResult
  package func rescheduleAroundDaysOff(at now: Moment) throws -> Changes {
    let daysOff = settings.inForce(for: nil).daysOff
    guard snapshot.config[StateKey.plannedDaysOff, nil] != daysOff?.settingText else { return Changes() }
    try refresher.refresh(FlashDeck(), at: now)
    var cards: [(id: CardID, schedule: Schedule)] = []
    try refresher.withIndex { index in
      cards = []
      let parts = snapshot.parts.filter { !snapshot.isRemoved($0) && !snapshot.isLinked($0.source) }
      try selector.selection(of: parts, in: index).forEachSchedule { id, _, _, schedule in
        if !schedule.isNew { cards.append((id, schedule)) }
      }
    }
    let moves = DaysOffPlanner(today: settings.today(at: now), daysOff: daysOff).moves(among: cards)
    try history.transaction {
      for move in moves { try history.append(.move(from: move.from, to: move.to), to: move.card, at: now) }
    }
    try catalog.updateConfig { $0.set(StateKey.plannedDaysOff, to: daysOff?.settingText, in: nil) }
    try refresher.catchUp()
    return Changes(cards: Set(moves.map { $0.card }))
  }
}
