import Anki
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Makes each change as one step, and keeps what is needed to take it back.
///
/// A step is written down as `pending` before anything is touched, and gets its number once all of it is done. Undoing
/// makes it `pending` again. So whatever is found pending, after a kill, is taken back.
struct Journal {
  /// An event to append to the history: its kind, its card, and any text of that card to keep.
  typealias Entry = (kind: Event.Kind, card: CardID, text: CardText?)

  static let mostSteps: Int = 100
  private static let mostBytes: Int = 256 << 20
  /// The most folders that one step locks. A file in any other is guarded only by the check just before it is replaced.
  private static let mostLocks: Int = 100

  private let catalog: Catalog
  private let home: Home
  private let work: LongWork
  private let history: HistoryStore
  private let readers: DeckReaderMaker

  init(catalog: Catalog, home: Home, work: LongWork, history: HistoryStore, readers: DeckReaderMaker) {
    (self.catalog, self.home, self.work) = (catalog, home, work)
    (self.history, self.readers) = (history, readers)
  }

  private var folder: String { home.journal }
  private var pending: String { "\(folder)/pending" }
  private var numbers: [Int] { Files.names(in: folder).compactMap { Int($0) }.sorted() }

  /// The number of the last step, or 0 if there is none.
  var lastNumber: Int { numbers.last ?? 0 }

  /// The report of the step that the next undo would take back.
  var lastReport: String? { numbers.last.flatMap { try? JournalStep(at: path(of: $0)).report } }

  /// Runs `plan` while no other kuchi changes these files, and carries out the step that it gives.
  func perform(
    on files: [String] = [], at now: Moment, isDryRun: Bool = false,
    _ plan: () throws -> (step: JournalStep, entries: [Entry])
  ) throws -> Step {
    guard !isDryRun else { return Step(number: nil, report: try plan().step.report, changes: Changes()) }
    return try exclusively(at: now) {
      do {
        let step = try locking(files) {
          let (step, entries) = try preparing(plan)
          return try carryOut(step, entries: entries, at: now)
        }
        guard !step.isEmpty else { return Step(number: nil, report: step.report, changes: Changes()) }
        try apply(step.settings, isBackwards: false)
        return Step(number: try keepPending(), report: step.report, changes: step.changes)
      } catch {
        try? takeBackPending(at: now)
        throw error
      }
    }
  }

  /// Takes back the step with this number, or else the last. Nil if there is none.
  func undo(_ wanted: Int?, at now: Moment) throws -> Step? {
    guard Files.exists(folder) else { return nil }
    return try exclusively(at: now) {
      guard let number = wanted ?? numbers.last, Files.exists(path(of: number)) else { return nil }
      let step = try JournalStep(at: path(of: number))
      do {
        try takeBack(step, at: now, from: path(of: number))
      } catch var failure as Failure {
        if Files.exists(pending) { failure.message += "; the undo is finished the next time that kuchi runs" }
        throw failure
      }
      return Step(number: number, report: step.report, changes: step.changes)
    }
  }

  /// Forgets the last step without undoing it, and returns its report. Nil if there is none.
  func skip(at now: Moment) throws -> String? {
    try exclusively(at: now) {
      guard let number = numbers.last else { return nil }
      let report = lastReport ?? "a step that cannot be read"
      Files.remove(path(of: number))
      return report
    }
  }

  /// Takes back what a kuchi that was killed left half done.
  func recover(at now: Moment) throws {
    if Files.exists(pending) { try exclusively(at: now) {} }
  }

  /// The steps that can be read, oldest first.
  var steps: [(number: Int, step: JournalStep)] {
    numbers.compactMap { number in (try? JournalStep(at: path(of: number))).map { (number, $0) } }
  }

  /// Whether an earlier release wrote the last step, which may then be about text files that are no longer there.
  var isOfEarlierFormat: Bool { numbers.last.flatMap { try? Files.bytes(of: path(of: $0), atMost: 1) } == [1] }

  func replace(step number: Int, with step: JournalStep) throws {
    try Files.replace(path(of: number), with: step.packed)
  }

  /// Runs `body` while no other kuchi takes a step, or changes anything on the shelves.
  func withLibraryLocked<Result>(at now: Moment, _ body: () throws -> Result) throws -> Result {
    try exclusively(at: now) { try Files.locking(folder: home.decks, body) }
  }

