import Anki
import Content
import Learning
import Markup
import UnicodeText

/// The notes of Obsidian_to_Anki: a note type and its fields, between two words that a user may have changed.
struct AnkiBlocks: TextFormat {
  private typealias Line = MarkdownDocument.Line
  private typealias NamedField = (name: String, text: String, range: Range<Int>)

  private struct Block {
    let span: SourceSpan
    let type: String
    let lines: [Line]
    /// Where a line of tags would go. Nil for a note on one line, which is left to an editor.
    var end: Int?
    let context: [String]
  }

  static let formats: [DeckFormat] = [.obsidianToAnki]
  static let isMarked: Bool = true
  private static let stockFields: [String] = ["Front", "Back", "Text", "Extra", "Back Extra", "Add Reverse", "Tags"]

  private let lines: [String]
  private var words: (start: String, end: String)
  private var starts: [Int] = []

  static func claim(on text: DeckText) throws -> Claim? {
    guard text.mayBeNotes, ["START", "\nBasic", "\nCloze", "<!--ID: "].contains(where: text.text.includes) else {
      return nil
    }
    return try AnkiBlocks(text.lines).blocks().whole.isEmpty ? nil : .certain
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    try text.collect(.obsidianToAnki) { lines, collector in
      let document = try MarkdownDocument(lines)
      var page = AnkiBlocks(lines)
      page.words = (
        collector.layoutFact(.opener) { page.words.start }, collector.layoutFact(.closer) { page.words.end }
      )
      page.starts = collector.lineStarts
      try page.read(latex: document.latex, into: &collector)
      try collector.reportOtherCards(in: document.lines)
    }
  }

  /// Guesses the two words: the opening one stands above a stock type's name, and the closing one says END or follows a
  /// note's id.
  private init(_ lines: [String]) {
    func usual(_ words: [String]) -> String? {
      let counts = Dictionary(words.filter { !$0.isEmpty && $0.count < 30 }.map { ($0, 1) }, uniquingKeysWith: +)
      return counts.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
    }
    self.lines = lines
    let pairs = zip(lines, lines.dropFirst()).lazy.map { ($0.trimmed, $1.trimmed) }
    let starts = pairs.filter { $1 == "Basic" || $1 == "Cloze" || $1.begins("Basic (") || $0 == "%%ANKI" }.map(\.0)
    let ends = pairs.filter {
      $0.begins("<!--ID: ")
        || ($1.words.count == 1 && $1.uppercased().filter(\.isLetter).includes("END")
          && !$1.contains(where: \.isLowercase))
    }.map(\.1)
    words = (usual(Array(starts)) ?? "START", usual(Array(ends)) ?? "END")
  }

  /// Returns the complete blocks, and the line numbers of blocks that are never closed.
  private func blocks() -> (whole: [Block], open: [Int]) {
    var (whole, open): ([Block], [Int]) = ([], [])
    var (start, outline, fence): (Int?, Outline, CodeFence) = (nil, Outline(), CodeFence())
    for (index, line) in lines.enumerated() {
      if line.trimmed == words.start, lines[safe: index + 1]?.trimmed != words.end,
        start == nil || words.start != words.end
      {
        if let unclosed = exchange(&start, with: index) { open.append(unclosed + 1) }
      } else if line.trimmed == words.end, let first = start.take() {
        let all = (first + 2...index).map {
          Line(number: $0 + 1, text: lines[$0], isCode: false, start: starts[safe: $0] ?? 0)
        }
        func isID(_ line: Line) -> Bool {
          line.text.begins("<!--ID: ") || line.text.after("ID: ").flatMap { Int($0) } != nil
        }
        let body = all.dropLast().filter { !isID($0) }
        let isNote = [":", "{", "=="].contains(where: body.text.includes)
        if isNote || !whole.isEmpty {
          whole.append(
            Block(
              span: SourceSpan(lines: first + 1...index + 1), type: lines[first + 1].trimmed, lines: body,
              end: (all.first(where: isID) ?? all.last)?.start,
              context: outline.titles))
        }
      } else if start == nil {
        let isCode = fence.isCrossed(by: line) || fence.isOpen
        outline.pass(MarkdownDocument.Line(number: index + 1, text: line, isCode: isCode))
        if line.includes("STARTI") { whole += Self.inlineBlocks(in: line, number: index + 1, context: outline.titles) }
      }
    }
    return (whole, open + (start.map { [$0 + 1] } ?? []))
  }

  /// Returns the notes written within one line, such as `STARTI [Basic] front Back: back ENDI`.
  private static func inlineBlocks(in line: String, number: Int, context: [String]) -> [Block] {
    line.pieces("STARTI").dropFirst().compactMap { piece in
      guard let (type, text) = piece.cut(at: "ENDI")?.before.trimmed.after("[")?.cut(at: "]") else { return nil }
      let fields = stockFields.reduce(text.cut(at: "<!--ID: ")?.before ?? text) {
        $0.substituting(" \($1):", "\n\($1):")
      }
      return Block(
        span: SourceSpan(line: number), type: type,
        lines: fields.substituting(" Back\nExtra:", "\nBack Extra:").trimmed.pieces("\n").map {
          Line(number: number, text: $0, isCode: false)
        }, context: context)
    }
  }

  /// Returns the value of a file setting such as `TARGET DECK`, which follows its colon or stands on the next line.
  private func fileSetting(_ word: String) -> String {
    guard let index = lines.firstIndex(where: { $0.begins(word + ":") || $0.trimmed == word }) else { return "" }
    return (lines[index].after(word + ":")?.trimmed.nonEmpty ?? lines[safe: index + 1] ?? "").substituting("\"", "")
      .trimmed
  }

