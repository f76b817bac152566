import DeckFiles
import Index
import Learning
import Platform
import UnicodeText

/// The top of a long table and the rows round one card. Under a stored layout a row is read by itself, so changing that
/// card needs neither the rest of the file read back nor the rest of its cards indexed again.
struct Excerpt {
  /// A shorter file is quick to read whole.
  private static let fewestCards: Int = 2000
  private static let topCards: Int = 24
  /// How many cards are taken on either side of the edited one.
  private static let neighbours: Int = 24
  private static let formats: Set<DeckFormat> = [.csv, .tsv, .list]

  /// The ranges of the file's lines that make up the excerpt, counted from 0.
  let lines: [Range<Int>]
  private let listed: ListedPart
  private let layout: Layout?
  private let refresher: Refresher
  /// The cards round the edited one, as the index has them. The first is at the place `start` in the file.
  private let cards: [FlashCard]
  private let start: Int

  /// Fails unless the card is in a long table that is one deck, has no problems, and is up to date in the index.
  init?(around card: FlashCard, refresher: Refresher, catalog: CatalogSnapshot, layouts: LayoutStore) throws {
    let parts = catalog.parts.filter { $0.part.path == card.origin.file }
    guard parts.count == 1, case (let part, let source) = parts[0], part.size >= Self.fewestCards,
      Self.formats.contains(card.origin.format),
      source.kind != .builtIn, FileSignature(stored: part.signature).isCurrent(for: part.path, in: source),
      card.origin.repeats.isEmpty,
      refresher.report(on: source)?.flawed.contains(where: { $0.path == part.path }) == false,
      let place = try refresher.withIndex({ try $0.place(of: card.id.base, in: part) })
    else { return nil }
    func indexed(_ places: Range<Int>) throws -> [FlashCard] {
      try refresher.withIndex { index in
        var cards: [FlashCard] = []
        try Selection([Selection.Member(part)], in: index).forEachCard(skipping: places.lowerBound, limit: places.count)
        { cards.append($0) }
        return cards
      }
    }
    (listed, self.refresher, start) = (parts[0], refresher, max(0, place - Self.neighbours))
    layout = try layouts.layout(of: part.path, optionsKey: source.key.optionsKey)?.layout
    cards = try indexed(start..<place + Self.neighbours)
    guard layout != nil || !source.keepsLayouts,
      let top = try indexed(0..<Self.topCards).last?.origin.span.lines.upperBound,
      let first = cards.first?.origin.line, let last = cards.last?.origin.span.lines.upperBound
    else { return nil }
    lines = [0..<top, max(top, first - 1)..<max(top, last)]
  }

  var path: String { listed.part.path }

  /// Whether the rest of the file is bound to read as it did: no row moves, and none has the new text already.
  func leavesOtherRowsAlone(_ outcome: EditOutcome) throws -> Bool {
    func lineCount(_ bytes: [UInt8]) -> Int { bytes.count { $0 == 0x0A || $0 == 0x0D } }
    guard outcome.change.hunks.allSatisfy({ lineCount($0.old) == lineCount($0.new) }),
      outcome.after.layout == layout ?? outcome.after.layout,
      outcome.replaced.map(\.deck) == outcome.rewritten.map(\.deck), outcome.after.problems.isEmpty,
      zip(outcome.replaced, outcome.rewritten).allSatisfy({ $0.id == $1.id || $0.id.isHash })
    else { return false }
    return try refresher.withIndex { index in
      try outcome.successors.allSatisfy { try index.place(of: $0.new.id, in: listed.part) == nil }
    }
  }

  /// Brings the index up to date with the changed file. If that has changed again, the next scan reads it all.
  func index(_ outcome: EditOutcome) throws {
    let signature = FileSignature(of: path, in: listed.source)
    guard FileChange.digest(try Files.bytes(of: path)) == outcome.change.after else { return }
    let rewritten = Dictionary(zip(outcome.replaced.map(\.id), outcome.rewritten)) { first, _ in first }
    let parsed = Dictionary(outcome.after.cards.map { ($0.id, $0) }) { first, _ in first }
    let places = cards.indices.filter { rewritten[cards[$0].id] != nil }
    let changed = places.map { cards[$0] }.map { old in
      var card = rewritten[old.id] ?? old
      (card.origin, card.fields) = (old.origin, parsed[card.id]?.fields)
      return card
    }
    guard places.count == rewritten.count else { return }
    try refresher.update(listed.part, at: places.map { start + $0 }, to: changed, signature: signature)
  }
}
