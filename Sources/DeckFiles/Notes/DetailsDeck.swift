import Content
import Learning
import Markup
import UnicodeText

/// A page of questions whose answers are folded away in `<details>`.
struct DetailsDeck: TextFormat {
  private typealias Line = MarkdownDocument.Line

  static let formats: [DeckFormat] = [.details]

  static let isMarked: Bool = true
  /// Words such as "show" that label folds on any page, and so do not mark a fold as a card.
  private static let openingWords: Set<String> = Set("spoiler reveal show click view see expand".words)
  private static let answerWords: Set<String> = Set(
    """
    answer answers solution explanation spoiler reveal show click view see expand ans a antwort lösung respuesta solución \
    réponse resposta risposta ответ відповідь odpowiedź 答案 答え 解答 回答 解析 정답 답 đáp cevap jawaban
    """.words)
  private static let fillerWords: Set<String> = Set("the to here me correct and my sample for".words)

  private let folds: [Fold]
  /// The summaries that only say that an answer follows.
  private let labels: Set<String>

  /// Claims a page if its folds are mostly cards and outnumber its other cards. A card of another kind may contain a
  /// fold, and a fold may only wrap a table.
  static func claim(on text: DeckText) throws -> Claim? {
    guard text.mayBeNotes, text.text.includes("<details") else { return nil }
    let lines = try MarkdownDocument(text.lines).lines
    let deck = DetailsDeck(Fold.all(in: lines))
    let cards = deck.folds.filter { deck.isLabelled($0) || Prose.isQuestion($0.title) || !$0.holdsList }
    let others = lines.count {
      $0.text.begins("Q:") && !$0.isCode || $0.isDivider
        || (!$0.isCode && InlineCard($0.text) != nil && $0.text.includes(" :: "))
    }
    let pairs = lines.count { !$0.isCode && $0.text.begins("A:") }
    guard cards.count * 2 > deck.folds.count, cards.count > min(others, pairs + lines.count(where: \.isDivider)) else {
      return nil
    }
    guard !text.givesOnlyMarkedCards else {
      let marked = cards.count {
        isAnswerWord($0.title)
          && $0.title.lowercased().words.contains { !openingWords.contains($0) && !fillerWords.contains($0) }
      }
      return marked * 2 > cards.count ? .certain : nil
    }
    let isSure = cards.contains { deck.isLabelled($0) || Prose.isQuestion($0.title) }
    return isSure ? .certain : text.isNamed ? (cards.count > 2 ? .likely : .lastResort) : nil
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    try text.collect(.details) { source, collector in
      let document = try MarkdownDocument(source, collector: &collector)
      let folds = Fold.all(in: document.lines)
      let labels = collector.layoutFact(.answerLabels) { DetailsDeck.usualTitles(of: folds).joined(separator: "\n") }
      try DetailsDeck(folds, labels: labels.pieces("\n")).read(document, into: &collector)
      try collector.reportOtherCards(in: document.lines)
    }
  }

  private init(_ folds: [Fold], labels: [String]? = nil) {
    self.folds = folds
    self.labels = Set(folds.map(\.title)).filter(Self.isAnswerWord).union(labels ?? Self.usualTitles(of: folds))
  }

  private static func usualTitles(of folds: [Fold]) -> [String] {
    Dictionary(folds.map { ($0.title, 1) }, uniquingKeysWith: +).filter { $1 > 2 && $1 * 3 > folds.count }.keys.sorted()
  }

  static func isAnswerWord(_ title: String) -> Bool {
    let words = title.lowercased().split { !$0.isLetter }.map(String.init).filter { !fillerWords.contains($0) }
    return words.allSatisfy { word in
      answerWords.contains(word)
        || (word.has(.han) && word.count < 7 && answerWords.contains { !$0.isASCII && word.includes($0) })
    }
      && (title.isEmpty || !words.isEmpty) && words != ["a"]
  }

  private func isLabelled(_ fold: Fold) -> Bool { labels.contains(fold.title) || fold.isHint }

