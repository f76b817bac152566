import Content
import Learning
import Markup
import UnicodeText

/// Study notes, in which each heading asks and its body answers.
enum HeadingDeck: TextFormat {
  private typealias Lines = ArraySlice<MarkdownDocument.Line>

  static let formats: [DeckFormat] = [.headings]

  /// Any note has headings, so the claim is a last resort, unless they plainly ask and nothing under them is a card.
  static func claim(on text: DeckText) throws -> Claim? {
    guard text.isNamed, text.mayBeNotes, text.sample.contains(where: { $0.begins("#") }) else { return nil }
    let lines = try MarkdownDocument(text.opening).lines.filter { !$0.isCode && !$0.isBlank }
    let titles = lines.compactMap(\.heading).map(\.title)
    guard titles.count > (text.isCalledMarkdown ? 0 : 1) else { return nil }
    // Under headings that nearly all ask, a table or a list is an answer.
    let areQuestions = titles.count { Prose.isQuestion($0) || ($0.begins("Q") && asks($0)) } * 4 >= titles.count * 3
    let rows =
      areQuestions
      ? 0 : lines.count { $0.text.begins("|") || [" - ", " = ", " – "].contains(where: $0.text.trimmed.includes) }
    let hasCards =
      Hascard.blocks(in: lines) != nil
      || lines.contains { line in
        line.startsSide || line.isDivider || (!areQuestions && InlineCard(line.text)?.shape == .plain)
          || ["#flashcards", "{{c"].contains(where: line.text.includes)
      }
    return titles.count > 2 && mostlyAsk(titles) && !hasCards && rows * 3 < lines.count ? .likely : .lastResort
  }

  static func explains(_ deck: ParsedDeck, _ text: DeckText) -> Bool { deck.cards.count > 1 }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    try text.collect(.headings) { source, collector in
      let document = try MarkdownDocument(source, collector: &collector)
      let depth = Optional(collector.layoutFact(.askingDepth) { askingDepth(in: document.lines) ?? 0 }).flatMap {
        $0 > 0 ? $0 : nil
      }
      let sections = sections(in: document.lines, askingAt: depth)
      let writer = BlockWriter { fields, last in
        "\(last?.prefix { $0 == "#" } ?? "##") \(fields[.question])\n\n\(fields[.answer])"
      }
      let latex = document.latex
      var outline = Outline()
      for (place, section) in sections.enumerated() {
        guard let (own, title) = section.first?.heading else { continue }
        outline.leave(to: own)
        defer { outline.enter(Prose.unlabelled(title), at: own) }
        let isParent = sections[safe: place + 1]?.first?.heading?.depth ?? 0 > own
        let isTitle = place == 0 && isParent && !sections.dropFirst().contains { $0.first?.heading?.depth == own }
        let body = section.dropFirst()
        let isContents =
          title.lowercased().ends("table of contents") || body.allSatisfy { $0.isBlank || $0.text.includes("](#") }
        if isTitle || (own < depth ?? 0 && !Prose.isQuestion(title)) || (isContents && (isParent || !body.isEmpty)) {
          collector.deck.passedOverLines.append(section[section.startIndex].number)
          continue
        }
        // A lone `%` ends a question that goes on below its heading.
        let divider = body.firstIndex { !$0.isCode && $0.text.trimmed == "%" }
        let (asked, below) = (
          section[..<(divider ?? body.startIndex)], body[(divider.map { $0 + 1 } ?? body.startIndex)...]
        )
        var metadata = NoteMetadata(
          span: section.sourceSpan, context: outline.titles, tags: document.frontMatter.tags, writer: writer)
        metadata.slots = { text, _ in
          [Slot(.question, Prose.range(ofQuestion: asked), in: text), Slot(.answer, below.range, in: text)]
        }
        try collector.add(note: section.text, metadata) {
          [try challenge(Prose.unlabelled(title) + "\n" + asked.dropFirst().text, answer: below, latex: latex)]
        }
      }
    }
  }

  private static func asks(_ title: String) -> Bool { Prose.isQuestion(title) || Prose.labelLength(of: title) > 0 }
  private static func mostlyAsk(_ titles: [String]) -> Bool { titles.count(where: asks) * 2 > titles.count }

  /// Returns the depth of the headings that ask questions, or nil if no one depth stands out.
  private static func askingDepth(in lines: [MarkdownDocument.Line]) -> Int? {
    let headings = lines.compactMap(\.heading)
    let asking = commonest(headings.filter { asks($0.title) }.map(\.depth))
    return asking.flatMap { depth, count in
      let isUsual = mostlyAsk(headings.filter { $0.depth == depth }.map(\.title))
      let areQuestions = headings.count { $0.depth == depth && Prose.isQuestion($0.title) } * 2 > count
      return isUsual && (areQuestions || count * 2 > headings.count) ? depth : nil
    }
  }

  /// Splits the lines at their headings. A heading deeper than `depth` is part of an answer, unless it is a question.
  private static func sections(in lines: [MarkdownDocument.Line], askingAt depth: Int?) -> [Lines] {
    let starts = lines.indices.filter {
      lines[$0].heading.map { $0.depth <= depth ?? .max || Prose.isQuestion($0.title) } == true
    }
    return zip(starts, starts.dropFirst() + [lines.count]).map { lines[$0..<$1].withoutClosingRules }
  }

  private static func challenge(_ question: String, answer below: Lines, latex: LaTeX) throws -> Challenge {
    // A last line such as `#Title` is a heading that lacks its space, and no part of the answer.
    let answer = Prose.dedented(
      below.dropLast(
        below.last.map {
          !$0.isCode && $0.text.begins("#") && $0.text.dropFirst().first?.isUppercase == true && !$0.isTagLine
        } == true ? 1 : 0
      ).map(\.text))
    return try MarkdownDeck.challenges(question, Prose.withoutLoneBullet(answer), bothWays: false, latex: latex)[0]
  }
}
