import Content
import Learning
import Markup
import UnicodeText

/// A Logseq page: a block tagged `#card` asks, and its children answer.
struct LogseqDeck: TextFormat {
  static let formats: [DeckFormat] = [.logseq]
  static let isMarked: Bool = true
  static let cardTags: [String] = ["#[[card]]", "[[card]]", "#card", "#flashcard"]

  private static let idLength: Int = 36

  private let blocks: [LogseqBlock]
  private let latex: LaTeX
  private let embeds: Embeds

  private static var gaps: BlockWriter.Gaps {
    BlockWriter.Gaps(
      mark: { "{{cloze \($0.text)\($0.hint.map { "\\\\" + $0 } ?? "")}}" }, find: MarkdownCloze.init(logseq:))
  }

  private static var writer: BlockWriter {
    BlockWriter(gap: .none, room: [.tags], gaps: gaps) { fields, _ in
      let head = "- \(fields[.question]) #card" + fields[.tags].words.map { " #" + $0 }.joined()
      return fields[.answer].isEmpty ? head : head + "\n" + children(fields[.answer], margin: "\t")
    }
  }

  static func claim(on text: DeckText) throws -> Claim? {
    guard text.mayBeNotes,
      ["#card", "[[card]]", "#Card", "[[Card]]", "#flashcard", "card-repeats::"].contains(where: text.text.includes)
    else { return nil }
    // Logseq keeps its schedules in properties.
    guard !text.text.includes("<!--SR:") || text.text.includes("card-repeats::") || text.reading.acceptsBestGuess else {
      return nil
    }
    let lines = try MarkdownDocument(text.lines).lines
    let others = lines.count {
      $0.startsSide || $0.isDivider || $0.text.begins("#flashcards")
        || !$0.isCode && InlineCard($0.text)?.shape == .plain && !$0.text.includes(":: ")
    }
    return LogseqBlock.all(in: lines).count(where: \.isCard) > others ? .certain : nil
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    try text.collect(.logseq) { source, collector in
      // A fence may open straight after a bullet, which only the blocks can tell.
      var isInConflict = false
      let lines = try source.enumerated().filter {
        try !collector.reportsConflict($1, line: $0 + 1, isInside: &isInConflict)
      }
      let blocks = LogseqBlock.all(
        in: lines.map {
          MarkdownDocument.Line(number: $0 + 1, text: $1, isCode: false, start: collector.lineStarts[$0])
        })
      let (document, embeds) = (try MarkdownDocument(source), Embeds(of: text))
      try LogseqDeck(blocks: blocks, latex: document.latex, embeds: embeds).read(into: &collector)
      collector.deck.embeddedFiles = embeds.files
      try collector.reportOtherCards(in: document.lines)
    }
  }

  private func read(into collector: inout CardCollector) throws {
    var outline = Outline()
    var cardEnd = 0
    for (place, block) in blocks.enumerated() {
      outline.leave(to: block.depth)
      defer {
        outline.enter(markdown(block.untagged.text.pieces("\n")[0], embedding: false).withoutGaps, at: block.depth)
      }
      guard block.isCard else {
        if place >= cardEnd, block.content.contains(where: { $0.includes(Self.clozeOpener) }) {
          collector.deck.passedOverLines.append(block.lines.lowerBound)
        }
        continue
      }
      guard block.depth < InputLimits.nesting else {
        try collector.report(CardFault.tooDeep.message, line: block.lines.lowerBound)
        continue
      }
      let children = blocks[(place + 1)...].prefix { $0.depth > block.depth }
      cardEnd = max(cardEnd, children.endIndex)
      var (text, tags) = block.untagged
      // A block that holds only the card tag takes its question from its parent.
      if text.isEmpty, let parent = blocks[..<place].last(where: { $0.depth < block.depth }) {
        text = parent.untagged.text.substituting("#[[", "[[")
      }
      let last = children.last { !$0.content.isEmpty } ?? block
      let metadata = NoteMetadata(
        span: SourceSpan(lines: block.lines.lowerBound...last.lines.upperBound), context: outline.titles, tags: tags,
        progress: [block.progress], writer: Self.writer,
        slots: Self.slots(
          of: block,
          answer: children.first.map {
            collector.range(ofLines: $0.lines.lowerBound...max($0.lines.lowerBound, last.lines.upperBound))
          }))
      try collector.add(note: text, metadata) { [try challenge(markdown(text), answer: answer(of: children))] }
    }
  }

