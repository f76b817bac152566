import DeckFiles
import Learning
import Platform
import SQLite
import UnicodeText

/// Brings the index up to date with one root's files.
struct Indexer {
  /// What the files gave besides cards.
  struct Report {
    var failures: [Failure] = []
    var flawed: [(path: String, flaws: DeckIndex.Flaws)] = []
    /// Whether a file was read afresh that has cards known by their text.
    var readHashIDs: Bool = false
  }

  private let root: DeckRoot
  private let index: DeckIndex
  private let history: HistoryStore
  private let linker: EditLinker
  private let scratch: String

  init(root: DeckRoot, index: DeckIndex, history: HistoryStore, scratch: String, now: Moment) {
    self.root = root
    self.index = index
    self.history = history
    self.scratch = scratch
    linker = EditLinker(reading: root.options.fingerprint, index: index, history: history, now: now)
  }

  func run() throws -> Report {
    // By bytes, since two files' names may differ only in their normal form.
    let sources = try index.sources(root: root.identity, reading: root.options.fingerprint)
    var known = Dictionary(uniqueKeysWithValues: sources.map { (Array($0.path.utf8), $0) })
    var report = Report()
    for file in root.files {
      // Taken before reading, so that a change made meanwhile is noticed next time.
      let signature = root.signature(of: file)
      let source = known.removeValue(forKey: Array(file.utf8))
      var flaws = source?.flaws
      if source?.signature != signature {
        let reading: DeckReading
        do {
          reading = try root.read(file, scratch: scratch) ?? DeckReading(format: "")
        } catch let failure as Failure {
          report.failures.append(failure)
          if let source { try index.markUnreadable(source: source.key) }
          continue
        }
        flaws = DeckIndex.Flaws(reading)
        try store(reading, of: file, signature: signature, replacing: source)
        if reading.hasHashIDs { report.readHashIDs = true }
      }
      if let flaws { report.flawed.append((file, flaws)) }
    }
    let isMissing = root.isMissing
    for gone in known.values {
      try isMissing ? index.markUnreadable(source: gone.key) : index.remove(source: gone.key)
    }
    if isMissing {
      report.failures.append(Failure("no such file; put it back, or remove the deck", file: root.identity))
    }
    return report
  }

  /// Indexes a new root while its files are still in the folder that will be renamed to it. This leaves the history
  /// alone, and so leaves to `run` each file whose cards might be edits, as it does one that cannot be read.
  func indexAhead(from folder: String) throws {
    let staged = DeckRoot(name: root.name, path: folder)
    for file in staged.files {
      guard let reading = try? staged.read(file, scratch: scratch), !reading.hasHashIDs else { continue }
      try index.database.withLargeCache {
        try insert(reading, of: "\(root.identity)/\(Path.name(of: file))", signature: staged.signature(of: file))
      }
    }
  }

  private func store(_ reading: DeckReading, of file: String, signature: String, replacing old: DeckIndex.Source?)
    throws
  {
    try index.database.withLargeCache {
      try index.database.transaction {
        _ = try index.catchUp(with: history)
        if reading.hasHashIDs { try linker.linkEdits(in: reading.cards, of: file, replacing: old) }
        _ = try index.catchUp(with: history)
        try insert(reading, of: file, signature: signature)
      }
    }
  }

  private func insert(_ reading: DeckReading, of file: String, signature: String) throws {
    let source = try index.register(
      path: file, root: root.identity, reading: root.options.fingerprint, signature: signature,
      flaws: DeckIndex.Flaws(reading))
    try index.store(reading.cards, in: runs(in: reading, of: file), source: source)
  }

  /// Gives the cards the full names of their decks.
  private func runs(in reading: DeckReading, of file: String) -> [DeckRun] {
    let own = deckName(of: file, title: reading.title)
    var runs: [DeckRun] = []
    var start = 0
    while start < reading.cards.count {
      let given = reading.cards[start].deck
      let end = reading.cards.indices[start...].first { reading.cards[$0].deck != given } ?? reading.cards.count
      let name = DeckName.joining(DeckName.levels(of: given).prefix(Limits.nesting).map(\.printable.nfc.trimmed))
      let isFullName = reading.namesDecks && !name.isEmpty
      runs.append(DeckRun(deck: isFullName ? name : DeckName.joining([own, name]), cards: start..<end))
      start = end
    }
    return runs
  }

  /// A title that a file gives itself takes the place of the file's name.
  private func deckName(of file: String, title: String?) -> String {
    let usual = root.deckName(of: file)
    guard let title else { return usual }
    let isNamedAfterFile = file == root.path || usual != root.name
    return DeckName.joining(DeckName.levels(of: usual).dropLast(isNamedAfterFile ? 1 : 0) + [title])
  }
}
