import Learning
import UnicodeText

/// Finds the cards in a Markdown file: those of hashcards, repeater and Obsidian, and tables. Prose is passed over.
struct MarkdownDeck {
  private typealias Line = MarkdownDocument.Line

  private var collector: CardCollector
  private var tags: [String]
  private let options: ReadingOptions
  /// That of the last table, for rows that a blank line has parted from it.
  private var tableHeader: Line?

  /// The letter of a line that starts a hashcards side: `Q:`, `A:`, `C:`, `T:` or `D:`.
  static func marker(of line: String) -> Character? {
    guard line.utf8.dropFirst().first == 0x3A, let letter = line.first, "QACTD".contains(letter) else { return nil }
    return line.utf8.dropFirst(2).first.map(":\\".utf8.contains) == true ? nil : letter
  }

  /// Whether a file that is not called Markdown is Markdown all the same.
  static func recognizes(_ lines: [String], isTable: Bool) -> Bool {
    let sample = lines.prefix(400).filter { !$0.trimmed.isEmpty }
    let markers = sample.compactMap(marker)
    let otherLetters = sample.count { $0.utf8.dropFirst().first == 0x3A && marker(of: $0) == nil }
    let pairs = zip(markers, markers.dropFirst()).count { ["QA", "TD"].contains(String([$0, $1])) }
    if pairs + sample.count(where: { $0.begins("C: ") && $0.includes("]") }) > otherLetters { return true }
    if sample.contains(where: { isTableRule($0) && $0.includes("|") }) { return true }
    guard !isTable, sample.count(where: { $0.includes("\t") }) * 2 <= sample.count, !AnkiHeader(lines).isAnki else {
      return false
    }
    let isHascard =
      sample.first?.begins("# ") == true
      && zip(sample, sample.dropFirst()).contains { $0.trimmed == "---" && $1.begins("# ") }
    return isHascard || sample.contains { $0.begins("#flashcards") || $0.trimmed == "?" }
      || (sample.count { $0.includes("::") && !$0.includes("{{c") } * 2 > sample.count
        && !sample.allSatisfy { $0.cut(at: "::")?.after.includes(",") == true })
  }

  static func read(_ source: [String], path: String, options: ReadingOptions) throws -> DeckReading {
    var collector = CardCollector(format: "markdown", path: path)
    let document = try MarkdownDocument(source, collector: &collector)
    collector.reading.title = document.name
    var deck = MarkdownDeck(collector: collector, tags: document.tags, options: options, tableHeader: nil)
    if let blocks = Hascard.blocks(in: document.lines) {
      deck.collector.reading.format = "hascard"
      for block in blocks {
        let line = block[block.startIndex].number
        try deck.collector.attempt(line: line) { try $0.add(Hascard.challenge(block), line: line) }
      }
    } else {
      try deck.read(document.lines[...])
    }
    return deck.collector.reading
  }

  private mutating func read(_ lines: ArraySlice<Line>) throws {
    var rest = lines
    while let first = rest.first {
      var taken = 1
      if !first.isCode, Self.marker(of: first.text) != nil {
        taken = try readMarkedCard(rest)
      } else if !first.isBlank, !first.isRule {
        let paragraph = rest.prefix { !$0.isBlank && !$0.isRule && ($0.isCode || Self.marker(of: $0.text) == nil) }
        try readParagraph(paragraph)
        taken = paragraph.count
      }
      rest = rest.dropFirst(taken)
    }
  }

  /// The lines of one side, which run to the next marker, rule, heading or one-line card.
  private func side(startingAt lines: ArraySlice<Line>) -> ArraySlice<Line> {
    var hasText = !lines[lines.startIndex].text.slice(from: 2).trimmed.isEmpty
    let end = lines.indices.dropFirst().first { index in
      let line = lines[index]
      defer { hasText = hasText || !line.isBlank }
      guard !line.isCode else { return false }
      if line.isRule || Self.marker(of: line.text) != nil { return true }
      guard hasText, lines[index - 1].isBlank else { return false }
      // A heading belongs to what follows it, and a line that a colon leads into belongs to what precedes it.
      let next = line.isHeading ? lines[(index + 1)...].prefix(50).first { !$0.isBlank && !$0.isHeading } : nil
      let headsOther =
        line.isHeading && next.map { $0.isRule || Self.marker(of: $0.text) != nil || $0.text.includes("::") } != false
      let isCard =
        Self.inlineSides(of: line.text) != nil && lines[..<index].last { !$0.isBlank }?.text.trimmed.ends(":") != true
      return headsOther || isCard
    }
    return lines[..<(end ?? lines.endIndex)]
  }

