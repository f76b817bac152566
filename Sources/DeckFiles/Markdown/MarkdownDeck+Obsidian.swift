import Content
import Learning
import UnicodeText

/// The cards of Obsidian's spaced repetition plugin: on one line, round a `?`, or with gaps.
extension MarkdownDeck {
  /// A one-line card, and the index of its line.
  typealias PlacedCard = (index: Int, card: InlineCard)

  static var obsidianWriter: BlockWriter {
    BlockWriter(
      gaps: BlockWriter.Gaps(
        mark: { $0.ankiMark(numbered: $0.number) },
        find: { MarkdownCloze($0, delimiters: .highlight) })
    ) { fields, _ in
      let sides = [fields[.question], fields[.answer]].filter { !$0.isEmpty }
      return sides.joined(separator: sides.joined().includes("\n") ? "\n?\n" : "::")
    }
  }

  /// The one-line cards of a paragraph. The line above a divider is a question, and one with a bar is a table's row.
  mutating func inlineCards(in lines: Lines, divider: Int?, hasTable: Bool) -> [PlacedCard] {
    (lines.startIndex..<(divider ?? lines.endIndex)).compactMap { index in
      let line = lines[index]
      let isQuestion = index + 1 == divider
      let isRow = hasTable && line.text.includes("|")
      guard !line.isCode, !isQuestion, !isRow, let card = InlineCard(line.text) else { return nil }
      guard schedules[line.number] != nil || inlineStyle.takes(card) else {
        collector.deck.passedOverLines.append(line.number)
        return nil
      }
      return (index, card)
    }
  }

  /// Reads the one-line cards, and each stretch of lines between them as a paragraph of its own.
  mutating func read(_ cards: [PlacedCard], in lines: Lines) throws {
    var start = lines.startIndex
    for (index, card) in cards {
      try readParagraph(lines[start..<index])
      let slots: Slots = { [line = lines[index]] text, _ in
        zip([ParsedDeck.Role.question, .answer], card.sides).map { role, side in
          let range = text.trimming(line.offset(side.lowerBound)..<line.offset(side.upperBound))
          let field = Field(role, text.slice(range).substituting("<br>", "\n"), markup: .markdown)
          return Slot(field: field, range: range) { $0.substituting("\n", "<br>") }
        }
      }
      try addObsidian(lines[index...index], note: lines[index].text, slots: slots) { [latex, embeds] in
        try Self.challenges(
          Self.side(card.question, embeds), Self.side(card.answer, embeds), bothWays: card.bothWays, latex: latex)
      }
      start = index + 1
    }
    try readParagraph(lines[start...])
  }

  /// Reads a card whose sides are divided by `?` or `??`. With nothing else above the divider, the heading is the
  /// question.
  mutating func readDividedCard(_ lines: Lines, divider: Int, headings: Lines) throws {
    let above = lines[..<divider]
    if above.isEmpty, let depth = headings.last?.heading?.depth { outline.leave(to: depth) }
    var question =
      above.isEmpty ? String(headings.text.drop(while: "# ".contains)) : InlineCard.withoutLeadingTag(above.text)
    var answer = InlineCard.withoutTrailingMarks(lines[(divider + 1)...].text)
    // Someone may have made the whole card bold.
    if question.begins("**"), answer.ends("**"), [question, answer].allSatisfy({ $0.pieces("**").count == 2 }) {
      (question, answer) = (question + "**", "**" + answer)
    }
    let slots: Slots = { text, _ in
      let below = lines[(divider + 1)...]
      return above.isEmpty && headings.count != 1
        ? []
        : [
          Slot(
            .question, above.isEmpty ? Prose.range(ofQuestion: headings) : Self.unmarked(above.range, in: text),
            in: text),
          Slot(.answer, Self.unmarked(below.range, in: text), in: text),
        ]
    }
    let bothWays = lines[divider].text.trimmed.count == 2
    try addObsidian(above.isEmpty ? (headings + lines)[...] : lines, note: lines.text, slots: slots) {
      [latex, embeds] in
      try Self.challenges(Self.side(question, embeds), Self.side(answer, embeds), bothWays: bothWays, latex: latex)
    }
  }

  /// Reads a paragraph's clozes, and returns whether it had any. Braces and bold are gaps only under some of the
  /// plugin's settings, so they need a tag or a schedule as evidence.
  mutating func readClozes(in lines: Lines) throws -> Bool {
    let text = InlineCard.withoutTrailingMarks(InlineCard.withoutLeadingTag(lines.text))
    let isScheduled = !schedules.isEmpty && lines.contains { schedules[$0.number] != nil }
    let kinds: [MarkdownCloze.Delimiters] =
      [.braces] + (takesUnmarked || isTagged || isScheduled ? [.highlight] : [])
      + (isTagged || isScheduled ? [.curly] : []) + (isScheduled ? [.bold] : [])
    for delimiters in kinds where text.includes(delimiters.opener) {
      guard text.utf8.count <= InputLimits.cardBytes else {
        try collector.report(CardFault.tooLarge.message, line: lines[lines.startIndex].number)
        return true
      }
      let cloze = MarkdownCloze(text, delimiters: delimiters)
      guard !cloze.gaps.isEmpty else { continue }
      let slots: Slots = { text, _ in [Slot(.question, Self.unmarked(lines.range, in: text), in: text)] }
      try addObsidian(lines, note: text, slots: slots) { [latex] in try cloze.challenges(latex: latex) }
      return true
    }
    return false
  }

  mutating func reportUnclaimedSchedules() throws {
    for line in schedules.keys.sorted() {
      try collector.report(
        "Obsidian has scheduled a card here that kuchi cannot find; divide it with :: or ?", line: line)
    }
  }

  /// A side without the tag before it, and the tag, comment or block's id after it.
  private static func unmarked(_ range: Range<Int>, in text: String) -> Range<Int> {
    let whole = text.trimming(range)
    let rest = InlineCard.withoutLeadingTag(text.slice(whole))
    let start = whole.upperBound - rest.utf8.count
    return start..<start + InlineCard.withoutTrailingMarks(rest).utf8.count
  }

  /// Returns a side with its embeds expanded and its highlights as `<mark>`: on a two-sided card, they hide nothing.
  private static func side(_ text: String, _ embeds: Embeds) -> String {
    let whole = embeds.shown(in: text)
    return whole.includes("==")
      ? MarkdownCloze(whole, delimiters: .highlight).rewriting { "<mark>\($0.text)</mark>" } : whole
  }

  private mutating func addObsidian(
    _ lines: Lines, note: String, slots: @escaping Slots, _ make: () throws -> [Challenge]
  ) throws {
    if collector.deck.format != markedFormat { collector.deck.format = .obsidian }
    try add(lines, format: .obsidian, note: note, slots: slots, make)
  }
}
