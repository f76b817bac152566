import DeckFiles
import Learning
import Platform
import SQLite

/// Importing an Anki package. The history and the decks have little to do with each other, so a thread takes each.
extension Library {
  /// Also returns the cards of the files that it wrote, by path, so that they need not be read again.
  func importPackage(at path: String, staging: String, now: Moment, progress: (Double) throws -> Void) throws
    -> (summary: ImportSummary, readings: [String: DeckReading])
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
    let readings = try guarded {
      try index.database.transaction {
        let (reviews, readings) = try commit(log, reading: summary, stagedIn: staged) { try progress(0.3 + 0.65 * $0) }
        summary.reviews = reviews
        if Files.exists(staged) { try install(staged, at: home.decks) }
        return readings
      }
    }
    return (summary, readings)
  }

  /// Adds the log to the history, while a second thread schedules its cards and reads the staged files.
  private func commit(
    _ log: AnkiLog, reading summary: ImportSummary, stagedIn staged: String, progress: (Double) throws -> Void
  ) throws -> (reviews: Int, readings: [String: DeckReading]) {
    try history.transaction {
      // Only under the history's lock can nothing come between this and `markCaughtUp`.
      var schedules = ScheduleWriter(index: index, model: try index.catchUp(with: history))
      let (merge, readings) = try inParallel {
        try history.database.withLargeCache { try LogMerge(log, into: history, progress: progress) }
      } alongside: {
        try Self.schedule(log, with: &schedules)
        return Self.readings(of: "\(staged)/\(Path.name(of: summary.path))", movingTo: summary.path)
      }
      // The log alone does not give the schedule of a card that had a history already.
      for id in merge.knownCards {
        let (ids, events) = try history.linked(to: id)
        try schedules.add(CardHistory(events), of: ids)
      }
      try schedules.flush()
      try index.markCaughtUp(with: history)
      return (merge.reviews, readings)
    }
  }

  private static func schedule(_ log: AnkiLog, with schedules: inout ScheduleWriter) throws {
    for card in log {
      let events = card.events(wasSuspended: false)
      if !events.isEmpty { try schedules.add(CardHistory(events), of: [card.id]) }
    }
    try schedules.flush()
  }

  /// A file that cannot be read is left out, and its fault is reported when it is indexed.
  private static func readings(of folder: String, movingTo destination: String) -> [String: DeckReading] {
    var readings: [String: DeckReading] = [:]
    for file in DeckFolder.files(in: folder) {
      readings["\(destination)/\(Path.name(of: file))"] = try? DeckFolder.read(member: file, options: ReadingOptions())
    }
    return readings
  }
}
