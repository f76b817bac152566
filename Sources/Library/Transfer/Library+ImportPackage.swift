import DeckFiles
import Learning
import Platform
import SQLite

/// Importing an Anki package. The history and the decks have little to do with each other, so a thread takes each.
extension Library {
  func importPackage(at path: String, staging: String, now: Moment, progress: (Double) throws -> Void) throws
    -> ImportSummary
  {
    let package = try AnkiPackage(path: path, scratch: staging)
    try progress(0.1)
    let staged = "\(staging)/decks"
    let (notesSummary, log) = try inParallel {
      try stageFiles(of: package, in: staged) { try progress(0.15 + 0.15 * $0) }
    } alongside: {
      try package.log(utcOffset: now.utcOffset)
    }
    var summary = notesSummary

    // A checkpoint would otherwise come between the commit and the move, and widen the gap between them.
    try? history.database.execute("PRAGMA wal_autocheckpoint = 0")
    defer { try? history.database.execute("PRAGMA wal_autocheckpoint = 1000") }
    try guarded {
      try index.database.transaction {
        summary.reviews = try commit(log, of: summary, stagedIn: staged) { try progress(0.3 + 0.65 * $0) }
        if Files.exists(staged) { try install(staged, at: home.decks) }
      }
    }
    return summary
  }

  /// Adds the log to the history, while a second thread schedules its cards and indexes a new deck's staged files.
  /// Returns how many reviews were new.
  private func commit(
    _ log: AnkiLog, of summary: ImportSummary, stagedIn staged: String, progress: (Double) throws -> Void
  ) throws -> Int {
    try history.transaction {
      // Only under the history's lock can nothing come between this and `markCaughtUp`.
      var schedules = ScheduleWriter(index: index, model: try index.catchUp(with: history))
      let newDeck = Files.exists(summary.path) ? nil : indexer(for: DeckRoot(name: summary.name, path: summary.path))
      let (merge, _) = try inParallel {
        try history.database.withLargeCache { try LogMerge(log, into: history, progress: progress) }
      } alongside: {
        try Self.schedule(log, with: &schedules)
        try newDeck?.indexAhead(from: "\(staged)/\(summary.name)")
      }
      // The log alone does not give the schedule of a card that had a history already.
      for id in merge.knownCards {
        let (ids, events) = try history.linked(to: id)
        try schedules.add(CardHistory(events), of: ids)
      }
      try schedules.flush()
      try index.markCaughtUp(with: history)
      return merge.reviews
    }
  }

  private static func schedule(_ log: AnkiLog, with schedules: inout ScheduleWriter) throws {
    for card in log {
      let events = card.events(wasSuspended: false)
      if !events.isEmpty { try schedules.add(CardHistory(events), of: [card.id]) }
    }
    try schedules.flush()
  }

}