  /// Returns a card's editable fields. The answer is its children without their indentation, and a lone child without
  /// its bullet.
  private static func slots(of block: LogseqBlock, answer: Range<Int>?) -> Slots {
    { text, wanted in
      let (line, column) = block.head
      let marks = cardTags.compactMap { tag in
        line.text.offset(of: " " + tag, from: column).map { $0..<$0 + tag.utf8.count + 1 }
      }
      guard let mark = marks.min(by: { $0.lowerBound < $1.lowerBound }) else { return [] }
      let (question, tags) = (
        line.offset(column)..<line.offset(mark.lowerBound), line.text.slice(from: mark.upperBound).words
      )
      var slots = [
        line.text.includes(clozeOpener) ? gaps.slot(question, in: text) : Slot(.question, question, in: text)
      ]
      if let answer, !line.text.includes(clozeOpener) {
        let margin = String(text.slice(answer).prefix { $0 == " " || $0 == "\t" })
        let lines = text.slice(answer).pieces("\n").map { $0.after(margin) ?? $0 }
        let isLone = lines.dropFirst().allSatisfy { $0.begins("  ") && !$0.trimmed.begins("- ") }
        let shown = (isLone ? lines.map { String($0.dropFirst(2)) } : lines).joined(separator: "\n")
        slots.append(
          Slot(field: Field(.answer, shown, markup: .markdown), range: answer) { children($0, margin: margin) })
      }
      guard tags.allSatisfy({ $0.begins("#") }), !tags.isEmpty || wanted.contains(where: { $0.role == .tags }) else {
        return slots
      }
      return slots + [
        Slot(tags: tags.map { $0.slice(from: 1) }, at: line.offset(mark.upperBound)..<line.end) {
          $0.map { " #" + $0 }.joined()
        }
      ]
    }
  }

  private static func children(_ answer: String, margin: String) -> String {
    let isList = answer.begins("- ") && answer.includes("\n")
    return answer.pieces("\n").enumerated().map { margin + (isList ? "" : $0 == 0 ? "- " : "  ") + $1 }.joined(
      separator: "\n")
  }

  fileprivate static let clozeOpener: String = "{{cloze "

  /// Makes a block's card. All its clozes are hidden together, and its children are then an extra.
  private func challenge(_ question: String, answer: String) throws -> Challenge {
    let clozes = try MarkdownCloze(logseq: question).challenges(latex: latex)
    guard clozes.isEmpty else { return clozes.with(extras: [(nil, try MarkdownText.render(answer, latex: latex))])[0] }
    // With no children, the lines after the first are the answer.
    let (front, back) = answer.isEmpty ? question.cut(at: "\n") ?? (question, "") : (question, answer)
    return try MarkdownDeck.challenges(front, back, bothWays: false, latex: latex)[0]
  }

  private func answer(of children: ArraySlice<LogseqBlock>, embedding: Bool = true) -> String {
    let filled = children.filter { !$0.content.isEmpty }
    let top = filled.map(\.depth).min() ?? 0
    let isList = filled.count { $0.depth == top } > 1
    return filled.map { child in
      let (text, level) = (
        markdown(child.untagged.text, embedding: embedding).withoutGaps, child.depth - top - (isList ? 0 : 1)
      )
      guard level >= 0, !text.begins("```"), !text.begins("|") else { return text }
      return String(repeating: "  ", count: min(level, 10)) + "- " + text
    }.joined(separator: "\n")
  }

  /// Converts Logseq's own syntax to Markdown: embeds, block references, picture sizes and highlights. Embeds inside
  /// embedded text are dropped.
  private func markdown(_ text: String, embedding: Bool = true) -> String {
    let prose = MarkdownSpans.split(text).map { span in
      guard span.kind == .prose else { return span.text }
      return span.text.replacingEnclosed(from: "{{embed ", to: "}}") { _, target in
        guard embedding else { return "" }
        guard let page = target.trimmed.after("[[")?.dropLast(2) else {
          return embeds.blocks(withID: String(target.trimmed.dropFirst(2).dropLast(2))).map {
            answer(of: $0, embedding: false)
          } ?? target
        }
        let lines = embeds.lines(ofNote: page.description.substituting("/", "___"))
        return lines.map { answer(of: LogseqBlock.all(inSource: $0)[...], embedding: false) } ?? target
      }
      .replacingEnclosed(from: "((", to: "))") { _, id in
        guard id.count == Self.idLength, !id.includes(" ") else { return nil }
        let referent = embeds.blocks(withID: id)?.first?.untagged.text.pieces("\n")[0]
        return referent.map { String($0.drop(while: "# ".contains)) } ?? "(see another page)"
      }
      .replacingEnclosed(from: "{:", to: "}") { before, _ in before.ends(")") ? "" : nil }.substituting("^^", "**")
    }.joined()
    let title = prose.drop { $0 == "#" }
    return title.first == " " ? String(title.dropFirst()) : prose
  }
}

extension MarkdownCloze {
  /// Finds Logseq's gaps: `{{cloze text}}`, or with a cue, `{{cloze text\\cue}}`.
  fileprivate init(logseq source: String) {
    self.init(source, from: LogseqDeck.clozeOpener, to: "}}") { gap in
      guard !gap.text.includes("$"), let (text, cue) = gap.text.cut(at: "\\\\") else { return }
      (gap.text, gap.hint) = (text.trimmed, cue.trimmed)
    }
  }
}

extension String {
  fileprivate var withoutGaps: String { MarkdownCloze(logseq: self).filled }
}