  private mutating func readMarkedCard(_ lines: ArraySlice<Line>) throws -> Int {
    let front = side(startingAt: lines)
    let (first, rest) = (lines[lines.startIndex], lines.dropFirst(front.count))
    let marker = Self.marker(of: first.text)
    collector.reading.format = "hashcards"
    if marker == "C" {
      let cloze = MarkdownCloze(bracketsIn: front.text.slice(from: 2))
      try add(line: first.number, note: cloze.source) {
        guard !cloze.gaps.isEmpty else { throw CardFault("this cloze hides nothing; put [brackets] round the answer") }
        return try cloze.challenges()
      }
      return front.count
    }
    let partner: Character = marker == "T" ? "D" : "A"
    guard marker == "Q" || marker == "T" else {
      try collector.report("this answer has no question; put a Q: line before it", line: first.number)
      return front.count
    }
    guard rest.first.flatMap({ Self.marker(of: $0.text) }) == partner else {
      try collector.report("this question has no answer; put an \(partner): line after it", line: first.number)
      return front.count
    }
    let back = side(startingAt: rest)
    var body = back.filter { _ in true }
    var details: [String: String] = [:]
    while let last = body.last, body.count > 1, !last.isCode {
      let detail = ["Pronunciation: ", "Hint: ", "Tags: ", "<!-- id: "].first(where: last.text.begins)
      guard detail != nil || last.isBlank else { break }
      if let detail { details[detail] = last.text.after(detail)?.trimmed }
      body.removeLast()
    }
    let id = details["<!-- id: "].flatMap { try? JSON(parsing: String($0.dropLast(3))).text }.map(CardID.init)
    let (question, answer) = (front.text.slice(from: 2), body.text.slice(from: 2))
    try add(line: first.number, note: question + answer, id: id, tags: details["Tags: "]?.words ?? []) {
      var challenges = try Self.challenges(question, answer, bothWays: marker == "T")
      challenges[0].pronunciation = try details["Pronunciation: "].map { try MarkdownText.render($0).text.plain }
      challenges[0].extras.hint = try details["Hint: "].map { try MarkdownText.render($0).text.plain }
      return challenges
    }
    return front.count + back.count
  }

  private mutating func readParagraph(_ paragraph: ArraySlice<Line>) throws {
    var lines = paragraph
    while let first = lines.first, first.isHeading || Self.isTagLine(first) {
      if Self.isTagLine(first) { tags = first.text.words.map { $0.slice(from: 1) } }
      guard Self.inlineSides(of: first.text) == nil else { break }
      lines = lines.dropFirst()
    }
    guard let first = lines.first else { return }
    let divider = lines.firstIndex { !$0.isCode && ["?", "??"].contains($0.text.trimmed) }
    let rule = lines.dropFirst().firstIndex { !$0.isCode && Self.isTableRule($0.text) }
    let inline = lines[..<(divider ?? lines.endIndex)].indices.filter { index in
      let isTaken = lines[index].isCode || index + 1 == divider || (rule != nil && lines[index].text.includes("|"))
      return !isTaken && Self.inlineSides(of: lines[index].text) != nil
    }
    if !inline.isEmpty {
      try readInlineCards(at: inline, in: lines)
    } else if let divider {
      // With nothing else above it, the heading is the question.
      let front =
        divider == lines.startIndex
        ? String(paragraph[..<divider].text.drop(while: "# ".contains)) : lines[..<divider].text
      try addObsidian(line: first.number, note: lines.text) {
        try Self.challenges(front, lines[(divider + 1)...].text, bothWays: lines[divider].text.trimmed == "??")
      }
    } else if let rule, lines[rule - 1].text.includes("|") {
      try readTable(header: lines[rule - 1], rows: lines[(rule + 1)...].prefix { $0.text.includes("|") })
    } else if first.text.begins("|"), !first.isCode, let tableHeader {
      try readTable(header: tableHeader, rows: lines)
    } else if !lines.allSatisfy(\.isCode) {
      try readClozes(in: lines.text, line: first.number)
    }
  }

  /// What stands between one-line cards is read by itself.
  private mutating func readInlineCards(at indices: [Int], in lines: ArraySlice<Line>) throws {
    var start = lines.startIndex
    for index in indices {
      try readParagraph(lines[start..<index])
      start = index + 1
      guard let sides = Self.inlineSides(of: lines[index].text) else { continue }
      try addObsidian(line: lines[index].number, note: lines[index].text) {
        try Self.challenges(sides.question, sides.answer, bothWays: sides.bothWays)
      }
    }
    try readParagraph(lines[start...])
  }

