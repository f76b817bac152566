import Learning
import Platform
import SQLite
import UnicodeText

extension Library: StudyLibrary {
  package func refresh(_ deck: FlashDeck, at now: Moment) throws -> [String] {
    reloadConfig()
    try catchUp(at: now)
    return try guarded {
      let roots = try roots(of: deck)
      for root in roots { try look(at: root) }
      return try warnings(about: roots) + warnings(aboutTagsOf: deck)
    }
  }

  package func hasNewVersion(of card: FlashCard) -> Bool {
    let file = card.origin.file
    guard let (part, root) = try? parts().first(where: { $0.part.path == file }) else { return false }
    // A file that is being saved can be missing or empty for a moment.
    return Files.status(of: file).size > 0 && root.signature(of: file) != part.signature
  }

  package func waiting(in deck: FlashDeck, limit: Int, extraNew: Int, on today: Day) throws -> Waiting {
    try guarded {
      let selection = try selection(for: deck)
      func ids(_ entries: [Agenda.Entry]) throws -> [CardID] {
        try entries.prefix(limit).compactMap { try selection.id(ofKey: $0.key, isReversed: $0.isReversed) }
      }
      return try index.database.snapshot {
        let answered = try TodaysAnswers(on: today, in: index.database)
        let agenda = try Agenda(selection, answered: answered, limit: limit, extraNew: extraNew)
        // Due cards are dealt first, and leave only so much room for new ones.
        let room = max(0, limit - agenda.due.count)
        return try Waiting(due: ids(agenda.due), missed: ids(agenda.missed), new: ids(Array(agenda.new.prefix(room))))
      }
    }
  }

  package func outlook(for deck: FlashDeck, extraNew: Int, on today: Day) throws -> Outlook {
    try guarded {
      let selection = try selection(for: deck)
      let answered = try TodaysAnswers(on: today, in: index.database)
      var outlook = try outlook(of: selection, answered: answered, extraNew: extraNew)
      if outlook.total == 0, deck.tag != nil { outlook.tags = try tags(in: deck).map(\.name) }
      return outlook
    }
  }

  package func weakestFirst(in deck: FlashDeck, on today: Day) throws -> (cards: [CardID], known: Int) {
    try guarded {
      var cards: [(id: CardID, weakness: Double)] = []
      var known = 0
      try selection(for: deck).forEachSchedule { id, schedule in
        cards.append((id, schedule.weakness(on: today, using: memoryModel)))
        if schedule.knewAtOnce == true { known += 1 }
      }
      return (cards.sorted { $0.weakness > $1.weakness }.map(\.id), known)
    }
  }

  package func card(_ id: CardID, in deck: FlashDeck) throws -> FlashCard? {
    // The next card does not depend on the last answer, and need not wait for the index to take that in.
    try guarded { try (unsettled.contains(id.base) ? selection(for: deck) : unsettledSelection(for: deck)).card(id) }
  }

  package func successor(of card: FlashCard, in deck: FlashDeck) throws -> CardID? {
    try guarded {
      let selection = try selection(for: deck)
      if try selection.card(card.id) != nil { return card.id }
      let linked = try history.linked(to: card.id).ids.first { try selection.card($0) != nil }
      return try linked ?? unansweredSuccessor(of: card, in: selection)
    }
  }

  package func record(_ kind: Event.Kind, for card: FlashCard, at now: Moment) throws -> Event {
    var text: HistoryStore.CardText?
    if card.id.isHash {
      let part = try? parts().first { $0.part.path == card.origin.file }?.part
      text = HistoryStore.CardText(card, reading: part?.reading ?? "")
    }
    do {
      let event = try history.append(kind, to: card.id, text: text, at: now)
      unsettled.insert(card.id.base)
      return event
    } catch {
      throw Self.explained(error, home: home)
    }
  }

  func outlook(of selection: Selection, answered: TodaysAnswers, extraNew: Int) throws -> Outlook {
    let agenda = try Agenda(selection, answered: answered, limit: .max, extraNew: extraNew)
    var outlook = Outlook()
    outlook.due = agenda.due.count + agenda.missed.count
    outlook.new = agenda.new.count
    outlook.hasMoreNew = agenda.hasMoreNew
    outlook.total = selection.count
    let startsMore = agenda.hasMoreNew && selection.members.contains { $0.settings.newPerDay > 0 }
    let today = answered.day
    outlook.nextDay = try startsMore || agenda.holdsSiblings ? today + 1 : selection.firstDueDay(after: today)
    return outlook
  }

  /// A card that has never been answered has no link, but is recognised after an edit by the same rule.
  private func unansweredSuccessor(of card: FlashCard, in selection: Selection) throws -> CardID? {
    let challenge = card.challenge.questionFirst
    let keys = try selection.keys(withSideAmong: [challenge.question, challenge.answer], limit: 100)
    let candidates = try keys.compactMap { try selection.card(key: $0, isReversed: false) }
    let texts = try candidates.filter { try !index.hasEvents($0.id) }.map { HistoryStore.CardText($0, reading: "") }
    let pairs = EditMatcher.pairs(vanished: [HistoryStore.CardText(card, reading: "")], newcomers: texts)
    guard let id = pairs.first.map({ texts[$0.new].id }) else { return nil }
    return card.id.isReversed ? id.reversed : id
  }
}
