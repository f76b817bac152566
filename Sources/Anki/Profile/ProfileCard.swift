import Content
import JSONCoding
import Learning
import Platform
import SQLite
import UnicodeText

/// A whole row of `cards`, as it is written.
package struct ProfileCard: Equatable, Sendable {
  enum Stage: Int { case new, learning, review, relearning }

  enum Queue: Int {
    case buriedByHand = -3
    case buriedAsSibling, suspended, new, learning, review, dayLearning, preview
  }

  /// The members of `data` that Anki knows of.
  struct Values {
    var memory: Memory?
    /// The card's position among the new cards, before it was first studied.
    var position: Int?
    /// The time of the last answer, in seconds.
    var lastAnswer: Int?
    var retention: Double?
    var decay: Double?
  }

  /// FSRS-5's decay, for a card that does not give its own.
  static let fsrs5Decay: Double = 0.5
  static let columns: String =
    "id, nid, ord, mod, usn, flags, did, odid, odue, type, queue, due, ivl, factor, reps, lapses, left, data"
  static let columnCount: Int32 = 18
  private static let placeholders: String = repeatElement("?", count: Int(columnCount)).joined(separator: ", ")

  package let id: Int
  package let note: Int
  package private(set) var ordinal: Int
  /// The time of the last change, in seconds. At a sync, the side with the later time keeps its whole row.
  package internal(set) var modified: Int
  package internal(set) var syncNumber: Int
  var flags: Int
  var deck: Int
  /// The card's own deck while it is in a filtered deck, and otherwise 0. `homeDue` is its `due` in that own deck.
  var homeDeck: Int
  var homeDue: Int
  var stage: Stage
  var queue: Queue
  /// A position, a day or a second, depending on the queue.
  var due: Int
  package var interval: Int
  var ease: Int
  var answers: Int
  var lapses: Int
  var stepsLeft: Int
  /// The `data` column, a JSON object.
  private var data: String

  init(_ row: Row) { self.init(numbers: { row.integer(Int32($0)) }, data: row.text(Self.columnCount - 1)) }

  /// Makes the row of a new card.
  init(id: Int, note: Int, ordinal: Int, deck: Int, position: Int, modified: Int) {
    let numbers = [id, note, ordinal, modified, OpenCollection.unsent, 0, deck, 0, 0, 0, 0, position, 0, 0, 0, 0, 0]
    self.init(numbers: { numbers[$0] }, data: "{}")
  }

  package init?(packed: String) {
    guard let (head, data) = packed.cut(at: "\n"), case let numbers = head.words.compactMap({ Int($0) }),
      numbers.count == Self.columnCount - 1
    else { return nil }
    self.init(numbers: { numbers[$0] }, data: data)
  }

  private init(numbers: (Int) -> Int, data: String) {
    func small(_ column: Int) -> Int { Int(Int32(clamping: numbers(column))) }
    (id, note, ordinal) = (numbers(0), numbers(1), numbers(2).clamped(to: 0...65535))
    (modified, syncNumber, flags) = (numbers(3).clamped(to: 0...ProfileCalendar.latestSecond), numbers(4), numbers(5))
    (deck, homeDeck, homeDue) = (numbers(6), numbers(7), small(8))
    (stage, queue, due) = (Stage(rawValue: numbers(9)) ?? .new, Queue(rawValue: numbers(10)) ?? .new, small(11))
    (interval, ease, answers, lapses, stepsLeft) = (small(12), small(13), small(14), small(15), small(16))
    self.data = data
  }

  package var packed: String { numbers.map { String($0) }.joined(separator: " ") + "\n" + data }

  /// A digest of every column but `usn`.
  package var digest: Int {
    numbers.enumerated().reduce(Digest.number(data)) { ($0 &* 1_000_003) &+ ($1.offset == 4 ? 0 : $1.element) }
  }

  /// A digest of the note, the home deck and the ordinal, which changes when the card is to be listed somewhere else.
  package var placement: Int { (note &* 1_000_003 &+ home) &* 1_000_003 &+ ordinal }

  /// The card's position among the new cards, or nil if it is not new.
  package var position: Int? { stage == .new ? realDue : nil }

  package var isSuspended: Bool {
    get { queue == .suspended }
    set { if newValue != isSuspended { queue = newValue ? .suspended : ownQueue } }
  }

  package var flag: Int {
    get { flags & 7 }
    set { flags = flags & ~7 | newValue }
  }

  var isBuried: Bool { queue == .buriedByHand || queue == .buriedAsSibling }
  var hasGraduated: Bool { stage == .review || stage == .relearning }
  var home: Int { homeDeck == 0 ? deck : homeDeck }
  var realDue: Int { homeDeck != 0 && homeDue != 0 ? homeDue : due }

  /// The queue that the card belongs in when it is neither suspended nor buried.
  var ownQueue: Queue {
    switch stage {
    case .new: .new
    case .review: .review
    case .learning, .relearning: due > ProfileCalendar.latestDueDay ? .learning : .dayLearning
    }
  }

  /// The queue that the card is answered from, ignoring any suspension or burial.
  var activeQueue: Queue { queue.rawValue < 0 ? ownQueue : queue }

  var values: Values {
    guard data.utf8.count > 2, let json = try? JSON(parsing: data) else { return Values() }
    var values = Values(position: json["pos"]?.integer, retention: json["dr"]?.number)
    values.lastAnswer = json["lrt"]?.integer?.clamped(to: 0...ProfileCalendar.latestSecond)
    values.decay = json["decay"]?.number?.clamped(to: 0.01...10)
    if let stability = json["s"]?.number, let difficulty = json["d"]?.number, stability > 0 {
      values.memory = Memory(stability: min(stability, 1e6), difficulty: difficulty.clamped(to: 1...10))
    }
    return values
  }

  /// What a custom scheduler has noted on the card.
  var customData: JSON? { (try? JSON(parsing: data))?["cd"]?.text.flatMap { try? JSON(parsing: $0) } }

  /// The source of the card's fuzz, which is the same for every grade and changes with each answer.
  var random: AnkiRandom { AnkiRandom(seed: id &+ answers) }

  /// Returns the seconds that Anki adds to a step: up to a quarter of it, and five minutes at most.
  func fuzz(ofWait seconds: Int) -> Int { seconds < 4 ? 0 : random.number(below: min(seconds / 4, 300)) }

  /// Returns the chance of recall as Anki sorts and searches by it, to the second. `today` is the collection's day
  /// number, and `now` is in seconds.
  func recall(today: Int, now: Int) -> Double? {
    guard case let values = values, let memory = values.memory else { return nil }
    let days =
      values.lastAnswer.map { Float(max(0, now - $0)) / 86400 } ?? Float(daysSinceLastAnswer(today: today, now: now))
    let decay = Float(values.decay ?? Self.fsrs5Decay)
    return Double(pow(days / Float(memory.stability) * (pow(0.9, -1 / decay) - 1) + 1, -decay))
  }

  /// Returns the days since the last answer, as far as the due day and the interval tell. Anki counts none for an
  /// answer before its day 0.
  func daysSinceLastAnswer(today: Int, now: Int) -> Int {
    guard realDue <= ProfileCalendar.latestDueDay else { return max(0, (now - realDue) / 86400) }
    return realDue < interval ? 0 : max(0, today - realDue + interval)
  }

  /// Gives members of `data` other values, and takes out those that are nil. The others are kept, whoever wrote them.
  mutating func set(_ changes: KeyValuePairs<String, JSON?>) {
    var members = (try? JSON(parsing: data))?.members ?? []
    var isChanged = false
    for (key, value) in changes {
      let place = members.firstIndex { $0.key == key }
      guard members[safe: place ?? -1]?.value.number != value?.number else { continue }
      members.replaceSubrange(
        place.map { $0..<$0 + 1 } ?? members.count..<members.count, with: value.map { [(key, $0)] } ?? [])
      isChanged = true
    }
    guard isChanged else { return }
    data = "{" + members.map { JSON.text($0.key).encoded + ":" + $0.value.encoded }.joined(separator: ",") + "}"
  }

  /// Takes the card out of any filtered deck.
  mutating func leaveFilteredDeck() {
    guard homeDeck != 0 else { return }
    (deck, due, homeDeck, homeDue) = (home, realDue, 0, 0)
    returnToOwnQueue()
  }

  /// Puts the card in its own queue, unless it is suspended.
  mutating func returnToOwnQueue() { if !isSuspended { queue = ownQueue } }

  /// Gives the card an earlier schedule, and keeps its home deck, its flag and any suspension. The card goes back into
  /// a filtered deck that its answer took it out of, if that is still there.
  mutating func restore(_ earlier: ProfileCard, in decks: ProfileDecks) {
    var old = earlier
    let hasLeftFilter = homeDeck == 0 && old.homeDeck == deck && decks[old.deck] != nil && !decks.isHome(old.deck)
    if (old.deck, old.homeDeck) != (deck, homeDeck), !hasLeftFilter {
      old.leaveFilteredDeck()
      old.deck = home
    }
    (old.flags, old.syncNumber, old.modified, old.ordinal) = (flags, syncNumber, modified, ordinal)
    old.isSuspended = isSuspended
    self = old
  }

  /// Writes the card's whole row unchanged.
  func insert(into collection: OpenCollection) throws {
    let sql = "INSERT OR REPLACE INTO cards (\(Self.columns)) VALUES (\(Self.placeholders))"
    try collection.write(sql, numbers.map(Value.integer) + [.text(data)])
  }

  private var numbers: [Int] {
    [
      id, note, ordinal, modified, syncNumber, flags, deck, homeDeck, homeDue, stage.rawValue, queue.rawValue, due,
      interval,
      ease, answers, lapses, stepsLeft,
    ]
  }
}
