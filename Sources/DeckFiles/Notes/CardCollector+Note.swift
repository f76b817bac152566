import Content
import Learning
import Markup
import Platform
import UnicodeText

/// Everything about a note in someone's pages besides its content: its place, tags and progress, and how to edit it.
struct NoteMetadata {
  var span: SourceSpan
  var format: DeckFormat?
  /// The headings or bullets above the note, outermost first.
  var context: [String] = []
  var tags: [String] = []
  var deck: String = ""
  /// The ids of the note's cards, if they are not hashed from their text.
  var ids: [CardID] = []
  /// How far each of its cards had got in another app.
  var progress: [Progress?] = []
  var isSuspended: Bool = false
  /// Whether one of its cards could give another away.
  var areSiblings: Bool = true
  var writer: BlockWriter
  /// The note's editable fields. A note of an unusual shape has none, and is left to a text editor.
  var slots: Slots = { _, _ in [] }
}

extension CardCollector {
  /// Adds the cards that `make` gives for one note, or reports its fault. Siblings share `text`.
  mutating func add(note text: String, _ metadata: NoteMetadata, _ make: () throws -> [Challenge]) throws {
    try attempt(line: metadata.span.lines.lowerBound) { collector in
      guard text.utf8.count <= 2 * InputLimits.cardBytes else { throw CardFault.tooLarge }
      let challenges = try make()
      let shared = challenges.count > 1 && metadata.areSiblings ? text.collapsed : nil
      for case (let place, var challenge) in challenges.enumerated() {
        if !metadata.context.isEmpty {
          challenge.details.context = CardContext.line(of: metadata.context, for: challenge)
        }
        try collector.add(
          challenge, span: metadata.span, format: metadata.format, id: metadata.ids[safe: place], deck: metadata.deck,
          tags: metadata.tags,
          note: shared)
        guard !metadata.progress.isEmpty || metadata.isSuspended else { continue }
        let id = metadata.ids[safe: place] ?? CardID(hashing: challenge)
        if case let progress?? = metadata.progress[safe: place] {
          collector.deck.progress.append(progress.event(for: id))
        }
        if metadata.isSuspended { collector.deck.progress.append(Event(imported: .setAside, card: id, time: 1)) }
      }
    }
    written?.close(range(ofLines: metadata.span.lines), writer: metadata.writer, slots: metadata.slots)
  }

  static let otherSyntax: String =
    "this looks like a card in another syntax, and is passed over; keep each syntax in a file of its own"

  /// Reports the lines that look like hashcards or Obsidian cards, and lie outside the cards that have been read.
  mutating func reportOtherCards(in lines: [MarkdownDocument.Line]) throws {
    var spans = deck.cards.flatMap { [$0.origin.span] + $0.origin.repeats }.map(\.lines).sorted {
      $0.lowerBound < $1.lowerBound
    }[...]
    let reported = Set(deck.problems.map(\.line))
    for line in lines where !line.isCode && !reported.contains(line.number) {
      spans = spans.drop { $0.upperBound < line.number }
      let isInline = line.text.includes("::") && !line.text.includes(": ") && InlineCard(line.text)?.shape == .plain
      if spans.first?.contains(line.number) != true, line.text.begins("Q: ") || line.isDivider || isInline {
        try report(Self.otherSyntax, line: line.number)
      }
    }
  }
}

extension [Challenge] {
  /// Returns the challenges, each with these extras on its back in the given order.
  func with(extras: [(name: String?, side: CardSide)]) -> [Challenge] {
    var back = CardSide()
    for (place, extra) in extras.enumerated() { back.add(extra: extra.side, name: extra.name, place: place) }
    return back.extras.isEmpty
      ? self
      : map { challenge in
        var challenge = challenge
        challenge.details.extras = back.extras
        return challenge
      }
  }
}
