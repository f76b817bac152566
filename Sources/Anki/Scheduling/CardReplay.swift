import Learning
import Platform

/// A card's row as it was before a change, which an undo goes back to and a replay starts from.
package struct CardSnapshot {
  package let card: ProfileCard
  /// The time of the last log row that the snapshot takes into account. `changes` is the number of such rows, or -1 if
  /// that is unknown.
  package let lastChange: Int
  package let changes: Int

  package init(_ card: ProfileCard, lastChange: Int, changes: Int) {
    (self.card, self.lastChange, self.changes) = (card, lastChange, changes)
  }
}

/// Works a card's row out again from its log, where two sides have answered it without knowing of each other.
struct CardReplay {
  typealias Entry = ProfileLog.Entry

  let rules: CardRules
  /// The log's answers and changes by hand that have not been undone, oldest first.
  let entries: [Entry]
  /// The events of kuchi's that are among `entries`, by the times of their rows.
  let own: [Int: Event]

  /// Returns the replayed row. The replay starts from the latest snapshot that lacks none of the earlier rows, or else
  /// from a new card.
  func card(like present: ProfileCard, from snapshots: [CardSnapshot]) -> ProfileCard {
    let start = snapshots.filter { snapshot in
      snapshot.changes == entries.count { $0.time <= snapshot.lastChange }
        && (snapshot.changes == 0 || entries.contains { $0.time == snapshot.lastChange })
    }.max { $0.lastChange < $1.lastChange }
    var card = start?.card ?? present
    if start == nil {
      rules.makeNew(&card) { 0 }
      (card.answers, card.lapses, card.stepsLeft) = (0, 0, 0)
      card.set(["lrt": nil])
    }
    let firstOwn = start == nil ? own.keys.min() ?? .max : 0
    for (place, entry) in entries.enumerated() where entry.time > start?.lastChange ?? .min {
      if entry.time < firstOwn { makeReviewIfLogged(entry, card: &card) }
      apply(entry, after: Array(entries[..<place]), to: &card)
      if entry.time < firstOwn, entry.isAnswer, entry.row.interval > 0, card.stage == .review {
        (card.interval, card.due) = (entry.row.interval, dueNumber(entry.row.interval, after: entry))
        if entry.row.factor >= 1300 { card.ease = entry.row.factor }
      }
    }
    return card
  }

  /// Makes the card a review if the log says that it was one at this answer. Older answers may have gone by other
  /// presets, so the log is believed over the replay.
  private func makeReviewIfLogged(_ entry: Entry, card: inout ProfileCard) {
    guard entry.isAnswer, entry.row.type == 1 else { return }
    // A card that was given a date while it was new has no interval yet.
    card.interval = max(card.stage == .review ? 0 : 1, entry.lastInterval)
    (card.stage, card.due) = (.review, dueNumber(0, after: entry))
    if card.ease == 0 { card.ease = rules.preset.initialEase }
  }

  private func apply(_ entry: Entry, after earlier: [Entry], to card: inout ProfileCard) {
    let day = rules.calendar.day(at: entry.time)
    if let answer = entry.answer(in: rules.calendar) {
      _ = rules.answer(
        &card, with: answer, at: entry.time, after: earlier, keeping: .withinFuzz(days: entry.row.interval), loadOf: nil
      )
    } else if entry.row.isReset {
      rules.makeNew(&card) { 0 }
    } else if case .dueDay(let due?, _, _) = own[entry.time]?.kind {
      rules.setDue(&card, to: due, on: day)
    } else {
      // The log has the interval that was set in Anki, and not the day.
      let last = earlier.last(where: \.isAnswer) ?? entry
      rules.setDue(&card, to: max(day, rules.calendar.day(at: last.time) + max(0, entry.row.interval)), on: day)
      card.interval = max(0, entry.row.interval)
    }
  }

  private func dueNumber(_ days: Int, after entry: Entry) -> Int {
    rules.calendar.number(of: rules.calendar.day(at: entry.time) + min(days, Scheduler.longestInterval))
  }
}
