import Anki
import Content
import DeckFiles
import History
import Index
import Learning
import Platform
import UnicodeText

/// One pass over some sources' files, which indexes those that have changed and links the cards that were edited.
struct Scanner {
  /// How long a notice about a file is shown: three days, in milliseconds.
  private static let noticeLife: Int = 3 * 86_400_000

  /// Whether a file was read afresh that has cards known by their text.
  private(set) var hasReadHashIDs: Bool = false
  /// The histories that cards would have, had the links and progress found while `writesOnlyIndex` been stored.
  private(set) var unsaved: [CardID: CardHistory] = [:]
  private let index: DeckIndex
  private let history: HistoryStore
  private let reader: DeckReader
  private let work: LongWork
  private let now: Moment
  /// Whether the scan must change nothing but the index.
  private let writesOnlyIndex: Bool
  /// Whether every file is read, changed or not.
  private let readsAll: Bool

  init(index: DeckIndex, history: HistoryStore, reader: DeckReader, work: LongWork, now: Moment, writesOnlyIndex: Bool)
  {
    (self.index, self.history, self.now, self.writesOnlyIndex) = (index, history, now, writesOnlyIndex)
    (self.reader, self.work, readsAll) = (reader, work, reader.guessesAfresh)
  }

  /// Indexes a source's changed files, and reports on them all. Layouts are stored only if the source `isListed`.
  mutating func scan(_ source: DeckSource, isListed: Bool) throws -> ScanReport {
    let (writer, keepsLayouts) = (FileWriter(index), isListed && !writesOnlyIndex && source.keepsLayouts)
    let indexed = try index.files(of: source.key)
    for opening in indexed where FileSignature(stored: opening.signature) == .opening { try writer.remove(opening) }
    let whole = indexed.filter { FileSignature(stored: $0.signature) != .opening }
    // Keyed by the paths' bytes, since two files' names may differ only in their Unicode normal form.
    var unseen = Dictionary(uniqueKeysWithValues: whole.map { (Array($0.path.utf8), $0) })
    var (report, layouts) = (ScanReport(folderDeck: source.kind == .folder ? source.name : nil), [StoredLayout]())
    for file in source.files {
      // Taken before reading, so that a change made meanwhile is noticed next time.
      let signature = FileSignature(of: file, in: source)
      let known = unseen.removeValue(forKey: Array(file.utf8))
      guard !NoteStore.isStore(file) else {
        if known?.signature != signature.stored {
          report.failures += try scan(store: file, of: source, replacing: known)
        }
        continue
      }
      var flaws = known?.flaws
      let isCurrent = try known.map {
        try FileSignature(stored: $0.signature).isCurrent(for: file, in: source)
          && !(keepsLayouts && lacksLayout($0, of: source))
      }
      if readsAll || isCurrent != true {
        let outcome: DeckReader.Outcome
        do {
          outcome = try reader.outcome(of: file, in: source)
          if let doubt = outcome.parsed?.doubt, doubt.withholdsCards {
            report.withheld.append((file, doubt))
            try doubt.refuseCards(of: file)
          }
        } catch let failure as Failure {
          report.failures.append(failure)
          if let known { try writer.markUnreadable(known) }
          continue
        }
        // A reading that was cancelled may have been passed over inside the reader, and left the outcome wrong.
        try work.checkpoint()
        let parsed = outcome.parsed ?? ParsedDeck(format: .text)
        flaws = IndexedFile.Flaws(parsed)
        try store(parsed, of: file, in: source, signature: signature, replacing: known)
        if keepsLayouts, let layout = outcome.layout { layouts.append(layout) }
        if keepsLayouts, let old = outcome.formerPath { report.moves.append((old, file)) }
      }
      if let flaws { report.flawed.append((file, flaws)) }
    }
    // A history that cannot be written must not keep the cards from being shown.
    try? LayoutStore(history).keep(layouts)
    for gone in unseen.values { try source.kind == .missing ? writer.markUnreadable(gone) : writer.remove(gone) }
    report.notices = try index.notices(about: source.key, at: now.milliseconds)
    if source.kind == .missing {
      report.failures.append(Failure("no such file; put it back, or remove the deck", file: source.identity))
    }
    return report
  }

  private func scan(store path: String, of source: DeckSource, replacing known: IndexedFile?) throws -> [Failure] {
    do {
      try ScheduleWriter.catchUp(index, with: history)
      try StoreIndexer(index: index, source: source).run(on: path, replacing: known)
      return []
    } catch let failure as Failure {
      if let known { try FileWriter(index).markUnreadable(known) }
      return [failure]
    }
  }

  /// Whether an indexed file should have a stored layout and has none, as when it has only been looked at.
  private func lacksLayout(_ file: IndexedFile, of source: DeckSource) throws -> Bool {
    try history.layout(of: file.path, optionsKey: source.key.optionsKey) == nil && !index.parts(of: file).isEmpty
      && !DeckFolder.isCopy(file.path) && !DeckFile.isPackage(file.path)
  }

