/// The events in force for one card and the cards linked to it, oldest first.
package struct CardHistory {
  package private(set) var events: [Event]

  /// Events that share a time must be given in the order of their keys.
  package init(_ all: [Event]) {
    events = all
    if !zip(all, all.dropFirst()).allSatisfy({ $0.time <= $1.time }) { events.sort { $0.time < $1.time } }
    guard events.contains(where: { $0.nonce != 0 }) else { return }
    if events.contains(where: { $0.nonce == 0 }) { dropEchoes() }
    var withdrawn: Set<[Int]> = []
    for case .undo(let time, let nonce) in events.lazy.map(\.kind) { withdrawn.insert([time, nonce]) }
    if !withdrawn.isEmpty { events.removeAll { withdrawn.contains([$0.time, $0.nonce]) } }
  }

  /// The events since the card was last started afresh.
  private var sinceReset: ArraySlice<Event> {
    let reset = events.lastIndex { if case .reset = $0.kind { true } else { false } }
    return events[(reset.map { $0 + 1 } ?? 0)...]
  }

  /// The answers that memory is replayed from, chosen as Anki does. If the log starts in mid-life, `seed` is the row
  /// whose interval and ease stand in for what is missing.
  package var memoryAnswers: (answers: [Answer], seed: AnkiRow?) {
    typealias Row = (answer: Answer?, ankiRow: AnkiRow?)
    let rows: [Row] = sinceReset.lazy.map { ($0.answer, $0.ankiRow) }.filter { $0.0 != nil || $0.1?.isPreview == false }
    let isLearning: (Row) -> Bool = { $0.answer != nil && $0.ankiRow?.type == 0 }
    if let last = rows.lastIndex(where: isLearning) {
      let start = rows[..<last].lastIndex { !isLearning($0) }.map { $0 + 1 } ?? 0
      return (rows[start...].compactMap(\.answer), nil)
    }
    let first = rows.firstIndex { event in
      event.answer != nil && event.ankiRow.map { $0.interval >= 1 || $0.interval <= -86400 } != false
    }
    return (rows[(first ?? 0)...].compactMap(\.answer), first.flatMap { rows[$0].ankiRow })
  }

  package func schedule(using model: MemoryModel) -> Schedule {
    var schedule = Schedule()
    var lastOwnReview = Int.min
    for event in events {
      switch event.kind {
      case .review(let answer, let due, _):
        schedule.reviews += 1
        schedule.firstDay = schedule.firstDay ?? answer.day
        (schedule.lastDay, schedule.due) = (answer.day, due ?? answer.day)
        schedule.lastWasMiss = !answer.grade.isRemembered
        schedule.missedPractice = nil
        if event.nonce != 0 { lastOwnReview = event.time }
      case .dueDay(let day, let after):
        // Anki did not know of an answer or a reset that was made here, so its date is out of date.
        if lastOwnReview <= after { schedule.due = day }
      case .reset:
        (schedule.due, schedule.firstDay, schedule.lastDay) = (nil, nil, nil)
        (schedule.lastWasMiss, schedule.missedPractice) = (false, nil)
        if event.nonce != 0 { lastOwnReview = event.time }
      case .practice(let answer): schedule.missedPractice = !answer.grade.isRemembered
      case .setAside: schedule.isActive = false
      case .restore: schedule.isActive = true
      case .undo, .link, .ankiEntry, .parameters, .unknown: break
      }
    }
    let (answers, seed) = memoryAnswers
    schedule.memory = model.replay(answers, seed: seed)
    return schedule
  }

  /// Each answer as the statistics count it.
  package var marks: [Mark] {
    var previous: Day?
    return events.compactMap { event in
      switch event.kind {
      case .practice(let answer): return Mark(.practice, on: answer.day)
      case .review(let answer, _, _):
        defer { previous = answer.day }
        guard let previous, previous < answer.day else { return Mark(.learning, on: answer.day) }
        return Mark(answer.grade.isRemembered ? .recalled : .forgot, on: answer.day)
      case .reset:
        previous = nil
        return nil
      default: return nil
      }
    }
  }

  /// Drops imported copies of answers given in kuchi, which meet their originals when two machines sync.
  private mutating func dropEchoes() {
    var unmatched: [Event] = []
    let ordered = events.enumerated().sorted {
      ($0.1.time, $0.1.nonce == 0 ? 1 : 0) < ($1.1.time, $1.1.nonce == 0 ? 1 : 0)
    }
    var echoes: Set<Int> = []
    for (index, event) in ordered {
      unmatched.removeAll { event.time - $0.time >= 1000 }
      if event.nonce != 0 {
        unmatched.append(event)
      } else if let original = unmatched.firstIndex(where: event.isEcho) {
        unmatched.remove(at: original)
        echoes.insert(index)
      }
    }
    events = events.enumerated().filter { !echoes.contains($0.offset) }.map(\.element)
  }
}
