/// The answers that a card's memory is replayed from.
package struct MemoryTrail: Equatable, Sendable {
  package var answers: [Answer]
  /// If the log starts in mid-life, the row whose interval and ease stand in for what is missing.
  package var seed: AnkiRow?

  package init(answers: [Answer], seed: AnkiRow?) {
    self.answers = answers
    self.seed = seed
  }
}

extension MemoryTrail {
  /// A review, or one of Anki's rows that interrupts a run of them.
  private struct Entry {
    var answer: Answer?
    var row: AnkiRow?

    var isLearning: Bool { answer != nil && row?.type == 0 }

    /// Whether a replay can start here: at an answer that put the card a day or more ahead, or at one given in kuchi.
    var canStart: Bool { answer != nil && row.map { $0.interval >= 1 || $0.interval <= -86400 } != false }
  }

  /// Picks the answers as Anki does: those since the last reset, from the last run of learning answers if there is one.
  init(_ events: [Event]) {
    var entries: [Entry] = []
    entries.reserveCapacity(events.count)
    for index in events.indices {
      switch events[index].kind {
      case .review(let answer, _, let row, _): entries.append(Entry(answer: answer, row: row))
      case .ankiEntry(let row, _, _) where !row.isPreview: entries.append(Entry(row: row))
      case .dueDay(let day?, _, let row?) where !entries.contains { $0.isLearning || $0.canStart }:
        entries.append(Entry(answer: Answer(.good, on: day + -row.interval), row: row))
      case .reset: entries.removeAll(keepingCapacity: true)
      default: break
      }
    }
    var start = 0
    if let last = entries.lastIndex(where: \.isLearning) {
      // An answer given in kuchi, while the card was still in Anki's learning steps, belongs to the run.
      start = entries[..<last].lastIndex { !$0.isLearning && $0.row != nil }.map { $0 + 1 } ?? 0
    } else if let first = entries.firstIndex(where: \.canStart) {
      start = first
      seed = entries[first].row
    }
    answers = []
    answers.reserveCapacity(entries.count - start)
    for case let answer? in entries[start...].lazy.map(\.answer) { answers.append(answer) }
  }
}

extension MemoryModel {
  package func replay(_ trail: MemoryTrail) -> Memory? { replay(trail.answers, seed: trail.seed) }
}
