import DeckFiles
import Learning
import Platform
import SQLite
import UnicodeText

/// Brings the index up to date with one root's files, and links the cards that were edited in them.
final class Indexer {
  /// What the files gave besides cards.
  struct Report {
    var failures: [Failure] = []
    /// The files that have problems, and how many rows each lost to them.
    var flawed: [(path: String, skipped: Int)] = []
  }

  /// The history's record of which card was answered in which file.
  private struct Answered {
    let byFile: [String: [HistoryStore.CardText]]
    let files: [CardID: String]

    init(_ texts: [HistoryStore.CardText]) {
      (byFile, files) = (Dictionary(grouping: texts, by: \.deck), Dictionary(texts.map { ($0.id, $0.deck) }) { $1 })
    }
  }

  private let root: DeckRoot
  private let index: DeckIndex
  private let history: HistoryStore
  private let scratch: String
  private let now: Moment
  /// Read once, and only if a file is new to the index.
  private var answered: Answered?

  init(root: DeckRoot, index: DeckIndex, history: HistoryStore, scratch: String, now: Moment) {
    (self.root, self.index, self.history, self.scratch, self.now) = (root, index, history, scratch, now)
  }

  private var reading: String { root.options.fingerprint }

  func run() throws -> Report {
    // By bytes, since two files' names may differ only in their normal form.
    let sources = try index.sources(root: root.identity, reading: reading)
    var known = Dictionary(uniqueKeysWithValues: sources.map { (Array($0.path.utf8), $0) })
    var report = Report()
    for file in root.files {
      // Taken before reading, so that a change made meanwhile is noticed next time.
      let (signature, source) = (root.signature(of: file), known.removeValue(forKey: Array(file.utf8)))
      var (problems, skipped) = (source?.problems ?? 0, source?.skipped ?? 0)
      if source?.signature != signature {
        let result: DeckReading?
        do { result = try root.read(file, scratch: scratch) } catch let failure as Failure {
          report.failures.append(failure)
          if let source { try index.markUnreadable(source: source.key) }
          continue
        }
        (problems, skipped) = (result?.problems.count ?? 0, result?.skippedRows ?? 0)
        try store(result ?? DeckReading(format: ""), of: file, signature: signature, replacing: source)
      }
      if problems > 0 { report.flawed.append((file, skipped)) }
    }
    for gone in known.values {
      try root.isMissing ? index.markUnreadable(source: gone.key) : index.remove(source: gone.key)
    }
    if root.isMissing {
      report.failures.append(Failure("no such file; put it back, or remove the deck", file: root.identity))
    }
    return report
  }

  private func store(
    _ result: consuming DeckReading, of file: String, signature: String, replacing source: DeckIndex.Source?
  ) throws {
    let (usual, namesDecks) = (root.deckName(of: file), result.namesDecks)
    let own =
      result.title.map {
        DeckName.joining(DeckName.levels(of: usual).dropLast(file == root.path || usual != root.name ? 1 : 0) + [$0])
      } ?? usual
    var cards = exchange(&result.cards, with: [])
    var last: (given: String, full: String)?
    for position in cards.indices {
      let given = cards[position].deck
      if last?.given != given {
        let name = DeckName.joining(DeckName.levels(of: given).prefix(Limits.nesting).map(\.printable.nfc.trimmed))
        last = (given, namesDecks && !name.isEmpty ? name : DeckName.joining([own, name]))
      }
      cards[position].deck = last?.full ?? own
    }
    let problems = result.problems
    func replace() throws {
      _ = try index.catchUp(with: history)
      try linkEdits(in: cards, of: file, replacing: source)
      _ = try index.catchUp(with: history)
      try index.store(
        cards, root: root.identity, reading: reading, path: file, signature: signature, problems: problems)
    }
    try index.database.withLargeCache { try index.database.transaction(replace) }
  }

  private func linkEdits(in cards: [FlashCard], of file: String, replacing source: DeckIndex.Source?) throws {
    guard try history.revision > 0, cards.contains(where: \.id.isHash) else { return }
    let (present, before) = (Set(cards.map(\.id)), try source.map { try index.ids(of: $0.key) } ?? [])
    let vanished =
      if let source, !before.isEmpty { try texts(of: before.subtracting(present), in: source) } else {
        try vanishedByHistory(from: file, present: present)
      }
    guard !vanished.isEmpty else { return }
    let newcomers = try cards.filter {
      try $0.id.isHash && !(before.isEmpty ? index.hasEvents($0.id) : before.contains($0.id))
    }
    .map { HistoryStore.CardText($0, reading: reading) }
    let pairs = EditMatcher.pairs(vanished: vanished, newcomers: newcomers).map {
      (vanished[$0.old], newcomers[$0.new])
    }
    guard !pairs.isEmpty else { return }
    try history.transaction {
      for (old, new) in pairs where try !history.linked(to: old.id).ids.contains(new.id) {
        _ = try history.append(.link(new.id), to: old.id, text: old, at: now)
        _ = try history.append(.link(old.id), to: new.id, text: new, at: now)
      }
    }
  }

  /// Those of a file's former cards that have a history to keep.
  private func texts(of ids: Set<CardID>, in source: DeckIndex.Source) throws -> [HistoryStore.CardText] {
    let parts = try index.parts(of: source.key).map { Selection.Member($0, settings: Settings()) }
    let former = Selection(parts, tag: nil, search: nil, database: index.database)
    return try ids.sorted().filter { try $0.isHash && index.hasEvents($0) }.compactMap(former.card)
      .map { HistoryStore.CardText($0, reading: reading) }
  }

  /// For a file that the index has not seen, the history says what was in it: under this path, or under one that
  /// it was moved or copied from.
  private func vanishedByHistory(from file: String, present: Set<CardID>) throws -> [HistoryStore.CardText] {
    let answered = try self.answered ?? Answered(try history.texts(reading: reading))
    self.answered = answered
    let shared = Dictionary(present.compactMap { answered.files[$0] }.map { ($0, 1) }, uniquingKeysWith: +)
    let relatives = shared.filter { $1 * 2 > answered.byFile[$0]?.count ?? 0 || !Files.exists($0) }.keys
    return try Set(relatives + [file]).sorted().flatMap { answered.byFile[$0] ?? [] }.filter { text in
      try !present.contains(text.id) && present.isDisjoint(with: history.linked(to: text.id).ids)
    }
  }
}
