import Content
import Learning
import Markup
import UnicodeText

/// Cards that are typed a side to a line, with a blank line between them.
enum BarePairs: TextFormat {
  static let formats: [DeckFormat] = [.barePairs]
  private static let separators: [String] = ["\t", "::", " - ", " – ", "=", ";", "|", ": "]

  /// Claims a file if nine in ten paragraphs have two lines, and few lines look like rows or headings.
  static func claim(on text: DeckText) -> Claim? {
    let sample = text.opening.prefix(300)
    let paragraphs = sample.split { $0.trimmed.isEmpty }
    let isWrappedProse =
      text.isCalledMarkdown && sample.count { $0.count >= MarkdownText.wrappedLength } * 4 > sample.count
    guard paragraphs.count > 1, paragraphs.count(where: { $0.count == 2 }) * 10 >= paragraphs.count * 9, !isWrappedProse
    else { return nil }
    return sample.count(where: looksLikeRowOrHeading) * 2 < paragraphs.count ? .likely : nil
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    let writer = BlockWriter(markup: .plain) { fields, _ in fields[.question] + "\n" + fields[.answer] }
    return try text.collect(.barePairs) { source, collector in
      let lines = zip(source, collector.lineStarts).enumerated().map {
        MarkdownDocument.Line(number: $0 + 1, text: $1.0, isCode: false, start: $1.1)
      }
      for paragraph in lines.split(whereSeparator: \.isBlank) {
        let sides = [paragraph.prefix(1), paragraph.dropFirst()]
        var metadata = NoteMetadata(span: paragraph.sourceSpan, writer: writer)
        metadata.slots = { text, _ in
          zip([.question, .answer], sides).map { Slot($0, $1.range, in: text, markup: .plain) }
        }
        try collector.add(note: "", metadata) { [Challenge(sides[0].text.trimmed, sides[1].text.trimmed)] }
      }
    }
  }

  private static func looksLikeRowOrHeading(_ line: String) -> Bool {
    let hasBareComma = line.includes(",") && !line.includes(", ")
    return hasBareComma || line.begins("#") || line.begins("- ") || line.includes("```")
      || separators.contains(where: line.includes)
  }
}