  private static func notice(ofReread cards: [FlashCard], in parsed: ParsedDeck) -> String {
    // A card without markup can only have changed by coming from other columns.
    guard cards.contains(where: { !$0.challenge.extras.isEmpty && !RereadMatcher.hasMarkup($0.challenge) }),
      let name = parsed.columns.first(where: { $0.role == .answer })?.name
    else {
      return
        "this kuchi corrects its reading of \(counted(cards.count, "card")) here, and keeps the history"
    }
    return "its answers now come from '\(name.prefix(40))', and keep their history; --answer chooses another column"
  }

  private mutating func store(
    _ parsed: ParsedDeck, of file: String, in source: DeckSource, signature: FileSignature,
    replacing known: IndexedFile?
  ) throws {
    try index.transaction {
      try ScheduleWriter.catchUp(index, with: history)
      let isLinked =
        try !parsed.hasHashIDs || link(parsed, of: file, in: source, signature: signature, replacing: known)
      // Progress written in the file is ignored for a card that has answers in the history.
      let progress = try parsed.progress.filter { event in
        try unsaved[event.card] == nil
          && history.linked(to: event.card).events.allSatisfy { $0.answer == nil && $0.time != event.time }
      }
      if writesOnlyIndex {
        for (card, events) in Dictionary(grouping: progress, by: \.card) {
          unsaved[card] = CardHistory(try events + history.linked(to: card).events)
        }
      } else {
        try history.commit(progress)
        try ScheduleWriter.catchUp(index, with: history)
      }
      // If links or progress were left unstored, a provisional signature has the next scan read the file again.
      let assumed = unsavedSchedules(of: parsed.cards)
      let isSettled = !writesOnlyIndex || (isLinked && !readsAll && assumed.isEmpty)
      try FileWriter(index).store(
        parsed, in: source.runs(in: parsed, of: file), path: file, of: source.key,
        signature: (isSettled ? signature.embedding(parsed.embeddedFiles) : signature.provisional).stored,
        assuming: assumed)
    }
  }

  /// Returns the schedules that `unsaved` gives these cards, in either direction.
  private func unsavedSchedules(of cards: [FlashCard]) -> [CardID: Schedule] {
    guard !unsaved.isEmpty else { return [:] }
    var schedules: [CardID: Schedule] = [:]
    for id in cards.flatMap({ [$0.id, $0.id.reversed] }) { schedules[id] = unsaved[id]?.schedule(using: index.model) }
    return schedules
  }

  /// Links the file's edited cards to their earlier ids. Returns false if links were found but, while only looking, not
  /// stored.
  private mutating func link(
    _ parsed: ParsedDeck, of file: String, in source: DeckSource, signature: FileSignature,
    replacing known: IndexedFile?
  ) throws -> Bool {
    hasReadHashIDs = true
    let key = source.key.optionsKey
    guard try history.knowsAnyCard else { return true }
    let kept = try index.takeFormerReading(of: file, optionsKey: key)
    let former =
      try kept ?? FormerReading(path: file, optionsKey: key, signature: "", ids: known.map(index.ids(in:)) ?? [])
    let linker = EditLinker(optionsKey: key, index: index, history: history, reader: reader)
    let isReread = FileSignature(stored: former.signature).isOfSameBytes(as: signature)
    var links = isReread ? try linker.rereadings(in: parsed.cards, before: former.ids) : []
    links += try linker.edits(
      in: parsed.cards, of: file, before: former.ids, known: kept == nil ? known : nil, besides: links)
    if isReread, !links.isEmpty {
      let notice = Failure(Self.notice(ofReread: links.map(\.new), in: parsed), file: file)
      try index.post(notice, about: source.key, until: now.milliseconds + Self.noticeLife)
    }
    // Both sides of a Git conflict are read, and one of them may well be a rewording of the other.
    let mistaken =
      parsed.problems.allSatisfy(\.skipsRow) ? try linker.mistakenLinks(in: parsed.cards, before: former.ids) : []
    guard writesOnlyIndex, !links.isEmpty || !mistaken.isEmpty else {
      try linker.withdraw(mistaken, at: now)
      try linker.keep(links, at: now)
      return true
    }
    try index.keep([former])
    for link in links { unsaved[link.new.id] = CardHistory(try history.linked(to: link.old).events) }
    return false
  }
}

extension DeckSource {
  /// Gives a file's cards the full names of their decks.
  func runs(in parsed: ParsedDeck, of file: String) -> [DeckRun] {
    let own = deckName(of: file, title: parsed.title)
    var names: [String: String] = [:]
    return parsed.deckRuns.map { given, cards in
      let name =
        names[given]
        ?? DeckName.joining(DeckName.levels(of: given).prefix(InputLimits.nesting).map(\.printable.nfc.trimmed))
      names[given] = name
      let isFullName = parsed.namesDecks && !name.isEmpty
      return DeckRun(
        deck: isFullName ? name : DeckName.joining([own, name]), cards: cards,
        place: parsed.places[safe: cards.lowerBound])
    }
  }

  /// Returns the name of a file's deck. A title that the file gives itself takes the place of the file's name.
  private func deckName(of file: String, title: String?) -> String {
    let usual = deckName(of: file)
    guard let title else { return usual }
    let isNamedAfterFile = !isFolder || usual != name
    return DeckName.joining(DeckName.levels(of: usual).dropLast(isNamedAfterFile ? 1 : 0) + [title])
  }
}
