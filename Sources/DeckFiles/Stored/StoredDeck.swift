import Anki
import Content
import Learning
import Platform
import UnicodeText

/// Makes the cards of a note store's notes.
package struct StoredDeck: Sendable {
  private typealias Half = (cards: [FlashCard], places: [Int], leftOut: [ParsedDeck.LeftOut])

  /// More notes than this are worth a second thread.
  private static let manyNotes: Int = 500

  private let path: String
  private let mediaFolder: String
  private let types: [NoteType]

  /// Returns the cards of all the store's notes, or of `only` some. Without a `mediaFolder`, the media are beside the
  /// store.
  package static func read(_ store: NoteStore, only: [StoredNote]? = nil, mediaFolder: String? = nil) throws
    -> ParsedDeck
  {
    let (notes, types) = try store.snapshot { try (only ?? store.notes(), store.types()) }
    let used = Set(notes.lazy.map(\.type)).compactMap { types[$0] }
    let media = mediaFolder ?? "\(Path.folder(of: store.path))/\(NoteStore.mediaFolder)"
    let deck = StoredDeck(path: store.path, mediaFolder: media, types: used)
    let middle = notes.count > manyNotes ? notes.count / 2 : notes.count
    let task = middle < notes.count ? BackgroundTask { try deck.render(notes[middle...]) } : nil
    return try joined([deck.render(notes[..<middle]), task?.value() ?? ([], [], [])])
  }

  private static func joined(_ halves: [Half]) -> ParsedDeck {
    var deck = ParsedDeck(format: .stored)
    let order = halves.indices.flatMap { half in
      halves[half].places.enumerated().map { (place: $1, half: half, index: $0) }
    }
    .sorted { $0.place < $1.place }
    (deck.cards, deck.places) = (order.map { halves[$0.half].cards[$0.index] }, order.map { $0.place })
    (deck.namesDecks, deck.leftOut) = (true, halves.flatMap { $0.leftOut })
    deck.problems = deck.leftOut.map { ParsedDeck.Problem(line: $0.place + 1, $0.message) }
    return deck
  }

  private func render(_ notes: ArraySlice<StoredNote>) throws -> Half {
    // Each thread has its own renderers, since counting references to shared ones would slow both threads.
    let renderers = NoteRenderer.byName(types) { MediaFiles.text(named: $0, in: mediaFolder) }
    var half: Half = ([], [], [])
    for stored in notes {
      let (note, renderer) = (stored.note, renderers[stored.type])
      let origin = Origin(file: path, format: .stored, span: SourceSpan(line: stored.key ?? 0))
      var clozes: [String: Cloze] = [:]
      // In a note that kuchi exported, the answer-first card only carries the history of the reversed direction.
      for (own, card) in zip(stored.liveCards, note.cards ?? []) where !own.name.isReversed {
        do {
          guard let renderer else { throw CardFault("its note type is missing; check the database in Anki") }
          if card == note.cards?.first || clozes.isEmpty { _ = try renderer.cards(of: note) }
          var challenge = try renderer.challenge(note, card, clozes: &clozes)
          try CardCollector.check(challenge)
          challenge.mapMedia { $0.inPackage(at: mediaFolder) }
          var made = FlashCard(
            id: own.name, challenge: challenge, deck: card.deck,
            tags: card.flag.map { note.tags + [Flag.tagPrefix + $0] } ?? note.tags,
            origin: origin, note: renderer.siblingKey(of: note).map(Digest.number))
          made.fields = renderer.fields(of: note, for: card)
          half.cards.append(made)
          half.places.append(own.place ?? 0)
        } catch let fault as CardFault {
          let message = "\(renderer?.name(of: card, in: note) ?? "'\(note.title.prefix(40))'"): \(fault.message)"
          half.leftOut.append(ParsedDeck.LeftOut(place: own.place ?? 0, deck: card.deck, message: message))
        }
      }
    }
    return half
  }
}

extension Media {
  package func inPackage(at folder: String) -> Media {
    var media = self
    (media.folder, media.isFromPackage) = (folder, true)
    return media
  }
}
