import Content
import JSONCoding
import Learning
import Markup
import UnicodeText

/// The cards of hashcards and repeater, whose sides start with a marker such as `Q:`.
extension MarkdownDeck {
  static var hashcardsWriter: BlockWriter { writer(labels: ("Q", "A")) }

  private static var brackets: BlockWriter.Gaps {
    BlockWriter.Gaps(mark: { "[\($0.text)]" }, find: MarkdownCloze.init(bracketsIn:))
  }

  static func writer(labels: (question: String, answer: String)) -> BlockWriter {
    BlockWriter(room: [.pronunciation, .hint, .tags, .extra], gaps: brackets, takesMasks: true) { fields, _ in
      if let masks = fields.first(where: \.isMasks) {
        return "C: \(fields[.question])\n\(masks.text)" + LabelledLines.line(for: Field(.tags), fields[.tags])
      }
      guard !fields[.answer].isEmpty else { return fields.count == 1 ? "C: " + fields[.question] : nil }
      let details = fields.filter { ![.question, .answer].contains($0.role) }.map {
        LabelledLines.line(for: $0, $0.text)
      }
      return "\(labels.question): \(fields[.question])\n\(labels.answer): \(fields[.answer])" + details.joined()
    }
  }

  /// Reads the card that the lines start with, and returns how many of them it took.
  mutating func readMarkedCard(_ lines: Lines) throws -> Int {
    collector.deck.format = markedFormat
    let first = lines[lines.startIndex]
    let marker = first.marker?.side
    let front = Self.side(startingAt: lines)
    if marker == .cloze {
      if let count = try readOcclusion(front) { return count }
      try readCloze(front)
      return front.count
    }
    guard let partner = marker?.partner else {
      try collector.report("this answer has no question; put a Q: line before it", line: first.number)
      return front.count
    }
    let rest = lines.dropFirst(front.count)
    guard let next = rest.first, next.marker?.side == partner else {
      let article = partner == .answer ? "an" : "a"
      let message = "this question has no answer; put \(article) \(partner.rawValue): line after it"
      try collector.report(message, line: first.number)
      return front.count
    }
    let back = Self.side(startingAt: rest)
    try readPair(lines.prefix(front.count + back.count), back: back, bothWays: marker == .term)
    return front.count + back.count
  }

  private mutating func readCloze(_ side: Lines) throws {
    let cloze = MarkdownCloze(bracketsIn: side.sideText)
    let slots: Slots = { text, _ in [Self.brackets.slot(side.sideRange, in: text)] }
    try add(side, format: markedFormat, note: cloze.source, slots: slots) { [latex] in
      guard !cloze.gaps.isEmpty else { throw CardFault("this cloze hides nothing; put [brackets] round the answer") }
      return try cloze.challenges(latex: latex)
    }
  }

  private mutating func readPair(_ lines: Lines, back: Lines, bothWays: Bool) throws {
    let front = lines[..<back.startIndex]
    var body = back
    let details = LabelledLines(takingFrom: &body)
    let (question, answer) = (front.sideText, body.sideText)
    let slots: Slots = { [body] text, wanted in
      [Slot(.question, front.sideRange, in: text), Slot(.answer, body.sideRange, in: text)]
        + details.slots(wanting: wanted, after: body.sideRange.upperBound)
    }
    try add(
      lines, format: markedFormat, note: question + answer, ids: [details.id].compactMap { $0 },
      tags: details.fields[.tags].words,
      slots: slots
    ) { [latex, embeds] in
      var challenges = try Self.challenges(
        embeds.shown(in: question), embeds.shown(in: answer), bothWays: bothWays, latex: latex)
      challenges[0].pronunciation = try details.fields[.pronunciation].nonEmpty.map(MarkdownText.plain)
      challenges[0].details.hint = try details.fields[.hint].nonEmpty.map(MarkdownText.plain)
      let extras = details.fields.filter { $0.role == .extra }
      return challenges.with(
        extras: try extras.map { ($0.name.nonEmpty, try MarkdownText.render($0.text, latex: latex)) })
    }
  }

