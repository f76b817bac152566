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
      try roots.forEach(look)
      let reports = roots.compactMap { self.reports[$0.name] }
      let (failures, flawed) = (reports.flatMap(\.failures).map(\.description), reports.flatMap(\.flawed))
      guard let file = flawed.first?.path else { return failures }
      let skipped = flawed.reduce(0) { $0 + $1.skipped }
      let trouble = skipped > 0 ? "\(counted(skipped, "row")) skipped" : "The file has a problem"
      return failures + ["\(trouble); see `kuchi check \(Path.name(of: file))`"]
    }
  }

  package func waiting(in deck: FlashDeck, limit: Int, extraNew: Int, on today: Day) throws -> Waiting {
    try guarded {
      let selection = try selection(for: deck)
      let agenda = try Agenda(
        selection, answered: Agenda.Answered(on: today, in: index.database), limit: limit, extraNew: extraNew, on: today
      )
      func ids(_ entries: [Agenda.Entry]) throws -> [CardID] {
        try entries.prefix(limit).compactMap { try selection.id(ofKey: $0.key, isReversed: $0.isReversed) }
      }
      return try Waiting(due: ids(agenda.due), missed: ids(agenda.missed), new: ids(agenda.new))
    }
  }

  package func outlook(for deck: FlashDeck, extraNew: Int, on today: Day) throws -> Outlook {
    try guarded {
      try outlook(
        of: selection(for: deck), answered: Agenda.Answered(on: today, in: index.database), extraNew: extraNew,
        on: today)
    }
  }

  func outlook(of selection: Selection, answered: Agenda.Answered, extraNew: Int, on today: Day) throws -> Outlook {
    let agenda = try Agenda(selection, answered: answered, limit: .max, extraNew: extraNew, on: today)
    var outlook = Outlook()
    (outlook.due, outlook.new, outlook.hasMoreNew) = (
      agenda.due.count + agenda.missed.count, agenda.new.count, agenda.hasMoreNew
    )
    outlook.total =
      try selection.filter.isEmpty ? selection.members.reduce(0) { $0 + $1.part.size } : selection.keys().count
    let startsMore = agenda.hasMoreNew && selection.members.contains { $0.settings.newPerDay > 0 }
    var days = startsMore || agenda.holdsSiblings ? [today + 1] : []
    for member in selection.members where days.first != today + 1 {
      let sql =
        "SELECT min(\(member.dueColumn)) FROM cards WHERE part = ?3 AND active AND \(member.dueColumn) > ?4\(selection.filter)"
      try selection.forEach(sql, .integer(member.part.key), .integer(today.number)) {
        days += $0.optionalInteger(0).map { [Day($0)] } ?? []
      }
    }
    outlook.nextDay = days.min()
    return outlook
  }

  package func weakestFirst(in deck: FlashDeck, on today: Day) throws -> [CardID] {
    try guarded {
      try selection(for: deck).weaknesses(on: today, using: memoryModel).sorted { $0.weakness > $1.weakness }.map(\.id)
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
      if let linked = try history.linked(to: card.id).ids.first(where: { try selection.card($0) != nil }) {
        return linked
      }
      // A card that has never been answered has no link, but is recognised by the same rule.
      let challenge = card.challenge.questionFirst
      let keys = try [challenge.question, challenge.answer].flatMap {
        try selection.keys(limit: 50, where: " AND ?5 IN (question, answer)", value: .text($0.text))
      }
      let unanswered = try Set(keys).sorted().compactMap { try selection.card(key: $0, isReversed: false) }.filter {
        try !index.hasEvents($0.id)
      }
      let texts = unanswered.map { HistoryStore.CardText($0, reading: "") }
      let match = EditMatcher.pairs(vanished: [HistoryStore.CardText(card, reading: "")], newcomers: texts).first
      return match.map { card.id.isReversed ? texts[$0.new].id.reversed : texts[$0.new].id }
    }
  }

  package func record(_ kind: Event.Kind, for card: FlashCard, at now: Moment) throws -> Event {
    let reading = (try? parts())?.first { $0.part.path == card.origin.file }?.part.reading ?? ""
    let text = card.id.isHash ? HistoryStore.CardText(card, reading: reading) : nil
    let event: Event
    do { event = try history.append(kind, to: card.id, text: text, at: now) } catch {
      throw Self.explained(error, home: home)
    }
    unsettled.insert(card.id.base)
    return event
  }
}
