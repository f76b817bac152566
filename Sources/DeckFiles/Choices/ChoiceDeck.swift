import Learning
import Markup
import Platform
import UnicodeText

/// A question bank as text: each question, its choices on the lines below, and a tick or a line for the right one.
enum ChoiceDeck: TextFormat {
  private typealias Line = MarkdownDocument.Line
  private typealias Lines = ArraySlice<Line>

  private struct Item {
    var stem: Lines = []
    var options: [(choice: Choice, lines: Lines)]
    var key: (line: Line, text: String)?
    /// All that follows the choices, up to the next question.
    var rest: Lines = []

    var question: BankQuestion {
      var choices = options.map {
        Choice(label: $0.label, Prose.dedented([$0.text] + $1.dropFirst().map(\.text)), isRight: $0.isRight)
      }
      let bold = choices.indices.filter { choices[$0].text.begins("**") && choices[$0].text.ends("**") }
      if bold.count == 1 {
        choices[bold[0]].text = String(choices[bold[0]].text.dropFirst(2).dropLast(2))
        if key == nil, !choices.contains(where: \.isRight) { choices[bold[0]].isRight = true }
      }
      return BankQuestion(stem: Prose.question(in: stem), choices: choices, key: key?.text ?? "")
    }
    var kind: Layout.AnswerKey { key == nil || options.contains(where: \.choice.isRight) ? .mark : .letter }
    var isAnswered: Bool { (try? question.answered(by: kind)) != nil }
  }

  static let formats: [DeckFormat] = [.choices]
  static let isMarked: Bool = true
  private static let keyLabels: Set<String> = Set(
    "answer answers ans key solution correct antwort respuesta resposta réponse risposta ответ 答案 正确答案 正解 정답".words)

  static func claim(on text: DeckText) throws -> Claim? {
    guard text.mayBeNotes, text.sample.lazy.compactMap(Choice.init(line:)).prefix(2).count(where: { _ in true }) == 2
    else { return nil }
    let lines = try MarkdownDocument(text.opening).lines
    let items = items(in: lines)
    let asking = items.count {
      $0.key != nil || Prose.isQuestion($0.stem.text.trimmed) || $0.stem.text.includes("? ")
        || $0.stem.text.includes("Q") && $0.stem.first?.isHeading == true
    }
    let others = lines.count { $0.isDivider || $0.text.begins("Q:") && $0.startsSide || LogseqBlock.isTagged($0.text) }
    let (folds, answered) = (lines.count { $0.text.includes("<details") }, items.filter(\.isAnswered))
    let headings = lines.count { $0.heading.map { Prose.isQuestion($0.title) } == true }
    guard asking * 2 > items.count, items.count * 2 > max(folds, headings) else { return nil }
    let keyed = answered.count { $0.key != nil }
    // A list of things to do has ticks too, but seldom just one each time.
    let ticked = answered.count { $0.key == nil && $0.question.choices.count(where: \.isRight) == 1 }
    if (keyed + ticked) * 2 > max(items.count, others), keyed > 0 || ticked > (text.isNamed ? 1 : 2) { return .certain }
    let isLettered = items.count { $0.options[0].choice.label?.isLetter == true } > max(2, items.count / 2)
    guard isLettered, others + folds == 0, text.isNamed, !text.reading.acceptsBestGuess else { return nil }
    throw Failure(
      "looks like a question bank, but does not say which choices are right; put a line such as 'Answer: B' under each",
      file: text.path, line: items.first { !$0.isAnswered }?.stem.first?.number)
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    try text.collect(.choices) { source, collector in
      let document = try MarkdownDocument(source, collector: &collector)
      let latex = document.latex
      func render(_ side: String) throws -> CardSide {
        text.isCalledMarkdown ? try Fold.side(side, latex: latex) : CardSide(side)
      }
      for item in items(in: document.lines) {
        let span = (item.stem + item.options.flatMap(\.lines) + item.rest).sourceSpan
        var metadata = NoteMetadata(span: span, tags: document.frontMatter.tags, writer: BlockWriter { _, _ in nil })
        metadata.slots = { source, _ in slots(of: item, in: source, markup: text.isCalledMarkdown ? .markdown : .plain)
        }
        try collector.add(note: item.stem.text, metadata) {
          let explanation = item.rest.filter { $0.number > item.key?.line.number ?? 0 && !$0.isAnyRule }
          guard let question = try item.question.answered(by: item.kind) else { return [] }
          return try [question.challenge(render: render)].with(extras: [(nil, render(explanation.text.trimmed))])
        }
      }
    }
  }

  private static func slots(of item: Item, in text: String, markup: Field.Markup) -> [Slot] {
    func slot(_ role: ParsedDeck.Role, name: String? = nil, _ part: String, in lines: Lines) -> Slot? {
      guard !part.isEmpty else { return nil }
      // The part ends its line, but for marks.
      guard let first = lines.first, let tail = first.text.pieces(part).last, first.text.includes(part) else {
        return nil
      }
      let column = first.text.utf8.count - tail.utf8.count - part.utf8.count
      return Slot(
        role, name: name,
        first.offset(column)..<(lines.count > 1 ? lines.range.upperBound : first.offset(column + part.utf8.count)),
        in: text, markup: markup)
    }
    let choices = zip("ABCDEFGH", item.options).map {
      slot(.choice, name: "Choice \($0)", $1.choice.text, in: $1.lines)
    }
    return [Slot(.question, Prose.range(ofQuestion: item.stem), in: text, markup: markup)]
      + (choices + [item.key.flatMap { slot(.answer, $0.text, in: [$0.line]) }]).compactMap { $0 }
  }

