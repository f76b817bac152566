import Content
import JSONCoding
import Learning
import Markup
import UnicodeText

/// Writes cards as text that reads back as the same cards.
package enum DeckWriter {
  /// A table with a header. It is plain unless it must name media, or carry text that would be taken for HTML.
  package static func table(_ cards: [FlashCard], separator: String) -> String {
    let isHTML = cards.contains { !$0.challenge.media.isEmpty }
    func cell(_ text: String?) -> String { isHTML ? HTMLText.escaped(text ?? "") : text ?? "" }
    func side(_ text: StyledText, _ media: [Media]) -> String {
      isHTML ? HTMLText.html(StyledText(text.plain), media) : text.plain
    }
    var columns: [(name: String, isNeeded: Bool, cell: (FlashCard) -> String)] = [
      ("question", true, { side($0.challenge.question, $0.challenge.details.questionMedia) }),
      ("answer", true, { side($0.challenge.answer, $0.challenge.details.answerMedia) }),
      ("choices", false, { cell($0.challenge.details.choices.map(\.text.collapsed).joined(separator: "\n")) }),
      ("pronunciation", false, { cell($0.challenge.pronunciation) }),
      ("hint", false, { cell($0.challenge.details.hint) }),
      ("tags", false, { $0.tags.joined(separator: " ") }),
      ("guid", false, { ownID(of: $0)?.guid.guid ?? "" }),
      ("ord", false, { ownID(of: $0).flatMap { $0.guid.ordinal > 0 ? String($0.guid.ordinal) : nil } ?? "" }),
    ]
    var seen: Set<String> = []
    let extras = cards.flatMap(\.challenge.extras).filter { seen.insert($0.key).inserted }.sorted {
      $0.place < $1.place
    }
    for extra in extras.prefix(InputLimits.columns - columns.count) {
      let cell = { (card: FlashCard) in
        card.challenge.extras.filter { $0.key == extra.key }.map { side($0.text, $0.media) }.joined(
          separator: isHTML ? "<br>" : "\n")
      }
      columns.append((extra.name ?? "", true, cell))
    }
    let used = columns.filter { column in column.isNeeded || cards.contains { !column.cell($0).isEmpty } }
    let rows =
      [used.map { Formula.defused($0.name) }] + cards.map { card in used.map { Formula.defused($0.cell(card)) } }
    let declaration = isHTML || HTMLText.isPlainlyIn(rows) ? "#html:\(isHTML)\n" : ""
    return declaration + rows.map { row($0, separator: separator) + "\n" }.joined()
  }

  /// hashcards' format, with a line for each detail that it has no place for.
  package static func markdown(_ cards: [FlashCard]) -> String {
    cards.map { card in
      let challenge = card.challenge
      let details = challenge.details
      var lines = [
        "Q: " + markdown(challenge.question, details.questionMedia),
        "A: " + markdown(challenge.answer, details.answerMedia),
      ]
      for (label, text) in [("Pronunciation", challenge.pronunciation), ("Hint", details.hint)] {
        if let text { lines.append("\(label): " + MarkdownText.escaped(text).substituting("\n", "<br>")) }
      }
      for extra in challenge.extras {
        let name = extra.name?.substituting("]", ")").collapsed ?? ""
        lines.append("Extra [\(name)]: " + markdown(extra.text, extra.media).substituting("\n", "<br>"))
      }
      if !card.tags.isEmpty { lines.append("Tags: " + card.tags.joined(separator: " ")) }
      if let id = ownID(of: card) {
        lines.append("<!-- id: \(JSON.text(id.description).encoded.substituting(">", "\\u003e")) -->")
      }
      return lines.joined(separator: "\n") + "\n"
    }.joined(separator: "\n")
  }

  static func row(_ cells: [String], separator: String) -> String {
    cells.enumerated().map { cell($1, isFirst: $0 == 0, separator: separator) }.joined(separator: separator)
  }

  /// In quotes if it would otherwise end early, or make its line look like a comment or a conflict marker.
  static func cell(_ text: String, isFirst: Bool, separator: String) -> String {
    let hasSpecial = !text.allScalars { $0 != 0x22 && $0 != 0x0A && $0 != 0x0D && $0 != 0x09 }
    let misleads = isFirst && text.utf8.first.map("#/<`=|>".utf8.contains) == true
    return hasSpecial || misleads || text.includes(separator) ? quoted(text) : text
  }

  static func quoted(_ text: String) -> String { "\"\(text.substituting("\"", "\"\""))\"" }

  /// Code and formulas are written as Markdown has them, and all else as the text that it shows.
  static func markdown(_ text: StyledText, _ media: [Media] = []) -> String {
    var (written, position) = ("", 0)
    for (bytes, source) in verbatimParts(of: text) where bytes.lowerBound >= position {
      let prose = markdown(text.slice(position..<bytes.lowerBound).plain)
      let opensBlock = source.begins("```") && !(written + prose).isEmpty && !prose.ends("\n")
      written += prose + (opensBlock ? "\n" : "") + source
      position = bytes.upperBound
    }
    written += markdown(text.slice(position..<text.text.utf8.count).plain)
    return (written + media.map { (written.ends("```") ? "\n" : " ") + "![](<\($0.name)>)" }.joined()).trimmed
  }

  private static func verbatimParts(of text: StyledText) -> [(bytes: Range<Int>, source: String)] {
    var parts: [(bytes: Range<Int>, source: String)] = []
    for inlay in text.inlays {
      guard case .formula(let source, let isDisplayed) = inlay.kind else { continue }
      parts.append((inlay.bytes, isDisplayed ? "$$\(source)$$" : "$\(source.trimmed)$"))
    }
    for run in text.runs where run.style.contains(.code) && !run.style.contains(.ornament) {
      let code = text.text.slice(run.bytes)
      parts.append(
        (run.bytes, code.includes("\n") ? "```\n\(code)\n```" : code.includes("`") ? "`` \(code) ``" : "`\(code)`"))
    }
    return parts.sorted { $0.bytes.lowerBound < $1.bytes.lowerBound }
  }

  private static func markdown(_ text: String) -> String {
    let lines = MarkdownText.escaped(text).substituting("::", "\\:\\:").pieces("\n")
    let escaped = lines.enumerated().map { index, line in
      let indent = line.prefix { $0 == " " }
      let rest = line.dropFirst(indent.count)
      var line = lines.count > 1 && rest.utf8.first.map("-+#>=".utf8.contains) == true ? "\(indent)\\\(rest)" : line
      if index > 0, let (label, rest) = line.cut(at: ":"),
        ["Q", "A", "C", "T", "D", "Pronunciation", "Hint", "Tags"].contains(label)
      {
        line = "\(label)\\:\(rest)"
      }
      // A long line would be taken for one that an editor has wrapped.
      return line.count >= MarkdownText.wrappedLength && index < lines.count - 1 ? line + "  " : line
    }
    return escaped.joined(separator: "\n")
  }

  /// The card's id, if its text alone would give another.
  private static func ownID(of card: FlashCard) -> CardID? {
    card.id == CardID(hashing: card.challenge) ? nil : card.id
  }
}
