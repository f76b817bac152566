import Learning
import UnicodeText

/// hascard's cards: `# question`, a body, and `---`.
enum Hascard {
  typealias Block = ArraySlice<MarkdownDocument.Line>

  /// The file's cards, if most of it is made of them and none of it is another app's.
  static func blocks(in lines: [MarkdownDocument.Line]) -> [Block]? {
    let isOtherApps = lines.contains { line in
      !line.isCode
        && (line.text.begins("Q:") || line.text.begins("C: ") || line.text.begins("#flashcards")
          || line.text.trimmed == "?"
          || line.text.includes("|--") || line.text.includes("| --"))
    }
    guard !isOtherApps, lines.contains(where: \.isRule) else { return nil }
    let blocks = lines.split(whereSeparator: \.isRule).map { $0.drop(while: \.isBlank) }.filter { !$0.isEmpty }
    let cards = blocks.filter { $0.first?.text.begins("# ") == true }
    let withColons = cards.count { $0.contains { !$0.isCode && MarkdownSpans.masked($0.text).includes("::") } }
    let plain = cards.count { $0.count(where: \.isHeading) == 1 }
    guard plain * 2 > blocks.count, withColons * 2 < cards.count else { return nil }
    // A question starts a card even where the rule before it was forgotten.
    return blocks.flatMap { block -> [Block] in
      let starts = block.indices.filter {
        $0 == block.startIndex || (block[$0].isHeading && block[$0].text.begins("# "))
      }
      return zip(starts, starts.dropFirst() + [block.endIndex]).map { block[$0..<$1] }
    }
  }

  static func challenge(_ block: Block) throws -> Challenge {
    guard var heading = block.first?.text.after("# ") else {
      throw CardFault("this card has no question; start it with '# '")
    }
    let body = block.dropFirst()
    let leadIn = body.prefix { option(in: $0.text) == nil }
    var options: [(text: String, isRight: Bool)?] = []
    for line in body.dropFirst(leadIn.count) where !line.isBlank {
      if line.text.begins(" "), option(in: line.text.trimmed) == nil, let last = options.last ?? nil {
        options[options.count - 1] = (last.text + " " + line.text.trimmed, last.isRight)
      } else {
        options.append(option(in: line.text.trimmed))
      }
    }
    let right = options.compactMap { $0?.isRight == true ? $0?.text : nil }
    let wrong = options.compactMap { $0?.isRight == false ? $0?.text : nil }
    if right.count + wrong.count == options.count, !right.isEmpty, !wrong.isEmpty || body.text.includes("[*]") {
      heading += "\n" + leadIn.text
      var challenge = Challenge(
        front: try MarkdownText.render(heading), back: try MarkdownText.render(right.joined(separator: "\n")))
      for text in options.compactMap({ $0?.text }) {
        challenge.question.append("\n• " + (try MarkdownText.render(text).text.text), style: .ornament)
      }
      challenge.extras.wrongChoices = try wrong.map { try MarkdownText.render($0).text.plain }
      return challenge
    }
    var cloze = MarkdownCloze(body.text.trimmed, opener: "_", closer: "_")
    let alternatives = cloze.gaps.map { $0.text.pieces("|").map(\.trimmed) }
    for index in cloze.gaps.indices { cloze.gaps[index].text = alternatives[index].joined(separator: " / ") }
    guard var challenge = try cloze.challenges(under: heading + "\n\n").first else {
      return Challenge(front: try MarkdownText.render(heading), back: try MarkdownText.render(body.text))
    }
    if alternatives.count > 1 { challenge.extras.expected = alternatives.map { $0[0] }.joined(separator: " ") }
    return challenge
  }

  private static func option(in line: String) -> (text: String, isRight: Bool)? {
    if let text = line.after("[*] ") ?? line.after("[x] ") ?? line.after("* ") { return (text, true) }
    return (line.after("[ ] ") ?? line.after("- ")).map { ($0, false) }
  }
}
