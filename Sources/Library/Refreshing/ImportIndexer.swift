import Anki
import History
import Index
import Learning
import Platform

/// Does ahead of time what the refresh after an import would, while another thread writes the package's log to the
/// history. It only saves time: if it fails, nothing is kept, and that refresh does it all.
struct ImportIndexer {
  let index: DeckIndex
  let history: HistoryStore

  /// `staged` is a new source in the folder that will be renamed to `destination`. `progress` is called often, and
  /// `merged` waits for the history.
  func run(
    _ log: AnkiLog, staged: DeckSource?, destination: String, progress: () throws -> Void, merged: () throws -> LogMerge
  ) throws {
    try index.transaction {
      let (model, reached) = try ScheduleWriter.catchUp(index, with: history)
      var schedules = ScheduleWriter(index, model: model)
      for card in log {
        let events = card.events(wasSuspended: false)
        if !events.isEmpty { try schedules.add(CardHistory(events), of: [card.id]) }
        try progress()
      }
      try schedules.flush()
      if let staged {
        let place = (
          NoteStore.path(in: destination), SourceKey(identity: destination, optionsKey: staged.options.fingerprint)
        )
        try StoreIndexer(index: index, source: staged).run(on: staged.storePath, replacing: nil, as: place)
      }

      let merge = try merged()
      // The log alone does not give the schedule of a card that had a history already.
      for id in merge.knownCards {
        let (ids, events) = try history.linked(to: id)
        try schedules.add(CardHistory(events), of: ids)
      }
      // If anything else reached the history first, such as a sync, the next refresh must replay from there.
      try schedules.finish(at: merge.revisionBefore == reached ? merge.revisionAfter : reached)
    }
  }
}
