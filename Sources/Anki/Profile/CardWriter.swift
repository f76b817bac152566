import JSONCoding
import Learning
import Platform

/// Applies kuchi's history to one card of a collection. It goes by what the card's log holds, and not by what was
/// written before, so it can be run any number of times: after a kill, a restored backup, or another machine's write.
package struct CardWriter {
  private typealias Entry = ProfileLog.Entry

  /// By how much a card's count of answers exceeds its log's. If that shrinks, a sync has kept the log of both sides
  /// and the card of only one.
  package struct Surplus: Equatable, Sendable {
    package var answers: Int
    /// The resets in the log when the surplus was counted, or -1 if unknown. Another reset may clear the count, and so
    /// voids the surplus.
    package var resets: Int

    package init(answers: Int = 0, resets: Int = -1) { (self.answers, self.resets) = (answers, resets) }
  }

  /// How far ahead of the clock an event may be, in milliseconds, and still be written.
  private static let clockTolerance: Int = 300_000
  /// The seconds over which different machines spread the times of their repairs.
  private static let repairSpread: Int = 60

  package private(set) var card: ProfileCard
  /// The card as it was before each row that was added to the log, by that row's id.
  package private(set) var snapshots: [Int: CardSnapshot] = [:]
  /// Whether an event is left for later, since it is dated in the future.
  package private(set) var isUnfinished: Bool = false
  package private(set) var isRepaired: Bool = false
  /// Whether the card's note is to gain Anki's tag for leeches, or to lose it again. Nil leaves the note alone.
  package private(set) var isLeech: Bool?
  /// Gives the card's interval after the answer at a time, if known. An answer that leads to a step does not record it.
  package var knownInterval: (_ time: Int) throws -> Int? = { _ in nil }
  private let collection: OpenCollection
  private let original: ProfileCard
  private let rules: CardRules
  private var log: ProfileLog
  private var needsReplay: Bool = false
  /// kuchi's events that have not been undone, by the ids of their rows. `undoneRows` has the ids of the rows for
  /// undone events, and for their undos.
  private var ownRows: [Int: Event] = [:]
  private var undoneRows: Set<Int> = []
  private var earlierSnapshots: [Int: CardSnapshot] = [:]

  package init(_ card: ProfileCard, in collection: OpenCollection) throws {
    (self.card, original, self.collection) = (card, card, collection)
    (log, rules) = try (ProfileLog(of: card.id, in: collection), collection.rules(for: card))
  }

  /// The day on which the card is due, or nil if it is new.
  package var due: Day? { card.stage == .new ? nil : collection.calendar.day(due: card.realDue) }
  package var logLength: Int { log.entries.count }
  package var lastLogTime: Int { log.entries.last?.time ?? 0 }
  package var surplus: Surplus { Surplus(answers: card.answers - log.answersSinceReset.count, resets: log.resets) }

  package mutating func set(isSuspended: Bool, at time: Int) {
    guard isSuspended != card.isSuspended else { return }
    card.isSuspended = isSuspended
    touch(at: time)
  }

  package mutating func set(isBuried: Bool, at time: Int) throws {
    guard !card.isSuspended, isBuried || card.isBuried else { return }
    if isBuried { try DayEffects(collection: collection).unburyYesterdays() }
    card.queue = isBuried ? .buriedByHand : card.ownQueue
    touch(at: time)
  }

  /// Sets the flag without dating the change, so that, as in Anki, it loses to an answer at the next sync.
  package mutating func set(flag: Int) { card.flag = flag }

  /// Writes the events that the card's log lacks, and takes back those that were undone. `all` are the card's events,
  /// undone ones included. `hadAllEarlierAnswers` says whether an answer was given knowing of every earlier one.
  package mutating func applyHistory(
    _ all: [Event], surplus: Surplus, snapshots: () throws -> [Int: CardSnapshot],
    hadAllEarlierAnswers: (Event) throws -> Bool
  ) throws {
    guard all.contains(where: { !$0.isImported && $0.kind.isAction }) else { return }
    let inForce = CardHistory(all).events
    let own = inForce.filter(belongsInLog)
    let withdrawals = all.compactMap { undo -> (event: Event, undo: Event)? in
      guard case .undo(let time, let nonce) = undo.kind else { return nil }
      return all.first { $0.time == time && $0.nonce == nonce && belongsInLog($0) }.map { ($0, undo) }
    }
    let written = log.entries(recording: own + withdrawals.map(\.event) + withdrawals.map(\.undo))
    for case (let event, let entry?) in zip(own, written) { ownRows[entry.time] = event }
    undoneRows = Set(written.dropFirst(own.count).compactMap { $0?.time })
    let expected = surplus.resets == log.resets ? log.answersSinceReset.count + surplus.answers : 0
    var answers = max(card.answers, expected)
    isRepaired = card.answers < expected || lacksLastAnswer
    needsReplay = isRepaired
    var pending = zip(own, written).filter { $1 == nil }.map(\.0)
    guard needsReplay || !pending.isEmpty || !withdrawals.isEmpty else { return matchLastAnswerTime() }

    earlierSnapshots = try snapshots()
    for (place, withdrawal) in withdrawals.enumerated().sorted(by: { $0.1.event.time > $1.1.event.time }) {
      guard let entry = written[own.count + place], written[own.count + withdrawals.count + place] == nil else {
        continue
      }
      try takeBack(entry)
      if !entry.isSynced, entry.isAnswer { answers -= 1 }
      if entry.isSynced, !entry.row.isPreview { pending.append(withdrawal.undo) }
    }
    for event in pending.sorted(by: { $0.time < $1.time }) {
      isUnfinished = event.time > collection.now.milliseconds + Self.clockTolerance
      guard !isUnfinished else { break }
      card.answers = answers
      let isRestored = inForce.contains { $0.kind == .restore && !$0.isImported && $0.time > event.time }
      try write(event, keepsInterval: event.ankiCard == nil && hadAllEarlierAnswers(event), staysActive: isRestored)
      if event.answer != nil { answers += 1 }
    }
    if needsReplay { answers = max(answers, repair()) }
    card.answers = max(0, answers)
    matchLastAnswerTime()
  }

  /// Writes the card's row if it has changed, and returns whether it had.
  package mutating func save() throws -> Bool {
    guard card != original else { return false }
    card.modified = collection.reservedSecond(
      from: card.modified + (card.modified > original.modified ? 0 : collection.tieBreakSeconds))
    card.syncNumber = OpenCollection.unsent
    try collection.save(card, over: original)
    return true
  }

  /// Whether an event of kuchi's belongs in this card's log. Another machine may know a different Anki card by the same
  /// id in kuchi, and its answers to that card do not belong.
  private func belongsInLog(_ event: Event) -> Bool {
    switch event.kind {
    case .review, .ankiEntry, .reset, .dueDay: !event.isImported && [nil, 0, card.id].contains(event.ankiCard)
    default: false
    }
  }

  /// The log's answers and changes by hand that have not been undone.
  private var changes: [Entry] { log.entries.filter { ($0.isAnswer || $0.isByHand) && !undoneRows.contains($0.time) } }

  /// Whether the card's row is older than the last answer in its log, whatever the counts say.
  private var lacksLastAnswer: Bool {
    guard let last = changes.last, last.isAnswer else { return false }
    return card.stage == .new || card.values.lastAnswer.map { $0 < last.time / 1000 - 1 } == true
  }

  private mutating func touch(at time: Int) {
    card.modified = max(card.modified, min(time, collection.now.milliseconds) / 1000)
  }

  /// Undoes one row of the log. A row that has been synced must stay, and the card then gets its old schedule back as
  /// if by hand.
  private mutating func takeBack(_ entry: Entry) throws {
    let snapshot = earlierSnapshots[entry.time]?.card
    if let snapshot, log.entries.allSatisfy({ $0.time <= entry.time || undoneRows.contains($0.time) }) {
      let (preset, lapses) = (rules.preset, card.lapses)
      card.restore(snapshot, in: try collection.decks)
      if !entry.isSynced { card.modified = snapshot.modified }
      if lapses > snapshot.lapses, preset.makesLeech(lapses: lapses) {
        if preset.suspendsLeeches { card.isSuspended = snapshot.isSuspended }
        if lapses == preset.leechLapses { isLeech = false }
      }
    } else if !entry.row.isPreview {
      needsReplay = true
    }
    guard !entry.isSynced else { return }
    try log.withdraw(entry)
    if entry.rating > 0 { try DayEffects(collection: collection).takeBack(entry, of: snapshot ?? card) }
  }

  /// Logs one event, and applies it to the card. `keepsInterval` is for an answer that was scheduled by kuchi's own
  /// rules, and `staysActive` for a card that the learner has restored since.
  private mutating func write(_ event: Event, keepsInterval: Bool, staysActive: Bool) throws {
    let (decks, earlier) = (try collection.decks, changes.filter { $0.time <= event.time })
    let isLate = earlier.count < changes.count
    var state = isLate || needsReplay ? replayed(earlier) : card
    if event.answer != nil, decks[state.deck]?.previewWaits != nil { state.leaveFilteredDeck() }
    let before = state
    var (entry, makesLeech) = (
      Entry(time: event.time, row: rules.manualRow(of: state), lastInterval: original.interval), false
    )
    switch event.kind {
    case .review(let answer, let due, _, let wait):
      let days = wait == nil ? (due ?? answer.day) - answer.day : 0
      let interval = try wait != nil && state.hasGraduated ? knownInterval(event.time) ?? 0 : days
      (entry, makesLeech) = rules.answer(
        &state, with: answer, at: event.time, after: earlier,
        keeping: keepsInterval ? .binding(days: days) : .withinFuzz(days: interval), loadOf: collection)
    case .ankiEntry(_, let rating, let duration):
      entry = rules.preview(
        &state, grade: Grade(rawValue: rating) ?? .easy, duration: duration, at: event.time,
        after: earlier, waits: isLate ? nil : decks[state.deck]?.previewWaits)
    case .dueDay(let day?, _, _): rules.setDue(&state, to: day, on: collection.calendar.day(at: event.time))
    case .dueDay, .reset: try rules.makeNew(&state, position: collection.takePosition)
    default: break
    }
    if entry.rating == 0, belongsInLog(event) {
      (entry.row, entry.lastInterval) = (rules.manualRow(of: state), before.interval)
    }
    let time = try log.insert(entry)
    snapshots[time] = CardSnapshot(before, lastChange: earlier.last?.time ?? 0, changes: earlier.count)
    if belongsInLog(event) { ownRows[time] = event } else { undoneRows.insert(time) }
    if entry.rating > 0 { try DayEffects(collection: collection).apply(entry, of: before) }
    touch(at: event.time)
    if isLate, !entry.row.isPreview { (needsReplay, isRepaired) = (true, true) }
    if !isLate, !needsReplay {
      state.modified = card.modified
      card = state
    }
    guard makesLeech else { return }
    isLeech = true
    if rules.preset.suspendsLeeches, !staysActive { card.isSuspended = true }
  }

  private func replayed(_ entries: [Entry]) -> ProfileCard {
    CardReplay(rules: rules, entries: entries, own: ownRows)
      .card(like: card, from: Array(earlierSnapshots.merging(snapshots) { $1 }.values))
  }

  /// Rebuilds the card's schedule from its log, unless the last change was made by hand in Anki. Returns the answers
  /// that the replay counted.
  private mutating func repair() -> Int {
    var answers = 0
    if changes.last.map({ $0.isByHand && ownRows[$0.time] == nil }) != true, let decks = try? collection.decks {
      let (state, queue) = (replayed(changes), card.queue)
      card.restore(state, in: decks)
      if queue == .buriedByHand { card.queue = queue }
      answers = undoneRows.isEmpty && log.resets == 0 ? state.answers : 0
    }
    // A repair is not dated now: an answer that is still on the phone must win, and be repaired in its turn. Another
    // computer may repair the card too, and unless they share a history, only chance keeps their times apart.
    let spread = collection.hasPhone && collection.writerNumber == 0 ? collection.writer % Self.repairSpread : 0
    card.modified = max(card.modified, original.modified + 1 + spread)
    return answers
  }

  /// Sets the card's `lrt` to the time of the log's last answer. If the two are a second apart, Check Database asks for
  /// a full sync. Older clients leave `lrt` out.
  private mutating func matchLastAnswerTime() {
    guard card.stage != .new, !log.entries.isEmpty, card != original || card.values.lastAnswer != nil else { return }
    card.set(["lrt": log.answersSinceReset.last.map { .integer($0.time / 1000) }])
  }
}