  /// The lines of one side, which run to the next marker, rule, heading or one-line card.
  private static func side(startingAt lines: Lines) -> Lines {
    var hasText = !lines.prefix(1).sideText.trimmed.isEmpty
    let isLast = lines.first?.marker?.side.partner == nil
    for index in lines.indices.dropFirst() {
      let line = lines[index]
      if line.isRule || line.startsSide || (isLast && hasText && line.heading?.depth ?? 3 < 3) {
        return lines[..<index]
      }
      let startsParagraph = hasText && !line.isCode && lines[index - 1].isBlank
      if startsParagraph, headsOtherCards(at: index, in: lines) || isOneLineCard(at: index, in: lines) {
        return lines[..<index]
      }
      hasText = hasText || !line.isBlank
    }
    return lines
  }

  /// Whether a line is a heading over the cards that follow, rather than a part of the side above.
  private static func headsOtherCards(at index: Int, in lines: Lines) -> Bool {
    guard lines[index].isHeading else { return false }
    let following = lines[(index + 1)...].prefix(50)
    guard let next = following.first(where: { !$0.isBlank && !$0.isHeading }) else { return true }
    return next.isRule || next.startsSide || next.text.includes("::")
  }

  /// Whether a line is a one-line card. After a line that ends in a colon, it continues the side above instead.
  private static func isOneLineCard(at index: Int, in lines: Lines) -> Bool {
    guard InlineCard(lines[index].text) != nil else { return false }
    let previous = lines[..<index].last { !$0.isBlank }
    return previous?.text.trimmed.ends(":") != true
  }
}

extension MarkdownDeck.Lines {
  /// The side's text, without the marker that starts it.
  var sideText: String { text.slice(from: first?.marker?.length ?? 0) }

  var sideRange: Range<Int> { (first.map { $0.offset($0.marker?.length ?? 0) } ?? 0)..<range.upperBound }
}

/// The labelled lines that end an answer, for what hashcards has no place for.
private struct LabelledLines {
  private(set) var id: CardID?
  /// Each labelled line's field and range. The range includes the line end before it.
  private var lines: [(field: Field, range: Range<Int>)] = []

  init(takingFrom answer: inout MarkdownDeck.Lines) {
    while let last = answer.last, answer.count > 1, !last.isCode {
      let extra = last.text.after("Extra [")?.cut(at: "]: ").map {
        Field(.extra, name: $0, $1.trimmed, markup: .markdown)
      }
      let usual = Field.optional.lazy.compactMap { kind in
        last.text.after(kind.name + ": ").map {
          Field(kind.role, $0.trimmed, markup: kind.role == .tags ? .plain : .markdown)
        }
      }
      if let field = extra ?? usual.first {
        lines.insert((field, last.start - 1..<last.end), at: 0)
      } else if let comment = last.text.after("<!-- id: ") {
        id = (try? JSON(parsing: String(comment.trimmed.dropLast("-->".count))))?.text.map(CardID.init)
      } else if !last.isBlank {
        break
      }
      answer = answer.dropLast()
    }
  }

  var fields: [Field] { lines.map(\.field) }

  /// Returns a field's labelled line after a line end, or an empty string if `text` is empty, which removes the line.
  static func line(for field: Field, _ text: String) -> String {
    let label = field.role == .extra ? "Extra [\(field.name.substituting("]", ")"))]" : Field(field.role).name
    return text.isEmpty ? "" : "\n\(label): " + text.substituting("\n", "<br>")
  }

  func slots(wanting wanted: [Field], after answerEnd: Int) -> [Slot] {
    let end = lines.last?.range.upperBound ?? answerEnd
    let absent = MarkdownDeck.hashcardsWriter.fields(wanting: wanted).dropFirst(2).reduce(into: [Field]()) {
      absent, field in
      if (fields + absent).place(of: field) == nil { absent.append(field) }
    }
    return (lines + absent.map { ($0, end..<end) }).map { field, range in
      var shown = field
      shown.text = field.text.substituting("<br>", "\n")
      return Slot(field: shown, range: range) { Self.line(for: field, $0) }
    }
  }
}
