import Platform

/// The open deck and its round. An answer is committed to the history first, and only then moves the round on.
package final class LearningStore {
  private typealias Move = UndoStack.Move

  private let library: Services
  private var undoable: UndoStack = UndoStack()
  private var extraNew: Int = 0
  private var shownAt: Int = 0
  /// Whether only the day's first deck has had its files looked at.
  private var isPartlyRefreshed: Bool = false
  /// The deck of the card that was last on top.
  private var lastCardDeck: String?
  private var random: SeededRandom
  /// What the action in progress has written.
  private var changes: Changes = Changes()

  package private(set) var deck: FlashDeck = FlashDeck()
  package private(set) var round: Round = Round()
  /// The top card, and the one that dragging it uncovers.
  package private(set) var card: FlashCard?
  package private(set) var nextCard: FlashCard?
  package private(set) var today: Day = Day(0)
  /// How much is left to study; nil until `count` has been called for this round.
  package private(set) var workload: Workload?
  /// The warnings from the last refresh of the deck's files.
  package private(set) var warnings: [String] = []

  /// The card that the last answer made a leech.
  package private(set) var newLeech: FlashCard?
  /// How the day stands; nil until `count` has been called for a round that is finished.
  package private(set) var report: DayReport?
  /// What each grade would make of the top card; nothing in cram.
  package private(set) var outcomes: [Grade: Outcome] = [:]
  /// How many more answers the sitting is to have, if it has a limit.
  package var answersLeft: Int?

  package init(library: Services, random: SeededRandom) {
    self.library = library
    self.random = random
  }

  /// How the top card is asked.
  package var prompt: Prompt? {
    card.map { Prompt(for: $0.challenge, under: library.settings.inForce(for: $0.deck), isTaught: isTeaching) }
  }
  package var cardSettings: Settings? { card.map { library.settings.inForce(for: $0.deck) } }
  /// What is being studied now: `deck`, or in a day the deck whose turn it is.
  package var openDeck: FlashDeck { deck.part(holding: lastCardDeck) }
  package var offersLessons: Bool { round.teaching.missesInARow >= 3 }
  package var isBothWays: Bool { direction.isBothWays }
  package var isAnswerFirst: Bool { direction.isAnswerFirst }
  package var score: Int { round.score }

  package var answeredInRound: [CardID] { undoable.answeredInRound }
  package var canUndo: Bool { undoable.last != nil }
  /// The report of the change that the last undo took back; nil if it took back an answer.
  package private(set) var undone: String?
  /// Whether nothing has been done in this round yet.
  package var isUntouched: Bool { undoable.isUntouched }
  /// Whether the top card's file has been saved since it was read, as from an editor in another window.
  package var isOutdated: Bool { card.map(library.refresher.hasNewVersion) ?? false }

  package func open(_ deck: FlashDeck, cram: Bool = false, at now: Moment) throws {
    if deck != self.deck { (extraNew, lastCardDeck) = (0, nil) }
    today = library.settings.today(at: now)
    guard !cram, extraNew == 0, let opening = try dealer.openingRound(of: deck, at: now) else {
      return try deal(deck, cram: cram, at: now)
    }
    (warnings, isPartlyRefreshed) = (opening.warnings, true)
    try start(round(from: opening.deal), of: deck, at: now)
  }

  /// Starts a cram of just these cards.
  package func practise(_ cards: [CardID], at now: Moment) throws {
    try start(Round(cramming: cards.shuffledOutOfSequence(using: &random)), of: deck, at: now)
  }

  /// Counts what else is waiting. That takes longer the more is due, so it is left until the card is on screen.
  package func count(at now: Moment) throws {
    guard workload == nil else { return }
    (workload, report) = (Workload(), nil)
    if isPartlyRefreshed { deck = try refreshed(deck, at: now) } else { try library.refresher.catchUp() }
    let counted = try library.study.workload(of: deck, extraNew: extraNew, at: now)
    workload = counted
    if round.isFinished { report = try dealer.report(after: deck, workload: counted, at: now) }
  }

  /// Whether the day has turned, or a step has run out while there is no card.
  package func isBehind(_ now: Moment) -> Bool {
    library.settings.today(at: now) != today || (round.isFinished && round.nextStepEnd ?? .max <= now.milliseconds)
  }

  /// Picks up a new day, or a card whose step has run out. A round in progress carries on.
  package func followClock(with now: Moment) throws {
    guard isBehind(now) else { return }
    if library.settings.today(at: now) != today { (extraNew, round.waiting) = (0, []) }
    (today, workload) = (library.settings.today(at: now), nil)
    // If dealing fails, the same step must not wake the app again at once.
    round.waiting.removeAll { $0.end <= now.milliseconds }
    try round.isFinished || (isUntouched && !round.isCram) ? deal(deck, cram: false, at: now) : schedule(at: now)
  }

  /// Takes in changes made elsewhere, such as an edit of the top card.
  package func reload(at now: Moment) throws {
    guard round.isCram || !isUntouched else { return try dealAgainKeepingTopCard(at: now) }
    round = try reader.following(round) { deck = try refreshed(deck, at: now) }
    workload = round.isFinished ? nil : workload
    try load(at: now)
    try dealNextRoundIfFinished(at: now)
  }

  /// Follows a write that was made elsewhere. If the open deck changed as a whole, the round is dealt again.
  package func follow(_ changes: Changes, at now: Moment) throws {
    if let remaining = dealer.names(of: deck, after: changes) {
      let isSame = remaining == deck.names
      try open(isSame ? deck : FlashDeck(remaining), cram: round.isCram && isSame, at: now)
    } else if changes.decks.isEmpty, changes.affectsDealing {
      try reload(at: now)
    }
  }

  /// Puts a change on the undo stack, to be undone in its turn among the answers. Call this before the round follows
  /// the change.
  package func remember(change number: Int) { undoable.push(.change(number, round)) }

  /// Drops a change from the undo stack. It has been undone elsewhere, and the journal will give out its number again.
  package func forget(change number: Int) { undoable.forget(change: number) }

  /// Performs an action, and returns what it wrote. The round has followed those changes already.
  package func perform(_ action: LearningAction, at now: Moment) throws -> Changes {
    (changes, undone, newLeech) = (Changes(), nil, nil)
    today = library.settings.today(at: now)
    switch action {
    case .goOn: goOn(at: now)
    case .grade where isTeaching, .later where isTeaching: goOn(at: now)
    case .teach: try teach(at: now)
    case .grade(let grade): try answer(grade, at: now)
    case .later: if let card { advance(Move(card: card, requeuedAt: round.queue.count - 1), at: now) }
    case .setAside: try withdraw(by: .setAside, at: now)
    case .bury: try withdraw(by: .bury, at: now)
    case .undo: try undo(at: now)
    case .turn: try turn(at: now)
    case .nextRound: try deal(deck, cram: false, at: now)
    case .skipWait: if round.isFinished, let next = round.skippingWait { try start(next, of: deck, at: now) }
    case .cram: try deal(openDeck, cram: true, at: now)
    case .cramMissed: try practise(round.missed.map(\.id), at: now)
    case .moreNewCards: try dealMoreNewCards(at: now)
    }
    return changes
  }

  private var isTeaching: Bool { !round.teaching.showing.isEmpty }
  private var dealer: Dealer { Dealer(library) }
  private var direction: DirectionSwitch { DirectionSwitch(library: library, deck: openDeck, card: card) }

  private func refreshed(_ deck: FlashDeck, at now: Moment) throws -> FlashDeck {
    var deck = deck
    (warnings, isPartlyRefreshed) = (try dealer.refresh(&deck, at: now), false)
    return deck
  }

  private func withdraw(by change: CardChange, at now: Moment) throws {
    guard let card else { return }
    let step = try library.editor.change([card], by: [change], isDryRun: false, at: now)
    changes.add(Changes(answers: [card.id]))
    advance(Move(card: card, journaled: step.number), at: now)
  }

  private func goOn(at now: Moment) {
    guard let card, isTeaching else { return }
    undoable.push(.move(Move(card: card, teaching: round.teaching)))
    round.teaching.showing.removeFirst()
    do { try load(at: now) } catch { warnings = ["\(error)"] }
  }

  /// Starts a lesson on the top card if that was missed, or else on the round's missed cards. Those that have left the
  /// round come back into it.
  private func teach(at now: Moment) throws {
    let wanted = round.isFinished || card?.schedule.lastWasMiss != true ? round.missed.map(\.id) : [round.queue[0]]
    guard !round.isFinished else { return try start(round.lesson(on: wanted), of: deck, at: now) }
    let cards = try wanted.filter {
      try round.queue.contains($0) || library.cards.card($0, in: deck)?.schedule.lastWasMiss == true
    }
    round.putFirstForLesson(cards)
    try load(at: now)
  }

  private func dealMoreNewCards(at now: Moment) throws {
    extraNew = try dealer.extraNew(forMoreOf: deck, after: extraNew, at: now)
    try deal(deck, cram: false, at: now)
  }

  private func dealAgainKeepingTopCard(at now: Moment) throws {
    let top = card
    try deal(deck, cram: false, at: now)
    guard let top, !isTeaching, let id = try library.cards.successor(of: top, in: deck) else { return }
    guard let index = round.queue.firstIndex(of: id) else { return }
    round.queue.insert(round.queue.remove(at: index), at: 0)
    try load(at: now)
  }

  private func deal(_ given: FlashDeck, cram: Bool, at now: Moment) throws {
    today = library.settings.today(at: now)
    let deck = try refreshed(given, at: now)
    guard cram else {
      return try start(round(from: library.study.deal(deck, rounds: 1, extraNew: extraNew, at: now)), of: deck, at: now)
    }
    let (cards, known) = try library.study.weakestFirst(in: deck, on: today)
    try start(Round(cramming: cards, knownBefore: known), of: deck, at: now)
  }

  private func round(from deal: Deal) -> Round { Round(deal, limit: answersLeft) }

  /// Deals the next round if this one is finished, unless the next would hold only today's misses.
  private func dealNextRoundIfFinished(after last: CardID? = nil, at now: Moment) throws {
    guard round.isFinished, !round.isCram, answersLeft != 0 else { return }
    let deck = try refreshed(deck, at: now)
    var deal = try library.study.deal(deck, rounds: 1, extraNew: extraNew, at: now)
    round.waiting = deal.waiting
    // As in Anki, a card that is asked before its step is over does not come twice running while another can.
    if deal.cards.count > 1, deal.cards[0] == last { deal.cards.swapAt(0, 1) }
    if deal.turn != nil { try start(round(from: deal), of: deck, at: now) }
  }

  private func start(_ next: Round, of deck: FlashDeck, at now: Moment) throws {
    if !isUntouched { undoable.push(.round(round, self.deck)) }
    round = next
    self.deck = deck
    workload = nil
    try load(at: now)
  }

  private func answer(_ grade: Grade, at now: Moment) throws {
    guard let top = card else { return }
    // Another kuchi may have answered this card since it was dealt.
    let card = try library.cards.card(top.id, in: deck) ?? top
    self.card = card
    let grader = Grader(library)
    let answer = try grader.record(grade, for: card, shownAt: shownAt, isPractice: round.isCram, at: now)
    changes.add(answer.changes)
    let isUntaught = card.schedule.isUnseen && !round.teaching.taught.contains(card.id)
    let missesInARow = grade.isRemembered ? 0 : round.teaching.missesInARow + 1
    answersLeft? -= 1
    advance(round.move(answering: card, grade, as: answer, using: &random), at: now)
    if isUntaught { round.teaching.missesInARow = missesInARow }
    if !grade.isRemembered { newLeech = grader.leech(made: card, by: answer, in: deck) }
  }

  private func advance(_ move: Move, at now: Moment) {
    undoable.push(.move(round.make(move, at: now.milliseconds)))
    // The answer is saved, so failing to read the next card must not look like failing to save.
    do {
      try load(at: now)
      try dealNextRoundIfFinished(after: move.card.id, at: now)
    } catch { warnings = ["\(error)"] }
  }

  private func undo(at now: Moment) throws {
    if case .change(let number, let before) = undoable.last {
      let step = try library.editor.undo(number, at: now)
      if undoable.earlierRound == nil { round = before }
      undoable.dropLast()
      undone = step?.report
      changes.add(step?.changes ?? Changes())
      deck = try refreshed(deck, at: now)
      return try load(at: now)
    }
    guard case .move(let step) = undoable.last else { return }
    if let number = step.journaled, let undone = try library.editor.undo(number, at: now) {
      changes.add(undone.changes)
    }
    if let event = step.event {
      var card = step.card
      card.id = event.card
      changes.add(try library.recorder.record(.undo(time: event.time, nonce: event.nonce), for: card, at: now).changes)
      answersLeft? += 1
    }
    if let earlier = undoable.earlierRound { (round, deck) = earlier }
    undoable.dropLast()
    let id = (try? library.cards.successor(of: step.card, in: deck)) ?? step.card.id
    round.undo(step, ofCardNowCalled: id)
    changes.add((try? direction.turnBack(to: step.card)) ?? Changes())
    try load(at: now)
  }

  /// Keeps the score so far, and deals the rest of the round the other way round.
  private func turn(at now: Moment) throws {
    changes.add(try direction.turn())
    guard !round.isFinished, round.isCram || !isUntouched else { return try deal(deck, cram: false, at: now) }
    try library.refresher.catchUp()
    var next = round
    next.teaching = Teaching()
    next.queue =
      try round.isCram
      ? round.queue.map { $0.isReversed ? $0.base : $0.reversed }
      : Array(
        round(from: library.study.deal(deck, rounds: 1, extraNew: extraNew, at: now)).queue.prefix(round.queue.count))
    try start(next, of: deck, at: now)
  }

  private var reader: RoundReader { RoundReader(library: library, deck: deck, today: today) }

  private func load(at now: Moment) throws {
    (card, nextCard, shownAt) = (nil, nil, now.milliseconds)
    let cards = try reader.topCards(of: &round, using: &random)
    (card, nextCard) = (cards.first, cards[safe: 1])
    lastCardDeck = card?.deck ?? lastCardDeck
    try schedule(at: now)
    if round.isFinished { workload = nil }
  }

  private func schedule(at now: Moment) throws {
    outcomes = try card.flatMap { try round.isCram ? nil : Grader(library).outcomes(of: $0, at: now) } ?? [:]
  }
}
