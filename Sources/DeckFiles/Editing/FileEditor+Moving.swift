import Anki
import Learning
import Markup
import Platform
import UnicodeText

/// Moving notes from one file to another.
extension FileEditor {
  /// Writes a card's note in another file, and deletes it here. Returns the cards that each new note should give.
  package func move(_ card: FlashCard, to other: FileEditor, deck: Field?, adding tags: [String] = []) throws
    -> [[FlashCard]]
  {
    let (own, fields) = (try siblings(of: card), try fields(of: try siblings(of: card)[0]))
    guard !fields.isEmpty else { throw Self.unusualShape(of: card, in: path) }
    try delete(card)
    let paragraphs: Set<DeckFormat> = [.hashcards, .obsidian, .markdown]
    let sharedTags = try sharedTags(of: own[0])
    if tags.isEmpty, paragraphs.contains(card.origin.format),
      paragraphs.contains(other.format) || (other.cards.isEmpty && DeckFile.isMarkdown(other.path)),
      sharedTags.allSatisfy({ other.cards.last?.tags.contains($0) == true })
    {
      other.add(written: try written(card))
      return [own]
    }
    var kept = fields.filter { ![.tags, .deck].contains($0.role) }
    for field in kept where field.markup != .plain {
      try other.checkKeepsAddresses(of: field, line: card.origin.line, of: path)
    }
    kept +=
      [Field(.tags, (sharedTags + TagList(fields[.tags]).tags + tags).uniqued().joined(separator: " "))]
      + [deck].compactMap { $0 }
    guard own[0].challenge.isReversible else {
      let gaps = (try writer(of: card) as? BlockWriter)?.gaps
      try other.add(kept.map { $0.role == .question ? Self.withAnkiMarks($0, gaps: gaps) : $0 }, isTyped: false)
      return [own]
    }
    // A note that is asked both ways becomes two.
    for sibling in own {
      let sides = try self.fields(of: sibling).filter { [.question, .answer].contains($0.role) }
      try other.add(sides + kept.filter { ![.question, .answer].contains($0.role) }, isTyped: false)
    }
    return own.map { [$0] }
  }

  /// The card's note, with Anki's marks for its gaps and all its tags. A note that is asked both ways becomes two.
  package func portableNotes(of card: FlashCard) throws -> [(fields: [Field], cards: [FlashCard])] {
    let own = try siblings(of: card)
    let (gaps, isCloze) = ((try writer(of: card) as? BlockWriter)?.gaps, own[0].challenge.question.has(.cloze))
    return try (!own[0].challenge.isReversible ? [own] : own.map { [$0] }).map { cards in
      let fields = try fields(of: cards[0]).filter { ![.tags, .deck].contains($0.role) }
      guard !fields.isEmpty else { throw Self.unusualShape(of: card, in: path) }
      let marked = fields.map { isCloze && $0.role == .question ? Self.withAnkiMarks($0, gaps: gaps) : $0 }
      return (marked + [Field(.tags, cards[0].tagsWithoutFlag.joined(separator: " "))], cards)
    }
  }

  /// Throws if converting a field to this file's markup would lose a link's address, since a card keeps only the link's
  /// words.
  private func checkKeepsAddresses(of field: Field, line: Int, of file: String) throws {
    let room = writerForAdding.fields(wanting: [field])
    guard let markup = room.place(of: field).map({ room[$0].markup }), markup != field.markup else { return }
    let prose = field.markup == .html ? field.text : MarkdownSpans.masked(field.text)
    let pictures = prose.pieces("![").count - 1
    guard prose.includes("href=") || prose.pieces("](").count - 1 > pictures else { return }
    throw Failure(
      "this card would lose a link's address in \(Path.name(of: path)); move it to a file of its own kind", file: file,
      line: line)
  }

  private static func withAnkiMarks(_ field: Field, gaps: BlockWriter.Gaps?) -> Field {
    guard !field.isCloze, let cloze = gaps?.find(field.text) else { return field }
    var marked = field
    marked.text = cloze.rewriting { gap in
      gap.ankiMark(numbered: (cloze.numbers.firstIndex(of: gap.number) ?? 0) + 1)
    }
    return marked
  }
}
