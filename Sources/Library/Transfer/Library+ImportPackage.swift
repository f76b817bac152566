import DeckFiles
import Learning
import Platform
import UnicodeText

extension Library {
  func importPackage(at path: String, staging: String, now: Moment, progress: (Double) throws -> Void) throws
    -> ImportSummary
  {
    let package = try AnkiPackage(path: path, scratch: staging)
    try progress(0.1)
    let staged = "\(staging)/deck"
    var summary = try stageNotes(of: package, in: staged)
    try progress(0.2)
    summary.media = try package.extractMedia(to: "\(staged)/\(NoteFile.mediaFolder)") { try progress(0.2 + 0.1 * $0) }
    // A checkpoint would otherwise come between the commit and the move, and widen the gap between them.
    try? history.database.execute("PRAGMA wal_autocheckpoint = 0; PRAGMA cache_size = -16000")
    try? index.database.execute("PRAGMA cache_size = -32000")
    defer { try? history.database.execute("PRAGMA wal_autocheckpoint = 1000") }
    try guarded {
      try index.database.transaction {
        let model = try index.catchUp(with: history)
        try history.transaction {
          try package.forEachLog(utcOffset: now.utcOffset) { log, fraction in
            summary.reviews += try add(log, using: model)
            try progress(0.3 + 0.5 * fraction)
          }
          try index.markCaughtUp(with: history)
        }
        if Files.exists(staged) { try install(staged, at: summary.path) }
      }
    }
    return summary
  }

  /// Adds what is new in one card's log, and returns how many reviews that was.
  private func add(_ log: AnkiPackage.CardLog, using model: MemoryModel) throws -> Int {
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
    try index.store(CardHistory(known.isEmpty ? events : history.linked(to: log.id).events), of: ids, using: model)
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

  /// Writes the package's notes, merged with those of an earlier import of it, as a file for each deck.
  private func stageNotes(of package: AnkiPackage, in staged: String) throws -> ImportSummary {
    var incoming = try package.notes()
    guard !incoming.isEmpty else { throw Failure("holds no cards; export it again", file: package.path) }
    let guids = Set(incoming.map(\.guid))
    // The earlier import is the one that has these notes, whatever the package is called this time.
    var (folder, existing, oldFiles): (String?, [AnkiNote], [String]) = (nil, [], [])
    for root in roots
    where folder == nil && root.path.map(Path.folder) == home.decks
      && Files.exists("\(root.identity)/\(NoteType.fileName)")
    {
      let files = try root.files.filter { Path.suffix(of: $0) == "txt" }.map { ($0, try NoteFile.notes(at: $0)) }.filter
      { !$1.isEmpty }
      guard files.contains(where: { $1.contains { guids.contains($0.guid) } }) else { continue }
      (folder, existing, oldFiles) = (root.path, files.flatMap(\.1), files.map { Path.name(of: $0.0) })
    }
    let name = folder.map(Path.name) ?? Path.safeName(unusedName(like: DeckRoot.name(for: package.path)))
    var summary = ImportSummary(name: name, path: "\(home.decks)/\(name)")
    summary.isPackage = true

    let before = Dictionary(grouping: existing, by: \.guid)
    for position in incoming.indices {
      let (digest, copies) = (incoming[position].digest, before[incoming[position].guid] ?? [])
      incoming[position].importedDigest = digest
      if let edited = copies.first(where: { $0.digest != $0.importedDigest }) {
        (incoming[position].fields, incoming[position].tags, incoming[position].importedDigest) = (
          edited.fields, edited.tags, edited.importedDigest
        )
        summary.keptNotes += edited.importedDigest == digest ? 0 : 1
      } else if let old = copies.first {
        summary.updatedNotes += old.importedDigest == digest ? 0 : 1
      } else {
        summary.newNotes += 1
      }
      // A package of one subdeck lacks the note's cards in other decks.
      let ordinals = Set(incoming[position].cards?.map(\.ordinal) ?? [])
      if !copies.isEmpty {
        incoming[position].cards? += copies.flatMap { $0.cards ?? [] }.filter { !ordinals.contains($0.ordinal) }
      }
    }
    var byDeck: [String: [AnkiNote]] = [:]
    for note in existing.filter({ !guids.contains($0.guid) }) + incoming {
      for deck in Set(note.cards?.map(\.deck) ?? []) {
        var copy = note
        copy.cards = note.cards?.filter { $0.deck == deck }
        byDeck[deck, default: []].append(copy)
      }
    }
    try Files.makeFolder(staged)
    // A file whose notes have all moved is emptied.
    for file in oldFiles { try Files.replace("\(staged)/\(file)", with: []) }
    for (deck, notes) in byDeck {
      try Files.replace(
        "\(staged)/\(NoteFile.name(forDeck: deck, suffix: "txt"))",
        with: Array(NoteFile.text(of: notes, deck: deck).utf8))
    }
    let kept = try NoteType.read(in: summary.path).filter { old in !package.noteTypes.contains { $0.name == old.name } }
    let types = (kept + package.noteTypes).map(\.json.encoded).joined(separator: ",\n")
    try Files.replace("\(staged)/\(NoteType.fileName)", with: Array("[\n\(types)\n]\n".utf8))
    return summary
  }
}
