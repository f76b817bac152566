import DeckFiles
import Learning
import Platform
import SQLite
import UnicodeText

/// Brings the index up to date with one root's files, and links the cards that were edited in them.
struct Indexer {
  /// What the files gave besides cards.
  struct Report {
    var failures: [Failure] = []
    /// The files that have problems, and how many rows each lost to them.
    var flawed: [(path: String, skipped: Int)] = []
  }

  let root: DeckRoot
  let index: DeckIndex
  let history: HistoryStore
  let scratch: String
  let now: Moment

  private var reading: String { root.options.fingerprint }

  func run() throws -> Report {
    var known = Dictionary(
      uniqueKeysWithValues: try index.sources(root: root.identity, reading: reading).map { ($0.path, $0) })
    var report = Report()
    for file in root.files {
      // Taken before reading, so that a change made meanwhile is noticed next time.
      let (signature, source) = (root.signature(of: file), known.removeValue(forKey: file))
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
        let name = DeckName.joining(DeckName.levels(of: given).map(\.printable.nfc.trimmed))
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
    let present = Set(cards.map(\.id))
    var (before, vanished): (Set<CardID>, [HistoryStore.CardText]) = ([], [])
    if let source {
      let parts = try index.parts(of: source.key).map { Selection.Member($0, settings: Settings()) }
      let old = Selection(parts, tag: nil, search: nil, database: index.database)
      let range = DeckIndex.keys(of: source.key)
      before = Set(
        try index.database.all("SELECT id FROM cards WHERE key BETWEEN ? AND ?", range.first, range.last) {
          CardID($0.text(0))
        })
      vanished = try before.subtracting(present).sorted().filter { try $0.isHash && index.hasEvents($0) }
        .compactMap(old.card).map { HistoryStore.CardText($0, reading: reading) }
    }
    let isFirstReading = before.isEmpty
    if isFirstReading {
      // The index has not seen this file, so the history says what was in it: under this path, or under
      // one that it was moved or copied from.
      let texts = try history.texts(reading: reading)
      let relatives = Dictionary(grouping: texts, by: \.deck).filter { deck, texts in
        let shared = texts.count { present.contains($0.id) }
        return shared > 0 && (shared * 2 > texts.count || !Files.exists(deck))
      }
      let origins = Set(relatives.keys + [file])
      vanished = try texts.filter { text in
        try origins.contains(text.deck) && !present.contains(text.id)
          && present.isDisjoint(with: history.linked(to: text.id).ids)
      }
    }
    guard !vanished.isEmpty else { return }
    let newcomers = try cards.filter {
      try $0.id.isHash && !(isFirstReading ? index.hasEvents($0.id) : before.contains($0.id))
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
}
