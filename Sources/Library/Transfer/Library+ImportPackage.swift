import DeckFiles
import Learning
import Platform

extension Library {
  func importPackage(at path: String, staging: String, now: Moment, progress: (Double) throws -> Void) throws
    -> ImportSummary
  {
    let package = try AnkiPackage(path: path, scratch: staging)
    try progress(0.1)
    let staged = "\(staging)/decks"
    var summary = try stageNotes(of: package, in: staged)
    try progress(0.2)
    if Files.exists(staged) {
      summary.media = try package.extractMedia(to: "\(staged)/\(summary.name)/\(NoteFile.mediaFolder)") {
        try progress(0.2 + 0.1 * $0)
      }
    }
    // A checkpoint would otherwise come between the commit and the move, and widen the gap between them.
    try? history.database.execute("PRAGMA wal_autocheckpoint = 0")
    defer { try? history.database.execute("PRAGMA wal_autocheckpoint = 1000") }
    try guarded {
      try index.database.transaction {
        var schedules = ScheduleWriter(index: index, model: try index.catchUp(with: history))
        try history.transaction {
          try history.database.withLargeCache {
            try package.forEachLog(utcOffset: now.utcOffset) { log, fraction in
              summary.reviews += try add(log, schedules: &schedules)
              try progress(0.3 + 0.65 * fraction)
            }
          }
          try schedules.flush()
          try index.markCaughtUp(with: history)
        }
        if Files.exists(staged) { try install(staged, at: home.decks) }
      }
    }
    return summary
  }

  /// Adds what is new in one card's log, and returns how many reviews that was.
  private func add(_ log: AnkiPackage.CardLog, schedules: inout ScheduleWriter) throws -> Int {
    let (ids, known) = try history.linked(to: log.id)
    var events = log.events
    // Only a change made in Anki counts, so importing again does not undo a restore made here.
    let wasSuspended = known.last { $0.nonce == 0 && ($0.kind == .setAside || $0.kind == .restore) }?.kind == .setAside
    if log.isSuspended != wasSuspended, !log.id.isReversed {
      events.append(Event(card: log.id, time: log.changed, nonce: 0, log.isSuspended ? .setAside : .restore))
    }
    if !known.isEmpty { events = Self.unknown(events, among: known) }
    guard !events.isEmpty else { return 0 }
    try history.insert(events.map(EventRecord.init), of: log.id)
    try schedules.add(CardHistory(known.isEmpty ? events : history.linked(to: log.id).events), of: ids)
    return events.count { $0.answer != nil }
  }

  /// The events that are neither known as they are, nor known ones come back through an export.
  private static func unknown(_ events: [Event], among known: [Event]) -> [Event] {
    var byTime = Dictionary(grouping: known) { $0.time / 1000 }
    func claim(_ event: Event, where matches: (Event) -> Bool) -> Bool {
      for second in [event.time / 1000 - 1, event.time / 1000] {
        if let index = byTime[second]?.firstIndex(where: matches) { return byTime[second]?.remove(at: index) != nil }
      }
      return false
    }
    let inexact = events.filter { event in
      !claim(event) { $0.time == event.time && $0.nonce == 0 && ($0.kind == event.kind || event.isEcho(of: $0)) }
    }
    return inexact.filter { event in !claim(event, where: event.isEcho) }
  }

  /// Leaves out kuchi's own cards that have come back to a library which still has them, and gives one deck of theirs.
  private func withoutOwnCards(_ notes: [AnkiNote]) throws -> (others: [AnkiNote], ownDeck: DeckRoot?) {
    guard notes.contains(where: { $0.type == NoteType.kuchi.name }) else { return (notes, nil) }
    let own = try roots(of: FlashDeck()).filter { !NoteType.areKept(in: $0.identity) }
    try own.forEach(look)
    let selections = try own.map { ($0, try selection(for: FlashDeck([$0.name]))) }
    var ownDeck: DeckRoot?
    let others = try notes.filter { note in
      guard note.type == NoteType.kuchi.name,
        let holder = try selections.first(where: { try $1.card(CardID(guid: note.guid, ordinal: 0)) != nil })
      else { return true }
      ownDeck = holder.0
      return false
    }
    return (others, ownDeck)
  }

  /// Stages the package's notes. Each goes to the earlier import that has it, whatever the package is called this
  /// time; the new ones go to the first of those, or to a folder of their own.
  private func stageNotes(of package: AnkiPackage, in staging: String) throws -> ImportSummary {
    var incoming = try package.notes()
    guard !incoming.isEmpty else { throw Failure("holds no cards; export it again", file: package.path) }
    let (others, ownDeck) = try withoutOwnCards(incoming)
    incoming = others
    if incoming.isEmpty, let ownDeck {
      return ImportSummary(name: ownDeck.name, path: ownDeck.identity, isPackage: true)
    }
    let imports = roots.filter {
      $0.path.map(Path.folder) == home.decks && NoteType.areKept(in: $0.identity)
    }
    let guids = Set(imports.isEmpty ? [] : incoming.map(\.guid))
    var earlier = try imports.filter { NoteFolder.holds(any: guids, in: $0.identity) }.map {
      try NoteFolder(path: $0.identity)
    }
    let name =
      earlier.first.map { Path.name(of: $0.path) } ?? Path.safeName(unusedName(like: DeckRoot.name(for: package.path)))
    var summary = ImportSummary(name: name, path: "\(home.decks)/\(name)")
    summary.isPackage = true
    if earlier.isEmpty { earlier = [try NoteFolder(path: summary.path)] }
    let decks = Set(incoming.lazy.flatMap { $0.cards ?? [] }.map(\.deck))
    for folder in earlier.reversed() {
      let held = Set(folder.path == summary.path ? [] : folder.notes.map(\.guid))
      let share = folder.path == summary.path ? incoming : incoming.filter { held.contains($0.guid) }
      if !held.isEmpty { incoming.removeAll { held.contains($0.guid) } }
      try folder.stage(
        merging: share, types: package.noteTypes, decks: decks, in: "\(staging)/\(Path.name(of: folder.path))",
        summary: &summary)
    }
    return summary
  }
}
