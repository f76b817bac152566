import Anki
import Content
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// What an export wrote.
package struct ExportSummary {
  package var cards: Int = 0
  /// How many reviews were written. Nil for a format that holds no history.
  package var reviews: Int?
  /// Answer-first reviews of Anki's own cards, for which Anki has no card.
  package var reviewsLeftOut: Int = 0
  /// Warnings about media, masks and choices that could not be exported as they are.
  package var warnings: [Failure] = []
}

/// Writes cards to a file outside the library, as the last refresh found them.
package struct Exporter {
  package static let suffixes: [String] = ["apkg", "md", "csv", "tsv"]

  private let catalog: ReadOnlyCatalog
  private let home: Home
  private let work: LongWork
  private let history: HistoryStore
  private let cards: CardQueries
  private let replaced: ReplacedFiles

  init(
    catalog: ReadOnlyCatalog, home: Home, work: LongWork, history: HistoryStore, cards: CardQueries,
    replaced: ReplacedFiles
  ) {
    (self.catalog, self.home, self.work) = (catalog, home, work)
    (self.history, self.cards, self.replaced) = (history, cards, replaced)
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  package func export(_ deck: FlashDeck, to path: String, allMedia: Bool = false, at now: Moment) throws
    -> ExportSummary
  {
    var chosen: [FlashCard] = []
    var seen: Set<CardID> = []
    try cards.forEachCard(in: deck) {
      if seen.insert($0.id).inserted { chosen.append($0) }
      try work.checkpoint(cards: chosen.count)
    }
    guard !chosen.isEmpty else {
      throw Failure("there are no cards to export; name a deck, as `kuchi decks` lists them")
    }
    let target = Path.resolved(path)
    try checkIsNoDeck(target, calledAs: path)
    Files.tidy(Path.folder(of: target))
    let copy = try replaced.keepCopy(of: target, at: now)
    var summary = try write(&chosen, of: deck, to: path, allMedia: allMedia, at: now)
    replaced.noteExport(at: target)
    if let copy { summary.warnings.insert(Failure("was there already; it is kept as \(copy)", file: path), at: 0) }
    return summary
  }

  private func write(_ chosen: inout [FlashCard], of deck: FlashDeck, to path: String, allMedia: Bool, at now: Moment)
    throws -> ExportSummary
  {
    let suffix = Path.suffix(of: path)
    if suffix == "apkg" {
      let writer = try PackageWriter(scratch: home.scratch, now: now)
      var export = try PackageExport(
        writer: writer, history: history, media: ExportedMedia(catalog: snapshot, takesAll: allMedia),
        catalog: snapshot, work: work)
      let summary = try history.snapshot {
        try export.write(
          chosen, besides: deck.isNarrowed ? [] : snapshot.sources(of: deck).filter { $0.kind == .ankiImport },
          of: deck,
          to: path)
      }
      // A later edit is followed only for a card whose text the history has. The export succeeds even if the history
      // cannot be written.
      let keys = snapshot.optionsKeys
      try? history.keep(chosen.filter(\.id.isHash).map { CardText($0, optionsKey: keys[$0.origin.file] ?? "") })
      return summary
    }
    // Without its masks, an occlusion's picture would give its own answer.
    let all = chosen.count
    chosen.removeAll { $0.challenge.media.contains(where: \.isMasked) && (suffix != "md" || !MaskLines.canHold($0)) }
    let occlusions = all - chosen.count
    let warnings = try copyMedia(of: &chosen, beside: Path.resolved(path), takesAll: allMedia)
    let text =
      suffix == "md" ? DeckWriter.markdown(chosen) : DeckWriter.table(chosen, separator: suffix == "csv" ? "," : "\t")
    try Files.replace(path, with: Array(text.utf8))
    let leftOut = Failure(
      "\(counted(occlusions, "image occlusion card")) left out; .apkg can hold any masks", file: path)
    let banked = suffix == "md" ? chosen.count { !$0.challenge.details.choices.isEmpty } : 0
    let bare = Failure(
      "\(counted(banked, "question")) written without choices; .csv and .tsv can hold them", file: path)
    return ExportSummary(
      cards: chosen.count, warnings: warnings + (occlusions > 0 ? [leftOut] : []) + (banked > 0 ? [bare] : []))
  }

  /// Throws if the target is the file of a listed or removed deck. Compares the files and not their paths, since a link
  /// may give a file another name.
  private func checkIsNoDeck(_ target: String, calledAs path: String) throws {
    let status = Files.status(of: target)
    guard status.exists else { return }
    let holder = snapshot.sources.first { $0.files.contains { Files.status(of: $0).stamp == status.stamp } }
    if holder?.isRemoved == false { throw Failure("is the file of a deck on the list; export to another", file: path) }
    if holder != nil || RemovedFiles(home: home).contains(target) {
      throw Failure(
        "is the file of a deck that was taken off the list, and is kept; export to another, or delete it", file: path)
    }
  }

  /// Copies the cards' media into a folder beside the file, and points the cards at the copies.
  private func copyMedia(of cards: inout [FlashCard], beside path: String, takesAll: Bool) throws -> [Failure] {
    let folderName = "\(Path.stem(of: path)).media"
    let folder = "\(Path.folder(of: path))/\(folderName)"
    var media = ExportedMedia(catalog: snapshot, takesAll: takesAll, folder: folder)
    for index in cards.indices where !cards[index].challenge.media.isEmpty {
      let origin = cards[index].origin
      func moved(_ item: Media) -> Media {
        guard let name = media.name(for: item, in: origin.file, line: origin.line) else { return item }
        var copy = Media(name: "\(folderName)/\(name)")
        copy.masks = item.masks
        return copy
      }
      cards[index].challenge.mapMedia(moved)
    }
    for (name, source) in media.files where !Files.isTaken("\(folder)/\(name)") {
      try Files.makeFolder(folder)
      try Files.replace("\(folder)/\(name)", with: Files.bytes(of: source))
    }
    return media.warnings
  }
}
