import DeckFiles
import Learning
import Platform
import UnicodeText

extension Library {
  package struct ExportSummary {
    package var cards: Int = 0
    /// Nil for a format that holds no history.
    package var reviews: Int?
    /// Answer-first reviews of Anki's own cards, for which Anki has no card.
    package var reviewsLeftOut: Int = 0
  }

  package static let exportSuffixes: [String] = ["apkg", "md", "csv", "tsv"]

  package func export(_ deck: FlashDeck, to path: String, at now: Moment) throws -> ExportSummary {
    var (cards, seen): ([FlashCard], Set<CardID>) = ([], [])
    try forEachCard(in: deck) { if seen.insert($0.id).inserted { cards.append($0) } }
    guard !cards.isEmpty else {
      throw Failure("there are no cards to export; name a deck, as `kuchi decks` lists them")
    }
    let target = Path.resolved(path)
    guard !roots.contains(where: { !$0.isRemoved && $0.files.contains(target) }) else {
      throw Failure("is the file of a deck on the list; export to another", file: path)
    }
    guard Path.suffix(of: path) != "apkg" else {
      return try guarded {
        try exportPackage(cards, isWholeDecks: deck.tag == nil && deck.search == nil, to: path, at: now)
      }
    }
    try copyMedia(of: &cards, beside: target)
    let text =
      Path.suffix(of: path) == "md"
      ? DeckWriter.markdown(cards) : DeckWriter.table(cards, separator: Path.suffix(of: path) == "csv" ? "," : "\t")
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
      (extras.questionMedia, extras.answerMedia) = try (extras.questionMedia.map(copy), extras.answerMedia.map(copy))
      cards[index].challenge.extras = extras
    }
  }

  private func exportPackage(_ cards: [FlashCard], isWholeDecks: Bool, to path: String, at now: Moment) throws
    -> ExportSummary
  {
    let writer = try PackageWriter(scratch: home.scratch, now: now)
    var summary = ExportSummary(cards: cards.count)
    // Notes from Anki go back as they came, with their own types.
    var originals: [String: (note: AnkiNote, type: NoteType, media: String)] = [:]
    for (folder, files) in Dictionary(grouping: Set(cards.map(\.origin.file)), by: Path.folder) {
      let types = try NoteType.read(in: folder)
      guard !types.isEmpty else { continue }
      for note in try files.filter({ Path.suffix(of: $0) == "txt" }).flatMap(NoteFile.notes) {
        let flagged = (originals[note.guid]?.note.cards ?? []) + (note.cards ?? [])
        originals[note.guid] = types.first { $0.name == note.type && $0.name != NoteType.kuchi.name }.map {
          (note, $0, "\(folder)/\(NoteFile.mediaFolder)")
        }
        originals[note.guid]?.note.cards = flagged
      }
      // By Anki's convention, files that templates use start with an underscore.
      let media = "\(folder)/\(NoteFile.mediaFolder)"
      for name in Files.names(in: media).sorted() where name.begins("_") {
        writer.addShared(Media(name: name, folder: media))
      }
    }
    func history(of id: CardID) throws -> (schedule: Schedule, events: [Event]) {
      var schedule = try index.schedule(of: id) ?? Schedule()
      schedule.isActive = try index.schedule(of: id.base)?.isActive ?? true
      return (schedule, CardHistory(try self.history.linked(to: id).events).events)
    }
    func write(_ guid: String, ordinals: Set<Int>) throws {
      guard case (var note, let type, let folder)? = originals.removeValue(forKey: guid) else { return }
      note.cards = note.cards?.filter { isWholeDecks || ordinals.contains($0.ordinal) }
      try writer.add(note, type: type, media: note.mediaNames.map { Media(name: $0, folder: folder) }, history: history)
    }
    let siblings = Dictionary(grouping: cards.filter { originals[$0.id.guid.guid] != nil }, by: \.id.guid.guid)
    var written: Set<CardID> = []
    for card in cards {
      // A card and the copy of it from before an edit have one history, which must go out once.
      guard try !card.id.isHash || written.insert(self.history.linked(to: card.id).ids[0]).inserted else {
        summary.cards -= 1
        continue
      }
      let reversed = try index.schedule(of: card.id.reversed)?.reviews ?? 0
      guard let group = siblings[card.id.guid.guid] else {
        let note = PackageWriter.note(for: card, isReversedToo: reversed > 0)
        try writer.add(note, type: .kuchi, media: card.challenge.media, history: history)
        continue
      }
      summary.reviewsLeftOut += reversed
      try write(card.id.guid.guid, ordinals: Set(group.map(\.id.guid.ordinal)))
    }
    // What is left are the notes that cannot work in a terminal. They work in Anki, and go back with their history.
    for guid in originals.keys.sorted() where isWholeDecks { try write(guid, ordinals: []) }
    try writer.write(to: path)
    summary.reviews = writer.reviewCount
    return summary
  }
}
