import Learning

/// One card's events as the rows of Anki's review log. Events that came from Anki go back unchanged.
struct ExportedLog {
  /// One row of `revlog`.
  struct Entry {
    let time: Int
    let row: AnkiRow
    let lastInterval: Int
    let rating: Int
    let duration: Int
  }

  private enum RowType {
    static let learning: Int = 0
    static let review: Int = 1
    static let relearning: Int = 2
    static let manual: Int = 4
  }

  /// Anki's starting ease, times 1000.
  static let standardFactor: Int = 2500
  /// Anki's lowest ease. A smaller factor is an FSRS difficulty.
  private static let lowestFactor: Int = 1300
  /// Ten minutes, for an answer that leaves the card due the same day. A negative interval is in seconds.
  private static let stepInterval: Int = -600

  private(set) var entries: [Entry] = []
  private(set) var reviewCount: Int = 0
  private(set) var lapses: Int = 0
  private(set) var lastReviewTime: Int = 0
  /// The last ease that Anki gave the card.
  private(set) var ease: Int?
  /// Whether the next answer is logged as a learning one. Anki replays memory from the last run of learning answers, so
  /// only a card's first answers may be.
  private var isLearning: Bool = true
  /// The interval of a card that was imported as learnt but with no log. Nil once a row has been added.
  private var standingInterval: Int?

  init(_ events: [Event]) {
    entries.reserveCapacity(events.count)
    for event in events { add(event) }
  }

  private var lastInterval: Int { standingInterval ?? entries.last?.row.interval ?? 0 }

  private var nextReviewType: Int {
    if isLearning { return RowType.learning }
    return lastInterval > 0 ? RowType.review : RowType.relearning
  }

  private mutating func add(_ event: Event) {
    if let factor = event.ankiRow?.factor, factor >= Self.lowestFactor { ease = factor }
    switch event.kind {
    case .review(let answer, let due, let original, let wait):
      addReview(answer, due: due, wait: wait, original: original, time: event.time)
    case .ankiEntry(let row, let rating, let duration):
      append(row, time: event.time, rating: rating, duration: duration)
    case .reset(let original):
      isLearning = true
      append(original ?? AnkiRow(type: RowType.manual, interval: 0, factor: 0), time: event.time)
    case .dueDay(_, _, let standing?) where reviewCount == 0:
      isLearning = false
      standingInterval = standing.interval
    default:
      break
    }
  }

  private mutating func addReview(_ answer: Answer, due: Day?, wait: StepWait?, original: AnkiRow?, time: Int) {
    let days = (due ?? answer.day) - answer.day
    let interval = days > 0 ? days : wait.map { -$0.seconds } ?? Self.stepInterval
    let row = original ?? AnkiRow(type: nextReviewType, interval: interval, factor: Self.standardFactor)
    append(row, time: time, rating: answer.grade.rawValue, duration: answer.duration)
    isLearning = row.type == RowType.learning && (days <= 0 || wait != nil)
    if answer.grade == .again, row.type == RowType.review { lapses += 1 }
    reviewCount += 1
    lastReviewTime = time
  }

  private mutating func append(_ row: AnkiRow, time: Int, rating: Int = 0, duration: Int = 0) {
    entries.append(Entry(time: time, row: row, lastInterval: lastInterval, rating: rating, duration: duration))
    standingInterval = nil
  }
}