  /// Runs the part of a step that touches nothing, and so can be cancelled.
  private func preparing<Result>(_ body: () throws -> Result) throws -> Result {
    try work.cancellable("Preparing the change") {
      let result = Swift.Result(catching: body)
      // A cancelled reading can also end in another error, or in a result that is not whole.
      try work.checkpoint()
      return try result.get()
    }
  }

  private func save(_ notes: [String: [StoredNote]]) throws {
    for (path, own) in notes { try NoteStore(path: path, random: history.splitRandom()).save(own) }
  }

  private func path(of number: Int) -> String { "\(folder)/\(number)" }

  private func exclusively<Result>(at now: Moment, _ body: () throws -> Result) throws -> Result {
    try Files.makeFolder(folder)
    Files.makePrivate(folder, withContents: false)
    return try Files.locking(folder: folder) {
      Files.tidy(folder)
      defer { catalog.reload() }
      do { try takeBackPending(at: now) } catch {
        // A pending step that cannot be taken back is kept as a numbered step, to be undone once its files allow.
        if Files.exists(pending) { _ = try keepPending() }
        throw error
      }
      return try body()
    }
  }

  /// Runs `body` with the files' folders locked. The library's own folder is the lock for every shelf, as it is in an
  /// import.
  private func locking<Result>(_ files: [String], _ body: () throws -> Result) throws -> Result {
    let library = home.decks
    let folders = Set(
      files.map { catalog.current.shelves.entry(holding: $0) == nil ? Path.resolved(Path.folder(of: $0)) : library })
    // The journal's folder is locked already, and its files are no decks even if a folder above has been opened as one.
    guard !folders.contains(Path.resolved(folder)) else {
      throw Failure("is where kuchi keeps what can be undone; choose other cards, or another deck", file: folder)
    }
    func lock(_ rest: ArraySlice<String>) throws -> Result {
      guard let first = rest.first else { return try body() }
      return try Files.locking(folder: first) { try lock(rest.dropFirst()) }
    }
    return try lock(folders.sorted().prefix(Self.mostLocks))
  }

  /// Writes the step down as pending, makes its changes, and returns it as done. The events are committed last, so that
  /// they are there only if the files have changed.
  private func carryOut(_ planned: JournalStep, entries: [Entry], at now: Moment) throws -> JournalStep {
    var step = planned
    step.files.removeAll(where: \.isEmpty)
    // Files that lose text are written last, so that a kill leaves a moved card in both files and not in neither.
    step.files.sort { $0.hunks.allSatisfy { !$0.new.isEmpty } && $1.hunks.contains(where: \.new.isEmpty) }
    let digests = Dictionary(step.files.map { ($0.path, $0.before) }) { first, _ in first }
    guard !step.isEmpty || !entries.isEmpty else { return step }
    try history.transaction {
      for entry in entries {
        let event = try history.append(entry.kind, to: entry.card, text: entry.text, at: now)
        step.events.append(JournalStep.EventKey(card: event.card, time: event.time, nonce: event.nonce))
      }
      step.newFolders = Set(step.files.map(\.path).flatMap(Self.missingFolders)).sorted()
      try Files.replace(pending, with: step.packed)
      Files.makePrivate(pending)
      for path in step.newFolders { try Files.makeFolder(path) }
      for folder in Set(step.files.map { Path.folder(of: $0.path) }) { Files.tidy(folder) }
      try Files.replace(all: step.files.map { ($0.path, $0.result) }) { path in
        guard try Self.contents(of: path).map(FileChange.digest) == digests[path] ?? nil else {
          throw Failure("has changed meanwhile, so nothing was changed; try again", file: path)
        }
      }
      try save(step.savedNotes)
      for (old, new) in step.renames { try Files.move(old, to: new) }
      try LayoutStore(history).keep(step.layouts)
    }
    for path in step.newFolders + step.files.filter({ $0.before == nil }).map(\.path)
    where Path.relative(path + "/", to: home.decks) != nil {
      home.makePrivate(deck: path)
    }
    return step
  }

  private func keepPending() throws -> Int {
    let number = (numbers.last ?? 0) + 1
    try Files.move(pending, to: path(of: number))
    var room = Self.mostBytes
    for (age, old) in numbers.reversed().enumerated() {
      room -= Files.status(of: path(of: old)).size
      if age >= Self.mostSteps || (age > 0 && room < 0) { Files.remove(path(of: old)) }
    }
    return number
  }