  private func read(_ document: MarkdownDocument, into collector: inout CardCollector) throws {
    let labelled = folds.filter(isLabelled)
    let asked = labelled.filter { !$0.before.allSatisfy(\.isBlank) }
    let asksInHeadings = collector.layoutFact(.asksInHeadings) {
      asked.count { $0.before.contains(where: \.isHeading) } * 2 > asked.count
    }
    let asksInSummaries = collector.layoutFact(.asksInSummaries) { labelled.count * 10 < folds.count * 9 }
    var writer = BlockWriter { fields, last in
      guard !asksInSummaries else {
        return "<details>\n<summary>\(fields[.question])</summary>\n\n\(fields[.answer])\n</details>"
      }
      let marks = last?.prefix { $0 == "#" } ?? ""
      return
        "\(marks.isEmpty ? "" : marks + " ")\(fields[.question])\n\n<details><summary>Answer</summary>\n\n\(fields[.answer])\n</details>"
    }
    writer.isAlone = { note in
      let (first, last) = (
        asksInSummaries ? note.pieces("\n")[0].cut(at: "<details")?.before ?? "" : "",
        note.pieces("</details>").last ?? ""
      )
      return !Fold.plain(first + " " + last).contains(where: \.isLetter)
    }
    let latex = document.latex
    var (outline, rest) = (Outline(), folds[...])
    while let fold = rest.popFirst() {
      let followers = rest.prefix { isLabelled($0) && $0.before.allSatisfy(\.isBlank) }
      rest = rest.dropFirst(followers.count)
      let question = isLabelled(fold) ? Self.question(in: fold.before, startsAtHeading: asksInHeadings) : []
      for line in fold.before.dropLast(question.count) { outline.pass(line) }
      if let depth = question.first?.heading?.depth { outline.leave(to: depth) }
      guard isLabelled(fold) || Prose.isQuestion(fold.title) || asksInSummaries else {
        collector.deck.passedOverLines.append(fold.lines.lowerBound)
        continue
      }
      let all = [fold] + followers
      let span = SourceSpan(
        lines: (question.first?.number ?? fold.lines.lowerBound)...all[all.count - 1].lines.upperBound)
      let front =
        isLabelled(fold)
        ? Prose.question(in: question).nonEmpty ?? fold.outer.last ?? "" : Prose.unlabelled(fold.summary.trimmed)
      var metadata = NoteMetadata(
        span: span, context: outline.titles + fold.outer.map(Fold.plain), tags: document.frontMatter.tags,
        writer: writer)
      if all.count == 1, !fold.ranges.body.isEmpty,
        case let asked = isLabelled(fold) ? Prose.range(ofQuestion: question) : fold.ranges.summary, !asked.isEmpty
      {
        metadata.slots = { text, _ in [Slot(.question, asked, in: text), Slot(.answer, fold.ranges.body, in: text)] }
      }
      try collector.add(note: front, metadata) {
        guard fold.isClosed else { throw CardFault("this <details> is never closed; close it") }
        return [try Self.challenge(front, folds: all, latex: latex)]
      }
    }
  }

  /// Returns the question among the lines before a fold: their end, without the page's titles and introduction.
  private static func question(in before: [Line], startsAtHeading: Bool) -> ArraySlice<Line> {
    let filled = before[...].withoutClosingRules
    var start = filled.lastIndex(where: \.isAnyRule).map { $0 + 1 } ?? 0
    if let last = filled[start...].lastIndex(where: \.isHeading) {
      let depth = filled[last].heading?.depth
      let section = filled[start...last].lastIndex { $0.heading?.depth ?? .max < depth ?? 0 } ?? start
      let isAlone = filled[(last + 1)...].allSatisfy(\.isBlank)
      start =
        startsAtHeading || isAlone ? filled[section...].firstIndex { $0.heading?.depth == depth } ?? last : last + 1
    }
    if !startsAtHeading, start > 0 || before.first?.number == 1 {
      start = filled[start...].firstIndex { !$0.isCode && Prose.labelLength(of: $0.text) > 0 } ?? start
    }
    return before[start...].drop(while: \.isBlank)
  }

  /// Makes the card of a question and its folds. A ticked option would give the answer away, so the tick is removed and
  /// the option becomes the answer.
  private static func challenge(_ question: String, folds: [Fold], latex: LaTeX) throws -> Challenge {
    var ticked: [String] = []
    let lines = question.pieces("\n").map { line -> String in
      guard let option = TypedList.withoutBullet(line) else { return line }
      let right = option.after("[x] ") ?? option.after("[X] ")
      ticked += right.map { [$0] } ?? []
      return (right ?? option.after("[ ] ")).map { "- " + $0 } ?? line
    }
    var front = try Fold.side(lines.joined(separator: "\n"), latex: latex)
    var backs = folds.filter { !$0.isHint }[...]
    if backs.isEmpty {
      backs = folds[...]
    } else {
      front.hint = try folds.first(where: \.isHint).map { try Fold.side($0.body, latex: latex).text.plain }
    }
    var back = try Fold.side(
      ticked.isEmpty ? backs.popFirst()?.body ?? "" : ticked.joined(separator: "\n"), latex: latex)
    for (place, fold) in backs.enumerated() {
      back.add(extra: try Fold.side(fold.body, latex: latex), name: fold.title.nonEmpty, place: place)
    }
    return Challenge(front: front, back: back)
  }
}
