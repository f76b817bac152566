import Learning
import Platform

/// What a card's row says to someone who is studying it.
extension OpenCollection {
  package func standing(of card: ProfileCard) throws -> LinkedStanding {
    let rules = CardRules(preset: try decks.preset(of: card.home), calendar: calendar)
    var standing = LinkedStanding(
      state: rules.state(of: card), due: card.stage == .new ? nil : calendar.day(due: card.realDue),
      interval: card.interval, lapses: card.lapses, memory: card.values.memory)
    (standing.isSuspended, standing.flag) = (card.isSuspended, card.flag)
    if card.isBuried, try !haveBurialsExpired { standing.buriedDay = today }
    return standing
  }

  /// Returns what each grade would make of a card now. Intervals are chosen as in Anki, unless a `chooser` is given.
  package func outcomes(of card: ProfileCard, choosing chooser: (any IntervalChooser)?) throws -> [Grade: Outcome] {
    if let waits = try decks[card.deck]?.previewWaits {
      let all = Grade.allCases.map { ($0, CardRules.previewOutcome(of: card, grade: $0, waits: waits)) }
      return Dictionary(uniqueKeysWithValues: all)
    }
    let (rules, values) = (try rules(for: card), card.values)
    let needsLog = card.stage != .new && (values.memory == nil || values.lastAnswer == nil)
    return rules.outcomes(
      of: card, after: needsLog ? try ProfileLog(of: card.id, in: self).entries : [], at: now.milliseconds, on: today,
      choosing: chooser ?? LoadBalancer(card: card, preset: rules.preset, today: today, collection: self))
  }
}
