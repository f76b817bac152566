import DeckFiles
import Learning
import Platform

extension Library {
  /// What an export wrote.
  package struct ExportSummary {
    package var cards: Int = 0
    /// Nil for a format that holds no history.
    package var reviews: Int?
    /// Answer-first reviews of Anki's own cards, for which Anki has no card.
    package var reviewsLeftOut: Int = 0
  }

  package static let exportSuffixes: [String] = ["apkg", "md", "csv", "tsv"]

  package func export(_ deck: FlashDeck, to path: String, at now: Moment) throws -> ExportSummary {
    var cards: [FlashCard] = []
    var seen: Set<CardID> = []
    try forEachCard(in: deck) { if seen.insert($0.id).inserted { cards.append($0) } }
    guard !cards.isEmpty else {
      throw Failure("there are no cards to export; name a deck, as `kuchi decks` lists them")
    }
    let target = Path.resolved(path)
    guard !roots.contains(where: { !$0.isRemoved && $0.files.contains(target) }) else {
      throw Failure("is the file of a deck on the list; export to another", file: path)
    }
    let suffix = Path.suffix(of: path)
    if suffix == "apkg" {
      let isWholeDecks = deck.tag == nil && deck.search == nil
      return try guarded {
        var export = try PackageExport(from: self, isWholeDecks: isWholeDecks, at: now)
        return try export.write(cards, to: path)
      }
    }
    try copyMedia(of: &cards, beside: target)
    let text =
      switch suffix {
      case "md": DeckWriter.markdown(cards)
      case "csv": DeckWriter.table(cards, separator: ",")
      default: DeckWriter.table(cards, separator: "\t")
      }
    try Files.replace(path, with: Array(text.utf8))
    return ExportSummary(cards: cards.count)
  }

  /// Copies the cards' media into a folder beside the file, and points the cards at the copies.
  private func copyMedia(of cards: inout [FlashCard], beside path: String) throws {
    let folder = "\(Path.stem(of: path)).media"
    var names = MediaNames()
    func copy(_ media: Media) throws -> Media {
      guard let source = MediaFiles.locate(media) else { return media }
      let (name, isNew) = names.name(for: source)
      if isNew {
        try Files.makeFolder("\(Path.folder(of: path))/\(folder)")
        try Files.write(Files.bytes(of: source), to: "\(Path.folder(of: path))/\(folder)/\(name)")
      }
      return Media(name: "\(folder)/\(name)")
    }
    for index in cards.indices where cards[index].challenge.hasExtras {
      var extras = cards[index].challenge.extras
      extras.questionMedia = try extras.questionMedia.map(copy)
      extras.answerMedia = try extras.answerMedia.map(copy)
      cards[index].challenge.extras = extras
    }
  }
}
