import Anki
import History
import Learning
import Platform

/// Brings some cards to one state on both sides. Anki's log comes into the history, the history is written to the
/// cards, and whatever those then say is what kuchi follows.
struct CardExchange {
  let profile: OpenProfile
  let history: HistoryStore
  let state: LinkState
  /// The profile as the last exchange left it.
  let earlier: OpenProfile.Stamp?
  /// What has been done in kuchi since the last exchange.
  let recent: RecentEvents

  private(set) var memos: [(card: Int, memo: LinkState.Memo)] = []
  private(set) var snapshots: [Int: CardSnapshot] = [:]
  /// By note id, whether the note is to have Anki's tag for leeches.
  private(set) var leeches: [Int: Bool] = [:]
  /// The events to add to the history once the profile has been committed.
  private(set) var newEvents: [Event] = []
  private(set) var received: Int = 0
  private(set) var written: Int = 0
  private(set) var repaired: Int = 0
  private(set) var isUnfinished: Bool = false

  init(profile: OpenProfile, history: HistoryStore, state: LinkState, earlier: OpenProfile.Stamp?, recent: RecentEvents)
  {
    (self.profile, self.history, self.state, self.earlier, self.recent) = (profile, history, state, earlier, recent)
  }

  /// Reconciles the cards in `names`, which maps Anki's ids to kuchi's. The cards are written in the order of their
  /// last changes here, as Anki would have written them.
  mutating func run(on names: [Int: CardID]) throws {
    guard !names.isEmpty else { return }
    let cards = try profile.log(of: names).sorted { recent.lastTime(of: $0.ankiID) < recent.lastTime(of: $1.ankiID) }
    var known: [[Event]] = []
    try history.transaction {
      for card in cards {
        let own = try history.linked(to: card.id).events
        let new = LogMerge.unknown(card.logged.filter { if case .dueDay = $0.kind { false } else { true } }, among: own)
        if !new.isEmpty { try history.insert(new, of: card.id) }
        received += new.reviewCount
        known.append(own + new)
      }
    }
    for (card, events) in zip(cards, known) { try reconcileCard(card, events: events) }
  }

  private mutating func reconcileCard(_ logged: AnkiLog.Card, events: [Event]) throws {
    guard let found = try profile.collection.card(logged.ankiID) else { return }
    let memo = try state.memo(of: found.id)
    var writer = try CardWriter(found, in: profile.collection)
    writer.knownInterval = { [state] in try state.localInterval(of: found.id, after: $0) }
    let inForce = CardHistory(events)
    let schedule = inForce.schedule(using: MemoryModel())
    let wentBack = memo.map { hasReverted(found, logLength: writer.logLength, from: $0) } ?? false
    if !logged.id.isReversed {
      sendSuspensionAndFlag(of: schedule, events: events, memo: memo, wentBack: wentBack, to: &writer)
    }
    try writer.applyHistory(
      events, surplus: memo?.surplus ?? CardWriter.Surplus(),
      snapshots: { [state] in try state.snapshots(of: found.id, withLocal: false) },
      hadAllEarlierAnswers: history.hadAllEarlierAnswers)
    try recent.applyBurial(of: inForce, all: events, to: &writer, on: profile.collection.today)
    if let isLeech = writer.isLeech { leeches[found.note] = isLeech }
    let wrote = try writer.save()
    written += max(writer.snapshots.count, wrote ? 1 : 0)

    var kinds: [Event.Kind] = []
    let time = max(writer.card.modified * 1000, writer.lastLogTime + 1, (events.map(\.time).max() ?? 0) + 1)
    // Another kuchi may have passed on an answer that Anki's own sync has yet to bring here.
    let isAhead =
      !wentBack && inForce.events.contains { $0.isImported && $0.answer != nil && $0.time > writer.lastLogTime }
    if schedule.due != writer.due, !isAhead, !writer.isUnfinished {
      kinds.append(.dueDay(writer.due, after: time, standing: schedule.lastDay == nil ? logged.standing : nil))
    }
    if !logged.id.isReversed {
      if schedule.isActive == writer.card.isSuspended { kinds.append(schedule.isActive ? .setAside : .restore) }
      if schedule.tally.flag ?? 0 != writer.card.flag { kinds.append(.flag(writer.card.flag)) }
    }
    newEvents += kinds.map { Event(imported: $0, card: logged.id, time: time) }

    var next = LinkState.Memo(writer.card, logLength: writer.logLength)
    next.surplus = writer.surplus
    memos.append((found.id, next))
    snapshots.merge(writer.snapshots) { $1 }
    isUnfinished = isUnfinished || writer.isUnfinished
    if writer.isRepaired { repaired += 1 }
  }

  /// Whether a card has reverted to an older state, as after a restored backup, and has not just been changed in Anki.
  private func hasReverted(_ card: ProfileCard, logLength: Int, from memo: LinkState.Memo) -> Bool {
    guard card.modified == memo.modified, let earlier else {
      return card.modified < memo.modified || logLength < memo.logLength
    }
    let isUnmarked = card.syncNumber != OpenCollection.unsent && card.syncNumber < earlier.syncNumber
    return logLength < memo.logLength
      || (card.digest != memo.digest && (isUnmarked || profile.stamp.isOlder(than: earlier)))
  }

  /// Writes a card's suspension and flag, which are in no log. Each goes to Anki unless Anki has changed it since the
  /// last exchange.
  private func sendSuspensionAndFlag(
    of schedule: Schedule, events: [Event], memo: LinkState.Memo?, wentBack: Bool, to writer: inout CardWriter
  ) {
    let (card, own) = (writer.card, events.filter { !$0.isImported })
    func isOwn<Mark: Equatable>(_ mark: Mark, agreed: Mark?, where isSetBy: (Event.Kind) -> Bool) -> Bool {
      guard let last = own.last(where: { isSetBy($0.kind) }) else { return false }
      return wentBack || agreed.map { $0 == mark } ?? (last.time / 1000 >= card.modified)
    }
    if isOwn(card.isSuspended, agreed: memo?.isSuspended, where: { $0 == .setAside || $0 == .restore }) {
      writer.set(isSuspended: !schedule.isActive, at: own.map(\.time).max() ?? 0)
    }
    if isOwn(card.flag, agreed: memo?.flag, where: { if case .flag = $0 { true } else { false } }) {
      writer.set(flag: schedule.tally.flag ?? 0)
    }
  }
}
