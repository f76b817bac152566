import Content
import Learning
import Markup
import UnicodeText

/// hascard's cards: `# question`, a body, and `---`.
enum Hascard: TextFormat {
  typealias Line = MarkdownDocument.Line
  typealias Block = ArraySlice<Line>

  static let formats: [DeckFormat] = [.hascard]

  static func claim(on text: DeckText) throws -> Claim? {
    try MarkdownDeck.recognizes(text) && blocks(in: MarkdownDocument(text.lines).lines) != nil ? .possible : nil
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    let writer = BlockWriter(gap: .tightRule) { fields, _ in "# \(fields[.question])\n\(fields[.answer])" }
    return try text.collect(.hascard) { source, collector in
      for block in blocks(in: try MarkdownDocument(source, collector: &collector).lines, isChosen: true) ?? [] {
        var metadata = NoteMetadata(span: block.sourceSpan, writer: writer)
        metadata.slots = { text, _ in
          block.prefix(1).flatMap {
            [Slot(.question, $0.offset(2)..<$0.end, in: text), Slot(.answer, block.dropFirst().range, in: text)]
          }
        }
        try collector.add(note: "", metadata) { [try challenge(block)] }
      }
    }
  }

  /// Returns the lines of each card. Unless the format `isChosen`, nil if most blocks are not cards or any line is in
  /// another app's syntax.
  static func blocks(in lines: [Line], isChosen: Bool = false) -> [Block]? {
    guard isChosen || (!lines.contains(where: belongsToAnotherApp) && lines.contains(where: \.isRule)) else {
      return nil
    }
    let blocks = lines.split(whereSeparator: \.isRule)
      .map { $0.drop(while: \.isBlank) }
      .filter { !$0.isEmpty }
    let cards = blocks.filter { $0.first?.text.begins("# ") == true }
    let withOneHeading = cards.count { $0.count(where: \.isHeading) == 1 }
    let withColons = cards.count { $0.contains(where: hasDoubleColon) }
    guard isChosen || (withOneHeading * 2 > blocks.count && withColons * 2 < cards.count) else { return nil }
    return blocks.flatMap(splitAtQuestions)
  }

  private static func challenge(_ block: Block) throws -> Challenge {
    guard let heading = block.first?.text.after("# ") else {
      throw CardFault("this card has no question; start it with '# '")
    }
    let body = block.dropFirst()
    if let challenge = try multipleChoice(heading: heading, body: body) { return challenge }
    if let challenge = try openQuestion(heading: heading, body: body) { return challenge }
    return Challenge(front: try MarkdownText.render(heading), back: try MarkdownText.render(body.text))
  }

  private static func belongsToAnotherApp(_ line: Line) -> Bool {
    guard !line.isCode else { return false }
    let text = line.text
    let isHashcards = text.begins("Q:") || text.begins("C: ")
    let isObsidian = text.begins("#flashcards") || text.trimmed == "?"
    let isTable = text.includes("|--") || text.includes("| --")
    return isHashcards || isObsidian || isTable
  }

  private static func hasDoubleColon(_ line: Line) -> Bool {
    !line.isCode && MarkdownSpans.masked(line.text).includes("::")
  }

  /// Splits a block at each `# ` heading, since a question starts a card even where the rule before it was forgotten.
  private static func splitAtQuestions(_ block: Block) -> [Block] {
    let questions = block.indices.dropFirst().filter { block[$0].isHeading && block[$0].text.begins("# ") }
    let starts = [block.startIndex] + questions
    let ends = questions + [block.endIndex]
    return zip(starts, ends).map { start, end in block[start..<end] }
  }

  /// Returns a multiple-choice card, or nil unless the body ends in options of which some are right.
  private static func multipleChoice(heading: String, body: Block) throws -> Challenge? {
    let leadIn = body.prefix { choice($0.text) == nil }
    guard let choices = choices(in: body.dropFirst(leadIn.count)) else { return nil }
    // Stars alone are only a bulleted list.
    guard choices.contains(where: \.isRight), !choices.allSatisfy(\.isRight) || body.text.includes("[*]") else {
      return nil
    }
    return try BankQuestion(stem: heading + "\n" + leadIn.text, choices: choices, key: "").challenge {
      try MarkdownText.render($0)
    }
  }

  private static func choice(_ line: String) -> Choice? {
    let right = line.after("[*] ") ?? line.after("[x] ") ?? line.after("* ")
    return (right ?? line.after("[ ] ") ?? line.after("- ")).map { Choice($0, isRight: right != nil) }
  }

  /// Parses the options, or returns nil if a line is neither an option nor the indented rest of one.
  private static func choices(in lines: Block) -> [Choice]? {
    var choices: [Choice] = []
    for line in lines where !line.isBlank {
      if let choice = choice(line.text.trimmed) {
        choices.append(choice)
      } else if line.text.begins(" "), !choices.isEmpty {
        choices[choices.count - 1].text += " " + line.text.trimmed
      } else {
        return nil
      }
    }
    return choices
  }

  /// Returns a card with gaps to fill, or nil if the body has none. A gap lists its accepted answers: `_colour|color_`.
  private static func openQuestion(heading: String, body: Block) throws -> Challenge? {
    var cloze = MarkdownCloze(body.text.trimmed, delimiters: .underscores)
    let answers = cloze.gaps.map { $0.text.pieces("|").map(\.trimmed) }
    for index in cloze.gaps.indices {
      cloze.gaps[index].text = answers[index].joined(separator: " / ")
    }
    guard var challenge = try cloze.challenges(under: heading + "\n\n").first else { return nil }
    if answers.count > 1 {
      challenge.details.expected = answers.map { $0[0] }.joined(separator: " ")
    }
    return challenge
  }
}
