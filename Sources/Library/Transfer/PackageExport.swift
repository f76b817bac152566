import DeckFiles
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
  }

  private let library: Library
  private let writer: PackageWriter
  /// False if a tag or a search picked the cards.
  private let isWholeDecks: Bool
  /// Those still to be written, by guid.
  private var originals: [String: Original] = [:]

  init(from library: Library, isWholeDecks: Bool, at now: Moment) throws {
    self.library = library
    self.isWholeDecks = isWholeDecks
    writer = try PackageWriter(scratch: library.home.scratch, now: now)
  }

  mutating func write(_ cards: [FlashCard], to path: String) throws -> Library.ExportSummary {
    let filesByFolder = Dictionary(grouping: Set(cards.map(\.origin.file)), by: Path.folder)
    for (folder, files) in filesByFolder { try readOriginals(from: files, in: folder) }
    var summary = try add(cards)
    if isWholeDecks {
      // What is left are the notes that cannot work in a terminal. They work in Anki, and go back with their history.
      for guid in originals.keys.sorted() { try addOriginal(guid, ordinals: []) }
    }
    try writer.write(to: path)
    summary.reviews = writer.reviewCount
    return summary
  }

  private mutating func readOriginals(from files: [String], in folder: String) throws {
    let types = try NoteType.read(in: folder)
    guard !types.isEmpty else { return }
    let mediaFolder = "\(folder)/\(NoteFile.mediaFolder)"
    let noteFiles = files.filter { Path.suffix(of: $0) == "txt" }
    for var note in try noteFiles.flatMap(NoteFile.notes) {
      // A note whose cards are in several decks is in the file of each.
      let earlierCards = originals[note.guid]?.note.cards ?? []
      note.cards = earlierCards + (note.cards ?? [])
      let type = types.first { $0.name == note.type && $0.name != NoteType.kuchi.name }
      originals[note.guid] = type.map { Original(note: note, type: $0, mediaFolder: mediaFolder) }
    }
    // By Anki's convention, files that templates use start with an underscore.
    for name in Files.names(in: mediaFolder).sorted() where name.begins("_") {
      writer.addShared(Media(name: name, folder: mediaFolder))
    }
  }

  private mutating func add(_ cards: [FlashCard]) throws -> Library.ExportSummary {
    let fromAnki = cards.filter { originals[$0.id.guid.guid] != nil }
    let siblingsByNote = Dictionary(grouping: fromAnki, by: \.id.guid.guid)
    var summary = Library.ExportSummary()
    var written: Set<CardID> = []
    for card in cards {
      if card.id.isHash {
        // A card and the copy of it from before an edit have one history, which must go out once.
        let sharedID = try library.history.linked(to: card.id).ids[0]
        guard written.insert(sharedID).inserted else { continue }
      }
      summary.cards += 1
      let guid = card.id.guid.guid
      let reversedReviews = try library.index.schedule(of: card.id.reversed)?.reviews ?? 0
      if let siblings = siblingsByNote[guid] {
        summary.reviewsLeftOut += reversedReviews
        try addOriginal(guid, ordinals: Set(siblings.map(\.id.guid.ordinal)))
      } else {
        let note = PackageWriter.note(for: card, isReversedToo: reversedReviews > 0)
        try writer.add(note, type: .kuchi, media: card.challenge.media, history: history)
      }
    }
    return summary
  }

  /// Does nothing if the note has been added already, for a sibling.
  private mutating func addOriginal(_ guid: String, ordinals: Set<Int>) throws {
    guard let original = originals.removeValue(forKey: guid) else { return }
    var note = original.note
    if !isWholeDecks { note.cards?.removeAll { !ordinals.contains($0.ordinal) } }
    let media = note.mediaNames.map { Media(name: $0, folder: original.mediaFolder) }
    try writer.add(note, type: original.type, media: media, history: history)
  }

  private func history(of id: CardID) throws -> (schedule: Schedule, events: [Event]) {
    var schedule = try library.index.schedule(of: id) ?? Schedule()
    schedule.isActive = try library.index.schedule(of: id.base)?.isActive ?? true
    let linked = try library.history.linked(to: id)
    return (schedule, CardHistory(linked.events).events)
  }
}
