/// One entry of the append-only history.
package struct Event: Equatable, Sendable {
  package enum Kind: Equatable, Sendable {
    case review(Answer, due: Day?, anki: AnkiRow? = nil, wait: StepWait? = nil)
    /// An answer in Challenge or cram, which never moves the schedule.
    case practice(Answer)
    /// Withdraws the event of the same card with this time and nonce.
    case undo(time: Int, nonce: Int)
    case setAside
    case restore
    /// The card is not dealt on this day.
    case bury(Day)
    /// A review is moved because of days off. The move counts only if the card is still due on `from`.
    case move(from: Day, to: Day)
    /// One of `Flag`'s numbers, or 0 for none.
    case flag(Int)
    case reset(anki: AnkiRow? = nil)
    /// The two cards are one, before and after an edit.
    case link(CardID)
    /// Sets the due day, or with nil makes the card new. An imported event has Anki's due day, and `after` is the time
    /// of the last row of Anki's log then; any other event is a date that the learner set. Where Anki's log says
    /// nothing of the card's memory, `standing` has the card's own interval and ease.
    case dueDay(Day?, after: Int, standing: AnkiRow? = nil)
    /// A row of Anki's log that is no review: a preview, or a date set by hand.
    case ankiEntry(AnkiRow, rating: Int, duration: Int)
    case parameters([Double])
    /// One machine's value of a setting that affects dealing, for the other machines. A nil value removes the setting.
    case setting(key: String, deck: String?, value: String?)
    /// Puts a word on one of the learner's word lists. The event's `card` names the list.
    case word(String)
    /// A kind of event that a later release wrote.
    case unknown

    /// Whether the event gives a card a grade that Anki logs.
    package var isGraded: Bool {
      switch self {
      case .review, .ankiEntry: true
      default: false
      }
    }

    /// Whether the event is something that a learner does, whose order among the other events matters.
    package var isAction: Bool {
      switch self {
      case .review, .practice, .setAside, .restore, .bury, .flag, .reset, .dueDay, .ankiEntry, .parameters: true
      case .undo, .link, .move, .setting, .word, .unknown: false
      }
    }
  }

  package static let importedNonce: Int = 0
  /// An event dated further ahead than this, in milliseconds, was made by a wrong clock, whatever its time zone.
  package static let clockTolerance: Int = 2 * 86_400_000

  package var card: CardID
  /// When the event happened, in milliseconds since 1970.
  package var time: Int
  /// A random number that keeps two machines' events apart. Every imported event has `importedNonce`.
  package var nonce: Int
  package var kind: Kind
  /// The card's deck, for a review. The first review's deck is the one whose limit on new cards the card counts
  /// against.
  package var deck: String?
  /// Anki's id of the card, or 0 if it had none yet. Set only for an answer that a linked deck's preset scheduled.
  package var ankiCard: Int?

  package init(card: CardID, time: Int, nonce: Int, _ kind: Kind, deck: String? = nil) {
    self.card = card
    self.time = time
    self.nonce = nonce
    self.kind = kind
    self.deck = deck
  }

  /// Makes an imported event. All imported events have one nonce, so that importing twice gives the same event.
  package init(imported kind: Kind, card: CardID, time: Int) {
    self.init(card: card, time: time, nonce: Self.importedNonce, kind)
  }

  package var isImported: Bool { nonce == Self.importedNonce }

  package var answer: Answer? {
    guard case .review(let answer, _, _, _) = kind else { return nil }
    return answer
  }

  package var ankiRow: AnkiRow? {
    switch kind {
    case .review(_, _, let row, _), .reset(let row), .dueDay(_, _, let row): row
    case .ankiEntry(let row, _, _): row
    default: nil
    }
  }

  /// Whether this event is an imported copy of `original`. The export may have moved its time a little later.
  package func isImportedCopy(of original: Event) -> Bool {
    guard isImported, (0..<1000).contains(time - original.time) else { return false }
    if case .reset = kind, case .reset = original.kind { return true }
    if case .ankiEntry(_, let rating, _) = kind, case .ankiEntry(_, rating, _) = original.kind { return rating > 0 }
    guard let answer, let own = original.answer, answer.grade == own.grade else { return false }
    return time == original.time || own.mayBeLogged(withDuration: answer.duration)
  }

  /// Returns the event's kind with any answer dated after `today` moved back to it. A review keeps its interval.
  package func kind(movedBackTo today: Day) -> Kind {
    func moved(_ answer: Answer) -> Answer {
      Answer(answer.grade, on: min(answer.day, today), duration: answer.duration)
    }
    switch kind {
    case .review(let answer, let due, let row, let wait):
      return .review(moved(answer), due: due.map { moved(answer).day + ($0 - answer.day) }, anki: row, wait: wait)
    case .practice(let answer): return .practice(moved(answer))
    default: return kind
    }
  }
}

extension [Event] {
  package var reviewCount: Int { indices.count { self[$0].answer != nil } }
}
