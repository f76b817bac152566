import Learning
import Platform
import UnicodeText

/// Makes the cards of one note type's notes.
struct NoteRenderer {
  private let type: NoteType
  private let templates: [(question: Template, answer: Template)]
  private let hiddenSelectors: Set<String>

  init(_ type: NoteType) {
    self.type = type
    templates = type.templates.map { (Template($0.question), Template($0.answer)) }
    hiddenSelectors = StyleSheet.hiddenSelectors(in: type.css)
  }

  static func byName(_ types: [NoteType]) -> [String: NoteRenderer] {
    Dictionary(types.map { ($0.name, NoteRenderer($0)) }) { first, _ in first }
  }

  /// A card that cannot work in a terminal becomes a problem that names it.
  func add(_ note: AnkiNote, line: Int, to collector: inout CardCollector) throws {
    let hasSiblings = type.isCloze || (templates.count > 1 && type.name != NoteType.kuchi.name)
    let siblings = hasSiblings ? note.guid.nonEmpty ?? note.fields.joined() : nil
    for card in try note.cards ?? Self.clozeCards(of: note) {
      let id = note.guid.isEmpty ? nil : CardID(guid: note.guid, ordinal: card.ordinal)
      // The answer-first card of a note that kuchi exported is only the other side's history.
      guard id?.isReversed != true else { continue }
      do {
        let tags = card.flag.map { note.tags + ["flag::\($0)"] } ?? note.tags
        try collector.add(challenge(note, card), line: line, id: id, deck: card.deck, tags: tags, note: siblings)
      } catch let fault as CardFault {
        let name = "card \(card.ordinal + 1) of '\(Self.title(of: note).prefix(40))' (\(type.name), in \(card.deck))"
        try collector.report("\(name): \(fault.message)", line: line)
      }
    }
  }

  private static func clozeCards(of note: AnkiNote) throws -> [AnkiNote.Card] {
    try Cloze(note.fields.joined()).numbers.sorted().map { AnkiNote.Card(ordinal: $0 - 1, deck: note.deck) }
  }

  /// What a person would know the note by.
  private static func title(of note: AnkiNote) -> String {
    let sides = note.fields.lazy.filter { !$0.includes("image-occlusion:") }.compactMap { try? HTMLText.render($0) }
    return sides.compactMap { $0.text.plain.collapsed.nonEmpty ?? $0.media.first?.name }.first ?? note.guid
  }

  private func challenge(_ note: AnkiNote, _ card: AnkiNote.Card) throws -> Challenge {
    let position = type.isCloze ? 0 : card.ordinal
    guard let template = templates[safe: position] else { throw CardFault("its template is missing; check it in Anki") }
    if type.isCloze, note.fields.contains(where: { $0.includes("::image-occlusion:") }) {
      throw CardFault("image occlusion cannot work in a terminal; study it in Anki")
    }
    func field(_ name: String) -> String? {
      if let index = type.fields.firstIndex(of: name) { return note.fields[safe: index] ?? "" }
      let special: String? =
        switch name {
        case "Tags": note.tags.joined(separator: " ")
        case "Deck": card.deck
        case "Subdeck": DeckName.levels(of: card.deck).last
        case "Card": type.templates[position].name
        case "Type": type.name
        default: nil
        }
      return special.map(HTMLText.escaped)
    }
    var context = Template.Context(field: field, clozeNumber: card.ordinal + 1, isAnswer: false)
    let frontHTML = try template.question.html(&context)
    let front = try HTMLText.render(frontHTML, hiddenSelectors: hiddenSelectors, keepsHints: true)
    guard !front.isEmpty else { throw CardFault("its front is blank, or needs a browser; study it in Anki") }
    context.isAnswer = true
    let backHTML = try template.answer.html(&context)
    var back = try HTMLText.render(backHTML, hiddenSelectors: hiddenSelectors)
    // A back that shows nothing leaves it to a script or a style to uncover what the front hid.
    if back.isEmpty || back.text == front.text, backHTML.includes("<") {
      let uncovered = template.answer.repeatsFront && back.isEmpty ? frontHTML + backHTML : backHTML
      back = try HTMLText.render(uncovered, hiddenSelectors: nil)
      back.dropRepeated(front)
    } else if !template.answer.repeatsFront {
      back.dropRepeated(front)
    }
    // Anki lets a card have only a front, and its history counts like any other.
    var challenge = Challenge(front: front, back: back.isEmpty ? CardSide("—") : back)
    if let expected = context.expected {
      challenge.extras.expected = try HTMLText.render(expected).text.text(without: [.ornament, .reading]).nonEmpty
    }
    return challenge
  }
}
