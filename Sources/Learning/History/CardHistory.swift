/// The events of one card and of the cards linked to it, oldest first, without those that were undone.
package struct CardHistory {
  package let events: [Event]
  package let trail: MemoryTrail

  /// Events that share a time must be given in the order of their keys.
  package init(_ all: [Event]) {
    var events = all
    let isInOrder = all.indices.dropFirst().allSatisfy { all[$0 - 1].time <= all[$0].time }
    if !isInOrder { events.sort { $0.time < $1.time } }
    let imported = all.indices.count { all[$0].isImported }
    if imported > 0, imported < all.count { events = Self.withoutImportedCopies(events) }
    if imported < all.count { events = Self.withoutUndone(events) }
    self.events = events
    trail = MemoryTrail(events)
  }

  package func schedule(using model: MemoryModel) -> Schedule {
    var schedule = Schedule()
    var lastOwnChange = Int.min
    for event in events {
      switch event.kind {
      case .review(let answer, let due, let row, let wait):
        schedule.review(answer, due: due, row: row, wait: wait, at: event.time)
        if !event.isImported { lastOwnChange = event.time }
      case .dueDay(let day, let after, let standing):
        if let day, let standing, schedule.lastDay == nil {
          schedule.lastDay = day + -standing.interval
          schedule.firstDay = schedule.lastDay
        }
        // An imported due day is stale if Anki did not know of a later answer, reset or date in kuchi.
        if lastOwnChange <= after || !event.isImported { schedule.set(due: day) }
        if !event.isImported { lastOwnChange = event.time }
        if day != nil, standing != nil || !event.isImported { schedule.tally.graduate(interval: standing?.interval) }
      case .ankiEntry(let row, _, _):
        if row.interval > 0, !row.isPreview { schedule.tally.graduate(interval: row.interval) }
      case .flag(let number): schedule.tally.flag = number
      case .reset:
        schedule.reset()
        if !event.isImported { lastOwnChange = event.time }
      case .practice(let answer): schedule.practise(answer)
      case .setAside: schedule.isActive = false
      case .restore: (schedule.isActive, schedule.tally.buriedDay) = (true, nil)
      case .bury(let day): schedule.tally.buriedDay = day
      case .move(let old, let new): schedule.move(from: old, to: new)
      case .undo, .link, .parameters, .setting, .word, .unknown: break
      }
    }
    schedule.memory = model.replay(trail)
    return schedule
  }

  /// The deck in which the card was begun since any reset, if that was recorded.
  package var firstDeck: String? {
    var first: Int?
    for index in events.indices {
      switch events[index].kind {
      case .review: first = first ?? index
      case .reset: first = nil
      default: break
      }
    }
    return first.flatMap { events[$0].deck }
  }

  /// When the learner last did something to the card in kuchi.
  package var lastActionTime: Int? {
    events.indices.last { !events[$0].isImported && events[$0].kind.isAction }.map { events[$0].time }
  }

  /// Each answer as the statistics count it.
  package var marks: [Mark] {
    var marks: [Mark] = []
    marks.reserveCapacity(events.count)
    var previous: Day?
    for index in events.indices {
      switch events[index].kind {
      case .practice(let answer): marks.append(Mark(.practice, of: answer))
      case .review(let answer, _, _, _):
        let outcome: Mark.Kind = answer.grade.isRemembered ? .recalled : .forgot
        let testsMemory = previous.map { $0 < answer.day } == true
        marks.append(Mark(testsMemory ? outcome : .learning, of: answer))
        previous = answer.day
      case .reset: previous = nil
      default: break
      }
    }
    return marks
  }

  private static func withoutUndone(_ events: [Event]) -> [Event] {
    var withdrawn: Set<[Int]> = []
    for case .undo(let time, let nonce) in events.lazy.map(\.kind) { withdrawn.insert([time, nonce]) }
    return withdrawn.isEmpty ? events : events.filter { !withdrawn.contains([$0.time, $0.nonce]) }
  }

  /// Drops imported copies of answers given in kuchi, which meet their originals when two machines sync.
  private static func withoutImportedCopies(_ events: [Event]) -> [Event] {
    // An original goes before a copy with the same time.
    func order(_ index: Int) -> (Int, Int) { (events[index].time, events[index].isImported ? 1 : 0) }
    var unmatched: [Event] = []
    var echoes: Set<Int> = []
    for index in events.indices.sorted(by: { order($0) < order($1) }) {
      let event = events[index]
      unmatched.removeAll { event.time - $0.time >= 1000 }
      if !event.isImported {
        unmatched.append(event)
      } else if let original = unmatched.firstIndex(where: event.isImportedCopy) {
        unmatched.remove(at: original)
        echoes.insert(index)
      }
    }
    return events.indices.filter { !echoes.contains($0) }.map { events[$0] }
  }
}
