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
      for root in roots where !root.isRemoved && root.isInUse { try look(at: root) }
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

  /// Fits the memory model to the history, and adopts the fit if it is better. With too little history there is no fit.
  package func optimize(at now: Moment) throws -> (items: Int, fit: Optimizer.Fit?) {
    var set = TrainingSet()
    try guarded {
      try history.forEachHistory { _, history in
        let (answers, seed) = history.memoryAnswers
        if seed == nil { set.add(answers) }
      }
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
      for root in roots where !root.isRemoved && root.isInUse { try look(at: root) }
      return try FolderSync(folder: Path.resolved(folder), history: history, index: index).run()
    }
    try catchUp(at: now)
    return outcome
  }

  /// Makes today's backup, unless there is one already or nothing to keep.
  package func backUp(at now: Moment) throws {
    try guarded {
      if try history.revision > 0 {
        try Backups(folder: home.backups).makeIfMissing(of: history.database, on: today(at: now))
      }
    }
  }
}