  private mutating func readClozes(in text: String, line: Int) throws {
    let delimiters = [("{{c", "}}"), ("==", "==")].filter { text.includes($0.0) }
    guard delimiters.isEmpty || text.utf8.count <= Limits.cardBytes else {
      return try collector.report(CardFault.tooLarge.message, line: line)
    }
    guard
      let cloze = delimiters.lazy.map({ MarkdownCloze(text, opener: $0, closer: $1) }).first(where: { !$0.gaps.isEmpty }
      )
    else { return }
    try addObsidian(line: line, note: text) { try cloze.challenges() }
  }

  private mutating func readTable(header: Line, rows: ArraySlice<Line>) throws {
    func row(_ line: Line) -> TableRow {
      let spans = MarkdownSpans.split(line.text.trimmed).map {
        $0.kind == .prose ? $0.text : $0.text.substituting("\\|", "|").substituting("|", "\u{10FFF7}")
      }
      var cells = spans.joined().pieces("|").map {
        $0.substituting("\u{10FFF7}", "|").trimmed
      }
      if line.text.trimmed.begins("|") { cells.removeFirst() }
      if cells.last == "" { cells.removeLast() }
      return TableRow(line: line.number, cells: Array(cells.prefix(Limits.columns)))
    }
    if collector.reading.cards.isEmpty {
      (collector.reading.format, collector.reading.separator) = ("markdown-table", "|")
    }
    tableHeader = header
    let hasHeader = options.hasHeader != false
    var table = Table(rows: (hasHeader ? [] : [row(header)]) + rows.map(row), deck: "", hasTitles: false)
    (table.names, table.isMarkdown, table.tags) = (hasHeader ? row(header).cells : nil, true, tags)
    try table.read(options: options, into: &collector)
  }

  private mutating func addObsidian(line: Int, note: String, _ make: () throws -> [Challenge]) throws {
    if collector.reading.format != "hashcards" { collector.reading.format = "obsidian" }
    try add(line: line, note: note, make)
  }

  private mutating func add(
    line: Int, note: String, id: CardID? = nil, tags own: [String] = [], _ make: () throws -> [Challenge]
  ) throws {
    let tags = (tags + own).filter { $0 != "flashcards" }
    try collector.attempt(line: line) { collector in
      let challenges = try make()
      for challenge in challenges {
        try collector.add(challenge, line: line, id: id, tags: tags, note: challenges.count > 1 ? note.collapsed : nil)
      }
    }
  }

  private static func challenges(_ question: String, _ answer: String, bothWays: Bool) throws -> [Challenge] {
    let (front, back) = (try MarkdownText.render(question), try MarkdownText.render(answer))
    return [Challenge(front: front, back: back)] + (bothWays ? [Challenge(front: back, back: front)] : [])
  }

  /// The sides of `question::answer`, unless the colons are in code, maths or a cloze.
  private static func inlineSides(of line: String) -> (question: String, answer: String, bothWays: Bool)? {
    guard line.includes("::") else { return nil }
    let masked = MarkdownSpans.masked(line)
    guard let offset = masked.offset(of: "::"), !masked.includes("{{c") else { return nil }
    let bothWays = masked.offset(of: ":::") == offset
    var question = line.slice(0..<offset).trimmed
    question = question.after("> ") ?? question
    question = TypedList.withoutBullet(question) ?? question
    question = question.after("[ ] ") ?? question.after("[x] ") ?? question
    if question.begins("#flashcards") { question = question.words.dropFirst().joined(separator: " ") }
    var answer = line.slice(from: offset + (bothWays ? 3 : 2))
    // What Obsidian keeps at the end of a line: a tag, a comment, a block's id.
    for mark in [" #flashcards", " %%"] { answer = answer.cut(at: mark)?.before ?? answer }
    if let id = answer.words.last, id.begins("^"), id.count > 4, answer.words.count > 1 {
      answer = String(answer.trimmed.dropLast(id.count))
    }
    return (question, answer, bothWays)
  }

  private static func isTagLine(_ line: Line) -> Bool {
    !line.isCode && line.text.begins("#")
      && line.text.words.allSatisfy { $0.begins("#") && $0.dropFirst().first?.isLetter == true }
  }

  private static func isTableRule(_ line: String) -> Bool {
    line.includes("-") && line.includes("|") && line.utf8.allSatisfy("-|: ".utf8.contains)
  }
}
