import Anki
import Content
import Learning
import UnicodeText

extension CardCollector {
  /// Adds the cards of an Anki note. A card that cannot work in a terminal is reported as a problem instead.
  mutating func add(
    _ note: AnkiNote, renderedBy renderer: NoteRenderer, span: SourceSpan, hint: String? = nil, extras: [Extra] = []
  ) throws {
    let siblings = renderer.siblingKey(of: note)
    var clozes: [String: Cloze] = [:]
    for card in try renderer.cards(of: note) {
      let id = note.guid.isEmpty ? nil : CardID(guid: note.guid, ordinal: card.ordinal)
      // In a note that kuchi exported, the answer-first card only carries the history of the reversed direction.
      guard id?.isReversed != true else { continue }
      do {
        let tags = card.flag.map { note.tags + [Flag.tagPrefix + $0] } ?? note.tags
        var challenge = try renderer.challenge(note, card, clozes: &clozes)
        if let hint { challenge.details.hint = hint }
        if !extras.isEmpty { challenge.details.extras += extras }
        try add(
          challenge, span: span, id: id, deck: card.deck, tags: tags,
          note: siblings, fields: note.guid.isEmpty ? nil : renderer.fields(of: note, for: card))
      } catch let fault as CardFault {
        try report("\(renderer.name(of: card, in: note)): \(fault.message)", line: span.lines.lowerBound)
      }
    }
  }
}
