import Learning
import Platform

/// Work on the history as a whole.
extension Library {
  package struct Review: Equatable {
    package var card: CardID
    package var time: Int
    package var grade: Grade
  }

  /// The reviews in force, oldest first. An edited card's reviews all come under the id that it has now.
  package func reviews() throws -> [Review] {
    try guarded {
      for root in rootsInUse { try look(at: root) }
      let everything = try selection(for: allDecks)
      var reviews: [Review] = []
      try history.forEachHistory { ids, history in
        let current = try ids.count > 1 ? ids.first { try everything.card($0) != nil } : nil
        reviews += history.events.compactMap { event in
          event.answer.map { Review(card: current ?? event.card, time: event.time, grade: $0.grade) }
        }
      }
      return reviews.sorted { $0.time != $1.time ? $0.time < $1.time : $0.card < $1.card }
    }
  }

  package func statistics(at now: Moment) throws -> Statistics {
    try catchUp(at: now)
    let today = today(at: now)
    return try guarded {
      var statistics = Statistics(today: today)
      try index.addMarks(to: &statistics)
      let selection = try selection(for: FlashDeck())
      var dueByToday = 0
      try selection.countDue(before: today + Statistics.forecastDays) { day, count in
        if day > today { statistics.add(due: count, on: day) } else { dueByToday += count }
      }
      // A card whose sibling has today waits for tomorrow, here as in a round.
      let dealt = try outlook(for: FlashDeck(), extraNew: 0, on: today).due
      statistics.add(due: dealt, on: today)
      statistics.add(due: dueByToday - dealt, on: today + 1)
      return statistics
    }
  }

  package func reset(deck: String, at now: Moment) throws {
    try catchUp(at: now)
    var changes: [(kind: Event.Kind, card: CardID)] = []
    try forEachCard(in: FlashDeck([deck])) { card in
      if !card.schedule.isNew || card.schedule.memory != nil { changes.append((.reset(), card.id)) }
      if try index.schedule(of: card.id.reversed)?.isNew == false { changes.append((.reset(), card.id.reversed)) }
      if !card.isActive { changes.append((.restore, card.id)) }
    }
    try guarded {
      try history.transaction {
        for change in changes { _ = try history.append(change.kind, to: change.card, at: now) }
      }
    }
    try catchUp(at: now)
  }

  /// Fits the memory model to the history, and adopts the fit if it is better. With too little history there is no fit.
  package func optimize(at now: Moment) throws -> (items: Int, fit: Optimizer.Fit?) {
    try catchUp(at: now)
    let set = try guarded {
      var set = TrainingSet()
      try index.forEachTrail { if $0.seed == nil { set.add($0.answers) } }
      return set
    }
    let fit = Optimizer.fit(set, improving: memoryModel)
    if let fit, fit.isBetter {
      _ = try guarded { try history.append(.parameters(fit.model.w), to: HistoryStore.noCard, at: now) }
      try catchUp(at: now)
    }
    return (set.itemCount, fit)
  }

  package func sync(with folder: String, at now: Moment) throws -> FolderSync.Outcome {
    guard Files.status(of: folder).is_folder else {
      throw Failure("no such folder; create it, or check that it is mounted", file: folder)
    }
    let outcome = try guarded {
      // Edits are linked first, so that the links travel too.
      for root in rootsInUse { try look(at: root) }
      let outcome = try FolderSync(folder: Path.resolved(folder), history: history, index: index).run()
      if outcome.received > 0 { try keepMissingTexts() }
      return outcome
    }
    try catchUp(at: now)
    return outcome
  }

  /// Makes today's backup, unless there is one already or nothing to keep.
  package func backUp(at now: Moment) throws {
    try guarded {
      guard try history.revision > 0 else { return }
      try Backups(folder: home.backups).makeIfMissing(of: history.database, on: today(at: now))
    }
  }
}