  private func takeBackPending(at now: Moment) throws {
    if Files.exists(pending) { try takeBack(try JournalStep(at: pending), at: now, from: nil) }
  }

  /// Undoes a step, in a way that is safe to repeat after a kill. A numbered step, at the path `kept`, becomes pending
  /// once all of it is known to be undoable, and gets its number back if a file fails and the others can be put back.
  private func takeBack(_ step: JournalStep, at now: Moment, from kept: String?) throws {
    let renames = step.renames.filter { Files.isTaken($0.new) }
    let removed = try locking(step.files.map(\.path) + step.stores) {
      let undoing = FileUndoing(
        step: step, reader: readers.reader(), history: history, wasInterrupted: kept == nil)
      let results: [FileUndoing.Result]
      let batch = NoteBatch(catalog.current, random: history.splitRandom(), at: now)
      do {
        for note in step.notes { try note.takeBack(in: batch) }
        for deck in step.storedDecks {
          try batch.rename(JournalStep.DeckChange(store: deck.store, old: deck.new, new: deck.old))
        }
        results =
          try kept == nil ? undoing.results(renames: renames) : preparing { try undoing.results(renames: renames) }
      } catch var failure as Failure {
        if kept != nil { failure.message += "; `kuchi undo --skip` passes over this step (\(step.report))" }
        throw failure
      }
      if let kept { try Files.move(kept, to: pending) }
      for (old, new) in renames { try Files.move(new, to: old) }
      let found = Dictionary(results.map { ($0.path, $0.old) }) { first, _ in first }
      do {
        try Files.replace(all: results.compactMap { result in result.new.map { (result.path, $0) } }) { path in
          guard try Self.contents(of: path) == found[path] ?? nil else {
            throw Failure("has changed meanwhile", file: path)
          }
        }
      } catch {
        guard let kept else { throw error }
        for case (let path, let old?, let new) in results.reversed() where try Self.contents(of: path) == new {
          try Files.replace(path, with: old)
        }
        for (old, new) in renames { try Files.move(old, to: new) }
        try Files.move(pending, to: kept)
        throw error
      }
      try save(batch.results)
      let removed = results.filter { $0.new == nil }.map(\.path)
      removed.forEach(Files.remove)
      for path in step.newFolders.reversed() where Files.names(in: path).isEmpty { Files.remove(path) }
      return removed
    }
    try history.transaction {
      for key in try step.events.filter(mayWithdraw) {
        try history.append(.undo(time: key.time, nonce: key.nonce), to: key.card, at: now)
      }
      try LayoutStore(history).forget(removed)
    }
    let forgotten = removed.compactMap(catalog.current.source(at:)).map {
      JournalStep.SettingChange(section: $0.name, key: StateKey.path.rawValue, old: nil, new: $0.path)
    }
    try apply(step.settings + forgotten, isBackwards: true)
    Files.remove(pending)
  }

  /// Whether an undo may withdraw an event. A link stays if the card has been answered since, or the card would lose
  /// those answers, unless both linked cards had histories of their own before.
  private func mayWithdraw(_ key: JournalStep.EventKey) throws -> Bool {
    let own = try history.events(of: key.card)
    guard let event = own.first(where: { $0.time == key.time && $0.nonce == key.nonce }) else { return false }
    guard case .link(let other) = event.kind else { return true }
    let sides = try [key.card, other].map {
      CardHistory(try history.events(of: $0) + history.events(of: $0.reversed)).events
    }
    let wereTwo = sides.allSatisfy { $0.contains { $0.time < key.time && $0.kind.isAction } }
    return wereTwo || !sides.joined().contains { $0.time > key.time && $0.answer != nil }
  }

  /// Applies a step's changes to the settings, or reverts them. A setting that has been changed again is not reverted.
  private func apply(_ settings: [JournalStep.SettingChange], isBackwards: Bool) throws {
    guard !settings.isEmpty else { return }
    try catalog.updateConfig { config in
      for change in settings where !isBackwards || config.value(of: change.key, in: change.section) == change.new {
        config.set(key: change.key, to: isBackwards ? change.old : change.new, in: change.section)
      }
    }
  }

  static func contents(of path: String) throws -> FileChange.Contents {
    Files.exists(path) ? try Files.bytes(of: path) : nil
  }

  private static func missingFolders(above path: String) -> [String] {
    let folder = Path.folder(of: path)
    return Files.exists(folder) ? [] : missingFolders(above: folder) + [folder]
  }
}
