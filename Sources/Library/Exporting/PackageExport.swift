import Anki
import Content
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Cards and their history on their way into an Anki package. Notes from Anki go back as they came.
struct PackageExport {
  /// A note that was imported from Anki, with its own type.
  private struct Original {
    var note: AnkiNote
    let type: NoteType
    let mediaFolder: String
    /// The path of the note's store.
    let file: String
  }

  private let writer: PackageWriter
  private let history: HistoryStore
  private let model: MemoryModel
  private let catalog: CatalogSnapshot
  private let work: LongWork
  /// The imported notes that are still to be written, by guid.
  private var originals: [String: Original] = [:]
  private var media: ExportedMedia

  init(writer: PackageWriter, history: HistoryStore, media: ExportedMedia, catalog: CatalogSnapshot, work: LongWork)
    throws
  {
    self.media = media
    self.writer = writer
    self.history = history
    self.catalog = catalog
    self.work = work
    model = try history.memoryModel
  }

  /// Writes the package. From the `whole` sources it takes every card in `deck`, besides `cards`, since those that
  /// cannot work in a terminal work in Anki.
  mutating func write(_ cards: [FlashCard], besides whole: [DeckSource], of deck: FlashDeck, to path: String) throws
    -> ExportSummary
  {
    let chosen = Set(cards.map(\.id))
    for store in Set(cards.filter { $0.origin.format == .stored }.map(\.origin.file) + whole.map(\.storePath)).sorted()
    {
      let source = whole.first { $0.storePath == store }
      try readOriginals(from: store) { [catalog] card in
        let isInDeck =
          deck.names.isEmpty || deck.names.contains { $0 == source?.name || DeckName.contains($0, card.deck) }
        return card.name.map { chosen.contains($0.base) } == true
          || (source != nil && isInDeck && !catalog.isRemoved(deck: card.deck))
      }
    }
    var summary = try add(cards)
    for guid in originals.keys.sorted() { try addOriginal(guid) }
    for file in media.files { writer.add(mediaAt: file.source, as: file.name) }
    try writer.write(to: path)
    summary.warnings = media.warnings
    summary.reviews = writer.reviewCount
    return summary
  }

  private mutating func readOriginals(from path: String, keeping isWanted: (AnkiNote.Card) -> Bool) throws {
    let store = try NoteStore(path: path)
    let types = try store.types()
    let mediaFolder = catalog.source(holding: path)?.mediaFolder ?? "\(Path.folder(of: path))/\(NoteStore.mediaFolder)"
    var leavesOutFormulas = false
    try store.forEachNote { stored in
      try work.checkpoint()
      var note = stored.note
      note.cards = note.cards?.filter(isWanted)
      guard note.cards?.isEmpty == false, let type = types[note.type], !NoteType.isOwn(type.name) else {
        leavesOutFormulas = leavesOutFormulas || note.hasLaTeXPictures
        return
      }
      originals[note.guid] = Original(note: note, type: type, mediaFolder: mediaFolder, file: path)
    }
    let exported = originals.values.filter { $0.file == path }
    var shared = SharedMedia(folder: mediaFolder)
    shared.takeFiles(usedBy: Set(exported.map(\.type.name)).compactMap { types[$0] }, exported.map(\.note))
    shared.takeFormulas(of: exported.map(\.note), areAll: !leavesOutFormulas)
    for name in shared.names.sorted() {
      _ = media.name(for: Media(name: name, folder: mediaFolder, isFromPackage: true), in: path)
    }
  }

  private mutating func add(_ cards: [FlashCard]) throws -> ExportSummary {
    let fromAnki = Set(originals.keys)
    var summary = ExportSummary()
    var written: Set<CardID> = []
    var masked = Dictionary(
      grouping: cards.filter { $0.challenge.question.media.contains { !$0.masks.isEmpty } }, by: \.id.guid.guid)
    for card in cards {
      try work.checkpoint(cards: summary.cards)
      if card.id.isHash {
        // A card and the copy of it from before an edit have one history, which must go out once.
        let sharedID = try history.linked(to: card.id).ids[0]
        guard written.insert(sharedID).inserted else { continue }
      }
      summary.cards += 1
      let guid = card.id.guid.guid
      let isReversedKnown = try !history.linked(to: card.id.reversed).events.isEmpty
      let reversedReviews = try isReversedKnown ? record(of: card.id.reversed).schedule.reviews : 0
      if fromAnki.contains(guid) {
        summary.reviewsLeftOut += reversedReviews
        try addOriginal(guid)
      } else if card.challenge.question.media.contains(where: { !$0.masks.isEmpty }) {
        try masked.removeValue(forKey: guid).map { try addOcclusion(of: $0) }
      } else {
        // Anki knows a note by its guid, which must outlast the edits of its text.
        var card = card
        if card.id.isHash { card.id = try history.firstID(of: card.id) }
        let (note, type) = PackageWriter.note(for: card, isReversedToo: reversedReviews > 0)
        try writer.add(
          note, type: type, renames: renames(of: card.challenge.media, in: card.origin.file, line: card.origin.line),
          history: record)
      }
    }
    return summary
  }

  /// Adds the cards of one masked picture as one Image Occlusion note.
  private mutating func addOcclusion(of cards: [FlashCard]) throws {
    let (first, type) = (cards[0], OcclusionNote.type)
    let note = AnkiNote(
      guid: first.id.guid.guid, type: type.name, tags: first.tagsWithoutFlag,
      fields: OcclusionNote.fields(of: MaskSheet(cards: cards), question: first.challenge.question, for: type),
      cards: cards.map { AnkiNote.Card(ordinal: $0.id.guid.ordinal, deck: $0.deck, flag: $0.flag?.name) })
    let renames = renames(of: first.challenge.question.media, in: first.origin.file, line: first.origin.line)
    try writer.add(note, type: type, renames: renames, history: record)
  }

  /// Adds an imported note as it came, unless it has been added already for a sibling.
  private mutating func addOriginal(_ guid: String) throws {
    guard let original = originals.removeValue(forKey: guid) else { return }
    let note = original.note
    let named = note.mediaNames.map { Media(name: $0, folder: original.mediaFolder, isFromPackage: true) }
    try writer.add(note, type: original.type, renames: renames(of: named, in: original.file), history: record)
  }

  /// Packs the files, and returns those that get another name.
  private mutating func renames(of named: [Media], in file: String, line: Int? = nil) -> [(old: String, new: String)] {
    named.compactMap { item in
      media.name(for: item, in: file, line: line).flatMap { $0 == item.name ? nil : (item.name, $0) }
    }
  }

  private func record(of id: CardID) throws -> (schedule: Schedule, events: [Event]) {
    let own = CardHistory(try history.linked(to: id).events)
    return (id.isReversed ? try history.schedule(of: id, using: model) : own.schedule(using: model), own.events)
  }
}