  private static func items(in lines: [Line]) -> [Item] {
    var (items, start, index): ([Item], Int, Int) = ([], 0, 0)
    func splitOffStem(_ between: Lines, isLast: Bool) -> Lines {
      guard let last = items.indices.last else { return between[startOfStem(in: between)...] }
      let own = between.prefix {
        $0.heading.map { key(in: $0.title) != nil || DetailsDeck.isAnswerWord($0.title) } != false
      }
      let found = keyLine(in: own)
      let after = between[(found.map { $0.index + 1 } ?? between.startIndex)...]
      let stem = isLast ? after.firstIndex(where: \.isHeading) ?? after.endIndex : startOfStem(in: after)
      items[last].key = found.map { (lines[$0.index], $0.text) }
      items[last].rest = between[..<min(stem, max(own.endIndex, after.startIndex))].withoutClosingRules
      return between[stem...]
    }
    while index < lines.count {
      let options = options(startingAt: lines[index...])
      guard let end = options.last?.lines.endIndex, options.count > 1,
        options[0].choice.label != "1"
          || lines[end...].first(where: { !$0.isBlank }).flatMap({ key(in: $0.text) }) != nil
      else {
        index += 1
        continue
      }
      items.append(
        Item(stem: splitOffStem(lines[start..<index], isLast: false).drop(while: \.isBlank), options: options))
      (start, index) = (end, end)
    }
    _ = splitOffStem(lines[start...], isLast: true)
    return items
  }

  /// Returns the choices that the lines start with, each with the indented lines and code under it. Their labels must
  /// be consecutive, or each must have a box.
  private static func options(startingAt lines: Lines) -> [(choice: Choice, lines: Lines)] {
    var options: [(choice: Choice, lines: Lines)] = []
    var rest = lines
    while options.count < 12, let line = rest.first, !line.isCode, let choice = Choice(line: line.text) {
      let labels = String((options.map(\.choice) + [choice]).map { $0.label ?? "-" })
      guard ["abcdefgh", "123456", "------------"].contains(where: { $0.begins(labels) }) else { break }
      let body = rest.dropFirst().prefix(60).prefix {
        $0.isCode || $0.isBlank || ($0.text.begins("  ") && Choice(line: $0.text) == nil && key(in: $0.text) == nil)
      }
      options.append((choice, rest[..<(body.lastIndex { !$0.isBlank }.map { $0 + 1 } ?? body.startIndex)]))
      rest = rest[body.endIndex...]
    }
    return options
  }

  /// Finds the line that gives the answer: one such as `Answer: B`, or a bare letter straight after the choices or
  /// after a word for "answer".
  private static func keyLine(in lines: Lines) -> (index: Int, text: String)? {
    var expectsKey = true
    for index in lines.indices.prefix(12) where !lines[index].isCode {
      let (bare, labelled) = (plain(lines[index].text), key(in: lines[index].text))
      if let labelled, !labelled.isEmpty { return (index, labelled) }
      let isLabel = labelled != nil || DetailsDeck.isAnswerWord(bare)
      let isLetter = bare.count == 1 || Choice(line: bare)?.label?.isLetter == true
      if expectsKey, !isLabel || bare.count == 1, isLetter { return (index, bare) }
      expectsKey = isLabel
    }
    return nil
  }

  /// Returns the text after a label such as `Answer:`, which may be empty. Nil if the line has no such label.
  private static func key(in line: String) -> String? {
    guard line.utf8.count < 600, case let bare = plain(line).substituting("：", ":"),
      let (label, rest) = bare.cut(at: ":") ?? bare.cut(at: " is ") ?? bare.cut(at: " - ") ?? bare.cut(at: ". ")
    else { return nil }
    let words = label.lowercased().split { !$0.isLetter }.map(String.init).filter {
      !["the", "right", "option", "s", "show"].contains($0)
    }
    return !words.isEmpty && words.allSatisfy(keyLabels.contains) ? rest.trimmed : nil
  }

  private static func plain(_ line: String) -> String {
    let bare = line.replacingEnclosed(from: "<", to: ">") { _, _ in "" }.substituting("**", "")
    return String(bare.drop { "#>-* \t".contains($0) }).trimmed
  }

  /// Returns the index of the line where the next question starts: at its heading or number, or else after the
  /// explanation of the previous question.
  private static func startOfStem(in lines: Lines) -> Int {
    let filled = lines.withoutClosingRules
    let floor = filled.lastIndex { $0.isAnyRule || $0.text.includes("</details>") }.map { $0 + 1 } ?? lines.startIndex
    let heading = filled[floor...].lastIndex(where: \.isHeading)
    if let heading, let title = lines[heading].heading?.title,
      Prose.isQuestion(title) || Prose.labelLength(of: title + ". x") > 0 || heading == filled.endIndex - 1
    {
      return heading
    }
    let below = filled[(heading.map { $0 + 1 } ?? floor)...].drop(while: \.isBlank)
    if let numbered = below.firstIndex(where: {
      !$0.isCode && Prose.labelLength(of: $0.text.substituting("**", "")) > 0
    }) {
      return numbered
    }
    guard below.first.map({ plain($0.text).lowercased().begins("expla") || $0.text.begins(">") }) == true else {
      return below.startIndex
    }
    return below.firstIndex(where: \.isBlank) ?? below.startIndex + 1
  }
}
