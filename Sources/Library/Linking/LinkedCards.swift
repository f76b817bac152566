import Anki
import Content
import History
import Learning
import Platform

/// The linked cards as Anki will have them once everything has been sent. The replica follows the history when it is
/// read, so it is right whichever kuchi gave the last answer.
final class LinkedCards {
  private let catalog: ReadOnlyCatalog
  private let history: HistoryStore
  private let settings: SettingsStore

  init(catalog: ReadOnlyCatalog, history: HistoryStore, settings: SettingsStore) {
    (self.catalog, self.history, self.settings) = (catalog, history, settings)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Changes whenever a search of the replica might find other cards, but for the passing of time.
  var version: [Int] { get throws { snapshot.link == nil ? [] : [try history.revision] } }

  func ownRetention(of deck: String) -> Double? { settings.own(.retention, ofLinked: deck).flatMap { Double($0) } }

  /// Returns the replica's collection, brought up to date with the history and the note store. Nil without a replica.
  func collection(at now: Moment) throws -> OpenCollection? {
    guard let replica = snapshot.replica, let source = snapshot.linkedSource else { return nil }
    let state = LinkState(replica: replica)
    let present = LinkState.ReplicaCursor(
      revision: try history.revision, store: Digest.number(Files.status(of: source.storePath).stamp))
    if try state.replicaCursor != present {
      try state.transaction {
        try follow(from: state.replicaCursor, to: present, in: state, store: source.storePath, at: now)
      }
    }
    return try open(replica, at: now)
  }

  /// Returns a linked card's row in the replica. Nil for any other card, and for one that is asked answer first.
  func row(of card: FlashCard, at now: Moment) throws -> (card: ProfileCard, collection: OpenCollection)? {
    guard snapshot.isLinked(card), !card.id.isReversed, let collection = try collection(at: now) else { return nil }
    return try snapshot.replica?.card(named: card.id).map { ($0, collection) }
  }

  /// Runs `body` with a function that makes a linked card's schedule say what its row does.
  func correcting<Result>(at now: Moment, _ body: ((inout FlashCard) throws -> Void) throws -> Result) throws -> Result
  {
    guard let collection = try collection(at: now), let replica = snapshot.replica,
      let store = snapshot.linkedSource?.storePath
    else { return try body { _ in } }
    return try replica.database.snapshot {
      try body { card in
        guard card.origin.format == .stored, card.origin.file == store, !card.id.isReversed,
          let row = try replica.card(named: card.id)
        else { return }
        var schedule = card.schedule
        schedule.follow(try collection.standing(of: row))
        card.adopt(schedule)
      }
    }
  }

  private func open(_ replica: Replica, at now: Moment) throws -> OpenCollection {
    let collection = try replica.collection(at: now)
    collection.ownRetention = ownRetention
    return collection
  }

  private func follow(
    from old: LinkState.ReplicaCursor, to new: LinkState.ReplicaCursor, in state: LinkState, store: String,
    at now: Moment
  )
    throws
  {
    let (replica, collection) = (state.replica, try open(state.replica, at: now))
    let standIns =
      old.store == new.store ? [] : try replica.standIn(for: NoteStore(path: store).editedNotes(), in: collection)
    var recent = try RecentEvents(after: history.has(revision: old.revision) ? old.revision : 0, in: history)
    try recent.findCards(in: replica, history: history)
    for card in standIns { recent.add(try events(of: card, in: replica), of: card) }
    for card in recent.byCard.keys.sorted(by: { (recent.lastTime(of: $0), $0) < (recent.lastTime(of: $1), $1) }) {
      guard let row = try collection.card(card) else { continue }
      var writer = try CardWriter(row, in: collection)
      let all = try events(of: card, in: replica)
      try writer.applyHistory(
        all, surplus: state.memo(of: card)?.surplus ?? CardWriter.Surplus(),
        snapshots: { try state.snapshots(of: card, withLocal: true) },
        hadAllEarlierAnswers: history.hadAllEarlierAnswers)
      try applySuspensionFlagAndBurial(of: all, recent: recent, to: &writer, on: collection.today)
      _ = try writer.save()
      try state.keep(snapshots: writer.snapshots, areLocal: true)
    }
    try replica.noteWrites(to: collection, andTo: recent.byCard.keys)
    try state.set(new)
  }

  private func events(of card: Int, in replica: Replica) throws -> [Event] {
    try replica.name(of: card).map { try history.linked(to: $0.id).events } ?? []
  }

  private func applySuspensionFlagAndBurial(
    of all: [Event], recent: RecentEvents, to writer: inout CardWriter, on today: Day
  ) throws {
    let (card, inForce) = (writer.card.id, CardHistory(all))
    if recent.touches(card, among: all, where: { $0 == .setAside || $0 == .restore }),
      writer.isLeech != true || !writer.card.isSuspended
    {
      let last = inForce.events.last { $0.kind == .setAside || $0.kind == .restore }
      writer.set(isSuspended: last?.kind == .setAside, at: recent.lastTime(of: card))
    }
    if recent.touches(card, among: all, where: { if case .flag = $0 { true } else { false } }) {
      writer.set(flag: inForce.schedule(using: MemoryModel()).tally.flag ?? 0)
    }
    try recent.applyBurial(of: inForce, all: all, to: &writer, on: today)
  }
}