  private func read(latex: LaTeX, into collector: inout CardCollector) throws {
    let (blocks, open) = blocks()
    for line in open {
      try collector.report("this note is never closed; put \(words.end) on a line after it", line: line)
    }
    let (deck, tags) = (fileSetting("TARGET DECK"), fileSetting("FILE TAGS").words)
    collector.deck.namesDecks = !deck.isEmpty
    let names = Dictionary(grouping: blocks, by: \.type).mapValues(Self.fieldNames)
    var writer = BlockWriter(room: [.tags], gaps: MarkdownDeck.obsidianWriter.gaps) { fields, _ in
      let sides =
        fields[.answer].isEmpty
        ? ["Cloze", fields[.question]] : ["Basic", fields[.question], "Back: " + fields[.answer]]
      return ([words.start] + sides + (fields[.tags].isEmpty ? [] : ["Tags: " + fields[.tags]]) + [words.end]).joined(
        separator: "\n")
    }
    writer.isAlone = {
      $0.includes("\n") || ($0.trimmed.begins("STARTI") && $0.trimmed.ends("ENDI") && $0.pieces("STARTI").count == 2)
    }
    for block in blocks {
      let fields = Self.fields(in: block.lines, names: names[block.type] ?? [])
      let own = fields.first { $0.name == "Tags" }?.text.words ?? []
      let metadata = NoteMetadata(
        span: block.span, context: block.context, tags: (tags + own).map { $0.after("#") ?? $0 }, deck: deck,
        writer: writer,
        slots: { text, wanted in block.end.map { Self.slots(of: fields, end: $0, in: text, wanting: wanted) } ?? [] })
      try collector.add(note: block.lines.map(\.text).joined(), metadata) {
        try Self.challenges(of: fields.filter { $0.name != "Tags" }, type: block.type, latex: latex)
      }
    }
  }

  /// Guesses a note type's field names, which only Anki knows: a label counts if most of the type's notes have it.
  private static func fieldNames(of blocks: [Block]) -> Set<String> {
    let labels = blocks.flatMap { block in
      Set(
        block.lines.compactMap { $0.text.cut(at: ":")?.before }.filter {
          $0.count < 25 && $0.first?.isLetter == true && $0.words.count < 3
        })
    }
    let isStock = blocks[0].type.begins("Basic") || blocks[0].type == "Cloze"
    let usual = Dictionary(labels.map { ($0, 1) }, uniquingKeysWith: +).filter {
      $1 * 2 > blocks.count && ($1 > 1 || !isStock)
    }
    return Set(usual.keys).union(stockFields)
  }

  private static func fields(in lines: [Line], names: Set<String>) -> [NamedField] {
    var fields: [NamedField] = [("", "", 0..<0)]
    for line in lines {
      if let (name, text) = line.text.cut(at: ":"), names.contains(name) {
        fields.append((name, text, line.offset(name.utf8.count + 1)..<line.end))
      } else if let last = fields.popLast() {
        fields.append(
          (
            last.name, last.text + "\n" + line.text,
            (last.name.isEmpty ? lines[0].start : last.range.lowerBound)..<line.end
          ))
      }
    }
    return fields.map { ($0, $1.trimmed, $2) }.filter { !$0.name.isEmpty || !$0.text.isEmpty }
  }

  private static func slots(of fields: [NamedField], end: Int, in text: String, wanting wanted: [Field]) -> [Slot] {
    guard let front = fields.first(where: { $0.name == "Front" }) ?? fields.first else { return [] }
    let back = fields.first { $0.name == "Back" && $0.range != front.range }.map { Slot(.answer, $0.range, in: text) }
    let own = fields.first { $0.name == "Tags" }
    let place = own.map { $0.range.lowerBound - "Tags:".utf8.count..<$0.range.upperBound + 1 } ?? end..<end
    let tags = Slot(tags: own?.text.words ?? [], at: place) { $0.isEmpty ? "" : "Tags: \($0.joined(separator: " "))\n" }
    return [
      Slot(.question, front.range, in: text), back, own != nil || wanted.contains { $0.role == .tags } ? tags : nil,
    ].compactMap { $0 }
  }

  private static func challenges(of fields: [NamedField], type: String, latex: LaTeX) throws -> [Challenge] {
    var rest = fields.filter { $0.name != "Add Reverse" }
    func take(_ name: String) -> String {
      rest.isEmpty ? "" : rest.remove(at: rest.firstIndex { $0.name == name } ?? 0).text
    }
    let front = take("Front")
    let kinds: [MarkdownCloze.Delimiters] =
      type.lowercased().includes("cloze") ? [.braces, .highlight, .singleBraces] : [.braces]
    let cloze = kinds.lazy.map { MarkdownCloze(front, delimiters: $0) }.first { !$0.gaps.isEmpty }
    let bothWays = StockNames.isBothWays(
      type, isAskedFor: fields.contains { $0.name == "Add Reverse" && !$0.text.isEmpty })
    let challenges =
      try cloze?.challenges(latex: latex)
      ?? MarkdownDeck.challenges(front, take("Back"), bothWays: bothWays, latex: latex)
    return challenges.with(
      extras: try rest.map { ($0.name.ends("Extra") ? nil : $0.name, try MarkdownText.render($0.text, latex: latex)) })
  }
}
