import Learning
import UnicodeText

/// Cards as slides: between rules, with a pause between the sides.
enum SlideDeck: TextFormat {
  private typealias Lines = ArraySlice<MarkdownDocument.Line>

  static let formats: [DeckFormat] = [.slides]
  static let isMarked: Bool = true
  static let pause: String = ". . ."

  static func claim(on text: DeckText) throws -> Claim? {
    guard text.mayBeNotes, text.sample.contains(where: { $0.trimmed == pause || $0 == "?" }) else { return nil }
    let lines = try MarkdownDocument(text.opening).lines
    let slides = slides(in: lines, rule: usualRule(in: lines))
    let divided = slides.filter { divider(in: $0) != nil }
    let isSure = divided.count > 1 || divided.first?.contains { $0.text.trimmed == pause } == true
    return isSure && divided.count * 2 >= slides.count ? .certain : nil
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    try text.collect(.slides) { source, collector in
      let document = try MarkdownDocument(source, collector: &collector)
      let latex = document.latex
      var outline = Outline()
      let rule = collector.layoutFact(.rule) { usualRule(in: document.lines) }
      let writer = BlockWriter(gap: .rule) { fields, _ in "\(fields[.question])\n\n\(pause)\n\n\(fields[.answer])" }
      for (place, slide) in slides(in: document.lines, rule: rule).enumerated() {
        let line = slide[slide.startIndex].number
        if let divider = divider(in: slide) {
          let answer = slide[(divider + 1)...].filter { $0.isCode || $0.text.trimmed != pause }.text
          let question = slide[..<divider].text.trimmed
          var metadata = NoteMetadata(
            span: slide.sourceSpan, context: outline.titles, tags: document.frontMatter.tags, writer: writer)
          metadata.slots = { text, _ in
            [
              Slot(.question, slide[..<divider].range, in: text),
              Slot(.answer, slide[(divider + 1)...].range, in: text),
            ]
          }
          try collector.add(note: slide.text, metadata) {
            try MarkdownDeck.challenges(
              question.includes("\n") ? question : slide.first?.heading?.title ?? question, answer, bothWays: false,
              latex: latex)
          }
        } else if slide.first?.isHeading == true && (place == 0 || !Prose.isQuestion(slide[slide.startIndex].text)) {
          for heading in slide { outline.pass(heading) }
          collector.deck.passedOverLines.append(line)
        } else {
          try collector.report("this slide has no answer; put '\(pause)' on a line before one", line: line)
        }
      }
    }
  }

  /// Returns the length of the file's commonest rule. Only such rules divide slides, so others can stand inside a card.
  private static func usualRule(in lines: [MarkdownDocument.Line]) -> Int {
    commonest(lines.filter(\.isAnyRule).map(\.text.trimmed.utf8.count))?.value ?? 3
  }

  private static func slides(in lines: [MarkdownDocument.Line], rule usual: Int) -> [Lines] {
    return lines.split { $0.isAnyRule && $0.text.trimmed.utf8.count == usual }.map { $0.drop(while: \.isBlank) }.filter
    { !$0.isEmpty }
  }

  /// Returns the index of the line between a slide's sides: a pause, or a lone `?` after a blank line, which Obsidian's
  /// divider never follows.
  private static func divider(in slide: Lines) -> Int? {
    if let pause = slide.firstIndex(where: { !$0.isCode && $0.text.trimmed == pause }) { return pause }
    let marks = slide.indices.dropFirst().filter { slide[$0].isDivider }
    return marks.count == 1 && slide[marks[0] - 1].isBlank ? marks[0] : nil
  }
}
