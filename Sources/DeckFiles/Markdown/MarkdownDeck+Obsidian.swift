import Learning
import UnicodeText

/// The cards of Obsidian's spaced repetition plugin: on one line, round a `?`, or with gaps.
extension MarkdownDeck {
  /// A one-line card, and the index of its line.
  typealias PlacedCard = (index: Int, card: InlineCard)

  /// The one-line cards of a paragraph. The line above a divider is a question, and one with a bar is a table's row.
  static func inlineCards(in lines: Lines, divider: Int?, hasTable: Bool) -> [PlacedCard] {
    (lines.startIndex..<(divider ?? lines.endIndex)).compactMap { index in
      let line = lines[index]
      let isQuestion = index + 1 == divider
      let isRow = hasTable && line.text.includes("|")
      guard !line.isCode, !isQuestion, !isRow, let card = InlineCard(line.text) else { return nil }
      return (index, card)
    }
  }

  /// What stands between one-line cards is read by itself.
  mutating func read(_ cards: [PlacedCard], in lines: Lines) throws {
    var start = lines.startIndex
    for (index, card) in cards {
      try readParagraph(lines[start..<index])
      try addObsidian(line: lines[index].number, note: lines[index].text) {
        try Self.challenges(card.question, card.answer, bothWays: card.bothWays)
      }
      start = index + 1
    }
    try readParagraph(lines[start...])
  }

  /// With nothing else above the divider, the heading is the question.
  mutating func readDividedCard(_ lines: Lines, divider: Int, headings: Lines) throws {
    let above = lines[..<divider]
    let question = above.isEmpty ? String(headings.text.drop(while: "# ".contains)) : above.text
    let answer = lines[(divider + 1)...].text
    let bothWays = lines[divider].text.trimmed == "??"
    try addObsidian(line: lines[lines.startIndex].number, note: lines.text) {
      try Self.challenges(question, answer, bothWays: bothWays)
    }
  }

  mutating func readClozes(in text: String, line: Int) throws {
    for delimiters in [MarkdownCloze.Delimiters.braces, .highlight] where text.includes(delimiters.opener) {
      guard text.utf8.count <= Limits.cardBytes else {
        return try collector.report(CardFault.tooLarge.message, line: line)
      }
      let cloze = MarkdownCloze(text, delimiters: delimiters)
      guard !cloze.gaps.isEmpty else { continue }
      return try addObsidian(line: line, note: text) { try cloze.challenges() }
    }
  }

  private mutating func addObsidian(line: Int, note: String, _ make: () throws -> [Challenge]) throws {
    if collector.reading.format != "hashcards" { collector.reading.format = "obsidian" }
    try add(line: line, note: note, make)
  }
}
